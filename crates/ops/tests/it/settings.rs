use serde_json::{Value, json};
use star_edit_chk::{Force, ForceFlags, Player, Race, SlotType, Tag, Tech, UnitType, Upgrade, Weapon};

use crate::support::{Session, keys};

#[test]
fn player_setup_echoes_its_input_and_keeps_force_flags() {
    let session = Session::blank();
    let players = json!([{"player": " player 5 ", "type": "computer", "force": 2}, {"player": 3, "race": "Protoss"}]);
    let result = session
        .ok("sc_set_player_setup", json!({"players": players, "force_names": [{"force": "force_3", "name": "Brut"}]}));
    assert_eq!(keys(&result)[..4], ["ok", "updated_players", "updated_forces", "hinweis"]);
    assert_eq!(json!([result["updated_players"], result["updated_forces"]]), json!([[" player 5 ", 3], ["force_3"]]));
    let saved = session.saved();
    let scenario = saved.scenario();
    assert_eq!((scenario.slot_type(Player(4)), scenario.force_of(Player(4))), (SlotType::COMPUTER, Some(Force(2))));
    assert_eq!((scenario.race(Player(3)), scenario.force_flags(Force(2)).bits()), (Race::PROTOSS, 0x0E));
}

#[test]
fn a_bad_player_entry_is_named_and_the_good_ones_are_not_applied() {
    let session = Session::blank();
    let good = json!({"player": "PLAYER_3", "type": "COMPUTER"});
    let cases = [
        (json!({"player": "PLAYER_4", "race": "ELF"}), "players[1].race"),
        (json!({"player": "PLAYER_4", "typ": "HUMAN"}), "type"),
        (json!({"race": "ZERG"}), "player"),
        (json!({"player": "FORCE_1", "race": "ZERG"}), "players[1].player"),
        (json!({"player": "PLAYER_9", "force": "FORCE_1"}), "Player 1 to Player 8"),
    ];
    for (bad, expected) in cases {
        let message = session.refused("sc_set_player_setup", json!({"players": [good, bad]}));
        assert!(message.contains(expected) && message.contains("players[1]"), "{message}");
    }
    let message =
        session.refused("sc_set_player_setup", json!({"players": [], "force_names": [{"force": 0, "name": 5}]}));
    assert!(message.starts_with("force_names[0].name"), "{message}");
}

fn everything() -> Value {
    json!({
        "title": "<03>Die Brücke",
        "description": "Halt!\nNow.",
        "forces": [{"force": 1, "name": "Swarm", "allied": false, "random_start": true}],
        "colors": [{"player": "P1", "color": "pale yellow"}, {"player": "P2", "color": "#ff8000"}],
        "switch_names": [{"switch": "Switch 3", "name": "Gate open"}],
        "units": [{"unit": "marine", "name": "Militia"}, {"unit": "goliath", "hit_points": 300, "air_damage": 25}],
        "upgrades": [{"upgrade": "Ion Thrusters", "gas": 5}],
        "techs": [{"tech": "Lockdown", "energy": 20}],
        "availability": [
            {"units": ["battlecruiser", "valkyrie"], "allowed": false},
            {"player": "P1", "techs": "Stim Packs", "researched": true},
            {"player": "Swarm", "upgrades": ["Zerg Carapace"], "start_level": 2},
        ],
    })
}

#[test]
fn settings_reach_the_file_and_leave_the_stock_values_around_them() {
    let session = Session::blank();
    session.ok("sc_set_settings", everything());
    let saved = session.saved();
    let (scenario, units) = (saved.scenario(), saved.scenario().unit_settings());
    assert_eq!(scenario.title(), "\x03Die Brücke");
    assert_eq!(scenario.force_flags(Force(1)), ForceFlags::all() - ForceFlags::ALLIED);
    assert_eq!((scenario.color(Player(0)).0, scenario.custom_color(Player(1))), (9, Some([255, 128, 0])));
    assert_eq!(scenario.switch_name(star_edit_chk::SwitchId(2)).unwrap(), "Gate open");
    assert_eq!(
        (units.stats(UnitType(0)).hit_points_x256, units.stats(UnitType(3)).hit_points_x256),
        (40 * 256, 300 * 256)
    );
    assert_eq!([0, 7, 8].map(|weapon| units.weapon(Weapon(weapon)).damage), [6, 12, 25]);
    let thrusters = scenario.upgrade_costs().cost(Upgrade::ION_THRUSTERS);
    assert_eq!((thrusters.minerals, thrusters.gas, scenario.tech_costs().cost(Tech::LOCKDOWN).frames), (100, 5, 1500));
    assert!(!scenario.unit_availability().allows(Player(5), UnitType::TERRAN_VALKYRIE_FRIGATE));
    let (techs, levels) = (scenario.tech_availability(), scenario.upgrade_levels());
    assert_eq!(
        [0, 1].map(|player| (techs.allows(Player(player), Tech(0)), techs.is_researched(Player(player), Tech(0)))),
        [(true, true), (true, false)]
    );
    assert_eq!(
        [0, 1].map(|player| (levels.max(Player(player), Upgrade(3)), levels.start(Player(player), Upgrade(3)))),
        [(3, 0), (3, 2)]
    );
}

