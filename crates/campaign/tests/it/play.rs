//! Waves, scenes, goals and difficulty, as they play out.

use serde_json::{Value, json};
use star_edit_campaign::{Map, Options};
use star_edit_chk::Player;
use star_edit_playtest::Simulator;
use star_edit_triggers::{Action, AiScript, Trigger};

use crate::support::{Folder, actions, build_with, folder, map, maps_of, mission, play, wav};

const QUIET: &str = "win = 'reach enemy'\nlose = 'player army dies'\narmy = '2 marine'\nbase = { size = 'outpost', side = 'rivals', ai = 'none' }\nsides.rivals = 'terran'\n";

fn enemies(at: u32, unit: &str, count: u32) -> Value {
    json!({"at": at, "expect": "units", "player": "P2", "unit": unit, "exactly": count})
}

#[test]
fn waves_come_on_time_and_grow() {
    let map = map(&format!(
        "{QUIET}wave = {{ units = '2 zergling', at = '1m', every = '30s game', grow = 'hydralisk', times = 3 }}"
    ));
    play(
        &map,
        json!([
            enemies(87, "Zergling", 0),
            enemies(92, "Zergling", 2),
            enemies(92, "Hydralisk", 0),
            enemies(122, "Hydralisk", 1),
            enemies(900, "Zergling", 6),
            enemies(900, "Hydralisk", 3)
        ]),
    );
}

#[test]
fn an_endless_wave_keeps_its_pace_between_its_conditions() {
    let wave = "wave = { units = 'zergling', when = 'reach center', until = 'destroy spire', every = '62s game' }";
    let map = map(&format!("{QUIET}units = 'spire at north'\n{wave}"));
    play(
        &map,
        json!([
            {"at": 200, "do": "move", "to": "center"},
            enemies(255, "Zergling", 0),
            enemies(270, "Zergling", 1),
            enemies(800, "Zergling", 9),
            {"at": 801, "do": "kill", "player": "P2", "unit": "Spire"},
            enemies(1400, "Zergling", 9),
        ]),
    );
}

#[test]
fn scenes_queue_and_delay_neither_waves_nor_defeat() {
    let scenes = "intro = ['marine: one', 'wait 60s game', 'marine: two']\nscene = { when = 'after 5s', steps = ['marine: three', 'grant 7 gas'] }";
    let map = map(&format!("{QUIET}{scenes}\nwave = {{ units = 'zergling', at = '20s game' }}"));
    let gas = |at: u32, amount: u32| json!({"at": at, "expect": "gas", "exactly": amount});
    play(
        &map,
        json!([enemies(23, "Zergling", 1), gas(66, 0), {"by": 68, "expect": "text", "text": "two"}, gas(80, 7)]),
    );
    play(&map, json!([{"at": 10, "do": "kill", "player": "P1", "force": true}, {"by": 13, "expect": "defeat"}]));
}

#[test]
fn a_scene_too_long_for_one_trigger_is_not_interrupted() {
    let long = vec!["'wait 1s game', 'grant 1 gas'"; 70].join(", ");
    let map = map(&format!(
        "{QUIET}scene = [{{ when = 'after 9s', steps = ['wait 1s', 'grant 5 minerals'] }}, {{ when = 'start', steps = [{long}] }}]"
    ));
    play(
        &map,
        json!([{"at": 70, "expect": "ore", "exactly": 0}, {"at": 100, "expect": "gas", "exactly": 70}, {"at": 100, "expect": "ore", "exactly": 5}]),
    );
}

#[test]
fn the_debrief_is_safe_and_comes_before_the_victory() {
    let map = map(&format!("{QUIET}debrief = ['wait 30s game', 'marine: done']"));
    play(
        &map,
        json!([{"at": 10, "do": "move", "to": "enemy"}, {"at": 20, "do": "kill", "player": "P1", "force": true},
        {"at": 38, "expect": "none"}, {"expect": "text", "text": "done"}, {"expect": "victory"}]),
    );
}

