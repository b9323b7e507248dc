//! `star-edit-peers SCRATCH MAP...` times the library work and prints a line for each work, program and map:
//! those three, the best time in seconds, a fingerprint of the output, and a size, with tabs between them.

mod stormlib;

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{fs, panic};

use star_edit_map::chk::{Player, Scenario};
use star_edit_map::{Map, SaveOptions};
use star_edit_mpq::{Archive, Builder, Level, SCENARIO};
use star_edit_triggers::{Action, Comparison, Condition, Trigger};

const LIMIT: usize = 256 << 20;
const US: &str = "star-edit";

struct Input {
    path: PathBuf,
    name: String,
    scenario: Vec<u8>,
    is_ordinary: bool,
}

/// Prints the best time of `run` on each map, with what `describe` says of its output.
///
/// A round goes through all maps, so that neither the caches nor the branch predictor learn one of them.
fn measure<T>(
    (work, who, rounds): (&str, &str, usize),
    inputs: &[&Input],
    run: impl Fn(&Input) -> Option<T>,
    describe: impl Fn(&Input, T) -> (String, usize),
) {
    let mut best = vec![f64::INFINITY; inputs.len()];
    for round in 1..=rounds {
        for (input, best) in inputs.iter().zip(&mut best) {
            let started = Instant::now();
            let output = black_box(run(input));
            *best = best.min(started.elapsed().as_secs_f64());
            if let Some((fingerprint, size)) = output.filter(|_| round == rounds).map(|output| describe(input, output))
            {
                println!("{work}\t{who}\t{}\t{best}\t{fingerprint}\t{size}", input.name);
            }
        }
    }
}

fn checksum(data: Option<Vec<u8>>) -> String {
    data.map_or("unreadable".to_owned(), |data| format!("{:08x}", crc32fast::hash(&data)))
}

fn extract(path: &Path) -> Option<Vec<u8>> {
    star_edit_mpq::Reader::open(fs::File::open(path).ok()?).ok()?.read(SCENARIO, LIMIT).ok()
}

fn extract_with_mpq_crate(path: &Path) -> Option<Vec<u8>> {
    let mut archive = mpq::Archive::open(path).ok()?;
    let file = archive.open_file(SCENARIO).ok()?;
    let mut data = vec![0; file.size() as usize];
    file.read(&mut archive, &mut data).ok().map(|_| data)
}

fn extraction(all: &[&Input], ordinary: &[&Input]) {
    let describe = |input: &Input, data| (checksum(Some(data)), input.scenario.len());
    measure(("extract", US, 15), all, |input| extract(&input.path), describe);
    measure(
        ("extract", "StormLib", 15),
        all,
        |input| stormlib::read(&input.path, SCENARIO.as_bytes(), LIMIT),
        describe,
    );
    // It believes every field, so it is kept from protected maps, and it panics on some others.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    measure(
        ("extract", "mpq crate", 3),
        ordinary,
        |input| panic::catch_unwind(|| extract_with_mpq_crate(&input.path)).ok()?,
        describe,
    );
    panic::set_hook(hook);
}

/// Each side's archive is read back by the other.
fn writing(all: &[&Input], scratch: &Path) {
    let out = scratch.join("written.mpq");
    let stored_size = || Some(Archive::open(&fs::read(&out).ok()?).ok()?.member(SCENARIO)?.stored_size());
    for (work, level, rounds) in [("write", Level::Fast, 5), ("write smallest", Level::Smallest, 1)] {
        let run = |input: &Input| {
            _ = fs::remove_file(&out);
            fs::write(&out, Builder::new().level(level).add(SCENARIO, &input.scenario).ok()?.build().ok()?).ok()
        };
        let describe =
            |_: &Input, ()| (checksum(stormlib::read(&out, SCENARIO.as_bytes(), LIMIT)), stored_size().unwrap_or(0));
        measure((work, US, rounds), all, run, describe);
    }
    let run = |input: &Input| {
        _ = fs::remove_file(&out);
        stormlib::write(&out, SCENARIO, &input.scenario)
    };
    measure(("write", "StormLib", 3), all, run, |_, ()| (checksum(extract(&out)), stored_size().unwrap_or(0)));
}

