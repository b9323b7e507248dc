//! Real maps, against the hashes that other readers got from them.

use std::path::PathBuf;

use serde_json::Value;
use sha2::{Digest, Sha256};
use star_edit_mpq::{Archive, Builder, SCENARIO};

use crate::NO_NAMES;

const LIMIT: usize = 64 << 20;

struct Map {
    file: String,
    bytes: Vec<u8>,
    /// The name and SHA-256 of the scenario, then of each sound.
    members: Vec<(Vec<u8>, String)>,
}

fn maps() -> Vec<Map> {
    let folder = PathBuf::from(std::env::var_os("STAR_EDIT_CORPUS").expect("STAR_EDIT_CORPUS names the corpus folder"));
    let manifest: Value = serde_json::from_slice(&std::fs::read(folder.join("manifest.json")).unwrap()).unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let entries = manifest["files"].as_array().unwrap().iter().filter(|entry| entry["kind"] == "map");
    let maps: Vec<Map> = entries
        .map(|entry| {
            let mut members = vec![(SCENARIO.into(), text(&entry["expected"]["chk_sha256"]))];
            for sound in entry["expected"]["sounds"].as_array().into_iter().flatten() {
                let name = sound["name_hex"].as_str().map_or_else(|| text(&sound["name"]).into_bytes(), crate::unhex);
                members.push((name, text(&sound["sha256"])));
            }
            Map {
                file: text(&entry["file"]),
                bytes: std::fs::read(folder.join(text(&entry["file"]))).unwrap(),
                members,
            }
        })
        .collect();
    assert!(!maps.is_empty());
    maps
}

fn assert_members(map: &Map, archive: &Archive<'_>) {
    for (name, hash) in &map.members {
        let data = archive.read(name, LIMIT).unwrap_or_else(|error| panic!("{}: {error}", map.file));
        assert!(Sha256::digest(data)[..] == crate::unhex(hash), "{}: {} differs", map.file, name.escape_ascii());
    }
}

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn every_scenario_and_sound_has_its_hash() {
    for map in maps() {
        assert_members(&map, &Archive::open(&map.bytes).unwrap_or_else(|error| panic!("{}: {error}", map.file)));
    }
}

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn rewriting_keeps_sounds_whose_names_it_was_not_told() {
    for map in maps() {
        let old = Archive::open(&map.bytes).unwrap();
        let bytes = Builder::from_archive(&old, NO_NAMES).build().unwrap();
        let archive = Archive::open(&bytes).unwrap();
        assert_members(&map, &archive);
        assert_eq!(archive.protection(), [], "{}", map.file);
    }
}

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn real_maps_read_the_same_from_a_source_that_seeks() {
    for map in maps() {
        let names: Vec<&[u8]> = map.members.iter().map(|(name, _)| &name[..]).collect();
        crate::reader::assert_same_as_in_memory(&map.bytes, &names);
    }
}
