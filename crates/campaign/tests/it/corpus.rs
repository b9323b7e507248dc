use std::path::PathBuf;

use serde_json::Value;
use star_edit_campaign::{Map, Options, Severity};

use crate::support::{complaints, episode};

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn the_episode_builds_on_ladder_maps_or_names_the_missing_place() {
    let corpus = PathBuf::from(std::env::var_os("STAR_EDIT_CORPUS").expect("STAR_EDIT_CORPUS is not set"));
    let manifest: Value = serde_json::from_slice(&std::fs::read(corpus.join("manifest.json")).unwrap()).unwrap();
    let is_ladder = |file: &&Value| file["traits"].as_array().is_some_and(|traits| traits.contains(&"ladder".into()));
    let ladder: Vec<_> = manifest["files"]
        .as_array()
        .unwrap()
        .iter()
        .filter(is_ladder)
        .map(|file| file["file"].as_str().unwrap())
        .collect();
    assert_eq!(ladder.len(), 15);

    let (campaign, files) = episode();
    let mut failed = Vec::new();
    for name in ladder {
        let base = Map::open(std::fs::read(corpus.join(name)).unwrap()).unwrap();
        let build = campaign.build(&files, &Options::default().base(&base)).unwrap();
        for error in build.all_diagnostics().filter(|it| it.severity == Severity::Error) {
            assert!(error.message.contains("place"), "{name}: {error}");
        }
        if let Some(files) = build.files() {
            assert!(Map::open(files[0].1.to_vec()).unwrap().scenario().version().is_expansion(), "{name}");
        } else {
            failed.push(format!("{name}: {}", complaints(&build)));
        }
    }
    assert!(failed.len() <= 3, "{}", failed.join("\n"));
}
