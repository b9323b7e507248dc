//! Random programs of variables, branches and waits do the same in a direct interpreter and as triggers.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use star_edit_campaign::{Map, Options};
use star_edit_chk::Player;
use star_edit_playtest::Simulator;

use crate::support::{Folder, build_with, complaints, hyper_triggers, variable};

const NAMES: [&str; 3] = ["a", "b", "c"];
const RELATIONS: [&str; 6] = ["<", "<=", "==", "!=", ">=", ">"];
/// The repeating scene is due every 40 game seconds, and the variables are read at 150.
const REPEATS: usize = 3;
const LAST_FRAME: u32 = 150 * 16;

type Values = [i64; 3];

#[derive(Clone, Debug)]
enum Term {
    Number(i64),
    Variable(usize),
}

/// Each term with its sign. The first is added.
#[derive(Clone, Debug)]
struct Sum(Vec<(i64, Term)>);

#[derive(Clone, Debug)]
enum Condition {
    Compare(Sum, &'static str, Sum),
    Not(Box<Condition>),
    And(Box<Condition>, Box<Condition>),
    Or(Box<Condition>, Box<Condition>),
}

#[derive(Clone, Debug)]
enum Step {
    Set(usize, Sum),
    Add(usize, Sum),
    Subtract(usize, Sum),
    /// A pause, or a spoken line.
    Wait(bool),
    If(Condition, Vec<Step>, Vec<Step>),
    Random(Vec<Vec<Step>>),
}

impl Sum {
    fn value(&self, values: Values) -> i64 {
        let value = |term: &Term| match *term {
            Term::Number(number) => number,
            Term::Variable(index) => values[index],
        };
        self.0.iter().map(|(sign, term)| sign * value(term)).sum()
    }

    fn text(&self) -> String {
        let mut text = String::new();
        for (sign, term) in &self.0 {
            if !text.is_empty() {
                text += if *sign < 0 { " - " } else { " + " };
            }
            text += &match *term {
                Term::Number(number) => number.to_string(),
                Term::Variable(index) => NAMES[index].to_owned(),
            };
        }
        text
    }
}

impl Condition {
    fn holds(&self, values: Values) -> bool {
        match self {
            Self::Compare(left, relation, right) => match left.value(values).cmp(&right.value(values)) {
                std::cmp::Ordering::Less => ["<", "<=", "!="].contains(relation),
                std::cmp::Ordering::Equal => ["<=", "==", ">="].contains(relation),
                std::cmp::Ordering::Greater => [">", ">=", "!="].contains(relation),
            },
            Self::Not(inner) => !inner.holds(values),
            Self::And(left, right) => left.holds(values) && right.holds(values),
            Self::Or(left, right) => left.holds(values) || right.holds(values),
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Compare(left, relation, right) => format!("{} {relation} {}", left.text(), right.text()),
            Self::Not(inner) => format!("not {}", inner.text()),
            Self::And(left, right) => format!("({} and {})", left.text(), right.text()),
            Self::Or(left, right) => format!("({} or {})", left.text(), right.text()),
        }
    }
}

fn toml(steps: &[Step]) -> String {
    let each = steps.iter().map(|step| match step {
        Step::Set(index, sum) => format!("'set {} to {}'", NAMES[*index], sum.text()),
        Step::Add(index, sum) => format!("'add {} to {}'", sum.text(), NAMES[*index]),
        Step::Subtract(index, sum) => format!("'subtract {} from {}'", sum.text(), NAMES[*index]),
        Step::Wait(false) => "'wait 300ms'".to_owned(),
        Step::Wait(true) => "{ text = 'marine: Hm.', time = '500ms' }".to_owned(),
        Step::If(condition, then, otherwise) => {
            format!("{{ if = '{}', then = {}, else = {} }}", condition.text(), toml(then), toml(otherwise))
        }
        Step::Random(branches) => {
            format!("{{ random = [{}] }}", branches.iter().map(|branch| toml(branch)).collect::<Vec<_>>().join(", "))
        }
    });
    format!("[{}]", each.collect::<Vec<_>>().join(", "))
}

/// The intro plays `opening`, waits until `awaited`, and plays `closing`. Meanwhile `repeated` plays again and again.
#[derive(Clone, Debug)]
struct Program {
    initial: Values,
    opening: Vec<Step>,
    awaited: Condition,
    closing: Vec<Step>,
    repeated: Vec<Step>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Intro {
    Playing,
    Waiting,
    Due,
}

type State = (Values, Intro);

impl Program {
    /// Whenever time passes, the waiting intro looks at its condition.
    fn look(&self, (values, intro): State) -> State {
        (values, if intro == Intro::Waiting && self.awaited.holds(values) { Intro::Due } else { intro })
    }

    /// Every state that the steps can lead to.
    fn run(&self, steps: &[Step], start: State) -> BTreeSet<State> {
        let mut states = BTreeSet::from([start]);
        for step in steps {
            states = states.into_iter().flat_map(|state| self.step(step, state)).collect();
        }
        states
    }

    fn step(&self, step: &Step, state: State) -> BTreeSet<State> {
        let (mut values, intro) = state;
        match step {
            Step::Set(index, sum) => values[*index] = sum.value(values).max(0),
            Step::Add(index, sum) => values[*index] = (values[*index] + sum.value(values)).max(0),
            Step::Subtract(index, sum) => values[*index] = (values[*index] - sum.value(values)).max(0),
            Step::Wait(_) => return BTreeSet::from([self.look(state)]),
            Step::If(condition, then, otherwise) => {
                return self.run(if condition.holds(values) { then } else { otherwise }, state);
            }
            Step::Random(branches) => return branches.iter().flat_map(|branch| self.run(branch, state)).collect(),
        }
        BTreeSet::from([(values, intro)])
    }

