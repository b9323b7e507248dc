//! One job on many maps: every core at work, results in the order of the files, and memory that does not grow.

use std::collections::HashSet;
use std::fs;
use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, mpsc};
use std::thread;

use indicatif::ProgressBar;
use serde_json::{Map, Value, json};

use crate::context::{Context, progress_bar};
use crate::status::{Failure, Result, Status};
use crate::text::{self, Text};

const EXTENSIONS: [&str; 3] = ["scx", "scm", "chk"];
/// How many finished results may wait behind a slow file.
const BACKLOG: usize = 512;

/// What a verb has to say about one map. Only the form that is printed need be filled in.
#[derive(Debug, Default)]
pub(crate) struct Report {
    pub(crate) status: Status,
    /// An object, printed on one line under `--json` after a `file` key.
    pub(crate) json: Value,
    pub(crate) text: Text,
}

/// Runs `job` on each file in `paths` and each map below the folders in it. A failure is reported, and the rest go on.
pub(crate) fn each_map(context: &Context, paths: &[PathBuf], job: impl Fn(&Path) -> Result<Report> + Sync) -> Result {
    let files = find_maps(paths);
    let bar = match files.len() {
        0 | 1 => ProgressBar::hidden(),
        many => progress_bar(many as u64, "{wide_bar} {pos}/{len} maps, {eta} left"),
    };
    let mut worst = Status::Fine;
    let work = |(file, problem): &Found| match problem {
        Some(problem) => Err(problem.into()),
        None => catch_unwind(AssertUnwindSafe(|| job(file))).unwrap_or_else(|_| Err("a bug in Star-Edit".into())),
    };
    let shares_screen = io::stdout().is_terminal();
    in_order(&files, work, |(file, _), result| {
        let must_hide_bar = shares_screen || result.is_err();
        let show = || show(context, file, result);
        worst = worst.max(if must_hide_bar { bar.suspend(show) } else { show() });
        bar.inc(1);
        !context.out.is_closed()
    });
    bar.finish_and_clear();
    Ok(worst)
}

fn show(context: &Context, file: &Path, result: Result<Report>) -> Status {
    let report = result.unwrap_or_else(|Failure(why)| {
        let name = text::harmless(file.display());
        let is_named = [format!("\"{name}\""), format!("{name}: ")].iter().any(|mention| why.contains(mention));
        context.out.error(&if is_named { why.clone() } else { format!("{name}: {why}") });
        Report { status: Status::CouldNotRun, json: json!({"error": why}), text: Text::new() }
    });
    if context.json {
        let mut line = Map::from_iter([("file".into(), file.to_string_lossy().into())]);
        if let Value::Object(keys) = report.json {
            line.extend(keys);
        }
        context.out.json_line(&line.into());
    } else {
        context.out.print(&report.text);
    }
    report.status
}

/// Maps `items` on all cores and hands the results to `take` in order, until it returns false.
fn in_order<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync, mut take: impl FnMut(&T, R) -> bool) {
    let (tickets, waiting) = mpsc::sync_channel(BACKLOG);
    let queue = Mutex::new(items.iter());
    // A ticket is drawn under the same lock as its item, which is what keeps the order.
    let next = || {
        let mut queue = queue.lock().ok()?;
        let item = queue.next()?;
        let (done, ticket) = mpsc::sync_channel(1);
        tickets.send(ticket).ok()?;
        Some((item, done))
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get).min(items.len()) {
            scope.spawn(|| {
                while let Some((item, done)) = next() {
                    let _ = done.send(work(item));
                }
            });
        }
        for (item, ticket) in items.iter().zip(waiting) {
            if !ticket.recv().is_ok_and(|result| take(item, result)) {
                break;
            }
        }
    });
}

/// A file to work on, or a path and what is wrong with it.
type Found = (PathBuf, Option<String>);

fn find_maps(paths: &[PathBuf]) -> Vec<Found> {
    let mut found = Vec::new();
    for path in paths {
        let before = found.len();
        if !path.is_dir() {
            found.push((path.clone(), None));
        } else if let Err(error) = walk(path, &mut HashSet::new(), &mut found) {
            found.push((path.clone(), Some(error.to_string())));
        } else if found.len() == before {
            found.push((path.clone(), Some("this folder holds no .scx, .scm or .chk file".into())));
        }
    }
    found
}

/// Adds the maps below `folder` by name. Hidden folders, where drafts and backups live, are passed over.
fn walk(folder: &Path, seen: &mut HashSet<PathBuf>, found: &mut Vec<Found>) -> io::Result<()> {
    if !seen.insert(folder.canonicalize()?) {
        return Ok(());
    }
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_cached_key(fs::DirEntry::file_name);
    for entry in entries {
        let (path, kind) = (entry.path(), entry.file_type()?);
        if kind.is_dir() || (kind.is_symlink() && path.is_dir()) {
            if !entry.file_name().as_encoded_bytes().starts_with(b".")
                && let Err(error) = walk(&path, seen, found)
            {
                found.push((path, Some(error.to_string())));
            }
        } else if path.extension().is_some_and(|ending| EXTENSIONS.iter().any(|map| ending.eq_ignore_ascii_case(map))) {
            found.push((path, None));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn results_keep_their_order() {
        let items: Vec<usize> = (0..3 * BACKLOG).collect();
        let mut taken = Vec::new();
        in_order(&items, |item| item * 2, |_, result| (taken.push(result), true).1);
        assert_eq!(taken, items.iter().map(|item| item * 2).collect::<Vec<_>>());
    }

    #[test]
    fn work_stops_soon_after_the_reader_does() {
        let done = AtomicUsize::new(0);
        in_order(&[(); 100 * BACKLOG], |()| done.fetch_add(1, Ordering::Relaxed), |(), _| false);
        assert!(done.into_inner() <= BACKLOG + 1);
    }
}
