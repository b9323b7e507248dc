//! Phases, goals and endings, and keeping the player told of them.

use star_edit_chk::{LocationId, UnitType};
use star_edit_triggers::{Action, Condition, Modifier, Resource, State};

use super::{Emitter, Exit, HUMAN, LOST, Result, STARTED, WON};
use crate::diagnostic::Fault;
use crate::phrase::{Leaning, Test, Time};
use crate::plan::{Objective, Scope, SideId};
use crate::source::Spanned;

/// The most optional goals in one phase. Each doubles the number of objective lists.
pub const MAX_OPTIONAL_GOALS: usize = 5;

const CHANGED: &str = "Objectives changed";
pub(super) const DEBRIEFED: &str = "Debrief over";

pub(super) fn met(goal: usize) -> String {
    format!("Goal {} met", goal + 1)
}

pub(crate) fn objective_list(objectives: &[String]) -> String {
    objectives.iter().map(|objective| format!("- {objective}")).collect::<Vec<_>>().join("\n")
}

fn open(goal: usize) -> String {
    format!("Goal {} open", goal + 1)
}

impl Emitter<'_, '_> {
    pub(super) fn opening(&mut self) -> Result<()> {
        let mut actions = self.player_setup()?;
        actions.extend(self.begin(0, String::new())?);
        self.once("Start of the mission", vec![Condition::Always], actions)
    }

    /// The actions that begin a phase, shown after the text `news`.
    fn begin(&mut self, phase: usize, mut news: String) -> Result<Vec<Action>> {
        let span = self.span;
        let mut actions = vec![self.set(&self.begun(phase))?, self.set(CHANGED)?];
        actions.extend(self.countdown(phase)?.map(|seconds| Action::set_countdown_timer(Modifier::SET_TO, seconds)));
        let goal = &self.plan.phases[phase];
        self.span = goal.test.span;
        if let Test::Gather(stock) = goal.test.value {
            if stock.minerals <= self.plan.resources.minerals && stock.gas <= self.plan.resources.gas {
                return Err(
                    Fault::new("the player has this much from the start").help("ask for more, or lower `resources`")
                );
            }
            let (label, amount, kind) = if stock.minerals > 0 {
                ("minerals", stock.minerals, Resource::ORE)
            } else {
                ("gas", stock.gas, Resource::GAS)
            };
            actions.push(Action::leaderboard_goal_resources(self.text(label)?, amount, kind));
            actions.push(Action::leaderboard_computer_players(State::DISABLE));
        }
        news += &format!("<03>{}: <04>{}", if phase == 0 { "Objective" } else { "New objective" }, goal.text);
        let mut pings = vec![self.ping(&format!("Phase {}", phase + 1), goal)?];
        for (number, goal) in self.plan.goals.iter().enumerate() {
            if goal.reveal.is_none() && goal.objective.scope.unwrap_or(0) == phase {
                self.span = goal.objective.test.span;
                news += &format!("\n<03>Optional: <04>{}", goal.objective.text);
                actions.push(self.set(&open(number))?);
                pings.push(self.ping(&format!("Goal {}", number + 1), &goal.objective)?);
            }
        }
        self.span = span;
        pings.dedup();
        actions.push(self.show(&news)?);
        Ok([actions, pings].concat())
    }

