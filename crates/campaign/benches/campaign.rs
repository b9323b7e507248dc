//! Compiles, lints, searches, draws and packs the example campaign's missions, repeated to make longer campaigns.
//! It also rates them.

use std::collections::BTreeMap;
use std::path::Path;

use star_edit_campaign::{Campaign, Options};

fn main() {
    divan::main();
}

fn episode() -> BTreeMap<String, Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/campaign");
    let entries = std::fs::read_dir(folder).expect("the example episode").flatten();
    entries
        .filter_map(|entry| Some((entry.file_name().into_string().ok()?, std::fs::read(entry.path()).ok()?)))
        .collect()
}

#[divan::bench(sample_count = 1, sample_size = 1)]
fn rate_the_episode(bencher: divan::Bencher<'_, '_>) {
    let files = episode();
    let campaign = Campaign::read("campaign.toml", &files).expect("valid");
    bencher.bench(|| {
        let build = campaign.build(&files, &Options::default().balance(true)).expect("built");
        assert!(build.missions.iter().all(|mission| mission.balance.is_some()));
    });
}

#[divan::bench(args = [10, 30, 100], sample_count = 5, sample_size = 1)]
fn build_missions(bencher: divan::Bencher<'_, '_>, missions: usize) {
    let files = episode();
    let text = String::from_utf8_lossy(&files["campaign.toml"]);
    let list = text.split_once("mission = [").and_then(|(_, rest)| rest.split_once(']')).expect("a list of missions").0;
    // The missions after the eighth name one another, so each of those can stand only once.
    let repeated: Vec<&str> = list.split(',').take(8).cycle().take(missions).collect();
    let text = text.replace(list, &repeated.join(","));
    bencher.bench(|| {
        let build = Campaign::parse("campaign.toml", &text, &files)
            .expect("valid")
            .build(&files, &Options::default())
            .expect("built");
        assert_eq!(build.files().map(|maps| maps.len()), Some(missions));
        build.report()
    });
}
