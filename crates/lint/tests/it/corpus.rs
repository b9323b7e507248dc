//! Real maps.

use std::path::PathBuf;

use star_edit_lint::{Linter, MapKind, Report, Severity};
use star_edit_map::Map;

fn corpus() -> PathBuf {
    std::env::var_os("STAR_EDIT_CORPUS").expect("STAR_EDIT_CORPUS names the folder of real maps").into()
}

fn lint(file: &str) -> Report {
    Linter::new(&Map::open(std::fs::read(corpus().join(file)).unwrap()).unwrap()).check()
}

fn errors(file: &str) -> Vec<String> {
    let report = lint(file);
    assert_eq!(report.kind, MapKind::Mission, "{file}");
    report.findings.iter().filter(|finding| finding.severity == Severity::Error).map(ToString::to_string).collect()
}

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn missions_that_people_finish_have_no_errors() {
    let campaign = ["01", "02", "03", "04", "05", "tutorial"].map(|name| format!("chk/campaign-terran-{name}.chk"));
    for file in campaign.iter().map(String::as_str).chain(["maps/zergling-round-up.scm", "maps/mercenaries-2-plus.scx"])
    {
        assert_eq!(errors(file), [""; 0], "{file}");
    }
}

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn real_faults_are_found() {
    for (file, start) in [
        ("maps/impossible-scenario-future.scx", "error[switch-never-set] trigger 40 "),
        // A lost taunt in a map for several humans does not break play.
        ("maps/lost-temple-terran-training.scm", "warning[nobody-sees-it] trigger 2396:"),
        ("maps/safari-bound.scx", "error[hyper-blocks-waits] trigger 67:"),
    ] {
        assert!(lint(file).findings.iter().any(|finding| finding.to_string().starts_with(start)), "{file}");
    }
}

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn every_map_is_judged_and_ladder_maps_are_clean_melee_maps() {
    let manifest: serde_json::Value =
        serde_json::from_slice(&std::fs::read(corpus().join("manifest.json")).unwrap()).unwrap();
    let mut ladder_maps = 0;
    for entry in
        manifest["files"].as_array().unwrap().iter().filter(|entry| entry["kind"] == "map" || entry["kind"] == "chk")
    {
        let report = lint(entry["file"].as_str().unwrap());
        if entry["traits"].as_array().unwrap().contains(&"ladder".into()) {
            assert_eq!((report.kind, report.findings), (MapKind::Melee, vec![]), "{}", entry["file"]);
            ladder_maps += 1;
        }
    }
    assert!(ladder_maps > 0);
}
