//! The steps of a scene: spoken lines and stage directions.

use star_edit_chk::{UnitTraits, UnitType};
use star_edit_triggers::Order;

use super::{Airlift, Names, Squad, Stock, Sum, Test, Time, VariableId, Who, keyword, within_limit};
use crate::diagnostic::{Fault, brief};
use crate::plan::{PlaceId, Role, SideId};
use crate::source::{Span, Spanned, Text};
use crate::syntax::{self, Change, Direction, Units, Verb, Words};
use crate::wording::Phrase;

/// A line of a briefing or a scene.
#[derive(Clone, Debug, Default)]
pub(crate) struct Speech {
    /// The name shown and the portrait. Narration has none.
    pub speaker: Option<(String, UnitType)>,
    /// The cast member who speaks, if it is one.
    pub member: Option<usize>,
    pub words: String,
    pub voice: Option<Text>,
    pub time: Option<Time>,
}

/// Something done to units that are on the map.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Deed {
    Order(Order, PlaceId),
    /// The scene waits until they are there, but no longer than this.
    Walk(PlaceId, Time),
    Teleport(PlaceId),
    Give(SideId),
    Kill,
    Remove,
    Heal,
    Invincible(bool),
}

#[derive(Clone, Debug)]
pub(crate) enum Step {
    Say(Speech),
    Wait(Time),
    Sound(Text),
    Camera(PlaceId),
    Ping(PlaceId),
    Reveal(PlaceId),
    Spawn(Vec<Squad>, PlaceId),
    Do {
        deed: Deed,
        whos: Vec<Who>,
        at: Option<PlaceId>,
    },
    Grant(Stock),
    Turn(SideId, Role),
    Switch(String, bool),
    /// The variable becomes the sum, or 0 if that is less.
    Assign(VariableId, Sum),
    WaitUntil(Spanned<Test>),
    If {
        test: Spanned<Test>,
        then: Vec<Spanned<Step>>,
        otherwise: Vec<Spanned<Step>>,
    },
    /// One of the branches, each as likely as the others.
    Random(Vec<Vec<Spanned<Step>>>),
    /// Steps that stand for one, or that play while the game is stopped.
    Sequence {
        steps: Vec<Spanned<Step>>,
        is_frozen: bool,
    },
    /// Steps that create a character, and are tried again until it is there.
    Summon(Squad, Vec<Spanned<Step>>),
    /// Where a frozen sequence begins or ends. A plan has none of these.
    Freeze(bool),
    /// Generated words that do not hold the scene up.
    Notice(Phrase),
    /// Opens or closes them.
    Doors(PlaceId, bool),
    /// Arms or disarms them.
    Traps(PlaceId, bool),
    Drop(Airlift),
    /// With the time from the warning to the blast.
    Nuke(PlaceId, Time),
    Pan {
        from: PlaceId,
        to: PlaceId,
        time: Time,
    },
    /// With no file, the music ends.
    Music(Option<Text>),
}

impl Step {
    /// The lists of steps inside this one.
    pub(crate) fn branches(&self) -> Vec<&[Spanned<Step>]> {
        match self {
            Self::If { then, otherwise, .. } => vec![then, otherwise],
            Self::Random(branches) => branches.iter().map(Vec::as_slice).collect(),
            Self::Sequence { steps, .. } | Self::Summon(_, steps) => vec![steps],
            Self::Drop(airlift) => vec![&airlift.landing],
            _ => Vec::new(),
        }
    }

    /// Whether it may use the timer that scenes wait with. A condition may have to wait for fresh counts.
    pub(crate) fn may_wait(&self) -> bool {
        match self {
            Self::Say(_) | Self::Wait(_) | Self::Camera(_) | Self::Nuke(..) | Self::Pan { .. } => true,
            Self::If { .. } | Self::WaitUntil(_) | Self::Do { deed: Deed::Walk(..), .. } => true,
            Self::Sequence { is_frozen, .. } => *is_frozen,
            _ => false,
        }
    }

    /// These steps and all that are inside them, in the order written.
    pub(crate) fn flattened(steps: &[Spanned<Step>]) -> Vec<&Spanned<Step>> {
        let mut all = Vec::new();
        for step in steps {
            all.push(step);
            all.extend(step.branches().into_iter().flat_map(Self::flattened));
        }
        all
    }
}

