//! Reading the keys of one step, with errors that say where and what would work.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt::Display;

use serde_json::{Map, Value};
use star_edit_chk::{Player, Point, Scenario, dialect};
use star_edit_triggers::json::lenient::{self, number, quoted};
use star_edit_triggers::resolve::{self, NameError};

use crate::Error;
use crate::events::Place;
use crate::options::{FRAMES_PER_SECOND, MAX_SECONDS};

pub(super) type Result<T> = std::result::Result<T, Error>;

pub(super) struct Fields<'a> {
    pub(super) scenario: &'a Scenario<'a>,
    place: String,
    object: &'a Map<String, Value>,
    /// The spellings of each key that was asked for, the proper one first.
    asked: RefCell<Vec<&'static [&'static str]>>,
}

pub(super) fn error(place: impl Display, message: impl Display) -> Error {
    Error::Script { place: place.to_string(), message: message.to_string() }
}

/// A name, which may be written as a number.
pub(super) fn text_of(value: &Value) -> Option<String> {
    lenient::text(value).map(Cow::into_owned)
}

fn point(value: &Value) -> Option<Point> {
    let pixel = |value: &Value| number(value).map(|number| number as i32);
    match value {
        Value::Object(object) if object.len() == 2 => {
            Some(Point::new(pixel(object.get("x")?)?, pixel(object.get("y")?)?))
        }
        Value::Array(pair) if pair.len() == 2 => Some(Point::new(pixel(&pair[0])?, pixel(&pair[1])?)),
        _ => None,
    }
}

impl<'a> Fields<'a> {
    pub(super) fn new(scenario: &'a Scenario<'a>, place: String, value: &'a Value) -> Result<Fields<'a>> {
        let hint = r#"a step is an object, such as {"at": 30, "do": "move", "unit": "Men", "to": "Exit"}"#;
        let object = value.as_object().ok_or_else(|| error(&place, format!("got {}, but {hint}", quoted(value))))?;
        Ok(Fields { scenario, place, object, asked: RefCell::default() })
    }

    pub(super) fn error(&self, key: &str, message: impl Display) -> Error {
        error(if key.is_empty() { self.place.clone() } else { format!("{}.{key}", self.place) }, message)
    }

    /// The value under any spelling of a key, read by `read`. Null counts as absent.
    pub(super) fn get<T>(
        &self,
        keys: &'static [&'static str],
        read: impl FnOnce(&'a Value) -> std::result::Result<T, String>,
    ) -> Result<Option<T>> {
        self.asked.borrow_mut().push(keys);
        let is_spelling = |key: &str| keys.iter().any(|spelling| dialect::same_name(spelling, key));
        let mut found = self.object.iter().filter(|(key, value)| is_spelling(key) && !value.is_null());
        match (found.next(), found.next()) {
            (Some((first, _)), Some((second, _))) => {
                Err(self.error(second, format!("means the same as `{first}`; give one")))
            }
            (Some((key, value)), None) => read(value).map(Some).map_err(|message| self.error(key, message)),
            (None, _) => Ok(None),
        }
    }

    pub(super) fn required<T>(&self, key: &str, what: &str, value: Option<T>) -> Result<T> {
        value.ok_or_else(|| {
            let misspelt = dialect::closest(key, self.object.keys().map(String::as_str));
            let hint = misspelt.map(|given| format!(" (not `{given}`)")).unwrap_or_default();
            self.error("", format!("needs `{key}`{hint}: {what}"))
        })
    }

    pub(super) fn name<T>(
        &self,
        keys: &'static [&'static str],
        find: impl FnOnce(&Scenario<'_>, &str) -> std::result::Result<T, NameError>,
    ) -> Result<Option<T>> {
        self.get(keys, |value| {
            let text = text_of(value).ok_or_else(|| format!("expected a name, got {}", quoted(value)))?;
            find(self.scenario, &text).map_err(|error| error.to_string())
        })
    }

    pub(super) fn player(&self, keys: &'static [&'static str]) -> Result<Option<Player>> {
        self.name(keys, |_, text| resolve::named(text))
    }

    /// One of some words, in any letter case.
    pub(super) fn word(&self, keys: &'static [&'static str], words: &[&'static str]) -> Result<Option<&'static str>> {
        self.get(keys, |value| {
            let given = value.as_str().unwrap_or_default();
            let found = words.iter().copied().find(|word| dialect::same_name(word, given));
            found.ok_or_else(|| format!("got {}; use one of {}", quoted(value), words.join(", ")))
        })
    }

    pub(super) fn whole(&self, keys: &'static [&'static str]) -> Result<Option<u32>> {
        self.get(keys, |value| whole(value, 0, u32::MAX))
    }

    pub(super) fn flag(&self, keys: &'static [&'static str]) -> Result<Option<bool>> {
        self.get(keys, |value| {
            lenient::boolean(value).ok_or_else(|| format!("expected true or false, got {}", quoted(value)))
        })
    }

    /// A time in game seconds, as a frame.
    pub(super) fn time(&self, keys: &'static [&'static str]) -> Result<Option<u32>> {
        self.get(keys, |value| match number(value) {
            Some(seconds) if (0.0..=f64::from(MAX_SECONDS)).contains(&seconds) => {
                Ok((seconds * f64::from(FRAMES_PER_SECOND)).round() as u32)
            }
            _ => Err(format!("expected game seconds from 0 to {MAX_SECONDS}, got {}", quoted(value))),
        })
    }

    pub(super) fn place(&self, keys: &'static [&'static str]) -> Result<Option<Place>> {
        self.get(keys, |value| match (point(value), text_of(value)) {
            (Some(point), _) if self.scenario.bounds().contains(point) => Ok(Place::Point(point)),
            (Some(_), _) => {
                let map = self.scenario.bounds();
                Err(format!("{} is off the map, which measures {} by {} pixels", quoted(value), map.right, map.bottom))
            }
            (None, Some(name)) => {
                let location = resolve::location(self.scenario, &name).map_err(|error| error.to_string())?;
                let number = u8::try_from(location.0).ok().filter(|&number| number != 0);
                number.map(Place::location).ok_or_else(|| format!("{name} is not a location"))
            }
            (None, None) => {
                Err(format!(r#"expected a location's name or {{"x": 640, "y": 320}}, got {}"#, quoted(value)))
            }
        })
    }

    /// Refuses the keys that nothing asked for.
    pub(super) fn finish(self) -> Result<()> {
        self.asked.borrow_mut().push(&["note", "comment"]);
        let asked = self.asked.borrow();
        let is_known = |key: &str| asked.iter().copied().flatten().any(|known| dialect::same_name(known, key));
        let Some((unknown, _)) = self.object.iter().find(|(key, value)| !is_known(key) && !value.is_null()) else {
            return Ok(());
        };
        let proper: Vec<&str> = asked.iter().map(|spellings| spellings[0]).collect();
        let nearest = dialect::closest(unknown, proper.iter().copied());
        let hint = nearest.map(|key| format!(" Did you mean `{key}`?")).unwrap_or_default();
        Err(self.error(unknown, format!("unknown key.{hint} This step takes {}", proper.join(", "))))
    }
}

pub(super) fn whole(value: &Value, min: u32, max: u32) -> std::result::Result<u32, String> {
    let found = lenient::whole_number(value).filter(|number| (min..=max).contains(number));
    found.ok_or_else(|| format!("expected a whole number from {min} to {max}, got {}", quoted(value)))
}
