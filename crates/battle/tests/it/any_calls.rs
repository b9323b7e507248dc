use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use star_edit_battle::{Arena, Order, Random, States, Tactics, UnitId};
use star_edit_chk::{Player, Point, UnitType, Upgrade};

use crate::stage::{BLUE, play, war};

fn point(random: &mut Random) -> Point {
    match random.below(20) {
        0 => Point::new(i32::MIN, i32::MAX),
        _ => Point::new(1536 + random.within(250), 1024 + random.within(250)),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_calls_make_a_battle_panic_or_lose_a_passenger(seed: u64) {
        let mut random = Random::new(seed);
        let mut battle = war(Arena::Ramp);
        let mut tactics = Tactics::default();
        (tactics.stim, tactics.siege, tactics.ambush, tactics.focus_percent) = (true, true, true, 50);
        battle.set_tactics(BLUE, tactics);
        let mut ids = vec![battle.add(UnitType::TERRAN_BUNKER, BLUE, point(&mut random)).unwrap()];
        for _ in 0..400 {
            let mut any_unit = || -> UnitId { ids[random.below(ids.len() as u32) as usize] };
            let (id, other) = (any_unit(), any_unit());
            let player = Player([0, 1, 0, 1, 11, 200][random.below(6) as usize]);
            let to = point(&mut random);
            let orders = [Order::Hold, Order::Move(to), Order::AttackMove(to), Order::Attack(other), Order::Repair(other), Order::Enter(other)];
            match random.below(16) {
                0..=2 => ids.extend(battle.add(UnitType(random.below(104) as u16), player, to)),
                3 => ids.extend(battle.add(UnitType(random.below(240) as u16), player, to)),
                4 | 5 => battle.order(id, orders[random.below(6) as usize]),
                6 => battle.remove(id),
                7 => battle.teleport(id, to),
                8 => battle.give(id, player),
                9 => battle.set_states(id, States::from_bits_truncate(1 << random.below(8))),
                10 => drop(battle.load(id, other)),
                11 => battle.unload(id),
                12 => battle.stock_hangar(id, 200),
                13 => battle.set_upgrade(player, Upgrade(random.below(70) as u8), random.below(256) as u8),
                14 => battle.set_life(id, random.below(256) as u8),
                _ => play(&mut battle, 40),
            }
        }
        for unit in battle.units() {
            prop_assert!(unit.life().0 <= unit.life().1);
            for &passenger in unit.passengers() {
                prop_assert_eq!(battle.unit(passenger).and_then(|inside| inside.carrier()), Some(unit.id()));
            }
        }
    }
}
