//! The rows that compare our crates with other libraries.

use super::samples::{Pair, Samples, US};
use super::{Row, duration};
use crate::Result;

/// The peer whose word counts: to differ from it on an ordinary map is our fault.
const AUTHORITY: &str = "StormLib";

pub(super) fn rows(samples: &Samples) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for peer in [AUTHORITY, "mpq crate", "chklib"] {
        rows.push(Comparison::new(samples, "extract", peer, "extract")?.row("Extract the scenario", peer));
    }
    for (work, title) in [("write", "Write an archive"), ("write smallest", "Write an archive at the smallest level")] {
        check_read_back(samples, work)?;
        let comparison = Comparison::new(samples, work, AUTHORITY, "write")?;
        let mut row = comparison.row(title, AUTHORITY);
        row[4] += &comparison.sizes();
        rows.push(row);
    }
    rows.push(rewriting(samples)?);
    let mut parsing = Comparison::new(samples, "parse", "chklib", "parse")?
        .row("Parse a scenario; read title, size and counts", "chklib");
    parsing[4] += &largest_parse(samples).unwrap_or_default();
    rows.push(parsing);
    rows.push(Comparison::new(samples, "edit", "richchk", "edit")?.row("Open, add 100 triggers, save", "richchk"));
    Ok(rows)
}

struct Comparison<'a> {
    /// The maps on which the outputs agree. Only these are timed.
    agreed: Vec<Pair<'a>>,
    differing: Vec<&'a str>,
    ordinary: Vec<&'a str>,
}

impl<'a> Comparison<'a> {
    fn new(samples: &'a Samples, ours: &str, peer: &str, theirs: &str) -> Result<Self> {
        let (agreed, differing): (Vec<_>, Vec<_>) = samples
            .pairs(ours, peer, theirs)
            .into_iter()
            .partition(|pair| pair.ours.fingerprint == pair.theirs.fingerprint);
        let (differing, ordinary): (Vec<&str>, _) =
            (differing.iter().map(|pair| pair.map).collect(), samples.ordinary_maps());
        if agreed.len() <= differing.len() || peer == AUTHORITY && differing.iter().any(|map| ordinary.contains(map)) {
            return Err(format!("{ours}: {peer} agrees on {} maps and differs on {differing:?}", agreed.len()).into());
        }
        if !differing.is_empty() {
            eprintln!("{ours}: {peer} gives another result on {}", differing.join(", "));
        }
        Ok(Self { agreed, differing, ordinary })
    }

    fn row(&self, title: &str, peer: &str) -> Row {
        let ours: f64 = self.agreed.iter().map(|pair| pair.ours.seconds).sum();
        let theirs: f64 = self.agreed.iter().map(|pair| pair.theirs.seconds).sum();
        let mut result = format!("**{:.1}×**", theirs / ours);
        let ratios = self
            .agreed
            .iter()
            .filter(|pair| self.ordinary.contains(&pair.map))
            .map(|pair| (pair.theirs.seconds / pair.ours.seconds, pair.map));
        if let Some((ratio, map)) = ratios.min_by(|a, b| a.0.total_cmp(&b.0)) {
            result += &format!("; on an ordinary map at least {ratio:.1}× (`{map}`)");
        }
        if !self.differing.is_empty() {
            result += &format!("; {} left out where the outputs differ", self.differing.len());
        }
        [format!("{title}, {} maps", self.agreed.len()), peer.into(), duration(ours), duration(theirs), result]
    }

    fn sizes(&self) -> String {
        let percent = |ours: usize, theirs: usize| 100.0 * (ours as f64 / theirs as f64 - 1.0);
        let total = percent(
            self.agreed.iter().map(|pair| pair.ours.size).sum(),
            self.agreed.iter().map(|pair| pair.theirs.size).sum(),
        );
        let worst = self.agreed.iter().map(|pair| percent(pair.ours.size, pair.theirs.size)).fold(f64::MIN, f64::max);
        format!("; size {total:+.1}%, at worst {worst:+.1}%")
    }
}

/// StormLib must get each scenario back from what we wrote.
fn check_read_back(samples: &Samples, work: &str) -> Result {
    for (map, extracted) in samples.of("extract", US) {
        if samples.get(work, US, map).is_none_or(|written| written.fingerprint != extracted.fingerprint) {
            return Err(format!("{work}: {AUTHORITY} does not read back the scenario of {map}").into());
        }
    }
    Ok(())
}

fn rewriting(samples: &Samples) -> Result<Row> {
    let (mut maps, mut members, mut seconds) = (0, 0, 0.0);
    for (map, _) in samples.of("open", US) {
        let sample = samples.get("rewrite", US, map).filter(|sample| sample.fingerprint == "true");
        let sample = sample.ok_or_else(|| format!("rewrite: {AUTHORITY} does not read back every member of {map}"))?;
        (maps, members, seconds) = (maps + 1, members + sample.size, seconds + sample.seconds);
    }
    let result = format!("{AUTHORITY} reads back all {members} named members");
    Ok([format!("Rewrite an archive, {maps} maps"), String::new(), duration(seconds), String::new(), result])
}

/// Shows whether parsing time follows the size of the data.
fn largest_parse(samples: &Samples) -> Option<String> {
    let (map, extracted) = samples.of("extract", US).max_by_key(|(_, sample)| sample.size)?;
    let parsed = samples.get("parse", US, map)?;
    Some(format!(
        "; {} for the largest, {:.1} MB in {} sections",
        duration(parsed.seconds),
        extracted.size as f64 / 1e6,
        parsed.size
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn extraction(peer: &str, fingerprint_of_c: &str) -> Result<Row> {
        let mut samples = Samples::default();
        for (map, seconds, fingerprint) in [("a", 2, "x"), ("b", 6, "x"), ("c", 100, fingerprint_of_c)] {
            samples.read(&format!("open\t{US}\t{map}\t0\tordinary\t0\nextract\t{US}\t{map}\t1\tx\t0\nextract\t{peer}\t{map}\t{seconds}\t{fingerprint}\t0"))?;
        }
        Ok(Comparison::new(&samples, "extract", peer, "extract")?.row("Extract", peer))
    }

    #[test]
    fn only_agreeing_outputs_count_and_stormlib_must_agree() {
        assert!(extraction(AUTHORITY, "x").unwrap()[4].starts_with("**36.0×**; on an ordinary map at least 2.0×"));
        assert!(extraction(AUTHORITY, "y").is_err());
        assert!(extraction("chklib", "y").unwrap()[4].starts_with("**4.0×**"));
    }
}
