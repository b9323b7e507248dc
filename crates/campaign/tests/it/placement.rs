//! Things stand where the author asked, and work there, or the build says why not.

use star_edit_campaign::{Map, Options};
use star_edit_chk::{Player, Point, Rect, UnitTraits, UnitType};
use star_edit_terrain::{Object, Terrain};
use star_edit_triggers::{Action, AiScript};

use crate::support::{
    actions, assert_staged_soundly, build_with, center_of, complaints, drawn, faults, folder, map, maps_of, mission,
    positions,
};

const HUMAN: Player = Player::PLAYER_1;
const ENEMY: Player = Player::PLAYER_2;

/// A plateau of 8 x 8 tiles around 1024, 512, with a ramp to the south, and a lake.
fn plateau() -> Vec<u8> {
    drawn([
        "................",
        "................",
        "..1...####......",
        "......#^^#......",
        "......#^^#......",
        "......#/##......",
        "................",
        "................",
        "................",
        "~~~~~~~.........",
        "~~~~~~~.........",
        "~~~~~~~.........",
        "~~~~~~~.........",
        "~~~~~~~......2..",
        "~~~~~~~.........",
        "~~~~~~~.........",
    ])
}

const TOP: Rect = Rect::new(896, 384, 1152, 640);

fn on_plateau(keys: &str) -> star_edit_campaign::Build {
    let text = format!("title = 'T'\nmap = 'p.scx'\nplaces.top = '1120, 600'\narchetype = 'escort'\n{keys}");
    build_with(&text, &folder([("p.scx", plateau())]), Options::default())
}

#[test]
fn every_base_stands_soundly_with_its_refinery_in_the_geysers_place() {
    for (race, refinery) in [
        ("terran", UnitType::TERRAN_REFINERY),
        ("zerg", UnitType::ZERG_EXTRACTOR),
        ("protoss", UnitType::PROTOSS_ASSIMILATOR),
    ] {
        let map = map(&format!(
            "archetype = 'destroy_all'\nsides = {{ player = '{race}', enemy = '{race}' }}\nbase = ['small player', 'large enemy']"
        ));
        assert_staged_soundly(&map, 0);
        let terrain = Terrain::new(map.scenario());
        let buildings = terrain.objects().iter().filter(|it| !it.unit.spreads_creep());
        assert_eq!(buildings.filter_map(|it| Some((it, terrain.lacks(it)?))).next(), None);
        let refineries: Vec<_> = terrain.objects().iter().filter(|it| it.unit == refinery).collect();
        assert_eq!(refineries.iter().map(|it| it.resources).collect::<Vec<_>>(), [Some(5000); 2]);
    }
}

#[test]
fn buildings_and_arrivals_keep_to_a_small_plateau() {
    let build = on_plateau(
        "units = '2 player photon cannon, 1 pylon, 1 gateway, 3 zealot at top'\nintro = 'spawn 2 player dragoon at top'",
    );
    let map = maps_of(&build).remove(0);
    assert_staged_soundly(&map, 0);
    let protoss = map.scenario().units().iter().filter(|it| it.owner() == HUMAN && it.kind().is(UnitTraits::SHIELDS));
    let spots: Vec<Point> = protoss.map(|it| it.position()).chain([center_of(&map, "Arrivals: top")]).collect();
    assert!(spots.iter().all(|&at| TOP.contains(at)), "{spots:?}");
    // The Gateway is out of reach of the Pylon in the corner, so it gets its own.
    assert_eq!(spots.len(), 9, "{spots:?}");
}

#[test]
fn what_has_to_move_is_reported_with_the_distance_and_the_cause() {
    let crowded = complaints(&on_plateau("units = '6 player barracks at top'"));
    assert!(crowded.contains("c.toml:5:9: warning[displaced]"), "{crowded}");
    assert!(crowded.contains("tiles from `top`, on another level, because there is no room nearer"), "{crowded}");

    for (keys, tiles) in
        [("units = '2 enemy marine at 200, 1800'", 21), ("intro = 'spawn 2 enemy marine at 200, 1800'", 24)]
    {
        let drowned = complaints(&on_plateau(keys));
        assert!(drowned.contains(&format!("{tiles} tiles from `200, 1800`, because nothing can stand")), "{drowned}");
    }
    let flying = maps_of(&on_plateau("intro = 'spawn 2 enemy wraith at 200, 1800'")).remove(0);
    assert_eq!(center_of(&flying, "Arrivals: 200, 1800"), Point::new(200, 1800));
}

#[test]
fn add_ons_attach_in_whichever_order_they_are_listed() {
    let map =
        map("archetype = 'escort'\nunits = ['2 enemy nuclear silo at halfway', '2 enemy command center at halfway']");
    let units = map.scenario().units();
    let silos = (0..units.len()).filter(|&index| units[index].kind() == UnitType::TERRAN_NUCLEAR_SILO);
    let partners: Vec<_> = silos.map(|silo| map.linked_unit(silo).map(|index| units[index].kind())).collect();
    assert_eq!(partners, [Some(UnitType::TERRAN_COMMAND_CENTER); 2]);

    let loose = faults(&mission("archetype = 'escort'\nunits = '1 enemy machine shop at halfway'"));
    assert!(loose.starts_with("c.toml:4:9: warning[loose-add-on]") && loose.lines().count() == 1, "{loose}");
}

