//! A folder as an archive.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Serialize;
use serde_json::{Value, json};
use star_edit_mpq::{Builder, LISTFILE, Level, MAX_MEMBERS, Storage};

use super::{MAX_UNPACKED_BYTES, candidates, failure, open, paths};
use crate::folder::io_error;
use crate::{Error, ErrorKind, Result, read_file, write_file};

/// What an archive says about itself, which is made anew or would be stale.
const OWN_NAMES: [&str; 3] = [LISTFILE, "(attributes)", "(signature)"];

/// How [`pack`] works.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PackOptions {
    /// An archive whose members are kept, unnamed ones too, unless the folder has a file of their name.
    pub base: Option<PathBuf>,
    /// Whether to take longer for a few percent less.
    pub smallest: bool,
    /// Whether the output may exist already.
    pub overwrite: bool,
}

/// An archive that was made of a folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Packed {
    /// Its path.
    pub archive: String,
    /// Its bytes.
    pub size: usize,
    /// How many files went in.
    pub files: usize,
    /// What did not.
    pub notes: Vec<String>,
}

/// [`Packed::write`] with its result as JSON.
///
/// # Errors
/// The same.
pub fn pack(folder: &Path, output: &Path, options: &PackOptions) -> Result<Value> {
    Ok(json!(Packed::write(folder, output, options)?))
}

impl Packed {
    /// Writes an archive with a member for each file below `folder`, named by its path as [`unpack`](super::unpack) has it.
    ///
    /// # Errors
    /// If a file cannot be read or named, two files would be one member, or the output cannot be written.
    pub fn write(folder: &Path, output: &Path, options: &PackOptions) -> Result<Self> {
        let mut found = Found { files: Vec::new(), notes: Vec::new(), bytes: 0, output: output.canonicalize().ok() };
        found.search(folder, b"")?;
        if found.files.is_empty() {
            return Err(Error::invalid(format_args!("{} has no files to pack", folder.display())));
        }
        let base = options.base.as_ref().map(|path| read_file(path).map(|bytes| (path, bytes))).transpose()?;
        let base = base.as_ref().map(|(path, bytes)| open(path, bytes)).transpose()?;
        let mut builder =
            base.as_ref().map(|base| Builder::from_archive(base, candidates(base, ""))).unwrap_or_default();
        builder.level(if options.smallest { Level::Smallest } else { Level::Fast });

        let mut sources = HashMap::new();
        for (name, path) in &found.files {
            if let Some(twin) = sources.insert(name.to_ascii_uppercase(), path) {
                let (twin, path) = (twin.display(), path.display());
                return Err(Error::invalid(format_args!(
                    "{twin} and {path} would be one member, since archives ignore case; rename one"
                )));
            }
            let contents = read_file(path)?;
            // An unchanged sound stays as the base has it, which may be far smaller.
            if base.as_ref().is_none_or(|base| base.read(name, contents.len()).ok().as_ref() != Some(&contents)) {
                let storage = if contents.starts_with(b"OggS") { Storage::Plain } else { Storage::Compressed };
                builder.add_with(name, contents, storage).map_err(|error| failure(path, &error))?;
            }
        }
        let bytes = builder.build().map_err(|error| failure(output, &error))?;
        write_file(output, &bytes, options.overwrite)?;
        found.notes.extend(builder.dropped().iter().map(ToString::to_string));
        Ok(Self {
            archive: output.to_string_lossy().into_owned(),
            size: bytes.len(),
            files: found.files.len(),
            notes: found.notes,
        })
    }
}

struct Found {
    /// Each member's name and file.
    files: Vec<(Vec<u8>, PathBuf)>,
    notes: Vec<String>,
    bytes: u64,
    /// The archive being replaced, which may lie in the folder.
    output: Option<PathBuf>,
}

impl Found {
    fn search(&mut self, folder: &Path, prefix: &[u8]) -> Result<()> {
        let refused = |error| io_error("read", &folder.to_string_lossy(), &error);
        let mut entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>).map_err(refused)?;
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let (path, metadata) = (entry.path(), entry.metadata().map_err(refused)?);
            let name = [prefix, &paths::unescape(entry.file_name().as_encoded_bytes())].concat();
            if metadata.is_dir() && name == paths::OTHERS.as_bytes() {
                self.notes.push(format!(
                    "{} is not packed, since its files have no names; only a base archive can supply them",
                    path.display()
                ));
            } else if metadata.is_dir() {
                self.search(&path, &[&name[..], b"\\"].concat())?;
            } else if !metadata.is_file() {
                self.notes.push(format!("{} is not packed, since it is a link or a device", path.display()));
            } else if !OWN_NAMES.iter().any(|own| name.eq_ignore_ascii_case(own.as_bytes()))
                && (self.output.is_none() || path.canonicalize().ok() != self.output)
            {
                self.bytes += metadata.len();
                self.files.push((name, path));
            }
            if self.bytes > MAX_UNPACKED_BYTES as u64 || self.files.len() >= MAX_MEMBERS {
                let message = format!(
                    "{}: an archive is packed from at most {} GiB in {MAX_MEMBERS} files",
                    folder.display(),
                    MAX_UNPACKED_BYTES >> 30
                );
                return Err(Error::new(ErrorKind::LimitExceeded, message));
            }
        }
        Ok(())
    }
}
