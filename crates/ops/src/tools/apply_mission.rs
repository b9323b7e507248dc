use star_edit_campaign::{Campaign, Options};

use crate::campaigns::CampaignFiles;
use crate::campaigns::results::{BuiltMission, CAVEAT, UNCHANGED, refusal};
use crate::prelude::*;

pub(super) fn tool() -> Tool {
    let description = "Compiles one mission (TOML as in sc_build_campaign) into a map, whose locations serve as places, \
                       and plays its endings. Then sc_save_map.";
    Tool::new("sc_apply_mission", "Apply a mission", Effect::Replaces, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    map: String,
    /// E.g. title = "Dusk"\narchetype = "survive"
    mission: String,
    #[schemars(extend("x-hidden" = true))]
    difficulty: Option<String>,
    #[schemars(extend("x-hidden" = true))]
    expected_revision: Option<u64>,
}

#[derive(Serialize)]
struct Applied {
    #[serde(flatten)]
    mission: BuiltMission,
    caveat: &'static str,
    ok: bool,
    map: String,
}

fn run(call: &Call, request: Request) -> Result<Reply<Applied>> {
    let files = CampaignFiles::new(call.workspace, call.files().maps()?);
    let campaign = Campaign::parse("mission", &request.mission, &files)
        .map_err(|error| refusal(UNCHANGED, error.diagnostics()))?;
    let cancelled = || call.is_cancelled();
    let options =
        Options::default().difficulty(request.difficulty.as_deref().unwrap_or("normal")).cancel_when(&cancelled);
    call.edit(&request.map, request.expected_revision, |editor| {
        // The switches and counters that the compiler takes are no concern of the author.
        editor.omit_allocation_notes();
        let mission = BuiltMission::in_detail(&campaign.apply(editor, &files, &options)?);
        Ok(Applied { mission, caveat: CAVEAT, ok: true, map: editor.name().to_owned() })
    })
}
