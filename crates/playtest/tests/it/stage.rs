//! A flat Jungle map of 64 × 64 tiles with Player 1 human and Player 2 computer, and short ways to put a mission on it.
//!
//! Its locations are squares of 200 pixels: L and M in the north-west, and Far in the east, beyond where
//! [`Stage::river`] runs.

use serde_json::Value;
use star_edit_chk::{
    IntoBytes, Location, PlacedUnit, Player, Point, Rect, Scenario, SlotType, Tag, Tileset, TriggerRecord,
    UnitProperties, UnitStates, UnitType,
};
use star_edit_map::Map;
use star_edit_playtest::{Game, Options, Report, Script, Search, SearchOptions, Simulator, Unit};
use star_edit_triggers::resolve;

pub(crate) const P1: Player = Player::PLAYER_1;
pub(crate) const P2: Player = Player::PLAYER_2;
pub(crate) const P3: Player = Player::PLAYER_3;
pub(crate) const P4: Player = Player::PLAYER_4;
pub(crate) const P12: Player = Player::PLAYER_12;
pub(crate) const L: Point = Point::new(400, 400);
pub(crate) const M: Point = Point::new(400, 1000);
pub(crate) const FAR: Point = Point::new(1700, 400);
pub(crate) const WATER: u16 = 0x60;
pub(crate) const HIGH_DIRT: u16 = 0x40;

#[derive(Clone)]
pub(crate) struct Stage {
    pub(crate) scenario: Scenario<'static>,
    pub(crate) options: Options,
}

pub(crate) fn stage() -> Stage {
    let mut map = Map::blank(Tileset::JUNGLE, 64, 64).unwrap();
    for (name, Point { x, y }) in [("L", L), ("M", M), ("Far", FAR)] {
        map.edit(|editor| editor.add_location(name, Rect::new(x - 100, y - 100, x + 100, y + 100))).unwrap();
    }
    Stage { scenario: map.scenario().clone().into_owned(), options: Options::default() }
}

/// One trigger of Player 1, with no conditions.
pub(crate) fn running(actions: &str) -> Stage {
    stage().always("P1", actions)
}

pub(crate) fn kind(name: &str) -> UnitType {
    resolve::named(name).unwrap()
}

/// TrigEdit entries with ' for ", and `mark x` for an action that only shows in the timeline.
fn entries(short: &str) -> String {
    let entry = |entry: &str| match entry.strip_prefix("mark ") {
        Some(name) => format!("Set Switch(\"{name}\", toggle);\n"),
        None if entry.ends_with(')') => format!("{entry};\n").replace('\'', "\""),
        None => format!("{entry}();\n"),
    };
    short.split(';').map(str::trim).filter(|text| !text.is_empty()).map(entry).collect()
}

impl Stage {
    pub(crate) fn text(mut self, trigedit: &str) -> Stage {
        let mut map = Map::open(self.scenario.to_bytes().into_owned()).unwrap();
        map.edit(|editor| editor.add_trigedit(trigedit)).unwrap_or_else(|error| panic!("{error}\n{trigedit}"));
        self.scenario = map.scenario().clone().into_owned();
        self
    }

    pub(crate) fn when(self, owners: &str, conditions: &str, actions: &str) -> Stage {
        let owners = owners.replace(", ", "\", \"");
        self.text(&format!(
            "Trigger(\"{owners}\"){{\nConditions:\n{}Actions:\n{}}}",
            entries(conditions),
            entries(actions)
        ))
    }

    pub(crate) fn always(self, owners: &str, actions: &str) -> Stage {
        self.when(owners, "Always", actions)
    }

    /// Preserved triggers of these many waits each.
    pub(crate) fn hyper(self, owner: &str, waits: &[usize]) -> Stage {
        waits
            .iter()
            .fold(self, |stage, &count| stage.always(owner, &format!("{}Preserve Trigger", "Wait(0);".repeat(count))))
    }

