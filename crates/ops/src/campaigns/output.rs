//! Writing a build's maps, report and zip, and minding the files that they replace.

use std::collections::BTreeSet;
use std::path::Path;

use star_edit_campaign::Build;

use super::results::BuiltCampaign;
use super::{CampaignFiles, KeptCampaign};
use crate::folder::{Entry, Folder, MAX_FILE_BYTES};
use crate::{Error, ErrorKind, Reply, Result, Workspace, resources};

pub(crate) const REPORT_FILE: &str = "campaign-report.html";

/// The report ends in a comment that begins so, and lists the checksums of the maps that builds wrote beside it. That is
/// how the next build tells a map that was edited, wherever the folder has been copied to.
const CHECKSUMS: &str = "\n<!-- Star-Edit maps, format 1:";

/// Where a build goes.
pub(crate) enum Destination<'a> {
    /// The maps folder itself.
    MapsFolder { overwrite: bool },
    /// The campaign's folder, or the subfolder for a language or a difficulty.
    Kept(&'a KeptCampaign<'a>),
    /// A folder that the user of a terminal chose.
    Path(&'a Path),
}

/// The folder that a build is written to.
struct Shelf<'a> {
    workspace: &'a Workspace,
    /// The folder that names count from.
    root: Folder,
    folder: Folder,
    /// `None` if a build was here that left no checksums.
    built: Option<BTreeSet<u32>>,
}

pub(super) fn write(
    build: &Build,
    is_translated: bool,
    files: &CampaignFiles<'_>,
    destination: &Destination<'_>,
    wants_bundle: bool,
    reply: &mut Reply<BuiltCampaign>,
) -> Result<()> {
    let workspace = files.workspace;
    let edition = edition(build, is_translated);
    let shelf = Shelf::open(workspace, destination, edition.as_deref())?;
    let overwrite = !matches!(destination, Destination::MapsFolder { overwrite: false });

    let mut maps = Vec::new();
    for (name, bytes) in build.files().unwrap_or_default() {
        maps.push((shelf.place(name)?, bytes));
    }
    let report = shelf.place(REPORT_FILE)?;
    let bundle = shelf.bundle(build, destination, edition.as_deref(), wants_bundle)?;
    let entries = maps.iter().map(|(entry, _)| entry).chain([&report]).chain(bundle.iter().map(|(entry, _)| entry));
    for entry in entries {
        check_replaceable(entry, files, overwrite)?;
    }

    let plan = shelf.compare(&maps)?;
    let checksums: String = plan.checksums.iter().map(|checksum| format!(" {checksum:08x}")).collect();
    let page = format!("{}{CHECKSUMS}{checksums} -->\n", build.report());
    // The order is that of the renames. Whenever a kill comes, no edited map is lost and every built one is listed.
    let mut writes: Vec<(Entry, &[u8])> = Vec::new();
    writes.extend(plan.edited.iter().map(|edited| (edited.copy.clone(), edited.bytes.as_slice())));
    writes.push((report.clone(), page.as_bytes()));
    writes.extend(plan.changed.iter().map(|&index| maps[index].clone()));
    writes.extend(bundle.iter().map(|(entry, bytes)| (entry.clone(), bytes.as_slice())));
    workspace.files.write_all(&writes, overwrite)?;

    reply.add_notes(plan.edited.iter().map(EditedMap::note));
    reply.add_notes(maps.iter().filter_map(|(entry, _)| shelf.drop_working_copy(entry)).collect::<Vec<_>>());
    reply.add_notes(shelf.leftovers(maps.len(), matches!(destination, Destination::Kept(_)), files));

    let result = &mut reply.result;
    for (mission, (entry, _)) in result.missions.iter_mut().zip(&maps) {
        mission.file = entry.label().to_owned();
    }
    result.written = true;
    result.folder = Some(shelf.folder.path().to_string_lossy().into_owned());
    result.report = Some(report.path().to_string_lossy().into_owned());
    result.bundle = bundle.as_ref().map(|(entry, _)| entry.label().to_owned());
    if !workspace.files.names_are_paths() {
        result.resources.push(resources::address("reports", report.label()));
        result.resources.extend(result.bundle.as_ref().map(|name| resources::address("bundles", name)));
    }
    Ok(())
}

/// Such as `hard`, `de` or `de-hard`. The normal level in the campaign's own language has no name.
fn edition(build: &Build, is_translated: bool) -> Option<String> {
    let mut parts = Vec::new();
    if is_translated {
        parts.push(build.language.to_string());
    }
    if !build.difficulty.eq_ignore_ascii_case("normal") {
        parts.push(build.difficulty.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "-"));
    }
    if parts.is_empty() { None } else { Some(parts.join("-")) }
}

fn check_replaceable(entry: &Entry, files: &CampaignFiles<'_>, overwrite: bool) -> Result<()> {
    let name = entry.label();
    if files.is_base(entry) {
        return Err(Error::invalid(format!(
            "the base map {name:?} would be replaced by a mission; give it another name"
        )));
    }
    if entry.exists() && !overwrite {
        let message = format!(
            "{name:?} exists already. Give name, so that this campaign gets a folder of its own, or set overwrite to \
             true to replace the earlier build"
        );
        return Err(Error::new(ErrorKind::AlreadyExists, message));
    }
    Ok(())
}

/// How the new maps stand to the files that have their names.
#[derive(Default)]
struct Comparison {
    /// The indices of the maps that have to be written.
    changed: Vec<usize>,
    edited: Vec<EditedMap>,
    /// Of the new maps, and of the built ones that they replace.
    checksums: BTreeSet<u32>,
}

