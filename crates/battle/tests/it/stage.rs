use star_edit_battle::{Arena, Battle, Site, UnitId};
use star_edit_chk::{Player, Point, UnitSettings, UnitType};

pub(crate) const RED: Player = Player::PLAYER_1;
pub(crate) const BLUE: Player = Player::PLAYER_2;

/// A battle in which red attacks blue, and blue does not fight back.
pub(crate) fn range(arena: Arena) -> Battle {
    let mut battle = Battle::new(Site::arena(arena).field(), &UnitSettings::stock(), 1);
    battle.set_hostile(RED, BLUE, true);
    battle
}

pub(crate) fn war(arena: Arena) -> Battle {
    let mut battle = range(arena);
    battle.set_hostile(BLUE, RED, true);
    battle
}

pub(crate) fn put(battle: &mut Battle, kind: UnitType, owner: Player, x: i32, y: i32) -> UnitId {
    battle.add(kind, owner, Point::new(x, y)).unwrap()
}

pub(crate) fn play(battle: &mut Battle, frames: u32) {
    (0..frames).for_each(|_| battle.step());
}

/// The life and shields that a unit lacks, in points.
pub(crate) fn harm(battle: &Battle, id: UnitId) -> f64 {
    let unit = battle.unit(id).unwrap();
    f64::from(unit.life().1 - unit.life().0 + unit.shields().1 - unit.shields().0) / 256.0
}

/// Plays until a unit is first hit, and returns what that cost it.
pub(crate) fn first_blow(battle: &mut Battle, id: UnitId) -> f64 {
    while battle.unit(id).unwrap().last_hit().is_none() {
        assert!(battle.frame() < 500, "nothing hit it");
        battle.step();
    }
    harm(battle, id)
}
