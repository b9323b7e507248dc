use crate::paging::MAX_PAGE_BYTES;
use crate::prelude::*;
use crate::reference::{self, Entry, Topic};

/// Room for a whole page of the manual.
const PAGE_BYTES: usize = 12 * 1024;
/// A search shows this many entries in full unless a limit is given.
const FOUND_SHOWN: usize = 6;
/// It names this many of those that follow.
const FOUND_NAMED: usize = 30;
/// The longest topic or query, in bytes.
const MAX_QUERY_BYTES: usize = 200;

pub(super) fn tool() -> Tool {
    let description = "The manual; needs no map. Start with topic guide. Topics: guide, triggers, conditions, actions, \
                       briefing_actions, units, upgrades, techs, ai_scripts, rules, playtest, campaign, archetypes; \
                       leave topic out to list them all. query finds entries by name or words, each with an example.";
    Tool::new("sc_reference", "Look something up", Effect::Reads, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    topic: Option<String>,
    query: Option<Name>,
    #[serde(flatten)]
    paging: Paging,
}

fn run(_: &Call, request: Request) -> Result<Value> {
    let (topic, query) = (given(request.topic.as_deref()).at("topic")?, given(request.query.as_deref()).at("query")?);
    let (topic, query) = match (topic.map(reference::topic).transpose(), query) {
        (Ok(topic), query) => (topic, query),
        // The name of an entry will do for a topic.
        (Err(_), None) if topic.is_some_and(reference::is_entry) => (None, topic),
        (Err(error), _) => return Err(error.at("topic")),
    };
    let bytes = if request.paging.limit.is_some() { MAX_PAGE_BYTES } else { PAGE_BYTES };
    Ok(match (topic, query) {
        (topic, Some(query)) => {
            let found = reference::search(topic, query);
            let paging = Paging { limit: request.paging.limit.or(Some(FOUND_SHOWN)), ..request.paging };
            let mut result = json!({"topic": topic.map(|topic| topic.name), "query": query});
            if found.is_empty() {
                result["nearest"] = reference::nearest(topic, query).into();
                result["hint"] = "Nothing matches. Try one of the nearest names, fewer words, or no topic.".into();
            }
            let page = paging.page_within(bytes, &found, |(topic, entry)| entry.full(topic));
            let further = page
                .position
                .next_offset
                .map(|next| found[next..].iter().take(FOUND_NAMED).map(|(_, entry)| entry.name()));
            let mut result = page.into_result(result, "entries");
            if let Some(names) = further {
                result["further"] = names.collect();
            }
            result
        }
        (Some(topic), None) => {
            let result = json!({"topic": topic.name, "about": topic.about});
            request.paging.page_within(bytes, topic.entries(), Entry::brief).into_result(result, "entries")
        }
        (None, None) => {
            let describe = |topic: &Topic| json!({"topic": topic.name, "about": topic.about});
            request.paging.page_within(bytes, reference::topics(), describe).into_result(json!({}), "topics")
        }
    })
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
