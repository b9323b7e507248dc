//! Hyper triggers, which make the game run all triggers every second frame instead of every 31st.

use star_edit_chk::{Player, Scenario, SlotType};
use star_edit_triggers::{Action, Condition, Group, MAX_ACTIONS, Trigger, TriggerFlags};

use crate::{Editor, Error};

/// With 62 waits each, they run for 63⁴ cycles before the first slow one: two weeks at Fastest.
const RECORDS: usize = 4;
/// What is left beside a comment and Preserve Trigger.
const WAITS: usize = MAX_ACTIONS - 2;
/// Hyper triggers with fewer waits than this run out within seconds, and leave room for ours.
const LASTING_WAITS: usize = 16;

/// What a player's triggers do that matters to hyper triggers. The best owner sorts first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct TriggerUse {
    waits: bool,
    can_lose: bool,
    has_hypers: bool,
}

fn trigger_uses(scenario: &Scenario<'_>) -> [TriggerUse; 8] {
    let mut uses = [TriggerUse::default(); 8];
    let triggers = scenario.triggers().iter().map(Trigger::<Action>::meaning_of);
    for trigger in triggers.filter(|trigger| !trigger.flags.contains(TriggerFlags::DISABLED)) {
        let actions = || trigger.actions.iter().filter(|entry| !entry.disabled).map(|entry| entry.kind);
        let is_always = trigger.conditions.iter().all(|entry| entry.disabled || entry.kind == Condition::Always);
        let is_hyper = is_always && trigger.is_hyper();
        let lasts = is_hyper && actions().filter(|action| action.is_shortest_wait()).count() >= LASTING_WAITS;
        for (player, used) in Player::slots().zip(&mut uses) {
            let groups = [Some(player.into()), Some(Group::ALL_PLAYERS), scenario.force_of(player).map(Group::from)];
            if !groups.iter().flatten().any(|group| trigger.owners.contains(group)) {
                continue;
            }
            // The game skips transmissions and camera moves for anybody but a human.
            let is_human = scenario.slot_type(player) == SlotType::HUMAN;
            let blocks = |action| match action {
                Action::Transmission { .. } | Action::CenterView { .. } => is_human,
                _ => matches!(action, Action::Wait { .. }),
            };
            used.waits |= !is_hyper && actions().any(blocks);
            used.can_lose |= actions().any(|action| action == Action::Defeat);
            used.has_hypers |= lasts;
        }
    }
    uses
}

impl Editor<'_> {
    /// Appends hyper triggers, unless the map has some, and returns their owner. Every preserved trigger of every
    /// player then runs about 15 times as often.
    ///
    /// They hold up any wait that their owner has further down the list. Without an `owner`, they go to a player who is
    /// not human, and if possible has no waits and cannot be defeated. Call this after adding the other triggers.
    ///
    /// # Errors
    /// If `owner` is not in the game, or there is none and every player is human.
    pub fn add_hyper_triggers(&mut self, owner: Option<Player>) -> Result<Player, Error> {
        let scenario = self.scenario();
        let uses = trigger_uses(scenario);
        let is_machine = |player: &Player| {
            matches!(scenario.slot_type(*player), SlotType::COMPUTER | SlotType::RESCUE_PASSIVE | SlotType::NEUTRAL)
        };
        let in_game =
            || Player::slots().filter(|player| is_machine(player) || scenario.slot_type(*player) == SlotType::HUMAN);
        if let Some(player) = in_game().find(|player| uses[player.index()].has_hypers) {
            self.note(format!("{player} has hyper triggers already, so none were added."));
            return Ok(player);
        }
        let chosen = match owner {
            Some(owner) => in_game().find(|&player| player == owner),
            None => Player::slots().rev().filter(is_machine).min_by_key(|player| uses[player.index()]),
        };
        let owner = chosen.ok_or(Error::NoHyperOwner)?;
        let mut trigger =
            Trigger::new([owner]).when(Condition::Always).then(Action::comment(self.intern("Hyper triggers")?));
        trigger.actions.extend([star_edit_triggers::Entry::from(Action::wait(0)); WAITS]);
        let trigger = trigger.preserved();
        for _ in 0..RECORDS {
            self.add_trigger(&trigger)?;
        }
        self.note(format!("{owner} runs the hyper triggers. Put any later trigger of {owner} that waits above them."));
        if uses[owner.index()].waits {
            self.note(format!(
                "{owner} has other waits. They are not held up, but triggers run slowly while one lasts."
            ));
        }
        if uses[owner.index()].can_lose {
            self.note(format!("A trigger can defeat {owner}, which would stop the hyper triggers."));
        }
        Ok(owner)
    }
}
