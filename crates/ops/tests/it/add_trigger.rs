//! What clients of the Python server expect of `sc_add_trigger`, `sc_remove_trigger` and `sc_clear_triggers`.

use serde_json::{Value, json};
use star_edit_chk::{IntoBytes, Location, Rect, Tag, TriggerRecord};
use star_edit_ops::Target;

use crate::sounds::wav;
use crate::support::{Session, keys};

const ADD: &str = "sc_add_trigger";

pub(crate) fn with_locations() -> Session {
    let session = Session::blank();
    for name in ["A", "B"] {
        session.ok("sc_create_location", json!({"name": name, "center_x": 500, "center_y": 500}));
    }
    session
}

pub(crate) fn doing(actions: Value) -> Value {
    json!({"players": ["PLAYER_1"], "conditions": [], "actions": actions, "preserve": false})
}

fn record(session: &Session, index: usize) -> TriggerRecord {
    session.saved().scenario().triggers()[index]
}

#[test]
fn results_have_the_known_keys() {
    let session = Session::blank();
    let added = session
        .ok(ADD, json!({"players": ["player 2", 9, "18", "ALL_PLAYERS", "P2"], "conditions": [], "actions": []}));
    assert_eq!(keys(&added)[..4], ["ok", "trigger_index", "summary", "hinweis"]);
    let summary = json!({"index": 0, "players": ["All Players", "Force 1", "Player 10", "Player 2"],
                         "conditions": ["Always"], "actions": ["PreserveTrigger"]});
    assert_eq!(added["summary"].to_string(), summary.to_string());
    assert_eq!(session.ok(ADD, doing(json!([{"type": "victory"}])))["trigger_index"], 1);

    assert!(session.refused("sc_remove_trigger", json!({"index": 2})).contains("use 0 to 1"));
    assert!(session.refused("sc_remove_trigger", json!({"index": -1})).starts_with("index:"));
    let removed = session.ok("sc_remove_trigger", json!({"index": "0"}));
    assert_eq!(keys(&removed)[..4], ["ok", "removed_index", "removed_summary", "remaining"]);
    assert_eq!((&removed["removed_summary"], &removed["remaining"]), (&summary, &json!(1)));
    let listed = session.ok("sc_list_triggers", json!({}));
    assert_eq!(keys(&listed)[..3], ["map", "trigger_count", "triggers"]);
    assert_eq!(
        listed["triggers"],
        json!([{"index": 0, "players": ["Player 1"], "conditions": ["Always"], "actions": ["Victory"]}])
    );
    assert_eq!(session.ok("sc_clear_triggers", json!({}))["removed"], 1);
    assert!(session.refused("sc_remove_trigger", json!({"index": 0})).contains("no triggers"));
}

/// Every key at once, as clients that fill in the whole schema send it.
fn with_every_key(kind: &str) -> Value {
    json!({"type": format!(" {} ", kind.to_uppercase()), "player": "PLAYER_2", "target_player": "Player 3", "amount": "3",
           "comparator": "10", "seconds": 30.0, "unit": "TERRAN_MARINE", "location": "A", "destination": "B", "resource": "gas",
           "text": "Hi", "wav_path": "staredit\\wav\\funk1.wav", "duration_ms": 5, "ai_script": "JYDg",
           "alliance_status": "ALLIED_VICTORY", "score": "KILLS", "switch": 0, "state": "SET", "order": "MOVE", "percent": 50,
           "unit_count": 3, "properties": 1, "scenario": "next.scx", "modifier": null})
}

const CONDITIONS: &str = "\
always: Always
never: Never
elapsed_time: ElapsedTime cmp=Exactly s=30
countdown_timer: CountdownTimer cmp=Exactly s=30
bring: Bring player=Player 2 cmp=Exactly n=3 unit=Terran Marine loc='A'
command: Command player=Player 2 cmp=Exactly n=3 unit=Terran Marine
kill: Kill player=Player 2 cmp=Exactly n=3 unit=Terran Marine
deaths: Deaths player=Player 2 cmp=Exactly n=3 unit=Terran Marine
accumulate: AccumulateResources player=Player 2 cmp=Exactly n=3 res=Gas
opponents: OpponentsRemaining player=Player 2 cmp=Exactly n=3
switch: Switch
highest_score: HighestScore
command_the_least: CommandLeast unit=Terran Marine
command_the_most_at: CommandMostAt unit=Terran Marine loc='A'
most_resources: MostResources res=Gas
score: Score player=Player 2 cmp=Exactly n=3";

