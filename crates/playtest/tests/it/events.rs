//! What a script may do, and what play could not bring about.

use serde_json::json;
use star_edit_chk::{Point, SlotType, Tag, UnitStates};

use crate::stage::*;

fn forbid(stage: Stage, name: &str) -> Stage {
    stage.byte(Tag::PUNI, 2736 + usize::from(kind(name).0), 0)
}

#[test]
fn ground_units_cross_water_only_with_a_transport_to_be_had() {
    let (stranded, cross) =
        (stage().river().unit(P1, "Marine", L), json!([{"do": "move", "unit": "Marine", "to": "Far"}]));
    stranded.refuses(cross.clone(), "no ground connects");
    assert!(stranded.clone().unit(P1, "Dropship", L).holds_after(&cross, "Bring('P1', 'Marine', 'Far', Exactly, 1)"));
    stranded.clone().base().passes(cross.clone());
    forbid(stranded.clone().base(), "Dropship").refuses(cross.clone(), "no ground connects");
    stranded.clone().unit(P1, "Overlord", L).refuses(cross, "no ground connects");
    stranded
        .clone()
        .unit(P1, "Dropship", L)
        .refuses(json!([{"do": "move", "unit": "Marine", "to": {"x": 1100, "y": 400}}]), "cannot stand");
    stranded.passes(json!([{"do": "move", "to": "Far", "force": true}, {"expect": "units", "location": "Far"}]));
}

#[test]
fn a_count_takes_the_nearest_who_are_not_there_yet() {
    let stage = stage().unit(P1, "Marine", L).unit(P1, "Ghost", M).unit(P1, "Medic", FAR);
    stage.passes(json!([{"do": "move", "count": 1, "to": "L"}, {"expect": "units", "unit": "Ghost", "location": "L"}]));
    stage.passes(json!([{"do": "move", "count": 1, "from": "Far", "to": "L"}, {"expect": "units", "unit": "Medic", "location": "L"}]));
    stage.refuses(
        json!([{"do": "move", "count": 4, "to": "L"}, {"expect": "units", "location": "L", "exactly": 1}]),
        "not that many",
    );
}

#[test]
fn others_units_move_only_if_sent_or_lured() {
    let (stage, come) =
        (stage().unit(P1, "Marine", L).unit(P2, "Civilian", M), json!([{"do": "move", "player": "P2", "to": "Far"}]));
    stage.passes(come.clone());
    let friend = stage.clone().always("P2", "Set Alliance Status('P1', Ally)");
    friend.refuses(come.clone(), "no Order sent it");
    friend.always("P2", "Order('P2', 'Men', 'M', 'Far', move)").passes(come.clone());
    stage.slot(P2, SlotType::RESCUE_PASSIVE, 2).refuses(come, "until it is rescued");
}

#[test]
fn a_kill_takes_a_vulnerable_victim_and_a_weapon_within_reach() {
    let kill = || json!([{"do": "kill", "player": "P2", "killer": "P1"}]);
    stage()
        .unit(P1, "Marine", L)
        .unit_in_state(P2, "Zergling", M, UnitStates::INVINCIBLE)
        .refuses(kill(), "invincible");
    stage().unit(P1, "Medic", L).unit(P2, "Zergling", M).refuses(kill(), "nothing that can hit it");
    stage().unit(P1, "Firebat", L).unit(P2, "Overlord", M).refuses(kill(), "nothing that can hit it");
    stage().base().unit(P2, "Overlord", M).passes(kill());
    let island = stage().river().unit(P2, "Hatchery", FAR);
    island.clone().unit(P1, "Marine", L).refuses(kill(), "within range");
    island.unit(P1, "Wraith", L).passes(kill());
    stage().refuses(kill(), "no such unit");
}

#[test]
fn the_last_unit_cannot_kill_itself() {
    let report = stage()
        .units(3, P1, "Marine", L)
        .passes(json!([{"do": "kill", "player": "P1"}, {"expect": "units", "exactly": 1}]));
    assert!(report.timeline[0].note.as_ref().unwrap().contains("no other unit"));
}

#[test]
fn building_brings_its_prerequisites_and_mines_its_price() {
    stage().base().passes(json!([
        {"do": "build", "unit": "Firebat", "count": 2, "location": "M"},
        {"expect": "units", "unit": "Firebat", "location": "M", "exactly": 2},
        {"expect": "units", "unit": "Barracks", "exactly": 1},
        {"expect": "units", "unit": "Academy", "exactly": 1},
        {"expect": "ore", "exactly": 0},
    ]));
    let zerg = stage().unit(P1, "Hatchery", L).always("P1", "Set Resources('P1', Set To, 900, ore and gas)");
    zerg.passes(
        json!([{"do": "build", "unit": "Lair"}, {"expect": "units", "exactly": 2}, {"expect": "ore", "exactly": 500}]),
    );
}

