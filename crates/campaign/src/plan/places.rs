//! The places that a mission mentions. Where they lie is settled later, on the map.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use star_edit_chk::UnitType;

use crate::diagnostic::Fault;
use crate::land;
use crate::phrase::{Who, after};
use crate::source::{Span, Spanned, Text};

/// The side of a place that is given no size, in tiles.
pub(crate) const PLACE_TILES: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PlaceId(usize);

#[derive(Clone, Debug)]
pub(crate) struct Place {
    /// The author's name for it, or else its description.
    pub name: String,
    pub description: Text,
    /// Whether `places` defines it.
    pub named: bool,
    /// In tiles.
    pub size: Option<u32>,
    pub marker: Option<UnitType>,
    pub follows: Option<Follower>,
}

/// The unit that a place moves with.
#[derive(Clone, Debug)]
pub(crate) struct Follower {
    pub who: Spanned<Who>,
    /// Whether the place's description says where it is until the unit is on the map.
    pub has_start: bool,
}

impl Place {
    /// Fails for a place that is known only during the game.
    pub(crate) fn stays_put(&self) -> Result<(), Fault> {
        if self.follows.is_none() {
            return Ok(());
        }
        let fault = Fault::new(format!("`{}` moves with a unit, and this needs a place that stays put", self.name));
        Err(fault.help("name another place; a cast member's name is where that member starts"))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Places {
    list: Vec<Place>,
    by_key: BTreeMap<String, PlaceId>,
    /// The land that was generated for the mission, once it has been.
    pub land: Option<land::Summary>,
}

/// A name as it is compared.
pub(crate) fn key(name: &str) -> String {
    let words: Vec<&str> =
        after(name, "the").unwrap_or(name).split([' ', '_']).filter(|word| !word.is_empty()).collect();
    words.join(" ").to_lowercase().replace('’', "'")
}

impl Places {
    pub(crate) fn define(&mut self, name: &str, description: &Text) -> PlaceId {
        let id = self.mention(name, description.span);
        self[id].description = description.clone();
        self[id].named = true;
        id
    }

    /// The place with this name or description, which is added if it is new.
    pub(crate) fn mention(&mut self, text: &str, span: Span) -> PlaceId {
        *self.by_key.entry(key(text)).or_insert_with(|| {
            self.list.push(Place {
                name: text.to_owned(),
                description: span.holding(text),
                named: false,
                size: None,
                marker: None,
                follows: None,
            });
            PlaceId(self.list.len() - 1)
        })
    }

    pub(crate) fn named(&self, name: &str) -> Option<PlaceId> {
        self.mentioned(name).filter(|&id| self[id].named)
    }

    pub(crate) fn mentioned(&self, text: &str) -> Option<PlaceId> {
        self.by_key.get(&key(text)).copied()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (PlaceId, &Place)> {
        self.list.iter().enumerate().map(|(index, place)| (PlaceId(index), place))
    }
}

impl Index<PlaceId> for Places {
    type Output = Place;

    fn index(&self, id: PlaceId) -> &Place {
        &self.list[id.0]
    }
}

impl IndexMut<PlaceId> for Places {
    fn index_mut(&mut self, id: PlaceId) -> &mut Place {
        &mut self.list[id.0]
    }
}
