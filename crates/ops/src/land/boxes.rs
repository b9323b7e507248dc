//! Boxes in requests and results.

use star_edit_chk::{Point, Rect, Scenario};

use crate::prelude::*;

/// A box as text, in the form in which a request gives one.
pub(crate) fn box_of(rect: Rect) -> String {
    format!("[{},{},{},{}]", rect.left, rect.top, rect.right, rect.bottom)
}

/// The part of `rect` on the map; it is an error if there is none.
pub(crate) fn on_the_map(scenario: &Scenario<'_>, rect: Rect) -> Result<Rect> {
    let map = scenario.bounds();
    let cut = Rect::new(rect.left.max(0), rect.top.max(0), rect.right.min(map.right), rect.bottom.min(map.bottom));
    // A box at the far end of the number range has lost its size, but its fault is that it is off the map.
    if (rect.width() <= 0 || rect.height() <= 0) && around(map.center(), map.right, map.bottom).contains(rect.center())
    {
        Err(Error::invalid(format!("the box {} is empty; give left, top, right, bottom in that order", box_of(rect))))
    } else if cut.width() <= 0 || cut.height() <= 0 {
        Err(off_the_map(scenario, &format!("the box {}", box_of(rect))))
    } else {
        Ok(cut)
    }
}

pub(crate) fn off_the_map(scenario: &Scenario<'_>, what: &str) -> Error {
    let Rect { right, bottom, .. } = scenario.bounds();
    Error::invalid(format!("{what} is outside the map, where x runs from 0 to {right} and y from 0 to {bottom}"))
}

/// The box that reaches so far from `center` each way.
pub(crate) fn around(Point { x, y }: Point, across: i32, down: i32) -> Rect {
    Rect::new(x.saturating_sub(across), y.saturating_sub(down), x.saturating_add(across), y.saturating_add(down))
}

/// The smallest box around all of `boxes`.
pub(crate) fn enclosing(boxes: impl IntoIterator<Item = Rect>) -> Rect {
    boxes.into_iter().reduce(Rect::union).unwrap_or_default()
}
