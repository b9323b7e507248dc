//! A directory handle that also works on a Windows share, and waits for scanners to let go of a file.
//!
//! cap-std opens files relative to the handle. For listing, renaming, linking, making and removing, it asks Windows
//! for the handle's path, and gets that wrong on a network path. There, those go by the path that was opened.

use std::ffi::OsString;
use std::ops::Deref;
use std::path::{Component, Path, PathBuf, Prefix};
use std::time::Duration;
use std::{fs, io};

/// The pauses between tries of something that another program holds up. They add up to about two seconds.
const PAUSES_MS: [u64; 8] = [10, 20, 40, 80, 160, 320, 640, 730];

const ERROR_ACCESS_DENIED: i32 = 5;
const ERROR_SHARING_VIOLATION: i32 = 32;
const ERROR_LOCK_VIOLATION: i32 = 33;

/// An open directory. Files are opened through the handle that it derefs to.
#[derive(Debug)]
pub(crate) struct Dir {
    handle: cap_std::fs::Dir,
    /// Set only on a Windows share.
    network_path: Option<PathBuf>,
}

impl Deref for Dir {
    type Target = cap_std::fs::Dir;

    fn deref(&self) -> &cap_std::fs::Dir {
        &self.handle
    }
}

impl Dir {
    pub(crate) fn at(path: &Path) -> io::Result<Self> {
        let handle = cap_std::fs::Dir::open_ambient_dir(path, cap_std::ambient_authority())?;
        // A mapped drive and a redirected folder show their share only in the canonical path.
        let real = if cfg!(windows) { path.canonicalize().ok() } else { None };
        Ok(Self { handle, network_path: real.filter(|real| is_on_a_share(real)) })
    }

    pub(crate) fn open_dir(&self, path: impl AsRef<Path>) -> io::Result<Self> {
        let handle = self.handle.open_dir(&path)?;
        Ok(Self { handle, network_path: self.network_path.as_ref().map(|root| root.join(path)) })
    }

    /// The names of what it holds, in no order.
    pub(crate) fn names(&self) -> io::Result<Vec<OsString>> {
        match &self.network_path {
            Some(root) => fs::read_dir(root)?.map(|entry| Ok(entry?.file_name())).collect(),
            None => self.handle.entries()?.map(|entry| Ok(entry?.file_name())).collect(),
        }
    }

    pub(crate) fn create_dir_all(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let Some(root) = &self.network_path else { return self.handle.create_dir_all(path) };
        let mut made = PathBuf::new();
        for part in path.as_ref() {
            made.push(part);
            if !self.handle.is_dir(&made) {
                fs::create_dir(self.confined(root, &made)?)?;
            }
        }
        Ok(())
    }

    pub(crate) fn rename(&self, from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
        patiently(may_be_held, || match &self.network_path {
            Some(root) => fs::rename(self.confined(root, &from)?, self.confined(root, &to)?),
            None => self.handle.rename(&from, &self.handle, &to),
        })
    }

    pub(crate) fn hard_link(&self, from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
        match &self.network_path {
            Some(root) => fs::hard_link(self.confined(root, from)?, self.confined(root, to)?),
            None => self.handle.hard_link(from, &self.handle, to),
        }
    }

    /// Gives a file's present contents a second name: as a link, or on a file system without those as a copy.
    pub(crate) fn duplicate(&self, from: impl AsRef<Path>, to: &Path) -> io::Result<()> {
        if self.handle.canonicalize(&from).and_then(|real| self.hard_link(real, to)).is_ok() {
            return Ok(());
        }
        let partial = to.with_extension("part");
        let copy = || {
            io::copy(&mut self.handle.open(&from)?, &mut self.handle.create(&partial)?)?;
            self.rename(&partial, to)
        };
        copy().inspect_err(|_| _ = self.remove_file(&partial))
    }

    pub(crate) fn remove_file(&self, path: impl AsRef<Path>) -> io::Result<()> {
        match &self.network_path {
            Some(root) => fs::remove_file(self.confined(root, path)?),
            None => self.handle.remove_file(path),
        }
    }

    /// The full path of `path`, once the handle has shown that no link leads its folder out of this one.
    fn confined(&self, root: &Path, path: impl AsRef<Path>) -> io::Result<PathBuf> {
        let path = path.as_ref();
        if !path.components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        if let Some(parent) = path.parent().filter(|parent| !parent.as_os_str().is_empty()) {
            self.handle.open_dir(parent)?;
        }
        Ok(root.join(path))
    }
}

