//! Every place that holds a string id.

use std::mem::offset_of;

use crate::scenario::whole_records;
use crate::{
    Force, LocationId, Scenario, StringId, SwitchId, Tag, TitleAndDescription, TriggerList, TriggerRecord, U16,
    UnitSettings, UnitType,
};

/// What a string is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StringHolder {
    /// The map's title.
    Title,
    /// The map's description.
    Description,
    /// A force's name.
    Force(Force),
    /// A location's name, which only editors show.
    Location(LocationId),
    /// A unit type's name.
    Unit(UnitType),
    /// A switch's name, which only editors show.
    Switch(SwitchId),
    /// A path in the editors' list of sounds.
    SoundList,
    /// An action's text, with the index of its record.
    Text(TriggerList, usize),
    /// A Comment action's text, with the index of its trigger.
    Comment(usize),
    /// An action's sound path, with the index of its record.
    Sound(TriggerList, usize),
    /// A number in the text or sound field of an action that does not read it. It may be a string id or other data,
    /// so keep the string and leave the field alone.
    Stray(TriggerList, usize),
}

impl StringHolder {
    /// Whether the field is known to be a string id.
    pub fn is_certain(self) -> bool {
        !matches!(self, Self::Stray(..))
    }
}

/// One field that holds a string id other than 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct StringUse {
    /// The id, which need not be inside the table.
    pub id: StringId,
    /// The field.
    pub holder: StringHolder,
}

impl TriggerRecord {
    /// Visits the string ids in all 64 action slots, whether or not the game reaches them.
    pub fn visit_string_uses(&self, list: TriggerList, index: usize, mut visit: impl FnMut(StringUse)) {
        use {StringHolder as Holder, TriggerList as List};
        for action in &self.actions {
            if action.text.get() != 0 {
                let holder = match (list, action.id) {
                    (List::Triggers, 47) => Holder::Comment(index),
                    (List::Triggers, 7 | 9 | 12 | 17..=21 | 33..=37 | 41) | (List::Briefing, 3 | 4 | 8) => {
                        Holder::Text(list, index)
                    }
                    _ => Holder::Stray(list, index),
                };
                visit(StringUse { id: action.text.into(), holder });
            }
            if action.sound.get() != 0 {
                let holder = match (list, action.id) {
                    (List::Triggers, 7 | 8) | (List::Briefing, 2 | 8) => Holder::Sound(list, index),
                    _ => Holder::Stray(list, index),
                };
                visit(StringUse { id: action.sound.into(), holder });
            }
        }
    }
}

impl Scenario<'_> {
    /// Visits every field that holds a string id. A string that none of them names is unused, unless the map reads
    /// memory by address (EUD).
    pub fn visit_string_uses(&self, mut visit: impl FnMut(StringUse)) {
        let mut field = |id: StringId, holder| {
            if id != StringId::NONE {
                visit(StringUse { id, holder });
            }
        };
        if let Some(ids) = self.get::<TitleAndDescription>() {
            field(ids.title.into(), StringHolder::Title);
            field(ids.description.into(), StringHolder::Description);
        }
        for (force, name) in (0..).map(Force).zip(self.forces().names) {
            field(name.into(), StringHolder::Force(force));
        }
        for (id, location) in self.locations() {
            field(location.name.into(), StringHolder::Location(id));
        }
        for section in [Tag::UNIS, Tag::UNIX].into_iter().filter_map(|tag| self.section(tag)) {
            let names = whole_records::<U16>(section.get(offset_of!(UnitSettings, names)..).unwrap_or_default());
            for (unit, &name) in UnitType::types().zip(names) {
                field(name.into(), StringHolder::Unit(unit));
            }
        }
        for (switch, &name) in (0..).map(SwitchId).zip(self.records::<crate::U32>(Tag::SWNM)) {
            field(name.into(), StringHolder::Switch(switch));
        }
        self.listed_sounds().for_each(|path| field(path, StringHolder::SoundList));
        for list in [TriggerList::Triggers, TriggerList::Briefing] {
            for (index, record) in self.trigger_list(list).iter().enumerate() {
                record.visit_string_uses(list, index, &mut visit);
            }
        }
    }
}
