use proptest::prelude::*;
use star_edit_chk::{Oddity, Scenario, Tag, Version, WalkEnd};

use crate::{chunk, header, seeded};

fn walk(bytes: &[u8]) -> (Vec<Tag>, WalkEnd) {
    let scenario = Scenario::parse(bytes);
    let mut chunks = scenario.chunks();
    (chunks.by_ref().map(|chunk| chunk.tag).collect(), chunks.end().unwrap())
}

#[test]
fn the_walk_ends_at_leftovers_truncation_and_jumps_out_of_the_file() {
    let version = chunk(b"VER ", &[59, 0]);
    let ends = [
        (b"secret".to_vec(), WalkEnd::EndOfFile),
        ([header(b"ISOM", 9), vec![0; 8]].concat(), WalkEnd::Truncated(Tag::ISOM)),
        (header(b"junk", -100), WalkEnd::JumpedOut),
        (header(b"junk", -8), WalkEnd::Cycle),
        (header(b"junk", -18), WalkEnd::Cycle),
    ];
    for (tail, end) in ends {
        assert_eq!(walk(&[version.clone(), tail].concat()), (vec![Tag::VER], end));
    }
}

/// `VER ` hides inside a junk chunk, which also holds the header that leads on past the jump.
fn hidden_version() -> Vec<u8> {
    let inner = [chunk(b"VER ", &[205, 0]), header(b"skip", 8)].concat();
    [chunk(b"junk", &inner), header(b"back", -26), chunk(b"ERA ", &[4, 0])].concat()
}

#[test]
fn a_chunk_hidden_behind_a_jump_counts_and_survives_an_edit() {
    let mut scenario = Scenario::parse(hidden_version());
    assert_eq!(scenario.version(), Version::BROOD_WAR);
    assert!(scenario.oddities().contains(&Oddity::NegativeLength));

    scenario.section_mut(Tag::ERA)[0] = 6;
    let written = Scenario::parse(scenario.to_bytes());
    assert_eq!((written.version(), written.tileset().0), (Version::BROOD_WAR, 6));
    assert!(!written.oddities().contains(&Oddity::NegativeLength));
}

#[test]
fn a_new_section_goes_before_a_last_chunk_that_ends_the_walk() {
    for tail in [header(b"ISOM", 1000), header(b"ISOM", i32::MIN), b"abc".to_vec()] {
        let mut scenario = Scenario::parse([chunk(b"VER ", &[59, 0]), tail.clone()].concat());
        scenario.section_mut(Tag::ERA).extend([1, 0]);
        assert_eq!(*scenario.to_bytes(), [chunk(b"VER ", &[59, 0]), chunk(b"ERA ", &[1, 0]), tail].concat());
    }
}

#[test]
fn a_jump_out_of_the_file_is_dropped_once_it_would_land_inside() {
    let mut scenario = Scenario::parse(header(b"junk", -20));
    scenario.section_mut(Tag::MASK).extend([7; 40]);
    assert_eq!(*scenario.to_bytes(), chunk(b"MASK", &[7; 40]));
}

#[test]
fn jumps_cannot_multiply_a_small_file_without_bound() {
    // Each `UNIT` header spans all later ones, and the jump behind its payload leads to the next.
    const COPIES: usize = 2000;
    const PAYLOAD: usize = 36 * 2000;
    let mut file = header(b"UNIT", PAYLOAD as i32).repeat(COPIES);
    file.resize(8 + PAYLOAD, 0);
    file.extend(header(b"back", -(PAYLOAD as i32) - 8).repeat(COPIES));
    assert_eq!(walk(&file).1, WalkEnd::TooLong);
    assert!(size_of_val(Scenario::parse(&file).units()) <= file.len() + star_edit_chk::MAX_REVISITED_BYTES);
}

/// Chunks with real tags, telling sizes and false lengths.
fn odd_file() -> impl Strategy<Value = Vec<u8>> {
    let tags: Vec<Tag> = Tag::known().chain([Tag(*b"junk")]).collect();
    let sizes = [0, 1, 2, 4, 8, 12, 20, 36, 72, 216, 396, 598, 794, 912, 1280, 2400, 4048, 4168];
    let lie = prop_oneof![12 => Just(None), 1 => (-3000..3000).prop_map(Some)];
    let piece = (prop::sample::select(tags), prop::sample::select(sizes.to_vec()), any::<[u8; 7]>(), lie).prop_map(
        |(tag, size, fill, lie)| {
            [header(&tag.0, lie.unwrap_or(size)), fill.iter().map(|b| b % 5 * 51).cycle().take(size as usize).collect()]
        },
    );
    (prop::collection::vec(piece, 0..40), any::<Vec<u8>>())
        .prop_map(|(pieces, tail)| [pieces.concat().concat(), tail].concat())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_file_is_written_back_unchanged_and_every_getter_answers(bytes in odd_file()) {
        let scenario = Scenario::parse(&bytes);
        scenario.visit_string_uses(|used| drop(scenario.text(used.id)));
        let _ = (scenario.oddities(), scenario.code_page(), scenario.strings().trailing_bytes(), scenario.tile(1, 1));
        let _ = (scenario.unit_settings(), scenario.upgrade_costs(), scenario.tech_costs(), scenario.upgrade_levels());
        let _ = (scenario.start_locations().count(), scenario.editor_string(1), scenario.trigger_notes());
        prop_assert_eq!(&*scenario.to_bytes(), &bytes[..]);
    }

    #[test]
    fn an_edit_reads_back_and_leaves_every_other_section_as_it_was(bytes in odd_file(), fog in any::<Vec<u8>>()) {
        let mut scenario = Scenario::parse(&bytes);
        *scenario.section_mut(Tag::MASK) = fog;
        scenario.remove_section(Tag::UNIT);
        let written = scenario.to_bytes();
        prop_assert!(written.len() <= scenario.size_bound());
        let reread = Scenario::parse(&*written);
        for tag in Tag::known() {
            prop_assert_eq!(reread.section(tag), scenario.section(tag), "{}", tag);
        }
    }
}