const ACTIONS: &str = r"display_text: DisplayTextMessage text='Hi'
set_mission_objectives: SetMissionObjectives text='Hi'
play_wav: PlayWav wav=staredit\wav\funk1.wav
create_unit: CreateUnit player=Player 2 n=3 unit=Terran Marine loc='A'
kill_unit_at_location: KillUnitAtLocation player=Player 2 n=3 unit=Terran Marine loc='A'
remove_unit_at_location: RemoveUnitAtLocation player=Player 2 n=3 unit=Terran Marine loc='A'
move_unit: MoveUnit player=Player 2 n=3 unit=Terran Marine dst='B'
give_units: GiveUnit from=Player 2 to=Player 3 n=3 unit=Terran Marine loc='A'
set_resources: SetResources player=Player 2 n=3 res=Gas
set_deaths: SetDeaths player=Player 2 n=3 unit=Terran Marine
set_countdown_timer: SetCountdownTimer s=30
pause_timer: PauseCountdownTimer
unpause_timer: UnpauseCountdownTimer
run_ai_script: RunAiScript
run_ai_script_at_location: RunAiScriptAtLocation loc='A'
center_view: CenterView loc='A'
minimap_ping: MinimapPing loc='A'
set_alliance_status: SetAllianceStatus player=Player 2 ally=Allied Victory
victory: Victory
defeat: Defeat
wait: Wait
set_switch: SetSwitch
leaderboard_greed: LeaderboardGoalGreed
leaderboard_kills: LeaderboardShowKills unit=Terran Marine
leaderboard_goal_control_at_location: LeaderboardGoalControlUnitAtLocation unit=Terran Marine loc='A'
set_score: SetScore player=Player 2 n=3
kill_unit: KillUnit player=Player 2 unit=Terran Marine
set_invincibility: SetInvincibility player=Player 2 unit=Terran Marine loc='A'
move_location: MoveLocation player=Player 2 unit=Terran Marine dst='B'
order: Order player=Player 2 unit=Terran Marine dst='B'
modify_unit_hit_points: ModifyUnitHitpoints player=Player 2 n=3 unit=Terran Marine loc='A'
modify_unit_hangar_count: ModifyUnitHanger player=Player 2 n=3 unit=Terran Marine loc='A'
comment: Comment text='Hi'
set_next_scenario: SetNextScenario scenario='next.scx'
transmission: Transmission unit=Terran Marine loc='A' text='Hi' wav=staredit\wav\funk1.wav modifier=Set to duration_ms=5 sound_ms=0";

#[test]
fn summaries_read_as_clients_know_them() {
    let [conditions, actions]: [(Vec<Value>, Vec<&str>); 2] = [CONDITIONS, ACTIONS].map(|table| {
        table
            .lines()
            .map(|line| line.split_once(": ").unwrap())
            .map(|(kind, line)| (with_every_key(kind), line))
            .unzip()
    });
    let added = with_locations()
        .ok(ADD, json!({"players": [0], "conditions": conditions.0, "actions": actions.0, "preserve": "false"}));
    assert_eq!(
        (&added["summary"]["conditions"], &added["summary"]["actions"]),
        (&json!(conditions.1), &json!(actions.1))
    );
    assert!(added["notes"][0].as_str().unwrap().starts_with("conditions[0]: always does not use player, "));
}

#[test]
fn defaults_are_the_known_ones_and_details_show_the_rest() {
    let session = with_locations();
    let deaths = |modifier: Value| json!({"type": "set_deaths", "player": 0, "unit": "Jim Raynor (Marine)", "modifier": modifier});
    let conditions =
        json!([{"type": "elapsed_time", "seconds": 60, "unit": "no such unit", "disabled": true}]).to_string();
    let actions =
        json!([deaths(Value::Null), deaths(json!("ADD")), deaths(json!(9)), {"type": "wait", "real_seconds": 2}]);
    let added = session.ok(ADD, json!({"players": "[\"PLAYER_1\"]", "conditions": conditions, "actions": actions}));
    assert_eq!(added["summary"]["conditions"][0], "ElapsedTime cmp=At least s=60");
    assert!(
        added["summary"]["actions"][0].as_str().unwrap().starts_with("SetDeaths player=Player 1 n=1 unit=Jim Raynor")
    );
    let details = [
        "conditions[0]: disabled",
        "actions[1]: modifier=Add",
        "actions[2]: modifier=Subtract",
        "actions[3]: duration_ms=2000",
    ];
    assert_eq!(added["summary"]["details"], json!(details));
    let times =
        ["s=60 is game time: 40.3 real seconds at Fastest", "2000 ms is real time: 3.0 game seconds at Fastest"];
    assert_eq!(added["times"], json!(times));
}

