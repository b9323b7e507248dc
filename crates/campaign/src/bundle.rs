//! The zip that is passed on to players.

use std::io::{Cursor, Write};

use star_edit_chk::text::{plain, unescape};
use star_edit_map::{Map, SaveOptions};
use zip::CompressionMethod;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::Build;
use crate::wording::{Phrase, Wording};

const READ_ME_FILE: &str = "README.txt";

/// Why there is no bundle.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BundleError {
    /// The build has errors, so it has no maps.
    #[error("a build with errors cannot be bundled")]
    Failed,
    /// A map could not be saved as a release.
    #[error(transparent)]
    Map(#[from] star_edit_map::Error),
    /// The zip could not be made.
    #[error(transparent)]
    Zip(#[from] std::io::Error),
}

impl Build {
    /// A zip with one folder, which holds the maps in their smallest form and the [read-me](Self::read_me).
    ///
    /// The folder is called `name`, in the letters that every edition of the game can list.
    ///
    /// # Errors
    /// If the build has errors.
    pub fn bundle(&self, name: &str) -> Result<Vec<u8>, BundleError> {
        let folder = folder_name(name);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let mut add = |file: &str, bytes: &[u8]| {
            // Maps are compressed already. The system is fixed, so that the bytes are the same everywhere.
            let options =
                SimpleFileOptions::default().compression_method(CompressionMethod::Stored).system(zip::System::Unix);
            zip.start_file(format!("{folder}/{file}"), options)?;
            zip.write_all(bytes)
        };
        // Older versions of Notepad need the byte order mark and these line ends.
        add(READ_ME_FILE, format!("\u{feff}{}", self.read_me.replace('\n', "\r\n")).as_bytes())?;
        for (file, bytes) in self.files().ok_or(BundleError::Failed)? {
            add(file, &Map::open(bytes.to_vec())?.to_bytes(&SaveOptions::new().release(true))?.bytes)?;
        }
        Ok(zip.finish().map_err(std::io::Error::from)?.into_inner())
    }
}

fn folder_name(name: &str) -> String {
    let words: Vec<&str> =
        name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let joined = words.join("-");
    let name = joined[..joined.len().min(40)].trim_end_matches('-');
    // Windows keeps a few names of three or four letters for devices, such as AUX and COM1.
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"]
        .iter()
        .any(|device| name.trim_end_matches(|last: char| last.is_ascii_digit()).eq_ignore_ascii_case(device));
    match name {
        "" => "campaign".to_owned(),
        _ if is_device => format!("{name}-campaign"),
        _ => name.to_owned(),
    }
}

/// What a player needs to know. It names no mission and tells nothing of the story.
pub(crate) fn read_me(build: &Build, wording: &Wording) -> String {
    let title = plain(&unescape(&build.title)).into_owned();
    let first = build.missions[0].file.as_str();
    let players = build.missions.iter().map(|mission| mission.humans).max().unwrap_or(1);
    let mut paragraphs = vec![
        format!("{title}\n{}", "=".repeat(title.chars().count().clamp(8, 70))),
        wording.phrase(Phrase::ReadMeAbout, &[("maps", &build.missions.len().to_string())]),
        wording.phrase(Phrase::ReadMeInstall, &[]),
        wording.phrase(Phrase::ReadMeStart, &[("file", first)]),
    ];
    if build.missions.len() > 1 {
        paragraphs.push(wording.phrase(Phrase::ReadMeNext, &[]));
    }
    if build.has_branches() {
        paragraphs.push(wording.phrase(Phrase::ReadMeBranches, &[]));
    }
    if players > 1 {
        paragraphs.push(wording.phrase(Phrase::ReadMeTogether, &[("players", &players.to_string()), ("file", first)]));
    }
    paragraphs.join("\n\n") + "\n"
}
