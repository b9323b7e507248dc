//! Which differences between two listings would stop a program from compiling.

use std::collections::BTreeSet;

/// A sentence for each item of `released` that is gone or changed, and each addition that a program would have to handle.
pub(crate) fn between(released: &BTreeSet<String>, current: &BTreeSet<String>) -> Vec<String> {
    let mut breaks = Vec::new();
    for line in released.difference(current) {
        let is_now_const = current.contains(&line.replacen("pub fn ", "pub const fn ", 1));
        // A type that lacked an auto trait may gain it.
        if !is_now_const && !line.contains(" !core::") {
            breaks.push(format!("gone or changed: {line}"));
        }
    }
    for line in current.difference(released) {
        if let Some(owner) = owner_of_member(line)
            && is_exhaustive(owner, released)
        {
            breaks.push(format!("added to an exhaustive type: {line}"));
        }
    }
    breaks
}

/// The path of the type that a field or variant belongs to. Lines of other items have a keyword after `pub`.
fn owner_of_member(line: &str) -> Option<&str> {
    let member = line.trim_start_matches("#[non_exhaustive] ").strip_prefix("pub star_edit_")?;
    let start = line.len() - member.len() - "star_edit_".len();
    let path = line[start..].split([' ', '(']).next()?.trim_end_matches(':');
    Some(path.rsplit_once("::")?.0)
}

/// Whether the release let programs match on all of a type's variants or fields. A struct with private fields looks
/// the same in a listing, so it counts as well if it has a public one.
fn is_exhaustive(owner: &str, released: &BTreeSet<String>) -> bool {
    let declares = |line: &&String| {
        let Some((head, rest)) = line.split_once(owner) else { return false };
        let is_declaration = ["pub enum ", "pub struct ", "pub "].iter().any(|keyword| head.ends_with(keyword));
        is_declaration && (rest.is_empty() || rest.starts_with(['<', '(']))
    };
    let has_members = released.iter().any(|line| owner_of_member(line) == Some(owner));
    has_members && released.iter().find(declares).is_some_and(|line| !line.contains("#[non_exhaustive]"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const RELEASED: [&str; 7] = [
        "pub enum star_edit_x::Verdict",
        "pub star_edit_x::Verdict::Reached",
        "#[non_exhaustive] pub struct star_edit_x::Report",
        "pub star_edit_x::Report::seconds: u32",
        "pub fn star_edit_x::play(u32) -> star_edit_x::Report",
        "impl core::Send for star_edit_x::Report",
        "impl !core::Sync for star_edit_x::Report",
    ];

    fn breaks(removed: &str, added: &str) -> usize {
        let released: BTreeSet<String> = RELEASED.map(String::from).into();
        let mut current = released.clone();
        current.remove(removed);
        current.insert(added.to_owned());
        between(&released, &current).len()
    }

    #[test]
    fn changes_that_stop_a_program_are_breaks() {
        assert_eq!(breaks(RELEASED[4], "pub fn star_edit_x::play(u64) -> star_edit_x::Report"), 1);
        assert_eq!(breaks(RELEASED[5], "impl !core::Send for star_edit_x::Report"), 1);
        assert_eq!(breaks("", "pub star_edit_x::Verdict::Unfair(u8)"), 1);
        assert_eq!(breaks(RELEASED[0], "#[non_exhaustive] pub enum star_edit_x::Verdict"), 1);
    }

    #[test]
    fn growth_is_no_break() {
        assert_eq!(breaks("", "pub star_edit_x::Report::rating: star_edit_x::Verdict"), 0);
        assert_eq!(breaks("", "pub fn star_edit_x::Verdict::is_reached(self) -> bool"), 0);
        assert_eq!(breaks(RELEASED[4], "pub const fn star_edit_x::play(u32) -> star_edit_x::Report"), 0);
        assert_eq!(breaks(RELEASED[6], "impl core::Sync for star_edit_x::Report"), 0);
    }
}
