//! The world before the first frame.

use star_edit_chk::{IntoBytes, Player, Point, Rect, Scenario, Sprite, Tag, UnitFields, UnitStates};

use crate::stage::*;

fn with_sprite(mut stage: Stage, owner: Player, name: &str) -> Stage {
    let sprite = Sprite { id: kind(name).0.into(), x: 400.into(), y: 400.into(), owner: owner.0, ..Sprite::default() };
    stage.scenario.section_mut(Tag::THG2).extend(sprite.as_bytes());
    stage
}

#[test]
fn an_absent_player_has_its_sprites_but_not_its_units() {
    let stage = with_sprite(stage().unit(P3, "Marine", L), P3, "Ghost");
    assert_eq!([stage.found("Marine").len(), stage.found("Ghost").len()], [0, 1]);
}

#[test]
fn doors_belong_to_player_12() {
    assert_eq!(with_sprite(stage(), P1, "Left Pit Door").found("Left Pit Door")[0].owner, P12);
}

#[test]
fn user_select_replaces_all_but_neutral_units() {
    let stage = stage().byte(Tag::SIDE, 0, 5).unit(P1, "Marine", L).unit(P1, "Flag", L).unit(P1, "Map Revealer", L);
    assert_eq!(
        ["Marine", "Flag", "Map Revealer", "Command Center", "SCV"].map(|name| stage.found(name).len()),
        [0, 1, 1, 1, 4]
    );
    assert!(stage.idle().assumptions.iter().any(|note| note.contains("User Select")));
}

#[test]
fn ground_units_are_shifted_off_each_other_and_removed_from_bad_ground() {
    let pair = stage().units(2, P1, "Marine", L).found("Marine");
    assert!(pair[0].position == L && !pair[0].bounds.overlaps(pair[1].bounds));
    let flooded = stage().paint(WATER, Rect::new(384, 384, 448, 448)).unit(P1, "Marine", L).unit(P1, "Barracks", L);
    assert_eq!([flooded.found("Marine").len(), flooded.found("Barracks").len()], [0, 1]);
    let survives = |(x, y)| stage().unit(P1, "Marine", Point::new(x, y)).found("Marine").len() == 1;
    assert_eq!([(1000, 2030), (100, 2000), (1950, 2000), (1000, 2000)].map(survives), [false, false, false, true]);
}

#[test]
fn placed_properties_follow_the_rules_of_created_ones() {
    let hidden = |name| stage().unit_in_state(P1, name, L, UnitStates::BURROWED | UnitStates::CLOAKED).found(name)[0];
    assert!(!hidden("Zergling").burrowed && !hidden("Ghost").cloaked && hidden("Lurker").burrowed);
    let extreme = |name| {
        stage().unit_with(P1, name, L, |unit| {
            (unit.valid_fields, unit.resources, unit.hangar) =
                (UnitFields::all().bits().into(), 65_537.into(), 258.into());
        })
    };
    assert_eq!(extreme("Marine").found("Marine")[0].hit_points, 0);
    assert_eq!(extreme("Vespene Geyser").found("Vespene Geyser")[0].resources, 1);
    assert_eq!(extreme("Protoss Reaver").found("Protoss Scarab").len(), 2);
}

#[test]
fn two_unit_sections_give_the_units_of_both_and_the_starts_of_the_last() {
    let mut stage = stage().byte(Tag::SIDE, 0, 5).unit(P2, "Zergling", L);
    let second = crate::stage::stage().unit(P1, "Start Location", FAR).unit(P2, "Hydralisk", M).scenario;
    let units = second.units()[2..].as_bytes();
    stage.scenario =
        Scenario::parse([&stage.scenario.to_bytes()[..], b"UNIT", &(units.len() as u32).to_le_bytes(), units].concat());
    assert_eq!([stage.found("Zergling").len(), stage.found("Hydralisk").len()], [1, 1]);
    assert_eq!(stage.found("Command Center")[0].position, FAR);
}
