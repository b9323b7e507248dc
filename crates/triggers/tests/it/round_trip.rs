//! Any record survives JSON, TrigEdit text and the typed form.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use star_edit_chk::{ActionRecord, ConditionRecord, IntoBytes, Scenario, TriggerList, TriggerRecord};
use star_edit_triggers::input::{Place, Problem};
use star_edit_triggers::table::List;
use star_edit_triggers::{Action, BriefingAction, Printer, Statement, Trigger, trigedit};
use zerocopy::FromBytes;

use crate::support::{self, STRINGS, from_text, scenario};

fn check<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    };
    let passes = |value| {
        test(value);
        Ok(())
    };
    TestRunner::new(config).run(&strategy, passes).unwrap();
}

/// Mostly values that have names, and sometimes anything.
fn field() -> impl Strategy<Value = u32> + Clone {
    let (string, script) = (0..=STRINGS.len() as u32 + 1, Just(u32::from_le_bytes(*b"Suic")));
    prop_oneof![6 => 0..12u32, 3 => string, 2 => 0..260u32, 1 => any::<u32>(), 1 => script]
}

/// The offset and size of each field but the id, flags and mask.
const CONDITION: [(usize, usize); 6] = [(0, 4), (4, 4), (8, 4), (12, 2), (14, 1), (16, 1)];
const ACTION: [(usize, usize); 8] = [(0, 4), (4, 4), (8, 4), (12, 4), (16, 4), (20, 4), (24, 2), (27, 1)];

/// The bytes of an entry with this id, every field filled in.
fn entry(list: List, id: impl Strategy<Value = u8>) -> impl Strategy<Value = Vec<u8>> {
    let flags = prop_oneof![4 => Just(0u8), 3 => Just(4), 1 => Just(2), 1 => any::<u8>()];
    let mask = prop_oneof![6 => Just(0u16), 2 => Just(0x4353), 1 => any::<u16>()];
    (id, prop::array::uniform8(field()), flags, mask).prop_map(move |(id, values, flags, mask)| {
        let (size, places, id_at, flags_at) =
            if list == List::Conditions { (20, &CONDITION[..], 15, 17) } else { (32, &ACTION[..], 26, 28) };
        let mut bytes = vec![0; size];
        for (&(offset, width), value) in places.iter().zip(values) {
            bytes[offset..offset + width].copy_from_slice(&value.to_le_bytes()[..width]);
        }
        (bytes[id_at], bytes[flags_at]) = (id, flags);
        bytes[size - 2..].copy_from_slice(&mask.to_le_bytes());
        bytes
    })
}

fn survives<A: Statement<Record = ActionRecord>>(scenario: &Scenario<'_>, list: TriggerList, record: &TriggerRecord) {
    let (printer, typed) = (Printer::new(scenario, list), Trigger::<A>::from_record(record));
    // Compared as bytes, so that a loss in the typed form cannot hide one elsewhere.
    let assert_same = |other: &TriggerRecord, through: &str| {
        let [before, after] = [record, other].map(|record| {
            let mut record = *record;
            record.conditions.iter_mut().for_each(|condition| condition.flags &= !0x1C);
            for action in &mut record.actions {
                let shows_text = list == TriggerList::Triggers && matches!(action.id, 7 | 9);
                action.flags &= if shows_text { !0x18 } else { !0x1C };
            }
            record
        });
        assert!(before == after, "changed through {through}");
    };
    assert_same(&typed.to_record().unwrap(), "the typed form");
    let text = printer.trigedit([record]);
    let read = from_text(scenario, list, &text);
    assert_same(&read[0], &text);
    assert_eq!(printer.trigedit(&read), text);
    assert!(!text.contains(|character: char| character.is_control() && !matches!(character, '\n' | '\t')), "{text}");
    #[cfg(feature = "serde")]
    {
        let json = printer.json(record);
        let read = support::from_json(scenario, list, &json);
        assert_same(&read, &json.to_string());
        assert_eq!(printer.json(&read), json);
    }
    assert_eq!(printer.summary(record).actions.len(), record.listed_actions().len());
}

