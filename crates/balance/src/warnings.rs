//! The plain cases, which take one short game and no players to find.

use std::collections::BTreeMap;
use std::fmt;

use star_edit_battle::{Order, UnitId};
use star_edit_chk::{UnitSet, UnitTraits, UnitType, dialect};
use star_edit_playtest::{Controls, Game, Origin, Outcome};
use star_edit_triggers::Alliance;

use crate::mission::Mission;
use crate::players::Setup;
use crate::skill::Skill;
use crate::view::{Piece, View, strength};
use crate::words::{Names, StockNames, on_the_clock};
use crate::{MINUTE, seconds};

/// A first wave is looked for in this many frames.
const OPENING: u32 = 5 * MINUTE;
/// A wave is hopeless if it is this many times as strong as all that the player could have by then.
const HOPELESS: u32 = 3;
/// The minerals that a good player mines in a real minute, and the strength that a hundred of them buy.
const INCOME: u32 = 900;
const STRENGTH_PER_100: u32 = 80;

/// Something about a mission's fights that is wrong at any skill.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Warning {
    /// The first wave is far stronger than all that the player has or could buy by then.
    #[non_exhaustive]
    HopelessWave {
        /// The trigger that creates it.
        trigger: usize,
        /// When, in game seconds.
        seconds: f64,
        /// Its types and counts.
        units: Vec<(UnitType, u32)>,
        /// How many times as strong it is.
        odds: u32,
    },
    /// An enemy flyer attacks the ground, and nothing that the player has or can build shoots back.
    #[non_exhaustive]
    NoAnswerToAir {
        /// The flyer's type.
        unit: UnitType,
    },
    /// An enemy fights unseen, and the player has and can build no detector.
    #[non_exhaustive]
    NoAnswerToCloak {
        /// The enemy's type.
        unit: UnitType,
    },
    /// The player has a unit that fights unseen, and the enemy never has a detector.
    #[non_exhaustive]
    BlindEnemy {
        /// The type of the player's unit.
        unit: UnitType,
    },
    /// A player who does nothing wins.
    #[non_exhaustive]
    WinsItself {
        /// When, in game seconds.
        seconds: f64,
    },
}

impl Warning {
    /// Its kind, such as `hopeless-wave`.
    pub fn rule(&self) -> &'static str {
        match self {
            Warning::HopelessWave { .. } => "hopeless-wave",
            Warning::NoAnswerToAir { .. } => "no-answer-to-air",
            Warning::NoAnswerToCloak { .. } => "no-answer-to-cloak",
            Warning::BlindEnemy { .. } => "blind-enemy",
            Warning::WinsItself { .. } => "wins-itself",
        }
    }

    /// What is wrong.
    pub fn describe(&self, names: &dyn Names) -> String {
        match *self {
            Warning::HopelessWave { seconds, ref units, odds, .. } => {
                let units: Vec<String> =
                    units.iter().map(|&(kind, count)| format!("{count} {}", names.unit(kind))).collect();
                format!(
                    "the first wave, {} at {}, is hopeless: it is about {odds} times as strong as all that the player can \
                     have by then",
                    dialect::and_list(&units),
                    on_the_clock(seconds)
                )
            }
            Warning::NoAnswerToAir { unit } => format!(
                "the enemy's {} attacks from the air, and nothing that the player has or can build shoots back",
                names.unit(unit)
            ),
            Warning::NoAnswerToCloak { unit } => format!(
                "the enemy's {} fights cloaked or burrowed, and the player has no detector and can build none",
                names.unit(unit)
            ),
            Warning::BlindEnemy { unit } => {
                format!("{} is cloaked and the enemy never has a detector, so nothing can fight back", names.unit(unit))
            }
            Warning::WinsItself { seconds } => format!(
                "the mission wins itself: with the fights played out, a player who does nothing wins at {}",
                on_the_clock(seconds)
            ),
        }
    }

    /// What to change.
    pub fn help(&self) -> &'static str {
        match self {
            Warning::HopelessWave { .. } => "make the wave smaller or later, or give the player more units",
            Warning::NoAnswerToAir { .. } => "give or allow the player a unit that shoots at flyers",
            Warning::NoAnswerToCloak { .. } => "give or allow the player a detector",
            Warning::BlindEnemy { .. } => "give the enemy a detector near what it guards",
            Warning::WinsItself { .. } => "send stronger waves, or add a goal that the player must act for",
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(&StockNames))
    }
}

/// The types that each side ever has, or could build.
#[derive(Default)]
struct Arsenals {
    /// What the humans have, what they and their friends have or can build, and what their enemies have.
    own: UnitSet,
    friendly: UnitSet,
    hostile: UnitSet,
    /// The enemies that are armed and unseen.
    hidden: UnitSet,
}

