//! How much one call may ask about the ground.

use crate::prelude::*;

/// The most edits in one call of `sc_edit_locations` or `sc_edit_units`.
pub const MAX_PLACEMENT_EDITS: usize = 2000;
/// The most points, locations or places in one call of `sc_probe_terrain`, and marks in one of `sc_preview_map`.
pub const MAX_PROBES: usize = 100;
/// The most routes in one call of `sc_probe_terrain` or `sc_preview_map`.
pub const MAX_ROUTES: usize = 16;
/// The longer side of a picture that is sent to a client, in pixels. Models are shown nothing sharper.
pub const MAX_PREVIEW_SIZE: u32 = 1024;

pub(crate) fn check_length(field: &str, length: usize, limit: usize) -> Result<()> {
    let message = || format!("{length} entries are over the limit of {limit}; split them over several calls");
    if length > limit { Err(Error::new(ErrorKind::LimitExceeded, message()).at(field)) } else { Ok(()) }
}
