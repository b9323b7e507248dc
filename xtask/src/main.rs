//! Repository chores: `cargo xtask TASK`.

#![forbid(unsafe_code)]
#![allow(clippy::print_stdout, reason = "a terminal program")]

mod bench;
mod client;
mod limits;
mod mcpb;
mod package;
mod stress;
mod tidy;
mod workspace;

use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A task's name, its line of help, and its function, which gets the arguments after the name.
type Task = (&'static str, &'static str, fn(&[String]) -> Result);

const TASKS: &[Task] = &[
    // One row for each task.
    ("bench", "measure the figures of docs/performance.md beside the peers, on a folder of maps", bench::run),
    ("stress", "try the promises of docs/safety.md on a binary: kills, a full disk, limits, memory", stress::run),
    ("package", "package every crate, then install and try the program outside the checkout", package::run),
    ("limits", "write the figures of docs/limits.md from the constants", limits::run),
    ("mcpb", "pack a binary as a bundle that Claude Desktop installs with a double click", mcpb::run),
    ("tidy", "check the invariants of docs/architecture.md and the links between pages", tidy::run),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let Some((name, _, run)) = TASKS.iter().find(|(name, ..)| arguments.first().is_some_and(|given| given == name))
    else {
        eprintln!("Usage: cargo xtask TASK\n");
        for (name, help, _) in TASKS {
            eprintln!("  {name:10}{help}");
        }
        return ExitCode::from(2);
    };
    match run(&arguments[1..]) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{name}: {error}");
            ExitCode::FAILURE
        }
    }
}
