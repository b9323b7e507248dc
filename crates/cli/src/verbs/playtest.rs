use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde_json::json;
use star_edit_ops::results::{
    self, Fight, FinalState, Outcome, PlayResult, Player, Search, TimelineEntry, Verdict, WhyNot,
};

use crate::batch::{self, Report};
use crate::context::Context;
use crate::status::{About, Result, Status};
use crate::text::{self, Text};

const EXAMPLES: &str = "\
Examples:
  star-edit playtest mission01.scx --search
  star-edit playtest mission01.scx --script win.json
  star-edit playtest mission01.scx --until 600 --why-not 7
  star-edit playtest mission01.scx --combat --skill average
  star-edit playtest campaign/ --search --strict

A script is a JSON list of steps, with times in game seconds:
  [{\"at\": 60, \"do\": \"kill\", \"player\": \"P2\", \"unit\": \"Buildings\"}, {\"expect\": \"victory\"}]

The exit status is 1 if a script fails, or if a search shows that a map cannot be won.";

/// Play a map's triggers without the game, or search for a way to each ending
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Playtest {
    /// Maps, or folders of maps
    #[arg(required = true, value_name = "MAP")]
    maps: Vec<PathBuf>,
    /// Find a script for each Victory, Defeat and Draw
    #[arg(long, conflicts_with_all = ["script", "why_not"])]
    search: bool,
    /// What the players do and what must come of it; - is standard input [default: nobody does anything]
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Game seconds to play [default: an hour, or ten minutes past the script]
    #[arg(long, value_name = "SECONDS", alias = "until-seconds")]
    until: Option<u32>,
    /// The human slots in play; outcomes are for the first [default: the first slot]
    #[arg(long, value_name = "P1,P2", value_delimiter = ',')]
    humans: Vec<String>,
    /// The game speed, from slowest to fastest [default: fastest]
    #[arg(long)]
    speed: Option<String>,
    /// Have units walk and fight
    #[arg(long, conflicts_with = "search")]
    combat: bool,
    /// Who plays the humans in combat: idle, novice, average or expert [default: idle]
    #[arg(long, conflicts_with = "search")]
    skill: Option<String>,
    /// Leave the computers' towns out of combat
    #[arg(long, conflicts_with = "search")]
    no_towns: bool,
    /// The seed of randomized switches and combat [default: 0]
    #[arg(long)]
    seed: Option<u32>,
    /// Show only these triggers, and why each is not firing at the end
    #[arg(long, value_name = "INDEX", value_delimiter = ',')]
    why_not: Vec<usize>,
    /// Multiply the search's work budget, by up to 20
    #[arg(long, value_name = "FACTOR", requires = "search")]
    effort: Option<u32>,
    /// Fail unless the search reaches every ending
    #[arg(long, requires = "search")]
    strict: bool,
}

impl Playtest {
    pub(crate) fn run(self, context: &Context) -> Result {
        let read = |path: &Path| star_edit_ops::playtest_script(&context.read_text(path)?).about(path);
        let script = self.script.as_deref().map(read).transpose()?;
        let is_alone = matches!(self.maps.as_slice(), [map] if !map.is_dir());
        batch::each_map(context, &self.maps, |map| {
            let workspace = context.by_path();
            let arguments = json!({
                "map": workspace.name_of(map),
                "search": self.search,
                "script": script,
                "until_seconds": self.until,
                "humans": self.humans,
                "speed": self.speed,
                "seed": self.seed,
                "combat": self.combat,
                "skill": self.skill,
                "towns": self.no_towns.then_some(false),
                "why_not": self.why_not,
                "effort": self.effort,
            });
            let watcher = if is_alone { context.with_progress_bar() } else { Default::default() };
            let reply = workspace.playtest(arguments, &watcher)?;
            let mut text = Text::new();
            text.styled(text::HEADING, map.display());
            let failed = match &reply.result {
                results::Playtest::Search(search) => {
                    show_search(search, &mut text);
                    let misses_one = search.endings.iter().any(|ending| ending.verdict != Verdict::Reached);
                    search.is_unwinnable() || (self.strict && misses_one)
                }
                results::Playtest::Play(report) => {
                    show_play(report, is_alone, &mut text);
                    !report.passed
                }
                _ => return Err("this kind of playtest can be shown only by `star-edit call`".into()),
            };
            text.remarks(&reply.notes, &[]);
            Ok(Report { status: Status::found_if(failed), json: json!(reply), text })
        })
    }
}

fn shows_victory(search: &Search) -> bool {
    search.endings.iter().any(|found| found.kind == Outcome::Victory && found.verdict != Verdict::Unreachable)
}

fn show_search(search: &Search, text: &mut Text) {
    let idle = search.idle;
    text.line("").line(format_args!("  doing nothing: {}", ending(idle.outcome, idle.trigger, idle.seconds)));
    for found in &search.endings {
        let style = match found.verdict {
            Verdict::Reached => text::GOOD,
            Verdict::Unreachable => text::ERROR,
            Verdict::Unknown => text::WARNING,
        };
        text.add(format_args!("  {} by trigger {}: ", found.kind, found.trigger)).styled(style, found.verdict);
        text.line(found.seconds.map(|seconds| format!(" at {seconds:.0} s")).unwrap_or_default());
        for line in found.reason.iter().chain(&found.steps) {
            text.line(format_args!("    {line}"));
        }
    }
    if search.is_unwinnable() {
        text.add("  ").styled(text::ERROR, "this map cannot be won").line("");
    } else if !shows_victory(search) {
        text.line("  no Victory can be seen; EUD is not simulated");
    }
    if search.out_of_work {
        text.line("  The work budget ran out; a higher --effort may settle the unknown endings.");
    }
    section(text, "Assumed", &search.assumptions);
}

/// A map among many is not shown `in_full`, but only with its outcome and its problems.
fn show_play(report: &PlayResult, in_full: bool, text: &mut Text) {
    text.line(format_args!(": {}", ending(report.outcome, report.decided_by, report.seconds)));
    let why = |entry: &WhyNot| format!("trigger {}: {}", entry.trigger, entry.reason);
    let details = report.details.as_ref().filter(|_| in_full && report.why_not.is_empty());
    if let Some(details) = details {
        section(
            text,
            "Briefing",
            details.briefing.iter().map(|line| format!("{:>7} ms  {}", line.at_ms, line.summary)),
        );
    }
    if in_full {
        section(text, "Timeline", report.timeline.iter().map(timeline_entry));
    }
    if let Some(details) = details {
        section(text, "Fights", details.fights.iter().map(fight));
        section(text, "Never fired", details.never_fired.iter().map(why));
        section(text, "At the end", state(&details.state));
    }
    section(text, "Why not", report.why_not.iter().map(why));
    if in_full || report.eud {
        section(text, "Assumed", &report.assumptions);
    }
    for problem in &report.problems {
        text.styled(text::ERROR, "problem").line(format_args!(": {problem}"));
    }
    if let Some(details) = report.details.as_ref().filter(|details| !details.assertions.is_empty()) {
        let held = details.assertions.iter().filter(|assertion| assertion.passed).count();
        text.line(format_args!("{held} of {} assertions held", details.assertions.len()));
    }
}

fn ending(outcome: Outcome, trigger: Option<usize>, seconds: f64) -> String {
    match (outcome, trigger) {
        (Outcome::None, _) => format!("no ending in {seconds:.0} s"),
        (_, Some(trigger)) => format!("{outcome} by trigger {trigger} after {seconds:.0} s"),
        (_, None) => format!("{outcome} after {seconds:.0} s"),
    }
}

fn section(text: &mut Text, heading: &str, lines: impl IntoIterator<Item = impl Display>) {
    for (index, line) in lines.into_iter().enumerate() {
        if index == 0 {
            text.styled(text::HEADING, heading).line("");
        }
        text.line(format!("  {line}"));
    }
}

fn number_of(player: Player) -> usize {
    player.index() + 1
}

fn fight(fight: &Fight) -> String {
    let losses = fight.losses.iter().map(|lost| format!("{} {} of P{}", lost.count, lost.unit, number_of(lost.player)));
    format!("{:>7.1} s  at {}, {}: {}", fight.start, fight.x, fight.y, losses.collect::<Vec<_>>().join(", "))
}

fn timeline_entry(entry: &TimelineEntry) -> String {
    let source = match entry.trigger {
        Some(index) => format!("trigger {index}"),
        None => entry.action.replace('_', " "),
    };
    let mut line = format!("{:>7.1} s  P{:<2} {source:<12} {}", entry.seconds, number_of(entry.player), entry.summary);
    if let (Some(second), Some(last)) = (entry.again.first(), entry.last_frame) {
        line += &format!("  [{} times, frames {}, {second} ... {last}]", entry.times, entry.frame);
    }
    if let Some(note) = &entry.note {
        line += &format!("  ({note})");
    }
    line
}

fn state(state: &FinalState) -> Vec<String> {
    let mut lines = Vec::new();
    if !state.switches.is_empty() {
        lines.push(format!("switches set: {}", state.switches.join(", ")));
    }
    if state.countdown != 0 {
        lines.push(format!("countdown: {}", state.countdown));
    }
    if let Some(name) = &state.next_scenario {
        lines.push(format!("next scenario: {name}"));
    }
    for player in &state.players {
        let mut line = format!("PLAYER_{}: {} ore, {} gas", number_of(player.player), player.ore, player.gas);
        for (name, count) in &player.units {
            line += &format!(", {count} {name}");
        }
        lines.push(line);
    }
    lines
}
