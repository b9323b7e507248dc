use star_edit_chk::dialect::{
    abridge, and_list, and_list_within, boolean, closest, edit_distance, nearest, number, or_list, same_name,
    whole_number,
};

#[test]
fn scalars_are_read_in_every_usual_spelling() {
    for text in ["true", "TRUE", " yes ", "On", "1"] {
        assert_eq!(boolean(text), Some(true), "{text}");
    }
    for text in ["false", "No", "off", "0"] {
        assert_eq!(boolean(text), Some(false), "{text}");
    }
    for text in ["500", " +500 ", "500.0", "5e2", "0x1F4", "0X1f4"] {
        assert_eq!(whole_number::<u16>(text), Some(500), "{text}");
        assert_eq!(number(text), Some(500.0), "{text}");
    }
    assert_eq!(whole_number("18446744073709551615"), Some(u64::MAX));
    assert_eq!(whole_number("-3"), Some(-3));
    assert_eq!(number("1.5"), Some(1.5));
}

#[test]
fn what_is_no_such_scalar_is_not_guessed() {
    for text in ["", "2", "maybe", "y es"] {
        assert_eq!(boolean(text), None, "{text}");
    }
    for text in ["", "1.5", "-1", "65536", "1e99", "0x", "0x+1", "NaN", "inf", "5 units", "50%"] {
        assert_eq!(whole_number::<u16>(text), None, "{text}");
    }
    assert_eq!(number("NaN"), None);
}

#[test]
fn each_kind_of_slip_counts_once() {
    for (one, other, slips) in [
        ("marine", "marine", 0),
        ("marine", "marne", 1),
        ("marine", "marinee", 1),
        ("marine", "morine", 1),
        ("marine", "mairne", 1),
        ("kitten", "sitting", 3),
        ("ca", "abc", 3),
        ("", "größe", 5),
    ] {
        assert_eq!(edit_distance(one, other), slips, "{one} and {other}");
        assert_eq!(edit_distance(other, one), slips, "{other} and {one}");
    }
}

#[test]
fn slips_and_parts_are_suggested_and_strangers_are_not() {
    let units = ["Terran Marine", "Terran Medic", "Zerg Zergling"];
    assert!(same_name("TERRAN_MARINE", units[0]));
    assert_eq!(closest("terran marnie", units), Some("Terran Marine"));
    assert_eq!(nearest("zergling", units), ["Zerg Zergling"]);
    assert_eq!(closest("carrier", units), None);
    assert_eq!(closest(&"x".repeat(1_000_000), units), None);
}

#[test]
fn lists_and_quotations_read_as_prose() {
    assert_eq!(and_list([0; 0]), "");
    assert_eq!(and_list([1]), "1");
    assert_eq!(or_list([1, 2, 3]), "1, 2 or 3");
    assert_eq!(and_list_within(2, 1..=2), "1 and 2");
    assert_eq!(and_list_within(2, 1..=5), "1, 2 and 3 more");
    assert_eq!(abridge("größer", 3), "grö…");
    assert_eq!(abridge("grö", 3), "grö");
}
