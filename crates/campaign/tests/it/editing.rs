//! Changes to a campaign's text.

use star_edit_campaign::{CAMPAIGN_FILE, Scope, SourceFiles};

const HEAD: &str = "# The saga\ntitle = 'Saga'\n\n";
const ONE: &str = "# Keep it gentle.\n[[mission]]\ntitle = 'One'   # for now\nbriefing = '''\n[[mission]]\nGo.\n'''\n\n\
                   [[mission.wave]]\nunits = '2 zergling'\n\n";
const TWO: &str = "[[mission]]\nid = 'last'\ntitle = 'Two'\nbriefing = 'Go.'\n";
const CAST: &str = "\n[cast]\nVega = 'ghost'\n";

fn source(files: &[(&str, &str)]) -> SourceFiles {
    let mut source = SourceFiles::default();
    for (name, text) in files {
        source.set(name, text).unwrap();
    }
    source
}

fn saga() -> SourceFiles {
    source(&[(CAMPAIGN_FILE, &[HEAD, ONE, TWO, CAST].concat())])
}

fn titles(source: &SourceFiles) -> Vec<String> {
    source.missions().into_iter().map(|mission| mission.title.unwrap_or_default()).collect()
}

#[test]
fn a_mission_is_found_by_number_id_title_or_map() {
    let source = saga();
    assert_eq!(["2", "LAST", "two", "saga/mission02.scx"].map(|name| source.find_mission(name)), [const { Ok(1) }; 4]);
    assert_eq!(source.missions()[0].text, ONE);
    assert!(source.find_mission("3").unwrap_err().to_string().ends_with("The missions: 1 (One), 2 (Two)"));
}

#[test]
fn text_is_replaced_only_where_it_stands_once() {
    let mut source = saga();
    let mut refusal = |old| source.replace_text(Scope::Everywhere, old, "x").unwrap_err().to_string();
    assert!(refusal("Go.").contains("campaign.toml:9, campaign.toml:18"), "{}", refusal("Go."));
    assert!(refusal("units = '2 zerglings'").ends_with("the nearest line is: units = '2 zergling'"));
    assert!(refusal("id = 'last'\n  title = 'Two'").contains("other spaces"));
    assert_eq!(source, saga());

    assert_eq!(source.replace_text(Scope::Mission(1), "Go.", "Run."), Ok((CAMPAIGN_FILE.to_owned(), 18)));
    assert_eq!(source.main(), [HEAD, ONE, &TWO.replace("Go.", "Run."), CAST].concat());
}

#[test]
fn whole_missions_change_and_the_rest_stays() {
    let mut source = saga();
    source.replace_mission(0, "title = 'New'\r\n[[wave]]\r\nunits = 'ultralisk'").unwrap();
    let new = "# Keep it gentle.\n[[mission]]\ntitle = 'New'\n[[mission.wave]]\nunits = 'ultralisk'\n\n";
    assert_eq!(source.main(), [HEAD, new, TWO, CAST].concat());

    let mut source = saga();
    source.add_mission(Some(1), "[[mission]]\ntitle = 'Between'").unwrap();
    assert_eq!(source.main(), [HEAD, ONE, "[[mission]]\ntitle = 'Between'\n\n", TWO, CAST].concat());
    source.remove_mission(1).unwrap();
    assert_eq!(source, saga());
    source.remove_mission(1).unwrap();
    assert_eq!(source.main(), [HEAD, ONE, CAST.trim_start()].concat());
    assert!(source.remove_mission(0).unwrap_err().to_string().contains("only mission"));
    assert!(source.add_mission(None, &TWO.repeat(2)).unwrap_err().to_string().contains("2 missions"));
    assert!(source.add_mission(None, &[HEAD, TWO].concat()).unwrap_err().to_string().contains("above [[mission]]"));
}

#[test]
fn listed_missions_have_files_of_their_own() {
    let list = "mission = [\n  'a.toml', # the start\n  'parts\\B.toml',\n]\n";
    let mut source = source(&[(CAMPAIGN_FILE, list), ("a.toml", "title = 'A'"), ("parts/b.toml", "title = 'B'")]);
    source.add_mission(None, "[[mission]]\ntitle = 'C'\n[[mission.wave]]\nunits = 'zergling'").unwrap();
    assert_eq!(source.get("mission-3.toml").unwrap().1, "title = 'C'\n[[wave]]\nunits = 'zergling'\n");
    source.replace_mission(0, "title = 'Z'").unwrap();
    assert_eq!(titles(&source), ["Z", "B", "C"]);
    source.remove_mission(1).unwrap();
    assert_eq!(source.main(), "mission = [\n  'a.toml', # the start\n  \"mission-3.toml\",\n]\n");
}

#[test]
fn a_lone_mission_becomes_the_first_of_two() {
    let mut source = source(&[(CAMPAIGN_FILE, "title = 'A'\narchetype = 'escort'\n[cast]\nVega = 'ghost'")]);
    source.add_mission(None, "title = 'B'").unwrap();
    let expected =
        "[[mission]]\ntitle = 'A'\narchetype = 'escort'\n[mission.cast]\nVega = 'ghost'\n\n[[mission]]\ntitle = 'B'\n";
    assert_eq!(source.main(), expected);
}

#[test]
fn a_broken_source_can_be_read_by_mission_and_mended() {
    let mut broken = saga();
    broken.replace_text(Scope::Everywhere, "'2 zergling'", "['2 zergling").unwrap();
    assert_eq!(titles(&broken), ["One", "Two"]);
    assert_eq!(broken.broken_since(&saga()).unwrap().position.file, CAMPAIGN_FILE);
    assert!(broken.broken_since(&broken).is_none());
    broken.replace_mission(0, ONE).unwrap();
    assert_eq!(broken, saga());
}

#[test]
fn translations_are_merged_into_their_table() {
    let german = "de".parse().unwrap();
    let mut source = saga();
    source.add_translations(&german, "One = 'Eins' # short\n'Go.' = ''").unwrap();
    source
        .add_translations(&german, "[phrases]\nor = '{first}/{second}'\n[texts]\n\"Go.\" = 'Los.'\nTwo = 'Zwei'")
        .unwrap();
    let expected = "format = 1\n\n[texts]\nOne = 'Eins' # short\n'Go.' = 'Los.'\nTwo = 'Zwei'\n\n[phrases]\nor = '{first}/{second}'\n";
    assert_eq!(source.get("texts-de.toml").unwrap().1, expected);
    assert!(source.add_translations(&german, "One = 1 2").is_err());
    // The table repeats the text, and is not what an edit of the campaign means.
    assert!(source.replace_text(Scope::Everywhere, "Two", "Second").is_ok());
}
