//! Listing, naming and copying files, and what stays out of reach.

use std::fs;

use serde_json::json;
use star_edit_chk::{Named, Tileset};
use star_edit_ops::{Config, Contents, Context, ErrorKind, MAX_FILE_BYTES, Workspace};

use crate::support::{MAP, Marks, Session, blank_map, keys, marked, marks_in, names_in};

#[test]
fn maps_are_listed_by_code_point_without_being_opened() {
    let session = Session::empty();
    for name in ["b.scx", "Z.SCM", "a.scm", "radio.wav", "notes.scx.txt", "folder.scx/inner.scx"] {
        session.write(name, "junk");
    }
    let listed = session.ok("sc_list_maps", json!({}));
    assert_eq!(keys(&listed), ["maps_dir", "count", "maps", "total"]);
    assert_eq!((&listed["count"], &listed["maps"]), (&json!(3), &json!(["Z.SCM", "a.scm", "b.scx"])));
    assert_eq!(session.ok("sc_list_maps", json!({"offset": "1", "limit": 1}))["next_offset"], 2);
}

#[test]
fn a_missing_folder_lists_as_empty_and_is_not_made() {
    let session = Session::empty();
    let missing = session.path("missing");
    let session = session.restart_with(|_| Config::new(&missing));
    assert_eq!(session.ok("sc_list_maps", json!({}))["count"], 0);
    assert_eq!(session.ok("sc_list_templates", json!({}))["count"], 0);
    let refusal = session.refused("sc_new_from_template", json!({"template": "blank", "output_name": "a"}));
    assert!(refusal.contains("does not exist"), "{refusal}");
    assert!(!missing.exists());
}

#[test]
fn an_unreadable_template_is_listed_with_its_error() {
    let session = Session::empty();
    session.write("templates/bad.scx", "junk");
    session.write("templates/jungle.scx", blank_map(96, 64));
    let listed = session.ok("sc_list_templates", json!({}));
    assert_eq!(keys(&listed), ["templates_dir", "count", "templates", "hinweis", "total", "layouts"]);
    assert_eq!(keys(&listed["templates"][0]), ["name", "error"]);
    assert_eq!(listed["templates"][1], json!({"name": "jungle.scx", "tileset": "Jungle", "width": 96, "height": 64}));
}

#[test]
fn a_template_is_copied_byte_for_byte_and_lends_its_extension() {
    let session = Session::empty();
    let template = [blank_map(64, 96), b"trailer".to_vec()].concat();
    session.write("templates/lt.scm", &template);
    let made = session.ok("sc_new_from_template", json!({"template": "lt.scm", "output_name": "../m"}));
    assert_eq!(keys(&made)[..6], ["ok", "map", "from_template", "tileset", "size", "hinweis"]);
    assert_eq!((&made["map"], &made["size"]), (&json!("m.scm"), &json!({"width": 64, "height": 96})));
    assert_eq!(session.read("m.scm"), template);

    let refuse =
        |template, name| session.refused("sc_new_from_template", json!({"template": template, "output_name": name}));
    assert!(refuse("lt.scm", "m").contains("overwrite"));
    assert!(refuse("lt", "n").contains("did you mean \"lt.scm\"?"));
}

#[test]
fn a_bad_template_never_replaces_the_target() {
    let session = Session::blank();
    let before = session.read(MAP);
    session.write("templates/bad.scx", "junk");
    let copy = |template| json!({"template": template, "output_name": MAP, "overwrite": true});
    assert!(session.refused("sc_new_from_template", copy("bad.scx")).contains("not a StarCraft map"));
    let folder = session.path("");
    let session = session.restart_with(|config| config.with_templates_dir(folder));
    assert!(session.refused("sc_new_from_template", copy(MAP)).contains("one file"));
    assert_eq!(session.read(MAP), before);
}

