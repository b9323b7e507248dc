//! What players can do about a need, here and now.

mod economy;
mod killing;
mod movement;
mod obstacle;

use star_edit_chk::{Player, Point, UnitType};

use crate::Game;
use crate::costs::event;
use crate::events::{Abilities, Event, Place, Selection};
use crate::player_set::PlayerSet;
use crate::program::{Loc, Quantity};
use crate::world::census::Probe;
use crate::world::unit::{Slot, Unit};
use crate::writers::{Means, Need, Subject, is_useful};

/// The most units that one event builds, or kills for points.
const BATCH: u32 = 50;

/// An event that helps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proposal {
    pub(super) event: Event,
    /// One of [`costs::event`](crate::costs::event), or a sum of them.
    pub(super) cost: u32,
    /// The pixels that a unit has to cover.
    pub(super) distance: u32,
    /// The frames that fighting, mining or building would usually take.
    pub(super) labour: u32,
    pub(super) mover: Option<Slot>,
}

impl Proposal {
    fn new(event: Event, cost: u32) -> Proposal {
        Proposal { event, cost, distance: 0, labour: 0, mover: None }
    }
}

/// How events are chosen.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Preferences<'a> {
    /// Kill friendly units rather than rescue or withdraw them.
    pub(super) kills_first: bool,
    /// Which of the ways that are open to take, counted from the best.
    pub(super) variation: usize,
    /// Locations whose units are needed where they are.
    pub(super) manned: &'a [Loc],
    /// The unit to send if it will do.
    pub(super) last_mover: Option<Slot>,
    /// Only the cost matters, so one unit is as good as the right number.
    pub(super) is_estimate: bool,
}

pub(super) struct Proposer<'a> {
    abilities: &'a Abilities<'a>,
    game: &'a Game<'a>,
    need: &'a Need,
    preferences: Preferences<'a>,
}

fn selection(owner: Player, unit: UnitType, location: Option<Loc>, count: Option<usize>) -> Selection {
    Selection { player: owner.into(), unit, place: location.map(Place::location), count }
}

/// One very unit, which a script names by where it stands.
fn just(unit: &Unit) -> Selection {
    Selection { place: Some(Place::Point(unit.position)), ..selection(unit.owner, unit.kind, None, Some(1)) }
}

