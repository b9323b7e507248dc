//! The ops that add something: units, start locations and resources.

use star_edit_chk::{Player, Point, TILE, UnitType};
use star_edit_map::UnitChange;
use star_edit_terrain::{Direction, MAX_LINE_GEYSERS, MAX_LINE_MINERALS, ResourceLine, Role, Walker, formation};

use super::Step;
use super::batch::Batch;
use crate::land::units::Record;
use crate::land::{Position, around, at, check_count, off_the_map, room_for, room_for_player, walker_for};
use crate::prelude::*;

/// Room that is found farther than this from where it was wanted is worth a warning.
const FAR: i32 = 10 * TILE;

impl Batch<'_, '_, '_> {
    fn point(&self, position: Position<'_>, walker: Walker) -> Result<Point> {
        let point = position.point(self.edit.scenario(), self.terrain.ground(walker))?;
        self.terrain.tile_at(point).map(|_| point).ok_or_else(|| off_the_map(self.edit.scenario(), &at(point)))
    }

    fn warn_if_far(&mut self, what: &str, wanted: Point, found: Point) {
        if !around(wanted, FAR, FAR).contains(found) {
            let message = format!("there was no room for {what} at {}, so {} was taken", at(wanted), at(found));
            let help = "check the spot with sc_preview_map, or choose another place".to_owned();
            self.edit.warn(Warning::of_call("unsuitable-ground", message, help));
        }
    }

    pub(super) fn place(&mut self, step: &Step) -> Result<()> {
        let (state, position, count) =
            (step.change(self.edit.scenario())?, step.required_position()?, step.count.unwrap_or(1));
        let unit = state.unit.ok_or_else(|| Error::invalid("give the unit to place, such as Terran Marine"))?;
        if unit == UnitType::START_LOCATION && count == 1 {
            return self.start(step);
        }
        let owner = state.owner.or(unit.is_resource().then_some(Player::PLAYER_12));
        let owner = owner.ok_or_else(|| Error::invalid("give the player who owns it, such as P1, or Neutral"))?;
        check_count(count)?;
        let wanted = self.point(position, walker_for(Some(unit)))?;
        let spots = match position {
            Position::Exact(_) if count == 1 => vec![wanted],
            Position::Exact(_) => {
                room_for(&self.terrain, unit, count, wanted).unwrap_or_else(|_| formation(unit, count, wanted))
            }
            Position::Described(_) => room_for_player(&self.terrain, unit, count, wanted, Some(owner))?,
        };
        self.warn_if_far(&format!("{count} {unit}"), wanted, spots[0]);
        if Role::of(unit) == Role::Refinery {
            return spots.into_iter().try_for_each(|spot| self.place_refinery(unit, owner, spot, &state));
        }
        for index in self.edit.place_units(unit, owner, &spots, &state)? {
            self.settle(Record::Unit(index), true);
            self.link(step, Record::Unit(index))?;
        }
        Ok(())
    }

    fn place_refinery(&mut self, unit: UnitType, owner: Player, spot: Point, state: &UnitChange) -> Result<()> {
        let spot = unit.snap_to_grid(spot);
        self.terrain.retain_objects(|object| object.unit != UnitType::VESPENE_GEYSER || object.position != spot);
        let index = self.edit.place_refinery(unit, owner, spot, state)?;
        self.settle(Record::Unit(index), true);
        Ok(())
    }

    pub(super) fn start(&mut self, step: &Step) -> Result<()> {
        let (owner, position) = (step.change(self.edit.scenario())?.owner, step.required_position()?);
        let player = owner.ok_or_else(|| Error::invalid("give the player who starts there, such as P1"))?;
        let wanted = self.point(position, Walker::default())?;
        self.terrain.retain_objects(|object| object.unit != UnitType::START_LOCATION || object.owner != player);
        let spot = match position {
            Position::Exact(_) => wanted,
            Position::Described(_) => {
                room_for(&self.terrain, UnitType::START_LOCATION, 1, wanted).map_or(wanted, |spots| spots[0])
            }
        };
        self.warn_if_far("a start location", wanted, spot);
        let index = self.edit.set_start_location(player, spot)?;
        self.settle(Record::Unit(index), true);
        Ok(())
    }

    pub(super) fn resources(&mut self, step: &Step) -> Result<()> {
        let usual = ResourceLine::default();
        let mut line =
            ResourceLine::new(step.minerals.unwrap_or(usual.minerals), step.geysers.unwrap_or(usual.geysers));
        for (key, count, most) in
            [("minerals", line.minerals, MAX_LINE_MINERALS), ("geysers", line.geysers, MAX_LINE_GEYSERS)]
        {
            if count > most {
                return Err(Error::invalid(format!(
                    "a base has 0 to {most}, not {count}; resources sets how much each holds"
                ))
                .at(key));
            }
        }
        if let Some(side) = &step.side {
            let sides =
                || Error::invalid(format!("{side:?} is not one of {}", Direction::ALL.map(Direction::name).join(", ")));
            line = line.on_side(Direction::from_name(side).ok_or_else(sides).at("side")?);
        }
        let hall = UnitType::START_LOCATION.snap_to_grid(self.point(step.required_position()?, Walker::default())?);
        let resources = self.terrain.resource_line(hall, line).ok_or_else(|| {
            let elsewhere = self.terrain.ground(Walker::default()).room_for_base(line, hall);
            let advice = elsewhere.map_or("ask for fewer".to_owned(), |spot| {
                format!("ask for fewer, or use {}, the nearest spot with room", at(spot))
            });
            Error::invalid(format!(
                "there is not enough free buildable ground around a town hall at {}; {advice}",
                at(hall)
            ))
        })?;
        for (unit, spot) in resources {
            let mut state = UnitChange::default();
            state.resources = step.resources.filter(|_| unit.is_mineral_field() || line.minerals == 0);
            let index = self.edit.place_units(unit, Player::PLAYER_12, &[spot], &state)?.start;
            self.settle(Record::Unit(index), false);
        }
        self.edit.note(format!("The resources are laid out for a town hall at {}.", at(hall)));
        Ok(())
    }
}
