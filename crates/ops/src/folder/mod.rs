//! The maps folder, and any other file that a call reads or writes.
//!
//! Each access here goes through a directory handle that no name and no symbolic link can lead out of. The drafts are
//! kept through the same handles. Only paths that a person gave at a terminal, such as a folder to pack or to build
//! into, are also reached without one.

mod backups;
mod campaigns;
mod dir;
mod files;
pub(crate) mod names;
mod text;
mod write;

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use star_edit_chk::dialect::{abridge, nearest_by_spelling};

pub use self::backups::MAX_BACKUPS;
pub(crate) use self::dir::Dir;
pub(crate) use self::files::Files;
pub use self::files::{read_file, write_file};
pub use self::text::{DecodedText, MAX_TEXT_FILE_BYTES, decode_text, read_text};
pub(crate) use self::write::{Written, write_all};
use crate::{Error, ErrorKind, Result};

/// The largest map or sound file that is read.
pub const MAX_FILE_BYTES: usize = 512 << 20;

/// The subfolder of the maps folder that holds drafts and backups.
const STATE_DIR: &str = ".star-edit";

/// How many of the files that do exist an error names.
const NAMES_IN_ERROR: usize = 30;

/// An open directory.
#[derive(Clone, Debug)]
pub(crate) struct Folder {
    dir: Arc<Dir>,
    path: PathBuf,
}

impl Folder {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let dir = Dir::at(path);
        let dir = dir.map_err(|error| io_error("open the folder", &names::label(path.as_os_str()), &error))?;
        Ok(Self { dir: Arc::new(dir), path: path.to_owned() })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// The map files in the folder at `path`, of which a missing folder has none.
    pub(crate) fn maps_in(path: &Path) -> Result<Vec<Entry>> {
        match Self::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            folder => {
                let folder = folder?;
                folder.check_listing()?;
                Ok(folder.files(|name| names::map_extension(name).is_some()))
            }
        }
    }

    /// Fails if the system refuses to list the folder, which [`entries`](Self::entries) shows as empty.
    fn check_listing(&self) -> Result<()> {
        self.dir.names().map_err(|error| io_error("list the folder", &names::label(self.path.as_os_str()), &error))?;
        Ok(())
    }

    fn entry(&self, name: impl Into<OsString>) -> Entry {
        let name = name.into();
        Entry { folder: self.clone(), label: names::label(&name), name }
    }

    fn entries(&self) -> impl Iterator<Item = Entry> {
        self.dir.names().into_iter().flatten().map(|name| self.entry(name))
    }

    /// The files whose names are `wanted`, sorted by code point.
    pub(crate) fn files(&self, wanted: impl Fn(&str) -> bool) -> Vec<Entry> {
        let mut files: Vec<_> = self.entries().filter(|entry| wanted(&entry.label) && entry.stamp().is_ok()).collect();
        sort_by_label(&mut files);
        files
    }

    /// The file or subfolder of exactly that name, any path before it dropped.
    ///
    /// The listing decides, not the system, so that case matters everywhere and one file never has two working copies.
    pub(crate) fn find(&self, name: &str) -> Result<Entry> {
        let bare = names::last_component(name);
        let with_backslashes = name.rsplit('/').next().unwrap_or(name);
        let found = self.entries().filter(|entry| entry.label == bare || entry.label == with_backslashes);
        let exact = found.max_by_key(|entry| entry.label.len());
        let composed_otherwise = || self.entries().find(|entry| names::same_letters(&entry.label, bare));
        exact.or_else(composed_otherwise).ok_or_else(|| self.missing(bare))
    }

    /// Follows a relative path as a text file gives it: with either separator, and in any case if that is unambiguous.
    pub(crate) fn find_relative(&self, path: &str) -> Result<Entry> {
        let mut entry: Option<Entry> = None;
        for part in path.split(['/', '\\']).filter(|part| !["", "."].contains(part)) {
            if part == ".." {
                return Err(Error::invalid(format!("{path:?} leads out of its folder; copy the file into it")));
            }
            let folder = entry.map_or_else(|| Ok(self.clone()), |entry| entry.as_folder())?;
            let mut alike: Vec<_> = folder.entries().filter(|e| names::same_but_for_case(&e.label, part)).collect();
            entry = Some(if alike.len() == 1 { alike.remove(0) } else { folder.find(part)? });
        }
        entry.ok_or_else(|| self.missing(path))
    }

    /// Names the files of the same sort that do exist.
    fn missing(&self, name: &str) -> Error {
        if let Err(error) = self.check_listing() {
            return error;
        }
        let is_map = |name: &str| names::map_extension(name).is_some() || names::has_extension(name, "chk");
        let same_sort = |other: &str| !other.starts_with('.') && (!name.contains('.') || is_map(other) == is_map(name));
        let files = self.files(same_sort);
        let labels = || files.iter().map(Entry::label);
        let mut message = format!("there is no {:?} in {}", abridge(name, 100), self.path.display());
        // A name without an extension is compared with the names without theirs.
        let spellings = labels().map(|label| match label.rsplit_once('.') {
            Some((stem, _)) if !name.contains('.') => (stem, label),
            _ => (label, label),
        });
        if let Some(near) = nearest_by_spelling(name, spellings).first() {
            message += &format!("; did you mean {near:?}?");
        } else {
            message += ".";
        }
        if name.contains(char::is_control) {
            message += " The name holds a control character: in quotes, a backslash begins an escape such as \\t, so \
                        write a path with / instead.";
        }
        message += &format!(" Available: {:?}", labels().take(NAMES_IN_ERROR).collect::<Vec<_>>());
        if files.len() > NAMES_IN_ERROR {
            message += &format!(" and {} more", files.len() - NAMES_IN_ERROR);
        }
        Error::not_found(message)
    }

    /// The place for a file to be written, any path before its name dropped.
    pub(crate) fn output(&self, name: &str) -> Result<Entry> {
        let name = names::last_component(name);
        let alike: Vec<_> = self.entries().filter(|entry| names::same_but_for_case(&entry.label, name)).collect();
        match alike.iter().find(|entry| entry.label == name).or(alike.first()) {
            Some(entry) if names::same_letters(&entry.label, name) => Ok(entry.clone()),
            Some(Entry { label, .. }) => Err(Error::new(
                ErrorKind::AlreadyExists,
                format!(
                    "{label:?} exists, and Windows takes {name:?} for the same file; use that spelling or another name"
                ),
            )),
            None => names::check_portable(name).map(|()| self.entry(name)),
        }
    }

    /// A subfolder of our own state, such as `drafts/a.scx`.
    pub(crate) fn state(&self, path: impl AsRef<Path>, create: bool) -> io::Result<Dir> {
        let path = Path::new(STATE_DIR).join(path);
        match self.dir.open_dir(&path) {
            Err(_) if create => {
                // Elsewhere, the dot at the start of its name hides it.
                #[cfg(windows)]
                dir::try_to_create_hidden(&self.path.join(STATE_DIR));
                self.dir.create_dir_all(&path)?;
                self.dir.open_dir(&path)
            }
            opened => opened,
        }
    }
}

