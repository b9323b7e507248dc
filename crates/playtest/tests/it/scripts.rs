//! The script format: what it takes, what it refuses, and its assertions.

use serde_json::{Value, json};
use star_edit_playtest::{Error, MAX_STEPS, Options, Outcome, SCRIPT_GUIDE, Script, Simulator};

use crate::stage::*;

fn mission() -> Stage {
    stage()
        .unit(P1, "Marine", L)
        .unit(P2, "Hatchery", FAR)
        .when(
            "P1",
            "Bring('P1', 'Men', 'M', At least, 1)",
            "Set Switch('Switch1', set); Display Text Message(Always Display, '<04>Well done')",
        )
        .when("P1", "Command('P2', 'Buildings', At most, 0)", "Victory")
}

#[test]
fn the_guides_example_passes() {
    let example = SCRIPT_GUIDE.split("```json").nth(1).unwrap().split("```").next().unwrap().replace("Exit", "M");
    assert_eq!(mission().passes(serde_json::from_str(&example).unwrap()).assertions.len(), 2);
}

#[test]
fn every_form_of_a_file_means_the_same() {
    let read = |text: &str| {
        Simulator::new(&mission().scenario)
            .play(&Script::parse(text, &mission().scenario).unwrap(), &Options::default())
            .unwrap()
    };
    let expected = read(r#"[{"at": 9, "do": "kill", "player": "P2", "killer": "P1"}]"#);
    assert_eq!(expected.outcome, Outcome::Victory);
    for text in [
        r#"{"version": 1, "events": [{"at": 9, "do": "kill", "player": "P2", "killer": "P1"}]}"#,
        "\u{feff}{\"do\": \"setup\", \"version\": 1}\r\n{\"at\": 9, \"do\": \"kill\", \"player\": \"P2\", \"by\": \"P1\"}\r\n",
        "```json\n# Raze the nest.\n[\n  // At nine.\n  {\"at\": 9, \"do\": \"kill\", \"player\": \"P2\", \"killer\": \"P1\", \"force\": 0}\n]\n```",
        r#"{"At": "9", "type": "KILL", "owner": 1, "by": "PLAYER_1", "count": "all", "unit": null, "note": "the end"}"#,
    ] {
        assert_eq!(read(text), expected, "{text}");
    }
}

#[test]
fn a_wrong_step_is_refused_with_its_place_and_what_would_work() {
    let scenario = mission().scenario;
    for (step, message) in [
        (json!("move"), "script[0]: got \"move\", but a step is an object"),
        (json!({"at": 1}), "script[0]: needs `do`: one of move, kill"),
        (json!({"do": "set_switch"}), "script[0].do: got \"set_switch\"; use one of move"),
        (json!({"do": "move", "too": "L"}), "script[0]: needs `to`"),
        (json!({"do": "move", "to": "L", "cuont": 2}), "script[0].cuont: unknown key. Did you mean `count`?"),
        (json!({"do": "move", "to": "L", "unit": "Marnie"}), "Marine"),
        (json!({"do": "move", "to": "Fra"}), "Far"),
        (json!({"do": "move", "to": [9000, 0]}), "is off the map, which measures 2048 by 2048"),
        (json!({"do": "move", "to": "L", "count": 0}), "script[0].count: expected a whole number from 1 to 1700"),
        (json!({"do": "move", "to": "L", "at": "1:30"}), "script[0].at: expected game seconds from 0 to 86400"),
        (json!({"do": "move", "to": "L", "at": 1, "time": 2}), "means the same as `at`"),
        (json!({"do": "kill"}), "needs `player`"),
        (json!({"do": "build", "unit": "Men"}), "a class will not do"),
        (json!({"do": "gather"}), "needs `ore`"),
        (json!({"do": "setup", "version": 2}), "version 2 is newer"),
        (json!({"expect": "win"}), "use one of victory"),
        (json!({"expect": "victory", "at": 1, "by": 2}), "not both"),
        (json!({"expect": "switch", "switch": "Gate"}), "script[0].switch"),
        (json!({"expect": "fired", "trigger": 2}), "the map has 2 triggers"),
        (json!({"expect": "ore", "at_least": 5, "at_most": 4}), "no number is all of that"),
    ] {
        let error = Script::from_json(&json!([step]), &scenario).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    assert!(Script::parse("[{]", &scenario).unwrap_err().to_string().contains("line 1 column 3"));
    assert!(Script::parse(" ", &scenario).unwrap_err().to_string().contains("empty"));
    assert!(
        Script::from_json(&Value::Array(vec![Value::Null; MAX_STEPS + 1]), &scenario)
            .unwrap_err()
            .to_string()
            .contains("more than")
    );
}

#[test]
fn by_means_some_time_before_and_at_means_just_then() {
    let holds = |assertion: Value| {
        let report = mission().play(json!([{"at": 10, "do": "move", "to": "M"}, {"at": 20, "do": "move", "to": "L"}, {"at": 50, "do": "kill", "player": "P2"}, assertion]));
        assert_eq!(report.passed, report.assertions[0].passed);
        report.passed
    };
    for (assertion, expected) in [
        (json!({"by": 30, "expect": "units", "location": "M"}), true),
        (json!({"at": 30, "expect": "units", "location": "M"}), false),
        (json!({"at": 10, "expect": "units", "location": "M"}), true),
        (json!({"by": 9, "expect": "switch", "switch": "Switch 1"}), false),
        (json!({"at": 9, "expect": "switch", "switch": "Switch 1", "state": "cleared"}), true),
        (json!({"by": 12, "expect": "text", "text": "well DONE"}), true),
        (json!({"by": 9, "expect": "text", "text": "well done"}), false),
        (json!({"expect": "fired", "trigger": 0, "exactly": 1}), true),
        (json!({"at": 49, "expect": "fired", "trigger": 1}), false),
        (json!({"by": 52, "expect": "victory"}), true),
        (json!({"by": 49, "expect": "victory"}), false),
        (json!({"at": 49, "expect": "none"}), true),
        (json!({"expect": "defeat"}), false),
        (json!({"expect": "deaths", "player": "P2", "unit": "Hatchery", "exactly": 1}), true),
        (json!({"expect": "kills", "at_least": 2}), false),
        (json!({"expect": "score", "score": "razings", "at_least": 900, "at_most": 900}), true),
        (json!({"expect": "countdown", "exactly": 0}), true),
    ] {
        assert_eq!(holds(assertion.clone()), expected, "{assertion}");
    }
}

#[test]
fn what_the_run_never_got_to_fails() {
    let report = mission().play(json!([{"at": 500, "expect": "none"}]));
    assert_eq!(
        report.problems,
        [r#"script[0]: {"at":500,"expect":"none"} failed: found nothing, since the run stopped at 120 s."#]
    );
    let report = mission().play(json!([{"do": "kill", "player": "P2"}, {"at": 60, "do": "move", "to": "M"}]));
    assert!(report.problems[0].contains("never happened: the game was over"));
}

#[test]
fn the_setup_step_wins_over_the_options_and_says_so() {
    let stage = running("Wait(1000); mark a").options(Options::default().with_speed(star_edit_playtest::Speed::Fast));
    let report = stage.passes(json!([{"do": "setup", "speed": "Slowest"}]));
    assert!(marks(&report, "a") == [9] && report.assumptions.iter().any(|note| note.contains("overrode")));
}

#[test]
fn options_that_do_not_fit_the_map_are_errors() {
    let error = |stage: Stage, options: Options| Simulator::new(&stage.scenario).start(&options).unwrap_err();
    let message = error(stage(), Options::default().with_humans([P2])).to_string();
    assert_eq!(message, "humans: Player 2 is not a Human slot but Computer; the map's Human slots are Player 1");
    assert_eq!(error(stage(), Options::default().until(86_401)), Error::TooLong(86_401));
    assert_eq!(error(stage().slot(P1, star_edit_chk::SlotType::COMPUTER, 1), Options::default()), Error::NoHumanSlot);
}
