//! What builds, but will not do in the game what its author is likely to expect.

use star_edit_chk::UnitTraits;

use super::{Plan, SideId, Wave};
use crate::diagnostic::{Fault, Problem, Severity};
use crate::phrase::Test;

impl Plan {
    pub(crate) fn warnings(&self) -> Vec<Problem> {
        let mut warnings = self.too_late();
        warnings.extend(self.waves.iter().filter_map(|wave| self.capped(wave)));
        warnings.extend(self.barred_types());
        warnings.extend(self.scene_warnings());
        warnings
    }

    fn capped(&self, wave: &Wave) -> Option<Problem> {
        for number in 0..wave.times.unwrap_or(Wave::FULL_GROWN).min(Wave::FULL_GROWN) {
            if let Some(squad) = wave.attack(number).into_iter().find(|squad| squad.count > u8::MAX.into()) {
                let name = self.names.cast.name_of(squad.unit);
                let fault = Fault::new(format!(
                    "attack {} would have {} of {name}, but gets {}: the most that the game creates at once",
                    number + 1,
                    squad.count,
                    u8::MAX
                ));
                let fault = fault.help("lower `units` or `grow`, or add a second wave from another place");
                return Some(fault.at(wave.span).found_by(Severity::Warning, "wave-capped"));
            }
        }
        None
    }

    /// A character who finds every hero form taken gets the ordinary type, which nobody may train then.
    fn barred_types(&self) -> Vec<Problem> {
        let cast = &self.names.cast;
        let mut warnings = Vec::new();
        for member in &cast.members {
            let Some(body) = member.body.filter(|body| !body.is(UnitTraits::HERO)) else { continue };
            let Some(rival) = body.hero_forms().iter().find_map(|&hero| cast.embodied_as(hero)) else { continue };
            let race = self.names.sides.race(SideId::PLAYER);
            if self.has_town(SideId::PLAYER) && body.facts().is_some_and(|facts| facts.race == race) {
                let fault = Fault::new(format!(
                    "the player cannot train any {body}: {} has its hero form, so {} takes the type itself",
                    *rival.name, *member.name
                ));
                let fault = fault.help("triggers tell characters apart by their unit, so give one of the two another");
                warnings.push(fault.at(member.name.span).found_by(Severity::Warning, "type-taken"));
            }
        }
        warnings
    }

    fn scene_warnings(&self) -> Vec<Problem> {
        let mut warnings = Vec::new();
        for scene in &self.scenes {
            if scene.repeats && stays_true(&scene.when) {
                let fault = Fault::new("this scene plays only once, since its condition stays true for good");
                let fault = fault.help("write `every TIME`, or a condition that can become false again");
                warnings.push(fault.at(scene.when.span).found_by(Severity::Warning, "never-repeats"));
            }
        }
        if self.names.sides.humans() > 1 {
            for span in self.freezes() {
                let fault =
                    Fault::new("a game with several humans cannot be paused, so units fight on during this scene");
                let fault =
                    fault.help("new attacks do wait for its end; `make player army invincible` protects the rest");
                warnings.push(fault.at(span).found_by(Severity::Warning, "no-pause"));
            }
        }
        warnings
    }
}

fn stays_true(test: &Test) -> bool {
    match test {
        Test::All(tests) | Test::Any(tests) => tests.iter().all(stays_true),
        Test::Gone(whos, _) => whos.iter().all(|who| who.count.is_some() && who.member.is_none()),
        Test::Start | Test::After(_) | Test::Timer(_) | Test::Hold(..) | Test::Visit(_) => true,
        Test::Goal(_) | Test::Phase(_) => true,
        _ => false,
    }
}
