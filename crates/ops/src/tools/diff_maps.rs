use star_edit_chk::dialect::abridge;
use star_edit_map::diff;

use super::shown::Keyed;
use crate::meaning::{Difference, SECTIONS, sections_named};
use crate::prelude::*;

/// The most lines shown of one side of a change.
const MOST_LINES: usize = 24;
/// The most characters shown of one line.
const MOST_CHARS: usize = 240;

pub(super) fn tool() -> Tool {
    let description = "Lists what differs in meaning from map `other` to `map`; without `other`, the unsaved edits.";
    Tool::new("sc_diff_maps", "Compare maps", Effect::Reads, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    map: String,
    other: Option<String>,
    #[serde(default)]
    #[schemars(extend("items" = {"type": "string", "enum": SECTIONS}))]
    sections: Vec<String>,
    #[serde(flatten)]
    paging: Paging,
}

#[derive(Serialize)]
struct Comparison {
    map: String,
    other: Option<String>,
    same: bool,
    /// How many changes each section has.
    counts: Keyed<usize>,
    changes: Vec<Difference>,
    #[serde(flatten)]
    position: PagePosition,
}

fn run(call: &Call, request: Request) -> Result<Reply<Comparison>> {
    let map = call.open(&request.map)?;
    let other = request.other.as_ref().map(|name| call.open(name)).transpose().at("other")?;
    let saved;
    let old = match &other {
        Some(other) => &**other,
        None => {
            saved = map.saved()?;
            &saved
        }
    };
    let names: Vec<&str> = request.sections.iter().map(String::as_str).collect();
    let changes = diff::changes(old, &map, &sections_named(&names));
    let counts = changes.chunk_by(|a, b| a.section == b.section).map(|run| (run[0].section.name(), run.len()));
    let page = request.paging.page(&changes, |change| shortened(Difference::of(change)));
    Ok(Reply::new(Comparison {
        map: map.name().to_owned(),
        other: other.as_ref().map(|other| other.name().to_owned()),
        same: changes.is_empty(),
        counts: Keyed(counts.collect()),
        changes: page.items,
        position: page.position,
    }))
}

/// Cuts long lists, and long lines around the place where they first differ from their counterparts.
fn shortened(mut difference: Difference) -> Difference {
    let mut starts = Vec::new();
    for (old, new) in difference.before.iter().zip(&difference.after) {
        let agreeing = old.chars().zip(new.chars()).take_while(|(a, b)| a == b).count();
        starts.push(agreeing.saturating_sub(MOST_CHARS / 2));
    }
    for lines in [&mut difference.before, &mut difference.after] {
        let surplus = lines.len().saturating_sub(MOST_LINES);
        lines.truncate(MOST_LINES);
        for (index, line) in lines.iter_mut().enumerate().filter(|(_, line)| line.chars().count() > MOST_CHARS) {
            let start = starts.get(index).copied().unwrap_or(0);
            let rest: String = line.chars().skip(start).collect();
            *line = format!("{}{}", if start > 0 { "…" } else { "" }, abridge(&rest, MOST_CHARS));
        }
        if surplus > 0 {
            lines.push(format!("… and {surplus} more lines"));
        }
    }
    difference
}
