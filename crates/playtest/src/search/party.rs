//! Which humans play in the games of a search.

use star_edit_chk::{Player, Scenario};

use super::SearchOptions;
use crate::options::{FRAMES_PER_SECOND, MAX_SECONDS};
use crate::player_set::PlayerSet;
use crate::{Error, Roster, Simulator};

pub(super) struct Party {
    /// Those who may play. The ones who leave come last.
    pub(super) humans: Vec<Player>,
    /// Whether the caller has chosen them, so that all play in every game.
    is_fixed: bool,
    /// The frame on which each leaves.
    pub(super) departures: Vec<(u32, Player)>,
}

impl Party {
    pub(super) fn new(simulator: &Simulator<'_>, options: &SearchOptions) -> Result<Party, Error> {
        let mut humans = simulator.checked(&options.game)?.humans;
        if options.game.humans.is_empty() {
            humans = Roster::human_slots(simulator.scenario).iter().collect();
        }
        humans.truncate(options.party_size.unwrap_or(usize::MAX).max(1));
        humans.sort_by_key(|human| options.departures.iter().any(|(leaver, _)| leaver == human));
        let leaving = options.departures.iter().filter(|(leaver, _)| humans[1..].contains(leaver));
        let departures =
            leaving.map(|&(leaver, seconds)| (seconds.min(MAX_SECONDS) * FRAMES_PER_SECOND, leaver)).collect();
        let is_fixed =
            !options.game.humans.is_empty() || options.party_size.is_some() || !options.departures.is_empty();
        Ok(Party { humans, is_fixed, departures })
    }

    pub(super) fn everyone(&self) -> PlayerSet {
        self.humans.iter().copied().collect()
    }

    /// The humans of the game in which nobody does anything.
    pub(super) fn usual_line_up(&self) -> Vec<Player> {
        if self.is_fixed { self.humans.clone() } else { self.humans[..1].to_vec() }
    }

    /// The humans whose game can be followed: those who stay.
    pub(super) fn stayers(&self) -> Vec<Player> {
        let leaves = |human: Player| self.departures.iter().any(|&(_, leaver)| leaver == human);
        self.humans.iter().copied().filter(|&human| !leaves(human)).collect()
    }

    pub(super) fn is_fixed(&self) -> bool {
        self.is_fixed
    }

    /// The choices of humans to try, each with the followed one first: that one alone, then with a rival, then all.
    pub(super) fn line_ups(&self, scenario: &Scenario<'_>, followed: Player) -> Vec<Vec<Player>> {
        let mut everyone = self.humans.clone();
        everyone.sort_by_key(|&human| human != followed);
        if self.is_fixed || everyone.len() == 1 {
            return vec![everyone];
        }
        let roster = Roster::new(scenario, self.everyone());
        let mut line_ups = Vec::new();
        // With nobody else in the game, a victory would be a draw.
        if roster.active() != roster.humans() {
            line_ups.push(vec![followed]);
        }
        if let Some(&rival) = everyone[1..].iter().find(|&&other| roster.is_hostile(followed, other))
            && everyone.len() > 2
        {
            line_ups.push(vec![followed, rival]);
        }
        line_ups.push(everyone);
        line_ups
    }
}
