//! Which mission follows which, and variants.

use star_edit_campaign::{Build, Options};
use star_edit_chk::{Player, UnitType};

use crate::support::{Folder, build_with, complaints, faults, folder, maps_of, positions};

/// Each mission is an escort with these further keys, and takes three lines and its keys.
fn campaign(missions: &[&str]) -> String {
    let mut text = "map = 'blank 48x48'\n".to_owned();
    for (number, keys) in (1..).zip(missions) {
        text += &format!("[[mission]]\ntitle = 'M{number}'\narchetype = 'escort'\n{keys}\n");
    }
    text
}

fn build(text: &str) -> Build {
    build_with(text, &Folder::new(), Options::default())
}

/// For each mission, the numbers of those that it leads to; 0 is the end.
fn routes(build: &Build) -> Vec<Vec<usize>> {
    let number = |file: &str| build.missions.iter().position(|mission| mission.file == file).unwrap() + 1;
    let of_mission =
        |links: &[star_edit_campaign::Link]| links.iter().map(|link| link.file.as_deref().map_or(0, number)).collect();
    build.missions.iter().map(|mission| of_mission(&mission.links)).collect()
}

#[test]
fn next_changes_the_order_and_the_report_draws_it() {
    let straight = build(&campaign(&["", ""]));
    assert_eq!(routes(&straight), [[2], [0]]);
    assert!(!straight.report().contains("<svg class=\"graph\""));

    let build = build(&campaign(&["next = 'Third'", "id = 'second'\nnext = 'END'", "id = 'third'\nnext = 'second'"]));
    assert_eq!(complaints(&build), "");
    assert_eq!(routes(&build), [[3], [0], [2]]);
    assert_eq!(build.report().matches("<path class=\"link\"").count(), 2);
}

#[test]
fn a_variant_states_only_its_differences() {
    let original = "id = 'day'\ntitle = 'Day'\narchetype = 'escort'\narmy = '3 marine'\nunits = '2 zergling at ford'\n\
                    places = { ford = 'halfway', camp = 'center' }";
    let variant = "like = 'day'\nid = 'night'\narmy = '5 marine'\nplaces.ford = 'north'";
    let last = "title = 'Last'\narchetype = 'escort'";
    let files = folder([
        ("1.toml", original.into()),
        ("2.toml", variant.into()),
        ("3.toml", b"like = 'night'\ntitle = 'Dawn'".to_vec()),
        ("4.toml", last.into()),
    ]);
    let text = "map = 'blank 48x48'\nmission = ['1.toml', '2.toml', '3.toml', '4.toml']";
    let build = build_with(text, &files, Options::default());
    assert_eq!(routes(&build), [[4], [4], [4], [0]]);

    let files = build.files().unwrap();
    let map = |index: usize| star_edit_campaign::Map::open(files[index].1.to_vec()).unwrap();
    let marines = |index| positions(&map(index), Player::PLAYER_1, UnitType::TERRAN_MARINE).len();
    let zerglings = |index| positions(&map(index), Player::PLAYER_2, UnitType::ZERG_ZERGLING);
    assert_eq!([0, 1, 2].map(marines), [3, 5, 5]);
    assert_eq!([1, 2].map(|index| map(index).scenario().title().into_owned()), ["Day", "Dawn"]);
    assert!(zerglings(0) != zerglings(1) && zerglings(1) == zerglings(2));
    assert_eq!(map(1).locations_named("camp").count(), 1);
}

#[test]
fn wrong_links_name_their_line_and_what_would_work() {
    for (missions, expected) in [
        (
            ["next = 'finlae'", "id = 'finale'"],
            "c.toml:5:9: error: unknown mission id `finlae`. Help: did you mean `finale`?",
        ),
        (
            ["next = 'M2'", ""],
            "c.toml:5:9: error: unknown mission id `M2`. Help: that is the title of mission 2; give it id",
        ),
        (["", "like = 'one'"], "c.toml:9:9: error: unknown mission id `one`. Help: no mission has an id"),
        (["id = 'a'", "id = 'A'"], "c.toml:9:6: error: mission 1 has the id `A` already"),
        (["", "id = 'end'"], "c.toml:9:6: error: `end` cannot be a mission's id"),
        (
            ["id = 'a'\nlike = 'b'", "id = 'b'\nlike = 'a'"],
            "c.toml:6:8: error: this makes the mission a variant of itself",
        ),
        (
            ["next = 'end'", "id = 'b'"],
            "c.toml:9:6: warning[links]: no way through the campaign leads to this mission. Help: write next = \"b\"",
        ),
        (["id = 'a'", "next = 'a'"], "c.toml:9:8: warning[links]: from here the missions go round in a circle"),
    ] {
        let found = faults(&campaign(&missions));
        assert!(found.starts_with(expected), "{found}");
    }
}

#[test]
fn a_link_in_the_authors_own_trigger_counts() {
    let secret = r#"triggers = 'Trigger("Player 1"){ Conditions: Bring("Player 1", "Men", "far", At least, 1); Actions: Set Next Scenario("MISSION03.scx"); Victory(); }'"#;
    let first = format!("places.far = 'north'\n{secret}");
    maps_of(&build(&campaign(&[&first, "next = 'end'", ""])));
    let found = faults(&campaign(&[&first, "", ""]));
    assert!(found.contains("goes on to \"M3\", which is the other side of the same choice"), "{found}");
}
