//! Building campaigns from the files that a workspace may reach.

use std::io;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use star_edit_campaign::{Build, BuildError, Campaign, Diagnostic, Mission, Options, Severity};
use star_edit_map::Map;

use crate::folder::{Entry, Folder, MAX_FILE_BYTES, names};
use crate::maps::open_map;
use crate::prelude::*;
use crate::{Context, Workspace};

/// The name of the file that a campaign's folder is read from.
pub const CAMPAIGN_FILE: &str = "campaign.toml";
/// A three-mission campaign to start from.
pub const STARTER_CAMPAIGN: &str = star_edit_campaign::manual::STARTER;

pub(crate) const CAVEAT: &str =
    "Endings are played without combat: this shows that the logic works, not that it is balanced.";
const REPORT_FILE: &str = "campaign-report.html";
/// Up to this many missions, a result says in words how each ending was reached. The report always does.
const MISSIONS_IN_DETAIL: usize = 3;

/// What [`Workspace::build_campaign`] is to build, and where to. Start from `default()` and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CampaignJob<'a> {
    /// The folder for the maps and the report; it is made if need be. Without one, nothing is written.
    pub out: Option<&'a Path>,
    /// A map to build every mission on.
    pub base: Option<&'a Path>,
    /// A level other than `normal`.
    pub difficulty: Option<&'a str>,
}

/// What came of [`Workspace::build_campaign`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CampaignResult {
    /// As `sc_build_campaign` gives it. With errors, `ok` is false and no file was touched.
    pub json: Value,
    /// Every finding with its source line, as a compiler prints them.
    pub findings: Vec<String>,
}

/// The files beside a campaign; then, for maps, the maps folder and the templates.
pub(crate) struct CampaignFiles<'a> {
    workspace: &'a Workspace,
    folder: Folder,
    /// The base maps that were read, which must never be written.
    bases: Mutex<Vec<Entry>>,
}

impl<'a> CampaignFiles<'a> {
    /// For a campaign that is given as text.
    pub(crate) fn in_maps_folder(workspace: &'a Workspace) -> Result<Self> {
        Ok(Self { workspace, folder: workspace.files.maps()?, bases: Mutex::default() })
    }

    /// For the campaign file or folder of that name. Gives the file's name and text too.
    pub(crate) fn of(workspace: &'a Workspace, name: &str) -> Result<(Self, String, String)> {
        let files = &workspace.files;
        let named = if files.names_are_paths() { files.find(name) } else { files.maps()?.find_relative(name) }?;
        let entry = if named.is_folder() { named.as_folder()?.find_relative(CAMPAIGN_FILE)? } else { named };
        let label = names::last_component(entry.label()).to_owned();
        Ok((Self { workspace, folder: entry.folder().clone(), bases: Mutex::default() }, label, entry.read_text()?))
    }

    fn find(&self, name: &str) -> Result<Entry> {
        let files = &self.workspace.files;
        self.folder.find_relative(name).or_else(|missing| {
            // Only at a terminal may a campaign name any path.
            let elsewhere = match files.names_are_paths() {
                true => files.find(&files.name_of(&self.folder.path().join(name.replace('\\', "/")))),
                false => files.maps()?.find_relative(name),
            };
            elsewhere.ok().filter(Entry::exists).ok_or(missing)
        })
    }

    fn base_map(&self, name: &str) -> Result<Map> {
        let files = &self.workspace.files;
        let entry = self.find(name).or_else(|missing| {
            let with_extension =
                ["scx", "scm"].iter().find_map(|extension| self.find(&format!("{name}.{extension}")).ok());
            with_extension.or_else(|| files.templates().ok()?.find_relative(name).ok()).ok_or(missing)
        })?;
        self.bases.lock().unwrap_or_else(PoisonError::into_inner).push(entry.clone());
        // A map of the maps folder is taken with its unsaved edits, as every tool sees it.
        if !files.names_are_paths() && files.find(entry.label()).is_ok_and(|own| own.is_same_file(&entry)) {
            return Ok(Map::clone(&*self.workspace.map(entry.label())?));
        }
        open_map(&entry, entry.read(MAX_FILE_BYTES)?)
    }

    /// Writes the maps and the report, all or none, and completes the result.
    pub(crate) fn write(&self, build: &Build, folder: &Folder, overwrite: bool, result: &mut Value) -> Result<()> {
        let report = build.report();
        let files = build.files().unwrap_or_default().into_iter().chain([(REPORT_FILE, report.as_bytes())]);
        let files = files.map(|(name, bytes)| Ok((folder.output(name)?, bytes))).collect::<Result<Vec<_>>>()?;
        let bases = self.bases.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(base) = bases.iter().find(|base| files.iter().any(|(file, _)| file.is_same_file(base))) {
            return Err(Error::invalid(format!(
                "the base map {:?} would be replaced by a mission; give it another name",
                base.label()
            )));
        }
        self.workspace.files.write_all(&files, overwrite)?;
        result["folder"] = folder.path().to_string_lossy().into();
        result["report"] = folder.path().join(REPORT_FILE).to_string_lossy().into();
        let following = format!("mission{:02}.scx", build.missions.len() + 1);
        if folder.find(&following).is_ok() {
            add_notes(result, [format!("{following} is left from an earlier build and is no part of this campaign.")]);
        }
        Ok(())
    }
}

