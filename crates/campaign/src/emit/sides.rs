//! Alliances, resources, patrols and town scripts.

use star_edit_chk::{Player, Race, Rect, TILE, UnitTraits};
use star_edit_triggers::{Action, AiScript, Alliance, Condition, Modifier, Order, Resource};

use super::{Emitter, HUMAN, Result, trigger};
use crate::diagnostic::Fault;
use crate::phrase::Step;
use crate::plan::{Ai, Role, SideId};

fn vision(of: Player, is_shared: bool) -> Action {
    Action::run_ai_script(AiScript([if is_shared { b'+' } else { b'-' }, b'V', b'i', b'0' + of.0]))
}

fn stance(towards: Player, is_friendly: bool) -> Action {
    Action::set_alliance_status(towards, if is_friendly { Alliance::ALLY } else { Alliance::ENEMY })
}

fn town_script(race: Race, ai: Ai) -> Option<AiScript> {
    let initial = match race {
        Race::ZERG => b'Z',
        Race::PROTOSS => b'P',
        _ => b'T',
    };
    let [first, second] = *match ai {
        Ai::None => return None,
        Ai::Guard => b"AR",
        Ai::Easy => b"LO",
        Ai::Medium => b"ME",
        Ai::Hard => b"HI",
        Ai::Insane => b"SU",
    };
    Some(AiScript([initial, first, second, b'x']))
}

impl Emitter<'_, '_> {
    fn computers(&self) -> Vec<SideId> {
        let sides = &self.plan.names.sides;
        sides.playing().filter(|&side| sides[side].is_computer()).collect()
    }

    pub(super) fn player_setup(&mut self) -> Result<Vec<Action>> {
        let (sides, stock) = (&self.plan.names.sides, self.plan.resources);
        let amounts =
            [(stock.minerals, Resource::ORE), (stock.gas, Resource::GAS)].into_iter().filter(|(amount, _)| *amount > 0);
        let mut actions: Vec<_> =
            amounts.map(|(amount, kind)| Action::set_resources(HUMAN, Modifier::SET_TO, amount, kind)).collect();
        for ally in
            self.computers().into_iter().filter(|&side| sides[side].role == Role::Ally).map(|side| sides.player(side))
        {
            actions.extend([stance(ally, true), vision(ally, true)]);
        }
        Ok(actions)
    }

    pub(super) fn sides(&mut self) -> Result<()> {
        let sides = &self.plan.names.sides;
        for side in self.computers() {
            self.span = sides[side].span;
            let mut actions = Vec::from_iter((sides[side].role == Role::Ally).then(|| stance(HUMAN, true)));
            // Computers begin as each other's allies, whatever their forces.
            let at_war = |other: SideId| {
                sides[side].role != sides[other].role
                    || sides[side].fights.contains(&other)
                    || sides[other].fights.contains(&side)
            };
            actions.extend(
                self.computers()
                    .into_iter()
                    .filter(|&other| other != side && at_war(other))
                    .map(|foe| stance(sides.player(foe), false)),
            );
            if !actions.is_empty() {
                self.push(
                    sides.player(side),
                    &format!("Alliances of {}", sides[side].title()),
                    trigger(vec![Condition::Always], actions),
                )?;
            }
        }
        for (number, (town, &hall)) in self.plan.towns.iter().zip(&self.stage.halls).enumerate() {
            let Some(script) = town_script(sides.race(town.side), town.ai) else { continue };
            self.span = town.span;
            let (owner, name) = (sides.player(town.side), format!("Town {}: {}", number + 1, sides[town.side].title()));
            let funds = Action::set_resources(owner, Modifier::ADD, 500 * town.ai as u32, Resource::ORE_AND_GAS);
            let actions = vec![funds, Action::run_ai_script_at_location(script, self.spot(&name, hall, 16)?)];
            self.push(owner, &name, trigger(vec![Condition::Always], actions))?;
        }
        self.turncoats()?;
        self.patrols()
    }

    /// Each computer has to change its own stance.
    fn turncoats(&mut self) -> Result<()> {
        let sides = &self.plan.names.sides;
        for step in self.plan.steps() {
            let Step::Turn(turning, role) = step.value else { continue };
            self.span = step.span;
            let switch = self.turned(turning, role)?;
            if !self.is_new(&switch) {
                if self
                    .plan
                    .steps()
                    .any(|other| matches!(other.value, Step::Turn(side, back) if side == turning && back != role))
                {
                    return Err(Fault::new("a side can turn each way only once"));
                }
                continue;
            }
            let others: Vec<_> = self.computers().into_iter().filter(|&side| side != turning).collect();
            let mut own = vec![stance(HUMAN, role == Role::Ally)];
            for other in others {
                let is_friend = sides[other].role == role
                    && !sides[other].fights.contains(&turning)
                    && !sides[turning].fights.contains(&other);
                own.push(stance(sides.player(other), is_friend));
                let reaction = trigger(vec![self.is_set(&switch)?], vec![stance(sides.player(turning), is_friend)]);
                self.push(sides.player(other), &switch, reaction)?;
            }
            let own = trigger(vec![self.is_set(&switch)?], own);
            self.push(sides.player(turning), &switch, own)?;
        }
        Ok(())
    }

    fn turned(&self, side: SideId, role: Role) -> Result<String> {
        let side = &self.plan.names.sides[side];
        if !side.is_computer() {
            return Err(
                Fault::new(format!("`{}` cannot change its stance", side.name)).help("only an enemy or an ally can")
            );
        }
        Ok(format!("{} turned {}", side.title(), if role == Role::Ally { "ally" } else { "enemy" }))
    }

    /// The player's half of a change of sides.
    pub(super) fn turn(&mut self, side: SideId, role: Role) -> Result<Vec<Action>> {
        let (player, is_friend) = (self.plan.names.sides.player(side), role == Role::Ally);
        Ok(vec![self.set(&self.turned(side, role)?)?, stance(player, is_friend), vision(player, is_friend)])
    }

    fn patrols(&mut self) -> Result<()> {
        for (index, group) in self.plan.groups.iter().enumerate() {
            let Some(to) = group.patrol else { continue };
            self.span = group.span;
            let spots = self
                .stage
                .placed
                .iter()
                .filter(|placed| placed.group == Some(index))
                .map(|placed| placed.object.position);
            let enclose = |all: Rect, at: star_edit_chk::Point| {
                Rect::new(all.left.min(at.x), all.top.min(at.y), all.right.max(at.x), all.bottom.max(at.y))
            };
            let all = spots.fold(Rect::new(i32::MAX, i32::MAX, 0, 0), enclose);
            let name = format!("Patrol {}", index + 1);
            let from = self.spot(&name, all.center(), (all.width().max(all.height()) / TILE + 2).max(2) as u32)?;
            let to = self.location(to)?;
            let walkers = group.squads.iter().filter(|squad| squad.unit.is(UnitTraits::MEN));
            let orders = walkers.map(|squad| {
                Action::order(self.plan.names.sides.player(squad.side), squad.unit, from, to, Order::PATROL)
            });
            self.once(&name, vec![Condition::Always], orders.collect())?;
        }
        Ok(())
    }
}
