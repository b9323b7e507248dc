//! What a map means, apart from how its file happens to spell it: compared with another map, or written out as text.
//!
//! String ids, the slots of named locations and switches, the order of placed units, data that only editors read and
//! stray bytes in triggers all play no part.

mod align;
mod facts;
mod ground;
mod rules;
mod triggers;

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::LazyLock;

use facts::Fact;
use serde::Deserialize;
use serde_json::{Value, json};
use star_edit_chk::{Scenario, TriggerList};
use star_edit_map::Map;

/// A part of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Section {
    Settings,
    Players,
    Locations,
    Switches,
    Units,
    Sounds,
    Terrain,
    Briefing,
    Triggers,
}

/// The parts that [`diff`] compares and [`dump`] writes, in their order.
pub const SECTIONS: [&str; 9] =
    ["settings", "players", "locations", "switches", "units", "sounds", "terrain", "briefing", "triggers"];

impl Section {
    pub(crate) const ALL: [Self; 9] = [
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

    pub(crate) fn name(self) -> &'static str {
        SECTIONS[self as usize]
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

/// The lines that only the old map has, and those that only the new one has.
type Lines = (Vec<String>, Vec<String>);

/// One difference. Its lines are made on demand, since a page shows few of them.
pub(crate) struct Change<'a> {
    pub(crate) section: Section,
    /// `added`, `removed`, `changed` or `moved`.
    kind: &'static str,
    what: String,
    /// Where it is in the old map's list and in the new one's, if tools address it by index.
    indices: (Option<usize>, Option<usize>),
    lines: Box<dyn Fn() -> Lines + 'a>,
}

impl Change<'_> {
    /// `shorten` may cut the lines.
    pub(crate) fn to_json(&self, shorten: impl FnOnce(&mut Vec<String>, &mut Vec<String>)) -> Value {
        let mut change = json!({"section": self.section.name(), "change": self.kind, "what": self.what});
        for (key, index) in [("index", self.indices.1), ("old_index", self.indices.0)] {
            if let Some(index) = index {
                change[key] = index.into();
            }
        }
        let (mut before, mut after) = (self.lines)();
        shorten(&mut before, &mut after);
        for (key, lines) in [("before", before), ("after", after)].into_iter().filter(|(_, lines)| !lines.is_empty()) {
            change[key] = lines.into();
        }
        change
    }
}

fn kind_of<T>(old: Option<T>, new: Option<T>) -> &'static str {
    match (old, new) {
        (None, _) => "added",
        (_, None) => "removed",
        _ => "changed",
    }
}

/// What turns `old` into `new`, in the sections that are `wanted`.
pub(crate) fn changes<'a>(old: &'a Map, new: &'a Map, wanted: impl Fn(Section) -> bool) -> Vec<Change<'a>> {
    let mut changes = Vec::new();
    for section in Section::ALL.into_iter().filter(|&section| wanted(section)) {
        match section.trigger_list() {
            Some(list) => changes.extend(triggers::changes(section, list, old, new)),
            None if section == Section::Terrain => changes.extend(ground::changes(old.scenario(), new.scenario())),
            None => changes.extend(fact_changes(section, &section.facts(old), &section.facts(new))),
        }
    }
    changes
}

fn fact_changes(section: Section, old: &[Fact], new: &[Fact]) -> Vec<Change<'static>> {
    let change = |(old, new): (Option<&Fact>, Option<&Fact>)| {
        let only_in = |one: Option<&Fact>, other: Option<&Fact>| -> Vec<String> {
            let lines = one.into_iter().flat_map(|fact| &fact.lines);
            lines.filter(|line| other.is_none_or(|other| !other.lines.contains(line))).cloned().collect()
        };
        let lines = (only_in(old, new), only_in(new, old));
        let what = new.or(old).filter(|_| lines != Lines::default())?.subject.clone();
        let indices = (old.and_then(|fact| fact.index), new.and_then(|fact| fact.index));
        Some(Change { section, kind: kind_of(old, new), what, indices, lines: Box::new(move || lines.clone()) })
    };
    facts::pair(old, new).into_iter().filter_map(change).collect()
}

/// Gives `each` every difference in meaning between two maps, as `sc_diff_maps` words it but never shortened, until it
/// breaks. `sections` picks some of [`SECTIONS`]; if it is empty, all are compared.
pub fn diff(old: &Map, new: &Map, sections: &[&str], mut each: impl FnMut(Value) -> ControlFlow<()>) {
    let changes = changes(old, new, |section| sections.is_empty() || sections.contains(&section.name()));
    _ = changes.iter().try_for_each(|change| each(change.to_json(|_, _| {})));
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
    for section in Section::ALL {
        each("")?;
        each(&format!("[{}]", section.name()))?;
        let mut facts = section.facts(map);
        if matches!(section, Section::Units | Section::Locations | Section::Sounds) {
            facts.sort_by(|a, b| (&a.subject, &a.lines).cmp(&(&b.subject, &b.lines)));
        }
        for Fact { subject, mut lines, .. } in facts {
            lines.retain(|line| STOCK.get(&subject).is_none_or(|stock| !stock.contains(line)));
            if section == Section::Locations {
                lines.retain(|line| !line.starts_with("name: "));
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
