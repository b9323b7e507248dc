//! A map with a plan for winning it.

use std::sync::OnceLock;

use star_edit_chk::{Player, UnitType};
use star_edit_playtest::{Error, Game, Options, Search, Simulator};

use crate::plan::{Plan, Task};
use crate::players::{Players, Setup};
use crate::skill::Skill;

/// A map, and what a search has shown about how it is won and lost. It plays any number of games, from any number of
/// threads.
#[derive(Clone, Debug)]
pub struct Mission<'s> {
    pub(crate) simulator: &'s Simulator<'s>,
    pub(crate) options: Options,
    pub(crate) first_human: Player,
    pub(crate) plan: Plan,
    /// They are worked out when the first player needs them.
    tasks: OnceLock<Vec<Task>>,
    /// Whether it has EUD triggers.
    pub(crate) uses_memory: bool,
}

impl<'s> Mission<'s> {
    /// A mission for its first human alone. `search` is one that `simulator` has made with the default options.
    ///
    /// # Errors
    /// If the map has no human slot.
    pub fn new(simulator: &'s Simulator<'s>, search: &Search) -> Result<Mission<'s>, Error> {
        Mission::with_options(simulator, Some(search), &Options::default())
    }

    /// A mission for these humans and this speed, with which `search` was made too. Without a search, players have no
    /// plan, and set out to destroy the enemy.
    ///
    /// # Errors
    /// If the map has no human slot, or the options do not fit it.
    pub fn with_options(
        simulator: &'s Simulator<'s>,
        search: Option<&Search>,
        options: &Options,
    ) -> Result<Mission<'s>, Error> {
        let humans = simulator.start(&options.clone().with_combat(false))?.roster().humans();
        let first_human = options.humans.first().copied().or(humans.first()).ok_or(Error::NoHumanSlot)?;
        let plan = search.map(Plan::new).unwrap_or_default();
        Ok(Mission {
            simulator,
            options: options.clone().with_combat(true),
            first_human,
            plan,
            tasks: OnceLock::new(),
            uses_memory: simulator.uses_memory(),
        })
    }

    /// Whether the search found a way to victory, for the players to follow.
    pub fn has_plan(&self) -> bool {
        self.plan.length.is_some()
    }

    /// Players for one game, such as one of [`Simulator::play_with`].
    pub fn players(&self, setup: Setup) -> Players<'_> {
        let tasks: &[Task] = match setup.skill {
            Skill::Idle => &[],
            _ => self.tasks.get_or_init(|| self.plan.tasks(self.simulator, &self.options, self.first_human)),
        };
        Players::new(&self.plan, tasks, self.first_human, setup)
    }

    /// Whether the first human could add to its army. Merging or morphing soldiers adds none.
    pub(crate) fn can_raise_army(&self, game: &Game<'_>) -> bool {
        let is_soldier = |kind: UnitType| kind.is_mobile() && !kind.is_worker();
        let adds = |kind: &UnitType| kind.is_armed() && kind.recipe().is_some_and(|recipe| !is_soldier(recipe.maker));
        game.buildable(self.first_human).iter().any(adds)
    }

    /// A game before its first frame, and its players.
    pub(crate) fn start(&self, setup: Setup) -> (Game<'s>, Players<'_>) {
        let options = self.options.clone().with_seed(setup.seed);
        let mut game = self.simulator.start(&options).expect("the options were checked when the mission was made");
        let mut players = self.players(setup);
        players.act(&mut game);
        (game, players)
    }

    /// The game as it stands on a frame, or at its end if that comes first. [`Game::terrain_now`] then gives a picture.
    /// `keep_going` is asked every few frames.
    pub fn game_at(&self, setup: Setup, frame: u32, mut keep_going: impl FnMut(&Game<'_>) -> bool) -> Game<'s> {
        let (mut game, mut players) = self.start(setup);
        while game.frame() < frame && keep_going(&game) && game.next_cycle().is_some() {
            players.act(&mut game);
        }
        game
    }
}
