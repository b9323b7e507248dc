//! How a run ends.

use std::fmt::Display;
use std::path::Path;

/// The exit status. The worst of several is their maximum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    #[default]
    Fine = 0,
    /// The work was done, and found errors or differences.
    Found = 1,
    CouldNotRun = 2,
}

impl Status {
    pub(crate) fn found_if(found: bool) -> Self {
        if found { Self::Found } else { Self::Fine }
    }
}

/// Why a verb could not run. `?` turns any error or text into one.
#[derive(Debug)]
pub(crate) struct Failure(pub(crate) String);

impl<E: Display> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

pub(crate) type Result<T = Status> = std::result::Result<T, Failure>;

/// Names the place that an error is about.
pub(crate) trait About<T> {
    fn about(self, file: &Path) -> Result<T>;
    fn about_line(self, line: usize) -> Result<T>;
}

impl<T, E: Into<Failure>> About<T> for std::result::Result<T, E> {
    fn about(self, file: &Path) -> Result<T> {
        self.map_err(|error| Failure(format!("{}: {}", file.display(), error.into().0)))
    }

    fn about_line(self, line: usize) -> Result<T> {
        self.map_err(|error| Failure(format!("line {line}: {}", error.into().0)))
    }
}
