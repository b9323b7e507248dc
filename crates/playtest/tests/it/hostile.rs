//! Random missions and random scripts: nothing panics, and nothing that is proved impossible ever happens.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::{Value, json};
use star_edit_chk::{
    ActionRecord, ConditionRecord, IntoBytes, Rect, Scenario, SlotType, Tag, TriggerRecord, UnitStates,
};
use star_edit_playtest::{Options, Outcome, Script, SearchOptions, Simulator, Verdict};

use crate::stage::*;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() }
}

fn group() -> impl Strategy<Value = u32> {
    select(vec![0, 0, 0, 1, 1, 1, 2, 3, 11, 12, 13, 13, 14, 15, 16, 17, 18, 19, 26])
}

fn unit() -> impl Strategy<Value = u16> {
    select(vec![0, 0, 7, 11, 37, 37, 65, 72, 106, 131, 151, 176, 215, 228, 229, 230, 231, 232])
}

fn location() -> impl Strategy<Value = u32> {
    select(vec![0, 1, 1, 2, 2, 3, 3, 64, 200])
}

fn condition() -> impl Strategy<Value = ConditionRecord> {
    let id = prop_oneof![1..25_u8, select(vec![2, 3, 11, 15])];
    (id, group(), unit(), location(), select(vec![0, 0, 1, 10]), 0..4_u32, 0..3_u8).prop_map(
        |(id, group, unit, location, how, amount, subject)| {
            let comparison = if id == 11 { 2 + how % 2 } else { how };
            let (player, unit, location, amount) = (group.into(), unit.into(), location.into(), amount.into());
            ConditionRecord { id, player, unit, location, comparison, amount, subject, ..Default::default() }
        },
    )
}

fn action() -> impl Strategy<Value = ActionRecord> {
    let id = prop_oneof![1..61_u8, select(vec![3, 13, 15, 25, 38, 39, 43, 44, 45, 48, 57])];
    (id, group(), unit(), location(), 0..4_u32, 0..3_u8, select(vec![*b"Rscu", *b"Ally", *b"Suic", *b"ExTr"])).prop_map(
        |(id, group, unit, location, number, choice, script)| ActionRecord {
            id,
            player: group.into(),
            kind: if matches!(id, 26 | 27 | 57) { choice.into() } else { unit }.into(),
            location: location.into(),
            argument: if matches!(id, 15 | 16) { u32::from_le_bytes(script) } else { number }.into(),
            time: (number * 300).into(),
            modifier: choice
                + if matches!(id, 14 | 26 | 27 | 45) {
                    7
                } else if matches!(id, 13 | 43) {
                    4
                } else {
                    0
                },
            ..Default::default()
        },
    )
}

fn trigger() -> impl Strategy<Value = TriggerRecord> {
    (
        select(vec![0, 0, 1, 2, 3, 17, 18]),
        prop::collection::vec(condition(), 0..3),
        prop::collection::vec(action(), 1..4),
    )
        .prop_map(|(owner, conditions, actions)| {
            let mut record = TriggerRecord::default();
            record.owners[owner] = 1;
            record.conditions[..conditions.len()].copy_from_slice(&conditions);
            record.actions[..actions.len()].copy_from_slice(&actions);
            record
        })
}

fn event() -> impl Strategy<Value = Value> {
    let names = select(vec!["Marine", "SCV", "Zergling", "Zealot", "Dropship", "Hatchery", "Flag", "Zerg Cerebrate"]);
    (0..8, select(vec!["P1", "P1", "P2", "P3", "P4"]), names, select(vec!["L", "M", "Far"])).prop_map(
        |(verb, player, unit, place)| match verb {
            0 | 1 => json!({"do": "move", "player": player, "to": place}),
            2 => json!({"do": "kill", "player": player, "unit": unit}),
            3 => json!({"do": "kill", "player": player}),
            4 => json!({"do": "build", "player": player, "unit": unit, "location": place}),
            5 => json!({"do": "load", "unit": unit, "into": if unit == "Flag" { "SCV" } else { "Dropship" }}),
            6 => json!({"do": "rescue"}),
            _ => json!({"do": "gather", "ore": 3, "gas": 2}),
        },
    )
}

