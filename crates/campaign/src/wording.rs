//! The catalogue of all words that a player reads and the author did not write.

use star_edit_chk::UnitType;

use crate::source::Span;

/// Declares the phrases: each has a key, and an English text with its blanks in braces.
macro_rules! phrases {
    ($($name:ident = $key:literal: $english:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Phrase {
            $(#[doc = $key] $name,)*
        }

        impl Phrase {
            fn english(self) -> &'static str {
                match self {
                    $(Self::$name => $english,)*
                }
            }
        }
    };
}

phrases! {
    // News during the mission.
    Objective = "objective": "<03>Objective: <04>{text}",
    NewObjective = "new_objective": "<03>New objective: <04>{text}",
    OptionalObjective = "optional_objective": "<03>Optional: <04>{text}",
    NewOptionalObjective = "new_optional_objective": "<03>New optional objective: <04>{text}",
    ObjectiveComplete = "objective_complete": "<07>Objective complete: <04>{text}",
    ObjectiveFailed = "objective_failed": "<06>Objective failed: <04>{text}",
    HoldProgress = "hold_progress": "<04>Hold {place} for another {time}.",
    VisitProgress = "visit_progress": "<07>Step {step} of {steps}.",
    MineralsLabel = "minerals_label": "minerals",
    GasLabel = "gas_label": "gas",

    // The list of objectives.
    ListItem = "list_item": "- {text}",
    ListedOptional = "listed_optional": "Optional: {text}",
    Sentence = "sentence": "{text}.",
    ThenNext = "then_next": "{first} Then: {second}",

    // Goals, each without a capital or a full stop.
    DestroyAll = "destroy_all": "destroy all enemy buildings",
    Destroy = "destroy": "destroy {units}",
    FindAndDestroy = "find_and_destroy": "find and destroy {units}",
    LeaveFewer = "leave_fewer": "leave fewer than {units}",
    Reach = "reach": "reach {place}",
    Bring = "bring": "bring {units} to {place}",
    Hold = "hold": "hold {place} for {time}",
    Find = "find": "find {units}",
    RescueCaptives = "rescue_captives": "rescue the captives",
    Rescue = "rescue": "rescue {units}",
    Have = "have": "have {units}",
    Gather = "gather": "have {resources} in stock",
    Visit = "visit": "visit the {count} marked places in the right order",
    Survive = "survive": "survive until the timer runs out",
    HoldOut = "hold_out": "hold out for {time}",
    TakeLess = "take_less": "take less than {time}",
    CompleteTask = "complete_task": "complete the task",
    BothGoals = "both_goals": "{first}, and {second}",
    EitherGoal = "either_goal": "{first}, or {second}",

    // What keeps a defeat away, likewise.
    DoNotLose = "do_not_lose": "do not lose {units}",
    MustSurvive = "must_survive": "{units} must survive",
    ManyMustSurvive = "many_must_survive": "{units} must survive",
    OneMustSurvive = "one_must_survive": "at least one {unit} must survive",
    StayAway = "stay_away": "stay away from {place}",
    KeepAway = "keep_away": "keep {units} away from {place}",
    FinishBeforeTimer = "finish_before_timer": "finish before the timer runs out",
    FinishWithin = "finish_within": "finish within {time}",
    NoWrongStep = "no_wrong_step": "take no wrong step",
    DoNot = "do_not": "do not {goal}",

    // Units.
    YourForces = "your_forces": "your forces",
    YourBase = "your_base": "your base",
    YourUnit = "your_unit": "your {unit}",
    EnemyForces = "enemy_forces": "the enemy forces",
    EnemyBase = "enemy_base": "the enemy base",
    EnemyUnit = "enemy_unit": "the enemy {unit}",
    SideForces = "side_forces": "the {side} forces",
    SideBase = "side_base": "the {side} base",
    TheForces = "the_forces": "the forces",
    TheBase = "the_base": "the base",
    TheUnit = "the_unit": "the {unit}",
    SomeUnits = "some_units": "{count} units",
    SomeOfType = "some_of_type": "{count} {units}",

    // Places, times, resources and lists.
    NamedPlace = "named_place": "the {place}",
    StartingPoint = "starting_point": "the starting point",
    MarkedPlace = "marked_place": "the marked place",
    Minutes = "minutes": "{minutes} minutes",
    MinutesAndSeconds = "minutes_and_seconds": "{minutes} min {seconds} s",
    Seconds = "seconds": "{seconds} seconds",
    Minerals = "minerals": "{amount} minerals",
    Gas = "gas": "{amount} gas",
    Comma = "comma": "{first}, {second}",
    And = "and": "{first} and {second}",
    Or = "or": "{first} or {second}",
}

/// The language of one build. All text for the player passes through here.
#[derive(Debug)]
pub(crate) struct Wording;

impl Wording {
    /// A phrase with its blanks filled. Braces in the values stay as they are.
    pub(crate) fn phrase(&self, phrase: Phrase, values: &[(&str, &str)]) -> String {
        let mut filled = String::new();
        let mut template = phrase.english();
        while let Some((before, following)) = template.split_once('{')
            && let Some((blank, following)) = following.split_once('}')
        {
            filled.push_str(before);
            filled.extend(values.iter().find(|(name, _)| *name == blank).map(|(_, value)| *value));
            template = following;
        }
        filled + template
    }

    /// Words of the author's, which stand at `span`.
    pub(crate) fn text(&self, text: &str, _span: Span) -> String {
        text.to_owned()
    }

    /// The name of a type that the author has not renamed.
    pub(crate) fn unit(&self, unit: UnitType, is_plural: bool) -> String {
        let name = stock_name(unit);
        if is_plural { self.plural(&name) } else { name }
    }

    /// The plural of a unit's name.
    pub(crate) fn plural(&self, name: &str) -> String {
        match name.strip_suffix('y') {
            Some(stem) => format!("{stem}ies"),
            None if name.ends_with('s') => name.to_owned(),
            None => format!("{name}s"),
        }
    }
}

/// A stock name without its race and its form: `Siege Tank`.
pub(crate) fn stock_name(unit: UnitType) -> String {
    let name = unit.to_string();
    let name = ["Terran ", "Zerg ", "Protoss "].iter().find_map(|race| name.strip_prefix(race)).unwrap_or(&name);
    name.split(" (").next().unwrap_or(name).to_owned()
}