#[test]
fn blank_maps_come_in_every_tileset() {
    let session = Session::empty();
    for &tileset in Tileset::all() {
        let name = tileset.to_string();
        let made = session.ok(
            "sc_new_from_template",
            json!({"template": "blank", "output_name": name, "tileset": name, "width": 64}),
        );
        let map = session.workspace.map(made["map"].as_str().unwrap()).unwrap();
        assert_eq!((map.scenario().tileset(), map.scenario().dimensions()), (tileset, (64, 64)));
    }
    let blank = |key: &str, value| json!({"template": "blank", "output_name": "bad", key: value});
    assert!(session.refused("sc_new_from_template", blank("width", json!(300))).contains("32 to 256"));
    assert!(session.refused("sc_new_from_template", blank("tileset", json!("Jungel"))).contains("Jungle"));
    assert!(!session.path("bad.scx").exists());
}

#[test]
fn paths_of_any_platform_mean_the_file_in_the_folder() {
    let session = Session::blank();
    for (mark, name) in (0..).zip([MAP, "/data/maps/base.scx", "../base.scx", r"C:\Maps\base.scx"]) {
        session.workspace.mark(name, mark);
    }
    assert_eq!(session.workspace.marks(MAP), [0, 1, 2, 3]);
    for wrong in ["BASE.SCX", "base", "", "..", "a\0b"] {
        let refusal = session.refused("sc_reset_map", json!({"map": wrong}));
        assert!(refusal.contains("there is no"), "{refusal}");
    }
    assert!(session.refused("sc_undo", json!({"map": "BASE.SCX"})).contains("did you mean \"base.scx\"?"));
}

