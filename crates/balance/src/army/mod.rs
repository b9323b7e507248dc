//! A human's army: a garrison that defends what must survive, and an expedition that pursues the objectives.

mod defence;
mod march;
mod pads;

use star_edit_battle::{Order, UnitId, distance};
use star_edit_chk::{Point, Rect, TILE, UnitType};
use star_edit_playtest::Controls;

use self::march::March;
use crate::MINUTE;
use crate::economy::Needs;
use crate::objectives::Errand;
use crate::skill::Habits;
use crate::view::{Piece, View, middle, strength};

/// Enemies this near to a building or a ward are a threat.
const ALARM: i32 = 11 * TILE;
/// The enemies that an attack expects to meet stand this near its goal.
const DEFENDERS: i32 = 18 * TILE;
/// The strength of about 20 Marines.
const LARGEST_RAID: u32 = 800;
/// More soldiers than this get in each other's way.
const CROWD: usize = 24;
/// No player waits longer than this for a better moment to attack.
const PATIENCE: u32 = 10 * MINUTE;

/// What the army's commander goes by at one moment.
pub(crate) struct Situation<'a> {
    pub(crate) view: &'a View,
    pub(crate) errand: &'a Errand,
    /// The units that must survive, whoever owns them.
    pub(crate) wards: &'a [Piece],
    /// Spots that set something off, and that nobody is to cross by the way.
    pub(crate) pads: &'a [Rect],
    pub(crate) is_growing: bool,
    /// The frames until the mission is lost for want of time.
    pub(crate) time_left: Option<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Army {
    habits: Habits,
    expedition: Vec<UnitId>,
    /// The unit that the expedition is out to destroy.
    quarry: Option<UnitId>,
    /// The goal that the guards have made safe and left to those whom they escort.
    secured: Option<Point>,
    /// Where the garrison waits.
    post: Option<Point>,
    /// The strength of the latest attacks on the base. It fades while there are none.
    feared: u32,
    /// The frame since which it has had an errand and not set out.
    waiting_since: Option<u32>,
    /// The strength of the last expedition that failed.
    beaten: u32,
    sent: u32,
    /// Whether the expedition waits for reinforcements before it goes on.
    is_regrouping: bool,
    pub(crate) needs: Needs,
}

impl Army {
    pub(crate) fn new(habits: Habits) -> Army {
        let needs = Needs::default();
        Army {
            habits,
            expedition: Vec::new(),
            quarry: None,
            secured: None,
            post: None,
            feared: 0,
            waiting_since: None,
            beaten: 0,
            sent: 0,
            is_regrouping: false,
            needs,
        }
    }

    pub(crate) fn command(&mut self, controls: &mut Controls<'_, '_>, now: &Situation<'_>) {
        let view = now.view;
        let escorted: &[UnitId] = if let Errand::Escort { units, .. } = now.errand { units } else { &[] };
        self.needs.wards = now.wards.iter().map(|ward| ward.id).collect();
        self.needs.away = escorted.to_vec();
        let buildings = view.own.iter().filter(|piece| piece.is_building && piece.is_vulnerable);
        let stays =
            |ward: &&Piece| ward.is_vulnerable && !self.expedition.contains(&ward.id) && !escorted.contains(&ward.id);
        let has_base = buildings.clone().next().is_some();
        let is_at_home = |ward: &&Piece| has_base || !view.own.iter().any(|own| own.id == ward.id);
        let mut assets: Vec<Piece> =
            now.wards.iter().filter(stays).filter(is_at_home).chain(buildings).copied().collect();
        // The first is the heart of the defence, to which wards who can walk are brought.
        assets.sort_by_key(|asset| !asset.is_building);
        let is_threat = |enemy: &&Piece| {
            enemy.is_soldier
                && enemy.strength > 0
                && (enemy.has_target || enemy.order != Order::Idle || !enemy.is_hidden)
                && assets
                    .iter()
                    .any(|asset| asset.distance(enemy.position) <= if enemy.is_idle() { ALARM / 2 } else { ALARM })
        };
        let threats: Vec<Piece> = view.enemies.iter().filter(is_threat).copied().collect();
        self.feared = strength(&threats).max(self.feared - self.feared * self.habits.reaction / (6 * MINUTE));
        self.needs.is_under_attack = !threats.is_empty();

        let serves = |piece: &&Piece| {
            let is_of_use = piece.strength > 0 || piece.kind == UnitType::TERRAN_MEDIC || piece.kind.hangar().is_some();
            let is_wanted = escorted.contains(&piece.id) || (piece.is_soldier && self.needs.wards.contains(&piece.id));
            is_wanted || (piece.is_soldier && is_of_use)
        };
        let mut soldiers: Vec<Piece> = view.own.iter().filter(serves).copied().collect();
        if view.enemies.iter().any(|enemy| enemy.is_hidden) {
            soldiers.extend(view.own.iter().find(|piece| piece.is_soldier && piece.kind.is_detector()));
        }
        let had_expedition = !self.expedition.is_empty();
        self.expedition.retain(|&id| soldiers.iter().any(|piece| piece.id == id));
        if had_expedition && self.expedition.is_empty() {
            self.beaten = self.sent;
        }
        let goal = self.goal(controls, now, &soldiers);
        match goal {
            Some(goal) => self.muster(controls, now, &soldiers, &assets, &threats, goal),
            None => {
                self.expedition.clear();
                self.waiting_since = None;
            }
        }
        let (out, garrison): (Vec<Piece>, Vec<Piece>) =
            soldiers.into_iter().partition(|piece| self.expedition.contains(&piece.id));
        self.needs.transports = 0;
        if let Some(goal) = goal {
            self.lead(controls, now, &out, &garrison, goal, escorted);
        }
        self.defend(controls, now, &garrison, &assets, &threats);
        let defences = strength(&garrison) + strength(view.own.iter().filter(|piece| piece.is_building));
        self.needs.is_outgunned = defences < 2 * self.feared;
        if strength(&threats) > defences {
            defence::call_workers(controls, view, &threats, escorted);
        }
    }

