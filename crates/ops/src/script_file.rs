//! Playtest scripts as files hold them.

use serde_json::Value;
use star_edit_playtest::Script;

use crate::Result;

/// The `script` argument of `sc_playtest` for the text of a script file: a list of steps, one step to a line, or an
/// object with `version` and `events`.
///
/// # Errors
/// If the text is not JSON.
pub fn playtest_script(text: &str) -> Result<Value> {
    Ok(Script::json_of(text)?)
}
