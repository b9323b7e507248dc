//! Finding room in a map for what a program declares: switches, death counters, locations and strings.

use std::collections::BTreeSet;

use star_edit_chk::{LocationId, Player, Rect, StringId, SwitchId, UnitType};
use star_edit_map::Editor;

use super::{Area, AreaKind, Counter, Declaration, Flag, FlagKind, Message, Need, Program};
use crate::diagnostic::{Fault, Problem};

/// One player's deaths of a type that never exists.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub player: Player,
    pub unit: UnitType,
}

#[derive(Clone, Copy, Debug)]
enum Home {
    Switch(SwitchId),
    Cell(Cell),
    Location(LocationId),
    String(StringId),
}

/// Where each declaration of a program is kept.
pub(crate) struct Allocation(Vec<Home>);

impl Allocation {
    pub(super) fn switch(&self, flag: Flag) -> SwitchId {
        let Home::Switch(switch) = self.0[flag.0] else { unreachable!("a flag is given a switch") };
        switch
    }

    pub(super) fn cell(&self, counter: Counter) -> Cell {
        let Home::Cell(cell) = self.0[counter.0] else { unreachable!("a counter is given a cell") };
        cell
    }

    pub(super) fn location(&self, area: Area) -> LocationId {
        let Area::Declared(index) = area else { return LocationId::ANYWHERE };
        let Home::Location(location) = self.0[index] else { unreachable!("an area is given a location") };
        location
    }

    pub(super) fn string(&self, message: Message) -> StringId {
        let Home::String(string) = self.0[message.0] else { unreachable!("a message is given a string") };
        string
    }
}

impl From<star_edit_map::Error> for Fault {
    fn from(error: star_edit_map::Error) -> Self {
        Self::new(error)
    }
}

/// Goes through the declarations in order, so that the same program always gives the same map.
pub(crate) fn allocate(program: &Program, editor: &mut Editor<'_>) -> Result<Allocation, Problem> {
    let mut allocator = Allocator { editor, program, switch_names: BTreeSet::new(), counter_names: BTreeSet::new() };
    let mut homes = Vec::new();
    for declaration in &program.declarations {
        homes.push(allocator.home(declaration).map_err(|fault| fault.at(declaration.span))?);
    }
    Ok(Allocation(homes))
}

struct Allocator<'a, 'm> {
    editor: &'a mut Editor<'m>,
    program: &'a Program,
    /// The names that have been handed out. The map finds a switch or a counter by its name, so none may come twice.
    switch_names: BTreeSet<String>,
    counter_names: BTreeSet<String>,
}

impl Allocator<'_, '_> {
    fn home(&mut self, declaration: &Declaration) -> Result<Home, Fault> {
        let label = declaration.label.as_str();
        Ok(match declaration.need {
            Need::Flag(kind) => Home::Switch(self.switch(kind, label)?),
            Need::Counter => Home::Cell(self.cell(label)?),
            Need::Area(kind, bounds) => Home::Location(self.location(kind, label, bounds)?),
            Need::Message => Home::String(self.editor.intern(label)?),
        })
    }

    fn is_declared(&self, label: &str, is_meant: impl Fn(Need) -> bool) -> bool {
        self.program.declarations.iter().any(|other| is_meant(other.need) && other.label == label)
    }

    /// Generated switches keep their names, since the manual lets an author's triggers use them.
    fn switch(&mut self, kind: FlagKind, label: &str) -> Result<SwitchId, Fault> {
        let is_generated = |need| matches!(need, Need::Flag(FlagKind::Generated));
        let name = match kind {
            FlagKind::Borrowed => return Ok(self.editor.switch(label)?),
            FlagKind::Written if self.is_declared(label, is_generated) => format!("{label} (yours)"),
            FlagKind::Written | FlagKind::Generated => label.to_owned(),
        };
        let name = unused_name(&name, |name| self.switch_names.contains(name));
        let switch = self.editor.switch(&name)?;
        self.switch_names.insert(name);
        Ok(switch)
    }

    fn cell(&mut self, label: &str) -> Result<Cell, Fault> {
        let name = unused_name(label, |name| self.counter_names.contains(name));
        let unit = self.editor.counter(&name)?;
        self.counter_names.insert(name);
        Ok(Cell { player: Player::PLAYER_1, unit })
    }

    /// Places keep their names, since the author's triggers use them.
    fn location(&mut self, kind: AreaKind, label: &str, bounds: Rect) -> Result<LocationId, Fault> {
        let existing = self.editor.locations_named(label).next();
        match (kind, existing) {
            (AreaKind::Borrowed, Some(location)) => Ok(location),
            (AreaKind::Place, Some(location)) if location != LocationId::ANYWHERE => {
                self.editor.set_location_bounds(location, bounds)?;
                Ok(location)
            }
            (AreaKind::Borrowed | AreaKind::Place, _) => Ok(self.editor.add_location(label, bounds)?),
            (AreaKind::Generated, _) => {
                let is_place = |need| matches!(need, Need::Area(AreaKind::Place | AreaKind::Borrowed, _));
                let is_taken =
                    |name: &str| self.editor.locations_named(name).next().is_some() || self.is_declared(name, is_place);
                let name = unused_name(label, is_taken);
                Ok(self.editor.add_location(&name, bounds)?)
            }
        }
    }
}

/// The label, with a number after it if need be.
fn unused_name(label: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut name = label.to_owned();
    let mut number = 1;
    while is_taken(&name) {
        number += 1;
        name = format!("{label} ({number})");
    }
    name
}