/// The types of the walkers in each location at which a Bunker's crew is called in.
fn crews(map: &Map) -> Vec<Vec<UnitType>> {
    let mut crews = Vec::new();
    for action in actions(map) {
        if let Action::RunAiScriptAtLocation { ai_script: AiScript([b'E', b'n', b'B', b'k']), location } = action {
            let area = map.scenario().location(location).unwrap().bounds();
            let inside: Vec<Object> =
                map.scenario().units().iter().map(Object::from).filter(|it| it.bounds().overlaps(area)).collect();
            assert!(inside.iter().any(|it| it.unit == UnitType::TERRAN_BUNKER));
            crews.push(inside.iter().map(|it| it.unit).filter(|unit| unit.walks()).collect());
        }
    }
    crews
}

#[test]
fn bunkers_are_manned() {
    const MARINE: UnitType = UnitType::TERRAN_MARINE;
    const FIREBAT: UnitType = UnitType::TERRAN_FIREBAT;
    let with = |units: &str| map(&format!("archetype = 'survive'\narmy = '6 medic at halfway'\nunits = {units}"));

    let wall = with("{ units = '3 bunker', at = 'halfway', shape = 'wall' }");
    assert_staged_soundly(&wall, 0);
    assert_eq!(crews(&wall), [[MARINE; 4]; 3]);

    let listed = with("'1 bunker, 1 firebat, 5 marine at halfway'");
    assert_eq!(crews(&listed), [[FIREBAT, MARINE, MARINE, MARINE]]);
    assert_eq!(positions(&listed, HUMAN, MARINE).len(), 5);

    assert_eq!(crews(&with("{ units = '2 bunker', at = 'halfway', crew = 1 }")), [[MARINE]; 2]);
    assert!(crews(&with("[{ units = 'bunker', crew = 0 }, '1 neutral bunker at halfway']")).is_empty());
}

#[test]
fn guards_stand_beside_a_beacon_and_carriers_are_loaded() {
    let map = map("archetype = 'escort'\nunits = ['9 enemy marine, 2 carrier at enemy', '3 enemy overlord at enemy']");
    assert_staged_soundly(&map, 0);
    let carriers = map.scenario().units().iter().filter(|it| it.kind() == UnitType::PROTOSS_CARRIER);
    assert_eq!(carriers.map(|it| it.properties.hangar.get()).collect::<Vec<_>>(), [4, 4]);
}

#[test]
fn a_building_that_would_burn_down_is_a_warning() {
    let with = |keys: &str| {
        faults(&mission(&format!("archetype = 'escort'\nunits = {{ side = 'enemy', at = 'halfway', {keys} }}")))
    };
    let burning = with("units = 'power generator', hp = 15");
    assert!(burning.contains("burns down by itself in about 64 seconds") && burning.lines().count() == 1, "{burning}");
    assert_eq!(with("units = 'power generator', hp = 34"), "");
    assert_eq!(with("units = 'hatchery', hp = 15"), "");
}

#[test]
fn a_spawned_building_needs_power_or_creep() {
    let keys = |units: &str, spawn: &str| {
        format!(
            "archetype = 'escort'\nunits = '1 enemy {units} at halfway'\nintro = 'spawn 2 enemy {spawn} at halfway'"
        )
    };
    for (support, building, severity) in [("pylon", "photon cannon", "warning"), ("hatchery", "sunken colony", "note")]
    {
        let said = |support: &str| {
            let build = build_with(&mission(&keys(support, building)), &folder([]), Options::default());
            let about_support =
                build.all_diagnostics().filter(|it| it.rule.as_deref() == Some("created-without-support"));
            about_support.map(|it| it.severity.to_string()).collect::<Vec<_>>()
        };
        assert!(said(support).is_empty());
        assert_eq!(said("marine"), [severity]);
        let created = actions(&map(&keys(support, building)));
        assert_eq!(created.iter().filter(|it| matches!(it, Action::CreateUnit { .. })).count(), 2);
    }
}

#[test]
fn a_base_in_an_installation_is_placed_and_explained() {
    let text = "title = 'T'\nmap = 'blank installation 64x64'\narchetype = 'destroy_all'";
    let build = build_with(text, &folder([]), Options::default());
    let said = complaints(&build);
    assert!(said.contains("this tileset cannot be built on") && said.contains("base = \"none player\""), "{said}");
    let map = Map::open(build.files().unwrap()[0].1.to_vec()).unwrap();
    assert_eq!(positions(&map, ENEMY, UnitType::ZERG_HATCHERY).len(), 1);
}

#[test]
fn a_side_runs_one_main_script_after_its_smaller_towns() {
    let map = map("archetype = 'destroy_all'\nbase = ['medium enemy', \"small enemy at enemy's second base\"]");
    let scripts = actions(&map).into_iter().filter_map(|action| match action {
        Action::RunAiScriptAtLocation { ai_script, .. } => Some(ai_script.0),
        _ => None,
    });
    assert_eq!(scripts.collect::<Vec<_>>(), [*b"ZARx", *b"ZMEx"]);
}

#[test]
fn a_door_stands_exactly_at_its_place() {
    let map = map("archetype = 'escort'\nunits = '1 neutral left pit door at 700, 900'");
    assert_eq!(positions(&map, Player::PLAYER_12, UnitType::LEFT_PIT_DOOR), [Point::new(700, 900)]);
}

#[test]
fn a_town_script_runs_at_the_hall_that_the_author_has_placed() {
    let map = map("archetype = 'destroy_all'\nunits = 'enemy hatchery at north'");
    assert_eq!(positions(&map, Player::PLAYER_2, UnitType::ZERG_HATCHERY), [center_of(&map, "Town 2: Enemy")]);
}

#[test]
fn an_army_keeps_off_a_console_in_front_of_its_base() {
    map(
        "archetype = 'destroy_all'\narmy = '12 marine, 4 wraith'\nconsole = { at = '9 tiles from start to enemy', steps = 'show Hi' }",
    );
}
