//! Working through the plan: which task is next, and what it asks of the army and the base.

use star_edit_battle::UnitId;
use star_edit_chk::{Player, Point, TILE, UnitType};
use star_edit_playtest::{Controls, Event, Place, Selection};

use crate::MINUTE;
use crate::plan::{self, Plan, Task};
use crate::view::{Piece, nearest, towards};

/// A unit is at a point, or at an item or a transport, when it is this near.
const AT_HAND: i32 = 72;
/// A task's effects may come this many frames later than in the search's game.
const GRACE: u32 = 120;
/// The army sets out this many frames before a task's time has come.
const HEAD_START: u32 = MINUTE / 2;

/// What the army is for at the moment.
#[derive(Clone, Debug, Default)]
pub(crate) enum Errand {
    /// Keep what there is alive.
    #[default]
    Defend,
    /// Destroy these.
    Destroy(Vec<Piece>),
    /// Bring these units to a point under guard. If there are none, anybody will do.
    Escort { units: Vec<UnitId>, to: Point },
    /// Destroy whatever the enemy has, since the plan has run out.
    Conquer,
}

/// What the base is asked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Orders {
    /// Types, how many of each to own, and where.
    pub(crate) builds: Vec<(UnitType, u32, Option<Point>)>,
    /// The minerals and gas to save up.
    pub(crate) savings: (u32, u32),
    /// The frames until the mission is lost for want of time.
    pub(crate) time_left: Option<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Objectives<'m> {
    tasks: &'m [Task],
    /// Where the army was last sent with an escort or to a rescue.
    last_stop: Option<Point>,
    /// The index of the task in hand; the number of tasks once all have been gone through.
    current: usize,
    /// The highest that this has been.
    furthest: usize,
    /// The frame since which that task has been carried out.
    done_since: Option<u32>,
    /// The frame on which the plan first ran out.
    ran_out: Option<u32>,
}