/// The overview's keys that `sc_set_settings` takes.
fn settable(session: &Session) -> Value {
    let shown = session.ok("sc_get_settings", json!({}));
    keys(&everything()).into_iter().map(|key| (key, shown[key].clone())).collect()
}

#[test]
fn what_is_shown_can_be_sent_to_another_map() {
    let (first, second) = (Session::blank(), Session::blank());
    first.ok("sc_set_settings", everything());
    second.ok("sc_set_settings", settable(&first));
    assert_eq!(settable(&second), settable(&first));
    assert_eq!(settable(&first)["switch_names"], json!([{"switch": "Switch 3", "name": "Gate open"}]));
    let before = first.bytes();
    first.ok("sc_set_settings", settable(&first));
    assert!(first.bytes() == before);
}

#[test]
fn a_rule_for_everyone_overrides_an_earlier_one_for_a_player() {
    let session = Session::blank();
    let rules = json!([{"player": "P2", "units": "ghost", "allowed": true}, {"units": "ghost", "allowed": false}]);
    session.ok("sc_set_settings", json!({"availability": rules}));
    assert_eq!(
        settable(&session)["availability"],
        json!([{"player": "ALL_PLAYERS", "units": ["Terran Ghost"], "allowed": false}])
    );
}

#[test]
fn fog_is_lifted_for_one_player_and_stock_values_can_be_looked_up() {
    let session = Session::blank();
    session.ok("sc_set_settings", json!({"fog": [{"player": "P1", "location": "Anywhere", "explored": true}]}));
    assert_eq!(session.ok("sc_get_settings", json!({}))["explored_tiles"], json!({"PLAYER_1": 4096}));
    let zealot = session.ok("sc_get_settings", json!({"unit": "zealot"}));
    assert_eq!(json!([zealot["units"][0]["shields"], zealot["customised"]]), json!([60, false]));
}

#[test]
fn long_lists_are_cut_in_the_overview_and_paged_by_name() {
    let session = Session::blank();
    let units: Vec<Value> = (0..100).map(|unit| json!({"unit": unit, "armor": 9})).collect();
    session.ok("sc_set_settings", json!({"units": units}));
    assert!(session.ok("sc_get_settings", json!({}))["notes"][0].as_str().unwrap().contains("of 100"));
    let page = session.ok("sc_get_settings", json!({"list": "units", "offset": 37, "limit": 1}));
    assert_eq!(
        json!([page["units"][0]["unit"], page["total"], page["next_offset"]]),
        json!(["Zerg Zergling", 100, 38])
    );
    assert!(session.refused("sc_get_settings", json!({"list": "unit"})).contains("units"));
}

#[test]
fn a_refused_setting_is_named_and_takes_the_rest_of_the_call_with_it() {
    let session = Session::blank();
    let cases = [
        ("units", json!([{"unit": "Men", "armor": 1}]), "units[0].unit"),
        ("units", json!([{"unit": "marine", "hit_points": 0}]), "units[0].hit_points"),
        ("units", json!([{"unit": "marine", "armor": 300}]), "255"),
        ("units", json!([{"unit": "medic", "damage": 3}]), "no such weapon"),
        ("colors", json!([{"player": "P1", "color": "#+12345"}]), "six hexadecimal"),
        ("switch_names", json!([{"switch": "Switch 1", "name": "Switch 2"}]), "exists already"),
        ("availability", json!([{"units": "ghost"}]), "allowed"),
        ("availability", json!([{"player": "Foes", "units": "ghost", "allowed": false}]), "availability[0].player"),
        ("techs", json!([{"tech": "Lockdwn"}]), "Lockdown"),
        ("version", json!(63), "205"),
        ("target", json!("old"), "remastered or classic"),
        ("description", json!("a<00>b"), "description: the text has a NUL"),
    ];
    for (key, value, expected) in cases {
        let message = session.refused("sc_set_settings", json!({"title": "New", key: value}));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn the_classic_target_writes_the_code_page_and_can_be_undone() {
    let session = Session::blank();
    session.ok("sc_set_settings", json!({"target": "Classic", "title": "Grüße"}));
    assert!(session.map().scenario().section(Tag::STR).unwrap().ends_with(b"Gr\xFC\xDFe\0"));
    assert!(session.refused("sc_set_settings", json!({"title": "안녕"})).contains("Windows-1252"));
    session.ok("sc_undo", json!({}));
    assert_eq!(session.ok("sc_get_settings", json!({}))["target"], "remastered");
}
