//! Names that a map adds: those of its units, forces, locations and switches.

use std::borrow::Cow;

use star_edit_chk::text::{escape, plain, unescape};
use star_edit_chk::{Force, LocationId, Named, Scenario, SwitchId, UnitType};

use super::{NameError, candidates, find, fold, folds_to, number};
use crate::Group;

type OwnNames<'a, T> = Vec<(T, Cow<'a, str>)>;

/// The values that the map calls `text`. An exact match hides those that need folding.
fn called<T: Copy>(names: &OwnNames<'_, T>, text: &str) -> Vec<T> {
    let those = |test: &dyn Fn(&str) -> bool| -> Vec<T> {
        names.iter().filter(|(_, name)| test(name)).map(|(value, _)| *value).collect()
    };
    let text = unescape(text);
    let exact = those(&|name| name == text);
    let wanted = fold(&text);
    if exact.is_empty() { those(&|name| folds_to(name, &wanted)) } else { exact }
}

/// The one value that the map calls `text`, if there is any.
fn only<T: Named>(noun: &'static str, names: &OwnNames<'_, T>, text: &str) -> Result<Option<T>, NameError> {
    match called(names, text)[..] {
        [] => Ok(None),
        [value] => Ok(Some(value)),
        ref several => {
            Err(NameError::ambiguous(noun, text, several.iter().filter_map(|v| v.identifier()).map(Into::into)))
        }
    }
}

fn unknown<T: Named>(noun: &'static str, names: &OwnNames<'_, T>, text: &str) -> NameError {
    let own = names.iter().map(|(_, name)| (plain(name), plain(name)));
    NameError::unknown(noun, text, candidates::<T>().map(|(spelling, name)| (spelling.into(), name.into())).chain(own))
}

/// Finds a unit type or class. The game's full names come first, then the map's own names, then short aliases.
///
/// # Errors
/// If no unit has that name, or the map gives it to several.
pub fn unit(scenario: &Scenario<'_>, text: &str) -> Result<UnitType, NameError> {
    let stock = find::<UnitType>(text);
    let wanted = fold(text);
    let is_full_name = |unit: &UnitType| {
        let full = unit.facts().into_iter().flat_map(|facts| [facts.identifier, facts.name, facts.editor_name]);
        number(text).is_some() || full.into_iter().any(|name| folds_to(name, &wanted))
    };
    if let Some(unit) = stock.filter(is_full_name) {
        return Ok(unit);
    }
    let names = unit_names(scenario);
    only("unit", &names, text)?.or(stock).ok_or_else(|| unknown("unit", &names, text))
}

fn unit_names<'a>(scenario: &'a Scenario<'_>) -> OwnNames<'a, UnitType> {
    UnitType::types().filter_map(|unit| Some((unit, scenario.unit_name(unit)?))).collect()
}

fn force_names<'a, T: From<Force>>(scenario: &'a Scenario<'_>) -> OwnNames<'a, T> {
    Force::all().iter().filter_map(|&force| Some((force.into(), scenario.force_name(force)?))).collect()
}

fn stock_or_force<T: Named + From<Force>>(
    noun: &'static str,
    scenario: &Scenario<'_>,
    text: &str,
) -> Result<T, NameError> {
    find(text).map_or_else(
        || {
            let names = force_names(scenario);
            only(noun, &names, text)?.ok_or_else(|| unknown(noun, &names, text))
        },
        Ok,
    )
}

/// Finds a force by its stock name, its number from 0, or the name that the map gives it.
///
/// # Errors
/// If no force has that name, or several do.
pub fn force(scenario: &Scenario<'_>, text: &str) -> Result<Force, NameError> {
    stock_or_force("force", scenario, text)
}

/// Finds a player or group. A force also goes by the name that the map gives it.
///
/// # Errors
/// If no group has that name, or several forces do.
pub fn group(scenario: &Scenario<'_>, text: &str) -> Result<Group, NameError> {
    stock_or_force("player", scenario, text)
}

/// As [`group`], for the owner of a trigger. Here a force that the map calls "Allies" or "Foes" wins over the group
/// of that name, which would run nothing. The identifier, such as `ALLIES`, always means the group.
///
/// # Errors
/// As [`group`].
pub fn owner(scenario: &Scenario<'_>, text: &str) -> Result<Group, NameError> {
    let group = group(scenario, text)?;
    if group.runs_triggers() || number(text).is_some() || group.identifier() == Some(text.trim()) {
        return Ok(group);
    }
    Ok(only("player", &force_names(scenario), text)?.unwrap_or(group))
}