impl<'m> Objectives<'m> {
    pub(crate) fn new(tasks: &'m [Task]) -> Objectives<'m> {
        Objectives { tasks, last_stop: None, current: 0, furthest: 0, done_since: None, ran_out: None }
    }

    pub(crate) fn furthest(&self) -> usize {
        self.furthest
    }

    /// Whether the task in hand is carried out for the first time, and only its effects are waited for.
    pub(crate) fn is_holding(&self) -> bool {
        self.done_since.is_some() && self.ran_out.is_none()
    }

    /// Moves on past what is done, and says what is to do.
    pub(crate) fn review(&mut self, plan: &Plan, controls: &mut Controls<'_, '_>, human: Player) -> (Errand, Orders) {
        let frame = controls.game().frame();
        // A later task may have come about by the way, and then the earlier ones are past too.
        let last_served = self.tasks.iter().rposition(|task| has_served(task, controls));
        let unserved = self.tasks.iter().position(|task| !task.effects.is_empty() && !has_served(task, controls));
        let past = last_served
            .map_or(0, |index| index + 1)
            .min(unserved.map_or(usize::MAX, |index| first_leading_to(self.tasks, index)));
        if self.current < past {
            self.current = past;
            self.done_since = None;
        }
        let mut errand = Errand::Defend;
        while let Some(task) = self.tasks.get(self.current) {
            if frame + HEAD_START < task.not_before {
                return (Errand::Defend, self.orders(plan, controls));
            }
            let is_done;
            (errand, is_done) = pursue(task, controls, human, self.done_since.is_some());
            match (&errand, task.event, self.last_stop) {
                (Errand::Escort { to, .. }, ..) => self.last_stop = Some(*to),
                // The search's rescuer stays where it is, and what follows may depend on that.
                (_, Event::Rescue { .. }, Some(to)) => errand = Errand::Escort { units: Vec::new(), to },
                _ => {}
            }
            self.done_since = if is_done { self.done_since.or(Some(frame)) } else { None };
            let shares_effects = self.tasks.get(self.current + 1).is_some_and(|next| next.effects == task.effects);
            let wait = if task.effects.is_empty() || shares_effects { 0 } else { task.pause + GRACE };
            if !has_served(task, controls) && self.done_since.is_none_or(|since| frame < since + wait) {
                break;
            }
            self.current += 1;
            self.done_since = None;
        }
        self.furthest = self.furthest.max(self.current);
        if self.current == self.tasks.len() {
            // Whatever has not had its effect is tried again.
            self.current = past.min(self.tasks.len());
            self.ran_out = self.ran_out.or(Some(frame));
        }
        let is_overdue = plan.length.is_none_or(|length| frame > length + 2 * MINUTE);
        if matches!(errand, Errand::Defend) && is_overdue && self.ran_out.is_some_and(|since| frame > since + MINUTE) {
            errand = Errand::Conquer;
        }
        (errand, self.orders(plan, controls))
    }

    fn orders(&self, plan: &Plan, controls: &Controls<'_, '_>) -> Orders {
        let time_left = plan.deadline.and_then(|deadline| deadline.frame.checked_sub(controls.game().frame()));
        let mut orders = Orders { time_left, ..Orders::default() };
        for (index, task) in self.tasks.iter().enumerate().skip(self.current) {
            // What is wanted in a certain place waits for its turn, since the way there may not be open yet.
            if let Event::Build { unit, place, .. } = task.event
                && (place.is_none() || index == self.current || unit.is_mobile())
            {
                orders.builds.push((unit, task.tally, place.and_then(|place| center(controls, place))));
            }
        }
        // Minerals and gas are gathered in tasks of their own, and a goal may need both at once.
        let is_gathering = |task: &&Task| matches!(task.event, Event::Gather { .. });
        let (done, to_do) = self.tasks.split_at(self.current);
        let ahead = to_do.iter().take_while(is_gathering);
        let all = done.iter().rev().take_while(is_gathering).chain(ahead.clone());
        let wants_ore = all.clone().any(|task| matches!(task.event, Event::Gather { ore: 1.., .. }));
        let wants_gas = all.clone().any(|task| matches!(task.event, Event::Gather { gas: 1.., .. }));
        for task in ahead {
            orders.savings.0 = orders.savings.0.max(if wants_ore { task.stock.0 } else { 0 });
            orders.savings.1 = orders.savings.1.max(if wants_gas { task.stock.1 } else { 0 });
        }
        orders
    }
}

fn has_served(task: &Task, controls: &Controls<'_, '_>) -> bool {
    !task.effects.is_empty() && task.effects.iter().all(|&trigger| controls.game().times_fired(trigger) > 0)
}

/// The first of the tasks without effects of their own that lead up to this one.
fn first_leading_to(tasks: &[Task], index: usize) -> usize {
    tasks[..index].iter().rposition(|task| !task.effects.is_empty()).map_or(0, |earlier| earlier + 1)
}

fn center(controls: &Controls<'_, '_>, place: Place) -> Option<Point> {
    match place {
        Place::Location(location) => controls.game().location(location).map(|bounds| bounds.center()),
        Place::Point(point) => Some(point),
        _ => None,
    }
}

pub(crate) fn pieces(controls: &Controls<'_, '_>, units: Selection) -> Vec<Piece> {
    let battle = controls.battle();
    let units = controls.select(units).into_iter().filter_map(|id| battle.unit(id));
    units.map(|unit| Piece::of(unit, battle.frame())).collect()
}

/// What a task asks of the army, and whether it is carried out.
fn pursue(task: &Task, controls: &mut Controls<'_, '_>, human: Player, was_done: bool) -> (Errand, bool) {
    let done_if = |is_done| (Errand::Defend, is_done);
    match task.event {
        Event::Move { units, to } => bring(controls, units, to),
        Event::Kill { units, .. } => {
            let mut victims = pieces(controls, units);
            let is_enough = units.count.is_some() && plan::deaths(controls.game(), human, units) >= task.tally;
            // The search kills its own units to clear a location, which a player does by walking out.
            if let Some(place @ Place::Location(_)) = units.place
                && !victims.is_empty()
                && victims.iter().all(|victim| victim.owner == human && victim.kind.is_mobile())
                && let Some(to) = way_out(controls, human, place)
            {
                return (Errand::Escort { units: Vec::new(), to }, false);
            }
            victims.retain(|victim| victim.owner != human);
            // Of several doors or buildings, the search means those that are nearest to its point.
            if matches!(units.place, Some(Place::Point(_)))
                && units.count.is_some()
                && !units.unit.is_mobile()
                && units.unit.is_type()
            {
                victims.truncate(1);
            }
            // The search's count can fall short here, where towns train more and waves come on.
            let is_done = victims.is_empty() || (is_enough && task.effects.is_empty());
            (if is_done { Errand::Defend } else { Errand::Destroy(victims) }, is_done)
        }
        Event::Rescue { units, .. } => {
            let rescuable = controls.game().roster().rescuable();
            match pieces(controls, units).iter().find(|captive| rescuable.contains(captive.owner)) {
                Some(captive) => (Errand::Escort { units: Vec::new(), to: captive.position }, false),
                None => done_if(true),
            }
        }
        Event::Load { units, into } => {
            let cargo = pieces(controls, units);
            let Some(item) = cargo.iter().find(|piece| controls.unit(piece.id).is_some_and(|unit| !unit.is_carried()))
            else {
                return done_if(true);
            };
            let battle = controls.battle();
            let carriers = battle.units().filter(|unit| unit.owner() == human && unit.kind() == into);
            let carriers: Vec<Piece> = carriers.map(|unit| Piece::of(unit, battle.frame())).collect();
            match nearest(&carriers, item.position) {
                _ if was_done => done_if(true),
                Some(carrier) if carrier.distance(item.position) <= 2 * AT_HAND => {
                    done_if(controls.perform(task.event).is_ok())
                }
                Some(carrier) if carrier.is_building => {
                    (Errand::Escort { units: vec![item.id], to: carrier.position }, false)
                }
                Some(carrier) => (Errand::Escort { units: vec![carrier.id], to: item.position }, false),
                None => done_if(false),
            }
        }
        Event::Build { unit, .. } => done_if(plan::owned(controls.game(), human, unit) >= task.tally),
        Event::Gather { ore, gas, .. } => {
            let stock = controls.game().stock(human);
            done_if((ore == 0 || stock.0 >= task.stock.0) && (gas == 0 || stock.1 >= task.stock.1))
        }
        // The rest take a click, and no time.
        event => {
            if !was_done {
                let _ = controls.perform(event);
            }
            done_if(true)
        }
    }
}

/// A point well outside a location, in the direction of the player's start.
fn way_out(controls: &Controls<'_, '_>, human: Player, place: Place) -> Option<Point> {
    let Place::Location(location) = place else { return None };
    let bounds = controls.game().location(location)?;
    let (_, start) = controls.game().scenario().start_locations().find(|&(player, _)| player == human)?;
    Some(towards(bounds.center(), start.offset(1, 0), bounds.width().max(bounds.height()) + 6 * TILE))
}

fn bring(controls: &Controls<'_, '_>, mut units: Selection, to: Place) -> (Errand, bool) {
    let Some(goal) = center(controls, to) else { return (Errand::Defend, true) };
    units.place = None;
    let humans = controls.game().roster().humans();
    // The search names the unit that it happened to send. If none of those is left, another may do as well.
    if controls.select(units).is_empty() {
        units.unit = UnitType::MEN;
    }
    let mut movers = pieces(controls, units);
    movers.retain(|piece| humans.contains(piece.owner) && piece.kind.is_mobile());
    units.place = Some(to);
    let arrived = match to {
        Place::Location(_) => controls.select(units).len(),
        _ => movers.iter().filter(|piece| piece.distance(goal) <= AT_HAND).count(),
    };
    let wanted = units.count.unwrap_or(movers.len()).max(1);
    // Soldiers go before workers. The choice must not change on the way, or the column turns in circles.
    movers.sort_by_key(|piece| (piece.is_carried && !units.unit.is_type(), !piece.is_soldier, piece.id));
    let is_for_anybody = wanted == 1
        && movers.first().is_some_and(|piece| piece.is_soldier)
        && (!units.unit.is_type() || (movers.len() > 1 && movers[0].strength > 0));
    let units = if is_for_anybody { Vec::new() } else { movers.iter().take(wanted).map(|piece| piece.id).collect() };
    (Errand::Escort { units, to: goal }, arrived >= wanted)
}
