//! Accepting connections, dropping those that stall, and stopping.

use std::future::poll_fn;
use std::io;
use std::pin::{Pin, pin};
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::{Body, HttpBody};
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::time::timeout;

use crate::{MAX_REQUEST_BYTES, runtime};

/// How long a connection may take over a request's header, idle before it, or pause within its body.
pub(super) const PATIENCE: Duration = Duration::from_secs(30);
/// A whole body may take this many times as long, so that a trickle cannot hold its memory for ever.
const PAUSES_IN_A_BODY: u32 = 10;
/// The pause after a failure to accept, such as having no file handle left.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// Serves until `stop` ends and the connections have closed or had their grace. Returns the moment of the stop.
pub(super) async fn serve(
    listener: std::net::TcpListener,
    router: Router,
    patience: Duration,
    stop: impl Future<Output = ()>,
) -> io::Result<Instant> {
    let listener = TcpListener::from_std(listener)?;
    // Each connection holds a receiver, so the channel closes when the last one has ended.
    let (stopping, _) = watch::channel(());
    let mut stop = pin!(stop);
    loop {
        tokio::select! {
            () = &mut stop => break,
            accepted = listener.accept() => match accepted {
                Ok((stream, _)) => drop(tokio::spawn(converse(stream, router.clone(), patience, stopping.subscribe()))),
                Err(_) => tokio::time::sleep(ACCEPT_PAUSE).await,
            },
        }
    }
    let stopped = Instant::now();
    drop(listener);
    stopping.send_replace(());
    _ = timeout(runtime::GRACE, stopping.closed()).await;
    Ok(stopped)
}

async fn converse(stream: TcpStream, router: Router, patience: Duration, mut stopping: watch::Receiver<()>) {
    // Progress comes in small writes, which must not wait for one another's acknowledgement.
    _ = stream.set_nodelay(true);
    let mut settings = http1::Builder::new();
    settings.timer(TokioTimer::new()).header_read_timeout(patience);
    let mut connection = pin!(settings.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router)));
    tokio::select! {
        _ = connection.as_mut() => return,
        _ = stopping.changed() => connection.as_mut().graceful_shutdown(),
    }
    _ = connection.await;
}

/// Reads a request's whole body before it goes on, and gives up on one that stalls or is too large.
pub(super) async fn read_body(State(patience): State<Duration>, request: Request, next: Next) -> Response {
    let (head, body) = request.into_parts();
    match timeout(patience * PAUSES_IN_A_BODY, collect(body, patience)).await {
        Ok(Ok(bytes)) => next.run(Request::from_parts(head, bytes.into())).await,
        Ok(Err(status)) => refusal(status),
        Err(_) => refusal(StatusCode::REQUEST_TIMEOUT),
    }
}

async fn collect(mut body: Body, patience: Duration) -> Result<Vec<u8>, StatusCode> {
    let mut bytes = Vec::new();
    loop {
        let next_frame = poll_fn(|context| Pin::new(&mut body).poll_frame(context));
        let frame = match timeout(patience, next_frame).await {
            Ok(Some(Ok(frame))) => frame,
            Ok(Some(Err(_))) => return Err(StatusCode::BAD_REQUEST),
            Ok(None) => return Ok(bytes),
            Err(_) => return Err(StatusCode::REQUEST_TIMEOUT),
        };
        let Some(data) = frame.data_ref() else { continue };
        if bytes.len() + data.len() > MAX_REQUEST_BYTES {
            return Err(StatusCode::PAYLOAD_TOO_LARGE);
        }
        bytes.extend_from_slice(data);
    }
}

pub(super) fn refusal(status: StatusCode) -> Response {
    let advice = match status {
        StatusCode::PAYLOAD_TOO_LARGE => format!("A request may have at most {} MiB.\n", MAX_REQUEST_BYTES >> 20),
        StatusCode::REQUEST_TIMEOUT => "The request's body stopped coming. Send it again.\n".to_owned(),
        _ => "The request's body was cut off. Send it again.\n".to_owned(),
    };
    (status, advice).into_response()
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};

    use super::*;

    /// What a server of little patience answers to these bytes, up to the moment when it hangs up.
    async fn answer_to(sent: &'static str) -> String {
        let patience = Duration::from_millis(300);
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let mut client = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        client.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
        client.write_all(sent.as_bytes()).unwrap();
        let slow_echo = async move |body: String| {
            tokio::time::sleep(2 * patience).await;
            body
        };
        let router = Router::new().fallback(slow_echo).layer(axum::middleware::from_fn_with_state(patience, read_body));
        tokio::spawn(serve(listener, router, patience, std::future::pending()));
        let read = tokio::task::spawn_blocking(move || {
            let mut answer = String::new();
            client.read_to_string(&mut answer).map(|_| answer)
        });
        read.await.unwrap().expect("the server should hang up")
    }

    #[tokio::test]
    async fn a_connection_that_stalls_is_dropped() {
        assert_eq!(answer_to("").await, "");
        assert!(!answer_to("POST / HTTP/1.1\r\nHost: loc").await.contains("200"));
        let half_a_body = "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\nhalf";
        assert!(answer_to(half_a_body).await.starts_with("HTTP/1.1 408"));
    }

    #[tokio::test]
    async fn a_slow_answer_is_no_stall() {
        let answer = answer_to("POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 5\r\n\r\nwhole").await;
        assert!(answer.starts_with("HTTP/1.1 200") && answer.ends_with("whole"), "{answer}");
    }
}
