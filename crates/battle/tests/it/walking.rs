use star_edit_battle::{Arena, Order, States, distance};
use star_edit_chk::{Point, UnitType as U};

use crate::stage::{BLUE, RED, play, put, range};

#[test]
fn a_walk_takes_its_time_and_goes_round_the_wall_that_a_flyer_crosses() {
    let goal = Point::new(2000, 400);
    for (kind, frames) in [(U::TERRAN_MARINE, 380..440), (U::TERRAN_WRAITH, 150..185)] {
        let mut battle = range(Arena::Choke);
        let id = put(&mut battle, kind, RED, 1000, 400);
        battle.order(id, Order::Move(goal));
        while !battle.unit(id).unwrap().is_idle() && battle.frame() < 2000 {
            battle.step();
        }
        assert!(distance(battle.unit(id).unwrap().position(), goal) <= 4);
        assert!(frames.contains(&battle.frame()), "{kind} took {}", battle.frame());
    }
}

#[test]
fn a_crowd_gets_through_a_ramp_and_comes_to_rest_without_overlapping() {
    let mut battle = range(Arena::Ramp);
    let goal = Point::new(2200, 600);
    for index in 0..48 {
        let kind = [U::ZERG_ZERGLING, U::ZERG_ULTRALISK, U::PROTOSS_DRAGOON][index as usize % 3];
        let id = put(&mut battle, kind, RED, 900 + index / 8 * 48, 800 + index % 8 * 48);
        battle.order(id, Order::AttackMove(goal));
    }
    play(&mut battle, 2400);
    for unit in battle.units() {
        assert!(unit.is_idle() && distance(unit.position(), goal) < 400, "{:?}", unit.position());
        assert_eq!(battle.units().filter(|other| other.bounds().overlaps(unit.bounds())).count(), 1);
    }
}

#[test]
fn a_wall_of_buildings_is_walked_round_and_a_closed_one_is_broken_through() {
    let mut battle = range(Arena::Choke);
    for y in (600..1400).step_by(64) {
        let depot = put(&mut battle, U::TERRAN_SUPPLY_DEPOT, BLUE, 1000, y);
        battle.set_states(depot, States::INVINCIBLE);
    }
    let plug = put(&mut battle, U::TERRAN_COMMAND_CENTER, BLUE, 1536, 1040);
    let ultralisk = put(&mut battle, U::ZERG_ULTRALISK, RED, 800, 1000);
    battle.order(ultralisk, Order::AttackMove(Point::new(2200, 1000)));
    play(&mut battle, 2400);
    assert!(battle.unit(plug).is_none());
    assert!(distance(battle.unit(ultralisk).unwrap().position(), Point::new(2200, 1000)) <= 4);
}

#[test]
fn a_unit_sent_into_a_wall_stops_beside_it_and_a_patrol_turns_round() {
    let mut battle = range(Arena::Choke);
    let lost = put(&mut battle, U::TERRAN_MARINE, RED, 1000, 400);
    let sentry = put(&mut battle, U::TERRAN_MARINE, RED, 400, 1500);
    battle.order(lost, Order::Move(Point::new(1500, 400)));
    battle.order(sentry, Order::Patrol(Point::new(800, 1500), Point::new(400, 1500)));
    play(&mut battle, 160);
    let lost = battle.unit(lost).unwrap();
    assert!(lost.is_idle() && (1420..1472).contains(&lost.position().x), "{:?}", lost.position());
    assert_eq!(battle.unit(sentry).unwrap().order(), Order::Patrol(Point::new(400, 1500), Point::new(800, 1500)));
}
