//! The pages of the reference, whole, as resources serve them.

use crate::{Error, Result};

/// Each topic's name, and what it is about.
pub(crate) fn topics() -> Vec<(String, String)> {
    Vec::new()
}

/// A topic as Markdown.
pub(crate) fn page(topic: &str) -> Result<String> {
    Err(Error::not_found(format!("there is no topic {topic:?}")))
}
