//! Every rule against the hits and near misses of its fixture, and the manual that shows them.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use star_edit_lint::{Rule, manual};

use crate::stage::Stage;

#[test]
fn each_rule_flags_its_hits_and_accepts_its_near_misses() {
    let (mut wrong, mut pages) = (String::new(), std::collections::BTreeMap::<_, String>::new());
    for rule in Rule::all() {
        let verdicts: Vec<bool> = rule.examples().map(|example| example.is_flagged).collect();
        assert!(verdicts.starts_with(&[true, false]), "{rule} needs a hit and then a near miss");
        for (number, example) in rule.examples().enumerate() {
            let findings = Stage::new(example.text).linter().only([rule]).check().findings;
            if findings.is_empty() == example.is_flagged {
                writeln!(wrong, "{rule}, example {number}: {findings:?}").unwrap();
            }
            for finding in findings {
                writeln!(pages.entry(rule.category()).or_default(), "{finding}").unwrap();
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
    for (category, findings) in pages {
        insta::assert_snapshot!(category, findings);
    }
}

#[test]
fn every_file_of_a_rule_is_registered_under_its_own_name() {
    let files = |folder: &Path| std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let stem = |path: std::path::PathBuf| path.file_stem().unwrap().to_str().unwrap().replace('_', "-");
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let names: BTreeSet<String> = Rule::all().map(|rule| rule.name().to_owned()).collect();
    assert_eq!(names.len(), Rule::all().count());
    assert_eq!(names, files(&root.join("src/rules")).flat_map(|folder| files(&folder)).map(stem).collect());
    assert_eq!(names, files(&root.join("fixtures")).map(stem).collect());
}

#[test]
fn the_manual_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/reference/lint-rules.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, manual()).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == manual(), "the manual is stale; run with UPDATE_DOCS=1");
}
