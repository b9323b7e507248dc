//! The invariants of `docs/architecture.md` that a machine can check.

mod layers;
mod links;
mod packaging;
mod sources;

use std::fmt::Display;
use std::path::Path;

use crate::{Result, limits, workspace};

/// What is wrong, one line each.
#[derive(Default)]
struct Faults(Vec<String>);

impl Faults {
    fn add(&mut self, file: &Path, what: impl Display) {
        let file = file.strip_prefix(workspace::root()).unwrap_or(file);
        self.0.push(format!("{}: {what}", file.display()));
    }
}

pub(crate) fn run(_arguments: &[String]) -> Result {
    let mut faults = Faults::default();
    let packages = workspace::packages()?;
    for package in &packages {
        layers::check(package, &mut faults);
        sources::check(package, &mut faults)?;
        packaging::check(package, &mut faults)?;
    }
    packaging::check_registry_entry(&mut faults)?;
    for fault in limits::faults()? {
        faults.add(&limits::page(), fault);
    }
    let pages = workspace::files(workspace::root(), "md")?;
    for page in &pages {
        links::check(page, &mut faults)?;
    }
    if !faults.0.is_empty() {
        return Err(format!("{} faults\n{}", faults.0.len(), faults.0.join("\n")).into());
    }
    println!("tidy: {} packages and {} pages are in order", packages.len(), pages.len());
    Ok(())
}
