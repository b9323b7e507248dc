//! Lints maps, and fails if one has an error: `cargo run -p star-edit-lint --example lint_files -- *.scx`

use std::error::Error;
use std::io::{Write, stdout};
use std::process::ExitCode;

use star_edit_lint::Linter;
use star_edit_map::Map;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let (mut out, mut status) = (stdout().lock(), ExitCode::SUCCESS);
    for path in std::env::args().skip(1) {
        let map = Map::open(std::fs::read(&path)?).map_err(|error| format!("{path}: {error}"))?;
        let report = Linter::new(&map).check();
        writeln!(out, "{path}: judged as {:?}, {} findings", report.kind, report.findings.len())?;
        for finding in &report.findings {
            writeln!(out, "{finding}")?;
        }
        if report.has_errors() {
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}
