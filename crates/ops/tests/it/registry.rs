//! What clients demand of a tool list.

use serde_json::{Value, json};
use star_edit_ops::{INSTRUCTIONS, Tool, tools};

fn size(tool: &Tool) -> usize {
    tool.description().len() + json!(tool.input_schema()).to_string().len()
}

#[test]
fn the_list_fits_the_budget() {
    let sizes: Vec<_> = tools().iter().map(|tool| (tool.name(), size(tool))).collect();
    let total: usize = sizes.iter().map(|(_, size)| size).sum();
    eprintln!("{total} bytes: {sizes:?}");
    assert!(tools().len() <= 38);
    assert!(total <= 36 * 1024);
    for tool in tools() {
        // Some clients cut the descriptions out of a larger schema.
        assert!(json!(tool.input_schema()).to_string().len() <= 4000, "the schema of {} is too large", tool.name());
    }
    assert!(INSTRUCTIONS.len() <= 2048);
}

#[test]
fn the_list_is_as_clients_know_it() {
    let listed = tools().iter().map(|tool| {
        let (name, title, hints) = (tool.name(), tool.title(), tool.annotations());
        format!("{name}: {title}\n{hints:?}\n{}\n{}\n", tool.description(), json!(tool.input_schema()))
    });
    insta::assert_snapshot!("tools", listed.collect::<Vec<_>>().join("\n"));
}

fn assert_portable(schema: &Value, path: &str) {
    const KEYWORDS: &str = "type description default enum properties required items anyOf \
                            minimum maximum minItems maxItems minLength maxLength";
    for key in schema.as_object().unwrap_or_else(|| panic!("{path} is no object")).keys() {
        assert!(KEYWORDS.split_whitespace().any(|known| known == key), "{path} uses {key}");
    }
    if let Some(branches) = schema["anyOf"].as_array() {
        return branches.iter().for_each(|branch| assert_portable(branch, path));
    }
    assert!(schema["type"].is_string() && schema["type"] != "null", "{path} needs one explicit type");
    if schema["type"] == "array" {
        assert_portable(&schema["items"], &format!("{path}[]"));
    }
    for (name, field) in schema["properties"].as_object().into_iter().flatten() {
        assert_portable(field, &format!("{path}.{name}"));
    }
    for name in schema["required"].as_array().into_iter().flatten() {
        assert!(schema["properties"].get(name.as_str().unwrap()).is_some(), "{path} requires the unlisted {name}");
    }
}

#[test]
fn schemas_keep_to_what_every_client_accepts() {
    for tool in tools() {
        let schema = json!(tool.input_schema());
        assert!(schema["type"] == "object" && schema.get("anyOf").is_none(), "{} is not one flat object", tool.name());
        assert_portable(&schema, tool.name());
    }
}
