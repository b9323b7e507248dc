//! Placing labels so that none covers another.
//!
//! Every label first gets room for its short form, so that in a crowd none goes without. Then each in turn trades that for
//! its full form if there is room for it close by.

use star_edit_chk::Rect;

use super::canvas::{Canvas, Rgb};
use super::font::Font;
use super::palette::INK;
use super::symbols::middle;
use crate::geometry::gap;

const PADDING: i32 = 3;
/// How far from its box a full label may be, and a short one. A line joins them.
const FULL_REACH: i32 = 24;
const SHORT_REACH: i32 = 96;
/// A box up to this size would be hidden by a label, and labels keep off it.
const SMALL_BOX: i32 = 40;

pub(super) struct Label {
    /// The box on the image that it names.
    pub(super) target: Rect,
    /// Whether other labels should keep off that box however large it is.
    pub(super) solid: bool,
    pub(super) color: Rgb,
    pub(super) full: String,
    /// Empty if it is not to be shown.
    pub(super) short: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shown {
    Full(Rect),
    Short(Rect),
    Not,
}

impl Shown {
    fn rect(self) -> Option<Rect> {
        match self {
            Shown::Full(rect) | Shown::Short(rect) => Some(rect),
            Shown::Not => None,
        }
    }
}

/// The places for a label of this size, best first: in a corner of its box, against it, then farther and farther out.
fn candidates(target: Rect, width: i32, height: i32, reach: i32) -> Vec<Rect> {
    let Rect { left, top, right, bottom } = target;
    let at = |x: i32, y: i32| Rect::new(x, y, x + width, y + height);
    let mut places = Vec::new();
    if target.width() >= width + 2 && target.height() >= 2 * height {
        let (far_x, far_y) = (right - 1 - width, bottom - 1 - height);
        places.extend([at(left + 1, top + 1), at(far_x, top + 1), at(left + 1, far_y), at(far_x, far_y)]);
    }
    let center = target.center();
    for distance in (1..=reach).step_by(7) {
        let (above, below) = (top - distance - height, bottom + distance);
        let (before, after) = (left - distance - width, right + distance);
        let (mid_x, mid_y) = (center.x - width / 2, center.y - height / 2);
        places.extend([at(mid_x, above), at(mid_x, below), at(after, mid_y), at(before, mid_y)]);
        places.extend([at(left, above), at(right - width, above), at(left, below), at(right - width, below)]);
        if distance > 1 {
            places.extend([at(after, above), at(before, above), at(after, below), at(before, below)]);
        } else if target.width() >= width && target.height() >= height {
            places.push(Rect::centered(center, width, height));
        }
    }
    places
}

/// `keep_clear` holds the signs that no label should cover. In a crowd a full label must touch its box, since it
/// would otherwise seem to belong to another.
pub(super) fn place(labels: &[Label], font: &mut Font, screen: Rect, keep_clear: &[Rect], crowded: bool) -> Vec<Shown> {
    let full_reach = if crowded { 1 } else { FULL_REACH };
    let is_small = |label: &&Label| label.solid || label.target.width().max(label.target.height()) <= SMALL_BOX;
    let small_boxes: Vec<Rect> = labels.iter().filter(is_small).map(|label| label.target).collect();
    let mut shown = vec![Shown::Not; labels.len()];
    // Small boxes have the fewest good places, so they choose first.
    let mut order: Vec<usize> = (0..labels.len()).collect();
    order.retain(|&index| !labels[index].short.is_empty());
    order.sort_by_key(|&index| labels[index].target.width().max(labels[index].target.height()));
    let mut find = |shown: &[Shown], index: usize, text: &str, reach: i32, over_boxes: bool| {
        let (width, height) = (font.width(text) + 2 * PADDING, font.height() + 2);
        let target = labels[index].target.intersection(screen).unwrap_or(labels[index].target);
        let others = shown.iter().enumerate().filter(|&(other, _)| other != index).filter_map(|(_, it)| it.rect());
        let boxes = small_boxes.iter().filter(|&&rect| !over_boxes && rect != target);
        let around = target.grown(reach + width + 1);
        let taken: Vec<Rect> = (others.map(|rect| rect.grown(1)).chain(keep_clear.iter().chain(boxes).copied()))
            .filter(|rect| rect.overlaps(around))
            .collect();
        let free =
            |place: &Rect| place.intersection(screen) == Some(*place) && !taken.iter().any(|it| it.overlaps(*place));
        candidates(target, width, height, reach).into_iter().find(free)
    };
    for &index in &order {
        let short = &labels[index].short;
        let place =
            find(&shown, index, short, FULL_REACH, false).or_else(|| find(&shown, index, short, SHORT_REACH, true));
        shown[index] = place.map_or(Shown::Not, if *short == labels[index].full { Shown::Full } else { Shown::Short });
    }
    for &index in order.iter().chain(&order) {
        if !matches!(shown[index], Shown::Full(_))
            && let Some(place) = find(&shown, index, &labels[index].full, full_reach, false)
        {
            shown[index] = Shown::Full(place);
        }
    }
    shown
}

pub(super) fn draw(canvas: &mut Canvas, font: &mut Font, labels: &[Label], shown: &[Shown]) {
    for (label, place) in labels.iter().zip(shown).filter_map(|(label, shown)| Some((label, shown.rect()?))) {
        if gap(label.target, place) > 2 {
            let nearest = |rect: Rect, (x, y): (f32, f32)| {
                (x.clamp(rect.left as f32, rect.right as f32), y.clamp(rect.top as f32, rect.bottom as f32))
            };
            let from = nearest(place, middle(label.target));
            canvas.line(from, nearest(label.target, from), 1.0, label.color);
        }
    }
    for (label, &shown) in labels.iter().zip(shown) {
        if let Some(place) = shown.rect() {
            let text = if matches!(shown, Shown::Full(_)) { &label.full } else { &label.short };
            canvas.fill(place, INK, 0.8);
            font.draw(canvas, (place.left + PADDING, place.top), text, label.color);
        }
    }
}
