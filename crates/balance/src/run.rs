//! One game, played to its end, and what is kept of it.

use std::collections::BTreeMap;

use serde::Serialize;
use star_edit_battle::States;
use star_edit_chk::{Player, UnitType};
use star_edit_playtest::{Fight, Game, Outcome};

use crate::loss::Loss;
use crate::mission::Mission;
use crate::players::Setup;
use crate::{MINUTE, seconds, value};

/// A game that is not decided after so many real minutes is given up. A mission whose own clocks run longer gets their
/// time and a quarter of an hour, up to twice this.
pub const MAX_MINUTES: u32 = 45;
/// The most work that the battle of one game may take, in steps of about one unit's frame.
pub const MAX_RUN_WORK: u64 = 60_000_000;

const SAMPLE_FRAMES: u32 = 240;
/// Players who get nowhere for this many frames are stuck, and after twice as many they give up.
const STUCK: u32 = 3 * MINUTE;

/// The value of both sides' armies at one moment: soldiers and armed buildings, by price and remaining life.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sample {
    /// The time in game seconds.
    pub seconds: f64,
    /// The humans'.
    pub own: u32,
    /// Their enemies'.
    pub enemy: u32,
}

/// What came of one game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Run {
    /// The first human's result; [`Outcome::None`] if the game was given up.
    pub outcome: Outcome,
    /// How long it took, in game seconds.
    pub seconds: f64,
    /// Both armies' value over time.
    pub armies: Vec<Sample>,
    /// The 30 largest fights.
    pub fights: Vec<Fight>,
    /// How it was lost, if it was.
    pub loss: Option<Loss>,
    /// The value of all that the humans lost.
    pub value_lost: u32,
    /// The value of the enemy soldiers that triggers created, and of those that were placed or trained.
    pub(crate) enemy_value: (u64, u64),
    /// Whether it stopped at [`MAX_RUN_WORK`].
    pub(crate) is_out_of_work: bool,
    /// Whether the players had long stopped getting anywhere, though nobody fought them.
    pub(crate) is_stuck: bool,
}

impl Mission<'_> {
    /// Plays one game to its end.
    pub fn play(&self, setup: Setup) -> Run {
        self.play_while(setup, u32::MAX, |_| true)
    }

    /// Plays until `last_frame` at the latest, and for as long as `keep_going` says.
    pub(crate) fn play_while(
        &self,
        setup: Setup,
        last_frame: u32,
        mut keep_going: impl FnMut(&mut Game<'_>) -> bool,
    ) -> Run {
        let own_clock = self
            .plan
            .length
            .max(self.plan.deadline.map(|deadline| deadline.frame))
            .map_or(0, |frames| frames.saturating_add(15 * MINUTE));
        let last_frame = last_frame.min(own_clock.clamp(MAX_MINUTES * MINUTE, 2 * MAX_MINUTES * MINUTE));
        let (mut game, mut players) = self.start(setup);
        let mut armies = Vec::new();
        let mut enemies = BTreeMap::new();
        let mut is_out_of_work = false;
        while game.result(self.first_human) == Outcome::None && game.frame() < last_frame && !is_out_of_work {
            if game.frame() >= armies.len() as u32 * SAMPLE_FRAMES {
                armies.push(self.sample(&mut game, &mut enemies));
                is_out_of_work =
                    game.battle().is_some_and(|battle| battle.work() > MAX_RUN_WORK) || game.is_out_of_work();
            }
            if !keep_going(&mut game) || players.stuck_for() >= 2 * STUCK || game.next_cycle().is_none() {
                break;
            }
            players.act(&mut game);
        }
        armies.push(self.sample(&mut game, &mut enemies));
        let outcome = game.result(self.first_human);
        let humans = game.roster().humans();
        let is_own = |owner: Player| owner == self.first_human || humans.contains(owner);
        let own_dead = game.casualties().iter().filter(|casualty| is_own(casualty.death.owner));
        let sum = |created: bool| {
            enemies.values().filter(|&&(is_created, _)| is_created == created).map(|&(_, value)| u64::from(value)).sum()
        };
        Run {
            outcome,
            seconds: seconds(game.frame()),
            armies,
            fights: Fight::among(game.casualties(), 30),
            loss: (outcome == Outcome::Defeat).then(|| self.loss(&game, setup)),
            value_lost: own_dead.map(|casualty| value(casualty.death.kind)).sum(),
            enemy_value: (sum(true), sum(false)),
            is_out_of_work,
            is_stuck: players.stuck_for() >= STUCK,
        }
    }

    /// Measures the armies, and notes each enemy soldier with whether a trigger created it.
    fn sample(&self, game: &mut Game<'_>, enemies: &mut BTreeMap<star_edit_battle::UnitId, (bool, u32)>) -> Sample {
        let mut sample = Sample { seconds: seconds(game.frame()), own: 0, enemy: 0 };
        game.control(|controls| {
            let battle = controls.battle();
            let humans = controls.game().roster().humans();
            let is_army = |unit: &&star_edit_battle::Unit| {
                let fights = unit.kind().is_armed() || unit.kind() == UnitType::TERRAN_MEDIC;
                fights && !unit.kind().is_worker() && !unit.states().contains(States::UNFINISHED)
            };
            for unit in battle.units().filter(is_army) {
                let worth = (unit.worth_x256() / 256) as u32;
                if humans.contains(unit.owner()) || unit.owner() == self.first_human {
                    sample.own += worth;
                } else if battle.is_hostile(unit.owner(), self.first_human) {
                    sample.enemy += worth;
                    if unit.kind().is_mobile() {
                        enemies.insert(unit.id(), (controls.origin(unit.id()).is_some(), value(unit.kind())));
                    }
                }
            }
        });
        sample
    }
}
