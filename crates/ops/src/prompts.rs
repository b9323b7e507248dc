//! Recipes that a user picks from a client's menu.

use serde_json::{Map, Value};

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

const PROMPTS: &[Prompt] = &[];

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
