//! Why a call was refused.

use std::borrow::Cow;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

const LONGEST_WORD: usize = 600;
const LONGEST_MESSAGE: usize = 16 << 10;

/// The result of an operation of this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The sort of an [`Error`], for callers that react to some of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// No tool has that name.
    UnknownTool,
    /// An argument is missing, unknown, or has a value that will not do.
    InvalidArgument,
    /// A file, resource or prompt, or something in a map, does not exist.
    NotFound,
    /// The name is taken.
    AlreadyExists,
    /// The map is no longer what the caller took it for.
    Conflict,
    /// The map or the workspace cannot be changed.
    ReadOnly,
    /// The input is past a stated limit.
    LimitExceeded,
    /// A file is not what its name says, or is damaged.
    Unreadable,
    /// The operating system refused to read or write.
    Io,
    /// The caller withdrew the call.
    Cancelled,
    /// A bug in Star-Edit.
    Internal,
}

/// A refused call. It changed nothing, and its message says what would work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    field: String,
    message: String,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, field: String::new(), message: message.to_string() }
    }

    pub(crate) fn invalid(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::InvalidArgument, message)
    }

    pub(crate) fn not_found(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::NotFound, message)
    }

    /// Runs `work`, and reports a panic in it as a bug.
    pub(crate) fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T> {
        catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            let message =
                format!("this is a bug in Star-Edit, and no earlier edit was lost: {}", cause.unwrap_or("panic"));
            Self::new(ErrorKind::Internal, message)
        })
    }

    /// Puts `outer` in front of the field path: `unit` at `edits[2]` becomes `edits[2].unit`.
    pub(crate) fn at(mut self, outer: impl fmt::Display) -> Self {
        let outer = outer.to_string();
        let dot = if outer.is_empty() || self.field.is_empty() || self.field.starts_with('[') { "" } else { "." };
        self.field = format!("{outer}{dot}{}", self.field);
        self
    }

    /// Cuts a message that quotes a huge input, keeping its end, where the advice is.
    pub(crate) fn abridged(mut self) -> Self {
        let words = self.message.split_inclusive(char::is_whitespace).map(|word| without_middle(word, LONGEST_WORD));
        self.message = without_middle(&words.collect::<String>(), LONGEST_MESSAGE).into_owned();
        self
    }

    /// The sort of error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The path of the argument at fault, such as `actions[3].unit`.
    pub fn field(&self) -> Option<&str> {
        (!self.field.is_empty()).then_some(&self.field)
    }

    /// The text that an MCP client is shown when its call of `tool` failed with this error.
    pub fn to_client_text(&self, tool: &str) -> String {
        match self.kind {
            ErrorKind::UnknownTool => self.to_string(),
            _ => format!("Error executing tool {tool}: {self}"),
        }
    }
}

fn without_middle(text: &str, most_bytes: usize) -> Cow<'_, str> {
    if text.len() <= most_bytes {
        return text.into();
    }
    let (head, tail) = (text.floor_char_boundary(most_bytes / 2), text.ceil_char_boundary(text.len() - most_bytes / 4));
    format!("{}…{}", &text[..head], &text[tail..]).into()
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.field() {
            Some(field) => write!(f, "{field}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Error {}

impl From<star_edit_map::Error> for Error {
    fn from(error: star_edit_map::Error) -> Self {
        use star_edit_map::ErrorKind as MapKind;
        let kind = match error.kind() {
            MapKind::Unreadable => ErrorKind::Unreadable,
            MapKind::ReadOnly => ErrorKind::ReadOnly,
            MapKind::Limit => ErrorKind::LimitExceeded,
            MapKind::NameInUse => ErrorKind::AlreadyExists,
            MapKind::NotFound => ErrorKind::NotFound,
            MapKind::Patch | MapKind::Internal => ErrorKind::Internal,
            _ => ErrorKind::InvalidArgument,
        };
        Self::new(kind, error)
    }
}

/// Blames an argument for any failure: `resolve(&name).at("unit")?`.
pub(crate) trait At<T> {
    fn at(self, field: impl fmt::Display) -> Result<T>;
}

impl<T, E: Cause> At<T> for Result<T, E> {
    fn at(self, field: impl fmt::Display) -> Result<T> {
        self.map_err(|cause| cause.into_error().at(field))
    }
}

/// An error for which an argument can be blamed. Its type decides the [`ErrorKind`].
pub(crate) trait Cause {
    fn into_error(self) -> Error;
}

impl Cause for Error {
    fn into_error(self) -> Error {
        self
    }
}

impl Cause for star_edit_map::Error {
    fn into_error(self) -> Error {
        self.into()
    }
}

/// These errors all mean that a value will not do.
macro_rules! invalid_values {
    ($($error:ty),* $(,)?) => {$(
        impl Cause for $error {
            fn into_error(self) -> Error {
                Error::invalid(self)
            }
        }
    )*};
}

invalid_values!(&str, String, star_edit_triggers::resolve::NameError, star_edit_terrain::PlaceError);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_that_quotes_a_flood_keeps_its_start_and_its_advice() {
        for (flood, most) in [("ü".repeat(100_000), LONGEST_WORD), ("ü ".repeat(100_000), LONGEST_MESSAGE)] {
            let message = Error::invalid(format!("no {flood}; use another")).at("name").abridged().to_string();
            assert!(message.starts_with("name: no ü") && message.ends_with("; use another") && message.len() < most);
        }
    }
}
