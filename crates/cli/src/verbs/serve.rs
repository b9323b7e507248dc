use std::io;

use star_edit_mcp_server::{Error, HttpOptions, Server};
use tracing_subscriber::filter::LevelFilter;

use crate::context::Context;
use crate::status::{Result, Status};
use crate::text::Text;

const EXAMPLES: &str = "\
Over HTTP, clients must send the value of SC_TOKEN as a bearer token if it is set. It must be set unless the host is a
loopback address.

Examples:
  star-edit serve --maps-dir Maps
  star-edit serve --http --port 8000
  SC_TOKEN=... star-edit serve --http --host 0.0.0.0 --allow-host maps.example.com";

/// Serve MCP, over standard input and output or over HTTP
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Serve {
    /// Serve Streamable HTTP at /mcp [env: SC_TRANSPORT=http]
    #[arg(long)]
    http: bool,
    /// The address to listen on
    #[arg(long, env = "SC_HOST", default_value_t = HttpOptions::default().host)]
    host: String,
    /// The port to listen on; 0 picks a free one
    #[arg(long, env = "SC_PORT", default_value_t = HttpOptions::default().port)]
    port: u16,
    /// A name by which clients reach this server, or * for any
    #[arg(long, env = "SC_ALLOWED_HOSTS", value_name = "NAME", value_delimiter = ',')]
    allow_host: Vec<String>,
    /// A web origin whose requests are served
    #[arg(long, env = "SC_ALLOWED_ORIGINS", value_name = "ORIGIN", value_delimiter = ',')]
    allow_origin: Vec<String>,
    /// Serve other machines without SC_TOKEN, because a proxy checks who is calling
    #[arg(long)]
    allow_unauthenticated: bool,
    /// How much to log to standard error: off, error, warn, info, debug or trace
    #[arg(long, env = "SC_LOG", value_name = "LEVEL", default_value = "warn")]
    log: LevelFilter,
}

impl Serve {
    /// As in the Python server, any other value of the variable means standard input and output.
    pub(crate) fn is_http(&self) -> bool {
        let transport = std::env::var("SC_TRANSPORT").unwrap_or_default().trim().to_lowercase();
        self.http || matches!(&*transport, "http" | "streamable-http" | "streamable_http")
    }

    pub(crate) fn run(self, context: &Context) -> Result {
        tracing_subscriber::fmt().with_max_level(self.log).with_writer(io::stderr).log_internal_errors(false).init();
        let server = Server::new(context.in_maps_folder()?);
        if !self.is_http() {
            server.serve_stdio()?;
            return Ok(Status::Fine);
        }
        let listening = |url: &str| match context.json {
            true => context.out.json_line(&serde_json::json!({"url": url})),
            false => context.out.tell(Text::new().line(format_args!("Star-Edit is listening on {url}"))),
        };
        match server.serve_http(&self.http_options(), listening) {
            Ok(()) => Ok(Status::Fine),
            Err(error @ Error::TokenRequired(_)) => Err(format!(
                "{error}. Set SC_TOKEN to a long random text, or pass --allow-unauthenticated if a proxy checks callers"
            ))?,
            Err(error @ Error::UnusableToken) => Err(format!("SC_TOKEN: {error}"))?,
            Err(error) => Err(error)?,
        }
    }

    fn http_options(self) -> HttpOptions {
        let trimmed =
            |list: Vec<String>| list.iter().flat_map(|item| item.split_whitespace()).map(Into::into).collect();
        // The token has no flag, which any user of the machine could read in the list of processes.
        // An empty variable is one that is not set. One of spaces alone was meant as a token, and is refused.
        let token = std::env::var_os("SC_TOKEN").filter(|token| !token.is_empty());
        let mut options = HttpOptions::default();
        options.host = self.host;
        options.port = self.port;
        options.token = token.map(|token| token.to_string_lossy().trim().to_owned());
        options.allow_unauthenticated = self.allow_unauthenticated;
        options.allowed_hosts = trimmed(self.allow_host);
        options.allowed_origins = trimmed(self.allow_origin);
        options
    }
}
