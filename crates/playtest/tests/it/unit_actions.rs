//! Actions on units and locations.

use serde_json::json;
use star_edit_chk::{IntoBytes, LocationId, Point, Rect, SlotType, Tag, UnitFields, UnitProperties, UnitStates};
use star_edit_playtest::MAX_UNITS;

use crate::stage::*;

/// Water under L's centre, out to about this many pixels.
fn pond(stage: Stage, radius: i32) -> Stage {
    stage.paint(WATER, Rect::new(416 - radius, 416 - radius, 416 + radius, 416 + radius))
}

fn with_slot_1(mut stage: Stage, states: UnitStates, resources: u32, hangar: u16) -> Stage {
    let (valid_states, valid_fields) =
        (states.bits().into(), (UnitFields::RESOURCES | UnitFields::HANGAR).bits().into());
    let (resources, hangar) = (resources.into(), hangar.into());
    let properties =
        UnitProperties { valid_states, valid_fields, resources, hangar, states: valid_states, ..Default::default() };
    stage.scenario.section_mut(Tag::UPRP)[..20].copy_from_slice(properties.as_bytes());
    stage
}

#[test]
fn a_count_of_zero_creates_one() {
    assert_eq!(
        running("Create Unit('P1', 'Marine', 1, 'L')")
            .patch(|record| record.actions[0].modifier = 0)
            .found("Marine")
            .len(),
        1
    );
}

#[test]
fn ground_units_take_the_nearest_free_spots() {
    let marines = running("Create Unit('P1', 'Marine', 20, 'L')").found("Marine");
    assert_eq!((marines.len(), marines[0].position), (20, L));
    assert!(marines.iter().all(|a| marines.iter().filter(|b| a.bounds.overlaps(b.bounds)).count() == 1));
    let create = running("Create Unit('P1', 'Marine', 1, 'L'); Create Unit('P1', 'Wraith', 1, 'L')");
    assert_eq!(pond(create.clone(), 64).found("Marine")[0].position, Point::new(400, 336));
    let flooded = pond(create, 192);
    assert_eq!((flooded.found("Marine").len(), flooded.found("Wraith").len()), (0, 1));
    assert!(flooded.idle().timeline[0].note.as_ref().unwrap().contains("no room"));
}

#[test]
fn a_building_is_snapped_to_the_grid_and_never_shifted() {
    let create = running("Create Unit('P1', 'Supply Depot', 2, 'L')");
    assert_eq!(
        create.found("Supply Depot").iter().map(|depot| depot.position).collect::<Vec<_>>(),
        [Point::new(400, 384)]
    );
    assert!(pond(create.clone(), 32).found("Supply Depot").is_empty());
    assert!(create.unit(P2, "Zergling", L).found("Supply Depot").is_empty());
}

#[test]
fn resources_go_to_player_12_who_gets_nothing_else() {
    for name in ["Mineral Field Type 1", "Vespene Geyser"] {
        assert_eq!(running(&format!("Create Unit('P1', '{name}', 1, 'L')")).found(name)[0].owner, P12);
    }
    assert!(running("Create Unit('P12', 'Marine', 1, 'L')").found("Marine").is_empty());
}

#[test]
fn some_types_cannot_be_created_and_a_game_holds_1700_units() {
    assert!(
        running("Create Unit('P1', 'Marine', 1, 'L')")
            .patch(|record| record.actions[0].kind = 87.into())
            .at(2, |game| game.units().count() == 0)
    );
    assert_eq!(
        running("Create Unit('P1', 'Wraith', 255, 'L'); Preserve Trigger").at(999, |game| game.units().count()),
        MAX_UNITS
    );
}

#[test]
fn properties_need_their_technology_and_keep_only_so_many_bits() {
    let create = |name: &str| {
        running(&format!("Create Unit('P1', '{name}', 1, 'L')"))
            .patch(|record| (record.actions[0].id, record.actions[0].argument) = (11, 1.into()))
    };
    let hidden = |name| with_slot_1(create(name), UnitStates::CLOAKED | UnitStates::BURROWED, 65_537, 258);
    assert!(!hidden("Wraith").found("Wraith")[0].cloaked && !hidden("Zergling").found("Zergling")[0].burrowed);
    let researched = |stage: Stage, tech: usize| stage.byte(Tag::PTEX, 1100 + tech, 1);
    assert!(
        researched(hidden("Wraith"), 9).found("Wraith")[0].cloaked
            && researched(hidden("Zergling"), 11).found("Zergling")[0].burrowed
    );
    assert_eq!(hidden("Vespene Geyser").found("Vespene Geyser")[0].resources, 1);
    assert_eq!(hidden("Protoss Carrier").found("Protoss Interceptor").len(), 2);
}

