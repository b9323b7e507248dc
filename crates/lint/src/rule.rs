//! What a rule is made of.

use std::fmt;

use serde::{Serialize, Serializer};
use star_edit_chk::{LocationId, PlacedUnit};
use star_edit_triggers::resolve::{NameError, fold};
use star_edit_triggers::{Action, BriefingAction, Condition};

use crate::analysis::{Briefing, Logic, Step, Trigger};
use crate::context::Context;
use crate::{MapKind, Severity, rules};

/// A kind of mistake, with its manual page. Its name does not change.
pub struct Rule {
    pub(crate) name: &'static str,
    pub(crate) severity: Severity,
    pub(crate) stage: Stage,
    pub(crate) help: &'static str,
    pub(crate) unconfirmed: Option<&'static str>,
    /// It draws no conclusion that a write to the game's memory could falsify.
    pub(crate) despite_memory_writes: bool,
    pub(crate) only_for: Option<MapKind>,
    /// It finds a trigger or an entry that does nothing, which is an error only where play needs it.
    pub(crate) finds_dead_entries: bool,
    /// Rules that say the same more exactly. Where one of them reports a trigger, this one keeps quiet.
    pub(crate) yields_to: &'static [&'static str],
    pub(crate) checks: &'static [Check],
    /// The rule's doc comment: a summary line, an empty line, and the explanation.
    pub(crate) text: &'static str,
    pub(crate) fixture: &'static str,
    pub(crate) module: &'static str,
}

/// The earliest run that applies a rule; each later one applies it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// It can judge what an edit touched, in a map that is still half built.
    Edit,
    /// It needs the whole map, and is quick.
    Save,
    /// It plays the opening, surveys the ground or looks at other files.
    Full,
}

/// What a rule looks at. Disabled triggers and entries are never shown to it.
#[derive(Clone, Copy)]
pub(crate) enum Check {
    /// Each trigger, even one that cannot run.
    Record(fn(&Context, &Trigger) -> Option<Hit>),
    /// Each trigger that somebody runs.
    Trigger(fn(&Context, &Trigger) -> Option<Hit>),
    Condition(fn(&Context, &Trigger, Condition) -> Option<Hit>),
    Action(fn(&Context, &Trigger, Action) -> Option<Hit>),
    Briefing(fn(&Context, &Briefing) -> Option<Hit>),
    BriefingAction(fn(&Context, BriefingAction) -> Option<Hit>),
    /// The whole briefing, as one human sees it.
    Briefings(fn(&Context, &[Step]) -> Option<Hit>),
    /// Each location that an edit changed. Whole-map runs judge locations by their use instead.
    Location(fn(&Context, LocationId) -> Option<Hit>),
    /// The placed units; after an edit, those that it placed, or all if it changed the players.
    Units(fn(&Context, &[PlacedUnit]) -> Option<Hit>),
    Players(fn(&Context) -> Option<Hit>),
    Sounds(fn(&Context) -> Option<Hit>),
    Map(fn(&Context, &Logic) -> Vec<Hit>),
}

/// What a check reports.
#[derive(Debug, Default)]
pub(crate) struct Hit {
    pub(crate) message: String,
    pub(crate) severity: Option<Severity>,
    pub(crate) help: Option<&'static str>,
    pub(crate) trigger: Option<usize>,
    pub(crate) briefing: Option<usize>,
    pub(crate) condition: Option<usize>,
    pub(crate) action: Option<usize>,
    /// It says why its trigger never fires, so that `never-fires` need not.
    pub(crate) explains_dead_trigger: bool,
}

impl Hit {
    pub(crate) fn new(message: String) -> Self {
        Self { message, ..Self::default() }
    }

    pub(crate) fn at(self, trigger: &Trigger) -> Self {
        self.at_index(trigger.index)
    }

    pub(crate) fn at_index(self, trigger: usize) -> Self {
        Self { trigger: Some(trigger), ..self }
    }

    pub(crate) fn in_briefing(self, record: usize) -> Self {
        Self { briefing: Some(record), ..self }
    }

    pub(crate) fn help(self, help: &'static str) -> Self {
        Self { help: Some(help), ..self }
    }

    pub(crate) fn explains_dead_trigger(self) -> Self {
        Self { explains_dead_trigger: true, ..self }
    }

    /// Makes it a warning at most.
    pub(crate) fn warning(self) -> Self {
        let severity = self.severity.map_or(Severity::Warning, |own| own.min(Severity::Warning));
        Self { severity: Some(severity), ..self }
    }

    pub(crate) fn warning_if(self, may_be_meant: bool) -> Self {
        if may_be_meant { self.warning() } else { self }
    }

    pub(crate) fn note_if(self, is_often_meant: bool) -> Self {
        if is_often_meant { self.note() } else { self }
    }

    pub(crate) fn note(self) -> Self {
        Self { severity: Some(Severity::Note), ..self }
    }
}

/// Triggers that show a rule at work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Example {
    /// Whether the rule reports it.
    pub is_flagged: bool,
    /// TrigEdit text. Its comments say how the map differs from the one that the [`manual`](crate::manual) describes.
    pub text: &'static str,
}

impl Rule {
    pub(crate) const DEFAULTS: Rule = Rule {
        name: "",
        severity: Severity::Warning,
        stage: Stage::Full,
        help: "",
        unconfirmed: None,
        despite_memory_writes: false,
        only_for: Some(MapKind::Mission),
        finds_dead_entries: false,
        yields_to: &[],
        checks: &[],
        text: "",
        fixture: "",
        module: "",
    };

    /// Every rule, grouped by [category](Self::category).
    pub fn all() -> impl Iterator<Item = &'static Rule> + Clone {
        rules::ALL.iter().copied()
    }

    /// The rule with this name. Letter case and punctuation do not matter.
    ///
    /// # Errors
    /// If there is none; the error has the nearest names.
    pub fn named(name: &str) -> Result<&'static Rule, NameError> {
        let loosely = || {
            let folded = fold(name);
            Self::all().find(|rule| fold(rule.name) == folded)
        };
        (Self::all().find(|rule| rule.name == name).or_else(loosely))
            .ok_or_else(|| NameError::unknown("lint rule", name, Self::all().map(|rule| (rule.name, rule.name))))
    }

    /// Its name, in kebab case.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The word for its group of rules, such as `endings`.
    pub fn category(&self) -> &'static str {
        self.module.rsplit("::").nth(1).unwrap_or_default()
    }

    /// The highest severity that it reports.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What it finds, in a sentence.
    pub fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim()
    }

    /// How the game behaves, and what exactly the rule reports, in a paragraph.
    pub fn explanation(&self) -> String {
        self.text.lines().skip(2).map(str::trim).collect::<Vec<_>>().join(" ")
    }

    /// What to change.
    pub fn help(&self) -> &'static str {
        self.help
    }

    /// Why its claim about the game is less than certain, if it is.
    pub fn unconfirmed(&self) -> Option<&'static str> {
        self.unconfirmed
    }

    /// Its examples. The first is flagged, and the second is the same put right or a near miss.
    pub fn examples(&self) -> impl Iterator<Item = Example> + use<> {
        self.fixture.split("// FLAGGED\n").skip(1).flat_map(|stretch| {
            let cases = stretch.split("// ACCEPTED\n").enumerate();
            cases.map(|(position, text)| Example { is_flagged: position == 0, text: text.trim() })
        })
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Rule {}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rule").field(&self.name).finish()
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}
