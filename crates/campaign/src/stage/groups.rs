//! The author's units and buildings, and whether they stand where they were asked for.

use star_edit_chk::{BURN_RATE, BURNING_PERCENT, Player, Point, Rect, TILE, UnitTraits, UnitType};
use star_edit_terrain::{Need, Object, Role as Footing};
use star_edit_triggers::clock::FRAME_MS;

use super::kits::supports_others;
use super::placing::Lot;
use super::{DISPLACED, MAX_UNITS, Stage, in_tiles, tiles};
use crate::diagnostic::Fault;
use crate::phrase::Squad;
use crate::plan::{Group, PLACE_TILES, PlaceId, Role, Shape, SideId};

/// How far in front of their base troops stand that have no place, and how far a wall.
const TROOP_TILES: u32 = 8;
const WALL_TILES: u32 = 14;
/// Units may stand this far outside their place's square without a warning.
const LEEWAY: u32 = tiles(5);
/// A town fills this much ground around its hall.
const TOWN_RADIUS: u32 = tiles(9);

impl Group {
    /// Whether its buildings get their spots before a town grows over them: they are of the cast, or have a place.
    pub(super) fn has_priority(&self) -> bool {
        let is_cast = self.squads.iter().all(|squad| squad.member.is_some() && squad.unit.is(UnitTraits::BUILDING));
        is_cast || (self.at.is_some() && !self.if_missing)
    }
}

/// When a type is placed within its group. Each stage needs those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    Landmark,
    Support,
    Building,
    Attachment,
    Troop,
}

fn turn_of(squad: &Squad) -> Turn {
    if squad.unit.add_on_parent().is_some() || squad.unit.is_refinery() {
        Turn::Attachment
    } else if !squad.unit.is_on_grid() {
        Turn::Troop
    } else if squad.member.is_some() {
        Turn::Landmark
    } else if supports_others(squad.unit) {
        Turn::Support
    } else {
        Turn::Building
    }
}

impl<'p> Stage<'p> {
    fn groups(&self, is_due: impl Fn(&Group) -> bool) -> Vec<(usize, &'p Group)> {
        self.plan.groups.iter().enumerate().filter(|(_, group)| is_due(group)).collect()
    }

    /// Places the buildings of these groups, but for refineries and add-ons. Rings and walls come first and whole.
    pub(super) fn place_buildings(&mut self, is_due: impl Fn(&Group) -> bool) {
        let mut groups = self.groups(is_due);
        groups.sort_by_key(|(_, group)| group.shape == Shape::Group);
        for (index, group) in groups {
            let first = self.placed.len();
            match group.shape {
                Shape::Ring => self.ring(group),
                Shape::Wall => self.wall(group),
                Shape::Group => {
                    for turn in [Turn::Landmark, Turn::Support, Turn::Building] {
                        self.gather(index, turn);
                    }
                }
            }
            self.assign(first, index);
        }
    }

    /// Gives the buildings of these groups what they need to work: add-ons, power and crews.
    pub(super) fn equip_buildings(&mut self, is_due: impl Fn(&Group) -> bool) {
        let groups = self.groups(is_due);
        for &(index, group) in &groups {
            if group.shape == Shape::Group {
                self.gather(index, Turn::Attachment);
            }
        }
        for &(index, _) in &groups {
            self.power(self.members(index));
            self.man_bunkers(index);
        }
    }

    pub(super) fn place_troops(&mut self, is_due: impl Fn(&Group) -> bool) {
        for (index, group) in self.groups(is_due) {
            if group.shape == Shape::Group && !(group.if_peaceful && self.has_armed_enemy()) {
                self.gather(index, Turn::Troop);
            }
        }
    }

    /// Marks everything from `first` on as belonging to a group.
    pub(super) fn assign(&mut self, first: usize, group: usize) {
        for placed in &mut self.placed[first..] {
            placed.group = Some(group);
        }
    }

    /// The indices in `placed` of a group's units.
    pub(super) fn members(&self, group: usize) -> Vec<usize> {
        (0..self.placed.len()).filter(|&index| self.placed[index].group == Some(group)).collect()
    }

