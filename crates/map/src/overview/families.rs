//! Triggers that test the same kinds of things and do the same kinds of things.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use star_edit_triggers::{Action, Condition, Printer, Statement};

use super::page::{Line, Section, ranges, tidy};
use super::{Live, is_bookkeeping, owner_names};
use crate::Map;

/// The kinds of actions that are named for one family.
const MOST_ACTIONS: usize = 5;
/// The characters that are shown of a family's sample condition.
const CONDITION_LENGTH: usize = 70;

/// What the members of a family have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    conditions: BTreeSet<&'static str>,
    actions: BTreeSet<&'static str>,
    is_preserved: bool,
    is_hyper: bool,
}

fn name(entry: &impl Statement) -> &'static str {
    entry.row().map_or("Unknown", |row| row.editor_name())
}

fn likeness(trigger: &Live) -> Likeness {
    Likeness {
        conditions: trigger.conditions.iter().map(name).collect(),
        actions: trigger.actions.iter().filter(|&&action| !is_bookkeeping(action)).map(name).collect(),
        is_preserved: trigger.is_preserved,
        is_hyper: trigger.is_hyper,
    }
}

/// The families, the largest first. A trigger that is like no other is a family of one.
pub(super) fn section<'a>(map: &'a Map, live: &'a [Live], printer: &'a Printer) -> Section<'a> {
    let mut by_likeness = BTreeMap::<Likeness, Vec<&Live>>::new();
    for trigger in live {
        by_likeness.entry(likeness(trigger)).or_default().push(trigger);
    }
    let mut families: Vec<Vec<&Live>> = by_likeness.into_values().collect();
    families.sort_by_key(|members| (Reverse(members.len()), members[0].index));
    let lines = families
        .into_iter()
        .map(move |members| Line { position: members[0].index, text: describe(map, &members, printer) });
    Section::new("Families of similar triggers (owners), each told by its first", "smaller families", 6, lines)
}

fn describe(map: &Map, members: &[&Live], printer: &Printer) -> String {
    let first = members[0];
    let indices: Vec<usize> = members.iter().map(|member| member.index).collect();
    let owners: BTreeSet<_> = members.iter().flat_map(|member| member.owners.iter().copied()).collect();
    let repeats = if first.is_preserved { "; repeats" } else { "" };
    let head = format!("{} ({}{repeats})", ranges(&indices), owner_names(owners));
    if first.is_hyper && first.conditions.iter().all(|&condition| condition == Condition::Always) {
        return format!("{head}: hyper triggers, which make all triggers run every other frame");
    }
    let label = first.label(map).map(|label| format!(" {label}")).unwrap_or_default();
    format!("{head}{label}: {} -> {}", conditions(first, printer), actions(first))
}

/// The most telling condition in full, and the kinds of the others. Switches have their own section.
fn conditions(trigger: &Live, printer: &Printer) -> String {
    let lines = trigger.condition_lines(printer);
    let is_telling = |condition: &Condition| !matches!(condition, Condition::Switch { .. } | Condition::Always);
    let sample = trigger.conditions.iter().position(is_telling).unwrap_or(0);
    let Some(line) = lines.get(sample) else { return "Always()".to_owned() };
    let others = trigger.conditions.iter().enumerate().filter(|&(position, _)| position != sample);
    let mut parts = vec![tidy(line, CONDITION_LENGTH)];
    parts.extend(tally(others.map(|(_, condition)| name(condition))));
    parts.join(", ")
}

fn actions(trigger: &Live) -> String {
    let shown = |action: &&Action| !is_bookkeeping(**action);
    let mut parts = tally(trigger.actions.iter().filter(shown).map(name));
    if parts.len() > MOST_ACTIONS {
        parts.truncate(MOST_ACTIONS);
        parts.push("...".to_owned());
    }
    parts.join(", ")
}

/// Each name once, in the order of first use, with its number if that is more than one.
fn tally(names: impl Iterator<Item = &'static str>) -> Vec<String> {
    let mut counts: Vec<(&str, usize)> = Vec::new();
    for name in names {
        match counts.iter_mut().find(|(known, _)| *known == name) {
            Some((_, count)) => *count += 1,
            None => counts.push((name, 1)),
        }
    }
    let word = |(name, count): (&str, usize)| if count == 1 { name.to_owned() } else { format!("{name} x{count}") };
    counts.into_iter().map(word).collect()
}
