//! What a running tool may do: read a map, edit one, reach files, report progress.

use std::ops::{Deref, DerefMut};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use star_edit_map::{Editor, Map};
use star_edit_terrain::Terrain;

use crate::config::Audience;
use crate::folder::{Entry, Files, MAX_FILE_BYTES};
use crate::maps::{Change, ChangeKind, Loaded, Step, WorkingCopy, open_map};
use crate::warnings;
use crate::{Answer, Context, Error, ErrorKind, Output, Reply, Result, Warning, Workspace};

/// One call of a tool. It is `Sync`, so a tool may share it among threads.
#[derive(Debug)]
pub(crate) struct Call<'a> {
    pub(crate) workspace: &'a Workspace,
    tool: &'static str,
    context: &'a Context,
    /// How the first map that the call used stands, for the end of its result.
    standing: Mutex<Option<Standing>>,
}

#[derive(Debug)]
struct Standing {
    map: PathBuf,
    revision: u64,
    conflict: bool,
    waiting_drafts: usize,
}

/// A map as it was when it was opened. It holds no lock, so a long look at it keeps nobody waiting.
#[derive(Clone, Debug)]
pub(crate) struct OpenMap {
    entry: Entry,
    map: Arc<Map>,
    terrain: Arc<OnceLock<Terrain>>,
}

impl OpenMap {
    pub(crate) fn new(entry: &Entry, loaded: &Loaded) -> Self {
        Self { entry: entry.clone(), map: Arc::clone(&loaded.map), terrain: Arc::clone(&loaded.terrain) }
    }

    /// The name as results show it.
    pub(crate) fn name(&self) -> &str {
        self.entry.label()
    }

    /// Analysed on first use, and kept until an edit changes the ground or what stands on it.
    pub(crate) fn terrain(&self) -> &Terrain {
        self.terrain.get_or_init(|| Terrain::new(self.map.scenario()))
    }

    /// The map as its file has it now, without unsaved edits.
    pub(crate) fn saved(&self) -> Result<Map> {
        open_map(&self.entry, self.entry.read(MAX_FILE_BYTES)?)
    }
}

impl Deref for OpenMap {
    type Target = Map;

    fn deref(&self) -> &Map {
        &self.map
    }
}

/// An edit under way.
pub(crate) struct Edit<'e, 'm> {
    editor: &'e mut Editor<'m>,
    name: &'e str,
    terrain: &'e OnceLock<Terrain>,
    warnings: Vec<Warning>,
}

impl<'e> Edit<'e, '_> {
    /// The map's name as results show it.
    pub(crate) fn name(&self) -> &'e str {
        self.name
    }

    /// Adds a warning to the result, before those that lint has about the edit.
    pub(crate) fn warn(&mut self, warning: Warning) {
        self.warnings.push(warning);
    }

    /// The terrain before this edit. Ask for it before changing units; it does not borrow the editor.
    pub(crate) fn terrain(&self) -> &'e Terrain {
        self.terrain.get_or_init(|| Terrain::new(self.editor.scenario()))
    }
}

impl<'m> Deref for Edit<'_, 'm> {
    type Target = Editor<'m>;

    fn deref(&self) -> &Editor<'m> {
        self.editor
    }
}

impl DerefMut for Edit<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.editor
    }
}

impl<'a> Call<'a> {
    pub(crate) fn new(workspace: &'a Workspace, tool: &'static str, context: &'a Context) -> Self {
        Self { workspace, tool, context, standing: Mutex::new(None) }
    }

