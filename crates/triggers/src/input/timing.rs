//! Durations that the input left out, taken from the sound or the text.

use crate::field::{Field, Fields};
use crate::table::{Kind, List};
use crate::{Modifier, clock};

/// Which of an action's two times are still to be worked out.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Timing {
    /// The length of the sound, or how long a briefing shows the text.
    pub(crate) length: bool,
    /// What a transmission's modifier applies to that length.
    pub(crate) operand: bool,
}

impl Timing {
    pub(crate) fn is_open(self) -> bool {
        self.length || self.operand
    }

    pub(super) fn fill(self, list: List, fields: &mut Fields, text: &str, sound_ms: Option<u32>) {
        let Some(row) = list.row_of(fields).filter(|_| self.is_open()) else { return };
        let reading_ms = row.arg(Kind::Text).map(|_| clock::reading_ms(text));
        let natural = if self.length { sound_ms.or(reading_ms).unwrap_or(0) } else { fields[Field::Time] };
        let is_fixed = row.arg(Kind::Modifier).is_some() && fields[Field::Modifier] == u32::from(Modifier::SET_TO.0);
        if self.operand && is_fixed {
            fields[Field::Number] = natural;
        }
        if self.length {
            fields[Field::Time] = match list {
                // A briefing takes the text away after this time, however long the transmission lasts.
                List::BriefingActions if is_fixed => fields[Field::Number],
                _ if is_fixed => sound_ms.unwrap_or(0),
                _ => natural,
            };
        }
    }
}
