use star_edit_battle::{Arena, Battle, Order, Site, States, Tactics};
use star_edit_chk::{UnitSettings, UnitType as U, Upgrade, Weapon, WeaponDamage};

use crate::stage::{BLUE, RED, first_blow, harm, play, put, range, war};

#[test]
fn a_blow_depends_on_armour_size_and_shields() {
    for (shooter, target, points) in [
        (U::TERRAN_MARINE, U::TERRAN_SIEGE_TANK_TANK_MODE, 5.0),
        (U::TERRAN_VULTURE, U::TERRAN_GOLIATH, 4.75),
        (U::TERRAN_VULTURE, U::PROTOSS_DRAGOON, 20.0),
        (U::PROTOSS_DRAGOON, U::TERRAN_MARINE, 10.0),
        (U::PROTOSS_ZEALOT, U::TERRAN_GOLIATH, 14.0),
        (U::ZERG_ZERGLING, U::ZERG_EGG, 0.5),
    ] {
        let mut battle = range(Arena::Open);
        put(&mut battle, shooter, RED, 1000, 1000);
        let victim = put(&mut battle, target, BLUE, 1080, 1000);
        assert_eq!(first_blow(&mut battle, victim), points, "{shooter} on {target}");
    }
}

#[test]
fn upgrades_and_a_maps_own_settings_count() {
    let mut settings = UnitSettings::stock();
    settings.set_stats(U::TERRAN_MARINE, settings.stats(U::TERRAN_MARINE));
    settings.set_weapon(Weapon::GAUSS_RIFLE_NORMAL, WeaponDamage { damage: 30, bonus: 5 });
    let mut battle = Battle::new(Site::arena(Arena::Open).field(), &settings, 1);
    battle.set_hostile(RED, BLUE, true);
    put(&mut battle, U::TERRAN_MARINE, RED, 1000, 1000);
    let goliath = put(&mut battle, U::TERRAN_GOLIATH, BLUE, 1080, 1000);
    battle.set_upgrade(RED, Upgrade::TERRAN_INFANTRY_WEAPONS, 2);
    battle.set_upgrade(BLUE, Upgrade::TERRAN_VEHICLE_PLATING, 3);
    assert_eq!(first_blow(&mut battle, goliath), 30.0 + 10.0 - 4.0);
}

#[test]
fn a_shell_splashes_its_own_side_and_spares_flyers() {
    let mut battle = range(Arena::Open);
    put(&mut battle, U::TERRAN_SIEGE_TANK_SIEGE_MODE, RED, 700, 1000);
    let target = put(&mut battle, U::TERRAN_CIVILIAN, BLUE, 1000, 1000);
    let friend = put(&mut battle, U::TERRAN_MEDIC, RED, 1000, 1030);
    let flyer = put(&mut battle, U::TERRAN_DROPSHIP, BLUE, 1000, 1000);
    assert_eq!(first_blow(&mut battle, friend), (35.0 - 1.0) / 2.0);
    assert_eq!((harm(&battle, target), harm(&battle, flyer)), (35.0, 0.0));
}

#[test]
fn high_ground_is_unseen_from_below_and_half_the_shots_at_it_miss() {
    let mut battle = range(Arena::Ramp);
    put(&mut battle, U::TERRAN_GHOST, RED, 1450, 800);
    let depot = put(&mut battle, U::TERRAN_COMMAND_CENTER, BLUE, 1680, 800);
    play(&mut battle, 200);
    assert_eq!(harm(&battle, depot), 0.0);
    put(&mut battle, U::TERRAN_DROPSHIP, RED, 1500, 800);
    play(&mut battle, 6780);
    let hits = harm(&battle, depot) / 2.25;
    assert!((135.0..185.0).contains(&hits), "{hits} of 300 shots hit");
}

