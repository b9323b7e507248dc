//! TrigEdit text, the form in which map editors show and exchange triggers.
//!
//! ```text
//! Trigger("Player 1"){
//! Conditions:
//!     Bring("Current Player", "Men", "Ford", At least, 1);
//! ;   Switch("Flooded", not set);  // The semicolon in front disables this line.
//! Actions:
//!     Display Text Message(Always Display, "<04>We are across.");
//! }
//! ```
//!
//! The reader takes the spellings of ScmDraft, Chkdraft and scmJS. [`Printer::trigedit`](crate::Printer::trigedit)
//! writes. To read a file in any encoding, pass it through [`star_edit_chk::text::decode_file`] first.

mod editor;
mod entry;
mod line;
mod read;
mod string;
mod syntax;
mod token;
mod write;

pub use editor::{Loss, MapEditor};
pub use read::{Document, check, read};
pub use write::SEPARATOR;
