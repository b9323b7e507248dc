use star_edit_map::chk::{
    IntoBytes, PlacedUnit, Player, Point, Scenario, Sprite, Tag, Tileset, TriggerList, TriggerRecord, UnitStates,
    UnitType,
};
use star_edit_map::limits::{MAX_CLASSIC_UNITS, MAX_PLACED_UNITS};
use star_edit_map::{Editor, Error, Map, Target, UnitChange};

const MARINE: UnitType = UnitType::TERRAN_MARINE;
const P1: Player = Player::PLAYER_1;
const AT: Point = Point::new(1000, 1000);

/// It has two start locations, so the first new unit has index 2.
fn blank() -> Map {
    Map::blank(Tileset::JUNGLE, 64, 64).unwrap()
}

fn with_records(tag: Tag, records: &[u8]) -> Map {
    let mut scenario = Scenario::blank(Tileset::JUNGLE, 64, 64).unwrap();
    scenario.section_mut(tag).extend(records);
    Map::open(scenario.to_bytes().into_owned()).unwrap()
}

fn change(fill: impl FnOnce(&mut UnitChange)) -> UnitChange {
    let mut change = UnitChange::default();
    fill(&mut change);
    change
}

fn refused<T: std::fmt::Debug>(map: &mut Map, edit: impl FnOnce(&mut Editor<'_>) -> Result<T, Error>) -> String {
    let before = map.scenario().to_bytes().into_owned();
    let error = map.edit(edit).unwrap_err();
    assert_eq!(map.scenario().to_bytes(), before);
    error.to_string()
}

#[test]
fn a_marine_is_written_as_editors_write_it() {
    let mut map = blank();
    map.edit(|e| e.place_unit(MARINE, Player::PLAYER_3, Point::new(0x123, 0x456))).unwrap();
    let mut expected = [0; 36];
    expected[..18].copy_from_slice(&[3, 0, 0, 0, 0x23, 1, 0x56, 4, 0, 0, 0, 0, 0x18, 0, 3, 0, 2, 100]);
    assert_eq!(map.scenario().units()[2].as_bytes(), expected);
}

#[test]
fn buildings_and_resources_get_their_marks_their_contents_and_whole_tiles() {
    for (unit, expected) in [
        (UnitType::TERRAN_COMMAND_CENTER, (0x1C, 0x03, 0, Point::new(992, 1008))),
        (UnitType::PROTOSS_PYLON, (0x10, 0x07, 0, Point::new(992, 992))),
        (UnitType::MINERAL_FIELD_TYPE_1, (0x10, 0x12, 1500, Point::new(992, 1008))),
        (UnitType::VESPENE_GEYSER, (0x10, 0x12, 5000, Point::new(992, 992))),
    ] {
        let mut map = blank();
        map.edit(|e| e.place_unit(unit, P1, AT)).unwrap();
        let placed = map.scenario().units()[2];
        let state = placed.properties;
        assert_eq!(
            (state.valid_states.get(), state.valid_fields.get(), state.resources.get(), placed.position()),
            expected
        );
    }
}

#[test]
fn a_value_that_is_set_is_also_marked_as_applying() {
    let unmarked = PlacedUnit { unit_type: UnitType::TERRAN_GHOST.0.into(), ..PlacedUnit::default() };
    let mut map = with_records(Tag::UNIT, unmarked.as_bytes());
    map.edit(|e| e.change_unit(2, &change(|it| (it.energy, it.set) = (Some(75), UnitStates::CLOAKED)))).unwrap();
    let state = map.scenario().units()[2].properties;
    assert_eq!((state.valid_fields.get(), state.energy, state.active_states()), (8, 75, UnitStates::CLOAKED));
}

#[test]
fn a_new_type_keeps_only_what_it_can_have() {
    let mut map = blank();
    let hidden = change(|it| (it.hit_points, it.set) = (Some(40), UnitStates::BURROWED | UnitStates::INVINCIBLE));
    map.edit(|e| e.place_units(UnitType::ZERG_ZERGLING, P1, &[AT], &hidden)).unwrap();
    map.edit(|e| e.change_unit(2, &change(|it| it.unit = Some(UnitType::PROTOSS_ZEALOT)))).unwrap();
    let state = map.scenario().units()[2].properties;
    assert_eq!((state.hit_points, state.shields, state.active_states()), (40, 100, UnitStates::INVINCIBLE));
}

#[test]
fn what_cannot_be_placed_is_refused_with_what_would_work() {
    let plain = UnitChange::default;
    for (unit, owner, at, state, message) in [
        (UnitType(230), P1, AT, plain(), "one real type"),
        (UnitType(4), P1, AT, plain(), "only its turret"),
        (UnitType::START_LOCATION, P1, AT, plain(), "set for its player"),
        (MARINE, Player(12), AT, plain(), "Player 1 to Player 12"),
        (MARINE, P1, Point::new(2048, 5), plain(), "x from 0 to 2047"),
        (UnitType::TERRAN_BARRACKS, P1, Point::new(10, i32::MIN), plain(), "x from 64 to 1984 and y from 48 to 2000"),
        (MARINE, P1, AT, change(|it| it.hit_points = Some(0)), "1 to 100 percent"),
        (MARINE, P1, AT, change(|it| it.shields = Some(50)), "a Terran Marine has no shields"),
        (MARINE, P1, AT, change(|it| it.set = UnitStates::LIFTED), "cannot be lifted"),
    ] {
        let error = refused(&mut blank(), |e| e.place_units(unit, owner, &[AT, at], &state));
        assert!(error.contains(message), "{error}");
    }
    assert!(refused(&mut blank(), |e| e.remove_units([0, 2])).contains("use 0 to 1"));
}

#[test]
fn a_player_has_one_start_location() {
    let mut map = blank();
    let indices = map.edit(|e| Ok::<_, Error>([e.set_start_location(P1, AT)?, e.set_start_location(Player(7), AT)?]));
    assert_eq!(indices.unwrap().value, [0, 2]);
    assert_eq!(map.scenario().start_locations().next(), Some((P1, Point::new(992, 1008))));
    assert!(refused(&mut map, |e| e.set_start_location(Player(8), AT)).contains("Player 1 to Player 8"));
    assert!(
        refused(&mut map, |e| e.change_unit(1, &change(|it| it.owner = Some(P1)))).contains("no start location yet")
    );
    assert!(refused(&mut map, |e| e.change_unit(1, &change(|it| it.unit = Some(MARINE)))).contains("cannot become"));
}

#[test]
fn an_add_on_is_attached_while_it_stands_beside_its_building() {
    let mut map = blank();
    let dock = Point::new(992 + 96, 1008 + 16);
    map.edit(|e| e.place_unit(UnitType::TERRAN_MACHINE_SHOP, P1, dock)).unwrap();
    map.edit(|e| e.place_unit(UnitType::TERRAN_FACTORY, P1, AT)).unwrap();
    let links = |map: &Map| -> Vec<_> {
        map.scenario().units()[2..].iter().map(|it| (it.link_kind.get(), it.linked_serial.get())).collect()
    };
    assert_eq!(links(&map), [(0x200, 4), (0x200, 3)]);
    map.edit(|e| e.change_unit(2, &change(|it| it.position = Some(Point::new(300, 300))))).unwrap();
    assert_eq!(links(&map), [(0, 0), (0, 0)]);
    map.edit(|e| e.change_unit(2, &change(|it| it.position = Some(dock)))).unwrap();
    assert_eq!(map.linked_unit(3), Some(2));
    map.edit(|e| e.remove_units([2])).unwrap();
    assert_eq!(links(&map), [(0, 0)]);
}

#[test]
fn canals_without_serials_can_be_linked_even_when_the_highest_serial_is_taken() {
    let canal = PlacedUnit { unit_type: UnitType::ZERG_NYDUS_CANAL.0.into(), ..PlacedUnit::default() };
    let mut map = with_records(Tag::UNIT, [canal, canal, PlacedUnit { serial: u32::MAX.into(), ..canal }].as_bytes());
    map.edit(|e| e.link_nydus_canals(2, 3)).unwrap();
    assert_eq!([2, 3, 4].map(|index| map.linked_unit(index)), [Some(3), Some(2), None]);
    map.edit(|e| e.link_nydus_canals(4, 3)).unwrap();
    assert_eq!([2, 3, 4].map(|index| map.linked_unit(index)), [None, Some(4), Some(3)]);
    assert!(refused(&mut map, |e| e.link_nydus_canals(2, 0)).contains("only a Nydus Canal"));
}

#[test]
fn removing_keeps_the_others_in_order_and_can_be_undone() {
    let mut map = blank();
    map.edit(|e| e.place_units(MARINE, P1, &[AT; 6], &UnitChange::default())).unwrap();
    let before = map.scenario().to_bytes().into_owned();
    let patch = map.edit(|e| e.remove_units([6, 2, 3, 2])).unwrap().patch;
    assert_eq!(map.scenario().units().iter().map(|unit| unit.serial.get()).collect::<Vec<_>>(), [1, 2, 5, 6, 8]);
    map.apply(&patch.inverse()).unwrap();
    assert_eq!(map.scenario().to_bytes(), before);
}

#[test]
fn an_eud_map_keeps_the_order_of_its_units() {
    let mut trigger = TriggerRecord::default();
    // A Deaths condition for a player far out of range.
    trigger.as_mut_bytes()[4..16].copy_from_slice(&[0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 15]);
    let mut map = blank();
    map.edit(|e| e.splice_triggers(TriggerList::Triggers, 0..0, &[trigger])).unwrap();
    map.edit(|e| e.place_unit(MARINE, P1, AT)).unwrap();
    assert!(refused(&mut map, |e| e.remove_units([2])).contains("EUD"));
}

#[test]
fn too_many_units_are_noted_or_refused() {
    let place = |count| move |e: &mut Editor<'_>| e.place_units(MARINE, P1, &vec![AT; count], &UnitChange::default());
    let mut classic = blank().with_target(Target::Classic);
    assert_eq!(classic.edit(place(MAX_CLASSIC_UNITS)).unwrap().notes, [""; 0]);
    assert!(refused(&mut classic, place(1)).contains("over 1700 units"));
    assert!(blank().edit(place(MAX_CLASSIC_UNITS + 1)).unwrap().notes[0].contains("drops the rest"));
    assert!(refused(&mut blank(), place(MAX_PLACED_UNITS)).contains("limit of 10000"));
}

#[test]
fn a_unit_placed_as_a_sprite_can_be_moved_and_removed_but_a_picture_cannot() {
    let door = Sprite { id: 205.into(), flags: 0x2000.into(), ..Sprite::default() };
    let mut map = with_records(Tag::THG2, [door, Sprite { flags: 0x1000.into(), ..door }].as_bytes());
    map.edit(|e| e.change_sprite_unit(0, &change(|it| it.position = Some(AT)))).unwrap();
    assert_eq!(map.scenario().sprites()[0].position(), AT);
    assert!(
        refused(&mut map, |e| e.change_sprite_unit(0, &change(|it| it.hit_points = Some(5))))
            .contains("has only a type")
    );
    assert!(refused(&mut map, |e| e.remove_sprite_units([0, 1])).contains("only a picture"));
    map.edit(|e| e.remove_sprite_units([0])).unwrap();
    assert_eq!(map.scenario().sprites().iter().map(Sprite::unit).collect::<Vec<_>>(), [None]);
}
