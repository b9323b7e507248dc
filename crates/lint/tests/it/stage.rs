//! The map that examples run on, and the sentences by which their comments change it.

use std::sync::LazyLock;

use star_edit_chk::*;
use star_edit_lint::{Linter, MapKind, Report, Sibling};
use star_edit_map::{Error, Map, Patch, SaveOptions, Sound, SoundForm, Target};
use star_edit_triggers::resolve;

const WATER: [u16; 2] = [0x60, 0x70];
const PLACES: [(&str, Point); 5] = [
    ("Home", Point::new(320, 304)),
    ("Outpost", Point::new(1728, 1712)),
    ("Field", Point::new(768, 768)),
    ("Island", Point::new(53 * TILE, 11 * TILE)),
    ("Lake", Point::new(42 * TILE, 22 * TILE)),
];

#[derive(Clone)]
pub(crate) struct Stage {
    pub(crate) map: Map,
    kind: Option<MapKind>,
    siblings: Vec<Sibling>,
    file_name: String,
}

impl Stage {
    /// The map after the comments of `text`, with the triggers of `text`.
    pub(crate) fn new(text: &str) -> Self {
        static PLAIN: LazyLock<Stage> = LazyLock::new(Stage::plain);
        let mut stage = PLAIN.clone();
        for comment in text.lines().filter_map(|line| line.trim_start().strip_prefix("//")) {
            let sentence = comment.trim().strip_suffix('.');
            stage.arrange(sentence.unwrap_or_else(|| panic!("the comment {comment:?} does not end in a full stop")));
        }
        if text.contains('{') {
            stage.add(text);
        }
        stage
    }

    fn plain() -> Self {
        let mut stage = Self {
            map: Map::open(ground()).unwrap(),
            kind: None,
            siblings: Vec::new(),
            file_name: "stage.scx".to_owned(),
        };
        for (name, Point { x, y }) in PLACES {
            stage.map.edit(|e| e.add_location(name, Rect::new(x - 64, y - 64, x + 64, y + 64))).unwrap();
        }
        let given = [
            "Player 1 has Terran Command Center at Home",
            "Player 1 has Terran Marine at Home",
            "Player 2 has Zerg Hatchery at Outpost",
        ];
        given.into_iter().for_each(|sentence| stage.arrange(sentence));
        stage
    }

    pub(crate) fn add(&mut self, triggers: &str) -> Patch {
        self.map.edit(|e| e.add_trigedit(triggers)).unwrap_or_else(|error| panic!("{error}\n{triggers}")).patch
    }

