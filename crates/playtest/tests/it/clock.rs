//! Cycles, waits and hyper triggers, to the frame.

use serde_json::json;
use star_edit_playtest::{Options, Speed};

use crate::stage::*;

fn at_speed(stage: &Stage, speed: Speed) -> Stage {
    stage.clone().options(Options::default().with_speed(speed))
}

#[test]
fn cycles_come_every_31_frames_at_every_speed() {
    let stage = running("mark a; Preserve Trigger");
    for speed in Speed::ALL {
        assert_eq!(at_speed(&stage, speed).marks("a")[..4], [2, 33, 64, 95]);
    }
}

#[test]
fn cycles_see_about_every_second_value_of_elapsed_time() {
    let seen: Vec<u32> =
        stage().at(0, |game| (0..8).map(|_| game.next_cycle().map(|_| game.elapsed_seconds()).unwrap()).collect());
    assert_eq!(seen, [0, 2, 4, 5, 7, 9, 11, 13]);
    let when = |condition| stage().when("P1", condition, "mark a");
    assert_eq!(when("Elapsed Time(At least, 60)").marks("a"), [963]);
    assert_eq!(when("Elapsed Time(Exactly, 3)").marks("a"), [0; 0]);
    for speed in Speed::ALL {
        assert_eq!(at_speed(&when("Elapsed Time(At least, 10)"), speed).marks("a"), [188]);
    }
}

#[test]
fn a_countdown_that_runs_out_brings_a_cycle_on_the_next_frame() {
    let stage = running("Set Countdown Timer(Set To, 10)").when("P1", "Countdown Timer(At most, 0)", "mark a");
    assert_eq!(stage.marks("a"), [161]);
    assert_eq!([159, 160].map(|frame| stage.at(frame, |game| game.countdown())), [1, 0]);
}

#[test]
fn the_countdown_is_clamped_and_can_be_paused() {
    let countdown = |actions, frame| running(actions).at(frame, |game| game.countdown());
    assert_eq!(countdown("Set Countdown Timer(Set To, 400000)", 2), 359_999);
    assert_eq!(countdown("Set Countdown Timer(Set To, 5); Set Countdown Timer(Subtract, 9)", 2), 0);
    assert_eq!(countdown("Set Countdown Timer(Set To, 50); Pause Timer", 500), 50);
    assert_eq!(countdown("Set Countdown Timer(Set To, 50); Pause Timer; Wait(1000); Unpause Timer", 160), 41);
}

#[test]
fn units_die_before_the_cycle_of_their_frame() {
    let stage = stage().unit(P1, "Marine", L).unit(P2, "Zergling", M).when(
        "P1",
        "Deaths('P2', 'Zergling', At least, 1)",
        "mark a",
    );
    let shot_on =
        |frame: u32| marks(&stage.passes(json!([{"at": f64::from(frame) / 16.0, "do": "kill", "player": "P2"}])), "a");
    assert_eq!([shot_on(33), shot_on(34)], [[33], [64]]);
}

#[test]
fn players_go_in_order_and_each_walks_the_list() {
    let report = stage().always("P2", "mark a").always("P1", "mark b").always("All Players", "mark c").idle();
    let order: Vec<_> =
        report.timeline.iter().map(|entry| (entry.frame, entry.player, entry.trigger.unwrap())).collect();
    assert_eq!(order, [(2, P1, 1), (2, P1, 2), (2, P2, 0), (2, P2, 2)]);
}

#[test]
fn a_switch_is_seen_at_once_by_what_comes_later() {
    let test =
        |setter| stage().always(setter, "Set Switch('s', set)").when("P1", "Switch('s', set)", "mark a").marks("a");
    assert_eq!([test("P1"), test("P2")], [[2], [33]]);
}

#[test]
fn disabled_entries_are_passed_over_and_an_empty_one_ends_the_list() {
    assert_eq!(stage().when("P1", "Never", "mark a").patch(|record| record.conditions[0].id = 0).marks("a"), [2]);
    assert_eq!(stage().when("P1", "Never", "mark a").patch(|record| record.conditions[0].flags |= 2).marks("a"), [2]);
    assert_eq!(
        stage().when("P1", "Always; Always; Never", "mark a").patch(|record| record.conditions[1].id = 0).marks("a"),
        [2]
    );
    let three = running("mark a; mark b; mark c");
    assert_eq!(three.clone().patch(|record| record.actions[1].flags |= 2).idle().state.switches, ["a", "c"]);
    assert_eq!(three.patch(|record| record.actions[1].id = 0).idle().state.switches, ["a"]);
}

#[test]
fn preserve_counts_wherever_it_stands_and_as_a_flag() {
    let flagged = running("mark a").patch(|record| record.flags = 4.into());
    for stage in [running("Preserve Trigger; mark a"), running("mark a; Preserve Trigger"), flagged] {
        assert_eq!(stage.marks("a")[..3], [2, 33, 64]);
    }
}

#[test]
fn flags_in_the_file_can_disable_a_trigger_or_have_it_under_way() {
    assert_eq!(running("mark a").patch(|record| record.flags = 8.into()).marks("a"), [0; 0]);
    let under_way = stage()
        .when("P1", "Never", "mark a; mark b")
        .patch(|record| (record.flags, record.next_action) = (1.into(), 1));
    assert_eq!([under_way.marks("a"), under_way.marks("b")], [vec![], vec![2]]);
    assert_eq!(running("Wait(5000); mark a").patch(|record| record.actions[0].flags |= 1).marks("a"), [2]);
}

