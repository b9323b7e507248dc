use crate::campaigns::KeptCampaign;
use crate::folder::Folder;
use crate::prelude::*;

const CAMPAIGNS_SHOWN: usize = 50;

pub(super) fn tool() -> Tool {
    let description =
        "Lists the map files (.scx, .scm) in the maps folder. Other tools take one of these names as `map`.";
    Tool::new("sc_list_maps", "List maps", Effect::Reads, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    #[serde(flatten)]
    paging: Paging,
}

#[derive(Serialize)]
struct Listing {
    maps_dir: String,
    count: usize,
    maps: Vec<String>,
    /// `sc_read_campaign` lists their maps.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    campaigns: Vec<String>,
    #[serde(flatten)]
    position: PagePosition,
}

fn run(call: &Call, request: Request) -> Result<Reply<Listing>> {
    let folder = call.files().maps_dir();
    let page = request.paging.page(Folder::maps_in(folder)?, |entry| entry.label().to_owned());
    let mut reply = Reply::new(Listing {
        maps_dir: folder.to_string_lossy().into_owned(),
        count: page.position.total,
        maps: page.items,
        campaigns: KeptCampaign::names(call.workspace).into_iter().take(CAMPAIGNS_SHOWN).collect(),
        position: page.position,
    });
    if !folder.exists() {
        reply.note(missing_folder_note(&reply.result.maps_dir));
    }
    Ok(reply)
}

fn missing_folder_note(path: &str) -> String {
    let cause = if path.contains(['%', '$', '"', '\'']) {
        "Variables and quotes in it are not expanded, so write the plain path"
    } else {
        "With OneDrive, the game's folder is under OneDrive\\Documents, and `star-edit doctor` finds it"
    };
    format!(
        "The maps folder does not exist, so nothing can be opened or saved. Check SC_MAPS_DIR in the client's settings. {cause}."
    )
}
