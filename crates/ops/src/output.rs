//! What a call gives back.

use serde_json::Value;

const NOTES_SHOWN: usize = 30;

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

/// Adds to the list under `key`, making it if need be.
fn extend(result: &mut Value, key: &str, items: impl IntoIterator<Item = Value>) {
    match &mut result[key] {
        Value::Array(list) => list.extend(items),
        other => *other = items.into_iter().collect(),
    }
}

/// Adds sentences to `notes`, which a result has only if there are any.
pub(crate) fn add_notes(result: &mut Value, notes: impl IntoIterator<Item = String>) {
    let mut notes = notes.into_iter();
    let mut shown: Vec<_> = notes.by_ref().take(NOTES_SHOWN).map(Value::from).collect();
    let more = notes.count();
    shown.extend((more > 0).then(|| format!("{more} more notes are left out.").into()));
    if !shown.is_empty() {
        extend(result, "notes", shown);
    }
}
