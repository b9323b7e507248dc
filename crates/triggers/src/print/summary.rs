//! One short line for each entry, in the form that clients of the Python Star-Edit server know.

use std::fmt::Write;

use star_edit_chk::TriggerRecord;

use super::{Printer, spellings};
use crate::field::{Field, Fields};
use crate::record::{self, Tail};
use crate::table::{Arg, Kind, List, Row, Value};
use crate::{Entry, Statement, TriggerFlags};

/// The labels that stand for an argument with a longer key.
const LABELS: [(&str, &str); 8] = [
    ("cmp", "comparator"),
    ("n", "amount"),
    ("s", "seconds"),
    ("loc", "location"),
    ("dst", "destination"),
    ("res", "resource"),
    ("ally", "alliance_status"),
    ("wav", "wav_path"),
];

/// A trigger in short, for people to read. It cannot be read back; JSON and TrigEdit text can.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Summary {
    /// The owners' display names, sorted as text.
    pub players: Vec<String>,
    /// A line for each condition, such as `ElapsedTime cmp=At least s=60`.
    pub conditions: Vec<String>,
    /// A line for each action.
    pub actions: Vec<String>,
    /// What those lines have no place for, such as `actions[1]: modifier=Add` or `conditions[0]: disabled`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub details: Vec<String>,
}

impl Printer<'_> {
    /// Summarises a record.
    pub fn summary(&self, record: &TriggerRecord) -> Summary {
        let tail = Tail::of(record);
        let mut players: Vec<String> = tail.groups().map(|group| group.to_string()).collect();
        players.sort_unstable();
        let flags = TriggerFlags::from_bits_retain(tail.flags);
        let mut details: Vec<String> =
            flags.iter_names().map(|(name, _)| format!("trigger: {}", name.to_lowercase())).collect();
        let mut lines = |list: List| -> Vec<String> {
            let line = |(index, fields)| {
                let (line, more) = self.entry(list, &fields);
                details.extend((!more.is_empty()).then(|| format!("{}[{index}]:{more}", list.key())));
                line
            };
            record::live(record, list).enumerate().map(line).collect()
        };
        Summary { players, conditions: lines(List::Conditions), actions: lines(self.actions()), details }
    }

    /// One condition or action as its line of a summary, followed by its details.
    pub fn line<T: Statement>(&self, entry: &Entry<T>) -> String {
        let (line, more) = self.entry(T::LIST, &entry.fields());
        line + &more
    }

    /// The line, and what it leaves out.
    fn entry(&self, list: List, fields: &Fields) -> (String, String) {
        let mut more = String::from(if fields.is_disabled() { " disabled" } else { "" });
        let Some(row) = list.row_of(fields) else { return (format!("Unknown id={}", fields[Field::Id]), more) };
        let mut line = row.summary_name().to_owned();
        let is_silent = |arg: &Arg| arg.kind == Kind::Sound && arg.default == Some(arg.read(fields));
        for (label, arg) in labelled(row).filter(|(_, arg)| !is_silent(arg)) {
            self.pair(&mut line, label, arg, fields);
        }
        for arg in row.args {
            if arg.default != Some(arg.read(fields)) && labelled(row).all(|(_, shown)| shown != arg) {
                self.pair(&mut more, arg.key, arg, fields);
            }
        }
        if let Some(name) = self.counter(row, fields) {
            more += &format!(" counter={}", quoted(&name));
        }
        (line, more)
    }

    fn pair(&self, line: &mut String, label: &str, arg: &Arg, fields: &Fields) {
        let number = arg.read(fields);
        let scenario = self.scenario;
        let shown = match arg.kind.value(number) {
            Value::Location(id) => quoted(&scenario.location_name(id).unwrap_or_else(|| format!("#{number}").into())),
            Value::Switch(id) => quoted(&scenario.switch_name(id).unwrap_or_else(|| id.to_string().into())),
            Value::Text(id) => quoted(&scenario.text(id)),
            Value::Sound(id) => self.string(id).unwrap_or_default(),
            Value::Script(script) => script.to_string(),
            Value::Address(_) | Value::Mask(_) => format!("0x{number:08X}"),
            Value::AlwaysDisplay(on) => on.to_string(),
            value => spellings(value).map_or_else(|| number.to_string(), |spellings| spellings.name.into()),
        };
        let _infallible = write!(line, " {label}={shown}");
    }
}

/// The arguments that a row's line shows, in order.
fn labelled(row: &Row) -> impl Iterator<Item = (&'static str, &'static Arg)> {
    row.summary.split(' ').skip(1).filter_map(|word| {
        let usual = || LABELS.into_iter().find(|&(label, _)| label == word);
        let (label, key) = word.split_once('=').or_else(usual).unwrap_or((word, word));
        Some((label, row.args.iter().find(|arg| arg.key == key)?))
    })
}

/// Quotes a text as Python's `repr` does.
fn quoted(text: &str) -> String {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    let mut quoted = String::from(quote);
    for character in text.chars() {
        let code = u32::from(character);
        let _infallible = match character {
            '\\' | '\n' | '\r' | '\t' => write!(quoted, "{}", character.escape_default()),
            _ if character == quote => write!(quoted, "\\{quote}"),
            _ if is_printable(character) => write!(quoted, "{character}"),
            ..='\u{FF}' => write!(quoted, "\\x{code:02x}"),
            ..='\u{FFFF}' => write!(quoted, "\\u{code:04x}"),
            _ => write!(quoted, "\\U{code:08x}"),
        };
    }
    quoted.push(quote);
    quoted
}

/// Rust's `escape_debug` leaves alone the same characters as Python, except for a combining mark that comes first.
fn is_printable(character: char) -> bool {
    matches!(character, ' '..='~') || format!(" {character}").escape_debug().count() == 2
}
