//! Who gets in over HTTP, and how the server copes with many clients and with being stopped.

use std::io::Write;

use serde_json::json;
use star_edit_mcp_server::MAX_REQUEST_BYTES;

use super::client::{Client, HANDSHAKE, STATELESS, saying};
use super::wire::{HttpServer, Response};
use crate::support::{Run, Sandbox};

const CALL: &str = r#"{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "sc_list_maps"}}"#;

fn status(server: &HttpServer, header: (&str, &str)) -> u16 {
    server.endpoint.post(&[header], CALL).status
}

#[test]
fn the_variables_of_the_python_server_select_http() {
    let sandbox = Sandbox::new();
    for transport in ["http", "Streamable-HTTP", "streamable_http"] {
        let variables = [("SC_TRANSPORT", transport), ("SC_HOST", "127.0.0.1"), ("SC_PORT", "0"), ("SC_TOKEN", "")];
        let server = HttpServer::start(sandbox.command(&["--json"]).envs(variables));
        assert_eq!(server.endpoint.post(&[], CALL).status, 200);
    }
}

#[test]
fn a_missing_or_wrong_token_is_refused() {
    let sandbox = Sandbox::new();
    let server = HttpServer::start(HttpServer::command(&sandbox).env("SC_TOKEN", "open-sesame"));
    let refused = server.endpoint.post(&[], CALL);
    assert_eq!(refused.status, 401);
    assert!(refused.head.contains("www-authenticate: bearer"));
    assert_eq!(status(&server, ("Authorization", "Bearer open-sesam")), 401);
    assert_eq!(status(&server, ("Authorization", "Bearer open-sesame")), 200);
}

#[test]
fn the_server_will_not_start_off_loopback_without_a_token() {
    let sandbox = Sandbox::new();
    let mut command = HttpServer::command(&sandbox);
    Run::of(command.env("SC_HOST", "0.0.0.0"), b"").fails_with("Set SC_TOKEN");
    Run::of(command.env("SC_TOKEN", ""), b"").fails_with("--allow-unauthenticated");
}

#[test]
fn a_token_of_spaces_is_refused_on_loopback_too() {
    let sandbox = Sandbox::new();
    Run::of(HttpServer::command(&sandbox).env("SC_TOKEN", " "), b"").fails_with("SC_TOKEN: ");
}

#[test]
fn a_port_in_use_is_named() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    Sandbox::new().run(&["serve", "--http", "--port", &port]).fails_with(&format!("127.0.0.1 port {port}"));
}

#[test]
fn a_foreign_host_is_refused_until_it_is_allowed() {
    let sandbox = Sandbox::new();
    let server = HttpServer::start(HttpServer::command(&sandbox).env("SC_ALLOWED_HOSTS", "a.example, b.example:8443"));
    for host in ["localhost", "[::1]:8000", "a.example", "A.example:444", "b.example:8443"] {
        assert_eq!(status(&server, ("Host", host)), 200, "{host}");
    }
    for host in ["c.example", "localhost.c.example", "b.example"] {
        assert_eq!(status(&server, ("Host", host)), 403, "{host}");
    }
    assert!(server.endpoint.post(&[("Host", "c.example")], CALL).body.contains("--allow-host"));

    let server = HttpServer::start(HttpServer::command(&sandbox).env("SC_ALLOWED_HOSTS", "*"));
    assert_eq!(status(&server, ("Host", "c.example")), 200);
    assert_eq!(status(&server, ("Origin", "https://c.example")), 403);
}

#[test]
fn a_foreign_origin_is_refused_until_it_is_allowed() {
    let sandbox = Sandbox::new();
    let server = HttpServer::start(HttpServer::command(&sandbox).arg("--allow-origin=https://a.example"));
    for origin in ["http://localhost:6274", "https://a.example"] {
        assert_eq!(status(&server, ("Origin", origin)), 200, "{origin}");
    }
    for origin in ["https://c.example", "null", "http://a.example", "https://a.example:444", "http://localhost.example"]
    {
        assert_eq!(status(&server, ("Origin", origin)), 403, "{origin}");
    }
}

#[test]
fn a_body_has_room_for_a_sound_and_no_more() {
    let sandbox = Sandbox::new();
    let server = HttpServer::start(&mut HttpServer::command(&sandbox));
    let padded = |size: usize| CALL.to_owned() + &" ".repeat(size - CALL.len());
    assert_eq!(server.endpoint.post(&[], &padded(5 * 1024 * 1024)).status, 200);

    let too_large = MAX_REQUEST_BYTES + 1;
    let announced = server.endpoint.begin("POST /mcp", &[], too_large);
    assert_eq!(Response::read(&announced).status, 413, "an announced size is refused before the body is sent");
    let chunked = [("Content-Length", ""), ("Transfer-Encoding", "chunked")];
    assert_eq!(server.endpoint.post(&chunked, &format!("{too_large:x}\r\n{}", padded(too_large))).status, 413);
}

#[test]
fn requests_that_are_not_mcp_get_an_error_status() {
    let sandbox = Sandbox::new();
    let server = HttpServer::start(&mut HttpServer::command(&sandbox));
    let elsewhere = Response::read(&server.endpoint.begin("GET /sse", &[], 0));
    assert_eq!((elsewhere.status, &*elsewhere.body), (404, "The MCP endpoint is /mcp.\n"));
    assert_eq!(Response::read(&server.endpoint.begin("GET /mcp/", &[], 0)).status, 405);
    assert_eq!(status(&server, ("Content-Type", "text/plain")), 415);
    assert!((400..500).contains(&server.endpoint.post(&[], "{not json").status));
    assert_eq!(server.endpoint.post(&[], CALL).status, 200);
}

#[test]
fn thirty_two_clients_edit_at_once_and_lose_nothing() {
    let sandbox = Sandbox::new();
    let server = HttpServer::start(&mut HttpServer::command(&sandbox));
    let mut observer = Client::http(server.endpoint, STATELESS);
    let maps = ["a.scx", "b.scx"];
    maps.iter().for_each(|map| observer.blank(map));
    let start = std::sync::Barrier::new(32);
    std::thread::scope(|scope| {
        for number in 0..32 {
            let (start, endpoint) = (&start, server.endpoint);
            scope.spawn(move || {
                start.wait();
                let mut client = Client::http(endpoint, [HANDSHAKE, STATELESS][number % 2]);
                for map in maps {
                    client.call("sc_add_trigger", saying(map, &format!("Client {number}.")));
                }
            });
        }
    });
    for map in maps {
        let listed = observer.call("sc_list_triggers", json!({"map": map, "limit": 100}));
        assert_eq!(listed["trigger_count"], 32);
        assert!((0..32).all(|number| listed.to_string().contains(&format!("Client {number}."))));
    }
}

#[test]
#[cfg(unix)]
fn a_signal_lets_the_request_under_way_finish() {
    let sandbox = Sandbox::new();
    for signal in ["TERM", "INT"] {
        let mut server = HttpServer::start(&mut HttpServer::command(&sandbox));
        let mut under_way = server.endpoint.begin("POST /mcp", &[("Expect", "100-continue")], CALL.len());
        assert_eq!(Response::read(&under_way).status, 100);
        server.process.signal(signal);
        under_way.write_all(CALL.as_bytes()).unwrap();
        assert_eq!(Response::read(&under_way).messages()[0]["result"]["isError"], false);
        assert_eq!(server.process.finish(), (Some(0), vec![]));
    }
}
