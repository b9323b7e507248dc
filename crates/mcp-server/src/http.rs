//! Any number of clients over Streamable HTTP.

mod access;
mod connections;

use std::io;
use std::net::{SocketAddr, TcpListener, ToSocketAddrs};
use std::sync::Arc;

use axum::Router;
use axum::http::StatusCode;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};

use crate::{Error, MAX_REQUEST_BYTES, Server, runtime};

const PATH: &str = "/mcp";

/// Where the HTTP server listens and whom it lets in. The default is `127.0.0.1:8000`, for this machine alone.
#[derive(Clone)]
#[non_exhaustive]
pub struct HttpOptions {
    /// The name or address to listen on.
    pub host: String,
    /// The port. With 0 the system picks a free one.
    pub port: u16,
    /// What every request must send as `Authorization: Bearer`. It is required unless `host` is a loopback address.
    pub token: Option<String>,
    /// Serves other machines without a token, for when a proxy in front checks who is calling.
    pub allow_unauthenticated: bool,
    /// Names, with or without a port, that the `Host` header may hold, besides loopback and `host`. `*` allows any.
    pub allowed_hosts: Vec<String>,
    /// Web origins that may call, besides pages served from loopback.
    pub allowed_origins: Vec<String>,
}

impl Default for HttpOptions {
    fn default() -> Self {
        Self {
            host: "127.0.0.1".into(),
            port: 8000,
            token: None,
            allow_unauthenticated: false,
            allowed_hosts: Vec::new(),
            allowed_origins: Vec::new(),
        }
    }
}

impl std::fmt::Debug for HttpOptions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        // The token stays out of logs.
        f.debug_struct("HttpOptions").field("host", &self.host).field("port", &self.port).finish_non_exhaustive()
    }
}

impl HttpOptions {
    /// The addresses that `host` stands for, if we may listen on all of them.
    fn addresses(&self) -> Result<Vec<SocketAddr>, Error> {
        let host = self.host.trim_start_matches('[').trim_end_matches(']');
        let addresses: Vec<_> = (host, self.port).to_socket_addrs().map_err(|why| self.cannot_listen(why))?.collect();
        match addresses.iter().find(|address| !address.ip().to_canonical().is_loopback()) {
            Some(open) if self.token.is_none() && !self.allow_unauthenticated => Err(Error::TokenRequired(*open)),
            _ => Ok(addresses),
        }
    }

    fn cannot_listen(&self, source: io::Error) -> Error {
        Error::Listen { host: self.host.clone(), port: self.port, source }
    }
}

impl Server {
    /// Serves Streamable HTTP until Ctrl-C or `SIGTERM`, then lets the calls under way finish.
    ///
    /// `listening` is given the endpoint's URL as soon as clients can connect.
    ///
    /// # Errors
    /// If the options are unsafe or malformed, or the address is not free.
    pub fn serve_http(self, options: &HttpOptions, listening: impl FnOnce(&str)) -> Result<(), Error> {
        // Without the box, the whole server would be compiled again in each caller's crate.
        self.listen(options, Box::new(listening))
    }

    fn listen(self, options: &HttpOptions, listening: Box<dyn FnOnce(&str) + '_>) -> Result<(), Error> {
        let token = options.token.as_deref().map(access::Token::new).transpose()?;
        // No state belongs to a connection, so clients of the older protocol need no session either:
        // they outlive a restart, and one that vanishes leaves nothing behind.
        let config = StreamableHttpServerConfig::default()
            .with_legacy_session_mode(false)
            .with_json_response(true)
            .with_max_request_body_bytes(MAX_REQUEST_BYTES)
            .with_allowed_hosts(access::hosts(options)?)
            .with_allowed_origins(access::origins(options)?)
            .enforce_origin_validation();
        let listener = TcpListener::bind(&*options.addresses()?).map_err(|why| options.cannot_listen(why))?;
        listener.set_nonblocking(true)?;
        let url = format!("http://{}{PATH}", listener.local_addr()?);

        let handler = self.handler;
        let service =
            StreamableHttpService::new(move || Ok(handler.clone()), Arc::new(NeverSessionManager::default()), config);
        let router = Router::new()
            .route_service(PATH, service.clone())
            .route_service(&format!("{PATH}/"), service)
            .fallback(async || (StatusCode::NOT_FOUND, format!("The MCP endpoint is {PATH}.\n")))
            .layer(axum::middleware::from_fn_with_state(connections::PATIENCE, connections::read_body))
            .layer(axum::middleware::from_fn_with_state(token, access::guard));
        runtime::run(async {
            let stop = runtime::stop_request()?;
            listening(&url);
            Ok(connections::serve(listener, router, connections::PATIENCE, stop).await?)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on(host: &str) -> HttpOptions {
        HttpOptions { host: host.into(), ..HttpOptions::default() }
    }

    #[test]
    fn only_loopback_goes_without_a_token() {
        for host in ["127.0.0.1", "127.0.0.2", "::1", "[::1]", "::ffff:127.0.0.1"] {
            assert!(on(host).addresses().is_ok(), "{host}");
        }
        for host in ["0.0.0.0", "::", "192.0.2.1"] {
            assert!(matches!(on(host).addresses(), Err(Error::TokenRequired(_))), "{host}");
            assert!(HttpOptions { token: Some("secret".into()), ..on(host) }.addresses().is_ok());
            assert!(HttpOptions { allow_unauthenticated: true, ..on(host) }.addresses().is_ok());
        }
    }

    #[test]
    fn the_token_is_never_printed() {
        let options = HttpOptions { token: Some("secret".into()), ..HttpOptions::default() };
        assert!(!format!("{options:?}").contains("secret"));
    }
}
