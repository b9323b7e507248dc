//! Lint, the proof and the simulator never contradict one another.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngAlgorithm, TestRng, TestRunner};
use serde_json::{Value, json};
use star_edit_chk::Player;
use star_edit_lint::{Finding, Severity};
use star_edit_playtest::{Options, Script, Simulator};

use crate::stage::{Stage, rules};

const MISSIONS: usize = 120;
const PLAYS: usize = 4;

const UNITS: [&str; 10] = [
    "Terran Marine",
    "Terran SCV",
    "Terran Dropship",
    "Terran Siege Tank (Tank Mode)",
    "Terran Siege Tank (Siege Mode)",
    "Zerg Hydralisk",
    "Zerg Lurker",
    "Zerg Hatchery",
    "Zerg Cerebrate",
    "Terran Beacon",
];

fn player() -> impl Strategy<Value = &'static str> {
    select(vec!["Player 1", "Player 1", "Player 2", "Player 3"])
}

fn unit() -> impl Strategy<Value = &'static str> {
    select(UNITS.to_vec())
}

fn unit_or_class() -> impl Strategy<Value = &'static str> {
    prop_oneof![4 => unit(), 1 => select(vec!["Men", "Buildings", "Any unit"])]
}

fn place() -> impl Strategy<Value = &'static str> {
    select(vec!["Home", "Field", "Outpost", "Island"])
}

