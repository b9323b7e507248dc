//! Reading whole triggers.

use std::fmt;

use serde_json::Value;
use star_edit_chk::{Scenario, TriggerList};

use super::scalar::{self, given};
use super::{Object, RAW, keys};
use crate::input::argument::Resolver;
use crate::input::draft::{DraftEntry, too_many, too_many_records};
use crate::input::{Draft, InputError, MAX_PROBLEMS, MAX_RECORDS, Place};
use crate::record::{self, OWNER_COUNT, Tail};
use crate::table::List;
use crate::{Action, Condition, MAX_ACTIONS, TriggerFlags, resolve};

/// `index` is what lists put beside each trigger, and means nothing here.
const KEYS: [&str; 7] = ["players", "conditions", "actions", "preserve", "disabled", RAW, "index"];
const RAW_KEYS: [&str; 3] = ["flags", "owners", "next_action"];

/// Reads one trigger, or an array of them, for the given list of `scenario`.
///
/// A trigger needs `players`, `conditions` (empty means always) and `actions`, and is preserved unless `preserve` is
/// false. A briefing record needs only `players` and `actions`.
///
/// # Errors
/// Every problem, each with its path.
pub fn read(scenario: &Scenario<'_>, list: TriggerList, value: &Value) -> Result<Draft, InputError> {
    let mut reader =
        Reader { resolver: Resolver::new(scenario), draft: Draft::new(list), problems: InputError::none_yet() };
    match value {
        Value::Array(items) if items.len() > MAX_RECORDS => reader.problems.add(Path::Root.place(), too_many_records()),
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                reader.trigger(item, &Path::Index(&Path::Root, index));
            }
        }
        _ => drop(reader.trigger(value, &Path::Root)),
    }
    reader.problems.or(reader.draft)
}

/// The way to a value, which costs nothing until it is shown.
pub(super) enum Path<'a> {
    Root,
    Key(&'a Self, &'a str),
    Index(&'a Self, usize),
}

impl Path<'_> {
    pub(super) fn key<'a>(&'a self, key: &'a str) -> Path<'a> {
        Path::Key(self, key)
    }

    pub(super) fn place(&self) -> Place {
        Place::Path(self.to_string())
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => Ok(()),
            Self::Key(Self::Root, key) => resolve::shorten(key).escape_debug().fmt(f),
            Self::Key(outer, key) => write!(f, "{outer}.{}", resolve::shorten(key).escape_debug()),
            Self::Index(outer, index) => write!(f, "{outer}[{index}]"),
        }
    }
}

pub(super) struct Reader<'a> {
    pub(super) resolver: Resolver<'a>,
    pub(super) draft: Draft,
    pub(super) problems: InputError,
}

