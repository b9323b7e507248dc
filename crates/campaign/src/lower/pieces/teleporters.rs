//! Teleporters. Each human runs its own rules, so that only the traveller's view moves.

use star_edit_chk::Player;

use crate::logic::{Check, Effect, Flag, FlagKind, Quantity, Selection};
use crate::lower::Lowerer;
use crate::lower::flags::FlagKey;
use crate::lower::routes::Event;
use crate::phrase::forms;
use crate::plan::{PlaceId, SideId, Teleporter};

/// One direction of a teleporter, for one human.
struct Passage {
    human: Player,
    from: PlaceId,
    to: PlaceId,
    checks: Vec<Check>,
    /// Keeps those who arrive from being sent straight back.
    has_arrived: Option<Flag>,
}

impl Lowerer<'_> {
    pub(super) fn teleporter(&mut self, index: usize, gate: &[Check]) {
        let teleporter = &self.plan.teleporters[index];
        let Teleporter { from, to, .. } = *teleporter;
        self.warn_if_occupied(from, teleporter.users, teleporter.span);
        if teleporter.is_both_ways {
            self.warn_if_occupied(to, teleporter.users, teleporter.span);
        }
        for human in self.plan.names.sides.players(SideId::PLAYER) {
            if !teleporter.is_both_ways {
                self.passage(index, Passage { human, from, to, checks: gate.to_vec(), has_arrived: None });
                continue;
            }
            let came_out_at_to = self.arrivals_on_pad(teleporter, to, human);
            let came_out_at_from = self.arrivals_on_pad(teleporter, from, human);
            for (from, to, here, there) in
                [(from, to, came_out_at_from, came_out_at_to), (to, from, came_out_at_to, came_out_at_from)]
            {
                let checks = [gate, &[Check::IsClear(here)]].concat();
                self.passage(index, Passage { human, from, to, checks, has_arrived: Some(there) });
            }
        }
    }

    /// A flag that is cleared once the human's units have left a pad.
    fn arrivals_on_pad(&mut self, teleporter: &Teleporter, pad: PlaceId, human: Player) -> Flag {
        let label = format!("{human} has come out at {}", self.plan.names.places[pad].name);
        let flag = self.program.flag(FlagKind::Generated, &label, teleporter.span);
        let area = self.place(pad);
        self.clear_when_empty(flag, human, teleporter.users, area, &label, teleporter.span);
        flag
    }

    fn passage(&mut self, index: usize, passage: Passage) {
        let Teleporter { span, users, .. } = self.plan.teleporters[index];
        let Passage { human, .. } = passage;
        let label = format!("Teleporter {}", index + 1);
        let pad = self.place(passage.from);
        let exit = self.arrivals_at(passage.to, span);
        let mut moves: Vec<Effect> = forms(users)
            .into_iter()
            .map(|unit| Effect::Teleport(Selection::all(human.into(), unit, pad), exit))
            .collect();
        moves.extend(passage.has_arrived.map(Effect::Set));
        // Moving the view takes the timer that scenes wait with, so it is left out while one plays.
        let look = [self.set(FlagKey::Playing), Effect::Camera(exit), self.clear(FlagKey::Playing)];
        let is_quiet = self.is_clear(FlagKey::Playing);
        let is_busy = self.is_set(FlagKey::Playing);
        for unit in forms(users) {
            let is_on_pad = Quantity::UnitsAt(human.into(), unit, pad).at_least(1);
            for (scenes, effects) in [(is_busy, moves.clone()), (is_quiet, [moves.as_slice(), &look].concat())] {
                let checks = [passage.checks.as_slice(), &[scenes, is_on_pad]].concat();
                let rule = self.program.rule(&label, span, checks, effects).repeating().run_by(human);
                rule.is_choice = true;
                if scenes == is_quiet {
                    self.events.entry(Event::Teleporter(index)).or_insert(rule.id);
                }
            }
        }
    }
}
