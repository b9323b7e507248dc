//! The intermediate form: a mission's logic as rules over flags, counters, timers, areas and texts.
//!
//! A [`Program`] knows nothing of campaigns, and has touched no map. [`crate::lower`] writes it, [`allocate`] finds room in
//! a map for what it declares, and [`emit`] turns each rule into a trigger. A label is only what map editors show: two
//! things are the same if their handles are.

mod allocate;
mod emit;

use star_edit_chk::{Player, Rect, UnitType};
use star_edit_triggers::{Action, AiScript, Comparison, Group, Modifier, Order, Resource};

pub(crate) use self::allocate::allocate;
pub(crate) use self::emit::emit;
use crate::diagnostic::brief;
use crate::source::Span;
use crate::voices::game_text;

/// Something that is set or clear. All begin clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Flag(usize);

/// A whole number. All begin at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Counter(usize);

/// A stopwatch, which counts ticks of one ordinary trigger cycle each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timer(Counter);

/// A rectangle on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Area {
    Anywhere,
    Declared(usize),
}

/// A text, or the path of a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Message(usize);

/// Names a rule, wherever it comes to stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RuleId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FlagKind {
    Generated,
    /// The author's own, which a step sets or clears. It is never a generated one, whatever its name.
    Written,
    /// One that the author only tests: whichever switch of the map has that name.
    Borrowed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AreaKind {
    Generated,
    /// A place of the author's. A location of the base map with its name is moved there.
    Place,
    /// A place that is only named. A location of the base map with its name stays as it is.
    Borrowed,
}

/// What a declaration needs of the map.
#[derive(Clone, Copy, Debug)]
enum Need {
    Flag(FlagKind),
    Counter,
    Area(AreaKind, Rect),
    /// The label is the text itself.
    Message,
}

#[derive(Clone, Debug)]
struct Declaration {
    need: Need,
    label: String,
    span: Span,
}

/// A number that a check can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    Ticks(Timer),
    /// In game seconds, as is the countdown.
    Elapsed,
    Countdown,
    Units(Group, UnitType),
    UnitsAt(Group, UnitType, Area),
    Kills(Group, UnitType),
    Deaths(Group, UnitType),
    Stock(Group, Resource),
}

impl Quantity {
    pub(crate) fn at_least(self, amount: u32) -> Check {
        Check::Compare(self, Comparison::AT_LEAST, amount)
    }

    pub(crate) fn at_most(self, amount: u32) -> Check {
        Check::Compare(self, Comparison::AT_MOST, amount)
    }
}

/// One condition of a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Check {
    Always,
    IsSet(Flag),
    IsClear(Flag),
    Compare(Quantity, Comparison, u32),
}

/// The units that an effect reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Selection {
    pub owner: Group,
    pub unit: UnitType,
    /// `None` is all of them.
    pub count: Option<u8>,
    pub at: Area,
}

impl Selection {
    pub(crate) fn all(owner: Group, unit: UnitType, at: Area) -> Self {
        Self { owner, unit, count: None, at }
    }
}

/// One action of a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Set(Flag),
    Clear(Flag),
    Tick(Timer),
    Reset(Timer),
    Wait(u32),
    /// An action of the game that refers to nothing declared.
    Plain(Action),

    Show(Message),
    Transmit {
        text: Message,
        portrait: UnitType,
        at: Area,
        ms: u32,
        sound: Option<Sound>,
    },
    Play(Sound),
    Camera(Area),
    Ping(Area),
    Objectives(Message),
    ResourceGoal {
        label: Message,
        amount: u32,
        resource: Resource,
    },
    NextMap(Message),
    RunScript(AiScript, Area),

    Create {
        owner: Group,
        unit: UnitType,
        count: u8,
        at: Area,
    },
    Order(Selection, Order, Area),
    Teleport(Selection, Area),
    Give(Selection, Group),
    Kill(Selection),
    Remove(Selection),
    Heal(Selection),
    Invincible(Selection, bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sound {
    pub path: Message,
    pub ms: u32,
}

impl Effect {
    pub(crate) fn stock(owner: Group, modifier: Modifier, amount: u32, resource: Resource) -> Self {
        Self::Plain(Action::set_resources(owner, modifier, amount, resource))
    }

    /// Whether it holds up its rule, and takes the one wait timer of whoever runs it.
    pub(crate) fn blocks(self) -> bool {
        matches!(self, Self::Wait(_) | Self::Transmit { .. } | Self::Camera(_))
    }
}

/// An effect, and the step that it came from if that is not the words of the whole rule.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Statement {
    pub effect: Effect,
    pub step: Option<Span>,
}

impl From<Effect> for Statement {
    fn from(effect: Effect) -> Self {
        Self { effect, step: None }
    }
}

/// Who runs a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Runner {
    /// Whoever runs the mission's own logic.
    Director,
    /// A computer, for what the game applies to the owner of a trigger: its alliances and its town.
    Player(Player),
}

/// A block of statements that runs when all its checks hold. Rules are tried from the first to the last, once a cycle.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub id: RuleId,
    pub runner: Runner,
    /// The words that it came from.
    pub span: Span,
    pub repeats: bool,
    comment: Message,
    checks: Vec<Check>,
    statements: Vec<Statement>,
}

#[derive(Debug, Default)]
pub(crate) struct Program {
    declarations: Vec<Declaration>,
    rules: Vec<Rule>,
}

impl Program {
    fn declare(&mut self, need: Need, label: String, span: Span) -> usize {
        self.declarations.push(Declaration { need, label, span });
        self.declarations.len() - 1
    }

    pub(crate) fn flag(&mut self, kind: FlagKind, label: impl Into<String>, span: Span) -> Flag {
        Flag(self.declare(Need::Flag(kind), label.into(), span))
    }

    pub(crate) fn timer(&mut self, label: impl Into<String>, span: Span) -> Timer {
        Timer(Counter(self.declare(Need::Counter, label.into(), span)))
    }

    pub(crate) fn area(&mut self, kind: AreaKind, label: impl Into<String>, bounds: Rect, span: Span) -> Area {
        Area::Declared(self.declare(Need::Area(kind, bounds), label.into(), span))
    }

    /// A text in which colours are written like `<04>`.
    pub(crate) fn text(&mut self, text: &str, span: Span) -> Message {
        self.verbatim(&game_text(text), span)
    }

    /// A text or a path as the game stores it.
    pub(crate) fn verbatim(&mut self, text: &str, span: Span) -> Message {
        Message(self.declare(Need::Message, text.to_owned(), span))
    }

    /// Adds a rule that the director runs once. The caller may change either.
    pub(crate) fn rule(
        &mut self,
        comment: &str,
        span: Span,
        checks: impl IntoIterator<Item = Check>,
        statements: impl IntoIterator<Item = impl Into<Statement>>,
    ) -> &mut Rule {
        let mut distinct = Vec::new();
        for check in checks {
            if !distinct.contains(&check) {
                distinct.push(check);
            }
        }
        let rule = Rule {
            id: RuleId(self.rules.len()),
            runner: Runner::Director,
            span,
            repeats: false,
            comment: self.text(&brief(&star_edit_chk::text::plain(comment)), span),
            checks: distinct,
            statements: statements.into_iter().map(Into::into).collect(),
        };
        self.rules.push_mut(rule)
    }
}

impl Rule {
    pub(crate) fn repeating(&mut self) -> &mut Self {
        self.repeats = true;
        self
    }

    pub(crate) fn run_by(&mut self, player: Player) -> &mut Self {
        self.runner = Runner::Player(player);
        self
    }
}
