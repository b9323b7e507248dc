//! Named boxes that triggers refer to.

use std::borrow::Cow;

use crate::{I32, LocationId, Rect, Scenario, Tag, U16};

layout! {
    /// A slot of the location table.
    Location[20] {
        /// The left edge in pixels.
        left: I32,
        /// The top edge in pixels.
        top: I32,
        /// The right edge in pixels.
        right: I32,
        /// The bottom edge in pixels.
        bottom: I32,
        /// String id of the name.
        name: U16,
        /// The [`Elevations`] at which units are **not** found.
        excluded: U16,
    }
}

bitflags::bitflags! {
    /// The heights at which a unit can be.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Elevations: u16 {
        /// On low ground.
        const LOW_GROUND = 1;
        /// On middle ground.
        const MEDIUM_GROUND = 2;
        /// On high ground.
        const HIGH_GROUND = 4;
        /// Flying over low ground.
        const LOW_AIR = 8;
        /// Flying over middle ground.
        const MEDIUM_AIR = 16;
        /// Flying over high ground.
        const HIGH_AIR = 32;
    }
}

impl Location {
    /// Its box.
    pub fn bounds(&self) -> Rect {
        Rect::new(self.left.get(), self.top.get(), self.right.get(), self.bottom.get())
    }

    /// Moves or resizes it.
    pub fn set_bounds(&mut self, bounds: Rect) {
        [self.left, self.top, self.right, self.bottom] =
            [bounds.left, bounds.top, bounds.right, bounds.bottom].map(I32::new);
    }

    /// The heights at which it finds units.
    pub fn elevations(&self) -> Elevations {
        Elevations::from_bits_truncate(!self.excluded.get())
    }

    /// Whether the slot has a box or a name.
    pub fn is_used(&self) -> bool {
        self.bounds() != Rect::default() || self.name.get() != 0
    }
}

impl Scenario<'_> {
    /// Every slot of the location table, used or not.
    pub fn location_slots(&self) -> &[Location] {
        self.records(Tag::MRGN)
    }

    /// The locations in use, in slot order.
    pub fn locations(&self) -> impl Iterator<Item = (LocationId, &Location)> {
        (1..).map(LocationId).zip(self.location_slots()).filter(|(_, location)| location.is_used())
    }

    /// The location with this id, if its slot is in use.
    pub fn location(&self, id: LocationId) -> Option<&Location> {
        self.location_slots().get(id.index()?).filter(|location| location.is_used())
    }

    /// A location's name, if it has one.
    pub fn location_name(&self, id: LocationId) -> Option<Cow<'_, str>> {
        self.name(self.location(id)?.name.into())
    }
}
