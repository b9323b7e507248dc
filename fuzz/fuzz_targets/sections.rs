//! Any bytes as a scenario: every getter answers, the bytes come back, and an edit changes only its own section.

#![no_main]

use star_edit_chk::{Named, Player, Scenario, Tag, UnitType};

fn seeds() -> Vec<Vec<u8>> {
    let backwards = b"JUMP\x08\0\0\0VER \x02\0\0\0\xCD\0BACK\xE6\xFF\xFF\xFF".to_vec();
    let mut seeds = star_edit_fuzz::sections(6000);
    seeds.extend([star_edit_fuzz::sections(200).concat().repeat(2), backwards]);
    seeds
}

libfuzzer_sys::fuzz_target!(init: star_edit_fuzz::seed("sections", seeds()), |bytes: &[u8]| {
    let mut scenario = Scenario::parse(bytes);
    assert!(scenario.to_bytes() == bytes);
    let _ = (scenario.title(), scenario.description(), scenario.bounds(), scenario.tileset(), scenario.tile(3, 3));
    let _ = (scenario.unit_settings(), scenario.upgrade_costs(), scenario.tech_costs(), scenario.unit_name(UnitType(0)));
    let _ = (scenario.unit_availability(), scenario.upgrade_levels(), scenario.tech_availability(), scenario.fog());
    let _ = (scenario.start_locations().count(), scenario.editor_string(1), scenario.trigger_notes());
    scenario.oddities().iter().for_each(|oddity| _ = oddity.to_string());
    scenario.locations().for_each(|(id, _)| _ = scenario.location_name(id));
    scenario.visit_string_uses(|_| {});
    for &player in Player::all() {
        let _ = (scenario.slot_type(player), scenario.force_of(player), scenario.color(player), scenario.custom_color(player));
    }

    scenario.section_mut(Tag::UNIT).extend([1; 36]);
    let saved = scenario.to_bytes();
    assert!(saved.len() <= scenario.size_bound());
    let reopened = Scenario::parse(&*saved);
    for tag in [Tag::UNIT, Tag::VER, Tag::DIM, Tag::MTXM, Tag::STR, Tag::STRX, Tag::THG2, Tag::TRIG, Tag::FORC, Tag::COLR] {
        assert!(reopened.section(tag) == scenario.section(tag), "{tag} changed");
    }
});
