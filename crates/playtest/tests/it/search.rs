//! Missions of each usual kind, whose every ending the search must reach. `Stage::search` replays each script.

use star_edit_chk::{Point, SlotType, Tag};
use star_edit_playtest::{Options, Outcome, Search, SearchOptions, Simulator, Verdict};

use crate::stage::*;

const HERO: &str = "Jim Raynor (Marine)";

/// A hero and a squad against a nest. Setting the switch Won plays a debrief and wins; the hero's death loses.
fn war() -> Stage {
    stage()
        .unit(P1, HERO, Point::new(700, 700))
        .units(3, P1, "Marine", Point::new(700, 760))
        .unit(P2, "Hatchery", Point::new(1728, 1488))
        .units(3, P2, "Hydralisk", Point::new(1600, 1400))
        .when(
            "P1",
            "Switch('Won', set)",
            "Transmission(Always Display, 'Done', 'Marine', 'Anywhere', Set To, 9000, 0, 0); Victory",
        )
        .when("P1", &format!("Switch('Won', not set); Command('P1', '{HERO}', At most, 0)"), "Wait(3000); Defeat")
}

const WIN: &str = "Set Switch('Won', set)";

#[track_caller]
fn all_reached(stage: &Stage, count: usize) -> Search {
    let search = stage.search();
    assert!(
        search.endings.len() == count && search.endings.iter().all(|ending| ending.verdict == Verdict::Reached),
        "{:#?}",
        search.endings
    );
    search
}

#[test]
fn destroy_all() {
    let search = all_reached(&war().when("P1", "Command('Foes', 'Buildings', At most, 0)", WIN), 2);
    assert_eq!((search.idle.outcome, search.idle.seconds), (Outcome::None, 3600.0));
    assert!(
        matches!(&search.endings[0].steps[..], [only] if only.ends_with("Player 1 kills all Buildings of Player 2"))
    );
}

#[test]
fn survive_is_won_by_doing_nothing() {
    let search = all_reached(
        &war().always("P1", "Set Countdown Timer(Set To, 5000)").when("P1", "Countdown Timer(At most, 0)", WIN),
        2,
    );
    assert_eq!(
        (search.idle.outcome, search.idle.trigger, search.endings[0].steps.len()),
        (Outcome::Victory, Some(0), 0)
    );
}

#[test]
fn escort_against_the_clock() {
    let stage = war().unit(P1, "Civilian", L).when("P1", "Bring('P1', 'Civilian', 'Far', At least, 1)", WIN);
    let within = |seconds| {
        stage.clone().when("P1", &format!("Switch('Won', not set); Elapsed Time(At least, {seconds})"), "Defeat")
    };
    assert_eq!(all_reached(&within(20), 3).idle.outcome, Outcome::Defeat);
    let too_far = within(6).search().endings.remove(0);
    assert!(
        too_far.verdict == Verdict::Unknown
            && too_far.reason.as_ref().unwrap().contains("trigger 3 ended the game first"),
        "{too_far:?}"
    );
}

#[test]
fn an_ordered_convoy() {
    let stage =
        war().slot(P3, SlotType::COMPUTER, 1).unit(P3, "Civilian", L).always("P3", "Set Alliance Status('P1', Ally)");
    let stage = stage.when("P1", "Bring('P1', 'Men', 'L', At least, 1)", "Order('P3', 'Men', 'L', 'Far', move)");
    assert_eq!(
        all_reached(&stage.when("P1", "Bring('P3', 'Civilian', 'Far', At least, 1)", WIN), 2).endings[0].steps.len(),
        2
    );
}

#[test]
fn gather_and_build() {
    all_reached(&war().base().when("P1", "Accumulate('P1', At least, 900, ore); Accumulate('P1', At least, 300, gas); Command('P1', 'Goliath', At least, 3)", WIN), 2);
}

#[test]
fn fetch_an_item() {
    all_reached(
        &war().base().unit(P12, "Data Disc", FAR).when("P1", "Bring('P1', 'Data Disc', 'L', At least, 1)", WIN),
        2,
    );
}

