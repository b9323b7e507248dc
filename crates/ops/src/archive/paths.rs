//! Member names as file names that are safe and mean the same on every platform, and back.
//!
//! What a platform would refuse or read as a way out of the folder is written as `%XX`, so packing restores the name.

use std::collections::HashMap;
use std::fmt::Write;

use crate::folder::names::check_portable;

/// The folder for members that no path can name, or that share their name with another.
pub(super) const OTHERS: &str = "(other)";
/// Folders nest no deeper, and a path gets no longer, than every platform allows.
const MAX_PATH_BYTES: usize = 800;
const MAX_DEPTH: usize = 32;

/// Hands out paths of which no two are one file where case is ignored.
pub(super) struct Paths {
    /// By a path in one case: how it is spelled if it is a folder, or `None` if it is a file.
    taken: HashMap<String, Option<String>>,
}

impl Paths {
    pub(super) fn new() -> Self {
        Self { taken: HashMap::from([(fold(OTHERS), None)]) }
    }

    /// A relative path with `/` between its parts, if there is one that leads back to `name`.
    pub(super) fn claim(&mut self, name: &[u8]) -> Option<String> {
        let nested = name.split(|&byte| byte == b'\\').map(|part| file_name(part, false)).collect::<Option<Vec<_>>>();
        nested.and_then(|parts| self.claim_parts(&parts)).or_else(|| self.claim_parts(&[file_name(name, true)?]))
    }

    fn claim_parts(&mut self, parts: &[String]) -> Option<String> {
        if parts.len() > MAX_DEPTH || parts.join("/").len() > MAX_PATH_BYTES {
            return None;
        }
        let (file, folders) = parts.split_last()?;
        let mut path = String::new();
        for folder in folders {
            path += folder;
            // Archives ignore the case of ASCII letters only, so only such a spelling may stand in for this one.
            let first_spelling = self.taken.entry(fold(&path)).or_insert_with(|| Some(path.clone()));
            path = first_spelling.clone().filter(|spelling| spelling.eq_ignore_ascii_case(&path))? + "/";
        }
        path += file;
        let is_free = !self.taken.contains_key(&fold(&path));
        is_free.then(|| self.taken.insert(fold(&path), None)).map(|_| path)
    }
}

fn fold(path: &str) -> String {
    path.to_uppercase().to_lowercase()
}

/// One part of a path. A `cautious` one is plain ASCII and starts with an escape, so it clashes with no ordinary name.
fn file_name(part: &[u8], cautious: bool) -> Option<String> {
    let mut name = String::new();
    for chunk in part.utf8_chunks() {
        for c in chunk.valid().chars() {
            let is_unsafe = c.is_control()
                || r#"%/\<>:"|?*"#.contains(c)
                || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            if is_unsafe || cautious && (!c.is_ascii() || name.is_empty()) {
                name += &escaped(c.encode_utf8(&mut [0; 4]).as_bytes());
            } else {
                name.push(c);
            }
        }
        name += &escaped(chunk.invalid());
    }
    if name.ends_with(['.', ' ']) {
        let last = name.split_off(name.len() - 1);
        name += &escaped(last.as_bytes());
    }
    // What is left to object to is a device's name, or a leading dot.
    if check_portable(&name).is_err() && name.starts_with(|first: char| first.is_ascii() && first != '%') {
        name.replace_range(..1, &escaped(&name.as_bytes()[..1]));
    }
    check_portable(&name).is_ok().then_some(name)
}

fn escaped(bytes: &[u8]) -> String {
    bytes.iter().fold(String::new(), |mut text, byte| {
        _ = write!(text, "%{byte:02X}");
        text
    })
}

/// The bytes that a file name, or a name typed at a terminal, stands for.
pub(super) fn unescape(name: &[u8]) -> Vec<u8> {
    percent_encoding::percent_decode(name).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn names_that_would_leave_the_folder_or_clash_are_escaped() {
        let mut paths = Paths::new();
        for (name, path) in [
            ("staredit\\wav\\Grüße.wav", "staredit/wav/Grüße.wav"),
            ("STAREDIT\\WAV\\b.wav", "staredit/wav/b.wav"),
            ("staredit\\wav\\GrÜße.wav", "%73taredit%5Cwav%5CGr%C3%9C%C3%9Fe.wav"),
            ("..\\..\\up", "%2E%2E/%2E%2E/up"),
            ("../up", "%2E.%2Fup"),
            ("\\root", "%5Croot"),
            ("C:\\x:stream", "C%3A/x%3Astream"),
            ("nul.txt\\COM1", "%6Eul.txt/%43OM1"),
            ("dot. ", "dot.%20"),
            ("staredit", "%73taredit"),
            ("(other)\\7", "%28other)%5C7"),
            ("100%", "100%25"),
        ] {
            assert_eq!(paths.claim(name.as_bytes()).as_deref(), Some(path));
        }
        assert_eq!(paths.claim(&[0xFF; 200]), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn every_path_is_portable_unique_and_leads_back(names in prop::collection::vec(r"(\.|\\|/|%|2E|a|A|ä|Ä|con|:| |\x00){1,7}", 1..12)) {
            let (mut paths, mut seen) = (Paths::new(), std::collections::HashSet::new());
            for (name, path) in names.iter().filter_map(|name| Some((name, paths.claim(name.as_bytes())?))) {
                prop_assert!(path.split('/').all(|part| check_portable(part).is_ok() && !part.contains('\\')));
                prop_assert!(seen.insert(path.to_lowercase()));
                prop_assert!(unescape(path.replace('/', "\\").as_bytes()).eq_ignore_ascii_case(name.as_bytes()));
            }
        }
    }
}
