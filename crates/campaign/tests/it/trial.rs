//! What cannot play is reported at its line, and in the author's words.

use crate::support::{faults, mission};

/// The keys begin on line 3.
#[track_caller]
fn assert_says(keys: &str, line: usize, words: &[&str]) {
    let said = faults(&mission(keys));
    let is_it = |told: &&str| told.starts_with(&format!("c.toml:{line}:")) && words.iter().all(|it| told.contains(it));
    assert!(said.lines().any(|told| is_it(&told)), "{said}");
    for generated in ["trigger ", "Switch(", "Deaths(", "Command(", "Elapsed Time"] {
        assert!(!said.contains(generated), "{said}");
    }
}

#[test]
fn a_part_that_cannot_play_is_one_warning() {
    for (keys, words) in [
        (
            "scene = { when = 'switch Alarm', steps = 'show Hi' }",
            "this scene can never play: the switch `Alarm` is never set",
        ),
        (
            "goal = { when = 'have 2 barracks', reward = 'show Hi' }",
            "this goal can never be met: the player never has 2 Barracks",
        ),
        (
            "wave = { units = '2 zergling', when = 'have 30 marine', announce = 'show Hi' }",
            "the player never has 30 Marine",
        ),
    ] {
        let keys = format!("archetype = 'escort'\n{keys}");
        assert_says(&keys, 4, &["warning[never-plays]", words]);
        assert_eq!(faults(&mission(&keys)).matches("never-plays").count(), 1);
    }
}

#[test]
fn a_phase_that_is_won_as_it_begins_is_a_warning() {
    assert_says(
        "archetype = 'defend_counter'\ntime = '2m'\nphase = { archetype = 'destroy_all' }",
        5,
        &["warning[won-at-once]"],
    );
    assert_eq!(faults(&mission("archetype = 'defend_counter'\ntime = '2m'")), "");
    let two_targets = "army = '4 marine'\nunits = ['1 enemy hydralisk at enemy', '1 enemy drone at enemy']
        win = 'destroy hydralisk'\nphase = { win = 'destroy drone' }";
    assert_eq!(faults(&mission(two_targets)), "");
}

#[test]
fn an_ending_that_is_not_reached_names_the_cause() {
    assert_says(
        "archetype = 'survive'\ntime = '5m'\nlose = 'after 20m'",
        5,
        &["ends the mission first, after 5 minutes"],
    );
    let later = "archetype = 'escort'\nphase = { archetype = 'survive', time = '5m', lose = 'after 20m' }";
    assert_says(later, 4, &["its phase ends after 5 minutes"]);
    assert_says(
        "archetype = 'rescue'\ncaptives = '3 civilian'\nplace = 'near start'\narmy = '8 marine'",
        4,
        &["the captives start within reach"],
    );
    assert_says(
        "archetype = 'destroy_all'\nphase = { archetype = 'destroy_all', time = '4m game' }",
        4,
        &["ending-not-reached", "won as it begins"],
    );
    assert_says(
        "army = '4 marine'\nunits = '1 enemy khaydarin crystal formation at enemy'
        intro = 'make enemy khaydarin crystal formation vulnerable'\nwin = 'destroy khaydarin crystal formation'",
        6,
        &["invincible by nature"],
    );
}

#[test]
fn waits_arms_and_variables_that_never_come_are_warnings() {
    for (keys, words) in [
        (
            "intro = ['wait until have 2 barracks', 'show Hi']",
            "this wait can never end: the player never has 2 Barracks",
        ),
        ("intro = [{ if = 'have 2 barracks', then = ['show Hi'] }]", "this `then` can never play"),
        (
            "wave = { units = '2 zergling', every = '60s', until = 'switch Peace' }",
            "`switch Peace` can never come true",
        ),
        (
            "scene = [{ when = 'keys >= 2', steps = 'show Hi' }, { when = 'reach north', steps = 'add 1 to keys' }]\nvariables.keys = 0",
            "the variables never make `keys >= 2` true",
        ),
    ] {
        assert_says(&format!("archetype = 'escort'\n{keys}"), 4, &["warning[never-plays]", words]);
    }
}

#[test]
fn each_size_of_party_is_searched() {
    let keys = "humans = 3\narmy = '4 marine'\nwin = '6 marine reach enemy'";
    assert_says(keys, 5, &["error[ending-not-reached]", "with one human, the victory"]);
    assert_eq!(faults(&mission(&keys.replace('6', "4"))), "");
}

#[test]
fn a_victory_of_the_authors_own_may_come_first() {
    let own = r#"triggers = 'Trigger("P1"){Conditions: Elapsed Time(At least, 60); Actions: Victory();}'"#;
    let said = faults(&mission(&format!("archetype = 'survive'\ntime = '2m'\n{own}")));
    assert!(
        said.contains("the victory in your trigger on line 5 ends the mission first") && !said.contains("error"),
        "{said}"
    );
}

#[test]
fn an_ending_that_the_variables_rule_out_names_them() {
    let keys = "archetype = 'escort'\nending = { when = 'won and keys >= 2' }
        scene = { when = 'reach north', steps = 'add 1 to keys' }\nvariables.keys = 0";
    assert_says(keys, 4, &["error[ending-not-reached]", "the variables never make `won and keys >= 2` true"]);
}
