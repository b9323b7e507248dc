//! What a player can do about a false condition, here and now.

use star_edit_chk::{Player, Point, Rect, UnitTraits, UnitType};

use crate::events::Abilities;
use crate::events::{Event, Place, Refusal, Selection};
use crate::game::conditions::Demand;
use crate::game::counters::{Meaning, Rows};
use crate::player_set::PlayerSet;
use crate::program::{Loc, Quantity};
use crate::world::census::Probe;
use crate::world::unit::{Slot, Unit};
use crate::writers::prey;

/// The most units that one event builds, or kills for points.
const BATCH: u32 = 50;

/// An event that helps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Deed {
    pub(super) event: Event,
    /// How far-fetched it is.
    pub(super) cost: u32,
    /// The pixels that a unit has to cover.
    pub(super) distance: u32,
    /// The frames that mining or building would usually take.
    pub(super) labour: u32,
    pub(super) mover: Option<Slot>,
}

/// How deeds are chosen.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Manner<'a> {
    /// Kill rather than rescue or withdraw.
    pub(super) ruthless: bool,
    /// Which of the ways that are open to take.
    pub(super) variation: usize,
    /// Locations whose units are needed where they are.
    pub(super) manned: &'a [Loc],
    /// The unit to send if it will do.
    pub(super) favourite: Option<Slot>,
    /// Only the cost matters, so one unit is as good as the right number.
    pub(super) rough: bool,
}

fn deed(event: Event, cost: u32) -> Deed {
    Deed { event, cost, distance: 0, labour: 0, mover: None }
}

fn selection(owner: Player, unit: UnitType, location: Option<Loc>, count: Option<usize>) -> Selection {
    Selection { player: owner.into(), unit, place: location.map(Place::location), count }
}

pub(super) struct Doer<'a> {
    pub(super) abilities: &'a Abilities<'a>,
    pub(super) demand: &'a Demand,
    pub(super) manner: Manner<'a>,
}

