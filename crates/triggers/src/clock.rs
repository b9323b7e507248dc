//! The game's two clocks, and how long a text takes to read.
//!
//! Elapsed Time and the countdown run in game seconds of 16 frames. Waits and sounds run in real time. The player
//! chooses the speed; conversions here assume Fastest, which nearly everybody plays.

use std::time::Duration;

use star_edit_chk::text::plain;

/// Real milliseconds in a frame at Fastest.
pub const FRAME_MS: u32 = 42;

/// Frames in a second of Elapsed Time and of the countdown.
pub const FRAMES_PER_GAME_SECOND: u32 = 16;

/// Frames from one trigger cycle to the next.
pub const CYCLE_FRAMES: u32 = 31;

/// Frames from one trigger cycle to the next while [hyper triggers](crate::Trigger::is_hyper) run.
pub const HYPER_CYCLE_FRAMES: u32 = 2;

/// Real milliseconds from one trigger cycle to the next at Fastest, without hyper triggers.
pub const CYCLE_MS: u32 = CYCLE_FRAMES * FRAME_MS;

const GAME_SECOND_MS: u64 = (FRAMES_PER_GAME_SECOND * FRAME_MS) as u64;

/// How long some game seconds last at Fastest.
pub fn real_time(game_seconds: u32) -> Duration {
    Duration::from_millis(u64::from(game_seconds) * GAME_SECOND_MS)
}

/// The nearest number of game seconds at Fastest.
///
/// ```
/// # use std::time::Duration;
/// assert_eq!(star_edit_triggers::clock::game_seconds(Duration::from_secs(60)), 89);
/// ```
pub fn game_seconds(real_time: Duration) -> u32 {
    let game_second = u128::from(GAME_SECOND_MS);
    u32::try_from((real_time.as_millis() + game_second / 2) / game_second).unwrap_or(u32::MAX)
}

/// The milliseconds that a player needs to read a text: a second to notice it, then about 170 words a minute, and
/// never less than two and a half seconds. Colour codes do not count.
pub fn reading_ms(text: &str) -> u32 {
    const LETTER_MS: u32 = 60;
    const FIRST_IDEOGRAPH: char = '\u{2E80}';
    // A Chinese, Japanese or Korean character says as much as about three letters.
    let letters = plain(text).chars().map(|character| if character < FIRST_IDEOGRAPH { 1 } else { 3 }).sum::<u64>();
    u32::try_from(letters).unwrap_or(u32::MAX).saturating_mul(LETTER_MS).saturating_add(1000).max(2500)
}
