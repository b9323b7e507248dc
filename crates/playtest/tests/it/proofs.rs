//! Endings that are unreachable, each beside a near twin that is not.

use star_edit_chk::{SlotType, UnitStates};
use star_edit_playtest::{Outcome, Simulator, Verdict};

use crate::stage::*;

fn field() -> Stage {
    stage().unit(P1, "Marine", L).unit(P2, "Hatchery", FAR)
}

/// The first ending is unreachable for this reason, and is reached once `mend` is applied.
#[track_caller]
fn unreachable_until(stage: Stage, why: &str, mend: impl FnOnce(Stage) -> Stage) {
    let ending = stage.search().endings.remove(0);
    assert!(ending.verdict == Verdict::Unreachable && ending.reason.as_ref().unwrap().contains(why), "{ending:#?}");
    let ending = mend(stage).search().endings.remove(0);
    assert_eq!(ending.verdict, Verdict::Reached, "{ending:#?}");
}

#[test]
fn a_computer_without_a_defeat_is_an_opponent_for_good() {
    let stage = field().when("P1", "Opponents('Current Player', At most, 0)", "Victory");
    unreachable_until(stage.clone(), "no Defeat ever runs for Player 2", |stage| {
        stage.when("P2", "Command('P2', 'Buildings', At most, 0)", "Defeat")
    });
    unreachable_until(stage, "still an opponent", |stage| {
        stage.always("All Players", "Set Alliance Status('All players', Allied Victory)")
    });
}

#[test]
fn a_preserved_victory_whose_conditions_stay_true_never_ends() {
    let survive = field().always("P1", "Set Countdown Timer(Set To, 60)");
    for (stage, condition) in [
        (field(), "Elapsed Time(At least, 60)"),
        (field(), "Command('Foes', 'Buildings', At most, 0)"),
        (survive, "Countdown Timer(At most, 0)"),
    ] {
        let stage = stage.when("P1", condition, "Victory; Preserve Trigger");
        unreachable_until(stage, "Do not preserve it", |stage| stage.patch(|record| record.actions[1].id = 0));
    }
}

#[test]
fn a_preserved_victory_that_the_player_could_walk_out_of_is_unknown_and_explained() {
    let ending = field()
        .when("P1", "Bring('P1', 'Men', 'M', At least, 1)", "Victory; Preserve Trigger")
        .search()
        .endings
        .remove(0);
    assert!(
        ending.verdict == Verdict::Unknown && ending.reason.as_ref().unwrap().contains("end screen never opens"),
        "{ending:?}"
    );
}

#[test]
fn the_reason_follows_a_switch_back_to_its_cause() {
    let stage = field().when("P1", "Switch('Won', set)", "Victory").when(
        "P1",
        "Command('P1', 'Ghost', At least, 1)",
        "Set Switch('Won', set)",
    );
    let why = r#"It needs Switch("Won", set), but that switch is never set. Trigger 1 would change that, but it needs Command("Player 1", "Terran Ghost", At least, 1), but no such unit is placed"#;
    unreachable_until(stage.clone(), why, Stage::base);
    unreachable_until(stage, "no such unit", |stage| stage.slot(P3, SlotType::RESCUE_PASSIVE, 3).unit(P3, "Ghost", M));
}

#[test]
fn switches_that_wait_for_each_other_never_start() {
    let stage = field().when("P1", "Switch('A', set)", "Set Switch('B', set); Victory").when(
        "P1",
        "Switch('B', set)",
        "Set Switch('A', set)",
    );
    unreachable_until(stage, "waits for it in turn", |stage| stage.always("P2", "Set Switch('B', set)"));
}

#[test]
fn counts_have_ceilings() {
    let stage = field().units(2, P2, "Zergling", M).when("P1", "Deaths('P2', 'Zergling', At least, 3)", "Victory");
    unreachable_until(stage, "can never pass 2", |stage| {
        stage.when("P2", "Elapsed Time(At least, 99)", "Create Unit('P2', 'Zergling', 1, 'M')")
    });
    let stage = field()
        .when("P1", "Score('P1', Custom, At least, 3)", "Victory")
        .always("P1", "Set Score('P1', Add, 2, Custom)");
    unreachable_until(stage, "can never pass 2", |stage| stage.patch(|record| record.flags = 4.into()));
    unreachable_until(field().when("P1", "Accumulate('P1', At least, 99, ore)", "Victory"), "above 0", Stage::base);
}

#[test]
fn the_invincible_neither_die_nor_go() {
    let unshield = |stage: Stage| {
        stage.when(
            "P2",
            "Bring('P1', 'Men', 'M', At least, 1)",
            "Set Invincibility('P2', 'Buildings', 'Anywhere', disabled)",
        )
    };
    for condition in ["Command('P2', 'Buildings', At most, 0)", "Deaths('P2', 'Zerg Cerebrate', At least, 1)"] {
        let stage = stage().unit(P1, "Marine", L).unit_in_state(P2, "Zerg Cerebrate", FAR, UnitStates::INVINCIBLE);
        unreachable_until(stage.when("P1", condition, "Victory"), "invincible", unshield);
    }
}

#[test]
fn an_island_is_out_of_reach_without_a_lift() {
    let stage = field().river().when("P1", "Bring('P1', 'Marine', 'Far', At least, 1)", "Victory");
    unreachable_until(stage.clone(), "no ground connects", |stage| stage.unit(P1, "Dropship", L));
    unreachable_until(stage, "no transport", |stage| {
        stage.when("P1", "Bring('P1', 'Men', 'M', At least, 1)", "Move Unit('P1', 'Men', All, 'M', 'Far')")
    });
}

#[test]
fn contradictions_disabled_triggers_and_absent_owners() {
    let clash = field().when("P1", "Elapsed Time(At least, 9); Elapsed Time(At most, 8)", "Victory");
    unreachable_until(clash, "contradict", |stage| stage.patch(|record| record.conditions[1].amount = 20.into()));
    let disabled = field().always("P1", "Victory").patch(|record| record.flags = 8.into());
    unreachable_until(disabled, "disabled", |stage| stage.patch(|record| record.flags = 0.into()));
    unreachable_until(field().always("P3", "Victory"), "No human or computer", |stage| {
        stage.slot(P3, SlotType::HUMAN, 1)
    });
}

#[test]
fn a_lone_player_can_only_draw() {
    let stage = running("Victory").slot(P2, SlotType::INACTIVE, 2);
    assert_eq!(stage.search().idle.outcome, Outcome::Draw);
    unreachable_until(stage, "alone in the game", |stage| stage.slot(P2, SlotType::COMPUTER, 2));
}

#[test]
fn possibilities_cover_every_trigger_and_type() {
    let stage = field().base().when("P1", "Command('P1', 'Zealot', At least, 1)", "mark a").when(
        "P1",
        "Command('P1', 'Ghost', At least, 1)",
        "mark a",
    );
    let simulator = Simulator::new(&stage.scenario);
    let possible = simulator.possibilities().unwrap();
    assert_eq!([possible.may_run(0), possible.may_run(1), possible.why_never(1).is_none()], [false, true, true]);
    assert_eq!([possible.may_own(P1, kind("Battlecruiser")), possible.may_own(P2, kind("Marine"))], [true, false]);
}
