//! Trying a compiled mission out: lint, and the search for its endings and for everything else that it should play.
//!
//! Lint and the search speak of triggers. Here their answers are put at the author's lines and into the author's words.

mod causes;
mod conditions;
mod endings;
mod findings;
mod parts;

use std::ops::ControlFlow;

use star_edit_chk::Player;
use star_edit_chk::dialect::abridge;
use star_edit_map::Map;
use star_edit_playtest::{Cause, Search, SearchOptions, Simulator};
use star_edit_terrain::Terrain;
use star_edit_triggers::clock::{FRAME_MS, FRAMES_PER_GAME_SECOND};

use crate::compile::Compiled;
use crate::diagnostic::{Fault, Problem};
use crate::phrase::Time;
use crate::source::{Source, Span};
use crate::{Mission, Severity};

/// The rule of a victory or defeat to which no play leads.
const ENDING_NOT_REACHED: &str = "ending-not-reached";
/// The rule of a scene, goal, reward, wave or phase that no play brings about.
const NEVER_PLAYS: &str = "never-plays";
/// The most letters of the author's text that a message repeats.
const QUOTE_LETTERS: usize = 60;
/// The game second at which Player 1 leaves, to see whether the others can win: before the search's first move.
const DEPARTURE_SECOND: u32 = 3;

pub(crate) struct Trial<'a> {
    pub map: &'a Map,
    pub terrain: &'a Terrain,
    pub compiled: &'a Compiled,
    pub sources: &'a [Source],
}

/// Who plays in the games of one search.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Party {
    Everyone,
    Only(u32),
    WithoutPlayer1,
}

impl Trial<'_> {
    /// Lints and searches the mission, and fills in its endings. Also returns the search in which every human plays.
    pub(crate) fn run(&self, cancelled: &dyn Fn() -> bool, built: &mut Mission) -> (Vec<Problem>, Option<Search>) {
        let simulator = Simulator::with_terrain(self.map.scenario(), self.terrain);
        let mut problems: Vec<Problem> = Vec::new();
        let mut with_everyone = None;
        for party in self.parties() {
            let watch = |_| if cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
            let search = match simulator.search_watched(&self.search_options(party), watch) {
                Ok(search) => search,
                Err(error) => {
                    let fault = Fault::new(format!("the mission could not be played: {error}"));
                    problems.push(fault.at(self.compiled.source_map.mission));
                    break;
                }
            };
            let verdicts = Verdicts { trial: self, simulator: &simulator, search: &search, party };
            let mut found = verdicts.problems();
            found.retain(|new| problems.iter().all(|told| (told.span, &told.rule) != (new.span, &new.rule)));
            problems.append(&mut found);
            if party == Party::Everyone {
                built.idle = Some(search.idle.outcome);
                built.endings = verdicts.endings();
                with_everyone = Some(search);
            }
            if has_error(&problems) {
                break;
            }
        }
        let findings = self.lint(&problems);
        ([findings, problems].concat(), with_everyone)
    }

    fn parties(&self) -> Vec<Party> {
        let humans = self.compiled.plan.names.sides.humans();
        let mut parties = vec![Party::Everyone];
        parties.extend((1..humans).map(Party::Only));
        if humans > 1 {
            parties.push(Party::WithoutPlayer1);
        }
        parties
    }

    /// Tells the search what to look for, and all that the compiler knows of the way there.
    fn search_options(&self, party: Party) -> SearchOptions {
        let Compiled { plan, routes, plumbing, .. } = self.compiled;
        let mut options = SearchOptions::default().with_plumbing(plumbing.iter().copied());
        for route in routes {
            options = options.with_route(route.target, route.waypoints.iter().copied());
        }
        let humans = match party {
            Party::Everyone => plan.names.sides.humans(),
            Party::Only(humans) => humans,
            Party::WithoutPlayer1 => return options.with_departure(Player::PLAYER_1, DEPARTURE_SECOND),
        };
        options.with_party_size(humans as usize).with_milestones(self.searched_parts().map(|part| part.trigger))
    }

    /// The author's text at a span, in backticks.
    fn quote(&self, span: Span) -> String {
        let text = self.sources[span.file].text.get(span.start..span.end).unwrap_or_default();
        let first_line = text.trim_matches(['"', '\'']).trim().lines().next().unwrap_or_default();
        format!("`{}`", abridge(first_line, QUOTE_LETTERS))
    }

    fn line(&self, span: Span) -> usize {
        self.sources[span.file].line_at(span.start).0
    }
}

/// What one search has found of a mission.
struct Verdicts<'a> {
    trial: &'a Trial<'a>,
    simulator: &'a Simulator<'a>,
    search: &'a Search,
    party: Party,
}

impl Verdicts<'_> {
    fn problems(&self) -> Vec<Problem> {
        let mut problems = self.missed_endings();
        // While an ending is out of reach, whatever lies on the way to it is too, and for the same reason.
        if !has_error(&problems) {
            let mut parts = self.missed_parts();
            // The last phase and the victory have the same words.
            parts.retain(|part| problems.iter().all(|ending| ending.span != part.span));
            problems.append(&mut parts);
        }
        if self.party == Party::Everyone {
            problems.extend(self.phases_won_at_once());
            if problems.is_empty() {
                problems.extend(self.dead_branches());
            }
        }
        let circumstance = match self.party {
            Party::Everyone => return problems,
            Party::Only(1) => "with one human".to_owned(),
            Party::Only(humans) => format!("with {humans} humans"),
            Party::WithoutPlayer1 => "if the first human leaves".to_owned(),
        };
        for problem in &mut problems {
            problem.fault.message = format!("{circumstance}, {}", problem.fault.message);
        }
        problems
    }

    /// Whether a miss says more of the search than of the mission: nothing was seen to stand in the way, and either the
    /// work ran out or the compiler knows that the variables allow it.
    fn is_inconclusive(&self, trigger: usize, cause: Option<&Cause>) -> bool {
        match cause {
            Some(Cause::Impossible | Cause::Unmet { refusal: Some(_), .. }) => false,
            Some(Cause::NotTried | Cause::Eud) => true,
            _ => self.variables_allow(trigger) == Some(true) || self.search.out_of_work,
        }
    }
}

fn has_error(problems: &[Problem]) -> bool {
    problems.iter().any(|problem| problem.severity == Severity::Error)
}

/// A time on the game's clock as authors write it: in real time, to the second.
fn real_time(game_seconds: f64) -> Time {
    let ms = game_seconds * f64::from(FRAMES_PER_GAME_SECOND * FRAME_MS);
    Time::real((ms / 1000.0).round().max(1.0) as u32 * 1000)
}
