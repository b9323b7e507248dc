//! The choices that are made before a game starts.

use star_edit_chk::Player;
use star_edit_triggers::clock;

/// Frames in a game second, at every speed.
pub const FRAMES_PER_SECOND: u32 = clock::FRAMES_PER_GAME_SECOND;

/// The longest game that can be played, in game seconds: a day.
pub const MAX_SECONDS: u32 = 86_400;

/// The game speed. It decides how many frames a Wait lasts, and nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names are the game's")]
pub enum Speed {
    Slowest,
    Slower,
    Slow,
    Normal,
    Fast,
    Faster,
    #[default]
    Fastest,
}

impl Speed {
    /// Every speed, from the slowest.
    pub const ALL: [Speed; 7] =
        [Speed::Slowest, Speed::Slower, Speed::Slow, Speed::Normal, Speed::Fast, Speed::Faster, Speed::Fastest];

    /// Real milliseconds in a frame.
    pub fn frame_ms(self) -> u32 {
        [167, 111, 83, 67, 56, 48, clock::FRAME_MS][self as usize]
    }

    /// The name, in lower case.
    pub fn name(self) -> &'static str {
        ["slowest", "slower", "slow", "normal", "fast", "faster", "fastest"][self as usize]
    }

    /// Reads a name in any letter case.
    pub fn from_name(name: &str) -> Option<Speed> {
        Speed::ALL.into_iter().find(|speed| speed.name().eq_ignore_ascii_case(name.trim()))
    }
}

/// How a game is set up. What a script's `setup` step says takes precedence.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The human slots in play; outcomes are those of the first. Empty means the map's first human slot alone.
    /// Two or more make it a multiplayer game.
    pub humans: Vec<Player>,
    /// The game speed; Fastest if absent.
    pub speed: Option<Speed>,
    /// The start value of the generator behind randomized switches and combat; 0 if absent.
    pub seed: Option<u32>,
    /// How long to play, in game seconds, at most [`MAX_SECONDS`]. If absent: an hour, or ten minutes past the
    /// script's last step if that is later.
    pub until_seconds: Option<u32>,
    /// Whether units walk and fight. A search leaves that out, whatever this says.
    pub combat: bool,
}

impl Options {
    /// Sets [`humans`](Self::humans).
    #[must_use]
    pub fn with_humans(self, humans: impl IntoIterator<Item = Player>) -> Options {
        Options { humans: humans.into_iter().collect(), ..self }
    }

    /// Sets [`speed`](Self::speed).
    #[must_use]
    pub fn with_speed(self, speed: Speed) -> Options {
        Options { speed: Some(speed), ..self }
    }

    /// Sets [`seed`](Self::seed).
    #[must_use]
    pub fn with_seed(self, seed: u32) -> Options {
        Options { seed: Some(seed), ..self }
    }

    /// Sets [`until_seconds`](Self::until_seconds).
    #[must_use]
    pub fn until(self, seconds: u32) -> Options {
        Options { until_seconds: Some(seconds), ..self }
    }

    /// Sets [`combat`](Self::combat).
    #[must_use]
    pub fn with_combat(self, combat: bool) -> Options {
        Options { combat, ..self }
    }

    /// These options, with whatever they leave open taken from `fallback`.
    pub(crate) fn or(&self, fallback: &Options) -> Options {
        Options {
            humans: if self.humans.is_empty() { &fallback.humans } else { &self.humans }.clone(),
            speed: self.speed.or(fallback.speed),
            seed: self.seed.or(fallback.seed),
            until_seconds: self.until_seconds.or(fallback.until_seconds),
            combat: self.combat || fallback.combat,
        }
    }
}

pub(crate) fn seconds(frame: u32) -> f64 {
    f64::from(frame) / f64::from(FRAMES_PER_SECOND)
}