#[test]
fn rescue_then_hold_a_place() {
    let stage = war()
        .slot(P3, SlotType::RESCUE_PASSIVE, 3)
        .units(2, P3, "Medic", FAR)
        .when(
            "P1",
            "Command('P3', 'Medic', At most, 0)",
            "Set Switch('Freed', set); Create Unit('P2', 'Zergling', 6, 'M')",
        )
        .when(
            "P1",
            "Switch('Freed', set); Bring('P1', 'Medic', 'M', At least, 2); Bring('P2', 'Men', 'M', At most, 0)",
            "Set Deaths('P1', 'Cave', Add, 1); Preserve Trigger",
        )
        .when("P1", "Deaths('P1', 'Cave', At least, 200)", WIN)
        .when("P1", "Switch('Won', not set); Command('All players', 'Medic', At most, 1)", "Defeat");
    all_reached(&stage, 3);
    all_reached(&stage.hyper("P2", &[63; 3]), 3);
}

#[test]
fn a_target_that_appears_shielded_in_a_later_phase() {
    let stage = war()
        .when("P1", "Elapsed Time(At least, 300)", "Create Unit('P2', 'Infested Kerrigan', 1, 'Far'); Set Invincibility('P2', 'Men', 'Far', enabled); Wait(0); Set Switch('Here', set)")
        .when("P1", "Switch('Here', set); Deaths('P2', 'Hatchery', At least, 1)", "Set Invincibility('P2', 'Men', 'Far', disabled)")
        .when("P1", "Switch('Here', set); Command('P2', 'Infested Kerrigan', At most, 0)", WIN);
    all_reached(&stage, 2);
}

#[test]
fn a_puzzle_whose_wrong_steps_lose() {
    let mut stage = war();
    for (step, pad) in ["Far", "L", "M"].into_iter().enumerate() {
        let (on_pad, count) = (format!("Bring('P1', 'Men', '{pad}', At least, 1)"), "Deaths('P1', 'Cave'");
        stage = stage.when(
            "P1",
            &format!("{on_pad}; {count}, Exactly, {step})"),
            "Wait(8000); Set Deaths('P1', 'Cave', Add, 1)",
        );
        if step > 0 {
            stage = stage.when("P1", &format!("{on_pad}; {count}, At most, {})", step - 1), "Defeat");
        }
    }
    assert_eq!(all_reached(&stage.when("P1", "Deaths('P1', 'Cave', At least, 3)", WIN), 4).endings[0].steps.len(), 3);
}

#[test]
fn plates_that_must_be_pressed_together() {
    all_reached(&war().when("P1", "Bring('P1', 'Men', 'L', At least, 2); Bring('P1', 'Men', 'M', At least, 1); Bring('P1', 'Men', 'Far', Exactly, 1)", WIN), 2);
}

#[test]
fn defend_then_counter_with_a_defeat_in_each_phase() {
    let stage = war()
        .base()
        .when("P2", "Switch('Counter', not set)", "Set Deaths('P2', 'Cave', Add, 1); Preserve Trigger")
        .when("P2", "Deaths('P2', 'Cave', At least, 400)", "Set Switch('Counter', set)")
        .when("P1", "Switch('Counter', set); Command('P2', 'Buildings', At most, 0)", WIN)
        .when("P1", "Switch('Counter', not set); Command('P1', 'Buildings', At most, 0)", "Defeat")
        .when("P1", "Switch('Counter', set); Command('P1', 'Buildings', At most, 0)", "Defeat");
    all_reached(&stage, 4);
}

#[test]
fn the_obvious_way_is_a_trap() {
    let stage = war()
        .when("P1", "Bring('P1', 'Men', 'L', At least, 1)", "Set Switch('Open', set); Set Switch('Alarm', set)")
        .when("P1", "Bring('P1', 'Men', 'M', At least, 1); Deaths('P2', 'Men', At least, 1)", "Set Switch('Open', set)")
        .when("P1", "Switch('Alarm', set)", "Defeat")
        .when("P1", "Switch('Open', set)", WIN);
    all_reached(&stage, 3);
}

