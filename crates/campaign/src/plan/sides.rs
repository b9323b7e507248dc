//! The sides of a mission, and the player slots that they take.

use std::ops::Index;

use star_edit_chk::{Color, Force, Player, Race, UnitTraits, UnitType};
use star_edit_triggers::Group;

use super::Notes;
use crate::diagnostic::Fault;
use crate::format;
use crate::phrase::{after, keyword, lookup, same};
use crate::source::{Span, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SideId(usize);

impl SideId {
    pub(crate) const NEUTRAL: Self = Self(0);
    pub(crate) const PLAYER: Self = Self(1);
    pub(crate) const ENEMY: Self = Self(2);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Human,
    Enemy,
    Ally,
    Captive,
    Neutral,
}

#[derive(Clone, Debug)]
pub(crate) struct Side {
    pub name: String,
    pub span: Span,
    pub role: Role,
    pub race: Option<Race>,
    pub color: Option<Color>,
    pub force: Option<Force>,
    pub fights: Vec<SideId>,
    /// Whether it takes part in this mission.
    pub active: bool,
    title: Option<String>,
}

impl Side {
    fn new(name: &str, role: Role, span: Span) -> Self {
        let active = matches!(role, Role::Human | Role::Neutral);
        Self {
            name: name.to_owned(),
            span,
            role,
            race: None,
            color: None,
            force: None,
            fights: Vec::new(),
            active,
            title: None,
        }
    }

    pub(crate) fn title(&self) -> String {
        self.title.clone().unwrap_or_else(|| super::capitalized(&self.name))
    }

    pub(crate) fn force(&self) -> Force {
        self.force.unwrap_or(match self.role {
            Role::Human => Force::FORCE_1,
            Role::Enemy => Force::FORCE_2,
            Role::Ally => Force::FORCE_3,
            Role::Captive | Role::Neutral => Force::FORCE_4,
        })
    }

    pub(crate) fn is_computer(&self) -> bool {
        matches!(self.role, Role::Enemy | Role::Ally)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Sides {
    list: Vec<Side>,
    /// How many people may play. All of them are the side `player`.
    humans: u32,
}

/// The most humans in a mission. The eighth slot is the enemy's.
pub const MAX_HUMANS: u32 = 7;

impl Sides {
    /// The campaign's sides come before the mission's, so that each keeps its slot from mission to mission.
    pub(crate) fn new(campaign: &format::Shared, mission: &format::Mission, notes: &mut Notes) -> Self {
        let first = [("neutral", Role::Neutral), ("player", Role::Human), ("enemy", Role::Enemy)];
        let humans = mission.shared.humans.as_ref().or(campaign.humans.as_ref());
        let mut sides = Self {
            list: first.map(|(name, role)| Side::new(name, role, mission.title.span)).into(),
            humans: humans.map_or(1, |humans| notes.within(humans, 1..=MAX_HUMANS)),
        };
        let declared = || campaign.sides.0.iter().chain(&mission.shared.sides.0);
        let unwritten = ["ally", "captives"].map(|name| mission.title.span.holding::<String>(name));
        let names = campaign.sides.0.iter().map(|(name, _)| name).chain(&unwritten);
        for name in names.chain(mission.shared.sides.0.iter().map(|(name, _)| name)).take(64) {
            if sides.find(name).is_err() {
                let role = keyword("role", name, ROLES).unwrap_or(Role::Enemy);
                sides.list.push(Side::new(name, role, name.span));
            }
        }
        for (name, side) in declared() {
            if let Some(id) = notes.phrase(name, |name| sides.find(name)) {
                sides.declare(id, name, side, notes);
            }
        }
        sides
    }

    fn declare(&mut self, id: SideId, name: &Text, written: &format::Side, notes: &mut Notes) {
        let fights =
            written.fights.iter().filter_map(|name| notes.phrase(name, |name| self.find(name))).collect::<Vec<_>>();
        let side = &mut self.list[id.0];
        side.span = name.span;
        side.fights.extend(fights);
        let races = [("terran", Race::TERRAN), ("zerg", Race::ZERG), ("protoss", Race::PROTOSS)];
        side.race = notes.optional(&written.race, |race| keyword("race", race, &races)).or(side.race);
        side.color = notes.optional(&written.color, lookup).or(side.color);
        side.title = written.title.as_ref().map(|title| title.value.clone()).or(side.title.take());
        side.force = written.force.as_ref().map(|force| Force(notes.within(force, 1..=4) as u8 - 1)).or(side.force);
        let role = notes.optional(&written.role, |role| match side.role {
            Role::Human | Role::Neutral => Err(Fault::new(format!("the role of `{}` is fixed", side.name))),
            _ => keyword("role", role, ROLES),
        });
        side.role = role.unwrap_or(side.role);
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        self.list.iter().map(|side| side.name.as_str()).collect()
    }

    pub(crate) fn find(&self, name: &str) -> Result<SideId, Fault> {
        let name = after(name, "the").unwrap_or(name);
        let found = self.list.iter().position(|side| same(&side.name, name)).map(SideId);
        let own = || ["your", "own", "my", "human"].iter().any(|word| same(word, name)).then_some(SideId::PLAYER);
        found.or_else(own).ok_or_else(|| Fault::unknown("side", name, self.names()))
    }

    /// The side that a text begins with, possessive or not, and the rest of the text.
    pub(crate) fn leading<'a>(&self, text: &'a str) -> Option<(SideId, &'a str)> {
        let ends = text.match_indices(' ').map(|(at, _)| at).chain([text.len()]).take(4);
        ends.collect::<Vec<_>>().into_iter().rev().find_map(|end| {
            let (name, rest) = text.split_at(end);
            let name = name.strip_suffix("'s").or(name.strip_suffix("’s")).unwrap_or(name);
            Some((self.find(name).ok()?, rest.trim()))
        })
    }

    /// What a side's home is called as a place.
    pub(crate) fn home_name(&self, id: SideId) -> &str {
        if id == SideId::PLAYER { "start" } else { &self[id].name }
    }

    pub(crate) fn enlist(&mut self, id: SideId) {
        self.list[id.0].active = true;
    }

    /// Finds a side and makes it take part.
    pub(crate) fn enlisted(&mut self, name: &str) -> Result<SideId, Fault> {
        self.find(name).inspect(|&id| self.enlist(id))
    }

    /// Gives a side the race of `unit`, unless it has one.
    pub(crate) fn suggest_race(&mut self, id: SideId, unit: UnitType) {
        let race = &mut self.list[id.0].race;
        *race = race.or(race_of(unit));
    }

    pub(crate) fn race(&self, id: SideId) -> Race {
        self[id].race.unwrap_or_else(|| match self[id].role {
            Role::Enemy => Race::ZERG,
            Role::Ally | Role::Captive => self.race(SideId::PLAYER),
            Role::Human | Role::Neutral => Race::TERRAN,
        })
    }

    /// Who gets a unit whose side is not given: the first side of its race.
    pub(crate) fn of_race(&self, unit: UnitType) -> SideId {
        let fights = unit.is(UnitTraits::MEN) || unit.is(UnitTraits::BUILDING);
        let Some(race) = race_of(unit).filter(|_| fights) else { return SideId::NEUTRAL };
        self.ids().skip(1).find(|&id| self.race(id) == race && self[id].role != Role::Captive).unwrap_or(SideId::ENEMY)
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = SideId> + use<> {
        (0..self.list.len()).map(SideId)
    }

    /// The sides in play that take a player slot.
    pub(crate) fn playing(&self) -> impl Iterator<Item = SideId> {
        self.ids().skip(1).filter(|&id| self[id].active)
    }

    pub(crate) fn humans(&self) -> u32 {
        self.humans
    }

    /// The slot of a side, or that of the first human. Several humans need the room, so idle sides then keep none.
    pub(crate) fn player(&self, id: SideId) -> Player {
        match id {
            SideId::NEUTRAL => Player::PLAYER_12,
            SideId::PLAYER => Player::PLAYER_1,
            _ if self.humans == 1 => Player(id.0 as u8 - 1),
            _ => Player(self.humans as u8 - 1 + self.playing().filter(|&other| other < id).count() as u8),
        }
    }

    /// Whose start location marks a side's home. `enemy` has a home even where it is idle and another side has its slot.
    pub(crate) fn start_owner(&self, id: SideId) -> Player {
        if self.humans > 1 && !self[id].active { Player::PLAYER_8 } else { self.player(id) }
    }

    /// Every slot of a side.
    pub(crate) fn players(&self, id: SideId) -> Vec<Player> {
        if id == SideId::PLAYER { (0..self.humans as u8).map(Player).collect() } else { vec![self.player(id)] }
    }

    /// What triggers call a side.
    pub(crate) fn group(&self, id: SideId) -> Group {
        if id == SideId::PLAYER && self.humans > 1 { self[id].force().into() } else { self.player(id).into() }
    }

    pub(crate) fn of_player(&self, player: Player) -> Option<SideId> {
        if player.index() < self.humans as usize {
            return Some(SideId::PLAYER);
        }
        self.ids().find(|&id| self[id].active && self.player(id) == player)
    }

    /// The game needs a computer to play against, and has eight slots.
    pub(crate) fn finish(&mut self, notes: &mut Notes) {
        if !self.playing().any(|id| self[id].is_computer()) {
            self.enlist(SideId::ENEMY);
        }
        for id in self.playing().filter(|&id| self.player(id).index() >= 8) {
            let fault = Fault::new(format!("the side `{}` would need a ninth player slot", self[id].name));
            let help = match self.humans {
                1 => "a campaign has at most 8 sides; declare the ones in use first",
                _ => "each human takes a slot too, so lower `humans` or use fewer sides",
            };
            notes.add(fault.help(help), self[id].span);
        }
        // Triggers know the humans by their force.
        let party = self[SideId::PLAYER].force();
        for id in self.playing().filter(|&id| self.humans > 1 && id != SideId::PLAYER && self[id].force() == party) {
            let fault = Fault::new(format!("the side `{}` cannot share a force with several humans", self[id].name));
            notes.add(fault.help("give it another `force`; an ally is friendly in any"), self[id].span);
        }
    }
}

const ROLES: &[(&str, Role)] = &[
    ("enemy", Role::Enemy),
    ("ally", Role::Ally),
    ("captive", Role::Captive),
    ("allies", Role::Ally),
    ("captives", Role::Captive),
];

fn race_of(unit: UnitType) -> Option<Race> {
    unit.facts().map(|facts| facts.race).filter(|race| [Race::ZERG, Race::TERRAN, Race::PROTOSS].contains(race))
}

impl Index<SideId> for Sides {
    type Output = Side;

    fn index(&self, id: SideId) -> &Side {
        &self.list[id.0]
    }
}
