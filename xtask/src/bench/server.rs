//! The rows that time the real binary.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::{Value, json};

use super::samples::{Samples, US};
use super::{Row, duration};
use crate::Result;
use crate::client::{self, Server};

const CALLS: usize = 1000;
const STARTS: usize = 101;
const EARLIER: &str = "the earlier release";
/// One file in this many, of those that `info` is given, is no map.
const BAD_FILE_EVERY: usize = 100;

pub(super) struct Subject<'a> {
    pub(super) binary: &'a Path,
    /// The binary of an earlier release, to set beside it.
    pub(super) earlier: Option<&'a Path>,
    /// Holds the maps.
    pub(super) folder: &'a Path,
}

fn alone(work: String, ours: String, result: String) -> Row {
    [work, String::new(), ours, String::new(), result]
}

fn timed(work: impl FnOnce() -> Result) -> Result<f64> {
    let started = Instant::now();
    work()?;
    Ok(started.elapsed().as_secs_f64())
}

fn median(seconds: &[f64]) -> f64 {
    let mut sorted = seconds.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() / 2]
}

fn wave(map: &str, number: usize) -> Value {
    json!({
        "map": map,
        "players": ["PLAYER_1"],
        "conditions": [{"type": "elapsed_time", "comparator": "AT_LEAST", "seconds": number + 1}],
        "actions": [{"type": "display_text", "text": format!("Wave {number} is coming.")}],
    })
}

