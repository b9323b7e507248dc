//! From the name or number of an argument to what its field holds.

use std::collections::HashMap;

use star_edit_chk::text::unescape;
use star_edit_chk::{LocationId, Named, Scenario, SwitchId, UnitType, dialect};

use super::draft::Want;
use crate::resolve::{self, NameError};
use crate::table::{Arg, Kind};
use crate::values::Stored;
use crate::{Alliance, Comparison, Group, Modifier, Order, Resource, Score, State, SwitchAction, SwitchState};

/// An argument as far as it can be worked out without changing the map.
#[derive(Clone, Debug)]
pub(crate) enum Resolved {
    Number(u32),
    Wanted(Want),
}

/// Looks names up in one scenario, each only once.
pub(crate) struct Resolver<'a> {
    pub(crate) scenario: &'a Scenario<'a>,
    known: HashMap<Kind, HashMap<String, Resolved>>,
    /// Whether an error has listed the locations. One missing location is often named many times.
    has_listed_locations: bool,
}

impl<'a> Resolver<'a> {
    pub(crate) fn new(scenario: &'a Scenario<'a>) -> Self {
        Self { scenario, known: HashMap::new(), has_listed_locations: false }
    }

    /// `name` spells control bytes as `<04>`. It may be a number, which must then be a value that makes sense.
    pub(crate) fn resolve(&mut self, arg: &Arg, name: &str) -> Result<Resolved, String> {
        match arg.kind {
            Kind::Text | Kind::Sound => return string(arg.kind, &unescape(name)),
            Kind::Number | Kind::Milliseconds | Kind::GameSeconds => return self.look_up(arg.kind, name),
            _ => {}
        }
        if let Some(known) = self.known.get(&arg.kind).and_then(|known| known.get(name)) {
            return Ok(known.clone());
        }
        let resolved = self.look_up(arg.kind, name)?;
        self.remember(arg.kind, name, resolved.clone());
        Ok(resolved)
    }

    pub(crate) fn remember(&mut self, kind: Kind, name: &str, meaning: Resolved) {
        self.known.entry(kind).or_default().insert(name.to_owned(), meaning);
    }

    /// The position of a trigger's owner among the owner bytes.
    pub(crate) fn owner(&self, name: &str) -> Result<usize, String> {
        resolve::owner(self.scenario, name).map(|group| group.0 as usize).map_err(|error| error.to_string())
    }

    fn location(&mut self, name: &str) -> Result<LocationId, NameError> {
        match resolve::location(self.scenario, name) {
            Err(error) if self.has_listed_locations => Err(error.without_listing()),
            Err(error) => {
                self.has_listed_locations = !error.is_ambiguous();
                Err(error)
            }
            found => found,
        }
    }

    fn look_up(&mut self, kind: Kind, name: &str) -> Result<Resolved, String> {
        let scenario = self.scenario;
        let found = match kind {
            Kind::Group => resolve::group(scenario, name).map(Group::number),
            Kind::Unit => resolve::unit(scenario, name).map(UnitType::number),
            Kind::Location => self.location(name).map(Stored::store),
            Kind::Script => resolve::script(name).map(Stored::store),
            Kind::Switch => match resolve::switch(scenario, name) {
                Ok(None) => return checked(&unescape(name.trim())).map(|name| Resolved::Wanted(Want::Switch(name))),
                found => found.map(|switch| switch.unwrap_or_default().0),
            },
            _ => return without_map(kind, name).map(Resolved::Number),
        };
        found.map(Resolved::Number).map_err(|error| error.to_string())
    }
}

pub(crate) fn checked(text: &str) -> Result<String, String> {
    if text.contains('\0') {
        return Err("a text cannot hold a NUL character, which would end it; leave it out".into());
    }
    Ok(text.to_owned())
}

fn string(kind: Kind, text: &str) -> Result<Resolved, String> {
    let want = if kind == Kind::Sound { Want::Sound } else { Want::Text };
    if text.is_empty() { Ok(Resolved::Number(0)) } else { checked(text).map(want).map(Resolved::Wanted) }
}

