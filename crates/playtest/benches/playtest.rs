//! Playing and searching: `STAR_EDIT_CORPUS=folder cargo bench -p star-edit-playtest`.
//!
//! Each run includes compiling the triggers, reading the terrain and writing the report.

use std::fmt::Write;
use std::path::PathBuf;

use divan::Bencher;
use star_edit_chk::{Player, Point, Rect, SlotType, Tileset, UnitType};
use star_edit_map::Map;
use star_edit_playtest::{Options, Outcome, Script, SearchOptions, Simulator};

fn real(name: &str) -> Map {
    let folder =
        PathBuf::from(std::env::var_os("STAR_EDIT_CORPUS").expect("STAR_EDIT_CORPUS names the folder of real maps"));
    Map::open(std::fs::read(folder.join(name)).expect("a readable file")).expect("a map")
}

fn play_an_hour(bencher: Bencher<'_, '_>, map: &Map, least_cycles: u32) {
    bencher.bench(|| {
        let report =
            Simulator::new(map.scenario()).play(&Script::default(), &Options::default().until(3600)).expect("a game");
        assert!(report.outcome == Outcome::None && report.seconds == 3600.0 && report.state.cycles >= least_cycles);
    });
}

#[divan::bench(sample_count = 10)]
fn an_hour_of_mercenaries(bencher: Bencher<'_, '_>) {
    play_an_hour(bencher, &real("maps/mercenaries-2-plus.scx"), 1800);
}

/// 1,000 preserved triggers over 400 units and 100 locations. A quarter each count, test places, test armies, and
/// create and remove units now and then.
#[divan::bench(sample_count = 3)]
fn an_hour_of_1000_triggers_under_hyper_triggers(bencher: Bencher<'_, '_>) {
    let mut text = String::new();
    for n in 0..1000 {
        let (place, counter) = (format!("\"L{}\"", n % 100), format!("\"P{}\", {}", n / 4 % 2 + 1, 100 + n / 8));
        let (conditions, actions) = match n % 4 {
            0 => ("Switch(0, not set);".to_owned(), format!("Set Deaths({counter}, Add, 1);")),
            1 => (
                format!(
                    "Bring(\"P1\", \"Men\", {place}, At least, 1); Bring(\"Foes\", \"Men\", {place}, At least, 9);"
                ),
                "Set Switch(1, toggle);".to_owned(),
            ),
            2 => (
                format!("Command(\"P1\", \"Marine\", At least, 1); Accumulate(\"P1\", At least, {n}, ore);"),
                "Set Switch(2, toggle);".to_owned(),
            ),
            _ => (
                format!("Deaths({counter}, At least, {});", 100 + n),
                format!(
                    "Set Deaths({counter}, Set To, 0); Remove Unit At Location(\"P2\", \"Men\", All, {place}); Create Unit(\"P2\", \"Zergling\", 2, {place});"
                ),
            ),
        };
        write!(text, "Trigger(\"P1\"){{ Conditions: {conditions} Actions: {actions} Preserve Trigger(); }}")
            .expect("a string");
    }
    text +=
        &format!("Trigger(\"P2\"){{ Conditions: Always(); Actions: {} Preserve Trigger(); }}", "Wait(0);".repeat(63))
            .repeat(3);
    let mut map = Map::blank(Tileset::JUNGLE, 128, 128).expect("a valid size");
    map.edit(|editor| {
        editor.set_slot_type(Player::PLAYER_2, SlotType::COMPUTER)?;
        for n in 0..100 {
            let (x, y) = (300 + n % 10 * 350, 300 + n / 10 * 350);
            editor.add_location(&format!("L{n}"), Rect::new(x - 100, y - 100, x + 100, y + 100))?;
            for step in 0..4 {
                editor.place_unit(UnitType::TERRAN_MARINE, Player::PLAYER_1, Point::new(x + step * 24, y))?;
            }
        }
        editor.add_trigedit(&text)
    })
    .expect("a valid mission");
    play_an_hour(bencher, &map, 28_800);
}

#[divan::bench(sample_count = 10, args = ["tutorial", "01", "02", "03", "04", "05"])]
fn search_a_campaign_mission(bencher: Bencher<'_, '_>, mission: &str) {
    let map = real(&format!("chk/campaign-terran-{mission}.chk"));
    bencher.bench(|| Simulator::new(map.scenario()).search(&SearchOptions::default()).expect("a search"));
}

/// The slowest kind of search: one that spends its whole budget.
#[divan::bench(sample_count = 1)]
fn search_to_the_end_of_the_budget(bencher: Bencher<'_, '_>) {
    let map = real("maps/desert-strike-angel.scx");
    bencher.bench(|| Simulator::new(map.scenario()).search(&SearchOptions::default()).expect("a search"));
}

fn main() {
    divan::main();
}
