//! What holds for every verb.

use crate::support::{Run, Sandbox};

#[test]
fn every_verb_has_examples_in_its_help() {
    let sandbox = Sandbox::new();
    for verb in sandbox.verbs() {
        let help = sandbox.run(&[&verb, "--help"]).ok().stdout;
        assert!(help.contains("Examples:") && help.contains(&format!("  star-edit {verb}")), "{help}");
    }
}

#[test]
fn completions_know_the_verbs_and_the_tools() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = sandbox.run(&["completions", shell]).ok().stdout;
        assert!(script.contains("serve") && script.contains("allow-host"), "{shell}");
    }
    assert!(sandbox.run(&["completions", "bash"]).stdout.contains("sc_list_maps"));
}

#[test]
fn a_usage_error_exits_with_2() {
    let sandbox = Sandbox::new();
    sandbox.run(&["serv"]).fails_with("'serve'");
    sandbox.run(&["--target", "modern", "tools"]).fails_with("remastered or classic");
}

#[test]
fn colour_appears_in_a_pipe_only_when_forced() {
    let sandbox = Sandbox::new();
    assert!(!sandbox.run(&["tools"]).ok().stdout.contains('\x1b'));
    assert!(Run::of(sandbox.command(&["tools"]).env("CLICOLOR_FORCE", "1"), b"").stdout.contains('\x1b'));
}

#[test]
fn a_closed_pipe_ends_the_output_quietly() {
    let sandbox = Sandbox::new();
    for arguments in [&["tools"][..], &["tools", "--json"], &["completions", "zsh"], &["--help"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Run::of(sandbox.command(arguments).stdout(writer), b"").ok().stderr, "");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_is_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    Run::of(Sandbox::new().command(&["tools"]).stdout(full), b"").fails_with("cannot write the output");
}

#[test]
fn the_maps_folder_comes_from_the_flag_then_the_variable() {
    let sandbox = Sandbox::new();
    let listed = |arguments: &[&str], variable: &str| {
        let mut command = sandbox.command(&["call", "sc_list_maps"]);
        Run::of(command.args(arguments).env("SC_MAPS_DIR", variable).env("SC_TARGET", ""), b"").ok().json()
    };
    sandbox.write("flag/a.scx", "");
    sandbox.write("variable/b.scx", "");
    assert_eq!(listed(&["--maps-dir", "flag"], "variable")["maps"][0], "a.scx");
    assert_eq!(listed(&[], "variable")["maps"][0], "b.scx");
    assert_eq!(listed(&[], "~/variable")["maps"][0], "b.scx");
    assert_eq!(listed(&[], "absent")["count"], 0);
    assert!(!sandbox.path("absent").exists());

    // The container's folder would come first, and is not ours to look into.
    if !std::path::Path::new("/data/maps").is_dir() {
        assert_eq!(listed(&[], "")["count"], 0);
        assert!(sandbox.path("Star-Edit/maps").is_dir());
    }
}

#[test]
fn read_only_stops_every_verb_that_writes() {
    let sandbox = Sandbox::new();
    sandbox.blank("a.scx");
    sandbox.run(&["new", "episode"]).ok();
    sandbox.write("triggers.txt", "");
    let writers = [
        "new out",
        "build episode --out out",
        "preview a.scx --out out.png",
        "triggers export a.scx --out out",
        "triggers import a.scx triggers.txt --out out",
        "archive unpack a.scx out",
        "archive pack episode out",
        "call sc_describe_map map=a.scx --save out",
    ];
    let files = || std::fs::read_dir(sandbox.folder()).unwrap().count();
    let before = files();
    for words in writers {
        let words: Vec<_> = words.split(' ').collect();
        Run::of(sandbox.command(&words).env("SC_READ_ONLY", "1"), b"").fails_with("read-only");
        assert_eq!(files(), before, "{words:?}");
    }
}

#[test]
fn every_verb_prints_json_when_asked() {
    let sandbox = Sandbox::new();
    sandbox.blank("a.scx");
    sandbox.blank("b.scx");
    sandbox.edit("b.scx", "sc_set_settings", &serde_json::json!({"title": "Other"}));
    let runs = [
        "new episode",
        "build absent --out out",
        "info a.scx",
        "lint a.scx",
        "playtest a.scx --until 1",
        "preview a.scx --size 400",
        "diff a.scx b.scx",
        "dump a.scx",
        "triggers export a.scx",
        "archive list a.scx",
        "battle zergling marine --runs 1",
        "doctor",
        "serve --http --host 0.0.0.0 --port 0",
        "call sc_list_maps",
        "tools",
        "completions bash",
    ];
    for verb in sandbox.verbs() {
        let words = runs.iter().map(|run| run.split(' ').collect::<Vec<_>>()).find(|words| words[0] == verb);
        let printed = sandbox.run(&[&["--json"], &*words.expect(&verb)].concat()).stdout;
        let values = serde_json::Deserializer::from_str(&printed).into_iter::<serde_json::Value>();
        assert!(values.collect::<Result<Vec<_>, _>>().is_ok_and(|values| !values.is_empty()), "{verb}: {printed}");
    }
}
