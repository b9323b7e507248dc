//! Text for one editor or the other.

use star_edit_chk::TriggerList::{Briefing, Triggers};
use star_edit_chk::{IntoBytes, LocationId, Tag, TriggerList, TriggerRecord};
use star_edit_triggers::trigedit::{Loss, MapEditor};
use star_edit_triggers::{Action, BriefingAction, Group, Printer, Trigger, TriggerFlags};

use crate::support::{STRINGS, from_text, id, scenario};
use crate::trigedit::SAMPLE;

const EDITORS: [MapEditor; 2] = [MapEditor::Chkdraft, MapEditor::ScmDraft];

fn text_for(editor: MapEditor, list: TriggerList, record: &TriggerRecord) -> String {
    Printer::new(&scenario(), list).for_editor(editor).trigedit([record])
}

fn comment(text: &str) -> TriggerRecord {
    Trigger::new([Group(0)]).then(Action::comment(id(text))).to_record().unwrap()
}

#[test]
fn colour_codes_are_spelled_as_each_editor_reads_them() {
    let coloured = comment("\x01\x33 and \x13centred\r\n\ttab");
    assert!(text_for(MapEditor::Chkdraft, Triggers, &coloured).contains(r#""\x01\x33 and \x13centred\r\n\ttab""#));
    assert!(text_for(MapEditor::ScmDraft, Triggers, &coloured).contains(r#""\x0013 and \x013centred\r\n\ttab""#));
}

#[test]
fn every_string_comes_back_from_the_text_for_either_editor() {
    for editor in EDITORS {
        for string in STRINGS {
            let text = text_for(editor, Triggers, &comment(string));
            assert!(from_text(&scenario(), Triggers, &text) == [comment(string)], "{text}");
        }
    }
}

#[test]
fn all_units_to_modify_are_zero() {
    let record = from_text(&scenario(), Triggers, SAMPLE)[0];
    for editor in EDITORS {
        let text = text_for(editor, Triggers, &record);
        assert!(text.contains(r#""Buildings", 40, 0, "Anywhere");"#), "{text}");
        assert!(from_text(&scenario(), Triggers, &text) == [record]);
        assert_eq!(editor.losses(&record, Triggers), []);
    }
}

#[test]
fn slot_64_is_anywhere_whatever_the_map_calls_it() {
    let mut scenario = scenario();
    let mut rename = |slot: usize, name: &str| {
        let name_field = (slot - 1) * 20 + 16;
        scenario.section_mut(Tag::MRGN)[name_field..][..2].copy_from_slice((id(name).0 as u16).as_bytes());
        let look = Trigger::new([Group(0)]).then(Action::center_view(LocationId::ANYWHERE));
        let record = look.then(Action::center_view(LocationId(3))).to_record().unwrap();
        Printer::new(&scenario, Triggers).for_editor(MapEditor::Chkdraft).trigedit([&record])
    };
    assert!(rename(64, "Hello").contains("Center View(\"Anywhere\");\n\tCenter View(\"Base\");"));
    assert!(rename(3, "Anywhere").contains("Center View(64);\n\tCenter View(3);"));
}

#[test]
fn what_an_editor_refuses_is_left_out_and_reported() {
    let mut trigger = Trigger::new([Group(0)]).then(Action::Victory);
    trigger.flags = TriggerFlags::PRESERVED;
    let preserved = trigger.to_record().unwrap();
    let text = text_for(MapEditor::ScmDraft, Triggers, &preserved);
    assert!(text.contains("Preserve Trigger();") && !text.contains("Flags"), "{text}");
    assert_eq!(MapEditor::ScmDraft.losses(&preserved, Triggers), []);

    trigger.flags = TriggerFlags::RUNNING;
    trigger.next_action = 1;
    let running = trigger.to_record().unwrap();
    assert!(!text_for(MapEditor::Chkdraft, Triggers, &running).contains("Next Action"));
    assert_eq!(MapEditor::Chkdraft.losses(&running, Triggers), [Loss::NextAction]);
    assert_eq!(MapEditor::ScmDraft.losses(&running, Triggers), [Loss::NextAction, Loss::Flags]);

    let mut briefing = Trigger::briefing([Group(0)]).then(BriefingAction::wait(100));
    briefing.conditions.clear();
    let unmarked = briefing.to_record().unwrap();
    assert!(!text_for(MapEditor::Chkdraft, Briefing, &unmarked).contains("Conditions"));
    assert_eq!(MapEditor::Chkdraft.losses(&unmarked, Briefing), [Loss::BriefingConditions]);
}

#[test]
fn an_id_without_a_name_is_read_as_scmdraft_writes_it() {
    let read = |unit: &str| {
        let text = format!("Trigger(\"P1\"){{Conditions: Always(); Actions: Set Deaths(\"P1\", {unit}, Set To, 1);}}");
        from_text(&scenario(), Triggers, &text)
    };
    assert!(read("\"Int:1585\"") == read("1585"));
}
