//! How hard a mission is, from several games at each skill.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use rayon::prelude::*;
use serde::Serialize;
use star_edit_chk::{UnitType, dialect};
use star_edit_playtest::{Error, Fight, Outcome};

use crate::mission::Mission;
use star_edit_triggers::clock::CYCLE_FRAMES;

use crate::loss::Loss;
use crate::players::Setup;
use crate::run::{Run, Sample};
use crate::skill::Skill;
use crate::value;
use crate::words::on_the_clock;

/// What every verdict is to be shown with.
pub const CAVEAT: &str = "Battles are measured against OpenBW, a reconstruction of the game. Ratings are estimates for \
     model players, and have not been compared with people.";

/// How many games each skill plays.
pub const RUNS_PER_SKILL: u32 = 4;

/// The sizes of the enemy, in percent, among which the largest that an average player beats is looked for.
const SIZES: [u32; 13] = [25, 35, 50, 65, 80, 90, 100, 115, 135, 160, 200, 280, 400];
const AS_WRITTEN: usize = 6;
/// A size is beaten if two games of three are won. Three sizes are tried at most.
const GAMES_PER_SIZE: u32 = 3;
const MOST_GAMES: u32 = 1 + 3 * RUNS_PER_SKILL + 3 * GAMES_PER_SIZE;

/// How hard a mission is for the model players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rating {
    /// It is won by doing nothing, or a novice always wins and hardly loses a unit.
    Trivial,
    /// A novice wins three games of four.
    Easy,
    /// An average player wins half of the games.
    Fair,
    /// Some game is won.
    Hard,
    /// No game is won, even by an expert.
    Hopeless,
    /// The model cannot judge.
    Unrated,
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["trivial", "easy", "fair", "hard", "hopeless", "unrated"][*self as usize])
    }
}

/// The share of its games that each skill won, from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the skills")]
pub struct Wins {
    pub novice: f64,
    pub average: f64,
    pub expert: f64,
}

/// The verdict on a mission.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Balance {
    /// How hard it is.
    pub rating: Rating,
    /// Why it is unrated.
    pub reason: Option<String>,
    /// How often each skill won.
    pub wins: Wins,
    /// From 0, where an average player beats four times the enemy, to 100, where a quarter of it is too much. A fair
    /// mission has at least 31.
    pub difficulty: Option<u8>,
    /// The largest size of the enemy that an average player beats, in percent; 0 if even a quarter is too much.
    pub holds_percent: Option<u32>,
    /// How a game was lost: one of the average player's, or else of the best player who lost any.
    pub lost: Option<Loss>,
    /// What else was found and what to change, in sentences. Times in them are real minutes at the Fastest speed.
    pub advice: Vec<String>,
    /// Both armies' value in a typical game of the average player.
    pub armies: Vec<Sample>,
    /// The fights of that game.
    pub fights: Vec<Fight>,
}

impl Balance {
    /// A verdict that says only why there is none.
    pub fn unrated(reason: impl Into<String>) -> Balance {
        Balance {
            rating: Rating::Unrated,
            reason: Some(reason.into()),
            wins: Wins::default(),
            difficulty: None,
            holds_percent: None,
            lost: None,
            advice: Vec::new(),
            armies: Vec::new(),
            fights: Vec::new(),
        }
    }

    /// Keeps what the games showed, and draws no conclusion from it.
    fn withdrawn(self, reason: String) -> Balance {
        Balance { wins: self.wins, armies: self.armies, fights: self.fights, ..Balance::unrated(reason) }
    }
}

/// Plays games side by side, and tells the watcher.
struct Referee<'a> {
    mission: &'a Mission<'a>,
    watch: &'a (dyn Fn(u32, u32) -> ControlFlow<()> + Sync),
    done: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Referee<'_> {
    fn play(&self, setups: Vec<Setup>) -> Result<Vec<Run>, Error> {
        let play = |setup: Setup| {
            let mut next_report = 0;
            let run = self.mission.play_while(setup, u32::MAX, |game| {
                if game.frame() >= next_report {
                    next_report = game.frame() + 1000;
                    let is_break = (self.watch)(self.done.load(Ordering::Relaxed), MOST_GAMES).is_break();
                    self.is_cancelled.fetch_or(is_break, Ordering::Relaxed);
                }
                !self.is_cancelled.load(Ordering::Relaxed)
            });
            self.done.fetch_add(1, Ordering::Relaxed);
            run
        };
        let runs = setups.into_par_iter().map(play).collect();
        if self.is_cancelled.load(Ordering::Relaxed) { Err(Error::Cancelled) } else { Ok(runs) }
    }

    /// Looks for the largest size that an average player beats, by halving the range. It returns that size's index, or
    /// else the games in which even the smallest was too much.
    fn largest_beaten(&self, beats_as_written: bool, by_waves: bool) -> Result<Result<usize, Vec<Run>>, Error> {
        let (mut beaten, mut too_large) =
            if beats_as_written { (AS_WRITTEN + 1, SIZES.len()) } else { (0, AS_WRITTEN) };
        let mut runs = Vec::new();
        while beaten < too_large {
            let middle = beaten.midpoint(too_large);
            let (waves, garrisons) = if by_waves { (SIZES[middle], 100) } else { (100, SIZES[middle]) };
            let setup = |seed| Setup { seed, waves, garrisons, ..Setup::new(Skill::Average) };
            runs = self.play(vec![setup(0), setup(1)])?;
            if wins(&runs) == 1 {
                runs.extend(self.play(vec![setup(2)])?);
            }
            if wins(&runs) >= 2 {
                beaten = middle + 1;
            } else {
                too_large = middle;
            }
        }
        Ok(beaten.checked_sub(1).ok_or(runs))
    }
}

