//! Prints, as TrigEdit text, the triggers of a scenario that show a text with some word in it.
//!
//! `cargo run -p star-edit-triggers --example find_text -- scenario.chk WORD`

use std::error::Error;
use std::io::Write;

use star_edit_chk::{Scenario, TriggerList};
use star_edit_triggers::table::Value;
use star_edit_triggers::{Action, Printer, Trigger};

fn main() -> Result<(), Box<dyn Error>> {
    let [path, word] =
        std::env::args().skip(1).collect::<Vec<_>>().try_into().map_err(|_| "give a .chk file and a word")?;
    let scenario = Scenario::parse(std::fs::read(path)?);
    let says_it = |value| matches!(value, Value::Text(id) if scenario.text(id).contains(&word));
    let found = scenario.triggers().iter().filter(|record| Trigger::<Action>::meaning_of(record).values().any(says_it));
    Ok(std::io::stdout().write_all(Printer::new(&scenario, TriggerList::Triggers).trigedit(found).as_bytes())?)
}
