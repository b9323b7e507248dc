//! Deaths, kills, scores, resources, switches and the conditions that rank players.

use serde_json::json;
use star_edit_chk::{SlotType, SwitchId, UnitStates};
use star_edit_playtest::Options;

use crate::stage::*;

fn skirmish() -> Stage {
    stage().units(2, P1, "Marine", L).unit(P2, "Zergling", M)
}

#[test]
fn a_shot_counts_a_death_a_kill_and_points() {
    assert!(skirmish().holds_after(
        &json!([{"do": "kill", "player": "P2"}]),
        "Deaths('P2', 'Zergling', Exactly, 1); Deaths('P2', 'Men', Exactly, 1); Deaths('P2', 'Any unit', Exactly, 1);
         Deaths('P2', 'Buildings', Exactly, 0); Kill('P1', 'Zergling', Exactly, 1); Score('P1', Kills, Exactly, 50)"
    ));
    assert!(skirmish().unit(P2, "Hatchery", FAR).holds_after(
        &json!([{"do": "kill", "player": "P2", "unit": "Buildings"}]),
        "Deaths('P2', 'Factories', Exactly, 1); Kill('P1', 'Any unit', Exactly, 1); Score('P1', Razings, Exactly, 900)"
    ));
}

#[test]
fn what_a_trigger_destroys_is_not_counted() {
    for action in [
        "Kill Unit('P2', 'Men')",
        "Remove Unit('P2', 'Men')",
        "Kill Unit At Location('P2', 'Men', 1, 'M')",
        "Remove Unit At Location('P2', 'Men', All, 'M')",
    ] {
        let conditions = "Command('P2', 'Men', Exactly, 0); Deaths('P2', 'Men', Exactly, 0); Kill('P1', 'Men', Exactly, 0); Score('P1', Total, Exactly, 0)";
        assert!(skirmish().always("P1", action).holds("P1", conditions), "{action}");
    }
}

#[test]
fn an_allys_unit_is_a_kill_but_ones_own_is_not_and_the_departed_get_nothing() {
    let own = json!([{"do": "kill", "player": "P1", "count": 1, "killer": "P1"}]);
    assert!(skirmish().holds_after(&own, "Deaths('P1', 'Men', Exactly, 1); Kill('P1', 'Men', Exactly, 0)"));
    let allied = skirmish().always("P1", "Set Alliance Status('P2', Ally)");
    assert!(allied.holds_after(&json!([{"do": "kill", "player": "P2"}]), "Kill('P1', 'Men', Exactly, 1)"));
    let parting_shot = json!([{"do": "kill", "player": "P1", "count": 1, "killer": "P2", "force": true}]);
    assert!(
        skirmish()
            .always("P2", "Defeat")
            .holds_after(&parting_shot, "Deaths('P1', 'Men', Exactly, 1); Kill('P2', 'Men', Exactly, 0)")
    );
}

#[test]
fn a_hallucination_dies_uncounted_and_passengers_die_counted() {
    let stage = stage().unit(P1, "Marine", L).unit_in_state(P2, "Zealot", M, UnitStates::HALLUCINATED);
    assert!(stage.holds_after(
        &json!([{"do": "kill", "player": "P2"}]),
        "Deaths('P2', 'Men', Exactly, 0); Kill('P1', 'Men', Exactly, 0)"
    ));
    let shot_down = json!([{"do": "load", "unit": "Marine", "into": "Dropship"}, {"do": "kill", "player": "P1", "unit": "Dropship"}]);
    assert!(
        skirmish()
            .unit(P1, "Dropship", L)
            .unit(P2, "Hydralisk", M)
            .holds_after(&shot_down, "Kill('P2', 'Men', Exactly, 3)")
    );
}

#[test]
fn classes_have_death_counters_of_their_own() {
    let nine = running("Set Deaths('P1', 'Marine', Set To, 9)");
    assert!(nine.holds("P1", "Deaths('P1', 'Men', Exactly, 0); Deaths('P1', 'Any unit', Exactly, 0)"));
    let four = nine.always("P1", "Set Deaths('P1', 'Men', Set To, 4); Set Deaths('P1', 'Any unit', Set To, 7)");
    assert!(four.holds(
        "P1",
        "Deaths('P1', 'Men', Exactly, 4); Deaths('P1', 'Any unit', Exactly, 4); Deaths('P1', 'Marine', Exactly, 9)"
    ));
}

#[test]
fn adding_wraps_and_subtracting_stops_at_zero() {
    for (start, change, result) in [(4_294_967_295_u32, "Add, 2", 1), (3, "Subtract, 10", 0)] {
        let deaths = running(&format!("Set Deaths('P1', 'Cave', Set To, {start}); Set Deaths('P1', 'Cave', {change})"));
        assert!(deaths.holds("P1", &format!("Deaths('P1', 'Cave', Exactly, {result})")));
        let ore = running(&format!("Set Resources('P1', Set To, {start}, ore); Set Resources('P1', {change}, ore)"));
        assert!(ore.holds("P1", &format!("Accumulate('P1', Exactly, {result}, ore)")));
    }
}

