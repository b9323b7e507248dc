//! Alliances, resources, patrols and town scripts.

use star_edit_chk::{Player, Point, Race, Rect, TILE, UnitTraits};
use star_edit_triggers::{Action, AiScript, Alliance, Modifier, Order, Resource};

use super::flags::FlagKey;
use super::{Lowerer, Result};
use crate::diagnostic::Fault;
use crate::logic::{Check, Effect, Selection};
use crate::phrase::Step;
use crate::plan::{Ai, Role, SideId};
use crate::source::Span;

/// The side of the area in which a town script looks for its buildings.
const TOWN_TILES: u32 = 16;

fn vision(of: Player, is_shared: bool) -> Effect {
    Effect::Plain(Action::run_ai_script(AiScript([if is_shared { b'+' } else { b'-' }, b'V', b'i', b'0' + of.0])))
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

/// The minerals and the gas that a town starts with. The campaign scripts spend faster than a small base mines, and
/// Blizzard's own missions give them from 1,000 upwards.
fn funds(ai: Ai) -> u32 {
    match ai {
        Ai::None => 0,
        Ai::Guard => 1000,
        Ai::Easy => 2000,
        Ai::Medium => 4000,
        Ai::Hard => 6000,
        Ai::Insane => 10_000,
    }
}

impl Lowerer<'_> {
    fn computers(&self) -> Vec<SideId> {
        let sides = &self.plan.names.sides;
        sides.playing().filter(|&side| sides[side].is_computer()).collect()
    }

    /// Every mission has one.
    pub(super) fn any_computer(&self) -> SideId {
        self.computers().first().copied().unwrap_or(SideId::ENEMY)
    }

    /// Sets the stance of whoever runs the rule.
    fn stance(&self, towards: SideId, is_friendly: bool) -> Effect {
        let alliance = if is_friendly { Alliance::ALLY } else { Alliance::ENEMY };
        Effect::Plain(Action::set_alliance_status(self.group(towards), alliance))
    }

    fn have_a_feud(&self, one: SideId, other: SideId) -> bool {
        let sides = &self.plan.names.sides;
        sides[one].fights.contains(&other) || sides[other].fights.contains(&one)
    }

    pub(super) fn player_setup(&self) -> Vec<Effect> {
        let sides = &self.plan.names.sides;
        let mut effects = Vec::new();
        for (amount, kind) in self.plan.resources.amounts() {
            effects.push(Effect::stock(self.party(), Modifier::SET_TO, amount, kind));
        }
        for ally in self.computers().into_iter().filter(|&side| sides[side].role == Role::Ally) {
            effects.extend([self.stance(ally, true), vision(sides.player(ally), true)]);
        }
        effects
    }

    pub(super) fn sides(&mut self) {
        self.alliances();
        self.towns();
        self.garrisons();
        self.turncoats();
        self.patrols();
    }

    fn alliances(&mut self) {
        let sides = &self.plan.names.sides;
        for side in self.computers() {
            let mut effects = Vec::new();
            if sides[side].role == Role::Ally {
                effects.push(self.stance(SideId::PLAYER, true));
            }
            // Computers begin as each other's allies, whatever their forces.
            for other in self.computers() {
                if other != side && (sides[side].role != sides[other].role || self.have_a_feud(side, other)) {
                    effects.push(self.stance(other, false));
                }
            }
            if !effects.is_empty() {
                let comment = format!("Alliances of {}", sides[side].title());
                self.program.rule(&comment, sides[side].span, [Check::Always], effects).run_by(sides.player(side));
            }
        }
    }

    fn towns(&mut self) {
        let sides = &self.plan.names.sides;
        let mut towns: Vec<_> = self.plan.towns.iter().enumerate().collect();
        // A main script takes every building of its side that no smaller town has claimed, so it comes last.
        towns.sort_by_key(|&(index, _)| self.stage.town_ai(index) > Ai::Guard);
        for (index, town) in towns {
            let Some(script) = town_script(sides.race(town.side), self.stage.town_ai(index)) else { continue };
            let number = index + 1;
            let hall = self.stage.halls[index];
            let label = format!("Town {number}: {}", sides[town.side].title());
            let effects = [
                Effect::stock(self.group(town.side), Modifier::ADD, funds(town.ai), Resource::ORE_AND_GAS),
                Effect::RunScript(script, self.square(&label, hall, TOWN_TILES, town.span)),
            ];
            self.program.rule(&label, town.span, [Check::Always], effects).run_by(sides.player(town.side));
        }
    }

    fn turncoats(&mut self) {
        let sides = &self.plan.names.sides;
        let mut seen = Vec::new();
        for step in self.plan.steps() {
            let Step::Turn(side, role) = step.value else { continue };
            let turns_back = |other: &Step| matches!(*other, Step::Turn(same, back) if same == side && back != role);
            let is_first = !seen.contains(&(side, role));
            let mut repeating = self.plan.scenes.iter().filter(|scene| scene.repeats);
            let repeats = repeating.any(|scene| Step::flattened(&scene.steps).iter().any(|it| it.span == step.span));
            if (!is_first || repeats) && self.plan.steps().any(|other| turns_back(other)) {
                self.notes.add(Fault::new("a side can turn each way only once"), step.span);
            }
            if is_first && sides[side].is_computer() {
                self.reactions(side, role, step.span);
                seen.push((side, role));
            }
        }
    }

    /// Each computer has to change its own stance when a side turns.
    fn reactions(&mut self, turning: SideId, role: Role, span: Span) {
        let sides = &self.plan.names.sides;
        let comment = self.label(&FlagKey::Turned(turning, role));
        let has_turned = self.is_set(FlagKey::Turned(turning, role));
        let mut own = vec![self.stance(SideId::PLAYER, role == Role::Ally)];
        for other in self.computers().into_iter().filter(|&side| side != turning) {
            let is_friend = sides[other].role == role && !self.have_a_feud(other, turning);
            own.push(self.stance(other, is_friend));
            let reaction = self.stance(turning, is_friend);
            self.program.rule(&comment, span, [has_turned], [reaction]).run_by(sides.player(other));
        }
        self.program.rule(&comment, span, [has_turned], own).run_by(sides.player(turning));
    }

    /// The player's half of a change of sides.
    pub(super) fn turn(&mut self, side: SideId, role: Role) -> Result<Vec<Effect>> {
        let sides = &self.plan.names.sides;
        if !sides[side].is_computer() {
            let fault = Fault::new(format!("`{}` cannot change its stance", sides[side].name));
            return Err(fault.help("only an enemy or an ally can"));
        }
        let is_friend = role == Role::Ally;
        let mut effects = vec![self.set(FlagKey::Turned(side, role))];
        let former = if is_friend { Role::Enemy } else { Role::Ally };
        if self.turns(side, former) {
            effects.push(self.clear(FlagKey::Turned(side, former)));
        }
        effects.extend([self.stance(side, is_friend), vision(sides.player(side), is_friend)]);
        Ok(effects)
    }

    fn patrols(&mut self) {
        for (index, group) in self.plan.groups.iter().enumerate() {
            let Some(to) = group.patrol else { continue };
            let members = self.stage.placed.iter().filter(|placed| placed.group == Some(index));
            let enclose = |all: Rect, at: Point| {
                Rect::new(all.left.min(at.x), all.top.min(at.y), all.right.max(at.x), all.bottom.max(at.y))
            };
            let all = members.map(|placed| placed.object.position).fold(Rect::new(i32::MAX, i32::MAX, 0, 0), enclose);
            let label = format!("Patrol {}", index + 1);
            let tiles = (all.width().max(all.height()) / TILE + 2).max(2) as u32;
            let from = self.square(&label, all.center(), tiles, group.span);
            let to = self.place(to);
            let mut orders = Vec::new();
            for squad in group.squads.iter().filter(|squad| squad.unit.is(UnitTraits::MEN)) {
                orders.push(Effect::Order(Selection::all(self.group(squad.side), squad.unit, from), Order::PATROL, to));
            }
            self.program.rule(&label, group.span, [Check::Always], orders);
        }
    }
}
