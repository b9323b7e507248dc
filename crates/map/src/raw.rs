//! Writing a section's bytes, for what the typed edits do not cover.

use std::ops::Range;

use star_edit_chk::Tag;

use crate::{Editor, Error};

/// Two changes with fewer equal bytes than this between them are recorded as one.
const SMALLEST_GAP: usize = 64;

impl Editor<'_> {
    /// Replaces or adds a section. The patch holds only the stretches that differ.
    ///
    /// Only the size is checked, so ids in the content can refer to strings or locations that the map lacks.
    ///
    /// ```
    /// use star_edit_map::{Map, chk::{Tag, Tileset}};
    ///
    /// let mut map = Map::blank(Tileset::JUNGLE, 64, 64)?;
    /// map.edit(|editor| editor.set_section(Tag(*b"NOTE"), b"Made on a Friday"))?;
    /// assert_eq!(map.scenario().section(Tag(*b"NOTE")), Some(&b"Made on a Friday"[..]));
    /// # Ok::<(), star_edit_map::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game refuses a section of that size.
    pub fn set_section(&mut self, tag: Tag, content: &[u8]) -> Result<(), Error> {
        if !tag.allows_size(content.len()) {
            let size = format!("{} bytes of {tag}", content.len());
            return Err(Error::out_of_range("section size", size, "a size that the game reads"));
        }
        if self.bytes(tag).len() != content.len() {
            self.write(tag, content);
            return Ok(());
        }
        for stretch in differing_stretches(self.bytes(tag), content) {
            self.splice(tag, stretch.clone(), &content[stretch]);
        }
        Ok(())
    }
}

fn differing_stretches(old: &[u8], new: &[u8]) -> Vec<Range<usize>> {
    let mut stretches: Vec<Range<usize>> = Vec::new();
    for index in (0..new.len()).filter(|&index| old[index] != new[index]) {
        match stretches.last_mut() {
            Some(last) if index - last.end < SMALLEST_GAP => last.end = index + 1,
            _ => stretches.push(index..index + 1),
        }
    }
    stretches
}
