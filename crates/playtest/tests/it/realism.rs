//! Plays that cannot happen, each beside the nearest one that can.

use serde_json::json;
use star_edit_chk::{IntoBytes, Point, Rect, SlotType, Sprite, Tag, Tech, UnitFields, UnitStates};
use star_edit_playtest::{Cause, Outcome, Refusal, Verdict};

use crate::stage::*;

#[track_caller]
fn is_won(stage: Stage, conditions: &str) {
    let ending = stage.when("P1", conditions, "Victory").search().endings.pop().unwrap();
    assert_eq!(ending.verdict, Verdict::Reached, "{ending:#?}");
}

#[track_caller]
fn is_not_won(stage: Stage, conditions: &str, why: Refusal) {
    let ending = stage.when("P1", conditions, "Victory").search().endings.pop().unwrap();
    assert_eq!(ending.verdict, Verdict::Unknown, "{ending:#?}");
    assert!(matches!(ending.cause, Some(Cause::Unmet { refusal: Some(found), .. }) if found == why), "{ending:#?}");
}

fn with_ore(stage: Stage, ore: u32) -> Stage {
    stage.always("P1", &format!("Set Resources('P1', Set To, {ore}, ore)"))
}

fn with_tech(mut stage: Stage, tech: Tech) -> Stage {
    let mut map = star_edit_map::Map::open(stage.scenario.to_bytes().into_owned()).unwrap();
    map.edit(|editor| {
        editor.update_tech_availability(|techs| techs.set(P1, tech, true, true));
        Ok::<_, star_edit_map::Error>(())
    })
    .unwrap();
    stage.scenario = map.scenario().clone().into_owned();
    stage
}

const NO_MEN: &str = "Command('P2', 'Men', At most, 0)";

#[test]
fn the_hidden_are_killed_only_with_a_detector() {
    let marine = stage().unit(P1, "Marine", L);
    for hidden in [
        marine.clone().unit(P2, "Observer", M),
        marine.clone().unit(P2, "Zeratul (Dark Templar)", M),
        marine.clone().unit_in_state(P2, "Lurker", M, UnitStates::BURROWED),
    ] {
        is_not_won(hidden.clone(), NO_MEN, Refusal::NoDetector);
        is_not_won(
            hidden.clone().river().unit(P1, "Missile Turret", Point::new(1728, 1728)),
            "Command('P2', 'Men', At most, 0); Command('P1', 'Marine', At least, 1)",
            Refusal::NoDetector,
        );
        is_won(hidden.clone().unit(P1, "Overlord", FAR), NO_MEN);
        is_won(hidden.clone().unit(P1, "Missile Turret", Point::new(512, 1024)), NO_MEN);
        is_won(hidden.clone().base(), NO_MEN);
        is_won(hidden.clone().when("P1", "Bring('P1', 'Men', 'Far', At least, 1)", "Run AI Script('+Vi1')"), NO_MEN);
        is_not_won(
            hidden.clone().always("P1", "Run AI Script('+Vi1'); Run AI Script('-Vi1')"),
            NO_MEN,
            Refusal::NoDetector,
        );
        is_won(
            hidden.when("P1", "Bring('P1', 'Men', 'Far', At least, 1)", "Create Unit('P1', 'Observer', 1, 'Far')"),
            NO_MEN,
        );
    }
    is_won(marine.unit(P2, "Lurker", M), NO_MEN);
}

#[test]
fn a_spell_has_to_be_known_and_to_work_on_its_victim() {
    let templar = stage().unit(P1, "High Templar", L);
    let with_storm = with_tech(templar.clone(), Tech::PSIONIC_STORM);
    is_not_won(templar.unit(P2, "Zergling", M), NO_MEN, Refusal::NoWeapon);
    is_won(with_storm.clone().unit(P2, "Zergling", M), NO_MEN);
    is_won(with_storm.clone().unit(P2, "Observer", M), NO_MEN);
    is_not_won(with_storm.unit(P2, "Hatchery", FAR), "Command('P2', 'Buildings', At most, 0)", Refusal::NoWeapon);
    let vessel = with_tech(stage().unit(P1, "Science Vessel", L), Tech::IRRADIATE);
    is_won(vessel.clone().unit(P2, "Zergling", M), NO_MEN);
    is_not_won(vessel.unit(P2, "Goliath", M), NO_MEN, Refusal::NoWeapon);
}

