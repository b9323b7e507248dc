use star_edit_chk::{StringHolder, TriggerList};
use star_edit_map::Map;
use star_edit_triggers::resolve::NameError;

use super::shown::audio_bytes;
use crate::prelude::*;

const USERS_SHOWN: usize = 10;

pub(super) fn tool() -> Tool {
    let description =
        "Takes a sound out of the map. Actions that name it stay and play nothing; the result lists them.";
    Tool::new("sc_remove_wav", "Remove a sound", Effect::Replaces, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    map: String,
    wav_path: String,
}

#[derive(Serialize)]
struct Removed {
    ok: bool,
    removed: String,
    used_by: Vec<String>,
    used_by_count: usize,
    audio_bytes: usize,
}

fn run(call: &Call, request: Request) -> Result<Reply<Removed>> {
    call.edit(&request.map, None, |edit| {
        let known = edit.sounds();
        let given = request.wav_path.trim().replace('/', "\\");
        let by_path = known.iter().find(|sound| sound.path.eq_ignore_ascii_case(&given));
        let by_name = || known.iter().find(|sound| sound.file_name().eq_ignore_ascii_case(&given));
        let path = by_path.or_else(by_name).map_or(&given, |sound| &sound.path);
        edit.remove_sound(path).map_err(|_| {
            let candidates =
                known.iter().flat_map(|sound| [(&*sound.path, &*sound.path), (sound.file_name(), &sound.path)]);
            Error::not_found(NameError::unknown("sound", &request.wav_path, candidates)).at("wav_path")
        })?;
        let users = users_of(edit, path);
        if !users.is_empty() {
            edit.note("Actions still name this sound and now play nothing: see used_by. sc_undo brings it back.");
        }
        Ok(Removed {
            ok: true,
            removed: path.clone(),
            used_by: users.iter().take(USERS_SHOWN).cloned().collect(),
            used_by_count: users.len(),
            audio_bytes: audio_bytes(&edit.sounds()),
        })
    })
}

fn users_of(map: &Map, path: &str) -> Vec<String> {
    let mut users = Vec::new();
    map.scenario().visit_string_uses(|used| match used.holder {
        StringHolder::Sound(list, index) if map.scenario().text(used.id).eq_ignore_ascii_case(path) => {
            users.push(format!("{} {index}", if list == TriggerList::Briefing { "briefing" } else { "trigger" }));
        }
        _ => {}
    });
    users.dedup();
    users
}
