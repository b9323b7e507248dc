//! Missions for several humans.

use serde_json::{Value, json};
use star_edit_campaign::Map;

use crate::support::{faults, map, mission, play};

const PARTIES: [&[&str]; 4] = [&["P1"], &["P1", "P2"], &["P2", "P3"], &["P1", "P2", "P3"]];

fn with(party: &[&str], map: &Map, steps: Vec<Value>) -> star_edit_playtest::Report {
    play(map, [json!({"do": "setup", "humans": party})].into_iter().chain(steps).collect())
}

#[test]
fn every_human_is_paid_told_and_wins_but_the_state_changes_once() {
    let map = map("humans = 3\narmy = '2 marine'\nresources = '70 minerals'\nvariables.calls = 0\nwin = 'reach enemy and calls == 1'
        intro = ['marine: Together.', 'add 1 to calls', 'grant 5 gas', 'spawn player ghost at start', 'spawn enemy ultralisk at halfway']
        wave = { units = '2 zergling', at = '20s', per_human = '3 zergling' }\ndebrief = 'marine: Done.'");
    for party in PARTIES {
        let last = party[party.len() - 1];
        let mut steps = vec![
            json!({"at": 50, "expect": "units", "player": "P4", "unit": "Ultralisk", "exactly": 1}),
            json!({"at": 50, "expect": "units", "player": "P4", "unit": "Zergling", "exactly": 3 * party.len() - 1}),
            json!({"at": 60, "do": "move", "player": last, "to": "enemy"}),
        ];
        for human in party {
            steps.push(json!({"at": 50, "expect": "ore", "player": human, "exactly": 70}));
            steps.push(json!({"at": 50, "expect": "gas", "player": human, "exactly": 5}));
            steps.push(json!({"at": 50, "expect": "units", "player": human, "unit": "Ghost", "exactly": 1}));
            steps.push(json!({"expect": "victory", "player": human}));
        }
        let report = with(party, &map, steps);
        for words in ["Together.", "Done.", "- Reach"] {
            let shown = report.timeline.iter().filter(|entry| entry.summary.contains(words));
            assert_eq!(shown.map(|entry| entry.times as usize).sum::<usize>(), party.len(), "{words} to {party:?}");
        }
    }
}

#[test]
fn the_mission_goes_on_with_its_hero_when_player_1_leaves() {
    let map = map("humans = 2\ncast = { Vega = 'ghost', Doc = 'firebat' }\nhero = 'Vega'\narmy = '2 marine'\nunits = 'ally goliath'
        win = 'Vega reaches enemy'\nscene = { when = 'after 30s', steps = ['spawn player Doc at start', 'give goliath to player'] }");
    let has = |unit: &str| json!({"at": 55, "expect": "units", "player": "P2", "unit": unit, "exactly": 1});
    let steps = vec![
        json!({"at": 10, "do": "leave", "player": "P1"}),
        has("Samir Duran"),
        has("Gui Montag"),
        has("Goliath"),
        json!({"at": 60, "do": "move", "player": "P2", "to": "enemy"}),
        json!({"expect": "victory", "player": "P2"}),
    ];
    with(&["P2", "P1"], &map, steps);
}

#[test]
fn the_party_loses_together_and_only_when_all_have_fallen() {
    let map = map("humans = 2\narmy = '2 marine'\nwin = 'reach enemy'\nintro = 'spawn player ghost at start'");
    let fall = |at: u32, human: &str| json!({"at": at, "do": "kill", "player": human, "force": true});
    let result = |result: &str, human: &str| json!({"expect": result, "player": human});
    let steps = vec![
        fall(10, "P1"),
        json!({"at": 29, "expect": "none"}),
        fall(30, "P2"),
        result("defeat", "P1"),
        result("defeat", "P2"),
    ];
    with(&["P1", "P2"], &map, steps);
}

#[test]
fn freezing_is_a_warning() {
    let told = faults(&mission(
        "humans = 2\narchetype = 'escort'\nscene = { when = 'after 9s', freeze = true, steps = 'marine: Stop.' }",
    ));
    assert!(told.starts_with("c.toml:5:18: warning[no-pause]") && told.lines().count() == 1, "{told}");
}

#[test]
fn the_hero_and_the_exit_are_there_when_the_first_slot_stays_empty() {
    let map = map("humans = 3\ncast.Vega = 'ghost'\narchetype = 'escort'\nvip = 'Vega'");
    let has = |unit: &str| json!({"at": 9, "expect": "units", "player": "Force 1", "unit": unit, "exactly": 1});
    for party in [&["P3"][..], &["P2", "P3"], &["P1", "P3"]] {
        let walk = json!({"at": 10, "do": "move", "player": party[0], "unit": "Samir Duran", "to": "enemy"});
        let victory = json!({"expect": "victory", "player": "P3"});
        with(party, &map, vec![has("Samir Duran"), has("Terran Beacon"), walk, victory]);
    }
}
