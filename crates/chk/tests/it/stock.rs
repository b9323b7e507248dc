//! The stock facts about units, and geometry.

use star_edit_chk::{
    Point, Recipe, Rect, Tech, UnitSet, UnitTraits, UnitType, UnitType as U, Upgrade, creep_reaches, pylon_reaches,
};

fn numbers(test: impl Fn(UnitType) -> bool) -> Vec<u16> {
    UnitType::types().filter(|&unit| test(unit)).map(|unit| unit.0).collect()
}

#[test]
fn sorts_agree_with_the_flags_of_the_game() {
    assert_eq!(numbers(U::needs_power), [155, 158, 159, 160, 161, 162, 163, 164, 165, 166, 167, 169, 170, 171, 172]);
    assert_eq!(numbers(U::is_always_cloaked), [61, 74, 75, 84]);
    assert_eq!(numbers(U::can_burrow), [37, 38, 41, 46, 50, 52, 53, 54, 103]);
    assert_eq!(
        numbers(U::is_detector),
        [9, 22, 33, 42, 57, 84, 124, 144, 147, 148, 151, 152, 162, 203, 209, 210, 211, 212, 213]
    );
    assert_eq!(numbers(U::has_energy).len(), 30);
}

#[test]
fn any_unit_means_less_to_a_condition_than_to_an_action() {
    assert!(U::TERRAN_BEACON.acted_on_as(U::ANY_UNIT));
    assert!(!U::TERRAN_BEACON.counts_as(U::ANY_UNIT));
    assert!(!U::GOLIATH_TURRET.counts_as(U::MEN));
    for first in [U::MEN, U::BUILDINGS, U::FACTORIES, U::ANY_UNIT, U::ZERG_HIVE] {
        for second in [U::MEN, U::BUILDINGS, U::FACTORIES, U::ANY_UNIT, U::TERRAN_MARINE] {
            let has_common = UnitType::types().any(|unit| unit.acted_on_as(first) && unit.acted_on_as(second));
            assert_eq!(first.shares_members(second), has_common, "{first} and {second}");
        }
    }
}

#[test]
fn every_hero_has_an_ordinary_form() {
    for hero in UnitType::types().filter(|unit| unit.is(UnitTraits::HERO)) {
        assert!(hero.ordinary_form().hero_forms().contains(&hero), "{hero}");
    }
}

#[test]
fn a_hangar_is_a_weapon_and_a_spell_is_not() {
    assert!(U::PROTOSS_CARRIER.has_weapon_against(true));
    assert!(U::PROTOSS_REAVER.is_armed() && !U::PROTOSS_REAVER.can_hit(true));
    assert!(!U::PROTOSS_HIGH_TEMPLAR.is_armed() && U::PROTOSS_HIGH_TEMPLAR.can_hit(true));
    assert_eq!(U::GANTRITHOR_CARRIER.hangar().map(|hangar| hangar.capacity), Some(8));
}

#[test]
fn three_workers_reach_the_whole_tech_tree() {
    let workers: UnitSet = UnitType::types().filter(|unit| unit.is_worker()).collect();
    let buildable = workers.buildable(|_| true);
    let missing: Vec<UnitType> =
        Recipe::all().iter().map(|recipe| recipe.product).filter(|&unit| !buildable.contains(unit)).collect();
    assert_eq!(missing, [U::EDMUND_DUKE_SIEGE_MODE, U::EDMUND_DUKE_SIEGE_TANK, U::INFESTED_TERRAN]);
    assert!(U::PROTOSS_ARCHON.prerequisites().contains(U::PROTOSS_HIGH_TEMPLAR));
    assert_eq!(Tech::SIEGE_MODE.researched_at(), Some(U::TERRAN_MACHINE_SHOP));
    assert_eq!(
        [0, 1, 2, 3].map(|level| Upgrade::ZERG_CARAPACE.needs(level)),
        [None, None, Some(U::ZERG_LAIR), Some(U::ZERG_HIVE)]
    );
}

#[test]
fn a_sieged_tank_can_pack_up_where_tanks_cannot_be_built() {
    let sieged = UnitSet::from_iter([U::TERRAN_SIEGE_TANK_SIEGE_MODE]);
    assert!(sieged.buildable(Recipe::is_mode_change).contains(U::TERRAN_SIEGE_TANK_TANK_MODE));
    assert_eq!(U::ZERG_LAIR.forms(), [U::ZERG_HATCHERY, U::ZERG_LAIR, U::ZERG_HIVE]);
    assert_eq!(U::ZERG_HYDRALISK.forms_and_morphs(), [U::ZERG_HYDRALISK, U::ZERG_LURKER]);
    assert_eq!(U::ZERG_DRONE.forms_and_morphs(), [U::ZERG_DRONE]);
    assert_eq!(U::ZERG_LAIR.later_forms(), [U::ZERG_HIVE]);
}

#[test]
fn a_pylon_s_field_has_cut_corners() {
    let reaches = |x, y| pylon_reaches(Point::new(1000, 1000), Point::new(1000 + x, 1000 + y));
    assert!(reaches(255, 0) && !reaches(256, 0) && !reaches(-256, 0));
    assert!(reaches(95, 128) && !reaches(96, 128) && reaches(-96, 128));
    assert!(!reaches(128, 128) && reaches(128, -128) && !reaches(0, 160));
    assert!(!pylon_reaches(Point::new(i32::MIN, 0), Point::new(i32::MAX, 0)));
    assert!(
        creep_reaches(Point::new(0, 0), Point::new(320, 0)) && !creep_reaches(Point::new(0, 0), Point::new(0, 201))
    );
}

#[test]
fn geometry_holds_at_the_ends_of_the_range() {
    assert_eq!(Point::new(1, 1).distance(Point::new(4, 5)), 5);
    assert_eq!(Point::new(i32::MIN, i32::MIN).distance(Point::new(i32::MAX, i32::MAX)), u32::MAX);
    let small = Rect::new(0, 0, 10, 10);
    assert_eq!(small.grown(i32::MAX).right, i32::MAX);
    assert_eq!(small.union(Rect::new(20, -5, 30, 5)), Rect::new(0, -5, 30, 10));
    assert_eq!(small.intersection(Rect::new(10, 0, 20, 10)), None);
}