#[test]
fn a_reaver_needs_a_scarab_and_a_cannon_a_pylon() {
    let enemy = stage().unit(P2, "Zergling", M);
    is_not_won(enemy.clone().unit(P1, "Protoss Reaver", L), NO_MEN, Refusal::NoWeapon);
    is_won(with_ore(enemy.clone().unit(P1, "Protoss Reaver", L), 15), NO_MEN);
    let loaded = enemy.clone().unit_with(P1, "Protoss Reaver", L, |unit| {
        unit.valid_fields = UnitFields::HANGAR.bits().into();
        unit.hangar = 1.into();
    });
    is_won(loaded, NO_MEN);
    let cannon = enemy.unit(P1, "Photon Cannon", Point::new(512, 1024));
    is_not_won(cannon.clone(), NO_MEN, Refusal::NoWeapon);
    is_won(cannon.unit(P1, "Pylon", Point::new(576, 1024)), NO_MEN);
}

#[test]
fn scourge_die_with_their_hits() {
    let overlords = stage().units(5, P2, "Overlord", M);
    let five_dead = "Deaths('P2', 'Overlord', At least, 5)";
    is_not_won(overlords.clone().unit(P1, "Scourge", L), five_dead, Refusal::NoWeapon);
    is_not_won(overlords.clone().units(9, P1, "Scourge", L), five_dead, Refusal::NoWeapon);
    is_won(overlords.units(10, P1, "Scourge", L), five_dead);
}

#[test]
fn training_takes_supply() {
    let barracks = with_ore(stage().unit(P1, "Barracks", L), 500);
    let marines = |count: u32| format!("Command('P1', 'Marine', At least, {count})");
    is_not_won(barracks.clone(), &marines(1), Refusal::NoSupply);
    is_won(barracks.clone().unit(P1, "Supply Depot", M), &marines(8));
    is_not_won(barracks.clone().unit(P1, "Supply Depot", M), &marines(9), Refusal::NoSupply);
    let build = json!([{"do": "build", "unit": "Marine"}, {"expect": "units", "unit": "Supply Depot", "exactly": 1}]);
    barracks.unit(P1, "SCV", M).passes(build);
}

#[test]
fn a_unit_that_is_always_put_back_gets_nowhere() {
    let arrived = "Bring('P1', 'Marine', 'Far', At least, 1)";
    let stage = stage().unit(P1, "Marine", L).when("P1", arrived, "Victory");
    let put_back = "Move Unit('P1', 'Marine', All, 'Anywhere', 'L')";
    let ending = stage.clone().always("P1", &format!("{put_back}; Preserve Trigger")).search().endings.remove(0);
    assert!(matches!(ending.cause, Some(Cause::Unmet { refusal: Some(Refusal::MovedAway), .. })), "{ending:#?}");
    let once = stage.when("P1", "Elapsed Time(At least, 20)", put_back).search().endings.remove(0);
    assert_eq!(once.verdict, Verdict::Reached);
}

#[test]
fn only_prices_can_be_spent() {
    let shop = with_ore(stage().unit(P1, "Barracks", L).unit(P1, "Supply Depot", M), 137);
    let ore = |amount: u32| format!("Elapsed Time(At least, 4); Accumulate('P1', Exactly, {amount}, ore)");
    is_not_won(shop.clone(), &ore(124), Refusal::NoSuchPrice);
    is_won(shop.clone(), &ore(37));
    is_won(shop.clone(), "Elapsed Time(At least, 4); Accumulate('P1', At most, 124, ore)");
    is_won(shop.unit(P1, "SCV", FAR), &ore(124));
}