impl Mission<'_> {
    /// The warnings that every build can afford. It takes a small part of the time of [`rate`](Self::rate).
    pub fn warnings(&self) -> Vec<Warning> {
        if self.uses_memory {
            return Vec::new();
        }
        let mut warnings = self.idle_warnings();
        let Arsenals { own, friendly, hostile, hidden } = self.arsenals();
        if !friendly.iter().any(|kind| kind.can_hit(true)) && own.iter().any(UnitType::is_armed) {
            let raider = hostile.iter().find(|kind| kind.is(UnitTraits::FLYER) && kind.has_weapon_against(false));
            warnings.extend(raider.map(|unit| Warning::NoAnswerToAir { unit }));
        }
        if !friendly.iter().any(|kind| kind.is_detector() || kind == UnitType::TERRAN_COMSAT_STATION) {
            warnings.extend(hidden.iter().next().map(|unit| Warning::NoAnswerToCloak { unit }));
        }
        if hostile.iter().any(UnitType::is_armed) && !hostile.iter().any(UnitType::is_detector) {
            let unseen = own.iter().find(|kind| kind.is_always_cloaked() && kind.is_armed());
            warnings.extend(unseen.map(|unit| Warning::BlindEnemy { unit }));
        }
        warnings
    }

    fn idle_warnings(&self) -> Vec<Warning> {
        let length = self.plan.length.filter(|_| self.plan.is_won_by_waiting).map_or(0, |length| length + MINUTE);
        let mut first_wave = None;
        let mut has_come = false;
        let mut next_look = 0;
        let run = self.play_while(Setup::new(Skill::Idle), length.max(OPENING + MINUTE), |game| {
            if !has_come && (next_look..OPENING).contains(&game.frame()) {
                next_look = game.frame() + 24;
                game.control(|controls| (has_come, first_wave) = self.judge_first_wave(controls));
            }
            true
        });
        // A wave that goes elsewhere, or that a trigger takes away again, is no danger.
        let is_routed = run.outcome == Outcome::Defeat || run.armies.last().is_some_and(|last| last.own == 0);
        match run.outcome {
            Outcome::Victory => vec![Warning::WinsItself { seconds: run.seconds }],
            _ => first_wave.filter(|_| is_routed && run.value_lost > 0).into_iter().collect(),
        }
    }

    /// Whether a wave is on its way, and the warning that it earns.
    fn judge_first_wave(&self, controls: &Controls<'_, '_>) -> (bool, Option<Warning>) {
        let battle = controls.battle();
        let view = View::of(battle, self.first_human);
        let marches = |piece: &&Piece| piece.strength > 0 && piece.order != Order::Idle && piece.is_vulnerable;
        let origin = |id: UnitId| controls.origin(id);
        let wave: Vec<(&Piece, Origin)> =
            view.enemies.iter().filter(marches).filter_map(|piece| Some((piece, origin(piece.id)?))).collect();
        let Some(&(_, first)) = wave.first() else { return (false, None) };
        let friends = battle.units().filter(|unit| {
            !battle.is_hostile(unit.owner(), self.first_human) && battle.is_hostile(wave[0].0.owner, unit.owner())
        });
        let friends: Vec<Piece> = friends.map(|unit| Piece::of(unit, battle.frame())).collect();
        let is_untouchable =
            |piece: &Piece| piece.strength > 0 && !piece.is_carried && (piece.is_hidden || !piece.is_vulnerable);
        let can_build = self.can_raise_army(controls.game());
        // The wave may take a minute to arrive.
        let mined = INCOME * (controls.game().frame() + MINUTE) / MINUTE;
        let bought =
            if can_build { mined.saturating_add(controls.game().stock(self.first_human).0.min(mined)) } else { 0 };
        let odds = strength(wave.iter().map(|&(piece, _)| piece))
            / (strength(&friends) + bought * STRENGTH_PER_100 / 100).max(1);
        if odds < HOPELESS || friends.iter().any(is_untouchable) || strength(&friends) + bought == 0 {
            return (true, None);
        }
        let mut units = BTreeMap::new();
        for (piece, _) in &wave {
            *units.entry(piece.kind).or_insert(0) += 1;
        }
        let units = units.into_iter().collect();
        (true, Some(Warning::HopelessWave { trigger: first.trigger, seconds: seconds(first.frame), units, odds }))
    }

    /// Follows the search's way to victory without combat, and then on to where late waves have come.
    fn arsenals(&self) -> Arsenals {
        let mut arsenals = Arsenals::default();
        let Ok(mut game) = self.simulator.start(&self.options.clone().with_combat(false)) else { return arsenals };
        let mut idle = game.clone();
        for timed in &self.plan.events {
            game.run_to(timed.frame.saturating_sub(1));
            self.take_stock(&game, &mut arsenals);
            let _ = game.perform(timed.event);
        }
        game.run_to(self.plan.length.unwrap_or(0));
        self.take_stock(&game, &mut arsenals);
        // A unit that joins the player along the way, as one who is found does, is not what the mission is played with.
        arsenals.own = UnitSet::default();
        for frame in [MINUTE / 2, 5 * MINUTE, 15 * MINUTE] {
            idle.run_to(frame);
            self.take_stock(&idle, &mut arsenals);
        }
        arsenals
    }

    fn take_stock(&self, game: &Game<'_>, arsenals: &mut Arsenals) {
        let roster = game.roster();
        // Before the first trigger cycle, alliances are not yet what the map means them to be.
        let has_begun = game.frame() > 2;
        for unit in game.units().filter(|unit| !unit.hallucination) {
            if roster.humans().contains(unit.owner) {
                arsenals.own.insert(unit.kind);
            }
            let is_enemy = roster.computers().contains(unit.owner)
                && roster.stance(unit.owner, self.first_human) == Alliance::ENEMY;
            if !is_enemy && roster.active().contains(unit.owner) {
                arsenals.friendly.insert(unit.kind);
            } else if is_enemy && has_begun && (!unit.invincible || unit.kind.is_detector()) {
                arsenals.hostile.insert(unit.kind);
                if unit.kind.is_armed() && (unit.kind.is_always_cloaked() || unit.kind == UnitType::ZERG_LURKER) {
                    arsenals.hidden.insert(unit.kind);
                }
            }
        }
        for human in roster.humans().iter() {
            game.buildable(human).into_iter().for_each(|kind| arsenals.friendly.insert(kind));
        }
    }
}
