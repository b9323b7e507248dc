//! Placing, changing and removing units. A unit is named by its index in [`Scenario::units`](star_edit_chk::Scenario::units).

mod change;
mod links;
mod refineries;
mod sprites;

use std::collections::BTreeSet;
use std::ops::Range;

use star_edit_chk::{PlacedUnit, Player, Point, Rect, Tag, U16, UnitTraits, UnitType};

pub use self::change::UnitChange;
use crate::limits::{MAX_CLASSIC_UNITS, MAX_PLACED_UNITS};
use crate::{Editor, Error, Target};

impl Editor<'_> {
    /// Places one unit in its ordinary state, and returns its index. See [`Self::place_units`].
    ///
    /// # Errors
    /// As [`Self::place_units`].
    pub fn place_unit(&mut self, unit: UnitType, owner: Player, at: Point) -> Result<usize, Error> {
        Ok(self.place_units(unit, owner, &[at], &UnitChange::default())?.start)
    }

    /// Places a unit at each of `positions`, changed by `state`, and returns their indices.
    ///
    /// Buildings and resources move to the nearest whole tiles. Mineral fields hold 1500 and geysers 5000. An add-on next
    /// to its building is attached to it. The ground is not looked at: that is for the `star-edit-terrain` crate.
    ///
    /// # Errors
    /// If the type cannot be placed, the owner or a position does not exist, the type cannot have that state, or there
    /// would be too many units. Start locations are set with [`Self::set_start_location`].
    pub fn place_units(
        &mut self,
        unit: UnitType,
        owner: Player,
        positions: &[Point],
        state: &UnitChange,
    ) -> Result<Range<usize>, Error> {
        let first = self.scenario.units().len();
        self.check_room_for(positions.len())?;
        let mut model = change::fresh(placeable(unit)?, existing(owner)?);
        state.apply(&mut model)?;
        let mut records = Vec::with_capacity(positions.len());
        for (&at, serial) in positions.iter().zip(self.new_serials(positions.len())) {
            let (x, y) = self.position_for(model.kind(), at, state.off_grid)?;
            records.push(PlacedUnit { serial: serial.into(), x, y, ..model });
        }
        self.splice_units(first..first, &records);
        let placed = first..first + records.len();
        placed.clone().for_each(|index| self.refresh_add_on(index));
        Ok(placed)
    }

    /// Moves a player's start location, or places one, on the nearest whole tiles. Returns its index.
    ///
    /// # Errors
    /// If the player is not one of the first eight, or it would not be wholly on the map.
    pub fn set_start_location(&mut self, player: Player, at: Point) -> Result<usize, Error> {
        let (x, y) = self.position_for(UnitType::START_LOCATION, at, false)?;
        let units = self.scenario.units();
        let (index, replaced, start) = match self.start_marker(may_start(player)?) {
            Some(index) => (index, 1, units[index]),
            None => {
                let serial = self.new_serials(1)[0].into();
                (units.len(), 0, PlacedUnit { serial, ..change::fresh(UnitType::START_LOCATION, player) })
            }
        };
        self.splice_units(index..index + replaced, &[PlacedUnit { x, y, ..start }]);
        Ok(index)
    }

    /// Changes a unit. What `change` leaves at `None` stays as it is.
    ///
    /// # Errors
    /// If there is no such unit, or as [`Self::place_units`]. A start location can only be moved, or given to a player
    /// who has none.
    pub fn change_unit(&mut self, index: usize, change: &UnitChange) -> Result<(), Error> {
        let before = self.existing_unit(index)?;
        let mut after = before;
        change.apply(&mut after)?;
        if after.kind() == UnitType::START_LOCATION
            && after.owner() != before.owner()
            && self.start_marker(may_start(after.owner())?).is_some()
        {
            return Err(Error::out_of_range("owner", after.owner(), "a player who has no start location yet"));
        }
        if change.position.is_some() || after.kind() != before.kind() {
            let at = change.position.unwrap_or(before.position());
            (after.x, after.y) = self.position_for(after.kind(), at, change.off_grid)?;
        }
        self.splice_units(index..index + 1, &[after]);
        if (after.kind(), after.owner()) != (before.kind(), before.owner()) {
            self.unlink(index);
        }
        if (after.kind(), after.owner(), after.position()) != (before.kind(), before.owner(), before.position()) {
            self.refresh_add_on(index);
        }
        Ok(())
    }

    /// Removes units, and the links to them. Later units move down.
    ///
    /// # Errors
    /// If there is no such unit, or EUD triggers may depend on the order of the units.
    pub fn remove_units(&mut self, indices: impl IntoIterator<Item = usize>) -> Result<(), Error> {
        let indices: BTreeSet<usize> = indices.into_iter().collect();
        for &index in &indices {
            if self.existing_unit(index)?.kind() != UnitType::START_LOCATION && self.is_eud() {
                return Err(Error::WouldBreakEud("units"));
            }
        }
        indices.iter().for_each(|&index| self.unlink(index));
        for run in runs_from_the_end(&indices) {
            self.splice_units(run, &[]);
        }
        Ok(())
    }

    fn existing_unit(&self, index: usize) -> Result<PlacedUnit, Error> {
        let units = self.scenario.units();
        units.get(index).copied().ok_or_else(|| no_such("unit index", index, units.len()))
    }

    /// The marker that counts, which is the player's last.
    fn start_marker(&self, player: Player) -> Option<usize> {
        self.scenario.units().iter().rposition(|unit| unit.kind() == UnitType::START_LOCATION && unit.owner() == player)
    }

    fn check_room_for(&mut self, more: usize) -> Result<(), Error> {
        let units = self.scenario.units();
        Error::check_limit("the number of placed units", units.len().saturating_add(more), MAX_PLACED_UNITS)?;
        let live = || units.iter().filter(|unit| unit.kind().is_type() && unit.kind() != UnitType::START_LOCATION);
        if units.len() + more > MAX_CLASSIC_UNITS && live().count() + more > MAX_CLASSIC_UNITS {
            if self.target() == Target::Classic {
                return Err(Error::NeedsRemastered(format!("the map would have over {MAX_CLASSIC_UNITS} units")));
            }
            self.note(format!(
                "The map has over {MAX_CLASSIC_UNITS} units; a game with the usual limit drops the rest."
            ));
        }
        Ok(())
    }

    /// Numbers that no unit has or links to.
    fn new_serials(&self, count: usize) -> Vec<u32> {
        let used = || self.scenario.units().iter().flat_map(|unit| [unit.serial.get(), unit.linked_serial.get()]);
        let highest = used().max().unwrap_or(0);
        if let Some(last) = highest.checked_add(count as u32) {
            return (highest..last).map(|serial| serial + 1).collect();
        }
        let used: BTreeSet<u32> = used().collect();
        (1..).filter(|serial| !used.contains(serial)).take(count).collect()
    }

    fn position_for(&self, unit: UnitType, at: Point, off_grid: bool) -> Result<(U16, U16), Error> {
        let bounds = self.scenario.bounds();
        let center = if off_grid { at } else { unit.snap_to_grid(at) };
        let reach = if unit.is_on_grid() { unit.footprint_at(Point::default()) } else { Rect::new(0, 0, 1, 1) };
        let (xs, ys) = (-reach.left..=bounds.right - reach.right, -reach.top..=bounds.bottom - reach.bottom);
        match (u16::try_from(center.x), u16::try_from(center.y)) {
            (Ok(x), Ok(y)) if xs.contains(&center.x) && ys.contains(&center.y) => Ok((x.into(), y.into())),
            _ => {
                let ranges = format!("x from {} to {} and y from {} to {}", xs.start(), xs.end(), ys.start(), ys.end());
                let allowed = format!("{ranges}, so that the {unit} is on the map");
                Err(Error::out_of_range("position", format!("{}, {}", at.x, at.y), allowed))
            }
        }
    }

    fn splice_units(&mut self, range: Range<usize>, records: &[PlacedUnit]) {
        // The game takes starts from the last of several unit lists only, and an edit joins the lists.
        if !self.scenario.is_edited(Tag::UNIT) {
            let counted: Vec<Player> = self.scenario.start_locations().map(|(player, _)| player).collect();
            if Player::slots().any(|player| !counted.contains(&player) && self.start_marker(player).is_some()) {
                self.note("The map kept its units in several lists. They are now one, so start locations that the game ignored now count.");
            }
        }
        self.splice_records(Tag::UNIT, range, records);
    }
}

