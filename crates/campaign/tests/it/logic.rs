//! What an author wrote happens in the game, or the build says that it will not.

use serde_json::{Value, json};
use star_edit_campaign::{Map, Options};
use star_edit_chk::{LocationId, UnitType};
use star_edit_triggers::{Action, Order};

use crate::support::{Folder, actions, build_with, faults, hyper_triggers, map, mission, play};

const ARMY: &str = "army = '6 marine'\n";

fn gas(at: u32, amount: u32) -> Value {
    json!({"at": at, "expect": "gas", "exactly": amount})
}

/// The map of a mission that may have warnings, and those.
fn map_with_warnings(keys: &str) -> (Map, String) {
    let build = build_with(&mission(keys), &Folder::new(), Options::default());
    let told = crate::support::complaints(&build);
    (Map::open(build.files().unwrap_or_else(|| panic!("{told}"))[0].1.to_vec()).unwrap(), told)
}

#[test]
fn an_authors_switch_does_not_jam_the_scenes() {
    let scenes =
        "intro = 'set switch Scene playing'\nscene = { when = 'after 9s', steps = ['marine: Hi.', 'grant 5 gas'] }";
    let (map, told) = map_with_warnings(&format!("{ARMY}win = 'reach enemy and switch scene PLAYING'\n{scenes}"));
    assert!(told.contains("c.toml:5:9: warning[generated-switch]"), "{told}");
    play(&map, json!([gas(30, 5), {"at": 40, "do": "move", "to": "enemy"}, {"expect": "victory"}]));
}

#[test]
fn triggers_that_use_a_switch_or_a_counter_by_number_have_it_to_themselves() {
    let own = r#"Trigger("Player 1"){ Conditions: Switch("Switch 2", not set); Deaths("Player 1", "Cave", At most, 0); Elapsed Time(At least, 50);
        Actions: Set Switch("Switch 1", clear); Set Switch("Switch 2", set); Set Deaths("Player 1", "Cave", Set To, 900); Set Resources("Player 1", Add, 5, gas); }"#;
    let (map, _) = map_with_warnings(&format!("{ARMY}win = 'hold start for 100s game'\ntriggers = '''{own}'''"));
    play(&map, json!([gas(60, 5), {"at": 95, "expect": "none"}, {"by": 105, "expect": "victory"}]));
}

#[test]
fn clocks_keep_time_whoever_runs_hyper_triggers() {
    let wave = "wave = { units = 'zergling', every = '60s game' }";
    for owner in ["Player 1", "Player 2", "All players"] {
        let keys = format!("{ARMY}win = 'hold start for 3m'\nintro = 'wait 20s'\n{wave}\n{}", hyper_triggers(owner));
        let zerglings = json!({"at": 250, "expect": "units", "player": "P2", "unit": "Zergling", "exactly": 4});
        play(
            &map_with_warnings(&keys).0,
            json!([zerglings, {"at": 262, "expect": "none"}, {"by": 274, "expect": "victory"}]),
        );
    }
}

#[test]
fn a_unit_that_sieges_or_morphs_is_still_there() {
    let siege = json!({"at": 10, "do": "build", "unit": "Terran Siege Tank (Siege Mode)"});
    let escort = map("archetype = 'escort'\nvip = '2 siege tank'\nresearched = 'tank siege mode'");
    let kill = json!({"at": 40, "do": "kill", "player": "P1", "unit": "Terran Siege Tank (Siege Mode)", "force": true});
    play(&escort, json!([siege, {"at": 39, "expect": "none"}, kill, {"by": 44, "expect": "defeat"}]));

    let goal = "goal = { when = 'have 2 siege tank', reveal = 'after 30s', reward = 'grant 5 gas' }";
    let tanks = map(&format!("army = '2 siege tank'\nresearched = 'tank siege mode'\nwin = 'reach enemy'\n{goal}"));
    play(&tanks, json!([siege, gas(60, 5)]));

    let colony = map("archetype = 'survive'\ntime = '5m'\nsides.player = 'zerg'\nprotect = 'creep colony'");
    play(&colony, json!([{"at": 10, "do": "build", "unit": "Sunken Colony"}, {"expect": "victory"}]));
}

