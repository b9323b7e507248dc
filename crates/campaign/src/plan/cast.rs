//! Characters, and the unit types that stand for them on the map.

use std::collections::BTreeMap;

use star_edit_chk::{UnitTraits, UnitType};

use super::Notes;
use crate::diagnostic::Fault;
use crate::format;
use crate::phrase::{find, letters, lookup, same};
use crate::source::Text;
use crate::wording::stock_name;

/// The most members of a cast.
pub const MAX_CAST: usize = 200;

#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub name: Text,
    pub written: format::Character,
    portrait: UnitType,
    /// Its type on the map, once the mission has needed one.
    pub body: Option<UnitType>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cast {
    pub members: Vec<Member>,
    pub renamed: BTreeMap<UnitType, Text>,
}

impl Cast {
    pub(crate) fn new(layers: [&format::Shared; 2], notes: &mut Notes) -> Self {
        let mut cast = Self::default();
        for (name, written) in layers.iter().flat_map(|layer| &layer.cast.0) {
            if cast.members.len() == MAX_CAST {
                notes.add(Fault::new(format!("the cast has more than {MAX_CAST} members")), name.span);
                break;
            }
            let portrait = notes.phrase(&written.unit, lookup).unwrap_or_default();
            for (number, range) in
                [(&written.hp, 1..=100_000), (&written.shields, 0..=65_535), (&written.armor, 0..=255)]
            {
                number.iter().for_each(|number| _ = notes.within(number, range.clone()));
            }
            cast.members.retain(|member| !same(&member.name, name));
            cast.members.push(Member { name: name.clone(), written: written.clone(), portrait, body: None });
        }
        for (unit, name) in layers.iter().flat_map(|layer| &layer.names.0) {
            cast.renamed.extend(notes.phrase(unit, lookup::<UnitType>).map(|unit| (unit, name.clone())));
        }
        cast
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        let words = self.members.iter().filter_map(|member| member.name.rsplit_once(' ').map(|(_, last)| last));
        self.members.iter().map(|member| member.name.as_str()).chain(words).collect()
    }

    /// By the whole name, or by a word of it that no other member shares and that names no unit.
    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        letters(name).next()?;
        let all = || self.members.iter().enumerate();
        if let Some((whole, _)) = all().find(|(_, member)| same(&member.name, name)) {
            return Some(whole);
        }
        let mut partial = all().filter(|(_, member)| member.name.split(' ').any(|word| same(word, name)));
        let (index, member) = partial.next().filter(|_| partial.next().is_none())?;
        let is_own = |unit: UnitType| unit == member.portrait && unit.is(UnitTraits::HERO);
        find(name).is_none_or(is_own).then_some(index)
    }

    pub(crate) fn portrait(&self, member: usize) -> (String, UnitType) {
        (self.members[member].name.value.clone(), self.members[member].portrait)
    }

    /// The portrait that a member speaks with: that of its type on the map, if it is there.
    pub(crate) fn face(&self, member: usize) -> UnitType {
        let member = &self.members[member];
        member.body.filter(|body| body.is(UnitTraits::PORTRAIT)).unwrap_or(member.portrait)
    }

    /// The type that stands for a member on this map. Triggers tell units apart only by type, so a character needs one
    /// that no ordinary unit has: a hero's, if there is one.
    pub(crate) fn embody(&mut self, index: usize) -> Result<UnitType, Fault> {
        let member = &self.members[index];
        if let Some(body) = member.body {
            return Ok(body);
        }
        let heroes = member.portrait.hero_forms().iter().copied().filter(|hero| hero.is(UnitTraits::CREATABLE));
        let mut choices = heroes.chain([member.portrait]);
        let Some(body) = choices.find(|&unit| self.embodied_as(unit).is_none()) else {
            let fault = Fault::new(format!(
                "{} and {} cannot both be a {}",
                *member.name,
                self.name_of(member.portrait),
                member.portrait
            ));
            return Err(fault.help("triggers tell characters apart by their unit, so give one of them another"));
        };
        self.members[index].body = Some(body);
        Ok(body)
    }

    pub(crate) fn embodied_as(&self, unit: UnitType) -> Option<&Member> {
        self.members.iter().find(|member| member.body == Some(unit))
    }

    /// The type that `names` gave this name to.
    pub(crate) fn renamed(&self, name: &str) -> Option<UnitType> {
        self.renamed.iter().find(|(_, new)| same(new, name)).map(|(&unit, _)| unit)
    }

    /// The name that the cast or `names` gives to a type.
    pub(crate) fn own_name(&self, unit: UnitType) -> Option<&Text> {
        self.embodied_as(unit).map(|member| &member.name).or(self.renamed.get(&unit))
    }

    /// What the author knows this type as.
    pub(crate) fn name_of(&self, unit: UnitType) -> String {
        self.own_name(unit).map_or_else(|| stock_name(unit), |name| name.value.clone())
    }
}
