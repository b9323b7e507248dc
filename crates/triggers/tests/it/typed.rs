//! Typed triggers and their records.

use star_edit_chk::{Force, IntoBytes, Player, SlotType, StringId, SwitchId, TriggerRecord, UnitType};
use star_edit_triggers::table::{List, Value};
use star_edit_triggers::{
    Action, Address, AiScript, Comparison, Condition, EncodeError, Entry, Group, Modifier, SwitchState, Trigger,
    TriggerFlags,
};

#[test]
fn a_trigger_is_laid_out_as_the_game_reads_it() {
    let mut trigger = Trigger::new([Group::from(Player::PLAYER_3), Force::FORCE_4.into()])
        .when(Condition::Always)
        .when(Entry::disabled(Condition::Never))
        .then(Action::Victory)
        .then(Action::wait(0x0102));
    trigger.flags = TriggerFlags::DISABLED;
    let record = trigger.to_record().unwrap();
    let set: Vec<(usize, u8)> = record.as_bytes().iter().copied().enumerate().filter(|&(_, byte)| byte != 0).collect();
    assert_eq!(
        set,
        [(15, 22), (35, 23), (37, 2), (346, 1), (364, 2), (365, 1), (378, 4), (2368, 8), (2374, 1), (2393, 1)]
    );
}

#[test]
fn stray_data_stays_raw_and_still_has_a_meaning() {
    let objectives = Action::set_mission_objectives(StringId(5));
    let mut record = Trigger::new([Group::PLAYER_1]).then(objectives).to_record().unwrap();
    record.actions[0].time.set(77);
    record.actions[2].id = 1;
    let kept = Trigger::<Action>::from_record(&record);
    assert!(matches!(kept.actions[..], [Entry { kind: Action::Raw(_), .. }, _, Entry { kind: Action::Raw(_), .. }]));
    assert_eq!(kept.to_record().unwrap(), record);
    let meant = Trigger::<Action>::meaning_of(&record);
    assert_eq!(meant.actions, [objectives.into()]);
    assert_eq!(meant.values().collect::<Vec<_>>(), [Value::Text(StringId(5))]);
}

#[test]
fn a_disabled_empty_slot_does_not_end_the_list() {
    let mut record = TriggerRecord::default();
    (record.actions[0].flags, record.actions[1].id) = (2, 3);
    assert!(Trigger::<Action>::meaning_of(&record).is_preserved());
}

#[test]
fn a_full_trigger_is_preserved_by_its_flag() {
    let full = (0..64).fold(Trigger::new([Group::PLAYER_1]), |trigger, _| trigger.then(Action::wait(0))).preserved();
    assert_eq!((full.actions.len(), full.flags), (64, TriggerFlags::PRESERVED));
    let refused = full.then(Action::Victory).to_record();
    assert!(matches!(refused, Err(EncodeError::TooMany { list: List::Actions, count: 65, .. })));
}

#[test]
fn a_value_that_does_not_fit_is_refused() {
    let wide = Trigger::new([Group::PLAYER_1]).when(Condition::switch(SwitchId(256), SwitchState::SET));
    assert_eq!(wide.to_record().unwrap_err().to_string(), "switch is 256, but can be at most 255");
    assert_eq!(Trigger::new([Group(27)]).to_record().unwrap_err().to_string(), "owner is 27, but can be at most 26");
}

#[test]
fn an_address_inside_the_death_table_is_never_stored_as_a_group() {
    let address = Address::from_index(13);
    assert_eq!(address.death_counter(), Some((Player::PLAYER_2, UnitType(1))));
    let record = Entry::from(Action::set_memory(address, Modifier::ADD, 1, u32::MAX)).to_record().unwrap();
    assert_eq!(Entry::from_record(&record), Action::set_deaths(Group::PLAYER_2, UnitType(1), Modifier::ADD, 1).into());
    assert_eq!(Address::new(0x58_A362), None);
}

#[test]
fn a_unit_out_of_range_reaches_memory() {
    let record = Entry::from(Condition::deaths(Group::PLAYER_2, UnitType(300), Comparison::EXACTLY, 1)).to_record();
    let address = Address::new(0x58_A364 + 4 + 48 * 300).unwrap();
    assert_eq!(
        Entry::meaning_of(&record.unwrap()),
        Condition::memory(address, Comparison::EXACTLY, 1, u32::MAX).into()
    );
}

#[test]
fn script_facts_say_whom_a_script_runs_for() {
    let runs = |code: &[u8; 4], slot| AiScript(*code).facts().unwrap().runs_for.includes(slot);
    assert!(runs(b"JYDg", SlotType::COMPUTER) && !runs(b"JYDg", SlotType::HUMAN));
    assert!(runs(b"+Vi0", SlotType::HUMAN) && runs(b"Rscu", SlotType::NEUTRAL));
    assert_eq!(AiScript(*b"suic").facts(), None);
}

#[test]
fn builders_put_each_value_in_its_place() {
    use star_edit_triggers::builders::{Transmission, Units};

    use crate::support::{from_text, id, scenario};

    let marine = star_edit_chk::UnitType::TERRAN_MARINE;
    let (base, pass) = (star_edit_chk::LocationId(3), star_edit_chk::LocationId(4));
    let squad = Units::of(star_edit_triggers::Group(0), marine).at(base);
    let line =
        Transmission { sound: id("a.wav"), sound_ms: 900, duration_ms: 50, ..Transmission::new(marine, id("Hello")) };
    let built = Trigger::new([star_edit_triggers::Group(0)])
        .when(squad.at_most(2))
        .then(line.action())
        .then(squad.up_to(5).teleport_to(pass))
        .then(squad.give_to(star_edit_triggers::Group(1)))
        .then(squad.set_shields(40));
    let text = r#"Trigger("P1"){Conditions: Bring("P1", "Marine", "Base", At most, 2);
        Actions: Transmission(Always Display, "Hello", "Marine", "Anywhere", Add, 50, "a.wav", 900);
        Move Unit("P1", "Marine", 5, "Base", "Pass"); Give Units to Player("P1", "P2", "Marine", All, "Base");
        Modify Unit Shield Points("P1", "Marine", 40, All, "Base");}"#;
    assert_eq!(built, Trigger::from_record(&from_text(&scenario(), star_edit_chk::TriggerList::Triggers, text)[0]));
}
