use crate::support::Sandbox;

const MISSION: &str = "title = 'Run'\nmap = 'blank 48x48'\narchetype = 'escort'\nbriefing = 'Go.'\n";

#[test]
fn a_new_campaign_builds_and_is_not_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "saga"]).ok();
    let run = sandbox.run(&["build", "saga", "--out", "a/maps", "--strict"]).ok();
    assert!(run.stdout.contains("mission03.scx") && run.stdout.contains("errors: 0, warnings: 0"), "{}", run.stdout);
    sandbox.run(&["lint", "--strict", "a/maps/mission01.scx"]).ok();
    sandbox.run(&["new", "saga"]).fails_with("exists already");
}

#[test]
fn a_failed_build_shows_the_line_and_leaves_the_output() {
    let sandbox = Sandbox::new();
    sandbox.write("c.toml", MISSION);
    sandbox.run(&["build", "c.toml", "--check"]).ok();
    assert!(!sandbox.path("out").exists());
    sandbox.run(&["build", "c.toml"]).ok();
    let before = sandbox.read("out/mission01.scx");

    sandbox.write("c.toml", format!("{MISSION}army = '2 marine, 3 medik'"));
    let run = sandbox.run(&["build", "c.toml"]).exits(1);
    assert!(
        run.stdout.contains("c.toml:5:21")
            && run.stdout.contains("^^^^^")
            && run.stdout.contains("nothing was written"),
        "{}",
        run.stdout
    );
    assert_eq!(sandbox.run(&["build", "c.toml", "--json"]).exits(1).json()["missions"][0]["findings"][0]["line"], 5);
    assert!(sandbox.read("out/mission01.scx") == before);
    sandbox.run(&["build", "missing"]).fails_with("missing");
}

#[test]
fn another_base_map_serves_every_mission() {
    let sandbox = Sandbox::new();
    sandbox.blank("mine.scx");
    sandbox.write("c.toml", MISSION);
    sandbox.run(&["build", "c.toml", "--base", "mine.scx"]).ok();
    assert!(sandbox.run(&["info", "out/mission01.scx"]).ok().stdout.contains("Jungle"));
}

#[test]
fn a_table_of_texts_is_exported_filled_in_and_built() {
    let sandbox = Sandbox::new();
    sandbox.write("saga/campaign.toml", MISSION);
    let export = ["build", "saga", "--language", "de", "--export-texts"];
    sandbox.run(&export).ok();
    let table = || String::from_utf8(sandbox.read("saga/texts-de.toml")).unwrap();
    let filled = table().replace("= \"\"", "= \"Los\" # checked");
    sandbox.write("saga/texts-de.toml", &filled);
    let run = sandbox.run(&["build", "saga", "--language", "de", "--bundle", "--strict"]).ok();
    assert!(run.stdout.contains("mission01.scx  Los") && sandbox.read("out/campaign.zip").starts_with(b"PK"));

    sandbox.write("saga/campaign.toml", format!("{MISSION}debrief = 'show Done.'"));
    sandbox.run(&["build", "saga", "--language", "de", "--check", "--strict"]).exits(1);
    sandbox.run(&export).ok();
    assert_eq!(table(), format!("{filled}\"Done.\" = \"\"\n"));
}

#[test]
fn a_map_that_was_edited_is_set_aside_by_the_next_build() {
    let sandbox = Sandbox::new();
    sandbox.write("c.toml", MISSION);
    sandbox.run(&["build", "c.toml"]).ok();
    sandbox.write("c.toml", MISSION.replace("Run", "Walk"));
    assert!(!sandbox.run(&["build", "c.toml"]).ok().stdout.contains("by hand"));
    sandbox.write("out/mission01.scx", "edited");
    assert!(sandbox.run(&["build", "c.toml"]).ok().stdout.contains("edited by hand"));
    assert_eq!(sandbox.read("out/mission01-edited.scx"), b"edited");
}
