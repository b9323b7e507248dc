//! Comments that silence rules: `lint: allow a, b` for their trigger, and `lint: allow-map a, b` for the whole map.

use std::cell::RefCell;

use star_edit_chk::{Scenario, TriggerRecord};
use star_edit_triggers::resolve::NameError;
use star_edit_triggers::table::List;

use crate::Rule;
use crate::context::head;

const COMMENT: u8 = List::Actions.id_of("comment").unwrap();
const MARKER: &[u8] = b"lint:";

pub(crate) struct Directive {
    is_for_map: bool,
    rules: Vec<&'static Rule>,
    /// The first name that is no rule's.
    pub(crate) unknown: Option<NameError>,
}

/// The directives in the comments of one trigger. The trigger need not run, or have an owner.
pub(crate) fn directives<'a>(
    scenario: &'a Scenario<'_>,
    record: &'a TriggerRecord,
) -> impl Iterator<Item = Directive> + 'a {
    let comments = record.listed_actions().iter().filter(|action| action.id == COMMENT && !action.is_disabled());
    comments.filter_map(|comment| {
        let text = head(scenario, comment.text.into())?;
        let start = text.windows(MARKER.len()).position(|word| word.eq_ignore_ascii_case(MARKER))?;
        parse(&String::from_utf8_lossy(&text[start + MARKER.len()..]).to_lowercase())
    })
}

/// The list of names ends with its line, or at a semicolon or bracket that starts the reason.
fn parse(text: &str) -> Option<Directive> {
    let list = text.split(['\n', ';', '(']).next()?;
    let mut words = list.split(|letter: char| letter == ',' || letter.is_whitespace()).filter(|word| !word.is_empty());
    let is_for_map = match words.next()? {
        "allow" => false,
        "allow-map" => true,
        _ => return None,
    };
    let mut directive = Directive { is_for_map, rules: Vec::new(), unknown: None };
    for name in words {
        match Rule::all().find(|rule| rule.name == name) {
            Some(rule) => directive.rules.push(rule),
            None if directive.unknown.is_none() => match Rule::named(name) {
                Ok(rule) => directive.rules.push(rule),
                Err(error) => directive.unknown = Some(error),
            },
            None => {}
        }
    }
    Some(directive)
}

pub(crate) struct Silence<'a> {
    scenario: &'a Scenario<'a>,
    everywhere: Vec<&'static Rule>,
    /// The last trigger asked about, and what it silences. Findings come trigger by trigger.
    last: RefCell<(Option<usize>, Vec<&'static Rule>)>,
}

impl<'a> Silence<'a> {
    /// Looks for comments about the whole map in `records`.
    pub(crate) fn new(scenario: &'a Scenario<'a>, records: &[TriggerRecord], allowed: &[&'static Rule]) -> Self {
        let mut everywhere = allowed.to_vec();
        let for_map =
            records.iter().flat_map(|record| directives(scenario, record)).filter(|directive| directive.is_for_map);
        for rule in for_map.flat_map(|directive| directive.rules) {
            if !everywhere.contains(&rule) {
                everywhere.push(rule);
            }
        }
        Self { scenario, everywhere, last: RefCell::default() }
    }

    pub(crate) fn covers(&self, rule: &'static Rule, trigger: Option<usize>) -> bool {
        let mut last = self.last.borrow_mut();
        if last.0 != trigger {
            let record = trigger.and_then(|index| self.scenario.triggers().get(index));
            let own = record.into_iter().flat_map(|record| directives(self.scenario, record));
            *last = (trigger, own.flat_map(|directive| directive.rules).collect());
        }
        self.everywhere.contains(&rule) || last.1.contains(&rule)
    }
}
