//! What a crate's source may not contain.

use std::fs;
use std::path::Path;

use super::{Faults, layers};
use crate::Result;
use crate::workspace::{self, Package};

/// Ways to the world outside, which would make a result depend on more than its input.
const OUTSIDE: &[&str] = &["std::fs", "fs::", "File::", "std::net", "std::process", "std::env", "SystemTime"];

pub(super) fn check(package: &Package, faults: &mut Faults) -> Result {
    let library = package.folder.join("src");
    for file in workspace::files(&package.folder, "rs")? {
        let text = fs::read_to_string(&file)?;
        let is_crate_root = file == library.join("lib.rs") || file == library.join("main.rs");
        if is_crate_root && !text.contains("#![forbid(unsafe_code)]") {
            faults.add(&file, "lacks #![forbid(unsafe_code)]");
        }
        if file.starts_with(&library) && !file.ends_with("tests.rs") && !layers::may_touch_files(&package.name) {
            for (line, way) in ways_outside(&text) {
                faults.add(&file, format!("line {line} uses {way}, which is for ops and above"));
            }
        }
        for included in included_files(&text) {
            if !is_inside(&file.with_file_name(included), &package.folder) {
                faults.add(&file, format!("includes {included}, which would be missing from the package"));
            }
        }
    }
    Ok(())
}

/// Line numbers and matches of [`OUTSIDE`], comments and a closing test module aside.
fn ways_outside(text: &str) -> Vec<(usize, &'static str)> {
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap_or(text);
    let uses = |line: &str, way: &str| {
        line.match_indices(way).any(|(at, _)| !line[..at].ends_with(|before: char| before.is_alphanumeric()))
    };
    (1..)
        .zip(code.lines())
        .filter(|(_, line)| !line.trim_start().starts_with("//"))
        .filter_map(|(number, line)| Some((number, *OUTSIDE.iter().find(|way| uses(line, way))?)))
        .collect()
}

fn included_files(text: &str) -> impl Iterator<Item = &str> {
    ["include_str!(\"", "include_bytes!(\"", "include!(\""]
        .into_iter()
        .flat_map(|opening| text.split(opening).skip(1))
        .filter_map(|rest| rest.split('"').next())
}

fn is_inside(file: &Path, folder: &Path) -> bool {
    matches!((file.canonicalize(), folder.canonicalize()), (Ok(file), Ok(folder)) if file.starts_with(&folder))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn file_access_is_found_in_code_but_not_in_comments_or_tests() {
        let text = "/// std::fs::read\nuse std::fs;\nSoundFile::new();\n#[cfg(test)]\nmod tests {\nuse std::fs;\n}";
        assert_eq!(ways_outside(text), [(2, "std::fs")]);
    }

    #[test]
    fn an_include_from_outside_the_package_is_found() {
        let package = workspace::root().join("xtask");
        let text = r#"include_str!("../Cargo.toml"); include_bytes!("../../Cargo.toml")"#;
        let inside: Vec<bool> =
            included_files(text).map(|file| is_inside(&package.join("src").join(file), &package)).collect();
        assert_eq!(inside, [true, false]);
    }
}
