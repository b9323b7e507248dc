//! Where the map sits on the image, and the title and coordinates around it.

use star_edit_chk::{Point, Rect};

use super::canvas::{Canvas, Spot};
use super::font::Font;
use super::palette::{FAINT_TEXT, INK, TEXT};
use crate::grid::TILE;

pub(super) const LEFT: i32 = 42;
pub(super) const RIGHT: i32 = 18;
pub(super) const TOP: i32 = 48;
/// The least distance between two numbered lines.
const TICK_SPACING: f32 = 48.0;

/// A region of the map, and the part of the image that shows it.
pub(super) struct View {
    pub(super) region: Rect,
    pub(super) screen: Rect,
    /// Image pixels per map pixel.
    pub(super) scale: f32,
}

impl View {
    /// The largest view of `region` in so much room, centred across it.
    pub(super) fn fitted(region: Rect, width: i32, height: i32) -> View {
        let exact = (width as f32 / region.width() as f32).min(height as f32 / region.height() as f32);
        // Tiles that are a whole number of pixels wide keep their edges sharp, which is worth a little size.
        let whole = (exact * TILE as f32).floor() / TILE as f32;
        let scale = if whole >= 0.93 * exact { whole } else { exact };
        let size = |length: i32| ((length as f32 * scale) as i32).max(1);
        let left = LEFT + (width - size(region.width())) / 2;
        View { region, screen: Rect::new(left, TOP, left + size(region.width()), TOP + size(region.height())), scale }
    }

    /// Points far outside the region are drawn in, to keep the sums small.
    pub(super) fn spot(&self, point: Point) -> Spot {
        let axis =
            |at: i32, from: i32, screen: i32| screen as f32 + ((at as f32 - from as f32) * self.scale).clamp(-1e6, 1e6);
        (axis(point.x, self.region.left, self.screen.left), axis(point.y, self.region.top, self.screen.top))
    }

    /// The box on the image, at least `least` pixels each way, whichever way round its edges are.
    pub(super) fn rect(&self, rect: Rect, least: i32) -> Rect {
        let (a, b) = (self.spot(Point::new(rect.left, rect.top)), self.spot(Point::new(rect.right, rect.bottom)));
        let span = |a: f32, b: f32| {
            let (from, to) = (a.min(b).round() as i32, a.max(b).round() as i32);
            let from = from - (least - (to - from)).max(0) / 2;
            (from, to.max(from + least))
        };
        let ((left, right), (top, bottom)) = (span(a.0, b.0), span(a.1, b.1));
        Rect::new(left, top, right, bottom)
    }

    /// Numbers the edges in map pixels and rules faint lines across.
    pub(super) fn draw_axes(&self, canvas: &mut Canvas, font: &mut Font) {
        let Rect { left, top, right, bottom } = self.screen;
        let step = (0..12)
            .map(|power| TILE << power)
            .find(|&step| step as f32 * self.scale >= TICK_SPACING)
            .unwrap_or(TILE << 12);
        let ticks = |from: i32, to: i32| ((from + step - 1) / step..=to / step).map(move |tick| tick * step);
        for x in ticks(self.region.left, self.region.right) {
            let (at, text) = ((self.spot(Point::new(x, 0)).0 as i32).min(right - 1), x.to_string());
            canvas.fill(Rect::new(at, top, at + 1, bottom), INK, 0.16);
            canvas.fill(Rect::new(at, top - 5, at + 1, top), FAINT_TEXT, 1.0);
            let corner = (at - font.width(&text) / 2, top - 6 - font.height());
            font.draw(canvas, corner, &text, FAINT_TEXT);
        }
        for y in ticks(self.region.top, self.region.bottom) {
            let (at, text) = ((self.spot(Point::new(0, y)).1 as i32).min(bottom - 1), y.to_string());
            canvas.fill(Rect::new(left, at, right, at + 1), INK, 0.16);
            canvas.fill(Rect::new(left - 5, at, left, at + 1), FAINT_TEXT, 1.0);
            let corner = (left - 8 - font.width(&text), at - font.height() / 2);
            font.draw(canvas, corner, &text, FAINT_TEXT);
        }
        canvas.outline(self.screen.grown(1), FAINT_TEXT, 0.5);
    }
}

/// The title on the left, and as many of the `facts` on the right as there is room for.
pub(super) fn draw_heading(canvas: &mut Canvas, font: &mut Font, title: &str, facts: &[String]) {
    let (mut large, room) = (Font::new(17.0), canvas.width - LEFT - RIGHT);
    // Scraps of a title in a script that the font lacks would only puzzle.
    let letters = |text: &str| text.chars().filter(|letter| letter.is_alphabetic()).count();
    let drawn = large.drawable(title);
    let title = if 2 * letters(&drawn) > letters(title) { &large.shortened(&drawn, room * 2 / 3) } else { "" };

    large.draw(canvas, (LEFT, 7), title, TEXT);
    let left = room - large.width(title) - 16;
    if let Some(facts) = (0..facts.len()).map(|skip| facts[skip..].join("  ·  ")).find(|text| font.width(text) <= left)
    {
        let corner = (canvas.width - RIGHT - font.width(&facts), 10);
        font.draw(canvas, corner, &facts, FAINT_TEXT);
    }
}
