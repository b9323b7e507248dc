//! What an author is told about each kind of mistake.

use star_edit_campaign::Campaign;

use crate::support::{faults, mission};

const MISTAKES: &[&str] = &[
    "archetype = 'survive'\ntime = 600",
    "archetype = 'survvie'",
    "archetype = 'survive'\nwaves = { unit = '4 zerglin', evry = '1m' }\nbreifing = 'Hi'",
    "archetype = 'survive'\narmy = '4 marien'\nunits = '2 enmy hydralisk'\nwave = { units = 'zergling', at = 'halfway' }",
    "archetype = 'survive'\n[[wave]]\nunits = 'zergling'\ndebrief = 'marine: Done.'",
    "archetype = 'survive'\nvip = 'civilian'",
    "archetype = 'survive'\nbase = 'lost-temple.scm'",
    "archetype = 'survive'\ncast.Vega = 'ghost'\nbriefing = 'Vgea: Hello.'\nintro = 'They come.'",
    "archetype = 'survive'\nlose = 'timer 5m'",
    "archetype = 'survive'\ncast.Doc = 'medic'\narmy = 'Doc, 2 medic'",
    "archetype = 'escort'\ndestination = 'frod'\nplaces.ford = 'halfway'",
    "archetype = 'escort'\ndestination = 'base 9 of enemy'",
    "archetype = 'escort'\nplaces = { a = 'near b', b = 'near a' }",
    "archetype = 'puzzle'\nsequence = ['center', 'near center']",
    "archetype = 'rescue'\nplace = 'halfwya'",
    "archetype = 'hunt'",
    "archetype = 'gather'\ngather = '200 minerals'",
    "win = 'be victorious'",
    "win = 'destroy cerebrate'\narmy = 'marine'",
    "win = 'destroy spire'\nlose = 'marine dies'\narmy = 'marine'\nunits = { units = 'spire', invincible = true }",
    "archetype = 'escort'\ntriggers = '''\nTrigger(\"Player 1\"){\nConditions:\n  Alwyas();\nActions:\n}'''",
    "archetype = 'escort'\ntriggers = '''\n\nTrigger(\"Player 1\"){ Conditions: Always(); Actions: Create Unit(\"Player 1\", \"Marine\", 1, \"Anywhere\"); Preserve Trigger(); }'''",
    "archetype = 'escort'\nintro = 'sound missing.wav'",
    "archetype = 'escort'\nintro = 'send 2 marine to enemy'",
    "archetype = 'escort'\nintro = 'give marine to player'",
    "archetype = 'survive'\nwave = [{ units = 'zergling' }, { units = 'mutalisk', at = '15m' }]\nscene = { when = 'after 11m', steps = 'show Hi' }",
    "archetype = 'rescue'\ncaptives = '3 marine'\nscene = { when = 'after 5m', steps = 'kill captives marine' }",
    "archetype = “escort”",
    "archetype =\u{a0}'escort'",
    "archetype = 'escort'\nformat = 2\nfuture = true",
];

#[test]
fn mistakes_are_located_and_explained() {
    let told = MISTAKES.iter().map(|keys| format!("{keys}\n--> {}\n", faults(&mission(keys))));
    insta::assert_snapshot!(told.collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_rendered_fault_underlines_the_word_and_sends_no_control_codes() {
    let error = Campaign::parse(
        "c.toml",
        "[[mission]]\ntitle = \"Ärger\"\nwave = { units = \"é\", \"evry\\u001b\" = \"1m\" }",
        &(),
    )
    .unwrap_err();
    let fault = &error.diagnostics()[0];
    assert_eq!((fault.position.line, fault.position.column), (3, 23));
    assert!(
        fault.render().contains("c.toml:3:23") && fault.render().contains("help: did you mean `every`?"),
        "{}",
        fault.render()
    );
    assert!(!fault.render().contains('\u{1b}') && !fault.to_string().contains('\u{1b}'));
}