#[test]
fn a_location_holds_only_so_many_ground_units() {
    let army = |name: &str| {
        let spots = (0..100).map(|n| Point::new(1000 + n % 10 * 48, 1000 + n / 10 * 48));
        let stage = spots.fold(stage(), |stage, at| stage.unit(P1, name, at));
        stage.location(1, |location| location.set_bounds(Rect::centered(L, 128, 128)))
    };
    is_not_won(army("Ultralisk"), "Bring('P1', 'Men', 'L', At least, 100)", Refusal::LocationFull);
    is_won(army("Ultralisk"), "Bring('P1', 'Men', 'L', At least, 16)");
    is_won(army("Mutalisk"), "Bring('P1', 'Men', 'L', At least, 100)");
}

/// A river with one ford at M's height, which a closed door fills.
pub(crate) fn behind_a_door() -> Stage {
    let mut stage = stage()
        .paint(WATER, Rect::new(896, 0, 1408, 992))
        .paint(WATER, Rect::new(896, 1024, 1408, 2048))
        .unit(P1, "Marine", L);
    let door = Sprite { id: kind("Left Pit Door").0.into(), x: 1152.into(), y: 1008.into(), ..Sprite::default() };
    stage.scenario.section_mut(Tag::THG2).extend(door.as_bytes());
    stage
}

#[test]
fn a_closed_door_bars_the_way_until_it_is_disabled() {
    let arrived = "Bring('P1', 'Men', 'Far', At least, 1)";
    let open = "Set Doodad State('All players', 'Left Pit Door', 'Anywhere', disabled)";
    behind_a_door().refuses(json!([{"do": "move", "to": "Far"}]), "a closed door bars the way");
    is_not_won(behind_a_door(), arrived, Refusal::ClosedDoor);
    is_not_won(
        behind_a_door().unit(P2, "Hatchery", FAR),
        "Command('P2', 'Buildings', At most, 0)",
        Refusal::ClosedDoor,
    );
    is_won(behind_a_door().unit(P1, "Dropship", L), arrived);
    let console = behind_a_door().when("P1", "Bring('P1', 'Men', 'M', At least, 1)", open);
    is_won(console.clone(), arrived);
    is_won(console.unit(P2, "Hatchery", FAR), "Command('P2', 'Buildings', At most, 0)");
}

#[test]
fn captives_beside_the_player_are_rescued_before_the_first_cycle() {
    let stage = stage()
        .slot(P3, SlotType::RESCUE_PASSIVE, 3)
        .unit(P1, "Marine", L)
        .unit(P3, "Ghost", L.offset(40, 0))
        .when("P1", "Command('P1', 'Ghost', At most, 0)", "Defeat")
        .when("P1", "Elapsed Time(At least, 60)", "Victory");
    assert_eq!(stage.idle().outcome, Outcome::Victory);
}

#[test]
fn a_creation_that_the_game_may_refuse_is_flagged() {
    let note = |stage: Stage| {
        let report = stage.idle();
        report.timeline.into_iter().rfind(|entry| entry.action == "create_unit").unwrap().note.unwrap_or_default()
    };
    let cannon = "Create Unit('P1', 'Photon Cannon', 1, 'L')";
    assert!(note(running("Pause Game; Create Unit('P1', 'Marine', 1, 'L')")).contains("paused"));
    assert!(note(running(cannon)).contains("Pylon"));
    assert_eq!(note(running(cannon).unit(P1, "Pylon", L.offset(112, 16))), "");
    let sunken = running("Create Unit('P2', 'Sunken Colony', 1, 'L')");
    assert!(note(sunken.clone()).contains("creep"));
    assert_eq!(note(sunken.unit(P2, "Hatchery", L.offset(176, 0))), "");
}

#[test]
fn a_map_revealer_cannot_be_killed() {
    let stage = stage().unit(P1, "Marine", L).unit(P2, "Map Revealer", L);
    stage.refuses(json!([{"do": "kill", "player": "P2", "unit": "Map Revealer"}]), "invincible");
}

#[test]
fn a_building_goes_anywhere_in_a_location_that_its_builder_can_reach() {
    let island = stage().paint(WATER, Rect::new(320, 0, 2048, 2048)).paint(WATER, Rect::new(0, 320, 320, 2048));
    let builder = with_ore(island.unit(P1, "SCV", Point::new(100, 100)), 100);
    is_won(builder, "Bring('P1', 'Supply Depot', 'Anywhere', At least, 1)");
}
