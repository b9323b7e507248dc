//! Any bytes as trigger records: typed values give them back exactly, and every printed form can be read again.

#![no_main]

use star_edit_chk::{IntoBytes, TriggerList};
use star_edit_triggers::{Briefing, Printer, Trigger, json, trigedit};

libfuzzer_sys::fuzz_target!(init: star_edit_fuzz::seed("trigger_records", star_edit_fuzz::triggers::seeds()), |compact: &[u8]| {
    let scenario = star_edit_fuzz::scenario_with_triggers(compact);
    let Some(record) = scenario.triggers().first() else { return };
    assert!(<Trigger>::from_record(record).to_record().unwrap().as_bytes() == record.as_bytes());
    assert!(Briefing::from_record(record).to_record().unwrap().as_bytes() == record.as_bytes());
    <Trigger>::meaning_of(record).values().count();
    for list in [TriggerList::Triggers, TriggerList::Briefing] {
        let printer = Printer::new(&scenario, list);
        printer.summary(record);
        let (text, value) = (printer.trigedit([record]), printer.json(record));
        trigedit::read(&scenario, &text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        json::read(&scenario, list, &value).unwrap_or_else(|error| panic!("{value}\n{error}"));
    }
});
