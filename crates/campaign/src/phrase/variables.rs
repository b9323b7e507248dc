//! Variables, and sums and comparisons of them.

use std::collections::BTreeMap;

use super::{Names, same};
use crate::diagnostic::{Fault, brief};
use crate::source::Text;
use crate::syntax::{self, Relation, Term};

/// The largest number that a variable can be given or compared with.
pub const MAX_NUMBER: u32 = 1_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct VariableId(pub usize);

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub name: Text,
    pub initial: u32,
    /// Whether a phrase of this mission names it.
    pub is_used: bool,
}

/// A number, and variables each so many times. No factor is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sum {
    pub constant: i64,
    pub factors: BTreeMap<VariableId, i64>,
}

impl Sum {
    pub(crate) fn of(variable: VariableId) -> Self {
        Self { constant: 0, factors: BTreeMap::from([(variable, 1)]) }
    }

    pub(crate) fn number(constant: i64) -> Self {
        Self { constant, ..Self::default() }
    }

    /// This sum with another added `times` times; -1 subtracts it.
    pub(crate) fn plus(&self, times: i64, other: &Self) -> Self {
        let mut sum = self.clone();
        sum.constant += times * other.constant;
        for (&variable, factor) in &other.factors {
            *sum.factors.entry(variable).or_default() += times * factor;
        }
        sum.factors.retain(|_, factor| *factor != 0);
        sum
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Comparison {
    pub left: Sum,
    pub relation: Relation,
    pub right: Sum,
}

impl Comparison {
    /// What stands in the relation to 0.
    pub(crate) fn difference(&self) -> Sum {
        self.left.plus(-1, &self.right)
    }
}

impl Relation {
    pub(crate) fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::AtLeast => left >= right,
            Self::More => left > right,
        }
    }

    /// The relation that holds when the two sides change places.
    pub(crate) fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::More,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::More => Self::Less,
            Self::Equal | Self::Unequal => self,
        }
    }

    /// The relation that holds when this one does not.
    pub(crate) fn negated(self) -> Self {
        match self {
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::More,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::AtLeast => Self::Less,
            Self::More => Self::AtMost,
        }
    }
}

impl Names {
    pub(crate) fn variable(&mut self, name: &str) -> Result<VariableId, Fault> {
        if let Some(index) = self.variables.iter().position(|variable| same(&variable.name, name)) {
            self.variables[index].is_used = true;
            return Ok(VariableId(index));
        }
        let known: Vec<&str> = self.variables.iter().map(|variable| variable.name.as_str()).collect();
        let fault = Fault::unknown("variable", name, &known);
        if name.split('-').all(|part| known.iter().any(|own| same(own, part))) {
            return Err(fault.help("to subtract, put spaces around the `-`"));
        }
        if name.contains(['*', '/', '%']) {
            return Err(fault.help("the game can only add and subtract; write `x + x` for twice `x`"));
        }
        if crate::diagnostic::nearest(name, &known).is_some() {
            return Err(fault);
        }
        let others =
            "units are counted with `have` and `fewer than`, resources with `gather`, and hit points not at all";
        Err(fault.help(format!("declare it, as in variables = {{ {:?} = 0 }}; {others}", brief(name))))
    }

    pub(super) fn sum(&mut self, terms: &[Term<'_>]) -> Result<Sum, Fault> {
        let values = Fault::gather(terms.iter().map(|term| term.words.read(|text| self.term(text))))?;
        let mut sum = Sum::default();
        for (term, value) in terms.iter().zip(values) {
            sum = sum.plus(if term.is_subtracted { -1 } else { 1 }, &value);
        }
        if sum.constant.abs() > i64::from(MAX_NUMBER) {
            return Err(Fault::new(format!("the numbers of this sum come to more than {MAX_NUMBER}")));
        }
        Ok(sum)
    }

    fn term(&mut self, text: &str) -> Result<Sum, Fault> {
        if text.is_empty() {
            let fault = Fault::new("a number or a variable is missing beside a sign");
            return Err(fault.help("write a sum like `score + bonus - 1`; no variable is ever below 0"));
        }
        if text.contains(char::is_alphabetic) {
            return self.variable(text).map(Sum::of);
        }
        match text.parse::<u32>() {
            Ok(number) if number <= MAX_NUMBER => Ok(Sum::number(number.into())),
            _ => Err(Fault::new(format!("`{}` is not a whole number from 0 to {MAX_NUMBER}", brief(text))).about(text)),
        }
    }

    pub(super) fn comparison(&mut self, written: &syntax::Comparison<'_>) -> Result<Comparison, Fault> {
        let (left, right) = Fault::both(self.sum(&written.left), self.sum(&written.right))?;
        Ok(Comparison { left, relation: written.relation, right })
    }
}
