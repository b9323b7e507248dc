//! Missions in the shapes of the stock campaigns and of popular custom maps. `Stage::search` replays each script.

use star_edit_chk::{Point, Rect, SlotType, UnitStates};
use star_edit_playtest::{Search, Verdict};

use crate::realism::behind_a_door;
use crate::stage::*;

#[track_caller]
fn all_reached(stage: &Stage) -> Search {
    let search = stage.search();
    assert!(!search.endings.is_empty());
    for ending in &search.endings {
        assert_eq!(ending.verdict, Verdict::Reached, "{:?}\n{:#?}", ending.reason, ending.steps);
    }
    search
}

/// The centre of one of sixteen areas, which are numbered in rows from the north-west.
fn area(number: usize) -> Point {
    Point::new(256 + 512 * (number % 4) as i32, 272 + 512 * (number / 4) as i32)
}

/// A stage with the locations A0, A1 and so on.
fn with_areas(count: usize) -> Stage {
    (0..count).fold(stage(), |stage, number| stage.place(&format!("A{number}"), Rect::centered(area(number), 320, 320)))
}

/// Seven hives to win back. The guards of each are invincible until a score, which counts visits, has its number.
fn hives(comparison: &str, visits_wait_their_turn: bool) -> Stage {
    let guards = ["Zergling", "Hydralisk", "Ultralisk", "Zergling", "Mutalisk", "Lurker", "Guardian"];
    let rewards = ["Zergling", "Zergling", "Hydralisk", "Overlord", "Zergling", "Zergling", "Zergling"];
    let mut stage = with_areas(7)
        .slot(P3, SlotType::COMPUTER, 1)
        .units(4, P1, "Zergling", area(12))
        .always("P3", "Set Alliance Status('All players', Ally)")
        .always("P2", "Set Invincibility('P2', 'Any unit', 'Anywhere', enabled)")
        .when("P1", "Command('P1', 'Hive', At least, 7)", "Wait(8000); Victory")
        .when("P1", "Deaths('All players', 'Hive', At least, 1)", "Wait(3000); Defeat");
    // The triggers are not in the order of the story.
    for number in [3, 6, 0, 5, 2, 4, 1] {
        let at = format!("'A{number}'");
        let turn = match visits_wait_their_turn {
            true => format!("Command('P1', 'Hive', At least, {number})"),
            false => "Always".to_owned(),
        };
        stage = stage
            .unit(P3, "Hive", area(number))
            .unit_in_state(P2, guards[number], area(number).offset(0, 100), UnitStates::BURROWED)
            .when("P1", &format!("{turn}; Bring('P1', 'Men', {at}, At least, 1)"), "Set Score('P1', Add, 1, Custom)")
            .when(
                "P2",
                &format!("Score('P1', Custom, {comparison}, {})", number + 1),
                &format!("Set Invincibility('P2', 'Men', {at}, disabled)"),
            )
            .when(
                "P1",
                &format!("Bring('P2', 'Men', {at}, At most, 0); Bring('P1', 'Men', {at}, At least, 1)"),
                &format!(
                    "Wait(6000); Give Units to Player('P3', 'P1', 'Hive', All, {at}); Create Unit('P1', '{}', 2, {at})",
                    rewards[number]
                ),
            );
    }
    stage
}

#[test]
fn seven_areas_are_cleared_in_turn() {
    for comparison in ["Exactly", "At least"] {
        for visits_wait_their_turn in [false, true] {
            all_reached(&hives(comparison, visits_wait_their_turn));
        }
    }
}

#[test]
fn an_order_sets_off_a_fight_between_computers() {
    let stage = stage()
        .slot(P3, SlotType::COMPUTER, 2)
        .unit(P2, "Marine", M)
        .unit(P3, "Hydralisk", FAR)
        .always("P3", "Order('P3', 'Hydralisk', 'Far', 'M', move)")
        .when("P3", "Bring('P3', 'Hydralisk', 'M', At least, 1)", "Set Alliance Status('P2', Enemy)")
        .when("P1", "Bring('P2', 'Men', 'M', Exactly, 0)", "Victory");
    all_reached(&stage);
}

#[test]
fn a_long_scene_among_computers_comes_before_the_player_has_anything() {
    let stage = with_areas(4)
        .slot(P3, SlotType::COMPUTER, 2)
        .units(3, P2, "Marine", area(1))
        .unit(P2, "Hatchery", area(3))
        .always("P1", "Wait(9000); Create Unit('P3', 'Hydralisk', 4, 'A0'); Order('P3', 'Men', 'A0', 'A1', move)")
        .when("P3", "Bring('P3', 'Hydralisk', 'A1', At least, 4)", "Wait(12000); Set Alliance Status('P2', Enemy)")
        .when("P1", "Bring('P2', 'Men', 'A1', Exactly, 0)", "Wait(4000); Order('P3', 'Men', 'A1', 'A2', move)")
        .when(
            "P1",
            "Bring('P3', 'Men', 'A2', At least, 1); Bring('P3', 'Men', 'A1', Exactly, 0)",
            "Wait(200000); Give Units to Player('P3', 'P1', 'Men', All, 'A2'); Set Switch('Begun', set)",
        )
        .when("P1", "Switch('Begun', set); Command('P2', 'Buildings', At most, 0)", "Victory")
        .when("P1", "Switch('Begun', set); Command('P1', 'Men', At most, 0)", "Defeat");
    all_reached(&stage);
}

