//! The game's two clocks, and how long a text takes to read.
//!
//! Elapsed Time and the countdown run in game seconds of 16 frames. Waits and sounds run in real time. The player
//! chooses the speed; conversions here assume Fastest, which nearly everybody plays.

use std::time::Duration;

use star_edit_chk::text::plain;

const GAME_SECOND_MS: u64 = 16 * 42;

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
