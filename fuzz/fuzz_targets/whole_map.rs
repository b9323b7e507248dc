//! Open, lint, playtest, search, edit and save a map with any triggers and any further sections.
//!
//! The input is two bytes that say where it splits, compact triggers, and sections to append to the scenario.

#![no_main]

use star_edit_lint::Linter;
use star_edit_map::{Map, SaveOptions};
use star_edit_playtest::{Options, Script, SearchOptions, Simulator};

fn seeds() -> Vec<Vec<u8>> {
    let sections = star_edit_fuzz::sections(200);
    let triggers = star_edit_fuzz::triggers::seeds();
    let pairs = triggers.chunks(3).map(<[_]>::concat).zip(sections.iter().cycle());
    pairs.map(|(triggers, section)| [&(triggers.len() as u16).to_le_bytes()[..], &triggers, section].concat()).collect()
}

libfuzzer_sys::fuzz_target!(init: star_edit_fuzz::seed("whole_map", seeds()), |input: &[u8]| {
    let Some((split, rest)) = input.split_first_chunk() else { return };
    let (triggers, sections) = rest.split_at(usize::from(u16::from_le_bytes(*split)).min(rest.len()));
    let file = [&star_edit_fuzz::scenario_with_triggers(triggers).to_bytes(), sections].concat();
    let Ok(mut map) = Map::open(file) else { return };

    Linter::new(&map).check();
    let simulator = Simulator::new(map.scenario());
    _ = simulator.play(&Script::default(), &Options::default().until(20));
    _ = simulator.search(&SearchOptions::default().with_game(Options::default().until(20)).with_work(20_000));

    let before = map.scenario().triggers().len();
    let text = r#"Trigger("Player 1"){ Conditions: Always(); Actions: Display Text Message(Always Display, "New"); }"#;
    let added = map.edit(|editor| editor.add_trigedit(text)).is_ok();
    let reopened = Map::open(map.to_bytes(&SaveOptions::new()).unwrap().bytes).unwrap();
    assert!(reopened.scenario().to_bytes() == map.scenario().to_bytes());
    assert_eq!(reopened.scenario().triggers().len(), before + usize::from(added));
});
