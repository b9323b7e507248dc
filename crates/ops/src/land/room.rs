//! Asking the terrain for room, with refusals that say what to try.

use star_edit_chk::{Player, Point, Scenario, UnitType};
use star_edit_terrain::{Placement, Role, Terrain, Walker};
use star_edit_triggers::resolve;

use super::at;
use crate::prelude::*;

/// One real unit type, not a class.
pub(crate) fn unit_type(scenario: &Scenario<'_>, name: &str) -> Result<UnitType> {
    let unit = resolve::unit(scenario, name).map_err(Error::invalid)?;
    if unit.is_type() {
        Ok(unit)
    } else {
        Err(Error::invalid(format!("{unit} is not one type of unit; name one, such as Terran Marine")))
    }
}

/// A walker of the unit's size, or of a Marine's for anything that does not walk.
pub(crate) fn walker_for(unit: Option<UnitType>) -> Walker {
    unit.filter(|&unit| Role::of(unit) == Role::Walker).map_or_else(Walker::default, Walker::of)
}

/// Positions for a group that belongs to nobody yet.
pub(crate) fn room_for(terrain: &Terrain, unit: UnitType, count: usize, near: Point) -> Result<Vec<Point>> {
    room_for_player(terrain, unit, count, near, None)
}

/// Positions for a group. With an owner, add-ons attach themselves and buildings look for power or creep.
pub(crate) fn room_for_player(
    terrain: &Terrain,
    unit: UnitType,
    count: usize,
    near: Point,
    owner: Option<Player>,
) -> Result<Vec<Point>> {
    check_count(count)?;
    let request = Placement::new(unit, count, near);
    let request = owner.map_or(request, |owner| request.owned_by(owner));
    terrain.ground(walker_for(Some(unit))).find_room(&request).ok_or_else(|| {
        let wanted = match Role::of(unit) {
            Role::Refinery => "free geysers",
            _ if unit.is_on_grid() => "free buildable ground",
            _ => "free ground",
        };
        Error::not_found(format!(
            "there is not enough {wanted} for {count} {unit} within a walk of {}; ask for fewer, choose another place, \
             or give exact coordinates",
            at(near)
        ))
    })
}

pub(crate) fn check_count(count: usize) -> Result<()> {
    let most = star_edit_terrain::MAX_GROUP;
    if (1..=most).contains(&count) {
        Ok(())
    } else {
        Err(Error::invalid(format!("use 1 to {most}, not {count}")).at("count"))
    }
}