/// A name in a folder. The file need not exist.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    folder: Folder,
    name: OsString,
    label: String,
}

/// What changes when a file is written or replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    pub(crate) len: u64,
    modified: Option<SystemTime>,
    /// The inode and the time of its last change, which a copy that keeps dates cannot keep.
    #[cfg(unix)]
    inode: (u64, i64, i64),
}

impl Entry {
    /// The name as results show it.
    pub(crate) fn label(&self) -> &str {
        &self.label
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.folder.path.join(&self.name)
    }

    pub(crate) fn folder(&self) -> &Folder {
        &self.folder
    }

    /// The subfolder of `kind` that holds our state about this file.
    pub(crate) fn state(&self, kind: &str, create: bool) -> io::Result<Dir> {
        self.folder.state(Path::new(kind).join(&self.name), create)
    }

    /// Whether there are drafts or backups under this name.
    pub(crate) fn has_state(&self) -> bool {
        names::check_portable(&self.label).is_ok()
            && [crate::drafts::DRAFTS, backups::BACKUPS].iter().any(|kind| self.state(kind, false).is_ok())
    }

    pub(crate) fn is_same_file(&self, other: &Self) -> bool {
        self.path().canonicalize().is_ok_and(|path| other.path().canonicalize().is_ok_and(|other| other == path))
    }

    pub(crate) fn is_folder(&self) -> bool {
        self.folder.dir.is_dir(&self.name)
    }

