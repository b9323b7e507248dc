//! The pages of the manual that describe this crate.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use star_edit_ops::{Tool, tools};

use crate::support::Session;

fn page(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(name)
}

/// Runs each block of calls on a page, with a restart after each.
fn run_examples(name: &str, mut session: Session) {
    let text = fs::read_to_string(page(name)).unwrap();
    let blocks: Vec<_> = text.split("```jsonl").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        for line in block.trim().lines() {
            let call: Value = serde_json::from_str(line).unwrap();
            session.ok(call["tool"].as_str().unwrap(), call["arguments"].clone());
        }
        session = session.restart();
    }
}

#[test]
fn the_examples_run() {
    run_examples("safety.md", Session::empty());
    run_examples("campaign-format.md", Session::empty());
    run_examples("land.md", Session::empty());
    run_examples("migrating.md", Session::blank());
}

const INTRODUCTION: &str = "# Tools

<!-- Generated from the registry: UPDATE_DOCS=1 cargo test -p star-edit-ops manual -->

These are the tools as an MCP client lists them. `star-edit call TOOL JSON` runs one at a terminal, and `sc_reference`
has the detail that the descriptions leave out.

- `map` is a file name in the maps folder. Sizes of maps are in tiles, and positions in pixels, 32 to a tile.
- Where a name is taken, so is the file's own number. `null` counts as absent, and an unknown key is refused.
- Lists take `offset` and `limit`, and return `total` and, if they were cut, `next_offset`.
- Edits return `warnings` about what they touched, and `notes` if they did something on their own.
- Results about a map end with its `revision`, and with `draft` or `conflict` if there is one:
  see [safety.md](../safety.md).
";

fn reference() -> Result<String, std::fmt::Error> {
    let mut text = format!("{INTRODUCTION}\n| Tool | Title | Effect |\n| --- | --- | --- |\n");
    for tool in tools() {
        writeln!(text, "| [`{0}`](#{0}) | {1} | {2} |", tool.name(), tool.title(), effect(tool))?;
    }
    for tool in tools() {
        writeln!(text, "\n## {}\n\n{}\n", tool.name(), escape(tool.description()))?;
        writeln!(text, "| Argument | Type | Default | Meaning |\n| --- | --- | --- | --- |")?;
        write_arguments(&mut text, "", &tool.input_schema().clone().into())?;
    }
    Ok(text)
}

fn effect(tool: &Tool) -> String {
    let hints = tool.annotations();
    let effect = if hints.destructive { "may remove" } else { "changes" };
    if hints.read_only {
        "reads".into()
    } else {
        format!("{effect}{}", if hints.idempotent { ", idempotent" } else { "" })
    }
}

fn write_arguments(text: &mut String, path: &str, schema: &Value) -> std::fmt::Result {
    if let Some(items) = schema.get("items") {
        return write_arguments(text, &format!("{path}[]"), items);
    }
    for branch in schema["anyOf"].as_array().into_iter().flatten() {
        write_arguments(text, path, branch)?;
    }
    for (name, field) in schema["properties"].as_object().into_iter().flatten() {
        let path = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
        let default = match field.get("default") {
            _ if schema["required"].as_array().is_some_and(|names| names.contains(&name.as_str().into())) => {
                "required".into()
            }
            default => default.map(|value| format!("`{value}`")).unwrap_or_default(),
        };
        let meaning = escape(field["description"].as_str().unwrap_or_default());
        writeln!(text, "| `{path}` | {} | {default} | {meaning} |", type_name(field))?;
        write_arguments(text, &path, field)?;
    }
    Ok(())
}

fn type_name(schema: &Value) -> String {
    let join = |key, name: fn(&Value) -> String, separator| {
        schema.get(key).and_then(Value::as_array).map(|list| list.iter().map(name).collect::<Vec<_>>().join(separator))
    };
    join("enum", |choice| format!("`{}`", choice.as_str().unwrap()), ", ")
        .or_else(|| join("anyOf", type_name, " or "))
        .or_else(|| schema.get("items").map(|items| format!("list of {}", type_name(items))))
        .unwrap_or_else(|| schema["type"].as_str().unwrap().to_owned())
}

/// Keeps what is outside backticks from being read as a table's edge or as HTML.
fn escape(text: &str) -> String {
    let parts = text
        .split('`')
        .enumerate()
        .map(|(index, part)| if index % 2 == 0 { part.replace('<', "&lt;") } else { part.into() });
    parts.collect::<Vec<_>>().join("`").replace('|', "\\|")
}

#[test]
fn the_tool_reference_is_current() {
    let (path, text) = (page("reference/tools.md"), reference().unwrap());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &text).unwrap();
    }
    let committed = fs::read_to_string(path).unwrap_or_default().replace("\r\n", "\n");
    assert!(committed == text, "docs/reference/tools.md is stale; run this test with UPDATE_DOCS=1");
}
