//! Triggers as JSON.
//!
//! [`Printer::json`](crate::Printer::json) writes a record, and [`read`] turns the result back into an equal one.
//!
//! ```json
//! {"players": ["PLAYER_1"], "preserve": false,
//!  "conditions": [{"type": "elapsed_time", "comparator": "AT_LEAST", "seconds": 60}],
//!  "actions": [{"type": "create_unit", "player": "PLAYER_2", "unit": "ZERG_ZERGLING", "amount": 6, "location": "Pit"}]}
//! ```
//!
//! An entry is a flat object: `type`, the arguments of its [row](crate::table::Row), and optionally `disabled`. Whatever
//! else a record holds travels in `raw`, an object of record fields and numbers that is written last. The type `none` is
//! an empty slot, and `raw` is a record of which nothing is known.

mod entry;
mod keys;
pub mod lenient;
mod properties;
mod read;
mod reference;
mod scalar;
mod schema;
mod write;

pub use read::read;
pub use reference::{EXAMPLE_LOCATIONS, reference};
pub use schema::entry_schema;

type Object = serde_json::Map<String, serde_json::Value>;

/// The `type` of an empty slot, which ends its list.
const NONE: &str = "none";
/// The `type` of a record without a row, and the key of the fields that no argument covers.
const RAW: &str = "raw";
