//! Any bytes as a file of TrigEdit text.

#![no_main]

use star_edit_chk::TriggerList;
use star_edit_chk::text::decode_file;
use star_edit_triggers::{Printer, trigedit};

fn seeds() -> Vec<String> {
    let print = |compact: &[u8], list| {
        let scenario = star_edit_fuzz::scenario_with_triggers(compact);
        Printer::new(&scenario, list).trigedit(scenario.trigger_list(list))
    };
    let compact = star_edit_fuzz::triggers::seeds();
    compact
        .iter()
        .flat_map(|compact| [TriggerList::Triggers, TriggerList::Briefing].map(|list| print(compact, list)))
        .collect()
}

libfuzzer_sys::fuzz_target!(init: star_edit_fuzz::seed("trigedit", seeds()), |file: &[u8]| {
    let Ok(text) = decode_file(file) else { return };
    let checked = trigedit::check(&text);
    match trigedit::read(star_edit_fuzz::MAP.scenario(), &text) {
        Ok(document) => assert_eq!(checked.unwrap(), document.triggers.len() + document.briefing.len()),
        Err(error) => assert!(!error.problems().is_empty() && !error.to_string().is_empty()),
    }
});
