use star_edit_chk::Tileset;
use star_edit_map::{Map, SaveOptions};
use star_edit_triggers::resolve;

use super::save_map::replacement_note;
use super::shown::Size;
use crate::folder::{Entry, MAX_FILE_BYTES, names};
use crate::maps::open_map;
use crate::prelude::*;

const BLANK: &str = "blank";
const BLANK_SIDE: u16 = 128;

pub(super) fn tool() -> Tool {
    let description = "Makes a new map file in the maps folder: a copy of a template, or with template \"blank\" flat, \
                       empty ground with start points for a human P1 and a computer P2.";
    Tool::new("sc_new_from_template", "New map", Effect::Adds, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    /// From sc_list_templates, or "blank"
    template: String,
    /// The new file's name, such as base.scx
    output_name: String,
    #[serde(default)]
    overwrite: bool,
    /// For blank: Badlands, Space Platform, Installation, Ashworld, Jungle (default), Desert, Ice or Twilight
    tileset: Option<Name>,
    /// For blank: 32 to 256 tiles, default 128
    width: Option<u16>,
    height: Option<u16>,
}

#[derive(Serialize)]
struct Created {
    ok: bool,
    map: String,
    from_template: String,
    tileset: String,
    size: Size,
    #[serde(rename = "hinweis")]
    hint: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    backup: Option<String>,
}

fn run(call: &Call, request: Request) -> Result<Reply<Created>> {
    let is_blank = request.template.trim().eq_ignore_ascii_case(BLANK);
    let template = if is_blank { None } else { Some(find_template(call, &request.template).at("template")?) };
    let source = template.as_ref().map_or(BLANK, Entry::label);
    let extension = names::map_extension(source).unwrap_or("scx");
    let output = call.files().map_output(&request.output_name, extension).at("output_name")?;
    output.check_output(&request.output_name, request.overwrite).at("output_name")?;
    let (map, bytes) = match &template {
        Some(template) => copy(template, &output).at("template")?,
        None => blank(&request)?,
    };

    let written = call.lock_map(&output, |copy| {
        let written = call.files().write(&output, &bytes, request.overwrite).at("output_name")?;
        copy.forget(&output, call.workspace);
        Ok(written)
    })?;
    let mut reply = Reply::new(Created {
        ok: true,
        map: output.label().to_owned(),
        from_template: source.to_owned(),
        tileset: map.scenario().tileset().to_string(),
        size: Size::of(map.scenario()),
        hint: "Pass this name as map. sc_describe_map and sc_preview_map show what is on it.",
        backup: written.backup_path(),
    });
    if !is_blank && (request.tileset.is_some() || request.width.is_some() || request.height.is_some()) {
        reply.note("tileset, width and height apply only to the template \"blank\".");
    }
    reply.add_notes(output.renaming_note(&request.output_name));
    reply.add_notes(replacement_note(&output, &written, false));
    Ok(reply)
}

fn find_template(call: &Call, name: &str) -> Result<Entry> {
    let found = call.files().templates().and_then(|folder| folder.find(name));
    found.map_err(|error| Error::new(error.kind(), format!("{error}. The template \"{BLANK}\" needs no file")))
}

fn copy(template: &Entry, output: &Entry) -> Result<(Map, Vec<u8>)> {
    if template.is_same_file(output) {
        return Err(Error::invalid("the template and the new map are one file; choose another output_name"));
    }
    let bytes = template.read(MAX_FILE_BYTES)?;
    let map = open_map(template, bytes.clone())?;
    // The game opens only archives.
    let is_bare = names::has_extension(template.label(), "chk");
    let bytes = if is_bare { map.to_bytes(&SaveOptions::new())?.bytes } else { bytes };
    Ok((map, bytes))
}

fn blank(request: &Request) -> Result<(Map, Vec<u8>)> {
    let tileset = request.tileset.as_deref().map_or(Ok(Tileset::JUNGLE), resolve::named).at("tileset")?;
    let width = request.width.or(request.height).unwrap_or(BLANK_SIDE);
    let map = Map::blank(tileset, width, request.height.unwrap_or(width))?;
    let bytes = map.to_bytes(&SaveOptions::new())?.bytes;
    Ok((map, bytes))
}
