//! How Star-Edit reads what people type, and how it quotes that back to them.
//!
//! Tool arguments, triggers, playtest scripts, places and campaign files all go through these functions, so a spelling
//! that works in one of them works in the others.
//!
//! ```
//! use star_edit_chk::dialect;
//!
//! assert!(dialect::same_name("North-East", "north_east"));
//! assert_eq!(dialect::boolean("No"), Some(false));
//! assert_eq!(dialect::whole_number::<u32>("500.0"), Some(500));
//! assert_eq!(dialect::closest("jungel", ["desert", "jungle"]), Some("jungle"));
//! assert_eq!(dialect::and_list(["ore", "gas", "supply"]), "ore, gas and supply");
//! ```

mod comments;
mod names;
mod scalars;
mod wording;

pub use comments::without_comments;
pub use names::{closest, edit_distance, fold, folded, nearest, nearest_by_spelling, same_name};
pub use scalars::{boolean, number, whole_number};
pub use wording::{abridge, and_list, and_list_within, or_list, quotable};
