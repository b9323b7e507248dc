//! Building campaigns from the files that a workspace may reach, and keeping their source.

mod files;
mod kept;
mod output;
mod recordings;
pub(crate) mod results;
mod speech;
mod versions;

use std::path::Path;

use serde_json::{Value, json};
use star_edit_campaign::{BuildError, Campaign, Language, Options, SourceFiles};
use star_edit_map::Map;

pub(crate) use self::files::CampaignFiles;
pub(crate) use self::kept::KeptCampaign;
pub(crate) use self::output::{Destination, REPORT_FILE};
use self::results::BuiltCampaign;
pub use self::speech::VoiceCommand;
pub use self::versions::MAX_VERSIONS;
use crate::folder::{Folder, io_error};
use crate::{Context, Error, Reply, Result, Workspace};

/// The name of the file that a campaign's folder is read from.
pub const CAMPAIGN_FILE: &str = star_edit_campaign::CAMPAIGN_FILE;
/// A three-mission campaign to start from.
pub const STARTER_CAMPAIGN: &str = star_edit_campaign::manual::STARTER;

/// What [`Workspace::build_campaign`] is to build, and where to. Start from `default()` and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CampaignJob<'a> {
    /// The folder for the maps and the report; it is made if need be. Without one, nothing is written or spoken.
    pub out: Option<&'a Path>,
    /// A map to build every mission on.
    pub base: Option<&'a Path>,
    /// A level other than `normal`.
    pub difficulty: Option<&'a str>,
    /// The code of a language other than the campaign's own.
    pub language: Option<&'a str>,
    /// Also rates how hard each mission is.
    pub balance: bool,
    /// Also writes the zip for players.
    pub bundle: bool,
    /// Also writes the recording script, beside the campaign.
    pub script: bool,
}

/// What came of [`Workspace::build_campaign`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CampaignResult {
    /// As `sc_build_campaign` gives it. With errors, `ok` is false and no file was touched.
    pub json: Value,
    /// Every finding with its source line, as a compiler prints them.
    pub findings: Vec<String>,
    /// The same as values.
    pub reply: Reply<BuiltCampaign>,
}

/// One build, for a tool or for a verb.
pub(crate) struct Order<'a> {
    pub(crate) files: CampaignFiles<'a>,
    /// Its paths are not looked at.
    pub(crate) job: &'a CampaignJob<'a>,
    pub(crate) base: Option<Map>,
    /// Without one, the campaign is only checked.
    pub(crate) destination: Option<Destination<'a>>,
}

pub(crate) fn language(code: &str) -> Result<Language> {
    code.parse().map_err(|error| Error::invalid(error).at("language"))
}

impl Order<'_> {
    /// Speaks, builds and writes. Faults of the campaign itself are in the result.
    pub(crate) fn run(
        mut self,
        campaign: Result<Campaign, star_edit_campaign::Error>,
        context: &Context,
    ) -> Result<Reply<BuiltCampaign>> {
        let language = self.job.language.map(language).transpose()?;
        let campaign = match campaign {
            Ok(campaign) => campaign,
            Err(error) => return Ok(Reply::new(BuiltCampaign::unreadable(&error))),
        };
        let language = language.unwrap_or_else(|| campaign.language());
        let workspace = self.files.workspace;
        let mut options = Options::default()
            .target(self.files.workspace.config.target)
            .difficulty(self.job.difficulty.unwrap_or("normal"))
            .language(&language)
            .balance(self.job.balance)
            .remember(&workspace.ratings);
        if let Some(base) = &self.base {
            options = options.base(base);
        }
        let lines = match campaign.spoken_lines(&self.files, &options) {
            Ok(lines) => lines,
            Err(BuildError::Translation(error)) => return Ok(Reply::new(BuiltCampaign::unreadable(&error))),
            Err(error) => return Err(error.into()),
        };

        let missions = campaign.mission_titles().len() * if self.job.balance { 2 } else { 1 };
        let mut studio = recordings::Studio::new(&campaign, &language, &lines);
        studio.pick_up(&mut self.files);
        if self.destination.is_some() {
            studio.speak(&mut self.files, missions, context)?;
        }
        let spoken = studio.summary.spoken;
        let progress = |done: usize, title: &str| {
            context.report((spoken + done) as u64, Some((spoken + missions) as u64), title);
        };
        let cancelled = || context.is_cancelled();
        let hurried = || context.is_out_of_time();
        let options = options.on_progress(&progress).cancel_when(&cancelled).stop_rating_when(&hurried);
        let build = campaign.build(&self.files, &options)?;

        let mut reply = Reply::new(BuiltCampaign::new(&build));
        if let Some(destination) = self.destination.filter(|_| reply.result.ok) {
            let is_translated = language != campaign.language();
            output::write(&build, is_translated, &self.files, &destination, self.job.bundle, &mut reply)?;
            if self.job.script {
                reply.result.script = Some(studio.write_script(&self.files, &build)?);
            }
        }
        studio.report(&mut reply);
        Ok(reply)
    }
}