fn survives_in(scenario: &Scenario<'_>, list: List, record: &TriggerRecord) {
    match list {
        List::BriefingActions => survives::<BriefingAction>(scenario, TriggerList::Briefing, record),
        _ => survives::<Action>(scenario, TriggerList::Triggers, record),
    }
}

#[test]
fn every_type_survives_with_and_without_stray_data() {
    let scenario = scenario();
    for row in List::ALL.iter().flat_map(|list| list.rows()) {
        let list = row.list();
        check(if row.args().is_empty() { 2 } else { 20 }, entry(list, Just(row.id())), |bytes| {
            let mut record = TriggerRecord::default();
            record.owners[0] = 1;
            record.conditions[0].id = 13;
            match list {
                List::Conditions => record.conditions[0] = ConditionRecord::read_from_bytes(&bytes).unwrap(),
                _ => record.actions[0] = ActionRecord::read_from_bytes(&bytes).unwrap(),
            }
            let tidy = match list {
                List::BriefingActions => Trigger::<BriefingAction>::meaning_of(&record).to_record(),
                _ => Trigger::<Action>::meaning_of(&record).to_record(),
            };
            survives_in(&scenario, list, &record);
            survives_in(&scenario, list, &tidy.unwrap());
        });
    }
}

#[test]
fn whole_records_survive_with_gaps_unknown_ids_and_odd_tails() {
    let scenario = scenario();
    let entries = |list| {
        let id = prop_oneof![1 => Just(0u8), 2 => Just(3), 1 => Just(13), 6 => 1..60u8, 1 => any::<u8>()];
        prop::collection::vec(prop::option::weighted(0.9, (entry(list, id), any::<bool>())), 0..5)
    };
    let tail = prop::collection::vec((0..32usize, prop_oneof![Just(1u8), Just(4), Just(8), any::<u8>()]), 0..4);
    let lists = prop_oneof![Just(List::Actions), Just(List::BriefingActions)];
    check(
        300,
        (lists, entries(List::Conditions), entries(List::Actions), tail),
        |(list, conditions, actions, tail)| {
            let mut record = TriggerRecord::default();
            let bytes = record.as_mut_bytes();
            for (start, size, id_at, entries) in [(0, 20, 15, conditions), (320, 32, 26, actions)] {
                for (slot, entry) in bytes[start..].chunks_mut(size).zip(entries) {
                    match entry {
                        Some((entry, true)) => slot.copy_from_slice(&entry),
                        Some((entry, false)) => slot[id_at] = entry[id_at],
                        None => {}
                    }
                }
            }
            tail.into_iter().for_each(|(at, byte)| bytes[2368 + at] = byte);
            survives_in(&scenario, list, &record);
        },
    );
}

#[test]
fn random_bytes_survive() {
    let scenario = scenario();
    check(6, prop::collection::vec(any::<u8>(), 2400), |bytes| {
        let record = TriggerRecord::read_from_bytes(&bytes).unwrap();
        survives_in(&scenario, List::Actions, &record);
        survives_in(&scenario, List::BriefingActions, &record);
    });
}

#[test]
fn damaged_text_is_read_or_refused_with_a_place_inside_it() {
    let scenario = scenario();
    let pieces = "\" \\ \\x \\x0 ( ) { } ; : , /* // \n \r é - 0x Trigger( Flags: Memory Custom <00> 99999999999";
    let pieces = prop::sample::select(pieces.split(' ').collect::<Vec<_>>());
    check(400, prop::collection::vec((any::<prop::sample::Index>(), 0..12usize, pieces), 1..5), |edits| {
        let mut text: Vec<char> = crate::trigedit::SAMPLE.chars().collect();
        for (at, removed, piece) in edits {
            let at = at.index(text.len());
            text.splice(at..(at + removed).min(text.len()), piece.chars());
        }
        let text: String = text.into_iter().collect();
        match trigedit::read(&scenario, &text) {
            Ok(document) => {
                support::link(document.triggers).iter().for_each(|r| survives_in(&scenario, List::Actions, r))
            }
            Err(error) => {
                let lines = text.split(['\n', '\r']).count();
                let is_inside = |problem: &Problem| matches!(problem.place, Place::Text { line, .. } if line <= lines);
                assert!(!error.problems().is_empty() && error.problems().iter().all(is_inside), "{error}");
            }
        }
    });
}
