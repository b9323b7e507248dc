//! One unit in a battle.

use star_edit_chk::{Player, Point, Rect, UnitType};
use star_edit_terrain::Role;

use crate::geometry::{FINE, Heading};
use crate::grid::{Entry, Players};
use crate::profile::{Arm, Profile};

/// Names a unit for as long as it lives, and no other unit after that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId {
    pub(crate) slot: u16,
    pub(crate) generation: u32,
}

impl UnitId {
    /// A small number that no other living unit has, for use as an index. It is used again after the unit's death.
    pub fn index(self) -> usize {
        self.slot.into()
    }
}

/// What a unit has been told to do. When it is done, the unit is [idle](Order::Idle).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Attack and chase whatever comes near, and answer calls for help.
    #[default]
    Idle,
    /// Attack what is in range, and never move.
    Hold,
    /// Go there, whatever happens on the way.
    Move(Point),
    /// Go there, and fight whatever is met on the way.
    AttackMove(Point),
    /// Attack-move to the first point, then to the second, and so on for ever.
    Patrol(Point, Point),
    /// Attack this unit and no other.
    Attack(UnitId),
    /// Repair this unit until it is whole. Only an SCV can.
    Repair(UnitId),
    /// Walk to this Bunker or transport, and get in if there is room.
    Enter(UnitId),
}

bitflags::bitflags! {
    /// The states that a unit can be in.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct States: u8 {
        /// Nothing hurts it or aims at it.
        const INVINCIBLE = 1;
        /// Only those with a detector nearby can aim at it.
        const CLOAKED = 1 << 1;
        /// It is hidden as if cloaked, takes no room, and neither moves nor attacks, unless it is a Lurker.
        const BURROWED = 1 << 2;
        /// It is in the air.
        const FLYING = 1 << 3;
        /// It does no damage and takes double.
        const HALLUCINATION = 1 << 4;
        /// It is an open door or a retracted trap.
        const DISABLED = 1 << 5;
        /// It is still being built, and does nothing.
        const UNFINISHED = 1 << 6;
        /// It works without a Pylon.
        const SELF_POWERED = 1 << 7;
    }
}

/// A walk in progress.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Walk {
    /// Where it heads for now; `None` while the unit stands.
    pub(crate) waypoint: Option<Point>,
    /// While it feels its way round something: 1 if it turned clockwise to do so, and -1 if the other way.
    pub(crate) side: i8,
    /// The steps of this detour so far.
    pub(crate) detour: u8,
    /// How often in a row it has waited for another walker.
    pub(crate) waits: u8,
    /// The nearest that it has been to its destination, and when.
    pub(crate) nearest: i32,
    pub(crate) nearest_at: u32,
}

/// Who sees a unit, as last worked out.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Exposure {
    /// The players for whom `seen_by` holds, until `expires`.
    pub(crate) known: Players,
    pub(crate) seen_by: Players,
    pub(crate) expires: u32,
    /// The players whom it has hit lately, and who therefore see its spot until `revealed_until`.
    pub(crate) revealed_to: Players,
    pub(crate) revealed_until: u32,
}

