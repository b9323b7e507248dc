//! Set pieces do in the simulator what the manual says.

use serde_json::{Value, json};
use star_edit_campaign::{Map, Options};
use star_edit_chk::UnitType;
use star_edit_playtest::{Report, Script, Simulator};
use star_edit_triggers::{Action, State};

use crate::support::{actions, build_with, faults, folder, map, maps_of, mission, wav};

/// Plays a script, all of whose events and expectations must hold, for at most five game minutes.
#[track_caller]
fn play(map: &Map, script: Value) -> Report {
    let script = Script::from_json(&script, map.scenario()).unwrap();
    let options = star_edit_playtest::Options::default().until(300);
    let report = Simulator::new(map.scenario()).play(&script, &options).unwrap();
    assert!(report.passed, "{:?}", report.problems);
    report
}

fn go(at: u32, unit: &str, to: &str) -> Value {
    json!({"at": at, "do": "move", "unit": unit, "to": to})
}

fn has(at: u32, player: &str, count: u32, unit: &str) -> Value {
    has_in(at, player, count, unit, "Anywhere")
}

fn has_in(at: u32, player: &str, count: u32, unit: &str, place: &str) -> Value {
    json!({"at": at, "expect": "units", "player": player, "unit": unit, "location": place, "exactly": count})
}

fn kill(at: u32, player: &str, unit: &str) -> Value {
    json!({"at": at, "do": "kill", "player": player, "unit": unit, "force": true})
}

fn stock(at: u32, resource: &str, amount: u32) -> Value {
    json!({"at": at, "expect": resource, "exactly": amount})
}

/// The frames at which an action ran whose summary has these words.
fn frames(report: &Report, action: &str, words: &str) -> Vec<u32> {
    let entries = report.timeline.iter().filter(|entry| entry.action == action && entry.summary.contains(words));
    entries.flat_map(|entry| [entry.frame].into_iter().chain(entry.again.iter().copied())).collect()
}

const PLACES: &str = "places = { camp = 'start', a = 'tile 30, 12', b = 'tile 12, 36', c = 'tile 40, 40' }\n";

#[test]
fn a_console_answers_at_once_and_each_door_and_trap_gets_its_action() {
    let map = map(&format!(
        "{PLACES}army = 'marine, ghost'\nwin = 'reach enemy'\nintro = 'wait 60s'
        units = ['neutral left pit door at b', '2 enemy floor gun trap at c']
        console = {{ at = 'a', by = 'ghost', repeat = true, steps = ['open door at b', 'disarm traps at c', 'grant 5 gas'] }}"
    ));
    let changes = actions(&map).into_iter().filter_map(|action| match action {
        Action::SetDoodadState { unit, state: State::DISABLE, .. } => Some(unit),
        _ => None,
    });
    assert_eq!(Vec::from_iter(changes), [UnitType::LEFT_PIT_DOOR, UnitType::FLOOR_GUN_TRAP, UnitType::FLOOR_GUN_TRAP]);
    let visits = [go(30, "Ghost", "a"), stock(50, "gas", 5), go(60, "Ghost", "camp"), go(80, "Ghost", "a")];
    let script = [&[go(20, "Marine", "a"), stock(29, "gas", 0)], &visits[..], &[stock(85, "gas", 10)]].concat();
    let report = play(&map, script.into());
    assert!(report.timeline.iter().all(|entry| entry.action != "set_doodad_state" || entry.note.is_none()));
}

#[test]
fn a_teleporter_works_from_its_condition_on_and_sends_nobody_straight_back() {
    let map = map(&format!(
        "{PLACES}army = '2 marine'\nwin = 'reach enemy'
        teleporter = {{ from = 'a', to = 'b', both_ways = true, when = 'after 40s game' }}"
    ));
    let there = [go(20, "Marine", "a"), has_in(38, "P1", 2, "Marine", "a"), has_in(60, "P1", 0, "Marine", "a")];
    let back = [go(80, "Marine", "c"), go(100, "Marine", "b"), has_in(120, "P1", 2, "Marine", "Arrivals: a")];
    let report = play(&map, [there, back].concat().into());
    assert_eq!(frames(&report, "center_view", "").len(), 2);
}

