//! What holds in both eras on both transports.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde_json::{Value, json};

use super::client::{Client, HANDSHAKE, everywhere, saying};

#[test]
fn the_server_introduces_itself() {
    everywhere(|client, _| {
        let greeting = &client.greeting;
        let who = greeting.get("serverInfo").unwrap_or(&greeting["_meta"]["io.modelcontextprotocol/serverInfo"]);
        assert_eq!(who["name"], "starcraft-campaign-mcp");
        assert_eq!(who["version"], env!("CARGO_PKG_VERSION"));
        assert!(greeting.to_string().contains(client.version));
        assert_eq!(greeting["capabilities"], json!({"completions": {}, "prompts": {}, "resources": {}, "tools": {}}));
        let instructions = greeting["instructions"].as_str().unwrap();
        assert!((500..=2048).contains(&instructions.len()), "clients cut instructions at 2,048 characters");
    });
}

/// The registry has a snapshot of its own for descriptions and schemas.
#[test]
fn the_tool_list_is_the_registry() {
    everywhere(|client, _| {
        let mut listed = client.result("tools/list", json!({}));
        let mut rest = String::new();
        for (listed, tool) in listed["tools"].as_array_mut().unwrap().iter_mut().zip(star_edit_ops::tools()) {
            let keys = listed.as_object_mut().unwrap();
            assert_eq!(keys.shift_remove("description"), Some(json!(tool.description())));
            assert_eq!(keys.shift_remove("inputSchema"), Some(json!(tool.input_schema())));
            rest += &format!("{listed}\n");
        }
        insta::allow_duplicates! { insta::assert_snapshot!("tools", rest) }
    });
}

#[test]
fn a_result_is_one_indented_text() {
    everywhere(|client, sandbox| {
        sandbox.write("Brücke.scx", "");
        let result = client.result("tools/call", json!({"name": "sc_list_maps"}));
        assert!(result["content"][0]["text"].as_str().unwrap().contains("\n  \"maps\": [\n    \"Brücke.scx\"\n"));
        assert_eq!(result.get("structuredContent"), None);
    });
}

#[test]
fn what_a_model_can_mend_is_a_result_and_not_a_protocol_error() {
    everywhere(|client, _| {
        let refusal = client.refused("sc_list_maps", json!({"limt": 1}));
        assert!(refusal.starts_with("Error executing tool sc_list_maps: ") && refusal.contains("limit"), "{refusal}");
    });
}

#[test]
fn an_unknown_tool_is_refused_as_each_era_expects() {
    everywhere(|client, _| {
        if client.version == HANDSHAKE {
            assert_eq!(client.refused("sc_nothing", json!({})), "Unknown tool: sc_nothing");
        } else {
            assert_eq!(client.request("tools/call", json!({"name": "sc_nothing"}))["error"]["code"], -32602);
        }
    });
}

#[test]
fn a_picture_comes_as_an_image_and_a_caption() {
    everywhere(|client, _| {
        client.blank("a.scx");
        let arguments = json!({"map": "a.scx", "size": 400});
        let result = client.result("tools/call", json!({"name": "sc_preview_map", "arguments": arguments}));
        let [image, caption] = &result["content"].as_array().unwrap()[..] else { panic!("{result}") };
        assert_eq!((&image["mimeType"], &caption["type"]), (&json!("image/png"), &json!("text")));
        assert!(BASE64.decode(image["data"].as_str().unwrap()).unwrap().starts_with(b"\x89PNG"));
    });
}

fn contents(client: &mut Client, uri: &Value) -> Value {
    client.result("resources/read", json!({"uri": uri}))["contents"][0].take()
}

#[test]
fn a_saved_map_can_be_fetched() {
    everywhere(|client, sandbox| {
        client.blank("Grüne Brücke.scx");
        let listed = client.result("resources/list", json!({}));
        let map = listed["resources"].as_array().unwrap().iter().find(|each| each["name"] == "Grüne Brücke.scx");
        let blob = contents(client, &map.unwrap()["uri"])["blob"].take();
        assert_eq!(BASE64.decode(blob.as_str().unwrap()).unwrap(), sandbox.read("Grüne Brücke.scx"));
    });
}

