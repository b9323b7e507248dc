//! Crews for Bunkers. A map cannot place a unit inside another, so a crew stands beside its Bunker and a trigger sends
//! it in.

use star_edit_chk::{BUNKER_CAPACITY, Player, Point, Rect, TILE, UnitType};
use star_edit_terrain::Object;

use super::placing::Lot;
use super::{MAX_UNITS, Stage};
use crate::diagnostic::Fault;
use crate::plan::{Group, Role, Shape};
use crate::source::Span;

/// The most Bunkers of a mission that get a crew. Each takes one of the map's locations.
pub const MAX_MANNED_BUNKERS: usize = 48;

/// From one soldier of a crew to the next, in pixels. A Firebat is 23 wide.
const SPACING: i32 = 24;

/// A Bunker with its crew.
pub(crate) struct Garrison {
    pub owner: Player,
    /// Holds the Bunker and its crew. Whoever else of the owner's stood in it would go in too.
    pub area: Rect,
    pub span: Span,
    group: usize,
    crew: Vec<Object>,
}

impl Stage<'_> {
    /// Mans a group's Bunkers: with the infantry that is listed beside them, or else with Marines.
    pub(super) fn man_bunkers(&mut self, index: usize) {
        let sides = &self.plan.names.sides;
        let fights = |owner: Player| {
            sides.of_player(owner).is_some_and(|side| !matches!(sides[side].role, Role::Neutral | Role::Captive))
        };
        let objects = self.members(index).into_iter().map(|member| self.placed[member].object);
        let mut bunkers: Vec<Object> =
            objects.filter(|it| it.unit == UnitType::TERRAN_BUNKER && fights(it.owner)).collect();
        bunkers.sort_by_key(|bunker| bunker.owner);
        for of_one_owner in bunkers.chunk_by(|a, b| a.owner == b.owner) {
            self.share_out_crews(index, of_one_owner);
        }
    }

    fn share_out_crews(&mut self, index: usize, bunkers: &[Object]) {
        let group = &self.plan.groups[index];
        let size = usize::from(group.crew.unwrap_or(BUNKER_CAPACITY));
        if size == 0 {
            return;
        }
        let mut listed = self.listed_infantry(group, bunkers[0].owner);
        let has_listed = !listed.is_empty();
        for (number, bunker) in bunkers.iter().enumerate() {
            let soldiers: Vec<UnitType> = if has_listed {
                let share = listed.len().div_ceil(bunkers.len() - number).min(size);
                listed.drain(..share).collect()
            } else {
                vec![UnitType::TERRAN_MARINE; size]
            };
            let first = self.placed.len();
            if let Err(reason) = self.man(index, bunker, &soldiers) {
                let fault = Fault::new(format!("a Bunker starts empty and cannot shoot, because {reason}"));
                self.warn("empty-bunker", fault.help("if that is meant, add crew = 0"), group.span);
            }
            if has_listed {
                self.assign(first, index);
            }
        }
    }

    /// An owner's soldiers in a group who can fire from a Bunker, one entry for each. The cast and patrols stay outside.
    fn listed_infantry(&self, group: &Group, owner: Player) -> Vec<UnitType> {
        if group.shape != Shape::Group || group.patrol.is_some() {
            return Vec::new();
        }
        let mut soldiers = Vec::new();
        for squad in &group.squads {
            if squad.unit.fires_from_bunker() && squad.member.is_none() && self.owners_of(group, squad).contains(&owner)
            {
                soldiers.extend(std::iter::repeat_n(squad.unit, squad.count as usize));
            }
        }
        soldiers
    }

    fn man(&mut self, group: usize, bunker: &Object, soldiers: &[UnitType]) -> Result<(), String> {
        let span = self.plan.groups[group].span;
        if soldiers.is_empty() {
            return Err("too few soldiers are listed with it".to_owned());
        }
        if let Some(member) = soldiers.iter().find_map(|&unit| self.plan.names.cast.embodied_as(unit)) {
            return Err(format!("its crew could not be told from {}; list other infantry with it", *member.name));
        }
        if self.garrisons.len() == MAX_MANNED_BUNKERS || self.placed.len() >= MAX_UNITS {
            return Err(format!("a mission can man {MAX_MANNED_BUNKERS} Bunkers, within {MAX_UNITS} units in all"));
        }
        let plot = bunker.unit.footprint_at(bunker.position);
        let spots = self.spots_beside(plot, soldiers);
        let first = self.placed.len();
        for (number, &unit) in soldiers.iter().enumerate() {
            match &spots {
                Some(spots) => self.add(unit, bunker.owner, spots[number], span),
                None => _ = self.place(Lot { unit, count: 1, owner: bunker.owner, near: bunker.position, span }),
            }
        }
        let crew: Vec<Object> = self.placed[first..].iter().map(|placed| placed.object).collect();
        let area = crew.iter().fold(plot, |area, soldier| area.union(soldier.bounds()));
        self.reserved.push(area);
        self.garrisons.push(Garrison { owner: bunker.owner, area, span, group, crew });
        Ok(())
    }

    /// A spot for each soldier along one wall of a Bunker, outside the area of every other Bunker.
    fn spots_beside(&self, plot: Rect, soldiers: &[UnitType]) -> Option<Vec<Point>> {
        let half = SPACING / 2;
        let row = |y: i32| [0, 1, 2, 3].map(|place| Point::new(plot.left + half + place * SPACING, y));
        let block = |x: i32, outwards: i32| {
            let spots = [(0, 0), (0, 1), (1, 0), (1, 1)];
            spots.map(|(column, row)| Point::new(x + outwards * column * SPACING, plot.top + TILE / 2 + row * TILE))
        };
        let walls = [
            row(plot.bottom + half),
            row(plot.top - half - 4),
            block(plot.left - half, -1),
            block(plot.right + half, 1),
        ];
        let is_free = |(&unit, &at): (&UnitType, &Point)| {
            self.terrain.fits(unit, at).is_ok() && !self.reserved.iter().any(|area| area.overlaps(unit.bounds_at(at)))
        };
        walls.into_iter().find(|spots| soldiers.iter().zip(spots).all(is_free)).map(Vec::from)
    }

    /// The soldiers who man a group's Bunkers and were listed in it.
    pub(super) fn crews_from(&self, group: usize) -> Vec<Object> {
        let is_listed = |it: &&Garrison| !self.listed_infantry(&self.plan.groups[group], it.owner).is_empty();
        let garrisons = self.garrisons.iter().filter(|it| it.group == group).filter(is_listed);
        garrisons.flat_map(|it| it.crew.iter().copied()).collect()
    }

    pub(super) fn is_crew(&self, object: &Object) -> bool {
        self.garrisons.iter().any(|garrison| garrison.crew.contains(object))
    }
}