fn condition() -> impl Strategy<Value = String> {
    let range = select(vec!["At least, 1", "At least, 1", "At least, 2", "At most, 0", "Exactly, 1"]);
    (0..9, player(), unit_or_class(), place(), range, 1..4).prop_map(|(kind, player, unit, place, range, switch)| {
        match kind {
            0 | 1 => format!(r#"Deaths("{player}", "{unit}", {range});"#),
            2 => format!(r#"Kill("{player}", "{unit}", {range});"#),
            3 => format!(r#"Command("{player}", "{unit}", {range});"#),
            4 => format!(r#"Bring("{player}", "{unit}", "{place}", {range});"#),
            5 => format!(r#"Switch("Switch{switch}", set);"#),
            6 => format!(r#"Switch("Switch{switch}", not set);"#),
            7 => format!(r#"Opponents("Current Player", {range});"#),
            _ => "Always();".to_owned(),
        }
    })
}

fn action() -> impl Strategy<Value = String> {
    (0..10, player(), player(), unit(), place(), 1..4).prop_map(|(kind, player, other, unit, place, switch)| match kind
    {
        0 | 1 => format!(r#"Set Switch("Switch{switch}", set);"#),
        2 => format!(r#"Create Unit("{player}", "{unit}", 1, "{place}");"#),
        3 => format!(r#"Give Units to Player("{player}", "{other}", "{unit}", All, "Anywhere");"#),
        4 => format!(r#"Kill Unit("{player}", "{unit}");"#),
        5 => format!(r#"Set Deaths("{player}", "{unit}", Add, 1);"#),
        6 => format!(r#"Set Invincibility("{player}", "{unit}", "Anywhere", disabled);"#),
        7 => format!(r#"Move Unit("{player}", "{unit}", All, "Anywhere", "{place}");"#),
        8 => "Victory();".to_owned(),
        _ => "Defeat();".to_owned(),
    })
}

/// A mission in the form of an example: sentences that place units, and then triggers.
fn mission() -> impl Strategy<Value = String> {
    let placed = (player(), select(vec!["", "", "an invincible "]), unit(), place())
        .prop_map(|(player, state, unit, place)| format!("// {player} has {state}{unit} at {place}.\n"));
    let trigger =
        (player(), prop::collection::vec(condition(), 1..3), action()).prop_map(|(owner, conditions, action)| {
            format!("Trigger(\"{owner}\"){{ Conditions: {} Actions: {action} }}\n", conditions.concat())
        });
    (prop::collection::vec(placed, 2..8), prop::collection::vec(trigger, 6..16)).prop_map(|(units, triggers)| {
        format!("// Player 3 is Rescue Passive in Force 3.\n{}{}", units.concat(), triggers.concat())
    })
}

fn script() -> impl Strategy<Value = Script> {
    let event = (0..7, player(), unit(), place()).prop_map(|(verb, player, unit, place)| match verb {
        0 | 1 => json!({"do": "move", "to": place}),
        2 | 3 => json!({"do": "kill", "player": player, "unit": unit}),
        4 => json!({"do": "build", "unit": unit}),
        5 => json!({"do": "kill", "player": player}),
        _ => json!({"do": "rescue"}),
    });
    let plain = Stage::new("");
    prop::collection::vec(event, 4..14)
        .prop_map(move |events| Script::from_json(&Value::Array(events), plain.map.scenario()).unwrap())
}

/// Whether a finding claims that its trigger never fires.
fn says_never(finding: &Finding) -> bool {
    let rules = [
        "any-unit-misses-it",
        "contradictory-conditions",
        "deaths-never-counted",
        "never-fires",
        "no-victory",
        "opponents-never-leave",
        "switch-never-set",
    ];
    rules.contains(&finding.rule.name())
}

#[test]
fn what_lint_calls_dead_the_proof_calls_dead_and_no_play_runs() {
    let rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[12; 32]);
    let mut runner = TestRunner::new_with_rng(ProptestConfig::default(), rng);
    let scripts = script();
    let mut rules_seen = BTreeSet::new();
    let mut run_by_play = 0;
    for _ in 0..MISSIONS {
        let text = mission().new_tree(&mut runner).unwrap().current();
        let stage = Stage::new(&text);
        let simulator = Simulator::new(stage.map.scenario());
        let proof = simulator.possibilities().unwrap();

        let findings: Vec<Finding> = stage.linter().check().findings.into_iter().filter(says_never).collect();
        rules_seen.extend(findings.iter().map(|finding| finding.rule.name()));
        let by_lint: BTreeSet<usize> = findings.iter().filter_map(|finding| finding.trigger).collect();
        let by_proof: BTreeSet<usize> =
            (0..stage.map.scenario().triggers().len()).filter(|&trigger| !proof.may_run(trigger)).collect();
        assert_eq!(by_lint, by_proof, "{text}");

        for _ in 0..PLAYS {
            let script = scripts.new_tree(&mut runner).unwrap().current();
            let report = simulator.play(&script, &Options::default().until(70)).unwrap();
            // The proof speaks of the time before the game is decided.
            let result =
                report.timeline.iter().find(|entry| entry.action == "result" && entry.player == Player::PLAYER_1);
            let decided = result.map_or(u32::MAX, |entry| entry.frame);
            for entry in report.timeline.iter().filter(|entry| entry.frame <= decided) {
                let Some(trigger) = entry.trigger else { continue };
                assert!(!by_proof.contains(&trigger), "trigger {trigger} ran\n{text}\n{script:?}");
                run_by_play += usize::from(entry.seconds > 3.0);
            }
        }
    }
    assert!(rules_seen.len() >= 6, "the missions try too few rules: {rules_seen:?}");
    assert!(run_by_play > MISSIONS / 2, "the plays set off only {run_by_play} triggers");
}

#[test]
fn a_placed_sieged_tank_can_pack_up_and_die() {
    let stage = Stage::new(
        r#"// Player 1 has Terran Siege Tank (Siege Mode) at Field.
        // Player 2 has Zerg Hydralisk at Outpost.
        Trigger("Player 1"){ Conditions: Deaths("Player 1", "Terran Siege Tank (Tank Mode)", At least, 1); Actions: Defeat(); }"#,
    );
    assert_eq!(rules(&stage.linter().check()), ["no-victory", "no-objectives"]);
    let simulator = Simulator::new(stage.map.scenario());
    assert!(simulator.possibilities().unwrap().may_run(0));
}

#[test]
fn the_reason_for_a_long_chain_goes_back_to_its_root() {
    let link = |number: usize| {
        let next = number + 1;
        format!(
            r#"Trigger("Player 1"){{ Conditions: Switch("Switch{next}", set); Actions: Set Switch("Switch{number}", set); }}"#
        )
    };
    let chain: String = (1..9).map(link).collect();
    let root = "Trigger(\"Player 1\"){ Conditions: Always(); Actions:\n;Set Switch(\"Switch9\", set);\n}";
    let report = Stage::new(&(chain + root)).linter().check();
    let first = report.findings.iter().find(|finding| finding.trigger == Some(0)).unwrap();
    assert_eq!(first.severity, Severity::Warning);
    assert!(first.message.contains("through 5 more triggers to trigger 7, which needs"), "{first}");
    assert!(
        first.message.ends_with("Trigger 8 has an action that would set it, but that action is disabled."),
        "{first}"
    );
}
