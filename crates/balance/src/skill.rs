//! What sets one automatic player apart from another.

use std::fmt;

use serde::Serialize;
use star_edit_chk::dialect::same_name;

/// How well the humans are played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Skill {
    /// Gives no order at all.
    #[default]
    Idle,
    /// Is slow, leaves much money unspent and researches nothing.
    Novice,
    /// Keeps up a base, researches, and gathers an army before attacking.
    Average,
    /// Spends everything, reacts at once and focuses fire.
    Expert,
}

/// The numbers of a skill.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Habits {
    /// The percentage of its income that it gets round to spending.
    pub(crate) spends: u32,
    /// The frames between two looks at its army.
    pub(crate) reaction: u32,
    /// The percentage of targets that it picks by hand.
    pub(crate) focus: u8,
    /// Its workers for every ten mineral fields.
    pub(crate) workers: usize,
    /// The defensive buildings that it puts up when it is attacked.
    pub(crate) towers: usize,
    /// The SCVs that repair at a time.
    pub(crate) repairers: usize,
    /// It attacks when its army is this percentage of what it expects to meet.
    pub(crate) caution: u32,
    /// A unit that must survive is pulled back below this percentage of its life.
    pub(crate) retreats_below: u8,
    /// Whether it researches, builds advanced units, sieges, stims and takes a second base.
    pub(crate) is_versed: bool,
}

impl Skill {
    /// Every skill, from the lowest.
    pub const ALL: [Skill; 4] = [Skill::Idle, Skill::Novice, Skill::Average, Skill::Expert];

    /// The name, in lower case.
    pub fn name(self) -> &'static str {
        ["idle", "novice", "average", "expert"][self as usize]
    }

    /// Reads a name in any letter case.
    pub fn from_name(name: &str) -> Option<Skill> {
        Skill::ALL.into_iter().find(|skill| same_name(skill.name(), name))
    }

    /// Such as "an average player".
    pub(crate) fn player(self) -> &'static str {
        ["a player who does nothing", "a novice", "an average player", "an expert"][self as usize]
    }

    pub(crate) fn habits(self) -> Option<Habits> {
        let (spends, reaction, focus, workers, towers, repairers, caution, retreats_below) = match self {
            Skill::Idle => return None,
            Skill::Novice => (50, 120, 0, 10, 1, 1, 130, 35),
            Skill::Average => (75, 60, 30, 16, 2, 2, 150, 50),
            Skill::Expert => (100, 24, 80, 22, 3, 3, 150, 60),
        };
        let is_versed = self >= Skill::Average;
        Some(Habits { spends, reaction, focus, workers, towers, repairers, caution, retreats_below, is_versed })
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