#[test]
fn a_shop_sells_once_a_visit_at_a_rising_price_until_it_is_sold_out() {
    let map = map(&format!(
        "{PLACES}army = 'marine'\nresources = '1000 minerals'\nwin = 'reach enemy'
        shop = {{ at = 'a', sells = '2 ghost', to = 'b', price = '100 minerals', rise = '50 minerals', stock = 3, steps = 'grant 1 gas' }}"
    ));
    let mut script = Vec::new();
    for (visit, left) in [(1, 900), (2, 750), (3, 550), (4, 550)] {
        let at = visit * 50;
        let sold = visit.min(3);
        script.extend([go(at, "Marine", "a"), stock(at + 20, "ore", left), stock(at + 20, "gas", sold)]);
        script.extend([has(at + 20, "P1", 2 * sold, "Ghost"), go(at + 25, "Marine", "camp")]);
    }
    script.push(json!({"expect": "text", "text": "2 Ghosts, for 200 minerals. Step onto"}));
    script.push(json!({"expect": "text", "text": "Sold out"}));
    play(&map, script.into());
}

#[test]
fn only_the_human_who_buys_pays_and_nobody_buys_on_credit() {
    let map = map(&format!(
        "{PLACES}humans = 2\narmy = 'marine'\nresources = '120 minerals'\nwin = 'reach enemy'\nintro = 'spawn player medic at start'
        shop = {{ at = 'a', sells = 'ghost', price = '100 minerals', rise = '50 minerals' }}"
    ));
    let visit = |at: u32, human: &str| json!({"at": at, "do": "move", "player": human, "unit": "Medic", "to": "a"});
    let ore = |human: &str, amount: u32| json!({"at": 70, "expect": "ore", "player": human, "exactly": amount});
    let setup = json!({"do": "setup", "humans": ["P1", "P2"]});
    let ghosts = [has(70, "P1", 0, "Ghost"), has(70, "P2", 1, "Ghost")];
    play(&map, json!([setup, visit(30, "P2"), visit(50, "P1"), ore("P1", 120), ore("P2", 20), ghosts[0], ghosts[1]]));
}

const BRUTE: &str = "Torrasque";
const WING: &str = "Kukulza (Mutalisk)";

#[test]
fn a_boss_goes_through_its_stages_where_it_fell_and_is_dead_only_after_the_last() {
    let map = map(&format!(
        "{PLACES}cast = {{ Brute = 'ultralisk', Wing = 'mutalisk' }}\narmy = '8 marine'
        goal = {{ when = 'destroy Brute', reward = 'grant 7 minerals' }}
        [boss]\nat = 'a'\nevery = '20s game'\npattern = [['grant 1 gas'], ['grant 1 gas', 'ping a']]
        stages = ['Brute', 'Brute', {{ unit = 'Wing', intro = 'Brute: Wings!', pattern = [['spawn scourge at c']] }}]"
    ));
    let lure = json!({"at": 30, "do": "move", "player": "P2", "unit": BRUTE, "to": "b"});
    let second = [kill(45, "P2", BRUTE), has_in(52, "P2", 1, BRUTE, "b"), stock(65, "ore", 0)];
    let third = [kill(70, "P2", BRUTE), has(78, "P2", 1, WING), stock(90, "ore", 7), stock(130, "gas", 3)];
    let end = [has(130, "P2", 3, "Scourge"), kill(131, "P2", WING), json!({"by": 136, "expect": "victory"})];
    play(&map, [&[lure, json!({"expect": "text", "text": "Wings!"})][..], &second, &third, &end].concat().into());
}

