//! What an operator chooses.

use std::path::{Path, PathBuf};

use star_edit_chk::text::CodePage;
use star_edit_map::Target;

use crate::VoiceCommand;

/// Where a [`Workspace`](crate::Workspace) finds its files, and what it may do with them.
#[derive(Clone, Debug)]
pub struct Config {
    /// `None` when file names are paths.
    pub(crate) maps_dir: Option<PathBuf>,
    pub(crate) templates_dir: Option<PathBuf>,
    pub(crate) target: Target,
    pub(crate) read_only: bool,
    pub(crate) audience: Audience,
    pub(crate) encoding: Option<CodePage>,
    pub(crate) voice_command: Option<VoiceCommand>,
}

/// Who reads the results, which decides how much they may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Audience {
    /// A language model in a conversation. It gets pages of a size that every client passes on, and revisions.
    Client,
    /// A person or a pipe, for one command. It gets everything at once.
    Terminal,
}

impl Audience {
    /// The bytes that a list may take, of which a client would get `for_client`.
    pub(crate) fn budget(self, for_client: usize) -> usize {
        match self {
            Self::Client => for_client,
            Self::Terminal => usize::MAX,
        }
    }
}

impl Config {
    /// Serves one folder of maps, sounds and campaigns, with templates in its `templates` subfolder.
    ///
    /// Nothing outside the two folders can be reached. A folder that does not exist lists as empty and is not created.
    pub fn new(maps_dir: impl Into<PathBuf>) -> Self {
        let maps_dir = maps_dir.into();
        Self {
            templates_dir: Some(maps_dir.join("templates")),
            maps_dir: Some(maps_dir),
            audience: Audience::Client,
            ..Self::for_paths()
        }
    }

    /// For a person at a terminal: every file name in a call is a path, as in any other command.
    ///
    /// No drafts or backups are kept, so nothing appears beside the user's files. Never serve this to a remote client.
    pub fn for_paths() -> Self {
        Self {
            maps_dir: None,
            templates_dir: None,
            target: Target::default(),
            read_only: false,
            audience: Audience::Terminal,
            encoding: None,
            voice_command: None,
        }
    }

    /// Takes templates from another folder.
    #[must_use]
    pub fn with_templates_dir(mut self, templates_dir: impl Into<PathBuf>) -> Self {
        self.templates_dir = Some(templates_dir.into());
        self
    }

    /// Sets the edition that maps are edited for until a call says otherwise.
    #[must_use]
    pub fn with_target(mut self, target: Target) -> Self {
        self.target = target;
        self
    }

    /// Offers only the tools that change nothing, and writes no file.
    #[must_use]
    pub fn with_read_only(mut self, read_only: bool) -> Self {
        self.read_only = read_only;
        self
    }

    /// Reads text files that are not Unicode in this code page. Otherwise it is guessed, with a warning.
    #[must_use]
    pub fn with_encoding(mut self, encoding: CodePage) -> Self {
        self.encoding = Some(encoding);
        self
    }

    /// Has this program speak the lines of the campaigns that are built.
    #[must_use]
    pub fn with_voice_command(mut self, command: VoiceCommand) -> Self {
        self.voice_command = Some(command);
        self
    }

    /// The maps folder, unless file names are paths.
    pub fn maps_dir(&self) -> Option<&Path> {
        self.maps_dir.as_deref()
    }
}
