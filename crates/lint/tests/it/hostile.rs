//! No map makes a run panic, and a run always gives the same report.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use star_edit_chk::{ActionRecord, ConditionRecord, IntoBytes, Tag, TriggerRecord};
use star_edit_lint::MapKind;

use crate::stage::Stage;

/// Mostly small, so that entries name things that exist, and sometimes extreme.
fn number() -> impl Strategy<Value = u32> {
    prop_oneof![6 => 0..6u32, 3 => 0..28u32, 1 => Just(64), 1 => Just(u32::MAX), 1 => any::<u32>()]
}

fn unit() -> impl Strategy<Value = u16> {
    prop_oneof![4 => 0..233u16, 4 => 229..233u16, 1 => any::<u16>()]
}

fn condition() -> impl Strategy<Value = ConditionRecord> {
    (1..25u8, [number(), number(), number()], unit(), prop::sample::select(&[0, 1, 2, 3, 10][..])).prop_map(
        |(id, numbers, unit, comparison)| {
            let [location, player, amount] = numbers.map(Into::into);
            ConditionRecord { id, location, player, amount, unit: unit.into(), comparison, ..Default::default() }
        },
    )
}

fn action() -> impl Strategy<Value = ActionRecord> {
    (1..61u8, [number(), number(), number(), number(), number()], unit(), 0..12u8).prop_map(
        |(id, numbers, unit, modifier)| {
            let [location, text, time, player, argument] = numbers.map(Into::into);
            // A memory write would switch most rules off.
            let (player, unit) = if id == 45 { ((numbers[3] % 27).into(), unit % 233) } else { (player, unit) };
            ActionRecord {
                id,
                location,
                text,
                sound: text,
                time,
                player,
                argument,
                kind: unit.into(),
                modifier,
                ..Default::default()
            }
        },
    )
}

fn trigger() -> impl Strategy<Value = TriggerRecord> {
    let lists = (prop::collection::vec(condition(), 0..3), prop::collection::vec(action(), 0..8));
    (lists, prop::sample::select(&[0, 1, 2, 17, 18, 26][..]), prop::sample::select(&[0, 0, 4, 4, 1, 6][..])).prop_map(
        |((conditions, actions), owner, flags)| {
            let mut record = TriggerRecord::default();
            record.conditions[..conditions.len()].copy_from_slice(&conditions);
            record.actions[..actions.len()].copy_from_slice(&actions);
            record.owners[owner] = 1;
            record.flags.set(flags);
            record
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_triggers_on_a_damaged_map_are_judged(
        triggers in prop::collection::vec(trigger(), 0..40),
        damage in prop::collection::vec((0..7usize, 0..100usize, prop_oneof![0..8u8, Just(0x7F), Just(0x80), any::<u8>()]), 0..24),
    ) {
        let mut stage = Stage::new("");
        stage.tamper(|scenario| {
            *scenario.section_mut(Tag::TRIG) = triggers.as_bytes().into();
            let mut briefing = triggers.clone();
            briefing.iter_mut().for_each(|record| record.conditions[0].id = 13);
            *scenario.section_mut(Tag::MBRF) = briefing.as_bytes().into();
            for (section, offset, byte) in damage {
                let tag = [Tag::MRGN, Tag::MRGN, Tag::UNIT, Tag::OWNR, Tag::SIDE, Tag::FORC, Tag::STR][section];
                let bytes = scenario.section_mut(tag);
                let length = bytes.len();
                bytes[offset % length] = byte;
            }
        });
        let linter = stage.linter().judged_as(MapKind::Mission);
        let report = linter.check();
        prop_assert_eq!(&report, &linter.check());
        for finding in &report.findings {
            prop_assert!(!finding.message.contains(char::is_control), "{finding:?}");
            prop_assert!(finding.trigger.or(finding.briefing).is_none_or(|index| index < triggers.len()));
        }
    }
}
