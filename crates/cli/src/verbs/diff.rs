use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use serde_json::Value;
use star_edit_ops::SECTIONS;

use crate::context::Context;
use crate::status::{Result, Status};
use crate::text::{self, Text};

const EXAMPLES: &str = "\
String numbers, the slots of named locations and switches, the order of units and the editors' own data play no part.
The exit status is 0 if the maps mean the same, and 1 if they differ. With --json, each change is a line.

Examples:
  star-edit diff base.scx mission01.scx
  star-edit diff old.scx new.scx --only triggers,briefing";

/// Show what differs in meaning between two maps
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Diff {
    /// The map before
    old: PathBuf,
    /// The map after
    new: PathBuf,
    /// Compare only these parts
    #[arg(long, value_name = "PARTS", value_delimiter = ',', value_parser = PossibleValuesParser::new(SECTIONS))]
    only: Vec<String>,
}

impl Diff {
    pub(crate) fn run(self, context: &Context) -> Result {
        let workspace = context.by_path();
        let [old, new] = [&self.old, &self.new].map(|path| workspace.map(&workspace.name_of(path)));
        let only: Vec<&str> = self.only.iter().map(String::as_str).collect();
        let mut differs = false;
        star_edit_ops::diff(&*old?, &*new?, &only, |change| {
            differs = true;
            if context.json {
                context.out.json_line(&change)
            } else {
                context.out.print(&described(&change))
            }
            super::dump::while_read(context)
        });
        Ok(Status::found_if(differs))
    }
}

fn described(change: &Value) -> Text {
    let words = |key: &str| change[key].as_str().unwrap_or_default();
    let mut text = Text::new();
    text.styled(text::HEADING, format_args!("{}: {} {}", words("section"), words("change"), words("what")));
    let (index, old_index) = (&change["index"], &change["old_index"]);
    if matches!(words("section"), "triggers" | "briefing") && index.is_u64() && old_index.is_u64() && index != old_index
    {
        text.add(format_args!(" (was {old_index})"));
    }
    text.line("");
    for (key, sign, style) in [("before", '-', text::ERROR), ("after", '+', text::GOOD)] {
        for line in change[key].as_array().into_iter().flatten().filter_map(Value::as_str) {
            text.add("  ").styled(style, format_args!("{sign} {line}")).line("");
        }
    }
    text
}