#[test]
fn two_holds_of_one_place_each_keep_their_own_time() {
    let map = map(&format!("{ARMY}win = 'hold halfway for 4m or hold halfway for 3m and reach enemy'"));
    play(
        &map,
        json!([{"at": 30, "do": "move", "to": "halfway"}, {"at": 380, "expect": "none"}, {"by": 392, "expect": "victory"}]),
    );
}

#[test]
fn a_number_of_kills_is_of_the_side_and_the_phase_that_is_named() {
    let kill = |at: u32, owner: &str| json!({"at": at, "do": "kill", "player": owner, "unit": "Men", "count": 5});
    let sides = "sides = { player = 'protoss', enemy = 'terran', rebels = 'terran' }\narmy = '6 zealot'";
    let rebels = map(&format!(
        "{sides}\nunits = ['5 enemy marine at halfway', '5 rebels marine']\nwin = 'destroy 5 rebels marine'"
    ));
    play(&rebels, json!([kill(60, "P2"), {"at": 89, "expect": "none"}, kill(90, "P5"), {"expect": "victory"}]));

    let phase = "phase = { win = 'destroy 10 zergling', wave = { units = '5 zergling', every = '30s' } }";
    let later = map(&format!("{ARMY}units = '20 enemy zergling at halfway'\nwin = 'destroy enemy zergling'\n{phase}"));
    let first = json!({"at": 10, "do": "kill", "player": "P2"});
    play(
        &later,
        json!([first, kill(70, "P2"), {"at": 109, "expect": "none"}, kill(110, "P2"), {"by": 114, "expect": "victory"}]),
    );
}

#[test]
fn standing_on_a_pad_when_a_puzzle_begins_is_no_wrong_step() {
    let puzzle = "phase = { archetype = 'puzzle', sequence = ['north', 'halfway'] }";
    let map = map(&format!("archetype = 'escort'\nvip = 'civilian'\ndestination = 'halfway'\n{puzzle}"));
    let walk = |at: u32, to: Value| json!({"at": at, "do": "move", "unit": "Civilian", "to": to});
    let back = [walk(60, json!("halfway")), json!({"at": 90, "expect": "none"}), walk(100, json!("Home"))];
    play(&map, json!([back[0], back[1], back[2], walk(120, json!("halfway")), {"expect": "defeat"}]));
}

#[test]
fn who_is_hostile_follows_who_has_turned() {
    let raze =
        |at: u32, owner: &str| json!({"at": at, "do": "kill", "player": owner, "unit": "Any unit", "force": true});
    let base = "archetype = 'destroy_all'\nbase = ['outpost player', 'outpost enemy', 'outpost rebels']";
    let wave = "wave = { units = 'rebels dark templar', every = '1m' }";
    let friend = map(&format!(
        "{base}\nsides.rebels = 'protoss'\n{wave}\nscene = {{ when = 'after 90s', steps = 'rebels turns ally' }}"
    ));
    let templar = json!({"at": 299, "expect": "units", "player": "P5", "unit": "Dark Templar", "exactly": 1});
    play(&friend, json!([templar, raze(300, "P2"), {"expect": "victory"}]));

    let sides = "sides.rebels = { race = 'protoss', role = 'ally' }";
    let traitor = map(&format!("{base}\n{sides}\nscene = {{ when = 'after 30s', steps = 'rebels turns enemy' }}"));
    play(&traitor, json!([raze(90, "P2"), {"at": 119, "expect": "none"}, raze(120, "P5"), {"expect": "victory"}]));
}

