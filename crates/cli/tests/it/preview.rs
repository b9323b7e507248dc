use crate::support::Sandbox;

fn longer_side(png: &[u8]) -> u32 {
    assert!(png.starts_with(b"\x89PNG"));
    [16, 20].map(|at| u32::from_be_bytes(png[at..at + 4].try_into().unwrap())).into_iter().max().unwrap()
}

#[test]
fn pictures_are_named_after_their_maps_and_a_bad_file_stops_nothing() {
    let sandbox = Sandbox::new();
    sandbox.blank("one.scx");
    sandbox.write("junk.scx", "not a map");
    sandbox.blank("v1.2.scx");
    sandbox.run(&["preview", "one.scx", "junk.scx", "v1.2.scx", "--size", "400"]).exits(2);
    assert!(["one.png", "v1.2.png"].iter().all(|name| longer_side(&sandbox.read(name)) <= 400));
}

#[test]
fn options_reach_the_picture_which_may_be_larger_than_a_client_gets() {
    let sandbox = Sandbox::new();
    sandbox.blank("one.scx");
    let options = ["--json", "-o", "big.PNG", "--size", "1200", "--region", "-5,0,900,300", "--route", "P1", "center"];
    let result = sandbox.run(&[&["preview", "one.scx"], &options[..]].concat()).ok().json();
    let caption = result["caption"].as_str().unwrap();
    assert!(caption.contains("x 0 to 900 and y 0 to 300") && caption.contains("The pink route"), "{caption}");
    assert!(longer_side(&sandbox.read("big.PNG")) > 1024);
}

#[test]
fn no_picture_replaces_a_map_or_another_picture() {
    let sandbox = Sandbox::new();
    sandbox.blank("one.scx");
    let map = sandbox.read("one.scx");
    sandbox.write("one.scm", &map);
    sandbox.write("map.png", &map);
    sandbox.run(&["preview", "one.scx", "--out", "one.scx"]).fails_with("neither a .png file nor a folder");
    sandbox.run(&["preview", "one.scx", "one.scm"]).fails_with("would both be drawn");
    sandbox.run(&["preview", "map.png"]).fails_with("named like a picture");
    sandbox.run(&["preview", "one.scx", "--read-only"]).fails_with("--read-only");
    assert!(sandbox.read("one.scx") == map && sandbox.read("map.png") == map && !sandbox.path("one.png").exists());
}