    /// Where the errand leads.
    fn goal(&mut self, controls: &Controls<'_, '_>, now: &Situation<'_>, soldiers: &[Piece]) -> Option<Point> {
        let victims = match now.errand {
            Errand::Defend => return None,
            Errand::Escort { to, .. } => {
                self.quarry = None;
                return Some(*to);
            }
            Errand::Destroy(victims) => victims,
            Errand::Conquer => &now.view.enemies,
        };
        let out: Vec<Piece> = soldiers.iter().filter(|piece| self.expedition.contains(&piece.id)).copied().collect();
        let from = *middle(&out).or(middle(soldiers))?;
        let walker = controls.battle().unit(from.id)?;
        let can_hit = [false, true].map(|flying| soldiers.iter().any(|piece| piece.kind.has_weapon_against(flying)));
        let rank = |victim: &&Piece| {
            let is_beyond_us = !victim.is_vulnerable || !can_hit[usize::from(victim.is_flying)];
            // The one that it is after already gets a head start, so that the army does not dither between two.
            let head_start = if self.quarry == Some(victim.id) { 6 * TILE } else { 0 };
            let is_passing = victim.is_soldier && victim.order != Order::Idle;
            (
                is_beyond_us,
                !controls.battle().connects(walker, victim.position),
                is_passing,
                victim.distance(from.position) - head_start,
            )
        };
        let quarry = victims.iter().min_by_key(rank)?;
        self.quarry = Some(quarry.id);
        Some(quarry.position)
    }

    /// Decides who goes, and who comes back.
    fn muster(
        &mut self,
        controls: &mut Controls<'_, '_>,
        now: &Situation<'_>,
        soldiers: &[Piece],
        assets: &[Piece],
        threats: &[Piece],
        goal: Point,
    ) {
        let frame = controls.battle().frame();
        let (out, mut home): (Vec<Piece>, Vec<Piece>) =
            soldiers.iter().partition(|piece| self.expedition.contains(&piece.id));
        // A crowd would stand between those whom it has brought and their goal, so it goes home once that is safe.
        let has_arrived = middle(&out).is_some_and(|front| front.distance(goal) <= ALARM);
        let is_crowd = soldiers.len() > CROWD && !assets.is_empty() && !self.needs.away.is_empty();
        let is_done = (has_arrived || self.secured == Some(goal)) && is_crowd && now.view.danger(goal, DEFENDERS) == 0;
        self.secured = is_done.then_some(goal);
        if is_done {
            self.expedition.clone_from(&self.needs.away);
            return;
        }
        let towers = strength(now.view.own.iter().filter(|piece| piece.is_building));
        let waited = frame - *self.waiting_since.get_or_insert(frame);
        let is_late = now.time_left.is_some_and(|left| left < 4 * MINUTE);
        let is_now_or_never = !now.is_growing || is_late || waited > PATIENCE;
        let front = middle(&out).map(|piece| piece.position);
        if let Some(front) = front {
            let is_outmatched = now.view.danger(front, 12 * TILE) > 2 * strength(&out) && !is_now_or_never;
            let is_overrun = strength(threats) > 2 * (strength(&home) + towers) + 100
                && !is_late
                && threats.iter().any(|threat| threat.distance(front) < 2 * distance(front, goal) + 24 * TILE);
            if is_outmatched || is_overrun {
                self.beaten = if is_outmatched { self.sent } else { self.beaten };
                self.expedition.clear();
                return;
            }
        }
        // Those who stay are the wards, the crews of Bunkers, and enough of the rest to meet the attack that is feared.
        let is_needed = |piece: &Piece| self.needs.away.contains(&piece.id);
        if !assets.is_empty() && !is_late {
            let has_guards = soldiers.iter().any(|piece| piece.strength > 0 && !self.needs.wards.contains(&piece.id));
            let keeps_wards = has_guards && now.is_growing;
            home.retain(|piece| is_needed(piece) || !(keeps_wards && self.needs.wards.contains(&piece.id)));
            home.sort_by_key(|piece| (!piece.is_carried, piece.id));
            let feared = if now.is_growing { self.feared } else { self.feared.min((strength(soldiers) + towers) / 2) };
            let mut kept = towers;
            home.retain(|piece| {
                let stays = kept < feared && !is_needed(piece);
                kept += piece.strength;
                !stays
            });
        }
        let expected = now.view.danger(goal, DEFENDERS).max(self.on_the_way(controls, now.view, &home, goal));
        // An attack draws defenders from farther off, so a handful is not sent even where the way looks clear.
        let least = if self.quarry.is_some() { (strength(&now.view.enemies) / 4).min(LARGEST_RAID) } else { 0 };
        let enough = (expected * self.habits.caution / 100).max(self.beaten * 5 / 4).max(least);
        let body = strength(out.iter().filter(|piece| front.is_some_and(|front| piece.distance(front) <= DEFENDERS)));
        let is_engaged = out.iter().any(|piece| piece.is_under_fire || (piece.has_target && piece.strength > 0));
        let is_afloat = self.needs.transports > 0;
        self.is_regrouping = front.is_some()
            && !is_afloat
            && !is_now_or_never
            && !is_engaged
            && body * 120 < expected * self.habits.caution;
        if front.is_some() && !self.is_regrouping {
            self.waiting_since = None;
        }
        let sets_out = match front {
            // Reinforcements go in groups, and not one by one. With no base to stay in, nobody is left behind.
            Some(front) => {
                home.iter().any(is_needed)
                    || assets.is_empty()
                    || strength(&home) * 4 >= strength(&out)
                    || home.iter().all(|piece| piece.distance(front) < ALARM)
            }
            None => is_now_or_never || strength(&home) >= enough,
        };
        if sets_out && (threats.is_empty() || is_late || assets.is_empty()) {
            for piece in &home {
                if let Some(bunker) = controls.battle().unit(piece.id).and_then(|unit| unit.carrier()) {
                    controls.unload(bunker);
                }
                self.expedition.push(piece.id);
            }
            self.sent = strength(&out) + strength(&home);
        }
    }

