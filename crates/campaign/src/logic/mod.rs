//! The intermediate form: a mission's logic as rules over flags, counters, timers, areas and texts.
//!
//! A [`Program`] knows nothing of campaigns, and has touched no map. [`crate::lower`] writes it, [`allocate`] finds room in
//! a map for what it declares, and [`emit`] turns each rule into a trigger. A label is only what map editors show: two
//! things are the same if their handles are.

mod allocate;
mod emit;
mod metronome;
mod relay;

use star_edit_chk::{Player, Rect, UnitType};
use star_edit_triggers::{Action, AiScript, Comparison, Group, MAX_ACTIONS, MAX_CONDITIONS, Modifier, Order, Resource};

pub(crate) use self::allocate::{Allocation, allocate};
pub(crate) use self::emit::{Emitted, emit};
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
    /// A generated one that must be a switch: the author's triggers may use it, or the game randomizes it.
    Shared,
    /// A generated one of a family, of which no two are ever set together. It is never tested for being clear.
    Exclusive(Family),
    /// The author's own, which a step sets or clears. It is never a generated one, whatever its name.
    Written,
    /// One that the author only tests: whichever switch of the map has that name.
    Borrowed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Family {
    /// Which block of a scene comes next.
    Block,
    /// Which line the humans are to be shown.
    Line,
}

impl Family {
    fn label(self) -> &'static str {
        match self {
            Self::Block => "Next block of the scene",
            Self::Line => "Line for the humans",
        }
    }
}

/// What a counter is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CounterKind {
    Variable,
    Timer,
    /// How often a scene is still to play.
    Queue,
    Scratch,
    /// What a shop has sold, how often a character has come back, or which music plays.
    Piece,
    /// It has a value for each player.
    Party,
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
    Counter(CounterKind),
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
    Counter(Counter),
    /// The sum of a party counter over those of a group who are in the game.
    Total(Counter, Group),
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
    Randomize(Flag),
    /// Adding wraps around, and subtracting stops at 0.
    Change(Counter, Modifier, u32),
    /// Sets one player's value of a party counter.
    SetFor(Counter, Player, u32),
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
    Leaderboard(Board, Message),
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
    Recharge(Selection),
    /// Adds Interceptors or Scarabs.
    FillHangar(Selection, u32),
    Invincible(Selection, bool),
    /// Closes a door or arms a trap, or does the opposite.
    Enable(Selection, bool),
    /// Centres an area on the first of these units, or on their area if there is none.
    Follow(Area, Selection),
}

/// What the leaderboard shows for each human.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Board {
    CustomScore,
    Kills,
    Stock(Resource),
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
    /// Each of several humans.
    Party(Group),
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
    /// It does arithmetic, keeps time or passes news on, and means nothing to the author or to the search.
    pub is_plumbing: bool,
    /// It is one of several ways or branches, so it is no fault if it never runs.
    pub is_choice: bool,
    comment: Message,
    checks: Vec<Check>,
    statements: Vec<Statement>,
}

#[derive(Debug)]
pub(crate) struct Program {
    declarations: Vec<Declaration>,
    rules: Vec<Rule>,
    rules_made: usize,
    /// The flags that are cleared at the end of each cycle.
    passing: Vec<Flag>,
    director: Player,
    needs_true_time: bool,
}

/// One condition of a trigger is kept free for the metronome.
const MOST_CHECKS: usize = MAX_CONDITIONS - 1;

impl Program {
    pub(crate) fn new() -> Self {
        Self {
            declarations: Vec::new(),
            rules: Vec::new(),
            rules_made: 0,
            passing: Vec::new(),
            director: Player::PLAYER_1,
            needs_true_time: false,
        }
    }

    fn declare(&mut self, need: Need, label: String, span: Span) -> usize {
        self.declarations.push(Declaration { need, label, span });
        self.declarations.len() - 1
    }

    pub(crate) fn flag(&mut self, kind: FlagKind, label: impl Into<String>, span: Span) -> Flag {
        Flag(self.declare(Need::Flag(kind), label.into(), span))
    }

    /// A flag that stays set only until the end of the cycle.
    pub(crate) fn passing_flag(&mut self, label: impl Into<String>, span: Span) -> Flag {
        let flag = self.flag(FlagKind::Generated, label, span);
        self.passing.push(flag);
        flag
    }

    /// Adds the rules that clear the passing flags. They must be the director's last.
    pub(crate) fn clear_passing_flags(&mut self, span: Span) {
        let passing = std::mem::take(&mut self.passing);
        self.clear_each_cycle("End of the cycle", span, &passing);
    }

    fn clear_each_cycle(&mut self, comment: &str, span: Span, flags: &[Flag]) {
        for some in flags.chunks(MAX_ACTIONS - 2) {
            self.rule(comment, span, [Check::Always], some.iter().copied().map(Effect::Clear)).repeating().plumbing();
        }
    }

    pub(crate) fn counter(&mut self, kind: CounterKind, label: impl Into<String>, span: Span) -> Counter {
        Counter(self.declare(Need::Counter(kind), label.into(), span))
    }

    pub(crate) fn timer(&mut self, label: impl Into<String>, span: Span) -> Timer {
        Timer(self.counter(CounterKind::Timer, label, span))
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
        self.add_rule(comment, span, checks.into_iter().collect(), statements.into_iter().map(Into::into).collect())
    }

    fn add_rule(&mut self, comment: &str, span: Span, checks: Vec<Check>, statements: Vec<Statement>) -> &mut Rule {
        let mut distinct = Vec::new();
        for check in checks {
            if !distinct.contains(&check) {
                distinct.push(check);
            }
        }
        // The game stops at the first condition that fails, and counting units is what takes it time.
        distinct.sort_by_key(|check| matches!(check, Check::Compare(Quantity::Units(..) | Quantity::UnitsAt(..), ..)));
        if distinct.is_empty() {
            distinct.push(Check::Always);
        }
        // Checks for which the trigger has no room go into a rule of their own, just above.
        if distinct.len() > MOST_CHECKS {
            let flag = self.passing_flag(format!("More conditions of: {}", brief(comment)), span);
            let others = distinct.split_off(MOST_CHECKS - 1);
            self.rule(comment, span, others, [Effect::Set(flag)]).repeating();
            distinct.push(Check::IsSet(flag));
        }
        self.rules_made += 1;
        let rule = Rule {
            id: RuleId(self.rules_made),
            runner: Runner::Director,
            span,
            repeats: false,
            is_plumbing: false,
            is_choice: false,
            comment: self.text(&brief(&star_edit_chk::text::plain(comment)), span),
            checks: distinct,
            statements,
        };
        self.rules.push_mut(rule)
    }
}

impl Rule {
    pub(crate) fn repeating(&mut self) -> &mut Self {
        self.repeats = true;
        self
    }

    pub(crate) fn plumbing(&mut self) -> &mut Self {
        self.is_plumbing = true;
        self
    }

    pub(crate) fn run_by(&mut self, player: Player) -> &mut Self {
        self.runner = Runner::Player(player);
        self
    }
}
