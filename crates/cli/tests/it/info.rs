//! `info`, and with it how any verb takes many files.

use serde_json::json;

use crate::support::Sandbox;

#[test]
fn a_map_is_described_in_words_and_as_json() {
    let sandbox = Sandbox::new();
    sandbox.blank("a.scx");
    let words = sandbox.run(&["info", "a.scx"]).ok().stdout;
    assert!(words.contains("64 x 64 tiles") && words.contains("1 human, 1 computer"), "{words}");

    let info = sandbox.run(&["info", "--json", "a.scx"]).ok().json();
    assert_eq!(info["file"], "a.scx");
    let described = sandbox.run(&["call", "sc_describe_map", "map=a.scx"]).ok().json();
    for (key, value) in info.as_object().unwrap() {
        if !["file", "human_count", "computer_count", "start_count"].contains(&&**key) {
            assert_eq!(*value, described[key], "{key}");
        }
    }
}

#[test]
fn folders_are_searched_in_order_and_bad_files_do_not_stop_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.blank("a.scx");
    let map = sandbox.read("a.scx");
    for name in ["maps/b/Brücke.SCM", "maps/c.scx", "maps/.hidden/d.scx", "maps/notes.txt"] {
        sandbox.write(name, &map);
    }
    sandbox.write("maps/a.scx", &map[..40]);
    sandbox.write("empty/notes.txt", "");

    let run = sandbox.run(&["info", "--json", "maps", "absent.scx", "empty", "a.scx"]).exits(2);
    let lines = run.json_lines();
    let seen: Vec<_> =
        lines.iter().map(|line| (line["file"].as_str().unwrap().replace('\\', "/"), line["error"].is_null())).collect();
    let expected = [
        ("maps/a.scx", false),
        ("maps/b/Brücke.SCM", true),
        ("maps/c.scx", true),
        ("absent.scx", false),
        ("empty", false),
        ("a.scx", true),
    ];
    assert_eq!(seen, expected.map(|(file, opened)| (file.to_owned(), opened)));
    assert_eq!(run.stderr.lines().count(), 3, "{}", run.stderr);
    assert_eq!(run.stderr.matches("absent.scx").count(), 1, "{}", run.stderr);
}

#[test]
fn a_title_cannot_command_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.blank("a.scx");
    sandbox.edit("a.scx", "sc_set_settings", &json!({"title": "<1B>[2J\u{9b}1m\u{202e}Raid"}));
    for arguments in [&["info", "a.scx"][..], &["info", "--json", "a.scx"], &["call", "sc_describe_map", "map=a.scx"]] {
        let shown = sandbox.run(arguments).ok().stdout;
        assert!(shown.contains("Raid") && !shown.contains(['\x1b', '\u{9b}', '\u{202e}']), "{shown:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn odd_file_names_and_a_loop_of_links_are_survived() {
    use std::os::unix::ffi::OsStrExt;

    let sandbox = Sandbox::new();
    sandbox.blank("a.scx");
    let folder = sandbox.folder();
    std::fs::copy(sandbox.path("a.scx"), folder.join(std::ffi::OsStr::from_bytes(b"\x1b[2J\xfc.scx"))).unwrap();
    std::os::unix::fs::symlink(folder, folder.join("again")).unwrap();
    let shown = sandbox.run(&["info", "."]).ok().stdout;
    assert_eq!(shown.matches("64 x 64").count(), 2, "{shown}");
    assert!(!shown.contains('\x1b'), "{shown:?}");
}
