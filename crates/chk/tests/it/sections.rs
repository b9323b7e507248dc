use star_edit_chk::{
    Color, Elevations, Force, IntoBytes, LocationId, Named, Oddity, PlacedUnit, Player, Point, Rect, Scenario, Tag,
    Tech, Tileset, UnitSettings, UnitStates, UnitStats, UnitTraits, UnitType, Upgrade, Weapon,
};

use crate::chunk;

fn scenario(chunks: &[(&[u8; 4], &[u8])]) -> Scenario<'static> {
    Scenario::parse(chunks.iter().flat_map(|(tag, payload)| chunk(tag, payload)).collect::<Vec<u8>>())
}

fn with(size: usize, fill: u8, patches: &[(usize, &[u8])]) -> Vec<u8> {
    let mut bytes = vec![fill; size];
    for (offset, patch) in patches {
        bytes[*offset..][..patch.len()].copy_from_slice(patch);
    }
    bytes
}

#[test]
fn the_last_copy_of_a_legal_size_wins() {
    let scenario =
        scenario(&[(b"DIM ", &[0; 4]), (b"DIM ", &[64, 0, 96, 0]), (b"DIM ", &[1]), (b"ERA ", &[0xFC, 0x7F])]);
    assert_eq!((scenario.dimensions(), scenario.tileset()), ((64, 96), Tileset::JUNGLE));
    assert!(scenario.oddities().contains(&Oddity::WrongSize(Tag::DIM)));
}

#[test]
fn tiles_overlay_byte_by_byte() {
    let scenario = scenario(&[(b"DIM ", &[4, 0, 1, 0]), (b"MTXM", &[1, 1, 2, 2, 3]), (b"MTXM", &[9, 9, 9])]);
    assert_eq!([0, 1, 2, 3].map(|column| scenario.tile(column, 0)), [0x909, 0x209, 3, 0]);
}

#[test]
fn units_append_but_only_the_last_chunk_gives_starts() {
    let start = |owner, x| with(36, 0, &[(4, &[x]), (8, &[214]), (16, &[owner])]);
    let scenario = scenario(&[(b"UNIT", &start(0, 10)), (b"UNIT", &[0; 35]), (b"UNIT", &start(1, 20))]);
    assert_eq!(scenario.units().len(), 2);
    assert_eq!(scenario.start_locations().collect::<Vec<_>>(), [(Player::PLAYER_2, Point::new(20, 0))]);
}

#[test]
fn the_same_colour_swap_twice_cancels_out() {
    let swap = [1, 0, 2, 3, 4, 5, 6, 7];
    let color = |copies: &[(&[u8; 4], &[u8])]| scenario(copies).color(Player::PLAYER_1);
    assert_eq!(color(&[(b"VER ", &[205, 0]), (b"COLR", &swap)]), Color::BLUE);
    assert_eq!(color(&[(b"VER ", &[205, 0]), (b"COLR", &swap), (b"COLR", &swap)]), Color::RED);
    assert_eq!(color(&[(b"VER ", &[59, 0]), (b"COLR", &swap)]), Color::RED);
}

#[test]
fn a_short_forces_section_ends_in_zeros() {
    let scenario = scenario(&[(b"FORC", &[3; 20]), (b"FORC", &[0, 2])]);
    assert_eq!(
        (scenario.force_of(Player::PLAYER_2), scenario.force_of(Player::PLAYER_3)),
        (Some(Force(2)), Some(Force(0)))
    );
}

#[test]
fn a_placed_unit_and_a_location_have_their_fields_at_the_known_offsets() {
    let unit = with(36, 0, &[(4, &[1, 2, 3, 4, 37, 0]), (12, &[0x18, 0, 3, 0, 5, 50]), (26, &[0x11]), (32, &[9])]);
    let locations = with(1280, 0, &[(20, &[1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0x38])]);
    let scenario = scenario(&[(b"UNIT", &unit), (b"MRGN", &locations)]);
    let unit: PlacedUnit = scenario.units()[0];
    assert_eq!(
        (unit.kind(), unit.owner(), unit.position()),
        (UnitType::ZERG_ZERGLING, Player(5), Point::new(513, 1027))
    );
    assert_eq!((unit.properties.hit_points, unit.linked_serial.get()), (50, 9));
    assert_eq!(unit.properties.active_states(), UnitStates::INVINCIBLE);
    let location = scenario.location(LocationId(2)).unwrap();
    let ground = Elevations::LOW_GROUND | Elevations::MEDIUM_GROUND | Elevations::HIGH_GROUND;
    assert_eq!((location.bounds(), location.elevations()), (Rect::new(1, 2, 3, 4), ground));
}

