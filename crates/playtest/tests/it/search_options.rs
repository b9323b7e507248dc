//! What else a caller can ask of a search: milestones, parties, routes and a deadline.

use std::ops::ControlFlow;

use star_edit_chk::SlotType;
use star_edit_playtest::{Cause, Error, Event, Options, Outcome, Script, Search, SearchOptions, Simulator, Verdict};

use crate::stage::*;

fn search(stage: &Stage, options: SearchOptions) -> Search {
    let search = Simulator::new(&stage.scenario).search(&options).unwrap();
    replay(&stage.scenario, &search);
    search
}

#[test]
fn milestones_are_reached_or_have_a_cause() {
    let stage = stage()
        .river()
        .unit(P1, "Marine", L)
        .when("P1", "Elapsed Time(At least, 100)", "Victory")
        .when("P1", "Bring('P1', 'Men', 'M', At least, 1)", "mark visited")
        .when("P1", "Elapsed Time(At least, 200)", "mark late")
        .when("P1", "Elapsed Time(At least, 98)", "Wait(60000); mark cut")
        .when("P1", "Never", "mark never");
    let found = search(&stage, SearchOptions::default().with_milestones([1, 2, 3, 4, 99])).milestones;
    let verdicts: Vec<Verdict> = found.iter().map(|milestone| milestone.verdict).collect();
    assert_eq!(
        verdicts,
        [Verdict::Reached, Verdict::Unknown, Verdict::Unknown, Verdict::Unreachable, Verdict::Unreachable]
    );
    assert!(matches!(found[0].events[..], [only] if matches!(only.event, Event::Move { .. })));
    assert!(found[0].seconds.is_some_and(|seconds| seconds < 30.0));
    for cut_off in &found[1..3] {
        assert!(
            matches!(cut_off.cause, Some(Cause::EndedFirst { trigger: Some(0), outcome: Outcome::Victory, .. })),
            "{cut_off:?}"
        );
    }
    assert_eq!(found[3].cause, Some(Cause::Impossible));
}

#[test]
fn what_only_a_defeated_sides_loss_sets_off_is_no_milestone() {
    let stage = stage().unit(P2, "Hatchery", FAR).when("P1", "Elapsed Time(At least, 10)", "Victory").when(
        "P1",
        "Command('P2', 'Buildings', At most, 0)",
        "mark razed",
    );
    assert_eq!(search(&stage, SearchOptions::default().with_milestones([1])).milestones[0].verdict, Verdict::Unknown);
}

#[test]
fn a_cause_leads_from_the_ending_to_its_root() {
    let stage = stage()
        .unit(P1, "Medic", L)
        .unit(P2, "Zergling", M)
        .when("P1", "Switch('B', set)", "Victory")
        .when("P1", "Always; Switch('A', set)", "Set Switch('B', set)")
        .when("P1", "Command('P2', 'Men', At most, 0)", "Set Switch('A', set)");
    let Some(Cause::Unmet { conditions, refusal, .. }) = stage.search().endings.remove(0).cause else { panic!() };
    let places: Vec<_> = conditions.iter().map(|unmet| (unmet.trigger, unmet.condition, unmet.actual)).collect();
    assert_eq!(places, [(0, 0, 0), (1, 1, 0), (2, 0, 1)]);
    assert_eq!(refusal, Some(star_edit_playtest::Refusal::NoWeapon));
}