impl<'a> Proposer<'a> {
    pub(super) fn new(abilities: &'a Abilities<'a>, need: &'a Need, preferences: Preferences<'a>) -> Proposer<'a> {
        Proposer { abilities, game: abilities.game, need, preferences }
    }

    pub(super) fn propose(&self) -> Option<Proposal> {
        let roster = self.game.roster();
        match self.need.subject {
            Subject::Units { probe, .. } if self.need.wants_more() => self.one_of(&[
                &|| self.send(probe),
                &|| self.carry(probe),
                &|| self.ferry(probe),
                &|| self.rescue(roster.rescuable(), Probe { location: None, ..probe }),
                &|| self.build(probe.unit, probe.location),
                &|| self.send_aside(probe),
            ]),
            Subject::Units { probe, .. } => {
                let kill = || self.kill();
                let rescue = || self.rescue(self.need.players, probe);
                let withdraw = || self.withdraw(probe);
                if self.need.players.meets(roster.humans() | roster.rescuable()) && !self.preferences.kills_first {
                    self.one_of(&[&rescue, &withdraw, &kill])
                } else {
                    self.one_of(&[&kill, &rescue, &withdraw])
                }
            }
            Subject::Number(Quantity::Counter(rows)) => {
                self.one_of(&[&|| self.trade(rows), &|| self.kill(), &|| self.build_to_count(rows)])
            }
            Subject::Number(Quantity::Opponents) if !self.need.wants_more() => self.leave(),
            Subject::Number(_) => None,
            Subject::Means(means) => self.rescue_means(means),
        }
    }

    /// The first way that is open, or a later one once that has failed.
    fn one_of(&self, ways: &[&dyn Fn() -> Option<Proposal>]) -> Option<Proposal> {
        let variation = self.preferences.variation;
        let open: Vec<Proposal> = ways.iter().filter_map(|way| way()).take(variation + 1).collect();
        if open.is_empty() { None } else { Some(open[variation % open.len()]) }
    }

    /// The humans whose doings count towards the need, the first human first.
    fn humans(&self) -> impl Iterator<Item = Player> + use<> {
        let humans = self.need.players & self.game.roster().humans();
        let first = humans & PlayerSet::of(self.game.first_human());
        first.iter().chain((humans - first).iter())
    }

    /// The real units of some players that a condition on a type or class counts.
    fn units(&self, owners: PlayerSet, wanted: UnitType) -> impl Iterator<Item = (Slot, &'a Unit)> + use<'a> {
        let world = self.game.world();
        let mut to_look_at = 0;
        if world.owns_any(owners, wanted) {
            self.game.charge(world.units.scan_cost());
            to_look_at = usize::MAX;
        }
        let is_meant =
            move |unit: &Unit| owners.contains(unit.owner) && unit.kind.counts_as(wanted) && !unit.hallucination;
        world.units.iter().take(to_look_at).filter(move |(_, unit)| is_meant(unit))
    }

    fn is_inside(&self, unit: &Unit, location: Loc) -> bool {
        unit.is_in(&self.game.world().locations[location])
    }

    /// How far the player's nearest unit is from a point.
    fn distance_from(&self, player: Player, there: Point) -> u32 {
        if self.preferences.is_estimate {
            return 0;
        }
        let units = self.units(PlayerSet::of(player), UnitType::ANY_UNIT);
        units.map(|(_, unit)| unit.position.distance(there)).min().unwrap_or(0)
    }

    fn rescue(&self, owners: PlayerSet, probe: Probe) -> Option<Proposal> {
        let world = self.game.world();
        let rescuer = if self.need.wants_more() { self.humans().next()? } else { self.game.first_human() };
        for owner in (owners & self.game.roster().rescuable()).iter() {
            if !world.owns_any(PlayerSet::of(owner), probe.unit) {
                continue;
            }
            let mut units = selection(owner, probe.unit, probe.location, None);
            let Ok(captives) = self.abilities.captives(units, rescuer, false) else { continue };
            let wanted = self.need.gap() as usize;
            if wanted < captives.units.len() {
                units.count = Some(wanted);
            }
            let (nearest, ()) = captives.units[0];
            return Some(self.rescue_of(units, rescuer, world.units.get(nearest)?));
        }
        None
    }

    /// Rescues a unit that is what a human lacks, or a town hall, which brings all that its owner has.
    fn rescue_means(&self, means: Means) -> Option<Proposal> {
        let rescuer = self.humans().next()?;
        let is_wanted = |kind: UnitType| kind.is_town_hall() || is_useful(self.abilities, means, rescuer, kind);
        let mut captives = self.units(self.game.roster().rescuable(), UnitType::ANY_UNIT).map(|(_, unit)| unit);
        let captive = captives
            .find(|unit| !unit.is_carried() && is_wanted(unit.kind) && self.abilities.can_rescue(rescuer, unit))?;
        Some(self.rescue_of(just(captive), rescuer, captive))
    }

    fn rescue_of(&self, units: Selection, rescuer: Player, first: &Unit) -> Proposal {
        let proposal = Proposal::new(Event::Rescue { units, by: Some(rescuer) }, event::RESCUE);
        Proposal { distance: self.distance_from(rescuer, first.position), ..proposal }
    }

    fn leave(&self) -> Option<Proposal> {
        let roster = self.game.roster();
        let opponents = self.need.players.iter().flat_map(|player| roster.opponents(player).iter());
        let rivals: PlayerSet = opponents.collect::<PlayerSet>() & roster.humans();
        let player = rivals.without(self.game.first_human()).first()?;
        Some(Proposal::new(Event::Leave { player }, event::LEAVE_THE_GAME))
    }
}
