//! Packs a binary as an MCP Bundle, which Claude Desktop installs with a double click.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{Result, workspace};

const USAGE: &str = "give the binary and the bundle to write: cargo xtask mcpb target/release/star-edit star-edit.mcpb";

pub(crate) fn run(arguments: &[String]) -> Result {
    let [binary, bundle] = arguments else { return Err(USAGE.into()) };
    let program = fs::read(binary).map_err(|error| format!("{binary}: {error}"))?;
    let platform =
        platform_of(&program).ok_or_else(|| format!("{binary} is no program for Windows, macOS or Linux"))?;
    let entry_point = if platform == "win32" { "server/star-edit.exe" } else { "server/star-edit" };

    let mut zip = ZipWriter::new(File::create(bundle).map_err(|error| format!("{bundle}: {error}"))?);
    let options = SimpleFileOptions::default();
    zip.start_file("manifest.json", options)?;
    writeln!(zip, "{:#}", manifest(platform, entry_point))?;
    zip.start_file(entry_point, options.unix_permissions(0o755))?;
    zip.write_all(&program)?;
    for name in ["LICENSE-APACHE", "LICENSE-MIT"] {
        zip.start_file(name, options)?;
        zip.write_all(&fs::read(workspace::root().join(name))?)?;
    }
    zip.finish()?;
    println!("Wrote {}, for {platform}.", Path::new(bundle).display());
    Ok(())
}

/// The system that a program is for, by its first bytes and in the bundle format's words.
fn platform_of(program: &[u8]) -> Option<&'static str> {
    match program {
        [b'M', b'Z', ..] => Some("win32"),
        [0x7F, b'E', b'L', b'F', ..] => Some("linux"),
        [0xCF, 0xFA, 0xED, 0xFE, ..] | [0xCA, 0xFE, 0xBA, 0xBE, ..] => Some("darwin"),
        _ => None,
    }
}

fn manifest(platform: &str, entry_point: &str) -> Value {
    let game_maps = match platform {
        "darwin" => "${HOME}/Library/Application Support/Blizzard/StarCraft/Maps",
        _ => "${DOCUMENTS}/StarCraft/Maps",
    };
    json!({
        "manifest_version": "0.3",
        "name": "star-edit",
        "display_name": "Star-Edit",
        "version": env!("CARGO_PKG_VERSION"),
        "description": "Builds, checks and playtests StarCraft: Brood War missions and campaigns",
        "author": {"name": "The Star-Edit project"},
        "license": env!("CARGO_PKG_LICENSE"),
        "keywords": ["starcraft", "brood-war", "campaign"],
        "compatibility": {"platforms": [platform]},
        "tools_generated": true,
        "prompts_generated": true,
        "server": {
            "type": "binary",
            "entry_point": entry_point,
            "mcp_config": {
                "command": format!("${{__dirname}}/{entry_point}"),
                "args": ["serve"],
                "env": {
                    "SC_MAPS_DIR": "${user_config.maps_folder}",
                    "SC_VOICE_COMMAND": "${user_config.voice_command}",
                    "SC_VOICES": "${user_config.voices}",
                },
            },
        },
        "user_config": {
            "maps_folder": {
                "type": "directory",
                "title": "Maps folder",
                "description": "Where campaigns and maps are kept. Choose the game's Maps folder, so that the game lists them.",
                "required": true,
                "default": game_maps,
            },
            "voice_command": {
                "type": "string",
                "title": "Speech program",
                "description": "A command that speaks the cast's lines. Leave it empty for a campaign without voices.",
                "required": false,
                "default": "",
            },
            "voices": {
                "type": "string",
                "title": "Voices",
                "description": "The voices that the speech program has, with commas between them.",
                "required": false,
                "default": "",
            },
        },
    })
}
