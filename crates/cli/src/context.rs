//! What every verb is given.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use star_edit_ops::{self as ops, Config, DecodedText, VoiceCommand, Workspace};

use crate::arguments::Options;
use crate::output::Output;
use crate::status::{About, Result};
use crate::text::Text;

/// Where the Python server's containers keep their maps.
const CONTAINER_MAPS: &str = "/data/maps";

#[derive(Debug)]
pub(crate) struct Context {
    pub(crate) out: Output,
    /// Whether `--json` was given.
    pub(crate) json: bool,
    options: Options,
}

impl Context {
    pub(crate) fn new(options: Options) -> Self {
        Self { out: Output::default(), json: options.json, options }
    }

    /// A fresh workspace in which file names are paths. Dropping it frees the maps that it opened.
    pub(crate) fn by_path(&self) -> Workspace {
        self.workspace(Config::for_paths())
    }

    /// The workspace of the maps folder, as an MCP client sees it.
    pub(crate) fn in_maps_folder(&self) -> Result<Workspace> {
        let config = Config::new(self.maps_folder()?);
        Ok(self.workspace(match &self.options.templates_dir {
            Some(templates) => config.with_templates_dir(absolute(templates)?),
            None => config,
        }))
    }

    /// To be called before a verb writes a file other than through a tool.
    pub(crate) fn check_may_write(&self) -> Result<()> {
        if self.options.read_only { Err("this would write a file, which --read-only forbids".into()) } else { Ok(()) }
    }

    /// Writes a file, whole or not at all.
    pub(crate) fn write_file(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.check_may_write()?;
        Ok(ops::write_file(path, bytes, true)?)
    }

    /// A text file's contents, in whichever encoding it was saved; `-` is standard input.
    pub(crate) fn read_text(&self, path: &Path) -> Result<String> {
        let decoded = if path == "-" {
            let mut bytes = Vec::new();
            io::stdin().take(ops::MAX_TEXT_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            DecodedText::from_bytes(&bytes, self.options.encoding).about(Path::new("standard input"))?
        } else {
            DecodedText::read(path, self.options.encoding)?
        };
        if let Some(guess) = decoded.guess {
            let advice = "if that is wrong, save it as UTF-8 or give --encoding";
            let mut warning = Text::new();
            warning
                .styled(crate::text::WARNING, "warning")
                .line(format_args!(": {}: {guess}; {advice}", path.display()));
            self.out.tell(&warning);
        }
        Ok(decoded.text)
    }

    /// A context for one long call. At a terminal it draws a bar, which is wiped when the context is dropped.
    pub(crate) fn with_progress_bar(&self) -> ops::Context {
        if !io::stderr().is_terminal() {
            return ops::Context::new();
        }
        let bar = OnceLock::new();
        ops::Context::new().on_progress(move |progress| {
            let bar = bar.get_or_init(|| progress_bar(0, "{bar:30} {wide_msg}"));
            bar.set_length(progress.total.unwrap_or(u64::MAX));
            bar.set_position(progress.done);
            bar.set_message(crate::text::harmless(progress.message));
        })
    }

    fn workspace(&self, mut config: Config) -> Workspace {
        if let Some(encoding) = self.options.encoding {
            config = config.with_encoding(encoding);
        }
        if let Some(command) = self.voice_command() {
            config = config.with_voice_command(command);
        }
        let target = self.options.target.unwrap_or_default();
        Workspace::new(config.with_target(target).with_read_only(self.options.read_only))
    }

    /// The speech program that the options name, with its voices and its time limit.
    pub(crate) fn voice_command(&self) -> Option<VoiceCommand> {
        let voices = self.options.voices.as_deref().unwrap_or_default();
        let voices = voices.split([',', ' ']).filter(|voice| !voice.is_empty());
        let command = self.options.voice_command.clone()?.with_voices(voices);
        match self.options.voice_seconds {
            Some(seconds) => Some(command.with_time_limit(Duration::from_secs(seconds))),
            None => Some(command),
        }
    }

    /// The maps folder that an option or a variable names.
    pub(crate) fn chosen_maps_folder(&self) -> Result<Option<PathBuf>> {
        self.options.maps_dir.as_deref().map(absolute).transpose()
    }

    fn maps_folder(&self) -> Result<PathBuf> {
        if let Some(chosen) = self.chosen_maps_folder()? {
            return Ok(chosen);
        }
        let folder = default_maps_folder()?;
        if !self.options.read_only {
            std::fs::create_dir_all(&folder)
                .map_err(|why| format!("{why}; choose a folder with --maps-dir"))
                .about(&folder)?;
        }
        Ok(folder)
    }
}

/// The maps folder when none is chosen.
pub(crate) fn default_maps_folder() -> Result<PathBuf> {
    if cfg!(unix) && Path::new(CONTAINER_MAPS).is_dir() {
        return Ok(CONTAINER_MAPS.into());
    }
    Ok(home()?.join("Star-Edit").join("maps"))
}

/// A bar on standard error, which draws nothing unless that is a terminal.
pub(crate) fn progress_bar(length: u64, template: &'static str) -> ProgressBar {
    ProgressBar::new(length).with_style(ProgressStyle::with_template(template).expect("a valid template"))
}

fn home() -> Result<PathBuf> {
    Ok(std::env::home_dir().ok_or("there is no home folder; choose a folder with --maps-dir")?)
}

/// No shell has seen a path in a client's settings, so a leading `~` is expanded here.
fn absolute(path: &Path) -> Result<PathBuf> {
    match path.strip_prefix("~") {
        Ok(rest) => Ok(home()?.join(rest)),
        Err(_) => std::path::absolute(path).about(path),
    }
}
