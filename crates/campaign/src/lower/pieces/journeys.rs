//! Steps for which a scene waits until units have got somewhere.

use star_edit_chk::{Point, Race, TILE, UnitType};
use star_edit_triggers::Order;
use star_edit_triggers::clock::FRAME_MS;

use crate::diagnostic::Fault;
use crate::logic::{Area, AreaKind, Check, Effect, FlagKind, Quantity, Selection};
use crate::lower::Lowerer;
use crate::lower::conditions::Clock;
use crate::lower::script::Writer;
use crate::lower::ways::{Ways, always};
use crate::phrase::{Airlift, Deed, Squad, Step, Time, Who};
use crate::plan::{PlaceId, SideId};
use crate::source::{Span, Spanned};

/// The room in a transport. It only decides how many are seen.
const TRANSPORT_ROOM: u32 = 8;
const MAX_TRANSPORTS: u32 = 6;
/// Transports with no `from` come from a map edge that is at least this far away, and appear no farther off than that.
const SHORTEST_FLIGHT: i32 = 14 * TILE;
const LONGEST_FLIGHT: i32 = 24 * TILE;
/// The side of the areas that hold the transports at each end of their flight.
const AIRFIELD_TILES: u32 = 10;
/// For speeding up, turning and slowing down.
const FLIGHT_SLACK_MS: u32 = 6000;

impl Writer<'_, '_, '_> {
    /// The scene keeps its turn meanwhile. A character who is not there in time is put there.
    pub(in crate::lower) fn walk(&mut self, step: &Spanned<Step>, to: PlaceId, limit: Time) {
        let Step::Do { deed, whos, at } = &step.value else { return };
        let span = step.span;
        // A scene keeps its turn, so one timer serves all walks.
        let timer = *self.lowerer.walk_timer.get_or_insert_with(|| self.lowerer.program.timer("Time of a walk", span));
        self.simple_step(step);
        self.push(Effect::Reset(timer), span);
        let is_late = Clock::Timer(timer).has_reached(limit);
        self.hold_until(span, true, |lowerer, site| {
            lowerer.program.rule(site.label, span, site.gate.to_vec(), [Effect::Tick(timer)]).repeating().plumbing();
            let mut ways = always();
            for who in whos {
                let is_there = lowerer.has_walked(*deed, who, *at, span);
                ways = lowerer.both(ways, is_there, site);
            }
            ways.push(vec![is_late]);
            ways
        });
        let characters: Vec<Who> = whos.iter().filter(|who| who.member.is_some()).cloned().collect();
        if !characters.is_empty() {
            let put_there = span.holding(Step::Do { deed: Deed::Teleport(to), whos: characters, at: None });
            let fork = self.fork();
            self.branch(fork, vec![vec![vec![is_late]]], false, None, |writer, _| writer.simple_step(&put_there));
        }
    }

    /// The game creates nothing where a crowd leaves no room, and a boss that never came could never be killed.
    pub(in crate::lower) fn summon(&mut self, character: Squad, steps: &[Spanned<Step>], span: Span) {
        self.hold_until(span, true, |lowerer, site| {
            let count = Quantity::Units(lowerer.group(character.side), character.unit);
            let effects = Fault::gather(steps.iter().map(|step| lowerer.step(step, span)));
            let effects = lowerer.notes.keep(effects, span).unwrap_or_default().concat();
            let checks = [site.gate, &Vec::from_iter(lowerer.unfrozen()), &[count.at_most(0)]].concat();
            lowerer.program.rule(site.label, span, checks, effects).repeating().is_choice = true;
            vec![vec![count.at_least(1)]]
        });
    }

    /// Loading and unloading are unreliable under triggers, so the transports fly empty and the troops are created when
    /// they arrive. If all are shot down, nobody lands.
    pub(in crate::lower) fn airlift(&mut self, airlift: &Airlift, span: Span) {
        let flight = self.lowerer.flight(airlift, span);
        let timer = self.lowerer.program.timer("Time of a flight", span);
        let Flight { transports, count, origin, destination, corridor, time, .. } = flight;
        for effect in self.lowerer.take_off(&flight) {
            self.push(effect, span);
        }
        self.push(Effect::Reset(timer), span);
        let clock = Clock::Timer(timer);
        let is_at = |area| Quantity::UnitsAt(transports.owner, transports.unit, area).at_least(1);
        self.hold_until(span, false, |lowerer, site| {
            let running = lowerer.unfrozen().into_iter().chain(site.gate.iter().copied());
            lowerer.program.rule(site.label, span, running, [Effect::Tick(timer)]).repeating().plumbing();
            // Other units of the type may be there already, so nothing counts as an arrival too early.
            let has_arrived = vec![clock.has_reached(time.scaled(1, 3)), is_at(destination)];
            vec![has_arrived, vec![clock.has_reached(time)]]
        });

        let leaving = self.lowerer.program.flag(FlagKind::Generated, "Transports are leaving", span);
        let return_timer = self.lowerer.stopwatch("Time of a flight back", span, &[Check::IsSet(leaving)]);
        let vanish = Effect::Remove(Selection { count: Some(count), at: origin, ..transports });
        let effects = [vanish, Effect::Clear(leaving), Effect::Reset(return_timer)];
        let is_back = Clock::Timer(return_timer).has_reached(time);
        self.lowerer.program.rule("Transports are gone", span, [is_back], effects).repeating().plumbing();

        let survives = if flight.is_neutral { always() } else { vec![vec![is_at(corridor)]] };
        let fork = self.fork();
        self.branch(fork, vec![survives], false, None, |writer, _| {
            writer.push(Effect::Order(Selection { at: destination, ..transports }, Order::MOVE, origin), span);
            writer.push(Effect::Set(leaving), span);
            writer.steps(&airlift.landing);
        });
    }
}

