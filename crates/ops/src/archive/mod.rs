//! The members of any MPQ version 1 archive on disk, whether or not it is a map.

mod pack;
mod paths;

use std::io::Write;
use std::path::Path;

use cap_std::fs::{Dir, OpenOptions};
pub use pack::{PackOptions, pack};
use serde_json::{Value, json};
use star_edit_chk::Scenario;
use star_edit_map::limits::MAX_SCENARIO_BYTES;
use star_edit_mpq::{self as mpq, Archive, Member, SCENARIO};

use crate::folder::io_error;
use crate::{Error, ErrorKind, Result, read_file};

/// The largest member that is read, in bytes.
pub const MAX_MEMBER_BYTES: usize = MAX_SCENARIO_BYTES;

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

/// The archive's `protection` and its `members`. Each line of `names` is tried as a name for the unnamed ones.
///
/// # Errors
/// If the file cannot be read or is no archive.
pub fn list(path: &Path, names: &str) -> Result<Value> {
    let bytes = read_file(path)?;
    let archive = open(path, &bytes)?;
    let describe = |member: &Member<'_>| {
        let flags: Vec<String> =
            (member.flags() - mpq::Flags::EXISTS).iter_names().map(|(name, _)| name.to_lowercase()).collect();
        json!({
            "name": member.name().map(|_| member.to_string()),
            "slot": member.slot(),
            "size": member.size(),
            "stored_size": member.stored_size(),
            "locale": member.locale(),
            "flags": flags,
            "shadowed": member.is_shadowed(),
        })
    };
    let members: Vec<Value> = archive.members(candidates(&archive, names)).iter().map(describe).collect();
    let protection: Vec<String> = archive.protection().iter().map(ToString::to_string).collect();
    Ok(json!({"sector_size": archive.sector_size(), "protection": protection, "members": members}))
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

/// Writes every member to a file below `folder`, which must be new or empty, and nowhere else.
///
/// The result has the `files` written, and a message for each member that `failed`.
///
/// # Errors
/// If the archive cannot be opened, the folder is in use, or the system refuses a write.
pub fn unpack(path: &Path, folder: &Path, names: &str) -> Result<Value> {
    let bytes = read_file(path)?;
    let archive = open(path, &bytes)?;
    let refused = |file: &Path, error| io_error("write", &file.to_string_lossy(), &error);
    let target =
        std::fs::create_dir_all(folder).and_then(|()| Dir::open_ambient_dir(folder, cap_std::ambient_authority()));
    let target = target.map_err(|error| refused(folder, error))?;
    if target.entries().map_err(|error| refused(folder, error))?.next().is_some() {
        return Err(Error::new(
            ErrorKind::AlreadyExists,
            format_args!("{} is not empty; unpack into a new folder", folder.display()),
        ));
    }

    let (mut paths, mut allowance) = (paths::Paths::new(), MAX_UNPACKED_BYTES);
    let (mut files, mut failed) = (Vec::new(), Vec::new());
    for member in archive.members(candidates(&archive, names)) {
        let contents = member.read(allowance.min(MAX_MEMBER_BYTES));
        // Failing late costs as much time as succeeding.
        if matches!(contents, Ok(_) | Err(mpq::Error::BadMember { defect: mpq::Defect::Codec(..), .. })) {
            allowance -= member.size();
        }
        let Ok(contents) = contents.map_err(|error| failed.push(error.to_string())) else { continue };
        let named = member.name().filter(|_| !member.is_shadowed()).and_then(|name| paths.claim(name));
        let file = named.unwrap_or_else(|| format!("{}/{}.{}", paths::OTHERS, member.slot(), extension(&contents)));
        let written =
            (file.rsplit_once('/').map_or(Ok(()), |(parent, _)| target.create_dir_all(parent))).and_then(|()| {
                target.open_with(&file, OpenOptions::new().write(true).create_new(true))?.write_all(&contents)
            });
        written.map_err(|error| refused(&folder.join(&file), error))?;
        files.push(json!({"member": member.to_string(), "file": file, "size": contents.len()}));
    }
    Ok(json!({"folder": folder.to_string_lossy(), "files": files, "failed": failed}))
}

fn extension(contents: &[u8]) -> &'static str {
    match contents.first_chunk() {
        Some(b"RIFF") => "wav",
        Some(b"OggS") => "ogg",
        _ => "bin",
    }
}