#[test]
fn either_create_action_applies_slots_1_to_64_only() {
    let is_invincible = |(id, slot): (u8, u32)| {
        let stage = running("Create Unit('P1', 'Marine', 1, 'L')")
            .patch(|record| (record.actions[0].id, record.actions[0].argument) = (id, slot.into()));
        with_slot_1(stage, UnitStates::INVINCIBLE, 0, 0).found("Marine")[0].invincible
    };
    assert_eq!([(11, 1), (44, 1), (11, 0), (11, 65)].map(is_invincible), [true, true, false, false]);
}

#[test]
fn a_count_is_per_player_for_kill_and_per_group_for_give_and_move() {
    let left = |action| {
        let stage = stage()
            .slot(P2, SlotType::COMPUTER, 1)
            .units(3, P1, "Marine", L)
            .units(3, P2, "Marine", L)
            .always("P1", action);
        stage.found("Marine").iter().filter(|marine| marine.owner != P12 && marine.position.y < 700).count()
    };
    assert_eq!(left("Kill Unit At Location('Force 1', 'Marine', 2, 'L')"), 2);
    assert_eq!(left("Give Units to Player('Force 1', 'P12', 'Marine', 2, 'L')"), 4);
    assert_eq!(left("Move Unit('Force 1', 'Marine', 2, 'L', 'M')"), 4);
    assert_eq!(left("Give Units to Player('Force 1', 'Force 2', 'Marine', 2, 'L')"), 6);
}

#[test]
fn some_actions_reach_passengers() {
    let after = |action: &str, conditions: &str| {
        let stage =
            stage().units(2, P1, "Marine", L).unit(P1, "Dropship", L).when("P1", "Elapsed Time(At least, 9)", action);
        stage.holds_after(&json!([{"do": "load", "unit": "Marine", "into": "Dropship"}]), conditions)
    };
    assert!(after("Kill Unit At Location('P1', 'Marine', 1, 'L')", "Command('P1', 'Marine', Exactly, 0)"));
    assert!(after("Give Units to Player('P1', 'P2', 'Marine', All, 'L')", "Command('P1', 'Marine', Exactly, 2)"));
    assert!(after("Give Units to Player('P1', 'P2', 'Dropship', All, 'L')", "Command('P2', 'Marine', Exactly, 2)"));
    assert!(after("Remove Unit('P1', 'Dropship')", "Command('P1', 'Men', Exactly, 0)"));
    let reaches = |action: &str| {
        let stage =
            stage().unit(P1, "Ghost", L).unit(P1, "Dropship", L).when("P1", "Elapsed Time(At least, 9)", action);
        stage.passes(json!([{"do": "load", "unit": "Ghost", "into": "Dropship"}])).timeline[1].note.is_none()
    };
    assert!(reaches("Set Invincibility('P1', 'Ghost', 'L', enabled)"));
    assert!(
        !reaches("Modify Unit Hit Points('P1', 'Ghost', 50, All, 'L')")
            && !reaches("Modify Unit Energy('P1', 'Ghost', 50, All, 'L')")
    );
}

#[test]
fn an_add_on_is_given_only_with_its_building() {
    let give = |name: &str| {
        let stage =
            stage().unit(P2, "Command Center", Point::new(384, 400)).unit(P2, "Comsat Station", Point::new(480, 416));
        stage.always("P1", &format!("Give Units to Player('P2', 'P1', '{name}', All, 'L')")).found("Comsat Station")[0]
            .owner
    };
    assert_eq!(["Command Center", "Comsat Station"].map(give), [P1, P2]);
}

