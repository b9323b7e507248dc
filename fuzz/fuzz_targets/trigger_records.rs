//! Any bytes as trigger records: typed values give them back, and every printed form can be read again.

#![no_main]

use star_edit_chk::{IntoBytes, TriggerList, TriggerRecord};
use star_edit_triggers::{Briefing, Printer, Trigger, json, trigedit};

/// Typed values do not carry the flags that only editors read.
fn without_hints(mut record: TriggerRecord) -> TriggerRecord {
    const HINTS: u8 = 0x04 | 0x08 | 0x10;
    record.conditions.iter_mut().for_each(|condition| condition.flags &= !HINTS);
    record.actions.iter_mut().for_each(|action| action.flags &= !HINTS);
    record
}

libfuzzer_sys::fuzz_target!(init: star_edit_fuzz::seed("trigger_records", star_edit_fuzz::triggers::seeds()), |compact: &[u8]| {
    let scenario = star_edit_fuzz::scenario_with_triggers(compact);
    let Some(record) = scenario.triggers().first() else { return };
    for again in [<Trigger>::from_record(record).to_record(), Briefing::from_record(record).to_record()] {
        assert!(without_hints(again.unwrap()).as_bytes() == without_hints(*record).as_bytes());
    }
    <Trigger>::meaning_of(record).values().count();
    for list in [TriggerList::Triggers, TriggerList::Briefing] {
        let printer = Printer::new(&scenario, list);
        printer.summary(record);
        let (text, value) = (printer.trigedit([record]), printer.json(record));
        trigedit::read(&scenario, &text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        json::read(&scenario, list, &value).unwrap_or_else(|error| panic!("{value}\n{error}"));
    }
});
