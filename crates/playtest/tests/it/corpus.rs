//! Real maps. `cargo test -p star-edit-playtest corpus -- --ignored --nocapture` prints how many are won; set
//! `STAR_EDIT_FULL_SEARCH=1` to give every map the default budget, which takes minutes and skips the snapshot.

#![allow(clippy::print_stdout, reason = "the rates are read by people")]

use std::fmt::Write;
use std::path::{Path, PathBuf};

use star_edit_map::Map;
use star_edit_playtest::{
    DEFAULT_SEARCH_WORK, Error, Options, Outcome, Script, Search, SearchOptions, Simulator, Verdict,
};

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

/// The one of them that cannot be lost.
const WITHOUT_DEFEAT: &str = "maps/zergling-round-up.scm";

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
        assert_eq!(verdicts(&search, Outcome::Defeat).is_empty(), name == WITHOUT_DEFEAT, "{name}");
        assert_eq!(search.idle.outcome, Outcome::None, "{name}");
        replay(map.scenario(), &search);
    }
}

/// The triggers of each kind of ending, by verdict.
fn summary(search: &Search) -> String {
    let mut text = String::new();
    for kind in [Outcome::Victory, Outcome::Defeat, Outcome::Draw] {
        for verdict in [Verdict::Reached, Verdict::Unknown, Verdict::Unreachable] {
            let endings = search.endings.iter().filter(|ending| ending.kind == kind && ending.verdict == verdict);
            let triggers: Vec<usize> = endings.map(|ending| ending.trigger).collect();
            if !triggers.is_empty() {
                writeln!(text, "    {kind} {verdict}: {triggers:?}").unwrap();
            }
        }
    }
    text
}

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn each_map_keeps_its_verdicts() {
    let is_full = std::env::var_os("STAR_EDIT_FULL_SEARCH").is_some();
    let work = if is_full { DEFAULT_SEARCH_WORK } else { DEFAULT_SEARCH_WORK / 16 };
    let mut snapshot = String::new();
    let mut winnable = 0;
    let mut won = 0;
    for name in names() {
        let map = open(&name);
        if map.is_eud() {
            continue;
        }
        let search = match Simulator::new(map.scenario()).search(&SearchOptions::default().with_work(work)) {
            Ok(search) => search,
            Err(error) => {
                writeln!(snapshot, "{name}\n    {error}").unwrap();
                continue;
            }
        };
        replay(map.scenario(), &search);
        write!(snapshot, "{name}\n{}", summary(&search)).unwrap();
        let victories = verdicts(&search, Outcome::Victory);
        winnable += usize::from(!victories.is_empty());
        won += usize::from(victories.contains(&Verdict::Reached));
    }
    println!("a victory on {won} of the {winnable} maps that have one");
    if !is_full {
        insta::assert_snapshot!(snapshot);
    }
}

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn every_map_with_a_human_plays_and_the_eud_ones_say_so() {
    let mut played = 0;
    for name in names() {
        let map = open(&name);
        let simulator = Simulator::new(map.scenario());
        let result = simulator.play(&Script::default(), &Options::default().until(30));
        if star_edit_playtest::Roster::human_slots(map.scenario()).is_empty() {
            assert_eq!(result, Err(Error::NoHumanSlot), "{name}");
            continue;
        }
        let report = result.unwrap_or_else(|error| panic!("{name}: {error}"));
        played += 1;
        assert_eq!(report.why_not.len(), map.scenario().triggers().len());
        assert!(!report.eud || report.assumptions.iter().any(|note| note.starts_with("EUD")), "{name}");
        let possible = simulator.possibilities().unwrap();
        for fired in report.why_not.iter().filter(|trigger| trigger.fired > 0 && report.outcome == Outcome::None) {
            assert_eq!(possible.why_never(fired.trigger), None, "{name}, trigger {}", fired.trigger);
        }
    }
    assert!(played > MISSIONS.len());
}
