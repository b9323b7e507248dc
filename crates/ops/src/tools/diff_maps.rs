use crate::meaning::{self, Section};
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
    sections: Vec<Section>,
    #[serde(flatten)]
    paging: Paging,
}

fn run(call: &Call, request: Request) -> Result<Value> {
    let map = call.open(&request.map)?;
    let (other, saved);
    let (old, old_name) = match &request.other {
        Some(name) => {
            other = call.open(name).at("other")?;
            (&*other, Some(other.name()))
        }
        None => {
            saved = map.saved()?;
            (&saved, None)
        }
    };
    let changes =
        meaning::changes(old, &map, |section| request.sections.is_empty() || request.sections.contains(&section));
    let counts = changes.chunk_by(|a, b| a.section == b.section).map(|run| (run[0].section.name(), run.len()));
    let head =
        json!({"map": map.name(), "other": old_name, "same": changes.is_empty(), "counts": Value::from_iter(counts)});
    Ok(request.paging.page(&changes, |change| change.to_json(shorten)).into_result(head, "changes"))
}

/// Cuts long lists, and long lines around the place where they first differ from their counterparts.
fn shorten(before: &mut Vec<String>, after: &mut Vec<String>) {
    let agreeing = |(old, new): (&String, &String)| old.chars().zip(new.chars()).take_while(|(a, b)| a == b).count();
    let starts: Vec<usize> =
        before.iter().zip(&*after).map(|pair| agreeing(pair).saturating_sub(MOST_CHARS / 2)).collect();
    for lines in [before, after] {
        let surplus = lines.len().saturating_sub(MOST_LINES);
        lines.truncate(MOST_LINES);
        for (index, line) in lines.iter_mut().enumerate().filter(|(_, line)| line.chars().count() > MOST_CHARS) {
            let start = starts.get(index).copied().unwrap_or(0);
            let mut rest = line.chars().skip(start);
            let shown: String = rest.by_ref().take(MOST_CHARS).collect();
            *line =
                format!("{}{shown}{}", if start > 0 { "…" } else { "" }, if rest.next().is_some() { "…" } else { "" });
        }
        lines.extend((surplus > 0).then(|| format!("… and {surplus} more lines")));
    }
}
