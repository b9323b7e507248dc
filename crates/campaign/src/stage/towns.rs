//! Ready-made bases.

use std::cmp::Reverse;

use star_edit_chk::{Player, Point, TILE, UnitTraits, UnitType};
use star_edit_terrain::ResourceLine;

use super::kits::Kit;
use super::placing::Lot;
use super::{DISPLACED, Stage, in_tiles, tiles};
use crate::diagnostic::Fault;
use crate::plan::{Ai, Group, SideId, Size, Town};

/// A base this near to a place is the one that is meant.
const SAME_BASE: u32 = tiles(10);
/// A town hall moves this far to find room for a proper mineral line.
const HALL_REACH: u32 = tiles(12);
/// A building that stands farther than this from its hall is no longer in the town.
const TOWN_REACH: u32 = tiles(22);
/// How far in front of the hall the defences and guards stand.
const FRONT_TILES: u32 = 6;
/// The mineral fields of a town that has no room for a mineral line.
const SCATTERED_FIELDS: u32 = 6;

/// A town whose hall stands.
pub(super) struct Founded<'p> {
    town: &'p Town,
    owner: Player,
    hall: Point,
}

enum OwnHall {
    OnMap(Point),
    Listed,
}

impl<'p> Stage<'p> {
    /// Sets down every town hall before anything else can take its spot.
    pub(super) fn found_towns(&mut self) -> Vec<Founded<'p>> {
        let mut founded = Vec::new();
        for (index, town) in self.plan.towns.iter().enumerate() {
            if self.town_ai(index) != town.ai {
                let side = &self.plan.names.sides[town.side].name;
                let fault = Fault::new(format!(
                    "a side has one attacking AI, so this base of `{side}` only mines, as a `guard`"
                ));
                self.note(
                    "several-main-towns",
                    fault.help("give the base a side of its own to have it attack too"),
                    town.span,
                );
            }
            let near = town.at.map_or(self.home(town.side), |place| self.point(place));
            let owner = self.plan.names.sides.player(town.side);
            let is_wanted = town.size > Size::None && self.own_hall(town, owner).is_none();
            let hall = if is_wanted { self.place_hall(town, owner, near) } else { None };
            self.halls.push(hall.unwrap_or(near));
            founded.extend(hall.map(|hall| Founded { town, owner, hall }));
        }
        founded.extend(self.found_towns_of_further_humans());
        founded
    }

    /// Comes last, so that every other side lives where it would with one human.
    fn found_towns_of_further_humans(&mut self) -> Vec<Founded<'p>> {
        let mut founded = Vec::new();
        for (index, town) in self.plan.towns.iter().enumerate() {
            if town.side != SideId::PLAYER || town.size == Size::None {
                continue;
            }
            for owner in self.further_humans() {
                let mut site = self.site_for(owner, self.halls[index], !self.seats.contains_key(&owner));
                match self.own_hall(town, owner) {
                    Some(OwnHall::OnMap(hall)) => site = hall,
                    Some(OwnHall::Listed) => {}
                    None => {
                        let hall = self.place_hall(town, owner, site);
                        site = hall.unwrap_or(site);
                        founded.extend(hall.map(|hall| Founded { town, owner, hall }));
                    }
                }
                self.seats.entry(owner).or_insert(site);
            }
        }
        founded
    }

    /// A town that has given way to the author's hall is where that hall stands.
    pub(super) fn adopt_halls(&mut self) {
        for (index, town) in self.plan.towns.iter().enumerate().filter(|(_, town)| town.implied) {
            let owner = self.plan.names.sides.player(town.side);
            let halls = self.terrain.objects().iter().filter(|it| it.owner == owner && it.unit.is_town_hall());
            if let Some(hall) = halls.map(|it| it.position).min_by_key(|at| at.distance(self.halls[index])) {
                self.halls[index] = hall;
            }
        }
    }

    /// The AI that a town runs. Two main scripts of one player would compete for the same buildings, so only the side's
    /// fiercest town keeps its own.
    pub(crate) fn town_ai(&self, index: usize) -> Ai {
        let town = &self.plan.towns[index];
        let rivals = self.plan.towns.iter().enumerate().filter(|(_, other)| other.side == town.side);
        let main = rivals.min_by_key(|(_, other)| Reverse((other.ai, other.size))).map(|(main, _)| main);
        if main == Some(index) { town.ai } else { town.ai.min(Ai::Guard) }
    }

    /// The hall to which an archetype's town gives way, if the author or the base map has given one to its owner.
    fn own_hall(&self, town: &Town, owner: Player) -> Option<OwnHall> {
        if !town.implied {
            return None;
        }
        if let Some(hall) = self.terrain.objects().iter().find(|it| it.owner == owner && it.unit.is_town_hall()) {
            return Some(OwnHall::OnMap(hall.position));
        }
        let gives_hall = |group: &Group| {
            group.squads.iter().any(|squad| squad.unit.is_town_hall() && self.owners_of(group, squad).contains(&owner))
        };
        self.plan.groups.iter().any(|group| !group.if_missing && gives_hall(group)).then_some(OwnHall::Listed)
    }

    fn kit_of(&self, town: &Town) -> &'static Kit {
        Kit::of(self.plan.names.sides.race(town.side))
    }

    /// Takes a base of the map if one is there, or else makes one.
    fn place_hall(&mut self, town: &Town, owner: Player, near: Point) -> Option<Point> {
        let unit = self.kit_of(town).hall;
        let origin = self.ground().nearest_ground(near, None).unwrap_or(near);
        let is_within = |stage: &Self, hall: Point, reach: u32| {
            hall.distance(near) <= reach
                && !stage.are_on_different_levels(hall, origin)
                && stage.ground().connected(hall, origin)
        };
        let with_minerals = self.terrain.bases().iter().filter(|base| !base.minerals.is_empty()).map(|base| base.hall);
        let free =
            with_minerals.filter(|&hall| is_within(self, hall, SAME_BASE) && self.terrain.fits(unit, hall).is_ok());
        if let Some(hall) = free.min_by_key(|hall| hall.distance(near)) {
            self.add(unit, owner, hall, town.span);
            return Some(hall);
        }
        for line in [ResourceLine::default(), ResourceLine::new(6, 1), ResourceLine::new(4, 0)] {
            if let Some(hall) =
                self.ground().room_for_base(line, near).filter(|&hall| is_within(self, hall, HALL_REACH))
            {
                self.lay_resources(hall, line, town.span);
                self.add(unit, owner, hall, town.span);
                return Some(hall);
            }
        }
        self.squeeze_in_hall(town, Lot { unit, count: 1, owner, near, span: town.span })
    }

    /// Puts a hall and a few mineral fields on ground where no player could have built them.
    fn squeeze_in_hall(&mut self, town: &Town, lot: Lot) -> Option<Point> {
        let index = self.place(lot).next()?;
        let hall = self.placed[index].object.position;
        self.reserved.push(lot.unit.footprint_at(hall).grown(2 * TILE));
        let unit = UnitType::MINERAL_FIELD_TYPE_1;
        let fields = Lot { unit, count: SCATTERED_FIELDS, owner: Player::PLAYER_12, near: hall, span: town.span };
        if self.room_for(fields).is_some() {
            self.place(fields);
        }
        self.reserved.pop();

        let side = &self.plan.names.sides[town.side].name;
        if self.terrain.survey(self.terrain.bounds()).buildable > 0.0 {
            let fault = Fault::new(format!(
                "there is no room for a mineral line near this base of `{side}`, so it has {SCATTERED_FIELDS} scattered \
                 fields and no gas"
            ));
            self.warn(DISPLACED, fault.help("give it a place with more buildable ground, with `at`"), town.span);
        } else if town.side == SideId::PLAYER || town.ai > Ai::Guard {
            let fault = Fault::new(format!(
                "this tileset cannot be built on, so the base of `{side}` stays as it is placed, and has no gas"
            ));
            let help = format!("write base = \"none {side}\" and give the side units, or choose another tileset");
            self.warn("unbuildable", fault.help(help), town.span);
        }
        Some(hall)
    }

    /// Places each town's buildings.
    pub(super) fn build_towns(&mut self, towns: &[Founded<'_>]) {
        for founded in towns {
            let first = self.placed.len();
            let mut left_out = 0;
            for lot in self.lots_of(founded).into_iter().filter(|lot| lot.unit.is(UnitTraits::BUILDING)) {
                match self.try_to_place(lot) {
                    Some(buildings) => self.power(buildings),
                    None => left_out += lot.count,
                }
            }
            if left_out > 0 {
                let side = &self.plan.names.sides[founded.town.side].name;
                let fault = Fault::new(format!(
                    "the ground is too small for this base of `{side}`, so {left_out} of its buildings are left out"
                ));
                self.warn(DISPLACED, fault.help("choose a smaller `base`, or a larger map"), founded.town.span);
            }
            self.check_town(founded, first);
        }
    }

    /// Places each town's workers and guards.
    pub(super) fn staff_towns(&mut self, towns: &[Founded<'_>]) {
        for founded in towns {
            for lot in self.lots_of(founded) {
                if !lot.unit.is(UnitTraits::BUILDING) {
                    self.place(lot);
                }
            }
        }
    }

    /// The contents of a town, each with the point that it belongs near.
    fn lots_of(&self, &Founded { town, owner, hall }: &Founded<'_>) -> Vec<Lot> {
        let nearest = |is_wanted: fn(UnitType) -> bool| {
            let spots = self.terrain.objects().iter().filter(|it| is_wanted(it.unit)).map(|it| it.position);
            let in_town = spots.filter(|&at| at.distance(hall) <= SAME_BASE && self.ground().connected(at, hall));
            in_town.min_by_key(|&at| at.distance(hall))
        };
        let minerals = nearest(UnitType::is_mineral_field).unwrap_or(hall);
        let geyser = nearest(|unit| unit == UnitType::VESPENE_GEYSER);
        let front = self.towards_foe(town.side, hall, FRONT_TILES);
        let front = if self.are_on_different_levels(front, hall) { hall } else { front };

        let has_guards = self.plan.names.sides[town.side].is_computer();
        let mut lots = Vec::new();
        for (unit, count) in self.kit_of(town).contents(town.size, has_guards) {
            let near = if unit.is_refinery() {
                geyser
            } else if unit.is_worker() {
                Some(Point::new(minerals.x.midpoint(hall.x), minerals.y.midpoint(hall.y)))
            } else if unit.is_armed() {
                Some(front)
            } else {
                Some(hall)
            };
            lots.extend(near.map(|near| Lot { unit, count, owner, near, span: town.span }));
        }
        lots
    }

    /// Warns if the buildings from `first` on have spilled out of their town.
    fn check_town(&mut self, &Founded { town, hall, .. }: &Founded<'_>, first: usize) {
        let spots = self.placed[first..].iter().map(|placed| placed.object.position);
        let strays: Vec<Point> =
            spots.filter(|&at| at.distance(hall) > TOWN_REACH || self.are_on_different_levels(at, hall)).collect();
        let Some(farthest) = strays.iter().map(|at| at.distance(hall)).max() else { return };
        let is_off_level = strays.iter().any(|&at| self.are_on_different_levels(at, hall));
        let fault = Fault::new(format!(
            "the ground is too small for this base of `{}`: {} of its buildings stand {}up to {} tiles from the hall",
            self.plan.names.sides[town.side].name,
            strays.len(),
            if is_off_level { "on another level, " } else { "" },
            in_tiles(farthest),
        ));
        self.warn(DISPLACED, fault.help("choose a smaller `base`, or a place with more room"), town.span);
    }
}
