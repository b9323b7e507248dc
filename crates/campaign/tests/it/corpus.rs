use std::path::PathBuf;

use serde_json::Value;
use star_edit_campaign::{Map, Options, Severity};

use crate::support::{assert_staged_soundly, episode};

/// The snapshot holds every error and warning, so that no map can get worse unseen.
#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn the_episode_builds_on_ladder_maps_or_names_what_is_missing() {
    let corpus = PathBuf::from(std::env::var_os("STAR_EDIT_CORPUS").expect("STAR_EDIT_CORPUS is not set"));
    let manifest: Value = serde_json::from_slice(&std::fs::read(corpus.join("manifest.json")).unwrap()).unwrap();
    let is_ladder = |file: &&Value| file["traits"].as_array().is_some_and(|traits| traits.contains(&"ladder".into()));
    let ladder = manifest["files"].as_array().unwrap().iter().filter(is_ladder);

    let (campaign, files) = episode();
    let mut lines = Vec::new();
    for name in ladder.map(|file| file["file"].as_str().unwrap()) {
        let base = Map::open(std::fs::read(corpus.join(name)).unwrap()).unwrap();
        let build = campaign.build(&files, &Options::default().base(&base)).unwrap();
        lines.push(format!("{name}: {}", if build.files().is_some() { "builds" } else { "is refused" }));
        for diagnostic in build.all_diagnostics().filter(|it| it.severity != Severity::Note) {
            lines.push(format!("  {}: {}: {}", diagnostic.position.file, diagnostic.severity, diagnostic.message));
        }
        for (_, bytes) in build.files().into_iter().flatten() {
            let map = Map::open(bytes.to_vec()).unwrap();
            assert!(map.scenario().version().is_expansion(), "{name}");
            assert_staged_soundly(&map, base.scenario().units().len());
        }
    }
    insta::assert_snapshot!(lines.join("\n"));
}
