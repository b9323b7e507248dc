//! Changes a map's title in place: `retitle MAP TITLE`.

#![allow(clippy::print_stdout, reason = "a terminal program")]

use std::path::Path;

use serde_json::json;
use star_edit_ops::{Config, Context, Workspace};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [map, title] = &arguments[..] else { return Err("usage: retitle MAP TITLE".into()) };
    let (map, workspace) = (Path::new(map), Workspace::new(Config::for_paths()));
    workspace.call_on(map, "sc_set_settings", json!({"title": title}), &Context::new())?;
    println!("{}", workspace.save_as(map, map)?.to_text());
    Ok(())
}
