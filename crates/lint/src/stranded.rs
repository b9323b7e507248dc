//! What a change to the terrain does to the things on it.

use std::fmt;

use star_edit_chk::{LocationId, Player, Point, Rect, Scenario, TILE, UnitType};
use star_edit_terrain::{Ground, Misfit, Role, Terrain, Walker};

/// Something that had a footing or a way to it before the terrain changed, and has none now.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stranded {
    /// Two start locations that were joined by land no longer are.
    Starts(Player, Player),
    /// Units of one type have lost their ground.
    #[non_exhaustive]
    Units {
        /// Their type.
        unit: UnitType,
        /// Where they stand.
        positions: Vec<Point>,
        /// What is wrong with the ground, or `None` if it bears them and no start location reaches it.
        misfit: Option<Misfit>,
    },
    /// No start location reaches the ground in a location, or it has none.
    #[non_exhaustive]
    Location {
        /// Its slot.
        id: LocationId,
        /// Its name, as messages show it.
        name: String,
    },
}

impl Stranded {
    /// Everything that a change strands. `before` and `after` are the terrains of `scenario` around the change.
    pub fn by_change(scenario: &Scenario<'_>, before: &Terrain, after: &Terrain) -> Vec<Stranded> {
        let old_ground = before.ground(Walker::default());
        let new_ground = after.ground(Walker::default());
        let is_cut_off = |bounds: Rect| is_reached(old_ground, bounds) && !is_reached(new_ground, bounds);
        let mut found = parted_starts(old_ground, new_ground);
        for object in after.objects() {
            let stood = before.supports(object.unit, object.position).is_ok();
            let misfit = after.supports(object.unit, object.position).err().filter(|_| stood);
            let needs_a_way = !matches!(Role::of(object.unit), Role::Flyer | Role::Fixture | Role::Barrier);
            if misfit.is_some() || (needs_a_way && is_cut_off(object.bounds().grown(TILE))) {
                add_unit(&mut found, object.unit, object.position, misfit);
            }
        }
        for (id, location) in scenario.locations() {
            if is_cut_off(location.bounds()) {
                found.push(Stranded::Location {
                    id,
                    name: scenario.location_name(id).map_or(id.0.to_string(), |name| format!("{name:?}")),
                });
            }
        }
        found
    }

    /// What to change.
    pub fn help(&self) -> &'static str {
        match self {
            Self::Starts(..) => {
                "join them with a ramp, a bridge or a strip of ground, unless they are meant to be apart"
            }
            Self::Units { misfit: Some(_), .. } => "move them, or paint ground under them",
            Self::Units { misfit: None, .. } | Self::Location { .. } => {
                "move it, or join it to the rest with a ramp, a bridge or a strip of ground"
            }
        }
    }
}

impl fmt::Display for Stranded {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Starts(one, other) => {
                write!(formatter, "the starts of {one} and {other} are no longer joined by land")
            }
            Self::Units { unit, positions, misfit } => {
                let Point { x, y } = positions.first().copied().unwrap_or_default();
                write!(formatter, "the {unit} at {x}, {y}")?;
                if positions.len() > 1 {
                    write!(formatter, ", like {} more,", positions.len() - 1)?;
                }
                match misfit {
                    Some(misfit) => write!(formatter, " has lost its ground: {misfit}"),
                    None => write!(formatter, " can no longer be reached on foot from any start"),
                }
            }
            Self::Location { name, .. } => {
                write!(formatter, "location {name} no longer has ground that is reached on foot from a start")
            }
        }
    }
}

/// On a map without start locations, any ground counts as reached.
fn is_reached(ground: Ground<'_>, bounds: Rect) -> bool {
    let has_starts = !ground.terrain().starts().is_empty();
    ground.areas_touching(bounds).into_iter().any(|area| !has_starts || !ground.starts_in(area).is_empty())
}

/// For each start, the first of the earlier ones that it has been parted from.
fn parted_starts(before: Ground<'_>, after: Ground<'_>) -> Vec<Stranded> {
    let starts = after.terrain().starts();
    let mut found = Vec::new();
    for (index, &(player, start)) in starts.iter().enumerate() {
        let is_parted = |other: Point| before.connected(other, start) && !after.connected(other, start);
        if let Some(&(earlier, _)) = starts[..index].iter().find(|&&(_, other)| is_parted(other)) {
            found.push(Stranded::Starts(earlier, player));
        }
    }
    found
}

fn add_unit(found: &mut Vec<Stranded>, unit: UnitType, position: Point, misfit: Option<Misfit>) {
    for earlier in found.iter_mut() {
        if let Stranded::Units { unit: same, positions, misfit: why } = earlier
            && (*same, *why) == (unit, misfit)
        {
            positions.push(position);
            return;
        }
    }
    found.push(Stranded::Units { unit, positions: vec![position], misfit });
}
