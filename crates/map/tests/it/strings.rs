use star_edit_map::chk::{IntoBytes, Rect, StringFormat, StringId, Tag, TriggerList, Version};
use star_edit_map::{Editor, Error, Map, Target};

use crate::support::{blank, edit, memory_write, original, refusal, reopened, say, spoken, tampered};

fn pages(range: std::ops::Range<usize>) -> Vec<String> {
    range.map(|n| format!("{n:04}").repeat(250)).collect()
}

fn bytes(texts: &[String]) -> Vec<Vec<u8>> {
    texts.iter().map(|text| text.clone().into_bytes()).collect()
}

fn shape(map: &Map) -> (StringFormat, u16) {
    (map.scenario().strings().format(), map.scenario().version().0)
}

#[test]
fn any_text_reads_back_in_any_order_and_equal_text_shares_an_id() {
    let (mut map, texts) = (blank(), ["Grüße", "Weiter", "안녕", "\x04Weiter", "Grüße"].map(String::from));
    let table = map.scenario().strings().as_bytes().len();
    edit(&mut map, |editor| say(editor, &texts));
    assert_eq!(spoken(&reopened(&map)), bytes(&texts));
    assert_eq!(map.scenario().strings().as_bytes().len() - table, 8 + 7 + 7 + 8);
    assert_eq!(refusal(&mut map, |editor| say(editor, &["a\0b"])), Error::Nul);
}

#[test]
fn classic_text_is_in_one_code_page() {
    let mut map = blank().with_target(Target::Classic);
    edit(&mut map, |editor| say(editor, &["Grüße"]));
    assert_eq!(spoken(&map), [b"Gr\xFC\xDFe"]);
    let mut map = reopened(&map).with_target(Target::Classic);
    assert!(matches!(refusal(&mut map, |editor| say(editor, &["안녕"])), Error::Unencodable('안', _)));
}

#[test]
fn only_text_in_use_ties_a_classic_map_to_its_code_page() {
    let mut map = blank().with_target(Target::Classic);
    let both = |editor: &mut Editor<'_>| editor.intern("안녕하세요").and_then(|_| editor.intern("Jäger"));
    assert!(matches!(map.edit(both), Err(Error::Unencodable('ä', _))));
    edit(&mut map, |editor| editor.set_title("안녕하세요"));
    assert!(matches!(refusal(&mut map, |editor| say(editor, &["Jäger"])), Error::Unencodable('ä', _)));
    edit(&mut map, |editor| editor.set_title(""));
    edit(&mut map, |editor| editor.set_description("Jäger"));
    assert_eq!(reopened(&map).scenario().description(), "Jäger");
}

#[test]
fn the_table_gains_slots_past_the_usual_thousand() {
    let (mut map, texts) = (blank(), (0..1600).map(|n| n.to_string()).collect::<Vec<_>>());
    edit(&mut map, |editor| texts.chunks(64).try_for_each(|texts| say(editor, texts)));
    assert_eq!((spoken(&reopened(&map)), shape(&map)), (bytes(&texts), (StringFormat::Narrow, 205)));
}

#[test]
fn a_full_table_first_drops_unused_strings_but_not_those_of_the_edit_in_hand() {
    let mut map = blank();
    edit(&mut map, |editor| say(editor, &pages(0..40)));
    edit(&mut map, |editor| editor.splice_triggers(TriggerList::Triggers, 0..1, &[]));
    let notes = map.edit(|editor| say(editor, &pages(40..100))).unwrap().notes;
    assert_eq!((spoken(&reopened(&map)), shape(&map)), (bytes(&pages(40..100)), (StringFormat::Narrow, 205)));
    assert!(notes[0].contains("strings that nothing uses"), "{notes:?}");
}

#[test]
fn overflow_moves_a_remastered_map_to_wide_strings_and_is_refused_for_classic() {
    for (mut map, version) in [(blank(), 206), (original(), 64)] {
        edit(&mut map, |editor| say(editor, &pages(0..60)));
        let error = refusal(&mut map.clone().with_target(Target::Classic), |editor| say(editor, &pages(60..70)));
        assert!(
            matches!(error, Error::StringsFull { used, free, needed: 1001, .. } if used + free == 65_535),
            "{error}"
        );

        let notes = map.edit(|editor| say(editor, &pages(60..70))).unwrap().notes;
        let map = reopened(&map);
        assert!(notes.iter().any(|note| note.contains("moved to STRx")));
        assert_eq!((spoken(&map), shape(&map)), (bytes(&pages(0..70)), (StringFormat::Wide, version)));
        assert_eq!((map.scenario().section(Tag::STR), map.protection()), (None, vec![]));
        assert!(matches!(
            refusal(&mut map.clone(), |editor| editor.set_target(Target::Classic)),
            Error::NeedsRemastered(_)
        ));
    }
}

