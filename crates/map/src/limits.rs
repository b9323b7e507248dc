//! The sizes past which a map or an edit is refused.

/// The largest scenario, unpacked, in bytes.
pub const MAX_SCENARIO_BYTES: usize = 288 << 20;

/// The most records that an edit may leave in the triggers or in the briefing.
pub const MAX_TRIGGERS: usize = 120_000;

/// The longest new text, in bytes.
pub const MAX_TEXT_BYTES: usize = 60_000;

/// The most text that a map's strings may spell out together, in bytes. Strings can overlap, so this is not bounded by
/// the size of the file.
pub const MAX_TOTAL_TEXT_BYTES: usize = 256 << 20;

/// The largest sound, before and after conversion, in bytes.
pub const MAX_SOUND_BYTES: usize = 64 << 20;

/// The most audio that edits may add to a map before it is saved, in bytes.
pub const MAX_ADDED_SOUND_BYTES: usize = 192 << 20;

/// The most sounds in the editors' list.
pub const MAX_SOUNDS: usize = 512;

/// The most placed units that an edit may leave.
pub const MAX_PLACED_UNITS: usize = 10_000;

/// The most placed units, start locations apart, when the target is classic. It is all that the classic game holds.
pub const MAX_CLASSIC_UNITS: usize = star_edit_chk::MAX_UNITS;
