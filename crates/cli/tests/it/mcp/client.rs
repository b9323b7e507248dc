//! A small MCP client.

use std::collections::VecDeque;

use serde_json::{Value, json};

use super::wire::{Endpoint, HttpServer, Process};
use crate::support::Sandbox;

/// The last version that opens with `initialize`.
pub(super) const HANDSHAKE: &str = "2025-11-25";
/// The first version in which each request stands alone.
pub(super) const STATELESS: &str = "2026-07-28";

enum Transport {
    Stdio(Process),
    Http(Endpoint, VecDeque<Value>),
}

pub(super) struct Client {
    transport: Transport,
    pub(super) version: &'static str,
    /// The server's answer to `initialize` or `server/discover`.
    pub(super) greeting: Value,
    pub(super) notifications: Vec<Value>,
    last_id: u64,
}

/// Runs a test in both eras on both transports, each time with a new server on an empty folder.
pub(super) fn everywhere(test: impl Fn(&mut Client, &Sandbox)) {
    for version in [HANDSHAKE, STATELESS] {
        let sandbox = Sandbox::new();
        test(&mut Client::stdio(Process::start(&mut sandbox.command(&[])), version), &sandbox);
        let sandbox = Sandbox::new();
        let server = HttpServer::start(&mut HttpServer::command(&sandbox));
        test(&mut Client::http(server.endpoint, version), &sandbox);
    }
}

impl Client {
    pub(super) fn stdio(process: Process, version: &'static str) -> Self {
        Self::open(Transport::Stdio(process), version)
    }

    pub(super) fn http(endpoint: Endpoint, version: &'static str) -> Self {
        Self::open(Transport::Http(endpoint, VecDeque::new()), version)
    }

    fn open(transport: Transport, version: &'static str) -> Self {
        let mut client = Self { transport, version, greeting: Value::Null, notifications: Vec::new(), last_id: 0 };
        if version == STATELESS {
            client.greeting = client.result("server/discover", json!({}));
        } else {
            let who = json!({"name": "test", "version": "1"});
            client.greeting =
                client.result("initialize", json!({"protocolVersion": version, "capabilities": {}, "clientInfo": who}));
            client.notify("notifications/initialized", &json!({}));
        }
        client
    }

    pub(super) fn process(&mut self) -> &mut Process {
        let Transport::Stdio(process) = &mut self.transport else { panic!("an HTTP client has no process") };
        process
    }

    fn write(&mut self, message: &Value) {
        match &mut self.transport {
            Transport::Stdio(process) => process.write_line(&message.to_string()),
            Transport::Http(endpoint, inbox) => {
                let name = message["params"]["name"].as_str().or(message["params"]["uri"].as_str());
                let mut headers = vec![("MCP-Protocol-Version", self.version)];
                if self.version == STATELESS {
                    headers.push(("Mcp-Method", message["method"].as_str().unwrap()));
                    headers.extend(name.map(|name| ("Mcp-Name", name)));
                }
                inbox.extend(endpoint.post(&headers, &message.to_string()).messages());
            }
        }
    }

    pub(super) fn notify(&mut self, method: &str, params: &Value) {
        self.write(&json!({"jsonrpc": "2.0", "method": method, "params": params}));
    }

    /// Sends a request without waiting, and returns its id.
    pub(super) fn send(&mut self, method: &str, mut params: Value) -> u64 {
        if self.version == STATELESS {
            params["_meta"]["io.modelcontextprotocol/protocolVersion"] = STATELESS.into();
            params["_meta"]["io.modelcontextprotocol/clientCapabilities"] = json!({});
        }
        self.last_id += 1;
        self.write(&json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}));
        self.last_id
    }

    /// The next reply. Notifications that come before it are kept.
    pub(super) fn reply(&mut self) -> Value {
        loop {
            let message = match &mut self.transport {
                Transport::Stdio(process) => process.read_line(),
                Transport::Http(_, inbox) => inbox.pop_front().expect("a reply"),
            };
            assert_eq!(message["jsonrpc"], "2.0");
            if message.get("method").is_none() {
                return message;
            }
            self.notifications.push(message);
        }
    }

    pub(super) fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        let reply = self.reply();
        assert_eq!(reply["id"], id, "{reply}");
        reply
    }

    #[track_caller]
    pub(super) fn result(&mut self, method: &str, params: Value) -> Value {
        let reply = self.request(method, params);
        reply.get("result").unwrap_or_else(|| panic!("{method}: {reply}")).clone()
    }

    /// The JSON that a successful call returns as its one block of text.
    #[track_caller]
    pub(super) fn call(&mut self, tool: &str, arguments: Value) -> Value {
        let result = self.result("tools/call", json!({"name": tool, "arguments": arguments}));
        assert_eq!((&result["isError"], result["content"].as_array().unwrap().len()), (&json!(false), 1), "{result}");
        serde_json::from_str(result["content"][0]["text"].as_str().unwrap()).unwrap()
    }

    /// The text of a refused call.
    #[track_caller]
    pub(super) fn refused(&mut self, tool: &str, arguments: Value) -> String {
        let result = self.result("tools/call", json!({"name": tool, "arguments": arguments}));
        assert_eq!(result["isError"], true, "{result}");
        result["content"][0]["text"].as_str().unwrap().to_owned()
    }

    pub(super) fn blank(&mut self, name: &str) {
        self.call("sc_new_from_template", json!({"template": "blank", "width": 64, "height": 64, "output_name": name}));
    }
}

/// The arguments of `sc_add_trigger` for a trigger that shows a text.
pub(super) fn saying(map: &str, text: &str) -> Value {
    let actions = json!([{"type": "display_text", "text": text}]);
    json!({"map": map, "players": ["P1"], "conditions": [], "actions": actions, "preserve": false})
}
