//! Where several humans start, and with what.

use serde_json::json;
use star_edit_campaign::{Map, Options};
use star_edit_chk::{Player, Tech, UnitType};

use crate::support::{assert_staged_soundly, build_with, folder, map, maps_of, play, positions};

#[test]
fn each_human_has_a_base_with_minerals_and_the_army_beside_it() {
    for land in ["blank 96x96", "blank 48x48", "auto", "fortress"] {
        let text = format!(
            "title = 'T'\nmap = '{land}'\nhumans = 3\narchetype = 'destroy_all'\narmy = '2 vulture'
            units = 'player bunker, 2 player ghost'\nresearched = 'stim packs'"
        );
        let map: Map = maps_of(&build_with(&text, &folder([]), Options::default())).remove(0);
        assert_staged_soundly(&map, 0);
        let fields = map.scenario().units().iter().filter(|unit| unit.kind().is_mineral_field());
        for human in Player::slots().take(3) {
            let [hall] = positions(&map, human, UnitType::TERRAN_COMMAND_CENTER)[..] else { panic!("{land}") };
            assert!(fields.clone().filter(|field| field.position().distance(hall) < 9 * 32).count() >= 4, "{land}");
            assert!(map.scenario().start_locations().any(|start| start == (human, hall)), "{land}");
            for unit in [UnitType::TERRAN_VULTURE, UnitType::TERRAN_GHOST] {
                let army = positions(&map, human, unit);
                assert!(army.len() == 2 && army[0].distance(hall) < 20 * 32, "{land}: {unit} of {human}");
            }
            assert!(map.scenario().tech_availability().is_researched(human, Tech::STIM_PACKS));
        }
    }
}

#[test]
fn each_human_has_the_army_but_there_is_one_to_escort() {
    let map = map("humans = 2\narchetype = 'escort'\nvip = '2 civilian'");
    let counts = |unit| [Player::PLAYER_1, Player::PLAYER_2].map(|human| positions(&map, human, unit).len());
    assert_eq!(counts(UnitType::TERRAN_MARINE), [8, 8]);
    assert_eq!(counts(UnitType::TERRAN_CIVILIAN), [2, 0]);
}

#[test]
fn heroes_are_dealt_out_among_those_who_are_there() {
    let map =
        map("humans = 3\ncast = { Vega = 'ghost', Doc = 'firebat' }\narchetype = 'hero_only'\nhero = ['Vega', 'Doc']");
    for (party, owner) in [(json!(["P1"]), "P1"), (json!(["P1", "P2"]), "P2"), (json!(["P1", "P3"]), "P1")] {
        let has_doc = json!({"at": 9, "expect": "units", "player": owner, "unit": "Gui Montag", "exactly": 1});
        play(&map, json!([{"do": "setup", "humans": party}, has_doc, {"at": 20, "expect": "none"}]));
    }
    let squads =
        [Player::PLAYER_2, Player::PLAYER_3].map(|human| positions(&map, human, UnitType::TERRAN_MARINE).len());
    assert_eq!(squads, [0, 4]);
}
