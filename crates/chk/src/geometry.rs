//! Points and rectangles in pixels.

/// The side of a tile in pixels.
pub const TILE: i32 = 32;

/// A position in pixels from the map's top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// Pixels to the right.
    pub x: i32,
    /// Pixels down.
    pub y: i32,
}

impl Point {
    /// The point at these pixels.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The point that lies these pixels further right and down.
    #[must_use]
    #[inline]
    pub const fn offset(self, across: i32, down: i32) -> Point {
        Point::new(self.x.saturating_add(across), self.y.saturating_add(down))
    }

    /// The straight distance in whole pixels, rounded down.
    #[inline]
    pub const fn distance(self, other: Point) -> u32 {
        let across = self.x.abs_diff(other.x) as u64;
        let down = self.y.abs_diff(other.y) as u64;
        (across * across).saturating_add(down * down).isqrt() as u32
    }
}

/// A box in pixels; right and bottom are the first pixels outside it. Maps swap the edges on purpose, so nothing
/// here puts them in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The left edge.
    pub left: i32,
    /// The top edge.
    pub top: i32,
    /// The right edge.
    pub right: i32,
    /// The bottom edge.
    pub bottom: i32,
}

impl Rect {
    /// The box with these edges.
    #[inline]
    pub const fn new(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self { left, top, right, bottom }
    }

    /// The box of this size around a point.
    pub const fn centered(center: Point, width: i32, height: i32) -> Self {
        let corner = center.offset(-(width / 2), -(height / 2));
        let far = corner.offset(width, height);
        Self::new(corner.x, corner.y, far.x, far.y)
    }

    /// The midpoint.
    pub const fn center(self) -> Point {
        Point::new(self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }

    /// The width, which is negative if the edges are swapped.
    pub const fn width(self) -> i32 {
        self.right.saturating_sub(self.left)
    }

    /// The height, which is negative if the edges are swapped.
    pub const fn height(self) -> i32 {
        self.bottom.saturating_sub(self.top)
    }

    /// Whether either pair of edges is swapped.
    pub const fn is_inverted(self) -> bool {
        self.left > self.right || self.top > self.bottom
    }

    /// Whether the point lies inside.
    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        self.left <= point.x && point.x < self.right && self.top <= point.y && point.y < self.bottom
    }

    /// Whether each box reaches past the other's near edges.
    #[inline]
    pub const fn overlaps(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }

    /// The box with every edge moved outwards by some pixels, or inwards if they are negative.
    #[must_use]
    #[inline]
    pub const fn grown(self, pixels: i32) -> Rect {
        Rect {
            left: self.left.saturating_sub(pixels),
            top: self.top.saturating_sub(pixels),
            right: self.right.saturating_add(pixels),
            bottom: self.bottom.saturating_add(pixels),
        }
    }

    /// The smallest box that holds both.
    #[must_use]
    pub fn union(self, other: Rect) -> Rect {
        Rect {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The part that lies in both, if there is one.
    pub fn intersection(self, other: Rect) -> Option<Rect> {
        let common = Rect {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        if common.left < common.right && common.top < common.bottom { Some(common) } else { None }
    }
}
