//! Ratings must follow the enemy's size and the player's skill. The noise allowed is one game in four, and one step.
//! `STAR_EDIT_SEEDS` sets how many families are drawn.

use star_edit_balance::{Balance, Rating};
use star_edit_battle::Random;
use star_edit_chk::UnitType as U;

use crate::stage::*;

const ONE_GAME: f64 = 0.25;

/// `ladder` goes from the weakest enemy to the strongest.
fn check(name: &str, ladder: &[Balance]) {
    let shares = |balance: &Balance| [balance.wins.novice, balance.wins.average, balance.wins.expert];
    let table: Vec<_> = ladder.iter().map(|balance| (balance.rating, shares(balance), balance.holds_percent)).collect();
    eprintln!("{name}: {table:?}");
    for (index, balance) in ladder.iter().enumerate() {
        let [novice, average, expert] = shares(balance);
        assert_ne!(balance.rating, Rating::Unrated, "{name}");
        assert!(novice <= average.min(expert) + ONE_GAME && average <= expert + ONE_GAME, "{name}: skill does not pay");
        for harder in &ladder[index + 1..] {
            assert!(harder.rating as u8 + 1 >= balance.rating as u8, "{name}: a larger enemy rates easier");
            assert!(
                shares(harder).iter().zip(shares(balance)).all(|(&harder, easier)| harder <= easier + ONE_GAME),
                "{name}"
            );
        }
    }
    assert!(ladder[0].rating < ladder[ladder.len() - 1].rating, "{name}: the enemy's size makes no difference");
}

fn families() -> u64 {
    std::env::var("STAR_EDIT_SEEDS").map_or(1, |count| count.parse().expect("STAR_EDIT_SEEDS is a number"))
}

#[test]
#[ignore = "it plays a hundred games"]
fn larger_waves_never_rate_easier_and_higher_skill_never_does_worse() {
    for seed in 0..families() {
        let mut random = Random::new(seed);
        let race = [TERRANS, ZERG, PROTOSS][seed as usize % 3];
        let raiders = [U::ZERG_HYDRALISK, U::TERRAN_FIREBAT, U::PROTOSS_ZEALOT, U::TERRAN_GOLIATH, U::TERRAN_MARINE];
        let raider = raiders[random.below(raiders.len() as u32) as usize];
        let sizes = [1, 3 + random.below(3), 7 + random.below(5), 30];
        check(&format!("{} against {sizes:?} {raider}", race[0]), &sizes.map(|size| siege(race, raider, size).rate()));
    }
}

#[test]
#[ignore = "it plays a hundred games"]
fn a_town_of_a_higher_level_never_rates_easier() {
    let ladder = ["ZLOx", "ZHIx", "ZSUx"].map(|script| {
        let town = stage().base(P2, ZERG, FAR).units(1, P2, U::ZERG_HYDRALISK_DEN, FAR.offset(16, 176));
        let town =
            (0..3).fold(town, |town, index| town.units(1, P2, U::ZERG_HATCHERY, FAR.offset(index * 160 - 160, 288)));
        let town = town.when("P2", "Always()", &format!("Run AI Script At Location('{script}', 'Far')"));
        town.base(P1, TERRANS, HOME).lost_without(TERRANS[0]).won_at(1200).rate()
    });
    check("towns", &ladder);
}
