//! The command line's grammar, and the options that all verbs share.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::{Args, Command, CommandFactory, FromArgMatches, Parser};
use star_edit_ops::{CodePage, Target, VoiceCommand};

use crate::verbs::Verb;

const EXAMPLES: &str = "\
Examples:
  star-edit new episode                      Start a campaign
  star-edit build episode --out maps         Build it, and play every ending
  star-edit info Maps                        Describe every map in a folder
  star-edit lint mission01.scx               Find authoring mistakes
  star-edit call sc_reference topic=guide    Run any of the server's tools
  star-edit help VERB                        More about a verb, with examples

Started with no verb by an MCP client, star-edit serves it over standard input and output.

Exit status: 0 fine, 1 errors or differences found, 2 could not run.";

/// Turns StarCraft: Brood War maps into missions and campaigns, over MCP or at a terminal
#[derive(Debug, Parser)]
#[command(name = "star-edit", bin_name = "star-edit", version, after_help = EXAMPLES)]
#[command(subcommand_value_name = "VERB", subcommand_help_heading = "Verbs")]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) verb: Option<Verb>,
    #[command(flatten)]
    pub(crate) options: Options,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Options of every verb")]
pub(crate) struct Options {
    /// Print JSON; for many files or calls, one object a line
    #[arg(long, global = true)]
    pub(crate) json: bool,
    /// The folder that `serve` and `call` work in [default: /data/maps if it exists, else ~/Star-Edit/maps]
    #[arg(long, global = true, env = "SC_MAPS_DIR", value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub(crate) maps_dir: Option<PathBuf>,
    /// The folder of template maps [default: templates, in the maps folder]
    #[arg(long, global = true, env = "SC_TEMPLATES_DIR", value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub(crate) templates_dir: Option<PathBuf>,
    /// The edition that edits must suit: remastered, or classic for 1.16.1 [default: remastered]
    #[arg(long, global = true, env = "SC_TARGET", value_name = "EDITION")]
    pub(crate) target: Option<Target>,
    /// The code page of text files that are not Unicode, such as cp1250 or Korean [default: guessed, with a warning]
    #[arg(long, global = true, env = "SC_ENCODING", value_name = "CODE_PAGE")]
    pub(crate) encoding: Option<CodePage>,
    /// The speech program that gives campaigns voices, with its arguments
    #[arg(long, global = true, env = "SC_VOICE_COMMAND", value_name = "COMMAND", value_parser = VoiceCommand::new)]
    pub(crate) voice_command: Option<VoiceCommand>,
    /// The voices that it has, with commas between them
    #[arg(long, global = true, env = "SC_VOICES", value_name = "NAMES")]
    pub(crate) voices: Option<String>,
    /// How long it may take for one line [default: 30]
    #[arg(long, global = true, env = "SC_VOICE_SECONDS", value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..))]
    pub(crate) voice_seconds: Option<u64>,
    /// Change no map and write no file
    #[arg(long, global = true, env = "SC_READ_ONLY", value_parser = BoolishValueParser::new())]
    pub(crate) read_only: bool,
}

impl Arguments {
    /// Prints help or a usage error and exits, if that is what the words come to.
    pub(crate) fn from_process() -> Self {
        // Windows shells leave `*.scx` for the program to expand.
        Self::from_words(wild::args_os())
    }

    pub(crate) fn to_serve() -> Self {
        Self::from_words(["star-edit", "serve"])
    }

    fn from_words(words: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> Self {
        Self::from_arg_matches(&Self::grammar().get_matches_from(words)).unwrap_or_else(|error| error.exit())
    }

    pub(crate) fn grammar() -> Command {
        without_empty_variables(Self::command())
    }
}

/// Client settings and compose files often hold a variable with no value, which means that it is not set.
fn without_empty_variables(command: Command) -> Command {
    command.mut_subcommands(without_empty_variables).mut_args(|argument| {
        let is_empty = argument.get_env().and_then(std::env::var_os).is_some_and(|value| value.is_empty());
        if is_empty { argument.env(None) } else { argument }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_grammar_is_consistent() {
        Arguments::grammar().debug_assert();
    }
}
