//! Checks that Star-Edit works once it has left the checkout: installed from its packages, and from git.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::json;

use crate::Result;
use crate::client::Server;
use crate::workspace::{self, output};

pub(crate) fn run(_arguments: &[String]) -> Result {
    // A new folder for each run, since cargo takes two packages of one version in one place to be the same.
    let scratch = tempfile::Builder::new().prefix("star-edit-package-").tempdir()?;
    let scratch = scratch.path();
    for (origin, install) in [("its packages", from_packages as fn(&Path) -> _), ("git", from_git)] {
        try_out(&install(scratch)?).map_err(|error| format!("installed from {origin}: {error}"))?;
        println!("Installed from {origin}, star-edit builds a new campaign and its server answers.");
    }
    Ok(())
}

/// A cargo outside the checkout. All builds share one folder and go without optimisation, to be quick.
fn cargo(scratch: &Path) -> Command {
    let mut cargo = workspace::cargo();
    cargo.current_dir(scratch).env("CARGO_TARGET_DIR", scratch.join("target"));
    cargo.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_INCREMENTAL", "0");
    cargo
}

/// Runs `cargo install` into `root`, and returns the program.
fn install(command: &mut Command, root: &Path) -> Result<PathBuf> {
    output(command.arg("--debug").arg("--root").arg(root))?;
    Ok(root.join("bin").join(format!("star-edit{}", std::env::consts::EXE_SUFFIX)))
}

fn from_packages(scratch: &Path) -> Result<PathBuf> {
    output(cargo(scratch).current_dir(workspace::root()).args(["package", "--workspace", "--exclude", "xtask"]))?;
    let mut command = cargo(scratch);
    command.arg("install");
    for package in workspace::packages()? {
        let name = format!("{}-{}", package.name, env!("CARGO_PKG_VERSION"));
        output(Command::new("tar").current_dir(scratch).arg("-xzf").arg(format!("target/package/{name}.crate")))?;
        let unpacked = scratch.join(name);
        if package.name == "star-edit" {
            command.arg("--path").arg(unpacked);
        } else {
            // The unpacked packages stand in for the registry.
            command.arg("--config").arg(format!("patch.crates-io.{}.path={}", package.name, json!(unpacked)));
        }
    }
    install(&mut command, &scratch.join("from-packages"))
}

fn from_git(scratch: &Path) -> Result<PathBuf> {
    let clone = scratch.join("clone");
    output(Command::new("git").args(["clone", "--quiet", "--bare"]).arg(workspace::root()).arg(&clone))?;
    let url = format!("file:///{}", clone.to_string_lossy().replace('\\', "/").trim_start_matches('/'));
    install(cargo(scratch).args(["install", "--git", &url, "star-edit"]), &scratch.join("from-git"))
}

/// Does what a new user would, in an empty folder.
fn try_out(program: &Path) -> Result {
    let folder = tempfile::tempdir()?;
    for arguments in [&["new", "episode"][..], &["build", "episode", "--out", "maps"]] {
        output(Command::new(program).args(arguments).current_dir(&folder))?;
    }
    let mut server = Server::start(program, &folder.path().join("maps"))?;
    let described = server.client.call("sc_describe_map", json!({"map": "mission01.scx"}))?;
    match described["trigger_count"].as_u64() {
        Some(1..) => Ok(()),
        _ => Err(format!("the first mission has no triggers: {described}").into()),
    }
}
