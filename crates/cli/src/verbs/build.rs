use std::path::PathBuf;

use serde_json::Value;
use star_edit_ops::CampaignJob;

use crate::context::Context;
use crate::status::{Result, Status};
use crate::text::{self, Text};

/// Compile a campaign to maps, lint them and play every ending
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  star-edit build my-campaign --out maps
  star-edit build my-campaign --out maps-hard --difficulty hard
  star-edit build my-campaign --base lost-temple.scm --check")]
pub(crate) struct Build {
    /// A campaign file, or a folder that holds campaign.toml
    campaign: PathBuf,
    /// The folder for the maps and the report. A failed build leaves it as it was
    #[arg(short, long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
    /// Build every mission on this map instead of its own
    #[arg(long, value_name = "MAP")]
    base: Option<PathBuf>,
    /// easy, normal, hard, or a level of the campaign's own
    #[arg(long, value_name = "LEVEL")]
    difficulty: Option<String>,
    /// Write nothing
    #[arg(long)]
    check: bool,
    /// Exit with status 1 on warnings too
    #[arg(long)]
    strict: bool,
}

impl Build {
    pub(crate) fn run(self, context: &Context) -> Result {
        let mut job = CampaignJob::default();
        if !self.check {
            context.check_may_write()?;
            job.out = Some(&self.out);
        }
        (job.base, job.difficulty) = (self.base.as_deref(), self.difficulty.as_deref());
        let built = context.by_path().build_campaign(&self.campaign, &job, &context.with_progress_bar())?;
        if context.json {
            context.out.json(&built.json);
        } else {
            let mut text = Text::new();
            built.findings.iter().for_each(|finding| _ = text.lines(finding).line(""));
            summarise(&mut text, &built.json);
            context.out.print(&text);
        }
        Ok(Status::found_if(built.json["ok"] != true || self.strict && built.json["warnings"] != 0))
    }
}

fn summarise(text: &mut Text, built: &Value) {
    let list = |value: &Value, key: &str| value[key].as_array().cloned().unwrap_or_default();
    let words = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let missions = list(built, "missions");
    let width = missions.iter().map(|mission| words(&mission["title"]).chars().count()).max().unwrap_or(0).min(40);
    for mission in &missions {
        let endings = list(mission, "endings");
        let reached = endings.iter().filter(|ending| ending["verdict"] == "reached").count();
        text.add(format_args!("{}  {:width$}  ", words(&mission["file"]), words(&mission["title"])));
        if endings.is_empty() {
            text.styled(text::ERROR, "not compiled").line("");
        } else {
            let style = if reached == endings.len() { text::GOOD } else { text::ERROR };
            text.add(format_args!("{:>3} triggers, ", mission["trigger_count"].to_string()));
            text.styled(style, format_args!("{reached} of {} endings reached", endings.len())).line("");
        }
    }
    list(built, "notes")
        .iter()
        .for_each(|note| _ = text.styled(text::NOTE, "note").line(format_args!(": {}", words(note))));
    text.line(format_args!("errors: {}, warnings: {}", built["errors"], built["warnings"]));
    match built["folder"].as_str() {
        Some(folder) => {
            text.line(format_args!("wrote the maps to {folder} and the report to {}", words(&built["report"]))).line(
                "To play, copy that folder into StarCraft's Maps folder and start mission01.scx as Use Map Settings.",
            )
        }
        None => text.line("nothing was written"),
    };
}
