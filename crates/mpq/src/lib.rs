#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod archive;
pub mod codec;
mod crypto;
mod error;
mod hash_table;
mod layout;
mod member;
mod protection;
mod reader;
mod sectors;
#[cfg(test)]
mod tests;
mod write;

pub use archive::Archive;
pub use codec::Level;
pub use error::{Defect, Error};
pub use layout::Flags;
pub use member::Member;
pub use protection::Protection;
pub use reader::{ReadError, Reader};
pub use write::{Builder, DropReason, Dropped, Storage};

/// The name of a map's scenario.
pub const SCENARIO: &str = "staredit\\scenario.chk";

/// The name of the member that lists the names of the others.
pub const LISTFILE: &str = "(listfile)";

/// The most members that a [`Builder`] writes.
pub const MAX_MEMBERS: usize = 1 << 18;

/// The longest name that [`Builder::add`] takes, in bytes. The game's paths end here.
pub const MAX_NAME_LEN: usize = 259;

/// The largest `(listfile)` that is read for names, in bytes.
pub const MAX_LISTFILE_LEN: usize = 16 << 20;

/// The most bytes of carried-over members that one [`Builder::build`] unpacks to pack them anew. The rest is copied
/// as stored.
pub const MAX_REPACKED_LEN: usize = 256 << 20;
