use star_edit_campaign::{Campaign, Diagnostic, EditError, Scope, SourceFiles};
use star_edit_chk::dialect::and_list_within;

use crate::campaigns::{self, CampaignFiles, KeptCampaign};
use crate::prelude::*;

/// The most edits in one call.
pub const MAX_CAMPAIGN_EDITS: usize = 200;

pub(super) fn tool() -> Tool {
    let description = "Changes a kept campaign's source, all edits or none; then sc_build_campaign with campaign. An \
                       edit is {old, new}: text that stands once, in mission or file if given. Or op with mission \
                       (add goes before it, or last) and new, its TOML. Or {file, new}. Or {language, new}: lines of \
                       \"text\" = \"translation\".";
    Tool::new("sc_edit_campaign", "Edit a campaign", Effect::Removes, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    campaign: String,
    #[serde(default)]
    edits: OneOrMany<Change>,
    /// A version to go back to
    restore: Option<u64>,
    #[schemars(extend("x-hidden" = true))]
    expected_version: Option<u64>,
}

#[derive(Deserialize, JsonSchema)]
struct Change {
    old: Option<String>,
    #[schemars(extend("x-keep-empty" = true))]
    new: Option<String>,
    op: Option<Operation>,
    mission: Option<Name>,
    file: Option<String>,
    language: Option<String>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Operation {
    Add,
    Replace,
    Remove,
}

#[derive(Serialize)]
struct Edited {
    ok: bool,
    campaign: String,
    version: u64,
    changes: Vec<String>,
    missions: Vec<String>,
    /// What is wrong with the keys now. A build finds more.
    findings: Vec<Diagnostic>,
    next: String,
}

fn run(call: &Call, request: Request) -> Result<Reply<Edited>> {
    if request.edits.is_empty() && request.restore.is_none() {
        return Err(Error::invalid("give edits, such as [{\"old\": \"10m\", \"new\": \"8m\"}], or restore"));
    }
    if request.edits.len() > MAX_CAMPAIGN_EDITS {
        let message = format!("there are {} edits; the most in one call is {MAX_CAMPAIGN_EDITS}", request.edits.len());
        return Err(Error::new(ErrorKind::LimitExceeded, message).at("edits"));
    }
    let kept = KeptCampaign::find(call.workspace, &request.campaign).at("campaign")?;
    let mut changes = Vec::new();
    let (source, version) = kept.change(|source| {
        changes = apply_all(call, &request, &kept, source)?;
        if !kept.exists() {
            kept.hold_maps()?;
        }
        Ok(and_list_within(3, &changes))
    })?;

    let (files, file) = CampaignFiles::of(call.workspace, kept.name())?;
    let findings = Campaign::read(&file, &files).err().map(|error| error.diagnostics().to_vec());
    Ok(Reply::new(Edited {
        ok: true,
        campaign: kept.name().to_owned(),
        version,
        changes,
        missions: mission_list(&source),
        findings: findings.unwrap_or_default(),
        next: format!("The maps are as they were until sc_build_campaign with campaign: {:?}.", kept.name()),
    }))
}

/// Gives a few words on each change.
fn apply_all(call: &Call, request: &Request, kept: &KeptCampaign<'_>, source: &mut SourceFiles) -> Result<Vec<String>> {
    if let Some(expected) = request.expected_version.filter(|expected| *expected != kept.version_of(source)) {
        let message = format!("the source is at version {}, not {expected}; read it again", kept.version_of(source));
        return Err(Error::new(ErrorKind::Conflict, message).at("expected_version"));
    }
    let mut changes = Vec::new();
    if let Some(number) = request.restore {
        // Files that were added since then stay. Nothing that the earlier version lists refers to them.
        for (name, text) in kept.version(number).at("restore")?.0.iter() {
            source.set(name, text).map_err(Error::invalid)?;
        }
        changes.push(format!("restored version {number}"));
    } else if !kept.exists() {
        return Err(Error::not_found("its campaign.toml is gone; restore brings a version back").at("campaign"));
    }
    let before = source.clone();
    for (index, change) in request.edits.iter().enumerate() {
        call.check_cancelled()?;
        changes.push(apply(change, source).at(format!("edits[{index}]"))?);
    }
    match source.broken_since(&before) {
        Some(error) => {
            Err(Error::invalid(format!("nothing was changed, since the edits would break the file: {error}")))
        }
        None => Ok(changes),
    }
}

impl From<EditError> for Error {
    fn from(error: EditError) -> Self {
        Self::invalid(error)
    }
}

fn apply(change: &Change, source: &mut SourceFiles) -> Result<String> {
    let scopes = [change.mission.is_some(), change.file.is_some(), change.language.is_some()];
    if scopes.iter().filter(|is_given| **is_given).count() > 1 {
        return Err(Error::invalid("give only one of mission, file and language"));
    }
    let new = || change.new.as_deref().ok_or_else(|| Error::invalid("give the new text").at("new"));
    let language = change.language.as_deref().map(campaigns::language).transpose()?;
    let file = language.as_ref().map(|language| language.table_file()).or(change.file.clone());

    if let Some(old) = &change.old {
        let new = match change.op {
            Some(Operation::Remove) => "",
            Some(Operation::Add) => return Err(Error::invalid("to add text, repeat old within new, with no op")),
            Some(Operation::Replace) | None => new()?,
        };
        let scope = match (&change.mission, &file) {
            (Some(mission), _) => Scope::Mission(source.find_mission(mission)?),
            (None, Some(file)) => Scope::File(file),
            (None, None) => Scope::Everywhere,
        };
        let (file, line) = source.replace_text(scope, old, new)?;
        return Ok(format!("changed {file}:{line}"));
    }
    let Some(file) = file else { return change_mission(change, source) };
    if matches!(change.op, Some(Operation::Remove)) {
        return Err(Error::invalid(
            "only a mission can be removed; a file that the campaign does not name is not read",
        ));
    }
    match language {
        Some(language) => source.add_translations(&language, new()?)?,
        None => source.set(&file, new()?)?,
    }
    Ok(format!("wrote {file}"))
}

fn change_mission(change: &Change, source: &mut SourceFiles) -> Result<String> {
    let count = source.missions().len();
    let is_adding = matches!(change.op, Some(Operation::Add));
    let index = match &change.mission {
        // A mission that is to be the last has a number that none has yet.
        Some(mission) if is_adding && mission.trim().parse() == Ok(count + 1) => None,
        Some(mission) => Some(source.find_mission(mission).map_err(Error::from).at("mission")?),
        None => None,
    };
    let new = change.new.as_deref().filter(|new| !new.trim().is_empty());
    match (change.op, index, new) {
        (Some(Operation::Add), _, Some(text)) => {
            source.add_mission(index, text)?;
            Ok(format!("added mission {}", index.unwrap_or(count) + 1))
        }
        (Some(Operation::Replace) | None, Some(index), Some(text)) => {
            source.replace_mission(index, text)?;
            Ok(format!("replaced mission {}", index + 1))
        }
        (Some(Operation::Remove), Some(index), None) => {
            source.remove_mission(index)?;
            Ok(format!("removed mission {}", index + 1))
        }
        _ => Err(Error::invalid(
            "give old and new to change text; op add with new; op replace with mission and new; or op remove with mission",
        )),
    }
}

/// Such as `2: The Envoy (id envoy)`.
pub(super) fn mission_list(source: &SourceFiles) -> Vec<String> {
    let mut list = Vec::new();
    for (number, mission) in (1..).zip(source.missions()) {
        let id = mission.id.map(|id| format!(" (id {id})")).unwrap_or_default();
        list.push(format!("{number}: {}{id}", mission.title.as_deref().unwrap_or("untitled")));
    }
    list
}
