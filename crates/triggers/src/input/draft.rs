//! Records that still lack what only the map can give.

use std::collections::BTreeSet;

use star_edit_chk::{StringId, SwitchId, TriggerList, TriggerRecord, UnitProperties, UnitType};

use super::argument::Resolved;
use super::timing::Timing;
use super::{LinkError, Place, Problem};
use crate::field::Fields;
use crate::record::{self, Tail};
use crate::table::{Arg, Kind, List, Row, Value};
use crate::{Entry, Statement};

/// The most records that one input may hold.
pub const MAX_RECORDS: usize = 120_000;
const MOST_NOTES: usize = 20;

/// The map that a [`Draft`] is linked into. Texts and names come with their control bytes as they are.
pub trait Host {
    /// Why the map cannot provide something.
    type Error;

    /// The id of a string with this text.
    fn text(&mut self, text: &str) -> Result<StringId, Self::Error>;

    /// The switch with this name, which is allocated if there is none.
    fn switch(&mut self, name: &str) -> Result<SwitchId, Self::Error>;

    /// The unit type whose deaths hold the counter with this name, which is allocated if there is none.
    fn counter(&mut self, name: &str) -> Result<UnitType, Self::Error>;

    /// The number, from 1, of a slot with these properties.
    fn property_slot(&mut self, properties: UnitProperties) -> Result<u32, Self::Error>;

    /// The length of a sound in milliseconds, if it is known.
    fn sound_ms(&mut self, path: &str) -> Option<u32>;

    /// Tells the host, before anything is allocated, of a switch, unit type or property slot that the draft uses.
    fn reserve(&mut self, used: Value);
}

/// Something to ask the host for.
#[derive(Clone, Debug)]
pub(crate) enum Want {
    Text(String),
    Sound(String),
    Switch(String),
    #[cfg_attr(not(feature = "serde"), expect(dead_code))]
    Counter(String),
    #[cfg_attr(not(feature = "serde"), expect(dead_code))]
    Properties(UnitProperties),
}

/// A condition or action while it is being read.
#[derive(Clone, Debug, Default)]
pub(crate) struct DraftEntry {
    pub(crate) fields: Fields,
    wants: Vec<(&'static Arg, Want, Place)>,
    pub(crate) timing: Timing,
}

impl DraftEntry {
    pub(crate) fn new(row: &Row) -> Self {
        Self { fields: row.blank(), ..Self::default() }
    }

    pub(crate) fn of(statement: impl Statement) -> Self {
        Self { fields: Entry::from(statement).fields(), ..Self::default() }
    }

    pub(crate) fn set(&mut self, arg: &'static Arg, value: Resolved, place: impl FnOnce() -> Place) {
        match value {
            Resolved::Number(number) => arg.write(&mut self.fields, number),
            Resolved::Wanted(want) => self.wants.push((arg, want, place())),
        }
    }

    fn link<H: Host>(mut self, list: List, host: &mut H) -> Result<Fields, LinkError<H::Error>> {
        let (mut shown, mut sound_ms) = (String::new(), None);
        for (arg, want, place) in self.wants {
            let number = match &want {
                Want::Text(text) | Want::Sound(text) => host.text(text).map(|id| id.0),
                Want::Switch(name) => host.switch(name).map(|id| id.0),
                Want::Counter(name) => host.counter(name).map(|unit| unit.0.into()),
                Want::Properties(properties) => host.property_slot(*properties),
            };
            arg.write(&mut self.fields, number.map_err(|cause| LinkError { place, cause })?);
            match want {
                Want::Text(text) => shown = text,
                Want::Sound(path) if self.timing.is_open() => sound_ms = host.sound_ms(&path),
                _ => {}
            }
        }
        self.timing.fill(list, &mut self.fields, &shown, sound_ms);
        Ok(self.fields)
    }
}

#[derive(Clone, Debug)]
struct Unlinked {
    record: usize,
    list: List,
    index: usize,
    entry: DraftEntry,
}

/// Triggers or briefing records that were read and found correct, and are ready to be linked into a map.
#[derive(Clone, Debug)]
pub struct Draft {
    list: TriggerList,
    records: Vec<TriggerRecord>,
    unlinked: Vec<Unlinked>,
    used: BTreeSet<(Kind, u32)>,
    notes: Vec<Problem>,
}

impl Draft {
    pub(crate) fn new(list: TriggerList) -> Self {
        Self { list, records: Vec::new(), unlinked: Vec::new(), used: BTreeSet::new(), notes: Vec::new() }
    }

    /// The list that its records belong in.
    pub fn list(&self) -> TriggerList {
        self.list
    }

    /// The number of records.
    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// Whether there are no records.
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// The first few things that were accepted but may be mistakes, such as a field that its type does not use.
    pub fn notes(&self) -> &[Problem] {
        &self.notes
    }

    pub(crate) fn note(&mut self, place: Place, message: String) {
        if self.notes.len() < MOST_NOTES {
            self.notes.push(Problem { place, message });
        }
    }

    /// Adds a record. The reader has checked that the lists and their values fit.
    pub(crate) fn push(&mut self, tail: &Tail, conditions: Vec<DraftEntry>, actions: Vec<DraftEntry>) {
        let mut record = TriggerRecord::default();
        tail.write(&mut record);
        for (list, entries) in [(List::Conditions, conditions), (List::actions_of(self.list), actions)] {
            for (index, entry) in entries.into_iter().enumerate() {
                record::put(&mut record, list, index, &entry.fields);
                let args = list.row_of(&entry.fields).into_iter().flat_map(|row| row.args);
                let given = args.filter(|&arg| entry.wants.iter().all(|(wanted, ..)| *wanted != arg));
                let scarce = given.filter(|arg| matches!(arg.kind, Kind::Switch | Kind::Unit | Kind::Properties));
                self.used.extend(scarce.map(|arg| (arg.kind, arg.read(&entry.fields))));
                if !entry.wants.is_empty() || entry.timing.is_open() {
                    self.unlinked.push(Unlinked { record: self.records.len(), list, index, entry });
                }
            }
        }
        self.records.push(record);
    }

    /// Completes the records with what `host` provides.
    ///
    /// # Errors
    /// The host's first refusal, with the place that asked.
    pub fn link<H: Host>(mut self, host: &mut H) -> Result<Vec<TriggerRecord>, LinkError<H::Error>> {
        self.used.into_iter().for_each(|(kind, number)| host.reserve(kind.value(number)));
        for Unlinked { record, list, index, entry } in self.unlinked {
            record::put(&mut self.records[record], list, index, &entry.link(list, host)?);
        }
        Ok(self.records)
    }
}

/// Says why a list of this length cannot be stored, if that is so.
pub(crate) fn too_many(list: List, count: usize) -> Option<String> {
    (count > list.capacity()).then(|| crate::EncodeError::TooMany { list, count }.to_string())
}

pub(crate) fn too_many_records() -> String {
    format!("one input can hold at most {MAX_RECORDS} triggers")
}
