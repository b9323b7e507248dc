//! What is said about an edit.

use star_edit_chk::{Elevations, LocationId, Player, Point, Race, UnitType};
use star_edit_lint::{EDIT_LOOKAROUND, Rule, Severity};
use star_edit_map::{Editor, Error};

use crate::runs::endless_wave;
use crate::stage::{Stage, rules};

fn after<T>(change: impl FnOnce(&mut Editor<'_>) -> Result<T, Error>) -> Vec<&'static str> {
    let mut stage = Stage::new(&endless_wave(""));
    let patch = stage.map.edit(change).unwrap().patch;
    rules(&stage.linter().check_edit(&patch))
}

#[test]
fn neither_older_faults_nor_what_is_still_to_come_are_mentioned() {
    let waiting = r#"Trigger("Player 1"){ Conditions: Switch("Switch9", set); Actions: Defeat(); }"#;
    assert_eq!(after(|e| e.add_trigedit(waiting)), [""; 0]);
    assert_eq!(after(|e| e.set_title("Dust")), [""; 0]);
}

#[test]
fn players_units_and_locations_are_judged_too() {
    assert_eq!(after(|e| e.set_race(Player::PLAYER_1, Race::USER_SELECT)), ["user-select-drops-units"]);
    let place = |owner, at| after(|e| e.place_unit(UnitType::TERRAN_MARINE, owner, at));
    assert_eq!(place(Player::PLAYER_1, Point::new(500, 500)), [""; 0]);
    assert_eq!(place(Player::PLAYER_6, Point::new(500, 500)), ["units-of-absent-player"]);
    assert_eq!(after(|e| e.set_location_elevations(LocationId(3), Elevations::empty())), ["useless-location"]);
}

#[test]
fn a_large_map_is_not_read_through_and_so_gets_no_error_that_depends_on_it() {
    let filler = r#"Trigger("Player 1"){ Conditions: Always(); Actions: Set Switch("Switch1", set); }"#;
    let gated = endless_wave("").replace("Elapsed Time(At least, 60)", r#"Switch("Switch1", set)"#);
    let severities = |others: usize, trigger: &str| {
        let mut stage = Stage::new(&filler.repeat(others));
        let patch = stage.add(trigger);
        stage.linter().check_edit(&patch).findings.iter().map(|finding| finding.severity).collect::<Vec<_>>()
    };
    assert_eq!(severities(EDIT_LOOKAROUND - 1, &gated), [Severity::Error]);
    assert_eq!(severities(EDIT_LOOKAROUND, &gated), [Severity::Warning]);
    assert_eq!(severities(EDIT_LOOKAROUND, &endless_wave("")), [Severity::Error]);
}

#[test]
fn an_edit_is_told_nothing_that_a_whole_run_would_take_back() {
    for example in Rule::all().flat_map(Rule::examples).filter(|example| example.text.contains('{')) {
        let setup: Vec<&str> = example.text.lines().filter(|line| line.starts_with("// ")).collect();
        let mut stage = Stage::new(&setup.join("\n"));
        let patch = stage.add(example.text);
        let whole = stage.linter().check().findings;
        for finding in stage.linter().check_edit(&patch).findings {
            assert!(whole.contains(&finding), "{finding}\n{}", example.text);
        }
    }
}
