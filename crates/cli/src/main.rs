//! Turns StarCraft: Brood War maps into missions and campaigns, over MCP or at a terminal.

#![forbid(unsafe_code)]

mod arguments;
mod batch;
mod context;
mod output;
mod script;
mod status;
mod text;
mod verbs;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use crate::arguments::Arguments;
use crate::context::Context;
use crate::status::{Failure, Result, Status};
use crate::verbs::Verb;

fn main() -> ExitCode {
    // MCP clients and containers start the program bare, and wait for it. This spares them a second parse.
    let is_client = std::env::args_os().len() == 1 && !io::stdin().is_terminal();
    let Arguments { options, verb } = if is_client { Arguments::to_serve() } else { Arguments::from_process() };
    let context = Context::new(options);
    let mut status =
        verb.map_or_else(|| without_verb(&context), |verb| verb.run(&context)).unwrap_or_else(|Failure(why)| {
            context.out.error(&why);
            if context.json {
                context.out.json_line(&serde_json::json!({"error": why}));
            }
            Status::CouldNotRun
        });
    if let Some(error) = context.out.failure() {
        context.out.error(&format!("cannot write the output: {error}"));
        status = Status::CouldNotRun;
    }
    ExitCode::from(status as u8)
}

/// With no verb the program serves, unless a person has started it: then it shows the help.
fn without_verb(context: &Context) -> Result {
    match Arguments::to_serve().verb {
        Some(Verb::Serve(serve)) if serve.is_http() || !io::stdin().is_terminal() => serve.run(context),
        _ => {
            let _ = Arguments::grammar().print_long_help();
            Ok(Status::Fine)
        }
    }
}
