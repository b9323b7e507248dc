//! Owners, groups and alliances.

use serde_json::json;
use star_edit_chk::{Player, SlotType, Tag};
use star_edit_playtest::PlayerSet;
use star_edit_triggers::{Alliance, Group};

use crate::stage::*;

fn four_kinds() -> Stage {
    stage().slot(P3, SlotType::RESCUE_PASSIVE, 1).slot(P4, SlotType::NEUTRAL, 1).slot(
        Player::PLAYER_5,
        SlotType::HUMAN,
        1,
    )
}

fn three_computers() -> Stage {
    stage().slot(P3, SlotType::COMPUTER, 3).slot(P4, SlotType::COMPUTER, 4)
}

fn members(stage: &Stage, group: Group) -> Vec<Player> {
    stage.at(2, |game| game.roster().members(group, P1).iter().collect())
}

fn stance(stage: &Stage, from: Player, to: Player) -> Alliance {
    stage.at(2, |game| game.roster().stance(from, to))
}

#[test]
fn every_kind_of_slot_runs_triggers_except_an_empty_one() {
    let report = four_kinds().always("All Players", "Set Resources('Current Player', Add, 1, ore)").idle();
    assert_eq!(
        report.timeline.iter().map(|entry| (entry.player, entry.times)).collect::<Vec<_>>(),
        [P1, P2, P3, P4].map(|p| (p, 1))
    );
    assert!(report.state.players.iter().all(|player| player.ore == 1));
}

#[test]
fn each_owner_that_names_a_player_gives_it_a_copy() {
    let stage = stage().always("P1, Force 1", "Set Resources('Current Player', Add, 1, ore)");
    assert!(stage.holds("P1", "Accumulate('P1', Exactly, 2, ore)"));
    assert_eq!(stage.at(0, |game| game.roster().runners(&stage.scenario.triggers()[0])), [P1, P1]);
}

#[test]
fn only_players_forces_and_all_players_are_owners() {
    for owner in (8..27).filter(|owner| !(17..=21).contains(owner)) {
        let stage = running("mark a").patch(|record| (record.owners[0], record.owners[owner]) = (0, 1));
        assert_eq!(stage.marks("a"), [0; 0], "owner {owner}");
    }
}

#[test]
fn a_player_who_is_defeated_or_leaves_runs_no_more_and_is_in_no_group() {
    let defeated = stage().always("P2", "mark a; Preserve Trigger").always("P2", "Defeat");
    assert_eq!(defeated.marks("a"), [2]);
    for group in [Group::FOES, Group::FORCE_2, Group::NON_ALLIED_VICTORY_PLAYERS, Group::ALL_PLAYERS] {
        assert!(members(&stage(), group).contains(&P2) && !members(&defeated, group).contains(&P2));
    }
    let partner = stage().multiplayer(1).always("P3", "mark a; Preserve Trigger");
    assert_eq!(marks(&partner.passes(json!([{"at": 3, "do": "leave", "player": "P3"}])), "a"), [2, 33]);
}

#[test]
fn neutral_players_are_plain_allies_and_allies_share_victory() {
    // Each Set Alliance Status levels its player's allies, so the plain ally here is a neutral slot that joins later.
    let stage = three_computers()
        .always("P1", "Set Alliance Status('P4', Allied Victory)")
        .always("P3", "Run AI Script('Rscu')");
    assert_eq!(
        [Group::FOES, Group::NEUTRAL_PLAYERS, Group::ALLIES].map(|group| members(&stage, group)),
        [[P2], [P3], [P4]]
    );
}

#[test]
fn rescuable_and_neutral_slots_are_members_and_unused_groups_are_empty() {
    assert_eq!(members(&four_kinds(), Group::FORCE_1), [P1, P3, P4]);
    assert_eq!(members(&four_kinds(), Group::ALL_PLAYERS), [0, 1, 2, 3, 8, 9, 10, 11].map(Player));
    assert!((22..=25).all(|unused| members(&four_kinds(), Group(unused)).is_empty()));
}

#[test]
fn the_player_none_reads_the_next_row() {
    let stage = running("Set Deaths('P1', 'Ghost', Set To, 5); Set Resources('P1', Set To, 30, gas)");
    assert!(stage.holds("P1", "Deaths(12, 'Marine', Exactly, 5); Accumulate(12, Exactly, 30, ore)"));
}