#[test]
fn a_hero_comes_back_so_many_times_and_only_then_is_the_mission_lost() {
    let map = map(&format!(
        "{PLACES}cast.Vega = 'ghost'\nhero = 'Vega'\nwin = 'reach enemy'\nunits = 'enemy zergling at c'
        lose = 'player army dies'\nrevive = {{ unit = 'Vega', at = 'b', after = '20s game', times = 2 }}"
    ));
    let vega = "Samir Duran";
    let first = [kill(10, "P1", vega), has(28, "P1", 0, vega), has_in(36, "P1", 1, vega, "b")];
    let later = [kill(50, "P1", vega), json!({"at": 99, "expect": "none"}), kill(100, "P1", vega)];
    let end = [json!({"by": 104, "expect": "defeat"}), json!({"expect": "text", "text": "Lives left: 1."})];
    play(&map, [&first[..], &later, &end].concat().into());
}

#[test]
fn a_drop_lands_after_its_flight_unless_it_is_shot_down() {
    let map = map(&format!(
        "{PLACES}sides.enemy = 'terran'\narmy = 'marine'\nwin = 'reach enemy'
        scene = [{{ when = 'start', steps = ['drop 9 medic at b', 'grant 5 gas'] }}, {{ when = 'after 60s game', steps = 'drop 2 enemy firebat from a at c' }}]"
    ));
    let in_flight = [has(4, "P12", 2, "Dropship"), has(4, "P1", 0, "Medic"), stock(4, "gas", 0)];
    let landed = [has(55, "P1", 9, "Medic"), stock(55, "gas", 5), has(55, "P12", 0, "Dropship")];
    let raid = [has(150, "P2", 2, "Firebat"), has(150, "P2", 0, "Dropship"), has(150, "P1", 0, "Dropship")];
    let report = play(&map, [in_flight, landed, raid].concat().into());
    assert_eq!(frames(&report, "display_text", "Reinforcements").len(), 1);
    play(&map, json!([kill(65, "P2", "Dropship"), has(150, "P2", 0, "Firebat")]));
}

#[test]
fn a_nuke_strikes_where_its_target_stood_at_the_warning() {
    let map = map(
        "places = { b = 'tile 12, 36', c = 'tile 40, 40', mark = { follows = 'ghost' } }\narmy = 'medic'\nwin = 'reach enemy'
        units = ['player ghost, 2 marine at b', 'enemy creep colony at b', 'enemy zergling at c']
        scene = { when = 'after 20s game', steps = 'nuke mark after 20s' }",
    );
    let before = [has(45, "P1", 2, "Marine"), go(46, "Ghost", "c")];
    let dead = [has(60, "P1", 0, "Marine"), has(60, "P2", 0, "Buildings")];
    play(&map, [before, dead, [has(60, "P1", 1, "Ghost"), has(60, "P2", 1, "Men")]].concat().into());
}

#[test]
fn an_actor_speaks_on_arrival_or_is_put_there_when_the_time_is_up() {
    let map = map(&format!(
        "{PLACES}cast.Vega = 'ghost'\nhero = 'Vega'\nwin = 'reach enemy'\nunits = 'enemy zergling'
        intro = ['walk Vega to a within 60s game', 'grant 5 gas']\nscene = {{ when = 'after 5s', steps = 'grant 5 minerals' }}"
    ));
    play(
        &map,
        json!([stock(29, "gas", 0), stock(29, "ore", 0), go(30, "Men", "a"), stock(34, "gas", 5), stock(34, "ore", 5)]),
    );
    play(&map, json!([stock(55, "gas", 0), stock(66, "gas", 5), has_in(66, "P1", 1, "Men", "a")]));
}

#[test]
fn only_the_frozen_steps_of_a_scene_stop_the_game() {
    let map = map(&format!(
        "{PLACES}army = 'marine'\nwin = 'reach c'
        debrief = ['marine: One.', 'freeze', 'marine: Two.', 'reinforce 2 ghost from a to b', 'marine: Three.', 'unfreeze', 'marine: Four.']"
    ));
    let report = play(
        &map,
        json!([go(20, "Marine", "c"), {"expect": "victory"}, {"expect": "units", "unit": "Ghost", "exactly": 2}]),
    );
    let line = |words| frames(&report, "transmission", words)[0];
    assert_eq!(frames(&report, "pause_game", "").first(), Some(&line("Two.")));
    assert_eq!(frames(&report, "unpause_game", "").iter().max(), Some(&line("Four.")));
}

