//! Single conditions and actions as TrigEdit text, for messages.

use star_edit_chk::{ActionRecord, ConditionRecord, IntoBytes};

use crate::field::{Field, Fields};
use crate::print::Printer;
use crate::table::List;

impl Printer<'_> {
    /// What a condition means to the game, on one line, such as `Elapsed Time(At least, 60)`.
    pub fn condition_line(&self, record: &ConditionRecord) -> String {
        self.text_line(List::Conditions, record.as_bytes())
    }

    /// What an action of this printer's list means to the game, on one line, such as `Wait(1000)`.
    pub fn action_line(&self, record: &ActionRecord) -> String {
        self.text_line(self.actions(), record.as_bytes())
    }

    fn text_line(&self, list: List, bytes: &[u8]) -> String {
        let fields = Fields::read(list.layout(), bytes);
        let Some(row) = list.row_of(&fields) else { return format!("Unknown({})", fields[Field::Id]) };
        let mut line = String::new();
        self.call(&mut line, row, &fields);
        line.truncate(line.trim_end_matches([';', '\n']).len());
        line
    }
}
