//! What a mission does to its base map.

use star_edit_campaign::{Map, Options};
use star_edit_chk::{
    Force, ForceFlags, Player, Point, Race, Rect, SlotType, Tech, Tileset, UnitType, Upgrade, pylon_reaches,
};
use star_edit_map::{Error, SaveOptions};
use star_edit_triggers::Action;

use crate::support::{actions, build_with, center_of, folder, map, maps_of, positions};

const MELEE: &str = r#"
Trigger("All players"){ Conditions: Command("Current Player", "Buildings", At most, 0); Actions: Defeat(); }
Trigger("All players"){ Conditions: Command("Non Allied Victory Players", "Buildings", At most, 0); Actions: Victory(); }
Trigger("All players"){ Conditions: Elapsed Time(At least, 0); Actions: Set Resources("Current Player", Set To, 50, ore); }
Trigger("Player 1"){ Conditions: Always(); Actions: Set Score("Player 1", Set To, 77, Custom); }"#;

fn melee_map() -> Vec<u8> {
    let mut map = Map::blank(Tileset::JUNGLE, 64, 64).unwrap();
    let edit = map.edit(|editor| {
        for player in Player::slots().take(4) {
            editor.set_slot_type(player, SlotType::HUMAN)?;
            editor.set_race(player, Race::USER_SELECT)?;
            editor.set_force(player, Force::FORCE_1)?;
        }
        editor.set_start_location(Player::PLAYER_3, Point::new(320, 1700))?;
        editor.set_start_location(Player::PLAYER_4, Point::new(1700, 320))?;
        editor.set_force_flags(Force::FORCE_1, ForceFlags::all())?;
        editor.add_location("Old Mill", Rect::new(900, 300, 1100, 500))?;
        editor.add_trigedit(MELEE)?;
        Ok::<_, Error>(())
    });
    edit.unwrap();
    map.to_bytes(&SaveOptions::new()).unwrap().bytes
}

#[test]
fn a_melee_map_becomes_a_mission() {
    for keep in [false, true] {
        let text = format!(
            "title = 'Mill'\nmap = 'MELEE.scm'\narchetype = 'escort'\ndestination = 'Old Mill'\nsides.enemy = 'protoss'\nkeep_triggers = {keep}"
        );
        let map = maps_of(&build_with(&text, &folder([("melee.scm", melee_map())]), Options::default())).remove(0);
        let scenario = map.scenario();
        let seats: Vec<_> = Player::slots()
            .filter(|&it| scenario.slot_type(it) != SlotType::INACTIVE)
            .map(|it| (scenario.slot_type(it), scenario.race(it)))
            .collect();
        assert_eq!(seats, [(SlotType::HUMAN, Race::TERRAN), (SlotType::COMPUTER, Race::PROTOSS)]);
        assert_eq!(scenario.start_locations().count(), 2);
        assert_ne!(scenario.force_of(Player::PLAYER_1), scenario.force_of(Player::PLAYER_2));
        assert!(!scenario.force_flags(Force::FORCE_1).contains(ForceFlags::RANDOM_START));
        assert_eq!(actions(&map).iter().filter(|action| **action == Action::Victory).count(), 1);
        assert_eq!(actions(&map).iter().any(|action| matches!(action, Action::SetScore { amount: 77, .. })), keep);
        assert!(Rect::new(900, 300, 1100, 500).contains(positions(&map, Player::PLAYER_1, UnitType::TERRAN_BEACON)[0]));
    }
}

#[test]
fn further_towns_take_free_starts_and_captives_start_where_they_are_held() {
    let text = "title = 'T'\nmap = 'm.scx'\narchetype = 'rescue'\nplace = 'Old Mill'\nsides.rebels = 'terran'
        base = ['outpost player', 'outpost enemy', 'outpost ally', 'outpost rebels']";
    let map = maps_of(&build_with(text, &folder([("m.scx", melee_map())]), Options::default())).remove(0);
    let start = |player| map.scenario().start_locations().find(|&(owner, _)| owner == player).unwrap().1;
    let mut corners = [Player::PLAYER_3, Player::PLAYER_5].map(start).map(|at| (at.x / 512, at.y / 512));
    corners.sort_unstable();
    assert_eq!(corners, [(0, 3), (3, 0)]);
    assert!(Rect::new(900, 300, 1100, 500).contains(start(Player::PLAYER_4)));
}