#[test]
fn waves_that_cost_lives_unless_killed() {
    let stage = war()
        .always("P1", "Set Countdown Timer(Set To, 60)")
        .units(2, P1, "Flag", L)
        .when("P1", "Countdown Timer(At most, 0); Bring('P2', 'Men', 'M', At least, 1)", "Remove Unit At Location('P1', 'Flag', 1, 'L'); Preserve Trigger")
        .when("P1", "Bring('P1', 'Flag', 'L', At most, 0)", "Defeat")
        .when("P2", "Countdown Timer(At most, 0)", "Set Countdown Timer(Set To, 60); Create Unit('P2', 'Zergling', 4, 'M'); Set Resources('P2', Add, 1, ore); Preserve Trigger")
        .when("P1", "Accumulate('P2', At least, 9, ore)", WIN);
    all_reached(&stage, 3);
}

#[test]
fn chance_is_tried_with_other_seeds_unless_one_is_given() {
    let stage = running("Set Switch('Coin', randomize)").when("P1", "Switch('Coin', set)", "Victory").when(
        "P1",
        "Switch('Coin', not set)",
        "Defeat",
    );
    assert!(all_reached(&stage, 2).endings[0].script[0]["seed"].is_u64());
    assert_eq!(stage.options(Options::default().with_seed(0)).search().endings[0].verdict, Verdict::Unknown);
}

#[test]
fn a_computers_victory_is_a_defeat_and_its_defeat_is_no_ending() {
    let stage = stage().unit(P2, "Zergling", L).when("P2", "Never", "Defeat").when(
        "P2",
        "Elapsed Time(At least, 9)",
        "Victory",
    );
    let ending = all_reached(&stage, 1).endings.remove(0);
    assert_eq!((ending.trigger, ending.kind), (1, Outcome::Defeat));
}

#[test]
fn a_map_for_humans_alone_is_searched_with_a_rival() {
    let stage = stage().slot(P2, SlotType::HUMAN, 2).byte(Tag::SIDE, 0, 5).byte(Tag::SIDE, 1, 5);
    let stage = stage.when("All Players", "Command('Current Player', 'Buildings', At most, 0)", "Defeat").when(
        "All Players",
        "Command('Non Allied Victory Players', 'Buildings', At most, 0)",
        "Victory",
    );
    assert_eq!(all_reached(&stage, 2).endings[1].script[0]["humans"], serde_json::json!(["PLAYER_1", "PLAYER_2"]));
    assert_eq!(stage.options(Options::default().with_humans([P1])).search().endings[1].verdict, Verdict::Unreachable);
}

#[test]
fn the_nearest_miss_names_where_the_trail_ends() {
    let stage =
        stage().river().unit(P1, "Marine", L).unit(P2, "Hatchery", FAR).when("P1", "Switch('Won', set)", "Victory");
    let ending = stage.when("P1", "Command('P2', 'Buildings', At most, 0)", WIN).search().endings.remove(0);
    let reason = ending.reason.unwrap();
    assert_eq!(ending.verdict, Verdict::Unknown);
    assert!(
        reason.contains(r#"trigger 1, whose Command("Player 2", "Buildings", At most, 0) is false: it is 1"#),
        "{reason}"
    );
    assert!(reason.contains("within range"), "{reason}");
}

#[test]
fn the_budget_is_kept_and_the_result_is_repeatable() {
    let stage = war().always("P1", "Set Deaths('P1', 'Cave', Add, 1); Preserve Trigger").when(
        "P1",
        "Deaths('P1', 'Cave', At least, 30000)",
        WIN,
    );
    let search = |work| Simulator::new(&stage.scenario).search(&SearchOptions::default().with_work(work)).unwrap();
    let short = search(100_000);
    assert!(short.out_of_work && short.work <= 100_000 && short.endings[0].verdict == Verdict::Unknown);
    assert_eq!(short, search(100_000));
    assert_eq!(search(100_000_000).endings[0].verdict, Verdict::Reached);
    assert!(search(0).endings.iter().all(|ending| ending.verdict == Verdict::Unknown));
}