#[test]
fn each_member_gets_the_whole_amount_and_conditions_read_the_sum() {
    let stage = running("Set Resources('All players', Add, 25, ore and gas)");
    assert!(stage.holds("P1", "Accumulate('P1', Exactly, 25, ore); Accumulate('P2', Exactly, 25, gas); Accumulate('All players', Exactly, 100, ore and gas)"));
}

#[test]
fn a_summed_score_is_written_in_shares() {
    let total = running("Set Score('P1', Add, 10, Total)");
    assert!(total.holds(
        "P1",
        "Score('P1', Razings, Exactly, 3); Score('P1', Total, Exactly, 12); Score('P1', Custom, Exactly, 0)"
    ));
    assert!(
        running("Set Score('P1', Add, 10, Units and buildings)")
            .holds("P1", "Score('P1', Units, Exactly, 5); Score('P1', Buildings, Exactly, 5)")
    );
    assert!(
        running("Set Score('P1', Add, 7, Custom); Create Unit('P1', 'Marine', 1, 'L')")
            .holds("P1", "Score('P1', Total, Exactly, 57)")
    );
}

#[test]
fn ties_are_most_and_least() {
    let ranks = "Command the Most('Men'); Commands the Most At('Men', 'L'); Most Kills('Men'); Highest Score(Total); Most Resources(ore);
        Command the Least('Men'); Command the Least At('Men', 'L'); Least Kills('Men'); Lowest Score(Total); Least Resources(ore)";
    assert!(stage().holds("P1", ranks) && stage().holds("P2", ranks));
}

#[test]
fn rescuable_slots_are_ranked_too() {
    let stage = running("Set Resources('P1', Set To, 10, ore); Set Resources('P2', Set To, 20, ore)");
    assert!(stage.holds("P1", "Least Resources(ore)") && !stage.holds("P1", "Most Resources(ore)"));
    assert!(!stage.slot(P3, SlotType::RESCUE_PASSIVE, 3).holds("P1", "Least Resources(ore)"));
}

#[test]
fn ranks_count_finished_units() {
    let stage = stage().unit(P1, "Supply Depot", L).units(2, P2, "Supply Depot", FAR);
    let stage = stage.when("All Players", "Elapsed Time(At least, 9); Command the Most('Supply Depot')", "mark a");
    let report =
        stage.passes(json!([{"do": "build", "unit": "Supply Depot", "count": 2, "finished": false, "force": true}]));
    assert_eq!(
        report.timeline.iter().filter(|entry| entry.trigger.is_some()).map(|entry| entry.player).collect::<Vec<_>>(),
        [P2]
    );
}

#[test]
fn the_briefing_condition_unknown_ids_and_unknown_comparisons_are_false() {
    let changed = |change: fn(&mut star_edit_chk::ConditionRecord)| {
        stage()
            .when("P1", "Elapsed Time(At least, 0)", "mark a")
            .patch(|record| change(&mut record.conditions[0]))
            .idle()
    };
    assert!(changed(|condition| condition.id = 13).timeline.is_empty());
    assert!(changed(|condition| condition.comparison = 2).timeline.is_empty());
    let unknown = changed(|condition| condition.id = 99);
    assert!(
        unknown.timeline.is_empty() && unknown.assumptions.iter().any(|note| note.contains("older versions crash"))
    );
    assert_eq!(changed(|condition| condition.unit = 7.into()).timeline.len(), 1, "a stray field changes nothing");
}

#[test]
fn switches_start_cleared() {
    assert!(stage().at(2, |game| (0..256).all(|switch| !game.switch(SwitchId(switch)))));
}

#[test]
fn each_randomize_takes_one_number_of_a_sequence_that_all_players_share() {
    let randomize =
        |switches: std::ops::Range<u32>| switches.map(|n| format!("Set Switch({n}, randomize);")).collect::<String>();
    let stage = running(&randomize(0..6)).always("P2", &randomize(6..12)).options(Options::default().with_seed(1));
    let sequence = std::iter::successors(Some(1_u32), |x| Some(x.wrapping_mul(22_695_477).wrapping_add(1))).skip(1);
    let expected: Vec<bool> = sequence.take(12).map(|x| x & 1 << 23 != 0).collect();
    assert!(expected.contains(&true) && expected.contains(&false));
    assert_eq!(stage.at(2, |game| (0..12).map(|n| game.switch(SwitchId(n))).collect::<Vec<_>>()), expected);
}
