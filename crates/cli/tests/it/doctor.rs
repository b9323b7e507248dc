use std::fs;

use crate::support::{Run, Sandbox};

fn doctor(sandbox: &Sandbox, arguments: &[&str]) -> Run {
    let mut command = sandbox.command(&[&["doctor", "--json"], arguments].concat());
    for variable in ["SC_MAPS_DIR", "OneDrive", "OneDriveConsumer", "OneDriveCommercial"] {
        command.env_remove(variable);
    }
    Run::of(&mut command, b"")
}

#[test]
fn the_games_folder_is_found_under_onedrive_in_any_language() {
    let sandbox = Sandbox::new();
    let maps = sandbox.path("OneDrive").join("Dokumente").join("StarCraft").join("Maps");
    fs::create_dir_all(&maps).unwrap();
    let found = doctor(&sandbox, &[]).ok().json();
    assert!(found["game_folders"].as_array().unwrap().contains(&maps.to_str().into()), "{found}");
    assert_eq!(found["settings"]["mcpServers"]["star-edit"]["env"]["SC_MAPS_DIR"], found["game_folders"][0]);
    assert!(found["checks"].as_array().unwrap().iter().all(|check| check["verdict"] == "ok"), "{found}");
    assert_eq!(fs::read_dir(&maps).unwrap().count(), 0);
}

#[test]
fn a_folder_that_is_missing_or_outside_the_games_is_named() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("Documents/StarCraft/Maps")).unwrap();
    let found = doctor(&sandbox, &["--maps-dir", "elsewhere"]).exits(1).json();
    assert_eq!((&found["checks"][0]["verdict"], &found["checks"][1]["verdict"]), (&"warning".into(), &"error".into()));
    assert!(found["checks"][1]["message"].as_str().unwrap().contains("elsewhere"));
}

#[test]
fn a_speech_program_that_does_not_run_is_an_error() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&["doctor"]);
    let run = Run::of(command.env("SC_VOICE_COMMAND", "no-such-speech-program"), b"").exits(1);
    assert!(run.stdout.contains("no-such-speech-program"), "{run:?}");
}