    /// What the game's one countdown is set to when a phase begins, if it is touched at all.
    fn countdown(&mut self, phase: usize) -> Result<Option<u32>> {
        let plan = self.plan;
        let objectives = plan.phases.iter().chain(&plan.defeats).chain(plan.goals.iter().map(|goal| &goal.objective));
        let tests =
            (objectives.map(|it| (&it.test, it.scope)).chain(plan.scenes.iter().map(|it| (&it.when, it.scope))))
                .chain(plan.goals.iter().filter_map(|it| Some((it.reveal.as_ref()?, it.objective.scope))))
                .chain(plan.waves.iter().flat_map(|it| it.when.iter().chain(&it.until).map(|test| (test, it.scope))));
        let mut timers: Vec<(Scope, Spanned<Time>)> = Vec::new();
        for (test, scope) in tests {
            let times = test
                .leaves()
                .into_iter()
                .filter_map(|leaf| if let Test::Timer(time) = leaf { Some(*time) } else { None });
            timers.extend(times.map(|time| (scope.or((plan.phases.len() == 1).then_some(0)), test.span.holding(time))));
        }
        let mut running = timers.iter().filter(|(scope, _)| scope.is_none_or(|own| own == phase));
        let Some((scope, time)) = running.next() else {
            return Ok(timers.iter().any(|(scope, _)| scope.is_some_and(|own| own + 1 == phase)).then_some(0));
        };
        if let Some((_, other)) = running.find(|(own, other)| (own, other.value) != (scope, time.value)) {
            self.span = other.span;
            return Err(Fault::new("the game has one countdown, and it is in use here")
                .help("write `after TIME`, which needs none"));
        }
        Ok((scope.is_some() || phase == 0).then(|| time.game_seconds().max(1)))
    }

    fn ping(&mut self, name: &str, objective: &Objective) -> Result<Action> {
        let leaf = objective.test.leaves().into_iter().next().filter(|_| !objective.secret);
        let point = match leaf {
            Some(Test::Reach(_, place) | Test::Hold(place, _)) => {
                return Ok(Action::minimap_ping(self.location(*place)?));
            }
            Some(Test::Gone(whos, leaning)) => whos.first().and_then(|who| self.whereabouts(who, *leaning)),
            Some(Test::Rescue(whos)) => whos.first().and_then(|who| self.captives_at(who)),
            _ => None,
        };
        let location = match point {
            Some(point) => self.spot(name, point, 2)?,
            None => self.spot("Home", self.stage.home(SideId::PLAYER), 2)?,
        };
        Ok(Action::minimap_ping(location))
    }

    fn captives_at(&self, who: &crate::phrase::Who) -> Option<star_edit_chk::Point> {
        let sides = &self.plan.names.sides;
        let mut captive_sides = sides.playing().filter(|&side| sides[side].role == crate::plan::Role::Captive);
        let theirs = |side| crate::phrase::Who { owner: crate::phrase::Owner::Side(side), ..who.clone() };
        captive_sides.find_map(|side| self.whereabouts(&theirs(side), Leaning::Friendly))
    }

    pub(super) fn defeats(&mut self) -> Result<()> {
        for (number, defeat) in self.plan.defeats.iter().enumerate() {
            self.span = defeat.test.span;
            let name = format!("Defeat {}", number + 1);
            let mut conditions = self.conditions(&name, &defeat.test, defeat.scope)?;
            conditions.insert(1, self.is_clear(WON)?);
            let actions = vec![
                self.set(LOST)?,
                self.show(&format!("<06>Objective failed: <04>{}", defeat.text))?,
                Action::Defeat,
            ];
            self.exit(&defeat.text);
            self.once(&format!("{name}: {}", defeat.text), conditions, actions)?;
        }
        Ok(())
    }

    fn exit(&mut self, text: &str) {
        self.written.exits.push(Exit { trigger: self.written.records.len(), text: text.to_owned(), span: self.span });
    }

    pub(super) fn goals(&mut self) -> Result<()> {
        for (number, goal) in self.plan.goals.iter().enumerate() {
            let (name, Objective { test, text, scope, .. }) = (format!("Goal {}", number + 1), &goal.objective);
            if let Some(reveal) = &goal.reveal {
                self.span = reveal.span;
                let conditions = self.conditions(&format!("{name}'s cue"), reveal, *scope)?;
                let news = self.show(&format!("<03>New optional objective: <04>{text}"))?;
                let actions =
                    vec![self.set(&open(number))?, self.set(CHANGED)?, news, self.ping(&name, &goal.objective)?];
                self.once(&format!("{name} is revealed"), conditions, actions)?;
            }
            self.span = test.span;
            let conditions = [vec![self.is_set(&open(number))?], self.conditions(&name, test, *scope)?].concat();
            let news = self.show(&format!("<07>Objective complete: <04>{text}"))?;
            let actions = vec![self.clear(&open(number))?, self.set(&met(number))?, self.set(CHANGED)?, news];
            self.once(&format!("{name}: {text}"), conditions, actions)?;
        }
        Ok(())
    }