/// The locations with exactly this name, in slot order.
pub(crate) fn locations_called(scenario: &Scenario<'_>, text: &str) -> Vec<LocationId> {
    let text = unescape(text);
    let has_name = |id: &LocationId| scenario.location_name(*id).is_some_and(|name| name == text);
    scenario.locations().map(|(id, _)| id).filter(has_name).collect()
}

/// Finds a location by its exact name, or else by its slot, counted from 1: `3` or `#3`. Slot 64 always answers to
/// `Anywhere`, unless another location has that name.
///
/// # Errors
/// If there is no such location, or several have that name.
pub fn location(scenario: &Scenario<'_>, text: &str) -> Result<LocationId, NameError> {
    match locations_called(scenario, text)[..] {
        [] => {}
        [id] => return Ok(id),
        ref several => {
            return Err(NameError::ambiguous("location", text, several.iter().map(|id| format!("#{}", id.0))));
        }
    }
    // Lists show an unnamed location as a word and its slot in brackets, such as `(unbenannt #3)`.
    let listed = text.strip_prefix('(').and_then(|text| text.strip_suffix(')')?.rsplit_once('#'));
    let slot = listed.map_or_else(|| text.strip_prefix('#').unwrap_or(text), |(_, slot)| slot);
    let by_slot = if text == "Anywhere" { Some(LocationId::ANYWHERE) } else { number(slot).map(LocationId) };
    by_slot.filter(|&id| scenario.location(id).is_some()).ok_or_else(|| {
        let name =
            |id: LocationId| scenario.location_name(id).map_or(format!("#{}", id.0), |name| escape(&name).into());
        let names: Vec<String> = scenario.locations().map(|(id, _)| name(id)).collect();
        NameError::unknown("location", text, names.iter().map(|name| (name, name))).listing(&names)
    })
}

/// The switch that `text` gives by position: a bare number counts from 0, and `Switch 3` from 1.
pub(crate) fn switch_position(text: &str) -> Option<u32> {
    let counted_from_one = || number(fold(text).strip_prefix("switch")?).map(|number| number.wrapping_sub(1));
    number(text).or_else(counted_from_one)
}

/// Finds a switch. `Switch 3` is always the third, and a bare number counts from 0, as the file does. Anything else
/// is a name that the map gives. The result is `None` for a name that no switch has yet.
///
/// # Errors
/// If a position is out of range, the name is blank, or several switches have it.
pub fn switch(scenario: &Scenario<'_>, text: &str) -> Result<Option<SwitchId>, NameError> {
    let refused =
        || NameError::unknown::<&str>("switch", text, []).with_advice("give a name, or \"Switch 1\" to \"Switch 256\"");
    match switch_position(text) {
        Some(index) if (index as usize) < SwitchId::COUNT => return Ok(Some(SwitchId(index))),
        Some(_) => return Err(refused()),
        None => {}
    }
    match called(&switch_names(scenario), text)[..] {
        [] if !text.contains(char::is_alphabetic) => Err(refused()),
        [] => Ok(None),
        [id] => Ok(Some(id)),
        ref several => Err(NameError::ambiguous("switch", text, several.iter().map(|id| format!("\"{id}\"")))),
    }
}

/// As [`switch`], where a new name is a mistake.
///
/// # Errors
/// Those of [`switch`], and if no switch has that name.
pub fn existing_switch(scenario: &Scenario<'_>, text: &str) -> Result<SwitchId, NameError> {
    switch(scenario, text)?.ok_or_else(|| {
        let names = switch_names(scenario).into_iter().filter(|(_, name)| switch_position(name).is_none());
        NameError::unknown("switch", text, names.map(|(_, name)| (name.clone(), name)))
    })
}

pub(crate) fn switch_names<'a>(scenario: &'a Scenario<'_>) -> OwnNames<'a, SwitchId> {
    (0..SwitchId::COUNT as u32).map(SwitchId).filter_map(|id| Some((id, scenario.switch_name(id)?))).collect()
}