/// Each stage direction with its meaning, for messages and the manual.
pub(crate) const DIRECTIONS: &[(&str, &str)] = &[
    ("NAME: WORDS", "A transmission by a cast member or a unit."),
    ("show WORDS", "Text on the screen, with no speaker."),
    ("wait TIME", "A pause in the scene."),
    ("wait until CONDITION", "The scene goes on once that holds. Other scenes can play meanwhile."),
    ("sound FILE", "Plays a sound."),
    ("camera PLACE", "Moves the view."),
    ("ping PLACE", "Marks it on the minimap."),
    ("reveal PLACE", "Lifts the fog there for good."),
    ("spawn UNITS at PLACE", "Creates them."),
    (
        "send UNITS to PLACE",
        "They attack on the way. `move` and `patrol` order that instead; `teleport` puts them there. Only `teleport` takes a number.",
    ),
    ("give UNITS to SIDE", "They change hands."),
    ("kill UNITS", "They die. With `remove` they vanish."),
    ("heal UNITS", "Full hit points and shields."),
    ("make UNITS invincible", "Or `vulnerable`."),
    ("grant RESOURCES", "Adds to the player's stock."),
    ("SIDE turns enemy", "Or `ally`."),
    ("set switch NAME", "Or `clear switch NAME`."),
    ("set VARIABLE to SUM", "Or `add SUM to VARIABLE`, or `subtract SUM from VARIABLE`. It stops at 0."),
    ("freeze", "Stops the game until `unfreeze`, or the end of these steps."),
    ("pan from PLACE to PLACE", "Moves the view gradually, in 3 seconds unless `over TIME` follows."),
    ("walk UNITS to PLACE", "The scene goes on once they are there, or after 20 seconds unless `within TIME` follows."),
    ("reinforce UNITS from PLACE to PLACE", "They appear and march there. With `at PLACE` instead, they stay."),
    ("drop UNITS at PLACE", "Transports fly them in. `from PLACE` can stand before `at`."),
    ("nuke PLACE", "A warning, and everything there dies 10 seconds later unless `after TIME` follows."),
    ("open door at PLACE", "Or `close`."),
    ("disarm traps at PLACE", "Or `arm`."),
    ("music FILE", "Plays it again and again, until other `music` or `music off`."),
];

/// The longest spoken line, in bytes.
const MAX_LINE_BYTES: usize = 1000;

impl Names {
    /// Reads `Name: words`. Gives `None` for a text with no colon, or with a whole sentence before it.
    pub(crate) fn speech(&self, text: &str) -> Result<Option<Speech>, Fault> {
        let is_name = |name: &str| self.cast.find(name).is_some() || name.split(' ').count() <= 3;
        let Some((name, words)) = syntax::speech(text).filter(|(name, _)| is_name(name)) else {
            return Ok(None);
        };
        self.said_by(Some(name), words).map(Some)
    }

    pub(crate) fn said_by(&self, name: Option<&str>, words: &str) -> Result<Speech, Fault> {
        if words.len() > MAX_LINE_BYTES {
            return Err(
                Fault::new(format!("this line is longer than {MAX_LINE_BYTES} bytes")).help("make it several lines")
            );
        }
        let speaker = name.filter(|name| !super::same(name, "narrator") || self.cast.find(name).is_some());
        let member = speaker.and_then(|name| self.cast.find(name));
        let speaker = speaker.map(|name| self.speaker(name)).transpose()?;
        Ok(Speech { speaker, member, words: words.trim().to_owned(), ..Speech::default() })
    }

    fn speaker(&self, name: &str) -> Result<(String, UnitType), Fault> {
        let (shown, portrait) = match (self.cast.find(name), self.known_unit(name)) {
            (Some(member), _) => self.cast.portrait(member),
            (None, Some(unit)) => (self.cast.name_of(unit), unit),
            (None, None) => {
                let cast = self.cast.names();
                let near = crate::diagnostic::nearest(name, &cast).map(|near| format!("did you mean `{near}`? Else "));
                let help = format!(
                    "{}add \"{name}\" = \"marine\" (any unit) under [cast], or begin with `Narrator: `",
                    near.unwrap_or_default()
                );
                return Err(Fault::new(format!("`{name}` is not in the cast")).help(help).about(name));
            }
        };
        if !portrait.is(UnitTraits::PORTRAIT) {
            return Err(Fault::new(format!("{portrait} has no portrait to speak with"))
                .help("choose another unit")
                .about(name));
        }
        Ok((shown, portrait))
    }

    pub(crate) fn step(&mut self, text: &Text) -> Result<Step, Fault> {
        let is_spoken_by_cast = syntax::speech(text).is_some_and(|(name, _)| self.cast.find(name).is_some());
        if let Some(words) = syntax::narration(text)
            && !is_spoken_by_cast
        {
            return self.said_by(None, words).map(Step::Say);
        }
        if let Some(speech) = self.speech(text)? {
            return Ok(Step::Say(speech));
        }
        let Some(direction) = syntax::direction(Words::whole(within_limit(text)?)) else {
            let forms = DIRECTIONS.iter().map(|(form, _)| *form).collect::<Vec<_>>().join("; ");
            let fault = Fault::new(format!("`{}` is neither a spoken line nor a stage direction", brief(text)));
            return Err(fault.help(format!("write one of: {forms}")));
        };
        self.direction(direction, text.span)
    }