#[test]
fn statistics_merge_entry_by_entry_across_both_generations() {
    let defaults = |size| with(size, 0, &[(0, &[1; 228])]);
    // The original section customises the Marine and its rifle; the wider one customises the Ghost alone.
    let mut original = defaults(4048);
    (original[0], original[229], original[3648], original[3848]) = (0, 99, 7, 2);
    let mut wide = defaults(4168);
    (wide[1], wide[1597], wide[3648]) = (0, 5, 200);
    let settings = scenario(&[(b"VER ", &[63, 0]), (b"UNIS", &original), (b"UNIx", &wide)]).unit_settings();
    assert_eq!(settings.stats(UnitType::TERRAN_MARINE).hit_points_x256, 99 * 256);
    assert_eq!(settings.stats(UnitType::TERRAN_GHOST).armor, 5);
    assert_eq!((settings.weapon(Weapon(0)).damage, settings.weapon(Weapon(0)).bonus), (7, 2));
    assert_eq!(settings.to_original()[3848], 2);

    let expansion =
        scenario(&[(b"VER ", &[205, 0]), (b"UNIS", &original), (b"UNIx", &wide), (b"UNIx", &defaults(4168))]);
    assert_eq!(expansion.unit_settings().stats(UnitType::TERRAN_MARINE).hit_points_x256, 40 * 256);
    assert_eq!(expansion.unit_settings().stats(UnitType::TERRAN_GHOST).armor, 5);
}

#[test]
fn original_costs_and_levels_widen_with_their_own_strides() {
    let costs = with(598, 1, &[(2, &[0]), (230 + 4, &[44, 1])]);
    let levels = with(1748, 0, &[(46 + 3, &[9]), (552 + 46 + 3, &[2])]);
    let techs = with(912, 1, &[(576 + 5, &[0])]);
    let scenario = scenario(&[(b"VER ", &[59, 0]), (b"UPGS", &costs), (b"UPGR", &levels), (b"PTEC", &techs)]);
    assert_eq!(scenario.upgrade_costs().cost(Upgrade(2)).gas, 300);
    assert_eq!(scenario.upgrade_costs().as_bytes()[306 + 4], 44);
    let widened = scenario.upgrade_levels();
    assert_eq!((widened.max(Player(1), Upgrade(3)), widened.start(Player(1), Upgrade(3))), (9, 2));
    assert_eq!((widened.max(Player(1), Upgrade::CHARON_BOOSTER), widened.to_original()), (1, levels));
    assert!(!scenario.tech_availability().allows(Player(0), Tech::SIEGE_MODE));
    assert!(scenario.tech_availability().allows(Player(0), Tech::MAELSTROM));
}

#[test]
fn customising_a_tank_fills_in_its_stock_values_and_its_turrets_gun() {
    let (mut settings, tank) = (UnitSettings::stock(), UnitType::TERRAN_SIEGE_TANK_TANK_MODE);
    settings.set_stats(tank, UnitStats { name: 9, ..settings.stats(tank) });
    assert_eq!(
        (settings.hit_points[5].get(), settings.damage[11].get(), settings.damage_bonus[11].get()),
        (150 * 256, 30, 3)
    );
}

#[test]
fn stock_rows_are_in_the_order_of_their_numbers() {
    fn in_order<T: Named>(count: u32) -> bool {
        T::all().iter().map(|id| id.number()).eq(0..count)
    }
    assert!(in_order::<UnitType>(233) && in_order::<Upgrade>(61) && in_order::<Tech>(44) && in_order::<Weapon>(130));
    assert!(UnitType::TERRAN_BARRACKS.is(UnitTraits::BUILDING | UnitTraits::FACTORY));
    assert_eq!(UnitType::TERRAN_MARINE.bounds_at(Point::new(100, 100)), Rect::new(92, 91, 109, 111));
}