    pub(crate) fn as_folder(&self) -> Result<Folder> {
        let dir = self.folder.dir.open_dir(&self.name).map_err(|error| self.error("open", &error))?;
        Ok(Folder { dir: Arc::new(dir), path: self.path() })
    }

    /// Fails unless this is a plain file: opening a pipe would wait for ever.
    pub(crate) fn stamp(&self) -> Result<Stamp> {
        let metadata = self.folder.dir.metadata(&self.name).map_err(|error| self.error("read", &error))?;
        if !metadata.is_file() {
            let sort = if metadata.is_dir() { "a folder" } else { "a device or pipe" };
            return Err(Error::new(ErrorKind::Unreadable, format!("{:?} is {sort}, not a file", self.label)));
        }
        #[cfg(unix)]
        use cap_std::fs::MetadataExt;
        Ok(Stamp {
            len: metadata.len(),
            modified: metadata.modified().ok().map(|time| time.into_std()),
            #[cfg(unix)]
            inode: (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()),
        })
    }

    /// The file's bytes, unless there are more than `limit`.
    pub(crate) fn read(&self, limit: usize) -> Result<Vec<u8>> {
        let too_large = || {
            let message =
                format!("{:?} is larger than the limit of {} MiB", self.label, limit as f64 / f64::from(1 << 20));
            Error::new(ErrorKind::LimitExceeded, message)
        };
        let len = usize::try_from(self.stamp()?.len).ok().filter(|len| *len <= limit).ok_or_else(too_large)?;
        let mut bytes = Vec::with_capacity(len + 1);
        let file = self.folder.dir.open(&self.name);
        let read = file.and_then(|file| file.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes));
        if read.map_err(|error| self.error("read", &error))? > limit { Err(too_large()) } else { Ok(bytes) }
    }

    fn error(&self, verb: &str, error: &io::Error) -> Error {
        // cap-std's own refusal carries no code of the system's.
        if error.kind() == io::ErrorKind::PermissionDenied && error.raw_os_error().is_none() {
            let message = format!("{:?} is a link that leads out of the folder; copy the file into it", self.label);
            return Error::new(ErrorKind::Io, message);
        }
        io_error(verb, &self.label, error)
    }
}

/// Says what the system refused, in a user's words where we know them.
pub(crate) fn io_error(verb: &str, name: &str, error: &io::Error) -> Error {
    use io::ErrorKind::{FileTooLarge, NotFound, PermissionDenied, QuotaExceeded, ReadOnlyFilesystem, StorageFull};
    let cause = match error.kind() {
        _ if dir::is_in_use(error) => "another program has it open; close that and try again".to_owned(),
        NotFound => "it does not exist".to_owned(),
        StorageFull | QuotaExceeded | FileTooLarge => {
            "there is no room on the disk; free some and try again".to_owned()
        }
        PermissionDenied | ReadOnlyFilesystem => {
            "permission is denied; check that the folder is not read-only and no other program holds the file"
                .to_owned()
        }
        _ => error.to_string(),
    };
    let kind = if error.kind() == NotFound { ErrorKind::NotFound } else { ErrorKind::Io };
    Error::new(kind, format!("cannot {verb} {:?}: {cause}", abridge(name, 300)))
}

/// Waits for the lock on a file of that name, and holds it until the file is dropped or the process ends.
pub(crate) fn lock(dir: &Dir, name: &str) -> io::Result<std::fs::File> {
    let file = dir.open_with(name, cap_std::fs::OpenOptions::new().create(true).read(true).write(true))?.into_std();
    // Some network file systems have no locks, and working without them beats not working.
    _ = file.lock();
    Ok(file)
}

/// A name that no other call, in this process or another, comes up with. Later ones sort after earlier ones.
pub(crate) fn unique_name() -> String {
    use std::sync::atomic::{AtomicU64, Ordering};
    static COUNT: AtomicU64 = AtomicU64::new(0);
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
    format!("{now:016x}-{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed))
}

/// Whether nobody has written to a file for so long that whoever made it is not about to use it.
pub(crate) fn is_stale(dir: &Dir, name: impl AsRef<Path>) -> bool {
    let modified = dir.metadata(name).and_then(|metadata| metadata.modified());
    modified.is_ok_and(|time| time.into_std().elapsed().is_ok_and(|age| age.as_secs() > 600))
}

fn sort_by_label(entries: &mut [Entry]) {
    entries.sort_by(|a, b| a.label.cmp(&b.label));
}
