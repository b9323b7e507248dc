//! A campaign's life as a client sees it, with servers that are killed. Dropping a client kills its server.

use std::time::Duration;

use serde_json::json;

use super::client::{Client, HANDSHAKE};
use super::wire::Process;
use crate::support::Sandbox;

const SOURCE: &str = "# Draft 0.\nmap = 'blank 48x48'\ncast.Vega = 'ghost'\n\n\
                      [[mission]]\ntitle = 'Run'\narchetype = 'escort'\nbriefing = 'Vega: They come at dusk.'\n";

fn connect(sandbox: &Sandbox, voice_command: &str) -> Client {
    Client::stdio(Process::start(sandbox.command(&[]).env("SC_VOICE_COMMAND", voice_command)), HANDSHAKE)
}

/// Builds, restarts, finds the campaign, changes a line, builds again and fetches the zip. Gives the second result.
fn from_first_build_to_zip(voice_command: &str) -> serde_json::Value {
    let sandbox = Sandbox::new();
    connect(&sandbox, "").call("sc_build_campaign", json!({"name": "dusk", "source": SOURCE}));

    let mut client = connect(&sandbox, voice_command);
    let name = client.call("sc_read_campaign", json!({}))["campaigns"][0]["name"].take();
    assert_eq!(client.call("sc_read_campaign", json!({"campaign": name}))["text"], SOURCE);
    let edit = json!({"campaign": name, "edits": [{"old": "at dusk", "new": "at dawn"}]});
    // These are sent at once, as models do.
    client.send("tools/call", json!({"name": "sc_edit_campaign", "arguments": edit}));
    client.send("tools/call", json!({"name": "sc_build_campaign", "arguments": {"campaign": name, "bundle": true}}));
    let [_, built] = [client.reply(), client.reply()];
    let built: serde_json::Value =
        serde_json::from_str(built["result"]["content"][0]["text"].as_str().unwrap()).unwrap();

    let briefing = client.call("sc_list_triggers", json!({"map": built["missions"][0]["file"], "briefing": true}));
    assert!(briefing.to_string().contains("They come at dawn."), "{briefing}");
    let zip = client.result("resources/read", json!({"uri": built["resources"][1]}))["contents"][0].take();
    assert_eq!(zip["mimeType"], "application/zip");
    assert_eq!(zip["blob"].as_str().unwrap().len(), sandbox.read("dusk/dusk.zip").len().div_ceil(3) * 4);
    built
}

#[test]
fn a_campaign_outlasts_its_server_and_is_changed_by_a_line() {
    assert_eq!(from_first_build_to_zip("").get("voices"), None);
}

#[test]
#[ignore = "needs espeak-ng"]
fn and_is_rebuilt_with_voices() {
    assert_eq!(from_first_build_to_zip("espeak-ng --stdout")["voices"]["spoken"], 1);
}

#[test]
fn kills_lose_no_source() {
    let sandbox = Sandbox::new();
    connect(&sandbox, "").call("sc_build_campaign", json!({"name": "dusk", "source": SOURCE}));
    let draft = |number: u64| SOURCE.replace("Draft 0.", &format!("Draft {number}."));
    let edit = |from: u64| {
        let edit = json!({"old": format!("Draft {from}."), "new": format!("Draft {}.", from + 1)});
        json!({"campaign": "dusk", "edits": [edit]})
    };
    let mut acknowledged = 0;
    for round in 0..12 {
        let mut client = connect(&sandbox, "");
        let read = client.call("sc_read_campaign", json!({"campaign": "dusk"}));
        // The edit that was under way is there whole or not at all.
        if read["text"] != draft(acknowledged) {
            acknowledged += 1;
            assert_eq!(read["text"], draft(acknowledged));
        }
        client.call("sc_edit_campaign", edit(acknowledged));
        acknowledged += 1;
        let build = json!({"name": "dusk", "source": draft(acknowledged + 1), "overwrite": true, "bundle": true});
        let (tool, arguments, pause) = match round % 2 {
            0 => ("sc_edit_campaign", edit(acknowledged), round * 500),
            _ => ("sc_build_campaign", build, round * round * 2000),
        };
        client.send("tools/call", json!({"name": tool, "arguments": arguments}));
        std::thread::sleep(Duration::from_micros(pause));
    }
    let mut client = connect(&sandbox, "");
    assert_eq!(client.call("sc_read_campaign", json!({"campaign": "dusk", "version": 1}))["text"], SOURCE);
    assert_eq!(client.call("sc_build_campaign", json!({"campaign": "dusk"})).get("notes"), None);
}
