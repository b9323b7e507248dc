//! The sections that the Chkdraft editor adds. Their string ids count in `KSTR`, not in the game's table.

use zerocopy::FromBytes;

use crate::scenario::whole_records;
use crate::strings::until_nul;
use crate::{Scenario, Tag, U32};

layout! {
    /// Names that Chkdraft shows in place of the game's, as ids for [`Scenario::editor_string`].
    EditorOverrides[5944] in OSTR {
        /// The section's version.
        version: U32,
        /// The title.
        title: U32,
        /// The description.
        description: U32,
        /// The forces.
        forces: [U32; 4],
        /// The unit names of `UNIS`.
        original_units: [U32; 228],
        /// The unit names of `UNIx`.
        units: [U32; 228],
        /// The sounds.
        sounds: [U32; 512],
        /// The switches.
        switches: [U32; 256],
        /// The locations.
        locations: [U32; 255],
    }

    /// What Chkdraft keeps about a trigger.
    TriggerNote[20] {
        /// The comment, for [`Scenario::editor_string`].
        comment: U32,
        /// The notes, for [`Scenario::editor_string`].
        notes: U32,
        /// The group in `KTGP`.
        group: U32,
        /// The trigger's number.
        trigger: U32,
        /// A mask id.
        mask: U32,
    }
}

impl Scenario<'_> {
    /// One of Chkdraft's own strings, counted from 1.
    pub fn editor_string(&self, id: u32) -> Option<&[u8]> {
        let section = self.section(Tag::KSTR)?;
        let ([_version, count], offsets) = <[U32; 2]>::ref_from_prefix(section).ok()?;
        let index = id.checked_sub(1).filter(|&index| index < count.get())?;
        let offset = whole_records::<U32>(offsets).get(index as usize)?;
        section.get(offset.get() as usize..).map(until_nul)
    }

    /// Chkdraft's notes on triggers.
    pub fn trigger_notes(&self) -> &[TriggerNote] {
        whole_records(self.section(Tag::KTRG).and_then(|section| section.get(size_of::<U32>()..)).unwrap_or_default())
    }
}
