//! One thing that can be looked up.

use std::fmt::Write;

use serde_json::{Map, Value, json};

use super::Topic;

pub(crate) struct Entry {
    pub(super) name: String,
    /// Other spellings by which it is found.
    pub(super) aliases: Vec<String>,
    /// The keys that a listing shows.
    listed: Map<String, Value>,
    /// The keys that only a search shows.
    further: Map<String, Value>,
    pub(super) is_section: bool,
}

fn keys(object: Value) -> Map<String, Value> {
    let Value::Object(mut keys) = object else { return Map::new() };
    keys.retain(|_, value| !value.is_null());
    keys
}

impl Entry {
    /// Both values are objects, whose null keys are dropped.
    pub(super) fn new(name: impl Into<String>, listed: Value, further: Value) -> Self {
        Self { name: name.into(), aliases: Vec::new(), listed: keys(listed), further: keys(further), is_section: false }
    }

    pub(super) fn also<S: ToString>(mut self, aliases: impl IntoIterator<Item = S>) -> Self {
        self.aliases.extend(aliases.into_iter().map(|alias| alias.to_string()));
        self
    }

    /// Cuts Markdown at its headings. What stands before the first is named after the page.
    pub(super) fn sections(page: &str, markdown: &str) -> Vec<Self> {
        let (mut sections, mut is_code) = (vec![(page, String::new())], false);
        for line in markdown.lines() {
            is_code ^= line.starts_with("```");
            match (line.strip_prefix("## ").or(line.strip_prefix("### ")).filter(|_| !is_code), sections.last_mut()) {
                (None, Some((_, text))) => text.extend([line, "\n"]),
                (heading, _) => sections.push((heading.unwrap_or(page), String::new())),
            }
        }
        sections.retain(|(_, text)| !text.trim().is_empty());
        let entry = |(heading, text): (&str, String)| Self {
            is_section: true,
            ..Self::new(heading, json!({"text": text.trim()}), Value::Null)
        };
        sections.into_iter().map(entry).collect()
    }

    fn object<'a>(&self, start: Value, rest: impl Iterator<Item = (&'a String, &'a Value)>) -> Value {
        let mut object = keys(start);
        object.insert("name".into(), self.name.as_str().into());
        object.extend(rest.map(|(key, value)| (key.clone(), value.clone())));
        object.into()
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn brief(&self) -> Value {
        self.object(Value::Null, self.listed.iter())
    }

    pub(crate) fn full(&self, topic: &Topic) -> Value {
        self.object(json!({"topic": topic.name}), self.listed.iter().chain(&self.further))
    }

    /// Its descriptions, in lower case. Examples are left out, since they all name the same things.
    pub(super) fn prose(&self) -> String {
        let described = self
            .listed
            .iter()
            .chain(&self.further)
            .filter(|(key, _)| !["example", "flagged", "accepted", "values"].contains(&key.as_str()));
        described
            .map(|(_, value)| value.as_str().map_or_else(|| value.to_string(), str::to_owned).to_lowercase() + " ")
            .collect()
    }

    pub(super) fn markdown(&self, topic: &Topic) -> String {
        let mut text = if self.is_section && self.name == topic.name {
            "\n".to_owned()
        } else {
            format!("\n## {}\n\n", self.name)
        };
        for (key, value) in self.listed.iter().chain(&self.further) {
            let _ = match value {
                Value::String(words) if self.is_section => writeln!(text, "{words}"),
                Value::String(lines) if lines.contains('\n') => writeln!(text, "- {key}:\n\n```text\n{lines}\n```\n"),
                Value::String(words) => writeln!(text, "- {key}: {words}"),
                _ => writeln!(text, "- {key}: `{value}`"),
            };
        }
        text
    }
}
