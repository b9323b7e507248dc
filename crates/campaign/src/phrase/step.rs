//! The steps of a scene: spoken lines and stage directions.

use star_edit_chk::{UnitTraits, UnitType};
use star_edit_triggers::Order;

use super::{Names, Squad, Stock, Time, Who, after, around, before, counted, cuts, keyword, within_limit};
use crate::diagnostic::{Fault, brief};
use crate::plan::{PlaceId, Role, SideId};
use crate::source::{Span, Text};

/// A line of a briefing or a scene.
#[derive(Clone, Debug, Default)]
pub(crate) struct Speech {
    /// The name shown and the portrait. Narration has none.
    pub speaker: Option<(String, UnitType)>,
    pub words: String,
    pub voice: Option<Text>,
    pub time: Option<Time>,
}

/// Something done to units that are on the map.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Deed {
    Order(Order, PlaceId),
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
    Do { deed: Deed, whos: Vec<Who>, at: Option<PlaceId> },
    Grant(Stock),
    Turn(SideId, Role),
    Switch(String, bool),
}

/// Each stage direction with its meaning, for messages and the manual.
pub(crate) const DIRECTIONS: &[(&str, &str)] = &[
    ("NAME: WORDS", "A transmission by a cast member or a unit."),
    ("show WORDS", "Text on the screen, with no speaker."),
    ("wait TIME", "A pause in the scene."),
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
    ("heal UNITS", "Full hit points."),
    ("make UNITS invincible", "Or `vulnerable`."),
    ("grant RESOURCES", "Adds to the player's stock."),
    ("SIDE turns enemy", "Or `ally`."),
    ("set switch NAME", "Or `clear switch NAME`."),
];

/// The longest spoken line, in bytes.
const MAX_LINE_BYTES: usize = 1000;

impl Names {
    /// Reads `Name: words`. Gives `None` for a text with no colon, or with a whole sentence before it.
    pub(crate) fn speech(&self, text: &str) -> Result<Option<Speech>, Fault> {
        let is_name = |name: &str| self.cast.find(name).is_some() || name.split(' ').count() <= 3;
        let Some((name, words)) = text.split_once(": ").filter(|(name, _)| is_name(name.trim())) else {
            return Ok(None);
        };
        self.said_by(Some(name.trim()), words).map(Some)
    }

    pub(crate) fn said_by(&self, name: Option<&str>, words: &str) -> Result<Speech, Fault> {
        if words.len() > MAX_LINE_BYTES {
            return Err(
                Fault::new(format!("this line is longer than {MAX_LINE_BYTES} bytes")).help("make it several lines")
            );
        }
        let speaker = name.filter(|name| !super::same(name, "narrator") || self.cast.find(name).is_some());
        let speaker = speaker.map(|name| self.speaker(name)).transpose()?;
        Ok(Speech { speaker, words: words.trim().to_owned(), ..Speech::default() })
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
        let spoken_by_cast = text.split_once(": ").is_some_and(|(name, _)| self.cast.find(name).is_some());
        if let Some(words) = after(text, "show").filter(|_| !spoken_by_cast) {
            return self.said_by(None, words).map(Step::Say);
        } else if let Some(speech) = self.speech(text)? {
            return Ok(Step::Say(speech));
        }
        self.direction(within_limit(text)?, text.span)?.ok_or_else(|| {
            let forms = DIRECTIONS.iter().map(|(form, _)| *form).collect::<Vec<_>>().join("; ");
            Fault::new(format!("`{}` is neither a spoken line nor a stage direction", brief(text)))
                .help(format!("write one of: {forms}"))
        })
    }

