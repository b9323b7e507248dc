//! The members of any MPQ version 1 archive on disk, whether or not it is a map.

mod pack;
mod paths;

use std::io::Write;
use std::path::Path;

use cap_std::fs::OpenOptions;
pub use pack::{PackOptions, Packed, pack};
use serde::Serialize;
use serde_json::{Value, json};
use star_edit_chk::Scenario;
use star_edit_mpq::{self as mpq, Archive, Member, SCENARIO};

use crate::folder::{Dir, io_error};
use crate::{Error, ErrorKind, Result, read_file};

/// The largest member that is read, in bytes.
pub const MAX_MEMBER_BYTES: usize = star_edit_map::limits::MAX_SCENARIO_BYTES;

/// The most that one archive is unpacked to or packed from, in bytes.
pub const MAX_UNPACKED_BYTES: usize = 2 << 30;

fn failure(path: &Path, error: &mpq::Error) -> Error {
    let kind = match error {
        mpq::Error::NotFound(_) => ErrorKind::NotFound,
        mpq::Error::TooLarge { .. } | mpq::Error::Full => ErrorKind::LimitExceeded,
        mpq::Error::BadName { .. } => ErrorKind::InvalidArgument,
        _ => ErrorKind::Unreadable,
    };
    Error::new(kind, format_args!("{}: {error}", path.display()))
}

fn open<'a>(path: &Path, bytes: &'a [u8]) -> Result<Archive<'a>> {
    Archive::open(bytes).map_err(|error| failure(path, &error))
}

/// Names that the `(listfile)` may lack: the strings of a map's scenario, and the lines of `more`.
fn candidates(archive: &Archive<'_>, more: &str) -> Vec<Vec<u8>> {
    let scenario = Scenario::parse(archive.read(SCENARIO, MAX_MEMBER_BYTES).unwrap_or_default());
    let strings =
        scenario.strings().iter().map(|(_, string)| string).filter(|string| string.len() <= mpq::MAX_NAME_LEN);
    strings.chain(more.lines().map(str::as_bytes)).map(Vec::from).collect()
}

/// What an archive holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// The size of the pieces in which members are compressed.
    pub sector_size: usize,
    /// The tricks by which it is protected.
    pub protection: Vec<String>,
    /// Its members, those without a known name too.
    pub members: Vec<ListedMember>,
}

/// One member of a [`Listing`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ListedMember {
    /// Its name, if that is known.
    pub name: Option<String>,
    /// Its place in the hash table.
    pub slot: usize,
    /// The bytes of its contents.
    pub size: usize,
    /// The bytes that it takes in the archive.
    pub stored_size: usize,
    /// Its language; 0 is any.
    pub locale: u16,
    /// The names of its flags, in lower case.
    pub flags: Vec<String>,
    /// Whether the game finds another member under its name.
    pub shadowed: bool,
}

impl Listing {
    /// Reads the archive at `path`. Each line of `names` is tried as a name for the unnamed members.
    ///
    /// # Errors
    /// If the file cannot be read or is no archive.
    pub fn read(path: &Path, names: &str) -> Result<Self> {
        let bytes = read_file(path)?;
        let archive = open(path, &bytes)?;
        let describe = |member: &Member<'_>| ListedMember {
            name: member.name().map(|_| member.to_string()),
            slot: member.slot(),
            size: member.size(),
            stored_size: member.stored_size(),
            locale: member.locale(),
            flags: (member.flags() - mpq::Flags::EXISTS).iter_names().map(|(name, _)| name.to_lowercase()).collect(),
            shadowed: member.is_shadowed(),
        };
        Ok(Self {
            sector_size: archive.sector_size(),
            protection: archive.protection().iter().map(ToString::to_string).collect(),
            members: archive.members(candidates(&archive, names)).iter().map(describe).collect(),
        })
    }
}

/// [`Listing::read`] as JSON.
///
/// # Errors
/// The same.
pub fn list(path: &Path, names: &str) -> Result<Value> {
    Ok(json!(Listing::read(path, names)?))
}

