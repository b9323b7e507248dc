//! One row of the registry.

use std::fmt;
use std::sync::OnceLock;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::call::Call;
use crate::{Answer, Result, arguments, schema};

/// Each tool's name and published schema, a line each. Deriving them all would take most of the time from the server's
/// start to its first answer, so a test writes them here.
const SCHEMAS: &str = include_str!("tools/schemas.txt");

/// What a tool does to maps and files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// Changes nothing.
    Reads,
    /// Adds something; a second call adds it again.
    Adds,
    /// Sets something, losing nothing that cannot be got back; a second call changes nothing more.
    Sets,
    /// May remove or replace something; a second call does so again.
    Removes,
    /// May remove or replace something; a second call changes nothing more.
    Replaces,
}

/// The hints by which a client decides whether to ask its user before a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Annotations {
    /// The tool changes nothing.
    pub read_only: bool,
    /// The tool may remove or replace something.
    pub destructive: bool,
    /// Repeating a call changes nothing more.
    pub idempotent: bool,
    /// The tool reaches beyond the maps folder.
    pub open_world: bool,
}

type Run = dyn Fn(&Tool, &Call<'_>, Value) -> Result<Answer> + Send + Sync;

/// A tool's name, description and arguments. [`Workspace::call`](crate::Workspace::call) runs it.
pub struct Tool {
    name: &'static str,
    title: &'static str,
    description: String,
    effect: Effect,
    derive_guide: fn() -> Value,
    guide: OnceLock<Value>,
    input_schema: OnceLock<Map<String, Value>>,
    run: Box<Run>,
}

impl Tool {
    /// The schema comes from `R`: the doc comment of each field is published, or else that of the field's type.
    pub(crate) fn new<R, O>(
        name: &'static str,
        title: &'static str,
        effect: Effect,
        description: impl Into<String>,
        run: fn(&Call<'_>, R) -> Result<O>,
    ) -> Self
    where
        R: DeserializeOwned + JsonSchema + 'static,
        O: Into<Answer> + 'static,
    {
        Self {
            name,
            title,
            description: description.into(),
            effect,
            derive_guide: schema::guide::<R>,
            guide: OnceLock::new(),
            input_schema: OnceLock::new(),
            run: Box::new(move |tool, call, arguments| run(call, tool.request(arguments)?).map(Into::into)),
        }
    }

    /// The name to call it by, such as `sc_list_maps`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// A few words for a menu.
    pub fn title(&self) -> &'static str {
        self.title
    }

    /// What it does and when to use it, written for a language model.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// A JSON Schema of the arguments, in the subset that all known clients accept.
    pub fn input_schema(&self) -> &Map<String, Value> {
        self.input_schema.get_or_init(|| {
            let stored = SCHEMAS.lines().find_map(|line| line.strip_prefix(self.name)?.strip_prefix(' '));
            stored.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_else(|| schema::publish(self.guide()))
        })
    }

    /// What a call may do.
    pub fn annotations(&self) -> Annotations {
        Annotations {
            read_only: self.effect == Effect::Reads,
            destructive: matches!(self.effect, Effect::Removes | Effect::Replaces),
            idempotent: matches!(self.effect, Effect::Reads | Effect::Sets | Effect::Replaces),
            open_world: false,
        }
    }

    fn guide(&self) -> &Value {
        self.guide.get_or_init(self.derive_guide)
    }

    /// Reads a call's arguments as this tool's request.
    pub(crate) fn request<R: DeserializeOwned>(&self, mut arguments: Value) -> Result<R> {
        arguments::conform(&mut arguments, self.guide())?;
        arguments::deserialize(arguments)
    }

    pub(crate) fn run(&self, call: &Call<'_>, arguments: Value) -> Result<Answer> {
        (self.run)(self, call, arguments)
    }
}

impl fmt::Debug for Tool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tool").field("name", &self.name).field("effect", &self.effect).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_schemas_are_those_of_the_requests() {
        let line = |tool: &Tool| format!("{} {}\n", tool.name, Value::from(schema::publish(tool.guide())));
        let derived: String = crate::tools().iter().map(line).collect();
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/tools/schemas.txt"), &derived).unwrap();
        }
        assert!(
            derived.lines().eq(SCHEMAS.lines()),
            "tools/schemas.txt is stale; run the tests twice with UPDATE_DOCS=1"
        );
    }
}
