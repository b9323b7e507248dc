//! The endings of a map, as the human meets them.

use star_edit_chk::Player;

use crate::player_set::PlayerSet;
use crate::program::{Effect, Outcome};
use crate::proof::Possibilities;
use crate::{Game, Roster, Simulator};

/// One ending action of one trigger.
#[derive(Clone, Debug)]
pub(super) struct Goal {
    pub(super) trigger: usize,
    pub(super) step: usize,
    /// What the action says.
    action: Outcome,
    /// What it means for the human.
    pub(super) kind: Outcome,
    /// Those for whom it has to run.
    runners: PlayerSet,
    /// The human whose game is followed.
    pub(super) hero: Player,
}

impl Goal {
    /// `humans` are those who may play, in order. A Defeat that only computers run ends nothing, and is left out.
    pub(super) fn all(simulator: &Simulator<'_>, humans: &[Player]) -> Vec<Goal> {
        let roster = Roster::new(simulator.scenario, humans.iter().copied().collect());
        let mut goals: Vec<Goal> = Vec::new();
        for (trigger, rule) in simulator.program.rules.iter().enumerate() {
            let runners = roster.active().filter(|player| roster.copies(rule.owners, player) > 0);
            let (hero, computers) =
                (humans.iter().copied().find(|&human| runners.contains(human)), runners & roster.computers());
            for (step, effect) in rule.effects().enumerate() {
                let &Effect::End(action) = effect else { continue };
                let (kind, runners) = match hero {
                    Some(hero) => (action, PlayerSet::of(hero)),
                    None if action == Outcome::Defeat && !runners.is_empty() => continue,
                    None if computers.is_empty() => (action, PlayerSet::EMPTY),
                    None => (Outcome::Defeat, computers),
                };
                if !goals.iter().rev().take_while(|goal| goal.trigger == trigger).any(|goal| goal.kind == kind) {
                    goals.push(Goal { trigger, step, action, kind, runners, hero: hero.unwrap_or(humans[0]) });
                }
            }
        }
        goals
    }

    pub(super) fn is(&self, game: &Game<'_>, copy: usize) -> bool {
        game.copies()[copy].trigger as usize == self.trigger && self.runners.contains(game.copies()[copy].player)
    }

    /// Whether the action ran in the cycle that decided the game.
    pub(super) fn has_run(&self, game: &Game<'_>) -> bool {
        let causes = &game.decisions()[game.first_human().index()].causes;
        game.first_human() == self.hero
            && causes.iter().any(|&(copy, action)| action == self.action && self.is(game, copy))
    }

    pub(super) fn is_reached(&self, game: &Game<'_>) -> bool {
        self.has_run(game) && game.result(game.first_human()) == self.kind && game.end_screen_frame().is_some()
    }

    /// A reason that holds in every game.
    pub(super) fn why_unreachable(&self, proof: &Possibilities<'_>, roster: &Roster) -> Option<String> {
        if self.runners.is_empty() {
            return Some("No human or computer in the game runs it, and nobody else can win or lose.".to_owned());
        }
        let runners = if self.runners.contains(self.hero) { roster.humans() } else { self.runners };
        let is_victory = self.kind == Outcome::Victory;
        proof.why_never_for(self.trigger, runners).or_else(|| {
            if is_victory && roster.active().len() == 1 {
                Some(format!("{} is alone in the game, and a win by every player is a draw. Add a computer.", self.hero))
            } else {
                (is_victory && proof.repeats_for_ever(self.trigger)).then(|| {
                    "It is preserved and its conditions stay true, so it runs on every cycle and restarts the delay before \
                     the end screen, which never opens. Do not preserve it."
                        .to_owned()
                })
            }
        })
    }
}