/// One member's contents. `name` may have `/` for `\`, and `%XX` or `\xNN` for a byte; `#7` is the member in slot 7.
///
/// # Errors
/// If the archive or the member cannot be found or read.
pub fn read(path: &Path, name: &[u8]) -> Result<Vec<u8>> {
    let bytes = read_file(path)?;
    let archive = open(path, &bytes)?;
    let backslashed: Vec<u8> = name.iter().map(|&byte| if byte == b'/' { b'\\' } else { byte }).collect();
    let mut spellings = [name.to_vec(), paths::unescape(&backslashed), backslashed].into_iter();
    let member = spellings.find_map(|name| archive.member(name)).or_else(|| {
        let as_listed = |member: &Member<'_>| !member.is_shadowed() && member.to_string().as_bytes() == name;
        let members = archive.members(candidates(&archive, ""));
        members.into_iter().find(|member| as_listed(member) || format!("#{}", member.slot()).as_bytes() == name)
    });
    member
        .map_or_else(|| archive.read(name, MAX_MEMBER_BYTES), |member| member.read(MAX_MEMBER_BYTES))
        .map_err(|error| failure(path, &error))
}

/// What came out of an archive.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Unpacked {
    /// The folder that it went to.
    pub folder: String,
    /// The files that were written.
    pub files: Vec<UnpackedFile>,
    /// A message for each member that could not be read.
    pub failed: Vec<String>,
    /// What was passed over on purpose.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// One member as a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct UnpackedFile {
    /// The member.
    pub member: String,
    /// Its path below the folder.
    pub file: String,
    /// Its bytes.
    pub size: usize,
}

/// [`Unpacked::write`] with its result as JSON.
///
/// # Errors
/// The same.
pub fn unpack(path: &Path, folder: &Path, names: &str) -> Result<Value> {
    Ok(json!(Unpacked::write(path, folder, names)?))
}

impl Unpacked {
    /// Writes every member to a file below `folder`, which must be new or empty, and nowhere else.
    ///
    /// # Errors
    /// If the archive cannot be opened, the folder is in use, or the system refuses a write.
    pub fn write(path: &Path, folder: &Path, names: &str) -> Result<Self> {
        let bytes = read_file(path)?;
        let archive = open(path, &bytes)?;
        let refused = |file: &Path, error| io_error("write", &file.to_string_lossy(), &error);
        let target = std::fs::create_dir_all(folder).and_then(|()| Dir::at(folder));
        let target = target.map_err(|error| refused(folder, error))?;
        if !target.names().map_err(|error| refused(folder, error))?.is_empty() {
            return Err(Error::new(
                ErrorKind::AlreadyExists,
                format_args!("{} is not empty; unpack into a new folder", folder.display()),
            ));
        }

        let is_protected = !archive.protection().is_empty();
        let mut paths = paths::Paths::new();
        let mut allowance = MAX_UNPACKED_BYTES;
        let mut files = Vec::new();
        let mut failed = Vec::new();
        let mut decoys = 0;
        for member in archive.members(candidates(&archive, names)) {
            let contents = member.read(allowance.min(MAX_MEMBER_BYTES));
            // Failing late costs as much time as succeeding.
            if matches!(contents, Ok(_) | Err(mpq::Error::BadMember { defect: mpq::Defect::Codec(..), .. })) {
                allowance -= member.size();
            }
            let contents = match contents {
                Ok(contents) => contents,
                // Protectors fill the tables with entries that the game never asks for, and that hold nothing.
                Err(_) if is_protected && (member.name().is_none() || member.is_shadowed()) => {
                    decoys += 1;
                    continue;
                }
                Err(error) => {
                    failed.push(error.to_string());
                    continue;
                }
            };
            let named = member.name().filter(|_| !member.is_shadowed()).and_then(|name| paths.claim(name));
            let file = named.unwrap_or_else(|| format!("{}/{}.{}", paths::OTHERS, member.slot(), extension(&contents)));
            let written =
                (file.rsplit_once('/').map_or(Ok(()), |(parent, _)| target.create_dir_all(parent))).and_then(|()| {
                    target.open_with(&file, OpenOptions::new().write(true).create_new(true))?.write_all(&contents)
                });
            written.map_err(|error| refused(&folder.join(&file), error))?;
            files.push(UnpackedFile { member: member.to_string(), file, size: contents.len() });
        }
        let mut notes = Vec::new();
        if decoys > 0 {
            notes.push(format!(
                "{decoys} unreadable entries without a name of their own were passed over, as a protector's decoys. \
             An encrypted member is among them if its name is unknown; --names offers more names."
            ));
        }
        Ok(Self { folder: folder.to_string_lossy().into_owned(), files, failed, notes })
    }
}

fn extension(contents: &[u8]) -> &'static str {
    match contents.first_chunk() {
        Some(b"RIFF") => "wav",
        Some(b"OggS") => "ogg",
        _ => "bin",
    }
}
