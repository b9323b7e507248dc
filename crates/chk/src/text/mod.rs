//! Text encodings, and the `<04>` spelling of control bytes.

mod code_page;
mod detect;
mod escape;
mod file;

pub use code_page::{CodePage, UnknownCodePage};
pub use detect::detect;
pub use escape::{escape, plain, unescape};
pub use file::{Guess, TextFile, TextFileError, decode_file};
