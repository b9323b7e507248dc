//! What lint has to say about an edit, and about a map that is saved.

use serde_json::{Value, json};
use star_edit_lint::{Linter, Report, Severity};
use star_edit_map::Patch;

use crate::call::OpenMap;
use crate::output::{add_notes, extend};

/// An edit's result shows no more findings than this, the gravest first.
const MOST_WARNINGS: usize = 8;

pub(crate) fn linter(map: &OpenMap) -> Linter<'_> {
    Linter::new(map).with_terrain(|| map.terrain())
}

/// Adds the findings about what `patch` touched to the edit's result. `map` has the patch applied.
pub(crate) fn add(result: &mut Value, map: &OpenMap, patch: &Patch) {
    let findings = linter(map).check_edit(patch).findings;
    let left_out = findings.len().saturating_sub(MOST_WARNINGS);
    add_notes(
        result,
        (left_out > 0).then(|| format!("{left_out} more warnings are left out; sc_lint_map lists them.")),
    );
    extend(result, "warnings", findings.iter().take(MOST_WARNINGS).map(|finding| json!(finding)));
}

pub(crate) fn counts(report: &Report) -> Value {
    json!({"errors": report.count(Severity::Error), "warnings": report.count(Severity::Warning)})
}

/// The totals of the quick whole-map rules, for the `lint` key of a save.
pub(crate) fn totals(map: &OpenMap) -> Value {
    let report = linter(map).check_quickly();
    let mut totals = counts(&report);
    if let Some(gravest) = report.findings.first().filter(|finding| finding.severity > Severity::Note) {
        totals["first"] = format!("{}: {}", gravest.rule, gravest.message).into();
        totals["hint"] = "The map is saved. sc_lint_map lists every finding, with its fix.".into();
    }
    totals
}
