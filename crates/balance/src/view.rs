//! The units as a player sees them at one moment. Automatic players know the whole map, as on a second attempt.

use star_edit_battle::{Battle, Order, States, Unit, UnitId, distance};
use star_edit_chk::{Player, Point, UnitTraits, UnitType};

/// What a player goes by of one unit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub(crate) id: UnitId,
    pub(crate) kind: UnitType,
    pub(crate) owner: Player,
    pub(crate) position: Point,
    pub(crate) order: Order,
    pub(crate) strength: u32,
    /// Life and shields in percent.
    pub(crate) health: u8,
    pub(crate) is_building: bool,
    /// Whether it is one that goes where it is told, and no worker.
    pub(crate) is_soldier: bool,
    pub(crate) is_finished: bool,
    pub(crate) is_flying: bool,
    pub(crate) is_hidden: bool,
    pub(crate) is_vulnerable: bool,
    pub(crate) is_carried: bool,
    pub(crate) has_target: bool,
    /// Whether it was hit in the last three seconds.
    pub(crate) is_under_fire: bool,
}

impl Piece {
    pub(crate) fn of(unit: &Unit, frame: u32) -> Piece {
        let kind = unit.kind();
        let (life, full_life) = unit.life();
        let (shields, full_shields) = unit.shields();
        let is_inert = unit.states().intersects(States::UNFINISHED | States::DISABLED) || kind.is_worker();
        Piece {
            id: unit.id(),
            kind,
            owner: unit.owner(),
            position: unit.position(),
            order: unit.order(),
            strength: if is_inert { 0 } else { unit.strength() },
            health: (u64::from(life + shields) * 100 / u64::from(full_life + full_shields)) as u8,
            is_building: kind.is(UnitTraits::BUILDING) && kind.combat().is_some(),
            is_soldier: kind.is_mobile() && !kind.is_worker(),
            is_finished: !unit.states().contains(States::UNFINISHED),
            is_flying: unit.is_flying(),
            is_hidden: unit.is_hidden(),
            is_vulnerable: unit.is_vulnerable(),
            is_carried: unit.carrier().is_some(),
            has_target: unit.target().is_some(),
            is_under_fire: unit.last_hit().is_some_and(|hit| frame - hit < 72),
        }
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.order == Order::Idle && !self.has_target
    }

    pub(crate) fn distance(&self, point: Point) -> i32 {
        distance(self.position, point)
    }
}

/// The units, sorted by what they are to one player.
#[derive(Debug, Default)]
pub(crate) struct View {
    pub(crate) own: Vec<Piece>,
    /// Those whom it may attack, or who attack it.
    pub(crate) enemies: Vec<Piece>,
    /// Mineral fields and geysers.
    pub(crate) resources: Vec<Piece>,
}

impl View {
    pub(crate) fn of(battle: &Battle, player: Player) -> View {
        let mut view = View::default();
        for unit in battle.units() {
            let list = match unit.owner() {
                _ if unit.kind().is_resource() => &mut view.resources,
                _ if unit.kind().combat().is_none() => continue,
                owner if owner == player => &mut view.own,
                owner if battle.is_hostile(player, owner) || battle.is_hostile(owner, player) => &mut view.enemies,
                _ => continue,
            };
            list.push(Piece::of(unit, battle.frame()));
        }
        view
    }

    /// The player's finished units of a type, or of a later form of it.
    pub(crate) fn finished(&self, kind: UnitType) -> impl Iterator<Item = &Piece> + Clone {
        let later = kind.later_forms();
        self.own.iter().filter(move |piece| piece.is_finished && (piece.kind == kind || later.contains(&piece.kind)))
    }

    /// The strength of the enemies around a point.
    pub(crate) fn danger(&self, point: Point, radius: i32) -> u32 {
        strength(self.enemies.iter().filter(|enemy| enemy.distance(point) <= radius))
    }
}

pub(crate) fn strength<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> u32 {
    pieces.into_iter().map(|piece| piece.strength).sum()
}

pub(crate) fn nearest<'a>(pieces: impl IntoIterator<Item = &'a Piece>, point: Point) -> Option<&'a Piece> {
    pieces.into_iter().min_by_key(|piece| piece.distance(point))
}

/// The piece in the thick of a group: the nearest to the median of each coordinate.
pub(crate) fn middle(pieces: &[Piece]) -> Option<&Piece> {
    let median = |coordinate: fn(&Piece) -> i32| {
        let mut values: Vec<i32> = pieces.iter().map(coordinate).collect();
        values.sort_unstable();
        values.get(values.len() / 2).copied()
    };
    nearest(pieces, Point::new(median(|piece| piece.position.x)?, median(|piece| piece.position.y)?))
}

/// The point that lies `length` from `from` on the line to `to`, or on the line away from it for a negative length.
pub(crate) fn towards(from: Point, to: Point, length: i32) -> Point {
    let apart = distance(from, to).max(1);
    from.offset((to.x - from.x) * length / apart, (to.y - from.y) * length / apart)
}
