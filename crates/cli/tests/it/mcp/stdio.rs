//! What is particular to standard input and output.

use serde_json::{Value, json};
use star_edit_mcp_server::MAX_REQUEST_BYTES;

use super::client::{Client, HANDSHAKE, STATELESS, saying};
use super::wire::Process;
use crate::support::{Run, Sandbox};

fn connect(sandbox: &Sandbox, arguments: &[&str]) -> Client {
    Client::stdio(Process::start(&mut sandbox.command(arguments)), HANDSHAKE)
}

fn send_call(client: &mut Client, tool: &str, arguments: &Value) -> u64 {
    client.send("tools/call", json!({"name": tool, "arguments": arguments}))
}

#[test]
fn the_oldest_clients_get_the_version_that_they_ask_for() {
    let sandbox = Sandbox::new();
    for version in ["2024-11-05", "2025-03-26", "2025-06-18"] {
        let mut client = Client::stdio(Process::start(&mut sandbox.command(&["serve"])), version);
        assert_eq!(client.greeting["protocolVersion"], version);
        assert_eq!(client.call("sc_list_maps", json!({}))["count"], 0);
    }
}

#[test]
fn an_unknown_transport_means_stdio_and_logs_stay_off_it() {
    let sandbox = Sandbox::new();
    let process = Process::start(sandbox.command(&[]).env("SC_TRANSPORT", "sse").env("SC_LOG", "trace"));
    let mut client = Client::stdio(process, STATELESS);
    assert_eq!(client.call("sc_list_maps", json!({}))["count"], 0);
    assert_eq!(client.process().finish(), (Some(0), vec![]));
}

#[test]
fn the_server_answers_what_is_pending_and_ends_with_its_input() {
    let sandbox = Sandbox::new();
    assert_eq!(Run::of(&mut sandbox.command(&[]), b"").ok().stdout, "");

    let mut client = connect(&sandbox, &[]);
    let id = send_call(&mut client, "sc_list_maps", &json!({}));
    let (status, rest) = client.process().finish();
    assert_eq!((status, &rest[0]["id"]), (Some(0), &json!(id)));
}

#[test]
fn a_broken_or_oversized_line_costs_only_itself() {
    let sandbox = Sandbox::new();
    let mut client = connect(&sandbox, &[]);
    let oversized =
        format!(r#"{{"jsonrpc": "2.0", "id": "big", "method": "ping", "x": "{}"}}"#, "x".repeat(MAX_REQUEST_BYTES));
    for line in ["{not json", &"[".repeat(10_000), &oversized] {
        client.process().write_line(line);
    }
    let id = send_call(&mut client, "sc_list_maps", &json!({}));
    let (status, replies) = client.process().finish();
    assert_eq!(status, Some(0));
    assert!(replies.iter().any(|reply| reply["id"] == "big" && reply["error"]["code"] == -32600), "{replies:?}");
    assert!(replies.iter().any(|reply| reply["id"] == id && reply["result"]["isError"] == false), "{replies:?}");
}

#[test]
fn calls_sent_at_once_on_one_map_run_in_order() {
    let sandbox = Sandbox::new();
    let mut client = connect(&sandbox, &[]);
    let blank = json!({"template": "blank", "width": 64, "height": 64, "output_name": "a"});
    send_call(&mut client, "sc_new_from_template", &blank);
    let ids: Vec<_> = (0..30).map(|_| send_call(&mut client, "sc_add_trigger", &saying("a.scx", "Next"))).collect();
    let replies: Vec<_> = (0..=ids.len()).map(|_| client.reply()).collect();
    for (index, id) in ids.into_iter().enumerate() {
        let text = &replies.iter().find(|reply| reply["id"] == id).unwrap()["result"]["content"][0]["text"];
        assert!(text.as_str().unwrap().contains(&format!("\"trigger_index\": {index},")), "{text}");
    }
}

#[test]
fn a_playtest_holds_up_no_call_on_its_map_and_is_not_answered_once_cancelled() {
    let sandbox = Sandbox::new();
    let mut client = connect(&sandbox, &[]);
    client.blank("a.scx");
    // Random switches keep a day of play from settling into a loop that could be skipped.
    let toss = vec![json!({"type": "set_switch", "switch": "Coin", "state": "randomize"}); 60];
    let triggers = vec![json!({"players": ["ALL_PLAYERS"], "conditions": [], "actions": toss}); 50];
    client.call("sc_edit_triggers", json!({"map": "a.scx", "edits": [{"op": "insert", "triggers": triggers}]}));

    let day = send_call(&mut client, "sc_playtest", &json!({"map": "a.scx", "until_seconds": 86_400}));
    assert_eq!(client.call("sc_clear_triggers", json!({"map": "a.scx"}))["removed"], 50);
    client.notify("notifications/cancelled", &json!({"requestId": day}));
    assert_eq!(client.call("sc_describe_map", json!({"map": "a.scx"}))["trigger_count"], 0);
    assert_eq!(client.process().finish(), (Some(0), vec![]));
}

#[test]
fn a_read_only_server_offers_and_runs_only_tools_that_change_nothing() {
    let sandbox = Sandbox::new();
    sandbox.blank("a.scx");
    let mut client = connect(&sandbox, &["--read-only"]);
    let tools = client.result("tools/list", json!({}))["tools"].take();
    assert!(tools.as_array().unwrap().iter().all(|tool| tool["annotations"]["readOnlyHint"] == true));
    assert!(client.refused("sc_save_map", json!({"map": "a.scx", "output_name": "b"})).contains("read-only"));
    assert!(!sandbox.path("b.scx").exists());
    assert_eq!(client.call("sc_describe_map", json!({"map": "a.scx"}))["size"]["width"], 64);
}

#[test]
fn results_stay_small_however_large_the_map() {
    let sandbox = Sandbox::new();
    let mut client = connect(&sandbox, &[]);
    client.blank("a.scx");
    let actions = json!([{"type": "create_unit", "player": "P1", "unit": "Marine", "location": "Anywhere"}]);
    let triggers = vec![json!({"players": ["ALL_PLAYERS"], "conditions": [], "actions": actions}); 1000];
    let insert = json!({"map": "a.scx", "edits": [{"op": "insert", "triggers": triggers}]});
    let mut results = vec![("sc_edit_triggers", client.call("sc_edit_triggers", insert))];
    for tool in ["sc_describe_map", "sc_list_triggers", "sc_lint_map", "sc_diff_maps"] {
        results.push((tool, client.call(tool, json!({"map": "a.scx"}))));
    }
    results.push(("sc_playtest", client.call("sc_playtest", json!({"map": "a.scx", "until_seconds": 3}))));
    for (tool, result) in results {
        let size = format!("{result:#}").len();
        assert!(size <= 16 * 1024, "{tool} returned {size} bytes");
    }
}
