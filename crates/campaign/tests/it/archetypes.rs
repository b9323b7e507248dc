//! Each archetype wins and loses on what it says, and on nothing less.

use serde_json::json;

use crate::support::{map, play};

#[test]
fn destroy_all_needs_every_enemy_side_and_spares_allies() {
    let map = map(
        "archetype = 'destroy_all'\nsides.rebels = 'terran'\nbase = ['outpost enemy', 'outpost rebels', 'outpost ally']",
    );
    play(
        &map,
        json!([
            {"at": 60, "do": "kill", "player": "P2", "unit": "Buildings"},
            {"at": 100, "expect": "none"},
            {"at": 110, "do": "kill", "player": "P5", "unit": "Buildings", "force": true},
            {"expect": "victory"},
        ]),
    );
}

#[test]
fn survive_lasts_the_real_time_and_a_morph_is_no_loss() {
    let map = map(
        "archetype = 'survive'\ntime = '2m'\nsides = { player = 'zerg', enemy = 'terran' }\nprotect = 'hatchery'\nbase = 'small player'\nunits = 'player lair at natural'",
    );
    play(
        &map,
        json!([{"at": 10, "do": "kill", "player": "P1", "unit": "Hatchery", "force": true}, {"at": 177, "expect": "none"}, {"by": 182, "expect": "victory"}]),
    );
}

#[test]
fn escort_counts_the_vips_and_not_their_guards() {
    let map = map(
        "archetype = 'escort'\nvip = '2 civilian'\ndestination = 'exit'\nplaces.exit = 'enemy'\narmy = '3 civilian, 2 marine'",
    );
    let lose_one = |at: u32| json!({"at": at, "do": "kill", "player": "P1", "unit": "Civilian", "count": 1});
    play(
        &map,
        json!([{"at": 10, "do": "move", "unit": "Marine", "to": "exit"}, {"at": 20, "do": "move", "unit": "Civilian", "count": 1, "to": "exit"}, {"at": 40, "expect": "none"},
        {"at": 50, "do": "move", "unit": "Civilian", "to": "exit"}, {"expect": "victory"}]),
    );
    play(&map, json!([lose_one(10), {"at": 30, "expect": "none"}, lose_one(40), {"expect": "defeat"}]));
}

#[test]
fn a_hero_in_a_transport_is_alive() {
    let map = map("archetype = 'hero_only'\ncast.Vega = 'marine'\nhero = 'Vega'\narmy = 'dropship, 2 marine'");
    play(
        &map,
        json!([
            {"at": 10, "do": "load", "unit": "Vega", "into": "Dropship"},
            {"at": 20, "do": "kill", "player": "P1", "unit": "Terran Marine", "force": true},
            {"at": 40, "expect": "none"},
            {"at": 50, "do": "kill", "player": "P1", "unit": "Dropship", "force": true},
            {"expect": "defeat"},
        ]),
    );
}

#[test]
fn a_hunt_is_lost_to_the_timer_and_does_not_ping_its_target() {
    let map = map("archetype = 'hunt'\ntarget = 'ultralisk'\ntime = '100s game'");
    play(&map, json!([{"at": 98, "expect": "none"}, {"by": 103, "expect": "defeat"}]));
    let home = map.locations_named("Home").next().unwrap();
    let pings = crate::support::actions(&map)
        .into_iter()
        .filter(|action| matches!(action, star_edit_triggers::Action::MinimapPing { .. }));
    assert_eq!(pings.collect::<Vec<_>>(), [star_edit_triggers::Action::minimap_ping(home)]);
}

#[test]
fn gather_needs_both_resources_at_once() {
    let map = map("archetype = 'gather'\ngather = '1000 minerals, 200 gas'");
    play(
        &map,
        json!([{"at": 100, "do": "gather", "ore": 900}, {"at": 150, "expect": "none"}, {"at": 200, "do": "gather", "gas": 200}, {"expect": "victory"}]),
    );
}

#[test]
fn dead_captives_are_not_rescued_ones() {
    let map = map("archetype = 'rescue'\ncaptives = '3 civilian'");
    play(&map, json!([{"at": 10, "do": "kill", "player": "P4", "force": true}, {"expect": "defeat"}]));
    play(&map, json!([{"at": 10, "do": "rescue", "player": "P4"}, {"expect": "victory"}]));
}

#[test]
fn holding_counts_only_the_time_spent_there() {
    let map =
        map("archetype = 'hold'\nplace = 'hill'\nplaces = { hill = 'center', Home = 'start' }\ntime = '60s game'");
    let go = |at: u32, to: &str| json!({"at": at, "do": "move", "unit": "Men", "to": to});
    play(
        &map,
        json!([go(10, "hill"), go(50, "Home"), go(200, "hill"), {"at": 214, "expect": "none"}, {"by": 226, "expect": "victory"}]),
    );
}

#[test]
fn a_puzzle_forgives_going_back_but_not_skipping_ahead() {
    let map = map(
        "archetype = 'puzzle'\nsequence = ['a', 'b', 'c']\ndecoys = 'd'\nplaces = { a = 'north', b = 'east', c = 'south', d = 'west' }",
    );
    let walk = |pads: &str, end: &str| {
        let steps = pads.chars().map(|pad| json!({"do": "move", "unit": "Men", "to": pad}));
        play(&map, steps.chain([json!({"expect": end})]).collect());
    };
    walk("abac", "victory");
    walk("ab", "none");
    walk("b", "defeat");
    walk("ac", "defeat");
    walk("abd", "defeat");
}

#[test]
fn the_counterattack_counts_only_after_the_defence_and_ends_the_waves() {
    let map = map(
        "archetype = 'defend_counter'\ntime = '100s game'\nbase = { size = 'outpost', side = 'enemy', ai = 'none' }\nwave = { units = 'ultralisk', every = '30s game' }",
    );
    let raze =
        |at: u32, player: &str| json!({"at": at, "do": "kill", "player": player, "unit": "Buildings", "force": true});
    play(&map, json!([raze(20, "P2"), {"at": 95, "expect": "none"}, {"by": 105, "expect": "victory"}]));
    play(
        &map,
        json!([{"at": 400, "expect": "units", "player": "P2", "unit": "Ultralisk", "exactly": 3}, raze(410, "P1"), {"expect": "defeat"}]),
    );
}
