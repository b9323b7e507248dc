//! The verbs. Each is a file with a `clap::Args` struct that has a method `run(self, &Context) -> Result`.

mod archive;
mod battle;
mod build;
mod call;
mod completions;
mod diff;
mod doctor;
mod dump;
mod info;
mod lint;
mod new;
mod playtest;
mod preview;
mod serve;
mod tools;
mod triggers;

use crate::context::Context;
use crate::status::Result;

macro_rules! verbs {
    ($($module:ident :: $verb:ident,)*) => {
        #[derive(Debug, clap::Subcommand)]
        pub(crate) enum Verb {
            $($verb($module::$verb),)*
        }

        impl Verb {
            pub(crate) fn run(self, context: &Context) -> Result {
                match self {
                    $(Self::$verb(verb) => verb.run(context),)*
                }
            }
        }
    };
}

// In the order of the help.
verbs! {
    new::New,
    build::Build,
    info::Info,
    lint::Lint,
    playtest::Playtest,
    battle::Battle,
    preview::Preview,
    diff::Diff,
    dump::Dump,
    triggers::Triggers,
    archive::Archive,
    doctor::Doctor,
    serve::Serve,
    call::Call,
    tools::Tools,
    completions::Completions,
}