fn board(triggers: &[TriggerRecord], has_base: bool) -> Scenario<'static> {
    static BARE: std::sync::LazyLock<Stage> = std::sync::LazyLock::new(|| {
        let players = stage().river().slot(P3, SlotType::RESCUE_PASSIVE, 1).slot(P4, SlotType::HUMAN, 1);
        let units =
            players.units(2, P1, "Marine", L).units(2, P2, "Zergling", M).unit(P3, "Zealot", M).unit(P4, "Marine", FAR);
        units
            .unit(P2, "Hatchery", FAR)
            .unit_in_state(P2, "Zerg Cerebrate", M, UnitStates::INVINCIBLE)
            .unit(P12, "Flag", L)
    });
    let mut scenario = if has_base { BARE.clone().base() } else { BARE.clone() }.scenario;
    *scenario.section_mut(Tag::TRIG) = triggers.as_bytes().to_vec();
    scenario
}

proptest! {
    #![proptest_config(config(250))]

    #[test]
    fn what_is_proved_impossible_never_happens(
        triggers in prop::collection::vec(trigger(), 1..12), events in prop::collection::vec(event(), 0..10), has_base: bool, together: bool,
    ) {
        let scenario = board(&triggers, has_base);
        let simulator = Simulator::new(&scenario);
        let options = Options::default().until(50).with_humans([P1, P4].into_iter().take(1 + usize::from(together)));
        let script = Script::from_json(&events.into(), &scenario).unwrap();
        let report = simulator.play(&script, &options).unwrap();
        let decided = report.timeline.iter().find(|entry| entry.action == "result" && entry.player == P1).map_or(u32::MAX, |entry| entry.frame);
        let possible = simulator.possibilities().unwrap();
        for trigger in report.timeline.iter().filter(|entry| entry.frame <= decided).filter_map(|entry| entry.trigger) {
            prop_assert_eq!(possible.why_never(trigger), None);
        }
        (0..triggers.len()).for_each(|trigger| drop(possible.why_never(trigger)));
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn damaged_maps_are_played_without_a_panic(
        triggers in prop::collection::vec(trigger(), 4..12),
        events in prop::collection::vec(event(), 0..6),
        damage in prop::collection::vec((0..4_usize, any::<prop::sample::Index>(), select(vec![0_u8, 1, 12, 0x7F, 0x80, 0xFF])), 0..60),
        extreme in prop::array::uniform4(select(vec![i32::MIN, -1, 0, 500, i32::MAX])),
    ) {
        let mut stage = Stage { scenario: board(&triggers, true), options: Options::default() };
        let script = Script::from_json(&events.into(), &stage.scenario).unwrap();
        stage = stage.location(2, |location| location.set_bounds(Rect::new(extreme[0], extreme[1], extreme[2], extreme[3])));
        for (section, index, value) in damage {
            let bytes = stage.scenario.section_mut([Tag::TRIG, Tag::TRIG, Tag::UNIT, Tag::FORC][section]);
            let at = index.index(bytes.len());
            // Only the first entries of a trigger are in use.
            bytes[if section < 2 { at - at % 2400 + section * 320 + at % 60 } else { at }] = value;
        }
        let (simulator, options) = (Simulator::new(&stage.scenario), Options::default().until(40));
        let report = simulator.play(&script, &options).unwrap();
        prop_assert_eq!(report.outcome == Outcome::None, report.end_screen_frame.is_none());
        replay(&stage.scenario, &simulator.search(&SearchOptions::default().with_game(options).with_work(100_000)).unwrap());
    }
}

/// The search replays its scripts itself, so this also holds them against the proof, and sees that enough are found.
#[test]
fn many_random_endings_are_reached_and_none_that_the_proof_rules_out() {
    const MISSIONS: usize = 40;
    let mut runner = TestRunner::new(config(1));
    let missions = (prop::collection::vec(trigger(), 3..10), any::<bool>());
    let mut reached_by_events = 0;
    let mut reached = 0;
    for _ in 0..MISSIONS {
        let (mut triggers, has_base) = missions.new_tree(&mut runner).unwrap().current();
        triggers[0].actions[0].id = 1;
        triggers[1].actions[0].id = 2;
        let scenario = board(&triggers, has_base);
        let simulator = Simulator::new(&scenario);
        let options = SearchOptions::default().with_game(Options::default().until(100)).with_work(300_000);
        let search = simulator.search(&options).unwrap();
        replay(&scenario, &search);
        let possible = simulator.possibilities().unwrap();
        for ending in search.endings.iter().filter(|ending| ending.verdict == Verdict::Reached) {
            assert_eq!(possible.why_never(ending.trigger), None);
            reached += 1;
            reached_by_events += usize::from(!ending.steps.is_empty());
        }
    }
    assert!(reached >= MISSIONS / 2 && reached_by_events > 0, "{reached} reached, {reached_by_events} by events");
}
