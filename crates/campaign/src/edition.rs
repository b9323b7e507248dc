//! One difficulty level of a campaign in one language.

use std::sync::Arc;

use rayon::prelude::*;

use crate::campaign::Mission;
use crate::diagnostic::{Diagnostic, Error, Fault, Severity, locate};
use crate::plan::{Level, Plan, Setting};
use crate::source::Span;
use crate::voices::Script;
use crate::wording::{Needs, Phrase, Review, Table, Wording, language_of};
use crate::{BuildError, Campaign, Files, Language, Options, SpokenLine, format};

pub(crate) struct Edition<'a> {
    campaign: &'a Campaign,
    pub level: &'a Level,
    /// Present if another language was asked for than some part is written in.
    table: Option<Arc<Table>>,
}

/// The campaign's own title and description, in the language of an edition.
pub(crate) struct Heading {
    pub title: String,
    pub description: Option<String>,
    pub wording: Wording,
}

impl<'a> Edition<'a> {
    pub(crate) fn new(campaign: &'a Campaign, files: &dyn Files, options: &Options<'_>) -> Result<Self, BuildError> {
        let name = options.difficulty.unwrap_or("normal");
        let level = Level::find(&campaign.levels, name).map_err(|_| BuildError::UnknownDifficulty {
            name: name.to_owned(),
            known: campaign.difficulties().map(String::from).collect(),
        })?;
        let is_foreign = |language: &&Language| {
            let mut missions = campaign.missions.iter().map(|mission| language_of(&campaign.layers(mission)));
            campaign.language() != **language || missions.any(|own| own != **language)
        };
        let table = match options.language.filter(is_foreign) {
            Some(language) => Some(Arc::new(Table::load(language, files).map_err(BuildError::Translation)?)),
            None => None,
        };
        Ok(Self { campaign, level, table })
    }

    pub(crate) fn wording(&self, mission: &Mission) -> Wording {
        Wording::new(&self.campaign.layers(mission), self.table.as_ref())
    }

    pub(crate) fn setting<'w>(&'w self, wording: &'w Wording) -> Setting<'w> {
        Setting { shared: &self.campaign.head.shared, level: self.level, levels: &self.campaign.levels, wording }
    }

    pub(crate) fn heading(&self) -> Heading {
        let head = &self.campaign.head;
        let wording = Wording::new(&self.campaign.own_layers(), self.table.as_ref());
        let title = head.title.as_ref().unwrap_or(&self.campaign.missions[0].keys.title);
        // A read-me has only some of its paragraphs, but another difficulty or a later edit may need the others.
        for &phrase in Phrase::READ_ME {
            wording.phrase(phrase, &[]);
        }
        Heading {
            title: wording.text(title, title.span),
            description: head.description.as_ref().map(|text| wording.text(text, text.span)),
            wording,
        }
    }

    /// What a compiled mission needs of a translator. One table serves all levels, so the others are planned too.
    pub(crate) fn needs(&self, mission: &Mission, wording: Wording) -> Needs {
        if wording.is_translating() {
            for level in &self.campaign.levels {
                // A fault at another level is told when that level is built.
                _ = Plan::new(&mission.keys, Setting { level, ..self.setting(&wording) });
            }
        }
        wording.into_needs()
    }

    fn review(&self, heading: Heading, missions: Vec<Needs>) -> Review<'a> {
        let campaign = self.campaign;
        let language_key = campaign.own_layers().into_iter().find_map(|layer| layer.language.as_ref());
        let mut review = Review::new();
        review.add(
            campaign.title(),
            language_key.map_or(Span::default(), |key| key.span),
            heading.wording.into_needs(),
        );
        for (mission, needs) in campaign.missions.iter().zip(missions) {
            review.add(&mission.keys.title, mission.keys.title.span, needs);
        }
        review
    }

    /// What the player will read in another language than the edition's.
    pub(crate) fn findings(&self, heading: Heading, missions: Vec<Needs>) -> Vec<Diagnostic> {
        let campaign = self.campaign;
        let review = self.review(heading, missions);
        let Some(table) = &self.table else {
            return locate(&campaign.sources, Vec::from_iter(review.lacking_phrases()));
        };
        let mut findings = review.findings(table, &campaign.sources);
        let with_triggers = campaign.missions.iter().filter(|mission| !mission.own_triggers.is_empty());
        let notes = with_triggers.map(|mission| {
            let fault = Fault::new("any text in this mission's own `triggers` is not translated");
            fault
                .help("show it from a `scene` instead")
                .at(mission.keys.title.span)
                .found_by(Severity::Note, "translation")
        });
        findings.extend(locate(&campaign.sources, notes.collect()));
        findings
    }
}

impl Campaign {
    /// The language that it is written in.
    pub fn language(&self) -> Language {
        language_of(&self.own_layers())
    }

    /// The keys that hold for a mission, its own last.
    fn layers<'a>(&'a self, mission: &'a Mission) -> Vec<&'a format::Shared> {
        vec![&self.head.shared, &mission.keys.shared]
    }

    /// Those that hold for the campaign itself. A file with one mission has only that mission's.
    fn own_layers(&self) -> Vec<&format::Shared> {
        match self.missions.as_slice() {
            [only] => self.layers(only),
            _ => vec![&self.head.shared],
        }
    }

    /// The lines that a build with these options will ask [`Files::recording`] for, each once, in the order of the
    /// missions. If a mission's keys have a fault there are none, since the build will fail.
    ///
    /// # Errors
    /// If the difficulty is unknown, or the language's table of texts cannot be read.
    pub fn spoken_lines(&self, files: &dyn Files, options: &Options<'_>) -> Result<Vec<SpokenLine>, BuildError> {
        let edition = Edition::new(self, files, options)?;
        let mut script = Script::new(&self.head.shared);
        for (index, mission) in self.missions.iter().enumerate() {
            let plan = Plan::new(&mission.keys, edition.setting(&edition.wording(mission)));
            let Some(plan) = plan.ok().filter(|plan| plan.faults.is_empty()) else {
                return Ok(Vec::new());
            };
            script.add(index, &plan);
        }
        Ok(script.lines)
    }

    /// The table of all its texts for [`Options::language`], as TOML. It has the translations that the file
    /// [`Language::table_file`] holds already, an empty entry for each that is missing, and the outdated ones last.
    ///
    /// # Errors
    /// If that is the campaign's own language, a mission does not compile, or the file cannot be read.
    pub fn texts(&self, files: &dyn Files, options: &Options<'_>) -> Result<String, BuildError> {
        let edition = Edition::new(self, files, options)?;
        let table = edition.table.as_ref().ok_or_else(|| BuildError::OwnLanguage(self.language()))?;
        let bases = self.base_maps();
        let needs_of = |mission| {
            if options.is_cancelled() {
                return Err(BuildError::Cancelled);
            }
            let wording = edition.wording(mission);
            let compiled = self.job(mission, edition.setting(&wording), files).compile_on(&bases, options);
            compiled.map_err(|problems| Error::new(&self.sources, problems))?;
            Ok(edition.needs(mission, wording))
        };
        let needs: Vec<_> = self.missions.par_iter().map(needs_of).collect();
        Ok(edition.review(edition.heading(), needs.into_iter().collect::<Result<_, _>>()?).export(table))
    }
}