    pub(super) fn phases(&mut self) -> Result<()> {
        for (phase, goal) in self.plan.phases.iter().enumerate() {
            self.span = goal.test.span;
            let name = format!("Phase {}", phase + 1);
            let mut conditions = self.conditions(&name, &goal.test, Some(phase))?;
            if !self.plan.defeats.is_empty() {
                conditions.insert(2, self.is_clear(LOST)?);
            }
            let news = format!("<07>Objective complete: <04>{}", goal.text);
            let actions = match phase + 1 < self.plan.phases.len() {
                true => self.begin(phase + 1, news + "\n")?,
                false => vec![
                    self.set(WON)?,
                    self.show(&news)?,
                    Action::set_invincibility(HUMAN, UnitType::ANY_UNIT, LocationId::ANYWHERE, State::ENABLE),
                ],
            };
            self.once(&format!("{name}: {}", goal.text), conditions, actions)?;
        }
        Ok(())
    }

    /// The game takes the list of objectives only as a whole, so there is a trigger for each list that can occur.
    pub(super) fn objective_lists(&mut self) -> Result<()> {
        for phase in 0..self.plan.phases.len() {
            let goals: Vec<_> =
                self.plan.goals.iter().enumerate().filter(|(_, goal)| goal.objective.holds_in(phase)).collect();
            if let Some((_, extra)) = goals.get(MAX_OPTIONAL_GOALS) {
                self.span = extra.objective.test.span;
                let fault = Fault::new(format!("a phase can have {MAX_OPTIONAL_GOALS} optional goals"));
                return Err(fault.help("move some into a phase of their own, or make them scenes"));
            }
            for open_ones in 0..1_usize << goals.len() {
                let is_open = |position: usize| open_ones >> position & 1 == 1;
                let mut conditions = [vec![self.is_set(CHANGED)?], self.during(Some(phase))?].concat();
                for (position, (number, _)) in goals.iter().enumerate() {
                    conditions.push(if is_open(position) {
                        self.is_set(&open(*number))?
                    } else {
                        self.is_clear(&open(*number))?
                    });
                }
                let listed =
                    goals.iter().enumerate().filter(|(position, _)| is_open(*position)).map(|(_, (_, goal))| *goal);
                let list = objective_list(&self.plan.objectives_in(phase, listed));
                let actions = vec![Action::set_mission_objectives(self.text(&list)?), self.clear(CHANGED)?];
                self.repeated("List of objectives", conditions, actions)?;
            }
        }
        Ok(())
    }

    /// The next mission is named here and nowhere else, since the game would go on to it after a defeat too.
    pub(super) fn victory(&mut self, next: Option<&str>) -> Result<()> {
        let Some(last) = self.plan.phases.last() else { return Ok(()) };
        self.span = last.test.span;
        let mut conditions = vec![self.is_set(STARTED)?, self.is_set(WON)?];
        if !self.plan.debrief.is_empty() {
            conditions.push(self.is_set(DEBRIEFED)?);
        }
        let next = next.map(|file| self.text(file)).transpose()?.map(Action::set_next_scenario);
        self.exit(&self.plan.phases.iter().map(|phase| phase.text.as_str()).collect::<Vec<_>>().join(" Then: "));
        self.once("Victory", conditions, next.into_iter().chain([Action::Victory]).collect())
    }
}
