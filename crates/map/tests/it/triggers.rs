//! Adding triggers, hyper triggers and briefings.

use star_edit_map::chk::{LocationId, Player, SlotType, StringId, SwitchId, TriggerList, UnitType};
use star_edit_map::triggers::{Action, BriefingAction, Condition, Group, Modifier, SwitchAction, Trigger, clock};
use star_edit_map::{Error, Line, MAX_BRIEFING_LINES, Map, Target};

use crate::support::{blank, edit, memory_write, refusal, reopened};

fn trigger(map: &Map, index: usize) -> Trigger {
    Trigger::from_record(&map.scenario().triggers()[index])
}

fn briefing(map: &Map) -> Vec<BriefingAction> {
    let records = map.scenario().briefings().iter().map(Trigger::<BriefingAction>::from_record);
    records.flat_map(|record| record.actions).map(|entry| entry.kind).collect()
}

#[test]
fn a_new_switch_avoids_those_that_the_same_text_uses_further_down() {
    let mut map = blank();
    let text = r#"Trigger(P1){ Actions: Set Switch("alarm", set); Set Switch("ALARM", clear); Set Switch("alarms", set); }
                  Trigger(P1){ Conditions: Switch("Switch 1", set); Actions: Set Switch(2, set); }"#;
    let edited = map.edit(|editor| editor.add_trigedit(text)).unwrap();
    assert_eq!(edited.value, 0..2);
    let expected = [(1, SwitchAction::SET), (1, SwitchAction::CLEAR), (3, SwitchAction::SET)];
    assert_eq!(
        trigger(&map, 0).actions,
        expected.map(|(index, state)| Action::set_switch(SwitchId(index), state).into())
    );
    assert!(edited.notes.last().unwrap().contains(r#""alarms" resembles "alarm""#), "{:?}", edited.notes);
    assert_eq!(reopened(&map).scenario().switch_name(SwitchId(1)).unwrap(), "alarm");
}

#[test]
fn what_the_map_cannot_take_is_refused_with_its_place() {
    let mut map = blank();
    let names = (0..257).map(|index| format!("Trigger(P1){{ Actions: Set Switch(\"s{index}\", set); }}\n"));
    let error = refusal(&mut map, |editor| editor.add_trigedit(&names.collect::<String>()));
    assert!(error.to_string().starts_with("line 257, column 34: all 256 switches are in use"), "{error}");
}

#[test]
fn replacing_triggers_frees_their_text_for_the_new_ones() {
    let mut map = blank().with_target(Target::Classic);
    let text = |letter: &str| format!("Trigger(P1){{ Actions: Comment(\"{}\"); }}", letter.repeat(40_000));
    edit(&mut map, |editor| editor.add_trigedit(&text("a")));
    let draft = star_edit_map::triggers::trigedit::read(map.scenario(), &text("b")).unwrap().triggers;
    edit(&mut map, |editor| editor.splice_draft(0..1, draft));
    assert!(map.printer(TriggerList::Triggers).trigedit(map.scenario().triggers()).contains("bbbb"));
}

#[test]
fn an_eud_map_keeps_its_unused_strings_while_its_triggers_are_replaced() {
    let mut map = blank();
    edit(&mut map, |editor| editor.splice_triggers(TriggerList::Triggers, 0..0, &[memory_write()]));
    let unused = map.edit(|editor| editor.intern(&"a".repeat(40_000))).unwrap().value;
    let text = format!("Trigger(P1){{ Actions: Comment(\"{}\"); }}", "b".repeat(40_000));
    let draft = star_edit_map::triggers::trigedit::read(map.scenario(), &text).unwrap().triggers;
    edit(&mut map, |editor| editor.splice_draft(0..1, draft));
    assert!(map.scenario().text(unused).starts_with("aaaa"));
}

#[test]
fn the_classic_target_reads_memory_but_does_not_write_it() {
    let mut map = blank().with_target(Target::Classic);
    let text = |list: &str, line: &str| format!("Trigger(P1){{ {list}: {line}; }}");
    edit(&mut map, |editor| editor.add_trigedit(&text("Conditions", "MemoryAddr(0x57F0F0, Exactly, 1)")));
    for (list, line) in
        [("Actions", "MemoryAddr(0x57F0F0, Add, 1)"), ("Conditions", "Masked MemoryAddr(4, Exactly, 1, 1)")]
    {
        assert!(matches!(
            refusal(&mut map, |editor| editor.add_trigedit(&text(list, line))),
            Error::NeedsRemastered(_)
        ));
    }
}

#[test]
fn hyper_triggers_go_to_a_player_whose_waits_they_cannot_hold_up() {
    let mut map = blank();
    edit(&mut map, |editor| {
        editor.set_slot_type(Player::PLAYER_3, SlotType::COMPUTER)?;
        editor.set_slot_type(Player::PLAYER_4, SlotType::COMPUTER)?;
        editor.add_trigger(&Trigger::new([Player::PLAYER_4]).then(Action::wait(500)))?;
        editor.add_trigger(&Trigger::new([Player::PLAYER_3]).then(Action::Defeat))
    });
    assert_eq!(map.edit(|editor| editor.add_hyper_triggers(None)).unwrap().value, Player::PLAYER_2);
    assert_eq!(map.scenario().triggers().len(), 6);
    let hyper = trigger(&map, 5);
    assert_eq!((&hyper.owners[..], &hyper.conditions[..]), (&[Group::PLAYER_2][..], &[Condition::Always.into()][..]));
    assert_eq!(hyper.actions.iter().filter(|entry| entry.kind == Action::wait(0)).count(), 62);
    assert!(hyper.is_preserved());
    assert!(edit(&mut map, |editor| editor.add_hyper_triggers(None)).is_empty());
}

#[test]
fn hyper_triggers_need_an_owner_in_the_game() {
    let mut map = blank();
    assert_eq!(refusal(&mut map, |editor| editor.add_hyper_triggers(Some(Player::PLAYER_8))), Error::NoHyperOwner);
    edit(&mut map, |editor| editor.set_slot_type(Player::PLAYER_2, SlotType::HUMAN));
    assert_eq!(refusal(&mut map, |editor| editor.add_hyper_triggers(None)), Error::NoHyperOwner);
}

#[test]
fn every_line_of_a_briefing_is_spoken_by_its_own_portrait() {
    let speakers = [0, 1, 2, 3, 7, 0, 1, 3, 2].map(UnitType);
    let mut map = blank();
    edit(&mut map, |editor| editor.set_briefing("Win.", &speakers.map(|unit| Line::spoken(unit, unit.to_string()))));
    let (mut frames, mut spoken, mut shown) = ([None; 4], Vec::new(), 0);
    for action in briefing(&map) {
        match action {
            BriefingAction::ShowPortrait { unit, slot } => {
                assert_eq!(frames[slot as usize].replace(unit), None);
                shown += 1;
            }
            BriefingAction::HidePortrait { slot } => frames[slot as usize] = None,
            BriefingAction::Transmission { text, slot, modifier, duration_ms, sound_ms, .. } => {
                let text = map.scenario().text(text);
                assert_eq!(frames[slot as usize].unwrap().to_string(), text);
                assert_eq!(
                    (modifier, duration_ms, sound_ms),
                    (Modifier::SET_TO, clock::reading_ms(&text), duration_ms)
                );
                spoken.extend(frames[slot as usize]);
            }
            _ => {}
        }
    }
    assert_eq!(spoken, speakers);
    assert_eq!(shown, 6, "only the speaker who is needed last leaves and comes back");
}

#[test]
fn narration_waits_for_itself_and_a_new_briefing_replaces_the_old() {
    let mut map = blank();
    edit(&mut map, |editor| editor.set_briefing("Old.", &[]));
    edit(&mut map, |editor| editor.set_briefing("", &[Line::narrated("Dawn.").with_duration_ms(900)]));
    let [BriefingAction::TextMessage { duration_ms: 900, .. }, BriefingAction::Wait { duration_ms: 900 }] =
        briefing(&map)[..]
    else {
        panic!("{:?}", briefing(&map))
    };
    let mute = Line::spoken(UnitType::MEN, "Hello.");
    assert_eq!(refusal(&mut map, |editor| editor.set_briefing("", &[mute])), Error::NoPortrait(UnitType::MEN));
    let endless = vec![Line::narrated("On."); MAX_BRIEFING_LINES + 1];
    assert!(matches!(refusal(&mut map, |editor| editor.set_briefing("", &endless)), Error::Limit { .. }));
}

#[test]
fn a_line_in_the_game_is_a_transmission_or_a_text_and_a_wait() {
    let lines = [Line::spoken(UnitType(0), "Go."), Line::narrated("Go.")];
    let say = |editor: &mut star_edit_map::Editor<'_>| {
        Ok::<_, Error>((
            editor.intern("Go.")?,
            lines.each_ref().map(|line| editor.say(line, LocationId::ANYWHERE).unwrap()),
        ))
    };
    let (text, [spoken, narrated]) = blank().edit(say).unwrap().value;
    let (unit, place) = (UnitType(0), LocationId::ANYWHERE);
    assert_eq!(spoken, [Action::transmission(true, text, unit, place, Modifier::SET_TO, 2500, StringId::NONE, 0)]);
    assert_eq!(narrated, [Action::display_text(true, text), Action::wait(2500)]);
}
