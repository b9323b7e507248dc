//! The manual that `sc_reference` and the resources serve. A topic is one row in [`rows`].

mod entry;
mod search;
mod tables;

use std::sync::{LazyLock, OnceLock};

use star_edit_triggers::resolve::{NameError, fold};
use star_edit_triggers::table::List;

pub(crate) use self::entry::Entry;
pub(crate) use self::search::{is_entry, nearest, search};
use crate::{Error, Result};

type Source = Box<dyn Fn() -> Vec<Entry> + Send + Sync>;

pub(crate) struct Topic {
    pub(crate) name: &'static str,
    pub(crate) about: String,
    aliases: &'static [&'static str],
    source: Source,
    entries: OnceLock<Vec<Entry>>,
}

fn rows() -> Vec<Topic> {
    let page = Topic::page;
    let campaigns = star_edit_campaign::manual::topics().into_iter().map(|it| page(it.name, &it.summary, &it.text));
    let own = [
        page("guide", "How to make a mission, with a whole example, and the game's traps", include_str!("guide.md"))
            .or(&["help", "workflow", "traps", "overview"]),
        page("triggers", "How triggers are written, as JSON and as TrigEdit text", &tables::trigger_syntax())
            .or(&["trigedit", "syntax", "json"]),
        page(
            "recipes",
            "Triggers for common needs: timed waves, counters, allies, computer bases, rescue",
            include_str!("recipes.md"),
        ),
        Topic::table("conditions", "What a trigger can test", || tables::types(List::Conditions)),
        Topic::table("actions", "What a trigger can do", || tables::types(List::Actions)),
        Topic::table("briefing_actions", "The steps of a briefing; sc_set_briefing writes them for you", || {
            tables::types(List::BriefingActions)
        })
        .or(&["briefing", "briefings"]),
        Topic::table("players", "The players and groups that triggers name", tables::groups).or(&["groups", "forces"]),
        Topic::table("units", "Every unit, building and class; a query gives statistics and an example", tables::units)
            .or(&["buildings", "heroes"]),
        Topic::table("upgrades", "Every upgrade; a query gives costs and an example", tables::upgrades),
        Topic::table("techs", "Every technology; a query gives costs and an example", tables::techs)
            .or(&["technologies", "abilities"]),
        Topic::table(
            "ai_scripts",
            "The scripts that make a computer build and attack; a query gives an example",
            tables::scripts,
        )
        .or(&["ai", "scripts"]),
        Topic::table(
            "rules",
            "The mistakes that sc_lint_map finds; a query gives the explanation and examples",
            tables::rules,
        )
        .or(&["lint", "lint_rules"]),
        page("playtest", "The scripts that sc_playtest plays: events and assertions", star_edit_playtest::SCRIPT_GUIDE)
            .or(&["events", "playtest_scripts"]),
    ];
    own.into_iter().chain(campaigns).collect()
}

impl Topic {
    fn table(name: &'static str, about: &str, source: impl Fn() -> Vec<Entry> + Send + Sync + 'static) -> Self {
        Self { name, about: about.to_owned(), aliases: &[], source: Box::new(source), entries: OnceLock::new() }
    }

    /// Markdown without a title, whose sections become the entries.
    fn page(name: &'static str, about: &str, markdown: &str) -> Self {
        let markdown = markdown.to_owned();
        Self::table(name, about, move || Entry::sections(name, &markdown))
    }

    fn or(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub(crate) fn entries(&self) -> &[Entry] {
        self.entries.get_or_init(&self.source)
    }

    /// The whole topic as Markdown.
    pub(crate) fn markdown(&self) -> String {
        let entries: String = self.entries().iter().map(|entry| entry.markdown(self)).collect();
        format!("# {}\n\n{}.\n{entries}", self.name, self.about)
    }
}

pub(crate) fn topics() -> &'static [Topic] {
    static TOPICS: LazyLock<Vec<Topic>> = LazyLock::new(rows);
    &TOPICS
}

/// The topic with this name, in any case, and in the singular too.
pub(crate) fn topic(name: &str) -> Result<&'static Topic> {
    let wanted = fold(name);
    let is_called = |known: &str| [known, known.trim_end_matches('s')].into_iter().any(|form| fold(form) == wanted);
    let by_alias = || topics().iter().find(|topic| topic.aliases.iter().copied().any(is_called));
    topics().iter().find(|topic| is_called(topic.name)).or_else(by_alias).ok_or_else(|| {
        let unknown = NameError::unknown("topic", name, topics().iter().map(|topic| (topic.name, topic.name)));
        Error::not_found(format!("{unknown} (call sc_reference without a topic to list them, or search with query)"))
    })
}
