use star_edit_campaign::{Campaign, Options};

use crate::campaigns::{self, CampaignFiles, refusal};
use crate::prelude::*;

const DESCRIPTION: &str = r#"The quickest way to playable missions: compiles TOML to chained maps mission01.scx..., lints them and plays every ending. Bases, resources and places have defaults.
cast = {Vega = "ghost"}
[[mission]]
title = "Dusk"
map = "blank jungle 96x96" # or a map file
archetype = "survive"
time = "10m" # real time
army = "Vega, 6 marine"
units = ["4 enemy hydralisk at halfway"]
briefing = ["Vega: Dig in."]
[[mission.wave]]
units = "8 zergling, 2 hydralisk"
every = "90s"
Archetypes (their keys): destroy_all, survive (time, protect), escort (vip, destination), hero_only (hero), hunt (target), gather (gather), rescue (captives), assassination (target), puzzle (sequence), defend_counter (time). Places: start, enemy, halfway, enemy's second base. Goals, scenes and the rest: sc_reference topic campaign."#;

pub(super) fn tool() -> Tool {
    Tool::new("sc_build_campaign", "Build a campaign", Effect::Replaces, DESCRIPTION, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    /// The TOML
    source: Option<String>,
    /// Instead: a file or folder in the maps folder
    campaign: Option<String>,
    /// easy, normal (default) or hard
    difficulty: Option<String>,
    /// Replace an earlier build
    #[serde(default)]
    overwrite: bool,
    /// Only check
    #[serde(default)]
    dry_run: bool,
}

fn run(call: &Call, request: Request) -> Result<Value> {
    let (files, name, text) = match (request.source, request.campaign) {
        (Some(text), None) => (CampaignFiles::in_maps_folder(call.workspace)?, "source".to_owned(), text),
        // A client that has only read the argument's name sends the text here.
        (None, Some(text)) if text.contains('\n') => {
            (CampaignFiles::in_maps_folder(call.workspace)?, "campaign".to_owned(), text)
        }
        (None, Some(name)) => CampaignFiles::of(call.workspace, &name).at("campaign")?,
        _ => return Err(Error::invalid("give either source, the campaign's TOML, or campaign, the name of its file")),
    };
    let campaign = Campaign::parse(&name, &text, &files).map_err(|error| refusal(error.diagnostics()))?;
    let options = Options::default().difficulty(request.difficulty.as_deref().unwrap_or("normal"));
    let build = campaigns::build(&campaign, &files, options, call.context())?;
    if build.files().is_none() {
        return Err(refusal(build.all_diagnostics()));
    }
    let mut result = campaigns::describe(&build);
    result["written"] = (!request.dry_run).into();
    if !request.dry_run {
        files.write(&build, &call.files().maps()?, request.overwrite, &mut result)?;
        result["next"] = "The maps are saved; sc_preview_map shows them. To play, copy them into one folder under \
                          StarCraft's Maps and start mission01.scx as Use Map Settings."
            .into();
    }
    Ok(result)
}