    fn direction(&mut self, text: &str, span: Span) -> Result<Option<Step>, Fault> {
        if let Some((side, role)) = around(text, "turns|becomes") {
            let roles =
                [("enemy", Role::Enemy), ("hostile", Role::Enemy), ("ally", Role::Ally), ("friendly", Role::Ally)];
            return Ok(Some(Step::Turn(self.sides.enlisted(side)?, keyword("stance", role, &roles)?)));
        }
        let Some((verb, rest)) = text.split_once(' ') else { return Ok(None) };
        let rest = rest.trim();
        let needs =
            |example: &str| Fault::new(format!("`{verb}` is incomplete")).help(format!("write it like \"{example}\""));
        let step = match verb.to_ascii_lowercase().as_str() {
            "wait" | "pause" => Step::Wait(Time::parse(rest)?),
            "sound" => Step::Sound(span.holding(rest)),
            "play" => Step::Sound(span.holding(after(rest, "sound").unwrap_or(rest))),
            "camera" => Step::Camera(self.places.mention(after(rest, "to|on|at").unwrap_or(rest), span)),
            "ping" => Step::Ping(self.places.mention(rest, span)),
            "reveal" => Step::Reveal(self.places.mention(rest, span)),
            "grant" => Step::Grant(Stock::parse(rest)?),
            "give" if counted(rest).0.is_some() && Stock::parse(rest).is_ok() => Step::Grant(Stock::parse(rest)?),
            "spawn" | "create" => {
                let (units, place) = around(rest, "at").ok_or_else(|| needs("spawn 4 marine at start"))?;
                Step::Spawn(self.creatable(units, None)?, self.places.mention(place, span))
            }
            verb @ ("set" | "clear") => {
                Step::Switch(after(rest, "switch").ok_or_else(|| needs("set switch Alarm"))?.to_owned(), verb == "set")
            }
            "kill" => self.deed(Deed::Kill, rest, span)?,
            "remove" => self.deed(Deed::Remove, rest, span)?,
            "heal" => self.deed(Deed::Heal, rest, span)?,
            "make" => match (before(rest, "invincible"), before(rest, "vulnerable")) {
                (Some(units), _) => self.deed(Deed::Invincible(true), units, span)?,
                (_, Some(units)) => self.deed(Deed::Invincible(false), units, span)?,
                _ => return Err(needs("make Corvo invincible")),
            },
            "give" => {
                let (units, side) = cuts(rest, "to").pop().ok_or_else(|| needs("give ally marine to player"))?;
                let side = self.sides.enlisted(side)?;
                self.deed(Deed::Give(side), units, span)?
            }
            verb @ ("send" | "move" | "patrol" | "teleport") => {
                // In `X at 30% from A to B to C`, the first `to` is part of the first place.
                let whole = |(left, _): &(&str, &str)| cuts(left, "to").len() >= cuts(left, "from").len();
                let all = cuts(rest, "to");
                let cut = all.iter().find(|cut| whole(cut)).or(all.last());
                let &(units, place) = cut.ok_or_else(|| needs(&format!("{verb} enemy zergling to start")))?;
                let to = self.places.mention(place, span);
                let deed = match verb {
                    "send" => Deed::Order(Order::ATTACK, to),
                    "move" => Deed::Order(Order::MOVE, to),
                    "patrol" => Deed::Order(Order::PATROL, to),
                    _ => Deed::Teleport(to),
                };
                self.deed(deed, units, span)?
            }
            _ => return Ok(None),
        };
        Ok(Some(step))
    }

    fn deed(&mut self, deed: Deed, units: &str, span: Span) -> Result<Step, Fault> {
        let (units, at) = self.located(units, span);
        let whos = self.whos(units)?;
        let takes_all = matches!(deed, Deed::Order(..) | Deed::Invincible(_));
        if takes_all && whos.iter().any(|who| who.count.is_some() && who.member.is_none()) {
            return Err(Fault::new("the game does this to all such units, not to a number of them")
                .help("leave out the number; `at PLACE` after the units picks those who are there")
                .about(units));
        }
        Ok(Step::Do { deed, whos, at })
    }

    /// Splits `UNITS at PLACE`.
    pub(crate) fn located<'a>(&mut self, text: &'a str, span: Span) -> (&'a str, Option<PlaceId>) {
        around(text, "at").map_or((text, None), |(units, place)| (units, Some(self.places.mention(place, span))))
    }

    /// Reads units that a trigger is to create.
    pub(crate) fn creatable(&mut self, text: &str, side: Option<SideId>) -> Result<Vec<Squad>, Fault> {
        let squads = self.squads(text, side)?;
        match squads.iter().find(|squad| squad.side == SideId::NEUTRAL) {
            Some(squad) => Err(Fault::new(format!("the game creates no {} for the neutral side", squad.unit))
                .help(format!("give it a side, as in \"1 player {}\"", squad.unit))),
            None => Ok(squads),
        }
    }
}
