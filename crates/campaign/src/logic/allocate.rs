//! Finding room in a map for what a program declares: switches, death counters, locations and strings.
//!
//! While there is room, each flag is a named switch and each counter a named unit type, which is what a map editor shows
//! best. After that, flags move into counters, and counters into the other players' deaths of the same types.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use star_edit_chk::dialect::and_list;
use star_edit_chk::{LocationId, Player, Rect, StringId, SwitchId, UnitType};
use star_edit_map::{Editor, Error};

use super::{Area, AreaKind, Counter, CounterKind, Declaration, Family, Flag, FlagKind, Message, Need, Program};
use crate::diagnostic::{Fault, Problem};

/// How many unit types are taken before any is shared. The rest are left to the author's triggers if possible.
const UNSHARED_TYPES: usize = 24;

/// One player's deaths of a type that never exists.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub player: Player,
    pub unit: UnitType,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum FlagHome {
    Switch(SwitchId),
    /// The flag is set while the cell has this value.
    Value(Cell, u32),
}

#[derive(Clone, Copy, Debug)]
enum Home {
    Flag(FlagHome),
    Cell(Cell),
    Location(LocationId),
    String(StringId),
}

/// Where each declaration of a program is kept.
pub(crate) struct Allocation {
    homes: Vec<Home>,
    /// The switches and the unit types that are the program's alone.
    switches: BTreeSet<SwitchId>,
    types: BTreeSet<UnitType>,
}

impl Allocation {
    pub(crate) fn holds_switch(&self, switch: SwitchId) -> bool {
        self.switches.contains(&switch)
    }

    pub(crate) fn holds_type(&self, unit: UnitType) -> bool {
        self.types.contains(&unit)
    }

    pub(super) fn flag(&self, flag: Flag) -> FlagHome {
        let Home::Flag(home) = self.homes[flag.0] else { unreachable!("a flag is given a flag's home") };
        home
    }

    pub(super) fn cell(&self, counter: Counter) -> Cell {
        let Home::Cell(cell) = self.homes[counter.0] else { unreachable!("a counter is given a cell") };
        cell
    }

    pub(super) fn location(&self, area: Area) -> LocationId {
        let Area::Declared(index) = area else { return LocationId::ANYWHERE };
        let Home::Location(location) = self.homes[index] else { unreachable!("an area is given a location") };
        location
    }

    pub(super) fn string(&self, message: Message) -> StringId {
        let Home::String(string) = self.homes[message.0] else { unreachable!("a message is given a string") };
        string
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::new(error)
    }
}

/// Goes through the declarations in order, so that the same program always gives the same map. `foreign_switches` is how
/// many switches other triggers need.
pub(crate) fn allocate(
    program: &Program,
    editor: &mut Editor<'_>,
    foreign_switches: usize,
) -> Result<Allocation, Problem> {
    let fixed = program.count(|need| matches!(need, Need::Flag(kind) if kind.needs_switch()));
    let movable = program.count(|need| matches!(need, Need::Flag(kind) if !kind.needs_switch()));
    let spare_switches = SwitchId::COUNT.saturating_sub(foreign_switches + fixed);
    let mut allocator = Allocator {
        editor,
        program,
        allocation: Allocation { homes: Vec::new(), switches: BTreeSet::new(), types: BTreeSet::new() },
        switch_names: BTreeSet::new(),
        counter_names: BTreeSet::new(),
        spare_switches,
        is_short_of_switches: movable > spare_switches,
        spare_cells: VecDeque::new(),
        families: BTreeMap::new(),
    };
    for declaration in &program.declarations {
        let home = allocator.home(declaration).map_err(|fault| fault.at(declaration.span))?;
        allocator.allocation.homes.push(home);
    }
    Ok(allocator.allocation)
}

impl FlagKind {
    fn needs_switch(self) -> bool {
        matches!(self, Self::Shared | Self::Written | Self::Borrowed)
    }
}

impl Program {
    fn count(&self, is_meant: impl Fn(Need) -> bool) -> usize {
        self.declarations.iter().filter(|declaration| is_meant(declaration.need)).count()
    }

    fn declares(&self, label: &str, is_meant: impl Fn(Need) -> bool) -> bool {
        self.declarations.iter().any(|declaration| is_meant(declaration.need) && declaration.label == label)
    }

    fn generates_switch(&self, label: &str) -> bool {
        self.declares(
            label,
            |need| matches!(need, Need::Flag(kind) if !matches!(kind, FlagKind::Written | FlagKind::Borrowed)),
        )
    }

    /// A warning for each switch of the author's that has the name of a generated one.
    pub(crate) fn namesakes(&self) -> impl Iterator<Item = Problem> {
        let written = self.declarations.iter().filter(|it| matches!(it.need, Need::Flag(FlagKind::Written)));
        written.filter(|it| self.generates_switch(&it.label)).map(|it| {
            let fault =
                Fault::new(format!("the mission has a switch `{}` too, and steps do not change that one", it.label));
            fault
                .help("give yours another name; to end the mission from a scene, write win = \"switch NAME\"")
                .at(it.span)
        })
    }
}

