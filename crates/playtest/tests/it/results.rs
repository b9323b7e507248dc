//! Victory, Defeat and Draw.

use star_edit_chk::SlotType;
use star_edit_playtest::Outcome::{self, Defeat, Draw, Victory};

use crate::stage::*;

fn results(stage: &Stage) -> [Outcome; 2] {
    stage.at(2, |game| [game.result(P1), game.result(P2)])
}

#[test]
fn a_win_defeats_everybody_with_no_result_allies_included() {
    assert_eq!(results(&running("Victory")), [Victory, Defeat]);
    assert_eq!(running("Victory").multiplayer(1).at(2, |game| game.result(P3)), Defeat);
    assert_eq!(stage().always("P2", "Victory").idle().outcome, Defeat);
}

#[test]
fn the_end_screen_opens_46_frames_later() {
    let report = running("Victory").idle();
    assert_eq!((report.outcome, report.decided_by, report.end_screen_frame), (Victory, Some(0), Some(48)));
}

#[test]
fn a_preserved_victory_never_shows_its_end_screen() {
    let report = running("Victory; Preserve Trigger").idle();
    assert_eq!(
        (report.outcome, report.end_screen_frame, report.state.players[0].result),
        (Outcome::None, None, Victory)
    );
    assert!(
        !report.passed && report.problems[0].contains("the end screen never opens: trigger 0"),
        "{:?}",
        report.problems
    );
    assert_eq!(running("Victory; Preserve Trigger").multiplayer(1).idle().end_screen_frame, Some(48));
}

#[test]
fn so_does_a_preserved_defeat_of_a_rescuable_slot() {
    let stage = running("Victory").slot(P3, SlotType::RESCUE_PASSIVE, 3).always("P3", "Defeat; Preserve Trigger");
    assert!(stage.idle().problems[0].contains("trigger 1 is preserved"));
}

#[test]
fn a_win_by_everybody_is_a_draw() {
    assert_eq!(results(&stage().always("All Players", "Victory")), [Draw, Draw]);
    assert_eq!(results(&running("Victory").always("P2", "Draw")), [Draw, Draw]);
    assert_eq!(running("Victory").slot(P2, SlotType::INACTIVE, 2).idle().outcome, Draw);
}

#[test]
fn a_win_after_the_last_enemy_has_gone_is_a_win() {
    assert_eq!(
        stage().always("P2", "Defeat").when("P1", "Opponents('P1', Exactly, 0)", "Victory").idle().outcome,
        Victory
    );
}

#[test]
fn a_draw_defeats_the_others() {
    assert_eq!(results(&running("Draw")), [Draw, Defeat]);
}

#[test]
fn a_defeated_computer_leaves_its_units_to_player_12_and_the_game_goes_on() {
    let stage = stage().unit(P2, "Zergling", L).always("P2", "Defeat");
    assert_eq!((stage.idle().outcome, stage.found("Zergling")[0].owner), (Outcome::None, P12));
}

#[test]
fn victory_wins_within_a_cycle_in_either_order() {
    for actions in ["Victory; Defeat", "Victory; Draw", "Defeat; Victory"] {
        assert_eq!(running(actions).idle().outcome, Victory, "{actions}");
    }
    assert_eq!(running("Victory; Defeat; mark a").marks("a"), [33]);
}

#[test]
fn the_first_result_stands() {
    assert_eq!(running("Draw; Wait(0); Victory").idle().outcome, Draw);
}

#[test]
fn a_winner_runs_triggers_until_the_end_screen_but_not_in_multiplayer() {
    let stage = running("Victory").always("P1", "mark a; Preserve Trigger");
    assert_eq!([stage.marks("a"), stage.multiplayer(1).marks("a")], [vec![2, 33], vec![2]]);
}

#[test]
fn trigger_flag_2_defeats_the_others_and_nothing_more() {
    for actions in ["mark a", "mark a; Defeat", "mark a; Draw"] {
        let stage = running(actions).patch(|record| record.flags = 2.into());
        assert_eq!((results(&stage), stage.idle().outcome), ([Outcome::None, Defeat], Outcome::None));
    }
}

#[test]
fn losing_every_unit_defeats_nobody() {
    assert_eq!(results(&running("Kill Unit('All players', 'Any unit')").unit(P1, "Marine", L)), [Outcome::None; 2]);
}

#[test]
fn the_next_scenario_is_the_last_one_set_and_is_cut_to_31_bytes() {
    let stage =
        running("Set Next Scenario('a.scx'); Set Next Scenario('0123456789012345678901234567890123.scx'); Victory");
    assert_eq!(stage.idle().state.next_scenario.unwrap(), "0123456789012345678901234567890");
    assert_eq!(stage.multiplayer(1).idle().state.next_scenario, None);
}
