use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use star_edit_ops::Output;

use crate::batch::{self, Report};
use crate::context::Context;
use crate::status::{About, Result, Status};
use crate::text::{self, Text};

const EXAMPLES: &str = "\
Examples:
  star-edit playtest mission01.scx --search
  star-edit playtest mission01.scx --script win.json
  star-edit playtest mission01.scx --until 600 --why-not 7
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
    /// The seed of randomized switches [default: 0]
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
        let arguments = json!({
            "search": self.search, "script": script, "until_seconds": self.until, "humans": self.humans,
            "speed": self.speed, "seed": self.seed, "why_not": self.why_not, "effort": self.effort,
        });
        let is_alone = matches!(self.maps.as_slice(), [map] if !map.is_dir());
        batch::each_map(context, &self.maps, |map| {
            let watcher = if is_alone { context.with_progress_bar() } else { Default::default() };
            let Output::Json(json) = context.by_path().call_on(map, "sc_playtest", arguments.clone(), &watcher)? else {
                return Err("the playtest answered with a picture".into());
            };
            let mut text = Text::new();
            text.styled(text::HEADING, map.display());
            let failed = if self.search {
                self.show_search(&json, &mut text)
            } else {
                self.show_play(&json, is_alone, &mut text)
            };
            Ok(Report { status: Status::found_if(failed), json, text })
        })
    }

    fn show_search(&self, search: &Value, text: &mut Text) -> bool {
        let (endings, idle) = (items(&search["endings"]), &search["idle"]);
        text.line("")
            .line(format!("  doing nothing: {}", ending(&idle["outcome"], &idle["trigger"], &idle["seconds"])));
        for found in endings {
            let style = match words(&found["verdict"]) {
                "reached" => text::GOOD,
                "unreachable" => text::ERROR,
                _ => text::WARNING,
            };
            text.add(format!("  {} by trigger {}: ", words(&found["kind"]), found["trigger"]))
                .styled(style, words(&found["verdict"]));
            text.line(found.get("seconds").map(|seconds| format!(" at {}", time(seconds))).unwrap_or_default());
            for line in found.get("reason").into_iter().chain(items(&found["steps"])) {
                text.line(format!("    {}", words(line)));
            }
        }
        let is_unwinnable =
            !endings.iter().any(|found| found["kind"] == "victory" && found["verdict"] != "unreachable");
        if is_unwinnable {
            text.add("  ").styled(text::ERROR, "this map cannot be won").line("");
        }
        if search["out_of_work"] == true {
            text.line("  The work budget ran out; a higher --effort may settle the unknown endings.");
        }
        section(text, "Assumed", items(&search["assumptions"]).iter().map(words));
        is_unwinnable || (self.strict && endings.iter().any(|found| found["verdict"] != "reached"))
    }

    fn show_play(&self, report: &Value, in_full: bool, text: &mut Text) -> bool {
        text.line(format!(": {}", ending(&report["outcome"], &report["decided_by"], &report["seconds"])));
        let why = |entry: &Value| format!("trigger {}: {}", entry["trigger"], words(&entry["reason"]));
        if in_full && self.why_not.is_empty() {
            let line = |line: &Value| format!("{:>7} ms  {}", line["at_ms"].to_string(), words(&line["summary"]));
            section(text, "Briefing", items(&report["briefing"]).iter().map(line));
        }
        if in_full {
            section(text, "Timeline", items(&report["timeline"]).iter().map(timeline_entry));
        }
        if in_full && self.why_not.is_empty() {
            section(text, "Never fired", items(&report["never_fired"]).iter().map(why));
            section(text, "At the end", state(&report["state"]));
        }
        section(text, "Why not", items(&report["why_not"]).iter().map(why));
        if in_full || report["eud"] == true {
            section(text, "Assumed", items(&report["assumptions"]).iter().map(words));
        }
        for problem in items(&report["problems"]) {
            text.styled(text::ERROR, "problem").line(format!(": {}", words(problem)));
        }
        let assertions = items(&report["assertions"]);
        if !assertions.is_empty() {
            let held = assertions.iter().filter(|assertion| assertion["passed"] == true).count();
            text.line(format!("{held} of {} assertions held", assertions.len()));
        }
        report["passed"] != true
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn words(text: &Value) -> &str {
    text.as_str().unwrap_or_default()
}

fn time(seconds: &Value) -> String {
    format!("{:.0} s", seconds.as_f64().unwrap_or_default())
}

fn ending(outcome: &Value, trigger: &Value, seconds: &Value) -> String {
    match words(outcome) {
        "none" => format!("no ending in {}", time(seconds)),
        outcome => format!("{outcome} by trigger {trigger} after {}", time(seconds)),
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

fn timeline_entry(entry: &Value) -> String {
    let source = entry["trigger"]
        .as_u64()
        .map_or_else(|| words(&entry["action"]).replace('_', " "), |index| format!("trigger {index}"));
    let (seconds, player) =
        (entry["seconds"].as_f64().unwrap_or_default(), words(&entry["player"]).replace("PLAYER_", "P"));
    let mut line = format!("{seconds:>7.1} s  {player:<3} {source:<12} {}", words(&entry["summary"]));
    if let Some(times) = entry.get("times") {
        line +=
            &format!("  [{times} times, frames {}, {} ... {}]", entry["frame"], entry["again"][0], entry["last_frame"]);
    }
    line + &entry.get("note").map(|note| format!("  ({})", words(note))).unwrap_or_default()
}

fn state(state: &Value) -> Vec<String> {
    let switches: Vec<&str> = items(&state["switches"]).iter().map(words).collect();
    let mut lines: Vec<String> =
        (!switches.is_empty()).then(|| format!("switches set: {}", switches.join(", "))).into_iter().collect();
    lines.extend((state["countdown"] != 0).then(|| format!("countdown: {}", state["countdown"])));
    lines.extend(state.get("next_scenario").map(|name| format!("next scenario: {}", words(name))));
    for player in items(&state["players"]) {
        let units = player["units"].as_object().into_iter().flatten().map(|(name, count)| format!(", {count} {name}"));
        lines.push(format!(
            "{}: {} ore, {} gas{}",
            words(&player["player"]),
            player["ore"],
            player["gas"],
            units.collect::<String>()
        ));
    }
    lines
}
