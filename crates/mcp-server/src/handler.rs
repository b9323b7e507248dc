//! Each request of the protocol, answered from the workspace.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CompleteRequestParams, CompleteResult, GetPromptRequestParams,
    GetPromptResponse, GetPromptResult, Implementation, ListPromptsResult, ListResourceTemplatesResult,
    ListResourcesResult, ListToolsResult, PaginatedRequestParams, PromptMessage, ProtocolVersion,
    ReadResourceRequestParams, ReadResourceResponse, ReadResourceResult, Role, ServerCapabilities, ServerConfig,
};
use rmcp::{ErrorData, RoleServer, ServerHandler};
use star_edit_ops::{Context, ErrorKind, INSTRUCTIONS, Workspace};

use crate::turns::Turns;
use crate::{convert, work};

type Request = rmcp::service::RequestContext<RoleServer>;
type Page = Option<PaginatedRequestParams>;
type Answer<T> = Result<T, ErrorData>;

/// The name that the Python server gave, which clients may have keyed their settings on.
const NAME: &str = "starcraft-campaign-mcp";
/// A folder may hold tens of thousands of maps, each of them a resource.
const RESOURCES_PER_PAGE: usize = 200;
/// Clients give up on a call after about a minute, so one that can stop early answers after this long.
const TIME_TO_ANSWER: Duration = Duration::from_secs(45);

#[derive(Clone, Debug)]
pub(crate) struct Handler {
    workspace: Arc<Workspace>,
    turns: Arc<Turns>,
}

impl Handler {
    pub(crate) fn new(workspace: Workspace) -> Self {
        Self { workspace: Arc::new(workspace), turns: Arc::default() }
    }

    async fn ask<T: Send + 'static>(&self, question: impl FnOnce(&Workspace) -> T + Send + 'static) -> Answer<T> {
        let workspace = Arc::clone(&self.workspace);
        work::apart(move || question(&workspace)).await
    }
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        let capabilities =
            ServerCapabilities::builder().enable_completions().enable_prompts().enable_resources().enable_tools();
        ServerConfig::new(capabilities.build())
            .with_server_info(Implementation::new(NAME, env!("CARGO_PKG_VERSION")).with_title("Star-Edit"))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(&self, _: Page, _: Request) -> Answer<ListToolsResult> {
        Ok(ListToolsResult::with_all_items(self.workspace.tools().map(convert::tool).collect()))
    }

    async fn call_tool(&self, call: CallToolRequestParams, request: Request) -> Answer<CallToolResponse> {
        let deadline = Instant::now() + TIME_TO_ANSWER;
        let tool = call.name;
        let arguments = call.arguments.unwrap_or_default();
        // A call that makes a map names it only as its output. Calls on one campaign take turns too.
        let turn = match ["map", "output_name", "campaign", "name"].iter().find_map(|key| arguments.get(*key)?.as_str())
        {
            Some(map) => Some(self.turns.wait(map).await),
            None => None,
        };
        let has_handshake =
            request.meta.protocol_version().is_none_or(|version| version < ProtocolVersion::V_2026_07_28);
        let workspace = Arc::clone(&self.workspace);
        // The turn ends when the call releases the map, or else with the context.
        let turn = Mutex::new(turn);
        let release = move || drop(turn.lock().unwrap_or_else(PoisonError::into_inner).take());
        let context = Context::new().answer_by(deadline).on_release(release);
        work::in_touch(&request, context, move |context| {
            match workspace.call(&tool, arguments.into(), context) {
                // The specification asks for a protocol error. Clients of the Python server expect a result.
                Err(error) if error.kind() == ErrorKind::UnknownTool && !has_handshake => {
                    Err(convert::protocol_error(&error))
                }
                result => Ok(convert::tool_result(&tool, result).into()),
            }
        })
        .await?
    }

    async fn list_resources(&self, page: Page, _: Request) -> Answer<ListResourcesResult> {
        let start = page.and_then(|page| page.cursor).map_or(Ok(0), |cursor| cursor.parse::<usize>());
        let start = start.map_err(|_| ErrorData::invalid_params("this server gave out no such cursor", None))?;
        let end = start.saturating_add(RESOURCES_PER_PAGE);
        let all = self.ask(Workspace::resources).await?;
        let next_cursor = (end < all.len()).then(|| end.to_string());
        let listed = all.into_iter().take(end).skip(start).map(convert::resource).collect();
        Ok(ListResourcesResult { next_cursor, ..ListResourcesResult::with_all_items(listed) })
    }

    async fn list_resource_templates(&self, _: Page, _: Request) -> Answer<ListResourceTemplatesResult> {
        let templates = self.ask(Workspace::resource_templates).await?;
        Ok(ListResourceTemplatesResult::with_all_items(templates.into_iter().map(convert::resource_template).collect()))
    }

    async fn read_resource(&self, read: ReadResourceRequestParams, _: Request) -> Answer<ReadResourceResponse> {
        self.ask(move |workspace| match workspace.read_resource(&read.uri) {
            Ok(contents) => Ok(ReadResourceResult::new(vec![convert::contents(&read.uri, contents)]).into()),
            Err(error) => Err(convert::resource_error(&read.uri, &error)),
        })
        .await?
    }

    async fn list_prompts(&self, _: Page, _: Request) -> Answer<ListPromptsResult> {
        Ok(ListPromptsResult::with_all_items(self.workspace.prompts().iter().map(convert::prompt).collect()))
    }

    async fn get_prompt(&self, get: GetPromptRequestParams, _: Request) -> Answer<GetPromptResponse> {
        let text = self.ask(move |workspace| workspace.prompt(&get.name, &get.arguments.unwrap_or_default())).await?;
        let text = text.map_err(|error| convert::protocol_error(&error))?;
        Ok(GetPromptResult::new(vec![PromptMessage::new_text(Role::User, text)]).into())
    }

    async fn complete(&self, complete: CompleteRequestParams, _: Request) -> Answer<CompleteResult> {
        let CompleteRequestParams { r#ref: owner, argument, .. } = complete;
        let values = self.ask(move |workspace| {
            let owner = owner.as_prompt_name().or(owner.as_resource_uri()).unwrap_or_default();
            workspace.complete(owner, &argument.name, &argument.value)
        });
        convert::completion(values.await?).map(CompleteResult::new)
    }
}
