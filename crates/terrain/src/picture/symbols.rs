//! The signs for things on the map. The map and the legend draw them with the same code.

use star_edit_chk::Rect;

use super::canvas::{Canvas, Rgb, Spot, mix};
use super::palette::{INK, Palette, WHITE};
use crate::object::Role;

/// In the order in which they are drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Symbol {
    Flat,
    Hatched,
    Location,
    Route,
    Item,
    Resource,
    Building,
    Unit,
    Flyer,
    Start,
    Mark,
}

pub(super) fn middle(rect: Rect) -> Spot {
    ((rect.left + rect.right) as f32 / 2.0, (rect.top + rect.bottom) as f32 / 2.0)
}

impl Symbol {
    pub(super) fn of(role: Role) -> Symbol {
        match role {
            Role::Walker => Symbol::Unit,
            Role::Flyer => Symbol::Flyer,
            Role::Minerals | Role::Geyser => Symbol::Resource,
            Role::Start => Symbol::Start,
            Role::Fixture => Symbol::Item,
            Role::TownHall | Role::Refinery | Role::Building | Role::Barrier => Symbol::Building,
        }
    }

    pub(super) fn draw(self, canvas: &mut Canvas, rect: Rect, color: Rgb) {
        let (center, radius) = (middle(rect), rect.width().min(rect.height()) as f32 / 2.0);
        match self {
            Symbol::Flat | Symbol::Hatched => {
                canvas.fill(rect, color, 1.0);
                for (x, y) in (rect.left..rect.right).flat_map(|x| (rect.top..rect.bottom).map(move |y| (x, y))) {
                    if self == Symbol::Hatched {
                        canvas.blend(x, y, Palette::hatched(color, x, y), 1.0);
                    }
                }
                canvas.outline(rect.grown(1), WHITE, 0.25);
            }
            Symbol::Location => {
                canvas.outline(rect.grown(1), INK, 0.45);
                canvas.outline(rect, color, 1.0);
            }
            Symbol::Route => canvas.line((rect.left as f32, center.1), (rect.right as f32, center.1), 2.5, color),
            Symbol::Resource | Symbol::Building => {
                canvas.outline(rect.grown(1), INK, 0.85);
                canvas.fill(rect, color, 1.0);
                canvas.outline(rect, mix(color, if self == Symbol::Building { WHITE } else { INK }, 0.25), 1.0);
            }
            Symbol::Unit => {
                canvas.disc(center, radius.max(2.4) + 1.0, INK);
                canvas.disc(center, radius.max(2.4), color);
            }
            Symbol::Flyer => {
                canvas.triangle(center, (radius * 0.6).max(2.2) + 1.0, INK);
                canvas.triangle(center, (radius * 0.6).max(2.2), color);
            }
            Symbol::Item => {
                canvas.diamond(center, radius.clamp(3.5, 14.0) + 1.4, INK);
                canvas.diamond(center, radius.clamp(3.5, 14.0), color);
            }
            Symbol::Start => {
                canvas.disc(center, radius + 1.2, INK);
                canvas.disc(center, radius, WHITE);
                canvas.disc(center, radius - 1.5, color);
            }
            Symbol::Mark => {
                canvas.disc(center, 5.5, INK);
                canvas.disc(center, 4.3, color);
                canvas.disc(center, 2.0, INK);
            }
        }
    }
}
