use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::batch::{self, Report};
use crate::context::Context;
use crate::status::Result;
use crate::text::{self, Text};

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
            let json = star_edit_ops::overview(file)?;
            let text = if context.json { Text::new() } else { described(file, &json) };
            Ok(Report { json, text, ..Report::default() })
        })
    }
}

fn described(file: &Path, map: &Value) -> Text {
    let words = |key: &str| map[key].as_str().unwrap_or_default();
    let counts = |nouns: &[(&str, &str)]| {
        let count = |(key, noun): &(&str, &str)| format!("{} {noun}{}", map[key], if map[key] == 1 { "" } else { "s" });
        nouns.iter().map(count).collect::<Vec<_>>().join(", ")
    };
    let protection: Vec<_> = map["protection"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    let (width, height) = (&map["size"]["width"], &map["size"]["height"]);
    let rows = [
        ("title", words("title")),
        ("description", words("description")),
        ("terrain", &format!("{}, {width} x {height} tiles", words("tileset"))),
        ("version", &map["version"].to_string()),
        ("players", &counts(&[("human_count", "human"), ("computer_count", "computer"), ("start_count", "start")])),
        ("placed", &counts(&[("unit_count", "unit"), ("location_count", "location")])),
        ("logic", &counts(&[("trigger_count", "trigger"), ("briefing_count", "briefing")])),
        ("protection", &protection.join("\n")),
        ("read-only", words("read_only")),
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
