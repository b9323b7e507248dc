//! What all triggers do together, gathered in one pass.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use star_edit_chk::{LocationId, Player, Scenario, UnitSet, UnitType};
use star_edit_playtest::PlayerSet;
use star_edit_triggers::{Action, Resource, Score, ScriptKind, State};

use super::diplomacy::Diplomacy;
use super::holdings::Holdings;
use super::hypers::Hypers;
use super::quantity::Shift;
use super::{Change, Effects, Players, Quantity, Test, Trigger};
use crate::context::Context;

/// How triggers treat one quantity. The sets are of the players whose quantity it is, unless they say otherwise.
#[derive(Clone, Copy, Debug, Default)]
struct Uses {
    raised: PlayerSet,
    /// Apart from the setup, which is over before anything else happens.
    raised_later: PlayerSet,
    lowered: PlayerSet,
    lowered_later: PlayerSet,
    raised_repeatedly: PlayerSet,
    lowered_repeatedly: PlayerSet,
    moved: PlayerSet,
    /// The runners of the triggers that raise it.
    raisers: PlayerSet,
    /// The runners of the triggers that test it.
    readers: PlayerSet,
    highest_tested: u32,
}

pub(crate) struct Logic<'a> {
    /// By index; `None` for one that is disabled.
    triggers: Vec<Option<Trigger<'a>>>,
    uses: BTreeMap<Quantity, Uses>,
    holdings: OnceCell<Holdings>,
    pub(crate) diplomacy: Diplomacy,
    pub(crate) hypers: Hypers,
    moved: BTreeSet<LocationId>,
    /// The types that a condition counts by name, alive or dead.
    counted: UnitSet,
    pub(crate) victory_conditions: BTreeSet<Vec<Test>>,
    /// Those who run a Victory.
    pub(crate) winners: PlayerSet,
    /// Those who run a Defeat or a Draw.
    pub(crate) defeatable: PlayerSet,
    /// Those who run an AI script that commands units.
    pub(crate) scripted: PlayerSet,
    /// Those who run a script that builds up a town.
    pub(crate) town_owners: PlayerSet,
    pub(crate) lifts_invincibility: bool,
    pub(crate) pauses_countdown: bool,
    /// A wait or the countdown can bring a cycle forward.
    pub(crate) shifts_cycles: bool,
    /// Hyper triggers, or triggers that take turns at their job, make cycles come every other frame.
    pub(crate) hastens_cycles: bool,
}

/// Quantities that feed each other share one entry, and the place of units is left out.
fn key(quantity: Quantity) -> Quantity {
    match quantity {
        Quantity::Units(unit, _) => Quantity::Units(unit, None),
        Quantity::Stock(_) => Quantity::Stock(Resource::ORE_AND_GAS),
        Quantity::Score(_) => Quantity::Score(Score::TOTAL),
        _ => quantity,
    }
}

impl<'a> Logic<'a> {
    pub(crate) fn new(scenario: &'a Scenario<'_>, players: &Players) -> Self {
        let triggers: Vec<_> = scenario
            .triggers()
            .iter()
            .enumerate()
            .map(|(index, record)| Trigger::read(index, record, players))
            .collect();
        let running = || triggers.iter().flatten().filter(|trigger| trigger.runs());
        let mut logic = Self {
            triggers: Vec::new(),
            uses: BTreeMap::new(),
            holdings: OnceCell::new(),
            diplomacy: Diplomacy::new(players, running()),
            hypers: Hypers::new(running()),
            moved: BTreeSet::new(),
            counted: UnitSet::EMPTY,
            victory_conditions: BTreeSet::new(),
            winners: PlayerSet::EMPTY,
            defeatable: PlayerSet::EMPTY,
            scripted: PlayerSet::EMPTY,
            town_owners: PlayerSet::EMPTY,
            lifts_invincibility: false,
            pauses_countdown: false,
            shifts_cycles: false,
            hastens_cycles: false,
        };
        running().for_each(|trigger| logic.take_in(trigger, players));
        Self { triggers, ..logic }
    }

    fn take_in(&mut self, trigger: &Trigger, players: &Players) {
        for test in trigger.tests.iter().filter(|test| test.quantity.is_variable()) {
            let uses = self.uses.entry(test.quantity).or_default();
            uses.readers |= trigger.runners;
            uses.highest_tested = uses.highest_tested.max(test.min);
        }
        for test in &trigger.tests {
            if let Quantity::Units(unit, _) | Quantity::Deaths(unit) | Quantity::Kills(unit) = test.quantity {
                self.counted.insert(unit);
            }
        }
        self.hastens_cycles |= trigger.hastens_cycles();
        let is_setup = trigger.is_setup();
        for &action in &trigger.actions {
            self.shifts_cycles |= action.delay_ms(true).is_some()
                || matches!(action, Action::SetCountdownTimer { .. } | Action::PauseGame);
            if action.town().is_some() {
                self.town_owners |= trigger.runners & players.computers;
            }
            for change in action.changes() {
                self.record(change, players.reach(change.group, trigger.runners), trigger, is_setup);
            }
            match action {
                Action::Victory => {
                    self.winners |= trigger.runners;
                    self.victory_conditions.insert(trigger.tests.clone());
                }
                Action::Defeat | Action::Draw => self.defeatable |= trigger.runners,
                Action::MoveLocation { moved, .. } => drop(self.moved.insert(moved)),
                Action::SetInvincibility { state, .. } => self.lifts_invincibility |= state != State::ENABLE,
                Action::PauseTimer => self.pauses_countdown = true,
                Action::RunAiScript { ai_script } | Action::RunAiScriptAtLocation { ai_script, .. }
                    if ai_script
                        .facts()
                        .is_some_and(|facts| !matches!(facts.kind, ScriptKind::Vision | ScriptKind::Diplomacy)) =>
                {
                    self.scripted |= trigger.runners;
                }
                _ => {}
            }
        }
    }

