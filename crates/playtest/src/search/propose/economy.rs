//! Building, mining and spending.

use star_edit_chk::{Player, UnitTraits, UnitType};

use super::{BATCH, Proposal, Proposer};
use crate::costs::event;
use crate::events::{Event, Place};
use crate::game::counters::{Meaning, Rows};
use crate::program::{Loc, Quantity};
use crate::writers::{Need, Subject};

/// About the most points that a cheap unit scores when it is completed.
const POINTS_PER_UNIT: u32 = 200;
/// How many units of a batch are taken to be built one after another.
const LONGEST_QUEUE: u32 = 4;
/// The most frames that mining is taken to last. Below that it is a frame for each mineral.
const LONGEST_MINING: u32 = 10_000;

impl Proposer<'_> {
    /// Builds what is to die, or what scores.
    pub(super) fn build_to_count(&self, rows: Rows) -> Option<Proposal> {
        match rows.meanings().next()? {
            Meaning::Deaths(unit) | Meaning::Built(unit) if self.need.wants_more() => self.build(unit, None),
            _ => None,
        }
    }

    pub(super) fn build(&self, wanted: UnitType, location: Option<Loc>) -> Option<Proposal> {
        let (player, unit) =
            self.humans().find_map(|player| Some((player, self.easiest_type(player, wanted, location)?)))?;
        let is_for_points = match self.need.subject {
            Subject::Number(Quantity::Counter(rows)) => rows.meanings().any(|row| matches!(row, Meaning::Built(_))),
            _ => false,
        };
        let missing = if is_for_points { self.need.gap() / POINTS_PER_UNIT } else { self.need.gap() };
        // A batch is built whole or not at all, so after a failure the units come one by one.
        let count = if self.preferences.variation > 0 { 1 } else { missing.clamp(1, BATCH) };
        let place = location.map(Place::location);
        let build = Event::Build { player: Some(player), unit, count: count as usize, place, finished: true };
        let frames = u32::from(self.game.world().rulebook.settings.stats(unit).build_frames);
        Some(Proposal { labour: frames * count.min(LONGEST_QUEUE), ..Proposal::new(build, event::BUILD) })
    }

    /// The type of a class, or the type itself, that the player has least trouble in getting to a location.
    fn easiest_type(&self, player: Player, wanted: UnitType, location: Option<Loc>) -> Option<UnitType> {
        let world = self.game.world();
        let assets = self.abilities.assets(player);
        // A tank that changes its mode adds nothing to a class.
        let is_wanted = |kind: UnitType| kind == wanted || (kind.counts_as(wanted) && kind.other_mode().is_none());
        let trouble = |kind: UnitType| {
            let is_ready = kind.recipe().is_some_and(|recipe| {
                recipe.consumes == 0 && assets.owned.contains(recipe.maker) && recipe.needs.is_empty()
            });
            let price = world.rulebook.settings.stats(kind);
            (!is_ready, kind.is_refinery(), price.minerals.saturating_add(price.gas))
        };
        let gets_there = |kind: UnitType| {
            let Some(location) = location else { return true };
            kind.is(UnitTraits::FLYER)
                || assets.has_transport
                || self.abilities.can_walk(&assets.foothold, world.locations[location].bounds).is_ok()
        };
        let mut choices: Vec<UnitType> = assets.buildable.iter().filter(|&kind| is_wanted(kind)).collect();
        choices.sort_by_key(|&kind| trouble(kind));
        choices.into_iter().find(|&kind| gets_there(kind))
    }

    pub(super) fn trade(&self, rows: Rows) -> Option<Proposal> {
        let mut resources = [Rows::ORE, Rows::GAS].into_iter().filter(|resource| resource.overlaps(rows));
        resources.find_map(|resource| {
            let trade =
                |human| if self.need.wants_more() { self.gather(human, resource) } else { self.spend(human, resource) };
            self.humans().find_map(trade)
        })
    }

    fn gather(&self, human: Player, resource: Rows) -> Option<Proposal> {
        let (ore, gas) = as_ore_and_gas(resource, self.need.gap());
        self.abilities.mine(human, ore, gas).ok()?;
        let proposal = Proposal::new(Event::Gather { player: Some(human), ore, gas }, event::GATHER_OR_SPEND);
        Some(Proposal { labour: self.need.gap().min(LONGEST_MINING), ..proposal })
    }

    fn spend(&self, human: Player, resource: Rows) -> Option<Proposal> {
        let stock = self.game.counters().get(resource, human);
        let amount = self.abilities.least_expense(human, resource, self.need.gap().min(stock)).ok()?;
        let overshoots = Need { value: self.need.value.saturating_sub(amount), ..*self.need }.wants_more();
        if amount == 0 || amount > stock || overshoots {
            return None;
        }
        let (ore, gas) = as_ore_and_gas(resource, amount);
        Some(Proposal::new(Event::Spend { player: Some(human), ore, gas }, event::GATHER_OR_SPEND))
    }
}

fn as_ore_and_gas(resource: Rows, amount: u32) -> (u32, u32) {
    if resource == Rows::ORE { (amount, 0) } else { (0, amount) }
}
