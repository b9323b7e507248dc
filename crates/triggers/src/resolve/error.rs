//! Saying that a name is unknown, and what would work.

use std::fmt;

use star_edit_chk::dialect;

const MOST_SUGGESTIONS: usize = 4;
/// A set of up to this many names is listed whole if none is near.
const MOST_LISTED: usize = 40;
/// A set of up to this many is always listed.
const FEW: usize = 8;

/// A name that stands for nothing, or for more than one thing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NameError(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    noun: &'static str,
    given: String,
    ambiguous: bool,
    nearest: Vec<String>,
    known: Vec<String>,
    not_listed: usize,
    advice: &'static str,
}

impl NameError {
    /// The error for a `given` name that is none of the `candidates`. Each candidate is a spelling to compare with,
    /// and the name to suggest if that spelling is close. `noun` says what was sought, such as `unit`.
    pub fn unknown<S: AsRef<str>>(
        noun: &'static str,
        given: &str,
        candidates: impl IntoIterator<Item = (S, S)>,
    ) -> Self {
        let candidates: Vec<(S, S)> = candidates.into_iter().collect();
        let spellings = candidates.iter().map(|(spelling, name)| (spelling.as_ref(), name.as_ref()));
        Self::not_among(noun, given, &spellings.collect::<Vec<_>>())
    }

    fn not_among(noun: &'static str, given: &str, candidates: &[(&str, &str)]) -> Self {
        let mut known: Vec<&str> = candidates.iter().map(|&(_, name)| name).collect();
        known.dedup();
        let nearest = dialect::nearest_by_spelling(given, candidates.iter().copied());
        let is_listed = known.len() <= if nearest.is_empty() { MOST_LISTED } else { FEW };
        let [nearest, known] =
            [nearest, if is_listed { known } else { Vec::new() }].map(|names| names.into_iter().map(shorten).collect());
        Self(Box::new(Details { noun, given: shorten(given), nearest, known, ..Details::default() }))
    }

    pub(crate) fn ambiguous(noun: &'static str, given: &str, meanings: impl IntoIterator<Item = String>) -> Self {
        let nearest = meanings.into_iter().take(MOST_LISTED).collect();
        Self(Box::new(Details { noun, given: shorten(given), ambiguous: true, nearest, ..Details::default() }))
    }

    /// Lists what there is even if that is much, and even if a name is near.
    pub(crate) fn listing(mut self, names: &[String]) -> Self {
        self.0.known = names.iter().take(MOST_LISTED).map(|name| shorten(name)).collect();
        self.0.not_listed = names.len().saturating_sub(MOST_LISTED);
        self
    }

    /// Leaves out the list of what there is, for when an earlier error has given it.
    pub(crate) fn without_listing(mut self) -> Self {
        self.0.known.clear();
        self.0.not_listed = 0;
        self
    }

    pub(crate) fn suggesting(mut self, mut names: Vec<String>) -> Self {
        names.truncate(MOST_SUGGESTIONS);
        self.0.nearest = names;
        self
    }

    pub(crate) fn with_advice(mut self, advice: &'static str) -> Self {
        self.0.advice = advice;
        self
    }

    /// The names that come closest, best first. For an ambiguous name, what it could stand for.
    pub fn nearest(&self) -> &[String] {
        &self.0.nearest
    }

    /// Whether the name stands for several things, as opposed to none.
    pub fn is_ambiguous(&self) -> bool {
        self.0.ambiguous
    }
}

impl fmt::Display for NameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { noun, given, ambiguous, nearest, known, not_listed, advice } = &*self.0;
        let quoted = |names: &[String], gap| names.iter().map(|name| format!("{name:?}")).collect::<Vec<_>>().join(gap);
        if *ambiguous {
            return write!(f, "more than one {noun} is called {given:?}; give one of {} instead", nearest.join(", "));
        }
        write!(f, "unknown {noun} {given:?}")?;
        if !advice.is_empty() {
            write!(f, "; {advice}")?;
        }
        if !nearest.is_empty() {
            write!(f, "; did you mean {}?", quoted(nearest, " or "))?;
        }
        if known.len() > nearest.len() {
            write!(f, "{} are {}", if nearest.is_empty() { "; there" } else { " There" }, quoted(known, ", "))?;
        }
        if *not_listed > 0 {
            write!(f, " and {not_listed} more")?;
        }
        Ok(())
    }
}

impl std::error::Error for NameError {}

pub(crate) fn shorten(name: &str) -> String {
    dialect::quotable(name).into_owned()
}

/// The few candidates that resemble `text`, best first.
pub fn nearest<'a>(text: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    dialect::nearest(text, candidates)
}
