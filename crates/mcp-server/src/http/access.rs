//! Who may call: the token, and the names that `Host` and `Origin` may hold.

use std::hint::black_box;
use std::net::IpAddr;
use std::sync::Arc;

use axum::body::HttpBody;
use axum::extract::{Request, State};
use axum::http::header::{AUTHORIZATION, WWW_AUTHENTICATE};
use axum::http::uri::{Authority, Uri};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::HttpOptions;
use crate::{Error, MAX_REQUEST_BYTES};

const LOOPBACK: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];

#[derive(Clone)]
pub(super) struct Token(Arc<str>);

impl Token {
    pub(super) fn new(token: &str) -> Result<Self, Error> {
        let usable = !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic());
        usable.then(|| Self(token.into())).ok_or(Error::UnusableToken)
    }

    /// The time that this takes depends only on the length of what the client sent.
    fn is_in(&self, authorization: &HeaderValue) -> bool {
        let Some((scheme, sent)) = authorization.to_str().ok().and_then(|value| value.split_once(' ')) else {
            return false;
        };
        let sent = sent.trim();
        let pairs = sent.bytes().zip(self.0.bytes().cycle());
        let difference = pairs.fold(sent.len() ^ self.0.len(), |sum, (a, b)| black_box(sum | usize::from(a ^ b)));
        scheme.eq_ignore_ascii_case("bearer") && difference == 0
    }
}

/// Checks the token and the announced size before any of the body is read.
///
/// rmcp checks `Host` and `Origin`. We add the remedy to its refusal.
pub(super) async fn guard(State(token): State<Option<Token>>, request: Request, next: Next) -> Response {
    if token.is_some_and(|token| !request.headers().get(AUTHORIZATION).is_some_and(|sent| token.is_in(sent))) {
        let advice = "Send the server's token in the header \"Authorization: Bearer TOKEN\".\n";
        return (StatusCode::UNAUTHORIZED, [(WWW_AUTHENTICATE, "Bearer")], advice).into_response();
    }
    if request.body().size_hint().lower() > MAX_REQUEST_BYTES as u64 {
        return super::connections::refusal(StatusCode::PAYLOAD_TOO_LARGE);
    }
    let response = next.run(request).await;
    if response.status() != StatusCode::FORBIDDEN {
        return response;
    }
    let reason = axum::body::to_bytes(response.into_body(), 1024).await.unwrap_or_default();
    let advice = "The server's operator can allow it with --allow-host or --allow-origin.";
    (StatusCode::FORBIDDEN, format!("{}. {advice}\n", String::from_utf8_lossy(&reason))).into_response()
}

/// What `Host` may hold. To rmcp, an empty list means anything.
pub(super) fn hosts(options: &HttpOptions) -> Result<Vec<String>, Error> {
    if options.allowed_hosts.iter().any(|host| host == "*") {
        return Ok(Vec::new());
    }
    let mut hosts = Vec::from(LOOPBACK.map(String::from));
    if !options.host.parse().is_ok_and(|address: IpAddr| address.is_unspecified()) {
        hosts.push(options.host.clone());
    }
    for host in &options.allowed_hosts {
        if host.contains('*') || host.parse::<Authority>().is_err() {
            return Err(Error::UnusableHost(host.clone()));
        }
        hosts.push(host.clone());
    }
    Ok(hosts)
}

/// What `Origin` may hold, each with its port spelled out, since rmcp takes a missing one for any.
pub(super) fn origins(options: &HttpOptions) -> Result<Vec<String>, Error> {
    let mut origins = Vec::from(LOOPBACK.map(|host| format!("http://{host}:*")));
    for origin in &options.allowed_origins {
        let with_port = origin.parse::<Uri>().ok().filter(|uri| uri.path() == "/").and_then(|uri| {
            let (scheme, host) = (uri.scheme_str()?, uri.host()?);
            Some(match (uri.port_u16(), scheme) {
                (Some(port), _) => format!("{scheme}://{host}:{port}"),
                (None, "http") => format!("http://{host}:80"),
                (None, "https") => format!("https://{host}:443"),
                (None, _) => format!("{scheme}://{host}:*"),
            })
        });
        origins.push(with_port.ok_or_else(|| Error::UnusableOrigin(origin.clone()))?);
    }
    Ok(origins)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_whole_token_matches() {
        let token = Token::new("abc").unwrap();
        let matches = |header| token.is_in(&HeaderValue::from_static(header));
        assert!(matches("Bearer abc") && matches("bearer  abc"));
        for wrong in ["Bearer ab", "Bearer abcabc", "Bearer abd", "Bearer ", "Basic abc", "abc"] {
            assert!(!matches(wrong), "{wrong}");
        }
    }

    #[test]
    fn a_token_that_no_client_could_send_is_refused() {
        for token in ["", "two words", "grün"] {
            assert!(matches!(Token::new(token), Err(Error::UnusableToken)), "{token}");
        }
    }

    #[test]
    fn a_url_is_no_host_and_a_host_is_no_origin() {
        let mut options = HttpOptions::default();
        options.allowed_hosts.push("https://maps.example.com".into());
        options.allowed_origins.push("maps.example.com".into());
        assert!(matches!(hosts(&options), Err(Error::UnusableHost(_))));
        assert!(matches!(origins(&options), Err(Error::UnusableOrigin(_))));
    }
}
