//! TrigEdit text as editors and people write it.

use star_edit_chk::TriggerList::{Briefing, Triggers};
use star_edit_chk::{LocationId, StringId, SwitchId, UnitType};
use star_edit_triggers::input::{MAX_PROBLEMS, MAX_RECORDS};
use star_edit_triggers::{
    Action, Address, BriefingAction, Comparison, Condition, Entry, Group, Modifier, Order, Printer, SwitchState,
    Trigger, TriggerFlags, trigedit,
};

use crate::support::{Notebook, from_text, id, scenario};

pub(crate) const SAMPLE: &str = r#"Trigger("Player 1", "Force 2"){
Conditions:
	Elapsed Time(At least, 300);
	Switch("Switch1", not set);
;	Bring("Current Player", "Men", "Pass", At most, 1);
	Masked MemoryAddr(0x0057F0F0, Exactly, 5, 0x000000FF);

Actions:
	Create Unit("Current Player", "Terran Goliath", 3, "Base");
	Order("Foes", "Any unit", "Base", "Pass", patrol);
	Move Location("Player 1", "Men", "Base", "Pass");
	Modify Unit Hit Points("All players", "Buildings", 40, All, "Anywhere");
	Transmission(Always Display, "Hello", "Terran Marine", "Base", Add, 500, "a.wav", 2750);
	Preserve Trigger();
}
"#;

fn trigger(text: &str) -> Trigger {
    Trigger::from_record(&from_text(&scenario(), Triggers, text)[0])
}

fn action(line: &str) -> Action {
    trigger(&format!("Trigger(P1){{ Actions: {line} }}")).actions[0].kind
}

fn errors(text: &str) -> Vec<String> {
    trigedit::read(&scenario(), text).unwrap_err().problems().iter().map(ToString::to_string).collect()
}

#[test]
fn the_sample_means_what_it_says_and_is_written_back_the_same() {
    let (base, pass) = (LocationId(3), LocationId(4));
    let expected = Trigger::new([Group::PLAYER_1, Group::FORCE_2])
        .when(Condition::elapsed_time(Comparison::AT_LEAST, 300))
        .when(Condition::switch(SwitchId(0), SwitchState::CLEARED))
        .when(Entry::disabled(Condition::bring(Group::CURRENT_PLAYER, UnitType::MEN, pass, Comparison::AT_MOST, 1)))
        .when(Condition::memory(Address::new(0x57_F0F0).unwrap(), Comparison::EXACTLY, 5, 0xFF))
        .then(Action::create_unit(Group::CURRENT_PLAYER, UnitType::TERRAN_GOLIATH, 3, base))
        .then(Action::order(Group::FOES, UnitType::ANY_UNIT, base, pass, Order::PATROL))
        .then(Action::MoveLocation { player: Group::PLAYER_1, unit: UnitType::MEN, searched: base, moved: pass })
        .then(Action::modify_unit_hit_points(Group::ALL_PLAYERS, UnitType::BUILDINGS, 40, 0, LocationId::ANYWHERE))
        .then(Action::transmission(true, id("Hello"), UnitType(0), base, Modifier::ADD, 500, id("a.wav"), 2750))
        .preserved();
    assert_eq!(trigger(SAMPLE), expected);
    assert_eq!(Printer::new(&scenario(), Triggers).trigedit([&expected.to_record().unwrap()]), SAMPLE);
}

#[test]
fn layout_and_letter_case_do_not_matter() {
    let expected = trigger(SAMPLE);
    for variant in [
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', "\r"),
        format!("//Trigger(P2){{}}\n//-----//{SAMPLE}"),
        SAMPLE.replace(['\n', '\t'], " "),
        format!("\u{FEFF}{SAMPLE}\u{1A}"),
        SAMPLE.replace('\t', "\u{A0}\u{A0}").replace(", ", " ,\n").replace("(\"", " ( \""),
        SAMPLE.replace(";\n", ";; // so \"it\" goes\n/* } */"),
        SAMPLE.replace("Trigger(\"", "TRIGGER(\"").replace("Actions", "actions").replace("At least", "atLEAST"),
        SAMPLE.replace("Force 2", "\\x006Kings").replace("\"Player 1\"", "P1").replace("At most", "<="),
    ] {
        assert_eq!(trigger(&variant), expected, "{variant}");
    }
}

