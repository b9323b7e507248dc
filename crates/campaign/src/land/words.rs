//! Reading a `map` that is made and not opened: `blank`, `auto` or a layout, then a tileset and a size.

use star_edit_chk::Tileset;
use star_edit_landscape::Layout;

use super::Defaults;
use crate::diagnostic::Fault;
use crate::phrase::lookup;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Blank,
    Auto,
    Layout(Layout),
}

impl Shape {
    /// The shape that the words begin with, and the other words. Anything with a full stop is the name of a file.
    pub(super) fn leading(words: &str) -> Option<(Self, &str)> {
        let (first, rest) = words.trim().split_once(' ').unwrap_or((words.trim(), ""));
        if words.contains('.') {
            return None;
        }
        let shape = match first.to_lowercase().as_str() {
            "blank" => Self::Blank,
            "auto" => Self::Auto,
            other => Self::Layout(other.parse().ok()?),
        };
        Some((shape, rest))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Recipe {
    pub shape: Shape,
    pub tileset: Option<Tileset>,
    pub size: Option<(u16, u16)>,
}

impl Recipe {
    /// `None` if the words can only be the name of a file. The tileset and the size may come in either order.
    pub(crate) fn read(words: &str) -> Option<Result<Self, Fault>> {
        let (shape, rest) = Shape::leading(words)?;
        Some(Self::with_details(shape, rest))
    }

    fn with_details(shape: Shape, details: &str) -> Result<Self, Fault> {
        let is_digit = |letter: char| letter.is_ascii_digit();
        let start = details.find(is_digit).unwrap_or(details.len());
        let end = details.rfind(is_digit).map_or(start, |last| last + 1);
        let tileset = format!("{} {}", &details[..start], &details[end..]);
        let tileset = if tileset.trim().is_empty() { None } else { Some(lookup(tileset.trim())?) };
        let size = if start == end { None } else { Some(size(&details[start..end])?) };
        Ok(Self { shape, tileset, size })
    }

    /// The defaults, with what these words say in their place.
    pub(super) fn over(&self, defaults: &Defaults) -> Defaults {
        Defaults { tileset: self.tileset.or(defaults.tileset), size: self.size.or(defaults.size), ..*defaults }
    }
}

/// Reads `128x96`, or `96` for a square.
pub(super) fn size(text: &str) -> Result<(u16, u16), Fault> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (width.trim().parse(), height.trim().parse()) {
        (Ok(width), Ok(height)) => Ok((width, height)),
        _ => Err(Fault::new(format!("`{text}` is not a size in tiles")).help("write it like 128x96").about(text)),
    }
}
