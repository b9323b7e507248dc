use star_edit_map::{Map, SaveOptions};

use super::shown::pending_sounds;
use crate::call::OpenMap;
use crate::folder::{Entry, Written, names};
use crate::prelude::*;
use crate::warnings::Totals;

pub(super) fn tool() -> Tool {
    let description = "Writes a map with its edits as a playable file in the maps folder. The edits also stay open under \
                       the old name. A replaced file is kept (see sc_undo).";
    Tool::new("sc_save_map", "Save map", Effect::Sets, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    map: String,
    /// Such as mission01.scx
    output_name: String,
    /// Needed if that file exists
    #[serde(default)]
    overwrite: bool,
    /// Smallest file, for handing out: drops what only editors need, such as location names
    release: Option<bool>,
}

#[derive(Serialize)]
struct Saved {
    ok: bool,
    output: String,
    path: String,
    embedded_wavs: Vec<String>,
    triggers: usize,
    locations: usize,
    bytes: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    backup: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lint: Option<Totals>,
}

fn run(call: &Call, request: Request) -> Result<Reply<Saved>> {
    let release = request.release.unwrap_or_default();
    let (map, mut reply) = call.with_map(&request.map, None, |entry, copy| {
        let output = call.files().map_output(&request.output_name, "scx").at("output_name")?;
        output.check_output(&request.output_name, request.overwrite).at("output_name")?;
        let over_own_file = output.path() == entry.path();
        if over_own_file && copy.conflict && output.exists() {
            let message = format!(
                "{:?} changed on disk after these edits began, and saving over it would lose that change; \
                 save under another name, or drop the edits with sc_reset_map",
                entry.label()
            );
            return Err(Error::new(ErrorKind::Conflict, message));
        }
        let map = OpenMap::new(entry, copy.loaded());
        let (bytes, notes) = contents(&map, &output, release)?;
        call.check_cancelled()?;
        let size_before = entry.stamp().ok().map(|stamp| stamp.len);
        let written = call.files().write(&output, &bytes, request.overwrite)?;
        copy.mark_saved(entry, over_own_file.then_some(&bytes), !release);

        let path = output.path().to_string_lossy().into_owned();
        let mut reply = Reply::new(Saved {
            ok: true,
            output: output.label().to_owned(),
            path: path.clone(),
            embedded_wavs: pending_sounds(&map),
            triggers: map.scenario().triggers().len(),
            locations: map.scenario().locations().count(),
            bytes: bytes.len(),
            backup: written.backup_path(),
            lint: None,
        });
        reply.saved = Some(path);
        reply.add_notes(notes);
        if release && let Some(before) = size_before.filter(|&before| before < bytes.len() as u64) {
            reply.note(format!(
                "The release has {} bytes, and the map's file had only {before}. Edits add to it, and so does a clean \
                 archive in place of one that was packed by tricks.",
                bytes.len()
            ));
        }
        reply.add_notes(output.renaming_note(&request.output_name));
        reply.add_notes(replacement_note(&output, &written, over_own_file));
        reply.add_warnings(crate::warnings::about_file_name(&map, output.label()));
        Ok((map, reply))
    })?;
    // The file is written, so the save must be acknowledged whatever lint does.
    match Error::catch_panic(|| Totals::of(&map)) {
        Ok(totals) => reply.result.lint = Some(totals),
        Err(error) => reply.note(format!("The map was saved but not checked: {error}")),
    }
    Ok(reply)
}

/// The file's bytes, and what the author should know of them.
fn contents(map: &Map, output: &Entry, release: bool) -> Result<(Vec<u8>, Vec<String>)> {
    // Only a path can end so, since a name in the maps folder gets a map's extension.
    if names::has_extension(output.label(), "chk") {
        if release || !pending_sounds(map).is_empty() {
            return Err(Error::invalid("a bare .chk holds no sounds and is no release; name a .scx file"));
        }
        return Ok((map.scenario().to_bytes().into_owned(), Vec::new()));
    }
    let mut saved = map.to_bytes(&SaveOptions::new().release(release))?;
    if release {
        saved.notes.push("A release is hard to edit again, so keep an ordinary save too.".to_owned());
    }
    Ok((saved.bytes, saved.notes))
}

/// Says that a file was replaced, and how to get it back.
pub(super) fn replacement_note(output: &Entry, written: &Written, is_base: bool) -> Option<String> {
    written.backup.as_ref()?;
    let what = if is_base { "The base map" } else { "The earlier" };
    let name = output.label();
    Some(format!("{what} {name:?} was replaced. sc_undo with that map and restore_backup: true puts it back."))
}