impl star_edit_campaign::Files for CampaignFiles<'_> {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        self.find(name).and_then(|entry| entry.read(MAX_FILE_BYTES)).map_err(io::Error::other)
    }

    fn open_map(&self, name: &str) -> io::Result<Map> {
        self.base_map(name).map_err(io::Error::other)
    }
}

impl From<BuildError> for Error {
    fn from(error: BuildError) -> Self {
        match error {
            BuildError::Cancelled => Self::new(ErrorKind::Cancelled, error),
            BuildError::UnknownDifficulty { .. } => Self::invalid(error).at("difficulty"),
            BuildError::Mission(error) => refusal(error.diagnostics()),
            _ => Self::invalid(error),
        }
    }
}

/// The errors among some diagnostics, as a tool reports them.
pub(crate) fn refusal<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Error {
    const SHOWN: usize = 12;
    let mut errors: Vec<String> = Vec::new();
    for error in diagnostics.into_iter().filter(|it| it.severity == Severity::Error).map(Diagnostic::to_string) {
        if !errors.contains(&error) {
            errors.push(error);
        }
    }
    let more = errors.len().checked_sub(SHOWN + 1).map(|more| format!("\nand {} more", more + 1)).unwrap_or_default();
    errors.truncate(SHOWN);
    Error::invalid(format!(
        "nothing was changed. Mend these and call again (the format: sc_reference topic campaign):\n{}{more}",
        errors.join("\n")
    ))
}

pub(crate) fn build(
    campaign: &Campaign,
    files: &CampaignFiles<'_>,
    options: Options<'_>,
    context: &Context,
) -> Result<Build> {
    let total = campaign.mission_titles().len() as u64;
    let progress = |done: usize, title: &str| context.report(done as u64, Some(total), title);
    let cancelled = || context.is_cancelled();
    let options = options.target(files.workspace.config.target).on_progress(&progress).cancel_when(&cancelled);
    Ok(campaign.build(files, &options)?)
}

pub(crate) fn describe_mission(mission: &Mission, in_detail: bool) -> Value {
    let endings = mission.endings.iter().map(|ending| {
        let mut entry = json!({"kind": ending.kind, "verdict": ending.verdict, "trigger": ending.trigger, "objective": ending.objective});
        if in_detail {
            entry["steps"] = json!(ending.steps);
        }
        entry
    });
    json!({
        "title": mission.title,
        "archetypes": mission.archetypes,
        "trigger_count": mission.triggers,
        "findings": mission.diagnostics,
        "endings": endings.collect::<Vec<_>>(),
    })
}

pub(crate) fn describe(build: &Build) -> Value {
    let missions = build.missions.iter().map(|mission| {
        let mut entry = describe_mission(mission, build.missions.len() <= MISSIONS_IN_DETAIL);
        entry["file"] = mission.file.as_str().into();
        entry
    });
    json!({
        "ok": build.files().is_some(),
        "title": build.title,
        "difficulty": build.difficulty,
        "errors": build.count(Severity::Error),
        "warnings": build.count(Severity::Warning),
        "missions": missions.collect::<Vec<_>>(),
        "findings": build.diagnostics,
        "caveat": CAVEAT,
    })
}

impl Workspace {
    /// Builds the campaign in a file or folder, replacing the output of an earlier build only if it succeeds.
    /// For a workspace made with [`Config::for_paths`](crate::Config::for_paths).
    ///
    /// # Errors
    /// If a file cannot be read or written. Faults of the campaign itself are in the result.
    pub fn build_campaign(&self, campaign: &Path, job: &CampaignJob<'_>, context: &Context) -> Result<CampaignResult> {
        if !self.files.names_are_paths() {
            return Err(Error::invalid("this workspace is confined to a maps folder; call sc_build_campaign"));
        }
        let (files, name, text) = CampaignFiles::of(self, &self.name_of(campaign))?;
        let campaign = match Campaign::parse(&name, &text, &files) {
            Ok(campaign) => campaign,
            Err(error) => {
                let all = error.diagnostics();
                let json = json!({"ok": false, "errors": all.len(), "warnings": 0, "missions": [], "findings": all});
                return Ok(CampaignResult { json, findings: all.iter().map(Diagnostic::render).collect() });
            }
        };
        let base = job.base.map(|path| self.files.find(&self.name_of(path))).transpose()?;
        let map = base.as_ref().map(|entry| open_map(entry, entry.read(MAX_FILE_BYTES)?)).transpose()?;
        files.bases.lock().unwrap_or_else(PoisonError::into_inner).extend(base);
        let options = map.as_ref().map_or_else(Options::default, |map| Options::default().base(map));
        let build = build(&campaign, &files, options.difficulty(job.difficulty.unwrap_or("normal")), context)?;

        let mut json = describe(&build);
        if let (Some(out), Some(_)) = (job.out, build.files()) {
            if !self.config.read_only {
                std::fs::create_dir_all(out)
                    .map_err(|error| crate::folder::io_error("make", &self.name_of(out), &error))?;
            }
            files.write(&build, &Folder::open(out)?, true, &mut json)?;
        }
        let mut findings: Vec<String> = Vec::new();
        for finding in build.all_diagnostics().map(Diagnostic::render) {
            if !findings.contains(&finding) {
                findings.push(finding);
            }
        }
        Ok(CampaignResult { json, findings })
    }
}