    fn direction(&mut self, direction: Direction<'_>, span: Span) -> Result<Step, Fault> {
        Ok(match direction {
            Direction::Wait(time) => Step::Wait(time.read(Time::parse)?),
            Direction::Sound(file) => Step::Sound(span.holding(file.text)),
            Direction::Camera(place) => Step::Camera(self.places.mention(&place, span)),
            Direction::Ping(place) => Step::Ping(self.places.mention(&place, span)),
            Direction::Reveal(place) => Step::Reveal(self.places.mention(&place, span)),
            Direction::Grant(stock) => Step::Grant(stock.read(Stock::parse)?),
            Direction::Spawn { units, place } => {
                let squads = units.read(|units| self.creatable(units, None));
                let place = self.places.mention(&place, span);
                Step::Spawn(squads?, place)
            }
            Direction::Do(verb, units) => {
                let deed = self.verb(verb, span);
                self.deed(deed, units, span)?
            }
            Direction::Piece(piece) => self.piece(piece, span)?,
            Direction::Turn { side, stance } => {
                let roles =
                    [("enemy", Role::Enemy), ("hostile", Role::Enemy), ("ally", Role::Ally), ("friendly", Role::Ally)];
                let side = side.read(|side| self.sides.enlisted(side));
                let (side, role) = Fault::both(side, stance.read(|stance| keyword("stance", stance, &roles)))?;
                Step::Turn(side, role)
            }
            Direction::Switch { name, is_set } => Step::Switch(name.text.to_owned(), is_set),
            Direction::WaitUntil(condition) => Step::WaitUntil(span.holding(self.condition(condition, span)?)),
            Direction::Assign { variable, change, amount } => {
                let (variable, amount) = Fault::both(variable.read(|name| self.variable(name)), self.sum(&amount))?;
                let value = match change {
                    Change::Set => amount,
                    Change::Add => Sum::of(variable).plus(1, &amount),
                    Change::Subtract => Sum::of(variable).plus(-1, &amount),
                };
                Step::Assign(variable, value)
            }
            Direction::Faulty(fault) => return Err(fault),
        })
    }

    fn verb(&mut self, verb: Verb<'_>, span: Span) -> Result<Deed, Fault> {
        match verb {
            Verb::Order(order, to) => Ok(Deed::Order(order, self.places.mention(&to, span))),
            Verb::Teleport(to) => Ok(Deed::Teleport(self.places.mention(&to, span))),
            Verb::Give(side) => side.read(|side| self.sides.enlisted(side)).map(Deed::Give),
            Verb::Kill => Ok(Deed::Kill),
            Verb::Remove => Ok(Deed::Remove),
            Verb::Heal => Ok(Deed::Heal),
            Verb::Invincible(is_on) => Ok(Deed::Invincible(is_on)),
        }
    }

    pub(super) fn deed(&mut self, deed: Result<Deed, Fault>, units: Units<'_>, span: Span) -> Result<Step, Fault> {
        let at = units.at.map(|place| self.places.mention(&place, span));
        let (whos, deed) = Fault::both(self.list(units.list), deed)?;
        let takes_all = matches!(deed, Deed::Order(..) | Deed::Walk(..) | Deed::Invincible(_));
        if takes_all && whos.iter().any(|who| who.count.is_some() && who.member.is_none()) {
            return Err(Fault::new("the game does this to all such units, not to a number of them")
                .help("leave out the number; `at PLACE` after the units picks those who are there")
                .about(&units.list));
        }
        Ok(Step::Do { deed, whos, at })
    }

    /// Splits `UNITS at PLACE`.
    pub(crate) fn located<'a>(&mut self, text: &'a str, span: Span) -> (&'a str, Option<PlaceId>) {
        let units = syntax::units(Words::whole(text));
        (units.list.text, units.at.map(|place| self.places.mention(&place, span)))
    }

    /// Reads units that a trigger is to create.
    pub(crate) fn creatable(&mut self, text: &str, side: Option<SideId>) -> Result<Vec<Squad>, Fault> {
        let squads = self.squads(text, side)?;
        let check = |squad: Squad| {
            if !squad.unit.is(UnitTraits::CREATABLE) {
                let fault = Fault::new(format!("the game cannot create {} during a mission", squad.unit));
                return Err(fault.help("put it on the map from the start, under `units`"));
            }
            if squad.side == SideId::NEUTRAL {
                let fault = Fault::new(format!("the game creates no {} for the neutral side", squad.unit));
                return Err(fault.help(format!("give it a side, as in \"1 player {}\"", squad.unit)));
            }
            Ok(squad)
        };
        Fault::gather(squads.into_iter().map(check))
    }
}
