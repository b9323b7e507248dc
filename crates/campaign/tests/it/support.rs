use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;
use star_edit_campaign::{Build, Campaign, Diagnostic, Map, Options, Severity, Verdict};
use star_edit_chk::{Player, Point, Scenario, Tag, Tileset, UnitType, pylon_reaches};
use star_edit_playtest::{Report, Script, Simulator};
use star_edit_terrain::{Object, Role, Terrain};
use star_edit_triggers::{Action, Trigger};

pub(crate) type Folder = BTreeMap<String, Vec<u8>>;

pub(crate) fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

pub(crate) fn folder<const N: usize>(files: [(&str, Vec<u8>); N]) -> Folder {
    files.into_iter().map(|(name, bytes)| (name.to_owned(), bytes)).collect()
}

pub(crate) fn episode() -> (Campaign, Folder) {
    example("campaign")
}

pub(crate) fn example(folder: &str) -> (Campaign, Folder) {
    let entries = std::fs::read_dir(in_project("examples").join(folder)).unwrap().map(Result::unwrap);
    let files: Folder = entries
        .filter_map(|entry| Some((entry.file_name().into_string().ok()?, std::fs::read(entry.path()).ok()?)))
        .collect();
    (Campaign::parse("campaign.toml", str::from_utf8(&files["campaign.toml"]).unwrap(), &files).unwrap(), files)
}

pub(crate) fn build_with(text: &str, files: &Folder, options: Options<'_>) -> Build {
    Campaign::parse("c.toml", text, files).unwrap_or_else(|error| panic!("{error}")).build(files, &options).unwrap()
}

/// The errors and warnings, one to a line. A test's mission may win itself, since most are there for their logic.
pub(crate) fn complaints(build: &Build) -> String {
    build
        .all_diagnostics()
        .filter(|it| it.severity != Severity::Note && it.rule.as_deref() != Some("wins-itself"))
        .map(Diagnostic::to_string)
        .collect::<Vec<_>>()
        .join("\n")
}

/// The maps of a build that must be faultless.
#[track_caller]
pub(crate) fn maps_of(build: &Build) -> Vec<Map> {
    assert_eq!(complaints(build), "");
    for mission in &build.missions {
        assert!(
            mission.endings.len() >= 2 && mission.endings.iter().all(|it| it.verdict == Verdict::Reached),
            "{mission:?}"
        );
    }
    build.files().unwrap().into_iter().map(|(_, bytes)| Map::open(bytes.to_vec()).unwrap()).collect()
}

/// What holds of every mission's units, but for the first `inherited`: they stand on the ground, none is on top of
/// another or of a beacon, and every Protoss building has power.
#[track_caller]
pub(crate) fn assert_staged_soundly(map: &Map, inherited: usize) {
    let terrain = Terrain::new(map.scenario());
    let all: Vec<Object> = map.scenario().units().iter().map(Object::from).collect();
    let takes_room = |it: &Object| !matches!(Role::of(it.unit), Role::Start | Role::Fixture) || it.unit.is_beacon();
    let flies = |it: &Object| Role::of(it.unit) == Role::Flyer;
    for (index, object) in all.iter().enumerate().skip(inherited).filter(|(_, it)| takes_room(it) && !it.unit.is_door())
    {
        let is_under =
            |it: &&Object| takes_room(it) && flies(it) == flies(object) && it.bounds().overlaps(object.bounds());
        assert_eq!(all[..index].iter().find(is_under), None, "under {object:?}");
        if Role::of(object.unit) == Role::Walker {
            assert_eq!(terrain.supports(object.unit, object.position), Ok(()), "{object:?}");
        }
        if object.unit.needs_power() && object.owner != Player::PLAYER_12 {
            let mut pylons = all.iter().filter(|it| it.unit == UnitType::PROTOSS_PYLON && it.owner == object.owner);
            assert!(pylons.any(|pylon| pylon_reaches(pylon.position, object.position)), "{object:?} has no power");
        }
    }
}

