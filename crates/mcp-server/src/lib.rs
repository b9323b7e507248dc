#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod convert;
mod error;
mod handler;
mod http;
mod runtime;
mod stdio;
mod turns;
mod work;

use star_edit_ops::Workspace;

pub use crate::error::Error;
use crate::handler::Handler;
pub use crate::http::HttpOptions;

/// The size of the largest request on either transport. It leaves room for a sound sent as base64.
pub const MAX_REQUEST_BYTES: usize = 32 * 1024 * 1024;

/// An MCP server for one [`Workspace`]. Its methods block, and must not be called from async code.
#[derive(Debug)]
pub struct Server {
    handler: Handler,
}

impl Server {
    /// Offers the workspace's tools, resources and prompts. All clients share its open maps.
    pub fn new(workspace: Workspace) -> Self {
        Self { handler: Handler::new(workspace) }
    }
}
