//! Triggers and combat together.

use serde_json::json;
use star_edit_chk::{Point, SlotType, UnitType};
use star_edit_playtest::{Options, Outcome};

use crate::stage::*;

fn fought(stage: Stage) -> Stage {
    stage.options(Options::default().with_combat(true))
}

fn raid() -> Stage {
    let wave = "Create Unit('P2', 'Zergling', 8, 'Far'); Order('P2', 'Zergling', 'Far', 'L', attack)";
    stage().unit(P1, "Marine", L).always("P2", wave).when("P1", "Deaths('P1', 'Marine', At least, 1)", "Defeat")
}

#[test]
fn a_wave_walks_to_its_goal_and_kills_only_with_combat() {
    assert_eq!(raid().idle().outcome, Outcome::None);
    let report = fought(raid()).idle();
    assert_eq!(report.outcome, Outcome::Defeat);
    // 1,300 pixels take a Zergling 15 game seconds.
    let [fight] = &report.fights[..] else { panic!("{:?}", report.fights) };
    assert!((14.0..22.0).contains(&fight.start) && Point::new(fight.x, fight.y).distance(L) < 200, "{fight:?}");
    fought(raid()).at(2000, |game| {
        let marine = game.casualties().iter().find(|casualty| casualty.death.owner == P1).unwrap();
        assert_eq!(marine.killer_origin.unwrap().trigger, 0);
    });
}

#[test]
fn a_scripted_move_takes_its_time() {
    let stage =
        fought(stage().unit(P1, "Marine", L).when("P1", "Bring('P1', 'Marine', 'Far', At least, 1)", "mark there"));
    let report = stage.passes(json!([{"do": "move", "unit": "Marine", "to": "Far"}]));
    assert!((290..400).contains(&marks(&report, "there")[0]), "{:?}", marks(&report, "there"));
}

#[test]
fn nobody_moves_in_a_pause() {
    let report = fought(raid().always("P1", "Pause Game; Wait(20000); Unpause Game")).idle();
    assert!(report.fights[0].start > 40.0, "{:?}", report.fights);
}

#[test]
fn triggers_reach_into_the_fight() {
    let is_lost = |stage: Stage| fought(stage).idle().outcome == Outcome::Defeat;
    assert!(!is_lost(raid().always("P1", "Set Invincibility('P1', 'Marine', 'L', enabled)")));
    assert!(!is_lost(raid().always("P2", "Set Alliance Status('P1', Ally)")));
    assert!(!is_lost(raid().when("P1", "Elapsed Time(At least, 5)", "Kill Unit('P2', 'Zergling')")));
    assert!(!is_lost(raid().when("P1", "Elapsed Time(At least, 5)", "Move Unit('P1', 'Marine', All, 'L', 'M')")));
    assert!(!is_lost(raid().when(
        "P1",
        "Elapsed Time(At least, 5)",
        "Give Units to Player('P2', 'P1', 'Zergling', All, 'Anywhere')"
    )));
}

#[test]
fn healing_by_trigger_keeps_up_with_wounds() {
    let duel = || {
        stage().unit(P1, "Goliath", L).unit(P2, "Torrasque", FAR).unit_in_state(
            P2,
            "Marine",
            Point::new(500, 400),
            star_edit_chk::UnitStates::INVINCIBLE,
        )
    };
    let deaths = |stage: Stage| fought(stage).at(3000, |game| game.deaths(P1, UnitType::TERRAN_GOLIATH));
    let hold = "Order('P1', 'Goliath', 'Anywhere', 'L', move); Preserve Trigger";
    assert_eq!(deaths(duel().always("P1", hold)), 1);
    assert_eq!(
        deaths(duel().always("P1", &format!("Modify Unit Hit Points('P1', 'Goliath', 100, 0, 'Anywhere'); {hold}"))),
        0
    );
}

#[test]
fn a_suicide_mission_finds_its_victims_and_captives_are_spared() {
    let stage =
        stage().slot(P3, SlotType::RESCUE_PASSIVE, 3).unit(P1, "SCV", M).unit(P3, "Civilian", Point::new(1600, 400));
    let stage = stage.units(3, P2, "Hydralisk", FAR).always("P2", "Run AI Script('Suic')");
    fought(stage).at(1500, |game| {
        let dead: Vec<_> = game.casualties().iter().map(|casualty| casualty.death.kind).collect();
        assert_eq!(dead, [UnitType::TERRAN_SCV]);
    });
}

#[test]
fn a_player_pays_builds_and_mines_where_triggers_see_it() {
    fought(stage().base()).at(10, |game| {
        let field = game.battle().unwrap().units().find(|unit| unit.kind().is_mineral_field()).unwrap().id();
        game.control(|controls| {
            assert!(!controls.pay(P1, 50, 0));
            assert_eq!(controls.mine(P1, field, 2000), 1500);
            assert!(controls.pay(P1, 50, 0) && controls.battle().unit(field).is_none());
            let marine = controls.begin(UnitType::TERRAN_MARINE, P1, L).unwrap();
            assert!(!controls.unit(marine).unwrap().completed);
            controls.finish(marine);
        });
        assert_eq!(game.stock(P1), (1450, 0));
        assert!(game.units().any(|unit| unit.kind == UnitType::TERRAN_MARINE && unit.completed));
    });
}
