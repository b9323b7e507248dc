//! What a map means, apart from how its file happens to spell it: compared with another map, or written out as text.
//!
//! String ids, the slots of named locations and switches, the order of placed units, data that only editors read and
//! stray bytes in triggers all play no part.
//!
//! ```
//! use star_edit_map::Map;
//! use star_edit_map::chk::Tileset;
//! use star_edit_map::diff::{self, ChangeKind, Section};
//!
//! let old = Map::blank(Tileset::JUNGLE, 64, 64)?;
//! let mut new = old.clone();
//! new.edit(|map| map.set_title("Outpost"))?;
//!
//! let changes = diff::changes(&old, &new, Section::ALL);
//! assert_eq!((changes[0].kind, changes[0].what.as_str()), (ChangeKind::Changed, "title"));
//! assert_eq!(changes[0].lines().after, ["\"Outpost\""]);
//! # Ok::<(), star_edit_map::Error>(())
//! ```

mod align;
mod facts;
mod ground;
mod rules;
mod triggers;

use std::collections::HashMap;
use std::fmt;
use std::ops::ControlFlow;
use std::sync::LazyLock;

use facts::Fact;
use star_edit_chk::{Scenario, TriggerList};

use crate::Map;

/// A part of a map. It displays as its [name](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Section {
    /// The title, size and version, and the rules for units, upgrades and technologies.
    Settings,
    /// Slots, races, colours and forces.
    Players,
    /// The locations.
    Locations,
    /// The names of switches.
    Switches,
    /// Placed units and sprites.
    Units,
    /// Embedded sounds.
    Sounds,
    /// Tiles and fog.
    Terrain,
    /// The briefing.
    Briefing,
    /// The triggers.
    Triggers,
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Section {
    /// All of them, in the order in which they are compared and written.
    pub const ALL: &[Self] = &[
        Self::Settings,
        Self::Players,
        Self::Locations,
        Self::Switches,
        Self::Units,
        Self::Sounds,
        Self::Terrain,
        Self::Briefing,
        Self::Triggers,
    ];

    /// Its name in lower case, such as `triggers`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Settings => "settings",
            Self::Players => "players",
            Self::Locations => "locations",
            Self::Switches => "switches",
            Self::Units => "units",
            Self::Sounds => "sounds",
            Self::Terrain => "terrain",
            Self::Briefing => "briefing",
            Self::Triggers => "triggers",
        }
    }

    fn trigger_list(self) -> Option<TriggerList> {
        match self {
            Self::Triggers => Some(TriggerList::Triggers),
            Self::Briefing => Some(TriggerList::Briefing),
            _ => None,
        }
    }

    /// Empty for the sections that are not a set of facts.
    fn facts(self, map: &Map) -> Vec<Fact> {
        match self {
            Self::Settings => {
                [facts::settings(map.scenario()), rules::all(map.scenario())].into_iter().flatten().collect()
            }
            Self::Players => facts::players(map.scenario()),
            Self::Locations => facts::locations(map.scenario()),
            Self::Switches => facts::switches(map.scenario()),
            Self::Units => facts::units(map.scenario()),
            Self::Sounds => facts::sounds(map),
            Self::Terrain | Self::Briefing | Self::Triggers => Vec::new(),
        }
    }
}

/// What became of a thing. It displays in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ChangeKind {
    /// Only the new map has it.
    Added,
    /// Only the old map has it.
    Removed,
    /// Both have it, with other properties.
    Changed,
    /// A trigger is the same, but has another place among the others.
    Moved,
}

impl ChangeKind {
    fn between<T>(old: Option<T>, new: Option<T>) -> Self {
        match (old, new) {
            (None, _) => Self::Added,
            (_, None) => Self::Removed,
            _ => Self::Changed,
        }
    }
}

impl fmt::Display for ChangeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Changed => "changed",
            Self::Moved => "moved",
        })
    }
}

/// The properties in which a thing differs, one on a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lines {
    /// Those that only the old map has.
    pub before: Vec<String>,
    /// Those that only the new map has.
    pub after: Vec<String>,
}

/// One difference between two maps.
pub struct Change<'a> {
    /// The part of the map that it is in.
    pub section: Section,
    /// What became of the thing.
    pub kind: ChangeKind,
    /// The thing, in words: `trigger 3`, `location "Exit"`.
    pub what: String,
    /// Its index or slot in the old map, if it has one.
    pub old_index: Option<usize>,
    /// Its index or slot in the new map, if it has one.
    pub new_index: Option<usize>,
    lines: Box<dyn Fn() -> Lines + 'a>,
}

