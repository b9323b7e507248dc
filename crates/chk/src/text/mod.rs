//! Text encodings, and the `<04>` spelling of control bytes.

mod code_page;
mod escape;
mod file;

pub use code_page::{CodePage, detect};
pub use escape::{escape, plain, unescape};
pub use file::{TextFileError, decode_file};