impl Reader<'_> {
    pub(super) fn check<T>(&mut self, result: Result<T, impl ToString>, path: &Path<'_>) -> Option<T> {
        result.map_err(|why| self.problems.add(path.place(), why)).ok()
    }

    pub(super) fn object<'v>(&mut self, value: &'v Value, what: &str, path: &Path<'_>) -> Option<&'v Object> {
        self.check(value.as_object().ok_or_else(|| scalar::unexpected(what, value)), path)
    }

    pub(super) fn flag(&mut self, object: &Object, key: &str, path: &Path<'_>) -> Option<bool> {
        self.check(scalar::boolean(given(object, key)?), &path.key(key))
    }

    fn array<'v>(&mut self, object: &'v Object, key: &str, path: &Path<'_>) -> Option<&'v [Value]> {
        let value = given(object, key).ok_or_else(|| "this key is required, and takes a list".to_owned());
        let array = value.and_then(|value| value.as_array().ok_or_else(|| scalar::unexpected("a list", value)));
        self.check(array, &path.key(key)).map(Vec::as_slice)
    }

    fn allow_only(&mut self, known: &'static [&'static str], object: &Object, path: &Path<'_>) {
        for key in object.keys().filter(|key| !known.contains(&key.as_str())).take(MAX_PROBLEMS) {
            self.problems.add(path.key(key).place(), keys::unknown(key, known.iter().copied()));
        }
    }

    fn trigger(&mut self, value: &Value, path: &Path<'_>) -> Option<()> {
        if self.problems.is_full() {
            return None;
        }
        let object = self.object(value, "an object with players, conditions and actions", path)?;
        let object = &*keys::with_proper_keys(object, KEYS.into_iter());
        self.allow_only(&KEYS, object, path);
        let is_briefing = self.draft.list() == TriggerList::Briefing;
        let mut tail = self.tail(object, path);
        let conditions = match given(object, "conditions") {
            None if is_briefing => Some(Vec::new()),
            _ => self.entries(List::Conditions, object, path),
        };
        let mut actions = self.entries(List::actions_of(self.draft.list()), object, path)?;
        let mut conditions = conditions?;
        if conditions.is_empty() {
            conditions.push(DraftEntry::of(if is_briefing { Condition::MissionBriefing } else { Condition::Always }));
        }
        if self.flag(object, "preserve", path).unwrap_or(true) && !is_briefing {
            preserve(&mut tail, &mut actions);
        }
        if actions.is_empty() {
            self.problems.add(path.key("actions").place(), "give at least one action");
        }
        self.draft.push(&tail, conditions, actions);
        Some(())
    }

    fn entries(&mut self, list: List, object: &Object, path: &Path<'_>) -> Option<Vec<DraftEntry>> {
        let items = self.array(object, list.key(), path)?;
        let path = path.key(list.key());
        self.check(too_many(list, items.len()).map_or(Ok(()), Err), &path)?;
        // Not stopping at the first bad entry finds the problems of the others too.
        let entry = |(index, item)| self.entry(list, item, &Path::Index(&path, index)).unwrap_or_default();
        Some(items.iter().enumerate().map(entry).collect())
    }

    fn tail(&mut self, object: &Object, path: &Path<'_>) -> Tail {
        let mut tail = Tail::default();
        let at_raw = path.key(RAW);
        let raw = given(object, RAW).and_then(|raw| self.object(raw, "an object of record fields", &at_raw));
        let mut raw_owners = None;
        if let Some(raw) = raw {
            self.allow_only(&RAW_KEYS, raw, &at_raw);
            let mut number = |key, max| self.check(scalar::number(given(raw, key)?, max), &at_raw.key(key));
            tail.flags = number("flags", u32::MAX).unwrap_or(0);
            tail.next_action = number("next_action", u8::MAX.into()).unwrap_or(0) as u8;
            raw_owners = given(raw, "owners").and_then(|owners| self.check(owner_bytes(owners), &at_raw.key("owners")));
        }
        if self.flag(object, "disabled", path) == Some(true) {
            tail.flags |= TriggerFlags::DISABLED.bits();
        }
        let at_players = path.key("players");
        let players = self.array(object, "players", path);
        if players.is_some_and(<[Value]>::is_empty) && raw_owners.is_none() {
            self.problems.add(at_players.place(), "name at least one owner, such as \"PLAYER_1\"");
        }
        for (index, player) in players.into_iter().flatten().enumerate() {
            if self.problems.is_full() {
                break;
            }
            let owner = scalar::text(player).and_then(|name| self.resolver.owner(&name));
            if let Some(owner) = self.check(owner, &Path::Index(&at_players, index)) {
                tail.owners[owner] = raw_owners.map_or(1, |bytes| bytes[owner].max(1));
            }
        }
        tail
    }
}

fn owner_bytes(value: &Value) -> Result<[u8; OWNER_COUNT], String> {
    let bytes = value.as_array().and_then(|items| {
        items.iter().map(|item| u8::try_from(item.as_u64()?).ok()).collect::<Option<Vec<u8>>>()?.try_into().ok()
    });
    bytes.ok_or_else(|| scalar::unexpected(&format!("a list of {OWNER_COUNT} numbers from 0 to 255"), value))
}

/// Adds a Preserve Trigger action unless the trigger is preserved already, or sets the flag if the action has no place.
fn preserve(tail: &mut Tail, actions: &mut Vec<DraftEntry>) {
    let live = actions.iter().take_while(|action| !action.fields.ends_list()).count();
    let flag = TriggerFlags::PRESERVED.bits();
    if tail.flags & flag != 0 || actions[..live].iter().any(|action| record::preserves(&action.fields)) {
        return;
    }
    if live == actions.len() && live < MAX_ACTIONS {
        actions.push(DraftEntry::of(Action::PreserveTrigger));
    } else {
        tail.flags |= flag;
    }
}
