//! `archive list`, `cat`, `unpack` and `pack`.

use std::fs;

use crate::support::Sandbox;

/// Packs these files, each holding its own path, into `made.mpq`.
fn packed(files: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for file in files {
        let path = sandbox.path("in").join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, file).unwrap();
    }
    sandbox.run(&["archive", "pack", "in", "made.mpq"]).ok();
    sandbox
}

fn names(sandbox: &Sandbox, archive: &str) -> Vec<String> {
    let listing = sandbox.run(&["archive", "list", "--json", archive]).ok().json();
    listing["members"]
        .as_array()
        .unwrap()
        .iter()
        .map(|member| member["name"].as_str().unwrap_or("?").to_owned())
        .collect()
}

#[test]
fn a_map_comes_apart_and_goes_together_again() {
    let sandbox = Sandbox::new();
    sandbox.blank("a.scx");
    assert!(sandbox.run(&["archive", "list", "a.scx"]).ok().stdout.contains("  staredit\\scenario.chk\n"));
    sandbox.run(&["archive", "unpack", "a.scx", "parts"]).ok();
    sandbox.run(&["archive", "pack", "parts", "b.scx"]).ok();
    assert!(sandbox.read("a.scx") == sandbox.read("b.scx"));
    let piped = sandbox.command(&["archive", "cat", "a.scx", "StarEdit/Scenario.chk"]).output().unwrap();
    assert!(piped.stdout == sandbox.read("parts/staredit/scenario.chk"));
}

#[test]
fn members_named_like_ways_out_stay_inside_and_keep_their_names() {
    let files = ["%2E%2E/%2E%2E/up", "%2E.%2Fup", "%5Croot", "C%3A/x", "%6Eul.txt", "%FF%1B"];
    let sandbox = packed(&files);
    assert_eq!(
        names(&sandbox, "made.mpq"),
        ["..\\..\\up", "../up", "\\root", "nul.txt", "\\xFF\\x1B", "C:\\x", "(listfile)"]
    );
    sandbox.run(&["archive", "unpack", "made.mpq", "deep/er/out"]).ok();
    for file in files {
        assert_eq!(sandbox.read(&format!("deep/er/out/{file}")), file.as_bytes());
    }
    assert_eq!(["deep", "deep/er"].map(|folder| fs::read_dir(sandbox.path(folder)).unwrap().count()), [1, 1]);
    for name in ["\\xFF\\x1B", "%FF%1B"] {
        assert_eq!(sandbox.run(&["archive", "cat", "made.mpq", name]).ok().stdout, "%FF%1B");
    }
}

#[test]
fn unnamed_members_are_unpacked_by_slot_and_kept_through_a_base() {
    let sandbox = packed(&["secret"]);
    // So short a list of names is stored as it is. Spoiling it leaves the member without a name.
    let mut bytes = sandbox.read("made.mpq");
    let listed = bytes.windows(8).position(|window| window == b"secret\r\n").unwrap();
    bytes[listed] = b'x';
    sandbox.write("made.mpq", bytes);
    assert_eq!(names(&sandbox, "made.mpq"), ["?", "(listfile)"]);
    sandbox.write("names.txt", "\u{feff}other\r\nsecret\r\n");
    assert!(sandbox.run(&["archive", "list", "made.mpq", "--names", "names.txt"]).ok().stdout.contains("secret"));

    let report = sandbox.run(&["archive", "unpack", "--json", "made.mpq", "out"]).ok().json();
    let file = report["files"][0]["file"].as_str().unwrap();
    let slot = file.strip_prefix("(other)/").unwrap().strip_suffix(".bin").unwrap();
    assert_eq!(sandbox.run(&["archive", "cat", "made.mpq", &format!("#{slot}")]).ok().stdout, "secret");
    sandbox.write("out/more", "more");
    assert!(
        sandbox
            .run(&["archive", "pack", "out", "new.mpq", "--base", "made.mpq"])
            .ok()
            .stdout
            .contains("(other) is not packed")
    );
    assert_eq!(sandbox.run(&["archive", "cat", "new.mpq", "secret"]).ok().stdout, "secret");
}

#[test]
fn nothing_is_overwritten_or_merged_by_accident() {
    let sandbox = packed(&["a"]);
    sandbox.run(&["archive", "unpack", "made.mpq", "in"]).fails_with("is not empty");
    sandbox.run(&["archive", "pack", "in", "made.mpq"]).fails_with("exists");
    sandbox.run(&["archive", "unpack", "--read-only", "made.mpq", "out"]).fails_with("--read-only");
    sandbox.run(&["archive", "cat", "made.mpq", "b"]).fails_with("no member named `b`");
    sandbox.run(&["archive", "list", "in/a"]).fails_with("not an MPQ archive");
    sandbox.write("in/%41", "the same name in capitals");
    sandbox.run(&["archive", "pack", "in", "made.mpq", "--overwrite"]).fails_with("would be one member");
}
