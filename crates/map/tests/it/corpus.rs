//! Real maps, with values that other readers agreed on.

use std::path::PathBuf;

use serde_json::{Value, json};
use star_edit_map::Map;
use star_edit_map::chk::{Rect, StringUse, Tag};

use crate::support::{reopened, say};

pub(crate) fn real_maps() -> impl Iterator<Item = (String, Value, Map)> {
    let folder = PathBuf::from(std::env::var_os("STAR_EDIT_CORPUS").expect("STAR_EDIT_CORPUS names the corpus"));
    let manifest: Value = serde_json::from_slice(&std::fs::read(folder.join("manifest.json")).unwrap()).unwrap();
    let entries = manifest["files"].as_array().unwrap().clone();
    entries.into_iter().filter(|entry| entry["kind"] == "map" || entry["kind"] == "chk").map(move |entry| {
        let name = entry["file"].as_str().unwrap().to_owned();
        let map =
            Map::open(std::fs::read(folder.join(&name)).unwrap()).unwrap_or_else(|error| panic!("{name}: {error}"));
        (name, entry["expected"].clone(), map)
    })
}

fn texts_in_use(map: &Map) -> Vec<(StringUse, Vec<u8>)> {
    let (mut texts, strings) = (Vec::new(), map.scenario().strings());
    map.scenario().visit_string_uses(|used| {
        texts.extend(used.holder.is_certain().then(|| (used, strings.get(used.id).unwrap_or_default().to_vec())));
    });
    texts
}

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
pub(crate) fn real_maps_read_as_expected_and_an_edit_disturbs_nothing_else() {
    let (mut count, mut read_only) = (0, 0);
    for (name, expected, mut map) in real_maps() {
        count += 1;
        let scenario = map.scenario();
        let found = json!({
            "ver": scenario.version().0, "tileset": scenario.tileset().0, "title": scenario.title(),
            "width": scenario.dimensions().0, "height": scenario.dimensions().1,
            "triggers": scenario.triggers().len(), "briefings": scenario.briefings().len(),
            "units": scenario.units().len(), "locations": scenario.locations().count(),
        });
        for (key, value) in found.as_object().unwrap() {
            assert_eq!(value, expected.get(key).unwrap_or(value), "{name}: {key}");
        }
        let sounds = map.sounds();
        for sound in expected["sounds"].as_array().into_iter().flatten() {
            assert!(
                sounds.iter().any(|found| sound["size"] == found.size && map.has_sound(&found.path)),
                "{name}: {sound}"
            );
        }
        if map.read_only().is_some() {
            read_only += 1;
            continue;
        }

        let before = map.clone();
        let patch =
            map.edit(|editor| say(editor, &["Grüße, 안녕"])).unwrap_or_else(|error| panic!("{name}: {error}")).patch;
        assert!(!patch.touches(Tag::STRX) || before.scenario().section(Tag::STRX).is_some(), "{name} moved to STRx");
        let after = reopened(&map);
        for tag in Tag::known().filter(|&tag| !patch.touches(tag)) {
            assert!(after.scenario().section(tag) == before.scenario().section(tag), "{name}: {tag}");
        }
        let mut texts = texts_in_use(&after);
        texts.retain(|(_, text)| text != "Grüße, 안녕".as_bytes());
        assert!(texts == texts_in_use(&before) && after.sounds() == sounds, "{name}");
        let room = before.clone().edit(|editor| editor.add_location("New place", Rect::new(0, 0, 64, 64)));
        let boxes = before.scenario().locations().filter(|(_, location)| location.bounds() != Rect::default());
        assert!(room.is_ok() || boxes.count() + 10 > before.scenario().version().location_slots(), "{name}");
        map.apply(&patch.inverse()).unwrap();
        assert!(map.scenario().to_bytes() == before.scenario().source(), "{name}: undo");
    }
    assert!(count > 0 && read_only <= count / 9, "{read_only} of {count} are read-only");
}
