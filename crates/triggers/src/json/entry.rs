//! Reading one condition or action.

use serde_json::Value;
use star_edit_chk::LocationId;
use star_edit_chk::text::unescape;

use super::keys::{self, COUNTER, GAME_SECONDS, REAL_SECONDS};
use super::read::{Path, Reader};
use super::scalar::{self, given};
use super::{NONE, Object, RAW, properties};
use crate::field::{self, Field};
use crate::input::argument::{Resolved, checked};
use crate::input::draft::{DraftEntry, Want};
use crate::table::{Arg, Kind, List, Row};
use crate::{Group, clock};

const COMMON_KEYS: [&str; 3] = ["type", "disabled", RAW];

impl Reader<'_> {
    pub(super) fn entry(&mut self, list: List, value: &Value, path: &Path<'_>) -> Option<DraftEntry> {
        let object = self.object(value, "an object with a \"type\"", path)?;
        let at_type = path.key("type");
        let name = given(object, "type").ok_or_else(|| format!("every {} needs a type", list.noun()));
        let name = self.check(name.and_then(scalar::text), &at_type)?;
        let row = match name.trim().to_lowercase().as_str() {
            NONE | RAW => None,
            _ => Some(self.check(list.find_in_input(&name, Row::key), &at_type)?),
        };
        let object = &*keys::with_proper_keys(object, row.map(keys::of_row).into_iter().flatten().chain(COMMON_KEYS));
        self.check_keys(row, object, path);
        let mut entry = row.map(DraftEntry::new).unwrap_or_default();
        let raw = given(object, RAW).and_then(|raw| self.object(raw, "an object of record fields", &path.key(RAW)));
        for (row, arg) in row.into_iter().flat_map(|row| row.args.iter().map(move |arg| (row, arg))) {
            let is_raw = raw.is_some_and(|raw| raw.contains_key(keys::raw_key(list, arg.field)));
            if !is_raw || given(object, arg.key).is_some() {
                self.argument(row, arg, object, path, &mut entry);
            }
        }
        for (key, value) in raw.into_iter().flatten() {
            let names = list.layout().iter().map(|slot| slot.name);
            let slot = list.layout().iter().find(|slot| slot.name == key).ok_or_else(|| keys::unknown(key, names));
            let number = slot.and_then(|slot| Ok((slot.field, scalar::number(value, slot.max())?)));
            if let Some((field, number)) = self.check(number, &path.key(RAW).key(key)) {
                entry.fields[field] = number;
            }
        }
        if let Some(disabled) = self.flag(object, "disabled", path) {
            entry.fields.set_flag(field::DISABLED, disabled);
        }
        Some(entry)
    }

    fn check_keys(&mut self, row: Option<&Row>, object: &Object, path: &Path<'_>) {
        let own = row.map(keys::of_row).into_iter().flatten();
        let is_other = |key: &&String| !COMMON_KEYS.contains(&key.as_str()) && own.clone().all(|own| own != *key);
        let mut unused = Vec::new();
        for key in object.keys().filter(is_other).take(crate::input::MAX_PROBLEMS) {
            if !keys::is_known(key) {
                self.problems.add(path.key(key).place(), keys::unknown(key, own.clone().chain(["type", "disabled"])));
            } else if given(object, key).is_some() {
                unused.push(key.as_str());
            }
        }
        let Some(row) = row.filter(|_| !unused.is_empty()) else { return };
        // Falling back on the default here would set a switch that the author meant to clear.
        if unused.contains(&"modifier") && row.arg(Kind::Switch).is_some() && given(object, "state").is_none() {
            self.problems.add(path.key("modifier").place(), format!("{} takes \"state\" instead", row.key));
        }
        self.draft.note(path.place(), format!("{} does not use {}; ignored", row.key, unused.join(", ")));
    }

    fn argument(&mut self, row: &Row, arg: &'static Arg, object: &Object, path: &Path<'_>, entry: &mut DraftEntry) {
        let all_keys = || std::iter::once(arg.key).chain(keys::stand_ins(row, arg).iter().copied());
        let mut found = all_keys().filter_map(|key| Some((key, given(object, key)?)));
        match (found.next(), found.next()) {
            (Some((first, _)), Some((second, _))) => {
                self.problems.add(path.key(second).place(), format!("give either {first} or {second}, not both"));
            }
            (Some((key, value)), None) => {
                if let Some(resolved) = self.value(arg, key, value, &path.key(key)) {
                    entry.set(arg, resolved, || path.key(key).place());
                }
            }
            (None, _) => {
                let counts = arg.kind == Kind::Group && row.takes_counter() && given(object, COUNTER).is_some();
                let Some(default) = arg.default.or(counts.then_some(Group::PLAYER_1.0)) else {
                    let (keys, about) = (all_keys().collect::<Vec<_>>().join(" or "), arg.kind.accepts());
                    return self.problems.add(path.key(arg.key).place(), format!("{} needs {keys}: {about}", row.key));
                };
                arg.write(&mut entry.fields, default);
                entry.timing.length |= arg.kind == Kind::Milliseconds && arg.field == Field::Time;
                entry.timing.operand |= arg.kind == Kind::Milliseconds && arg.field == Field::Number;
            }
        }
    }

    fn value(&mut self, arg: &Arg, key: &str, value: &Value, path: &Path<'_>) -> Option<Resolved> {
        let game_second_ms = clock::real_time(1).as_millis() as f64;
        let unit_ms = if arg.kind == Kind::GameSeconds { game_second_ms } else { 1.0 };
        let resolved = match (key, value) {
            (REAL_SECONDS, _) => scalar::scaled(value, 1000.0 / unit_ms).map(Resolved::Number),
            (GAME_SECONDS, _) => scalar::scaled(value, game_second_ms / unit_ms).map(Resolved::Number),
            (COUNTER, _) => {
                let name = scalar::text(value).and_then(|name| checked(&unescape(name.trim())));
                name.map(|name| Resolved::Wanted(Want::Counter(name)))
            }
            (_, Value::Object(object)) if arg.kind == Kind::Properties => {
                let read = properties::read(self.resolver.scenario, object);
                return read.map_err(|(key, why)| self.problems.add(path.key(key).place(), why)).ok();
            }
            // A JSON number is a slot even where some location has that number as its name.
            (_, Value::Number(_)) if arg.kind == Kind::Location => scalar::number(value, u32::MAX).and_then(|slot| {
                let exists = self.resolver.scenario.location(LocationId(slot)).is_some();
                exists.then_some(Resolved::Number(slot)).ok_or_else(|| format!("there is no location in slot {slot}"))
            }),
            _ => scalar::text(value).and_then(|name| self.resolver.resolve(arg, &name)),
        };
        self.check(resolved, path)
    }
}