#[test]
fn places_follow_the_homes() {
    let map = map(
        "archetype = 'destroy_all'\n[places]\nstart = 'P2'\nhome2 = 'natural'\nmid = 'halfway along the route'\nfar = \"the enemy's second base\"\nfixed = [700, 900]",
    );
    let (own, theirs) = (
        positions(&map, Player::PLAYER_1, UnitType::TERRAN_COMMAND_CENTER)[0],
        positions(&map, Player::PLAYER_2, UnitType::ZERG_HATCHERY)[0],
    );
    assert!(own.x > 1600 && theirs.x < 400, "{own:?} {theirs:?}");
    assert!(center_of(&map, "home2").y > 1600 && center_of(&map, "far").y < 400);
    assert!((center_of(&map, "mid").x - own.x.midpoint(theirs.x)).abs() < 96);
    assert_eq!(center_of(&map, "fixed"), Point::new(700, 900));
}

#[test]
fn every_size_of_base_has_supply_for_its_units_and_power_for_its_buildings() {
    for (race, size) in ["terran", "zerg", "protoss"]
        .into_iter()
        .flat_map(|race| ["outpost", "small", "medium", "large"].map(|size| (race, size)))
    {
        let text = format!(
            "title = 'T'\nmap = 'blank 64x64'\narchetype = 'destroy_all'\nsides.enemy = '{race}'\nbase = '{size} enemy'"
        );
        let map = maps_of(&build_with(&text, &folder([]), Options::default())).remove(0);
        let units: Vec<_> = map.scenario().units().iter().filter(|unit| unit.owner() == Player::PLAYER_2).collect();
        let spare: i32 = units
            .iter()
            .filter_map(|unit| unit.kind().facts())
            .map(|it| i32::from(it.half_supply_given) - i32::from(it.half_supply_used))
            .sum();
        assert!(spare > 0 && units.len() >= 10, "{size} {race}: {spare} supply, {} units", units.len());
        let pylons = positions(&map, Player::PLAYER_2, UnitType::PROTOSS_PYLON);
        for at in [UnitType::PROTOSS_GATEWAY, UnitType::PROTOSS_PHOTON_CANNON]
            .into_iter()
            .flat_map(|unit| positions(&map, Player::PLAYER_2, unit))
        {
            assert!(pylons.iter().any(|pylon| pylon_reaches(*pylon, at)), "{size}: {at:?}");
        }
    }
}

#[test]
fn a_wall_stands_on_both_sides_of_an_open_gate() {
    let map = map(
        "archetype = 'survive'\nplaces.gate = 'halfway'\nunits = { units = '4 bunker', at = 'gate', shape = 'wall' }",
    );
    let gate = center_of(&map, "gate");
    let across: Vec<_> = positions(&map, Player::PLAYER_1, UnitType::TERRAN_BUNKER)
        .iter()
        .map(|at| (at.x - gate.x) - (at.y - gate.y))
        .collect();
    assert_eq!(across.iter().filter(|&&offset| offset > 96).count(), 2, "{across:?}");
    assert_eq!(across.iter().filter(|&&offset| offset < -96).count(), 2, "{across:?}");
}

#[test]
fn buildings_are_placed_even_where_nobody_could_build() {
    let text =
        "title = 'T'\nmap = 'blank installation 48x48'\narchetype = 'escort'\nunits = '3 enemy bunker at halfway'";
    let map = maps_of(&build_with(text, &folder([]), Options::default())).remove(0);
    assert_eq!(positions(&map, Player::PLAYER_2, UnitType::TERRAN_BUNKER).len(), 3);
}

#[test]
fn the_cast_is_named_and_the_tech_tree_trimmed() {
    let map = map("archetype = 'survive'\nhero = 'Vega'\narmy = '2 marine'\ncast.'Captain Vega' = { unit = 'marine', hp = 321 }
        allow = 'marine, tanks'\nforbid = 'starport, lockdown, 2 infantry armor'\nresearched = 'stim packs, 2 infantry weapons'");
    let (scenario, human, hero) = (map.scenario(), Player::PLAYER_1, UnitType(20));
    assert_eq!(map.unit_name(hero).as_deref(), Some("Captain Vega"));
    assert_eq!(
        (positions(&map, human, hero).len(), scenario.unit_settings().stats(hero).hit_points_x256),
        (1, 321 * 256)
    );
    let allowed = |player, unit| scenario.unit_availability().allows(player, UnitType(unit));
    assert_eq!([0, 5, 7, 111, 2, 114].map(|unit| allowed(human, unit)), [true, true, true, true, false, false]);
    assert!(allowed(Player::PLAYER_2, 2));
    assert!(
        scenario.tech_availability().is_researched(human, Tech::STIM_PACKS)
            && !scenario.tech_availability().allows(human, Tech::LOCKDOWN)
    );
    assert_eq!(
        (scenario.upgrade_levels().max(human, Upgrade(0)), scenario.upgrade_levels().start(human, Upgrade(7))),
        (1, 2)
    );
}
