//! The build as a whole: its checks, its report, and that it repeats.

use std::sync::Mutex;

use star_edit_campaign::{Build, BuildError, Campaign, Options, Severity};
use star_edit_chk::{Force, Tileset};
use star_edit_map::{Map, Target};

use crate::support::{Folder, build_with, complaints, faults, folder, maps_of, wav};

fn campaign(head: &str, missions: &[&str]) -> String {
    let missions = missions.iter().map(|keys| format!("[[mission]]\ntitle = 'T'\nbriefing = 'Go.'\n{keys}\n"));
    format!("map = 'blank 48x48'\n{head}\n{}", missions.collect::<String>())
}

fn build(text: &str) -> Build {
    build_with(text, &Folder::new(), Options::default())
}

const ESCORT: &str = "archetype = 'escort'";

#[test]
fn the_bytes_do_not_depend_on_the_run_or_on_how_the_files_were_saved() {
    let text = "title = 'Märchen'\narchetype = 'escort'\nmap = 'blank 48x48'\nbriefing = '''\nmarine: Grüße, Café.\nmarine: Schön.\n'''\n";
    let windows = text.replace('\n', "\r\n");
    let saved = [
        text.as_bytes().to_vec(),
        text.replace('ü', "u\u{308}").into_bytes(),
        format!("\u{feff}{windows}").into_bytes(),
        windows.chars().map(|letter| letter as u8).collect(),
        format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    let builds =
        saved.map(|bytes| build_with("mission = 'ONE.toml'", &folder([("one.toml", bytes)]), Options::default()));
    assert_eq!(builds[0].missions[0].briefing[0], (Some("Marine".to_owned()), "Grüße, Café.".to_owned()));
    for other in &builds[1..] {
        assert!(other.files().unwrap() == builds[0].files().unwrap());
        // The report of the file in a code page also warns that this was guessed.
        assert!(other.report() == builds[0].report() || complaints(other).contains("1252"), "{}", complaints(other));
    }
}

#[test]
fn one_faulty_mission_withholds_every_file() {
    let build = build(&campaign("", &[ESCORT, "archetype = 'escort'\ndestination = 'nowhere'"]));
    assert!(build.files().is_none() && build.missions[0].diagnostics.iter().all(|it| it.severity == Severity::Note));
    assert!(build.report().contains("The build failed"));
}

#[test]
fn sound_is_counted_over_all_missions() {
    let voiced = "archetype = 'escort'\nintro = 'sound a.wav'";
    let with_budget = |budget: &str| {
        complaints(&build_with(
            &campaign(&format!("audio_budget = '{budget}'"), &[voiced, voiced]),
            &folder([("a.wav", wav(1000))]),
            Options::default(),
        ))
    };
    assert_eq!(with_budget("45 KB"), "");
    assert!(
        with_budget("44 KB").starts_with("c.toml:2:16: error[audio-budget]: the sounds take 45 KB"),
        "{}",
        with_budget("44 KB")
    );
}

#[test]
fn a_link_out_of_the_campaign_is_an_error() {
    let secret = r#"triggers = 'Trigger("Player 1"){ Conditions: Elapsed Time(At least, 99); Actions: Set Next Scenario("secret.scx"); Victory(); }'"#;
    assert!(
        complaints(&build(&campaign("", &[&format!("{ESCORT}\n{secret}")])))
            .contains("error[links]: this goes on to \"secret.scx\"")
    );
}

#[test]
fn the_player_changes_race_only_when_asked() {
    let severity = |second: &str| {
        let build = build(&campaign("", &[ESCORT, &format!("{ESCORT}\n{second}")]));
        build.diagnostics.iter().find(|it| it.rule.as_deref() == Some("player-scheme")).map(|it| it.severity)
    };
    assert_eq!(
        ["army = 'ghost'", "army = 'zealot'", "sides.player = 'protoss'"].map(severity),
        [None, Some(Severity::Warning), Some(Severity::Note)]
    );
}

#[test]
fn a_flat_arc_gets_notes_and_still_builds() {
    let build = build(&campaign("", &[ESCORT; 3]));
    let notes: Vec<_> =
        build.diagnostics.iter().map(|it| it.message.split(' ').take(3).collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(notes, ["no mission changes", "this is the"]);
    assert!(build.files().is_some());
}

#[test]
fn the_report_shows_text_as_text() {
    let attack = "<script>alert(1)</script>\\\" onload=\\\"x";
    let text = format!("title = \"{attack}\"\ndescription = \"{attack}\"\ncast.\"{attack}\" = 'ghost'\n[[mission]]\ntitle = \"{attack}\"\n{ESCORT}\nmap = 'blank 48x48'
        vip = \"{attack}\"\nbriefing = {{ speaker = \"{attack}\", text = \"<04>{attack}\" }}\n[[mission]]\ntitle = 'T'\narchetype = \"{attack}\"");
    let report = build(&text).report();
    assert!(!report.contains("<script") && !report.contains("\" onload") && !report.contains("04&gt;"));
    assert!(
        report.contains("&lt;script&gt;alert(1)")
            && report.contains("data:image/png;base64,")
            && report.contains("Victory reached")
    );
}

#[test]
fn the_report_spells_out_what_would_reverse_a_line() {
    let report = build(&campaign("title = \"a\\u202Eb\"", &["archetype = \"x\\u2067y\""])).report();
    assert!(report.contains("<h1>a&lt;U+202E&gt;b</h1>"));
    assert!(!report.contains(['\u{202e}', '\u{2067}']));
}

#[test]
fn toml_slips_get_advice() {
    for (text, advice) in [
        ("title = 'T'\narchetype = 'escort'\nmap = \"maps\\terrain.scx\"", "a backslash begins a special character"),
        ("mission = \"parts\\two.toml\"", "a backslash begins a special character"),
        ("map = \"maps\\jungle.scx\"", "with / instead"),
        ("map = \"C:\\Users\\me.scx\"", "with / instead"),
        ("[mission]\ntitle = 'A'\n[mission]\ntitle = 'B'", "double brackets"),
    ] {
        assert!(faults(text).contains(advice), "{text}: {}", faults(text));
    }
}

#[test]
fn a_build_reports_progress_and_can_be_cancelled() {
    let campaign = Campaign::parse("c.toml", &campaign("", &[ESCORT, ESCORT]), &()).unwrap();
    let seen = Mutex::new(Vec::new());
    campaign.build(&(), &Options::default().on_progress(&|done, _| seen.lock().unwrap().push(done))).unwrap();
    assert_eq!(seen.lock().unwrap().iter().sum::<usize>(), 1 + 2);
    assert_eq!(campaign.build(&(), &Options::default().cancel_when(&|| true)).unwrap_err(), BuildError::Cancelled);
    let unknown = campaign.build(&(), &Options::default().difficulty("brutal")).unwrap_err();
    assert_eq!(unknown.to_string(), "there is no difficulty \"brutal\"; this campaign has easy, normal, hard");
}

#[test]
fn the_authors_words_replace_those_of_the_captives_defeat() {
    let keys = "archetype = 'rescue'\nlose = { when = 'civilian dies', text = 'Keep one alive.' }";
    let build = build_with(&campaign("", &[keys]), &Folder::new(), Options::default());
    assert_eq!(build.missions[0].objectives, ["Rescue the captives.", "Keep one alive.", "Your forces must survive."]);
}

#[test]
fn text_that_a_mission_replaces_does_not_decide_its_code_page() {
    let mut base = Map::blank(Tileset::JUNGLE, 64, 64).unwrap().with_target(Target::Classic);
    base.edit(|editor| {
        editor.set_title("투혼")?;
        editor.set_description("네 명이 하는 지도입니다")?;
        editor.set_force_name(Force(3), "관전자")?;
        editor.set_briefing("모든 적 건물을 파괴하십시오", &[])
    })
    .unwrap();
    let options = Options::default().base(&base).target(Target::Classic);
    let build = build_with("title = 'Die Brücke'\narchetype = 'escort'", &Folder::new(), options);
    assert_eq!(maps_of(&build)[0].scenario().title(), "Die Brücke");
}

#[test]
fn a_sound_may_be_asked_for_in_three_ways() {
    for step in ["sound go.wav", "play go.wav", "play sound go.wav"] {
        let text = campaign("", &[&format!("archetype = 'escort'\nintro = '{step}'")]);
        let build = build_with(&text, &folder([("go.wav", wav(100))]), Options::default());
        assert_eq!(maps_of(&build)[0].sounds().len(), 1, "{step}");
    }
}
