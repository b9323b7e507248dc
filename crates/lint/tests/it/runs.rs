//! Whole-map runs: the usual faults, silencing, melee maps and memory writes.

use star_edit_chk::{IntoBytes, Player, SlotType, Tag};
use star_edit_lint::{Linter, MapKind, Rule, Severity};

use crate::stage::{Stage, rules};

pub(crate) const SOUND_MISSION: &str = r#"
    Trigger("Player 1"){ Conditions: Always(); Actions: Set Mission Objectives("Raze the hive."); }
    Trigger("Player 1"){ Conditions: Command("Player 2", "Buildings", At most, 0); Actions: Victory(); }
    Trigger("Player 1"){ Conditions: Command("Player 1", "Buildings", At most, 0); Actions: Defeat(); }"#;

pub(crate) fn endless_wave(more: &str) -> String {
    format!(
        r#"Trigger("Player 2"){{ Conditions: Elapsed Time(At least, 60); Actions: {more}
        Create Unit("Player 2", "Zerg Zergling", 6, "Outpost");
        Order("Player 2", "Men", "Outpost", "Home", attack); Preserve Trigger(); }}"#
    )
}

const MEMORY_WRITE: &str = r#"Trigger("Player 1"){ Conditions: Always(); Actions: MemoryAddr(0x6509B0, Set To, 1); }"#;

#[test]
fn a_sound_mission_has_no_findings() {
    assert_eq!(Stage::new(SOUND_MISSION).linter().check().findings, []);
}

#[test]
fn the_four_faults_of_the_usual_recipe_are_errors_in_every_kind_of_run() {
    let mut stage = Stage::new("");
    let setup = r#"Trigger("All players"){ Conditions: Always(); Actions: Create Unit("Player 1", "Terran Ghost", 1, "Home"); }"#;
    let ending = r#"Trigger("Player 1"){ Conditions: Opponents("Current Player", At most, 0); Actions: Victory(); Preserve Trigger(); }"#;
    let patch = stage.add(&[setup, &endless_wave(""), ending].concat());
    for report in [stage.linter().check(), stage.linter().check_quickly(), stage.linter().check_edit(&patch)] {
        let errors = report.findings.iter().filter(|finding| finding.severity == Severity::Error);
        let errors: Vec<_> = errors.map(|finding| (finding.trigger.unwrap(), finding.rule.name())).collect();
        assert_eq!(
            errors,
            [
                (0, "runs-once-per-player"),
                (1, "fires-every-cycle"),
                (2, "opponents-never-leave"),
                (2, "preserved-ending")
            ]
        );
    }
}