#[test]
fn a_goal_whose_time_is_up_loses() {
    let map = map(&format!("{ARMY}win = 'reach enemy and before 2m'"));
    play(
        &map,
        json!([{"at": 178, "expect": "none"}, {"by": 184, "expect": "defeat"}, {"expect": "text", "text": "within 2 minutes"}]),
    );
}

#[test]
fn a_hidden_sequence_shows_no_steps() {
    let shows_steps = |keys: &str| {
        let map = map(&format!("{ARMY}{keys}"));
        let says_step = |action| matches!(action, Action::DisplayText { text, .. } if map.scenario().text(text).contains("Step 1 of 2"));
        actions(&map).into_iter().any(says_step)
    };
    assert!(shows_steps("win = 'visit halfway then north'"));
    assert!(!shows_steps("win = 'reach enemy'\nwave = { units = '9 zergling', when = 'visit halfway then north' }"));
}

#[test]
fn what_the_winning_move_brings_about_plays_before_the_victory() {
    for part in ["goal = { when = 'reach enemy', reward = STEPS }", "scene = { when = 'reach enemy', steps = STEPS }"] {
        let part = part.replace("STEPS", "['wait 20s game', 'grant 5 gas']");
        let map = map(&format!("{ARMY}win = 'reach enemy or reach north'\n{part}"));
        play(
            &map,
            json!([{"at": 30, "do": "move", "to": "enemy"}, {"at": 48, "expect": "none"}, {"expect": "gas", "exactly": 5}, {"expect": "victory"}]),
        );
    }
}

#[test]
fn a_scene_that_was_running_already_does_not_hold_up_the_victory() {
    let map = map(&format!(
        "{ARMY}win = 'reach enemy'\nscene = {{ when = 'after 5s', steps = ['wait 10m', 'grant 5 gas'] }}"
    ));
    play(&map, json!([{"at": 30, "do": "move", "to": "enemy"}, {"by": 34, "expect": "victory"}]));
}

#[test]
fn a_scene_with_no_wait_queues_too() {
    let phase = "phase = { win = 'reach enemy', intro = 'grant 5 gas' }";
    let map = map(&format!("{ARMY}win = 'after 10s'\nintro = ['wait 60s game', 'marine: Hi.']\n{phase}"));
    play(&map, json!([gas(58, 0), gas(70, 5)]));
}

#[test]
fn a_wave_waits_for_a_frozen_scene_and_its_survivors_are_sent_on() {
    let scene = "scene = { when = 'after 20s', freeze = true, steps = ['set switch Alarm', 'wait 9s'] }";
    let map =
        map(&format!("{ARMY}win = 'reach enemy'\n{scene}\nwave = {{ units = '3 zergling', when = 'switch Alarm' }}"));
    let report = play(&map, json!([]));
    let entries = |action: &'static str| report.timeline.iter().filter(move |entry| entry.action == action);
    let frame = |action| entries(action).next().unwrap().frame;
    assert!(frame("create_unit") >= frame("unpause_game") && frame("unpause_game") > frame("pause_game") + 200);
    assert!(entries("order").map(|entry| entry.times).sum::<u32>() > 10);
    assert!(
        actions(&map).iter().all(|action| !matches!(action, Action::Order { order, .. } if *order != Order::ATTACK))
    );
}

#[test]
fn a_line_marks_its_speaker_and_nobody_else() {
    let cast = "cast = { Corvo = 'marine', Radio = 'firebat' }\nhero = 'Corvo'\nunits = '2 enemy firebat'";
    let map = map(&format!("{cast}\nwin = 'reach enemy'\nintro = ['Corvo: One.', 'Radio: Two.']"));
    let line = |action| match action {
        Action::Transmission { unit, location, .. } => Some((unit, location == LocationId::ANYWHERE)),
        _ => None,
    };
    let lines: Vec<_> = actions(&map).into_iter().filter_map(line).collect();
    assert_eq!(lines, [(UnitType::JIM_RAYNOR_MARINE, true), (UnitType::TERRAN_FIREBAT, false)]);
}

