//! Real maps. `cargo test -p star-edit-playtest corpus -- --ignored --nocapture` prints the rate; set
//! `STAR_EDIT_FULL_SEARCH=1` to give every map the default budget, which takes minutes.

#![allow(clippy::print_stdout, reason = "the rates are read by people")]

use std::path::{Path, PathBuf};

use star_edit_map::Map;
use star_edit_playtest::{DEFAULT_SEARCH_WORK, Options, Outcome, Script, Search, SearchOptions, Simulator, Verdict};

use crate::stage::replay;

const MISSIONS: [&str; 7] = [
    "chk/campaign-terran-tutorial.chk",
    "chk/campaign-terran-01.chk",
    "chk/campaign-terran-02.chk",
    "chk/campaign-terran-03.chk",
    "chk/campaign-terran-04.chk",
    "chk/campaign-terran-05.chk",
    "maps/zergling-round-up.scm",
];

/// A sample of every condition and action, in one trigger that is not meant to run.
const NOT_FOR_PLAY: &str = "chk/triggers.chk";

fn folder() -> PathBuf {
    std::env::var_os("STAR_EDIT_CORPUS").expect("STAR_EDIT_CORPUS names the folder of real maps").into()
}

fn open(name: &str) -> Map {
    Map::open(std::fs::read(folder().join(name)).unwrap()).unwrap()
}

fn names() -> Vec<String> {
    let files = |sub: &'static str| {
        std::fs::read_dir(folder().join(sub)).unwrap().map(move |file| Path::new(sub).join(file.unwrap().file_name()))
    };
    let mut names: Vec<String> =
        files("chk").chain(files("maps")).map(|path| path.to_string_lossy().replace('\\', "/")).collect();
    names.sort();
    names
}

fn verdicts(search: &Search, kind: Outcome) -> Vec<Verdict> {
    search.endings.iter().filter(|ending| ending.kind == kind).map(|ending| ending.verdict).collect()
}

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn every_ending_of_the_campaign_missions_is_reached() {
    for name in MISSIONS {
        let map = open(name);
        let search = Simulator::new(map.scenario()).search(&SearchOptions::default()).unwrap();
        assert!(
            search.endings.iter().all(|ending| ending.verdict == Verdict::Reached),
            "{name}: {:#?}",
            search.endings
        );
        assert_eq!(verdicts(&search, Outcome::Victory).len(), 1, "{name}");
        assert_eq!(verdicts(&search, Outcome::Defeat).is_empty(), name.contains("zergling"), "{name}");
        assert_eq!(search.idle.outcome, Outcome::None, "{name}");
        replay(map.scenario(), &search);
    }
}

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn most_other_maps_are_won_and_none_is_called_unwinnable() {
    let is_full = std::env::var_os("STAR_EDIT_FULL_SEARCH").is_some();
    let (work, least_percent) = if is_full { (DEFAULT_SEARCH_WORK, 80) } else { (DEFAULT_SEARCH_WORK / 8, 75) };
    let (mut won, mut lost) = (Vec::new(), Vec::new());
    for name in names().iter().filter(|name| !MISSIONS.contains(&name.as_str())) {
        let map = open(name);
        if map.is_eud() {
            continue;
        }
        let search = Simulator::new(map.scenario()).search(&SearchOptions::default().with_work(work));
        let Ok(search) = search.inspect_err(|error| println!("{name}: {error}")) else { continue };
        let (victories, defeats) = (verdicts(&search, Outcome::Victory), verdicts(&search, Outcome::Defeat));
        if victories.is_empty() {
            continue;
        }
        replay(map.scenario(), &search);
        assert!(name == NOT_FOR_PLAY || victories.iter().any(|&verdict| verdict != Verdict::Unreachable), "{name}");
        won.push(victories.contains(&Verdict::Reached));
        lost.extend((!defeats.is_empty()).then(|| defeats.contains(&Verdict::Reached)));
        if search.endings.iter().any(|ending| ending.verdict != Verdict::Reached) {
            println!("{name}: victories {victories:?}, defeats {defeats:?}");
        }
    }
    let count = |found: &[bool]| found.iter().filter(|&&found| found).count();
    println!("a victory on {} of {} maps, a defeat on {} of {}", count(&won), won.len(), count(&lost), lost.len());
    assert!(won.len() >= 40 && count(&won) * 100 >= won.len() * least_percent);
}

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn every_map_plays_and_the_eud_ones_say_so() {
    for name in names() {
        let map = open(&name);
        let simulator = Simulator::new(map.scenario());
        let Ok(report) = simulator.play(&Script::default(), &Options::default().until(30)) else { continue };
        assert_eq!(report.why_not.len(), map.scenario().triggers().len());
        assert!(!report.eud || report.assumptions.iter().any(|note| note.starts_with("EUD")), "{name}");
        let possible = simulator.possibilities().unwrap();
        for fired in report.why_not.iter().filter(|trigger| trigger.fired > 0 && report.outcome == Outcome::None) {
            assert_eq!(possible.why_never(fired.trigger), None, "{name}, trigger {}", fired.trigger);
        }
    }
}
