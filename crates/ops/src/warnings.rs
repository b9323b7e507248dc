//! What lint has to say about an edit, and about a map that is saved.

use serde_json::Value;
use star_edit_map::Patch;

use crate::call::OpenMap;

/// What lint remembers of one open map between edits. It is emptied whenever the map changes in another way.
#[derive(Debug, Default)]
pub(crate) struct WarningCache {}

/// The findings about what `patch` touched. `map` has the patch applied.
pub(crate) fn of_edit(_map: &OpenMap, _patch: &Patch, _cache: &mut WarningCache) -> Vec<Value> {
    Vec::new()
}

/// The totals of the quick whole-map rules, for the `lint` key of a save.
pub(crate) fn totals(_map: &OpenMap) -> Value {
    Value::Null
}
