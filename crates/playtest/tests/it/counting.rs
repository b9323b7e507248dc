//! Command and Bring, and the snapshot that they read.

use serde_json::json;
use star_edit_chk::{Point, Rect, UnitFields, UnitStates};

use crate::stage::*;

#[test]
fn only_at_most_counts_what_is_unfinished() {
    let stage = stage().unit(P1, "SCV", L).always("P1", "Set Resources('P1', Set To, 100, ore)");
    let begun = json!([{"do": "build", "unit": "Supply Depot", "finished": false}]);
    let holds = |comparison| stage.holds_after(&begun, &format!("Command('P1', 'Buildings', {comparison})"));
    assert_eq!(["Exactly, 0", "At least, 1", "At most, 0"].map(holds), [true, false, false]);
}

#[test]
fn eggs_cocoons_and_trainees_are_unfinished_men() {
    for name in ["Zerg Egg", "Mutalisk Guardian Cocoon"] {
        let stage = stage().unit(P1, name, L);
        assert!(
            stage.holds("P1", "Command('P1', 'Men', Exactly, 0)")
                && !stage.holds("P1", "Command('P1', 'Men', At most, 0)")
        );
    }
    let training = json!([{"do": "build", "unit": "Marine", "finished": false}]);
    let holds =
        |comparison| stage().base().holds_after(&training, &format!("Command('P1', 'Marine', {comparison}, 0)"));
    assert_eq!(["Exactly", "At most"].map(holds), [true, false]);
}

#[test]
fn bring_counts_cargo_except_for_at_most() {
    let stage = stage().units(4, P1, "Zealot", L).unit(P1, "Shuttle", L);
    let loaded = json!([{"do": "load", "unit": "Zealot", "count": 3, "into": "Shuttle"}]);
    assert!(
        stage.holds_after(&loaded, "Bring('P1', 'Zealot', 'L', Exactly, 4); Bring('P1', 'Zealot', 'L', At most, 1)")
    );
    assert!(!stage.holds_after(&loaded, "Command('P1', 'Zealot', At most, 3)"));
}

#[test]
fn bunkers_hangars_and_workers_hold_cargo_too() {
    let is_cargo =
        |name: &str| format!("Bring('P1', '{name}', 'L', At least, 1); Bring('P1', '{name}', 'L', At most, 0)");
    let bunker = stage().unit(P1, "Bunker", L).unit(P1, "Marine", M);
    assert!(bunker.holds_after(&json!([{"do": "load", "unit": "Marine", "into": "Bunker"}]), &is_cargo("Marine")));
    let flag = stage().unit(P12, "Flag", M).unit(P1, "SCV", FAR);
    assert!(flag.holds_after(
        &json!([{"do": "load", "unit": "Flag", "into": "SCV"}, {"do": "move", "to": "L"}]),
        &is_cargo("Flag")
    ));
    for (carrier, cargo) in [("Protoss Carrier", "Protoss Interceptor"), ("Protoss Reaver", "Protoss Scarab")] {
        let stage = stage().unit_with(P1, carrier, L, |unit| {
            (unit.valid_fields, unit.hangar) = (UnitFields::HANGAR.bits().into(), 2.into())
        });
        assert!(stage.holds("P1", &is_cargo(cargo)));
    }
}

#[test]
fn a_unit_is_inside_if_its_box_overlaps() {
    let inside = |x| stage().unit(P1, "Marine", Point::new(x, 400)).holds("P1", "Bring('P1', 'Men', 'L', At least, 1)");
    assert_eq!([291, 292, 507, 508].map(inside), [false, true, true, false]);
}

#[test]
fn hallucinations_turrets_and_revealers_are_not_counted() {
    let stage = stage().unit_in_state(P1, "Marine", L, UnitStates::HALLUCINATED).unit(P1, "Goliath", L).unit(
        P1,
        "Map Revealer",
        L,
    );
    assert!(stage.holds("P1", "Command('P1', 'Any unit', Exactly, 1); Bring('P1', 'Men', 'L', Exactly, 1)"));
    assert!(
        stage.holds("P1", "Command('P1', 'Map Revealer', Exactly, 1); Bring('P1', 'Map Revealer', 'L', Exactly, 0)")
    );
}

#[test]
fn any_unit_is_men_and_buildings() {
    let stage = stage().unit(P1, "Terran Beacon", L).unit(P1, "Flag", L).unit(P1, "Barracks", M).unit(
        P1,
        "Vulture Spider Mine",
        L,
    );
    assert!(stage.holds("P1", "Command('P1', 'Any unit', Exactly, 2); Command('P1', 'Factories', Exactly, 1)"));
}

