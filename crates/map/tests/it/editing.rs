use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use star_edit_map::chk::{
    IntoBytes, LocationId, Player, Race, Rect, STANDARD_VCOD, SlotType, SwitchId, Tag, TriggerList, TriggerRecord,
    UnitProperties, UnitType, Version,
};
use star_edit_map::{Editor, Error, Map, Patch, SaveOptions, Target};

use crate::sounds::beep;
use crate::support::{append, blank, edit, memory_write, original, refusal, reopened, saved, say, spoken, tampered};

const BOX: Rect = Rect::new(32, 32, 128, 128);

#[test]
fn what_is_no_map_is_refused_with_the_cause() {
    let cause = |bytes: Vec<u8>| Map::open(bytes).unwrap_err().to_string();
    assert!(cause(vec![]).contains("the file is empty"));
    assert!(cause(b"<html>not found</html>".to_vec()).contains("no archive header"));
    assert!(
        cause(star_edit_mpq::Builder::new().add("a.txt", &b"a"[..]).unwrap().build().unwrap()).contains("scenario.chk")
    );
}

#[test]
fn every_saved_sector_is_raw_or_in_the_compression_that_the_classic_game_reads() {
    let (file, size) = (saved(&blank()), blank().scenario().source().len());
    // The scenario comes first, behind the header, and starts with the offsets of its sectors.
    let scenario = &file[32..];
    let offsets: Vec<usize> = (scenario.as_chunks().0.iter().take(size.div_ceil(4096) + 1))
        .map(|&word| u32::from_le_bytes(word) as usize)
        .collect();
    assert_eq!(offsets[0], offsets.len() * 4);
    let packed: Vec<_> = offsets.windows(2).filter(|ends| ends[1] - ends[0] < 4096).collect();
    assert!(packed.len() > 10 && packed.iter().all(|ends| scenario[ends[0]..].starts_with(&[0x08, 0x00])));
}

#[test]
fn an_error_or_a_panic_leaves_the_map_as_it_was() {
    let mut map = blank();
    refusal(&mut map, |editor| editor.set_title("New").and_then(|()| editor.set_race(Player(1), Race(99))));
    let before = saved(&map);
    let panicking =
        std::panic::AssertUnwindSafe(|| edit(&mut map, |editor| editor.set_title("New").map(|()| panic!())));
    assert!(std::panic::catch_unwind(panicking).is_err());
    assert_eq!(saved(&map), before);
}

#[test]
fn an_edit_that_changes_nothing_has_an_empty_patch() {
    assert!(
        edit(&mut blank(), |editor| editor
            .set_race(Player(0), Race::TERRAN)
            .and(editor.set_title("Untitled Scenario")))
        .is_empty()
    );
}

#[test]
fn a_patch_for_other_content_is_refused_whole() {
    let patch = edit(&mut blank(), |editor| editor.set_race(Player(3), Race::ZERG).and(editor.set_title("One")));
    let mut other = blank();
    edit(&mut other, |editor| editor.set_title("Another"));
    let before = saved(&other);
    assert!(matches!(other.apply(&patch), Err(Error::Patch(_))));
    assert_eq!(saved(&other), before);
}

#[test]
fn the_first_version_of_a_stored_patch_still_applies() {
    let stored = b"\x01\x00SIDE\x00\x01\x01SIDE\x00\0\0\0\x01\0\0\0\x01\x01\0\0\0\x02\x03\x00\x02";
    let mut map = blank();
    map.apply(&Patch::from_bytes(stored).unwrap()).unwrap();
    assert_eq!((map.scenario().race(Player(0)), map.target()), (Race::PROTOSS, Target::Classic));
    assert!(Patch::from_bytes(&stored[..12]).is_err() && Patch::from_bytes(b"\x02").is_err());
}

#[test]
fn a_patch_tells_which_records_it_wrote() {
    let mut map = blank();
    edit(&mut map, |editor| (0..6).try_for_each(|n| say(editor, &[n.to_string()])));
    let patch = edit(&mut map, |editor| {
        editor.splice_triggers(TriggerList::Triggers, 4..5, &[memory_write()])?;
        editor.splice_triggers(TriggerList::Triggers, 1..1, &[memory_write(); 2])?;
        editor.splice_triggers(TriggerList::Triggers, 0..1, &[])
    });
    assert_eq!(patch.written_records::<TriggerRecord>(Tag::TRIG), [0..2, 5..6]);
}

#[test]
fn every_location_slot_but_anywhere_can_be_filled() {
    for (mut map, slots) in [(blank(), 255), (original(), 64)] {
        edit(&mut map, |editor| (1..slots).try_for_each(|n| editor.add_location(&format!("L{n}"), BOX).map(drop)));
        assert_eq!(map.locations_named("L63").collect::<Vec<_>>(), [LocationId(63)]);
        assert_eq!(map.scenario().location_name(LocationId::ANYWHERE).unwrap(), "Anywhere");
        assert_eq!(map.scenario().section(Tag::MRGN).unwrap().len(), slots * 20);
        let full = refusal(&mut map, |editor| editor.add_location("One more", BOX));
        assert!(full.to_string().starts_with(&format!("all {slots} location slots are in use")));
    }
}

#[test]
fn slots_that_a_protector_only_named_are_free_unless_a_trigger_uses_them() {
    let mut user = TriggerRecord::default();
    (user.actions[0].id, user.actions[0].location) = (10, 1.into());
    let mut map = tampered(|scenario| {
        scenario.section_mut(Tag::MRGN).chunks_mut(20).for_each(|slot| slot[16] = 99);
        scenario.section_mut(Tag::TRIG).extend(user.as_bytes());
    });
    let add =
        |editor: &mut Editor<'_>| Ok::<_, Error>([editor.add_location("A", BOX)?, editor.add_location("B", BOX)?]);
    assert_eq!(map.edit(add).unwrap().value, [LocationId(2), LocationId(3)]);
}

