use crate::land::locations::{self, ListedLocation};
use crate::paging::MAX_PAGE_BYTES;
use crate::prelude::*;

pub(super) fn tool() -> Tool {
    let description =
        "Lists the locations, the named boxes that triggers use. A box is left, top, right, bottom in pixels.";
    Tool::new("sc_list_locations", "List locations", Effect::Reads, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    map: String,
    #[serde(flatten)]
    paging: Paging,
}

#[derive(Serialize)]
struct Listing {
    map: String,
    locations: Vec<ListedLocation>,
    #[serde(flatten)]
    position: PagePosition,
}

fn run(call: &Call, request: Request) -> Result<Reply<Listing>> {
    let map = call.open(&request.map)?;
    let scenario = map.scenario();
    // Clients that know no paging count on the whole list, and there are at most 255.
    let ids = locations::in_listed_order(scenario);
    let page = request.paging.page_within(MAX_PAGE_BYTES, ids, |id| locations::listed(scenario, id));
    Ok(Reply::new(Listing { map: map.name().to_owned(), locations: page.items, position: page.position }))
}
