//! Generated words in other languages, and tables of texts.

use star_edit_campaign::{Build, BuildError, Campaign, Language, Map, Options};
use star_edit_chk::text::plain;
use star_edit_map::SaveOptions;

use crate::support::{Folder, build_with, complaints, episode, faults, folder, maps_of, mission};

const TEMPLE: &str = "cast.Veth = 'protoss temple'\narchetype = 'survive'\ntime = '3m'\nprotect = 'Veth'\n\
                      goal = { when = 'have 2 siege tank' }\nscene = { when = 'after 1m', steps = 'spawn 2 player siege tank at start' }\nbriefing = 'marine: Hold.'";

fn language(code: &str) -> Language {
    code.parse().unwrap()
}

fn objectives(keys: &str) -> Vec<String> {
    let build = build_with(&mission(keys), &Folder::new(), Options::default());
    maps_of(&build);
    build.missions[0].objectives.clone()
}

fn build_in(code: &str, text: &str, table: &str) -> Build {
    let language = language(code);
    build_with(text, &folder([(&language.table_file(), table.into())]), Options::default().language(&language))
}

#[test]
fn generated_words_follow_the_language_and_can_be_reworded() {
    assert_eq!(
        objectives(&format!("language = 'German'\n{TEMPLE}")),
        ["Überleben, bis die Zeit abgelaufen ist.", "Veth muss überleben.", "Optional: 2 Belagerungspanzer besitzen."]
    );
    assert_eq!(
        objectives(&format!("language = 'ko'\nphrases.must_survive = '{{units}} 보호'\n{TEMPLE}")),
        ["시간이 다 될 때까지 생존", "Veth 보호", "보조 목표: 공성 전차 2기 보유"]
    );
}

#[test]
fn wrong_keys_name_their_line_and_what_would_work() {
    for (keys, expected) in [
        ("language = 'french'", "c.toml:3:12: error: \"french\" is not the code of a language; write one such as en"),
        ("phrases.objectve = 'x'", "c.toml:3:9: error: unknown phrase `objectve`. Help: did you mean `objective`?"),
        (
            "phrases.reach = 'go to {spot}'",
            "c.toml:3:25: error: the phrase `reach` has no blank {spot}. Help: keep the",
        ),
        ("language = 'fr'", "c.toml:3:12: warning[translation]: Star-Edit has no phrases for this language"),
    ] {
        let found = faults(&mission(&format!("{keys}\narchetype = 'escort'")));
        assert!(found.starts_with(expected), "{found}");
    }
}

#[test]
fn missing_and_outdated_entries_are_told_at_their_lines() {
    let text = mission("archetype = 'escort'\nbriefing = ['Go at dusk, all of you.', 'Hurry.']");
    let table = "[texts]\nT = 'T'\n'Hurry.' = 'Schnell.'\n'Go at dawn, all of you.' = 'Geht alle im Morgengrauen.'";
    let build = build_in("de", &text, table);
    assert_eq!(build.missions[0].briefing[1].1, "Schnell.");
    let found = complaints(&build);
    let lines: Vec<_> = found.lines().collect();
    assert!(
        lines[0].starts_with("c.toml:4:13: warning[translation]: texts-de.toml has no translation of \"Go at dusk"),
        "{found}"
    );
    assert!(
        lines.last().unwrap().starts_with("texts-de.toml:4:1: warning[translation]: this entry is outdated"),
        "{found}"
    );
    assert!(found.contains("it now reads \"Go at dusk, all of you.\""), "{found}");

    let files = folder([("texts-de.toml", table.into())]);
    let campaign = Campaign::parse("c.toml", &text, &files).unwrap();
    let exported = campaign.texts(&files, &Options::default().language(&language("de"))).unwrap();
    let expected = "# Before it changed: \"Geht alle im Morgengrauen.\"\n\"Go at dusk, all of you.\" = \"\"\n\"Hurry.\" = \"Schnell.\"\n";
    assert!(exported.contains(expected), "{exported}");
    assert!(matches!(campaign.texts(&files, &Options::default()), Err(BuildError::OwnLanguage(_))));
}

#[test]
fn a_faulty_table_is_refused_at_its_line() {
    let campaign = Campaign::parse("c.toml", &mission("archetype = 'escort'"), &()).unwrap();
    for (table, expected) in [
        ("T = 'U'", "texts-de.toml:1:1: error: a table of texts has only"),
        ("format = 2\n[later]", "texts-de.toml:1:10: error: this file is in format 2"),
        ("[phrases]\nreach = '{ziel}'", "texts-de.toml:2:1: error: the phrase `reach` has no blank {ziel}"),
    ] {
        let files = folder([("texts-de.toml", table.into())]);
        let error = campaign.build(&files, &Options::default().language(&language("de"))).unwrap_err();
        assert!(error.to_string().starts_with(expected), "{error}");
    }
}

