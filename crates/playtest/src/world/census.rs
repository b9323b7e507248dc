//! The unit counts that conditions ask for, kept up to date as units change, and the game's stale snapshot of them.

use std::collections::BTreeMap;

use star_edit_chk::UnitType;

use super::unit::Unit;
use super::{Locations, Units};
use crate::meter::Meter;
use crate::player_set::PlayerSet;
use crate::program::Loc;

/// One count that some condition asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Probe {
    /// `None` is the whole map.
    pub(crate) location: Option<Loc>,
    pub(crate) unit: UnitType,
}

/// Whether At most counts a unit of this type among `wanted` although it is none yet: an egg among Men.
pub(crate) fn hatches_into(kind: UnitType, wanted: UnitType) -> bool {
    kind.is_egg() && matches!(wanted, UnitType::MEN | UnitType::ANY_UNIT)
}

impl Probe {
    /// Whether the unit counts for At least and Exactly, and whether it counts for At most.
    pub(crate) fn sees(self, unit: &Unit, locations: &Locations) -> [bool; 2] {
        if unit.hallucination || self.location.is_some_and(|location| !unit.is_in(&locations[location])) {
            return [false; 2];
        }
        let counted = unit.kind.counts_as(self.unit);
        let hidden = unit.carrier.is_some() && self.location.is_some();
        [counted && unit.completed, (counted || hatches_into(unit.kind, self.unit)) && !hidden]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Probes {
    all: Vec<Probe>,
    numbers: BTreeMap<Probe, u16>,
    by_type: Vec<Vec<u16>>,
    by_location: Vec<Vec<u16>>,
}

fn region(location: Option<Loc>) -> usize {
    location.map_or(0, usize::from)
}

impl Probes {
    pub(crate) fn new() -> Probes {
        let lists = |count| vec![Vec::new(); count];
        Probes { all: Vec::new(), numbers: BTreeMap::new(), by_type: lists(UnitType::COUNT), by_location: lists(256) }
    }

    /// The probe's number. There are 256 regions and 233 types and classes, so it fits.
    pub(crate) fn intern(&mut self, probe: Probe) -> u16 {
        *self.numbers.entry(probe).or_insert_with(|| {
            let number = self.all.len() as u16;
            self.all.push(probe);
            self.by_location[region(probe.location)].push(number);
            for kind in UnitType::types() {
                if kind.counts_as(probe.unit) || hatches_into(kind, probe.unit) {
                    self.by_type[usize::from(kind.0)].push(number);
                }
            }
            number
        })
    }

    /// The probe's number, if some condition asks for it.
    pub(crate) fn find(&self, probe: Probe) -> Option<u16> {
        self.numbers.get(&probe).copied()
    }

    pub(crate) fn get(&self, number: u16) -> Probe {
        self.all[usize::from(number)]
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    /// By owner: for At least and Exactly, then for At most.
    counts: [[u16; 12]; 2],
    /// False until first read, and again once its location has moved.
    current: bool,
}

impl Tally {
    fn of(probe: Probe, units: &Units, locations: &Locations) -> Tally {
        let mut tally = Tally { current: true, ..Tally::default() };
        for (_, unit) in units.iter() {
            tally.add(unit, probe.sees(unit, locations), 1);
        }
        tally
    }

    fn add(&mut self, unit: &Unit, seen: [bool; 2], step: i16) {
        for (counts, seen) in self.counts.iter_mut().zip(seen) {
            counts[unit.owner.index()] = counts[unit.owner.index()].wrapping_add_signed(step * i16::from(seen));
        }
    }

    fn sum(&self, at_most: bool, players: PlayerSet) -> u32 {
        let counts = &self.counts[usize::from(at_most)];
        players.iter().map(|player| u32::from(counts[player.index()])).sum()
    }
}

/// The game counts once per region and keeps the result until it needs another region. Create Unit and Give Units do
/// not make it count again. So true tallies are kept, and a region's are copied only when one of those two is about to
/// change them.
#[derive(Clone, Debug)]
pub(crate) struct Census<'s> {
    probes: &'s Probes,
    tallies: Vec<Tally>,
    snapshot_region: Option<usize>,
    stale: Vec<(u16, Tally)>,
}

impl<'s> Census<'s> {
    pub(crate) fn new(probes: &'s Probes) -> Census<'s> {
        let tallies = vec![Tally::default(); probes.all.len()];
        Census { probes, tallies, snapshot_region: None, stale: Vec::new() }
    }

    /// Counts a unit in (`step` 1) or out (-1).
    pub(crate) fn record(&mut self, unit: &Unit, locations: &Locations, step: i16, meter: &Meter) {
        let numbers = &self.probes.by_type[usize::from(unit.kind.0)];
        meter.charge(numbers.len() as u64);
        for &number in numbers {
            let tally = &mut self.tallies[usize::from(number)];
            if tally.current {
                tally.add(unit, self.probes.get(number).sees(unit, locations), step);
            }
        }
    }

    pub(crate) fn location_moved(&mut self, location: Loc) {
        for &number in &self.probes.by_location[usize::from(location)] {
            self.tallies[usize::from(number)].current = false;
        }
    }

    fn fresh(&mut self, number: u16, units: &Units, locations: &Locations, meter: &Meter) -> &Tally {
        let tally = &mut self.tallies[usize::from(number)];
        if !tally.current {
            meter.charge(units.scan_cost());
            *tally = Tally::of(self.probes.get(number), units, locations);
        }
        tally
    }

    /// The count as a condition reads it now.
    pub(crate) fn read(
        &mut self,
        number: u16,
        at_most: bool,
        players: PlayerSet,
        of: (&Units, &Locations),
        meter: &Meter,
    ) -> u32 {
        let wanted = Some(region(self.probes.get(number).location));
        if self.snapshot_region != wanted {
            self.snapshot_region = wanted;
            self.stale.clear();
        }
        match self.stale.iter().find(|(stale, _)| *stale == number) {
            Some((_, tally)) => tally.sum(at_most, players),
            None => self.fresh(number, of.0, of.1, meter).sum(at_most, players),
        }
    }

    /// The true count.
    pub(crate) fn peek(&self, number: u16, at_most: bool, players: PlayerSet, of: (&Units, &Locations)) -> u32 {
        match &self.tallies[usize::from(number)] {
            tally if tally.current => tally.sum(at_most, players),
            _ => Tally::of(self.probes.get(number), of.0, of.1).sum(at_most, players),
        }
    }

    /// The true count, if a tally has it at hand.
    pub(crate) fn known_count(&self, probe: Probe, at_most: bool, players: PlayerSet) -> Option<u32> {
        let tally = &self.tallies[usize::from(self.probes.find(probe)?)];
        if tally.current { Some(tally.sum(at_most, players)) } else { None }
    }

    /// Keeps the snapshot as it is through the changes to come.
    pub(crate) fn hold(&mut self, units: &Units, locations: &Locations, meter: &Meter) {
        if let Some(region) = self.snapshot_region.filter(|_| self.stale.is_empty()) {
            for &number in &self.probes.by_location[region] {
                let tally = *self.fresh(number, units, locations, meter);
                self.stale.push((number, tally));
            }
        }
    }

    pub(crate) fn drop_snapshot(&mut self) {
        self.snapshot_region = None;
    }
}
