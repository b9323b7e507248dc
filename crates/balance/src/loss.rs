//! Where, when and to what a game was lost.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use star_edit_chk::{Player, Point, UnitType, dialect};
use star_edit_playtest::Game;
use star_edit_triggers::Alliance;

use crate::mission::Mission;
use crate::players::Setup;
use crate::skill::Skill;
use crate::words::{Names, StockNames, on_the_clock};
use crate::{MINUTE, seconds, value};

/// The losses of this many frames before a defeat are taken to have caused it.
const LAST_STAND: u32 = 3 * MINUTE;
/// A defeat that comes at most this many frames after a death was brought about by the fighting.
const AFTERMATH: u32 = MINUTE / 2;

/// The units that one trigger created at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wave {
    /// The trigger's index.
    pub trigger: usize,
    /// When it was created, in game seconds.
    pub seconds: f64,
}

/// Where, when and to what a game was lost.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Loss {
    /// Who lost it.
    pub skill: Skill,
    /// The seed that plays this game again.
    pub seed: u32,
    /// When, in game seconds.
    pub seconds: f64,
    /// The trigger that ended it.
    pub trigger: Option<usize>,
    /// Whether it ended as it does when nothing is done and nobody fights.
    pub is_out_of_time: bool,
    /// The last unit to fall and its position, if the fighting ended the game.
    pub fallen: Option<(UnitType, Point)>,
    /// The enemies that did the most harm before the end, the worst first.
    pub to: Vec<UnitType>,
    /// The wave that did the most, unless placed or trained units did more.
    pub wave: Option<Wave>,
}

impl Loss {
    /// A clause such as "an expert loses at 7:05 near gate, to Zerg Hydralisk of the wave of trigger 9 that comes at 6:30".
    pub fn describe(&self, names: &dyn Names) -> String {
        let mut words = format!("{} loses at {}", self.skill.player(), on_the_clock(self.seconds));
        match self.fallen {
            Some((_, position)) => {
                let pixels = || format!("{}, {}", position.x, position.y);
                words += &format!(" near {}", names.place(position).unwrap_or_else(pixels));
            }
            None if self.is_out_of_time => return words + ", when time runs out",
            None => return words + ", with no fight going on",
        }
        if !self.to.is_empty() {
            let killers: Vec<String> = self.to.iter().map(|&unit| names.unit(unit)).collect();
            words += &format!(", to the {}", dialect::and_list(&killers));
        }
        if let Some(wave) = &self.wave {
            words += &format!(" of {} that comes at {}", names.wave(wave), on_the_clock(wave.seconds));
        }
        words
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(&StockNames))
    }
}

impl Mission<'_> {
    pub(crate) fn loss(&self, game: &Game<'_>, setup: Setup) -> Loss {
        let is_friend = |owner: Player| {
            owner == self.first_human || game.roster().stance(self.first_human, owner) != Alliance::ENEMY
        };
        let last_stand = (game.casualties().iter())
            .filter(|casualty| is_friend(casualty.death.owner) && casualty.frame + LAST_STAND >= game.frame());
        let mut by_wave = BTreeMap::new();
        for casualty in last_stand.clone().filter(|casualty| casualty.death.killer.is_some()) {
            *by_wave.entry(casualty.killer_origin).or_insert(0) += value(casualty.death.kind);
        }
        let worst = by_wave.into_iter().max_by_key(|&(_, harm)| harm).and_then(|(origin, _)| origin);
        let mut by_type = BTreeMap::new();
        for casualty in last_stand.clone().filter(|casualty| casualty.killer_origin == worst) {
            if let Some(killer) = casualty.death.killer {
                *by_type.entry(killer.kind).or_insert(0) += value(casualty.death.kind);
            }
        }
        let mut killers: Vec<(UnitType, u32)> = by_type.into_iter().collect();
        killers.sort_by_key(|&(_, harm)| Reverse(harm));
        let is_out_of_time = self.plan.deadline.is_some_and(|deadline| {
            deadline.trigger == game.decided_by() && game.frame() + AFTERMATH >= deadline.frame
        });
        let last = last_stand.clone().next_back().filter(|last| last.frame + AFTERMATH >= game.frame());
        Loss {
            skill: setup.skill,
            seed: setup.seed,
            seconds: seconds(game.frame()),
            trigger: game.decided_by(),
            is_out_of_time,
            fallen: last.filter(|_| !is_out_of_time).map(|last| (last.death.kind, last.death.position)),
            to: killers.iter().take(3).map(|&(kind, _)| kind).collect(),
            wave: worst.map(|origin| Wave { trigger: origin.trigger, seconds: seconds(origin.frame) }),
        }
    }
}
