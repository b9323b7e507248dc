//! The key under the map. It lists only what is in view.

use star_edit_chk::Rect;

use super::canvas::{Canvas, Rgb};
use super::font::Font;
use super::frame::{LEFT, RIGHT};
use super::land::Surface;
use super::palette::{self, Palette};
use super::symbols::Symbol;

const ROW: i32 = 19;
const SWATCH: i32 = 12;
const MARGIN: i32 = 11;

pub(super) struct Entry {
    symbol: Symbol,
    color: Rgb,
    text: String,
}

impl Entry {
    pub(super) fn new(symbol: Symbol, color: Rgb, text: impl Into<String>) -> Entry {
        Entry { symbol, color, text: text.into() }
    }

    /// `ground` is the colour that the variants of ground are shown on.
    pub(super) fn of_surface(surface: Surface, palette: Palette, ground: Rgb) -> Entry {
        let flat = |color, text: &str| Entry::new(Symbol::Flat, color, text);
        match surface {
            Surface::Ground { level, name, color } => flat(color, &format!("{name} (level {level})")),
            Surface::Unbuildable => flat(Palette::unbuildable(ground), "darker: no building"),
            Surface::NothingBuildable => flat(ground, "no building anywhere"),
            Surface::Ramp => flat(palette::RAMP, "ramp"),
            Surface::Unreached => Entry::new(Symbol::Hatched, ground, "no start reaches"),
            Surface::Blocked => flat(palette.blocked, "blocked"),
            Surface::Liquid => flat(palette.liquid, palette.liquid_name),
            Surface::Void => flat(palette::VOID, "void"),
            Surface::Unknown => flat(palette::UNKNOWN, "unknown tile"),
        }
    }
}

/// The left edge and the row of each entry on an image of this width.
fn flow(entries: &[Entry], font: &mut Font, width: i32) -> Vec<(i32, i32)> {
    let (mut x, mut row) = (LEFT, 0);
    let place = |entry: &Entry| {
        let length = SWATCH + 5 + font.width(&entry.text);
        if x > LEFT && x + length > width - RIGHT {
            (x, row) = (LEFT, row + 1);
        }
        x += length + MARGIN;
        (x - length - MARGIN, row)
    };
    entries.iter().map(place).collect()
}

pub(super) fn height(entries: &[Entry], font: &mut Font, width: i32) -> i32 {
    flow(entries, font, width).last().map_or(0, |&(_, row)| (row + 1) * ROW) + MARGIN + 4
}

pub(super) fn draw(canvas: &mut Canvas, font: &mut Font, entries: &[Entry], top: i32) {
    for (entry, (x, row)) in entries.iter().zip(flow(entries, font, canvas.width)) {
        let y = top + MARGIN + row * ROW;
        entry.symbol.draw(canvas, Rect::new(x, y + 1, x + SWATCH, y + 1 + SWATCH), entry.color);
        font.draw(canvas, (x + SWATCH + 5, y), &entry.text, palette::FAINT_TEXT);
    }
}