#[test]
fn allocation_avoids_what_triggers_and_placed_units_use() {
    let mut user = TriggerRecord::default();
    (user.conditions[0].id, user.conditions[1].id, user.conditions[1].unit) = (11, 15, UnitType::CAVE.0.into());
    (user.actions[0].id, user.actions[0].argument) = (13, 1.into());
    (user.actions[1].id, user.actions[1].argument) = (11, 1.into());
    let mut map = tampered(|scenario| scenario.section_mut(Tag::UNIT)[8] = 180);
    let wounded = UnitProperties { hit_points: 50, ..UnitProperties::default() };
    let allocate = |editor: &mut Editor<'_>| {
        append(editor, user)?;
        editor.reserve_switch(SwitchId(2));
        Ok::<_, Error>((editor.switch("door")?, editor.counter("wave")?, editor.property_slot(wounded)?))
    };
    assert_eq!(map.edit(allocate).unwrap().value, (SwitchId(3), UnitType(181), 2));
    assert_eq!(reopened(&map).edit(allocate).unwrap().value, (SwitchId(3), UnitType(181), 2));
}

#[test]
fn changing_a_player_replaces_an_altered_verification_code_and_updates_the_editors_copy() {
    let mut map = tampered(|scenario| scenario.section_mut(Tag::VCOD)[0] ^= 1);
    edit(&mut map, |editor| editor.set_slot_type(Player(2), SlotType::COMPUTER));
    assert_eq!(map.scenario().section(Tag::VCOD), Some(&STANDARD_VCOD[..]));
    assert_eq!(map.scenario().editor_slot_type(Player(2)), Some(SlotType::COMPUTER));
}

#[test]
fn only_a_compiled_eud_map_is_read_only() {
    let map = |program: usize, triggers: &[TriggerRecord]| {
        tampered(|scenario| {
            scenario.section_mut(Tag::STR).extend(vec![1; program]);
            scenario.section_mut(Tag::TRIG).extend(triggers.as_bytes());
        })
    };
    assert_eq!((map(500, &[]).read_only(), map(0, &[memory_write()]).read_only()), (None, None));
    assert!(matches!(refusal(&mut map(500, &[memory_write()]), |editor| editor.set_title("x")), Error::ReadOnly(_)));
}

#[test]
fn a_release_has_the_same_game_and_none_of_the_editors_data() {
    let mut map = blank();
    edit(&mut map, |editor| {
        let mut comment = TriggerRecord::default();
        (comment.actions[0].id, comment.actions[0].text) = (47, editor.intern("secret note")?.0.into());
        editor.add_location("secret place", BOX)?;
        editor.switch("secret switch")?;
        editor.add_sound("beep.wav", &beep())?;
        append(editor, comment).and(say(editor, &["Hello"]))
    });
    let bytes = map.to_bytes(&SaveOptions::new().release(true)).unwrap().bytes;
    assert!(bytes.len() < saved(&map).len());
    let release = Map::open(bytes).unwrap();
    assert!(release.scenario().chunks().all(|chunk| chunk.tag.is_read_by_game()));
    assert!(!release.scenario().source().windows(6).any(|window| window == b"secret"));
    assert_eq!((spoken(&release), release.scenario().locations().count()), (spoken(&map), 2));
    assert_eq!(release.sounds().len(), 1);
}

fn step(editor: &mut Editor<'_>, choice: u8, n: usize) -> Result<(), Error> {
    match choice {
        0 => say(editor, &[format!("Grüße {n}").repeat(n * 40)]),
        1 => editor.add_location(&format!("L{}", n % 4), BOX).map(drop),
        2 => editor.splice_triggers(TriggerList::Triggers, n % 3..n % 3 + 1, &[]),
        3 => editor.set_version([Version::BROOD_WAR, Version::REMASTERED, Version::HYBRID][n % 3]),
        4 => editor.add_sound(&format!("{}.wav", n % 2), &beep()).map(drop),
        5 => editor.remove_sound(&format!("staredit\\wav\\{}.wav", n % 2)),
        6 => editor.counter(&format!("count {n}")).map(drop),
        _ => editor.set_custom_color(Player(n as u8 % 9), [1, 2, 3]),
    }
}

fn content(map: &Map) -> impl PartialEq + use<> {
    let sections = Tag::known().map(|tag| map.scenario().section(tag).unwrap_or_default().to_vec());
    (sections.collect::<Vec<_>>(), map.sounds().into_iter().map(|sound| sound.path).collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn patches_undo_to_the_byte_and_replay_across_saves(steps in prop::collection::vec((0u8..8, 0usize..100), 1..14)) {
        let (mut map, mut follower) = (original(), original());
        let mut history = Vec::new();
        for (choice, n) in steps {
            let before = saved(&map);
            match map.edit(|editor| step(editor, choice, n)) {
                Ok(edited) => history.push((before, Patch::from_bytes(&edited.patch.to_bytes()).unwrap())),
                Err(_) => { prop_assert!(saved(&map) == before); continue }
            }
            follower.apply(&history.last().unwrap().1).unwrap();
            follower = reopened(&follower);
            prop_assert!(content(&follower) == content(&map));
        }
        for (before, patch) in history.into_iter().rev() {
            map.apply(&patch.inverse()).unwrap();
            follower.apply(&patch.inverse()).unwrap();
            prop_assert!(saved(&map) == before && content(&follower) == content(&map));
        }
    }
}
