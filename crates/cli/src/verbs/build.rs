use std::path::{Path, PathBuf};

use star_edit_ops::CampaignJob;
use star_edit_ops::results::{BuiltBalance, BuiltCampaign, BuiltMission, Rating, Verdict};

use crate::context::Context;
use crate::status::{Result, Status};
use crate::text::{self, Text};

/// Compile a campaign to maps, lint them and play every ending
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  star-edit build my-campaign --out maps
  star-edit build my-campaign --balance --check
  star-edit build my-campaign --out maps-hard --difficulty hard
  star-edit build my-campaign --language de --export-texts
  star-edit build my-campaign --out maps-de --language de --bundle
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
    /// Build in this language, such as de, from the table texts-de.toml beside the campaign
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    /// Instead of building, write that table, or add the entries that it lacks
    #[arg(long, requires = "language", conflicts_with_all = ["balance", "check", "bundle", "script"])]
    export_texts: bool,
    /// Also have automatic players rate how hard each mission is
    #[arg(long)]
    balance: bool,
    /// Also write campaign.zip, with release maps and a read-me for players
    #[arg(long, conflicts_with = "check")]
    bundle: bool,
    /// Also write voices/script.txt beside the campaign, to record its lines from
    #[arg(long, conflicts_with = "check")]
    script: bool,
    /// Write nothing
    #[arg(long)]
    check: bool,
    /// Exit with status 1 on warnings too
    #[arg(long)]
    strict: bool,
}

impl Build {
    pub(crate) fn run(self, context: &Context) -> Result {
        if !self.check {
            context.check_may_write()?;
        }
        if let Some(language) = self.language.as_deref().filter(|_| self.export_texts) {
            return export_texts(context, &self.campaign, language);
        }
        let mut job = CampaignJob::default();
        job.out = if self.check { None } else { Some(&self.out) };
        job.base = self.base.as_deref();
        job.difficulty = self.difficulty.as_deref();
        job.language = self.language.as_deref();
        job.balance = self.balance;
        job.bundle = self.bundle;
        job.script = self.script;
        let built = context.by_path().build_campaign(&self.campaign, &job, &context.with_progress_bar())?;
        let result = &built.reply.result;
        if context.json {
            context.out.json(&built.json);
        } else {
            let mut text = Text::new();
            for finding in &built.findings {
                text.lines(finding).line("");
            }
            list_missions(&mut text, &result.missions);
            for note in &built.reply.notes {
                text.styled(text::NOTE, "note").line(format_args!(": {note}"));
            }
            summarise(&mut text, result);
            context.out.print(&text);
        }
        Ok(Status::found_if(!result.ok || self.strict && result.warnings > 0))
    }
}

fn export_texts(context: &Context, campaign: &Path, language: &str) -> Result {
    let table = context.by_path().export_texts(campaign, language)?;
    if context.json {
        context.out.json(&serde_json::json!({"table": table.to_string_lossy()}));
    } else {
        context.out.print(Text::new().line(format_args!("wrote {}; fill in its empty entries", table.display())));
    }
    Ok(Status::Fine)
}

fn list_missions(text: &mut Text, missions: &[BuiltMission]) {
    let width = missions.iter().map(|mission| mission.title.chars().count()).max().unwrap_or(0).min(40);
    for BuiltMission { file, title, trigger_count, endings, balance, .. } in missions {
        text.add(format_args!("{file}  {title:width$}  "));
        if endings.is_empty() {
            text.styled(text::ERROR, "not compiled").line("");
            continue;
        }
        let reached = endings.iter().filter(|ending| ending.verdict == Verdict::Reached).count();
        let style = if reached == endings.len() { text::GOOD } else { text::ERROR };
        text.add(format_args!("{trigger_count:>3} triggers, "));
        text.styled(style, format_args!("{reached} of {} endings reached", endings.len())).line("");
        if let Some(balance) = balance {
            show_balance(text, balance);
        }
    }
}

fn show_balance(text: &mut Text, balance: &BuiltBalance) {
    let style = match balance.rating {
        Rating::Easy | Rating::Fair => text::GOOD,
        Rating::Hopeless => text::ERROR,
        _ => text::NOTE,
    };
    text.add("  ").styled(style, balance.rating);
    if let Some(reason) = &balance.reason {
        text.line(format_args!(": {reason}"));
        return;
    }
    let wins = balance.wins.unwrap_or_default();
    let [novice, average, expert] = [wins.novice, wins.average, wins.expert].map(|share| share * 100.0);
    text.line(format_args!(": a novice wins {novice:.0}%, an average player {average:.0}%, an expert {expert:.0}%"));
    for sentence in &balance.advice {
        text.line(format_args!("  {sentence}"));
    }
}

fn summarise(text: &mut Text, built: &BuiltCampaign) {
    if let Some(caveat) = built.caveat.filter(|_| built.missions.iter().any(|mission| mission.balance.is_some())) {
        text.line(caveat);
    }
    if let Some(voices) = &built.voices {
        text.line(format_args!(
            "lines: {} spoken, {} cached, {} recorded, {} silent",
            voices.spoken, voices.cached, voices.recorded, voices.silent
        ));
    }
    text.line(format_args!("errors: {}, warnings: {}", built.errors, built.warnings));
    let (Some(folder), Some(report)) = (&built.folder, &built.report) else {
        text.line("nothing was written");
        return;
    };
    text.line(format_args!("wrote the maps to {folder} and the report to {report}"));
    if let Some(bundle) = &built.bundle {
        text.line(format_args!("wrote the zip for players to {}", Path::new(folder).join(bundle).display()));
    }
    if let Some(script) = &built.script {
        text.line(format_args!("wrote the recording script to {script}"));
    }
    text.line("To play, copy that folder into StarCraft's Maps folder and start mission01.scx as Use Map Settings.");
}
