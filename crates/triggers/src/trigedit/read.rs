//! From blocks to records.

use std::borrow::Cow;

use star_edit_chk::{Scenario, TriggerList};

use super::string::{self, HexDigits};
use super::syntax::{Block, Call, Parser};
use super::token::{Spot, Token};
use crate::input::argument::{Resolver, expected};
use crate::input::draft::{DraftEntry, too_many, too_many_records};
use crate::input::{Draft, InputError, MAX_RECORDS};
use crate::record::{OWNER_COUNT, Tail};
use crate::resolve::{self, NameError, folds_to};
use crate::table::List;
use crate::{Condition, TriggerFlags};

/// What a text holds. It may mix triggers and briefing records.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Document {
    /// Its `Trigger` blocks.
    pub triggers: Draft,
    /// Its `Briefing` blocks, and those `Trigger` blocks whose first condition is `Mission Briefing`.
    pub briefing: Draft,
}

/// Reads a text, looking its names up in `scenario`.
///
/// # Errors
/// Every problem, each with its line and column.
pub fn read(scenario: &Scenario<'_>, text: &str) -> Result<Document, InputError> {
    read_for(Some(scenario), text)
}

/// Checks a text without a map, and counts its blocks. Any name of a player, unit, location or switch is accepted.
///
/// # Errors
/// Every other problem, each with its line and column.
pub fn check(text: &str) -> Result<usize, InputError> {
    read_for(None, text).map(|document| document.triggers.len() + document.briefing.len())
}

fn read_for(scenario: Option<&Scenario<'_>>, text: &str) -> Result<Document, InputError> {
    let empty = Scenario::parse(&[][..]);
    let mut reader = Reader {
        resolver: Resolver::new(scenario.unwrap_or(&empty)),
        has_map: scenario.is_some(),
        digits: HexDigits::of(text),
        document: Document { triggers: Draft::new(TriggerList::Triggers), briefing: Draft::new(TriggerList::Briefing) },
        problems: InputError::none_yet(),
    };
    let mut parser = Parser::new(text);
    while let Some(block) = parser.block(&mut reader.problems) {
        if reader.document.triggers.len() + reader.document.briefing.len() == MAX_RECORDS {
            reader.problems.add(block.head.spot.place(), too_many_records());
            break;
        }
        reader.block(&block);
    }
    reader.problems.or(reader.document)
}

pub(super) struct Reader<'a> {
    pub(super) resolver: Resolver<'a>,
    pub(super) has_map: bool,
    digits: HexDigits,
    pub(super) document: Document,
    pub(super) problems: InputError,
}

/// A bare number, which is a field's own value. A negative one wraps around, as in the editors.
pub(super) fn bare_number(spot: &Spot<'_>) -> Option<u32> {
    let Token::Words(words) = spot.token else { return None };
    match words.strip_prefix('-') {
        Some(digits) => resolve::number(digits).filter(|&size| size <= 1 << 31).map(u32::wrapping_neg),
        None => resolve::number(words),
    }
}

impl Reader<'_> {
    pub(super) fn check<T>(&mut self, result: Result<T, impl ToString>, spot: &Spot<'_>) -> Option<T> {
        result.map_err(|why| self.problems.add(spot.place(), why)).ok()
    }

    /// A value as text with `<04>` escapes, whether or not it was quoted.
    pub(super) fn name<'t>(&mut self, spot: &Spot<'t>) -> Option<Cow<'t, str>> {
        let code_page = || self.resolver.scenario.code_page().unwrap_or_default();
        match spot.token {
            Token::Quoted(body) => self.check(string::read(body, self.digits, code_page), spot),
            Token::Words(words) => Some(words.into()),
            _ => None,
        }
    }

    pub(super) fn number(&mut self, spot: &Spot<'_>, max: u32) -> Option<u32> {
        let name = self.name(spot)?;
        let number = bare_number(spot).filter(|&number| number <= max);
        self.check(number.ok_or_else(|| expected(&format!("a number from 0 to {max}"), &name)), spot)
    }

    fn block(&mut self, block: &Block<'_>) {
        let first = block.conditions.iter().flatten().next();
        let is_briefing = block.is_briefing || first.is_some_and(|first| folds_to(first.name, "missionbriefing"));
        let list = if is_briefing { TriggerList::Briefing } else { TriggerList::Triggers };
        let mut tail = Tail { owners: self.owners(&block.head), ..Tail::default() };
        tail.flags = block.flags.iter().filter_map(|spot| self.flags(spot)).fold(0, |all, flags| all | flags);
        tail.next_action = block.next_action.last().and_then(|spot| self.number(spot, 255)).unwrap_or(0) as u8;
        let conditions = match &block.conditions {
            None if is_briefing => vec![DraftEntry::of(Condition::MissionBriefing)],
            calls => self.entries(List::Conditions, calls.as_deref().unwrap_or_default()),
        };
        let actions = self.entries(List::actions_of(list), &block.actions);
        let draft = if is_briefing { &mut self.document.briefing } else { &mut self.document.triggers };
        draft.push(&tail, conditions, actions);
    }

    fn entries(&mut self, list: List, calls: &[Call<'_>]) -> Vec<DraftEntry> {
        if let Some(why) = too_many(list, calls.len()) {
            self.problems.add(calls[list.capacity()].spot.place(), why);
        }
        calls.iter().take(list.capacity()).filter_map(|call| self.entry(list, call)).collect()
    }

    fn owners(&mut self, head: &Call<'_>) -> [u8; OWNER_COUNT] {
        let mut owners = [0; OWNER_COUNT];
        for (position, spot) in head.values.iter().enumerate() {
            let suffix = head.suffixes.iter().find(|(after, _)| *after == position);
            let byte = suffix.and_then(|(_, spot)| self.number(spot, 255)).unwrap_or(1) as u8;
            let Some(name) = self.name(spot).filter(|_| self.has_map) else { continue };
            let owner = self.resolver.owner(&name);
            if let Some(owner) = self.check(owner, spot) {
                owners[owner] = byte;
            }
        }
        owners
    }

    /// Binary digits, as Chkdraft writes them, or the name of one flag.
    fn flags(&mut self, spot: &Spot<'_>) -> Option<u32> {
        let name = self.name(spot)?;
        let wanted = resolve::fold(&name);
        let names = || TriggerFlags::all().iter_names().chain([("PRESERVE", TriggerFlags::PRESERVED)]);
        let by_name = || names().find(|(known, _)| folds_to(known, &wanted)).map(|(_, flag)| flag.bits());
        let hex = || resolve::number(&name).filter(|_| name.starts_with("0x"));
        let flags = u32::from_str_radix(&name, 2).ok().or_else(hex).or_else(by_name).ok_or_else(|| {
            NameError::unknown("flag", &name, names().map(|(name, _)| (name, name)))
                .with_advice("give up to 32 binary digits, or names")
        });
        self.check(flags, spot)
    }
}