/// A Jungle map of 64 x 64 tiles, in which each letter is a square of 4: `.` is dirt, `^` high dirt, `~` water, `#` a
/// cliff and `/` a ramp. `1` and `2` are dirt with a start location.
pub(crate) fn drawn(rows: [&str; 16]) -> Vec<u8> {
    let tile = |letter: u8| match letter {
        b'^' => 0x40_u16,
        b'~' => 0x60,
        b'#' => 1033,
        b'/' => 17300,
        _ => 0x20,
    };
    let letters = (0..64 * 64).map(|index| rows[index / 64 / 4].as_bytes()[index % 64 / 4]);
    let mut scenario = Scenario::blank(Tileset::JUNGLE, 64, 64).unwrap();
    *scenario.section_mut(Tag::MTXM) = letters.flat_map(|letter| tile(letter).to_le_bytes()).collect();
    let mut map = Map::open(scenario.to_bytes().into_owned()).unwrap();
    for (letter, player) in [('1', Player::PLAYER_1), ('2', Player::PLAYER_2)] {
        let (row, column) = (0..).zip(rows).find_map(|(row, text)| Some((row, text.find(letter)? as i32))).unwrap();
        map.edit(|editor| editor.set_start_location(player, Point::new(column * 128 + 64, row * 128 + 48))).unwrap();
    }
    map.scenario().to_bytes().into_owned()
}

/// A small mission with these keys.
pub(crate) fn mission(keys: &str) -> String {
    format!("title = 'T'\nmap = 'blank 64x64'\n{keys}")
}

#[track_caller]
pub(crate) fn map(keys: &str) -> Map {
    maps_of(&build_with(&mission(keys), &Folder::new(), Options::default())).remove(0)
}

/// Whatever is wrong with a text, found while reading or building.
pub(crate) fn faults(text: &str) -> String {
    match Campaign::parse("c.toml", text, &()) {
        Ok(campaign) => complaints(&campaign.build(&(), &Options::default()).unwrap()),
        Err(error) => error.to_string(),
    }
}

/// Plays a script, all of whose events and expectations must hold.
#[track_caller]
pub(crate) fn play(map: &Map, script: Value) -> Report {
    let script = Script::from_json(&script, map.scenario()).unwrap();
    let report =
        Simulator::new(map.scenario()).play(&script, &star_edit_playtest::Options::default().until(3200)).unwrap();
    assert!(report.passed, "{:?} {:?}", report.problems, report.assertions);
    report
}

/// The key that gives a mission hyper triggers.
pub(crate) fn hyper_triggers(owner: &str) -> String {
    let trigger = format!(
        "Trigger({owner:?}){{ Conditions: Always(); Actions: {} Preserve Trigger(); }}\n",
        "Wait(0); ".repeat(62)
    );
    format!("triggers = '''\n{}'''", trigger.repeat(3))
}

/// The type whose deaths hold a variable.
pub(crate) fn variable(map: &Map, name: &str) -> Option<UnitType> {
    map.counters().find(|(_, own)| own == name).map(|(unit, _)| unit)
}

pub(crate) fn actions(map: &Map) -> Vec<Action> {
    map.scenario()
        .triggers()
        .iter()
        .flat_map(|record| Trigger::<Action>::meaning_of(record).actions)
        .map(|entry| entry.kind)
        .collect()
}

pub(crate) fn positions(map: &Map, owner: Player, unit: UnitType) -> Vec<Point> {
    map.scenario()
        .units()
        .iter()
        .filter(|it| (it.owner(), it.kind()) == (owner, unit))
        .map(|it| it.position())
        .collect()
}

pub(crate) fn center_of(map: &Map, location: &str) -> Point {
    map.scenario().location(map.locations_named(location).next().unwrap()).unwrap().bounds().center()
}

/// So many milliseconds of silence.
pub(crate) fn wav(ms: u32) -> Vec<u8> {
    let size = ms * 11_025 / 1000 * 2;
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let format = words(&[16, 0x0001_0001, 11_025, 22_050, 0x0010_0002]);
    [
        b"RIFF".to_vec(),
        words(&[36 + size]),
        b"WAVEfmt ".to_vec(),
        format,
        b"data".to_vec(),
        words(&[size]),
        vec![0; size as usize],
    ]
    .concat()
}