    fn record(&mut self, change: Change, whose: PlayerSet, trigger: &Trigger, is_setup: bool) {
        if matches!(change.quantity, Quantity::Units(unit, _) if unit > UnitType::FACTORIES) {
            return;
        }
        let uses = self.uses.entry(key(change.quantity)).or_default();
        let is_switch = matches!(change.quantity, Quantity::Switch(_));
        let (raises, lowers) = match change.shift {
            Shift::To(0) | Shift::Down => (false, true),
            Shift::To(_) => (true, !is_switch),
            Shift::Up => (true, false),
            Shift::Either => (true, true),
            Shift::Elsewhere => return uses.moved |= whose,
        };
        let only_if = |is_so: bool, players| if is_so { players } else { PlayerSet::EMPTY };
        uses.raisers |= only_if(raises, trigger.runners);
        uses.raised |= only_if(raises, whose);
        uses.raised_later |= only_if(raises && !is_setup, whose);
        uses.raised_repeatedly |= only_if(raises && trigger.preserved, whose);
        uses.lowered |= only_if(lowers, whose);
        uses.lowered_later |= only_if(lowers && !is_setup, whose);
        uses.lowered_repeatedly |= only_if(lowers && trigger.preserved, whose);
    }

    pub(crate) fn trigger(&self, index: usize) -> Option<&Trigger<'a>> {
        self.triggers.get(index)?.as_ref()
    }

    pub(crate) fn holdings(&self, cx: &Context) -> &Holdings {
        self.holdings.get_or_init(|| Holdings::new(cx.scenario, &cx.players, self.running()))
    }

    /// The triggers that somebody runs.
    pub(crate) fn running(&self) -> impl Iterator<Item = &Trigger<'a>> + Clone {
        self.triggers.iter().flatten().filter(|trigger| trigger.runs())
    }

    /// Each copy of a trigger, in the order that one cycle takes them.
    pub(crate) fn in_cycle_order(&self) -> impl Iterator<Item = (Player, &Trigger<'a>)> {
        Player::slots().flat_map(|player| {
            self.running().filter(move |trigger| trigger.runners.contains(player)).map(move |trigger| (player, trigger))
        })
    }

    /// Whether the uses of the quantity, or of one that feeds it, pass a test.
    fn any_use(&self, quantity: Quantity, passes: impl Fn(&Uses) -> bool) -> bool {
        let Quantity::Units(counted, _) = quantity else { return self.uses.get(&key(quantity)).is_some_and(passes) };
        let of = |unit| Quantity::Units(unit, None);
        let first = if counted.is_class() { UnitType::default() } else { UnitType::ANY_UNIT };
        let is_counted =
            |changed: &Quantity| matches!(*changed, Quantity::Units(unit, _) if unit.shares_members(counted));
        let mut wider = self.uses.range(of(first)..=of(UnitType::FACTORIES));
        self.uses.get(&of(counted)).is_some_and(&passes)
            || wider.any(|(changed, uses)| passes(uses) && is_counted(changed))
    }

    /// Whether some trigger can make the test false after the setup.
    pub(crate) fn can_break(&self, test: &Test, whose: PlayerSet) -> bool {
        let place = test.units().and_then(|(_, place)| place);
        place.is_some_and(|place| self.moved.contains(&place))
            || self.any_use(test.quantity, |uses| {
                // A countdown that is set only so many times runs out in the end.
                let raised =
                    if test.quantity == Quantity::Countdown { uses.raised_repeatedly } else { uses.raised_later };
                (test.min > 0 && uses.lowered_later.meets(whose))
                    || (test.max < u32::MAX && raised.meets(whose))
                    || (place.is_some() && uses.moved.meets(whose))
            })
    }

    /// Whether a condition counts this very type, alive or dead.
    pub(crate) fn is_counted(&self, unit: UnitType) -> bool {
        self.counted.contains(unit)
    }

    pub(crate) fn can_raise(&self, quantity: Quantity, whose: PlayerSet) -> bool {
        self.any_use(quantity, |uses| uses.raised.meets(whose))
    }

    /// Whether a trigger kills, removes or gives away such units.
    pub(crate) fn can_remove(&self, unit: UnitType, whose: PlayerSet) -> bool {
        self.any_use(Quantity::Units(unit, None), |uses| uses.lowered.meets(whose))
    }

    pub(crate) fn keeps_removing(&self, unit: UnitType, whose: PlayerSet) -> bool {
        self.any_use(Quantity::Units(unit, None), |uses| uses.lowered_repeatedly.meets(whose))
    }

    /// Whether a trigger orders such units about, teleports them, or takes them from their owner.
    pub(crate) fn can_move(&self, unit: UnitType, whose: PlayerSet) -> bool {
        self.any_use(Quantity::Units(unit, None), |uses| (uses.moved | uses.lowered).meets(whose))
    }

    fn uses_of(&self, variable: Quantity) -> Uses {
        self.uses.get(&variable).copied().unwrap_or_default()
    }

    pub(crate) fn raised_by(&self, variable: Quantity) -> PlayerSet {
        self.uses_of(variable).raisers
    }

    pub(crate) fn read_by(&self, variable: Quantity) -> PlayerSet {
        self.uses_of(variable).readers
    }

    pub(crate) fn highest_tested(&self, variable: Quantity) -> u32 {
        self.uses_of(variable).highest_tested
    }
}
