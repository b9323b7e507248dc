use star_edit_balance::{Setup, Skill};
use star_edit_chk::{Point, UnitType as U};
use star_edit_playtest::Outcome;

use crate::stage::*;

#[test]
fn each_race_builds_an_army_that_razes_a_guarded_base() {
    for race in [TERRANS, ZERG, PROTOSS] {
        let guarded = stage().base(P2, ZERG, FAR).units(12, P2, U::ZERG_HYDRALISK, FAR.offset(-200, -320));
        let stage = guarded.base(P1, race, HOME).lost_without(race[0]).won_by_razing();
        let run = stage.play(Skill::Average);
        assert!(
            run.outcome == Outcome::Victory && run.seconds < 1500.0,
            "{}: {} at {}",
            race[0],
            run.outcome,
            run.seconds
        );
    }
}

#[test]
fn a_base_holds_waves_that_overrun_an_idle_player() {
    let stage = siege(TERRANS, U::ZERG_ZERGLING, 8);
    assert_eq!(stage.play(Skill::Idle).outcome, Outcome::Defeat);
    assert_eq!(stage.play(Skill::Average).outcome, Outcome::Victory);
}

#[test]
fn a_civilian_is_escorted_through_an_ambush() {
    let stage = stage()
        .units(1, P1, U::TERRAN_CIVILIAN, HOME)
        .units(10, P1, U::TERRAN_MARINE, HOME.offset(-100, -100))
        .units(6, P2, U::ZERG_ZERGLING, HOME.offset(500, 600))
        .lost_without(U::TERRAN_CIVILIAN)
        .when("P1", "Bring('P1', 'Terran Civilian', 'Far', At least, 1)", "Victory()");
    let run = stage.play(Skill::Novice);
    assert!(run.outcome == Outcome::Victory && !run.fights.is_empty(), "{run:?}");
}

#[test]
fn what_the_objectives_ask_for_is_built_and_saved() {
    let goals = "Command('P1', 'Terran Wraith', At least, 2); Accumulate('P1', At least, 1500, ore)";
    let stage = stage().base(P1, TERRANS, HOME).when("P1", goals, "Victory()");
    assert_eq!(stage.play(Skill::Expert).outcome, Outcome::Victory);
}

#[test]
fn even_a_player_who_spends_everything_saves_both_resources_in_time() {
    let quota = "Accumulate('P1', At least, 3000, ore); Accumulate('P1', At least, 800, gas)";
    let stage = stage().base(P1, TERRANS, HOME).when("P1", quota, "Victory()");
    let stage = stage.when("P1", "Elapsed Time(At least, 1250)", "Defeat()").wave(200, 6, U::ZERG_ZERGLING);
    assert_eq!(stage.play(Skill::Expert).outcome, Outcome::Victory);
}

#[test]
fn an_army_is_flown_over_water() {
    let stage = stage().river().base(P1, TERRANS, HOME).units(1, P2, U::ZERG_HATCHERY, FAR).won_by_razing();
    assert_eq!(stage.play(Skill::Average).outcome, Outcome::Victory);
}

#[test]
fn towns_attack_sooner_at_a_higher_level_and_not_at_all_when_left_out() {
    let defeat = |script: &str, towns: bool| {
        let town = format!("Run AI Script At Location('{script}', 'Far')");
        let stage = stage().base(P1, TERRANS, HOME).base(P2, PROTOSS, FAR).lost_without(TERRANS[0]).won_at(1800);
        let mut setup = Setup::new(Skill::Idle);
        setup.towns = towns;
        stage.when("P2", "Always()", &town).with_mission(|mission| mission.play(setup).loss.map(|loss| loss.seconds))
    };
    let [insane, medium, easy] = ["PSUx", "PMEx", "PLOx"].map(|script| defeat(script, true).unwrap());
    assert!(insane < medium && medium < easy, "{insane} {medium} {easy}");
    assert_eq!((defeat("PARx", true), defeat("PSUx", false)), (None, None));
}

#[test]
fn a_seed_decides_a_game() {
    let stage = siege(PROTOSS, U::ZERG_HYDRALISK, 4);
    assert_eq!(stage.play(Skill::Average), stage.play(Skill::Average));
}

