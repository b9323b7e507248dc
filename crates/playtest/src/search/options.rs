//! How to search.

use star_edit_chk::Player;

use crate::Options;

/// The work that a search may do unless told otherwise, in steps of about one condition: a few seconds.
pub const DEFAULT_SEARCH_WORK: u64 = 400_000_000;

/// How to search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchOptions {
    /// The game. What it leaves open the search may choose: other humans besides the first, and the seed. Its
    /// `until_seconds` is how long to watch the game in which nobody does anything.
    pub game: Options,
    /// The budget, in steps of about one condition. It is counted, not timed, so the result is the same on every machine.
    pub work: u64,
    pub(super) party_size: Option<usize>,
    /// Who leaves, and at which game second.
    pub(super) departures: Vec<(Player, u32)>,
    pub(super) milestones: Vec<usize>,
    /// A trigger, and the waypoints to it.
    pub(super) routes: Vec<(usize, Vec<usize>)>,
    /// In ascending order.
    pub(super) plumbing: Vec<usize>,
}

impl Default for SearchOptions {
    fn default() -> SearchOptions {
        SearchOptions {
            game: Options::default(),
            work: DEFAULT_SEARCH_WORK,
            party_size: None,
            departures: Vec::new(),
            milestones: Vec::new(),
            routes: Vec::new(),
            plumbing: Vec::new(),
        }
    }
}

impl SearchOptions {
    /// Sets [`game`](Self::game).
    #[must_use]
    pub fn with_game(self, game: Options) -> SearchOptions {
        SearchOptions { game, ..self }
    }

    /// Sets [`work`](Self::work).
    #[must_use]
    pub fn with_work(self, work: u64) -> SearchOptions {
        SearchOptions { work, ..self }
    }

    /// Plays every game with just this many humans, or as many as there are: the first of the game's
    /// [`humans`](Options::humans), or else of the map's human slots. To leave Player 1's slot empty, name the others.
    #[must_use]
    pub fn with_party_size(self, humans: usize) -> SearchOptions {
        SearchOptions { party_size: Some(humans), ..self }
    }

    /// Has a human leave every game at this game second. The game is followed for the first human who stays, and if
    /// none does, the first human stays after all. Unless the humans are chosen otherwise, every slot is taken.
    #[must_use]
    pub fn with_departure(mut self, human: Player, seconds: u32) -> SearchOptions {
        self.departures.push((human, seconds));
        self
    }

    /// Also finds out whether each of these triggers can run to its end. The answers are in
    /// [`Search::milestones`](crate::Search::milestones), in this order.
    #[must_use]
    pub fn with_milestones(mut self, triggers: impl IntoIterator<Item = usize>) -> SearchOptions {
        self.milestones.extend(triggers);
        self
    }

    /// A hint on how to reach an ending or a milestone: make the triggers in `waypoints` run in this order, and then go
    /// for `trigger`. One that is to run several times is named as often. Routes are tried before the search goes its own
    /// way, and one that is wrong only costs work.
    #[must_use]
    pub fn with_route(mut self, trigger: usize, waypoints: impl IntoIterator<Item = usize>) -> SearchOptions {
        self.routes.push((trigger, waypoints.into_iter().collect()));
        self
    }

    /// A hint that these triggers run by themselves, as those do that add one counter to another. The search never runs
    /// one out of curiosity, and while it follows a [route](Self::with_route) it waits for what they write.
    #[must_use]
    pub fn with_plumbing(mut self, triggers: impl IntoIterator<Item = usize>) -> SearchOptions {
        self.plumbing.extend(triggers);
        self.plumbing.sort_unstable();
        self
    }
}
