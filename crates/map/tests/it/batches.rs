//! Edits that are long enough to change how they are stored.

use star_edit_map::chk::{Player, Tileset, TriggerList, TriggerRecord};
use star_edit_map::triggers::trigedit;
use star_edit_map::{Error, Map, TriggerPart};

use crate::support::{blank, edit, saved};

fn marks(map: &Map) -> Vec<(u32, bool)> {
    let mark = |record: &TriggerRecord| (record.conditions[0].amount.get(), record.flags.get() != 0);
    map.scenario().triggers().iter().map(mark).collect()
}

#[test]
fn a_long_batch_does_to_the_triggers_what_it_would_do_to_a_plain_list() {
    let mut map = blank();
    let before = saved(&map);
    let mut expected: Vec<(u32, bool)> = Vec::new();
    let patch = edit(&mut map, |editor| {
        editor.edit_triggers(TriggerList::Triggers, |batch| {
            for step in 0..2400_u32 {
                // A large prime scatters the indices over the list.
                let index = step as usize * 7919 % expected.len().max(1);
                let range = index..expected.len().min(index + 1 + step as usize % 3);
                let text =
                    format!(r#"Trigger("P1"){{Conditions: Elapsed Time(At least, {step}); Actions: Victory();}}"#);
                let draft = trigedit::read(batch.map().scenario(), &text)?.triggers;
                match step % 11 {
                    3 => {
                        batch.remove(range.clone())?;
                        expected.drain(range);
                    }
                    5 => {
                        batch.splice_draft(range.clone(), draft)?;
                        expected.splice(range, [(step, false)]);
                    }
                    7 => {
                        let to = step as usize % (expected.len() - range.len() + 1);
                        batch.relocate(range.clone(), to)?;
                        let moved: Vec<_> = expected.drain(range).collect();
                        expected.splice(to..to, moved);
                    }
                    9 => {
                        batch.set_enabled(index, TriggerPart::Whole, false)?;
                        expected[index].1 = true;
                    }
                    _ => {
                        batch.splice_draft(index..index, draft)?;
                        expected.insert(index, (step, false));
                    }
                }
            }
            Ok::<_, Error>(())
        })
    });
    assert_eq!(marks(&map), expected);
    map.apply(&patch.inverse()).unwrap();
    assert!(saved(&map) == before);
    map.apply(&patch).unwrap();
    assert_eq!(marks(&map), expected);
}

#[test]
fn rewriting_a_section_again_and_again_keeps_the_patch_small_and_exact() {
    let mut map = Map::blank(Tileset::JUNGLE, 256, 256).unwrap();
    let before = map.scenario().to_bytes().into_owned();
    let everywhere = map.scenario().bounds();
    let patch = edit(&mut map, |editor| {
        for round in 0..201 {
            editor.set_title(&format!("Round {round}"))?;
            editor.set_explored(Player::PLAYER_1, everywhere, round % 2 == 0)?;
        }
        Ok(())
    });
    assert!(patch.memory_size() < 9 << 20, "{} bytes", patch.memory_size());
    let after = map.scenario().to_bytes().into_owned();
    map.apply(&patch.inverse()).unwrap();
    assert!(map.scenario().to_bytes() == before);
    map.apply(&patch).unwrap();
    assert!(map.scenario().to_bytes() == after);
}