/// A unit in a [`Battle`](crate::Battle).
#[derive(Clone, Debug)]
pub struct Unit {
    pub(crate) id: UnitId,
    pub(crate) alive: bool,
    pub(crate) kind: UnitType,
    pub(crate) owner: Player,
    pub(crate) states: States,
    pub(crate) position: Point,
    pub(crate) bounds: Rect,
    /// The position in 256ths of a pixel.
    pub(crate) exact: Point,
    pub(crate) heading: Heading,
    pub(crate) profile: Profile,
    pub(crate) life: i32,
    pub(crate) shields: i32,
    pub(crate) energy: i32,
    pub(crate) order: Order,
    /// Whom it attacks, heals or repairs.
    pub(crate) target: Option<UnitId>,
    pub(crate) walk: Walk,
    pub(crate) exposure: Exposure,
    pub(crate) carrier: Option<UnitId>,
    pub(crate) passengers: Vec<UnitId>,
    /// The Carrier or Reaver that launched it.
    pub(crate) launcher: Option<UnitId>,
    /// Interceptors or Scarabs in its hangar.
    pub(crate) stowed: u8,
    /// Its Interceptors in flight.
    pub(crate) launched: u8,
    /// Whether its last deed was an attack, so that the next needs less wind-up.
    pub(crate) is_firing: bool,
    pub(crate) spores: u8,
    // The rest are frames.
    pub(crate) next_thought: u32,
    pub(crate) next_look: u32,
    pub(crate) next_call: u32,
    pub(crate) weapon_ready: u32,
    pub(crate) busy_until: u32,
    pub(crate) stim_until: u32,
    pub(crate) spores_until: u32,
    pub(crate) tended_until: u32,
    pub(crate) recovered_at: u32,
    pub(crate) last_hit: Option<u32>,
    pub(crate) born: u32,
}

impl Unit {
    pub(crate) fn new(id: UnitId, kind: UnitType, owner: Player, profile: Profile, frame: u32) -> Unit {
        Unit {
            id,
            alive: true,
            kind,
            owner,
            states: States::empty(),
            position: Point::default(),
            bounds: Rect::default(),
            exact: Point::default(),
            heading: Heading::default(),
            profile,
            life: profile.life,
            shields: profile.shields,
            energy: 50 * FINE,
            order: Order::Idle,
            target: None,
            walk: Walk::default(),
            exposure: Exposure::default(),
            carrier: None,
            passengers: Vec::new(),
            launcher: None,
            stowed: 0,
            launched: 0,
            is_firing: false,
            spores: 0,
            next_thought: frame,
            next_look: frame,
            next_call: frame,
            weapon_ready: frame,
            busy_until: frame,
            stim_until: frame,
            spores_until: frame,
            tended_until: frame,
            recovered_at: frame,
            last_hit: None,
            born: frame,
        }
    }

    /// Its id.
    pub fn id(&self) -> UnitId {
        self.id
    }

    /// Its type.
    pub fn kind(&self) -> UnitType {
        self.kind
    }

    /// Its owner.
    pub fn owner(&self) -> Player {
        self.owner
    }

    /// Its centre, or its carrier's.
    pub fn position(&self) -> Point {
        self.position
    }

    /// Its collision box.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The states that it is in.
    pub fn states(&self) -> States {
        self.states
    }

    /// What it has been told to do.
    pub fn order(&self) -> Order {
        self.order
    }

    /// Whom it is attacking, chasing, healing or repairing.
    pub fn target(&self) -> Option<UnitId> {
        self.target
    }

    /// Whether it has neither an order nor a target.
    pub fn is_idle(&self) -> bool {
        self.order == Order::Idle && self.target.is_none()
    }

    /// The Bunker or transport that it is in.
    pub fn carrier(&self) -> Option<UnitId> {
        self.carrier
    }

    /// Those who are inside it.
    pub fn passengers(&self) -> &[UnitId] {
        &self.passengers
    }

    /// Its Interceptors, in flight or not, or its Scarabs; and how many it can have.
    pub fn hangar(&self) -> (u8, u8) {
        (self.stowed + self.launched, self.profile.hangar.map_or(0, |(_, size)| size))
    }

    /// The frame on which it was last hit.
    pub fn last_hit(&self) -> Option<u32> {
        self.last_hit
    }

    /// Its life and its full life, in 256ths of a point.
    pub fn life(&self) -> (u32, u32) {
        (self.life.max(0).unsigned_abs(), self.profile.life.unsigned_abs())
    }

    /// Its shields and its full shields, in 256ths of a point.
    pub fn shields(&self) -> (u32, u32) {
        (self.shields.unsigned_abs(), self.profile.shields.unsigned_abs())
    }

    /// Its energy and the most that it can have, in 256ths of a point.
    pub fn energy(&self) -> (u32, u32) {
        (self.energy.unsigned_abs(), self.profile.energy.unsigned_abs())
    }

