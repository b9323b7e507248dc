//! File names that mean the same on every platform.

use std::ffi::OsStr;
use std::fmt::Write;

use star_edit_chk::dialect::abridge;
use unicode_normalization::UnicodeNormalization;

use crate::{Error, Result};

/// The longest name, in bytes, that common file systems take.
const MAX_NAME_BYTES: usize = 255;

/// What follows the last separator of any platform's paths.
pub(crate) fn last_component(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

/// A name as text. Bytes that are not UTF-8 become `%XX`, so that such files can be told apart and named.
pub(crate) fn label(name: &OsStr) -> String {
    let mut label = String::new();
    for chunk in name.as_encoded_bytes().utf8_chunks() {
        label.push_str(chunk.valid());
        for byte in chunk.invalid() {
            _ = write!(label, "%{byte:02X}");
        }
    }
    label
}

/// The extension in lower case, if it is one of a map archive.
pub(crate) fn map_extension(name: &str) -> Option<&'static str> {
    ["scx", "scm"].into_iter().find(|extension| has_extension(name, extension))
}

pub(crate) fn has_extension(name: &str, extension: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
}

/// Whether Windows and macOS take the two for one name.
pub(crate) fn same_but_for_case(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.eq_ignore_ascii_case(b);
    }
    a.nfc().flat_map(char::to_lowercase).eq(b.nfc().flat_map(char::to_lowercase))
}

/// Whether the two look the same. macOS stores an accent or a Korean syllable in parts, and nobody types it so.
pub(crate) fn same_letters(a: &str, b: &str) -> bool {
    a.nfc().eq(b.nfc())
}

/// Refuses a name for a new file unless it would work on Windows too, where the maps are played.
pub(crate) fn check_portable(name: &str) -> Result<()> {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let numbered_device = |prefix| {
        let number = stem.strip_prefix(prefix).unwrap_or_default();
        number.chars().count() == 1 && number.chars().all(|c| c.is_ascii_digit() || "¹²³".contains(c))
    };
    let problem = if stem.is_empty() {
        "it has nothing before the extension".to_owned()
    } else if name.len() > MAX_NAME_BYTES {
        format!("it is longer than {MAX_NAME_BYTES} bytes")
    } else if let Some(bad) = name.chars().find(|c| c.is_control() || r#"<>:"|?*"#.contains(*c)) {
        format!("Windows does not allow {bad:?} in a name")
    } else if name.ends_with(['.', ' ']) {
        "Windows drops a dot or space at the end".to_owned()
    } else if ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&&*stem)
        || numbered_device("COM")
        || numbered_device("LPT")
    {
        format!("Windows reserves {stem} for a device")
    } else {
        return Ok(());
    };
    Err(Error::invalid(format!(
        "{:?} cannot name a file: {problem}; use a name like \"mission01.scx\"",
        abridge(name, 80)
    )))
}
