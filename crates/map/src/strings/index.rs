//! Which text has which id, and which slots are free.

use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;

use star_edit_chk::{Scenario, StringId};

/// Names are held in 16-bit fields, so the last ids that fit there are kept for them.
const KEPT_FOR_NAMES: RangeInclusive<u32> = 63_488..=65_535;

/// How large an id the field can hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Width {
    Short,
    Any,
}

impl Width {
    fn holds(self, id: StringId) -> bool {
        self == Self::Any || id.0 <= u16::MAX.into()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct StringIndex {
    ids: HashMap<Box<str>, StringId>,
    free: BTreeSet<u32>,
}

/// Every id that a field holds, whether or not the field is certain to be a string.
pub(super) fn ids_in_use(scenario: &Scenario<'_>) -> BTreeSet<StringId> {
    let mut ids = Vec::new();
    scenario.visit_string_uses(|used| ids.push(used.id));
    ids.into_iter().collect()
}

impl StringIndex {
    pub(super) fn of(scenario: &Scenario<'_>) -> Self {
        let (table, in_use) = (scenario.strings(), ids_in_use(scenario));
        let (size, width) = (table.as_bytes().len(), table.format().width());
        // Protectors overlap the offsets with the text, so the slots end where the first string in use begins.
        let offsets = || in_use.iter().filter_map(|&id| table.offset(id));
        let slots = table.slots().min((offsets().min().unwrap_or(size) / width).saturating_sub(1) as u32);

        let mut ids = HashMap::new();
        for (id, bytes) in table.iter() {
            // What an unused slot points at inside the offsets changes when a slot is filled.
            let is_stable = table.offset(id).is_some_and(|offset| offset >= (slots as usize + 1) * width);
            if is_stable && (id.0 <= slots || in_use.contains(&id)) {
                ids.entry(scenario.decode(bytes).into()).or_insert(id);
            }
        }
        // An offset past the end would come to point into whatever is appended.
        let can_append = offsets().all(|offset| offset < size);
        let is_free =
            |&id: &u32| !in_use.contains(&StringId(id)) && table.get(StringId(id)).is_none_or(<[u8]>::is_empty);
        Self { ids, free: (1..=slots).filter(|id| can_append && is_free(id)).collect() }
    }

    pub(super) fn find(&self, text: &str, width: Width) -> Option<StringId> {
        self.ids.get(text).copied().filter(|&id| width.holds(id))
    }

    pub(super) fn free_slot(&self, width: Width) -> Option<StringId> {
        let id = match width {
            Width::Short => self.free.first(),
            Width::Any => {
                let (below, above) = (..*KEPT_FOR_NAMES.start(), KEPT_FOR_NAMES.end() + 1..);
                self.free.range(below).chain(self.free.range(above)).next()
            }
        };
        id.copied().map(StringId).filter(|&id| width.holds(id))
    }

    pub(super) fn insert(&mut self, text: &str, id: StringId) {
        self.free.remove(&id.0);
        self.ids.insert(text.into(), id);
    }
}
