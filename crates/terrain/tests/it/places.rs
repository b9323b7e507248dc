use star_edit_chk::Point;
use star_edit_terrain::{MAX_PLACE_BYTES, Place, PlaceError, Terrain, Walker};

use crate::support::{MARINE, add_start, flat, valley};

fn locate(terrain: &Terrain, text: &str) -> Result<Point, PlaceError> {
    let names = |name: &str| match name {
        "Road to Rome" | "Raynor's camp" | "near miss" | "기지" => Some(Point::new(700, 900)),
        "Lake" => Some(Point::new(1150, 300)),
        "Mesa" => Some(Point::new(1900, 1050)),
        _ => None,
    };
    terrain.ground(Walker::default()).locate(&text.parse()?, &names)
}

#[test]
fn each_form_names_its_point() {
    let mut terrain = flat(64);
    add_start(&mut terrain, 0, Point::new(204, 204));
    add_start(&mut terrain, 1, Point::new(1804, 204));
    for (text, x, y) in [
        ("1200, 800", 1200, 800),
        (" (1200,800) ", 1200, 800),
        ("tile 2, 3", 80, 112),
        ("p2", 1804, 204),
        ("Start of PLAYER_2", 1804, 204),
        ("Road to Rome", 700, 900),
        ("start of Raynor's camp", 700, 900),
        ("'near miss'", 700, 900),
        ("near 기지", 700, 900),
        ("the centre", 1024, 1056),
        ("NorthEast", 1792, 264),
        ("base 2 of P1", 1804, 204),
        ("the second base from Player 2", 204, 204),
        ("25% from P1 to P2", 604, 204),
        ("halfway between P1 and P2", 1004, 204),
        ("10 tiles from P2 towards P1", 1484, 204),
        ("halfway from halfway from P1 to P2 to P2", 1404, 204),
        ("halfway from P1 to (halfway from P1 to P2)", 604, 204),
        ("100% from \"Road to Rome\" to base 1 of P1", 204, 204),
        ("6 tiles south of P1", 204, 396),
        ("100 px east of 300, 300", 400, 300),
        ("start", 204, 204),
        ("the Enemy", 1804, 204),
        ("halfway", 1004, 204),
        ("25% along the route", 604, 204),
        ("10 tiles along the route", 524, 204),
        ("natural", 1804, 204),
        ("P2's second base", 204, 204),
        ("enemy main base", 1804, 204),
    ] {
        assert_eq!(locate(&terrain, text), Ok(Point::new(x, y)), "{text}");
    }
}

#[test]
fn described_places_are_on_ground_that_the_start_reaches() {
    let terrain = valley();
    for text in [
        "center",
        "north",
        "south-east",
        "near Lake",
        "halfway from P1 to P2",
        "choke 1 from P1 to P2",
        "farthest from P1 and P2",
        "25 tiles south of P2",
        "99 tiles west of P1",
    ] {
        let at = locate(&terrain, text).unwrap();
        assert_eq!(terrain.fits(MARINE, at), Ok(()), "{text}");
        assert!(terrain.ground(Walker::default()).connected(at, Point::new(256, 240)), "{text}");
    }
}

#[test]
fn a_refusal_names_the_part_and_what_the_map_has() {
    let terrain = valley();
    for (text, message) in [
        ("near base 7 of P1", "cannot find \"base 7 of P1\" on this map: bases within walking reach of \"P1\": 2"),
        ("P5", "start locations for P1, P2"),
        ("halfway from P1 to Mesa", "no ground route joins \"P1\" and \"Mesa\""),
        ("farthest from Lake", "no ground unit can stand at \"Lake\""),
        ("500 tiles from P1 to P2", "only 68 tiles long"),
        ("choke 9 from P1 to P2", "narrow points on the route: 2"),
        ("9000, 9000", "2048 x 1216 pixels"),
        ("base 0 of P1", "a number from 1 up"),
        ("120% from P1 to P2", "0% to 100%"),
        ("NaN% from P1 to P2", "0% to 100%"),
        ("halfway from P1", "both ends"),
        ("3 tiles up of P1", "a direction"),
        ("enemy's third base", "cannot find \"enemy's third base\" on this map"),
        ("Old base", "no place is called \"Old base\""),
        ("Atlantis", "no place is called \"Atlantis\""),
        ("", "expected \"X, Y\""),
    ] {
        let error = locate(&terrain, text).unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn a_description_lists_its_names_and_has_a_limit() {
    let place: Place = "40% from base 2 of enemy to farthest from Camp and P1".parse().unwrap();
    assert_eq!(place.names(), ["enemy", "Camp", "P1"]);
    assert!("near ".repeat(MAX_PLACE_BYTES).parse::<Place>().unwrap_err().to_string().contains("at most 400 bytes"));
    let deepest = format!("{}P1{}", "(".repeat(199), ")".repeat(199));
    assert_eq!(deepest.parse::<Place>().unwrap().names(), ["P1"]);
}

#[test]
fn a_constructed_place_reads_back_as_itself() {
    let terrain = valley();
    let camp = || Place::named("Raynor's camp");
    for place in [
        Place::base(2, Place::named("P1")),
        Place::along(0.4, camp(), Place::base(1, Point::new(1792, 240).into())),
        Place::after(320, Place::named("P1"), camp()),
        Place::choke(1, Place::named("P1"), Place::named("Road to Rome")),
    ] {
        let found = terrain
            .ground(Walker::default())
            .locate(&place, &|name| name.contains(' ').then_some(Point::new(700, 900)));
        assert_eq!(locate(&terrain, &place.to_string()), Ok(found.unwrap()), "{place}");
    }
}