/// Rewrites each archive without being told any name, and has StormLib read every member that does have one.
fn rewriting(all: &[&Input], scratch: &Path) {
    let out = scratch.join("rewritten.mpq");
    let run =
        |input: &Input| Builder::from_archive(&Archive::open(&fs::read(&input.path).ok()?).ok()?, [""; 0]).build().ok();
    measure(("rewrite", US, 1), all, run, |input, rewritten| {
        fs::write(&out, rewritten).expect("the scratch folder is writable");
        let (old, scenario) = (fs::read(&input.path).unwrap_or_default(), Scenario::parse(&input.scenario));
        let members = Archive::open(&old)
            .map(|old| old.members(scenario.strings().iter().map(|(_, name)| name)))
            .unwrap_or_default();
        let named = members
            .iter()
            .filter(|member| !member.is_shadowed())
            .filter_map(|member| Some((member.name()?, member.read(LIMIT).ok()?)));
        let kept: Vec<bool> = named
            .filter(|(name, _)| !name.starts_with(b"("))
            .map(|(name, data)| stormlib::read_on_clean_heap(&out, name, LIMIT) == Some(data))
            .collect();
        (kept.iter().all(|&kept| kept).to_string(), kept.len())
    });
}

fn parsing(all: &[&Input]) {
    let run = |input: &Input| {
        let scenario = Scenario::parse(&input.scenario);
        black_box(scenario.title());
        Some((scenario.dimensions(), scenario.triggers().len(), scenario.units().len()))
    };
    measure(("parse", US, 25), all, run, |input, ((width, height), triggers, units)| {
        (format!("{width} {height} {triggers} {units}"), Scenario::parse(&input.scenario).chunks().count())
    });
}

/// The same triggers as `python_peers.py` adds.
fn editing(ordinary: &[&Input], scratch: &Path) {
    let run = |input: &Input| {
        let mut map = Map::open(fs::read(&input.path).ok()?).ok()?;
        let added = map.edit(|editor| {
            (1..=100).try_for_each(|wave| {
                let text = editor.intern(&format!("Wave {wave} is coming."))?;
                let trigger =
                    Trigger::new([Player::PLAYER_1]).when(Condition::elapsed_time(Comparison::AT_LEAST, wave));
                editor.add_trigger(&trigger.then(Action::display_text(true, text))).map(drop)
            })
        });
        added.ok()?;
        let out = scratch.join(format!("{US}-{}", input.name));
        _ = fs::remove_file(&out);
        fs::write(out, map.to_bytes(&SaveOptions::new()).ok()?.bytes).ok()
    };
    measure(("edit", US, 5), ordinary, run, |input, ()| (format!("{US}-{}", input.name), 0));
}

fn main() {
    let mut arguments = std::env::args_os().skip(1).map(PathBuf::from);
    let scratch = arguments.next().expect("usage: star-edit-peers SCRATCH MAP...");
    let load = |path: PathBuf| {
        let (name, scenario) = (path.file_name()?.to_str()?.to_owned(), extract(&path)?);
        let map = Map::open(fs::read(&path).ok()?).ok()?;
        let is_ordinary = map.protection().is_empty() && map.read_only().is_none();
        println!(
            "open\t{US}\t{name}\t0\t{}\t{}",
            if is_ordinary { "ordinary" } else { "protected" },
            map.scenario().triggers().len()
        );
        Some(Input { path, name, scenario, is_ordinary })
    };
    let inputs: Vec<Input> = arguments.filter_map(load).collect();
    let all: Vec<&Input> = inputs.iter().collect();
    let ordinary: Vec<&Input> = inputs.iter().filter(|input| input.is_ordinary).collect();
    extraction(&all, &ordinary);
    writing(&all, &scratch);
    rewriting(&all, &scratch);
    parsing(&all);
    editing(&ordinary, &scratch);
}
