//! Seats for several humans: where each one's base and army stand, and who commands which hero.
//!
//! The game places nothing for a slot that stays empty. So what the mission cannot do without belongs to the first human.

use star_edit_chk::{Player, Point, Race, TILE, UnitTraits, UnitType};
use star_edit_terrain::ResourceLine;

use super::placing::Lot;
use super::{Stage, tiles};
use crate::diagnostic::Fault;
use crate::phrase::{Squad, Step, Test};
use crate::plan::{Group, Role, Shape, SideId};
use crate::source::Span;

/// A base is not free if it is this near to a home, to foes or captives, or to a marked place.
const CLEARANCE: u32 = tiles(11);
/// Where the further humans' armies stand if nobody has a base, in tiles from the first one's.
const CAMPS: [(i32, i32); 6] = [(5, 0), (0, 4), (-5, 0), (0, -4), (5, 4), (-5, -4)];
/// The rule of a note on a human who has nothing to command.
const IDLE_HUMAN: &str = "idle-human";

impl Stage<'_> {
    /// The humans after the first.
    pub(super) fn further_humans(&self) -> Vec<Player> {
        self.plan.names.sides.players(SideId::PLAYER).split_off(1)
    }

    /// Where one of a side's players starts.
    pub(crate) fn home_of(&self, side: SideId, player: Player) -> Point {
        self.seats.get(&player).copied().unwrap_or(self.home(side))
    }

    /// The players who each get a squad of a group: every human, unless there can be only one of it.
    pub(super) fn owners_of(&self, group: &Group, squad: &Squad) -> Vec<Player> {
        let sides = &self.plan.names.sides;
        if squad.side != SideId::PLAYER || sides.humans() == 1 {
            return vec![sides.player(squad.side)];
        }
        let is_character = squad.member.is_some() || squad.unit.is(UnitTraits::HERO);
        let charges = self.plan.groups.iter().filter(|group| group.if_missing && !group.is_army);
        let mut charges = charges.flat_map(|group| &group.squads);
        let is_charge = charges.any(|charge| (charge.side, charge.unit) == (squad.side, squad.unit));
        let is_part_of_base = squad.unit.is(UnitTraits::BUILDING) && group.at.is_none();
        let is_kit = group.shape == Shape::Group && (squad.unit.is(UnitTraits::MEN) || is_part_of_base);
        if is_kit && !is_character && !is_charge { sides.players(squad.side) } else { vec![sides.player(squad.side)] }
    }

    /// Where a further human's copy of the town at `first` goes: the start location that was generated for that
    /// human, a free base, or else the nearest ground that is large enough.
    pub(super) fn site_for(&self, human: Player, first: Point, is_main: bool) -> Point {
        let ground = self.ground();
        let starts = self.terrain.starts();
        let homes = self.homes_in_use();
        let is_vacant = |hall: Point| homes.iter().all(|home| home.distance(hall) > CLEARANCE);
        let own_start = starts.iter().find(|&&(owner, at)| owner == human && is_vacant(at));
        if let Some(&(_, start)) = own_start.filter(|_| is_main && self.plan.names.places.land.is_some()) {
            return start;
        }

        let busy = self.busy_points();
        let is_free = |hall: Point| is_vacant(hall) && busy.iter().all(|point| point.distance(hall) > CLEARANCE);
        // Those who have to hold out stay together. Otherwise each gets a main base, which has room for a whole town.
        let holds_out = self.plan.phases.first().is_some_and(|it| matches!(it.test.value, Test::Timer(_)));
        let free_starts = starts.iter().map(|&(_, at)| at).filter(|&at| is_free(at));
        let main_base = free_starts.min_by_key(|&at| (!ground.connected(first, at), at.distance(first)));
        let enemy = self.home(SideId::ENEMY);
        let bases = ground.bases_from(first).into_iter().filter(|(base, _)| !base.minerals.is_empty());
        let mut halls = bases.map(|(base, _)| base.hall);
        let near_base = halls.find(|&hall| is_free(hall) && hall.distance(first) < hall.distance(enemy));
        let base = if is_main && !holds_out { main_base.or(near_base) } else { near_base };
        base.or_else(|| ground.room_for_base(ResourceLine::default(), first)).unwrap_or(first)
    }

    fn homes_in_use(&self) -> Vec<Point> {
        let lives_there = |&side: &SideId| side == SideId::ENEMY || side == SideId::PLAYER || self.plan.has_town(side);
        let homes = self.plan.names.sides.ids().filter(lives_there).map(|side| self.home(side));
        let halls = self.terrain.objects().iter().filter(|it| it.unit.is_town_hall()).map(|it| it.position);
        homes.chain(halls).chain(self.seats.values().copied()).collect()
    }

    /// Where other sides' units stand or appear, and where beacons are.
    fn busy_points(&self) -> Vec<Point> {
        let sides = &self.plan.names.sides;
        let is_stranger = |squad: &Squad| !matches!(sides[squad.side].role, Role::Human | Role::Ally);
        let strangers = self.plan.groups.iter().filter(|group| group.squads.iter().any(is_stranger));
        let marked = self.plan.names.places.iter().filter(|(_, place)| place.marker.is_some()).map(|(id, _)| id);
        let origins = self.plan.waves.iter().filter_map(|wave| wave.from);
        strangers.filter_map(|group| group.at).chain(marked).chain(origins).map(|place| self.point(place)).collect()
    }

    /// Seats those who have no town beside the first human.
    pub(super) fn pitch_camps(&mut self) {
        let home = self.home(SideId::PLAYER);
        for (human, (across, down)) in self.further_humans().into_iter().zip(CAMPS) {
            let camp = self.ground_towards(home, home.offset(across * TILE, down * TILE));
            self.seats.entry(human).or_insert(camp);
        }
    }

    /// Deals the player's characters out in turn, and gives a squad to whoever would have nothing to command.
    pub(super) fn occupy_everyone(&mut self, span: Span) {
        let names = &self.plan.names;
        let humans = names.sides.players(SideId::PLAYER);
        let own = self.placed.iter().map(|placed| placed.object).filter(|object| object.owner == humans[0]);
        let characters = own.map(|object| object.unit).filter(|&unit| unit.is(UnitTraits::MEN));
        let characters = characters.filter(|&unit| names.cast.embodied_as(unit).is_some());
        self.dealt = humans.iter().copied().cycle().zip(characters).filter(|&(to, _)| to != humans[0]).collect();

        let is_spawned = self.opens_with_troops();
        let (unit, count) = match names.sides.race(SideId::PLAYER) {
            Race::ZERG => (UnitType::ZERG_HYDRALISK, 3),
            Race::PROTOSS => (UnitType::PROTOSS_DRAGOON, 2),
            _ => (UnitType::TERRAN_MARINE, 4),
        };
        let mut is_told = false;
        for human in self.further_humans() {
            let mut objects = self.terrain.objects().iter();
            let has_units = objects.any(|it| it.owner == human && it.unit.counts_as(UnitType::ANY_UNIT));
            if has_units || is_spawned || self.dealt.iter().any(|&(to, _)| to == human) {
                continue;
            }
            let help = "add an `army`, which each human gets, or a hero for each";
            if names.cast.embodied_as(unit).is_some() {
                let fault = Fault::new("not every human has something to command");
                return self.warn(IDLE_HUMAN, fault.help(help), span);
            }
            self.place(Lot { unit, count, owner: human, near: self.home_of(SideId::PLAYER, human), span });
            if !is_told {
                let name = names.cast.name_of(unit);
                let fault = Fault::new(format!("each human who had nothing to command was given {count} {name}"));
                self.note(IDLE_HUMAN, fault.help(help), span);
                is_told = true;
            }
        }
    }

    /// Whether the opening scene creates troops for the player, which each human then gets.
    fn opens_with_troops(&self) -> bool {
        let openings = self.plan.scenes.iter().filter(|it| it.when.value == Test::Start && it.scope.unwrap_or(0) == 0);
        openings.flat_map(|scene| Step::flattened(&scene.steps)).any(|step| match &step.value {
            Step::Spawn(squads, _) => squads.iter().any(|squad| squad.side == SideId::PLAYER && squad.member.is_none()),
            _ => false,
        })
    }
}
