//! The triggers that have ended attempts the wrong way, and what keeps them from running.

use crate::Game;
use crate::events::Abilities;
use crate::program::{Quantity, flag};
use crate::writers::{Need, Subject, Writers};

const MOST_THREATS: usize = 32;
/// A count of units that has come this fraction of the way to a threat's number is brought back down.
const ALARM_FRACTION: u32 = 3;

/// Copies that are to be kept from running.
#[derive(Clone, Debug, Default)]
pub(super) struct Threats(Vec<usize>);

fn needs_of<'g>(game: &'g Game<'_>, copy: usize) -> impl Iterator<Item = Need> + 'g {
    let player = game.copies()[copy].player;
    game.rule(copy).tests.iter().map(move |test| Need::of(&game.demand(test, player), game))
}

impl Threats {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn copies(&self) -> impl Iterator<Item = usize> {
        self.0.iter().copied()
    }

    /// Marks the copy that ended a game, along with the repeating ones that made its conditions true since the opening,
    /// such as one that takes a life for each enemy that gets through.
    pub(super) fn learn(&mut self, culprit: usize, ended: &Game<'_>, opening: &Game<'_>, writers: &Writers) {
        let abilities = Abilities::new(opening);
        let has_repeated = |copy: usize, _| ended.copies()[copy].runs > 0 && opening.rule(copy).is_preserved();
        let unmet = needs_of(opening, culprit).filter(|need| !need.is_met() && !need.is_about_time());
        let accomplices: Vec<usize> =
            unmet.flat_map(|need| writers.helps(&abilities, &need, has_repeated)).map(|help| help.copy).collect();
        for copy in [culprit].into_iter().chain(accomplices) {
            if !self.0.contains(&copy) && self.0.len() < MOST_THREATS {
                self.0.push(copy);
            }
        }
    }

    /// What would avert each threat that is near.
    pub(super) fn defences(&self, game: &Game<'_>) -> Vec<Need> {
        self.0.iter().flat_map(|&threat| defences_against(game, threat)).collect()
    }
}

/// A threat is near if only time stands between it and running, or if a count of units is getting close to its number.
fn defences_against(game: &Game<'_>, threat: usize) -> Vec<Need> {
    if game.copies()[threat].is(flag::SPENT | flag::RUNNING) {
        return Vec::new();
    }
    let needs: Vec<Need> = needs_of(game, threat).collect();
    if needs.iter().all(|need| need.is_met() || need.is_about_time()) {
        // Setting a switch or a computer's counter back would undo the mission's progress as often as not.
        let is_in_players_hands = |need: &&Need| match need.subject {
            Subject::Units { .. } => true,
            Subject::Number(Quantity::Counter(_)) => need.players.meets(game.roster().humans()),
            _ => false,
        };
        return needs.iter().filter(is_in_players_hands).filter_map(opposite).collect();
    }
    let is_filling = |need: &&Need| {
        matches!(need.subject, Subject::Units { .. })
            && need.wants_more()
            && need.value >= need.min.div_ceil(ALARM_FRACTION)
    };
    needs.iter().filter(is_filling).map(|need| Need { min: 0, max: 0, ..*need }).collect()
}

/// A range just outside the need's own.
fn opposite(need: &Need) -> Option<Need> {
    match need.max {
        u32::MAX => Some(Need { min: 0, max: need.min.checked_sub(1)?, ..*need }),
        max => Some(Need { min: max + 1, max: u32::MAX, ..*need }),
    }
}
