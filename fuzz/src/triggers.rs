//! A compact form of trigger records. A real one has 2400 bytes, nearly all unused, where mutations would be wasted.
//!
//! Each trigger is its number of conditions, its number of actions, two owners, its flags, its next action, and then
//! those conditions and actions as they are in a map.

use star_edit_chk::{ActionRecord, ConditionRecord, IntoBytes, TriggerRecord};
use star_edit_triggers::table::List;

/// The records that `compact` stands for.
pub fn expand(mut compact: &[u8]) -> Vec<TriggerRecord> {
    let mut records = Vec::new();
    while let Some(&[conditions, actions, owner, other_owner, flags, next_action]) = compact.first_chunk() {
        compact = &compact[6..];
        let mut record = TriggerRecord { flags: u32::from(flags).into(), next_action, ..TriggerRecord::default() };
        record.owners[usize::from(owner) % 27] = 1;
        record.owners[usize::from(other_owner) % 27] = 1 + other_owner / 128;
        let conditions = record.conditions[..usize::from(conditions) % 17].as_mut_bytes();
        for list in [conditions, record.actions[..usize::from(actions) % 65].as_mut_bytes()] {
            let (bytes, rest) = compact.split_at(list.len().min(compact.len()));
            list[..bytes.len()].copy_from_slice(bytes);
            compact = rest;
        }
        records.push(record);
    }
    records
}

/// For each type of condition and of action, a trigger that has it, with plausible values.
pub fn seeds() -> Vec<Vec<u8>> {
    let id_of = |key: &str, list: List| list.find(key).unwrap().id();
    let with_conditions = List::Conditions.rows().iter().map(|row| (row.id(), id_of("victory", List::Actions)));
    let with_actions = List::Actions.rows().iter().map(|row| (id_of("always", List::Conditions), row.id()));
    let compact = |(condition, action)| {
        let (one, none) = (1.into(), 0.into());
        let condition = ConditionRecord { id: condition, location: one, amount: one, ..ConditionRecord::default() };
        let action = ActionRecord {
            id: action,
            location: one,
            text: one,
            time: one,
            player: none,
            argument: 2.into(),
            modifier: 7,
            ..ActionRecord::default()
        };
        [&[1, 1, 0, 0, 0, 0], condition.as_bytes(), action.as_bytes()].concat()
    };
    with_conditions.chain(with_actions).map(compact).collect()
}
