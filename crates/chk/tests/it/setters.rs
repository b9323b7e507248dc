use star_edit_chk::{
    Color, Force, ForceFlags, Location, LocationId, Player, Race, Rect, Scenario, SlotType, Tileset, TriggerList,
    TriggerRecord,
};

fn blank() -> Scenario<'static> {
    Scenario::blank(Tileset::ICE, 64, 32).unwrap()
}

#[test]
fn what_is_set_is_read_back_from_the_bytes() {
    let player = Player::PLAYER_3;
    let mut location = Location::default();
    location.set_bounds(Rect::new(32, 32, 96, 64));
    let mut scenario = blank();
    scenario.set_slot_type(player, SlotType::COMPUTER).unwrap();
    scenario.set_race(player, Race::PROTOSS).unwrap();
    scenario.set_force(player, Force(2)).unwrap();
    scenario.set_force_flags(Force(2), ForceFlags::ALLIED).unwrap();
    scenario.set_color(player, Color(7)).unwrap();
    scenario.set_tile(63, 31, 0x123).unwrap();
    scenario.set_location(LocationId(5), location).unwrap();
    scenario.set_units(&blank().units()[..1]);
    scenario.set_trigger_list(TriggerList::Briefing, &[TriggerRecord::default(); 2]);

    let read = Scenario::parse(scenario.to_bytes());
    assert_eq!((read.slot_type(player), read.editor_slot_type(player)), (SlotType::COMPUTER, Some(SlotType::COMPUTER)));
    assert_eq!(
        (read.race(player), read.force_of(player), read.color(player)),
        (Race::PROTOSS, Some(Force(2)), Color(7))
    );
    assert_eq!((read.force_flags(Force(2)), read.tile(63, 31)), (ForceFlags::ALLIED, 0x123));
    assert_eq!((read.location(LocationId(5)), read.units().len(), read.briefings().len()), (Some(&location), 1, 2));
    assert_eq!(read.oddities(), []);
}

#[test]
fn a_place_that_does_not_exist_is_refused_and_nothing_changes() {
    let mut scenario = blank();
    assert!(scenario.set_race(Player(12), Race::ZERG).is_err());
    assert!(scenario.set_force(Player::PLAYER_1, Force(4)).is_err());
    assert!(scenario.set_color(Player::PLAYER_9, Color(0)).is_err());
    assert!(scenario.set_location(LocationId::NONE, Location::default()).is_err());
    let error = scenario.set_tile(0, 32, 1).unwrap_err();
    assert_eq!(error.to_string(), "there is no row at index 32; the scenario has 32");
    assert_eq!(scenario.to_bytes(), blank().to_bytes());
}

#[test]
fn other_bytes_are_no_scenario() {
    assert!(blank().is_usable());
    assert!(!Scenario::parse(&b"\xFF\xD8\xFF\xE0\0\x10JFIF\0"[..]).is_usable());
}
