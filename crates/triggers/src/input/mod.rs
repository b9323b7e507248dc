//! From JSON or TrigEdit text to records, in two steps.
//!
//! Reading checks everything against a scenario, reports all problems at once, and changes nothing. It gives a
//! [`Draft`]. Linking the draft then asks a [`Host`] for what the map has to provide: strings, new switches, death
//! counters, property slots and the lengths of sounds. `star-edit-map` has a host for its editor.

pub(crate) mod argument;
pub(crate) mod draft;
mod error;
mod timing;

pub use draft::{Draft, Host, MAX_RECORDS};
pub use error::{InputError, LinkError, MAX_PROBLEMS, Place, Problem};
