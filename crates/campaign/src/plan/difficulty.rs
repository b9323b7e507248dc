//! Difficulty levels.

use super::Notes;
use crate::diagnostic::Fault;
use crate::format;
use crate::phrase::{keyword, same};

/// What a level changes, in percent of what the missions say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Level {
    pub name: String,
    pub wave_size: u32,
    pub wave_rate: u32,
    pub time_limits: u32,
    pub resources: u32,
    /// Steps up or down the ladder of town scripts.
    pub ai: isize,
}

impl Level {
    fn new(name: &str, [wave_size, wave_rate, time_limits, resources]: [u32; 4], ai: isize) -> Self {
        Self { name: name.to_owned(), wave_size, wave_rate, time_limits, resources, ai }
    }

    /// The three standard levels and the campaign's own.
    pub(crate) fn all(campaign: &format::Campaign, notes: &mut Notes) -> Vec<Self> {
        let mut levels = vec![
            Self::new("easy", [70, 80, 130, 150], -1),
            Self::new("normal", [100; 4], 0),
            Self::new("hard", [130, 125, 80, 75], 1),
        ];
        for (name, written) in campaign.difficulty.0.iter() {
            let at = levels.iter().position(|level| same(&level.name, name)).unwrap_or_else(|| {
                levels.push(Self::new(name, [100; 4], 0));
                levels.len() - 1
            });
            let level = &mut levels[at];
            for (slot, percent) in [
                (&mut level.wave_size, &written.wave_size),
                (&mut level.wave_rate, &written.wave_rate),
                (&mut level.time_limits, &written.time_limits),
                (&mut level.resources, &written.resources),
            ] {
                *slot = percent.as_ref().map_or(*slot, |percent| notes.within(percent, 10..=1000));
            }
            let steps = [("gentler", -1), ("same", 0), ("fiercer", 1)];
            level.ai = notes.optional(&written.ai, |ai| keyword("AI step", ai, &steps)).unwrap_or(level.ai);
        }
        levels
    }

    pub(crate) fn find<'a>(levels: &'a [Self], name: &str) -> Result<&'a Self, Fault> {
        let found = levels.iter().find(|level| same(&level.name, name));
        found.ok_or_else(|| Fault::unknown("difficulty", name, levels.iter().map(|level| &level.name)))
    }
}
