//! Routes for the search: in which order scenes must play for a condition on variables to come true.
//!
//! The search reasons backwards from one trigger to the next, and cannot see through arithmetic. Here the mission is played
//! forwards with nothing but its variables, switches and phases. Whatever else a condition needs, the player is taken to be
//! able to bring about or to avoid; the search then finds out how.

use std::collections::{BTreeMap, BTreeSet};

use crate::phrase::{Step, Sum, Test};
use crate::plan::{Plan, Scope};
use crate::source::{Span, Spanned};

/// Exploring stops after this many states.
const MAX_STATES: usize = 20_000;
/// The most outcomes of one scene that are followed.
const MAX_OUTCOMES: usize = 64;

/// Something that happens in a mission, by its index in the plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Event {
    Scene(usize),
    Reveal(usize),
    Goal(usize),
    Reward(usize),
    Wave(usize),
    Announcement(usize),
    Teleporter(usize),
    Shop(usize),
    Phase(usize),
    Defeat(usize),
    /// `None` is the mission's own victory.
    Debrief(Option<usize>),
    Victory(Option<usize>),
    /// An arm of the `if` or `random` that stands there.
    Branch(Span, usize),
    /// The end of the `wait until` that stands there.
    Resume(Span),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Truth {
    No,
    /// It depends on the player.
    Open,
    Yes,
}

/// A scene, goal or wave, which plays its steps when its condition holds.
struct Actor<'p> {
    /// The first of its events is that of its condition. The others follow by themselves.
    events: Vec<Event>,
    when: Vec<&'p Test>,
    scope: Scope,
    repeats: bool,
    /// Its steps, as far as they change or wait for a variable or a switch. Most actors have none.
    code: Vec<Instruction<'p>>,
}

enum Instruction<'p> {
    Assign(usize, &'p Sum),
    Switch(String, bool),
    /// Goes to the first target if the test holds, or else to the second. With no test, it goes to any.
    Branch(Span, Option<&'p Test>, Vec<usize>),
    Jump(usize),
    WaitUntil(&'p Spanned<Test>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Ready,
    /// It has played, and its condition has not been false since.
    Played,
    WaitingAt(usize),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    phase: usize,
    values: Vec<i64>,
    switches: BTreeSet<String>,
    /// By the index of the actor. Those that are ready are left out.
    statuses: BTreeMap<usize, Status>,
}

/// A state, the one before it, and what the player had to do in between.
struct Node {
    state: State,
    parent: usize,
    waypoint: Option<Event>,
}

struct Explorer<'p> {
    plan: &'p Plan,
    actors: Vec<Actor<'p>>,
    /// The switches, in lower case, that steps set.
    written: BTreeSet<String>,
    nodes: Vec<Node>,
    seen: BTreeSet<State>,
    /// The node from which each event can first happen.
    found: BTreeMap<Event, usize>,
}

/// The events that depend on variables or chance and can happen, each with what must happen before. The list is empty where
/// exploring gave up before it could tell.
pub(super) fn routes(plan: &Plan) -> BTreeMap<Event, Vec<Event>> {
    let has_chance = plan.steps().any(|step| matches!(step.value, Step::Random(_)));
    if !has_chance && !plan.names.variables.iter().any(|variable| variable.is_used) {
        return BTreeMap::new();
    }
    let written = plan.steps().filter_map(|step| match &step.value {
        Step::Switch(name, _) => Some(name.to_lowercase()),
        _ => None,
    });
    let mut explorer = Explorer {
        plan,
        actors: actors(plan),
        written: written.collect(),
        nodes: Vec::new(),
        seen: BTreeSet::new(),
        found: BTreeMap::new(),
    };
    let targets = explorer.targets();
    let values = plan.names.variables.iter().map(|variable| variable.initial.into()).collect();
    explorer.add(State { phase: 0, values, switches: BTreeSet::new(), statuses: BTreeMap::new() }, 0, None);
    let mut next = 0;
    while next < explorer.nodes.len().min(MAX_STATES) && !targets.iter().all(|event| explorer.found.contains_key(event))
    {
        explorer.expand(next);
        next += 1;
    }
    let gave_up = next < explorer.nodes.len();
    let route = |event: Event| Some((event, explorer.route(event).or(gave_up.then(Vec::new))?));
    targets.into_iter().filter_map(route).collect()
}

fn has_logic(test: &Test) -> bool {
    test.leaves().iter().any(|leaf| matches!(leaf, Test::Compare(_) | Test::Switch(_)))
}

fn actors(plan: &Plan) -> Vec<Actor<'_>> {
    let mut actors = Vec::new();
    let mut add = |events, when, scope, repeats, steps| {
        let mut code = Vec::new();
        let bears_on_state = |step: &&Spanned<Step>| match &step.value {
            Step::Assign(..) | Step::Switch(..) => true,
            Step::WaitUntil(test) => has_logic(test),
            _ => false,
        };
        if Step::flattened(steps).iter().any(bears_on_state) {
            compile(steps, &mut code);
        }
        actors.push(Actor { events, when, scope, repeats, code });
    };
    for (index, scene) in plan.scenes.iter().enumerate() {
        add(vec![Event::Scene(index)], vec![&scene.when.value], scene.scope, scene.repeats, &scene.steps);
    }
    for (index, goal) in plan.goals.iter().enumerate() {
        let reveal: Vec<&Test> = goal.reveal.iter().map(|reveal| &reveal.value).collect();
        let scope = goal.objective.scope;
        add(vec![Event::Reveal(index)], reveal.clone(), scope, false, &[]);
        let when = [reveal, vec![&goal.objective.test.value]].concat();
        add(vec![Event::Goal(index), Event::Reward(index)], when, scope, false, &goal.reward);
    }
    for (index, wave) in plan.waves.iter().enumerate() {
        let when = wave.when.iter().map(|when| &when.value).collect();
        add(vec![Event::Wave(index)], when, wave.scope, false, &wave.announce);
    }
    actors
}

