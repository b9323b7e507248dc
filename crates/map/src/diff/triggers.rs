//! Triggers and briefings by what they do.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::rc::Rc;

use star_edit_chk::{IntoBytes, Scenario, StringId, TriggerList, TriggerRecord};
use star_edit_triggers::table::Value;
use star_edit_triggers::{
    Action, Briefing, BriefingAction, Condition, Entry, Group, Printer, Statement, Trigger, TriggerFlags,
};

use super::facts::{self, Fact};
use super::{Change, ChangeKind, Lines, Section, align};
use crate::Map;

/// How far apart, among the triggers that found no equal, an old and a new version of one are looked for.
const NEARBY: usize = 8;

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// A line of a trigger.
enum Step {
    Head { owners: Vec<Group>, flags: TriggerFlags, next_action: u8 },
    If(Entry<Condition>),
    Do(Entry<Action>),
    Brief(Entry<BriefingAction>),
}

/// A trigger without what makes no difference: Always conditions, and which of the two ways it is preserved in.
pub(super) struct Script(Vec<Step>);

impl Script {
    pub(super) fn of(record: &TriggerRecord, list: TriggerList) -> Self {
        let trigger: Trigger = Trigger::meaning_of(record);
        let mut flags: TriggerFlags = trigger.flags.iter_names().map(|(_, flag)| flag).collect();
        let next_action = if flags.contains(TriggerFlags::RUNNING) { trigger.next_action } else { 0 };
        let mut steps = Vec::new();
        if list == TriggerList::Briefing {
            steps.extend(Briefing::meaning_of(record).actions.into_iter().map(Step::Brief));
        } else {
            flags.set(TriggerFlags::PRESERVED, trigger.is_preserved());
            steps.extend(
                trigger.conditions.iter().filter(|entry| entry.kind != Condition::always()).copied().map(Step::If),
            );
            steps.extend(
                trigger.actions.iter().filter(|entry| entry.kind != Action::preserve_trigger()).copied().map(Step::Do),
            );
        }
        steps.insert(0, Step::Head { owners: trigger.owners, flags, next_action });
        Self(steps)
    }

    pub(super) fn lines(&self, printer: &Printer<'_>, scenario: &Scenario<'_>) -> Vec<String> {
        let line = |step: &Step| match step {
            Step::Head { owners, flags, next_action } => {
                let owners: Vec<String> = owners.iter().map(Group::to_string).collect();
                let mut line =
                    format!("for {}", if owners.is_empty() { "nobody".to_owned() } else { owners.join(", ") });
                flags.iter_names().for_each(|(name, _)| line += &format!("; {}", name.to_lowercase()));
                if *next_action == 0 { line } else { format!("{line}; next action {next_action}") }
            }
            Step::If(entry) => entry_line("if", entry, printer, scenario),
            Step::Do(entry) => entry_line("do", entry, printer, scenario),
            Step::Brief(entry) => entry_line("do", entry, printer, scenario),
        };
        self.0.iter().map(line).collect()
    }
}

fn entry_line<T: Statement>(word: &str, entry: &Entry<T>, printer: &Printer<'_>, scenario: &Scenario<'_>) -> String {
    let mut line = format!("{word} {}", printer.line(entry));
    for (_, value) in entry.kind.args() {
        if let Value::Properties(slot) = value {
            line += &format!(" ({})", slot_properties(scenario, slot).join("; "));
        }
    }
    line
}

fn slot_properties(scenario: &Scenario<'_>, slot: u32) -> Vec<String> {
    scenario.unit_properties().get((slot as usize).wrapping_sub(1)).map(facts::properties).unwrap_or_default()
}

/// Says which slot of the new map a slot of the old one has become.
#[derive(Default)]
struct Renumbering(HashMap<u32, Option<u32>>);

impl Renumbering {
    fn new(old: &[Fact], new: &[Fact]) -> Self {
        let slot = |fact: Option<&Fact>| Some(fact?.index? as u32);
        let pairs: Vec<(u32, u32)> =
            facts::pair(old, new).into_iter().filter_map(|(old, new)| slot(old).zip(slot(new))).collect();
        // A slot that another thing has moved into no longer stands for what was in it.
        let vacated = pairs.iter().map(|&(_, new)| (new, None));
        Self(vacated.chain(pairs.iter().map(|&(old, new)| (old, Some(new)))).collect())
    }

    fn of(&self, slot: u32) -> Result<u32, u32> {
        self.0.get(&slot).map_or(Ok(slot), |new| new.ok_or(slot))
    }
}

/// Reduces the steps of one map's triggers to numbers that are equal where the meaning is.
struct Hasher<'a> {
    scenario: &'a Scenario<'a>,
    locations: Renumbering,
    switches: Renumbering,
    texts: HashMap<(StringId, bool), u64>,
}

impl Hasher<'_> {
    fn steps(&mut self, list: TriggerList) -> Vec<Vec<u64>> {
        let scenario = self.scenario;
        let mut step = |step: &Step| match step {
            Step::Head { owners, flags, next_action } => hash((owners, flags.bits(), next_action)),
            Step::If(entry) => self.entry(entry),
            Step::Do(entry) => self.entry(entry),
            Step::Brief(entry) => self.entry(entry),
        };
        scenario
            .trigger_list(list)
            .iter()
            .map(|record| Script::of(record, list).0.iter().map(&mut step).collect())
            .collect()
    }

    fn entry<T: Statement>(&mut self, entry: &Entry<T>) -> u64 {
        let Some(row) = entry.kind.row() else { return hash(entry.to_record().ok().as_ref().map(IntoBytes::as_bytes)) };
        let start = hash((row.list().noun(), row.key(), entry.disabled));
        entry.kind.args().fold(start, |sum, (_, value)| match value {
            Value::Location(id) => hash((sum, self.locations.of(id.0))),
            Value::Switch(id) => hash((sum, self.switches.of(id.0))),
            Value::Text(id) => hash((sum, self.text(id, false))),
            Value::Sound(id) => hash((sum, self.text(id, true))),
            Value::Properties(slot) => hash((sum, slot_properties(self.scenario, slot))),
            _ => hash((sum, value)),
        })
    }

    fn text(&mut self, id: StringId, is_path: bool) -> u64 {
        *self.texts.entry((id, is_path)).or_insert_with(|| {
            let text = self.scenario.text(id);
            if is_path { hash(text.to_ascii_lowercase()) } else { hash(text) }
        })
    }
}