#[test]
fn what_cannot_be_built_changes_nothing() {
    let build = |name: &str, count: u32| json!([{"do": "build", "unit": name, "count": count}, {"expect": "units", "exactly": 2}]);
    stage().base().refuses(build("Jim Raynor (Marine)", 1), "no player can build");
    stage().base().refuses(build("Zealot", 1), "lacks what it takes");
    forbid(stage().base(), "Marine").refuses(build("Marine", 1), "does not let");
    forbid(stage().base(), "Academy").refuses(build("Medic", 1), "lacks what it takes");
    stage().base().refuses(build("Marine", 100), "nor mine enough");
    stage().base().always("P1", "Set Resources('P1', Set To, 99999, ore)").refuses(build("Marine", 200), "200 supply");
    stage().units(2, P1, "Barracks", L).refuses(build("Marine", 1), "nor mine enough");
}

#[test]
fn mining_empties_the_fields() {
    stage().base().passes(json!([
        {"do": "gather", "ore": 2000, "gas": 70}, {"do": "spend", "ore": 500},
        {"expect": "ore", "exactly": 1500}, {"expect": "gas", "exactly": 70},
        {"expect": "units", "player": "P12", "unit": "Mineral Field Type 1", "exactly": 1},
    ]));
    stage().base().refuses(json!([{"do": "gather", "ore": 3001}]), "do not hold that much");
    stage().unit(P1, "Marine", L).refuses(json!([{"do": "gather", "ore": 8}]), "a worker and a town hall");
    forbid(stage().base(), "Refinery").refuses(json!([{"do": "gather", "gas": 8}]), "no refinery");
}

#[test]
fn coming_near_rescues_and_a_town_hall_brings_everything() {
    let camp =
        stage().unit(P1, "Marine", L).slot(P3, SlotType::RESCUE_PASSIVE, 3).unit(P3, "Ghost", M).unit(P3, "Medic", FAR);
    let owns = |count: u32| json!({"expect": "units", "exactly": count});
    camp.passes(json!([{"do": "move", "to": {"x": 400, "y": 900}}, owns(1)]));
    camp.passes(json!([{"do": "move", "to": {"x": 400, "y": 940}}, owns(2)]));
    let town = camp.clone().unit(P3, "Command Center", Point::new(448, 1488));
    town.passes(json!([{"do": "rescue", "unit": "Command Center"}, owns(4)]));
    camp.river().refuses(json!([{"do": "rescue", "unit": "Medic"}]), "no unit that can get to it");
}

#[test]
fn passengers_get_out_where_their_transport_is() {
    stage()
        .river()
        .unit(P1, "Marine", L)
        .unit(P1, "Dropship", L)
        .when("P1", "Bring('P1', 'Marine', 'Far', At most, 0); Elapsed Time(At least, 14)", "Defeat")
        .passes(json!([
            {"do": "load", "unit": "Marine", "into": "Dropship"}, {"do": "move", "unit": "Dropship", "to": "Far"},
            {"do": "unload"}, {"expect": "none"},
        ]));
}

#[test]
fn humans_change_alliances_and_leave_only_in_multiplayer() {
    let rivals =
        stage().multiplayer(3).slot(P2, SlotType::INACTIVE, 2).when("P1", "Opponents('P1', Exactly, 0)", "Victory");
    rivals
        .passes(json!([{"do": "leave", "player": "P3"}, {"expect": "victory"}, {"expect": "defeat", "player": "P3"}]));
    rivals.passes(
        json!([{"do": "ally", "with": "P3"}, {"do": "ally", "player": "P3", "with": "P1"}, {"expect": "victory"}]),
    );
    stage().refuses(json!([{"do": "leave", "player": "P2"}]), "only in multiplayer");
}

#[test]
fn a_sieged_tank_packs_up() {
    let sieged = stage().unit(P1, "Terran Siege Tank (Siege Mode)", L);
    let tank = "Terran Siege Tank (Tank Mode)";
    sieged.passes(
        json!([{"do": "build", "unit": tank}, {"expect": "units", "exactly": 1}, {"expect": "units", "unit": tank}]),
    );
    let dies = sieged.unit(P2, "Zergling", M).when("P1", &format!("Deaths('P1', '{tank}', At least, 1)"), "Defeat");
    assert_eq!(dies.search().endings[0].verdict, star_edit_playtest::Verdict::Reached);
}