#[test]
fn names_still_find_a_short_id_after_more_texts_than_sixteen_bits_count() {
    let (mut map, texts) = (blank(), (0..66_000).map(|n| n.to_string()).collect::<Vec<_>>());
    edit(&mut map, |editor| texts.chunks(64).try_for_each(|texts| say(editor, texts)));
    let id = map.edit(|editor| editor.add_location("65999", Rect::new(0, 0, 9, 9))).unwrap().value;
    assert_eq!(map.scenario().location_name(id).unwrap(), "65999");
    assert_eq!(spoken(&map), bytes(&texts));
}

fn wide_under_an_old_version() -> Map {
    tampered(|scenario| {
        let strings: Vec<&[u8]> = (1..=7).map(|id| scenario.strings().get(StringId(id)).unwrap()).collect();
        *scenario.section_mut(Tag::STRX) = StringFormat::Wide.build(&strings).unwrap();
        scenario.remove_section(Tag::STR);
    })
}

#[test]
fn wide_strings_under_an_old_version_are_read_and_the_first_edit_raises_it() {
    let mut map = wide_under_an_old_version();
    assert_eq!((&*map.scenario().title(), map.warnings().len()), ("Untitled Scenario", 1));
    assert_eq!(reopened(&map).scenario().version(), Version::BROOD_WAR);
    edit(&mut map, |editor| say(editor, &["Hi"]));
    assert_eq!((shape(&map), map.warnings().len()), ((StringFormat::Wide, 206), 0));
    edit(&mut map, |editor| editor.set_target(Target::Classic));
    assert_eq!((shape(&map), spoken(&map)), ((StringFormat::Narrow, 205), vec![b"Hi".to_vec()]));
}

#[test]
fn a_table_whose_offsets_overlap_its_text_keeps_that_text() {
    // The count claims every byte as an offset, and the last string has no terminator.
    let offsets = [0xFFFF, 16, 22, 21, 21, 21, 21, 21].map(u16::to_le_bytes).concat();
    let mut map = tampered(|scenario| *scenario.section_mut(Tag::STR) = [&offsets[..], b"Title\0About"].concat());
    let before = map.scenario().strings().as_bytes().to_vec();
    edit(&mut map, |editor| say(editor, &["New", "Newer"]));
    let map = reopened(&map);
    assert!(map.scenario().strings().as_bytes().starts_with(&before));
    assert_eq!((&*map.scenario().title(), &*map.scenario().description()), ("Title", "About"));
    assert_eq!(spoken(&map), [&b"New"[..], b"Newer"]);
}

#[test]
fn no_string_moves_in_a_map_that_writes_into_its_table() {
    let mut writer = memory_write();
    writer.actions[0].player.set((0x1919_43C8 + 2052 - 0x0058_A364) / 4);
    let mut map = tampered(|scenario| scenario.section_mut(Tag::TRIG).extend(writer.as_bytes()));
    let before = map.scenario().strings().as_bytes().to_vec();
    edit(&mut map, |editor| say(editor, &pages(0..60)));
    assert_eq!(map.scenario().strings().as_bytes()[2050..before.len()], before[2050..]);
    assert!(refusal(&mut map, |editor| say(editor, &pages(60..70))).to_string().contains("EUD"));
}

#[test]
fn no_string_is_reclaimed_in_a_map_that_writes_memory() {
    let mut map = tampered(|scenario| scenario.section_mut(Tag::TRIG).extend(memory_write().as_bytes()));
    let hidden = map.edit(|editor| editor.intern("named only by a number in memory")).unwrap().value;
    edit(&mut map, |editor| say(editor, &pages(0..64)).and(say(editor, &pages(64..70))));
    assert_eq!(map.scenario().text(hidden), "named only by a number in memory");
}

#[test]
fn classic_text_reads_back_even_where_a_guess_would_go_wrong() {
    for title in ["勝利", "Рубеж", "Łódź", "hattı", "만", "Grüße"] {
        let mut map = blank().with_target(Target::Classic);
        edit(&mut map, |editor| editor.set_title(title));
        assert_eq!(reopened(&map).scenario().title(), title);
    }
}

#[test]
fn a_guessed_code_page_is_named_and_can_be_set() {
    let mut map = blank().with_target(Target::Classic);
    edit(&mut map, |editor| editor.set_title("Brücke"));
    let mut map = reopened(&map);
    assert!(map.warnings()[0].contains("guessed to be Windows-1252"));

    let patch = edit(&mut map, |editor| {
        editor.set_code_page(Some(star_edit_chk::text::CodePage::Cyrillic));
        Ok(())
    });
    assert_eq!((&*reopened(&map).scenario().title(), map.warnings()), ("Brьcke", vec![]));
    map.apply(&patch.inverse()).unwrap();
    assert_eq!(map.scenario().title(), "Brücke");
}

#[test]
fn colour_codes_of_one_digit_get_a_note() {
    let notes = blank().edit(|editor| editor.intern("<3>Gold<C>mid <04>white <x> 2<3")).unwrap().notes;
    assert_eq!(notes.len(), 2, "{notes:?}");
    assert!(notes[0].contains("<3>") && notes[0].contains("<03>") && notes[1].contains("<13>"));
}
