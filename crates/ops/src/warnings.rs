//! What lint has to say about an edit, and about a map that is saved.

use serde::Serialize;
use star_edit_lint::{Linter, MapKind, Rule, Severity};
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

/// The totals of the quick whole-map rules, for the `lint` key of a save.
#[derive(Serialize)]
pub(crate) struct Totals {
    errors: usize,
    warnings: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    first: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<&'static str>,
}

impl Totals {
    pub(crate) fn of(map: &OpenMap) -> Self {
        let report = linter(map).check_quickly();
        let gravest = report.findings.first().filter(|finding| finding.severity > Severity::Note);
        Self {
            errors: report.count(Severity::Error),
            warnings: report.count(Severity::Warning),
            first: gravest.map(|finding| format!("{}: {}", finding.rule, finding.message)),
            hint: gravest.map(|_| "The map is saved. sc_lint_map lists every finding, with its fix."),
        }
    }
}

/// What lint says about saving the map under this name.
pub(crate) fn about_file_name(map: &OpenMap, name: &str) -> impl Iterator<Item = Warning> + use<> {
    let linter = linter(map).with_file_name(name).judged_as(MapKind::Mission).only(Rule::named("extension-mismatch"));
    linter.check_quickly().findings.into_iter().map(Warning::Finding)
}
