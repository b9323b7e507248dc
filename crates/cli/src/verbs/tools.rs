use serde_json::{Value, json};
use star_edit_ops::{Tool, dialect};

use crate::context::Context;
use crate::status::{Result, Status};
use crate::text::{self, Text};

const EXAMPLES: &str = "\
Examples:
  star-edit tools
  star-edit tools sc_add_trigger";

/// List the tools that `call` runs, or show one with its arguments
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Tools {
    /// The tool to show
    tool: Option<String>,
}

impl Tools {
    pub(crate) fn run(self, context: &Context) -> Result {
        let offered = context.by_path().tools();
        match (self.tool.as_deref().map(find).transpose()?, context.json) {
            (Some(tool), true) => context.out.json(&as_json(tool)),
            (Some(tool), false) => context.out.print(&described(tool)),
            (None, true) => offered.for_each(|tool| context.out.json_line(&as_json(tool))),
            (None, false) => offered.for_each(|tool| {
                context.out.print(Text::new().styled(text::HEADING, format!("{:24}", tool.name())).line(tool.title()));
            }),
        }
        Ok(Status::Fine)
    }
}

/// The tool of this name. At a terminal, `list-maps` will do for `sc_list_maps`.
pub(super) fn find(name: &str) -> Result<&'static Tool> {
    let tools = star_edit_ops::tools();
    let short_name = |tool: &Tool| tool.name().trim_start_matches("sc_");
    let is_named = |tool: &&Tool| dialect::same_name(tool.name(), name) || dialect::same_name(short_name(tool), name);
    if let Some(tool) = tools.iter().find(is_named) {
        return Ok(tool);
    }
    let spellings = tools.iter().flat_map(|tool| [(tool.name(), tool.name()), (short_name(tool), tool.name())]);
    let nearest = match dialect::nearest_by_spelling(name, spellings).first() {
        Some(nearest) => format!("the nearest is {nearest}, and "),
        None => String::new(),
    };
    Err(format!("there is no tool {name:?}; {nearest}`star-edit tools` lists all").into())
}

fn as_json(tool: &Tool) -> Value {
    json!({
        "name": tool.name(),
        "title": tool.title(),
        "description": tool.description(),
        "read_only": tool.annotations().read_only,
        "input_schema": tool.input_schema(),
    })
}

fn described(tool: &Tool) -> Text {
    let mut text = Text::new();
    text.styled(text::HEADING, tool.name()).line("").lines(tool.description()).line("");
    add_arguments(&mut text, &tool.input_schema().clone().into(), 1);
    text
}

fn add_arguments(text: &mut Text, schema: &Value, depth: usize) {
    let words = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    for (name, argument) in schema["properties"].as_object().into_iter().flatten() {
        let item = argument.get("items").unwrap_or(argument);
        text.add("  ".repeat(depth)).styled(text::HEADING, name).add(" (");
        text.add(if argument["type"] == "array" { "list of " } else { "" });
        match item["enum"].as_array() {
            Some(choices) => text.add(choices.iter().map(words).collect::<Vec<_>>().join(" | ")),
            None => text.add(item["type"].as_str().unwrap_or("value")),
        };
        if schema["required"].as_array().is_some_and(|required| required.iter().any(|key| key == name)) {
            text.add(", required");
        } else if let Some(default) = argument.get("default") {
            text.add(format_args!(", default {default}"));
        }
        text.line(format!(") {}", argument["description"].as_str().unwrap_or_default()).trim_end());
        add_arguments(text, item, depth + 1);
    }
}