impl Subject<'_> {
    pub(super) fn rows(&self, samples: &Samples, base: &str, maps: &[PathBuf]) -> Result<Vec<Row>> {
        let trigger_count = |map: &&str| samples.get("open", US, map).map(|sample| sample.size);
        let fullest = samples.ordinary_maps().into_iter().max_by_key(trigger_count).unwrap_or(base);
        Ok(vec![
            self.resave(samples, base)?,
            self.start_up()?,
            self.size()?,
            self.many_calls(base)?,
            self.many_calls(fullest)?,
            self.info(maps)?,
        ])
    }

    fn start(&self) -> Result<Server> {
        Server::start(self.binary, self.folder)
    }

    /// How many triggers a map has, and what its last hundred say.
    pub(super) fn last_triggers(&self, map: &str) -> Result<String> {
        let mut server = self.start()?;
        let total = trigger_count(&mut server, map)?;
        let page = server
            .client
            .call("sc_list_triggers", json!({"map": map, "offset": total.saturating_sub(100), "limit": 100}))?;
        let triggers = page["triggers"].as_array().ok_or("no triggers are listed")?;
        Ok(triggers.iter().fold(total.to_string(), |text, trigger| {
            format!("{text}{}{}{}", trigger["players"], trigger["conditions"], trigger["actions"])
        }))
    }

    fn resave(&self, samples: &Samples, map: &str) -> Result<Row> {
        const OUTPUT: &str = "resaved.scx";
        let mut server = self.start()?;
        let mut best = f64::INFINITY;
        for round in 0..15 {
            best = best.min(timed(|| {
                server.client.call("sc_reset_map", json!({"map": map}))?;
                server.client.call("sc_add_trigger", wave(map, round))?;
                server
                    .client
                    .call("sc_save_map", json!({"map": map, "output_name": OUTPUT, "overwrite": true}))
                    .map(drop)
            })?);
        }
        server.client.call("sc_reset_map", json!({"map": map}))?;
        if trigger_count(&mut server, OUTPUT)? != trigger_count(&mut server, map)? + 1 {
            return Err("the saved map lacks the added trigger".into());
        }
        let work = format!("Reopen, add a trigger and save `{map}` through MCP");
        Ok(match samples.get("resave", "richchk", map) {
            Some(peer) => [
                work,
                "richchk, open and save".into(),
                duration(best),
                duration(peer.seconds),
                format!("**{:.1}×**", peer.seconds / best),
            ],
            None => alone(work, duration(best), "richchk cannot open this map".into()),
        })
    }

    fn start_up(&self) -> Result<Row> {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        // The two take turns, so that a busy moment slows both.
        for _ in 0..STARTS {
            ours.push(self.seconds_to_list_tools(self.binary)?);
            if let Some(earlier) = self.earlier {
                theirs.push(self.seconds_to_list_tools(earlier)?);
            }
        }
        let work = format!("Process start to the first `tools/list`, median of {STARTS}");
        let ours = median(&ours);
        if theirs.is_empty() {
            return Ok(alone(work, duration(ours), String::new()));
        }
        let theirs = median(&theirs);
        Ok([work, EARLIER.into(), duration(ours), duration(theirs), format!("**{:.1}×**", theirs / ours)])
    }

    fn seconds_to_list_tools(&self, binary: &Path) -> Result<f64> {
        let started = Instant::now();
        let mut server = Server::start(binary, self.folder)?;
        let listed = server.client.request("tools/list", json!({}))?;
        let seconds = started.elapsed().as_secs_f64();
        listed["tools"].get(0).ok_or("no tools are listed")?;
        Ok(seconds)
    }

    fn size(&self) -> Result<Row> {
        let size = |binary: &Path| -> Result<String> {
            Ok(format!("{:.1} MiB", fs::metadata(binary)?.len() as f64 / f64::from(1 << 20)))
        };
        let work = "The program's size".to_owned();
        Ok(match self.earlier {
            Some(earlier) => [work, EARLIER.into(), size(self.binary)?, size(earlier)?, String::new()],
            None => alone(work, size(self.binary)?, String::new()),
        })
    }

    fn many_calls(&self, map: &str) -> Result<Row> {
        let mut server = self.start()?;
        let before = trigger_count(&mut server, map)?;
        let call = |number| timed(|| server.client.call("sc_add_trigger", wave(map, number)).map(drop));
        let seconds = (0..CALLS).map(call).collect::<Result<Vec<_>>>()?;
        if trigger_count(&mut server, map)? != before + CALLS as u64 {
            return Err(format!("{map} lacks some of the added triggers").into());
        }
        server.client.call("sc_reset_map", json!({"map": map}))?;
        let [first, last] = [&seconds[..100], &seconds[CALLS - 100..]].map(|calls| duration(median(calls)));
        let work = format!("1,000 `sc_add_trigger` calls on `{map}`, which has {before} triggers");
        Ok(alone(
            work,
            duration(seconds.iter().sum()),
            format!("a call takes {first} in the first hundred and {last} in the last"),
        ))
    }

    fn info(&self, maps: &[PathBuf]) -> Result<Row> {
        let (_, _, small_peak) = self.info_over(maps, 1000)?;
        let (seconds, busy, peak) = self.info_over(maps, 10_000)?;
        let mut result = format!("{} bad files reported", 10_000 / BAD_FILE_EVERY);
        if let (Some(busy), Some(peak), Some(small_peak)) = (busy, peak, small_peak) {
            result +=
                &format!("; {:.1} cores busy; at most {peak} MiB, and {small_peak} MiB over 1,000", busy / seconds);
        }
        Ok(alone("`star-edit info --json` over 10,000 files, on all cores".into(), duration(seconds), result))
    }

    /// The seconds that `info` takes over links to the maps, and where the system tells, its processor time and memory.
    fn info_over(&self, maps: &[PathBuf], count: usize) -> Result<(f64, Option<f64>, Option<u64>)> {
        let many = tempfile::tempdir_in(self.folder)?;
        for (number, map) in maps.iter().cycle().take(count).enumerate() {
            let link = many.path().join(format!("{number}.scx"));
            if number % BAD_FILE_EVERY == 0 { fs::write(link, "not a map") } else { fs::hard_link(map, link) }?;
        }
        let (started, busy_before) = (Instant::now(), seconds_of_children());
        let mut command = Command::new(self.binary);
        let mut child =
            command.args(["info", "--json"]).arg(many.path()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let (mut lines, mut bad, mut peak) = (0, 0, None);
        for line in BufReader::new(child.stdout.take().ok_or("info has no output")?).lines() {
            bad += usize::from(line?.contains("\"error\":"));
            lines += 1;
            if lines % 50 == 0 {
                peak = peak.max(client::peak_mib(child.id()));
            }
        }
        child.wait()?;
        let seconds = started.elapsed().as_secs_f64();
        if lines != count || bad < count / BAD_FILE_EVERY {
            return Err(format!("info printed {lines} lines for {count} files, {bad} of them errors").into());
        }
        Ok((seconds, seconds_of_children().zip(busy_before).map(|(after, before)| after - before), peak))
    }
}

fn trigger_count(server: &mut Server, map: &str) -> Result<u64> {
    Ok(server.client.call("sc_list_triggers", json!({"map": map, "limit": 1}))?["total"]
        .as_u64()
        .ok_or("the list has no total")?)
}

/// The processor time of the children that have ended, which Linux gives in hundredths of a second.
fn seconds_of_children() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/stat").ok()?;
    let fields = status.rsplit_once(')')?.1.split_whitespace();
    fields.skip(13).take(2).map(|ticks| Some(ticks.parse::<f64>().ok()? / 100.0)).sum()
}