#[test]
fn escapes_of_each_editor_are_read() {
    for (written, meant) in [
        (r"<04>White<3C>04>", "\x04White<04>"),
        (r"\x04Alert \x013", "\x04Alert \x013"),
        (r"\x004Alert \x013", "\x04Alert \x13"),
        (r"\x013Centred", "\x13Centred"),
        (r"\x3C0F> \101\7\a", "<0F> A\x07\x07"),
        (r#"a\\x004 \"b\"\r\n\t"#, "a\\x004 \"b\"\r\n\t"),
        (r"\xC3\xBC and \xFC", "ü and ü"),
    ] {
        let document =
            trigedit::read(&scenario(), &format!("Trigger(P1){{Actions: Comment(\"{written}\");}}")).unwrap();
        let mut host = Notebook::default();
        document.triggers.link(&mut host).unwrap();
        assert_eq!(host.texts, [meant], "{written}");
    }
}

#[test]
fn memory_is_read_in_the_forms_of_each_editor() {
    let address = Address::new(0x0057_F0F0).unwrap();
    for (line, mask) in [
        ("MemoryAddr(0x57F0F0, Add, -1);", u32::MAX),
        ("MemoryAddr(5763312, Add, 0xFFFFFFFF);", u32::MAX),
        ("Set Memory(0x57f0f0, Add, 4294967295);", u32::MAX),
        ("Memory(-11421, Add, -1);", u32::MAX),
        ("Set Deaths(-11421, 0, Add, -1);", u32::MAX),
        ("Masked MemoryAddr(0x57F0F0, Add, -1, 0xF0);", 0xF0),
        ("Set Memory Masked(4294955875, Add, -1, 240);", 0xF0),
    ] {
        assert_eq!(action(line), Action::set_memory(address, Modifier::ADD, u32::MAX, mask), "{line}");
    }
    assert_eq!(action("Memory(13, Add, 1);"), Action::set_deaths(Group::CURRENT_PLAYER, UnitType(0), Modifier::ADD, 1));
}

#[test]
fn names_follow_the_editors() {
    for (line, expected) in [
        (r#"Center View("Twin");"#, Action::center_view(LocationId(1))),
        (r#"Center View("7");"#, Action::center_view(LocationId(5))),
        ("Center View(7);", Action::center_view(LocationId(7))),
        ("Center View(No Location);", Action::center_view(LocationId::NONE)),
        (r#"Center View("Invalid Location");"#, Action::center_view(LocationId::NONE)),
        ("Play WAV(No Sound, 5);", Action::play_wav(StringId::NONE, 5)),
        (r#"Display Text Message(Don't Always Display, "");"#, Action::display_text(false, StringId::NONE)),
        (r#"Leaderboard Kills("Hello", "Commander Vale");"#, Action::leaderboard_kills(id("Hello"), UnitType(1))),
        ("Modify Unit Hangar Count(P1, 72, 4, All, 3);", action("Modify Unit Hanger Count(P1, 72, 4, 0, 3);")),
    ] {
        assert_eq!(action(line), expected);
    }
    for flags in ["00000000000000000000000000001100", "Preserve, Disabled"] {
        let read = trigger(&format!("Trigger(\"Player 1\":5){{ Actions: Flags: {flags}; }}"));
        assert_eq!(read.flags, TriggerFlags::PRESERVED | TriggerFlags::DISABLED);
        assert_eq!(read.to_record().unwrap().owners[0], 5);
    }
}

#[test]
fn briefings_are_read_in_both_forms() {
    let expected = Trigger::briefing([Group::ALL_PLAYERS])
        .then(BriefingAction::transmission(id("Hello"), 1, Modifier::ADD, 5, id("a.wav"), 900))
        .to_record()
        .unwrap();
    for text in [
        r#"Briefing("All players"){ Transmission("Hello", 1, Add, 5, "a.wav", 900); }"#,
        r#"Trigger(17){ Conditions: Mission Briefing(); Actions: Transmission("Hello", 1, Add, 5, 900, "a.wav"); }"#,
    ] {
        assert_eq!(from_text(&scenario(), Briefing, text), [expected]);
    }
}

#[test]
fn all_mistakes_come_at_once_with_their_places() {
    let text = r#"Trigger("Playr 1"){
Conditions:
	Elapsed Tim(At least, 300);
	Bring("Foes", "Zerglng", "base", At lest, 1);
	Victory();
Actions:
	Comment("größe", 5);
	Comment("größe" 5);
	Wait(1000)
	loose words
	Draw();
	Comment("open);
	Play WAV("staredit\wav\a.wav", 0);
	Comment(“curly”);
	Create Unit(P1, marine, 300, "Base");
	MemoryAddr(0x57F0F1, Add, 1);
	Comment("a<00>b");
Trigger(P2){ Actions: Defeat(); }
stray
"#;
    insta::assert_snapshot!(errors(text).join("\n"));
}

#[test]
fn limits_are_named() {
    let crowded = format!("Trigger(P1){{Conditions:\n{}}}", "Always();\n".repeat(17));
    assert_eq!(errors(&crowded), ["line 18, column 1: 17 conditions, but a trigger holds at most 16; split it in two"]);
    assert_eq!(errors(&"Trigger(P1){Actions: Wait(x);}\n".repeat(5000)).len(), MAX_PROBLEMS);
    assert!(errors(&format!("Trigger({}P1){{}}", "P1, ".repeat(100)))[0].contains("fewer values"));
}

#[test]
#[ignore = "fills 290 MB"]
fn too_many_blocks_are_refused() {
    assert!(errors(&"Trigger(){}".repeat(MAX_RECORDS + 1))[0].contains("at most 120000 triggers"));
}