fn wins(runs: &[Run]) -> u32 {
    runs.iter().filter(|run| run.outcome == Outcome::Victory).count() as u32
}

impl Mission<'_> {
    /// Rates the mission. The games are spread over the processor's cores, and the verdict does not depend on how many
    /// there are. `watch` is told every few milliseconds how many games are done, and the most that there will be.
    ///
    /// # Errors
    /// [`Error::Cancelled`], once `watch` breaks.
    pub fn rate(&self, watch: impl Fn(u32, u32) -> ControlFlow<()> + Sync) -> Result<Balance, Error> {
        if self.uses_memory {
            return Ok(Balance::unrated("its EUD triggers change the game in ways that are not simulated"));
        }
        if !self.has_plan() {
            return Ok(Balance::unrated("the search found no way to victory for the players to follow"));
        }
        let referee =
            Referee { mission: self, watch: &watch, done: AtomicU32::new(0), is_cancelled: AtomicBool::new(false) };
        let skills = [Skill::Novice, Skill::Average, Skill::Expert];
        let seeded = skills
            .into_iter()
            .flat_map(|skill| (0..RUNS_PER_SKILL).map(move |seed| Setup { seed, ..Setup::new(skill) }));
        let runs = referee.play(seeded.chain([Setup::new(Skill::Idle)]).collect())?;
        let [novice, average, expert, idle] =
            [0, 1, 2, 3].map(|index| runs.chunks(RUNS_PER_SKILL as usize).nth(index).unwrap_or_default());
        let share = |runs: &[Run]| f64::from(wins(runs)) / f64::from(RUNS_PER_SKILL);
        let is_won = 2 * wins(average) >= RUNS_PER_SKILL;
        let typical = average.iter().find(|run| (run.outcome == Outcome::Victory) == is_won).unwrap_or(&average[0]);
        let mut balance = Balance {
            rating: rating(idle, novice, average, expert),
            reason: None,
            wins: Wins { novice: share(novice), average: share(average), expert: share(expert) },
            difficulty: None,
            holds_percent: None,
            lost: [average, expert, novice].into_iter().flatten().find_map(|run| run.loss.clone()),
            advice: Vec::new(),
            armies: typical.armies.clone(),
            fights: typical.fights.clone(),
        };
        if balance.rating >= Rating::Hard
            && let Some(reason) = self.spells().or_else(|| too_much_work(&runs))
        {
            return Ok(balance.withdrawn(reason));
        }
        if let Some(idle) = idle.iter().find(|run| run.outcome == Outcome::Victory) {
            balance.advice.push(format!("It is won at {} by a player who does nothing.", on_the_clock(idle.seconds)));
        }
        let (created, placed) = typical.enemy_value;
        if created + placed == 0 {
            balance.difficulty = Some(if is_won { 0 } else { 100 });
            return Ok(match bewilderment(average).filter(|_| balance.rating >= Rating::Hard) {
                Some(reason) => balance.withdrawn(reason),
                None => balance,
            });
        }
        // The size that is varied is that of the enemies who matter: those that ended a game, or else the greater part.
        let last_stand = typical.loss.as_ref().filter(|loss| loss.fallen.is_some());
        let by_waves = last_stand.map_or(created >= placed, |loss| loss.wave.is_some());
        let beaten = referee.largest_beaten(is_won, by_waves)?;
        if let Err(failures) = &beaten
            && let Some(reason) = bewilderment(failures).filter(|_| balance.rating >= Rating::Hard)
        {
            return Ok(balance.withdrawn(reason));
        }
        let beaten = beaten.ok();
        if !is_won && typical.outcome != Outcome::Defeat {
            let given_up = on_the_clock(typical.seconds);
            balance.advice.push(format!("An average player has not broken through by {given_up}."));
        }
        balance.holds_percent = Some(beaten.map_or(0, |index| SIZES[index]));
        balance.difficulty = Some(difficulty(beaten, balance.rating));
        balance.advice.push(advice(balance.rating, beaten, by_waves));
        Ok(balance)
    }

    /// Says so if a third of the player's army are casters, and no other army can be built.
    fn spells(&self) -> Option<String> {
        let game = self.game_at(Setup::new(Skill::Idle), 2 * CYCLE_FRAMES, |_| true);
        let own = game.units().filter(|unit| unit.owner == self.first_human && unit.kind.is_mobile());
        let army: Vec<UnitType> = own.map(|unit| unit.kind).collect();
        let worth = |kinds: &[UnitType]| kinds.iter().map(|&kind| value(kind)).sum::<u32>();
        let mut casters: Vec<UnitType> = army.iter().copied().filter(|&kind| lives_by_spells(kind)).collect();
        let is_decisive = !self.can_raise_army(&game) && 3 * worth(&casters) > worth(&army);
        casters.sort_unstable();
        casters.dedup();
        is_decisive
            .then(|| format!("it turns on the spells of {}, and the players cast none", dialect::and_list(&casters)))
    }
}