    pub(crate) fn linter(&self) -> Linter<'_> {
        let linter = Linter::new(&self.map).with_siblings(self.siblings.clone()).with_file_name(&self.file_name);
        match self.kind {
            Some(kind) => linter.judged_as(kind),
            None => linter,
        }
    }

    /// Changes the bytes, which can do what no edit would.
    pub(crate) fn tamper(&mut self, change: impl FnOnce(&mut Scenario<'static>)) {
        let mut scenario = self.map.scenario().clone();
        change(&mut scenario);
        self.map = Map::open(scenario.to_bytes().into_owned()).unwrap().with_target(self.map.target());
    }

    fn location(&mut self, name: &str, change: impl FnOnce(&mut Location)) {
        let index = self.map.locations_named(name).next().unwrap().index().unwrap();
        let mut location = self.map.scenario().location_slots()[index];
        change(&mut location);
        self.tamper(|s| s.section_mut(Tag::MRGN)[index * 20..][..20].copy_from_slice(location.as_bytes()));
    }

    fn arrange(&mut self, sentence: &str) {
        let after = |start: &str| sentence.strip_prefix(start);
        let letters = |rest: &str| "x".repeat(rest.strip_suffix(" letters").unwrap().parse().unwrap());
        if let Some((player, rest)) = after("Player ").and_then(|rest| rest.split_once(' ')) {
            self.arrange_player(Player(player.parse::<u8>().unwrap() - 1), rest);
        } else if let Some((name, edges)) = sentence.split_once(" spans ") {
            let edges: Vec<i32> = edges.split(' ').map(|edge| edge.parse().unwrap()).collect();
            self.location(name, |location| location.set_bounds(Rect::new(edges[0], edges[1], edges[2], edges[3])));
        } else if let Some(name) = sentence.strip_suffix(" excludes every elevation") {
            self.location(name, |location| location.excluded.set(0x3F));
        } else if let Some(force) = sentence.strip_suffix(" starts at random") {
            self.map.edit(|e| e.set_force_flags(named(force), ForceFlags::all())).unwrap();
        } else if let Some(name) = after("The map holds the sound ") {
            self.embed(name, 100);
        } else if let Some(size) = after("The map holds ").and_then(|rest| rest.strip_suffix(" MiB of sound")) {
            self.embed("music.wav", size.parse::<u32>().unwrap() << 20);
        } else if let Some((name, race)) = after("The folder holds ").and_then(|rest| rest.split_once(" for ")) {
            self.siblings.push(Sibling::new(name, Some(named(race))));
        } else if let Some(version) = after("The version is ") {
            let version = version.parse().unwrap_or_else(|_| named::<Version>(version).0);
            self.tamper(|s| *s.section_mut(Tag::VER) = version.to_le_bytes().into());
        } else if let Some(rest) = after("The title has ") {
            self.map.edit(|e| e.set_title(&letters(rest))).unwrap();
        } else if let Some(rest) = after("The description has ") {
            self.map.edit(|e| e.set_description(&letters(rest))).unwrap();
        } else if let Some(name) = after("The file is saved as ") {
            self.file_name = name.to_owned();
        } else if sentence == "The archive files the scenario under English" {
            let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests-data/english-only.scx");
            self.map = Map::open(std::fs::read(path).unwrap()).unwrap();
        } else if sentence == "The target is classic" {
            self.map = self.map.clone().with_target(Target::Classic);
        } else {
            assert_eq!(sentence, "It is a melee map");
            self.kind = Some(MapKind::Melee);
        }
    }

    fn arrange_player(&mut self, player: Player, rest: &str) {
        if let Some((slot, force)) = rest.strip_prefix("is ").and_then(|rest| rest.split_once(" in ")) {
            self.map.edit(|e| e.set_force(player, named(force))).unwrap();
            self.tamper(|s| s.section_mut(Tag::OWNR)[player.index()] = named::<SlotType>(slot).0);
        } else if let Some(race) = rest.strip_prefix("plays ") {
            self.map.edit(|e| e.set_race(player, named(race))).unwrap();
        } else if let Some(kind) = rest.strip_prefix("has no ") {
            let kept =
                self.map.scenario().units().iter().filter(|unit| (unit.owner(), unit.kind()) != (player, named(kind)));
            let kept: Vec<PlacedUnit> = kept.copied().collect();
            self.tamper(|s| *s.section_mut(Tag::UNIT) = kept.as_bytes().into());
        } else {
            let (what, place) = rest.strip_prefix("has ").and_then(|rest| rest.split_once(" at ")).expect(rest);
            let (count, what) =
                what.split_once(" of ").map_or((1, what), |(count, what)| (count.parse().unwrap(), what));
            let (place, life) = place.split_once(" with ").map_or((place, None), |(place, life)| (place, Some(life)));
            let at = point(place);
            let mut unit = PlacedUnit { x: U16::new(at.x as u16), y: U16::new(at.y as u16), ..PlacedUnit::default() };
            let kind = what.strip_prefix("an invincible ").inspect(|_| {
                unit.properties.states.set(UnitStates::INVINCIBLE.bits());
                unit.properties.valid_states = unit.properties.states;
            });
            unit.unit_type.set(named::<UnitType>(kind.unwrap_or(what)).0);
            unit.properties.owner = player.0;
            if let Some(life) = life {
                unit.properties.hit_points = life.strip_suffix("% life").unwrap().parse().unwrap();
                unit.properties.valid_fields.set(UnitFields::HIT_POINTS.bits());
            }
            self.tamper(|s| s.section_mut(Tag::UNIT).extend(unit.as_bytes().repeat(count)));
        }
    }

    fn embed(&mut self, name: &str, bytes: u32) {
        let sound = Sound::new(silence(bytes), Target::Remastered, SoundForm::Faithful).unwrap();
        self.map.edit(|e| e.add_sound(name, &sound)).unwrap();
    }

    /// The map as a file would give it back.
    pub(crate) fn reopened(&self) -> Result<Map, Error> {
        Map::open(self.map.to_bytes(&SaveOptions::default())?.bytes)
    }
}

/// A place, or a place and an offset in pixels, as in `Home + 96, 16`.
fn point(words: &str) -> Point {
    let (name, offset) = words.split_once(" + ").unwrap_or((words, "0, 0"));
    let (across, down) = offset.split_once(", ").unwrap();
    let (_, place) = PLACES.iter().find(|(known, _)| *known == name).unwrap();
    place.offset(across.parse().unwrap(), down.parse().unwrap())
}

fn named<T: Named>(name: &str) -> T {
    resolve::named(name).unwrap()
}

/// Flat jungle with a lake in the north-east, and an island in the lake.
fn ground() -> Vec<u8> {
    let mut scenario = Scenario::blank(Tileset::JUNGLE, 64, 64).unwrap();
    let tiles = scenario.section_mut(Tag::MTXM);
    for (x, y) in (36..62).flat_map(|x| (2..28).map(move |y| (x, y))) {
        if !((50..56).contains(&x) && (8..14).contains(&y)) {
            tiles[(y * 64 + x) * 2..][..2].copy_from_slice(&WATER[x % 2].to_le_bytes());
        }
    }
    scenario.to_bytes().into_owned()
}

/// A WAV file of 16-bit mono samples.
fn silence(bytes: u32) -> Vec<u8> {
    let format = [16, 0x0001_0001, 22_050, 44_100, 0x0010_0002].map(u32::to_le_bytes).concat();
    let mut file =
        [b"RIFF", &(bytes + 36).to_le_bytes()[..], b"WAVEfmt ", &format, b"data", &bytes.to_le_bytes()].concat();
    file.resize(file.len() + bytes as usize, 0);
    file
}

/// The rule of each finding.
pub(crate) fn rules(report: &Report) -> Vec<&'static str> {
    report.findings.iter().map(|finding| finding.rule.name()).collect()
}

#[test]
#[should_panic(expected = "does not end in a full stop")]
fn a_comment_that_is_no_sentence_is_not_passed_over() {
    Stage::new("// Player 1 has Terran Ghost at Home");
}