/// Every list of objectives that is shown when nobody does anything, in order.
fn lists(map: &Map) -> Vec<String> {
    let simulator = Simulator::new(map.scenario());
    let mut game = simulator.start(&star_edit_playtest::Options::default()).unwrap();
    game.run_to(3000);
    let mut shown = Vec::new();
    for (index, record) in map.scenario().triggers().iter().enumerate() {
        for action in Trigger::<Action>::meaning_of(record).actions {
            if let (Action::SetMissionObjectives { text }, Some(frame)) = (action.kind, game.first_fired(index)) {
                shown.push((frame, map.scenario().text(text).replace("\r\n", " ")));
            }
        }
    }
    shown.sort();
    shown.into_iter().map(|(_, text)| text).collect()
}

#[test]
fn the_list_of_objectives_follows_goals_and_phases() {
    let map = map("army = 'marine'\nwin = { when = 'after 60s', text = 'A' }\nphase.win = { when = 'reach enemy', text = 'B' }
        goal = [{ when = 'after 20s', text = 'C', name = 'c' }, { when = 'reach center', text = 'D', reveal = 'goal c and after 40s' }]");
    let expected = ["- A - S - Optional: C", "- A - S", "- A - S - Optional: D", "- B - S - Optional: D"];
    assert_eq!(lists(&map), expected.map(|list| list.replace('S', "Your forces must survive.")));
}

#[test]
fn a_target_that_arrives_later_is_not_dead_before() {
    let map = map(
        "army = 'marine'\nlose = 'player army dies'\nwin = 'destroy ultralisk'\nscene = { when = 'after 60s game', steps = 'spawn ultralisk at enemy' }",
    );
    play(
        &map,
        json!([{"at": 100, "expect": "none"}, {"at": 110, "do": "kill", "player": "P2"}, {"expect": "victory"}]),
    );
}

#[test]
fn allies_and_turncoats_change_stance_both_ways() {
    let map = map(&format!(
        "{QUIET}units = ['ally goliath', 'zergling']\nscene = {{ when = 'after 60s game', steps = 'ally turns enemy' }}"
    ));
    let simulator = Simulator::new(map.scenario());
    let mut game = simulator.start(&star_edit_playtest::Options::default()).unwrap();
    let mut wars_at = |frame| {
        game.run_to(frame);
        let is_war = |a, b| game.roster().stance(Player(a), Player(b)) == star_edit_triggers::Alliance::ENEMY;
        [(0, 2), (2, 0), (1, 2), (2, 1), (0, 1)].map(|(a, b)| is_war(a, b))
    };
    assert_eq!(wars_at(100), [false, false, true, true, true]);
    assert_eq!(wars_at(1100), [true, true, false, false, true]);
}

#[test]
fn difficulty_changes_waves_timers_and_the_ai() {
    let text = mission(
        "archetype = 'destroy_all'\ntime = '1000s game'\nwave = [{ units = '10 ultralisk', every = '100s game', times = 4 }, { units = 'queen', only = 'hard' }]",
    );
    for (level, ultralisks, queens, limit, script) in
        [("easy", 21, 0, 1300, b"ZARx"), ("normal", 40, 0, 1000, b"ZLOx"), ("hard", 65, 1, 800, b"ZMEx")]
    {
        let build = build_with(&text, &Folder::new(), Options::default().difficulty(level));
        let map = Map::open(build.files().unwrap()[0].1.to_vec()).unwrap();
        let created = |unit: u16| -> u32 {
            let counts = actions(&map).into_iter().map(|action| match action {
                Action::CreateUnit { unit: made, amount, .. } if made.0 == unit => amount.into(),
                _ => 0,
            });
            counts.sum()
        };
        assert_eq!((created(39), created(45)), (ultralisks, queens), "{level}");
        assert!(actions(&map).iter().any(|action| matches!(action, Action::RunAiScriptAtLocation { ai_script, .. } if *ai_script == AiScript(*script))));
        play(&map, json!([{"at": limit - 3, "expect": "none"}, {"by": limit + 3, "expect": "defeat"}]));
    }
}

#[test]
fn a_voiced_line_lasts_as_long_as_its_sound() {
    let text = mission(&format!(
        "{QUIET}intro = {{ text = 'marine: Go.', voice = 'Voice/Gö now.WAV' }}\nbriefing = {{ speaker = 'ghost', text = 'Hi.', voice = 'Voice/Gö now.WAV' }}"
    ));
    let map = maps_of(&build_with(&text, &folder([("voice/gö now.wav", wav(4000))]), Options::default())).remove(0);
    assert_eq!(map.sounds().iter().map(|sound| sound.file_name()).collect::<Vec<_>>(), ["01-gnow.wav"]);
    assert!(
        actions(&map)
            .iter()
            .any(|action| matches!(action, Action::Transmission { duration_ms: 4000, sound_ms: 4000, .. }))
    );
}

#[test]
fn own_triggers_share_places_and_switches_with_the_mission() {
    let trigedit = r#"Trigger("Player 1"){ Conditions: Bring("Player 1", "Men", "gate", At least, 1); Actions: Set Switch("Open", set); }"#;
    let json = "{ players = ['P1'], preserve = false, conditions = [{ type = 'switch', switch = 'Open' }], actions = [{ type = 'set_switch', switch = 'Through' }] }";
    let text = mission(&format!(
        "army = 'marine'\nplaces.gate = 'halfway'\nwin = 'switch Through'\ntriggers = ['gate.txt', {json}]"
    ));
    let map = maps_of(&build_with(&text, &folder([("gate.txt", trigedit.into())]), Options::default())).remove(0);
    play(&map, json!([{"at": 30, "expect": "none"}, {"at": 40, "do": "move", "to": "gate"}, {"expect": "victory"}]));
}

#[test]
fn every_stage_direction_does_what_it_says() {
    let steps = "'''\nshow Look.\ncamera enemy\nping center\nreveal enemy\nspawn 3 zergling, 1 hatchery at 60% from start to enemy
        send zergling at 60% from start to enemy to halfway from start to enemy\nkill 1 zergling\ngive 1 zergling to player\nremove hatchery
        teleport player marine to center\nheal player army\nmake enemy zergling invincible\nset switch Done\n'''";
    let map = map(&format!("{QUIET}[[scene]]\nwhen = 'start'\nfreeze = true\nsteps = {steps}"));
    play(
        &map,
        json!([
            {"by": 20, "expect": "switch", "switch": "Done"},
            enemies(30, "Zergling", 1),
            enemies(30, "Hatchery", 0),
            {"at": 30, "expect": "units", "player": "P1", "unit": "Zergling", "exactly": 1},
            {"at": 30, "expect": "units", "player": "P1", "unit": "Marine", "location": "Arrivals: center", "exactly": 2},
        ]),
    );
}

#[test]
fn units_with_no_side_are_given_by_whoever_has_them() {
    let map = map(&format!("{QUIET}intro = 'give 1 marine to enemy'"));
    play(&map, json!([enemies(10, "Marine", 1)]));
}

#[test]
fn dead_captives_are_not_mistaken_for_the_players_own_units() {
    let kill = |count: u32| json!({"at": 20, "do": "kill", "player": "P4", "count": count, "force": true});
    for forces in ["army = '4 marine'", "army = 'ghost, marine'", "base = 'small player'"] {
        let map = map(&format!(
            "archetype = 'rescue'\ncaptives = '3 marine'\nplace = 'pens'\nplaces.pens = 'halfway'\n{forces}"
        ));
        play(&map, json!([kill(3), {"by": 25, "expect": "defeat"}]));
        play(&map, json!([kill(2), {"at": 30, "do": "rescue", "player": "P4"}, {"expect": "victory"}]));
    }
    let goal = "goal = { when = 'rescue marine', reward = 'grant 5 gas' }";
    let map = map(&format!("win = 'reach enemy'\narmy = '2 marine'\nunits = '3 captives marine at halfway'\n{goal}"));
    play(&map, json!([kill(3), {"at": 60, "expect": "gas", "exactly": 0}]));
}
