//! What every published package must carry.

use std::fs;

use serde_json::Value;

use super::Faults;
use crate::Result;
use crate::workspace::{self, Package};

/// Copies and not links, because a Windows checkout turns a link into a file that holds its target's name.
const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

pub(super) fn check(package: &Package, faults: &mut Faults) -> Result {
    for name in LICENCES {
        let copy = package.folder.join(name);
        if fs::read(&copy).ok() != Some(fs::read(workspace::root().join(name))?) {
            faults.add(&copy, format!("must be a copy of the top folder's {name}"));
        }
    }
    for key in ["description", "license", "readme", "rust_version", "keywords", "categories"] {
        let value = &package.metadata[key];
        if *value == Value::Null || value.as_array().is_some_and(Vec::is_empty) {
            faults.add(&package.folder.join("Cargo.toml"), format!("the package has no {key}"));
        }
    }
    Ok(())
}

/// `server.json` must name this version, and the MCP registry looks for its name in the program's README.
pub(super) fn check_registry_entry(faults: &mut Faults) -> Result {
    let (file, readme) = (workspace::root().join("server.json"), workspace::root().join("crates/cli/README.md"));
    let entry: Value = serde_json::from_str(&fs::read_to_string(&file)?)?;
    let version = env!("CARGO_PKG_VERSION");
    if entry["version"] != version || entry["packages"][0]["version"] != version {
        faults.add(&file, format!("must give the version {version}, twice"));
    }
    let claim = format!("mcp-name: {}", entry["name"].as_str().unwrap_or_default());
    if !fs::read_to_string(&readme)?.lines().any(|line| line == claim) {
        faults.add(&readme, format!("lacks the line {claim:?}"));
    }
    Ok(())
}