#[test]
fn a_cloaked_unit_is_safe_until_a_detector_comes() {
    let mut battle = range(Arena::Open);
    put(&mut battle, U::TERRAN_MARINE, RED, 1000, 1000);
    let templar = put(&mut battle, U::PROTOSS_DARK_TEMPLAR_UNIT, BLUE, 1080, 1000);
    play(&mut battle, 200);
    assert_eq!(harm(&battle, templar), 0.0);
    put(&mut battle, U::TERRAN_MISSILE_TURRET, RED, 1080, 1200);
    assert_eq!(first_blow(&mut battle, templar), 6.0);
}

#[test]
fn only_those_near_a_victim_answer_its_call() {
    let mut battle = war(Arena::Open);
    put(&mut battle, U::TERRAN_SIEGE_TANK_SIEGE_MODE, RED, 700, 1000);
    let victim = put(&mut battle, U::PROTOSS_ARCHON, BLUE, 1000, 1000);
    let near = put(&mut battle, U::PROTOSS_ZEALOT, BLUE, 1080, 1000);
    let far = put(&mut battle, U::PROTOSS_ZEALOT, BLUE, 1080, 1200);
    first_blow(&mut battle, victim);
    play(&mut battle, 30);
    let chases = |id| battle.unit(id).unwrap().target().is_some();
    assert!(chases(victim) && chases(near) && !chases(far));
}

#[test]
fn a_bunker_shelters_its_crew_and_lets_it_out_unhurt() {
    let mut battle = war(Arena::Open);
    let bunker = put(&mut battle, U::TERRAN_BUNKER, BLUE, 1000, 1000);
    let crew: Vec<_> = (0..5).map(|index| put(&mut battle, U::TERRAN_MARINE, BLUE, 1200, 900 + 30 * index)).collect();
    crew.iter().for_each(|&marine| battle.order(marine, Order::Enter(bunker)));
    play(&mut battle, 300);
    let inside = battle.unit(bunker).unwrap().passengers().to_vec();
    assert_eq!(inside.len(), 4);
    // This is beyond a Marine's own range.
    let overlord = put(&mut battle, U::ZERG_OVERLORD, RED, 800, 1000);
    assert!(first_blow(&mut battle, overlord) > 0.0);
    battle.remove(overlord);
    battle.set_life(bunker, 1);
    play(&mut battle, 130);
    assert!(battle.unit(bunker).is_none());
    assert!(inside.iter().all(|&id| harm(&battle, id) == 0.0 && battle.unit(id).unwrap().carrier().is_none()));
}

#[test]
fn a_terran_building_burns_down_unless_it_is_repaired() {
    let mut battle = range(Arena::Open);
    let [left, repaired, sound] = [500, 1000, 1500].map(|x| put(&mut battle, U::TERRAN_SUPPLY_DEPOT, BLUE, x, 1000));
    let worker = put(&mut battle, U::TERRAN_SCV, BLUE, 1000, 1200);
    battle.set_life(left, 33);
    battle.set_life(repaired, 33);
    battle.set_life(sound, 34);
    battle.order(worker, Order::Repair(repaired));
    play(&mut battle, 2300);
    let deaths = battle.take_deaths();
    assert_eq!((deaths.len(), deaths[0].id, deaths[0].killer), (1, left, None));
    assert!(deaths[0].frame.abs_diff(165 * 256 / 20) <= 64);
    assert_eq!((harm(&battle, repaired), harm(&battle, sound)), (0.0, 330.0));
}

#[test]
fn a_medic_heals_flesh_for_as_long_as_her_energy_lasts() {
    let mut battle = range(Arena::Open);
    put(&mut battle, U::TERRAN_MEDIC, BLUE, 1000, 1000);
    let hero = put(&mut battle, U::JIM_RAYNOR_MARINE, BLUE, 1100, 1000);
    let vulture = put(&mut battle, U::TERRAN_VULTURE, BLUE, 1000, 1040);
    battle.set_life(hero, 10);
    battle.set_life(vulture, 50);
    play(&mut battle, 300);
    assert!((55.0..70.0).contains(&harm(&battle, hero)), "{}", harm(&battle, hero));
    assert_eq!(harm(&battle, vulture), 40.0);
}

