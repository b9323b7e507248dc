//! No text makes the compiler panic, and what is too large is refused.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use star_edit_campaign::limits::{MAX_MISSIONS, MAX_OPTIONAL_GOALS, MAX_PARTS, MAX_SOURCE_BYTES};
use star_edit_campaign::{Campaign, Options, manual};

use crate::support::{faults, mission};

const WORDS: &str = "0 1 3 255 99999999999 marine hatchery Vega army buildings geyser player enemy ally captives neutral hostile start \
    halfway center at to from and or then for of base tiles 50% 5s 4h game destroy dies reach reaches hold visit survive after have gather \
    rescue find goal phase switch spawn send give kill turns camera wait minerals , : é large not ( ) x y >= == < + - set add subtract until every won is \
    open disarm reinforce drop nuke pan walk over within music off freeze unfreeze hp";

const SLOTS: &[&str] = &[
    "lose = '@'",
    "goal = '@'",
    "intro = '@'",
    "units = '@'",
    "army = '@'",
    "base = '@'",
    "places.start = '@'",
    "protect = '@'",
    "wave = { units = '@', every = '5s' }",
    "wave = { units = 'zergling', until = '@' }",
    "phase.win = '@'",
    "forbid = '@'",
    "ending = '@'",
    "scene = { when = '@', repeat = true, steps = 'add y to x' }",
    "intro = { if = 'x @', then = 'set x to @' }",
    "intro = 'wait until @'",
    "intro = 'drop @'",
    "intro = 'pan from @'",
    "intro = 'walk Vega @'",
    "boss = '@'",
    "revive = '@'",
    "places.spot.follows = '@'",
    "shop = { at = 'north', sells = '@', price = '5' }",
    "teleporter = { from = 'north', to = 'south', by = '@' }",
];

fn phrase() -> impl Strategy<Value = String> {
    let words: Vec<_> = WORDS.split(' ').collect();
    prop::collection::vec(prop::sample::select(words), 0..5).prop_map(|words| words.join(" "))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_phrase_builds_or_is_blamed_on_a_line(slot in prop::sample::select(SLOTS), phrase in phrase()) {
        let text = format!("title = 'T'\nmap = 'blank 32x32'\narchetype = 'escort'\ncast.Vega = 'ghost'\nvariables = {{ x = 1, y = 2 }}\n{}", slot.replace('@', &phrase));
        let build = Campaign::parse("c.toml", &text, &()).unwrap().build(&(), &Options::default()).unwrap();
        prop_assert!(build.files().is_some() || build.all_diagnostics().any(|it| it.render().contains("c.toml:")));
    }

    #[test]
    fn a_damaged_file_is_read_or_blamed_on_a_line(at in 0..manual::STARTER.len() - 9, cut in 0..9_usize, filler in "[\\[\\]\"=\n.{}é\\\\]{0,3}") {
        let text = [&manual::STARTER[..at], &filler, &manual::STARTER[at + cut..]].concat();
        for fault in Campaign::parse("c.toml", &text, &()).err().iter().flat_map(|error| error.diagnostics()) {
            prop_assert!(fault.position.line <= text.lines().count() + 1 && !fault.render().is_empty());
        }
    }
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let many = |key: &str, item: &str, count: usize| {
        mission(&format!("archetype = 'escort'\n{key} = [{}]", vec![item; count].join(",")))
    };
    for (text, told) in [
        ("#".repeat(MAX_SOURCE_BYTES + 1), "more than 8 MiB"),
        ("[[mission]]\ntitle = 'T'\n".repeat(MAX_MISSIONS + 1), "the most is 200"),
        (format!("a = {}", "[".repeat(100_000)), "not valid TOML"),
        (many("wave", "'zergling'", MAX_PARTS + 1), "101 waves"),
        (many("goal", "'reach center'", MAX_OPTIONAL_GOALS + 1), "5 optional goals"),
        (many("units", "'nonsense'", 50_000), "50000 items; the most is 1000"),
        (many("intro", &format!("'''{}'''", "wait 1s\n".repeat(1001)), 1), "1001 steps"),
        (many("intro", &format!("'''{}'''", "Nobody: hello\n".repeat(50_000)), 1), "not in the cast"),
        (many("units", "'255 zergling'", 7), "the game holds 1700"),
        (many("lose", &format!("'{}'", "after 1s or ".repeat(50)), 1), "longer than 500 bytes"),
        (many("lose", "'after 5h'", 1), "longer than 4 hours"),
    ] {
        assert!(faults(&text).contains(told), "{told}: {}", faults(&text));
    }
}