#[test]
fn names_in_any_script_open_and_save() {
    let session = Session::empty();
    for name in ["Brücke.scx", "투혼 1.3.scx", "100% (4).scm", &format!("{}.scx", "x".repeat(200))] {
        session.write(name, blank_map(64, 64));
        session.workspace.mark(name, 1);
        session.ok("sc_save_map", json!({"map": name, "output_name": name, "overwrite": true}));
    }
    let session = session.restart();
    for name in session.ok("sc_list_maps", json!({}))["maps"].as_array().unwrap() {
        assert_eq!(session.workspace.marks(name.as_str().unwrap()), [1]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_unicode_can_be_listed_and_opened() {
    use std::os::unix::ffi::OsStrExt;
    let session = Session::empty();
    let path = session.folder.path().join(std::ffi::OsStr::from_bytes(b"Br\xFCcke.scx"));
    fs::write(&path, blank_map(64, 64)).unwrap();
    assert_eq!(session.ok("sc_list_maps", json!({}))["maps"], json!(["Br%FCcke.scx"]));
    session.workspace.mark("Br%FCcke.scx", 1);
    assert_eq!(session.workspace.marks("Br%FCcke.scx"), [1]);
    assert!(Workspace::new(Config::for_paths()).call_on(&path, "sc_reset_map", json!({}), &Context::new()).is_ok());
}

#[test]
fn names_that_windows_would_misread_are_refused_everywhere() {
    let session = Session::blank();
    let long = "x".repeat(300);
    for (name, cause) in [
        ("", "empty"),
        ("maps/", "empty"),
        (".scx", "nothing before the extension"),
        ("..", "nothing before the extension"),
        ("nul", "reserves NUL"),
        ("Com1.old.scx", "reserves COM1"),
        ("1: Dawn", "does not allow ':'"),
        ("a\nb", r"does not allow '\n'"),
        ("Base.SCX", "same file"),
        (&long, "longer than 255"),
    ] {
        let refusal = session.refused("sc_save_map", json!({"output_name": name, "overwrite": true}));
        assert!(refusal.starts_with("output_name: ") && refusal.contains(cause), "{refusal}");
    }
    assert_eq!(names_in(session.path("")), [MAP]);
}

#[cfg(unix)]
#[test]
fn links_do_not_lead_out_of_the_folder() {
    use std::os::unix::fs::symlink;
    let (session, outside) = (Session::blank(), Session::blank());
    let before = outside.read(MAP);
    fs::create_dir(session.path("templates")).unwrap();
    for link in ["link.scx", "templates/link.scx"] {
        symlink(outside.path(MAP), session.path(link)).unwrap();
    }
    symlink(outside.path("new.scx"), session.path("dangling.scx")).unwrap();
    symlink(MAP, session.path("inside.scx")).unwrap();
    symlink(outside.path(""), session.path(".star-edit")).unwrap();

    assert_eq!(session.ok("sc_list_maps", json!({}))["maps"], json!([MAP, "inside.scx"]));
    session.ok("sc_reset_map", json!({"map": "inside.scx"}));
    for (tool, arguments) in [
        ("sc_reset_map", json!({"map": "link.scx"})),
        ("sc_new_from_template", json!({"template": "link.scx", "output_name": "copy"})),
        ("sc_save_map", json!({"output_name": "link.scx", "overwrite": true})),
        ("sc_save_map", json!({"output_name": "dangling.scx", "overwrite": true})),
    ] {
        assert!(session.refused(tool, arguments).contains("leads out of the folder"), "{tool}");
    }
    session.refused("sc_add_trigger", marked(MAP, 1));
    assert!(session.workspace.read_resource("star-edit://maps/link.scx").is_err());
    assert_eq!((names_in(outside.path("")), outside.read(MAP)), (vec![MAP.to_owned()], before));
}

#[test]
fn a_file_that_is_no_map_is_refused_in_plain_words() {
    let session = Session::empty();
    session.write("empty.scx", "");
    session.write("cut.scx", &blank_map(64, 64)[..300]);
    session.write("folder.scx/inner", "");
    fs::File::create(session.path("huge.scx")).unwrap().set_len(MAX_FILE_BYTES as u64 + 1).unwrap();
    for (name, cause) in
        [("empty.scx", "empty"), ("cut.scx", "cannot open"), ("folder.scx", "a folder"), ("huge.scx", "512 MiB")]
    {
        let refusal = session.refused("sc_reset_map", json!({"map": name}));
        assert!(refusal.contains(name) && refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_read_only_workspace_reads_and_writes_nothing() {
    let session = Session::blank().restart_with(|config| config.with_read_only(true));
    assert!(session.workspace.tools().all(|tool| tool.annotations().read_only));
    session.ok("sc_list_triggers", json!({}));
    assert_eq!(session.call("sc_add_trigger", marked(MAP, 1)).unwrap_err().kind(), ErrorKind::ReadOnly);
    assert_eq!(names_in(session.path("")), [MAP]);
}

#[test]
fn editing_by_path_leaves_nothing_beside_the_file() {
    let (session, workspace) = (Session::blank(), Workspace::new(Config::for_paths()));
    workspace.call_on(&session.path(MAP), "sc_add_trigger", marked("", 7), &Context::new()).unwrap();
    for name in [MAP, "bare.chk"] {
        workspace.save_as(&session.path(MAP), &session.path(name)).unwrap();
        assert_eq!(marks_in(&star_edit_map::Map::open(session.read(name)).unwrap()), [7]);
    }
    assert!(session.read("bare.chk").starts_with(b"TYPE"));
    assert_eq!(names_in(session.path("")), ["bare.chk", MAP]);
}

#[test]
fn resources_serve_saved_files_and_unsaved_triggers() {
    let session = Session::blank();
    session.write("Brücke 1.scx", blank_map(64, 96));
    let workspace = &session.workspace;
    let listed = workspace.resources().into_iter().find(|resource| resource.name == "Brücke 1.scx").unwrap();
    assert_eq!(listed.uri, "star-edit://maps/Br%C3%BCcke%201.scx");
    let Ok(Contents::Bytes { bytes, .. }) = workspace.read_resource(&listed.uri) else { panic!("no bytes") };
    assert_eq!(bytes, session.read("Brücke 1.scx"));

    (0..600).for_each(|mark| drop(workspace.mark(MAP, mark)));
    let Ok(Contents::Text { text, .. }) = workspace.read_resource("star-edit://triggers/base.scx") else {
        panic!("no text")
    };
    assert_eq!(text.matches("Victory").count(), 600);

    for missing in ["star-edit://maps/none.scx", "star-edit://reference/none", "star-edit://maps", "file:///base.scx"] {
        assert_eq!(workspace.read_resource(missing).unwrap_err().kind(), ErrorKind::NotFound, "{missing}");
    }
    assert_eq!(workspace.complete("star-edit://maps/{map}", "map", "BA"), [MAP]);
}