#[test]
fn a_computers_hero_leaves_by_dropship_before_the_mission_goes_on() {
    let stage = stage()
        .river()
        .slot(P3, SlotType::COMPUTER, 1)
        .unit(P1, "Marine", L)
        .unit_in_state(P3, "Sarah Kerrigan (Ghost)", M, UnitStates::INVINCIBLE)
        .unit_in_state(P3, "Dropship", M, UnitStates::INVINCIBLE)
        .always("P3", "Set Alliance Status('All players', Ally)")
        .when("P3", "Bring('P1', 'Men', 'M', At least, 1)", "Run AI Script At Location('EnTr', 'M')")
        .when(
            "P3",
            "Bring('P3', 'Sarah Kerrigan (Ghost)', 'M', At most, 0)",
            "Order('P3', 'Dropship', 'M', 'Far', move)",
        )
        .when("P1", "Bring('P3', 'Dropship', 'Far', At least, 1)", "Victory");
    all_reached(&stage);
}

#[test]
fn an_installation_has_a_console_a_teleporter_and_captives() {
    let stage = behind_a_door()
        .paint(WATER, Rect::new(1408, 1152, 2048, 1600))
        .place("Vault", Rect::centered(Point::new(1700, 1850), 128, 128))
        .place("Exit", Rect::centered(Point::new(1950, 1850), 96, 96))
        .slot(P3, SlotType::RESCUE_PASSIVE, 3)
        .unit(P1, "Jim Raynor (Marine)", L)
        .unit(P2, "Zergling", M)
        .unit(P3, "Civilian", Point::new(1500, 1950))
        .when(
            "P1",
            "Bring('P1', 'Men', 'M', At least, 1); Bring('P2', 'Men', 'M', At most, 0)",
            "Set Doodad State('All players', 'Left Pit Door', 'Anywhere', disabled)",
        )
        .when(
            "P1",
            "Bring('P1', 'Men', 'Far', At least, 1)",
            "Move Unit('P1', 'Men', All, 'Far', 'Vault'); Preserve Trigger",
        )
        .when(
            "P1",
            "Bring('P1', 'Civilian', 'Exit', At least, 1); Bring('P1', 'Jim Raynor (Marine)', 'Exit', At least, 1)",
            "Victory",
        )
        .when("P1", "Deaths('P1', 'Jim Raynor (Marine)', At least, 1)", "Defeat");
    all_reached(&stage);
}

#[test]
fn a_boss_comes_back_until_the_right_hero_stands_by() {
    let gone = "Command('P2', 'Torrasque (Ultralisk)', At most, 0)";
    let stage = stage()
        .unit(P1, "Marine", L)
        .unit(P1, "Zeratul (Dark Templar)", L)
        .unit(P2, "Torrasque (Ultralisk)", FAR)
        .when("P1", &format!("{gone}; Bring('P1', 'Zeratul (Dark Templar)', 'Far', At least, 1)"), "Victory")
        .when("P2", gone, "Create Unit('P2', 'Torrasque (Ultralisk)', 1, 'Far'); Preserve Trigger");
    all_reached(&stage);
}

#[test]
fn a_crystal_is_mined_under_a_countdown_and_carried_home() {
    let stage = stage()
        .base()
        .units(2, P2, "Zealot", FAR)
        .when(
            "P1",
            "Bring('P1', 'SCV', 'Far', At least, 1)",
            "Set Countdown Timer(Set To, 600); Set Switch('Digging', set)",
        )
        .when(
            "P1",
            "Switch('Digging', set); Countdown Timer(Exactly, 0)",
            "Create Unit('P1', 'Khaydarin Crystal', 1, 'Far')",
        )
        .when("P1", "Bring('P1', 'Khaydarin Crystal', 'M', At least, 1)", "Victory")
        .when("P1", "Command('P1', 'Buildings', At most, 0)", "Defeat");
    all_reached(&stage);
}

#[test]
fn beacons_take_buildings_and_the_units_that_they_unlock() {
    let stage = with_areas(3)
        .base()
        .when(
            "P1",
            "Bring('P1', 'Bunker', 'A0', At least, 2); Bring('P1', 'Missile Turret', 'A1', At least, 1)",
            "Set Switch('Dug in', set)",
        )
        .when(
            "P1",
            "Switch('Dug in', set)",
            "Create Unit('P2', 'Mutalisk', 6, 'A2'); Wait(1000); Set Switch('Raid', set)",
        )
        .when(
            "P1",
            "Switch('Raid', set); Command('P2', 'Men', At most, 0); Bring('P1', 'Medic', 'A2', At least, 1)",
            "Victory",
        );
    all_reached(&stage);
}