    /// The strongest enemy group that the way to the goal passes.
    fn on_the_way(&self, controls: &mut Controls<'_, '_>, view: &View, group: &[Piece], goal: Point) -> u32 {
        let Some(from) = middle(group).filter(|_| self.expedition.is_empty()) else { return 0 };
        let whole = from.distance(goal);
        let spots =
            [whole / 3, 2 * whole / 3, whole].into_iter().filter_map(|far| controls.point_ahead(from.id, goal, far));
        spots.map(|spot| view.danger(spot, ALARM)).max().unwrap_or(0)
    }

    fn lead(
        &mut self,
        controls: &mut Controls<'_, '_>,
        now: &Situation<'_>,
        out: &[Piece],
        garrison: &[Piece],
        goal: Point,
        escorted: &[UnitId],
    ) {
        if let Some(front) = middle(out).filter(|_| self.is_regrouping) {
            for piece in out.iter().filter(|piece| piece.distance(front.position) <= ALARM / 2 || piece.is_idle()) {
                let is_there = piece.distance(front.position) <= ALARM / 2;
                controls.order(piece.id, if is_there { Order::Idle } else { Order::AttackMove(front.position) });
            }
            return;
        }
        let battle = controls.battle();
        let is_stranded = |piece: &Piece| battle.unit(piece.id).is_some_and(|unit| !battle.connects(unit, goal));
        let (stranded, mut group): (Vec<Piece>, Vec<Piece>) =
            out.iter().filter(|piece| !piece.is_carried).partition(|piece| is_stranded(piece));
        let to_carry = stranded.len() + garrison.iter().filter(|piece| is_stranded(piece)).count();
        self.needs.transports = to_carry.div_ceil(8).min(4);
        let ships = march::transports(controls, now.view);
        let ships: Vec<Piece> = ships.into_iter().filter(|ship| !escorted.contains(&ship.id)).take(6).collect();
        if ships.is_empty() && !now.is_growing {
            // They get as near as they can, and may be able to shoot across.
            group.extend(&stranded);
        } else if !out.is_empty() {
            march::ferry(controls, now.view, &stranded, &ships, goal);
            // Flyers and the first to land wait for the rest, unless they are enough by themselves.
            let is_enough = strength(&group) >= now.view.danger(goal, DEFENDERS).min(strength(out) * 2 / 3);
            if !is_enough {
                return;
            }
        }
        March { group: &group, goal, escorted, wards: &self.needs.wards, pads: now.pads, habits: self.habits }
            .advance(controls, now.view);

        // Nobody attacks a neutral unbidden, and an army that is among other targets has to be told which one matters.
        let Some(quarry) = self.quarry.filter(|_| now.view.danger(goal, ALARM) <= strength(&group) / 8) else { return };
        for piece in group.iter().filter(|piece| piece.strength > 0 && piece.distance(goal) <= 8 * TILE) {
            let is_seen = controls.battle().is_visible(quarry, piece.owner);
            if is_seen && (!piece.has_target || matches!(piece.order, Order::Attack(_))) {
                controls.order(piece.id, Order::Attack(quarry));
            }
        }
    }
}
