//! Whole missions: `cargo bench -p star-edit-balance`.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/it/stage.rs"]
mod stage;

use divan::Bencher;
use star_edit_balance::{Setup, Skill};
use star_edit_chk::{Point, UnitType as U};
use star_edit_playtest::Outcome;

use self::stage::*;

fn main() {
    divan::main();
}

/// Twenty real minutes in which a base holds a wave every minute. The player's 100 units and the enemy's 300 are there
/// from the start.
#[divan::bench(args = [Skill::Idle, Skill::Average], sample_count = 5)]
fn twenty_minutes_with_400_units(bencher: Bencher<'_, '_>, skill: Skill) {
    let stage = stage().base(P1, TERRANS, HOME).units(96, P1, U::TERRAN_GOLIATH, HOME.offset(-200, 200)).won_at(1786);
    let stage =
        (0..3).fold(stage, |stage, camp| stage.units(100, P2, U::ZERG_DRONE, Point::new(100 + 400 * camp, 1500)));
    let stage = (0..19).fold(stage, |stage, wave| stage.wave(90 * wave, 20, U::ZERG_ZERGLING));
    stage.with_mission(|mission| {
        bencher.bench(|| assert_eq!(mission.play(Setup::new(skill)).outcome, Outcome::Victory))
    });
}

#[divan::bench(sample_count = 3)]
fn rating_a_siege(bencher: Bencher<'_, '_>) {
    let stage = siege(TERRANS, U::ZERG_HYDRALISK, 6);
    bencher.bench(|| stage.rate());
}
