//! What the triggers use, kept current record by record so that an edit costs the same on any map.

use star_edit_chk::{SwitchId, TriggerRecord, UnitType};
use star_edit_triggers::Address;
use star_edit_triggers::table::List;

use crate::Map;

const SWITCH: u8 = List::Conditions.id_of("switch").unwrap();
const DEATHS: u8 = List::Conditions.id_of("deaths").unwrap();
const CREATE_UNIT_WITH_PROPERTIES: u8 = List::Actions.id_of("create_unit_with_properties").unwrap();
const SET_SWITCH: u8 = List::Actions.id_of("set_switch").unwrap();
const CREATE_UNIT: u8 = List::Actions.id_of("create_unit").unwrap();
const SET_DEATHS: u8 = List::Actions.id_of("set_deaths").unwrap();

/// Where Remastered lets triggers find the string table, and the most that a table which is not a program takes.
const STRINGS_ADDRESSES: std::ops::Range<u32> = 0x1919_43C8..0x1A19_43C8;

/// How many entries name each thing, disabled ones included since an author may enable them.
#[derive(Clone, Debug)]
pub(crate) struct Usage {
    switches: [i64; SwitchId::COUNT],
    units: [i64; UnitType::COUNT],
    /// Indexed by slot number, from 1.
    property_slots: [i64; 65],
    memory_reads: i64,
    memory_writes: i64,
    string_addresses: i64,
}

fn tally(counts: &mut [i64], index: u32, step: i64) {
    if let Some(count) = counts.get_mut(index as usize) {
        *count += step;
    }
}

fn addresses_memory(player: u32, unit: u16) -> bool {
    player > 26 || unit > 232
}

impl Usage {
    fn of(records: &[TriggerRecord]) -> Self {
        let (switches, units, property_slots) = ([0; _], [0; _], [0; _]);
        let mut usage =
            Self { switches, units, property_slots, memory_reads: 0, memory_writes: 0, string_addresses: 0 };
        usage.count(records, 1);
        usage
    }

    /// Adds records with a `step` of 1, and takes them away with -1.
    pub(crate) fn count(&mut self, records: &[TriggerRecord], step: i64) {
        for condition in records.iter().flat_map(TriggerRecord::listed_conditions) {
            tally(&mut self.units, condition.unit.get().into(), step);
            match condition.id {
                SWITCH => tally(&mut self.switches, condition.subject.into(), step),
                DEATHS if addresses_memory(condition.player.get(), condition.unit.get()) => self.memory_reads += step,
                _ => {}
            }
        }
        for action in records.iter().flat_map(TriggerRecord::listed_actions) {
            tally(&mut self.units, action.kind.get().into(), step);
            match action.id {
                SET_SWITCH => tally(&mut self.switches, action.argument.get(), step),
                CREATE_UNIT | CREATE_UNIT_WITH_PROPERTIES => {
                    tally(&mut self.property_slots, action.argument.get(), step)
                }
                SET_DEATHS if addresses_memory(action.player.get(), action.kind.get()) => {
                    self.memory_writes += step;
                    let address = Address::from_fields(action.player.get(), action.kind.get().into());
                    let numbers = [address.get(), action.argument.get()];
                    self.string_addresses += step * i64::from(numbers.iter().any(|n| STRINGS_ADDRESSES.contains(n)));
                }
                _ => {}
            }
        }
    }

    pub(crate) fn has_switch(&self, switch: SwitchId) -> bool {
        self.switches.get(switch.0 as usize).is_some_and(|&count| count > 0)
    }

    /// Reliable from type 8 up; lower numbers in the same field also stand for resources and scores.
    pub(crate) fn has_unit(&self, unit: UnitType) -> bool {
        self.units.get(usize::from(unit.0)).is_some_and(|&count| count > 0)
    }

    pub(crate) fn has_property_slot(&self, slot: u32) -> bool {
        self.property_slots.get(slot as usize).is_some_and(|&count| count > 0)
    }

    pub(crate) fn is_eud(&self) -> bool {
        self.memory_reads > 0 || self.writes_memory()
    }

    /// Whether an action writes into the string table, or stores an address inside it.
    pub(crate) fn addresses_strings(&self) -> bool {
        self.string_addresses > 0
    }

    pub(crate) fn writes_memory(&self) -> bool {
        self.memory_writes > 0
    }
}

impl Map {
    pub(crate) fn usage(&self) -> &Usage {
        self.usage.get_or_init(|| Usage::of(self.scenario.triggers()))
    }
}
