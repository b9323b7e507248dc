//! Phrases that name units: `8 zergling`, `enemy buildings`, `Corvo`.

use star_edit_chk::{UnitTraits, UnitType};
use star_edit_triggers::resolve;

use super::{Names, after, counted, find, same};
use crate::diagnostic::{Fault, nearest};
use crate::plan::SideId;
use crate::syntax::Words;

/// Whose units a phrase means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Unsaid,
    Side(SideId),
    Hostile,
}

/// Units as a phrase names them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Who {
    pub count: Option<u32>,
    pub owner: Owner,
    pub unit: UnitType,
    /// The cast member, if it is one.
    pub member: Option<usize>,
}

/// Units to be placed or created.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Squad {
    pub side: SideId,
    pub unit: UnitType,
    pub count: u32,
    pub member: Option<usize>,
}

/// The most units of one type in one phrase: what one trigger action can create.
const MAX_SQUAD: u32 = 255;

/// The types that one unit passes through as it sieges or morphs.
pub(crate) fn forms(unit: UnitType) -> Vec<UnitType> {
    unit.forms()
}

impl Names {
    /// Reads a list. A side holds for the items after it too.
    pub(crate) fn whos(&mut self, text: &str) -> Result<Vec<Who>, Fault> {
        self.list(Words::whole(text))
    }

    pub(super) fn list(&mut self, words: Words<'_>) -> Result<Vec<Who>, Fault> {
        let mut whos = Fault::gather(words.list().into_iter().map(|item| item.read(|item| self.who(item))))?;
        for index in 1..whos.len() {
            if whos[index].owner == Owner::Unsaid {
                whos[index].owner = whos[index - 1].owner;
            }
        }
        if whos.is_empty() {
            return Err(Fault::new("no unit is named").help("write units like \"8 zergling, 2 hydralisk\""));
        }
        Ok(whos)
    }

    pub(crate) fn who(&mut self, text: &str) -> Result<Who, Fault> {
        let mut rest = text;
        while let (None, Some(shorter)) = (self.cast.find(rest), after(rest, "the|all|every|any|a|an")) {
            rest = shorter;
        }
        let (count, rest) = counted(rest);
        if count == Some(0) {
            return Err(Fault::new(format!("`{text}` is no unit at all"))
                .help("give a count of at least 1")
                .about(text));
        }
        // A side may be called `protoss`, and a character `Enemy Number One`.
        let (owner, rest) = match self.owner(rest) {
            Some((owner, name)) if self.cast.find(rest).is_none() && !self.is_unit_name(rest, name) => (owner, name),
            _ => (Owner::Unsaid, rest),
        };
        let member = self.cast.find(rest);
        let unit = match member {
            Some(member) => self.cast.embody(member)?,
            None => self.unit(rest)?,
        };
        Ok(Who { count, owner, unit, member })
    }

    fn is_unit_name(&self, whole: &str, without_side: &str) -> bool {
        self.known_unit(whole).is_some() && self.known_unit(without_side).is_none()
    }

    fn owner<'a>(&self, text: &'a str) -> Option<(Owner, &'a str)> {
        if let Some(rest) = after(text, "hostile|enemies|enemies'") {
            return Some((Owner::Hostile, rest));
        }
        self.sides.leading(text).filter(|(_, rest)| !rest.is_empty()).map(|(side, rest)| (Owner::Side(side), rest))
    }

    /// A unit type or class, by a stock name or one from `names`, singular or plural.
    pub(crate) fn known_unit(&self, name: &str) -> Option<UnitType> {
        let is = |words: &str| words.split('|').any(|word| same(word, name));
        if is("army|units|troops|forces|men") {
            return Some(UnitType::MEN);
        } else if is("base|bases|buildings|structures") {
            return Some(UnitType::BUILDINGS);
        }
        let singular = name.strip_suffix("ies").map(|stem| format!("{stem}y"));
        let spellings = [singular.as_deref(), Some(name), name.strip_suffix('s'), name.strip_suffix("es")];
        // The resolver would take a lone number for a unit's id.
        let names = spellings.into_iter().flatten().filter(|name| name.contains(char::is_alphabetic));
        names.into_iter().find_map(|name| self.cast.renamed(name).or_else(|| find(name)))
    }

    fn unit(&self, name: &str) -> Result<UnitType, Fault> {
        if !name.contains(char::is_alphabetic) {
            return Err(Fault::new(format!("`{name}` names no unit"))
                .help("write units like \"8 zergling, 2 hydralisk\"")
                .about(name));
        }
        let error = match self.known_unit(name).map_or_else(|| resolve::named(name), Ok) {
            Ok(unit) => return Ok(unit),
            Err(error) => error,
        };
        let fault = Fault::new(&error).about(name);
        let cast = self.cast.names();
        let sides = self.sides.names();
        let first_word = name.split_once(' ').map(|(word, _)| word);
        Err(if let Some(member) = nearest(name, &cast) {
            fault.help(format!("did you mean the cast member `{member}`?"))
        } else if let Some(side) = first_word.and_then(|word| nearest(word, &sides)) {
            fault.help(format!("did you mean the side `{side}`? A number comes before the side"))
        } else if error.nearest().is_empty() {
            fault.help("a name of your own must be in [cast] first, as in `Corvo = \"marine\"`")
        } else {
            fault
        })
    }

    /// Reads units to put on the map. Those with no side in the phrase go to `side`, or else to the side of their race.
    pub(crate) fn squads(&mut self, text: &str, side: Option<SideId>) -> Result<Vec<Squad>, Fault> {
        let whos = self.whos(text)?;
        Fault::gather(whos.iter().map(|who| self.squad(who, side)))
    }

    pub(crate) fn squad(&mut self, who: &Who, side: Option<SideId>) -> Result<Squad, Fault> {
        let (unit, count) = (who.unit, who.count.unwrap_or(1));
        if !(unit.is(UnitTraits::CREATABLE) || unit.is(UnitTraits::HERO) || unit.is_door_or_trap()) {
            let fault = Fault::new(format!("`{unit}` cannot be put on the map"));
            return Err(fault.help("name an ordinary unit or building, such as marine or hatchery"));
        } else if count > MAX_SQUAD {
            return Err(Fault::new(format!("{count} of {unit} is more than {MAX_SQUAD}")).help("make several groups"));
        } else if who.member.is_some() && count > 1 {
            return Err(Fault::new(format!("there is only one {}", self.cast.name_of(unit))));
        }
        let side = match who.owner {
            _ if unit.is_resource() => SideId::NEUTRAL,
            Owner::Side(side) => side,
            Owner::Hostile => SideId::ENEMY,
            Owner::Unsaid => side.unwrap_or_else(|| self.sides.of_race(unit)),
        };
        self.sides.enlist(side);
        Ok(Squad { side, unit, count, member: who.member })
    }
}
