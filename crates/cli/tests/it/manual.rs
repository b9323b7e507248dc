//! The pages on the command line, clients and HTTP say what the program does.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Run, Sandbox, checkout};

fn page(name: &str) -> String {
    std::fs::read_to_string(checkout(name)).unwrap()
}

fn blocks<'a>(page: &'a str, opening: &'a str) -> impl Iterator<Item = &'a str> {
    page.split(opening).skip(1).map(|rest| rest.split("```").next().unwrap())
}

/// The options and variables that a text names.
fn settings(text: &str) -> BTreeSet<&str> {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && !"-_".contains(letter));
    words.filter(|word| word.starts_with("SC_") || (word.starts_with("--") && !word.ends_with('-'))).collect()
}

#[test]
#[cfg(unix)]
fn the_examples_of_the_command_line_run() {
    let sandbox = Sandbox::new();
    sandbox.write("examples/first-mission.jsonl", page("examples/first-mission.jsonl"));
    let examples: String = blocks(&page("docs/command-line.md"), "```sh\n").collect();
    let script = format!("PATH=$(dirname \"$0\"):$PATH\n{examples}");
    let run = Run::of(&mut sandbox.program("sh", &["-ec", &script, env!("CARGO_BIN_EXE_star-edit")]), b"").ok();
    assert!(run.stdout.contains("Zerg Ultralisk") && run.stdout.contains("They differ."), "{}", run.stdout);
    assert!(!run.stderr.contains("error"), "{}", run.stderr);

    let index = String::from_utf8(sandbox.read("maps/index.jsonl")).unwrap();
    let first: Value = serde_json::from_str(index.lines().next().unwrap()).unwrap();
    for key in first.as_object().unwrap().keys() {
        assert!(page("docs/command-line.md").contains(&format!("`{key}`")), "{key} is not in the manual");
    }
}

#[test]
fn every_verb_has_its_row() {
    for verb in Sandbox::new().verbs() {
        assert!(page("docs/command-line.md").contains(&format!("\n| `{verb}` |")), "{verb}");
    }
}

#[test]
fn the_tables_of_settings_match_the_help() {
    let help = Sandbox::new().run(&["serve", "--help"]).ok().stdout + " --strict";
    let pages = page("docs/http.md") + &page("docs/command-line.md");
    let tables = pages.lines().filter(|line| line.starts_with('|')).collect::<String>() + " --help";
    assert_eq!(settings(&tables), settings(&help));
    assert!(settings(&page("server.json")).is_subset(&settings(&help)));
}

#[test]
fn the_settings_for_a_client_choose_the_maps_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("chosen/a.scx", "");
    for name in ["README.md", "docs/clients.md", "crates/cli/README.md"] {
        let settings: Value = serde_json::from_str(blocks(&page(name), "```json\n").next().unwrap()).unwrap();
        let variables = settings["mcpServers"]["star-edit"]["env"].as_object().unwrap().keys();
        let mut command = sandbox.command(&["call", "sc_list_maps"]);
        assert_eq!(Run::of(command.envs(variables.map(|name| (name, "chosen"))), b"").ok().json()["count"], 1);
    }
}

#[test]
fn the_maps_for_checking_in_the_game_build_without_a_warning() {
    let source = checkout("examples/game-check");
    let run = Sandbox::new().run(&["build", source.to_str().unwrap(), "--out", "maps"]).ok();
    assert!(run.stdout.contains("mission02.scx") && !(run.stdout + &run.stderr).contains("warning["));
}
