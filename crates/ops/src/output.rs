//! What a call gives back.

use serde_json::Value;

/// The result of a successful call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// An object, its keys in their documented order.
    Json(Value),
    /// A picture.
    Image {
        /// The bytes of a PNG file.
        png: Vec<u8>,
        /// What it shows, for clients that cannot see it too.
        caption: String,
    },
}

impl Output {
    /// The object, unless this is a picture.
    pub fn json(&self) -> Option<&Value> {
        match self {
            Self::Json(value) => Some(value),
            Self::Image { .. } => None,
        }
    }

    /// The text that a client is shown: the object indented by two spaces, or the caption.
    pub fn to_text(&self) -> String {
        match self {
            Self::Json(value) => format!("{value:#}"),
            Self::Image { caption, .. } => caption.clone(),
        }
    }
}

impl From<Value> for Output {
    fn from(value: Value) -> Self {
        Self::Json(value)
    }
}