impl Doer<'_> {
    pub(super) fn deed(&self) -> Option<Deed> {
        let (game, demand) = (self.abilities.game, self.demand);
        match demand.quantity {
            Quantity::Units { probe, .. } => {
                let probe = game.simulator().program.probes.get(probe);
                let kill =
                    || self.kill(demand.players, probe.unit, probe.location, game.roster().contenders(), demand.gap());
                let (free, leave) = (|| self.rescue(demand.players, probe), || self.withdraw(probe));
                let is_friendly = demand.players.meets(game.roster().humans() | game.roster().rescuable());
                if demand.wants_more() {
                    let rescue = || self.rescue(game.roster().rescuable(), Probe { location: None, ..probe });
                    self.first_of(&[&|| self.send(probe), &|| self.carry(probe), &rescue, &|| {
                        self.build(probe.unit, probe.location)
                    }])
                } else if is_friendly && !self.manner.ruthless {
                    self.first_of(&[&free, &leave, &kill])
                } else {
                    self.first_of(&[&kill, &free, &leave])
                }
            }
            Quantity::Counter(rows) => {
                self.first_of(&[&|| self.trade(rows), &|| self.hunt(rows), &|| self.breed(rows)])
            }
            Quantity::Opponents if !demand.wants_more() => {
                let rivals =
                    demand.players.iter().fold(PlayerSet::EMPTY, |all, player| all | game.roster().opponents(player));
                (rivals & game.roster().humans())
                    .without(game.first_human())
                    .first()
                    .map(|player| deed(Event::Leave { player }, 80))
            }
            _ => None,
        }
    }

    /// Why the obvious deed is not open.
    pub(super) fn excuse(&self) -> Option<Refusal> {
        let (game, demand) = (self.abilities.game, self.demand);
        let ((owners, unit), location) = match demand.quantity {
            Quantity::Units { probe, .. } => {
                let probe = game.simulator().program.probes.get(probe);
                ((demand.players, probe.unit), probe.location)
            }
            _ => (prey(demand)?, None),
        };
        let to = location.filter(|_| demand.wants_more());
        let is_at_issue = |unit: &Unit| location.is_none_or(|location| self.is_inside(unit, location) != to.is_some());
        let unit = self.units(owners, unit).map(|(_, unit)| unit).find(|unit| is_at_issue(unit));
        match (unit, to) {
            (None, _) => Some(Refusal::NoSuchUnit),
            (Some(unit), Some(to)) => self.abilities.destination(unit, Place::location(to)).err(),
            (Some(_), None) if demand.wants_more() && prey(demand).is_none() => Some(Refusal::NoMoreCanBeBuilt),
            (Some(unit), None) => self.abilities.killer(game.roster().contenders(), unit).err(),
        }
    }

    fn first_of(&self, ways: &[&dyn Fn() -> Option<Deed>]) -> Option<Deed> {
        let open: Vec<Deed> = ways.iter().filter_map(|way| way()).take(self.manner.variation + 1).collect();
        open.get(self.manner.variation.checked_rem(open.len())?).copied()
    }

    /// The humans whose deeds count towards the demand, the first human first.
    fn humans(&self) -> impl Iterator<Item = Player> + use<> {
        let (game, players) = (self.abilities.game, self.demand.players);
        let (humans, hero) = (players & game.roster().humans(), PlayerSet::of(game.first_human()));
        (humans & hero).iter().chain((humans - hero).iter())
    }

    fn units(&self, owners: PlayerSet, unit: UnitType) -> impl Iterator<Item = (Slot, &Unit)> {
        let world = self.abilities.game.world();
        let count = if world.owns_any(owners, unit) { usize::MAX } else { 0 };
        self.abilities.spend(world.units.scan_cost().min(count as u64));
        let is_meant =
            move |found: &Unit| owners.contains(found.owner) && found.kind.counts_as(unit) && !found.hallucination;
        world.units.iter().take(count).filter(move |(_, found)| is_meant(found))
    }

    fn is_inside(&self, unit: &Unit, location: Loc) -> bool {
        unit.is_in(&self.abilities.game.world().locations[location])
    }

    fn send(&self, probe: Probe) -> Option<Deed> {
        let (game, location) = (self.abilities.game, probe.location?);
        let (to, goal) = (Place::location(location), game.center_of(Place::location(location)));
        let cost = |unit: &Unit| match unit.ordered_to {
            _ if game.roster().humans().contains(unit.owner) => 10 + u32::from(unit.owner != game.first_human()),
            Some(target) if game.world().locations[location].bounds.grown(96).contains(target) => 15,
            Some(_) => 40,
            None => 70,
        };
        let mut candidates: Vec<_> =
            self.units(self.demand.players, probe.unit).filter(|(_, unit)| !self.is_inside(unit, location)).collect();
        self.abilities.spend(6 * candidates.len() as u64);
        candidates.sort_by_cached_key(|&(slot, unit)| {
            let is_needed = self.manner.manned.iter().any(|&post| self.is_inside(unit, post));
            (
                is_needed,
                cost(unit),
                !unit.kind.is_mobile(),
                Some(slot) != self.manner.favourite,
                unit.position.distance(goal),
            )
        });
        let is_able = |unit: &Unit| self.abilities.destination(unit, to).is_ok();
        let &(slot, unit) = candidates.iter().find(|(_, unit)| is_able(unit))?;
        let mut units = selection(unit.owner, unit.kind, None, Some(1));
        if !self.manner.rough {
            let fellows = candidates
                .iter()
                .filter(|(_, other)| (other.owner, other.kind) == (unit.owner, unit.kind) && is_able(other));
            units.count = Some(fellows.take(self.demand.gap() as usize).count());
            let by_default = self.abilities.movers(units, to, false).ok()?.0;
            if by_default.iter().all(|&(mover, _)| mover != slot) {
                units.place = Some(Place::Point(unit.position));
            }
        }
        Some(Deed {
            distance: unit.position.distance(goal),
            mover: Some(slot),
            ..deed(Event::Move { units, to }, cost(unit))
        })
    }

    /// Takes an item there: first a worker fetches it.
    fn carry(&self, probe: Probe) -> Option<Deed> {
        let game = self.abilities.game;
        let owners = if probe.unit.is_power_up() && self.humans().next().is_some() {
            PlayerSet::EVERYONE
        } else {
            return None;
        };
        self.units(owners, probe.unit).find_map(|(_, item)| {
            match item.carrier.and_then(|slot| game.world().units.get(slot)) {
                Some(worker) => {
                    let location = probe.location.filter(|&location| !self.is_inside(worker, location))?;
                    let spot = self.abilities.destination(worker, Place::location(location)).ok()?;
                    Some(self.send_one(worker, Place::location(location), spot, 10))
                }
                None => {
                    let mut workers =
                        self.units(self.humans().collect(), UnitType::MEN).filter(|(_, unit)| unit.cargo == 0);
                    let (_, worker) = workers
                        .find(|(_, unit)| unit.kind.is_worker() && self.abilities.can_board(item, unit).is_ok())?;
                    let units = Selection {
                        place: Some(Place::Point(item.position)),
                        ..selection(item.owner, item.kind, None, Some(1))
                    };
                    Some(Deed {
                        distance: worker.position.distance(item.position),
                        ..deed(Event::Load { units, into: worker.kind }, 20)
                    })
                }
            }
        })
    }

    fn send_one(&self, unit: &Unit, to: Place, spot: Point, cost: u32) -> Deed {
        let units =
            Selection { place: Some(Place::Point(unit.position)), ..selection(unit.owner, unit.kind, None, Some(1)) };
        Deed { distance: unit.position.distance(spot), ..deed(Event::Move { units, to }, cost) }
    }

    /// Walks units out of a location, to a spot that as few other locations cover as can be found.
    fn withdraw(&self, probe: Probe) -> Option<Deed> {
        let (game, location) = (self.abilities.game, probe.location?);
        let Rect { left, top, right, bottom } = game.world().locations[location].bounds;
        let is_free = |unit: &Unit| unit.kind.is_mobile() && self.is_inside(unit, location);
        let (_, unit) = self.units(self.demand.players, probe.unit).find(|(_, unit)| is_free(unit))?;
        let Point { x, y } = unit.position;
        let around = [48, 112, 240].into_iter().flat_map(|gap: i32| {
            let (west, east) = (left.saturating_sub(gap), right.saturating_add(gap));
            let (north, south) = (top.saturating_sub(gap), bottom.saturating_add(gap));
            [(west, y), (east, y), (x, north), (x, south), (west, north), (east, north), (west, south), (east, south)]
        });
        let mut spots = around
            .map(|(x, y)| Point::new(x, y))
            .filter(|&spot| self.abilities.destination(unit, Place::Point(spot)).is_ok());
        let covering = |spot: &Point| {
            (1..=Loc::MAX).filter(|&other| self.is_inside(&game.world().standing(*unit, *spot), other)).count()
        };
        let spot = if self.manner.rough { spots.next() } else { spots.min_by_key(covering) }?;
        let count = (self.demand.max > 0).then_some(1);
        let event =
            Event::Move { units: selection(unit.owner, unit.kind, Some(location), count), to: Place::Point(spot) };
        let cost = if game.roster().humans().contains(unit.owner) { 12 } else { 70 };
        Some(Deed { distance: unit.position.distance(spot), ..deed(event, cost) })
    }

    fn rescue(&self, owners: PlayerSet, probe: Probe) -> Option<Deed> {
        let game = self.abilities.game;
        let by = if self.demand.wants_more() { self.humans().next()? } else { game.first_human() };
        (owners & game.roster().rescuable()).iter().find_map(|owner| {
            game.world().owns_any(PlayerSet::of(owner), probe.unit).then_some(())?;
            let all = selection(owner, probe.unit, probe.location, None);
            let (captives, _) = self.abilities.captives(all, by, false).ok()?;
            let wanted = self.demand.gap() as usize;
            let units = Selection { count: (wanted < captives.len()).then_some(wanted), ..all };
            let there = game.world().units.get(captives[0].0)?.position;
            Some(Deed { distance: self.way_to(by, there), ..deed(Event::Rescue { units, by: Some(by) }, 20) })
        })
    }

    /// How far the player's nearest unit is from a point.
    fn way_to(&self, player: Player, there: Point) -> u32 {
        let units =
            (!self.manner.rough).then(|| self.units(PlayerSet::of(player), UnitType::ANY_UNIT)).into_iter().flatten();
        units.map(|(_, unit)| unit.position.distance(there)).min().unwrap_or(0)
    }

    fn kill(
        &self,
        owners: PlayerSet,
        unit: UnitType,
        location: Option<Loc>,
        killers: PlayerSet,
        wanted: u32,
    ) -> Option<Deed> {
        let game = self.abilities.game;
        let enemies = owners.filter(|owner| game.roster().is_hostile(game.first_human(), owner));
        enemies.iter().chain((owners - enemies).iter()).find_map(|owner| {
            let eggs =
                unit.is_class().then(|| self.units(PlayerSet::of(owner), UnitType::ZERG_EGG)).into_iter().flatten();
            let there = self.units(PlayerSet::of(owner), unit).chain(eggs).map(|(_, victim)| victim);
            let mut there = there.filter(|victim| location.is_none_or(|location| self.is_inside(victim, location)));
            let (victim, by) = there.find_map(|victim| Some((victim, self.abilities.killer(killers, victim).ok()?)))?;
            let mut units = selection(owner, unit, location, None);
            if !self.manner.rough {
                let (victims, _) = self.abilities.victims(units, Some(by), false).ok()?;
                units.count = ((wanted as usize) < victims.len()).then_some(wanted as usize);
            }
            let cost = if game.roster().is_hostile(by, owner) { 15 } else { 45 };
            Some(Deed {
                labour: self.way_to(by, victim.position) / 4,
                ..deed(Event::Kill { units, by: Some(by) }, cost)
            })
        })
    }

    fn hunt(&self, rows: Rows) -> Option<Deed> {
        let ((owners, unit), contenders) = (prey(self.demand)?, self.abilities.game.roster().contenders());
        match rows.meanings().next()? {
            Meaning::Deaths(_) => self.kill(owners, unit, None, contenders, self.demand.gap()),
            Meaning::Kills(_) => self.kill(owners, unit, None, contenders & self.demand.players, self.demand.gap()),
            _ => self.kill(
                owners,
                unit,
                None,
                contenders & self.demand.players,
                (self.demand.gap() / 500).clamp(1, BATCH),
            ),
        }
    }

    /// Builds what is to die, or what scores.
    fn breed(&self, rows: Rows) -> Option<Deed> {
        let (Meaning::Deaths(unit) | Meaning::Built(unit)) = rows.meanings().next()? else { return None };
        self.build(unit, None).filter(|_| self.demand.wants_more())
    }

    fn build(&self, wanted: UnitType, location: Option<Loc>) -> Option<Deed> {
        let settings = &self.abilities.game.world().rulebook.settings;
        self.humans().find_map(|player| {
            let assets = self.abilities.assets(player);
            let is_wanted = |&kind: &UnitType| kind.counts_as(wanted) && (kind == wanted || kind.other_mode().is_none());
            let gets_there = |&kind: &UnitType| {
                let goal = location.map(|location| self.abilities.game.world().locations[location].bounds);
                goal.is_none_or(|goal| kind.is(UnitTraits::FLYER) || assets.ferry || self.abilities.borders(&assets.areas, goal))
            };
            let effort = |&kind: &UnitType| {
                let recipe = kind.recipe();
                let is_ready = recipe.is_some_and(|recipe| recipe.consumes == 0 && assets.owned.contains(recipe.maker) && recipe.needs.is_empty());
                (!is_ready, kind.is_refinery(), settings.stats(kind).minerals.saturating_add(settings.stats(kind).gas))
            };
            let mut choices: Vec<UnitType> = assets.buildable.iter().filter(is_wanted).collect();
            choices.sort_by_key(effort);
            let unit = choices.into_iter().find(gets_there)?;
            let counts_units = !matches!(self.demand.quantity, Quantity::Counter(rows) if rows.meanings().any(|meaning| matches!(meaning, Meaning::Built(_))));
            let count = if counts_units { self.demand.gap() } else { self.demand.gap() / 200 }.clamp(1, BATCH);
            let event = Event::Build { player: Some(player), unit, count: count as usize, place: location.map(Place::location), finished: true };
            Some(Deed { labour: u32::from(settings.stats(unit).build_frames) * count.min(4), ..deed(event, 30) })
        })
    }

    fn trade(&self, rows: Rows) -> Option<Deed> {
        let (game, gap) = (self.abilities.game, self.demand.gap());
        let kinds = rows.meanings().filter(|meaning| matches!(meaning, Meaning::Ore | Meaning::Gas));
        kinds.flat_map(|kind| self.humans().map(move |human| (kind, human))).find_map(|(kind, human)| {
            let split = |amount| if kind == Meaning::Ore { (amount, 0) } else { (0, amount) };
            if self.demand.wants_more() {
                let (ore, gas) = split(gap);
                self.abilities.mine(human, ore, gas).ok()?;
                Some(Deed { labour: gap.min(10_000), ..deed(Event::Gather { player: Some(human), ore, gas }, 20) })
            } else {
                let stock = game.counters().get(if kind == Meaning::Ore { Rows::ORE } else { Rows::GAS }, human);
                let (ore, gas) = split(gap.min(stock));
                let can_spend =
                    stock > 0 && !game.world().rulebook.purchasable(human, game.world().types_of(human)).is_empty();
                can_spend.then(|| deed(Event::Spend { player: Some(human), ore, gas }, 20))
            }
        })
    }
}
