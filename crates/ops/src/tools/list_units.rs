use std::cmp::Reverse;
use std::collections::BTreeMap;

use star_edit_terrain::Object;

use crate::land::units::{Filter, ListedUnit};
use crate::prelude::*;

/// The tally of a list that is cut has this many lines at most.
const TALLY_LINES: usize = 40;

pub(super) fn tool() -> Tool {
    let description = "Lists what stands on the map at the start: units, buildings, resources and start locations, with \
                       centres in pixels. sc_edit_units takes the index, or sprite for a unit placed as a sprite (doors, \
                       traps). A list that is cut also has a tally of all that matched.";
    Tool::new("sc_list_units", "List placed units", Effect::Reads, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    map: String,
    #[serde(flatten)]
    filter: Filter,
    #[serde(flatten)]
    paging: Paging,
}

#[derive(Serialize)]
struct Listing {
    map: String,
    units: Vec<ListedUnit>,
    #[serde(flatten)]
    position: PagePosition,
    #[serde(skip_serializing_if = "Option::is_none")]
    tally: Option<Vec<String>>,
}

fn run(call: &Call, request: Request) -> Result<Reply<Listing>> {
    let map = call.open(&request.map)?;
    let chosen = request.filter.select(map.scenario())?;
    let page = request.paging.page(&chosen, |(record, object)| record.listed(&map, object));
    let wants_tally = page.position.next_offset.is_some() && request.paging.is_first_page();
    Ok(Reply::new(Listing {
        map: map.name().to_owned(),
        units: page.items,
        position: page.position,
        tally: wants_tally.then(|| tally(chosen.iter().map(|(_, object)| object))),
    }))
}

/// How many each player has of each type, most first.
fn tally<'a>(objects: impl Iterator<Item = &'a Object>) -> Vec<String> {
    let mut counts = BTreeMap::new();
    objects.for_each(|object| *counts.entry((object.owner, object.unit)).or_insert(0usize) += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    let rest: usize = counts.iter().skip(TALLY_LINES).map(|(_, count)| count).sum();
    let lines = counts.iter().take(TALLY_LINES).map(|((owner, unit), count)| format!("{owner}: {count} {unit}"));
    lines.chain((rest > 0).then(|| format!("{rest} others"))).collect()
}
