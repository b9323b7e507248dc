use crate::prelude::*;
use crate::reference::{self, Entry, Topic};

/// Room for a whole page of the manual.
const REFERENCE_PAGE_BYTES: usize = 12 * 1024;
/// A search shows this many entries in full unless a limit is given.
const FOUND_SHOWN: usize = 6;
/// It names this many of those that follow.
const FOUND_NAMED: usize = 30;
/// The longest topic or query, in bytes.
const MAX_QUERY_BYTES: usize = 200;

pub(super) fn tool() -> Tool {
    let description = "The manual; needs no map. For a campaign, ask once for topic \"campaign, land, archetypes, \
                       campaign-branches, campaign-logic, campaign-pieces, campaign-balance, campaign-keys\". For work \
                       by hand: guide, triggers, conditions, actions, briefing_actions, units, upgrades, techs, \
                       ai_scripts, rules, playtest. Leave topic out to list them all. query finds entries by name or words.";
    Tool::new("sc_reference", "Look something up", Effect::Reads, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    topic: Option<String>,
    query: Option<Name>,
    #[serde(flatten)]
    paging: Paging,
}

/// An entry's keys depend on its topic, so entries stay JSON.
#[derive(Serialize)]
#[serde(untagged)]
enum Page {
    Topics {
        topics: Vec<ListedTopic>,
        #[serde(flatten)]
        position: PagePosition,
    },
    Topic {
        #[serde(flatten)]
        topic: ListedTopic,
        entries: Vec<Value>,
        #[serde(flatten)]
        position: PagePosition,
    },
    Found(Found),
    Several {
        pages: Vec<Page>,
    },
}

#[derive(Serialize)]
struct ListedTopic {
    topic: &'static str,
    about: &'static str,
}

impl ListedTopic {
    fn of(topic: &'static Topic) -> Self {
        Self { topic: topic.name, about: &topic.about }
    }
}

#[derive(Serialize)]
struct Found {
    topic: Option<&'static str>,
    query: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    nearest: Option<Vec<&'static str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<&'static str>,
    entries: Vec<Value>,
    #[serde(flatten)]
    position: PagePosition,
    /// The names of the entries that follow this page.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    further: Vec<&'static str>,
}

fn run(_: &Call, request: Request) -> Result<Reply<Page>> {
    let topic = given(request.topic.as_deref()).at("topic")?;
    let query = given(request.query.as_deref()).at("query")?;
    if let (Some(names), None) = (topic, query)
        && names.contains(',')
    {
        return several(names, request.paging).map(Reply::new).at("topic");
    }
    let (topic, query) = match (topic.map(reference::topic).transpose(), query) {
        (Ok(topic), query) => (topic, query),
        // The name of an entry will do for a topic.
        (Err(_), None) if topic.is_some_and(reference::is_entry) => (None, topic),
        (Err(error), _) => return Err(error.at("topic")),
    };
    let paging = request.paging;
    let bytes = paging.budget(REFERENCE_PAGE_BYTES);
    Ok(Reply::new(match (topic, query) {
        (topic, Some(query)) => Page::Found(search(topic, query, paging)),
        (Some(topic), None) => page_of(topic, paging, bytes),
        (None, None) => {
            let page = paging.page_within(bytes, reference::topics(), ListedTopic::of);
            Page::Topics { topics: page.items, position: page.position }
        }
    }))
}

fn page_of(topic: &'static Topic, paging: Paging, bytes: usize) -> Page {
    let page = paging.page_within(bytes, topic.entries(), Entry::brief);
    Page::Topic { topic: ListedTopic::of(topic), entries: page.items, position: page.position }
}

/// The topics share the largest page. Those that do not fit whole get a `next_offset`, as they would alone.
fn several(names: &str, paging: Paging) -> Result<Page> {
    let mut pages = Vec::new();
    let mut bytes_left = crate::MAX_PAGE_BYTES;
    for name in names.split(',').map(str::trim).filter(|name| !name.is_empty()) {
        let page = page_of(reference::topic(name)?, paging, bytes_left);
        bytes_left = bytes_left.saturating_sub(serde_json::to_string(&page).map_or(0, |text| text.len()));
        pages.push(page);
    }
    Ok(Page::Several { pages })
}

fn search(topic: Option<&'static Topic>, query: &str, paging: Paging) -> Found {
    let found = reference::search(topic, query);
    let bytes = paging.budget(REFERENCE_PAGE_BYTES);
    let page = paging.or_limit(FOUND_SHOWN).page_within(bytes, &found, |(topic, entry)| entry.full(topic));
    let following = &found[page.position.next_offset.unwrap_or(found.len())..];
    Found {
        topic: topic.map(|topic| topic.name),
        query: query.to_owned(),
        nearest: found.is_empty().then(|| reference::nearest(topic, query)),
        hint: found.is_empty().then_some("Nothing matches. Try one of the nearest names, fewer words, or no topic."),
        entries: page.items,
        position: page.position,
        further: following.iter().take(FOUND_NAMED).map(|(_, entry)| entry.name()).collect(),
    }
}

fn given(text: Option<&str>) -> Result<Option<&str>> {
    match text.map(str::trim).filter(|text| !text.is_empty()) {
        Some(text) if text.len() > MAX_QUERY_BYTES => Err(Error::new(
            ErrorKind::LimitExceeded,
            format!("it has {} bytes; use a few words, at most {MAX_QUERY_BYTES} bytes", text.len()),
        )),
        text => Ok(text),
    }
}
