//! Variables, branches, scenes that repeat, and several endings.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use star_edit_campaign::{Map, Options, Verdict};
use star_edit_chk::Player;
use star_edit_playtest::Simulator;

use crate::support::{Folder, build_with, faults, map, maps_of, mission, play, variable};

const FIELD: &str = "army = '4 marine'\nplaces = { shop = 'north', home = 'near start', gate = 'enemy' }\n";

fn go(at: u32, to: &str) -> Value {
    json!({"at": at, "do": "move", "to": to})
}

fn is(at: u32, counter: &str, value: u32) -> Value {
    json!({"at": at, "expect": "deaths", "counter": counter, "exactly": value})
}

#[test]
fn a_scene_repeats_each_time_that_its_condition_comes_true_even_behind_another() {
    let map = map(&format!(
        "{FIELD}variables.visits = 0\nleaderboard = 'visits'\nwin = 'visits >= 3'\nintro = 'wait 50s game'
        scene = {{ when = 'reach shop', repeat = true, steps = 'add 1 to visits' }}"
    ));
    let score = json!({"at": 70, "expect": "score", "score": "custom", "exactly": 2});
    let script = json!([go(10, "shop"), go(20, "home"), go(30, "shop"), is(45, "visits", 0), is(70, "visits", 2), score,
        go(80, "home"), {"at": 89, "expect": "none"}, go(90, "shop"), {"expect": "victory"}]);
    assert!(play(&map, script).state.leaderboard.unwrap().contains("Visits"));
}

#[test]
fn a_hero_in_a_transport_does_not_come_again_and_again() {
    let map = map(&format!(
        "{FIELD}cast.Vega = 'ghost'\nunits = 'Vega, player dropship'\nvariables.visits = 0\nwin = 'reach gate and visits > 0'
        scene = {{ when = 'Vega reaches shop', repeat = true, steps = 'add 1 to visits' }}"
    ));
    let board = json!({"at": 20, "do": "load", "unit": "Samir Duran", "into": "Dropship"});
    play(&map, json!([go(10, "shop"), board, is(60, "visits", 1)]));
}

#[test]
fn a_scene_that_waits_until_lets_others_play() {
    let map = map(&format!(
        "{FIELD}variables.stage = 0\nwin = 'stage == 2'\nintro = ['wait until stage == 1 and not reach shop', 'set stage to 2']
        scene = {{ when = 'reach shop', steps = ['marine: Here.', 'set stage to 1'] }}"
    ));
    play(&map, json!([go(10, "shop"), is(50, "stage", 1), go(60, "home"), {"by": 66, "expect": "victory"}]));
}

#[test]
fn a_branch_sees_the_units_that_its_scene_has_just_made() {
    let steps = "['spawn player ghost at shop', { if = 'have ghost', then = 'grant 5 gas', else = 'grant 1 gas' }]";
    let map = map(&format!("{FIELD}win = 'reach gate'\nscene = {{ when = 'after 9s', steps = {steps} }}"));
    play(&map, json!([{"at": 20, "expect": "gas", "exactly": 5}]));
}

#[test]
fn each_random_branch_comes_about_as_often() {
    let steps = "{ random = ['add 1 to a', 'add 1 to b', ['add 1 to c']] }";
    let map = map(&format!(
        "{FIELD}variables = {{ a = 0, b = 0, c = 0 }}\nwin = 'reach gate'\nscene = {{ when = 'every 3s', steps = {steps} }}"
    ));
    let simulator = Simulator::new(map.scenario());
    let mut game = simulator.start(&star_edit_playtest::Options::default()).unwrap();
    game.run_to(900 * 62);
    let counts = ["a", "b", "c"].map(|name| game.deaths(Player::PLAYER_1, variable(&map, name).unwrap()));
    assert!(
        counts.iter().sum::<u32>().abs_diff(900) <= 1 && counts.iter().all(|count| count.abs_diff(300) < 60),
        "{counts:?}"
    );
}

#[test]
fn more_blocks_and_counters_than_the_game_has_switches_and_types_still_work() {
    let declared: Vec<String> = (0..60).map(|number| format!("v{number} = {number}")).collect();
    let step = |number| {
        format!("{{ if = 'v{} == {}', then = 'grant 1 gas', else = 'grant 1 ore' }}", number % 60, number % 60)
    };
    let steps: Vec<String> = (0..150).map(step).collect();
    let keys =
        format!("{FIELD}variables = {{ {} }}\nwin = 'reach gate'\nintro = [{}]", declared.join(", "), steps.join(", "));
    let build = build_with(&mission(&keys), &Folder::new(), Options::default());
    let map = Map::open(build.files().unwrap()[0].1.to_vec()).unwrap();
    play(&map, json!([{"at": 9, "expect": "gas", "exactly": 150}, {"at": 9, "expect": "ore", "exactly": 0}]));
}

#[test]
fn running_out_of_counters_says_what_uses_them() {
    let scenes = vec!["{ when = 'every 9s and hold shop for 9s', steps = 'ping shop' }"; 90].join(", ");
    let told = faults(&mission(&format!("{FIELD}win = 'reach gate'\nscene = [{scenes}]")));
    assert!(told.contains("180 for timers") && told.contains("90 for scenes that repeat"), "{told}");
}