#[test]
fn players_9_to_12_have_no_counters_to_write() {
    let stage = running(
        "Set Deaths('P10', 'Marine', Set To, 5); Set Resources('P9', Add, 5, ore); Set Score('P12', Add, 5, Custom)",
    );
    assert!(stage.holds(
        "P1",
        "Deaths('P10', 'Marine', Exactly, 0); Accumulate('P9', Exactly, 0, ore); Score('P12', Custom, Exactly, 0)"
    ));
}

#[test]
fn computers_start_allied_and_force_flags_bind_only_humans() {
    let stage = stage().multiplayer(1).slot(P4, SlotType::COMPUTER, 1);
    assert_eq!([stance(&stage, P2, P4), stance(&stage, P1, P3)], [Alliance::ALLIED_VICTORY; 2]);
    assert_eq!([stance(&stage, P1, P4), stance(&stage, P1, P12)], [Alliance::ENEMY, Alliance::ALLY]);
    assert_eq!(stance(&stage.clone().byte(Tag::FORC, 16, 2), P1, P3), Alliance::ALLY);
    assert_eq!(stance(&stage.byte(Tag::FORC, 16, 0), P1, P3), Alliance::ENEMY);
}

#[test]
fn opponents_are_humans_and_computers_until_defeated() {
    assert!(four_kinds().holds("P1", "Opponents('P1', Exactly, 1)"));
    assert_eq!(
        four_kinds().always("P2", "Defeat").when("P1", "Opponents('P1', Exactly, 0)", "mark a").marks("a"),
        [33]
    );
}

#[test]
fn only_allied_victory_all_round_ends_opposition() {
    let opponents = |stage: Stage| stage.at(2, |game| game.roster().opponents(P1));
    let ally = |stage: Stage, from, to, status| stage.always(from, &format!("Set Alliance Status('{to}', {status})"));
    let both = |stage, other, status| ally(ally(stage, "P1", other, status), other, "P1", status);
    assert_eq!(opponents(both(stage(), "P2", "Ally")), PlayerSet::of(P2));
    assert_eq!(opponents(ally(stage(), "P1", "P2", "Allied Victory")), PlayerSet::of(P2));
    assert!(opponents(both(stage(), "P2", "Allied Victory")).is_empty());
    let partners = both(both(stage().slot(P3, SlotType::COMPUTER, 3), "P2", "Allied Victory"), "P3", "Allied Victory");
    assert!(opponents(partners.clone()).is_empty());
    assert_eq!(opponents(ally(partners, "P2", "P3", "Enemy")).len(), 2);
}

#[test]
fn allied_victory_is_one_setting_for_all_of_a_players_allies() {
    let raised =
        three_computers().always("P1", "Set Alliance Status('P3', Ally); Set Alliance Status('P2', Allied Victory)");
    assert_eq!([stance(&raised, P1, P3), stance(&raised, P2, P1)], [Alliance::ALLIED_VICTORY, Alliance::ENEMY]);
    assert_eq!(stance(&raised.always("P1", "Set Alliance Status('P4', Ally)"), P1, P2), Alliance::ALLY);
}

#[test]
fn an_unknown_stance_is_enemy() {
    let stage = running("Set Alliance Status('P2', Ally); Set Alliance Status('P2', Ally)")
        .patch(|record| record.actions[1].kind = 7.into());
    assert_eq!(stance(&stage, P1, P2), Alliance::ENEMY);
}

#[test]
fn most_scripts_run_only_for_computers() {
    let has_effect = |owner, script| {
        let report = four_kinds().always(owner, &format!("Run AI Script At Location('{script}', 'L')")).idle();
        report.timeline[0].note.is_none()
    };
    for script in ["Suic", "JYDg", "Enmy", "TMCu"] {
        assert_eq!(["P1", "P2", "P3"].map(|owner| has_effect(owner, script)), [false, true, false], "{script}");
    }
    assert!(["EnBk", "EnTr", "ExTr", "DWHe", "PB3F", "+Vi3", "-Vi0"].iter().all(|script| has_effect("P1", script)));
}

#[test]
fn diplomacy_scripts_change_stances() {
    let allied = stage().unit(P1, "Marine", L).always("P2", "Run AI Script At Location('Ally', 'L')");
    assert_eq!(stance(&allied, P2, P1), Alliance::ALLIED_VICTORY);
    assert_eq!(stance(&allied.always("P2", "Run AI Script At Location('Enmy', 'L')"), P2, P1), Alliance::ENEMY);
    let surrender = stage().unit(P1, "Marine", L).unit(P2, "Ghost", L).always("P2", "Run AI Script('Rscu')");
    assert!(surrender.holds_after(&json!([]), "Opponents('P1', Exactly, 0); Command('P1', 'Ghost', Exactly, 1)"));
}