/// Makes a hidden folder if it can.
#[cfg(windows)]
pub(super) fn try_to_create_hidden(path: &Path) {
    // Wine makes a file instead, which would be in the way of every other thread. So it is first tried where it does no harm.
    let Ok(trial) = tempfile::tempdir() else { return };
    let sample = trial.path().join("hidden");
    if create_hidden(&sample).is_ok() && sample.is_dir() {
        _ = create_hidden(path);
    }
}

/// The standard library cannot change a folder's attributes afterwards, but Windows makes a folder in place of a file for
/// these flags.
#[cfg(windows)]
fn create_hidden(path: &Path) -> io::Result<()> {
    use std::os::windows::fs::OpenOptionsExt;
    const HIDDEN_DIRECTORY: u32 = 0x2 | 0x10;
    const BACKUP_AND_POSIX_SEMANTICS: u32 = 0x0200_0000 | 0x0100_0000;
    let mut options = fs::OpenOptions::new();
    options.write(true).create_new(true).attributes(HIDDEN_DIRECTORY).custom_flags(BACKUP_AND_POSIX_SEMANTICS);
    options.open(path).map(drop)
}

fn is_on_a_share(path: &Path) -> bool {
    let Some(Component::Prefix(prefix)) = path.components().next() else { return false };
    matches!(prefix.kind(), Prefix::UNC(..) | Prefix::VerbatimUNC(..))
}

/// Whether Windows refused because another program has the file open.
pub(super) fn is_in_use(error: &io::Error) -> bool {
    cfg!(windows) && matches!(error.raw_os_error(), Some(ERROR_SHARING_VIOLATION | ERROR_LOCK_VIOLATION))
}

/// A rename onto a file that is open elsewhere is also refused as if for lack of rights.
fn may_be_held(error: &io::Error) -> bool {
    is_in_use(error) || (cfg!(windows) && error.raw_os_error() == Some(ERROR_ACCESS_DENIED))
}

/// Tries again for a while if the failure `is_passing`. Virus scanners and indexers open each fresh file for a moment.
pub(super) fn patiently<T>(
    is_passing: impl Fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    for pause in PAUSES_MS {
        match attempt() {
            Err(error) if is_passing(&error) => std::thread::sleep(Duration::from_millis(pause)),
            result => return result,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn as_on_a_share(path: &Path) -> Dir {
        Dir { network_path: Some(path.to_owned()), ..Dir::at(path).unwrap() }
    }

    #[test]
    fn a_share_is_listed_and_written_by_its_path() {
        let folder = tempfile::tempdir().unwrap();
        let dir = as_on_a_share(folder.path());
        dir.create_dir_all("kept/old").unwrap();
        dir.write("a.tmp", "map").unwrap();
        dir.rename("a.tmp", "a.scx").unwrap();
        dir.duplicate("a.scx", Path::new("kept/old/1.bak")).unwrap();
        dir.remove_file("a.scx").unwrap();
        assert_eq!(dir.names().unwrap(), ["kept"]);
        assert_eq!(dir.open_dir("kept/old").unwrap().names().unwrap(), ["1.bak"]);
        assert_eq!(fs::read(folder.path().join("kept/old/1.bak")).unwrap(), b"map");
    }

    #[test]
    #[cfg(unix)]
    fn no_name_leads_out_of_a_share() {
        let outer = tempfile::tempdir().unwrap();
        let inner = outer.path().join("maps");
        fs::create_dir(&inner).unwrap();
        fs::write(outer.path().join("other"), "").unwrap();
        std::os::unix::fs::symlink(outer.path(), inner.join("link")).unwrap();
        let dir = as_on_a_share(&inner);
        for path in ["../other", "link/other"] {
            assert!(dir.remove_file(path).is_err() && dir.rename(path, "taken").is_err(), "{path}");
        }
        assert!(dir.create_dir_all("link/new").is_err());
        assert_eq!(fs::read_dir(outer.path()).unwrap().count(), 2);
    }

    #[test]
    fn only_a_passing_failure_is_tried_again() {
        let is_busy = |error: &io::Error| error.kind() == io::ErrorKind::ResourceBusy;
        for (failure, expected) in [(io::ErrorKind::ResourceBusy, Some(3)), (io::ErrorKind::NotFound, None)] {
            let mut tries = 0;
            let result = patiently(is_busy, || {
                tries += 1;
                if tries < 3 { Err(failure.into()) } else { Ok(tries) }
            });
            assert_eq!(result.ok(), expected);
        }
    }
}
