//! The MCP server, as clients of both eras meet it on both transports.

mod campaigns;
mod client;
mod http;
mod protocol;
mod stdio;
mod wire;
