//! The timeline, why-not, and honesty about EUD.

use std::ops::ControlFlow;

use serde_json::json;
use star_edit_playtest::{Error, Options, Script, SearchOptions, Simulator, Verdict};

use crate::stage::*;

#[test]
fn a_setup_trigger_of_all_players_shows_once_for_each() {
    let report = stage()
        .always("All Players", "Create Unit('P1', 'Marine', 4, 'L'); Display Text Message(Always Display, 'Go')")
        .idle();
    let shown: Vec<_> = report.timeline.iter().map(|entry| (entry.player, entry.action)).collect();
    assert_eq!(shown, [(P1, "create_unit"), (P1, "display_text"), (P2, "create_unit")]);
    assert_eq!(report.state.players[0].units["Terran Marine"], 8);
}

#[test]
fn a_preserved_timed_wave_is_one_folded_line() {
    let report = stage()
        .when("P2", "Elapsed Time(At least, 60)", "Create Unit('P2', 'Zergling', 6, 'Far'); Preserve Trigger")
        .idle();
    let expected = json!([{
        "frame": 963, "seconds": 60.1875, "player": "PLAYER_2", "trigger": 0, "action": "create_unit",
        "summary": "Create Unit(\"Player 2\", \"Zerg Zergling\", 6, \"Far\")",
        "times": 31, "again": [994, 1025, 1056, 1087], "last_frame": 1893,
    }]);
    assert_eq!(json!(report.timeline), expected);
}

#[test]
fn the_timeline_ends_on_the_next_scenario_that_holds() {
    let report = running("Set Next Scenario('a.scx'); Preserve Trigger")
        .when("P1", "Elapsed Time(At least, 5)", "Set Next Scenario('b.scx')")
        .idle();
    let shown: Vec<&str> =
        report.timeline.iter().map(|entry| &entry.summary["Set Next Scenario(\"".len()..][..1]).collect();
    assert_eq!(shown, ["a", "b", "a"]);
    assert_eq!(report.state.next_scenario.as_deref(), Some("a.scx"));
}

#[test]
fn why_not_gives_the_first_false_condition_and_its_value() {
    let report = stage()
        .units(3, P1, "Marine", L)
        .when("P1", "Always; Command('P1', 'Men', At least, 5); Never", "mark a")
        .when("P1", "Elapsed Time(Exactly, 3); Elapsed Time(At most, 2)", "mark a")
        .always("P5", "mark a")
        .always("P1", "mark a")
        .patch(|record| record.flags = 8.into())
        .always("P1", "mark a")
        .hyper("P1", &[63, 63])
        .always("P1", "Wait(1); mark a")
        .always("P2", "Defeat")
        .when("P2", "Elapsed Time(At least, 9)", "mark a")
        .idle();
    let first = &report.why_not[0];
    assert_eq!((first.condition, first.actual), (Some(1), Some(3)));
    assert_eq!(first.reason, r#"Command("Player 1", "Men", At least, 5) is false: it is 3"#);
    for (trigger, words) in [
        (1, "every second value"),
        (2, "nobody runs it"),
        (3, "disabled"),
        (4, "not preserved"),
        (7, "one wait slot"),
        (9, "since its result"),
    ] {
        assert!(report.why_not[trigger].reason.contains(words), "{:?}", report.why_not[trigger]);
    }
    assert_eq!(report.never_fired().map(|why| why.trigger).collect::<Vec<_>>(), [0, 1, 2, 3, 9]);
}

#[test]
fn a_trigger_that_does_not_exist_is_called_so() {
    let scenario = star_edit_chk::Scenario::blank(star_edit_chk::Tileset::JUNGLE, 64, 64).unwrap();
    let simulator = star_edit_playtest::Simulator::new(&scenario);
    let game = simulator.start(&star_edit_playtest::Options::default()).unwrap();
    assert!(game.why_not(7).reason.contains("no such trigger"));
    assert!(simulator.possibilities().unwrap().why_never(7).unwrap().contains("no such trigger"));
}

#[test]
fn eud_is_named_and_never_guessed() {
    let reads = stage().when("P1", "MemoryAddr(0x58A360, At least, 0)", "Victory");
    let report = reads.idle();
    assert!(report.eud && report.timeline.is_empty() && report.why_not[0].reason.contains("not known"));
    assert!(report.assumptions.iter().any(|note| note.starts_with("EUD") && note.contains("trigger 0")));
    assert_eq!(reads.search().endings[0].verdict, Verdict::Unknown);

    let writes = running("MemoryAddr(0x58DC40, Set To, 1)").when("P1", "Switch('Switch1', set)", "Victory").when(
        "P1",
        "Elapsed Time(At least, 9)",
        "Defeat",
    );
    let endings = writes.search().endings;
    assert_eq!([endings[0].verdict, endings[1].verdict], [Verdict::Unknown; 2]);
    assert!(endings[1].reason.as_ref().unwrap().contains("EUD") && !stage().idle().eud);
}

#[test]
fn long_runs_report_progress_and_can_be_cancelled() {
    let stage = stage().hyper("P2", &[63; 3]).when("P1", "Deaths('P1', 'Cave', At least, 99999999)", "Victory");
    let stage = stage.always("P1", "Set Deaths('P1', 'Cave', Add, 1); Preserve Trigger");
    let simulator = Simulator::new(&stage.scenario);
    for searching in [false, true] {
        let mut seen = Vec::new();
        let watch = |progress: star_edit_playtest::Progress| {
            seen.push(progress.done);
            if seen.len() < 4 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let error = match searching {
            true => simulator.search_watched(&SearchOptions::default(), watch).err(),
            false => simulator.play_watched(&Script::default(), &Options::default().until(86_400), watch).err(),
        };
        assert!(error == Some(Error::Cancelled) && seen.len() == 4 && seen.is_sorted() && seen[3] > 0, "{seen:?}");
    }
}
