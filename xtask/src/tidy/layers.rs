//! Which crate may depend on which.

use super::Faults;
use crate::workspace::Package;

/// Each crate and the others that it may use, from the bottom up.
const LAYERS: &[(&str, &[&str])] = &[
    ("mpq", &[]),
    ("chk", &[]),
    ("triggers", &["chk"]),
    ("terrain", &["chk"]),
    ("landscape", &["chk", "terrain"]),
    ("battle", &["chk", "terrain"]),
    ("map", &["mpq", "chk", "triggers"]),
    ("playtest", &["chk", "triggers", "terrain", "battle"]),
    ("balance", &["chk", "triggers", "terrain", "battle", "playtest"]),
    ("lint", &["chk", "triggers", "terrain", "landscape", "battle", "map", "playtest"]),
    ("campaign", &["mpq", "chk", "triggers", "terrain", "landscape", "battle", "map", "playtest", "balance", "lint"]),
    (
        "ops",
        &["mpq", "chk", "triggers", "terrain", "landscape", "battle", "map", "playtest", "balance", "lint", "campaign"],
    ),
    ("mcp-server", &["ops"]),
    ("cli", &["ops", "mcp-server"]),
];

const PROTOCOL_LIBRARIES: &[&str] = &["rmcp", "tokio", "axum", "hyper"];
const FILE_LIBRARIES: &[&str] = &["cap-std", "tempfile", "walkdir"];

fn short_name(package: &str) -> Option<&str> {
    if package == "star-edit" { Some("cli") } else { package.strip_prefix("star-edit-") }
}

fn height(package: &str) -> Option<usize> {
    LAYERS.iter().position(|(name, _)| Some(*name) == short_name(package))
}

/// Whether the package is `ops` or above it.
pub(super) fn may_touch_files(package: &str) -> bool {
    height(package) >= height("star-edit-ops")
}

/// Why `package` may not depend on `dependency`, if it may not.
fn objection(package: &str, dependency: &str, only_for_tests: bool) -> Option<&'static str> {
    let Some(own_height) = height(package) else { return Some("the package has no row in LAYERS") };
    if let Some(other) = short_name(dependency) {
        // Tests may reach further down than the library does, but a cycle could not be published.
        let allowed =
            if only_for_tests { height(dependency) <= Some(own_height) } else { LAYERS[own_height].1.contains(&other) };
        return (!allowed).then_some("that is against the direction of the layers");
    }
    if PROTOCOL_LIBRARIES.contains(&dependency) && short_name(package) != Some("mcp-server") {
        return Some("only mcp-server knows the protocol and async");
    }
    (FILE_LIBRARIES.contains(&dependency) && !only_for_tests && !may_touch_files(package))
        .then_some("only ops and above touch the file system")
}

pub(super) fn check(package: &Package, faults: &mut Faults) {
    for dependency in package.metadata["dependencies"].as_array().into_iter().flatten() {
        let name = dependency["name"].as_str().unwrap_or_default();
        if let Some(reason) = objection(&package.name, name, dependency["kind"] == "dev") {
            faults.add(&package.folder.join("Cargo.toml"), format!("depends on {name}: {reason}"));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::objection;

    #[test]
    fn dependencies_point_down() {
        assert!(objection("star-edit-map", "star-edit-chk", false).is_none());
        assert!(objection("star-edit-chk", "star-edit-map", false).is_some());
        assert!(objection("star-edit-chk", "star-edit-map", true).is_some());
        assert!(objection("star-edit", "star-edit-map", false).is_some());
        assert!(objection("star-edit", "star-edit-map", true).is_none());
    }

    #[test]
    fn the_protocol_and_files_stay_in_their_crates() {
        assert!(objection("star-edit-mcp-server", "tokio", false).is_none());
        assert!(objection("star-edit", "tokio", false).is_some());
        assert!(objection("star-edit-ops", "cap-std", false).is_none());
        assert!(objection("star-edit-campaign", "cap-std", false).is_some());
    }
}
