//! The plain data of `star-edit-ops` in the protocol's types.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use rmcp::ErrorData;
use rmcp::model::{
    CallToolResult, CompletionInfo, ContentBlock, Prompt, PromptArgument, Resource, ResourceContents, ResourceTemplate,
    Tool, ToolAnnotations,
};
use star_edit_ops as ops;

pub(crate) fn tool(tool: &'static ops::Tool) -> Tool {
    let hints = tool.annotations();
    let annotations = ToolAnnotations::new()
        .read_only(hints.read_only)
        .destructive(hints.destructive)
        .idempotent(hints.idempotent)
        .open_world(hints.open_world);
    Tool::new(tool.name(), tool.description(), tool.input_schema().clone())
        .with_title(tool.title())
        .with_annotations(annotations)
}

/// Results are text alone, never structured as well: some clients show a model only one of the two.
pub(crate) fn tool_result(tool: &str, result: ops::Result<ops::Output>) -> CallToolResult {
    match result {
        Ok(ops::Output::Image { png, caption }) => CallToolResult::success(vec![
            ContentBlock::image(BASE64.encode(png), "image/png"),
            ContentBlock::text(caption),
        ]),
        Ok(output) => CallToolResult::success(vec![ContentBlock::text(output.to_text())]),
        Err(error) => CallToolResult::error(vec![ContentBlock::text(error.to_client_text(tool))]),
    }
}

pub(crate) fn resource(resource: ops::Resource) -> Resource {
    Resource::new(resource.uri, resource.name).with_description(resource.description).with_mime_type(resource.mime_type)
}

pub(crate) fn resource_template(template: ops::Resource) -> ResourceTemplate {
    ResourceTemplate::new(template.uri, template.name)
        .with_description(template.description)
        .with_mime_type(template.mime_type)
}

pub(crate) fn contents(uri: &str, contents: ops::Contents) -> ResourceContents {
    match contents {
        ops::Contents::Text { mime_type, text } => ResourceContents::text(text, uri).with_mime_type(mime_type),
        ops::Contents::Bytes { mime_type, bytes } => {
            ResourceContents::blob(BASE64.encode(bytes), uri).with_mime_type(mime_type)
        }
    }
}

pub(crate) fn resource_error(uri: &str, error: &ops::Error) -> ErrorData {
    match error.kind() {
        ops::ErrorKind::NotFound => {
            ErrorData::resource_not_found(error.to_string(), Some(serde_json::json!({"uri": uri})))
        }
        _ => protocol_error(error),
    }
}

pub(crate) fn protocol_error(error: &ops::Error) -> ErrorData {
    match error.kind() {
        ops::ErrorKind::Internal | ops::ErrorKind::Io => ErrorData::internal_error(error.to_string(), None),
        _ => ErrorData::invalid_params(error.to_string(), None),
    }
}

pub(crate) fn prompt(prompt: &ops::Prompt) -> Prompt {
    let arguments = prompt.arguments.iter().map(|argument| {
        PromptArgument::new(argument.name).with_description(argument.description).with_required(argument.required)
    });
    Prompt::new(prompt.name, Some(prompt.description), Some(arguments.collect())).with_title(prompt.title)
}

pub(crate) fn completion(mut values: Vec<String>) -> Result<CompletionInfo, ErrorData> {
    let total = values.len();
    values.truncate(CompletionInfo::MAX_VALUES);
    CompletionInfo::with_pagination(values, total.try_into().ok(), total > CompletionInfo::MAX_VALUES)
        .map_err(|why| ErrorData::internal_error(why, None))
}