impl Workspace {
    /// Builds the campaign in a file or folder, replacing the output of an earlier build only if it succeeds.
    /// For a workspace made with [`Config::for_paths`](crate::Config::for_paths).
    ///
    /// # Errors
    /// If a file cannot be read or written, or the speech program fails. Faults of the campaign itself are in the result.
    pub fn build_campaign(&self, campaign: &Path, job: &CampaignJob<'_>, context: &Context) -> Result<CampaignResult> {
        let (files, name) = self.campaign_at(campaign)?;
        let campaign = Campaign::read(&name, &files);
        let base = match job.base {
            Some(path) => Some(files.open_base(&self.files.find(&self.name_of(path))?)?),
            None => None,
        };
        let reply = Order { files, job, base, destination: job.out.map(Destination::Path) }.run(campaign, context)?;
        let findings = reply.result.all_findings().into_iter().map(|finding| finding.render()).collect();
        Ok(CampaignResult { json: json!(reply), findings, reply })
    }

    /// Writes the table of a campaign's texts for the language with that code beside it, or adds the entries that the
    /// table there lacks. Gives its path. For a workspace made with [`Config::for_paths`](crate::Config::for_paths).
    ///
    /// # Errors
    /// If the campaign does not compile, or a file cannot be read or written.
    pub fn export_texts(&self, campaign: &Path, language: &str) -> Result<std::path::PathBuf> {
        let language = self::language(language)?;
        let (files, name) = self.campaign_at(campaign)?;
        let campaign = Campaign::read(&name, &files).map_err(BuildError::Mission)?;
        let table = campaign.texts(&files, &Options::default().language(&language))?;

        let file = language.table_file();
        let entry = files.folder.find_relative(&file).or_else(|_| files.folder.output(&file))?;
        let mut source = SourceFiles::default();
        if entry.exists() {
            source.set(&file, &entry.decode_text(files.code_page)?.text).map_err(Error::invalid)?;
        }
        source.add_translations(&language, &table).map_err(Error::invalid)?;
        let (_, merged) = source.find(&file).map_err(Error::invalid)?;
        self.files.write(&entry, merged.as_bytes(), true)?;
        Ok(entry.path())
    }

    fn campaign_at(&self, path: &Path) -> Result<(CampaignFiles<'_>, String)> {
        if !self.files.names_are_paths() {
            return Err(Error::invalid("this workspace is confined to a maps folder; call sc_build_campaign"));
        }
        CampaignFiles::of(self, &self.name_of(path))
    }

    /// The folder at a path that the user gave, made if need be.
    fn make_folder(&self, path: &Path) -> Result<Folder> {
        self.check_may_change()?;
        std::fs::create_dir_all(path).map_err(|error| io_error("make", &self.name_of(path), &error))?;
        Folder::open(path)
    }
}