#[test]
fn hangars_fight_only_with_what_they_hold() {
    for kind in [U::PROTOSS_CARRIER, U::PROTOSS_REAVER] {
        let mut battle = range(Arena::Open);
        let ship = put(&mut battle, kind, RED, 1000, 1000);
        let hall = put(&mut battle, U::TERRAN_COMMAND_CENTER, BLUE, 1250, 1000);
        play(&mut battle, 200);
        assert_eq!(harm(&battle, hall), 0.0);
        battle.stock_hangar(ship, 2);
        play(&mut battle, 800);
        let left = battle.unit(ship).unwrap().hangar().0;
        assert_eq!(left, if kind == U::PROTOSS_REAVER { 0 } else { 2 });
        assert!((180.0..=220.0).contains(&harm(&battle, hall)), "{kind}: {}", harm(&battle, hall));
    }
}

#[test]
fn a_cannon_needs_a_pylon_and_a_hallucination_does_no_harm() {
    let mut battle = range(Arena::Open);
    put(&mut battle, U::PROTOSS_PHOTON_CANNON, RED, 1000, 1000);
    let phantom = put(&mut battle, U::PROTOSS_DRAGOON, RED, 1100, 1100);
    battle.set_states(phantom, States::HALLUCINATION);
    let depot = put(&mut battle, U::TERRAN_SUPPLY_DEPOT, BLUE, 1200, 1000);
    play(&mut battle, 200);
    assert_eq!(harm(&battle, depot), 0.0);
    put(&mut battle, U::PROTOSS_PYLON, RED, 900, 1000);
    play(&mut battle, 60);
    assert!(harm(&battle, depot) >= 19.0);
}

#[test]
fn tanks_siege_and_lurkers_burrow_only_by_tactics() {
    for is_skilled in [false, true] {
        let mut battle = range(Arena::Open);
        let mut tactics = Tactics::default();
        tactics.siege = is_skilled;
        tactics.ambush = is_skilled;
        battle.set_tactics(RED, tactics);
        let tank = put(&mut battle, U::TERRAN_SIEGE_TANK_TANK_MODE, RED, 1000, 1000);
        let lurker = put(&mut battle, U::ZERG_LURKER, RED, 1300, 850);
        put(&mut battle, U::TERRAN_COMMAND_CENTER, BLUE, 1300, 1000);
        play(&mut battle, 200);
        assert_eq!(battle.unit(tank).unwrap().kind() == U::TERRAN_SIEGE_TANK_SIEGE_MODE, is_skilled);
        assert_eq!(battle.unit(lurker).unwrap().is_hidden(), is_skilled);
    }
}

#[test]
fn an_id_dies_with_its_unit() {
    let mut battle = range(Arena::Open);
    let first = put(&mut battle, U::TERRAN_MARINE, RED, 100, 100);
    battle.remove(first);
    let second = put(&mut battle, U::ZERG_DRONE, RED, 100, 100);
    battle.remove(first);
    assert_eq!(first.index(), second.index());
    assert!(battle.unit(first).is_none() && battle.unit(second).is_some());
}

#[test]
fn a_blow_brings_up_a_burrowed_unit_but_not_a_lurker() {
    for (kind, stays_down) in [(U::ZERG_HYDRALISK, false), (U::ZERG_LURKER, true)] {
        let mut battle = war(Arena::Open);
        put(&mut battle, U::TERRAN_WRAITH, RED, 1000, 1000);
        put(&mut battle, U::TERRAN_SCIENCE_VESSEL, RED, 1000, 1000);
        let hidden = put(&mut battle, kind, BLUE, 1100, 1000);
        battle.set_states(hidden, States::BURROWED);
        first_blow(&mut battle, hidden);
        assert_eq!(battle.unit(hidden).unwrap().is_hidden(), stays_down);
    }
}