fn compile<'p>(steps: &'p [Spanned<Step>], code: &mut Vec<Instruction<'p>>) {
    for step in steps {
        match &step.value {
            Step::Assign(variable, sum) => code.push(Instruction::Assign(variable.0, sum)),
            Step::Switch(name, is_set) => code.push(Instruction::Switch(name.to_lowercase(), *is_set)),
            Step::WaitUntil(test) => code.push(Instruction::WaitUntil(test)),
            Step::Sequence { steps, .. } => compile(steps, code),
            Step::If { .. } | Step::Random(_) => {
                let test = if let Step::If { test, .. } = &step.value { Some(&test.value) } else { None };
                let fork = code.len();
                code.push(Instruction::Jump(0));
                let mut starts = Vec::new();
                let mut ends = Vec::new();
                for branch in step.branches() {
                    starts.push(code.len());
                    compile(branch, code);
                    ends.push(code.len());
                    code.push(Instruction::Jump(0));
                }
                code[fork] = Instruction::Branch(step.span, test, starts);
                for end in ends {
                    code[end] = Instruction::Jump(code.len());
                }
            }
            _ => {}
        }
    }
}

impl State {
    fn value(&self, sum: &Sum) -> i64 {
        sum.constant + sum.factors.iter().map(|(variable, factor)| factor * self.values[variable.0]).sum::<i64>()
    }

    fn status(&self, actor: usize) -> Status {
        self.statuses.get(&actor).copied().unwrap_or(Status::Ready)
    }
}

