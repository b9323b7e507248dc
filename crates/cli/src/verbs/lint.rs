use std::path::{Path, PathBuf};

use serde_json::json;
use star_edit_ops::results::{LintResult, MapKind};

use crate::batch::{self, Report};
use crate::context::Context;
use crate::status::{Result, Status};
use crate::text::{self, Text, counted};

const EXAMPLES: &str = "\
The exit status is 1 if a map has an error, and 2 if one cannot be read.
`star-edit call sc_reference query=RULE` explains a rule.

Examples:
  star-edit lint mission01.scx
  star-edit lint --strict --allow no-objectives Campaign
  star-edit lint --json --severity error Maps > faults.jsonl";

/// Find the mistakes that otherwise show only in the game
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Lint {
    /// Maps, and folders to search for maps
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Exit with 1 on warnings too
    #[arg(long)]
    strict: bool,
    /// Show nothing less grave than this
    #[arg(long, default_value = "note", ignore_case = true, value_parser = ["error", "warning", "note"])]
    severity: String,
    /// Apply only these rules
    #[arg(long = "rule", value_name = "RULE", value_delimiter = ',')]
    rules: Vec<String>,
    /// Silence these rules
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    allow: Vec<String>,
    /// Judge the maps as this, whatever they look like
    #[arg(long, ignore_case = true, value_parser = ["mission", "melee"])]
    kind: Option<String>,
}

impl Lint {
    pub(crate) fn run(self, context: &Context) -> Result {
        batch::each_map(context, &self.paths, |file| {
            let workspace = context.by_path();
            let reply = workspace.lint(json!({
                "map": workspace.name_of(file),
                "severity": self.severity,
                "rules": self.rules,
                "allow": self.allow,
                "kind": self.kind,
            }))?;
            let report = &reply.result;
            let status = Status::found_if(report.errors > 0 || (self.strict && report.warnings > 0));
            if !context.json {
                return Ok(Report { status, text: listed(file, report), ..Report::default() });
            }
            let mut json = json!(reply);
            // The line begins with the file's name already.
            if let Some(keys) = json.as_object_mut() {
                keys.shift_remove("map");
            }
            Ok(Report { status, json, ..Report::default() })
        })
    }
}

fn listed(file: &Path, report: &LintResult) -> Text {
    let mut text = Text::new();
    text.styled(text::HEADING, file.display());
    text.add(format_args!(": {}, {}", counted(report.errors, "error"), counted(report.warnings, "warning")));
    if report.silenced > 0 {
        text.add(format_args!(", {} silenced", report.silenced));
    }
    text.line(if report.kind == MapKind::Melee { " (judged as a melee map)" } else { "" });
    for finding in &report.findings {
        text.finding(finding.severity, finding);
    }
    text
}
