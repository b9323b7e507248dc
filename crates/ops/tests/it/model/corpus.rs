//! The same sequences on real maps, protected ones among them.

use std::fs;
use std::path::PathBuf;

use super::{Tally, run_sequence};
use crate::support::{Session, names_in};

/// Larger maps take too long without optimisation.
const LARGEST_SCENARIO: usize = 400 << 10;

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn random_calls_keep_every_promise_on_real_maps() {
    let corpus = PathBuf::from(std::env::var_os("STAR_EDIT_CORPUS").expect("STAR_EDIT_CORPUS is set"));
    let folders = names_in(&corpus).into_iter().map(|name| corpus.join(name));
    let files = folders.flat_map(|folder| names_in(&folder).into_iter().map(move |name| folder.join(name)));
    let maps = files.filter_map(|file| fs::read(file).ok()).filter(|bytes| {
        star_edit_map::Map::open(bytes.clone()).is_ok_and(|map| map.scenario().source().len() <= LARGEST_SCENARIO)
    });
    let (stride, steps) = if std::env::var_os("STAR_EDIT_SEQUENCES").is_some() { (1, 20) } else { (6, 8) };
    let run = |(seed, bytes): (u64, Vec<u8>)| run_sequence(Session::with_file(&bytes), seed, steps, &mut Tally::new());
    let tried = (0..).zip(maps).step_by(stride).map(run).count();
    eprintln!("{tried} maps");
    assert!(tried > 0);
}