    /// Changes the last trigger's record.
    pub(crate) fn patch(mut self, change: impl FnOnce(&mut TriggerRecord)) -> Stage {
        let mut records = self.scenario.triggers().to_vec();
        change(records.last_mut().unwrap());
        *self.scenario.section_mut(Tag::TRIG) = records.as_bytes().to_vec();
        self
    }

    pub(crate) fn byte(mut self, tag: Tag, offset: usize, value: u8) -> Stage {
        self.scenario.section_mut(tag)[offset] = value;
        self
    }

    /// The force counts from 1. Forces have no flags set but those of a blank map: allied, with allied victory.
    pub(crate) fn slot(self, player: Player, slot: SlotType, force: u8) -> Stage {
        self.byte(Tag::OWNR, player.index(), slot.0).byte(Tag::FORC, player.index(), force - 1)
    }

    /// Makes Player 3 a human of that force, and has both humans play.
    pub(crate) fn multiplayer(mut self, force: u8) -> Stage {
        self.options.humans = vec![P1, P3];
        self.slot(P3, SlotType::HUMAN, force)
    }

    pub(crate) fn options(self, options: Options) -> Stage {
        Stage { options, ..self }
    }

    pub(crate) fn unit_with(
        mut self,
        owner: Player,
        name: &str,
        at: Point,
        change: impl FnOnce(&mut UnitProperties),
    ) -> Stage {
        let (x, y) = ((at.x as u16).into(), (at.y as u16).into());
        let mut unit = PlacedUnit { x, y, unit_type: kind(name).0.into(), ..PlacedUnit::default() };
        unit.properties.owner = owner.0;
        change(&mut unit.properties);
        self.scenario.section_mut(Tag::UNIT).extend(unit.as_bytes());
        self
    }

    pub(crate) fn unit(self, owner: Player, name: &str, at: Point) -> Stage {
        self.unit_with(owner, name, at, |_| {})
    }

    pub(crate) fn unit_in_state(self, owner: Player, name: &str, at: Point, states: UnitStates) -> Stage {
        self.unit_with(owner, name, at, |unit| {
            (unit.valid_states, unit.states) = (states.bits().into(), states.bits().into())
        })
    }

    pub(crate) fn units(self, count: usize, owner: Player, name: &str, at: Point) -> Stage {
        (0..count).fold(self, |stage, _| stage.unit(owner, name, at))
    }

    /// For Player 1: a Command Center, an SCV, 3,000 minerals and a geyser, south of M.
    pub(crate) fn base(self) -> Stage {
        self.unit(P1, "Command Center", Point::new(448, 1488))
            .unit(P1, "SCV", Point::new(560, 1488))
            .unit(P12, "Mineral Field Type 1", Point::new(192, 1456))
            .unit(P12, "Mineral Field Type 1", Point::new(192, 1520))
            .unit(P12, "Vespene Geyser", Point::new(448, 1728))
    }

    /// Paints the tiles under a box.
    pub(crate) fn paint(mut self, tile: u16, rect: Rect) -> Stage {
        for (row, column) in (rect.top / 32..rect.bottom / 32)
            .flat_map(|row| (rect.left / 32..rect.right / 32).map(move |column| (row, column)))
        {
            self.scenario.section_mut(Tag::MTXM)[(row * 64 + column) as usize * 2..][..2]
                .copy_from_slice(&tile.to_le_bytes());
        }
        self
    }

    /// Water from north to south, too wide to shoot over.
    pub(crate) fn river(self) -> Stage {
        self.paint(WATER, Rect::new(896, 0, 1408, 2048))
    }

    /// Adds a location.
    pub(crate) fn place(mut self, name: &str, bounds: Rect) -> Stage {
        let mut map = Map::open(self.scenario.to_bytes().into_owned()).unwrap();
        map.edit(|editor| editor.add_location(name, bounds)).unwrap();
        self.scenario = map.scenario().clone().into_owned();
        self
    }

    /// Changes a location, by its number: 1 is L.
    pub(crate) fn location(mut self, number: usize, change: impl FnOnce(&mut Location)) -> Stage {
        let mut locations = self.scenario.location_slots().to_vec();
        change(&mut locations[number - 1]);
        *self.scenario.section_mut(Tag::MRGN) = locations.as_bytes().to_vec();
        self
    }