#[test]
fn a_wait_lasts_whole_frames_of_real_time() {
    let second = running("Wait(1000); mark a");
    assert_eq!(Speed::ALL.map(|speed| at_speed(&second, speed).marks("a")[0]), [9, 13, 16, 18, 21, 24, 27]);
    assert_eq!(
        [0, 1, 42, 43, 84, 85].map(|ms| running(&format!("Wait({ms}); mark a")).marks("a")[0]),
        [4, 4, 4, 5, 5, 6]
    );
    assert_eq!(Speed::ALL.map(|speed| at_speed(&running("Wait(0); mark a"), speed).marks("a")[0]), [4; 7]);
}

#[test]
fn a_wait_that_ends_restarts_the_count_of_frames() {
    assert_eq!(running("Wait(1000)").cycles(4), [2, 27, 58, 89]);
}

#[test]
fn a_wait_holds_up_only_other_waits_of_its_player() {
    let stage = running("Wait(2000); mark a").always("P1", "mark b; Preserve Trigger");
    assert_eq!((stage.marks("a"), &stage.marks("b")[..4]), (vec![51], &[2, 33, 51, 82][..]));
    let pair = |second| running("Wait(1000); mark a").always(second, "Wait(1000); mark b");
    assert_eq!([pair("P1").marks("a"), pair("P1").marks("b"), pair("P2").marks("b")], [[27], [52], [27]]);
}

#[test]
fn a_held_trigger_neither_tests_again_nor_repeats() {
    let stage = running("Set Switch('s', set)").when(
        "P1",
        "Switch('s', set)",
        "mark a; Set Switch('s', clear); Wait(1000); mark b",
    );
    assert_eq!([stage.marks("a"), stage.marks("b")], [[2], [27]]);
    assert_eq!(running("mark a; Wait(1000); Preserve Trigger").marks("a")[..3], [2, 58, 114]);
}

#[test]
fn an_endless_wait_keeps_the_slot() {
    let stage =
        running("Wait(4294967295); mark a").always("P1", "Wait(0); mark b").always("P1", "mark c; Preserve Trigger");
    assert_eq!([stage.marks("a"), stage.marks("b"), stage.marks("c")], [vec![], vec![], vec![2, 33, 64, 95, 126]]);
}

#[test]
fn a_wait_that_has_run_out_cannot_be_left_while_the_slot_is_taken() {
    let stage = running("Wait(1000); mark a; Preserve Trigger").always("P1", "Wait(1000); mark b");
    assert_eq!((&stage.marks("a")[..2], stage.marks("b")), (&[27, 77][..], vec![77]));
}

#[test]
fn hyper_triggers_give_everybody_a_cycle_every_second_frame() {
    assert_eq!(stage().hyper("P1", &[63; 3]).cycles(4), [2, 4, 6, 8]);
    assert_eq!(running("mark a; Preserve Trigger").hyper("P2", &[63; 3]).marks("a"), [2, 4, 6, 8, 10]);
}

#[test]
fn hyper_triggers_last_the_product_of_their_lengths() {
    assert_eq!(stage().hyper("P1", &[3]).cycles(9), [2, 4, 6, 8, 39, 41, 43, 45, 76]);
    assert_eq!(running("Wait(42); Wait(42); Wait(42); Preserve Trigger").cycles(9), [2, 4, 6, 8, 39, 41, 43, 45, 76]);
    assert_eq!(running("Wait(43); Wait(43); Wait(43); Preserve Trigger").cycles(5), [2, 5, 8, 11, 42]);
    let first_gap = |waits: &[usize]| {
        let frames = stage().hyper("P1", waits).cycles(300_000);
        frames.windows(2).find(|pair| pair[1] - pair[0] != 2).unwrap().to_vec()
    };
    assert_eq!(first_gap(&[2, 2]), [18, 49]);
    assert_eq!(first_gap(&[4, 1, 2]), [60, 91]);
    assert_eq!(first_gap(&[63, 63]), [8192, 8223]);
    assert_eq!(first_gap(&[63, 63, 63]), [524_288, 524_319]);
}

#[test]
fn hyper_triggers_starve_waits_below_them_and_stall_for_those_above() {
    let below = stage().hyper("P1", &[3]).always("P1", "Wait(1000); mark a");
    assert_eq!((below.cycles(8), below.marks("a")), (vec![2, 4, 6, 8, 33, 35, 37, 39], vec![39]));
    assert_eq!(stage().hyper("P1", &[63; 3]).always("P1", "Wait(1000); mark a").marks("a"), [0; 0]);
    let above = running("Wait(2000); mark a").hyper("P1", &[63]);
    assert_eq!((above.cycles(5), above.marks("a")), (vec![2, 33, 51, 53, 55], vec![51]));
}

/// A wait that ends sets the count to the next cycle, so one that was due on that very frame comes a frame later.
#[test]
fn another_players_hyper_triggers_do_not_delay_a_wait() {
    let stage = running("Wait(1000); mark a").hyper("P2", &[63]);
    assert_eq!((&stage.cycles(15)[11..], stage.marks("a")), (&[24, 27, 29, 31][..], vec![27]));
}
