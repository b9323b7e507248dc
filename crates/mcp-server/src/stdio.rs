//! One client on standard input and output.

use std::time::Instant;

use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::transport::io::stdio_pipes;

use crate::{Error, MAX_REQUEST_BYTES, Server, runtime};

impl Server {
    /// Serves the client on standard input and output until its input ends.
    ///
    /// # Errors
    /// If the other side is not an MCP client, or the system refuses a thread.
    pub fn serve_stdio(self) -> Result<(), Error> {
        runtime::run(async {
            let (input, output) = stdio_pipes();
            let transport = AsyncRwTransport::new_server(input, output).with_max_line_length(MAX_REQUEST_BYTES);
            match self.handler.serve(transport).await {
                Ok(running) => running.waiting().await.map(|_| Instant::now()).map_err(|error| Error::Io(error.into())),
                // A client may leave at any time, also after it has only asked what we are.
                Err(ServerInitializeError::ConnectionClosed(_) | ServerInitializeError::TransportError { .. }) => {
                    Ok(Instant::now())
                }
                Err(error) => Err(Error::Handshake(error.to_string())),
            }
        })
    }
}
