//! The measurements that the programs in `xtask/peers` print.

use std::collections::BTreeMap;

use crate::Result;

pub(super) const US: &str = "star-edit";

#[derive(Debug)]
pub(super) struct Sample {
    pub(super) seconds: f64,
    /// Equal for equal outputs.
    pub(super) fingerprint: String,
    pub(super) size: usize,
}

/// By work, program and map.
#[derive(Debug, Default)]
pub(super) struct Samples(BTreeMap<[String; 3], Sample>);

/// Our sample and a peer's, for one map.
pub(super) struct Pair<'a> {
    pub(super) map: &'a str,
    pub(super) ours: &'a Sample,
    pub(super) theirs: &'a Sample,
}

impl Samples {
    pub(super) fn read(&mut self, lines: &str) -> Result {
        for line in lines.lines() {
            let [work, who, map, seconds, fingerprint, size] = line.split('\t').collect::<Vec<_>>()[..] else {
                return Err(format!("a peer printed {line:?}").into());
            };
            let sample = Sample { seconds: seconds.parse()?, fingerprint: fingerprint.into(), size: size.parse()? };
            self.0.insert([work, who, map].map(str::to_owned), sample);
        }
        Ok(())
    }

    pub(super) fn text(&self) -> String {
        self.0
            .iter()
            .map(|(key, sample)| format!("{}\t{}\t{}\n", key.join("\t"), sample.seconds, sample.size))
            .collect()
    }

    pub(super) fn get(&self, work: &str, who: &str, map: &str) -> Option<&Sample> {
        self.0.get(&[work, who, map].map(str::to_owned))
    }

    /// Each map with its sample.
    pub(super) fn of(&self, work: &str, who: &str) -> impl Iterator<Item = (&str, &Sample)> {
        self.0.iter().filter(move |(key, _)| key[0] == work && key[1] == who).map(|(key, sample)| (&*key[2], sample))
    }

    /// The maps that are neither protected nor compiled.
    pub(super) fn ordinary_maps(&self) -> Vec<&str> {
        self.of("open", US).filter(|(_, sample)| sample.fingerprint == "ordinary").map(|(map, _)| map).collect()
    }

    /// The maps on which we did `ours` and `peer` did `theirs`.
    pub(super) fn pairs(&self, ours: &str, peer: &str, theirs: &str) -> Vec<Pair<'_>> {
        self.of(ours, US)
            .filter_map(|(map, ours)| Some(Pair { map, ours, theirs: self.get(theirs, peer, map)? }))
            .collect()
    }

    /// For a work whose fingerprints are names of files, puts in what `describe` says of each file.
    pub(super) fn refingerprint(&mut self, work: &str, describe: impl Fn(&str) -> Result<String>) -> Result {
        for (_, sample) in self.0.iter_mut().filter(|(key, _)| key[0] == work) {
            sample.fingerprint = describe(&sample.fingerprint)?;
        }
        Ok(())
    }
}