    /// What is left of its [value](star_edit_chk::CombatFacts::value), by its life and shields, in 256ths.
    pub fn worth_x256(&self) -> u64 {
        let left = u64::from(self.life().0 + self.shields().0);
        let full = u64::from(self.life().1 + self.shields().1);
        u64::from(self.profile.value) * 256 * left / full
    }

    /// A rough measure of its use in a fight, which can be summed over an army: the root of what it can take times what it
    /// deals. A Marine has about 40, and anything unarmed 0.
    pub fn strength(&self) -> u32 {
        let shots =
            self.profile.hangar.map_or(1, |(cargo, size)| if cargo == UnitType::PROTOSS_SCARAB { 1 } else { size });
        let dealt = |arm: &Arm| {
            let period_x10 = if self.kind.is_suicidal() { 2000 } else { arm.period_x10 };
            let per_100_frames =
                arm.damage as u64 * u64::from(arm.attack.hits * shots) * 1000 / u64::from(period_x10) / 256;
            // Those who must close in spend about half of a fight walking.
            if arm.range <= 32 { per_100_frames / 2 } else { per_100_frames }
        };
        let dealt = self.profile.arms.iter().flatten().map(dealt).max().unwrap_or(0);
        let taken = u64::from(self.life().0 + self.shields().0) / 256 * (6 + self.profile.armor as u64 / 256) / 6;
        (dealt.saturating_mul(taken)).isqrt().min(1 << 20) as u32
    }

    /// Whether it is in the air.
    pub fn is_flying(&self) -> bool {
        self.states.contains(States::FLYING)
    }

    /// Whether it has a weapon against flyers, or against ground units.
    pub fn is_armed_against(&self, flyer: bool) -> bool {
        self.profile.arms[usize::from(flyer)].is_some()
    }

    /// Whether it can walk or fly as it is now.
    pub fn is_mobile(&self) -> bool {
        let is_stuck = self.states.intersects(States::BURROWED | States::UNFINISHED) || self.carrier.is_some();
        self.profile.speed > 0 && !is_stuck
    }

    /// Whether an enemy who sees it can aim at it.
    pub fn is_vulnerable(&self) -> bool {
        let is_safe = self.states.intersects(States::INVINCIBLE | States::DISABLED) || self.carrier.is_some();
        self.alive && self.profile.fights && !is_safe
    }

    /// Whether it takes a detector to see it.
    pub fn is_hidden(&self) -> bool {
        self.states.intersects(States::CLOAKED | States::BURROWED)
    }

    pub(crate) fn arm_against(&self, other: &Unit) -> Option<&Arm> {
        self.profile.arms[usize::from(other.is_flying())].as_ref()
    }

    /// Whether ground units must walk round it.
    pub(crate) fn is_solid(&self) -> bool {
        let is_out_of_the_way = self.states.intersects(States::FLYING | States::BURROWED | States::DISABLED);
        let has_body = !matches!(self.profile.role, Role::Fixture | Role::Start) && self.kind != UnitType::ZERG_LARVA;
        has_body && !is_out_of_the_way && self.carrier.is_none()
    }

    /// Whether routes must lead round it.
    pub(crate) fn is_obstacle(&self) -> bool {
        self.is_solid() && self.profile.role != Role::Walker
    }

    pub(crate) fn side(&self) -> Players {
        1 << self.owner.0
    }

    pub(crate) fn entry(&self) -> Entry {
        Entry { bounds: self.bounds, slot: self.id.slot, owner: self.side() }
    }

    pub(crate) fn set_position(&mut self, position: Point) {
        self.position = position;
        self.exact = Point::new(position.x * FINE + FINE / 2, position.y * FINE + FINE / 2);
        self.bounds = self.kind.bounds_at(position);
    }

    pub(crate) fn stop(&mut self) {
        self.walk.waypoint = None;
        self.walk.side = 0;
    }
}
