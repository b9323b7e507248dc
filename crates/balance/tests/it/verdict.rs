use std::ops::ControlFlow;

use star_edit_balance::{Rating, Warning};
use star_edit_chk::UnitType as U;
use star_edit_playtest::Error;

use crate::stage::*;

fn squad() -> Stage {
    stage().units(8, P1, U::TERRAN_MARINE, HOME).lost_without(U::TERRAN_MARINE)
}

fn warnings(stage: &Stage) -> Vec<Warning> {
    stage.with_mission(|mission| mission.warnings())
}

#[test]
fn sixty_ultralisks_are_hopeless_and_the_wave_is_named() {
    let stage = stage().base(P1, TERRANS, HOME).lost_without(TERRANS[0]).won_at(600).wave(5, 60, U::ZERG_ULTRALISK);
    let [warning] = &warnings(&stage)[..] else { panic!("{:?}", warnings(&stage)) };
    assert!(
        matches!(warning, Warning::HopelessWave { trigger: 2, .. })
            && warning.to_string().contains("60 Zerg Ultralisk"),
        "{warning}"
    );
    let balance = stage.rate();
    assert_eq!((balance.rating, balance.holds_percent, balance.difficulty), (Rating::Hopeless, Some(0), Some(100)));
    let lost = balance.lost.unwrap();
    assert_eq!((lost.wave.unwrap().trigger, &lost.to[..]), (2, &[U::ZERG_ULTRALISK][..]));
}

#[test]
fn a_mission_that_wins_itself_is_trivial_and_its_waves_have_room_to_grow() {
    let stage = squad().won_at(120).wave(5, 4, U::ZERG_ZERGLING);
    assert!(matches!(warnings(&stage)[..], [Warning::WinsItself { .. }]));
    let balance = stage.rate();
    assert!(balance.rating == Rating::Trivial && balance.holds_percent >= Some(200), "{balance:?}");
}

#[test]
fn a_fair_siege_earns_no_warning() {
    assert_eq!(warnings(&siege(TERRANS, U::ZERG_HYDRALISK, 6)), []);
}

#[test]
fn flyers_and_cloaks_need_an_answer() {
    let goal = |stage: Stage| stage.when("P1", "Bring('P1', 'Men', 'Far', At least, 1)", "Victory()");
    let zealots = || goal(stage().units(4, P1, U::PROTOSS_ZEALOT, HOME));
    let raided = zealots().wave(400, 1, U::ZERG_MUTALISK);
    assert!(matches!(warnings(&raided)[..], [Warning::NoAnswerToAir { unit: U::ZERG_MUTALISK, .. }]));
    assert_eq!(warnings(&raided.base(P1, PROTOSS, HOME.offset(0, 320))), []);

    let haunted = zealots().units(1, P2, U::PROTOSS_DARK_TEMPLAR_UNIT, FAR);
    assert!(matches!(warnings(&haunted)[..], [Warning::NoAnswerToCloak { .. }]));
    assert_eq!(warnings(&haunted.units(1, P1, U::PROTOSS_OBSERVER, HOME)), []);

    let blind = goal(stage().units(1, P1, U::ZERATUL_DARK_TEMPLAR, HOME).units(1, P2, U::TORRASQUE_ULTRALISK, FAR));
    assert!(matches!(warnings(&blind)[..], [Warning::BlindEnemy { .. }]));
    assert_eq!(warnings(&blind.units(1, P2, U::ZERG_OVERLORD, FAR)), []);
}

#[test]
fn what_the_players_cannot_judge_is_unrated() {
    let endless = squad().rate();
    assert!(endless.rating == Rating::Unrated && endless.reason.unwrap().contains("no way to victory"));
    let storms =
        stage().units(4, P1, U::PROTOSS_HIGH_TEMPLAR, HOME).when("P1", "Deaths('P1', 'Men', At least, 1)", "Defeat()");
    let storms = storms.won_at(300).wave(5, 12, U::ZERG_HYDRALISK).rate();
    assert!(storms.rating == Rating::Unrated && storms.reason.unwrap().contains("High Templar"));
}

#[test]
fn a_rating_can_be_cancelled() {
    let rated = siege(ZERG, U::TERRAN_MARINE, 4).with_mission(|mission| mission.rate(|_, _| ControlFlow::Break(())));
    assert!(matches!(rated, Err(Error::Cancelled)));
}