struct Allocator<'a, 'm> {
    editor: &'a mut Editor<'m>,
    program: &'a Program,
    allocation: Allocation,
    /// The names that have been handed out. The map finds a switch or a counter by its name, so none may come twice.
    switch_names: BTreeSet<String>,
    counter_names: BTreeSet<String>,
    /// How many switches are left for flags that could do without one.
    spare_switches: usize,
    is_short_of_switches: bool,
    /// The other players' cells of the types that have been taken.
    spare_cells: VecDeque<Cell>,
    /// The cell of each family of exclusive flags, and the last value that was given out.
    families: BTreeMap<Family, (Cell, u32)>,
}

impl Allocator<'_, '_> {
    fn home(&mut self, declaration: &Declaration) -> Result<Home, Fault> {
        let label = declaration.label.as_str();
        Ok(match declaration.need {
            Need::Flag(kind) => Home::Flag(self.flag(kind, label)?),
            Need::Counter(CounterKind::Party) => {
                let unit = self.unit_type(label)?.ok_or_else(|| self.out_of_counters())?;
                Home::Cell(Cell { player: Player::PLAYER_1, unit })
            }
            Need::Counter(_) => Home::Cell(self.cell(label)?),
            Need::Area(kind, bounds) => Home::Location(self.location(kind, label, bounds)?),
            Need::Message => Home::String(self.editor.intern(label)?),
        })
    }

    fn flag(&mut self, kind: FlagKind, label: &str) -> Result<FlagHome, Fault> {
        match kind {
            FlagKind::Borrowed => Ok(FlagHome::Switch(self.editor.switch(label)?)),
            // Generated switches keep their names, since the manual lets an author's triggers use them.
            FlagKind::Written if self.program.generates_switch(label) => self.switch(&format!("{label} (yours)")),
            FlagKind::Written | FlagKind::Shared => self.switch(label),
            FlagKind::Exclusive(family) if self.is_short_of_switches => {
                let (cell, last) = match self.families.get(&family) {
                    Some(&known) => known,
                    None => (self.cell(family.label())?, 0),
                };
                self.families.insert(family, (cell, last + 1));
                Ok(FlagHome::Value(cell, last + 1))
            }
            FlagKind::Generated | FlagKind::Exclusive(_) if self.spare_switches > 0 => {
                self.spare_switches -= 1;
                self.switch(label)
            }
            FlagKind::Generated | FlagKind::Exclusive(_) => Ok(FlagHome::Value(self.cell(label)?, 1)),
        }
    }

    fn switch(&mut self, label: &str) -> Result<FlagHome, Fault> {
        let name = unused_name(label, |name| self.switch_names.contains(name));
        let switch = self.editor.switch(&name)?;
        self.switch_names.insert(name);
        self.allocation.switches.insert(switch);
        Ok(FlagHome::Switch(switch))
    }

    fn cell(&mut self, label: &str) -> Result<Cell, Fault> {
        if (self.allocation.types.len() < UNSHARED_TYPES || self.spare_cells.is_empty())
            && let Some(unit) = self.unit_type(label)?
        {
            self.spare_cells.extend(Player::slots().skip(1).map(|player| Cell { player, unit }));
            return Ok(Cell { player: Player::PLAYER_1, unit });
        }
        self.spare_cells.pop_front().ok_or_else(|| self.out_of_counters())
    }

    /// A type that never exists, unless all are taken.
    fn unit_type(&mut self, label: &str) -> Result<Option<UnitType>, Fault> {
        let name = unused_name(label, |name| self.counter_names.contains(name));
        let unit = match self.editor.counter(&name) {
            Ok(unit) => unit,
            Err(Error::TableFull { .. }) => return Ok(None),
            Err(error) => return Err(error.into()),
        };
        self.counter_names.insert(name);
        self.allocation.types.insert(unit);
        Ok(Some(unit))
    }

    fn out_of_counters(&self) -> Fault {
        let mut users = Vec::new();
        for (kind, what) in [
            (CounterKind::Variable, "for variables"),
            (CounterKind::Timer, "for timers (`hold`, `every`, waves and later phases)"),
            (CounterKind::Queue, "for scenes that repeat"),
            (CounterKind::Scratch, "for sums and comparisons of variables"),
            (CounterKind::Piece, "for shops, revivals and music"),
            (CounterKind::Party, "for the humans"),
        ] {
            let count = self.program.count(|need| matches!(need, Need::Counter(own) if own == kind));
            if count > 0 {
                users.push(format!("{count} {what}"));
            }
        }
        if self.is_short_of_switches && self.spare_switches == 0 {
            users.push("one for each cue and condition that finds no switch".to_owned());
        }
        let room = self.allocation.types.len() * Player::slots().count();
        let fault =
            Fault::new(format!("the map has room for {room} counters, and this mission needs {}", and_list(users)));
        fault.help("use one variable for several things in turn, or split the mission in two")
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
                let is_taken = |name: &str| {
                    self.editor.locations_named(name).next().is_some() || self.program.declares(name, is_place)
                };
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
