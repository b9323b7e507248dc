use star_edit_map::chk::{Color, Player, Rect, Tag, Tech, UnitType, Upgrade, Version, Weapon};
use star_edit_map::{Error, Target};

use crate::support::{blank, edit, original, refusal, reopened};

#[test]
fn a_rename_keeps_the_stock_values_in_both_generations_of_the_section() {
    let mut map = original();
    edit(&mut map, |editor| editor.set_unit_name(UnitType::TERRAN_MARINE, "Jäger"));
    let map = reopened(&map);
    for tag in [Tag::UNIS, Tag::UNIX] {
        let section = map.scenario().section(tag).unwrap();
        assert_eq!((section[0], section[229], section[2280], section[3648]), (0, 40, 50, 6), "{tag}");
    }
    assert_eq!(map.unit_name(UnitType::TERRAN_MARINE).unwrap(), "Jäger");
    assert_eq!(map.scenario().unit_name(UnitType::TERRAN_MARINE).unwrap(), "Jäger\u{2009}");
}

#[test]
fn upgrading_to_brood_war_keeps_the_settings_in_effect() {
    let mut map = original();
    edit(&mut map, |editor| {
        editor.update_upgrade_levels(|levels| levels.default_start_level[7] = 2);
        editor.update_tech_costs(|costs| costs.set_cost(Tech(1), Default::default()));
        editor.set_unit_name(UnitType::TERRAN_MEDIC, "Nurse")
    });
    assert!(matches!(refusal(&mut map, |editor| editor.set_color(Player(0), Color::TAN)), Error::OutOfRange { .. }));
    edit(&mut map, |editor| editor.set_version(Version::BROOD_WAR));
    let mut map = reopened(&map);
    let scenario = map.scenario();
    assert_eq!((scenario.location_slots().len(), scenario.oddities()), (255, vec![]));
    assert_eq!(
        (scenario.upgrade_levels().start(Player(3), Upgrade(7)), scenario.tech_costs().cost(Tech(1)).gas),
        (2, 0)
    );
    assert_eq!(scenario.unit_settings().weapon(Weapon(109)).damage, 20);
    assert_eq!(scenario.unit_name(UnitType::TERRAN_MEDIC).unwrap(), "Nurse");
    assert!(matches!(refusal(&mut map, |editor| editor.set_version(Version::HYBRID)), Error::Version { .. }));
}

#[test]
fn a_custom_colour_leaves_the_others_and_needs_remastered() {
    let mut map = blank();
    edit(&mut map, |editor| editor.set_custom_color(Player(1), [9, 8, 7]));
    let colors = map.scenario().section(Tag::CRGB).unwrap();
    assert_eq!((&colors[..9], &colors[24..27]), (&[0, 0, 0, 9, 8, 7, 0, 0, 2][..], &[3, 2, 3][..]));
    edit(&mut map, |editor| editor.set_color(Player(1), Color::GREEN));
    assert_eq!((map.scenario().custom_color(Player(1)), map.scenario().color(Player(1))), (None, Color::GREEN));
    let error = refusal(&mut map.with_target(Target::Classic), |editor| editor.set_custom_color(Player(1), [0; 3]));
    assert!(matches!(error, Error::NeedsRemastered(_)));
}

#[test]
fn exploring_clears_one_players_bit_on_the_tiles_touched() {
    let mut map = blank();
    edit(&mut map, |editor| editor.set_explored(Player(1), Rect::new(-50, 32, 33, 64), true));
    let explored: Vec<_> = map.scenario().fog().iter().enumerate().filter(|(_, tile)| **tile != 0xFF).collect();
    assert_eq!(explored, [(64, &0xFD), (65, &0xFD)]);
}