    pub(crate) fn files(&self) -> &'a Files {
        &self.workspace.files
    }

    pub(crate) fn audience(&self) -> Audience {
        self.workspace.config.audience
    }

    pub(crate) fn context(&self) -> &'a Context {
        self.context
    }

    pub(crate) fn progress(&self, done: u64, total: Option<u64>, message: &str) {
        self.context.report(done, total, message);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.context.is_cancelled()
    }

    /// Fails once the caller has withdrawn the call.
    pub(crate) fn check_cancelled(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::new(ErrorKind::Cancelled, "the call was cancelled")) } else { Ok(()) }
    }

    /// Runs the whole of a tool's work, so that a panic or a huge message costs no more than this call.
    pub(crate) fn guard<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.check_cancelled()?;
        Error::catch_panic(work)?.map_err(Error::abridged)
    }

    /// The working copy of a map, to read.
    pub(crate) fn open(&self, name: &str) -> Result<OpenMap> {
        self.with_map(name, None, |entry, copy| Ok(OpenMap::new(entry, copy.loaded())))
    }

    /// As [`open`](Self::open), for a long call that needs no other map or file. Later calls then run beside it.
    pub(crate) fn open_for_long(&self, name: &str) -> Result<OpenMap> {
        let map = self.open(name)?;
        self.context.release();
        Ok(map)
    }

    /// Runs `change` as one step of undo, whole or not at all, and has it in the draft before returning.
    ///
    /// The reply has what `change` returns, the editor's notes, the warnings given to [`Edit::warn`], and lint's.
    /// Other maps must be opened before, not inside `change`.
    pub(crate) fn edit<T>(
        &self,
        name: &str,
        expected_revision: Option<u64>,
        change: impl FnOnce(&mut Edit<'_, '_>) -> Result<T>,
    ) -> Result<Reply<T>> {
        self.with_map(name, expected_revision, |entry, copy| {
            let loaded = copy.loaded();
            let terrain = &loaded.terrain;
            let was_analysed = terrain.get().is_some();
            let edited = Arc::make_mut(&mut loaded.map).try_edit(|editor| {
                let mut edit = Edit { editor, name: entry.label(), terrain, warnings: Vec::new() };
                let mut reply = Reply::new(Error::catch_panic(|| change(&mut edit))??);
                self.check_cancelled()?;
                reply.add_warnings(edit.warnings);
                Ok::<_, Error>(reply)
            });
            // An analysis made halfway through an edit that was rolled back describes no map.
            if edited.is_err() && !was_analysed {
                loaded.terrain = Arc::default();
            }
            let edited = edited?;

            let mut reply = edited.value;
            reply.add_notes(edited.notes);
            if !edited.patch.is_empty() {
                let steps = vec![Step { tool: self.tool.to_owned(), patch: edited.patch }];
                copy.commit(entry, Change { kind: ChangeKind::Edit, steps }, self.workspace)?;
                let loaded = copy.loaded();
                let map = OpenMap::new(entry, loaded);
                let patch = loaded.history.latest().expect("the last edit can always be undone");
                // The edit stands, so it must be acknowledged whatever lint does.
                if let Err(error) = Error::catch_panic(|| warnings::add(&mut reply, &map, patch)) {
                    reply.note(format!("The edit was made but not checked: {error}"));
                }
            }
            Ok(reply)
        })
    }

    /// Runs `work` on a map's up-to-date working copy while no other call uses it.
    pub(crate) fn with_map<T>(
        &self,
        name: &str,
        expected_revision: Option<u64>,
        work: impl FnOnce(&Entry, &mut WorkingCopy) -> Result<T>,
    ) -> Result<T> {
        let entry = self.workspace.find_map(name)?;
        self.lock_map(&entry, |copy| {
            copy.refresh(&entry, self.workspace).map_err(|error| match error.kind() {
                // Looking again gives the message that lists the maps there are.
                ErrorKind::NotFound => self.files().find(name).err().unwrap_or(error),
                _ => error,
            })?;
            copy.check_revision(expected_revision)?;
            work(&entry, copy)
        })
    }

    /// [`Workspace::lock_map`] for the map that the result is about.
    pub(crate) fn lock_map<T>(&self, entry: &Entry, work: impl FnOnce(&mut WorkingCopy) -> Result<T>) -> Result<T> {
        self.workspace.lock_map(entry, |copy| {
            let result = work(copy)?;
            let WorkingCopy { revision, conflict, waiting_drafts, .. } = *copy;
            let mut standing = self.standing.lock().unwrap_or_else(PoisonError::into_inner);
            let map = entry.path();
            if standing.as_ref().is_none_or(|first| first.map == map) {
                *standing = Some(Standing { map, revision, conflict, waiting_drafts });
            }
            Ok(result)
        })
    }

    /// Ends a result with the map's revision and with what the caller should know about its file.
    pub(crate) fn finish(self, mut answer: Answer) -> Answer {
        if self.audience() == Audience::Terminal {
            return answer;
        }
        let Some(standing) = self.standing.into_inner().unwrap_or_else(PoisonError::into_inner) else { return answer };
        let mut notices = Vec::new();
        if standing.conflict {
            let notice = "The map's file changed on disk after these edits began. Save them under another name, \
                          or drop them and load the new file with sc_reset_map.";
            notices.push(("conflict", notice.to_owned()));
        }
        if standing.waiting_drafts > 0 {
            let mut notice = "Unsaved earlier edits exist as a draft. sc_undo with restore_draft: true brings them \
                              back; sc_reset_map turns them down."
                .to_owned();
            if standing.waiting_drafts > 1 {
                notice +=
                    &format!(" There are {} drafts; steps picks one, 1 being the newest.", standing.waiting_drafts);
            }
            notices.push(("draft", notice));
        }
        match &mut answer.output {
            Output::Json(result) => {
                result["revision"] = standing.revision.into();
                for (key, notice) in notices {
                    result[key] = notice.into();
                }
            }
            Output::Image { caption, .. } => {
                for (_, notice) in notices {
                    caption.extend(["\n", &notice]);
                }
            }
        }
        answer
    }
}
