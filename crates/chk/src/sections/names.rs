//! The editors' lists of switch names and sounds.

use std::borrow::Cow;

use crate::{Scenario, StringId, SwitchId, U32};

layout! {
    /// The names of the switches.
    SwitchNames[1024] in SWNM {
        /// A string id for each switch; 0 if it has no name.
        names: [U32; 256],
    }

    /// The sounds that editors offer. The game needs only the path in an action.
    SoundList[2048] in WAV {
        /// The string id of each path; 0 in a free slot.
        paths: [U32; 512],
    }
}

impl Scenario<'_> {
    /// A switch's name, if it has one.
    pub fn switch_name(&self, switch: SwitchId) -> Option<Cow<'_, str>> {
        self.name((*self.get::<SwitchNames>()?.names.get(switch.0 as usize)?).into())
    }

    /// The string ids of the paths in the editors' list of sounds. The game does not read it, and many maps leave it
    /// stale: the sounds that are played are the [`Sound`](crate::StringHolder::Sound) uses in
    /// [`Self::visit_string_uses`].
    pub fn listed_sounds(&self) -> impl Iterator<Item = StringId> {
        let paths = self.get::<SoundList>().into_iter().flat_map(|list| &list.paths);
        paths.map(|&path| StringId::from(path)).filter(|&path| path != StringId::NONE)
    }
}
