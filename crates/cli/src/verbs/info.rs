use std::path::{Path, PathBuf};

use serde_json::json;
use star_edit_ops::results::Overview;

use crate::batch::{self, Report};
use crate::context::Context;
use crate::status::Result;
use crate::text::{self, Text, counted};

const EXAMPLES: &str = "\
A file that cannot be read is reported and the rest go on; the exit status is then 2.

Examples:
  star-edit info mission01.scx
  star-edit info --json Maps > index.jsonl";

/// Describe maps: title, size, players, counts and protection
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Info {
    /// Maps, and folders to search for maps
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Info {
    pub(crate) fn run(self, context: &Context) -> Result {
        batch::each_map(context, &self.paths, |file| {
            let map = Overview::read(file)?;
            let text = if context.json { Text::new() } else { described(file, &map) };
            Ok(Report { json: json!(map), text, ..Report::default() })
        })
    }
}

fn described(file: &Path, map: &Overview) -> Text {
    let counts = |nouns: &[(usize, &str)]| {
        nouns.iter().map(|&(count, noun)| counted(count, noun)).collect::<Vec<_>>().join(", ")
    };
    let rows = [
        ("title", map.title.clone()),
        ("description", map.description.clone()),
        ("terrain", format!("{}, {} x {} tiles", map.tileset, map.size.width, map.size.height)),
        ("version", map.version.to_string()),
        (
            "players",
            counts(&[(map.human_count, "human"), (map.computer_count, "computer"), (map.start_count, "start")]),
        ),
        ("placed", counts(&[(map.unit_count, "unit"), (map.location_count, "location")])),
        ("logic", counts(&[(map.trigger_count, "trigger"), (map.briefing_count, "briefing")])),
        ("protection", map.protection.join("\n")),
        ("read-only", map.read_only.unwrap_or_default().to_owned()),
    ];
    let mut text = Text::new();
    text.styled(text::HEADING, file.display()).line("");
    for (mut label, value) in rows {
        for line in value.lines().filter(|line| !line.trim().is_empty()) {
            text.line(format_args!("  {:13}{line}", std::mem::take(&mut label)));
        }
    }
    text
}