/// A file that no build wrote as it is.
struct EditedMap {
    name: String,
    copy: Entry,
    bytes: Vec<u8>,
}

impl EditedMap {
    fn note(&self) -> String {
        format!(
            "{:?} had been edited by hand, and this build replaced it. The edited map is kept as {:?}. Put such \
             changes into the campaign's source, so that they last.",
            self.name,
            self.copy.label()
        )
    }
}

impl<'a> Shelf<'a> {
    fn open(workspace: &'a Workspace, destination: &Destination<'_>, edition: Option<&str>) -> Result<Self> {
        let root = match destination {
            Destination::Path(path) => workspace.make_folder(path)?,
            Destination::MapsFolder { .. } | Destination::Kept(_) => workspace.files.maps()?,
        };
        let folder = match (destination, edition) {
            (Destination::Kept(kept), Some(edition)) => kept.folder()?.make_subfolder(edition)?,
            (Destination::Kept(kept), None) => kept.folder()?,
            _ => root.clone(),
        };
        let built = match folder.find(REPORT_FILE) {
            Ok(report) => report.read(MAX_FILE_BYTES).ok().and_then(|page| checksums_in(&page)),
            Err(_) => Some(BTreeSet::new()),
        };
        Ok(Self { workspace, root, folder, built })
    }

    fn place(&self, name: &str) -> Result<Entry> {
        Ok(self.root.adopt(self.folder.output(name)?))
    }

    /// The zip, if it was asked for. A kept campaign's is also renewed unasked, so that no old one is passed on.
    fn bundle(
        &self,
        build: &Build,
        destination: &Destination<'_>,
        edition: Option<&str>,
        is_wanted: bool,
    ) -> Result<Option<(Entry, Vec<u8>)>> {
        let with_edition = |name: &str| edition.map_or(name.to_owned(), |edition| format!("{name}-{edition}"));
        let (file, inner_folder) = match destination {
            Destination::Kept(kept) => (with_edition(kept.name()), with_edition(kept.name())),
            _ => ("campaign".to_owned(), with_edition(&build.title)),
        };
        let file = format!("{file}.zip");
        let is_outdated = matches!(destination, Destination::Kept(_)) && self.folder.find(&file).is_ok();
        if !is_wanted && !is_outdated {
            return Ok(None);
        }
        let bytes = build.bundle(&inner_folder).map_err(|error| Error::new(ErrorKind::Internal, error))?;
        Ok(Some((self.place(&file)?, bytes)))
    }

    fn was_built(&self, bytes: &[u8]) -> bool {
        self.built.as_ref().is_none_or(|built| built.contains(&crc32fast::hash(bytes)))
    }

    fn compare(&self, maps: &[(Entry, &[u8])]) -> Result<Comparison> {
        let mut comparison = Comparison::default();
        for (index, (entry, new)) in maps.iter().enumerate() {
            comparison.checksums.insert(crc32fast::hash(new));
            let old = if entry.exists() { Some(entry.read(MAX_FILE_BYTES)?) } else { None };
            match old {
                Some(old) if old == *new => continue,
                Some(old) if self.was_built(&old) => _ = comparison.checksums.insert(crc32fast::hash(&old)),
                Some(bytes) => {
                    let copy = self.place_for_edited(index)?;
                    comparison.edited.push(EditedMap { name: entry.label().to_owned(), copy, bytes });
                }
                None => {}
            }
            comparison.changed.push(index);
        }
        Ok(comparison)
    }

    fn place_for_edited(&self, index: usize) -> Result<Entry> {
        let mut entry = self.place(&format!("mission{:02}-edited.scx", index + 1))?;
        let mut number = 1;
        while entry.exists() {
            number += 1;
            entry = self.place(&format!("mission{:02}-edited-{number}.scx", index + 1))?;
        }
        Ok(entry)
    }

    /// Makes every tool show the map as it was built. Gives a note if that sets unsaved edits aside.
    fn drop_working_copy(&self, entry: &Entry) -> Option<String> {
        if !self.workspace.keeps_drafts() {
            return None;
        }
        let had_edits = self.workspace.lock_map(entry, |copy| {
            let had_edits = copy.is_edited();
            copy.forget(entry, self.workspace);
            Ok(had_edits)
        });
        (had_edits == Ok(true)).then(|| {
            format!(
                "{:?} was open with edits, and now shows the new build. sc_undo with restore_draft: true brings unsaved \
                 edits back.",
                entry.label()
            )
        })
    }

    /// Tells of the maps that a longer campaign left. In a campaign's own folder, those that nobody edited are removed.
    fn leftovers(&self, missions: usize, may_remove: bool, files: &CampaignFiles<'_>) -> Vec<String> {
        let mut notes = Vec::new();
        for number in missions + 1.. {
            let Ok(entry) = self.folder.find(&format!("mission{number:02}.scx")) else { break };
            let entry = self.root.adopt(entry);
            let is_ours = self.built.is_some() && entry.read(MAX_FILE_BYTES).is_ok_and(|bytes| self.was_built(&bytes));
            if may_remove && is_ours && !files.is_base(&entry) && entry.remove().is_ok() {
                self.drop_working_copy(&entry);
            } else {
                notes.push(format!("{} is left from an earlier build and is no part of this campaign.", entry.label()));
            }
        }
        notes
    }
}

fn checksums_in(page: &[u8]) -> Option<BTreeSet<u32>> {
    let (_, list) = str::from_utf8(page).ok()?.rsplit_once(CHECKSUMS)?;
    Some(list.split_whitespace().filter_map(|word| u32::from_str_radix(word, 16).ok()).collect())
}
