//! Writing and reading 1,000 to 100,000 triggers: `cargo bench -p star-edit-triggers --all-features`.

use divan::Bencher;
use divan::counter::ItemsCount;
use star_edit_chk::{LocationId, Player, Scenario, StringId, SwitchId, Tileset, TriggerList, TriggerRecord, UnitType};
use star_edit_triggers::{Action, Comparison, Condition, Modifier, Printer, SwitchState, Trigger, json, trigedit};

const COUNTS: [u32; 3] = [1_000, 10_000, 100_000];
const LIST: TriggerList = TriggerList::Triggers;

fn main() {
    divan::Divan::default().sample_count(3).sample_size(1).config_with_args().main();
}

fn record(index: u32) -> TriggerRecord {
    let (player, unit) = (Player((index % 8) as u8), UnitType((index % 100) as u16));
    let trigger = Trigger::new([player])
        .when(Condition::bring(player, unit, LocationId::ANYWHERE, Comparison::AT_LEAST, index))
        .when(Condition::switch(SwitchId(index % 256), SwitchState::SET))
        .then(Action::display_text(true, StringId(1)))
        .then(Action::set_deaths(player, unit, Modifier::ADD, index));
    trigger.preserved().to_record().expect("every value fits")
}

/// Times `work` on what `prepare` makes of the records.
fn measure<I: Sync, O>(
    bencher: Bencher<'_, '_>,
    count: u32,
    prepare: fn(&Scenario<'_>, Vec<TriggerRecord>) -> I,
    work: fn(&Scenario<'_>, &I) -> O,
) {
    let scenario = Scenario::blank(Tileset::JUNGLE, 64, 64).expect("the size is allowed");
    let input = prepare(&scenario, (0..count).map(record).collect());
    bencher.counter(ItemsCount::new(count)).bench_local(|| work(&scenario, &input));
}

fn as_json(scenario: &Scenario<'_>, records: &[TriggerRecord]) -> serde_json::Value {
    let printer = Printer::new(scenario, LIST);
    records.iter().map(|record| printer.json(record)).collect()
}

#[divan::bench(args = COUNTS)]
fn write_text(bencher: Bencher<'_, '_>, count: u32) {
    measure(bencher, count, |_, records| records, |scenario, records| Printer::new(scenario, LIST).trigedit(records));
}

#[divan::bench(args = COUNTS)]
fn read_text(bencher: Bencher<'_, '_>, count: u32) {
    let text = |scenario: &Scenario<'_>, records: Vec<_>| Printer::new(scenario, LIST).trigedit(&records);
    measure(bencher, count, text, |scenario, text| trigedit::read(scenario, text).expect("it is our own text"));
}

#[divan::bench(args = COUNTS)]
fn write_json(bencher: Bencher<'_, '_>, count: u32) {
    measure(bencher, count, |_, records| records, |scenario, records| as_json(scenario, records));
}

#[divan::bench(args = COUNTS)]
fn read_json(bencher: Bencher<'_, '_>, count: u32) {
    let value = |scenario: &Scenario<'_>, records: Vec<_>| as_json(scenario, &records);
    measure(bencher, count, value, |scenario, value| json::read(scenario, LIST, value).expect("it is our own JSON"));
}
