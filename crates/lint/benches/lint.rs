//! `STAR_EDIT_CORPUS=<folder> cargo bench -p star-edit-lint`

use std::path::PathBuf;

use divan::Bencher;
use star_edit_chk::{LocationId, Player, SwitchId, Tileset, TriggerList, TriggerRecord, UnitType};
use star_edit_lint::Linter;
use star_edit_map::Map;
use star_edit_terrain::Terrain;
use star_edit_triggers::{Action, Comparison, Condition, Order, SwitchAction, SwitchState, Trigger};

fn main() {
    divan::main();
}

/// Every rule, the analysis of the terrain included.
#[divan::bench(sample_count = 20, args = [
    "chk/campaign-terran-01.chk", "chk/campaign-terran-02.chk", "chk/campaign-terran-03.chk",
    "chk/campaign-terran-04.chk", "chk/campaign-terran-05.chk", "chk/campaign-terran-tutorial.chk",
    "maps/mercenaries-2-plus.scx", "maps/desert-strike-angel.scx",
])]
fn real_map(bencher: Bencher, file: &str) {
    let corpus = std::env::var_os("STAR_EDIT_CORPUS").expect("STAR_EDIT_CORPUS names the folder of real maps");
    let map = Map::open(std::fs::read(PathBuf::from(corpus).join(file)).unwrap()).unwrap();
    bencher.bench(|| Linter::new(&map).check());
}

/// A wave behind a switch, which sets the next switch. Every other one is preserved, and so at fault.
fn wave(number: u32) -> TriggerRecord {
    let (enemy, unit, place) = (Player::PLAYER_2, UnitType::ZERG_ZERGLING, LocationId::ANYWHERE);
    let wave = Trigger::new([enemy])
        .when(Condition::elapsed_time(Comparison::AT_LEAST, number % 3600))
        .when(Condition::switch(SwitchId(number % 256), SwitchState::SET))
        .then(Action::create_unit(enemy, unit, 6, place))
        .then(Action::order(enemy, unit, place, place, Order::ATTACK))
        .then(Action::set_switch(SwitchId((number + 1) % 256), SwitchAction::SET));
    if number.is_multiple_of(2) { wave.preserved() } else { wave }.to_record().unwrap()
}

fn blank() -> Map {
    Map::blank(Tileset::JUNGLE, 128, 128).unwrap()
}

#[divan::bench(sample_count = 3, args = [1_000, 10_000, 100_000])]
fn triggers(bencher: Bencher, count: u32) {
    let (mut map, records) = (blank(), (0..count).map(wave).collect::<Vec<_>>());
    map.edit(|e| e.splice_triggers(TriggerList::Triggers, 0..0, &records)).unwrap();
    bencher.bench(|| Linter::new(&map).check());
}

/// Adding triggers one by one, and judging each edit.
#[divan::bench(sample_count = 3, args = [1_000, 10_000])]
fn edits(bencher: Bencher, count: u32) {
    let terrain = Terrain::new(blank().scenario());
    bencher.with_inputs(blank).bench_refs(|map| {
        for number in 0..count {
            let end = number as usize..number as usize;
            let patch = map.edit(|e| e.splice_triggers(TriggerList::Triggers, end, &[wave(number)])).unwrap().patch;
            divan::black_box(Linter::new(map).with_terrain(|| &terrain).check_edit(&patch));
        }
    });
}
