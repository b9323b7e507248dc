//! What only a human sees: messages, the camera, pauses, Esc and the briefing.

use serde_json::json;
use star_edit_chk::{SlotType, Tag};

use crate::stage::*;

fn transmission(modifier: &str, amount: u32, sound_ms: u32) -> String {
    format!("Transmission(Always Display, 'Hello', 'Marine', 'L', {modifier}, {amount}, 0, {sound_ms})")
}

#[test]
fn messages_take_no_time_for_others_than_humans_and_reach_nobody() {
    let actions = format!(
        "{}; Center View('L'); Pause Game; Display Text Message(Always Display, 'Hi'); mark a",
        transmission("Set To", 5000, 0)
    );
    for slot in [SlotType::COMPUTER, SlotType::RESCUE_PASSIVE, SlotType::NEUTRAL] {
        let report = stage().slot(P2, slot, 2).always("P2", &actions).play(json!([{"expect": "text", "text": "hi"}]));
        assert_eq!((marks(&report, "a"), report.passed), (vec![2], false));
        assert!(report.timeline[..4].iter().all(|entry| entry.note.is_some()));
    }
}

#[test]
fn sounds_and_portraits_hold_nothing() {
    assert_eq!(
        running("Play WAV('sound\\\\misc\\\\buzz.wav', 3000); Talking Portrait('Marine', 3000); mark a").marks("a"),
        [2]
    );
}

#[test]
fn the_end_of_a_portrait_ends_a_lone_humans_wait() {
    let stage = running("Talking Portrait('Marine', 1000); Wait(9000); mark a");
    assert_eq!([stage.marks("a"), stage.multiplayer(1).marks("a")], [[27], [218]]);
}

#[test]
fn a_transmission_waits_for_its_modified_length() {
    let stage = |modifier| running(&format!("{}; mark a", transmission(modifier, 400, 600)));
    assert_eq!(["Set To", "Add", "Subtract"].map(|modifier| stage(modifier).multiplayer(1).marks("a")[0]), [13, 27, 8]);
    assert_eq!(stage("Add").marks("a"), [27]);
    assert_eq!(stage("Add").patch(|record| record.actions[0].location = 0.into()).marks("a"), [2]);
}

#[test]
fn center_view_waits_only_in_single_player() {
    let stage = running("Center View('L'); mark a");
    assert_eq!([stage.marks("a"), stage.clone().multiplayer(1).marks("a")], [[4], [2]]);
    assert_eq!(stage.patch(|record| record.actions[0].location = 0.into()).marks("a"), [2]);
    assert_eq!(running("Pause Game; Center View('L'); mark a").marks("a"), [2]);
}

#[test]
fn a_pause_stops_game_time_until_its_trigger_ends() {
    let stage = running("Set Countdown Timer(Set To, 99); Pause Game; Wait(4200); mark a");
    assert_eq!(stage.marks("a"), [103]);
    let clocks = |stage: &Stage, frame| stage.at(frame, |game| (game.elapsed_seconds(), game.countdown()));
    assert_eq!([clocks(&stage, 103), clocks(&stage, 135)], [(0, 99), (2, 97)]);
    assert_eq!(clocks(&stage.multiplayer(1), 103), (6, 93));
    assert_eq!(clocks(&running("Pause Game; Unpause Game; Wait(4200)"), 103).0, 6);
}

#[test]
fn events_wait_for_the_end_of_a_pause() {
    let report =
        running("Pause Game; Wait(4200)").unit(P1, "Marine", L).passes(json!([{"at": 1, "do": "move", "to": "M"}]));
    assert_eq!(report.timeline[1].frame, 104);
}

#[test]
fn esc_skips_the_waits_and_messages_of_a_scene_but_not_its_deeds() {
    let (scene, esc) = (
        "Wait(9000); Display Text Message(Always Display, 'Hi'); Wait(9000); mark a",
        json!([{"at": 1, "do": "skip"}]),
    );
    let report = running(scene).passes(esc.clone());
    assert_eq!((marks(&report, "a"), report.timeline.len()), (vec![17], 2));
    running(&format!("Disable Debug Mode; {scene}")).refuses(esc.clone(), "no trigger that Esc may skip");
    running(&format!("Disable Debug Mode; Enable Debug Mode; {scene}")).passes(esc.clone());
    running(scene).multiplayer(1).refuses(esc, "multiplayer");
}

#[test]
fn there_is_one_leaderboard_and_each_player_has_its_own_objectives() {
    let stage = running("Leader Board Kills('Kills', 'Men'); Set Mission Objectives('Win')")
        .always("P2", "Leader Board Points('Points', Total); Set Mission Objectives('Lose')");
    let state = stage.idle().state;
    assert_eq!(
        (state.leaderboard.unwrap().as_str(), state.objectives.unwrap().as_str()),
        ("Leader Board Points(\"Points\", Total)", "Win")
    );
}

#[test]
fn a_briefing_plays_the_humans_records_one_after_another() {
    let record = |owner: &str| format!("Briefing(\"{owner}\"){{ Text Message(\"Hi\", 9000); Wait(250); }}");
    let stage = stage().text(&["P1", "P2", "Force 1", "All players"].map(record).concat());
    let lines: Vec<_> = stage.idle().briefing.iter().step_by(2).map(|line| (line.briefing, line.at_ms)).collect();
    assert_eq!(lines, [(0, 0), (2, 300), (3, 600)]);
    assert_eq!(stage.clone().byte(Tag::MBRF, 15, 22).idle().briefing[0].briefing, 2);
    let mut ragged =
        Stage { scenario: star_edit_chk::Scenario::parse(stage.scenario.to_bytes().into_owned()), ..stage };
    ragged.scenario.section_mut(Tag::MBRF).push(0);
    ragged.scenario = star_edit_chk::Scenario::parse(ragged.scenario.to_bytes().into_owned());
    assert!(ragged.idle().briefing.is_empty());
}

#[test]
fn of_a_briefings_actions_only_wait_and_transmission_take_time() {
    let stage = stage().text(
        r#"Briefing("P1"){ Wait(100); Play WAV("sound\\misc\\buzz.wav", 900); Text Message("Hi", 900); Mission Objectives("Win");
           Show Portrait("Marine", 3); Hide Portrait(3); Display Speaking Portrait(3, 900);
           Transmission("Hi", 3, Add, 400, 0, 600); Skip Tutorial Enabled(); }"#,
    );
    let briefing = stage.idle().briefing;
    assert_eq!(briefing.iter().map(|line| line.holds_ms).collect::<Vec<_>>(), [100, 0, 0, 0, 0, 0, 0, 1000, 0]);
    assert_eq!(
        (briefing[4].action, briefing[4].summary.as_str()),
        ("show_portrait", "Show Portrait(\"Terran Marine\", 3)")
    );
}
