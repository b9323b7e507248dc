//! Finding entries by name, or by the words that describe them.

use star_edit_triggers::resolve::{self, fold};

use super::{Entry, Topic, topics};

/// Words of a question that say nothing about what is sought.
const FILLERS: [&str; 16] =
    ["a", "an", "the", "of", "to", "for", "in", "is", "how", "do", "does", "i", "what", "can", "my", "with"];

type Found = (&'static Topic, &'static Entry);

fn entries(topic: Option<&'static Topic>) -> impl Iterator<Item = Found> {
    let within = topic.map_or(topics(), std::slice::from_ref);
    within.iter().flat_map(|topic| topic.entries().iter().map(move |entry| (topic, entry)))
}

fn names(entry: &Entry) -> impl Iterator<Item = &str> {
    std::iter::once(&entry.name).chain(&entry.aliases).map(String::as_str)
}

pub(crate) fn is_entry(name: &str) -> bool {
    let wanted = fold(name);
    entries(None).any(|(_, entry)| names(entry).any(|known| fold(known) == wanted))
}

/// The entries that match, the best first: by name, by part of a name, and then by description.
pub(crate) fn search(topic: Option<&'static Topic>, query: &str) -> Vec<Found> {
    let (whole, lower) = (fold(query), query.to_lowercase());
    let words = lower
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty() && !FILLERS.contains(word));
    let words: Vec<&str> = words.map(|word| if word.len() > 3 { word.trim_end_matches('s') } else { word }).collect();
    let rank = |entry: &Entry| {
        let folded: Vec<String> = names(entry).map(fold).collect();
        let is_named = |word: &&str| folded.iter().any(|name| name.contains(word));
        if names(entry).any(|name| name == query) {
            Some(0)
        } else if words.is_empty() {
            None
        } else if folded.contains(&whole) {
            Some(1)
        } else if whole.parse::<u32>().is_ok() {
            None
        } else {
            let (unnamed, prose) = (words.iter().filter(|word| !is_named(word)), entry.prose());
            unnamed.clone().all(|word| prose.contains(word)).then(|| 2 + unnamed.count())
        }
    };
    let mut found: Vec<(usize, Found)> = entries(topic).filter_map(|found| Some((rank(found.1)?, found))).collect();
    found.sort_by_key(|&(rank, _)| rank);
    found.into_iter().map(|(_, found)| found).collect()
}

/// The names that resemble a query.
pub(crate) fn nearest(topic: Option<&'static Topic>, query: &str) -> Vec<&'static str> {
    resolve::nearest(query, entries(topic).flat_map(|(_, entry)| names(entry)))
}
