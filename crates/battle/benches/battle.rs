//! The cost of a fight, and how it grows with the number of units: `cargo bench -p star-edit-battle`.

use divan::Bencher;
use star_edit_battle::{Arena, Army, Battle, Order, Site, Skirmish};
use star_edit_chk::{Player, Point, UnitSettings, UnitType};

fn main() {
    divan::main();
}

#[divan::bench(args = [Arena::Open, Arena::Choke, Arena::Ramp])]
fn one_run_of_50_units(bencher: Bencher<'_, '_>, arena: Arena) {
    let wave = Army::new([(UnitType::ZERG_ZERGLING, 24), (UnitType::ZERG_HYDRALISK, 8)]);
    let guards = Army::new([(UnitType::TERRAN_MARINE, 14), (UnitType::TERRAN_MEDIC, 4)]);
    let skirmish = Skirmish::new(wave, guards, Site::arena(arena));
    bencher.bench(|| skirmish.simulate(1, 0).expect("a battle"));
}

/// Marines and Hydralisks in ranks of 60, which begin 30 tiles apart.
fn two_hosts(units: i32, march: bool) -> Battle {
    let mut battle = Battle::new(Site::arena(Arena::Open).field(), &UnitSettings::stock(), 0);
    let sides = [(Player::PLAYER_1, UnitType::TERRAN_MARINE, -1), (Player::PLAYER_2, UnitType::ZERG_HYDRALISK, 1)];
    for (player, kind, side) in sides {
        battle.set_hostile(player, Player(1 - player.0), true);
        for index in 0..units / 2 {
            let spot = Point::new(1536 + side * (480 + index / 60 * 32), 64 + index % 60 * 32);
            let id = battle.add(kind, player, spot).expect("room");
            if march {
                battle.order(id, Order::AttackMove(Point::new(1536 - side * 1200, spot.y)));
            }
        }
    }
    battle
}

#[divan::bench(args = [200, 400, 800, 1700], sample_count = 5)]
fn the_first_300_frames_of_a_clash(bencher: Bencher<'_, '_>, units: i32) {
    bencher.with_inputs(|| two_hosts(units, true)).bench_refs(|battle| (0..300).for_each(|_| battle.step()));
}

#[divan::bench(args = [400, 1700], sample_count = 5)]
fn twenty_minutes_of_peace(bencher: Bencher<'_, '_>, units: i32) {
    bencher.with_inputs(|| two_hosts(units, false)).bench_refs(|battle| (0..28_580).for_each(|_| battle.step()));
}
