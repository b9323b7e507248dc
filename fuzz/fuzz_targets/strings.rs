//! Any bytes as the string table of a map: it reads, and new text neither gets lost nor disturbs the title.

#![no_main]

use star_edit_chk::text::{decode_file, escape, unescape};
use star_edit_chk::{Scenario, StringFormat, Tag};
use star_edit_map::Map;

fn seeds() -> impl Iterator<Item = Vec<u8>> {
    let strings: [&[u8]; 5] = [b"Title", b"\x04Gr\xFC\xDFe <04>", "안녕".as_bytes(), b"\xBE\xC8\xB3\xE7", b""];
    (0..)
        .zip([StringFormat::Narrow, StringFormat::Wide])
        .map(move |(wide, format)| [vec![wide], format.build(&strings).unwrap()].concat())
}

libfuzzer_sys::fuzz_target!(init: star_edit_fuzz::seed("strings", seeds()), |input: &[u8]| {
    let [wide, table @ ..] = input else { return };
    let _ = decode_file(table);
    let mut scenario = star_edit_fuzz::MAP.scenario().clone();
    scenario.remove_section(Tag::STR);
    *scenario.section_mut(if wide % 2 == 0 { Tag::STR } else { Tag::STRX }) = table.to_vec();
    for (id, _) in scenario.strings().iter().take(20) {
        let text = scenario.text(id);
        assert_eq!(unescape(&escape(&text)), text);
    }

    let Ok(mut map) = Map::open(scenario.to_bytes().into_owned()) else { return };
    let title_of = |scenario: &Scenario<'_>| {
        let id = scenario.get::<star_edit_chk::TitleAndDescription>().unwrap().title.into();
        scenario.strings().get(id).unwrap_or_default().to_vec()
    };
    let title = title_of(map.scenario());
    if map.edit(|editor| editor.set_description("Neuer Text, 새 글")).is_ok() {
        let reopened = Scenario::parse(map.scenario().to_bytes());
        assert_eq!(reopened.description(), "Neuer Text, 새 글");
        assert_eq!(title_of(&reopened), title);
    }
});