#[test]
fn a_set_elevation_bit_excludes() {
    let seen = |ground: u16, excluded: u16| {
        let stage = stage().paint(ground, Rect::new(256, 256, 544, 544)).unit(P1, "Marine", L).unit(P1, "Wraith", L);
        let stage = stage.location(1, |location| location.excluded = excluded.into());
        ["Marine", "Wraith"].map(|name| stage.holds("P1", &format!("Bring('P1', '{name}', 'L', At least, 1)")))
    };
    assert_eq!([seen(0x20, 0x38), seen(0x20, 0x01), seen(0x20, 0x08)], [[true, false], [false, true], [true, false]]);
    assert_eq!(
        [seen(HIGH_DIRT, 0x09), seen(HIGH_DIRT, 0x02), seen(HIGH_DIRT, 0x10)],
        [[true, true], [false, true], [true, false]]
    );
}

#[test]
fn an_inverted_location_finds_nothing_but_has_a_centre() {
    for bounds in [Rect::new(500, 300, 300, 500), Rect::new(500, 500, 300, 300)] {
        let stage = running("Create Unit('P1', 'Marine', 1, 'L')").location(1, |location| location.set_bounds(bounds));
        assert_eq!(stage.found("Marine")[0].position, L);
        assert!(stage.holds("P1", "Bring('P1', 'Marine', 'L', Exactly, 0)"));
    }
}

#[test]
fn anywhere_is_what_the_map_stores() {
    let stage =
        stage().unit(P1, "Marine", L).unit(P1, "Marine", FAR).location(64, |anywhere| anywhere.right = 1024.into());
    assert!(stage.holds("P1", "Bring('P1', 'Marine', 'Anywhere', Exactly, 1)"));
}

const CREATE: &str = "Create Unit('P1', 'Marine', 1, 'L')";

/// When a second trigger, of a later player, sees the Marine that a first one makes.
fn seen_on(count: &str, first: (&str, &str), between: (&str, &str)) -> u32 {
    let stage = stage().unit(P2, "Marine", M).when("P1", first.0, first.1).when("P1", between.0, between.1);
    stage.when("P2", &format!("{count}, At least, 1)"), "mark a").marks("a")[0]
}

#[test]
fn command_does_not_see_what_was_created_or_given_since_its_snapshot() {
    let (count, asked, nothing) =
        ("Command('P1', 'Marine'", "Command('P1', 'Marine', Exactly, 0)", ("Never", "mark b"));
    assert_eq!(seen_on(count, (asked, CREATE), nothing), 33);
    assert_eq!(seen_on(count, (asked, "Give Units to Player('P2', 'P1', 'Marine', 1, 'M')"), nothing), 33);
    assert_eq!(seen_on(count, ("Always", CREATE), nothing), 2);
    assert_eq!(seen_on(count, (asked, CREATE), ("Bring('P1', 'Men', 'M', At least, 9)", "mark b")), 2);
    assert_eq!(seen_on(count, (asked, CREATE), ("Never; Bring('P1', 'Men', 'M', At least, 9)", "mark b")), 33);
}

#[test]
fn bring_keeps_its_snapshot_until_another_location_is_asked() {
    let (count, first) = ("Bring('P1', 'Marine', 'L'", ("Bring('P1', 'Marine', 'L', Exactly, 0)", CREATE));
    assert_eq!(seen_on(count, first, ("Bring('P2', 'Men', 'L', At least, 9)", "mark b")), 33);
    assert_eq!(seen_on(count, first, ("Bring('P1', 'Men', 'M', At least, 9)", "mark b")), 2);
}

#[test]
fn killing_removing_and_moving_drop_the_snapshot() {
    let actions = [
        "Kill Unit('P2', 'Ghost')",
        "Remove Unit('P2', 'Ghost')",
        "Kill Unit At Location('P2', 'Ghost', 1, 'M')",
        "Remove Unit At Location('P2', 'Ghost', 1, 'M')",
        "Move Unit('P2', 'Ghost', 1, 'M', 'Far')",
        "Move Location('P2', 'Ghost', 'M', 'Far')",
    ];
    for (action, count) in actions
        .iter()
        .flat_map(|action| ["Command('P1', 'Marine'", "Bring('P1', 'Marine', 'L'"].map(|count| (action, count)))
    {
        assert_eq!(seen_on(count, (&format!("{count}, Exactly, 0)"), CREATE), ("Always", action)), 2, "{action}");
    }
}

#[test]
fn a_moved_location_is_counted_afresh() {
    let stage = stage().unit(P1, "Marine", M).when(
        "P1",
        "Bring('P1', 'Men', 'L', Exactly, 0)",
        "Move Location('P1', 'Men', 'M', 'L')",
    );
    assert!(stage.holds("P1", "Bring('P1', 'Men', 'L', Exactly, 1)"));
}
