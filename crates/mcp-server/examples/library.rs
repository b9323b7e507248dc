//! Lets the MCP clients on this machine look at a folder of maps, and change nothing.
//!
//! `cargo run -p star-edit-mcp-server --example library -- FOLDER`

use star_edit_mcp_server::{HttpOptions, Server};
use star_edit_ops::{Config, Workspace};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::args_os().nth(1).ok_or("name a folder of maps")?;
    let mut options = HttpOptions::default();
    options.port = 0;
    let server = Server::new(Workspace::new(Config::new(folder).with_read_only(true)));
    Ok(server.serve_http(&options, |url| eprintln!("Point your client at {url}. Ctrl-C stops the server."))?)
}