#[test]
fn a_comment_silences_its_own_trigger_only() {
    let allowed = endless_wave(r#"Comment("Siege. Lint: allow idle-wave, Fires-Every-Cycle (meant to overrun)");"#);
    let stage = Stage::new(&[SOUND_MISSION, &allowed, &endless_wave("")].concat());
    for map in [&stage.map, &stage.reopened().unwrap()] {
        let report = Linter::new(map).check();
        assert_eq!(
            (rules(&report), report.findings[0].trigger, report.silenced),
            (vec!["fires-every-cycle"], Some(4), 1)
        );
    }
}

#[test]
fn an_argument_or_a_comment_without_an_owner_silences_the_whole_map() {
    let mut stage = Stage::new(&[SOUND_MISSION, &endless_wave("")].concat());
    let report = stage.linter().allow([Rule::named("FIRES_EVERY_CYCLE").unwrap()]).check();
    assert_eq!((report.findings.len(), report.silenced), (0, 1));

    stage.add(r#"Trigger(){ Conditions: Actions: Comment("lint: allow-map fires-every-cycle"); }"#);
    let patch = stage.add(&endless_wave(""));
    assert_eq!((stage.linter().check().findings, stage.linter().check().silenced), (vec![], 2));
    assert_eq!(stage.linter().check_edit(&patch).findings, []);
}

#[test]
fn an_unknown_name_gets_the_nearest() {
    assert_eq!(Rule::named("no-victry").unwrap_err().nearest()[0], "no-victory");
}

#[test]
fn a_disabled_trigger_is_not_judged_and_does_not_count() {
    let disabled = |text: &str| format!("{} Flags: 00000000000000000000000000001000; }}", text.trim_end_matches('}'));
    let victory = r#"Trigger("Player 1"){ Conditions: Elapsed Time(At least, 9); Actions: Victory(); }"#;
    let report =
        Stage::new(&[disabled(&endless_wave("")), disabled(victory), disabled(MEMORY_WRITE)].concat()).linter().check();
    assert_eq!(rules(&report), ["no-victory", "no-defeat", "no-objectives"]);
}

#[test]
fn a_finding_names_the_slot_of_its_entry_counting_disabled_ones() {
    let text = r#"Trigger("Player 1"){ Conditions: Always(); Actions: Wait(0); ;Wait(0); Create Unit("Player 1", "Men", 1, "Home"); }"#;
    let report = Stage::new(text).linter().only([Rule::named("uncreatable-unit").unwrap()]).check();
    assert_eq!(report.findings[0].action, Some(2));
}

#[test]
fn a_map_that_writes_memory_is_spared_conclusions_but_not_the_rest() {
    let chained = r#"Trigger("Player 1"){ Conditions: Always(); Actions: Set Next Scenario("two"); }"#;
    let report = Stage::new(&[&endless_wave(""), chained, MEMORY_WRITE].concat()).linter().check();
    assert_eq!(rules(&report), ["next-scenario-name", "memory-writes"]);
}

#[test]
fn a_map_for_several_humans_without_triggers_of_its_own_is_a_melee_map() {
    let mut stage = Stage::new(
        r#"// Player 1 has no Terran Command Center.
// Player 1 has no Terran Marine.
// Player 2 has no Zerg Hatchery.
// Player 12 has Mineral Field (Type 1) at Home.
// Player 12 has Mineral Field (Type 1) at Outpost.
        Trigger("All players"){ Conditions: Command("Current Player", "Buildings", At most, 0); Actions: Defeat(); }"#,
    );
    assert_eq!(stage.linter().check().kind, MapKind::Mission);
    stage.map.edit(|e| e.set_slot_type(Player::PLAYER_2, SlotType::HUMAN)).unwrap();
    let report = stage.linter().check();
    assert_eq!((report.kind, report.findings), (MapKind::Melee, vec![]));
    assert!(rules(&stage.linter().judged_as(MapKind::Mission).check()).contains(&"melee-defeat"));
    stage.add(&endless_wave(""));
    assert_eq!(stage.linter().check().kind, MapKind::Mission);
}

#[test]
fn the_next_mission_is_looked_for_only_when_the_folder_is_known() {
    let stage = Stage::new(&SOUND_MISSION.replace("Victory();", r#"Set Next Scenario("two.scx"); Victory();"#));
    assert_eq!(Linter::new(&stage.map).next_scenarios(), ["two.scx"]);
    assert_eq!(Linter::new(&stage.map).check().findings, []);
    assert_eq!(rules(&stage.linter().check()), ["next-scenario-missing"]);
}

#[test]
fn two_triggers_that_take_turns_at_waiting_see_every_second() {
    let timed = r#"Trigger("Player 1"){ Conditions: Elapsed Time(Exactly, 40); Actions: Set Resources("Player 1", Add, 1, ore); }"#;
    let turn = |found: &str, left: &str, ms: u32| {
        format!(
            r#"Trigger("Player 2"){{ Conditions: Switch("Switch2", {found});
            Actions: Wait({ms}); Set Switch("Switch2", {left}); Wait({ms}); Preserve Trigger(); }}"#
        )
    };
    for (ms, is_reported) in [(0, false), (5000, true)] {
        let stage =
            Stage::new(&[SOUND_MISSION, timed, &turn("not set", "set", ms), &turn("set", "clear", ms)].concat());
        assert_eq!(rules(&stage.linter().check()).contains(&"exact-time"), is_reported, "{ms} ms");
    }
}

fn severities(text: &str, rule: &str) -> Vec<Severity> {
    let report = Stage::new(text).linter().only([Rule::named(rule).unwrap()]).check();
    report.findings.iter().map(|finding| finding.severity).collect()
}

#[test]
fn a_dead_trigger_is_an_error_only_where_play_needs_it() {
    let dead = |owner: &str, action: &str| {
        format!(r#"Trigger("{owner}"){{ Conditions: Switch("Switch9", set); Actions: {action}; }}"#)
    };
    let wave = r#"Create Unit("Player 2", "Zerg Zergling", 6, "Outpost")"#;
    let second_human = "// Player 3 is Human in Force 3.\n";
    for (text, severity) in [
        (dead("Player 1", "Defeat()"), Severity::Error),
        (dead("Player 2", wave), Severity::Error),
        (dead("Player 2", "Defeat()"), Severity::Warning),
        (dead("Player 1", r#"Minimap Ping("Home")"#), Severity::Warning),
        (second_human.to_owned() + &dead("Player 2", wave), Severity::Warning),
        (second_human.to_owned() + &dead("Player 3", "Victory()"), Severity::Error),
    ] {
        assert_eq!(severities(&text, "switch-never-set"), [severity], "{text}");
    }
}

#[test]
fn a_map_without_a_victory_is_in_error_only_if_it_is_for_one_human() {
    assert_eq!(severities("", "no-victory"), [Severity::Error]);
    assert_eq!(severities("// Player 3 is Human in Force 3.", "no-victory"), [Severity::Warning]);
}

#[test]
fn a_bare_scenario_lists_its_sounds_in_any_letter_case() {
    let mut stage = Stage::new(
        r#"// The map holds the sound go.wav.
        Trigger("Player 1"){ Conditions: Always(); Actions: Play WAV("staredit\\wav\\go.wav", 100); }"#,
    );
    stage.add(r#"Trigger("Player 1"){ Conditions: Always(); Actions: Display Text Message(Always Display, "staredit\\wav\\GO.wav"); }"#);
    stage.tamper(|scenario| {
        let mut records = scenario.triggers().to_vec();
        records[0].actions[0].sound = records[1].actions[0].text;
        *scenario.section_mut(Tag::TRIG) = records.as_bytes().into();
    });
    assert_eq!(stage.linter().only([Rule::named("missing-sound").unwrap()]).check().findings, []);
}

#[test]
fn no_rule_tells_its_reader_to_call_a_tool() {
    for rule in Rule::all() {
        let text = [rule.summary(), &rule.explanation(), rule.help()].concat();
        assert!(!text.contains("sc_"), "{rule}");
    }
}

#[test]
fn a_mistake_in_a_trigger_that_waits_for_more_units_than_a_game_holds_is_no_error() {
    let severity = |count: u32| {
        let stage = Stage::new(&format!(
            r#"// Player 1 has Terran SCV at Field.
            Trigger("Player 2"){{ Conditions: Command("Player 1", "Terran SCV", Exactly, {count});
            Actions: Display Text Message(Always Display, "Hello"); }}"#
        ));
        let report = stage.linter().check();
        report.findings.iter().find(|finding| finding.rule.name() == "nobody-sees-it").map(|finding| finding.severity)
    };
    assert_eq!([severity(1), severity(3333)], [Some(Severity::Error), Some(Severity::Warning)]);
}
