//! Writes the figures of `docs/limits.md` from the constants that its rows name, as in `ops::MAX_FILE_BYTES`.

use std::fs;
use std::path::PathBuf;

use crate::{Result, workspace};

pub(crate) fn page() -> PathBuf {
    workspace::root().join("docs/limits.md")
}

pub(crate) fn run(_arguments: &[String]) -> Result {
    let text = Constants::read()?.fill_in(&fs::read_to_string(page())?)?;
    Ok(fs::write(page(), text)?)
}

/// What is wrong with the page: figures that are out of date, and public limits that it leaves out.
pub(crate) fn faults() -> Result<Vec<String>> {
    let constants = Constants::read()?;
    let text = fs::read_to_string(page())?;
    let mut faults = Vec::new();
    if constants.fill_in(&text)? != text {
        faults.push("a figure is out of date; run `cargo xtask limits`".to_owned());
    }
    for constant in &constants.0 {
        let is_limit = constant.is_public && constant.path.contains("::MAX_");
        if is_limit && !text.contains(&format!("`{}`", constant.path)) {
            faults.push(format!("`{}` has no row", constant.path));
        }
    }
    Ok(faults)
}

struct Constant {
    /// The crate's short name and the constant's own: `ops::MAX_FILE_BYTES`.
    path: String,
    is_public: bool,
    expression: String,
}

struct Constants(Vec<Constant>);

impl Constants {
    /// They are read from the source, since some limits are not public.
    fn read() -> Result<Self> {
        let mut constants = Vec::new();
        for package in workspace::packages()? {
            let owner = package.name.trim_start_matches("star-edit-").replace('-', "_");
            for file in workspace::files(&package.folder.join("src"), "rs")? {
                constants.extend(fs::read_to_string(file)?.lines().filter_map(|line| parse(&owner, line)));
            }
        }
        Ok(Self(constants))
    }

    /// Rewrites the second cell of each row whose third cell names constants. Those of one row must agree.
    fn fill_in(&self, page: &str) -> Result<String> {
        let mut filled = String::new();
        for line in page.lines() {
            let cells: Vec<&str> = line.split('|').map(str::trim).collect();
            match cells[..] {
                ["", what, _, names, ""] if names.contains("::") => {
                    let paths: Vec<&str> = names.split(", ").map(|name| name.trim_matches('`')).collect();
                    let value = self.value(paths[0])?;
                    for other in &paths[1..] {
                        if self.value(other)? != value {
                            return Err(format!("{names} differ, so they need a row each").into());
                        }
                    }
                    filled += &format!("| {what} | {} | {names} |", figure(paths[0], value));
                }
                _ => filled += line,
            }
            filled.push('\n');
        }
        Ok(filled)
    }

    fn value(&self, path: &str) -> Result<u64> {
        let found: Vec<&Constant> = self.0.iter().filter(|constant| constant.path == path).collect();
        let [constant] = found[..] else {
            return Err(format!("{} constants are called {path}", found.len()).into());
        };
        let owner = path.split("::").next().unwrap_or_default();
        let expression = constant.expression.trim_start_matches("Duration::from_secs(").trim_end_matches(')');
        let (product, shift) = expression.split_once(" << ").unwrap_or((expression, "0"));
        let mut value = 1;
        for factor in product.split(" * ") {
            value *= match (factor.replace('_', "").parse::<u64>(), factor.strip_prefix("star_edit_")) {
                (Ok(number), _) => number,
                (Err(_), Some(elsewhere)) => self.value(&elsewhere.replace("::limits::", "::"))?,
                (Err(_), None) => self.value(&format!("{owner}::{factor}"))?,
            };
        }
        Ok(value << shift.parse::<u32>()?)
    }
}

fn parse(owner: &str, line: &str) -> Option<Constant> {
    let (visibility, rest) = line.trim().split_once("const ")?;
    let (name, rest) = rest.split_once(": ")?;
    let expression = rest.split_once(" = ")?.1.strip_suffix(';')?;
    Some(Constant { path: format!("{owner}::{name}"), is_public: visibility == "pub ", expression: expression.into() })
}

/// The constant's name tells its unit.
fn figure(name: &str, value: u64) -> String {
    if ["_BYTES", "_LEN", "_GROWTH"].iter().any(|ending| name.ends_with(ending)) {
        for (unit, size) in [("GiB", 1 << 30), ("MiB", 1 << 20), ("KiB", 1 << 10)] {
            if value.is_multiple_of(size) {
                return format!("{} {unit}", value / size);
            }
        }
        return format!("{} bytes", with_commas(value));
    }
    let is_time = ["SECONDS", "TIME"].iter().any(|word| name.split(['_', ':']).any(|part| part == *word));
    with_commas(value) + if is_time { " s" } else { "" }
}

fn with_commas(value: u64) -> String {
    if value < 1000 { value.to_string() } else { format!("{},{:03}", with_commas(value / 1000), value % 1000) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_gets_the_value_of_its_constant() {
        let lines = [
            ("map", "pub const MAX_BYTES: usize = 3 << 20;"),
            ("map", "const MAX_ITEMS: u32 = 4 * 3_001;"),
            ("ops", "    pub(crate) const MAX_ITEMS: u32 = star_edit_map::MAX_ITEMS;"),
        ];
        let constants = Constants(lines.iter().filter_map(|(owner, line)| parse(owner, line)).collect());
        let page = "| A | 1 | `map::MAX_BYTES` |\n| B | | `ops::MAX_ITEMS`, `map::MAX_ITEMS` |\n";
        let filled = "| A | 3 MiB | `map::MAX_BYTES` |\n| B | 12,004 | `ops::MAX_ITEMS`, `map::MAX_ITEMS` |\n";
        assert_eq!(constants.fill_in(page).unwrap(), filled);
        assert!(constants.fill_in("| C | 1 | `map::MAX_GONE` |").is_err());
        assert!(constants.fill_in("| D | 1 | `map::MAX_BYTES`, `map::MAX_ITEMS` |").is_err());
    }
}
