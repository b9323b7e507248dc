use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use serde_json::json;
use star_edit_ops::SECTIONS;
use star_edit_ops::results::{Difference, Section};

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
        let old = workspace.map(&workspace.name_of(&self.old))?;
        let new = workspace.map(&workspace.name_of(&self.new))?;
        let only: Vec<&str> = self.only.iter().map(String::as_str).collect();
        let mut differs = false;
        for difference in Difference::between(&old, &new, &only) {
            differs = true;
            if context.json {
                context.out.json_line(&json!(difference));
            } else {
                context.out.print(&described(&difference));
            }
            if context.out.is_closed() {
                break;
            }
        }
        Ok(Status::found_if(differs))
    }
}

fn described(difference: &Difference) -> Text {
    let mut text = Text::new();
    text.styled(text::HEADING, format_args!("{}: {} {}", difference.section, difference.change, difference.what));
    if let (Some(index), Some(old_index)) = (difference.index, difference.old_index)
        && index != old_index
        && matches!(difference.section, Section::Triggers | Section::Briefing)
    {
        text.add(format_args!(" (was {old_index})"));
    }
    text.line("");
    for (lines, sign, style) in [(&difference.before, '-', text::ERROR), (&difference.after, '+', text::GOOD)] {
        for line in lines {
            text.add("  ").styled(style, format_args!("{sign} {line}")).line("");
        }
    }
    text
}