    fn has_armed_enemy(&self) -> bool {
        let sides = &self.plan.names.sides;
        let is_enemy = |owner: Player| sides.of_player(owner).is_some_and(|side| sides[side].role == Role::Enemy);
        self.terrain.objects().iter().any(|object| object.unit.is_armed() && is_enemy(object.owner))
    }

    /// Where a squad belongs. Troops with no place of their own stand in front of their base.
    pub(super) fn center(&self, group: &Group, squad: &Squad, owner: Player) -> Point {
        let home = self.home_of(squad.side, owner);
        match group.at {
            Some(place) => self.point(place),
            None if !self.plan.has_town(squad.side) => home,
            None if group.shape == Shape::Wall => self.towards_foe(squad.side, home, WALL_TILES),
            None if squad.unit.is(UnitTraits::MEN) => self.towards_foe(squad.side, home, TROOP_TILES),
            None => home,
        }
    }

    /// Places the squads of a group whose turn it is.
    fn gather(&mut self, index: usize, turn: Turn) {
        let group = &self.plan.groups[index];
        let mut crews = self.crews_from(index);
        let kept = self.reserved.len();
        if turn == Turn::Troop && group.at.is_none() {
            self.reserved.extend(self.buttons());
        }
        for squad in group.squads.iter().filter(|squad| turn_of(squad) == turn) {
            let present = if group.if_missing { self.present(squad) } else { 0 };
            for owner in self.owners_of(group, squad) {
                let mut count = squad.count.saturating_sub(present);
                // Those who man the group's Bunkers stand already.
                while count > 0
                    && let Some(crew) = crews.iter().position(|it| it.unit == squad.unit && it.owner == owner)
                {
                    crews.swap_remove(crew);
                    count -= 1;
                }
                let near = self.center(group, squad, owner);
                let placed = self.place(Lot { unit: squad.unit, count, owner, near, span: group.span });
                self.assign(placed.start, index);
            }
        }
        self.reserved.truncate(kept);
    }

    /// The small marked places, such as consoles and the pads of a puzzle, which a unit would press by standing there.
    fn buttons(&self) -> Vec<Rect> {
        let mut places: Vec<_> = self.plan.names.places.iter().collect();
        places.retain(|(_, place)| place.marker.is_some() && place.size.is_some_and(|size| size < PLACE_TILES));
        // One at `start` itself is meant to be stood on, or else gets a warning.
        places.retain(|&(id, _)| self.point(id).distance(self.home(SideId::PLAYER)) > tiles(2));
        places.into_iter().map(|(id, _)| self.extent(id).grown(TILE / 2)).collect()
    }

    /// How many units that could be this squad the mission has already, not counting the crews of Bunkers.
    fn present(&self, squad: &Squad) -> u32 {
        let sides = &self.plan.names.sides;
        let counts = |side: SideId| match sides[squad.side].role {
            _ if squad.member.is_some() || side == squad.side => true,
            Role::Human => sides[side].role != Role::Enemy,
            role => sides[side].role == role,
        };
        let forms = squad.unit.forms();
        let is_one = |it: &&Object| {
            forms.contains(&it.unit) && sides.of_player(it.owner).is_some_and(counts) && !self.is_crew(it)
        };
        let mut count = self.terrain.objects().iter().filter(is_one).count();
        if squad.member.is_some() {
            let listed = self.plan.groups.iter().filter(|group| !group.if_missing).flat_map(|group| &group.squads);
            count += self.arrivals().chain(listed.copied()).filter(|other| other.unit == squad.unit).count();
        }
        count as u32
    }

    /// Warns of whatever will not be in the game as the author wrote it.
    pub(super) fn check_groups(&mut self) {
        if self.placed.len() > MAX_UNITS {
            return;
        }
        for (index, group) in self.groups(|_| true) {
            let objects: Vec<Object> = self.members(index).into_iter().map(|at| self.placed[at].object).collect();
            if let (Some(place), Shape::Group) = (group.at, group.shape) {
                self.check_distance(group, place, &objects);
            }
            self.check_add_ons(group, &objects);
            self.check_burning(group, &objects);
        }
    }

