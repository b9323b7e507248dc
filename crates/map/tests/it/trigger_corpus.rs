//! The triggers and briefings of real maps, exported and imported again.

use star_edit_map::chk::{TriggerList, TriggerRecord};
use star_edit_map::{Editor, Error, Map};

use crate::corpus::real_maps;
use crate::support::edit;

const LISTS: [TriggerList; 2] = [TriggerList::Triggers, TriggerList::Briefing];

/// Fails unless the records are the same bytes, but for flags that the game does not read and for which of several
/// equal strings they name. It uses nothing of the triggers crate.
fn assert_equal(name: &str, before: &Map, after: &Map) {
    for list in LISTS {
        let [old, new] = [before, after].map(|map| map.scenario().trigger_list(list));
        assert_eq!(old.len(), new.len(), "{name}");
        for (index, (old, new)) in old.iter().zip(new).enumerate().filter(|(_, (old, new))| old != new) {
            let mut new: TriggerRecord = *new;
            for (old, new) in old.conditions.iter().zip(&mut new.conditions) {
                new.flags ^= (old.flags ^ new.flags) & 0x1C;
            }
            for (old, new) in old.actions.iter().zip(&mut new.actions).filter(|(old, _)| old.id != 0) {
                let shows_text = list == TriggerList::Triggers && matches!(old.id, 7 | 9);
                new.flags ^= (old.flags ^ new.flags) & if shows_text { 0x18 } else { 0x1C };
                let (was, is) = (before.scenario(), after.scenario());
                if was.text(old.text.into()) == is.text(new.text.into()) {
                    new.text = old.text;
                }
                // A sound is found by the bytes of its path.
                if was.strings().get(old.sound.into()).unwrap_or_default()
                    == is.strings().get(new.sound.into()).unwrap_or_default()
                {
                    new.sound = old.sound;
                }
            }
            assert!(*old == new, "{name}: {list:?} {index}: {}", before.printer(list).trigedit([old]));
        }
    }
}

/// Empties both lists in an edit of its own, so that nothing can be taken over from the old records.
fn round_trip(import: impl Fn(&mut Editor<'_>, &Map, TriggerList) -> Result<(), Error>) {
    let mut records = 0;
    for (name, _, original) in real_maps().filter(|(.., map)| map.read_only().is_none()) {
        let mut map = original.clone();
        for list in LISTS {
            let count = map.scenario().trigger_list(list).len();
            edit(&mut map, |editor| editor.splice_triggers(list, 0..count, &[]));
            map.edit(|editor| import(editor, &original, list)).unwrap_or_else(|error| panic!("{name}: {error}"));
            records += count;
        }
        assert_equal(&name, &original, &map);
    }
    assert!(records > 10_000, "{records}");
}

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn real_triggers_come_back_from_text() {
    round_trip(|editor, map, list| {
        editor.add_trigedit(&map.printer(list).trigedit(map.scenario().trigger_list(list))).map(drop)
    });
}

#[cfg(feature = "serde")]
#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn real_triggers_come_back_from_json() {
    round_trip(|editor, map, list| {
        let printer = map.printer(list);
        editor
            .add_json(list, &map.scenario().trigger_list(list).iter().map(|record| printer.json(record)).collect())
            .map(drop)
    });
}

/// The text is ScmDraft's export of another revision of the map, so this checks our reading against that editor.
#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn text_from_scmdraft_gives_the_records_that_scmdraft_stored() {
    let (name, _, original) = real_maps().find(|(name, ..)| name.contains("minitown")).unwrap();
    let folder = std::path::PathBuf::from(std::env::var_os("STAR_EDIT_CORPUS").unwrap());
    let text = std::fs::read_to_string(folder.join(name.replace("maps/", "trigedit/")).with_extension("txt")).unwrap();
    let texts = |map: &Map, records: &[TriggerRecord]| -> Vec<String> {
        let printer = map.printer(TriggerList::Triggers);
        records.iter().map(|record| printer.trigedit([record])).collect()
    };
    let mut map = original.clone();
    let added = map.edit(|editor| editor.add_trigedit(&text)).unwrap().value;
    let (stored, read) =
        (texts(&original, original.scenario().triggers()), texts(&map, &map.scenario().triggers()[added]));
    let revised: Vec<&String> = read.iter().filter(|text| !stored.contains(text)).collect();
    assert!(read.len() == 250 && revised.len() <= 4, "{revised:#?}");
}
