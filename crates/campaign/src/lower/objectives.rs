//! Phases, goals and endings, and keeping the player told of them.

use star_edit_chk::Point;
use star_edit_triggers::{Action, Modifier, Resource, State};

use super::areas::AreaKey;
use super::flags::FlagKey;
use super::routes::Event;
use super::{Exit, Lowerer, Site};
use crate::diagnostic::Fault;
use crate::logic::{Check, Effect};
use crate::phrase::{Leaning, Owner, Stock, Test, Time, Who};
use crate::plan::{Objective, Role, Scope, SideId};
use crate::source::{Span, Spanned};
use crate::wording::Phrase;

/// The most optional goals in one phase. Each doubles the number of objective lists.
pub const MAX_OPTIONAL_GOALS: usize = 5;

const PING_TILES: u32 = 2;

impl Lowerer<'_> {
    pub(super) fn opening(&mut self) {
        let mut effects = self.player_setup();
        effects.extend(self.begin(0, Vec::new()));
        self.program.rule("Start of the mission", self.input.title, [Check::Always], effects);
    }

    /// The effects that begin a phase. Its objectives are shown after the lines of `news`.
    fn begin(&mut self, phase: usize, mut news: Vec<String>) -> Vec<Effect> {
        let goal = &self.plan.phases[phase];
        let mut effects = vec![self.set(self.begun(phase)), self.set(FlagKey::ObjectivesChanged)];
        if let Some(seconds) = self.countdown(phase) {
            effects.push(Effect::Plain(Action::set_countdown_timer(Modifier::SET_TO, seconds)));
        }
        if let Test::Gather(stock) = goal.test.value {
            effects.extend(self.resource_goal(stock, goal.test.span));
        }
        let heading = if phase == 0 { Phrase::Objective } else { Phrase::NewObjective };
        news.push(self.words.phrase(heading, &[("text", &goal.text)]));
        if phase == 0 {
            news.extend(self.plan.alternatives());
        }
        let mut pings = vec![self.ping(&format!("Phase {}", phase + 1), goal)];
        for (number, optional) in self.plan.goals.iter().enumerate() {
            if optional.reveal.is_none() && optional.objective.scope.unwrap_or(0) == phase {
                news.push(self.words.phrase(Phrase::OptionalObjective, &[("text", &optional.objective.text)]));
                effects.push(self.set(FlagKey::GoalOpen(number)));
                pings.push(self.ping(&format!("Goal {}", number + 1), &optional.objective));
            }
        }
        pings.dedup();
        effects.push(Effect::Show(self.program.text(&news.join("\n"), goal.test.span)));
        effects.extend(pings);
        effects
    }

    /// Shows on the leaderboard how much is still to gather.
    fn resource_goal(&mut self, stock: Stock, span: Span) -> Vec<Effect> {
        if stock.minerals <= self.plan.resources.minerals && stock.gas <= self.plan.resources.gas {
            let fault = Fault::new("the player has this much from the start");
            self.notes.add(fault.help("ask for more, or lower `resources`"), span);
        }
        if self.plan.leaderboard.is_some() {
            return Vec::new();
        }
        let (label, amount, resource) = if stock.minerals > 0 {
            (Phrase::MineralsLabel, stock.minerals, Resource::ORE)
        } else {
            (Phrase::GasLabel, stock.gas, Resource::GAS)
        };
        let label = self.program.text(&self.words.phrase(label, &[]), span);
        vec![
            Effect::ResourceGoal { label, amount, resource },
            Effect::Plain(Action::leaderboard_computer_players(State::DISABLE)),
        ]
    }

    /// What the game's one countdown is set to when a phase begins, if it is touched at all.
    fn countdown(&mut self, phase: usize) -> Option<u32> {
        let mut timers: Vec<(Scope, Spanned<Time>)> = Vec::new();
        for (test, scope) in self.plan.tests() {
            let scope = if self.plan.phases.len() == 1 { Some(0) } else { scope };
            for leaf in test.leaves() {
                if let Test::Timer(time) = leaf {
                    timers.push((scope, test.span.holding(*time)));
                }
            }
        }
        let mut running = timers.iter().filter(|(scope, _)| scope.is_none_or(|own| own == phase));
        let Some((scope, time)) = running.next() else {
            let ran_until_now = timers.iter().any(|(scope, _)| scope.is_some_and(|own| own + 1 == phase));
            return ran_until_now.then_some(0);
        };
        for (_, other) in running.filter(|(own, other)| (own, other.value) != (scope, time.value)) {
            let fault = Fault::new("the game has one countdown, and it is in use here");
            self.notes.add(fault.help("write `after TIME`, which needs none"), other.span);
        }
        (scope.is_some() || phase == 0).then(|| time.game_seconds().max(1))
    }

    fn ping(&mut self, label: &str, objective: &Objective) -> Effect {
        let span = objective.test.span;
        let leaf = if objective.secret { None } else { objective.test.leaves().into_iter().next() };
        let point = match leaf {
            Some(Test::Reach(_, place) | Test::Hold(place, _)) => return Effect::Ping(self.place(*place)),
            Some(Test::Gone(whos, leaning)) => whos.first().and_then(|who| self.whereabouts(who, *leaning)),
            Some(Test::Rescue(whos)) => whos.first().and_then(|who| self.captives_at(who)),
            _ => None,
        };
        Effect::Ping(match point {
            Some(point) => self.square(label, point, PING_TILES, span),
            None => self.shared_square(AreaKey::Home, "Home", self.stage.home(SideId::PLAYER), PING_TILES, span),
        })
    }

    fn captives_at(&self, who: &Who) -> Option<Point> {
        let sides = &self.plan.names.sides;
        let mut captive_sides = sides.playing().filter(|&side| sides[side].role == Role::Captive);
        let theirs = |side| Who { owner: Owner::Side(side), ..who.clone() };
        captive_sides.find_map(|side| self.whereabouts(&theirs(side), Leaning::Friendly))
    }

    pub(super) fn defeats(&mut self) {
        for (number, defeat) in self.plan.defeats.iter().enumerate() {
            let label = format!("Defeat {}", number + 1);
            let span = defeat.test.span;
            let mut gate = self.during(defeat.scope);
            gate.push(self.is_clear(FlagKey::Won));
            let site = Site { is_defeat: true, ..Site::new(&label, span, defeat.scope) };
            let checks = self.checks(&defeat.test, site, gate);
            let effects = [
                self.set(FlagKey::Lost),
                self.show(Phrase::ObjectiveFailed, &[("text", &defeat.text)], span),
                Effect::Plain(Action::Defeat),
            ];
            let trigger = self.program.rule(&format!("{label}: {}", defeat.text), span, checks, effects).id;
            self.events.insert(Event::Defeat(number), trigger);
            let is_put_off = defeat.test.leaves().iter().any(|leaf| !self.revivals_against(leaf).is_empty());
            let required = !is_put_off && !matches!(defeat.test.value, Test::Late(_));
            self.exits.push(Exit { trigger, text: defeat.text.clone(), span, required });
        }
    }

    pub(super) fn goals(&mut self) {
        for (number, goal) in self.plan.goals.iter().enumerate() {
            let label = format!("Goal {}", number + 1);
            let Objective { test, text, scope, .. } = &goal.objective;
            if let Some(reveal) = &goal.reveal {
                let during = self.during(*scope);
                let checks = self.checks(reveal, Site::new(&format!("{label}'s cue"), reveal.span, *scope), during);
                let effects = [
                    self.set(FlagKey::GoalOpen(number)),
                    self.set(FlagKey::ObjectivesChanged),
                    self.show(Phrase::NewOptionalObjective, &[("text", text)], reveal.span),
                    self.ping(&label, &goal.objective),
                ];
                let trigger = self.program.rule(&format!("{label} is revealed"), reveal.span, checks, effects).id;
                self.events.insert(Event::Reveal(number), trigger);
            }
            let gate = [vec![self.is_set(FlagKey::GoalOpen(number))], self.during(*scope)].concat();
            let checks = self.checks(test, Site::new(&label, test.span, *scope), gate);
            let mut effects = vec![
                self.clear(FlagKey::GoalOpen(number)),
                self.set(FlagKey::GoalMet(number)),
                self.set(FlagKey::ObjectivesChanged),
                self.show(Phrase::ObjectiveComplete, &[("text", text)], test.span),
            ];
            if !goal.reward.is_empty() {
                effects.extend(self.note_scene_due());
            }
            let trigger = self.program.rule(&format!("{label}: {text}"), test.span, checks, effects).id;
            self.events.insert(Event::Goal(number), trigger);
        }
    }

    pub(super) fn not_lost(&mut self) -> Vec<Check> {
        if self.plan.defeats.is_empty() { Vec::new() } else { vec![self.is_clear(FlagKey::Lost)] }
    }

    pub(super) fn phases(&mut self) {
        if !self.plan.has_own_goal {
            return;
        }
        for (phase, goal) in self.plan.phases.iter().enumerate() {
            if phase > 0 {
                self.restart_death_tallies(phase);
            }
            let label = format!("Phase {}", phase + 1);
            let span = goal.test.span;
            let gate = [self.during(Some(phase)), self.not_lost()].concat();
            let site = Site { is_mandatory: true, ..Site::new(&label, span, Some(phase)) };
            let checks = self.checks(&goal.test, site, gate);
            let effects = if phase + 1 < self.plan.phases.len() {
                self.begin(phase + 1, vec![self.words.phrase(Phrase::ObjectiveComplete, &[("text", &goal.text)])])
            } else {
                self.win(&goal.text, span)
            };
            let trigger = self.program.rule(&format!("{label}: {}", goal.text), span, checks, effects).id;
            self.events.insert(Event::Phase(phase), trigger);
        }
    }

    /// The game takes the list of objectives only as a whole, so there is a rule for each list that can occur.
    pub(super) fn objective_lists(&mut self) {
        for phase in 0..self.plan.phases.len() {
            let goals: Vec<_> =
                self.plan.goals.iter().enumerate().filter(|(_, goal)| goal.objective.holds_in(phase)).collect();
            if let Some((_, extra)) = goals.get(MAX_OPTIONAL_GOALS) {
                let fault = Fault::new(format!("a phase can have {MAX_OPTIONAL_GOALS} optional goals"));
                let fault = fault.help("move some into a phase of their own, or make them scenes");
                self.notes.add(fault, extra.objective.test.span);
                continue;
            }
            for open_ones in 0..1_usize << goals.len() {
                let mut checks = vec![self.is_set(FlagKey::ObjectivesChanged)];
                checks.extend(self.during(Some(phase)));
                let mut listed = Vec::new();
                for (position, &(number, goal)) in goals.iter().enumerate() {
                    if open_ones >> position & 1 == 1 {
                        checks.push(self.is_set(FlagKey::GoalOpen(number)));
                        listed.push(goal);
                    } else {
                        checks.push(self.is_clear(FlagKey::GoalOpen(number)));
                    }
                }
                let list = self.words.objective_list(&self.plan.objectives_in(phase, listed.into_iter()));
                let list = self.program.text(&list, self.input.title);
                let effects = [Effect::Objectives(list), self.clear(FlagKey::ObjectivesChanged)];
                self.program.rule("List of objectives", self.input.title, checks, effects).repeating();
            }
        }
    }
}
