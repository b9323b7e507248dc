use star_edit_campaign::{CAMPAIGN_FILE, Campaign};
use star_edit_chk::text::CodePage;

use crate::CampaignJob;
use crate::campaigns::results::{BuiltCampaign, UNCHANGED, refusal};
use crate::campaigns::{CampaignFiles, Destination, KeptCampaign, Order};
use crate::prelude::*;

const DESCRIPTION: &str = r#"The quickest way to playable missions: compiles TOML to chained maps mission01.scx..., lints them and plays every ending. Bases, resources and places have defaults.
cast = {Vega = "ghost"}
[[mission]]
title = "Dusk"
map = "auto" # land to suit; or "canyon ice 96x96", or a map file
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
    /// Give it: keeps source and maps in this folder, even if the build fails
    name: Option<String>,
    /// Instead: a kept campaign's name, or a file or folder
    campaign: Option<String>,
    /// easy, normal (default) or hard
    difficulty: Option<String>,
    /// Such as de; see sc_read_campaign
    language: Option<String>,
    /// Also rate how hard each mission is; takes seconds each
    #[serde(default)]
    balance: bool,
    /// Also a zip for players
    #[serde(default)]
    bundle: bool,
    /// Also a script to record voices from
    #[serde(default)]
    script: bool,
    /// Replace an earlier build
    #[serde(default)]
    overwrite: bool,
    /// Only check
    #[serde(default)]
    dry_run: bool,
    #[schemars(extend("x-hidden" = true))]
    encoding: Option<String>,
}

/// What is to be built.
enum Input<'a> {
    /// A text, and what diagnostics call it.
    Text(&'a str, &'a str),
    /// The name of a file or folder.
    Stored(&'a str),
}

impl Request {
    fn input(&self) -> Result<Input<'_>> {
        match (&self.source, &self.campaign, &self.name) {
            (Some(text), None, _) => Ok(Input::Text(text, "source")),
            // A client that has only read the argument's name sends the text here.
            (None, Some(text), _) if text.contains('\n') => Ok(Input::Text(text, "campaign")),
            (None, Some(stored), _) | (None, None, Some(stored)) => Ok(Input::Stored(stored)),
            _ => Err(Error::invalid(
                "give either source, the campaign's TOML, with a name to keep it under; or campaign, the name of a \
                 kept campaign or of a file",
            )),
        }
    }
}

fn run(call: &Call, request: Request) -> Result<Reply<BuiltCampaign>> {
    let input = request.input()?;
    let code_page = request.encoding.as_deref().map(str::parse::<CodePage>).transpose();
    let code_page = code_page.map_err(Error::invalid).at("encoding")?;
    let kept = kept_campaign(call, &request, &input)?;
    let is_kept = kept.is_some() && !request.dry_run;

    let (mut files, file) = match (&input, &kept) {
        (Input::Stored(name), None) => CampaignFiles::of(call.workspace, name).at("campaign")?,
        (Input::Stored(_), Some(kept)) => CampaignFiles::of(call.workspace, kept.name()).at("campaign")?,
        (Input::Text(_, label), _) => {
            let folder = kept.as_ref().and_then(|kept| kept.folder().ok());
            let files = CampaignFiles::new(call.workspace, folder.map_or_else(|| call.files().maps(), Ok)?);
            (files, if is_kept { CAMPAIGN_FILE } else { label }.to_owned())
        }
    };
    files.code_page = code_page.or(files.code_page);
    let campaign = match input {
        Input::Text(text, _) => Campaign::parse(&file, text, &files),
        Input::Stored(_) => Campaign::read(&file, &files),
    };

    let job = CampaignJob {
        difficulty: request.difficulty.as_deref(),
        language: request.language.as_deref(),
        balance: request.balance,
        bundle: request.bundle,
        script: request.script,
        ..CampaignJob::default()
    };
    let destination = match &kept {
        _ if request.dry_run => None,
        Some(kept) => Some(Destination::Kept(kept)),
        None => Some(Destination::MapsFolder { overwrite: request.overwrite }),
    };
    let kept = kept.as_ref().filter(|_| is_kept);
    let built = Order { files, job: &job, base: None, destination }.run(campaign, call.context());
    let mut reply = match (built, kept, request.source.is_some()) {
        (Err(error), Some(kept), true) => {
            let message = format!("{error}. The source is kept: to try again, give only campaign: {:?}", kept.name());
            return Err(Error::new(error.kind(), message));
        }
        (built, ..) => built?,
    };
    if !reply.result.ok {
        return Err(refusal(&opening_of_refusal(kept), reply.result.all_findings()));
    }
    if reply.result.written {
        reply.result.campaign = kept.map(|kept| kept.name().to_owned());
        reply.result.next = Some(advice(&reply.result));
    }
    Ok(reply)
}

/// The campaign whose folder gets the maps, if there is one. A source that came with the call is stored in it first.
fn kept_campaign<'a>(call: &Call<'a>, request: &Request, input: &Input<'_>) -> Result<Option<KeptCampaign<'a>>> {
    let kept = match (input, &request.name) {
        (Input::Text(..), None) => return Ok(None),
        (Input::Stored(stored), None) => {
            return Ok(KeptCampaign::find(call.workspace, stored).ok().filter(KeptCampaign::holds_its_maps));
        }
        (Input::Text(..), Some(name)) => KeptCampaign::named(call.workspace, name).at("name")?,
        (Input::Stored(stored), Some(name)) if stored.trim().eq_ignore_ascii_case(name.trim()) => {
            KeptCampaign::find(call.workspace, name).at("name")?
        }
        (Input::Stored(_), Some(_)) => {
            let message = "name goes with source; to build a campaign that is kept, give only campaign";
            return Err(Error::invalid(message).at("name"));
        }
    };
    if request.dry_run {
        return Ok(Some(kept));
    }
    let Input::Text(text, _) = input else {
        kept.hold_maps()?;
        return Ok(Some(kept));
    };
    kept.change(|source| {
        let earlier = source.main().to_owned();
        source.set(CAMPAIGN_FILE, text).map_err(Error::invalid).at("source")?;
        if source.main() != earlier && kept.is_established() && !request.overwrite {
            let message = format!(
                "the campaign {:?} exists already. Change it with sc_edit_campaign, choose another name, or set \
                 overwrite to true to replace its source, which stays as an earlier version",
                kept.name()
            );
            return Err(Error::new(ErrorKind::AlreadyExists, message));
        }
        // This comes before the source, so that no kill leaves a campaign that builds into the maps folder.
        kept.hold_maps()?;
        Ok("the whole source was sent".to_owned())
    })?;
    Ok(Some(kept))
}

fn opening_of_refusal(kept: Option<&KeptCampaign<'_>>) -> String {
    match kept.map(KeptCampaign::name) {
        Some(name) => format!(
            "no map was written, but the source is kept. Mend these with sc_edit_campaign, then build with only \
             campaign: {name:?}"
        ),
        None => UNCHANGED.to_owned(),
    }
}

fn advice(built: &BuiltCampaign) -> String {
    let source = match built.campaign {
        Some(_) => "sc_edit_campaign changes the source, and bundle: true makes a zip to pass on.",
        None => "Build with name to keep the source for small edits.",
    };
    format!(
        "The maps are saved; sc_preview_map shows them. To play, copy them into one folder under StarCraft's Maps and \
         start mission01.scx as Use Map Settings. {source}"
    )
}