#[test]
fn the_dead_speak_only_their_last_words() {
    let scenes = "scene = [{ when = 'Page dies', steps = 'Page: Ouch.' }, { when = 'after 60s', steps = ['Page: Hello.', 'grant 5 gas'] }]";
    let map = map(&format!("cast.Page = 'ghost'\narmy = 'Page, 2 marine'\nwin = 'reach enemy'\n{scenes}"));
    play(&map, json!([{"expect": "text", "text": "Hello"}]));
    let kill = json!({"at": 20, "do": "kill", "player": "P1", "unit": "Samir Duran", "force": true});
    let report = play(&map, json!([kill, {"expect": "text", "text": "Ouch"}, gas(100, 5)]));
    assert!(report.timeline.iter().all(|entry| !entry.summary.contains("Hello")));
}

#[test]
fn spawned_carriers_are_armed_and_healing_restores_shields() {
    let map =
        map("army = 'zealot'\nwin = 'reach enemy'\nintro = ['spawn player carrier at start', 'heal player army']");
    let all = actions(&map);
    assert!(all.iter().any(|action| matches!(action, Action::ModifyUnitHangarCount { amount: 4, .. })));
    assert!(all.iter().any(|action| matches!(action, Action::ModifyUnitShieldPoints { percent: 100, .. })));
}

#[test]
fn what_the_game_cannot_do_as_written_is_a_warning_at_its_line() {
    for (keys, told) in [
        (
            "cast = { Ann = 'marine', Bob = 'marine' }\nhero = 'Ann, Bob'\narchetype = 'destroy_all'",
            "3:26: warning[type-taken]",
        ),
        (
            "archetype = 'escort'\nwave = { units = '100 zergling', every = '1h', grow = '50 zergling' }",
            "4:18: warning[wave-capped]: attack 5",
        ),
        (
            "archetype = 'escort'\nscene = { when = 'after 9s', repeat = true, steps = 'ping start' }",
            "4:18: warning[never-repeats]",
        ),
    ] {
        assert!(faults(&mission(keys)).contains(told), "{}", faults(&mission(keys)));
    }
    assert_eq!(faults(&mission("archetype = 'survive'\ntime = '4h'\nwave = 'zergling'")), "");
}

#[test]
fn the_faults_of_every_pass_are_told_in_one_run() {
    let uses =
        r#"Trigger("P1"){ Conditions: Bring("P1", "Men", "Nowhere", At least, 1); Actions: Minimap Ping("Nowhere"); }"#;
    let told = faults(&mission(&format!(
        "{ARMY}win = 'destroy cerebrate and destroy overmind'\nlose = 'goal x or after 5 parsecs'\nintro = '''\nVgea: Hi.\nping frod\n'''\ntriggers = '''{uses}'''"
    )));
    let lines: Vec<&str> = told.lines().map(|line| line.split(':').nth(1).unwrap()).collect();
    assert_eq!(lines, ["4", "4", "5", "5", "7", "8", "10", "10"], "{told}");
}

#[test]
fn allowing_a_unit_allows_what_turns_into_it() {
    let map = map("sides.player = 'protoss'\narchetype = 'destroy_all'\nallow = 'archon'");
    let allows = |unit| map.scenario().unit_availability().allows(star_edit_chk::Player::PLAYER_1, unit);
    assert!(allows(UnitType::PROTOSS_HIGH_TEMPLAR) && !allows(UnitType::PROTOSS_ZEALOT));
}

#[test]
fn the_text_of_an_ending_that_follows_the_goal_is_shown_as_optional() {
    let ending = "ending = { when = 'won and switch Spared', text = 'Spare the young.' }";
    let scene = "scene = { when = 'reach north', steps = 'set switch Spared' }";
    let map = map(&format!("{ARMY}win = 'reach enemy'\n{scene}\n{ending}"));
    play(&map, json!([{"expect": "text", "text": "Optional: Spare the young."}]));
}