#[test]
fn each_resource_template_can_be_completed_and_read() {
    everywhere(|client, _| {
        client.blank("a.scx");
        client.call("sc_add_trigger", saying("a.scx", "Hold the line"));
        let source = "title = 'T'\nmap = 'blank 48x48'\narchetype = 'escort'";
        client.call("sc_build_campaign", json!({"name": "saga", "source": source, "bundle": true}));
        let mut everything = String::new();
        for template in client.result("resources/templates/list", json!({}))["resourceTemplates"].as_array().unwrap() {
            let uri = template["uriTemplate"].as_str().unwrap();
            let blank = uri.split(['{', '}']).nth(1).unwrap();
            let question =
                json!({"ref": {"type": "ref/resource", "uri": uri}, "argument": {"name": blank, "value": ""}});
            let first = &client.result("completion/complete", question)["completion"]["values"][0];
            let filled = uri.replace(&format!("{{{blank}}}"), first.as_str().expect(uri));
            everything += &contents(client, &filled.into()).to_string();
        }
        assert!(everything.contains("Hold the line") && everything.contains("text/markdown"));
    });
}

#[test]
fn a_missing_resource_is_an_error_with_the_code_of_its_era() {
    everywhere(|client, _| {
        let error = client.request("resources/read", json!({"uri": "star-edit://maps/absent.scx"}))["error"].take();
        assert_eq!(error["code"], if client.version == HANDSHAKE { -32002 } else { -32602 });
    });
}

#[test]
fn a_large_folder_comes_in_pages() {
    everywhere(|client, sandbox| {
        (0..250).for_each(|number| sandbox.write(&format!("{number}.scx"), ""));
        let first = client.result("resources/list", json!({}));
        let second = client.result("resources/list", json!({"cursor": first["nextCursor"]}));
        assert_eq!(second.get("nextCursor"), None);
        let listed = [&first, &second].into_iter().flat_map(|page| page["resources"].as_array().unwrap());
        assert_eq!(listed.filter(|each| each["name"].as_str().unwrap().ends_with(".scx")).count(), 250);
        assert_eq!(client.request("resources/list", json!({"cursor": "?"}))["error"]["code"], -32602);

        let maps = json!({"type": "ref/resource", "uri": "star-edit://maps/{map}"});
        let offered =
            client.result("completion/complete", json!({"ref": maps, "argument": {"name": "map", "value": ""}}));
        let completion = &offered["completion"];
        assert_eq!(completion["values"].as_array().unwrap().len(), 100);
        assert_eq!((&completion["total"], &completion["hasMore"]), (&json!(250), &json!(true)));
    });
}

#[test]
fn each_prompt_can_be_completed_and_fetched() {
    everywhere(|client, _| {
        client.blank("a.scx");
        let prompts = client.result("prompts/list", json!({}))["prompts"].take();
        let mut completed = 0;
        for prompt in prompts.as_array().unwrap() {
            let mut arguments = json!({});
            for blank in prompt["arguments"].as_array().unwrap() {
                let owner = json!({"type": "ref/prompt", "name": prompt["name"]});
                let question = json!({"ref": owner, "argument": {"name": blank["name"], "value": ""}});
                let first = &client.result("completion/complete", question)["completion"]["values"][0];
                completed += usize::from(first.is_string());
                arguments[blank["name"].as_str().unwrap()] = first.as_str().unwrap_or("3").into();
            }
            let fetched = client.result("prompts/get", json!({"name": prompt["name"], "arguments": arguments}));
            assert!(fetched["messages"][0]["content"]["text"].as_str().unwrap().contains("sc_"), "{fetched}");
        }
        assert_ne!(completed, 0);
        assert_eq!(client.request("prompts/get", json!({"name": "nothing"}))["error"]["code"], -32602);
    });
}

#[test]
fn progress_is_sent_only_when_asked_for() {
    everywhere(|client, _| {
        client.blank("a.scx");
        let conditions = json!([{"type": "elapsed_time", "seconds": 5}]);
        let actions = json!([{"type": "victory"}]);
        let trigger = json!({"map": "a.scx", "players": ["P1"], "conditions": conditions, "actions": actions});
        client.call("sc_add_trigger", trigger);
        let mut search = json!({"name": "sc_playtest", "arguments": {"map": "a.scx", "search": true}});
        client.result("tools/call", search.clone());
        assert_eq!(client.notifications, [] as [Value; 0]);

        search["_meta"] = json!({"progressToken": "mine"});
        client.result("tools/call", search);
        assert_ne!(client.notifications.len(), 0);
        assert!(client.notifications.iter().all(|report| report["params"]["progressToken"] == "mine"));
        let done = client.notifications.iter().map(|report| report["params"]["progress"].as_f64().unwrap());
        assert!(done.is_sorted_by(|earlier, later| earlier < later));
    });
}
