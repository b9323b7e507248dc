//! Lettering, in DejaVu Sans Condensed Bold: Latin with all its accents, Greek and Cyrillic.

use std::collections::BTreeMap;

use ab_glyph::{Font as _, FontRef, ScaleFont as _};

use super::canvas::{Canvas, Rgb};

struct Glyph {
    advance: i32,
    /// Offset from the pen, and coverage, of each inked pixel.
    ink: Vec<(i32, i32, f32)>,
}

/// The font at one size, with the glyphs that have been drawn so far.
pub(super) struct Font {
    face: FontRef<'static>,
    size: f32,
    glyphs: BTreeMap<char, Glyph>,
}

impl Font {
    pub(super) fn new(size: f32) -> Font {
        let face = FontRef::try_from_slice(dejavu::sans_condensed::bold()).expect("the built-in font is well formed");
        Font { face, size, glyphs: BTreeMap::new() }
    }

    pub(super) fn height(&self) -> i32 {
        self.size.ceil() as i32
    }

    /// `text` with `…` for each stretch that cannot be drawn. That includes the scripts that are written from the right.
    pub(super) fn drawable(&self, text: &str) -> String {
        let mut shown = String::new();
        for letter in text.chars().map(|letter| if letter.is_whitespace() { ' ' } else { letter }) {
            if self.face.glyph_id(letter).0 != 0 && !letter.is_control() && !('\u{590}'..'\u{900}').contains(&letter) {
                shown.push(letter);
            } else if !shown.trim_end().ends_with('…') {
                shown.push('…');
            }
        }
        shown.trim().to_owned()
    }

    fn glyph(&mut self, letter: char) -> &Glyph {
        let face = self.face.as_scaled(self.size);
        self.glyphs.entry(letter).or_insert_with(|| {
            // Whole-pixel advances and baseline keep small text crisp.
            let mut glyph = face.scaled_glyph(letter);
            let exact = face.h_advance(glyph.id);
            let advance = (exact + 0.15).round();
            glyph.position = ab_glyph::point((advance - exact) / 2.0, face.ascent().round());
            let mut ink = Vec::new();
            if let Some(outline) = face.outline_glyph(glyph) {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, coverage| {
                    ink.push((corner.x as i32 + x as i32, corner.y as i32 + y as i32, coverage))
                });
            }
            ink.retain(|&(_, _, coverage)| coverage > 0.02);
            Glyph { advance: advance as i32, ink }
        })
    }

    pub(super) fn width(&mut self, text: &str) -> i32 {
        text.chars().map(|letter| self.glyph(letter).advance).sum()
    }

    /// `text`, cut with `…` if it is wider than `width`.
    pub(super) fn shortened(&mut self, text: &str, width: i32) -> String {
        let (room, mut used, mut keep) = (width - self.width("…"), 0, 0);
        for (index, letter) in text.char_indices() {
            if used <= room {
                keep = index;
            }
            // A mark without width still counts, so that a name made of them ends too.
            used += self.glyph(letter).advance.max(1);
            if used > width {
                return format!("{}…", text[..keep].trim_end());
            }
        }
        text.to_owned()
    }

    /// Draws from the top left corner of the text.
    pub(super) fn draw(&mut self, canvas: &mut Canvas, (mut x, y): (i32, i32), text: &str, color: Rgb) {
        for letter in text.chars() {
            let glyph = self.glyph(letter);
            for &(dx, dy, coverage) in &glyph.ink {
                canvas.blend(x + dx, y + dy, color, coverage);
            }
            x += glyph.advance;
        }
    }
}
