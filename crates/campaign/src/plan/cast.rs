//! Characters, and the unit types that stand for them on the map.

use std::collections::BTreeMap;

use star_edit_chk::UnitType;

use super::Notes;
use crate::diagnostic::Fault;
use crate::format;
use crate::phrase::{find, letters, lookup, same};
use crate::source::Text;

/// The most members of a cast.
pub const MAX_CAST: usize = 200;

/// Triggers tell units apart only by type, so a character needs a type that no ordinary unit has: a hero's.
const HERO_FORMS: &[(u16, &[u16])] = &[
    (0, &[20]),
    (1, &[99, 100, 16]),
    (2, &[19]),
    (3, &[17]),
    (5, &[23]),
    (8, &[21]),
    (9, &[22]),
    (12, &[29, 28]),
    (32, &[10]),
    (37, &[54]),
    (38, &[53]),
    (39, &[48]),
    (42, &[57]),
    (43, &[55]),
    (44, &[56]),
    (45, &[49]),
    (46, &[52]),
    (50, &[104, 51]),
    (61, &[74, 75]),
    (65, &[77]),
    (66, &[78]),
    (67, &[79]),
    (68, &[76]),
    (70, &[80, 88]),
    (71, &[86]),
    (72, &[82]),
    (83, &[81]),
];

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
        let is_own = |unit: UnitType| unit == member.portrait && unit.is(star_edit_chk::UnitTraits::HERO);
        find(name).is_none_or(is_own).then_some(index)
    }

    pub(crate) fn portrait(&self, member: usize) -> (String, UnitType) {
        (self.members[member].name.value.clone(), self.members[member].portrait)
    }

    /// The type that stands for a member on this map.
    pub(crate) fn embody(&mut self, index: usize) -> Result<UnitType, Fault> {
        let member = &self.members[index];
        if let Some(body) = member.body {
            return Ok(body);
        }
        let heroes =
            HERO_FORMS.iter().find(|(unit, _)| *unit == member.portrait.0).map_or(&[][..], |(_, heroes)| heroes);
        let mut choices = heroes.iter().copied().map(UnitType).chain([member.portrait]);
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

    /// What the player knows this type as.
    pub(crate) fn name_of(&self, unit: UnitType) -> String {
        let own = self.embodied_as(unit).map(|member| &member.name).or(self.renamed.get(&unit));
        own.map_or_else(|| stock_name(unit), |name| name.value.clone())
    }
}

/// A stock name without its race and its form: `Siege Tank`.
fn stock_name(unit: UnitType) -> String {
    let name = unit.to_string();
    let name = ["Terran ", "Zerg ", "Protoss "].iter().find_map(|race| name.strip_prefix(race)).unwrap_or(&name);
    name.split(" (").next().unwrap_or(name).to_owned()
}
