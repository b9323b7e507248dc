use std::io;
use std::net::SocketAddr;

/// Why the server could not start, or stopped early.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The address could not be resolved or is taken.
    #[error("cannot listen on {host} port {port}: {source}")]
    Listen {
        /// The host that was asked for.
        host: String,
        /// The port that was asked for.
        port: u16,
        /// What the system said.
        source: io::Error,
    },
    /// Other machines could reach the address, and nothing would tell a stranger from a client.
    #[error("other machines can reach {0}, so clients must send a token")]
    TokenRequired(SocketAddr),
    /// The token could not be sent in an HTTP header.
    #[error("the token must be made of ASCII letters, digits and punctuation, without spaces")]
    UnusableToken,
    /// An allowed host is not a name with an optional port.
    #[error("{0:?} is not a host; write a name such as maps.example.com or maps.example.com:8443")]
    UnusableHost(String),
    /// An allowed origin is not a scheme and a host.
    #[error("{0:?} is not an origin; write one such as https://app.example.com")]
    UnusableOrigin(String),
    /// The client on standard input did not speak the protocol.
    #[error("the client did not open an MCP connection: {0}")]
    Handshake(String),
    /// The system refused a thread, a socket or a signal handler.
    #[error(transparent)]
    Io(#[from] io::Error),
}