    fn check_distance(&mut self, group: &Group, place: PlaceId, objects: &[Object]) {
        let point = self.point(place);
        let stands_on_ground = |object: &&Object| Footing::of(object.unit) != Footing::Flyer && !object.unit.is_door();
        let grounded: Vec<&Object> = objects.iter().filter(stands_on_ground).collect();
        let is_on_ground = self.ground().area_at(point).is_some();
        let is_in_town = self
            .plan
            .towns
            .iter()
            .zip(&self.halls)
            .any(|(town, hall)| self.plan.has_town(town.side) && hall.distance(point) <= TOWN_RADIUS);
        let leeway = if is_in_town { LEEWAY + TOWN_RADIUS } else { LEEWAY };
        let close = self.extent(place).grown(leeway as i32);

        for squad in &group.squads {
            let own: Vec<&Object> = grounded.iter().copied().filter(|it| it.unit == squad.unit).collect();
            let off_level: Vec<&Object> = own
                .iter()
                .copied()
                .filter(|it| is_on_ground && self.are_on_different_levels(it.position, point))
                .collect();
            let are_all_far = own.iter().all(|it| !close.overlaps(it.bounds()));
            let strays = if are_all_far { &own } else { &off_level };
            let Some(nearest) = strays.iter().map(|it| it.position.distance(point)).min() else { continue };

            let reason = if squad.unit.is_refinery() {
                "the nearest free geyser is there"
            } else if !is_on_ground {
                "nothing can stand on the ground at that place"
            } else if squad.unit.add_on_parent().is_some() {
                "the building that it attaches to is there"
            } else {
                "there is no room nearer"
            };
            let fault = Fault::new(format!(
                "{} {} had to stand {} tiles from `{}`{}, because {reason}",
                strays.len(),
                self.plan.names.cast.name_of(squad.unit),
                in_tiles(nearest),
                self.plan.names.places[place].name,
                if off_level.is_empty() { "" } else { ", on another level" },
            ));
            self.warn(DISPLACED, fault.help("choose a place with more open ground, or put less there"), group.span);
        }
    }

    fn check_add_ons(&mut self, group: &Group, objects: &[Object]) {
        // A neutral add-on is scenery, and a target need not work.
        for object in objects.iter().filter(|it| it.owner != Player::PLAYER_12 && !group.if_missing) {
            if object.unit.add_on_parent().is_some()
                && let Some(Need::Parent(parent)) = self.terrain.lacks(object)
            {
                let cast = &self.plan.names.cast;
                let parent = cast.name_of(parent);
                let fault = Fault::new(format!(
                    "a {} stands loose and does nothing, because its side has no {parent} near with room for it",
                    cast.name_of(object.unit),
                ));
                let help = format!("add a {parent} at the same place, or make it `neutral` if it is scenery");
                self.warn("loose-add-on", fault.help(help), group.span);
            }
        }
    }

    fn check_burning(&mut self, group: &Group, objects: &[Object]) {
        let Some(percent) = group.hp.filter(|_| !group.invincible) else { return };
        let Some(building) = objects.iter().find(|object| object.unit.burns_at(percent)) else { return };
        let fault = Fault::new(format!(
            "at {percent}% of its life this {} is on fire, and burns down by itself in about {} seconds",
            self.plan.names.cast.name_of(building.unit),
            self.seconds_to_burn(building.unit, percent),
        ));
        let help = format!("write hp = {} or more; a Terran building burns below that", BURNING_PERCENT + 1);
        self.warn("burning-building", fault.help(help), group.span);
    }

    /// In real seconds, at the Fastest speed.
    fn seconds_to_burn(&self, unit: UnitType, percent: u8) -> u64 {
        let written = self.plan.names.cast.embodied_as(unit).and_then(|member| member.written.hp.as_ref());
        let full = written.map(|hp| hp.value).or(unit.facts().map(|facts| facts.hit_points)).unwrap_or(0);
        let frames = u64::from(full) * 256 * u64::from(percent) / 100 / u64::from(BURN_RATE);
        frames * u64::from(FRAME_MS) / 1000
    }
}