#[test]
fn each_level_needs_an_army_from_a_shop_that_takes_civilians() {
    let mut stage = with_areas(3)
        .always("P1", "Set Resources('P2', Set To, 1, ore)")
        .when(
            "P2",
            "Switch('Fight', set); Command('P2', 'Men', Exactly, 0)",
            "Set Resources('P2', Add, 1, ore); Set Switch('Fight', clear); Remove Unit('P1', 'Men'); Preserve Trigger",
        )
        .when(
            "P1",
            "Bring('P1', 'Civilian', 'A1', At least, 1)",
            "Kill Unit At Location('P1', 'Civilian', 1, 'A1'); Create Unit('P1', 'Firebat', 1, 'M'); Preserve Trigger",
        )
        .when(
            "P1",
            "Bring('P1', 'Civilian', 'A2', At least, 3)",
            "Kill Unit At Location('P1', 'Civilian', 3, 'A2'); Create Unit('P1', 'Goliath', 1, 'M'); Preserve Trigger",
        );
    let waves = ["Zergling", "Mutalisk", "Zealot", "Scout"].into_iter().cycle().take(20);
    for (level, wave) in (1..).zip(waves) {
        stage = stage.when(
            "P2",
            &format!("Accumulate('P2', At least, {level}, ore)"),
            &format!("Create Unit('P2', '{wave}', 4, 'Far'); Create Unit('P1', 'Civilian', 3, 'A0'); Set Switch('Fight', set)"),
        );
    }
    all_reached(&stage.when("P1", "Accumulate('P2', At least, 21, ore)", "Victory"));
}

#[test]
fn the_players_army_comes_by_dropship() {
    let stage = stage()
        .river()
        .slot(P3, SlotType::COMPUTER, 1)
        .unit(P2, "Hatchery", Point::new(448, 1488))
        .always("P3", "Create Unit('P3', 'Marine', 12, 'Far'); Create Unit('P3', 'Dropship', 2, 'Far')")
        .always("P3", "Run AI Script At Location('EnTr', 'Far'); Wait(3000); Order('P3', 'Dropship', 'Far', 'L', move)")
        .when(
            "P3",
            "Bring('P3', 'Marine', 'L', At least, 12)",
            "Run AI Script At Location('ExTr', 'L'); Wait(4000); Give Units to Player('P3', 'P1', 'Marine', All, 'L')",
        )
        .when("P1", "Command('P2', 'Buildings', At most, 0)", "Victory");
    all_reached(&stage);
}

#[test]
fn a_trigger_that_clears_a_wave_for_a_life_is_not_the_way_to_win() {
    let stage = running("Set Deaths('P1', 'Cave', Set To, 3)")
        .unit(P1, "Civilian", L)
        .when("P1", "Bring('P1', 'Civilian', 'M', At least, 1); Command('P1', 'Marine', At most, 0)", "Create Unit('P1', 'Marine', 1, 'L'); Preserve Trigger")
        .when("P2", "Command('P2', 'Men', At most, 0)", "Create Unit('P2', 'Zergling', 2, 'Far'); Set Resources('P2', Add, 1, ore); Set Countdown Timer(Set To, 60); Preserve Trigger")
        .when("P2", "Countdown Timer(At most, 0)", "Remove Unit('P2', 'Men'); Set Deaths('P1', 'Cave', Subtract, 1); Preserve Trigger")
        .when("P1", "Deaths('P1', 'Cave', At most, 0)", "Defeat")
        .when("P1", "Accumulate('P2', At least, 9, ore)", "Victory");
    all_reached(&stage);
}

#[test]
fn what_can_be_done_is_done_while_the_rest_is_out_of_sight() {
    // No plan sees that the statue goes, since it is removed where a location has yet to be put.
    let stage = stage()
        .unit(P1, "Marine", L)
        .unit_in_state(P2, "Protoss Temple", FAR, UnitStates::INVINCIBLE)
        .when("P2", "Deaths('P2', 'Zergling', At least, 40)", "Move Location('P2', 'Buildings', 'Anywhere', 'M')")
        .always("P2", "Remove Unit At Location('P2', 'Buildings', All, 'M'); Preserve Trigger")
        .when("P2", "Command('P2', 'Men', At most, 0)", "Create Unit('P2', 'Zergling', 1, 'L'); Preserve Trigger")
        .when("P1", "Command('P2', 'Buildings', At most, 0); Deaths('P2', 'Zergling', At least, 40)", "Victory");
    all_reached(&stage);
}

#[test]
fn a_chain_of_a_thousand_triggers_fits_the_budget() {
    let link = |number: usize| {
        let next = number + 1;
        format!(
            r#"Trigger("P1"){{ Conditions: Deaths("P1", "Cave", Exactly, {number}); Actions: Set Deaths("P1", "Cave", Set To, {next}); }}"#
        )
    };
    let chain: String = (1..1000).rev().map(link).collect();
    let stage = stage()
        .unit(P1, "Marine", L)
        .text(&chain)
        .when("P1", "Bring('P1', 'Men', 'M', At least, 1)", "Set Deaths('P1', 'Cave', Set To, 1)")
        .when("P1", "Deaths('P1', 'Cave', Exactly, 1000)", "Victory");
    all_reached(&stage);
}
