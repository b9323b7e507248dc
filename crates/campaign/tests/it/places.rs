//! Places on maps that are small, bare or broken up by water, and what a mission keeps of its base map.

use star_edit_campaign::{Build, Map, Options};
use star_edit_chk::{Player, Tech, Tileset, UnitType};
use star_edit_map::{Error, SaveOptions};
use star_edit_terrain::{Terrain, Walker};

use crate::support::{build_with, center_of, drawn, faults, folder, maps_of, mission, positions};

fn islands() -> Vec<u8> {
    drawn([
        "~~~~~~~~~~~~~~~~",
        "~.......~~~~~~~~",
        "~.......~~~~~~~~",
        "~..1....~~~~~~~~",
        "~.......~~~~~~~~",
        "~.......~~~~~~~~",
        "~.......~~~~~~~~",
        "~~~~~~~~~~~~~~~~",
        "~~~~~~~~~~~~~~~~",
        "~~~~~~~~.......~",
        "~~~~~~~~.......~",
        "~~~~~~~~.......~",
        "~~~~~~~~....2..~",
        "~~~~~~~~.......~",
        "~~~~~~~~.......~",
        "~~~~~~~~~~~~~~~~",
    ])
}

fn notes(build: &Build) -> String {
    build.all_diagnostics().map(|it| format!("{it}\n")).collect()
}

#[test]
fn a_mission_builds_when_no_land_joins_its_homes() {
    let on_islands = |keys: &str| {
        build_with(&format!("title = 'T'\nmap = 'i.scx'\n{keys}"), &folder([("i.scx", islands())]), Options::default())
    };
    let war = maps_of(&on_islands("archetype = 'defend_counter'\ntime = '3m'\nbase = 'medium player'")).remove(0);
    let terrain = Terrain::new(war.scenario());
    let home = positions(&war, Player::PLAYER_1, UnitType::TERRAN_COMMAND_CENTER)[0];
    let is_near_home = |at| terrain.ground(Walker::default()).connected(home, at);
    assert!(!is_near_home(positions(&war, Player::PLAYER_2, UnitType::ZERG_HATCHERY)[0]));
    assert!(is_near_home(center_of(&war, "Arrivals: ashore at start")));

    for race in ["terran", "zerg", "protoss"] {
        let escort = on_islands(&format!("archetype = 'escort'\nsides.player = '{race}'"));
        maps_of(&escort);
        assert!(notes(&escort).contains("so the player was given"), "{}", notes(&escort));
    }
    let own_way = on_islands("archetype = 'escort'\narmy = '4 marine, 1 dropship'");
    assert_eq!(positions(&maps_of(&own_way)[0], Player::PLAYER_1, UnitType::TERRAN_DROPSHIP).len(), 1);
}

#[test]
fn every_blank_map_has_three_bases_for_each_home() {
    for map in ["jungle 32x32", "jungle 48x48", "jungle 128x48", "installation 64x64"] {
        let text = format!(
            "title = 'T'\nmap = 'blank {map}'\narchetype = 'puzzle'
            sequence = ['base 3 of start', \"enemy's second base\", 'natural']\ndecoys = 'enemy'"
        );
        maps_of(&build_with(&text, &folder([]), Options::default()));
    }
    let text = "title = 'T'\nmap = 'blank jungle 64x48'\nsides.rebels = 'terran'\narchetype = 'destroy_all'
        base = ['small player', 'small enemy', 'outpost rebels']";
    maps_of(&build_with(text, &folder([]), Options::default()));
}

#[test]
fn a_missing_place_is_refused_in_the_authors_words() {
    let missing = faults(&mission("archetype = 'escort'\ndestination = \"Enemy's ninth base\""));
    assert!(missing.contains("cannot find \"Enemy's ninth base\" on this map"), "{missing}");

    let chain = |length: usize| {
        let links: String = (1..length).map(|link| format!("places.a{link} = 'near a{}'\n", link + 1)).collect();
        faults(&mission(&format!("archetype = 'escort'\n{links}places.a{length} = 'center'")))
    };
    assert_eq!(chain(24), "");
    assert!(chain(25).contains("a chain of more than 24 places"), "{}", chain(25));
}

#[test]
fn a_base_maps_settings_go_with_its_triggers() {
    let base = |triggers: &str| {
        let mut map = Map::blank(Tileset::JUNGLE, 64, 64).unwrap();
        let edit = map.edit(|editor| {
            editor.set_unit_name(UnitType::TERRAN_MARINE, "Marine (2->3)")?;
            editor.update_tech_availability(|table| table.set(Player::PLAYER_1, Tech::LOCKDOWN, true, true));
            if !triggers.is_empty() {
                editor.add_trigedit(triggers)?;
            }
            Ok::<_, Error>(())
        });
        edit.unwrap();
        map.to_bytes(&SaveOptions::new()).unwrap().bytes
    };
    const OWN: &str = r#"Trigger("P1"){ Conditions: Always(); Actions: Set Score("P1", Set To, 7, Custom); }"#;
    for (triggers, keys, are_kept, note) in [
        (OWN, "", false, Some("1 unit type and 1 ability were left out")),
        ("", "", true, Some("1 unit type and 1 ability hold in this mission")),
        (OWN, "keep_settings = true", true, None),
        (OWN, "keep_triggers = true", true, None),
        ("", "keep_settings = false", false, None),
    ] {
        let text = format!("title = 'T'\nmap = 'b.scx'\narchetype = 'escort'\n{keys}");
        let build = build_with(&text, &folder([("b.scx", base(triggers))]), Options::default());
        let map = maps_of(&build).remove(0);
        assert_eq!(map.unit_name(UnitType::TERRAN_MARINE).is_some(), are_kept, "{keys}");
        assert_eq!(map.scenario().tech_availability().is_researched(Player::PLAYER_1, Tech::LOCKDOWN), are_kept);
        assert_eq!(notes(&build).contains(note.unwrap_or("names and settings")), note.is_some(), "{}", notes(&build));
    }
}
