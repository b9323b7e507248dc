use star_edit_chk::{BlankError, LocationId, Named, Player, Point, Rect, Scenario, Tileset};

use crate::sha256;

#[test]
fn a_blank_jungle_map_has_the_known_bytes() {
    let bytes = Scenario::blank(Tileset::JUNGLE, 64, 64).unwrap().to_bytes().into_owned();
    assert_eq!(bytes.len(), 65_801);
    assert_eq!(sha256(&bytes), "37be8e4cd6488b7aafbff9eaa4c2132a17f1563786ee69f216cd4c2b6827ff5d");
}

#[test]
fn every_tileset_gets_its_plain_ground() {
    let left_tiles = [0x20, 0x40, 0x60, 0x20, 0x20, 0x20, 0x20, 0x20];
    for (&tileset, left) in Tileset::all().iter().zip(left_tiles) {
        let scenario = Scenario::blank(tileset, 96, 128).unwrap();
        assert_eq!((scenario.tile(94, 127), scenario.tile(95, 127)), (left, left + 16));
        assert_eq!(scenario.location(LocationId::ANYWHERE).unwrap().bounds(), Rect::new(0, 0, 3072, 4096));
        assert_eq!(scenario.start_locations().last(), Some((Player::PLAYER_2, Point::new(2752, 3760))));
        assert_eq!((scenario.tileset(), scenario.oddities()), (tileset, vec![]));
    }
}

#[test]
fn sizes_that_the_game_refuses_are_refused() {
    for (width, height) in [(0, 64), (65, 64), (64, 257), (258, 64)] {
        assert_eq!(Scenario::blank(Tileset::ICE, width, height).unwrap_err(), BlankError::Size(width, height));
    }
}
