use std::collections::BTreeMap;

use star_edit_lint::{Finding, MapKind, Rule, Severity, Sibling};
use star_edit_map::Map;

use crate::folder::{Entry, MAX_FILE_BYTES, names};
use crate::paging::PAGE_BYTES;
use crate::prelude::*;
use crate::warnings;

pub(super) fn tool() -> Tool {
    let description = "Finds the mistakes that otherwise show only in the game: a mission that cannot be won, endless \
                       waves, texts nobody sees, goals out of reach. Each finding says what the player will experience \
                       and the fix. Mend all errors before saving.";
    Tool::new("sc_lint_map", "Find mistakes", Effect::Reads, description, run)
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Request {
    map: String,
    /// The least to report
    severity: Option<Least>,
    /// Apply only these rules
    rules: Option<OneOrMany<String>>,
    /// Silence these rules
    #[serde(default)]
    allow: OneOrMany<String>,
    kind: Option<Kind>,
    #[schemars(extend("x-hidden" = true))]
    rule: Option<OneOrMany<String>>,
    #[serde(flatten)]
    paging: Paging,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Least {
    Error,
    Warning,
    Note,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Mission,
    Melee,
}

/// What `sc_lint_map` found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LintResult {
    /// The map's name.
    pub map: String,
    /// What it was judged as.
    pub kind: MapKind,
    /// The number of errors, on this page or not.
    pub errors: usize,
    /// The number of warnings, on this page or not.
    pub warnings: usize,
    /// How many further findings were silenced.
    pub silenced: usize,
    /// How many findings each rule has, if they do not fit on the page.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub by_rule: BTreeMap<&'static str, usize>,
    /// A page of the findings, the gravest first.
    pub findings: Vec<Finding>,
    /// Where that page lies.
    #[serde(flatten)]
    pub position: PagePosition,
}

pub(crate) fn run(call: &Call, request: Request) -> Result<Reply<LintResult>> {
    let mut only = rules(&request.rules.unwrap_or_default()).at("rules")?;
    only.extend(rules(&request.rule.unwrap_or_default()).at("rule")?);
    let allowed = rules(&request.allow).at("allow")?;
    let map = call.open(&request.map)?;
    let mut linter = warnings::linter(&map).allow(allowed);
    if !only.is_empty() {
        linter = linter.only(only);
    }
    if let Some(kind) = request.kind {
        linter = linter.judged_as(if matches!(kind, Kind::Melee) { MapKind::Melee } else { MapKind::Mission });
    }
    let siblings = siblings(call, &request.map, &linter.next_scenarios())?;
    let report = linter.with_siblings(siblings).check();

    let least = match request.severity {
        Some(Least::Error) => Severity::Error,
        Some(Least::Warning) => Severity::Warning,
        Some(Least::Note) | None => Severity::Note,
    };
    let shown = || report.findings.iter().filter(|finding| finding.severity >= least);
    let budget = call.audience().budget(request.paging.budget(PAGE_BYTES));
    let page = request.paging.page_within(budget, shown(), Finding::clone);
    let mut by_rule = BTreeMap::new();
    if page.position.next_offset.is_some() {
        for finding in shown() {
            *by_rule.entry(finding.rule.name()).or_default() += 1;
        }
    }
    Ok(Reply::new(LintResult {
        map: map.name().to_owned(),
        kind: report.kind,
        errors: report.count(Severity::Error),
        warnings: report.count(Severity::Warning),
        silenced: report.silenced,
        by_rule,
        findings: page.items,
        position: page.position,
    }))
}

fn rules(names: &[String]) -> Result<Vec<&'static Rule>> {
    names.iter().map(|name| Rule::named(name).map_err(Error::invalid)).collect()
}

/// Those of the `wanted` files that lie beside the map. The game does not mind letter case.
fn siblings(call: &Call, map: &str, wanted: &[String]) -> Result<Vec<Sibling>> {
    if wanted.is_empty() {
        return Ok(Vec::new());
    }
    let is_wanted = |name: &str| wanted.iter().any(|wanted| names::same_but_for_case(wanted, name));
    let files = call.workspace.find_map(map)?.folder().files(is_wanted);
    let describe = |entry: &Entry| {
        let name = entry.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
        match entry.read(MAX_FILE_BYTES).ok().and_then(|bytes| Map::open(bytes).ok()) {
            Some(next) => Sibling::of(name, next.scenario()),
            None => Sibling::new(name, None),
        }
    };
    Ok(files.iter().map(describe).collect())
}
