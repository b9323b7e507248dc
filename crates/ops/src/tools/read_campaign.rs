use star_edit_campaign::{BuildError, CAMPAIGN_FILE, Campaign, Options, SourceFiles};

use crate::MAX_PAGE_BYTES;
use crate::campaigns::{self, CampaignFiles, KeptCampaign};
use crate::folder::names;
use crate::prelude::*;

/// A result tells what made this many of the latest versions.
const VERSIONS_SHOWN: usize = 10;

pub(super) fn tool() -> Tool {
    let description = "Lists the kept campaigns, or gives one's source as text, with its missions, maps and versions.";
    Tool::new("sc_read_campaign", "Read a campaign", Effect::Reads, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    campaign: Option<String>,
    /// Only this one: number, id or title
    mission: Option<Name>,
    file: Option<String>,
    /// An earlier one
    version: Option<u64>,
    /// Instead: the table of its texts to translate, such as de
    language: Option<String>,
    offset: Option<usize>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Reading {
    List {
        campaigns: Vec<Listed>,
        #[serde(flatten)]
        position: PagePosition,
    },
    Source(Box<Source>),
}

#[derive(Serialize)]
struct Listed {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    missions: usize,
    /// How many maps its folder holds, of all difficulties and languages.
    maps: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct Source {
    campaign: String,
    version: u64,
    #[serde(flatten)]
    contents: Option<Contents>,
    file: String,
    text: String,
    /// The line to go on at, counted from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    next_offset: Option<usize>,
}

/// What a campaign consists of.
#[derive(Serialize)]
struct Contents {
    missions: Vec<String>,
    files: Vec<String>,
    maps: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    bundles: Vec<String>,
    versions: Vec<String>,
}

fn run(call: &Call, request: Request) -> Result<Reply<Reading>> {
    let Some(name) = &request.campaign else { return list(call, &request) };
    let kept = KeptCampaign::find(call.workspace, name).at("campaign")?;
    let source = match request.version {
        Some(number) => kept.version(number).at("version")?.0,
        None => kept.source()?,
    };
    let (file, text) = match (&request.mission, &request.file, &request.language) {
        (None, None, None) => (CAMPAIGN_FILE.to_owned(), source.main().to_owned()),
        (Some(mission), None, None) => {
            let index = source.find_mission(mission).map_err(Error::invalid).at("mission")?;
            let mission = source.missions().swap_remove(index);
            (mission.file, mission.text)
        }
        (None, Some(file), None) => {
            let (file, text) = source.find(file).map_err(Error::invalid).at("file")?;
            (file.to_owned(), text.to_owned())
        }
        (None, None, Some(code)) if request.version.is_none() => table_of_texts(call, &kept, code)?,
        _ => return Err(Error::invalid("give only one of mission, file and language, and language without version")),
    };
    let is_whole = request.mission.is_none() && request.file.is_none() && request.language.is_none();
    let offset = request.offset.unwrap_or(0);
    let (text, next_offset) = page_of_lines(&text, offset);
    let mut reply = Reply::new(Reading::Source(Box::new(Source {
        campaign: kept.name().to_owned(),
        version: request.version.unwrap_or_else(|| kept.version_of(&source)),
        contents: (is_whole && offset == 0).then(|| contents(&kept, &source)),
        file,
        text,
        next_offset,
    })));
    if !kept.exists() {
        reply.note(format!("Its {CAMPAIGN_FILE} is gone. sc_edit_campaign with restore brings a version back."));
    }
    Ok(reply)
}

fn list(call: &Call, request: &Request) -> Result<Reply<Reading>> {
    if request.mission.is_some() || request.file.is_some() || request.version.is_some() || request.language.is_some() {
        return Err(Error::invalid("name the campaign too; a call with no arguments lists them").at("campaign"));
    }
    let describe = |name: String| {
        let mut listed = Listed { name, title: None, missions: 0, maps: 0, error: None };
        match KeptCampaign::named(call.workspace, &listed.name).and_then(|kept| Ok((kept.source()?, kept))) {
            Ok((source, kept)) => {
                let missions = source.missions();
                listed.title = source.title().or_else(|| missions.first()?.title.clone());
                listed.missions = missions.len();
                listed.maps = maps_of(&kept).len();
            }
            Err(error) => listed.error = Some(error.to_string()),
        }
        listed
    };
    let mut paging = Paging::default();
    paging.offset = request.offset;
    let page = paging.page(KeptCampaign::names(call.workspace), describe);
    let is_empty = page.position.total == 0;
    let mut reply = Reply::new(Reading::List { campaigns: page.items, position: page.position });
    if is_empty {
        reply.note("No campaign is kept yet. sc_build_campaign with source and name keeps one.");
    }
    Ok(reply)
}

fn maps_of(kept: &KeptCampaign<'_>) -> Vec<String> {
    kept.files(|name| names::map_extension(name).is_some())
}

fn contents(kept: &KeptCampaign<'_>, source: &SourceFiles) -> Contents {
    let version = |number: u64| {
        let change = kept.version(number).map_or_else(|error| error.to_string(), |(_, change)| change);
        format!("{number}: {change}")
    };
    Contents {
        missions: super::edit_campaign::mission_list(source),
        files: source.iter().map(|(name, _)| name.to_owned()).collect(),
        maps: maps_of(kept),
        bundles: kept.files(|name| names::has_extension(name, "zip")),
        versions: kept.version_numbers().into_iter().rev().take(VERSIONS_SHOWN).map(version).collect(),
    }
}

fn table_of_texts(call: &Call, kept: &KeptCampaign<'_>, code: &str) -> Result<(String, String)> {
    let language = campaigns::language(code)?;
    let (files, file) = CampaignFiles::of(call.workspace, kept.name())?;
    let campaign = Campaign::read(&file, &files).map_err(BuildError::Mission)?;
    let cancelled = || call.is_cancelled();
    let table = campaign.texts(&files, &Options::default().language(&language).cancel_when(&cancelled))?;
    Ok((language.table_file(), table))
}

/// As many whole lines from `offset` on as fit a page, and where the next page starts.
fn page_of_lines(text: &str, offset: usize) -> (String, Option<usize>) {
    let mut page = String::new();
    for (index, line) in text.split_inclusive('\n').enumerate().skip(offset) {
        if !page.is_empty() && page.len() + line.len() > MAX_PAGE_BYTES {
            return (page, Some(index));
        }
        page += line;
    }
    (page, None)
}