/// One of the two maps, with the hash of each step of each trigger.
struct Side<'a> {
    scenario: &'a Scenario<'a>,
    list: TriggerList,
    printer: Printer<'a>,
    steps: Vec<Vec<u64>>,
}

impl<'a> Side<'a> {
    fn new(map: &'a Map, list: TriggerList, locations: Renumbering, switches: Renumbering) -> Self {
        let scenario = map.scenario();
        let steps = Hasher { scenario, locations, switches, texts: HashMap::new() }.steps(list);
        Self { scenario, list, printer: map.printer(list), steps }
    }

    /// The lines of a trigger, but for those at the places in `except`.
    fn lines(&self, index: Option<usize>, except: &HashSet<usize>) -> Vec<String> {
        let script = index.map(|index| Script::of(&self.scenario.trigger_list(self.list)[index], self.list));
        let lines = script.map(|script| script.lines(&self.printer, self.scenario)).unwrap_or_default();
        lines.into_iter().enumerate().filter(|(place, _)| !except.contains(place)).map(|(_, line)| line).collect()
    }

    fn steps_of(&self, index: Option<usize>) -> &[u64] {
        index.map_or(&[], |index| &self.steps[index])
    }
}

pub(super) fn changes<'a>(section: Section, list: TriggerList, old: &'a Map, new: &'a Map) -> Vec<Change<'a>> {
    let [locations, switches] = [facts::locations, facts::switches]
        .map(|facts| Renumbering::new(&facts(old.scenario()), &facts(new.scenario())));
    let sides = Rc::new([
        Side::new(old, list, locations, switches),
        Side::new(new, list, Renumbering::default(), Renumbering::default()),
    ]);
    let noun = if list == TriggerList::Briefing { "briefing record" } else { "trigger" };
    let change = |(from, to, moved): Edit| {
        let sides = Rc::clone(&sides);
        let lines = move || -> Lines {
            let [old, new] = &*sides;
            let (old_same, new_same) = align::common(old.steps_of(from), new.steps_of(to)).into_iter().unzip();
            Lines { before: old.lines(from, &old_same), after: new.lines(to, &new_same) }
        };
        let what = format!("{noun} {}", to.or(from).unwrap_or_default());
        Change {
            section,
            kind: if moved { ChangeKind::Moved } else { ChangeKind::between(from, to) },
            what,
            old_index: from,
            new_index: to,
            lines: Box::new(lines),
        }
    };
    edits(&sides[0].steps, &sides[1].steps).into_iter().map(change).collect()
}

/// A trigger's old and new index, and whether it has only moved.
type Edit = (Option<usize>, Option<usize>, bool);

fn edits(old: &[Vec<u64>], new: &[Vec<u64>]) -> Vec<Edit> {
    let [old_sums, new_sums]: [Vec<u64>; 2] = [old, new].map(|triggers| triggers.iter().map(hash).collect());
    let (mut gaps, mut next) = (Vec::new(), (0, 0));
    for (from, to) in align::common(&old_sums, &new_sums).into_iter().chain([(old.len(), new.len())]) {
        gaps.push((next.0..from, next.1..to));
        next = (from + 1, to + 1);
    }
    let gone = gaps.iter().flat_map(|gap| gap.0.clone()).map(|from| (from, old_sums[from]));
    let come = gaps.iter().flat_map(|gap| gap.1.clone()).map(|to| (to, new_sums[to]));
    let moved_from: HashMap<usize, usize> =
        align::same_items(gone, come).into_iter().map(|(from, to)| (to, from)).collect();
    let has_moved: HashSet<usize> = moved_from.values().copied().collect();

    let mut edits = Vec::new();
    let removed = |from: &usize| (Some(*from), None, false);
    for (gone, come) in gaps {
        let gone: Vec<usize> = gone.filter(|from| !has_moved.contains(from)).collect();
        let is_replacement = gone.len() == 1 && come.len() == 1;
        let mut gone = &gone[..];
        for to in come {
            if let Some(&from) = moved_from.get(&to) {
                edits.push((Some(from), Some(to), true));
                continue;
            }
            let likenesses = gone.iter().take(NEARBY).map(|&from| likeness(&old[from], &new[to])).enumerate();
            match likenesses
                .rev()
                .max_by_key(|&(_, likeness)| likeness)
                .filter(|&(_, likeness)| is_replacement || likeness > 50)
            {
                Some((place, _)) => {
                    edits.extend(gone[..place].iter().map(removed).chain([(Some(gone[place]), Some(to), false)]));
                    gone = &gone[place + 1..];
                }
                None => edits.push((None, Some(to), false)),
            }
        }
        edits.extend(gone.iter().map(removed));
    }
    edits
}

/// How many percent of their steps two triggers share.
fn likeness(old: &[u64], new: &[u64]) -> usize {
    let shared = |one: &[u64], other: &[u64]| one.iter().filter(|step| other.contains(step)).count();
    100 * (shared(old, new) + shared(new, old)) / (old.len() + new.len())
}