fn no_such(what: &'static str, index: usize, count: usize) -> Error {
    let allowed = count.checked_sub(1).map_or("a map that has some".to_owned(), |last| format!("0 to {last}"));
    Error::out_of_range(what, index, allowed)
}

/// The stretches of consecutive indices, last first, so that removing one does not move the next.
fn runs_from_the_end(indices: &BTreeSet<usize>) -> Vec<Range<usize>> {
    let sorted: Vec<usize> = indices.iter().copied().collect();
    sorted.chunk_by(|a, b| a + 1 == *b).rev().map(|run| run[0]..run[0] + run.len()).collect()
}

fn placeable(unit: UnitType) -> Result<UnitType, Error> {
    let allowed = match unit {
        UnitType::START_LOCATION => "another type; a start location is set for its player instead",
        _ if !unit.is_type() => "one real type, such as Terran Marine",
        _ if unit.is(UnitTraits::TURRET) => "the whole unit; this is only its turret",
        _ => return Ok(unit),
    };
    Err(Error::out_of_range("unit type", unit, allowed))
}

fn existing(owner: Player) -> Result<Player, Error> {
    if owner <= Player::PLAYER_12 {
        Ok(owner)
    } else {
        Err(Error::out_of_range("owner", owner, "Player 1 to Player 12"))
    }
}

fn may_start(player: Player) -> Result<Player, Error> {
    let allowed = "Player 1 to Player 8, since only they have start locations";
    if player <= Player::PLAYER_8 { Ok(player) } else { Err(Error::out_of_range("owner", player, allowed)) }
}