#[test]
fn a_squad_walks_round_a_trap_that_lies_on_its_way() {
    let stage = stage()
        .location("Trap", Point::new(HOME.x.midpoint(FAR.x), HOME.y.midpoint(FAR.y)))
        .units(6, P1, U::TERRAN_MARINE, HOME.offset(-100, 0))
        .when("P1", "Bring('P1', 'Men', 'Trap', At least, 1)", "Defeat()")
        .when("P1", "Bring('P1', 'Men', 'Far', At least, 1)", "Victory()");
    for skill in [Skill::Novice, Skill::Average, Skill::Expert] {
        assert_eq!(stage.play(skill).outcome, Outcome::Victory, "{skill}");
    }
}

#[test]
fn one_of_two_like_heroes_walks_to_a_goal_without_dithering() {
    let heroes = stage().units(2, P1, U::GUI_MONTAG_FIREBAT, HOME);
    let run =
        heroes.when("P1", "Bring('P1', 'Gui Montag (Firebat)', 'Far', At least, 1)", "Victory()").play(Skill::Average);
    assert!(run.outcome == Outcome::Victory && run.seconds < 60.0, "{run:?}");
}

#[test]
fn workers_turn_on_a_raid_that_comes_before_any_soldier() {
    let stage = stage().base(P1, TERRANS, HOME).lost_without(U::TERRAN_SCV).won_at(90).wave(1, 3, U::ZERG_ZERGLING);
    let run = stage.play(Skill::Novice);
    assert!(run.outcome == Outcome::Victory && run.value_lost <= 150, "{run:?}");
}

#[test]
fn a_quota_is_saved_up_although_a_scene_plays_half_way() {
    let quota = "Accumulate('P1', At least, 3000, ore); Accumulate('P1', At least, 400, gas)";
    let stage = stage().base(P1, TERRANS, HOME).when("P1", quota, "Victory()");
    let stage = stage.when("P1", "Accumulate('P1', At least, 1000, ore)", "Set Switch('Switch1', set)");
    let stage = stage.when("P1", "Elapsed Time(At least, 1250)", "Defeat()");
    assert_eq!(stage.play(Skill::Expert).outcome, Outcome::Victory);
}

#[test]
fn the_army_stays_at_home_until_the_clock_asks_for_it_elsewhere() {
    let stage = stage()
        .units(1, P1, U::TERRAN_ACADEMY, HOME)
        .units(10, P1, U::TERRAN_MARINE, HOME.offset(-100, 100))
        .location("Exit", Point::new(1800, 200))
        .lost_without(U::TERRAN_ACADEMY)
        .when("P1", "Elapsed Time(At least, 600)", "Set Switch('Switch1', set)")
        .when("P1", "Switch('Switch1', set); Bring('P1', 'Men', 'Exit', At least, 1)", "Victory()");
    stage.with_mission(|mission| {
        let game = mission.game_at(Setup::new(Skill::Average), 300 * 16, |_| true);
        assert!(game.units().filter(|unit| unit.owner == P1).all(|unit| unit.position.distance(HOME) < 400));
    });
    assert_eq!(stage.play(Skill::Average).outcome, Outcome::Victory);
}

#[test]
fn guards_fetch_a_civilian_who_begins_far_from_them() {
    let stage = stage()
        .units(1, P1, U::TERRAN_CIVILIAN, Point::new(1700, 200))
        .units(10, P1, U::TERRAN_MARINE, HOME)
        .units(4, P2, U::ZERG_HYDRALISK, Point::new(1650, 1000))
        .lost_without(U::TERRAN_CIVILIAN)
        .when("P1", "Bring('P1', 'Terran Civilian', 'Far', At least, 1)", "Victory()");
    assert_eq!(stage.play(Skill::Average).outcome, Outcome::Victory);
}

#[test]
fn a_large_guard_makes_way_for_the_one_who_must_arrive() {
    let stage = stage()
        .units(1, P1, U::TERRAN_ACADEMY, HOME.offset(-300, -300))
        .units(96, P1, U::TERRAN_GOLIATH, HOME)
        .units(1, P1, U::TERRAN_CIVILIAN, HOME.offset(-200, 0))
        .location("Pad", Point::new(1950, 1950))
        .lost_without(U::TERRAN_CIVILIAN)
        .when("P1", "Bring('P1', 'Terran Civilian', 'Pad', At least, 1)", "Victory()");
    let run = stage.play(Skill::Expert);
    assert!(run.outcome == Outcome::Victory && run.seconds < 200.0, "{} at {}", run.outcome, run.seconds);
}