#[test]
fn the_search_follows_arithmetic() {
    for logic in [
        "win = 'score > lives + 6'\nscene = { when = 'reach shop', repeat = true, steps = ['add bonus to score', 'add 1 to bonus'] }",
        "win = 'score == 12'\nscene = [{ when = 'reach shop', repeat = true, steps = 'add 5 to score' }, { when = 'reach gate', repeat = true, steps = 'subtract lives from score' }]",
        "win = 'score >= 3'\nscene = { when = 'reach shop', repeat = true, steps = { random = ['add 1 to score', 'ping shop'] } }",
        "win = 'reach gate'\nlose = 'lives < bonus'\nscene = { when = 'reach shop', repeat = true, steps = 'subtract bonus from lives' }",
    ] {
        map(&format!("{FIELD}variables = {{ score = 0, lives = 3, bonus = 1 }}\n{logic}"));
    }
}

#[test]
fn each_ending_has_its_own_debrief_and_next_mission() {
    let text = format!(
        "map = 'blank 64x64'\n[[mission]]\ntitle = 'Fork'\n{FIELD}variables.mercy = 0\nwin = 'reach gate'\ndebrief = 'show Plain.'
        scene = {{ when = 'reach home and after 20s', steps = 'add 1 to mercy' }}
        ending = [{{ when = 'reach shop', next = 'end', debrief = 'show Fled.' }}, {{ when = 'won and mercy > 0', next = 'peace' }}]
        [[mission]]\ntitle = 'War'\narchetype = 'escort'\nnext = 'end'\n[[mission]]\ntitle = 'Peace'\nid = 'peace'\narchetype = 'escort'"
    );
    let build = build_with(&text, &Folder::new(), Options::default());
    let map = maps_of(&build).remove(0);
    assert_eq!(build.missions[0].endings.iter().filter(|it| it.verdict == Verdict::Reached).count(), 4);
    for (moves, debrief, next) in [
        (vec![go(10, "shop")], "Fled.", None),
        (vec![go(10, "gate")], "Plain.", Some("mission02.scx")),
        (vec![go(10, "home"), go(50, "gate")], "Plain.", Some("mission03.scx")),
    ] {
        let expected = [json!({"expect": "text", "text": debrief}), json!({"expect": "victory"})];
        let told = next.map(|file| json!({"expect": "text", "text": file}));
        let report = play(&map, moves.into_iter().chain(expected).chain(told).collect());
        assert_eq!(report.state.next_scenario.as_deref(), next);
    }
}

#[test]
fn endings_alone_make_a_goal() {
    let endings = "ending = [{ when = 'reach shop', text = 'Trade.' }, { when = 'reach gate', debrief = 'show Out.' }]";
    let build = build_with(&mission(&format!("{FIELD}{endings}")), &Folder::new(), Options::default());
    let map = maps_of(&build).remove(0);
    assert_eq!(build.missions[0].objectives[..2], ["Trade.", "Or: Reach the gate."]);
    let deciders: BTreeSet<_> =
        ["shop", "gate"].map(|to| play(&map, json!([go(10, to), {"expect": "victory"}])).decided_by).into();
    assert_eq!(deciders.len(), 2);
}

#[test]
fn a_wrong_use_names_the_line_and_what_would_work() {
    let mistakes = [
        "lose = 'livs < 1'",
        "lose = 'Vega hit points < 50'",
        "lose = 'lives * 2 > 9'",
        "lose = 'lives >'",
        "lose = '(lives > 5 or reach shop'",
        "lose = 'won'",
        "intro = ['add 1', 'set lives 5', 'if lives > 1', 'add 5000000000 to lives', 'set lives to lives-lives']",
        "intro = [{ if = 'lives > 1' }, { random = [] }]",
        "intro = { if = 'lives > 1', than = 'ping shop' }",
        "intro = 'wait until every 1s'",
        "leaderboard = 'deaths'",
        "ending = { when = 'reach shop', next = 'nowhere' }",
        "variables.'3 up' = 1\nvariables.'hit and run' = 1",
        "humans = 9",
        "humans = 2\nsides.ally = { force = 1 }\nunits = 'ally marine'",
    ];
    let told = |keys| faults(&mission(&format!("{FIELD}variables.lives = 3\nwin = 'reach gate'\n{keys}")));
    insta::assert_snapshot!(mistakes.map(|keys| format!("{keys}\n--> {}\n", told(keys))).join("\n"));
}

#[test]
fn the_search_finds_the_end_of_a_wait_for_arithmetic() {
    let dials = "console = [{ at = 'north', repeat = true, steps = 'add code to code' }, { at = 'south', repeat = true, steps = 'add 1 to code' }]";
    let keys = format!(
        "army = 'marine'\nvariables.code = 0\nwin = 'reach enemy'\nintro = ['wait until code == 13', 'grant 5 gas']\n{dials}"
    );
    let build = crate::support::build_with(&mission(&keys), &Default::default(), Default::default());
    assert!(build.files().is_some());
    assert_eq!(build.all_diagnostics().find(|it| it.rule.as_deref() == Some("never-plays")), None);
}