    pub(crate) fn play(&self, script: Value) -> Report {
        let script = Script::from_json(&script, &self.scenario).unwrap();
        let options = self.options.clone().until(self.options.until_seconds.unwrap_or(120));
        Simulator::new(&self.scenario).play(&script, &options).unwrap()
    }

    pub(crate) fn idle(&self) -> Report {
        self.play(Value::Array(Vec::new()))
    }

    /// Plays a script that must pass.
    #[track_caller]
    pub(crate) fn passes(&self, script: Value) -> Report {
        let report = self.play(script);
        assert!(report.passed, "{:#?}", report.problems);
        report
    }

    /// Plays a script whose one problem is an event refused for this reason.
    #[track_caller]
    pub(crate) fn refuses(&self, script: Value, why: &str) {
        let problems = self.play(script).problems;
        assert!(
            matches!(&problems[..], [only] if only.contains("cannot happen") && only.contains(why)),
            "{problems:#?}"
        );
    }

    /// The first frames of a mark when nobody does anything.
    pub(crate) fn marks(&self, name: &str) -> Vec<u32> {
        marks(&self.idle(), name)
    }

    /// Whether some conditions hold for a player in the first cycle, after the triggers so far.
    pub(crate) fn holds(&self, owner: &str, conditions: &str) -> bool {
        self.clone().when(owner, conditions, "mark held").marks("held").first() == Some(&2)
    }

    /// Whether some conditions of Player 1 hold at 20 seconds, after a script.
    #[track_caller]
    pub(crate) fn holds_after(&self, script: &Value, conditions: &str) -> bool {
        let stage = self.clone().when("P1", &format!("Elapsed Time(At least, 20); {conditions}"), "mark held");
        !marks(&stage.passes(script.clone()), "held").is_empty()
    }

    pub(crate) fn at<T>(&self, frame: u32, look: impl FnOnce(&mut Game<'_>) -> T) -> T {
        let simulator = Simulator::new(&self.scenario);
        let mut game = simulator.start(&self.options).unwrap();
        game.run_to(frame);
        look(&mut game)
    }

    /// The frames of the first cycles.
    pub(crate) fn cycles(&self, count: usize) -> Vec<u32> {
        self.at(0, |game| std::iter::from_fn(|| game.next_cycle()).take(count).collect())
    }

    /// The units of a type after the first cycle.
    pub(crate) fn found(&self, name: &str) -> Vec<Unit> {
        self.at(2, |game| game.units().filter(|unit| unit.kind == kind(name)).copied().collect())
    }

    /// Searches, and replays each script that is said to reach an ending.
    #[track_caller]
    pub(crate) fn search(&self) -> Search {
        let simulator = Simulator::new(&self.scenario);
        let search = simulator.search(&SearchOptions::default().with_game(self.options.clone())).unwrap();
        replay(&self.scenario, &search);
        search
    }
}

#[track_caller]
pub(crate) fn replay(scenario: &Scenario<'_>, search: &Search) {
    let simulator = Simulator::new(scenario);
    for ending in search.endings.iter().filter(|ending| ending.verdict == star_edit_playtest::Verdict::Reached) {
        let text = Value::from(ending.script.clone()).to_string();
        assert!(!text.contains("\"force\""));
        let report = simulator.play(&Script::parse(&text, scenario).unwrap(), &Options::default()).unwrap();
        assert_eq!((report.outcome, &report.problems[..]), (ending.kind, &[][..]), "{text}");
        assert!(report.why_not[ending.trigger].fired > 0);
    }
}

pub(crate) fn marks(report: &Report, name: &str) -> Vec<u32> {
    let entries = report.timeline.iter().filter(|entry| entry.summary == format!("Set Switch(\"{name}\", toggle)"));
    entries.flat_map(|entry| std::iter::once(entry.frame).chain(entry.again.iter().copied())).collect()
}