#[test]
fn refusals_say_where_and_what_would_work() {
    let session = with_locations();
    let one = |action: Value| doing(json!([{"type": "set_switch", "switch": "would be allocated"}, action]));
    let create = |key: &str, value: Value| {
        let mut action = json!({"type": "create_unit", "player": 0, "unit": 0, "location": "A"});
        action[key] = value;
        one(action)
    };
    for (arguments, expected) in [
        (json!({"players": [0], "conditions": vec![json!({"type": "always"}); 17], "actions": []}), "at most 16"),
        (doing(json!(vec![json!({"type": "victory"}); 65])), "actions: 65 actions, but a trigger holds at most 64"),
        (doing(json!([])), "actions: give at least one"),
        (json!({"players": [], "conditions": [], "actions": []}), "players: name at least one"),
        (json!({"players": "PLAYER_1", "conditions": [], "actions": []}), "players: expected a list"),
        (json!({"players": [0], "actions": []}), "conditions: this key is required"),
        (json!({"players": [0], "conditions": [], "actions": [], "preserv": false}), "did you mean \"preserve\""),
        (json!({"players": [0], "conditions": [], "actions": [], "expected_revision": 99}), "revision"),
        (create("amuont", json!(9)), "actions[1].amuont: unknown key; did you mean \"amount\""),
        (create("amount", json!(300)), "actions[1].amount: expected a number of units from 1 to 255"),
        (create("amount", json!(-1)), "actions[1].amount: expected"),
        (create("unit", json!("Jim Raynr")), "did you mean \"Jim Raynor"),
        (create("location", json!("a")), "did you mean \"A\"? There are \"A\", \"B\", \"Anywhere\""),
        (one(json!({"type": "set_deaths", "player": 0, "unit": 0, "modifer": "ADD"})), "did you mean \"modifier\""),
        (one(json!({"type": "display_text", "text": "a\u{0}b"})), "actions[1].text: a text cannot hold a NUL"),
        (one(json!({"type": "run_ai_script", "ai_script": "äbcd"})), "actions[1].ai_script: unknown AI script"),
    ] {
        let message = session.refused(ADD, arguments);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_full_trigger_is_preserved_by_its_flag_and_texts_always_display() {
    let session = Session::blank();
    let actions = vec![json!({"type": "display_text", "text": "Hi"}); 64];
    session.ok(ADD, json!({"players": [0], "conditions": [], "actions": actions}));
    let record = record(&session, 0);
    assert_eq!((record.flags.get(), record.actions[63].id, record.actions[63].flags), (4, 9, 4));
}

#[test]
fn any_text_is_saved_and_read_back() {
    let session = Session::blank();
    let texts = ["Grüße", "Weiter", "안녕", "<04>white <3C>04>", "Weiter"];
    session.ok(ADD, doing(texts.iter().map(|text| json!({"type": "display_text", "text": text})).collect()));
    assert_eq!(session.saved().scenario().text(record(&session, 0).actions[3].text.into()), "\x04white <04>");
    let listed = session.ok("sc_list_triggers", json!({"map": "saved.scx", "format": "json"}));
    assert_eq!(
        listed["triggers"][0]["actions"].as_array().unwrap().iter().map(|action| &action["text"]).collect::<Vec<_>>(),
        texts
    );
}

#[test]
fn the_text_that_overflows_a_classic_map_is_refused_with_its_place() {
    let session = Session::blank().restart_with(|config| config.with_target(Target::Classic));
    let texts = |range: std::ops::Range<usize>| {
        doing(range.map(|n| json!({"type": "comment", "text": format!("{n:01000}")})).collect())
    };
    session.ok(ADD, texts(0..60));
    let message = session.refused(ADD, texts(60..70));
    assert!(["].text: ", "bytes are used", "are free", "STRx"].iter().all(|part| message.contains(part)), "{message}");
    assert_eq!(session.saved().scenario().triggers().len(), 1);
}

#[test]
fn triggers_follow_a_renamed_location() {
    let session = with_locations();
    session.ok(ADD, doing(json!([{"type": "center_view", "location": "A"}])));
    session.ok("sc_rename_location", json!({"old_name": "A", "new_name": "C"}));
    assert_eq!(session.ok("sc_list_triggers", json!({}))["triggers"][0]["actions"][0], "CenterView loc='C'");
}

#[test]
fn twin_and_unnamed_locations_go_by_slot() {
    let session = Session::with_scenario(|scenario| {
        let mut slots = [scenario.location_slots()[63], scenario.location_slots()[63], Location::default()];
        slots[2].set_bounds(Rect::new(0, 0, 9, 9));
        scenario.section_mut(Tag::MRGN)[..60].copy_from_slice(slots.as_bytes());
    });
    let view = |location: Value| doing(json!([{"type": "center_view", "location": location}]));
    assert!(session.refused(ADD, view(json!("Anywhere"))).contains("give one of #1, #2, #64"));
    let listed = session.ok("sc_list_locations", json!({}))["locations"][2]["name"].clone();
    for location in [json!(3), json!("3"), json!("#3"), listed] {
        assert_eq!(session.ok(ADD, view(location))["summary"]["actions"][0], "CenterView loc='#3'");
    }
}

#[test]
fn an_embedded_sound_is_measured_and_any_other_is_accepted() {
    let session = Session::blank();
    session.write("beep.wav", wav());
    let path = session.ok("sc_embed_wav", json!({"wav_filename": "beep.wav"}))["wav_path"].clone();
    session.ok(
        ADD,
        doing(json!([
            {"type": "play_wav", "wav_path": path},
            {"type": "transmission", "unit": 0, "text": "Hi", "wav_path": path},
            {"type": "play_wav", "wav_path": "sound\\Misc\\Buzz.wav"},
        ])),
    );
    let [play, transmission, stock, ..] = record(&session, 0).actions;
    assert_eq!(
        [play.time, transmission.time, transmission.argument, stock.time].map(|ms| ms.get()),
        [250, 250, 250, 0]
    );
    let briefed = session.ok("sc_set_briefing", json!({"lines": [{"speaker": 0, "text": "Hi", "wav_path": path}]}));
    assert_eq!(briefed["speaking_ms"], 250);
}

#[test]
fn odd_triggers_open_and_keep_every_byte_through_other_edits() {
    let mut odd = TriggerRecord::default();
    odd.flags.set(4);
    (odd.conditions[0].id, odd.actions[0].id, odd.actions[1].id, odd.actions[1].flags) = (15, 45, 3, 4);
    odd.conditions[0].player.set(100_000);
    odd.actions[0].location.set(0xFF00);
    odd.actions[0].mask.set(0x4353);
    odd.actions[40].padding = 9;
    let session = Session::with_scenario(|scenario| *scenario.section_mut(Tag::TRIG) = odd.as_bytes().to_vec());
    session.ok(ADD, doing(json!([{"type": "display_text", "text": "new"}])));
    assert_eq!(record(&session, 0), odd);
    let listed = session.ok("sc_list_triggers", json!({"format": "json"}))["triggers"][0].clone();
    assert_eq!(
        (&listed["conditions"][0]["address"], &listed["actions"][0]["mask"]),
        (&json!("0x005EBDE4"), &json!("0x0000FF00"))
    );
    session.ok("sc_edit_triggers", json!({"edits": [{"op": "replace", "index": 0, "triggers": [listed]}]}));
    assert_eq!(record(&session, 0), odd);
    assert!(session.ok(ADD, listed)["notes"][0].as_str().unwrap().contains("index was ignored"));
    assert!(session.ok("sc_remove_trigger", json!({"index": 1}))["notes"][0].as_str().unwrap().contains("EUD"));
}

#[test]
fn names_and_properties_are_allocated_once_and_listed_back() {
    let session = with_locations();
    let hurt = |percent: u8| {
        json!({"type": "create_unit_with_properties", "player": "PLAYER_1", "unit": "TERRAN_MARINE", "amount": 1, "location": "A",
               "properties": {"hit_points": percent, "invincible": true}})
    };
    let count = |name: &str| json!({"type": "set_deaths", "counter": name});
    let by_number = json!({"type": "set_deaths", "player": 0, "unit": 179});
    session.ok(
        ADD,
        doing(json!([hurt(50), hurt(20), hurt(50), count("waves"), count("lives"), count("Waves"), by_number])),
    );
    let actions = record(&session, 0).actions;
    assert_eq!([0, 1, 2].map(|index| actions[index].argument.get()), [1, 2, 1]);
    assert_eq!([3, 4, 5].map(|index| actions[index].kind.get()), [180, 181, 180]);
    let mut listed =
        session.ok("sc_list_triggers", json!({"map": "saved.scx", "format": "json"}))["triggers"][0].take();
    assert_eq!(listed["actions"][1]["properties"], json!({"hit_points": 20, "invincible": true, "slot": 2}));
    assert_eq!(listed["actions"][4]["counter"], "lives");
    listed["actions"][1]["properties"]["hit_points"] = json!(30);
    session.ok(ADD, listed);
    assert_eq!(record(&session, 1).actions[1].argument.get(), 3, "changed properties leave the old slot to its users");
}

#[test]
fn the_example_in_the_description_runs_and_the_schema_names_the_choices() {
    let tool = star_edit_ops::tools().iter().find(|tool| tool.name() == ADD).unwrap();
    let example = serde_json::from_str(tool.description().split_once("Example: ").unwrap().1).unwrap();
    let added = Session::blank().ok(ADD, example);
    assert_eq!(
        added["summary"]["actions"],
        json!(["CreateUnit player=Player 2 n=6 unit=Zerg Zergling loc='Anywhere'"])
    );
    let keys = &tool.input_schema()["properties"]["actions"]["items"]["properties"];
    assert_eq!(keys["state"]["description"], "SET CLEAR TOGGLE RANDOMIZE ENABLE DISABLE");
}