/// Resolves the kinds whose names are the same in every map.
fn without_map(kind: Kind, name: &str) -> Result<u32, String> {
    fn named<T: Named>(noun: &'static str, name: &str) -> Result<u32, String> {
        resolve::named_as(noun, name).map(T::number).map_err(|error: NameError| error.to_string())
    }
    match kind {
        Kind::Comparison => named::<Comparison>("comparison", name),
        Kind::Modifier => named::<Modifier>("modifier", name),
        Kind::Resource => named::<Resource>("resource", name),
        Kind::Score => named::<Score>("score", name),
        Kind::SwitchState => named::<SwitchState>("switch state", name),
        Kind::SwitchAction => named::<SwitchAction>("switch state", name),
        Kind::State => named::<State>("state", name),
        Kind::Order => named::<Order>("order", name),
        Kind::Alliance => named::<Alliance>("alliance status", name),
        Kind::AlwaysDisplay => match resolve::fold(name).as_str() {
            "alwaysdisplay" => Ok(1),
            "dontalwaysdisplay" => Ok(0),
            word => dialect::boolean(word).map(u32::from).ok_or_else(|| expected(&kind.accepts(), name)),
        },
        Kind::Count | Kind::Quantity if resolve::folds_to(name, "all") => Ok(0),
        _ => dialect::whole_number(name)
            .filter(|&number| is_ordinary(kind, number))
            .ok_or_else(|| expected(&kind.accepts(), name)),
    }
}

impl Kind {
    /// The identifiers of its values, if they are few.
    pub(crate) fn choices(self) -> Vec<&'static str> {
        fn of<T: Named>() -> Vec<&'static str> {
            T::all().iter().filter_map(|value| value.identifier()).collect()
        }
        match self {
            Self::Comparison => of::<Comparison>(),
            Self::Modifier => of::<Modifier>(),
            Self::Resource => of::<Resource>(),
            Self::Score => of::<Score>(),
            Self::SwitchState => of::<SwitchState>(),
            Self::SwitchAction => of::<SwitchAction>(),
            Self::State => of::<State>(),
            Self::Order => of::<Order>(),
            Self::Alliance => of::<Alliance>(),
            _ => Vec::new(),
        }
    }

    /// What input may give for an argument of this sort, as a phrase: `a whole number from 0 to 100`.
    pub fn accepts(self) -> String {
        let phrase = match self {
            Self::Group => {
                "PLAYER_1 to PLAYER_12, CURRENT_PLAYER, ALL_PLAYERS, FORCE_1 to FORCE_4, FOES, ALLIES or another group"
            }
            Self::Unit => "a unit such as TERRAN_MARINE, or one of the classes ANY_UNIT, MEN, BUILDINGS and FACTORIES",
            Self::Location => "a location's exact name, or its slot such as \"#3\"",
            Self::Switch => "a name, which is allocated if it is new, or \"Switch 1\" to \"Switch 256\"",
            Self::Text => "a text, in which \"<04>\" stands for a colour code",
            Self::Sound => "the path of a sound in the map or in the game",
            Self::Script => "an AI script's name, or its code of four characters",
            Self::Address => "an address that is a multiple of 4, such as \"0x0057F0F0\"",
            Self::Mask => "32 bits, such as \"0x000000FF\"",
            Self::Count => "a number of units from 1 to 255, or 0 for all",
            Self::Quantity => "a number of units from 1 to 255",
            Self::Properties => "an object such as {\"hit_points\": 50, \"invincible\": true}, or a slot from 1 to 64",
            Self::AlwaysDisplay => "true (Always Display) or false (Don't Always Display)",
            Self::GameSeconds => "a whole number of game seconds from 0 to 4294967295",
            Self::Milliseconds => "a whole number of real milliseconds from 0 to 4294967295",
            Self::Number | Self::Percent | Self::Portrait => {
                return format!("a whole number from 0 to {}", range(self).end());
            }
            _ => return format!("one of {}", self.choices().join(", ")),
        };
        phrase.into()
    }

    #[cfg(feature = "serde")]
    pub(crate) fn is_number(self) -> bool {
        let is_time = matches!(self, Self::GameSeconds | Self::Milliseconds);
        is_time || matches!(self, Self::Number | Self::Count | Self::Quantity | Self::Percent | Self::Portrait)
    }
}

pub(crate) fn expected(what: &str, given: &str) -> String {
    let is_numeral = given.parse::<f64>().is_ok();
    let given = resolve::shorten(given);
    format!("expected {what}, but got {}", if is_numeral { given } else { format!("{given:?}") })
}

fn range(kind: Kind) -> std::ops::RangeInclusive<u32> {
    match kind {
        Kind::Count | Kind::Quantity => 0..=255,
        Kind::Percent => 0..=100,
        Kind::Portrait => 0..=3,
        Kind::Properties => 1..=64,
        Kind::Switch => 0..=SwitchId::COUNT as u32 - 1,
        _ => 0..=u32::MAX,
    }
}

/// Whether a plain number is one that its argument is meant to take.
pub(crate) fn is_ordinary(kind: Kind, number: u32) -> bool {
    range(kind).contains(&number) && (kind != Kind::Address || number.is_multiple_of(4))
}
