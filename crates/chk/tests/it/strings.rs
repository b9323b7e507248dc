use proptest::prelude::*;
use star_edit_chk::text::{self, CodePage};
use star_edit_chk::{Scenario, StringFormat, StringId, StringTable, StringTableError};

use crate::{chunk, seeded};

#[test]
fn a_table_has_the_known_layout_and_shares_equal_strings() {
    let narrow = StringFormat::Narrow.build(&[b"Hi", b"", b"Hi"]).unwrap();
    assert_eq!(narrow, b"\x03\0\x09\0\x08\0\x09\0\0Hi\0");
    assert_eq!(StringFormat::Wide.build(&[b"Hi"]).unwrap(), b"\x01\0\0\0\x09\0\0\0\0Hi\0");
}

#[test]
fn a_narrow_table_is_refused_past_its_last_byte() {
    let table = |length| StringFormat::Narrow.build(&[&vec![b'a'; length]]).map(|table| table.len());
    assert_eq!(table(65_529), Ok(65_535));
    assert!(matches!(table(65_530), Err(StringTableError::Full { capacity: 65_535, .. })));
}

#[test]
fn false_counts_stray_offsets_and_a_missing_terminator_are_tolerated() {
    let table = StringTable::new(StringFormat::Narrow, b"\xFF\xFF\x06\0\xF0\x00ab");
    assert_eq!([1, 2, 9].map(|id| table.get(StringId(id))), [Some(&b"ab"[..]), None, None]);
}

#[test]
fn the_table_in_effect_depends_on_the_version_and_skips_decoys() {
    let (narrow, wide) = (StringFormat::Narrow.build(&[b"old"]).unwrap(), StringFormat::Wide.build(&[b"new"]).unwrap());
    let text = |version: u8, with_narrow: bool| {
        let narrow = if with_narrow { chunk(b"STR ", &narrow) } else { vec![] };
        let file = [chunk(b"VER ", &[version, 0]), chunk(b"STRx", &wide), narrow, chunk(b"STR ", &[1])].concat();
        Scenario::parse(file).text(StringId(1)).into_owned()
    };
    assert_eq!([text(205, true), text(206, true), text(205, false)], ["old", "new", "new"]);
}

#[test]
fn each_code_page_is_recognised_beside_utf8() {
    let samples = [
        (CodePage::Western, "Größe und Ärger an der Brücke"),
        (CodePage::Western, "Grüße"),
        (CodePage::Western, "Größe"),
        (CodePage::Korean, "안녕"),
        (CodePage::Korean, "\x04모든 적 건물을 파괴하십시오"),
        (CodePage::Cyrillic, "Уничтожьте все здания противника"),
        (CodePage::SimplifiedChinese, "摧毁敌人的所有建筑，保护我们的基地"),
        (CodePage::TraditionalChinese, "摧毀敵人的所有建築，保護我們的基地"),
        (CodePage::Japanese, "敵の建物をすべて破壊してください"),
    ];
    for (page, sample) in samples {
        let table = StringFormat::Narrow.build(&[&page.encode(sample).unwrap(), "Jäger".as_bytes()]).unwrap();
        let scenario = Scenario::parse([chunk(b"STR ", &table), chunk(b"SPRP", &[1, 0, 2, 0])].concat());
        assert_eq!((&*scenario.title(), &*scenario.description()), (sample, "Jäger"), "{page}");
    }
}

#[test]
fn text_in_a_late_trigger_decides_when_the_title_says_little() {
    let korean = CodePage::Korean.encode("모든 적 건물을 파괴하십시오").unwrap();
    let table = StringFormat::Narrow.build(&[b"Map \xA9 2006", &korean]).unwrap();
    let mut triggers = vec![0; 1000 * 2400];
    let display_text = &mut triggers[999 * 2400 + 320..];
    (display_text[4], display_text[26]) = (2, 9);
    let sections = [chunk(b"STR ", &table), chunk(b"SPRP", &[1, 0, 0, 0]), chunk(b"TRIG", &triggers)];
    assert_eq!(Scenario::parse(sections.concat()).code_page(), Some(CodePage::Korean));
}

#[test]
fn korean_with_hanja_and_loose_letters_is_still_korean() {
    let lines = [
        "[無限] ㅁ",
        "[無限] ㅁㅜ",
        "[無限] ㅁㅜㅎ",
        "[無限] ㅁㅜㅎㅏㄴ",
        "난이도를 고른 뒤에 적의 기지를 모두 부수면 이깁니다",
    ];
    let strings = lines.map(|line| CodePage::Korean.encode(line).unwrap());
    assert_eq!(text::detect(strings.iter().map(|string| &string[..])), Some(CodePage::Korean));
}

