use std::path::PathBuf;

use serde_json::Value;
use star_edit_campaign::{Archetype, Map, Options, Severity, manual};

use crate::documents::examples;
use crate::support::{Folder, assert_staged_soundly, build_with};

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn every_archetype_builds_on_ladder_maps() {
    let corpus = PathBuf::from(std::env::var_os("STAR_EDIT_CORPUS").expect("STAR_EDIT_CORPUS is not set"));
    let manifest: Value = serde_json::from_slice(&std::fs::read(corpus.join("manifest.json")).unwrap()).unwrap();
    let is_ladder = |file: &&Value| file["traits"].as_array().is_some_and(|traits| traits.contains(&"ladder".into()));
    let ladder = manifest["files"].as_array().unwrap().iter().filter(is_ladder);

    let topics = manual::topics();
    let pages = topics.iter().filter(|topic| Archetype::all().any(|archetype| archetype.name() == topic.name));
    let missions: Vec<&str> = pages.map(|page| examples(&page.text)[0]).collect();
    assert_eq!(missions.len(), Archetype::all().count());

    let mut errors = Vec::new();
    for name in ladder.map(|file| file["file"].as_str().unwrap()) {
        let base = Map::open(std::fs::read(corpus.join(name)).unwrap()).unwrap();
        for mission in &missions {
            let build = build_with(mission, &Folder::new(), Options::default().base(&base));
            let refusals = build.all_diagnostics().filter(|it| it.severity == Severity::Error);
            errors.extend(refusals.map(|error| format!("{name}, {}: {}", build.title, error.message)));
            for (_, bytes) in build.files().into_iter().flatten() {
                let map = Map::open(bytes.to_vec()).unwrap();
                assert!(map.scenario().version().is_expansion(), "{name}");
                assert_staged_soundly(&map, base.scenario().units().len());
            }
        }
    }
    // Blood Bath has too few bases for the places that the puzzle names.
    let is_expected = errors.len() == 1 && errors[0].starts_with("maps/blood-bath.scm, Three Bells");
    assert!(is_expected, "{}", errors.join("\n"));
}