    fn resume(&self, state: State) -> BTreeSet<State> {
        match self.look(state) {
            (values, Intro::Due) => self.run(&self.closing, (values, Intro::Playing)),
            state => BTreeSet::from([state]),
        }
    }

    fn results(&self) -> BTreeSet<Values> {
        let opened = self.run(&self.opening, (self.initial, Intro::Playing));
        let mut states: BTreeSet<State> =
            opened.into_iter().flat_map(|(values, _)| self.resume((values, Intro::Waiting))).collect();
        for _ in 0..REPEATS {
            let played = states.into_iter().flat_map(|state| self.run(&self.repeated, state));
            states = played.flat_map(|state| self.resume(state)).collect();
        }
        states.into_iter().map(|(values, _)| values).collect()
    }

    fn mission(&self, humans: u8, has_hypers: bool) -> String {
        let [a, b, c] = self.initial;
        let opening = toml(&self.opening);
        let closing = toml(&self.closing);
        // The wait always ends, after the variables are read, or the build would search for its end at length.
        format!(
            "title = 'T'\nmap = 'blank 48x48'\nhumans = {humans}\narmy = 'marine'\nwin = 'after 160s game'\nlose = 'reach enemy'\nvariables = {{ a = {a}, b = {b}, c = {c} }}
            intro = {}, 'wait until {} or after 155s game', {}\nscene = {{ when = 'every 40s game', steps = {} }}\n{}",
            opening.strip_suffix(']').unwrap(),
            self.awaited.text(),
            closing.strip_prefix('[').unwrap(),
            toml(&self.repeated),
            if has_hypers { hyper_triggers(&format!("Player {}", humans + 1)) } else { String::new() },
        )
    }
}

fn sum() -> impl Strategy<Value = Sum> {
    let term = || prop_oneof![(0..12_i64).prop_map(Term::Number), (0..NAMES.len()).prop_map(Term::Variable)];
    let further = prop::collection::vec((prop::sample::select(&[1, -1][..]), term()), 0..2);
    (term(), further).prop_map(|(first, further)| Sum([vec![(1, first)], further].concat()))
}

fn condition() -> impl Strategy<Value = Condition> {
    let comparison = (sum(), prop::sample::select(&RELATIONS[..]), sum());
    comparison.prop_map(|(left, relation, right)| Condition::Compare(left, relation, right)).prop_recursive(
        2,
        3,
        2,
        |inner| {
            let inner = inner.prop_map(Box::new);
            prop_oneof![
                inner.clone().prop_map(Condition::Not),
                (inner.clone(), inner.clone()).prop_map(|(left, right)| Condition::And(left, right)),
                (inner.clone(), inner).prop_map(|(left, right)| Condition::Or(left, right)),
            ]
        },
    )
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let simple = prop_oneof![
        (0..NAMES.len(), sum()).prop_map(|(index, sum)| Step::Set(index, sum)),
        (0..NAMES.len(), sum()).prop_map(|(index, sum)| Step::Add(index, sum)),
        (0..NAMES.len(), sum()).prop_map(|(index, sum)| Step::Subtract(index, sum)),
        any::<bool>().prop_map(Step::Wait),
    ];
    let step = simple.prop_recursive(2, 6, 2, |inner| {
        let some = |least| prop::collection::vec(inner.clone(), least..3);
        prop_oneof![
            3 => (condition(), some(1), some(0)).prop_map(|(condition, then, otherwise)| Step::If(condition, then, otherwise)),
            1 => prop::collection::vec(some(0), 1..4).prop_map(Step::Random),
        ]
    });
    prop::collection::vec(step, 1..4)
}

fn program() -> impl Strategy<Value = Program> {
    let parts = (prop::array::uniform3(0..9_i64), steps(), condition(), steps(), steps());
    parts.prop_map(|(initial, opening, awaited, closing, repeated)| Program {
        initial,
        opening,
        awaited,
        closing,
        repeated,
    })
}

/// `PROPTEST_CASES` asks for a longer sweep.
fn cases() -> u32 {
    std::env::var("PROPTEST_CASES").ok().and_then(|count| count.parse().ok()).unwrap_or(6)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: cases(), rng_seed: RngSeed::Fixed(15), max_shrink_iters: 8, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn triggers_compute_what_an_interpreter_does(program in program(), humans in 1..=3_u8, has_hypers: bool, seed: u32) {
        let text = program.mission(humans, has_hypers);
        let build = build_with(&text, &Folder::new(), Options::default());
        prop_assert!(build.files().is_some(), "{text}\n{}", complaints(&build));
        let map = Map::open(build.files().unwrap()[0].1.to_vec()).unwrap();
        let simulator = Simulator::new(map.scenario());
        let results = program.results();
        // The last humans are the ones present, so that Player 1 is missing from all but the full party.
        for first in 0..humans {
            let options = star_edit_playtest::Options::default().with_humans((first..humans).map(Player)).with_seed(seed);
            let mut game = simulator.start(&options).unwrap();
            game.run_to(LAST_FRAME);
            let read = |index: usize| match variable(&map, NAMES[index]) {
                Some(counter) => game.deaths(Player::PLAYER_1, counter).into(),
                None => program.initial[index],
            };
            let values = [read(0), read(1), read(2)];
            prop_assert!(results.contains(&values), "{text}\nfrom human {first}: {values:?} is not in {results:?}");
        }
    }
}