fn too_much_work(runs: &[Run]) -> Option<String> {
    runs.iter().any(|run| run.is_out_of_work).then(|| "its games take more work than a rating may".to_owned())
}

/// Says so if most of these games against a weak enemy failed for another reason than the enemy or the clock.
fn bewilderment(runs: &[Run]) -> Option<String> {
    let is_lost_in_peace =
        |run: &&Run| run.loss.as_ref().is_some_and(|loss| loss.fallen.is_none() && !loss.is_out_of_time);
    let is_undecided = |run: &&Run| run.is_stuck || matches!(run.outcome, Outcome::None | Outcome::Draw);
    if 2 * runs.iter().filter(is_undecided).count() > runs.len() {
        Some(
            "the players get no further although no enemy stops them, so it asks for something that they cannot do"
                .to_owned(),
        )
    } else if 2 * runs.iter().filter(is_lost_in_peace).count() > runs.len() {
        Some("the players lose it with no fight going on, by a rule that they do not know how to keep".to_owned())
    } else {
        None
    }
}

fn lives_by_spells(kind: UnitType) -> bool {
    let has_other_use = matches!(
        kind.ordinary_form(),
        UnitType::TERRAN_MEDIC | UnitType::TERRAN_BATTLECRUISER | UnitType::PROTOSS_CORSAIR
    );
    kind.has_energy() && !has_other_use
}

fn rating(idle: &[Run], novice: &[Run], average: &[Run], expert: &[Run]) -> Rating {
    let is_unscathed = |run: &Run| 10 * run.value_lost <= run.armies.iter().map(|sample| sample.own).max().unwrap_or(0);
    let is_fair = 2 * wins(average) >= RUNS_PER_SKILL;
    if wins(idle) > 0 || (wins(novice) == RUNS_PER_SKILL && novice.iter().all(is_unscathed)) {
        Rating::Trivial
    } else if 4 * wins(novice) >= 3 * RUNS_PER_SKILL && is_fair {
        Rating::Easy
    } else if is_fair {
        Rating::Fair
    } else if wins(novice) + wins(average) + wins(expert) > 0 {
        Rating::Hard
    } else {
        Rating::Hopeless
    }
}

/// A mission that a novice loses is no walk-over, even if the enemies that were multiplied are not what it is lost to.
fn difficulty(beaten: Option<usize>, rating: Rating) -> u8 {
    let most_beaten = match rating {
        Rating::Fair => AS_WRITTEN + 2,
        _ => SIZES.len() - 1,
    };
    let steps = beaten.map_or(0, |index| index.min(most_beaten) + 1);
    (100 - steps * 100 / SIZES.len()) as u8
}

fn advice(rating: Rating, beaten: Option<usize>, by_waves: bool) -> String {
    let (verb, enemy) = if by_waves { ("holds", "these waves") } else { ("beats", "these guards and towns") };
    let Some(index) = beaten else {
        return format!(
            "An average player fails even against 25% of {enemy}, with any heroes as they are: weaken those, or give the \
             player more units, resources or time."
        );
    };
    let size = SIZES[index];
    let bound = if index + 1 == SIZES.len() { "at least" } else { "up to" };
    let found = format!("An average player {verb} {bound} {size}% of {enemy}");
    // A mission is at its best a little below what an average player can just manage.
    let aim = size * 4 / 5 / 5 * 5;
    match rating {
        Rating::Hard | Rating::Hopeless => format!("{found}: cut them to about {aim}%, or give the player more."),
        Rating::Trivial | Rating::Easy if aim > 110 => {
            let about = if index + 1 == SIZES.len() { "at least" } else { "about" };
            format!("{found}: for a fair fight, raise them to {about} {aim}%.")
        }
        _ => format!("{found}."),
    }
}