#[test]
fn a_party_has_its_size_and_may_lose_player_1() {
    let both = stage().slot(P3, SlotType::HUMAN, 1).unit(P1, "Marine", L).unit(P3, "Marine", M);
    let stage =
        both.when("Force 1", "Bring('Force 1', 'Men', 'Far', At least, 2); Elapsed Time(At least, 20)", "Victory");
    let verdict = |options| search(&stage, options).endings[0].verdict;
    assert_ne!(verdict(SearchOptions::default().with_party_size(1)), Verdict::Reached);
    assert_eq!(verdict(SearchOptions::default().with_party_size(2)), Verdict::Reached);
    assert_eq!(verdict(SearchOptions::default().with_departure(P1, 10)), Verdict::Unknown);

    let stage = stage.unit(P3, "Ghost", M);
    let without = SearchOptions::default().with_game(Options::default().with_humans([P3]));
    assert_eq!(search(&stage, without).endings[0].verdict, Verdict::Reached);
    let ending = search(&stage, SearchOptions::default().with_departure(P1, 10)).endings.remove(0);
    assert_eq!(ending.verdict, Verdict::Reached);
    assert!(ending.steps.contains(&"10 s: Player 1 leaves".to_owned()), "{:?}", ending.steps);
}

#[test]
fn a_route_names_what_to_do_and_how_often() {
    let stage = stage()
        .unit(P1, "Marine", L)
        .when("P1", "Deaths('P1', 'Cave', At least, 6)", "Victory")
        .when(
            "P1",
            "Switch('Used', not set); Bring('P1', 'Men', 'M', At least, 1)",
            "Set Switch('Used', set); Set Deaths('P2', 'Cave', Add, 2); Preserve Trigger",
        )
        .when("P1", "Bring('P1', 'Men', 'M', At most, 0)", "Set Switch('Used', clear); Preserve Trigger")
        .when(
            "P1",
            "Deaths('P2', 'Cave', At least, 1)",
            "Set Deaths('P2', 'Cave', Subtract, 1); Set Deaths('P1', 'Cave', Add, 1); Preserve Trigger",
        )
        .when("P1", "Bring('P1', 'Men', 'Far', At least, 1)", "mark toured");
    let options = SearchOptions::default().with_route(0, [4, 1, 1, 1]).with_plumbing([3]);
    let ending = search(&stage, options).endings.remove(0);
    assert!(ending.steps[0].ends_with("to \"Far\""), "{:?}", ending.steps);
    assert_eq!(ending.steps.iter().filter(|step| step.ends_with("to \"M\"")).count(), 3);
    assert!(ending.starts.iter().any(|start| start.trigger == 4));
    // A wrong route only costs work.
    assert_eq!(search(&stage, SearchOptions::default().with_route(0, [99])).endings[0].verdict, Verdict::Reached);
}

#[test]
fn an_interrupted_run_answers_with_what_it_has() {
    let stage = running("Set Deaths('P1', 'Cave', Add, 1); Preserve Trigger")
        .unit(P1, "Marine", L)
        .hyper("P2", &[63; 3])
        .when("P1", "Deaths('P1', 'Cave', At least, 500000)", "Victory")
        .when("P1", "Bring('P1', 'Men', 'M', At least, 1)", "Defeat");
    let simulator = Simulator::new(&stage.scenario);
    let stop_at = |work| {
        move |progress: star_edit_playtest::Progress| {
            if progress.done >= work { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }
    };
    let options = SearchOptions::default().with_game(Options::default().until(10));
    let search = simulator.search_interruptible(&options, stop_at(400_000)).unwrap();
    assert!(search.interrupted && !search.out_of_work);
    assert_eq!([search.endings[0].verdict, search.endings[1].verdict], [Verdict::Unknown, Verdict::Reached]);
    assert_eq!(simulator.search_watched(&options, stop_at(400_000)), Err(Error::Cancelled));

    let report =
        simulator.play_interruptible(&Script::default(), &Options::default().until(80_000), stop_at(1)).unwrap();
    assert!(report.interrupted && report.seconds > 0.0 && report.seconds < 80_000.0);
}

#[test]
fn a_map_with_eud_triggers_is_never_called_unwinnable() {
    assert!(running("mark nothing").search().is_unwinnable());
    let search = running("MemoryAddr(0x58D700, Set To, 3)").search();
    assert!(search.eud && search.endings.is_empty() && !search.is_unwinnable());
}
