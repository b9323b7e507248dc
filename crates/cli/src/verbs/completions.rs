use clap::Arg;
use clap_complete::Shell;

use crate::arguments::Arguments;
use crate::context::Context;
use crate::status::{Result, Status};

const EXAMPLES: &str = "\
Examples:
  star-edit completions bash > ~/.local/share/bash-completion/completions/star-edit
  star-edit completions fish > ~/.config/fish/completions/star-edit.fish
  star-edit completions powershell >> $PROFILE";

/// Print a script that lets a shell complete verbs and options
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self, context: &Context) -> Result {
        let names = star_edit_ops::tools().iter().map(|tool| tool.name()).collect::<Vec<_>>();
        // Only here, since the verbs themselves answer a wrong name better than a list of all would.
        let offer_tools =
            |argument: Arg| if argument.get_id() == "tool" { argument.value_parser(names.clone()) } else { argument };
        let mut grammar = Arguments::grammar().mut_subcommands(|verb| verb.mut_args(offer_tools));
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut grammar, "star-edit", &mut script);
        if context.json {
            let script = String::from_utf8(script)?;
            context.out.json(&serde_json::json!({"shell": self.shell.to_string(), "script": script}));
        } else {
            context.out.bytes(&script);
        }
        Ok(Status::Fine)
    }
}
