//! The figures of `docs/performance.md`: Star-Edit beside its peers, on a folder of real maps.

mod libraries;
mod samples;
mod server;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use samples::Samples;

use crate::Result;
use crate::workspace::{cargo, files, output, root};

const USAGE: &str = "usage: cargo xtask bench FOLDER [BINARY [EARLIER_BINARY]]";
/// The map of the rows that use only one, if the folder has it.
const BASE_MAP: &str = "base-map.scx";

/// A line of the table: the work, the peer, our figure, the peer's, and how they compare.
type Row = [String; 5];

pub(crate) fn run(arguments: &[String]) -> Result {
    let (folder, binary, earlier) = match arguments {
        [folder] => (folder, root().join("target/release/star-edit"), None),
        [folder, binary] => (folder, binary.into(), None),
        [folder, binary, earlier] => (folder, binary.into(), Some(Path::new(earlier))),
        _ => return Err(USAGE.into()),
    };
    let missing = |error| format!("{}: {error}; build it with `cargo build --release`", binary.display());
    let binary = binary.canonicalize().map_err(missing)?;
    let home = root().join("target/bench");
    fs::create_dir_all(&home)?;
    let scratch = tempfile::tempdir_in(&home)?;
    let maps = copy_maps(Path::new(folder), scratch.path())?;

    let mut samples = Samples::default();
    samples.read(&output(Command::new(build_rust_peers()?).arg(scratch.path()).args(&maps))?)?;
    let mut ordinary = samples.ordinary_maps();
    ordinary.sort_by_key(|&name| name != BASE_MAP);
    let ordinary: Vec<String> = ordinary.into_iter().map(str::to_owned).collect();
    let base = ordinary.first().ok_or_else(|| format!("{folder} has no unprotected map"))?;
    let mut python = Command::new(install_python_peers(&home)?);
    python.arg(root().join("xtask/peers/python_peers.py")).arg(scratch.path());
    samples.read(&output(python.args(ordinary.iter().map(|name| scratch.path().join(name))))?)?;

    eprintln!("measuring the binary");
    let subject = server::Subject { binary: &binary, earlier, folder: scratch.path() };
    samples.refingerprint("edit", |file| subject.last_triggers(file))?;
    let mut rows = libraries::rows(&samples)?;
    rows.extend(subject.rows(&samples, base, &maps)?);

    println!("{} maps, {} of them ordinary. {}\n", maps.len(), ordinary.len(), hardware());
    println!("| Work | Peer | Star-Edit | The peer | Result |\n| --- | --- | --- | --- | --- |");
    rows.iter().for_each(|row| println!("| {} |", row.join(" | ")));
    fs::write(home.join("samples.tsv"), samples.text())?;
    eprintln!("the time for each map is in target/bench/samples.tsv");
    Ok(())
}

/// Copies each map below `folder` into `scratch`, so that nothing is written beside the originals.
fn copy_maps(folder: &Path, scratch: &Path) -> Result<Vec<PathBuf>> {
    let mut copies = Vec::new();
    for map in [files(folder, "scx")?, files(folder, "scm")?].concat() {
        let copy = scratch.join(map.file_name().ok_or("a map has no name")?);
        if !copy.exists() {
            fs::write(&copy, fs::read(&map)?)?;
            copies.push(copy);
        }
    }
    copies.sort();
    Ok(copies)
}

fn build_rust_peers() -> Result<PathBuf> {
    eprintln!("building and running the Rust peers, which need StormLib (Debian: libstorm-dev)");
    let package = root().join("xtask/peers");
    // Starting from the workspace's lock file measures the versions that ship.
    fs::copy(root().join("Cargo.lock"), package.join("Cargo.lock"))?;
    let mut build = cargo();
    build.args(["build", "--quiet", "--release", "--target-dir", "target", "--manifest-path"]);
    output(build.arg(package.join("Cargo.toml")))?;
    Ok(root().join("target/release/star-edit-peers"))
}

fn install_python_peers(home: &Path) -> Result<PathBuf> {
    eprintln!("installing and running the Python peers");
    let python = home.join("venv/bin/python");
    if !python.exists() {
        output(Command::new("python3").args(["-m", "venv"]).arg(home.join("venv")))?;
    }
    let install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--requirement"];
    output(Command::new(&python).args(install).arg(root().join("xtask/peers/requirements.txt")))?;
    Ok(python)
}

fn hardware() -> String {
    let processors = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = processors.lines().find_map(|line| Some(line.strip_prefix("model name")?.split_once(": ")?.1));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    format!("{}, {cores} cores, {}.", model.unwrap_or(std::env::consts::ARCH), std::env::consts::OS)
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}
