//! From a lowered program to the map's triggers, beside those of the base map and the author's own.
//!
//! The author's triggers are added last, since they use the program's names. But they bear on the program: they may use a
//! switch by its number, or hasten the trigger cycles. So everything is first tried on a copy of the map.

use std::collections::BTreeSet;

use star_edit_chk::{Player, SlotType, SwitchId, TriggerList, UnitType};
use star_edit_map::{Editor, Map};
use star_edit_triggers::table::Value;
use star_edit_triggers::{Action, Group, Trigger};

use crate::compile::{Failure, Job};
use crate::diagnostic::{Fault, Problem, Severity};
use crate::logic::{self, Allocation, Emitted, Program};
use crate::own_triggers;
use crate::plan::{SideId, Sides};

/// What the triggers that are not generated do.
#[derive(Default)]
pub(crate) struct Foreign {
    switches: BTreeSet<SwitchId>,
    /// Switches and unit types that the program must keep clear of, since they may be used by number.
    reserved_switches: Vec<SwitchId>,
    reserved_types: Vec<UnitType>,
    hastens_cycles: bool,
    /// Those who wait, or can be defeated.
    busy: BTreeSet<Player>,
}

impl Foreign {
    fn of(map: &Map, rehearsed: Option<&Allocation>) -> Self {
        let scenario = map.scenario();
        let is_programs = |switch| rehearsed.is_some_and(|allocation| allocation.holds_switch(switch));
        // A counter with a name of the author's is found again by that name.
        let may_clash = |unit: UnitType| {
            unit.is_type()
                && (map.unit_name(unit).is_none() || rehearsed.is_some_and(|allocation| allocation.holds_type(unit)))
        };
        let named = (0..SwitchId::COUNT as u32).map(SwitchId).filter(|&switch| scenario.switch_name(switch).is_some());
        let mut foreign = Self { switches: named.filter(|&switch| !is_programs(switch)).collect(), ..Self::default() };
        for trigger in scenario.triggers().iter().map(Trigger::<Action>::meaning_of) {
            for value in trigger.values() {
                match value {
                    Value::Switch(switch) => {
                        let is_new = foreign.switches.insert(switch);
                        if is_new {
                            foreign.reserved_switches.push(switch);
                        }
                    }
                    Value::Unit(unit) if may_clash(unit) && !foreign.reserved_types.contains(&unit) => {
                        foreign.reserved_types.push(unit)
                    }
                    _ => {}
                }
            }
            let has = |is_meant: fn(Action) -> bool| {
                trigger.actions.iter().any(|entry| !entry.disabled && is_meant(entry.kind))
            };
            let waits = has(|action| matches!(action, Action::Wait { .. }));
            foreign.hastens_cycles |= waits && trigger.is_preserved();
            if waits || has(|action| action == Action::Defeat) {
                let runs = |&player: &Player| {
                    let groups =
                        [Some(player.into()), Some(Group::ALL_PLAYERS), scenario.force_of(player).map(Group::from)];
                    groups.iter().flatten().any(|group| trigger.owners.contains(group))
                };
                foreign.busy.extend(Player::slots().filter(runs));
            }
        }
        foreign
    }
}

impl Job<'_> {
    /// Fails with the faults of the author's triggers.
    pub(crate) fn rehearse(self, program: &Program, map: &Map) -> Result<Foreign, Vec<Problem>> {
        let of_base_map = Foreign::of(map, None);
        if self.mission.own_triggers.is_empty() {
            return Ok(of_base_map);
        }
        let mut copy = map.clone();
        let edited = copy.try_edit(|editor| {
            // Half of the switches are kept free, since it is not known yet how many the author needs.
            let kept_free = of_base_map.switches.len().max(SwitchId::COUNT / 2);
            let allocation =
                logic::allocate(program, editor, kept_free).map_err(|problem| Failure::Problems(vec![problem]))?;
            own_triggers::append(editor, &self.campaign.sources, &self.mission.own_triggers)
                .map_err(Failure::Problems)?;
            Ok(allocation)
        });
        match edited {
            Ok(edited) => Ok(Foreign::of(&copy, Some(&edited.value))),
            Err(Failure::Problems(problems)) => Err(problems),
            Err(Failure::Map(error)) => Err(vec![Fault::new(error).at(self.map_span())]),
        }
    }

    /// Adds the program's triggers, and then the author's.
    pub(crate) fn add_triggers(
        self,
        mut program: Program,
        foreign: &Foreign,
        sides: &Sides,
        editor: &mut Editor<'_>,
        notes: &mut Vec<Problem>,
    ) -> Result<Emitted, Vec<Problem>> {
        let title = self.mission.keys.title.span;
        let mut computers: Vec<Player> =
            sides.playing().filter(|&side| sides[side].is_computer()).map(|side| sides.player(side)).collect();
        computers.sort_by_key(|computer| foreign.busy.contains(computer));
        let director = (sides.humans() > 1 && !computers.is_empty()).then(|| computers.remove(0));

        if let Some(span) = program.first_timer()
            && (foreign.hastens_cycles || program.needs_metronome())
        {
            let idle_computer = computers.into_iter().find(|computer| !foreign.busy.contains(computer));
            match idle_computer.or_else(|| seat_timekeeper(editor)) {
                Some(timekeeper) => program.add_metronome(timekeeper, title),
                None => {
                    let fault =
                        Fault::new("this time runs too fast, since waits hasten the trigger cycles that it counts");
                    let fault = fault.help("leave a player slot free, or one computer without waits, to keep the time");
                    notes.push(fault.at(span).found_by(Severity::Warning, "fast-clock"));
                }
            }
        }
        program.clear_passing_flags(title);
        if let Some(director) = director {
            program.relay(director, sides.group(SideId::PLAYER));
        }
        notes.extend(program.namesakes().map(|problem| problem.found_by(Severity::Warning, "generated-switch")));

        foreign.reserved_switches.iter().for_each(|&switch| editor.reserve_switch(switch));
        foreign.reserved_types.iter().for_each(|&unit| editor.reserve_unit_type(unit));
        let allocation = logic::allocate(&program, editor, foreign.switches.len()).map_err(|problem| vec![problem])?;
        let first = editor.scenario().triggers().len();
        let mut emitted = logic::emit(&program, &allocation, first)?;
        editor
            .splice_triggers(TriggerList::Triggers, first..first, &emitted.records)
            .map_err(|error| vec![Fault::new(error).at(self.map_span())])?;
        emitted.spans.extend(own_triggers::append(editor, &self.campaign.sources, &self.mission.own_triggers)?);
        Ok(emitted)
    }
}

/// Opens the last free slot for a neutral player, who runs triggers but is nobody's opponent.
fn seat_timekeeper(editor: &mut Editor<'_>) -> Option<Player> {
    let free = Player::slots().rev().find(|&player| editor.scenario().slot_type(player) == SlotType::INACTIVE)?;
    editor.set_slot_type(free, SlotType::NEUTRAL).ok()?;
    Some(free)
}