#[test]
fn western_signs_in_korean_text_and_ornaments_do_not_mislead() {
    let korean = [&*CodePage::Korean.encode("종말의 시대를 여는 검은 하늘").unwrap(), b" \xA9 2006"].concat();
    assert_eq!(text::detect([&korean[..]]), Some(CodePage::Korean));
    assert_eq!(CodePage::Korean.decode(b"Fast \xA7tack"), "Fast §tack");
    assert_eq!(text::detect([&[0xB0; 40][..]]), Some(CodePage::Western));
}

#[test]
fn a_character_outside_the_code_page_is_named() {
    assert_eq!(CodePage::Western.encode("Grüße, 안녕"), Err('안'));
}

#[test]
fn control_bytes_are_spelled_as_editors_do() {
    assert_eq!(text::escape("\x13\x04Hi <0F> <b>\r\n"), "<13><04>Hi <3C>0F> <b>\r\n");
    assert_eq!(text::unescape("<1f>x <41> <3c>"), "\x1Fx <41> <");
    assert_eq!(text::plain("\x04a\nb"), "a\nb");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn built_tables_read_back(strings in prop::collection::vec(prop::collection::vec(1u8.., 0..40), 1..60), wide: bool) {
        let format = if wide { StringFormat::Wide } else { StringFormat::Narrow };
        let strings: Vec<&[u8]> = strings.iter().map(Vec::as_slice).collect();
        let bytes = format.build(&strings).unwrap();
        let table = StringTable::new(format, &bytes);
        let read: Vec<&[u8]> = (1..=table.slots()).map(|id| table.get(StringId(id)).unwrap()).collect();
        prop_assert_eq!((read, table.trailing_bytes()), (strings, &[][..]));
    }

    #[test]
    fn any_bytes_give_strings_without_a_terminator(bytes in prop::collection::vec(0u8..12, 0..80), wide: bool) {
        let table = StringTable::new(if wide { StringFormat::Wide } else { StringFormat::Narrow }, &bytes);
        prop_assert!(table.iter().all(|(_, string)| !string.contains(&0)));
        prop_assert!(bytes.ends_with(table.trailing_bytes()));
    }

    #[test]
    fn escaping_loses_nothing(raw in "[<>0-4Cc\\x00-\\x1Fä]{0,30}") {
        prop_assert_eq!(text::unescape(&text::escape(&raw)).into_owned(), raw);
    }
}

#[test]
fn one_short_korean_line_among_symbols_is_korean() {
    let mut lines: Vec<String> = (1..=8).map(|stage| format!("≪ S T A G E 0 {stage} ≫")).collect();
    lines.push("만든이 : Bob".into());
    let strings: Vec<_> = lines.iter().map(|line| CodePage::Korean.encode(line).unwrap()).collect();
    assert_eq!(text::detect(strings.iter().map(|string| &string[..])), Some(CodePage::Korean));
}

#[test]
fn latin_code_pages_are_told_apart_by_their_words() {
    let texts = [
        (CodePage::CentralEuropean, "Żołnierze świtu bronią przełęczy"),
        (CodePage::Turkish, "Savunma hattı düştü, karargâhı koruyun"),
        (CodePage::Western, "La señal llegó: ¡a por él!"),
        (CodePage::Western, "£ord ¥oda's m³ map"),
    ];
    for (page, text) in texts {
        assert_eq!(text::detect([&*page.encode(text).unwrap()]), Some(page), "{text}");
    }
}

#[test]
fn new_text_takes_the_code_page_of_its_readers() {
    let texts = [
        ("Рубеж", CodePage::Cyrillic),
        ("Żołnierze", CodePage::CentralEuropean),
        ("Grüße", CodePage::Western),
        ("마지막 방어선", CodePage::Korean),
        ("敵の基地をすべて破壊せよ", CodePage::Japanese),
    ];
    for (text, page) in texts {
        assert_eq!(CodePage::for_text(text), Some(page), "{text}");
    }
    assert_eq!(CodePage::for_text("Grüße 🙂"), None);
}

#[test]
fn a_code_page_goes_by_any_of_its_names() {
    for name in ["Windows-1250", "cp1250", "1250", "Central European", "x-cp1250"] {
        assert_eq!(name.parse(), Ok(CodePage::CentralEuropean));
    }
    for &page in CodePage::ALL {
        assert_eq!(page.to_string().parse(), Ok(page));
    }
    assert!("klingon".parse::<CodePage>().unwrap_err().to_string().contains("CP949 (Korean)"));
}
