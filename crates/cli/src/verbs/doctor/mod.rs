//! `star-edit doctor`.

mod game_folder;

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::{Value, json};

use crate::context::{Context, default_maps_folder};
use crate::status::{Result, Status};
use crate::text::{self, Text};

const EXAMPLES: &str = "\
It checks the folder that --maps-dir or SC_MAPS_DIR names, and otherwise the game's own. It changes nothing.

Examples:
  star-edit doctor
  star-edit doctor --maps-dir Maps";

/// A client does not see the variables of this terminal, so those that are set are copied into its settings.
const KEPT_VARIABLES: [&str; 4] = ["SC_TARGET", "SC_VOICE_COMMAND", "SC_VOICES", "SC_VOICE_SECONDS"];

/// Find the game's Maps folder, check the set-up, and print a client's settings
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Doctor {}

#[derive(Serialize)]
struct Diagnosis {
    game_folders: Vec<PathBuf>,
    maps_folder: PathBuf,
    checks: Vec<Check>,
    /// The block that most clients take in their MCP settings.
    settings: Value,
}

#[derive(Serialize)]
struct Check {
    verdict: Verdict,
    message: String,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Verdict {
    Ok,
    Warning,
    Error,
}

impl Verdict {
    fn because(self, message: impl Into<String>) -> Check {
        Check { verdict: self, message: message.into() }
    }
}

impl Doctor {
    pub(crate) fn run(self, context: &Context) -> Result {
        let game_folders = game_folder::find();
        let maps_folder = match (context.chosen_maps_folder()?, game_folders.first()) {
            (Some(chosen), _) => chosen,
            (None, Some(game)) => game.clone(),
            (None, None) => default_maps_folder()?,
        };
        let checks = vec![
            check_game(&game_folders, &maps_folder),
            check_maps_folder(context, &maps_folder),
            check_voice(context),
        ];
        let mut variables = json!({"SC_MAPS_DIR": maps_folder.to_string_lossy()});
        for name in KEPT_VARIABLES {
            if let Some(value) = std::env::var(name).ok().filter(|value| !value.is_empty()) {
                variables[name] = value.into();
            }
        }
        let server = json!({"command": std::env::current_exe()?.to_string_lossy(), "env": variables});
        let settings = json!({"mcpServers": {"star-edit": server}});

        let diagnosis = Diagnosis { game_folders, maps_folder, checks, settings };
        if context.json {
            context.out.json(&serde_json::to_value(&diagnosis)?);
        } else {
            context.out.print(&diagnosis.in_words());
        }
        Ok(Status::found_if(diagnosis.checks.iter().any(|check| check.verdict == Verdict::Error)))
    }
}

fn check_game(game_folders: &[PathBuf], maps_folder: &Path) -> Check {
    let real = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if let Some(game) = game_folders.iter().find(|game| real(maps_folder).starts_with(real(game))) {
        return Verdict::Ok.because(format!("the game lists the maps in {}", game.display()));
    }
    match game_folders.first() {
        Some(game) => Verdict::Warning.because(format!(
            "the game lists only the maps in {}; set SC_MAPS_DIR to that folder or one in it, or copy finished maps there",
            game.display()
        )),
        None => Verdict::Warning.because(
            "StarCraft's Maps folder was not found; start the game once, which makes it in Documents, \
             or copy finished maps to a machine that has the game",
        ),
    }
}

fn check_maps_folder(context: &Context, folder: &Path) -> Check {
    let shown = folder.display();
    if !folder.exists() && default_maps_folder().is_ok_and(|default| default == folder) {
        return Verdict::Warning.because(format!("the maps folder {shown} does not exist yet; make it"));
    }
    if let Err(why) = folder.read_dir() {
        return Verdict::Error
            .because(format!("the maps folder {shown} cannot be read ({why}); make it, or choose another"));
    }
    if context.check_may_write().is_err() {
        return Verdict::Ok.because(format!("the maps folder {shown} can be read, and Star-Edit is set to read only"));
    }
    let probe = folder.join(format!(".star-edit-doctor-{}", std::process::id()));
    match fs::File::create_new(&probe).map(drop).and_then(|()| fs::remove_file(&probe)) {
        Ok(()) => Verdict::Ok.because(format!("the maps folder {shown} can be read and written")),
        Err(why) => Verdict::Error.because(format!(
            "nothing can be saved in {shown} ({why}); choose another folder, or on Windows allow star-edit \
             under Controlled folder access"
        )),
    }
}

fn check_voice(context: &Context) -> Check {
    let Some(command) = context.voice_command() else {
        return Verdict::Ok.because("SC_VOICE_COMMAND is not set, so the cast's lines are shown and not spoken");
    };
    match command.try_out() {
        Ok(()) => Verdict::Ok.because("the speech program speaks"),
        Err(why) => Verdict::Error.because(why.to_string()),
    }
}

impl Diagnosis {
    fn in_words(&self) -> Text {
        let mut words = Text::new();
        for check in &self.checks {
            let (style, label) = match check.verdict {
                Verdict::Ok => (text::GOOD, "ok"),
                Verdict::Warning => (text::WARNING, "warning"),
                Verdict::Error => (text::ERROR, "error"),
            };
            words.styled(style, label).add(": ").line(&check.message);
        }
        words.line("").line("Claude Desktop, Cursor, Windsurf and Gemini CLI take this in their MCP settings:");
        words.lines(&format!("{:#}", self.settings));
        words
    }
}