#[derive(Clone, Copy)]
struct Flight {
    /// All of their type at the origin.
    transports: Selection,
    count: u8,
    /// Those that bring the player's units are nobody's, so that the player cannot keep them.
    is_neutral: bool,
    origin: Area,
    destination: Area,
    /// Holds both ends and the way between them.
    corridor: Area,
    time: Time,
}

impl Lowerer<'_> {
    /// The ways in which one of these walkers is at the goal.
    fn has_walked(&mut self, walk: Deed, who: &Who, at: Option<PlaceId>, span: Span) -> Ways {
        let mut ways = Vec::new();
        for effect in self.deed(walk, who, at, span).unwrap_or_default() {
            if let Effect::Order(units, _, goal) = effect {
                ways.push(vec![Quantity::UnitsAt(units.owner, units.unit, goal).at_least(1)]);
            }
        }
        ways
    }

    fn flight(&mut self, airlift: &Airlift, span: Span) -> Flight {
        let first = airlift.squads[0];
        let unit = match first.unit.facts().map(|facts| facts.race) {
            Some(Race::ZERG) => UnitType::ZERG_OVERLORD,
            Some(Race::PROTOSS) => UnitType::PROTOSS_SHUTTLE,
            _ => UnitType::TERRAN_DROPSHIP,
        };
        let room = |unit: UnitType| unit.combat().map_or(1, |facts| u32::from(facts.cargo_size));
        let cargo: u32 = airlift.squads.iter().map(|squad| squad.count * room(squad.unit)).sum();

        let end = self.stage.arrival_point(airlift.to);
        let start = airlift.from.map_or_else(|| self.towards_edge(end), |from| self.stage.point(from));
        let speed_x256 = unit.combat().map_or(256, |facts| u32::from(facts.speed_x256));
        let frames = start.distance(end) * 256 / speed_x256;
        let both_ends = self.stage.square(start, AIRFIELD_TILES).union(self.stage.square(end, AIRFIELD_TILES));

        let name = &self.plan.names.places[airlift.to].name;
        let origin = self.square(&format!("Flight to {name}: start"), start, AIRFIELD_TILES, span);
        let is_neutral = !self.plan.names.sides[first.side].is_computer();
        let owner = self.group(if is_neutral { SideId::NEUTRAL } else { first.side });
        Flight {
            transports: Selection::all(owner, unit, origin),
            count: cargo.div_ceil(TRANSPORT_ROOM).clamp(1, MAX_TRANSPORTS) as u8,
            is_neutral,
            origin,
            destination: self.arrivals_at(airlift.to, span),
            corridor: self.program.area(AreaKind::Generated, format!("Flight to {name}"), both_ends, span),
            time: Time::real(frames * FRAME_MS + FLIGHT_SLACK_MS),
        }
    }

    /// A point on the way to the nearest edge of the map that leaves room for a flight.
    fn towards_edge(&self, from: Point) -> Point {
        let map = self.stage.terrain.bounds().grown(-3 * TILE);
        let ways = [
            (from.x - map.left, -1, 0),
            (map.right - from.x, 1, 0),
            (from.y - map.top, 0, -1),
            (map.bottom - from.y, 0, 1),
        ];
        let [mut best, ..] = ways;
        for way in ways {
            let rank = |(room, ..): (i32, i32, i32)| (room < SHORTEST_FLIGHT, (room - SHORTEST_FLIGHT).abs());
            if rank(way) < rank(best) {
                best = way;
            }
        }
        let (room, across, down) = best;
        let length = room.clamp(0, LONGEST_FLIGHT);
        from.offset(across * length, down * length)
    }

    /// The game creates nothing for the neutral side, so a computer hands those transports over.
    fn take_off(&self, flight: &Flight) -> Vec<Effect> {
        let Flight { transports, count, origin, destination, .. } = *flight;
        let owner = if flight.is_neutral { self.group(self.any_computer()) } else { transports.owner };
        let mut effects = vec![Effect::Create { owner, unit: transports.unit, count, at: origin }];
        if flight.is_neutral {
            effects.push(Effect::Give(Selection { owner, count: Some(count), ..transports }, transports.owner));
        }
        effects.push(Effect::Order(transports, Order::MOVE, destination));
        effects
    }
}