#[test]
fn in_an_action_any_unit_is_everything() {
    assert!(
        running("Kill Unit('P1', 'Any unit')")
            .unit(P1, "Mineral Field Type 1", L)
            .found("Mineral Field Type 1")
            .is_empty()
    );
}

#[test]
fn no_hit_points_do_not_kill() {
    assert_eq!(
        running("Modify Unit Hit Points('P1', 'Men', 0, All, 'L')").unit(P1, "Marine", L).found("Marine")[0].hit_points,
        0
    );
}

#[test]
fn units_that_cannot_be_modified_do_not_use_up_the_count() {
    let east = Point::new(470, 400);
    let squad = stage().units(3, P1, "Marine", L).unit(P1, "Medic", east).unit(P1, "Zealot", Point::new(470, 450));
    assert_eq!(squad.clone().always("P1", "Modify Unit Energy('P1', 'Men', 80, 1, 'L')").found("Medic")[0].energy, 80);
    assert_eq!(squad.always("P1", "Modify Unit Shield Points('P1', 'Men', 10, 1, 'L')").found("Zealot")[0].shields, 10);
    let fleet = stage()
        .unit_with(P1, "Protoss Carrier", L, |unit| (unit.valid_fields, unit.hangar) = (32.into(), 4.into()))
        .unit(P1, "Protoss Carrier", east);
    assert_eq!(
        fleet.always("P1", "Modify Unit Hanger Count('P1', 'Men', 20, 1, 'L')").found("Protoss Interceptor").len(),
        8
    );
}

#[test]
fn a_resource_amount_has_16_bits() {
    let stage = running("Modify Unit Resource Amount('P12', 66000, All, 'L')")
        .unit(P12, "Mineral Field Type 1", L)
        .unit(P12, "Vespene Geyser", L);
    assert_eq!(["Mineral Field Type 1", "Vespene Geyser"].map(|name| stage.found(name)[0].resources), [464, 464]);
}

#[test]
fn set_doodad_state_changes_one_door() {
    let stage = running("Set Doodad State('P12', 'Left Pit Door', 'L', disabled)").units(2, P12, "Left Pit Door", L);
    assert_eq!(stage.found("Left Pit Door").iter().filter(|door| door.disabled).count(), 1);
}

#[test]
fn what_is_invincible_by_nature_stays_so() {
    let stage = running("Set Invincibility('P1', 'Any unit', 'L', disabled)")
        .unit(P1, "Terran Beacon", L)
        .unit_in_state(P1, "Marine", L, UnitStates::INVINCIBLE);
    assert_eq!(["Terran Beacon", "Marine"].map(|name| stage.found(name)[0].invincible), [true, false]);
}

#[test]
fn move_unit_takes_the_nearest_spot_and_order_takes_everybody() {
    let moved = |radius| {
        pond(running("Move Unit('P1', 'Men', 1, 'M', 'L')").unit(P1, "Marine", M), radius).found("Marine")[0].position
    };
    assert_eq!([moved(64), moved(192)], [Point::new(400, 336), M]);
    let stage = running("Order('All players', 'Men', 'M', 'Far', attack)").units(3, P2, "Zergling", M);
    let stage = stage.slot(P3, SlotType::RESCUE_PASSIVE, 3).unit(P3, "Marine", M);
    assert!(
        stage.found("Zergling").iter().all(|unit| unit.ordered_to == Some(FAR))
            && stage.found("Marine")[0].ordered_to.is_none()
    );
}

#[test]
fn move_location_falls_back_on_the_searched_one_and_stays_on_the_map() {
    let moved = |stage: Stage, number| stage.at(2, |game| game.location(LocationId(number)).unwrap());
    assert_eq!(moved(running("Move Location('P1', 'Men', 'M', 'L')"), 1).center(), M);
    let cornered = running("Move Location('P1', 'Men', 'Anywhere', 'L')")
        .unit(P1, "Wraith", Point::new(2040, 20))
        .unit(P2, "Wraith", M);
    assert_eq!(moved(cornered, 1), Rect::new(1848, 0, 2048, 200));
    let shrunk = running("Move Location('P1', 'Men', 'M', 'Anywhere')")
        .location(64, |anywhere| anywhere.set_bounds(Rect::new(0, 0, 64, 64)));
    assert_eq!(moved(shrunk, 64).center(), M);
}
