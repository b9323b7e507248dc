//! What the editor provides to triggers that were read from JSON or text.

use star_edit_chk::{StringId, SwitchId, UnitProperties, UnitType};
use star_edit_triggers::input::Host;
use star_edit_triggers::resolve;
use star_edit_triggers::table::Value;

use crate::{Editor, Error};

pub(super) struct EditorHost<'e, 'm>(pub(super) &'e mut Editor<'m>);

impl EditorHost<'_, '_> {
    /// A new name is most often a slip when it is close to one in use. `Wave 1` and `Wave 2` are not.
    fn warn_if_alike(&mut self, noun: &str, name: &str, in_use: &[String]) {
        if let Some(alike) = in_use.iter().find(|known| resolve::resembles(name, known)) {
            self.0.note(format!("Warning: the new {noun} {name:?} resembles {alike:?}, which is another {noun}."));
        }
    }
}

impl Host for EditorHost<'_, '_> {
    type Error = Error;

    fn text(&mut self, text: &str) -> Result<StringId, Error> {
        self.0.intern(text)
    }

    fn switch(&mut self, name: &str) -> Result<SwitchId, Error> {
        let scenario = self.0.scenario();
        // An earlier entry of the same draft may have brought it in.
        if let Ok(Some(switch)) = resolve::switch(scenario, &star_edit_chk::text::escape(name)) {
            return Ok(switch);
        }
        let in_use = (0..SwitchId::COUNT as u32).filter_map(|index| scenario.switch_name(SwitchId(index)));
        let in_use: Vec<String> = in_use.map(Into::into).collect();
        let switch = self.0.switch(name)?;
        self.warn_if_alike("switch", name, &in_use);
        Ok(switch)
    }

    fn counter(&mut self, name: &str) -> Result<UnitType, Error> {
        let (units, in_use): (Vec<UnitType>, Vec<String>) = self.0.counters().unzip();
        let wanted = resolve::fold(name);
        let folded = || in_use.iter().position(|known| !wanted.is_empty() && resolve::fold(known) == wanted);
        if let Some(position) = in_use.iter().position(|known| known == name).or_else(folded) {
            return Ok(units[position]);
        }
        let unit = self.0.counter(name)?;
        self.warn_if_alike("counter", name, &in_use);
        Ok(unit)
    }

    fn property_slot(&mut self, properties: UnitProperties) -> Result<u32, Error> {
        self.0.property_slot(properties)
    }

    fn sound_ms(&mut self, path: &str) -> Option<u32> {
        self.0.sound_info(path).map(|info| info.duration_ms)
    }

    fn reserve(&mut self, used: Value) {
        match used {
            Value::Switch(switch) if (switch.0 as usize) < SwitchId::COUNT => self.0.reserve_switch(switch),
            Value::Properties(slot @ 1..=64) => self.0.reserve_property_slot(slot),
            Value::Unit(unit) if unit.is_type() => self.0.handed_out.units.push(unit),
            _ => {}
        }
    }
}
