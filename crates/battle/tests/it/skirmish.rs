use star_edit_battle::{Arena, Army, MAX_ARMY, Site, Skirmish, SkirmishError};
use star_edit_chk::UnitType as U;

fn zerglings_against_marines(zerglings: u32, arena: Arena) -> Skirmish {
    let guards = Army::new([(U::TERRAN_MARINE, 12)]);
    Skirmish::new(Army::new([(U::ZERG_ZERGLING, zerglings)]), guards, Site::arena(arena))
}

#[test]
fn more_attackers_and_opener_ground_favour_the_attacker() {
    let margin = |zerglings, arena| {
        let summary = zerglings_against_marines(zerglings, arena).simulate(6, 0).unwrap();
        assert_eq!(summary.attacker.wins + summary.defender.wins + summary.draws, 6);
        summary.attacker.left - summary.defender.left
    };
    let margins = [8, 16, 26, 50].map(|zerglings| margin(zerglings, Arena::Open));
    assert!(margins.is_sorted() && margins[0] < -0.7 && margins[3] > 0.6, "{margins:?}");
    assert!(margin(26, Arena::Ramp) < margins[2]);
}

#[test]
fn a_seed_decides_everything() {
    let skirmish = zerglings_against_marines(22, Arena::Choke);
    assert_eq!(skirmish.simulate(2, 5), skirmish.simulate(2, 5));
    assert_ne!(skirmish.simulate(2, 5), skirmish.simulate(2, 6));
}

#[test]
fn armies_that_cannot_hurt_each_other_draw() {
    let armies = [U::PROTOSS_CORSAIR, U::PROTOSS_ZEALOT].map(|kind| Army::new([(kind, 3)]));
    let [corsairs, zealots] = armies;
    let summary = Skirmish::new(corsairs, zealots, Site::arena(Arena::Open)).simulate(2, 0).unwrap();
    assert_eq!((summary.draws, summary.attacker.left, summary.frames), (2, 1.0, 1200));
}

#[test]
fn what_cannot_be_fought_is_refused() {
    let refusal = |zerglings, runs| zerglings_against_marines(zerglings, Arena::Open).simulate(runs, 0).unwrap_err();
    assert_eq!(refusal(0, 1), SkirmishError::EmptyArmy);
    assert_eq!(refusal(MAX_ARMY + 1, 1), SkirmishError::LargeArmy(401));
    assert_eq!(refusal(1, 0), SkirmishError::Runs(0));
    assert_eq!(Army::new([(U::VESPENE_GEYSER, 1)]).check(), Err(SkirmishError::NoFighter(U::VESPENE_GEYSER)));
}