#[test]
fn a_pan_goes_in_strides_and_does_not_hasten_the_clocks() {
    let map = map(&format!(
        "{PLACES}army = 'marine'\nwin = 'reach enemy'\ngoal = {{ when = 'hold camp for 100s game', reward = 'grant 5 gas' }}\nintro = 'pan from a to b over 2s'"
    ));
    let report = play(&map, json!([stock(97, "gas", 0), stock(106, "gas", 5)]));
    let views = frames(&report, "center_view", "");
    assert!(views.len() > 8 && views.iter().max() < Some(&100), "{views:?}");
}

#[test]
fn music_repeats_without_overlapping_until_it_is_turned_off() {
    let keys = "army = 'marine'\nwin = 'reach enemy'\nintro = ['music a.wav', 'wait 25s', 'music b.wav', 'wait 10s', 'music off']";
    let files = folder([("a.wav", wav(9000)), ("b.wav", wav(20_000))]);
    let report = play(&maps_of(&build_with(&mission(keys), &files, Options::default()))[0], json!([]));
    let starts = [frames(&report, "play_wav", "-a.wav"), frames(&report, "play_wav", "-b.wav")].concat();
    assert_eq!(starts.len(), 4, "{starts:?}");
    assert!(starts.windows(2).all(|pair| (9000..12_000).contains(&((pair[1] - pair[0]) * 42))), "{starts:?}");
}

#[test]
fn a_wrong_set_piece_names_the_line_and_what_would_work() {
    let in_the_keys = "cast = { Vega = 'ghost', Hive = 'hive' }
places = { mark = { follows = 'Vega' }, beside = '4 tiles north of mark', nowhere = { size = 3 } }
army = 'Vega'
win = 'Vega hp < 50 or Vega is below 50%'
boss = [{ stages = ['ultralisk'] }, { stages = [] }, { stages = 'Hive', side = 'ally', every = '1s' }]
revive = [{ unit = 'Hive', times = 0 }]
console = { at = 'north', by = '2 marine' }
teleporter = { from = 'east', to = 'east' }
shop = [{ at = 'south', price = '3 tokens' }, { at = 'south', sells = 'bunker', price = '0' }]
intro = '''
unfreeze
drop 2 wraith at start
drop 2 marine
reinforce 1 marine, 2 enemy zergling at start
reinforce bunker at start
pan to start
pan from start to mark
walk 2 marine to start
nuke start after 10
'''";
    let on_the_map = "army = 'marine'\nwin = 'reach enemy'\nintro = ['open door at north', 'disarm traps at south']";
    let too_near = "army = 'marine'\nwin = 'reach enemy'\nplaces.yard = { at = 'start', size = 8 }\nshop = { at = 'yard', sells = 'ghost', price = '5' }";
    insta::assert_snapshot!([in_the_keys, on_the_map, too_near].map(|keys| faults(&mission(keys))).join("\n"));
}

#[test]
fn each_human_gets_its_own_character_back_and_travels_alone() {
    let map = map(&format!(
        "{PLACES}humans = 2\ncast = {{ Vega = 'ghost', Doc = 'firebat' }}\nhero = 'Vega, Doc'\nrevive = ['Vega', 'Doc']
        win = 'reach enemy'\nunits = 'enemy zergling at c'\nteleporter = {{ from = 'a', to = 'b' }}"
    ));
    let doc = "Gui Montag";
    let setup = json!({"do": "setup", "humans": ["P1", "P2"]});
    let walk = json!({"at": 60, "do": "move", "player": "P2", "to": "a"});
    let returns = [setup, kill(10, "P2", doc), has(50, "P2", 1, doc), has(50, "P1", 0, doc)];
    let report = play(&map, [&returns[..], &[walk, has_in(90, "P2", 1, doc, "Arrivals: b")]].concat().into());
    let views = report.timeline.iter().filter(|entry| entry.action == "center_view");
    assert_eq!(Vec::from_iter(views.map(|entry| entry.player)), [star_edit_chk::Player::PLAYER_2]);
}
