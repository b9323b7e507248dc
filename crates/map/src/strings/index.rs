//! Which text has which id, and which slots are free.

use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;

use star_edit_chk::{Scenario, StringId, StringTable};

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
    /// Whether bytes can be added without a dangling id or offset coming to point into them.
    can_append: bool,
}

/// Every id that a string field holds, and every stray number that happens to name some text.
pub(super) fn ids_in_use(scenario: &Scenario<'_>) -> BTreeSet<StringId> {
    let (mut ids, table) = (Vec::new(), scenario.strings());
    let has_text = |id| table.offset(id).and_then(|offset| table.as_bytes().get(offset)).is_some_and(|&byte| byte != 0);
    scenario.visit_string_uses(|used| ids.extend((used.holder.is_certain() || has_text(used.id)).then_some(used.id)));
    ids.into_iter().collect()
}

/// A protected map's last string may lack its terminator, and must not run on into what is added.
fn terminated_length(table: StringTable<'_>) -> usize {
    table.as_bytes().len() + usize::from(!table.as_bytes().ends_with(&[0]))
}

/// Where the text of a new string with this id will start.
pub(super) fn text_offset(table: StringTable<'_>, id: StringId) -> usize {
    terminated_length(table).max((id.0 as usize + 1) * table.format().width())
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
        let is_declared = |id: &&StringId| id.0 <= table.declared_slots();
        let can_append = in_use.iter().filter(is_declared).all(|&id| table.offset(id).is_some_and(|at| at < size));
        let is_free = |&id: &StringId| !in_use.contains(&id) && table.get(id).is_none_or(<[u8]>::is_empty);
        Self { ids, free: (1..=slots).filter(|&id| is_free(&StringId(id))).collect(), can_append }
    }

    pub(super) fn find(&self, text: &str, width: Width) -> Option<StringId> {
        self.ids.get(text).copied().filter(|&id| width.holds(id))
    }

    /// A free slot inside the table. Failing that, a count that was set too high makes a slot of the next bytes.
    pub(super) fn free_slot(&self, table: StringTable<'_>, width: Width) -> Option<StringId> {
        let next = u32::try_from(terminated_length(table).div_ceil(table.format().width())).ok();
        let next = next.filter(|next| (1..=table.declared_slots()).contains(next));
        let id = match width {
            Width::Short => self.free.first(),
            Width::Any => {
                let (below, above) = (..*KEPT_FOR_NAMES.start(), KEPT_FOR_NAMES.end() + 1..);
                self.free.range(below).chain(self.free.range(above)).next()
            }
        };
        id.copied().or(next).map(StringId).filter(|&id| self.can_append && width.holds(id))
    }

    pub(super) fn insert(&mut self, text: &str, id: StringId) {
        self.free.remove(&id.0);
        self.ids.insert(text.into(), id);
    }
}
