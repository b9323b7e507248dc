//! Version, size, tileset, title and description.

use std::borrow::Cow;

use crate::text::CodePage;
use crate::{Rect, Scenario, StringId, TILE, Tag, Tileset, U16, Version};

layout! {
    /// The map's size.
    Dimensions[4] in DIM {
        /// Width in tiles.
        width: U16,
        /// Height in tiles.
        height: U16,
    }

    /// The strings that the map list shows.
    TitleAndDescription[4] in SPRP {
        /// String id of the title.
        title: U16,
        /// String id of the description.
        description: U16,
    }

    /// Which code page the map's text is in where it is not UTF-8. Star-Edit adds it when a guess would go wrong.
    CodePageRecord[4] in SECP {
        /// The version of this record.
        version: U16,
        /// The number that Windows knows the code page by.
        number: U16,
    }
}

impl CodePageRecord {
    const VERSION: u16 = 1;

    /// The record of a code page.
    pub fn new(code_page: CodePage) -> Self {
        Self { version: Self::VERSION.into(), number: code_page.number().into() }
    }

    /// Its code page, unless the version or the number is unknown.
    pub fn code_page(self) -> Option<CodePage> {
        CodePage::with_number(self.number.get()).filter(|_| self.version == Self::VERSION)
    }
}

impl Scenario<'_> {
    fn word(&self, tag: Tag) -> u16 {
        self.records::<U16>(tag).first().map_or(0, |word| word.get())
    }

    /// The format version; 0 if the section is missing.
    pub fn version(&self) -> Version {
        Version(self.word(Tag::VER))
    }

    /// The tileset. The game ignores all but the low three bits, and so does this.
    pub fn tileset(&self) -> Tileset {
        Tileset(self.word(Tag::ERA) as u8 & 7)
    }

    /// Width and height in tiles as stored, which in a damaged file can be 0 or above the game's 256.
    pub fn dimensions(&self) -> (u16, u16) {
        self.get::<Dimensions>().map_or((0, 0), |size| (size.width.get(), size.height.get()))
    }

    /// The whole map in pixels.
    pub fn bounds(&self) -> Rect {
        let (width, height) = self.dimensions();
        Rect::new(0, 0, i32::from(width) * TILE, i32::from(height) * TILE)
    }

    /// The title, colour codes included.
    pub fn title(&self) -> Cow<'_, str> {
        self.text(self.get::<TitleAndDescription>().map_or(StringId::NONE, |ids| ids.title.into()))
    }

    /// The description, colour codes included.
    pub fn description(&self) -> Cow<'_, str> {
        self.text(self.get::<TitleAndDescription>().map_or(StringId::NONE, |ids| ids.description.into()))
    }
}
