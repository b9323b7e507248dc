//! Why a game could not be played.

use star_edit_chk::{Player, SlotType};

use crate::options::MAX_SECONDS;

/// Why a game could not be played. A script that runs and fails is not an error; see [`Report::passed`](crate::Report).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No slot is open to a human.
    #[error("the map has no Human slot, so nobody can play it; make one of Players 1 to 8 a Human")]
    NoHumanSlot,
    /// A player that was named as a human has another kind of slot.
    #[error("humans: {player} is not a Human slot but {slot}; the map's Human slots are {}", crate::words::list(.open))]
    #[non_exhaustive]
    NotHuman {
        /// The player.
        player: Player,
        /// Its slot.
        slot: SlotType,
        /// The slots that would work.
        open: Vec<Player>,
    },
    /// The game would last longer than [`MAX_SECONDS`].
    #[error("until_seconds: {0} is more than a day; use at most {MAX_SECONDS} game seconds")]
    TooLong(u32),
    /// A script could not be read.
    #[error("{place}: {message}")]
    #[non_exhaustive]
    Script {
        /// The step and key, such as `script[2].unit`.
        place: String,
        /// The cause, and what would work.
        message: String,
    },
    /// The caller's watcher asked to stop.
    #[error("cancelled")]
    Cancelled,
}
