use star_edit_campaign::{Archetype, Options, manual};

use crate::support::{Folder, build_with, in_project, maps_of};

pub(crate) fn examples(markdown: &str) -> Vec<&str> {
    markdown.split("```toml\n").skip(1).map(|block| block.split_once("```").unwrap().0).collect()
}

#[test]
fn each_archetype_has_a_page_whose_example_builds() {
    let topics = manual::topics();
    for archetype in Archetype::all() {
        let page = topics.iter().find(|topic| topic.name == archetype.name()).unwrap();
        let build = build_with(
            &format!("map = 'blank 64x64'\n{}", examples(&page.text)[0]),
            &Folder::new(),
            Options::default(),
        );
        maps_of(&build);
        assert_eq!(build.missions[0].archetypes[0], archetype);
    }
}

#[test]
fn the_guide_the_starter_and_the_tutorial_build() {
    let tutorial = std::fs::read_to_string(in_project("docs/first-campaign.md")).unwrap();
    let (guide, parts) = (manual::topics().remove(0).text, examples(&tutorial));
    assert!(parts[0].lines().count() <= 30, "the first mission has a briefing and waves in at most 30 lines");
    for text in [examples(&guide)[0], manual::STARTER, &parts.concat()] {
        maps_of(&build_with(text, &Folder::new(), Options::default()));
    }
}

#[test]
fn the_examples_of_voices_and_languages_build() {
    let topics = manual::topics();
    for name in ["campaign-voices", "campaign-languages"] {
        let page = topics.iter().find(|topic| topic.name == name).unwrap();
        maps_of(&build_with(examples(&page.text)[0], &Folder::new(), Options::default()));
    }
}

#[test]
fn each_example_of_logic_builds_and_reaches_every_ending() {
    build_examples("campaign-logic", 4);
}

#[test]
fn each_example_of_a_set_piece_builds_and_reaches_every_ending() {
    build_examples("campaign-pieces", 5);
}

fn build_examples(topic: &str, count: usize) {
    let page = manual::topics().into_iter().find(|page| page.name == topic).unwrap();
    assert_eq!(examples(&page.text).len(), count);
    for example in examples(&page.text) {
        let map = if example.contains("[land]") { "" } else { "map = 'blank 64x64'\n" };
        maps_of(&build_with(&format!("{map}{example}"), &Folder::new(), Options::default()));
    }
}

#[test]
fn the_published_page_and_schema_are_current() {
    for (path, current) in [
        ("docs/campaign-format.md", manual::page()),
        ("docs/campaign.schema.json", format!("{:#}\n", manual::schema())),
    ] {
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(in_project(path), &current).unwrap();
        }
        assert!(
            std::fs::read_to_string(in_project(path)).unwrap() == current,
            "{path} is stale; run with UPDATE_DOCS=1"
        );
    }
}