impl Explorer<'_> {
    /// The events whose conditions hold a variable or a switch, or that come after a phase whose goal does.
    fn targets(&self) -> Vec<Event> {
        let plan = self.plan;
        let after_logic = |phase: usize| plan.phases.iter().take(phase).any(|earlier| has_logic(&earlier.test));
        let mut targets = Vec::new();
        for actor in &self.actors {
            if after_logic(actor.scope.unwrap_or(0)) || actor.when.iter().any(|test| has_logic(test)) {
                targets.extend(&actor.events);
            }
            for instruction in &actor.code {
                if let Instruction::WaitUntil(test) = instruction
                    && has_logic(test)
                {
                    targets.push(Event::Resume(test.span));
                }
            }
        }
        for (index, defeat) in plan.defeats.iter().enumerate() {
            if after_logic(defeat.scope.unwrap_or(0)) || has_logic(&defeat.test) {
                targets.push(Event::Defeat(index));
            }
        }
        let is_won_by_logic = plan.has_own_goal && after_logic(plan.phases.len());
        let is_chosen_by_logic = plan.endings.iter().any(|ending| ending.follows_win() && has_logic(&ending.test));
        for (index, ending) in plan.endings.iter().enumerate() {
            if has_logic(&ending.test) || (ending.follows_win() && (is_won_by_logic || is_chosen_by_logic)) {
                targets.push(Event::Victory(Some(index)));
            }
        }
        if plan.has_own_goal {
            targets.extend((0..plan.phases.len()).filter(|&phase| after_logic(phase + 1)).map(Event::Phase));
        }
        if is_won_by_logic || is_chosen_by_logic {
            targets.push(Event::Victory(None));
        }
        targets
    }

    fn route(&self, event: Event) -> Option<Vec<Event>> {
        let mut node = *self.found.get(&event)?;
        let mut waypoints = Vec::new();
        while node > 0 {
            waypoints.extend(self.nodes[node].waypoint);
            node = self.nodes[node].parent;
        }
        waypoints.reverse();
        Some(waypoints)
    }

    fn truth(&self, test: &Test, state: &State) -> Truth {
        let known = |holds: bool| if holds { Truth::Yes } else { Truth::No };
        match test {
            Test::Start => Truth::Yes,
            Test::Won => known(state.phase == self.plan.phases.len()),
            Test::Phase(phase) => known(state.phase >= *phase),
            Test::Compare(it) => known(it.relation.holds(state.value(&it.left), state.value(&it.right))),
            Test::Switch(name) if self.written.contains(&name.to_lowercase()) => {
                known(state.switches.contains(&name.to_lowercase()))
            }
            Test::Not(inner) => match self.truth(inner, state) {
                Truth::Open => Truth::Open,
                truth => known(truth == Truth::No),
            },
            Test::All(tests) => tests.iter().map(|test| self.truth(test, state)).min().unwrap_or(Truth::Yes),
            Test::Any(tests) => tests.iter().map(|test| self.truth(test, state)).max().unwrap_or(Truth::No),
            _ => Truth::Open,
        }
    }

    fn is_due(&self, actor: &Actor<'_>, state: &State) -> Truth {
        if actor.scope.is_some_and(|phase| phase != state.phase) {
            return Truth::No;
        }
        actor.when.iter().map(|test| self.truth(test, state)).min().unwrap_or(Truth::Yes)
    }

    fn add(&mut self, mut state: State, parent: usize, waypoint: Option<Event>) {
        for (index, actor) in self.actors.iter().enumerate().filter(|(_, actor)| actor.repeats) {
            if state.status(index) == Status::Played && self.is_due(actor, &state) != Truth::Yes {
                state.statuses.remove(&index);
            }
        }
        if self.seen.insert(state.clone()) {
            self.nodes.push(Node { state, parent, waypoint });
        }
    }

    /// Notes that an event can happen from a node, and says whether it must.
    fn note(&mut self, event: Event, truth: Truth, node: usize) -> bool {
        if truth != Truth::No {
            self.found.entry(event).or_insert(node);
        }
        truth == Truth::Yes
    }

    /// Follows the order of the rules: defeats, cues, endings, the phase, and then the scenes.
    fn expand(&mut self, node: usize) {
        let plan = self.plan;
        let state = self.nodes[node].state.clone();
        let is_won = state.phase == plan.phases.len();
        if !is_won {
            for (index, defeat) in plan.defeats.iter().enumerate().filter(|(_, defeat)| defeat.holds_in(state.phase)) {
                if self.note(Event::Defeat(index), self.truth(&defeat.test, &state), node) {
                    return;
                }
            }
            for index in 0..self.actors.len() {
                let truth = self.is_due(&self.actors[index], &state);
                for event in self.actors[index].events.clone() {
                    self.note(event, truth, node);
                }
            }
        }
        for (index, ending) in plan.endings.iter().enumerate().filter(|(_, ending)| ending.follows_win() == is_won) {
            if self.note(Event::Victory(Some(index)), self.truth(&ending.test, &state), node) {
                return;
            }
        }
        if is_won {
            self.note(Event::Victory(None), Truth::Yes, node);
            return;
        }
        let goal = if plan.has_own_goal { self.truth(&plan.phases[state.phase].test, &state) } else { Truth::No };
        let advanced = State { phase: state.phase + 1, ..state.clone() };
        if self.note(Event::Phase(state.phase), goal, node) {
            return self.add(advanced, node, None);
        }
        let moves: Vec<_> = (0..self.actors.len()).filter_map(|actor| self.next_move(actor, &state)).collect();
        for &(_, _, truth, event) in &moves {
            self.note(event, truth, node);
        }
        if let Some(&(actor, from, ..)) = moves.iter().find(|(.., truth, _)| *truth == Truth::Yes) {
            return self.play(actor, from, node, None);
        }
        if goal == Truth::Open {
            self.add(advanced, node, Some(Event::Phase(state.phase)));
        }
        for (actor, from, _, event) in moves {
            self.play(actor, from, node, Some(event));
        }
    }

    /// Where an actor can go on from, how sure that is, and the event that shows it.
    fn next_move(&self, index: usize, state: &State) -> Option<(usize, usize, Truth, Event)> {
        let actor = &self.actors[index];
        let (from, truth, event) = match state.status(index) {
            Status::Ready if !actor.code.is_empty() => (0, self.is_due(actor, state), actor.events[0]),
            Status::WaitingAt(at) if let Instruction::WaitUntil(test) = actor.code[at] => {
                (at + 1, self.truth(test, state), Event::Resume(test.span))
            }
            _ => return None,
        };
        (truth != Truth::No).then_some((index, from, truth, event))
    }

    /// Adds a node for each way in which an actor's steps can turn out. An arm that is not certain becomes the waypoint.
    fn play(&mut self, actor: usize, from: usize, node: usize, waypoint: Option<Event>) {
        let mut pending = vec![(self.nodes[node].state.clone(), from, waypoint)];
        for _ in 0..MAX_OUTCOMES {
            let Some((mut state, mut at, waypoint)) = pending.pop() else { return };
            let status = loop {
                match self.actors[actor].code.get(at) {
                    None => break Some(Status::Played),
                    Some(Instruction::WaitUntil(test)) if self.truth(test, &state) != Truth::Yes => {
                        break Some(Status::WaitingAt(at));
                    }
                    Some(Instruction::WaitUntil(test)) => {
                        _ = self.found.entry(Event::Resume(test.span)).or_insert(node)
                    }
                    Some(Instruction::Assign(variable, sum)) => {
                        state.values[*variable] = state.value(sum).clamp(0, u32::MAX.into());
                    }
                    Some(Instruction::Switch(name, true)) => _ = state.switches.insert(name.clone()),
                    Some(Instruction::Switch(name, false)) => _ = state.switches.remove(name),
                    Some(Instruction::Jump(target)) => at = target - 1,
                    Some(Instruction::Branch(span, test, starts)) => {
                        match test.map_or(Truth::Open, |test| self.truth(test, &state)) {
                            Truth::Yes => at = starts[0] - 1,
                            Truth::No => at = starts[1] - 1,
                            Truth::Open => {
                                let arms = starts.iter().enumerate().rev();
                                pending.extend(
                                    arms.map(|(arm, &start)| (state.clone(), start, Some(Event::Branch(*span, arm)))),
                                );
                                break None;
                            }
                        }
                    }
                }
                at += 1;
            };
            if let Some(status) = status {
                state.statuses.insert(actor, status);
                self.add(state, node, waypoint);
            }
        }
    }
}
