//! The async runtime, which callers never see.

use std::io;
use std::time::{Duration, Instant};

use crate::Error;

/// How long calls that are under way may take to finish when the server stops.
pub(crate) const GRACE: Duration = Duration::from_secs(5);

/// Runs a server to its end. The server gives the moment at which it began to stop, from which the grace counts.
///
/// One thread moves the messages and every tool runs on a thread of its own. That starts faster than a pool,
/// and requests begin in the order in which they arrived.
pub(crate) fn run(server: impl Future<Output = Result<Instant, Error>>) -> Result<(), Error> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime.block_on(server);
    let waited = result.as_ref().map_or(Duration::ZERO, Instant::elapsed);
    runtime.shutdown_timeout(GRACE.saturating_sub(waited));
    result.map(drop)
}

/// Starts to listen for Ctrl-C and its kin. The future ends at the first of them.
#[cfg(unix)]
pub(crate) fn stop_request() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// Starts to listen for Ctrl-C. The future ends when it comes.
#[cfg(windows)]
pub(crate) fn stop_request() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
