use std::path::PathBuf;

use serde_json::json;
use star_edit_ops::Import as How;

use crate::context::Context;
use crate::status::{About, Result, Status};
use crate::text::{self, Text};

const EXAMPLES: &str = "\
Examples:
  star-edit triggers export mission.scx --out mission.txt
  star-edit triggers import mission.scx mission.txt --check
  star-edit triggers import mission.scx mission.txt --out edited.scx";

/// Write a map's triggers and briefing as TrigEdit text, or read them from it
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Triggers {
    #[command(subcommand)]
    direction: Direction,
}

#[derive(Debug, clap::Subcommand)]
enum Direction {
    Export(Export),
    Import(Import),
}

/// Print the triggers, and then the briefing
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
struct Export {
    /// A map or a bare scenario
    map: PathBuf,
    /// Write the text to this file instead
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
}

/// Replace the triggers with a text's, and the briefing too if the text has one
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("destination").required(true))]
struct Import {
    /// The map whose locations, switches and sounds the text names
    map: PathBuf,
    /// The text, in UTF-8, UTF-16 or a legacy code page; - reads standard input
    text: PathBuf,
    /// Save the result as this map
    #[arg(short, long, value_name = "MAP", group = "destination")]
    out: Option<PathBuf>,
    /// Save the result over the map itself
    #[arg(long, group = "destination")]
    in_place: bool,
    /// Save nothing; only report mistakes and warnings
    #[arg(long, group = "destination")]
    check: bool,
    /// Keep what the map has, and add the text's behind it
    #[arg(long)]
    append: bool,
}

impl Triggers {
    pub(crate) fn run(self, context: &Context) -> Result {
        match self.direction {
            Direction::Export(export) => export.run(context),
            Direction::Import(import) => import.run(context),
        }
        .map(|()| Status::Fine)
    }
}

impl Export {
    fn run(self, context: &Context) -> Result<()> {
        let workspace = context.by_path();
        let text = workspace.export_triggers(&workspace.name_of(&self.map))?;
        match &self.out {
            Some(file)
                if file.canonicalize().is_ok_and(|file| self.map.canonicalize().is_ok_and(|map| map == file)) =>
            {
                return Err("--out is the map itself, which the text would replace; name a text file".into());
            }
            Some(file) => context.write_file(file, text.as_bytes())?,
            None if context.json => context.out.json(&json!({"text": text})),
            None => context.out.bytes(text.as_bytes()),
        }
        Ok(())
    }
}

impl Import {
    fn run(self, context: &Context) -> Result<()> {
        let workspace = context.by_path();
        let (name, text) = (workspace.name_of(&self.map), context.read_text(&self.text)?);
        // Opening it first keeps a damaged map from being blamed on the text.
        workspace.map(&name)?;
        let how = if self.append { How::Append } else { How::Replace };
        let mut result = workspace.import_triggers(&name, &text, how).about(&self.text)?;
        let mut report = Text::new();
        for note in result["notes"].as_array().into_iter().flatten() {
            report.styled(text::NOTE, "note").line(format_args!(": {}", note.as_str().unwrap_or_default()));
        }
        for finding in result["warnings"].as_array().into_iter().flatten() {
            report.finding(finding);
        }
        report.line(format_args!(
            "read {} triggers and {} briefing records; the map has {} and {}",
            result["triggers_read"], result["briefings_read"], result["trigger_count"], result["briefing_count"]
        ));
        if !self.check {
            let saved = workspace.save_as(&self.map, self.out.as_ref().unwrap_or(&self.map))?;
            result["saved"] = saved.json().map(|saved| saved["path"].clone()).unwrap_or_default();
            report.line(format_args!("saved {}", result["saved"].as_str().unwrap_or_default()));
        }
        if context.json {
            context.out.json(&result)
        } else {
            context.out.print(&report)
        }
        Ok(())
    }
}