/// The exported table, with every entry filled with text that has no Latin letter.
fn filled_in(table: &str) -> String {
    let fill = |line: &str| match line.split_once(" = \"\"") {
        Some((key, comment)) => {
            let blanks = comment.split('{').skip(1).map(|rest| format!(" {{{}}}", rest.split('}').next().unwrap()));
            format!("{key} = \"текст{}\"\n", blanks.collect::<String>())
        }
        None => format!("{line}\n"),
    };
    table.lines().map(fill).collect()
}

/// The texts of a release, which holds only what a player can see, that have a Latin word.
fn untranslated(map: &Map) -> Vec<String> {
    let release = Map::open(map.to_bytes(&SaveOptions::new().release(true)).unwrap().bytes).unwrap();
    let texts = (1..2000).map(|id| plain(&release.scenario().text(star_edit_chk::StringId(id))).into_owned());
    // A counter is a unit that never exists, so no player sees its name.
    let texts = texts.filter(|text| map.counters().all(|(_, name)| name != *text));
    let without_files =
        |text: &String| text.split(['(', ')']).filter(|part| !part.ends_with(".scx")).collect::<String>();
    texts.filter(|text| without_files(text).contains(|letter: char| letter.is_ascii_alphabetic())).collect()
}

#[test]
fn a_filled_table_leaves_no_word_of_the_source_at_any_level() {
    let (_, mut files) = episode();
    let head = str::from_utf8(&files["campaign.toml"]).unwrap();
    let (before, list) = head.split_once("mission = [").unwrap();
    let extra = "title = 'Extra'\nmap = 'blank 48x48'\narchetype = 'escort'\nnames.zergling = 'Rat'\n\
                 wave = { units = 'zergling', only = 'hard', announce = 'show Only the brave.' }";
    let text = format!("{before}mission = ['01-pest-control.toml', 'extra.toml']{}", list.split_once(']').unwrap().1);
    files.insert("extra.toml".to_owned(), extra.into());
    let campaign = Campaign::parse("c.toml", &text, &files).unwrap();
    let russian = language("ru");
    let options = Options::default().language(&russian);
    let table = campaign.texts(&files, &options).unwrap();
    assert!(table.contains("\"Only the brave.\" = \"\""), "{table}");

    files.insert(russian.table_file(), filled_in(&table).into_bytes());
    let build = campaign.build(&files, &options).unwrap();
    for map in maps_of(&build) {
        assert_eq!(untranslated(&map), Vec::<String>::new());
    }
    assert!(!build.read_me.contains("Maps"), "{}", build.read_me);
}

#[test]
fn the_bundle_has_release_maps_and_a_read_me_without_the_story() {
    let text = "title = 'Dusk'\ndescription = 'Vega dies.'\nmap = 'blank 48x48'\n\
                [[mission]]\ntitle = 'Start'\narchetype = 'escort'\n[[mission]]\ntitle = 'Betrayal'\narchetype = 'escort'";
    let build = build_in("de", text, "[texts]\nDusk = 'Dämmerung'");
    let bytes = build.bundle("My: Dusk/../de").unwrap();
    assert_eq!(bytes, build.bundle("My: Dusk/../de").unwrap());

    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
    let mut contents = |name: &str| {
        let mut bytes = Vec::new();
        std::io::copy(&mut zip.by_name(&format!("My-Dusk-de/{name}")).unwrap(), &mut bytes).unwrap();
        bytes
    };
    let read_me = String::from_utf8(contents("README.txt")).unwrap();
    assert!(read_me.starts_with("\u{feff}Dämmerung\r\n") && read_me.contains("Wähle mission01.scx"), "{read_me}");
    assert!(!["Vega", "Betrayal", "GEMEINSAM"].iter().any(|word| read_me.contains(word)), "{read_me}");
    let release = contents("mission02.scx");
    assert!(release.len() < build.files().unwrap()[1].1.len());
    assert_eq!(Map::open(release).unwrap().scenario().title(), "Betrayal");
    assert_eq!(zip.len(), 3);
}

#[test]
fn a_guessed_encoding_is_told() {
    let files =
        folder([("c.toml", b"map = 'blank 48x48'\narchetype = 'escort'\ntitle = 'Br\xfccke \xfcber'".to_vec())]);
    let build = Campaign::read("c.toml", &files).unwrap().build(&files, &Options::default()).unwrap();
    assert_eq!(build.title, "Brücke über");
    assert!(
        complaints(&build).starts_with("c.toml:3:12: warning[encoding]: the file is not UTF-8"),
        "{}",
        complaints(&build)
    );
}
