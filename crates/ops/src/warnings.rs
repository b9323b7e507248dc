//! What lint has to say about an edit, and about a map that is saved.

use serde_json::{Value, json};
use star_edit_lint::{Linter, Report, Severity};
use star_edit_map::Patch;

use crate::call::OpenMap;
use crate::{Reply, Warning};

/// An edit's result shows no more findings than this, the gravest first.
const MOST_WARNINGS: usize = 8;

pub(crate) fn linter(map: &OpenMap) -> Linter<'_> {
    Linter::new(map).with_terrain(|| map.terrain())
}

/// Adds the findings about what `patch` touched to the edit's result. `map` has the patch applied.
pub(crate) fn add<T>(reply: &mut Reply<T>, map: &OpenMap, patch: &Patch) {
    let findings = linter(map).check_edit(patch).findings;
    if findings.len() > MOST_WARNINGS {
        let left_out = findings.len() - MOST_WARNINGS;
        reply.note(format!("{left_out} more warnings are left out; sc_lint_map lists them."));
    }
    reply.add_warnings(findings.into_iter().take(MOST_WARNINGS).map(Warning::Finding));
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
