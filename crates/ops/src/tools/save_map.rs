use star_edit_map::{Map, SaveOptions};

use crate::call::OpenMap;
use crate::folder::{Entry, Written, names};
use crate::prelude::*;
use crate::warnings;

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

fn run(call: &Call, request: Request) -> Result<Value> {
    let release = request.release.unwrap_or_default();
    let (map, mut result) = call.with_map(&request.map, None, |entry, copy| {
        let output = call.files().map_output(&request.output_name, "scx").at("output_name")?;
        output.check_writable(request.overwrite).at("output_name")?;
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
        let written = call.files().write(&output, &bytes, request.overwrite)?;
        copy.mark_saved(entry, over_own_file.then_some(&bytes), !release);

        let mut result = json!({
            "ok": true,
            "output": output.label(),
            "path": output.path().to_string_lossy(),
            "embedded_wavs": pending_sounds(&map),
            "triggers": map.scenario().triggers().len(),
            "locations": map.scenario().locations().count(),
            "bytes": bytes.len(),
        });
        add_notes(&mut result, notes);
        report_replacement(&mut result, &output, &written, over_own_file);
        extend(&mut result, "warnings", extension_mismatch(&map, output.label()));
        Ok((map, result))
    })?;
    // The file is written, so the save must be acknowledged whatever lint does.
    match Error::catch_panic(|| warnings::totals(&map)) {
        Ok(totals) => result["lint"] = totals,
        Err(error) => add_notes(&mut result, [format!("The map was saved but not checked: {error}")]),
    }
    Ok(result)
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

/// The file names of the sounds that were embedded since the map was loaded.
pub(super) fn pending_sounds(map: &Map) -> Vec<String> {
    map.sounds().iter().filter(|sound| sound.is_new).map(|sound| sound.file_name().to_owned()).collect()
}

fn extension_mismatch(map: &Map, name: &str) -> Option<Value> {
    let version = map.scenario().version();
    let (effect, help) = match (names::map_extension(name)?, version.is_expansion()) {
        ("scm", true) => ("only Brood War can play it", "Save it under a name that ends in .scx."),
        ("scx", false) => (
            "it is made for the original game",
            "Save it as .scm, or for Brood War's units and settings first set version to 205 with sc_set_settings.",
        ),
        _ => return None,
    };
    let message = format!("The extension of {name:?} disagrees with the map's version, {}: {effect}.", version.0);
    Some(
        json!({"rule": "extension-mismatch", "severity": "warning", "trigger": null, "message": message, "help": help}),
    )
}

/// Says that a file was replaced, and how to get it back.
pub(super) fn report_replacement(result: &mut Value, output: &Entry, written: &Written, is_base: bool) {
    let Some(backup) = &written.backup else { return };
    result["backup"] = backup.to_string_lossy().into();
    let what = if is_base { "The base map" } else { "The earlier" };
    let note = format!(
        "{what} {:?} was replaced. sc_undo with that map and restore_backup: true puts it back.",
        output.label()
    );
    add_notes(result, [note]);
}
