//! Whether a mission is fair: the plain cases in every build, and ratings when they are asked for.

mod glossary;
mod memory;

use std::ops::ControlFlow;

use star_edit_balance::{Balance, Rating, Warning};
use star_edit_map::Map;
use star_edit_playtest::{Search, Simulator};
use star_edit_terrain::Terrain;

use self::glossary::Glossary;
pub use self::memory::Ratings;
use crate::compile::Compiled;
use crate::diagnostic::{Fault, Problem, Severity, locate};
use crate::source::Source;
use crate::{Mission, Options};

const OUT_OF_TIME: &str = "there was no time left to rate it; build again, and the rating goes on from here";

/// What is kept of a compiled mission for judging its fights.
pub(crate) struct Contest {
    search: Search,
    glossary: Glossary,
}

impl Contest {
    pub(crate) fn new(map: &Map, compiled: &Compiled, mut search: Search) -> Self {
        // The players go for the mission's own goal, which stands after the other ways to win.
        search.endings.reverse();
        search.endings.sort_by_key(|ending| compiled.exits.iter().all(|exit| exit.trigger != ending.trigger));
        Self { search, glossary: Glossary::new(map, compiled) }
    }

    /// The mission with every seat taken.
    fn players<'s>(&self, simulator: &'s Simulator<'s>) -> Option<star_edit_balance::Mission<'s>> {
        let humans = star_edit_playtest::Roster::human_slots(simulator.scenario());
        let options = star_edit_playtest::Options::default().with_humans(humans.iter());
        star_edit_balance::Mission::with_options(simulator, Some(&self.search), &options).ok()
    }

    pub(crate) fn warnings(&self, map: &Map, terrain: &Terrain) -> Vec<Problem> {
        let simulator = Simulator::with_terrain(map.scenario(), terrain);
        let warnings = self.players(&simulator).map(|mission| mission.warnings()).unwrap_or_default();
        warnings.iter().map(|warning| self.problem(warning)).collect()
    }

    fn problem(&self, warning: &Warning) -> Problem {
        let glossary = &self.glossary;
        let (severity, span) = match *warning {
            Warning::HopelessWave { trigger, .. } => (Severity::Warning, glossary.line_of_trigger(trigger)),
            Warning::NoAnswerToAir { unit, .. } | Warning::NoAnswerToCloak { unit, .. } => {
                (Severity::Warning, glossary.line_of_unit(unit))
            }
            // A stealth mission may be meant that way.
            Warning::BlindEnemy { unit, .. } => (Severity::Note, glossary.line_of_unit(unit)),
            _ => (Severity::Warning, glossary.title),
        };
        Fault::new(warning.describe(glossary)).help(warning.help()).at(span).found_by(severity, warning.rule())
    }

    /// Gives the mission its rating, and warns if nobody wins it.
    pub(crate) fn rate(&self, mission: &mut Mission, sources: &[Source], options: &Options<'_>) {
        let Some(bytes) = &mission.map else { return };
        let known = options.ratings.and_then(|ratings| ratings.recall(bytes));
        let Some(mut balance) = known.or_else(|| self.play(bytes, options)) else {
            mission.balance = Some(Balance::unrated(OUT_OF_TIME));
            return;
        };
        balance.reason = balance.reason.map(|reason| self.glossary.with_cast(reason));
        if let Some(loss) = &balance.lost {
            balance.advice.insert(0, self.glossary.tell(loss, mission, sources));
        }
        if balance.rating == Rating::Hopeless {
            let wave = balance.lost.as_ref().and_then(|loss| loss.wave);
            let span = wave.map_or(self.glossary.title, |wave| self.glossary.line_of_trigger(wave.trigger));
            let fault = Fault::new("no model player wins this mission, not even the expert");
            let problem = fault.help(balance.advice.join(" ")).at(span).found_by(Severity::Warning, "hopeless");
            mission.diagnostics.extend(locate(sources, vec![problem]));
        }
        mission.balance = Some(balance);
    }

    /// `None` if the rating was cut short.
    fn play(&self, bytes: &[u8], options: &Options<'_>) -> Option<Balance> {
        let must_stop = || options.is_cancelled() || options.is_hurried();
        if must_stop() {
            return None;
        }
        let map = Map::open(bytes.to_vec()).ok()?;
        let simulator = Simulator::new(map.scenario());
        let watch = |_, _| if must_stop() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let balance = self.players(&simulator)?.rate(watch).ok()?;
        if let Some(ratings) = options.ratings {
            ratings.keep(bytes, &balance);
        }
        Some(balance)
    }
}
