//! Declaring variables, and what the leaderboard shows.

use star_edit_triggers::Resource;

use super::{MAX_PARTS, Notes, Planner, capitalized};
use crate::diagnostic::Fault;
use crate::format;
use crate::phrase::{MAX_NUMBER, Variable, VariableId, keyword, same};
use crate::source::Span;
use crate::wording::Phrase;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tally {
    Variable(VariableId),
    Kills,
    Stock(Resource),
}

#[derive(Clone, Debug)]
pub(crate) struct Leaderboard {
    pub tally: Tally,
    pub label: String,
    pub span: Span,
}

/// Words at which a phrase would be cut.
const RESERVED: [&str; 9] = ["and", "or", "not", "to", "from", "by", "is", "are", "switch"];

/// The campaign's variables, then the mission's, which may give one of those another value.
pub(super) fn declared(layers: [&format::Shared; 2], notes: &mut Notes) -> Vec<Variable> {
    let mut variables: Vec<Variable> = Vec::new();
    for (name, initial) in layers.iter().flat_map(|layer| &layer.variables.0) {
        let is_plain = |letter: char| letter.is_alphanumeric() || [' ', '_', '-'].contains(&letter);
        let has_sign = name.split('-').skip(1).any(|part| !part.starts_with(char::is_alphabetic));
        if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_plain) || has_sign {
            let fault = Fault::new(format!("`{}` cannot be the name of a variable", name.value));
            notes.add(fault.help("begin with a letter, and use only letters, digits and `_`"), name.span);
        } else if let Some(word) =
            name.split(' ').find(|word| RESERVED.iter().any(|own| own.eq_ignore_ascii_case(word)))
        {
            let fault = Fault::new(format!("a variable's name cannot hold the word `{word}`"));
            notes.add(fault.help("join its words with `_`"), name.span);
        }
        variables.retain(|variable| !same(&variable.name, name));
        if variables.len() == MAX_PARTS {
            notes.add(Fault::new(format!("this mission has more than {MAX_PARTS} variables")), name.span);
            break;
        }
        let initial = notes.within(initial, 0..=MAX_NUMBER);
        variables.push(Variable { name: name.clone(), initial, is_used: false });
    }
    variables
}

impl Planner<'_> {
    pub(super) fn leaderboard(&mut self, written: &format::Leaderboard) {
        let built_in = [
            ("kills", (Tally::Kills, Phrase::KillsLabel)),
            ("minerals", (Tally::Stock(Resource::ORE), Phrase::MineralsLabel)),
            ("gas", (Tally::Stock(Resource::GAS), Phrase::GasLabel)),
        ];
        let show = &written.show;
        let (tally, label) = if let Ok(id) = self.plan.names.variable(show) {
            (Tally::Variable(id), self.words().variable(id))
        } else if let Ok((tally, phrase)) = keyword("tally", show, &built_in) {
            (tally, self.words().phrase(phrase, &[]))
        } else {
            let variables = self.plan.names.variables.iter().map(|variable| variable.name.as_str());
            let known = variables.chain(built_in.iter().map(|(name, _)| *name));
            self.notes.add(Fault::unknown("variable or tally", show, known), show.span);
            return;
        };
        let label = written.label.as_ref().map_or_else(|| capitalized(&label), |label| self.shown(label));
        self.plan.leaderboard = Some(Leaderboard { tally, label, span: show.span });
    }
}
