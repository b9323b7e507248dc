//! Recipes that a user picks from a client's menu.

use serde_json::{Map, Value};
use star_edit_campaign::limits::MAX_MISSIONS;
use star_edit_campaign::{Archetype, manual};

use crate::{Error, Result, Workspace};

/// A recipe: text that tells a model how to go about a task.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Prompt {
    /// The name to ask for it by.
    pub name: &'static str,
    /// A few words for a menu.
    pub title: &'static str,
    /// What it is for.
    pub description: &'static str,
    /// What the user may fill in.
    pub arguments: &'static [PromptArgument],
    /// Makes the text, given a lookup of arguments in which the required ones are present.
    pub(crate) render: fn(&Arguments<'_>) -> Result<String>,
}

/// A blank in a [`Prompt`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PromptArgument {
    /// Its key.
    pub name: &'static str,
    /// What to put there.
    pub description: &'static str,
    /// Whether it must be given.
    pub required: bool,
    /// The values to offer as completions. An argument named `map` is offered the maps.
    pub(crate) choices: fn() -> Vec<String>,
}

/// What the user filled in.
pub(crate) struct Arguments<'a>(&'a Map<String, Value>);

impl Arguments<'_> {
    /// Clients send a blank that was left alone as empty text.
    pub(crate) fn get(&self, name: &str) -> Option<String> {
        let value = self.0.get(name).filter(|value| !value.is_null())?;
        Some(value.as_str().map_or_else(|| value.to_string(), str::to_owned)).filter(|text| !text.trim().is_empty())
    }
}

const MAP: PromptArgument = PromptArgument {
    name: "map",
    description: "A map in the maps folder to build on. Without one, land is generated.",
    required: false,
    choices: Vec::new,
};

const STORY: PromptArgument = PromptArgument {
    name: "story",
    description: "What it is about, and whom the player leads.",
    required: false,
    choices: Vec::new,
};

const PROMPTS: &[Prompt] = &[
    Prompt {
        name: "campaign",
        title: "Write a campaign",
        description: "Plans, writes and builds an episode of chained missions.",
        arguments: &[
            STORY,
            PromptArgument {
                name: "missions",
                description: "How many missions; 7 if left out.",
                required: false,
                choices: || ["3", "7", "10", "12"].map(String::from).into(),
            },
            MAP,
        ],
        render: campaign,
    },
    Prompt {
        name: "mission",
        title: "Write a mission",
        description: "Builds one mission of an archetype, with briefing and scenes.",
        arguments: &[
            PromptArgument {
                name: "archetype",
                description: "The kind of mission, such as survive or escort.",
                required: true,
                choices: || Archetype::all().map(|archetype| archetype.to_string()).collect(),
            },
            STORY,
            MAP,
        ],
        render: mission,
    },
    Prompt {
        name: "review",
        title: "Check a map",
        description: "Finds out whether a map can be won and lost, and what would spoil it.",
        arguments: &[PromptArgument { description: "The map to check.", required: true, ..MAP }],
        render: review,
    },
];

const BUILD_STEPS: &str = "\
Build it by passing the TOML as `source` to sc_build_campaign, with a short `name`. Each error names a line: mend them \
all with sc_edit_campaign, and build again with only `campaign`. Look at the maps with sc_preview_map, and mend what \
stands in a poor place. Then build with `bundle`, and tell me where the maps and the zip are and how to start them.";

fn topic(name: &str) -> String {
    manual::topics().into_iter().find(|topic| topic.name == name).map(|topic| topic.text).unwrap_or_default()
}

fn wishes(arguments: &Arguments<'_>) -> String {
    let story =
        arguments.get("story").map_or("Invent an original story.".to_owned(), |story| format!("The story: {story}"));
    let map = arguments
        .get("map")
        .map_or("Set map = \"auto\", with a tileset that suits the story, as in \"auto desert\".".to_owned(), |map| {
            format!("Set map = {map:?}, and describe places rather than giving coordinates.")
        });
    format!("{story}\n{map}")
}

fn campaign(arguments: &Arguments<'_>) -> Result<String> {
    let count = arguments.get("missions").map_or(Some(7), |count| count.trim().parse().ok());
    let count = count.filter(|count| (1..=MAX_MISSIONS).contains(count));
    let count =
        count.ok_or_else(|| Error::invalid(format!("give a number from 1 to {MAX_MISSIONS}")).at("missions"))?;
    Ok(format!(
        "Write a StarCraft campaign of {count} missions.\n{}\n\n{BUILD_STEPS}\n\n# Design\n\n{}\n# Format\n\n{}\n# Archetypes\n\n{}",
        wishes(arguments),
        topic("campaign-design"),
        topic("campaign"),
        topic("archetypes"),
    ))
}

fn mission(arguments: &Arguments<'_>) -> Result<String> {
    let archetype: Archetype = arguments
        .get("archetype")
        .unwrap_or_default()
        .parse()
        .map_err(|error| Error::invalid(error).at("archetype"))?;
    Ok(format!(
        "Write one StarCraft mission of the archetype {archetype}, with a briefing, an intro, an optional goal and a debrief.\n{}\n\n\
         {BUILD_STEPS}\n\n# The archetype\n\n{}\n# Format\n\n{}",
        wishes(arguments),
        topic(archetype.name()),
        topic("campaign"),
    ))
}

fn review(arguments: &Arguments<'_>) -> Result<String> {
    Ok(format!(
        "Check the map {:?} for me. Look at it with sc_describe_map and sc_preview_map, run sc_lint_map, and then sc_playtest \
         with search: true. Tell me in plain words whether it can be won and lost, what happens if I do nothing, and which \
         mistakes I would notice while playing, the worst first. Propose a fix for each, and change nothing until I agree.",
        arguments.get("map").unwrap_or_default(),
    ))
}

impl Workspace {
    /// The prompts, in a fixed order.
    pub fn prompts(&self) -> &'static [Prompt] {
        PROMPTS
    }

    /// The text of a prompt, to be sent as the user's message.
    ///
    /// # Errors
    /// If there is no such prompt, or an argument is missing or will not do.
    pub fn prompt(&self, name: &str, arguments: &Map<String, Value>) -> Result<String> {
        let Some(prompt) = PROMPTS.iter().find(|prompt| prompt.name == name) else {
            let names: Vec<_> = PROMPTS.iter().map(|prompt| prompt.name).collect();
            return Err(Error::not_found(format!("no prompt is named {name:?}; there are {}", names.join(", "))));
        };
        let arguments = Arguments(arguments);
        match prompt.arguments.iter().find(|blank| blank.required && arguments.get(blank.name).is_none()) {
            Some(blank) => Err(Error::invalid(format!("this is required: {}", blank.description)).at(blank.name)),
            None => (prompt.render)(&arguments),
        }
    }
}
