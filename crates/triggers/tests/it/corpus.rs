//! TrigEdit files that map authors keep.

use std::path::PathBuf;

use star_edit_chk::text::decode_file;
use star_edit_triggers::trigedit;

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn real_files_parse() {
    let folder = PathBuf::from(std::env::var_os("STAR_EDIT_CORPUS").expect("STAR_EDIT_CORPUS is set")).join("trigedit");
    for (name, blocks) in [
        ("cpu-cat-and-mouse", 145),
        ("crusader-kings", 721),
        ("gaias-tragedy-rpg", 51),
        ("minitown-defense-temple-3-4", 250),
    ] {
        let bytes = std::fs::read(folder.join(name).with_extension("txt")).unwrap();
        assert_eq!(
            trigedit::check(&decode_file(&bytes).unwrap()).map_err(|error| error.to_string()),
            Ok(blocks),
            "{name}"
        );
    }
}
