//! Random missions, each made from its number alone. A *sound* one asks only for what any map can give, and must build.
//! A *careless* one may clash with itself, and may be refused, but only in words that its author would know.

use rayon::prelude::*;
use star_edit_campaign::{Campaign, Diagnostic, Options, Severity};

/// SplitMix64, which is the same on every machine and in every version.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mut mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ (mixed >> 31)) % limit as u64) as usize
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

struct Race {
    name: &'static str,
    /// Each hits ground and air.
    fighters: [&'static str; 2],
    hero: &'static str,
    boss: &'static str,
    others: [&'static str; 4],
    buildings: [&'static str; 4],
}

const RACES: [Race; 3] = [
    Race {
        name: "terran",
        fighters: ["marine", "goliath"],
        hero: "ghost",
        boss: "vulture",
        others: ["firebat", "siege tank", "wraith", "medic"],
        buildings: ["bunker", "missile turret", "supply depot", "factory"],
    },
    Race {
        name: "zerg",
        fighters: ["hydralisk", "mutalisk"],
        hero: "hydralisk",
        boss: "ultralisk",
        others: ["zergling", "guardian", "overlord", "queen"],
        buildings: ["sunken colony", "spore colony", "hatchery", "spire"],
    },
    Race {
        name: "protoss",
        fighters: ["dragoon", "scout"],
        hero: "archon",
        boss: "zealot",
        others: ["zealot", "carrier", "reaver", "corsair"],
        buildings: ["photon cannon", "pylon", "gateway", "shield battery"],
    },
];

const ARCHETYPES: [&str; 11] = [
    "destroy_all",
    "survive",
    "escort",
    "hero_only",
    "hunt",
    "gather",
    "rescue",
    "hold",
    "assassination",
    "puzzle",
    "defend_counter",
];
const OUTDOORS: [&str; 7] = ["badlands", "platform", "ashworld", "jungle", "desert", "ice", "twilight"];
const LAYOUTS: [&str; 7] = ["highlands", "river", "canyon", "islands", "fortress", "trail", "arena"];
/// Places that lie apart on any map. Each phase of a sound mission takes its own.
const BASES: [&str; 3] = ["base 3 of start", "natural", "enemy's second base"];
const ANYWHERE: [&str; 10] = [
    "halfway",
    "enemy",
    "north",
    "south-west",
    "center",
    "70% from start to enemy",
    "enemy's second base",
    "farthest from start and enemy",
    "8 tiles east of halfway",
    "near enemy",
];
const DOUBTFUL: [&str; 7] =
    ["near start", "choke", "choke 3 from start to enemy", "base 7 of enemy", "tile 3, 3", "P3", "exit"];

struct Author {
    dice: Dice,
    is_careless: bool,
    player: &'static Race,
    enemy: &'static Race,
}

impl Author {
    fn slips(&mut self, odds: usize) -> bool {
        self.is_careless && self.dice.one_in(odds)
    }

    fn place(&mut self) -> &'static str {
        if self.slips(4) { self.dice.pick(&DOUBTFUL) } else { self.dice.pick(&ANYWHERE) }
    }

    fn map(&mut self) -> String {
        let tileset = self.dice.pick(&OUTDOORS);
        let size = self.dice.pick(&["64x64", "96x96", "96x96", "128x96", "96x128", "128x128"]);
        match self.dice.below(10) {
            _ if self.slips(10) => {
                self.dice.pick(&["blank installation 64x64", "installation", "blank ice 32x32"]).to_owned()
            }
            0..3 => "auto".to_owned(),
            3 => format!("auto {tileset} {size}"),
            4..8 => format!("{} {tileset} {size}", self.dice.pick(&LAYOUTS)),
            8 => format!("blank {tileset} {size}"),
            _ => format!("blank {tileset} {}", self.dice.pick(&["48x48", "64x48", "128x48", "256x64"])),
        }
    }

    /// The keys of one archetype. Each phase has its own cast and places, unless the author is careless.
    fn phase(&mut self, archetype: &str, number: usize) -> Vec<String> {
        let place = if self.slips(2) {
            self.place()
        } else {
            ["enemy's second base", "farthest from start and enemy"][number % 2]
        };
        let mut keys = vec![format!("archetype = '{archetype}'")];
        let key = |name: &str, value: &str| format!("{name} = {value:?}");
        match archetype {
            "survive" | "defend_counter" => keys.push(key("time", self.dice.pick(&["2m", "5m", "4m game"]))),
            "escort" => keys
                .extend([key("vip", self.dice.pick(&["civilian", "3 civilian", "Hero"])), key("destination", place)]),
            "hero_only" => keys.extend([key("hero", "Hero"), key("destination", place)]),
            "hunt" | "assassination" => keys.extend([key("target", "Boss"), key("place", place)]),
            "gather" => keys.push(key("gather", self.dice.pick(&["1500 minerals", "3000 minerals"]))),
            "rescue" => keys.extend([key("captives", "3 civilian"), key("place", place)]),
            "hold" => keys.extend([key("place", place), key("time", "1m")]),
            "puzzle" if self.slips(2) => keys.push(format!("sequence = {:?}", [self.place(), self.place()])),
            "puzzle" => keys.push(format!("sequence = {:?}", &BASES[..2])),
            _ => {}
        }
        if self.slips(4) && keys.iter().all(|key| !key.starts_with("time")) {
            keys.push(key("time", self.dice.pick(&["5s", "2m", "30m"])));
        }
        if self.dice.one_in(2) {
            let from = if self.dice.one_in(3) { format!(", from = {:?}", self.place()) } else { String::new() };
            let unit = self.dice.pick(&self.enemy.fighters);
            keys.push(format!("wave = {{ units = '4 {unit}', at = '40s', every = '70s', grow = '1 {unit}'{from} }}"));
        }
        keys
    }

    fn condition(&mut self) -> String {
        match self.dice.below(if self.is_careless { 8 } else { 3 }) {
            0 => format!("reach {}", self.place()),
            1 => "after 30s".to_owned(),
            2 => format!("destroy enemy {}", self.enemy.fighters[0]),
            3 => "after 50m".to_owned(),
            4 => format!("have 3 {}", self.dice.pick(&self.player.others)),
            5 => "switch Alarm".to_owned(),
            6 => format!("hold {} for 2m", self.place()),
            _ => format!("reach {} and before 10s", self.place()),
        }
    }

    fn step(&mut self) -> String {
        match self.dice.below(if self.is_careless { 11 } else { 9 }) {
            0 => "Hero: Keep moving.".to_owned(),
            1 => format!("spawn 3 enemy {} at {}", self.dice.pick(&self.enemy.fighters), self.place()),
            2 => format!("spawn 2 player {} at start", self.dice.pick(&self.player.others)),
            3 => format!("camera {}", self.place()),
            4 => "grant 100 minerals".to_owned(),
            5 => format!("drop 3 enemy {} at {}", self.enemy.fighters[0], self.place()),
            6 => format!("reinforce 2 {} from {} to start", self.player.fighters[0], self.place()),
            7 => format!("pan from {} to start", self.place()),
            8 => format!("nuke {}", if self.slips(2) { "start" } else { "north" }),
            9 => format!("spawn enemy {} at {}", self.dice.pick(&self.enemy.buildings), self.place()),
            _ => "make enemy army invincible".to_owned(),
        }
    }

    fn units(&mut self) -> String {
        let mut groups = vec![format!("'3 enemy {} at halfway'", self.enemy.fighters[0])];
        for _ in 0..self.dice.below(4) {
            let is_building = self.dice.one_in(2);
            let unit = self.dice.pick(if is_building { &self.enemy.buildings } else { &self.enemy.others });
            let count = if self.slips(6) { 40 } else { 1 + self.dice.below(4) };
            let shape = self.dice.pick(&["group", "group", "ring", "wall"]);
            groups.push(format!("{{ units = '{count} enemy {unit}', at = {:?}, shape = '{shape}' }}", self.place()));
        }
        format!("units = [{}]", groups.join(", "))
    }

    /// Regions and links of the author's own.
    fn land(&mut self) -> String {
        let (start, enemy, lake) = self.dice.pick(&[
            ("north-west", "south-east", "north-east"),
            ("north-east", "south-west", "north-west"),
            ("north", "south", "west"),
        ]);
        let way_down = if self.slips(4) { "bridge" } else { "ramp" };
        let regions = [
            format!("start = {{ at = '{start}', size = 30, level = 'high' }}"),
            format!("enemy = {{ at = '{enemy}', size = 28 }}"),
            format!("lake = {{ at = '{lake}', size = 14, terrain = 'water' }}"),
        ];
        let regions = regions.join(", ");
        format!("land = {{ size = '128x128', regions = {{ {regions} }}, links = '{way_down} from start to enemy' }}")
    }

    /// A count that a repeating scene raises, with a goal and perhaps an ending that wait for it.
    fn logic(&mut self, scenes: &mut Vec<String>, goals: &mut Vec<String>) -> Vec<String> {
        let target = if self.slips(4) { 100_000 } else { 2 + self.dice.below(3) };
        let cue = if self.dice.one_in(2) { "every 10s".to_owned() } else { "reach halfway".to_owned() };
        let step = self.dice.pick(&[
            "'add 1 to tally'",
            "'add bonus to tally', 'add 1 to bonus'",
            "{ random = [['add 1 to tally'], ['add 2 to tally']] }",
            "{ if = 'tally >= bonus', then = ['add 2 to tally'], else = ['add 1 to tally'] }",
        ]);
        scenes.push(format!("{{ when = '{cue}', repeat = {}, steps = [{step}] }}", !self.slips(4)));
        goals.push(format!("{{ when = 'tally >= {target}', text = 'Count.', reward = {:?} }}", self.step()));
        let mut keys = vec!["variables = { tally = 0, bonus = 1 }".to_owned()];
        if self.dice.one_in(2) {
            keys.push(format!("ending = {{ when = 'won and tally >= {target}', debrief = 'show Well counted.' }}"));
        }
        keys
    }

    /// A set piece beside the mission's own goal. Its beacons keep to the start, where no archetype puts any.
    fn piece(&mut self) -> String {
        let pad = if self.slips(2) { self.place() } else { "10 tiles from start to enemy" };
        match self.dice.below(5) {
            0 => format!("console = {{ at = {pad:?}, steps = [{:?}] }}", self.step()),
            1 => format!("teleporter = {{ from = {pad:?}, to = {:?} }}", self.place()),
            2 => format!(
                "resources = '300 minerals'\nshop = {{ at = {pad:?}, sells = {:?}, price = '100 minerals', rise = '50 minerals' }}",
                self.player.fighters[1]
            ),
            3 => "hero = 'Hero'\nrevive = { unit = 'Hero', after = '10s', times = 2 }".to_owned(),
            _ => format!(
                "boss = {{ at = 'enemy', every = '30s', pattern = [[{:?}]], stages = ['Warden', 'Warden'] }}",
                format!("spawn 2 enemy {} at enemy", self.enemy.fighters[0])
            ),
        }
    }

    fn mission(&mut self) -> String {
        let land = if self.dice.one_in(12) { self.land() } else { format!("map = '{}'", self.map()) };
        let mut lines = vec!["title = 'Random'".to_owned(), land];
        if self.dice.one_in(5) {
            lines.push(format!("humans = {}", self.dice.pick(&[2, 2, 3])));
        }
        lines.push(format!("seed = {}", self.dice.below(1000)));
        lines.push(format!(
            "sides = {{ player = '{}', enemy = '{}', rebels = 'terran' }}",
            self.player.name, self.enemy.name
        ));
        lines.push(format!(
            "cast = {{ Hero = '{}', Boss = '{}', Warden = 'infested terran' }}",
            self.player.hero, self.enemy.boss
        ));
        lines.push(format!("army = '4 {}, 2 {}'", self.player.fighters[0], self.dice.pick(&self.player.others)));
        lines.push(self.units());
        if self.dice.one_in(3) {
            let mut bases = Vec::new();
            for side in ["player", "enemy", "rebels", "ally"].into_iter().take(2 + self.dice.below(3)) {
                bases.push(format!("{} {side}", self.dice.pick(&["outpost", "small", "medium", "large"])));
            }
            lines.push(format!("base = {bases:?}"));
        }
        let mut goals = Vec::new();
        if self.dice.one_in(2) {
            goals.push(format!("{{ when = {:?}, reward = {:?} }}", self.condition(), self.step()));
        }
        let mut scenes = Vec::new();
        if self.dice.one_in(2) {
            scenes.push(format!("{{ when = {:?}, steps = {:?} }}", self.condition(), [self.step(), self.step()]));
        }
        if self.dice.one_in(4) {
            lines.extend(self.logic(&mut scenes, &mut goals));
        }
        lines.push(format!("goal = [{}]", goals.join(", ")));
        lines.push(format!("scene = [{}]", scenes.join(", ")));
        if self.slips(4) {
            lines.push(format!("lose = {:?}", self.condition()));
        }
        let mut archetypes = vec![self.dice.pick(&ARCHETYPES)];
        if self.dice.one_in(3) {
            let piece = self.piece();
            // That archetype names its hero itself.
            let repeats_hero = archetypes[0] == "hero_only";
            lines.extend(piece.lines().filter(|key| !(repeats_hero && key.starts_with("hero"))).map(str::to_owned));
        }
        for _ in 0..self.dice.below(if self.is_careless { 4 } else { 2 }) {
            // What follows in a sound mission needs nothing that the first phase may have used up.
            let next = if self.is_careless {
                self.dice.pick(&ARCHETYPES)
            } else {
                self.dice.pick(&["hold", "survive", "gather"])
            };
            if self.is_careless || next != archetypes[0] {
                archetypes.push(next);
            }
        }
        for (number, archetype) in archetypes.into_iter().enumerate() {
            if number > 0 {
                lines.push("[[phase]]".to_owned());
            }
            lines.extend(self.phase(archetype, number));
        }
        lines.join("\n")
    }
}

/// What only the compiler calls things by.
const GENERATED: [&str; 9] =
    ["Switch(", "Deaths(", "Command(", "Bring(", "Elapsed Time", "Arrivals", " begun", " cued", "Force "];

/// Why a diagnostic would puzzle the author of `text`, if it would.
fn puzzles(diagnostic: &Diagnostic, text: &str) -> Option<String> {
    let message = &diagnostic.message;
    let is_numbered = |word: &str| message.split(word).skip(1).any(|rest| rest.starts_with(char::is_numeric));
    if let Some(word) = ["trigger ", "Player ", "Switch "].into_iter().find(|word| is_numbered(word)) {
        return Some(format!("it gives the number of a {word}"));
    }
    if let Some(word) = GENERATED.iter().find(|word| message.contains(**word)) {
        return Some(format!("it says {word:?}"));
    }
    if diagnostic.severity == Severity::Error && diagnostic.position.line == 1 {
        return Some("it points at nothing but the title".to_owned());
    }
    let is_known = |name: &str| {
        text.contains(name.trim_end_matches(['…', '.'])) || ["start", "enemy", "make ... vulnerable"].contains(&name)
    };
    message.split('`').skip(1).step_by(2).find(|name| !is_known(name)).map(|name| format!("nobody wrote `{name}`"))
}

/// Builds mission `number`. Returns whether it was built, or what is wrong with the answer.
fn judge(number: u64) -> Result<bool, String> {
    let mut dice = Dice(number);
    let player = &RACES[dice.below(3)];
    let enemy = &RACES[dice.below(3)];
    let level = dice.pick(&["easy", "normal", "hard"]);
    let is_careless = number % 3 == 2;
    let text = Author { dice, is_careless, player, enemy }.mission();
    let complain = |what: String| format!("mission {number} on {level}: {what}\n{text}\n");

    let campaign = Campaign::parse("c.toml", &text, &()).map_err(|error| complain(error.to_string()))?;
    let build = campaign.build(&(), &Options::default().difficulty(level)).unwrap();
    if std::env::var_os("RANDOM_MISSIONS_SHOW").is_some() {
        eprintln!("mission {number} on {level}:\n{text}\n{}\n", crate::support::complaints(&build));
    }
    for diagnostic in build.all_diagnostics().filter(|it| it.severity != Severity::Note) {
        if diagnostic.severity == Severity::Error && !is_careless {
            return Err(complain(format!("a sound mission is refused: {diagnostic}")));
        }
        if let Some(why) = puzzles(diagnostic, &text) {
            return Err(complain(format!("{why}: {diagnostic}")));
        }
    }
    let is_cramped = build.all_diagnostics().any(|it| it.rule.as_deref() == Some("unpowered-building"));
    if let Some(files) = build.files().filter(|_| !is_cramped) {
        crate::support::assert_staged_soundly(&star_edit_campaign::Map::open(files[0].1.to_vec()).unwrap(), 0);
    }
    Ok(build.files().is_some())
}

/// `RANDOM_MISSIONS=0..1000` chooses the missions, and `RANDOM_MISSIONS_SHOW=1` with `--nocapture` prints them.
#[test]
fn random_missions_build_or_are_refused_in_their_authors_words() {
    let range = std::env::var("RANDOM_MISSIONS").unwrap_or_else(|_| "0..24".to_owned());
    let (first, end) = range.split_once("..").expect("RANDOM_MISSIONS is a range such as 0..1000");
    let numbers: std::ops::Range<u64> = first.parse().unwrap()..end.parse().unwrap();
    let judge_or_catch =
        |number| std::panic::catch_unwind(|| judge(number)).unwrap_or(Err(format!("mission {number} panics")));
    let results: Vec<Result<bool, String>> = numbers.into_par_iter().map(judge_or_catch).collect();

    let count = |result: Result<bool, String>| results.iter().filter(|other| **other == result).count();
    eprintln!("{} built, {} refused", count(Ok(true)), count(Ok(false)));
    let faults: Vec<&str> = results.iter().filter_map(|result| result.as_ref().err().map(String::as_str)).collect();
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

/// Two pairs of beacons on one spot, an army on an island that no enemy reaches, and four bases on small islands.
#[test]
fn the_missions_that_are_hardest_to_stage_build() {
    for number in [160, 175, 504, 861] {
        assert_eq!(judge(number), Ok(true));
    }
}
