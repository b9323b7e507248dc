//! Documents that a client can fetch by address, and completions for addresses and prompts.

use crate::{Error, Result, Workspace};

/// A document, or with `{blanks}` in its address a family of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resource {
    /// Its address.
    pub uri: String,
    /// A short name.
    pub name: String,
    /// What it holds.
    pub description: String,
    /// Its media type.
    pub mime_type: &'static str,
}

/// What a [`Resource`] holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contents {
    /// A text.
    Text {
        /// Its media type.
        mime_type: &'static str,
        /// The text.
        text: String,
    },
    /// A file.
    Bytes {
        /// Its media type.
        mime_type: &'static str,
        /// The file's bytes.
        bytes: Vec<u8>,
    },
}

impl Workspace {
    /// The reference pages and the saved maps.
    pub fn resources(&self) -> Vec<Resource> {
        Vec::new()
    }

    /// The families of resources, each with a URI template as its address.
    pub fn resource_templates(&self) -> Vec<Resource> {
        Vec::new()
    }

    /// Fetches a resource.
    ///
    /// # Errors
    /// [`ErrorKind::NotFound`](crate::ErrorKind) if there is none at `uri`.
    pub fn read_resource(&self, uri: &str) -> Result<Contents> {
        Err(Error::not_found(format!("there is no resource at {uri:?}")))
    }

    /// All values that fit what was `typed` for an argument of a prompt or resource template.
    ///
    /// `owner` is the prompt's name or the template's address.
    pub fn complete(&self, owner: &str, argument: &str, typed: &str) -> Vec<String> {
        let _ = (owner, argument, typed);
        Vec::new()
    }
}
