//! Comments in files of JSON.

/// A script with its comments emptied, so that lines keep their numbers. A comment is a line that begins with `#`, `//`
/// or the fence of a Markdown block.
pub fn without_comments(script: &str) -> String {
    // A byte-order mark may begin any line of files that were joined.
    let lines = script.lines().map(|line| line.trim_start_matches('\u{feff}').trim_end());
    let is_comment = |line: &str| ["#", "//", "```"].iter().any(|mark| line.trim_start().starts_with(mark));
    lines.flat_map(|line| [if is_comment(line) { "" } else { line }, "\n"]).collect()
}