impl Change<'_> {
    /// What differs. The lines are made on demand, since a long list of changes is seldom shown whole.
    pub fn lines(&self) -> Lines {
        (self.lines)()
    }
}

impl fmt::Debug for Change<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} {}", self.section, self.kind, self.what)
    }
}

/// What turns `old` into `new`, in these sections. The changes come in the order of [`Section::ALL`].
pub fn changes<'a>(old: &'a Map, new: &'a Map, sections: &[Section]) -> Vec<Change<'a>> {
    let mut changes = Vec::new();
    for &section in Section::ALL.iter().filter(|section| sections.contains(section)) {
        match section.trigger_list() {
            Some(list) => changes.extend(triggers::changes(section, list, old, new)),
            None if section == Section::Terrain => changes.extend(ground::changes(old.scenario(), new.scenario())),
            None => changes.extend(fact_changes(section, &section.facts(old), &section.facts(new))),
        }
    }
    changes
}

fn fact_changes(section: Section, old: &[Fact], new: &[Fact]) -> Vec<Change<'static>> {
    let mut changes = Vec::new();
    for (old, new) in facts::pair(old, new) {
        let Some(latest) = new.or(old) else { continue };
        let lines = Lines { before: lines_only_in(old, new), after: lines_only_in(new, old) };
        if lines == Lines::default() {
            continue;
        }
        changes.push(Change {
            section,
            kind: ChangeKind::between(old, new),
            what: latest.subject.clone(),
            old_index: old.and_then(|fact| fact.index),
            new_index: new.and_then(|fact| fact.index),
            lines: Box::new(move || lines.clone()),
        });
    }
    changes
}

fn lines_only_in(one: Option<&Fact>, other: Option<&Fact>) -> Vec<String> {
    let lines = one.into_iter().flat_map(|fact| &fact.lines);
    lines.filter(|line| other.is_none_or(|other| !other.lines.contains(line))).cloned().collect()
}

/// Gives `each` the lines of a text that says what the map means, until it breaks. The text has no indices and a fixed
/// order, so that a small edit changes few lines.
pub fn dump(map: &Map, mut each: impl FnMut(&str) -> ControlFlow<()>) {
    _ = write_dump(map, &mut each);
}

fn write_dump(map: &Map, each: &mut dyn FnMut(&str) -> ControlFlow<()>) -> ControlFlow<()> {
    static STOCK: LazyLock<HashMap<String, Vec<String>>> = LazyLock::new(|| {
        rules::all(&Scenario::parse(Vec::new())).into_iter().map(|fact| (fact.subject, fact.lines)).collect()
    });

    each("# star-edit dump 1")?;
    for &section in Section::ALL {
        each("")?;
        each(&format!("[{}]", section.name()))?;
        let mut facts = section.facts(map);
        if matches!(section, Section::Units | Section::Locations | Section::Sounds) {
            facts.sort_by(|a, b| (&a.subject, &a.lines).cmp(&(&b.subject, &b.lines)));
        }
        for Fact { subject, mut lines, is_named, .. } in facts {
            lines.retain(|line| STOCK.get(&subject).is_none_or(|stock| !stock.contains(line)));
            // A location's subject has its name already.
            if section == Section::Locations && is_named {
                lines.remove(0);
            }
            match section {
                _ if lines.is_empty() => {}
                Section::Settings => lines.iter().try_for_each(|line| each(&format!("{subject}: {line}")))?,
                _ => each(&format!("{subject}: {}", lines.join("; ")))?,
            }
        }
        if section == Section::Terrain {
            ground::checksums(map.scenario()).try_for_each(|line| each(&line))?;
        } else if let Some(list) = section.trigger_list() {
            let printer = map.printer(list);
            for record in map.scenario().trigger_list(list) {
                let lines = triggers::Script::of(record, list).lines(&printer, map.scenario());
                lines
                    .iter()
                    .enumerate()
                    .try_for_each(|(index, line)| each(&format!("{}{line}", if index == 0 { "" } else { "  " })))?;
            }
        }
    }
    ControlFlow::Continue(())
}
