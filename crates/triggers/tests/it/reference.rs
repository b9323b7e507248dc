//! The manual page, and the examples on it.

use std::path::Path;

use star_edit_chk::TriggerList;
use star_edit_triggers::json;
use star_edit_triggers::table::List;

use crate::support::{from_json, from_text, holding, scenario};

#[test]
fn the_example_of_every_type_is_read_as_that_type() {
    let scenario = scenario();
    for row in List::ALL.iter().flat_map(|list| list.rows()) {
        let (list, trigger) = holding(row.list(), &row.example());
        assert!(json::read(&scenario, list, &trigger).unwrap().notes().is_empty());
        let record = from_json(&scenario, list, &trigger);
        let id = if row.list() == List::Conditions { record.conditions[0].id } else { record.actions[0].id };
        assert_eq!(id, row.id());
    }
}

#[test]
fn the_examples_of_the_introduction_run() {
    let page = json::reference();
    let block = |language: &str| page.split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap().0;
    let record = from_json(&scenario(), TriggerList::Triggers, &serde_json::from_str(block("json")).unwrap());
    assert_eq!((record.listed_conditions().len(), record.listed_actions().len()), (2, 3));
    for list in [TriggerList::Triggers, TriggerList::Briefing] {
        assert_eq!(from_text(&scenario(), list, block("text")).len(), 1);
    }
}

#[test]
fn the_page_in_the_manual_is_current() {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/reference/triggers.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&page, json::reference()).unwrap();
    }
    let written = std::fs::read_to_string(page).unwrap().replace("\r\n", "\n");
    assert!(written == json::reference(), "docs/reference/triggers.md is stale; run this test with UPDATE_DOCS=1");
}
