//! An example of every type, and the manual page that shows them.

use std::fmt::Write;

use serde_json::{Value, json};

use super::{Object, keys};
use crate::print::spellings;
use crate::table::{Arg, Kind, List, Row};

/// The locations that [`Row::example`] expects a map to have.
pub const EXAMPLE_LOCATIONS: [&str; 2] = ["Base", "Pass"];

impl Row {
    /// An entry of this type that [`read`](crate::json::read) accepts, given the [`EXAMPLE_LOCATIONS`].
    pub fn example(&self) -> Value {
        let mut entry = Object::new();
        entry.insert("type".into(), self.key.into());
        entry.extend(self.args.iter().filter_map(|arg| Some((arg.key.into(), self.sample(arg)?))));
        entry.into()
    }

    /// `None` for what is best left to its default.
    fn sample(&self, arg: &Arg) -> Option<Value> {
        Some(match (self.key, arg.kind) {
            (_, Kind::AlwaysDisplay) | ("transmission", Kind::Modifier | Kind::Sound) => return None,
            (_, Kind::Milliseconds | Kind::Mask) if !arg.is_required() => return None,
            ("set_alliance_status", Kind::Group) => json!("PLAYER_2"),
            ("give_units", Kind::Group) if arg.key == "player" => json!("PLAYER_2"),
            ("modify_unit_resource_amount", Kind::Group) => json!("PLAYER_12"),
            (_, Kind::Group) => json!("PLAYER_1"),
            ("set_doodad_state", Kind::Unit) => json!("LEFT_UPPER_LEVEL_DOOR"),
            ("modify_unit_energy", Kind::Unit) => json!("TERRAN_GHOST"),
            ("modify_unit_shield_points" | "modify_unit_hangar_count", Kind::Unit) => json!("PROTOSS_CARRIER"),
            (_, Kind::Unit) => json!("TERRAN_MARINE"),
            (_, Kind::Location) => json!(EXAMPLE_LOCATIONS[usize::from(arg.key == "destination")]),
            (_, Kind::Switch) => json!("gate open"),
            ("set_next_scenario", Kind::Text) => json!("mission02.scx"),
            ("comment", Kind::Text) => json!("First wave"),
            (key, Kind::Text) if key.starts_with("leader") => json!("so far"),
            (_, Kind::Text) => json!("Hold the pass."),
            (_, Kind::Sound) => json!("sound\\Misc\\Buzz.wav"),
            ("run_ai_script", Kind::Script) => json!("Turn ON Shared Vision for Player 2"),
            (_, Kind::Script) => json!("Enter Closest Bunker"),
            (_, Kind::Comparison) if self.key == "countdown_timer" => json!("AT_MOST"),
            (_, Kind::Comparison) => json!("AT_LEAST"),
            ("set_countdown_timer", Kind::Modifier) => json!("SET_TO"),
            (_, Kind::Modifier) => json!("ADD"),
            (_, Kind::Resource) => json!("ORE"),
            (_, Kind::Score) => json!("CUSTOM"),
            (_, Kind::SwitchState | Kind::SwitchAction) => json!("SET"),
            (_, Kind::State) => json!("ENABLE"),
            (_, Kind::Order) => json!("ATTACK"),
            (_, Kind::Alliance) => json!("ALLY"),
            (_, Kind::Address) => json!("0x0057F0F0"),
            (_, Kind::Mask) => json!("0x000000FF"),
            (key, Kind::Number) if self.arg(Kind::Unit).is_none() && key != "opponents" => json!(500),
            (_, Kind::Number | Kind::Quantity) => json!(4),
            (_, Kind::Count | Kind::Portrait) => json!(0),
            (_, Kind::Percent) => json!(50),
            (_, Kind::GameSeconds) => json!(90),
            (_, Kind::Milliseconds) => json!(2000),
            (_, Kind::Properties) => json!({"hit_points": 50, "invincible": true}),
        })
    }

    /// Its keys in JSON with their defaults, as a line of Markdown: `` `player`, `amount` = 1 ``.
    pub fn usage(&self) -> String {
        let describe = |arg: &Arg| {
            let others = keys::stand_ins(self, arg).iter().map(|key| format!(" or `{key}`"));
            let default = arg.default.map(|number| match arg.kind {
                Kind::Milliseconds | Kind::Sound | Kind::Mask => " (optional)".into(),
                Kind::AlwaysDisplay => " = true".into(),
                Kind::Location => " = Anywhere".into(),
                kind => {
                    format!(" = {}", spellings(kind.value(number)).map_or(number.to_string(), |s| s.identifier.into()))
                }
            });
            format!("`{}`{}{}", arg.key, others.collect::<String>(), default.unwrap_or_default())
        };
        self.args.iter().map(describe).collect::<Vec<_>>().join(", ")
    }
}

/// A manual page in Markdown on triggers as JSON and text, with every type and an example of it.
pub fn reference() -> String {
    let mut page = String::from(include_str!("reference.md"));
    let _infallible =
        write_values(&mut page).and_then(|()| List::ALL.iter().try_for_each(|&list| write_list(&mut page, list)));
    page
}

fn write_values(page: &mut String) -> std::fmt::Result {
    let mut args: Vec<&Arg> = List::ALL.iter().flat_map(|list| list.rows()).flat_map(|row| row.args).collect();
    args.sort_by_key(|arg| (arg.key, arg.kind));
    args.dedup_by_key(|arg| (arg.key, arg.kind));
    writeln!(page, "\n## Values\n\n| Key | Meaning | Takes |\n| --- | --- | --- |")?;
    args.iter().try_for_each(|arg| {
        let takes = arg.kind.accepts().replace('<', "&lt;");
        writeln!(page, "| `{}` | {} | {takes} |", arg.key, arg.kind.description())
    })
}

fn write_list(page: &mut String, list: List) -> std::fmt::Result {
    let (first, rest) = list.noun().split_at(1);
    writeln!(page, "\n## {}{rest}s", first.to_uppercase())?;
    for row in list.rows() {
        writeln!(page, "\n### {}\n\n{}\n", row.key, row.description())?;
        if !row.args.is_empty() {
            writeln!(page, "- Keys: {}", row.usage())?;
        }
        let keys: Vec<&str> =
            row.args.iter().filter(|arg| arg.kind != Kind::Mask || arg.is_required()).map(Arg::key).collect();
        writeln!(page, "- TrigEdit (id {}): `{}({});`", row.id, row.editor_name, keys.join(", "))?;
        writeln!(page, "- Example: `{}`", row.example())?;
    }
    Ok(())
}
