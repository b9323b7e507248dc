//! Links between Markdown pages lead to a file, and to a heading in it.

use std::fs;
use std::path::Path;

use super::Faults;
use crate::Result;

pub(super) fn check(page: &Path, faults: &mut Faults) -> Result {
    for link in local_links(&fs::read_to_string(page)?) {
        let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
        let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
        if !target.exists() {
            faults.add(page, format!("links to {file}, which does not exist"));
        } else if !anchor.is_empty() && !anchors(&fs::read_to_string(&target)?).any(|found| found == anchor) {
            faults.add(page, format!("links to {link}, but there is no such heading"));
        }
    }
    Ok(())
}

/// The lines outside fenced code.
fn prose(text: &str) -> impl Iterator<Item = &str> {
    let mut fenced = false;
    text.lines().filter(move |line| {
        let is_fence = line.trim_start().starts_with("```");
        fenced ^= is_fence;
        !fenced && !is_fence
    })
}

fn local_links(text: &str) -> Vec<String> {
    let mut links = Vec::new();
    for line in prose(text) {
        let without_code: String = line.split('`').step_by(2).collect();
        let targets = without_code.split("](").skip(1).filter_map(|rest| rest.split([')', ' ']).next());
        // A colon marks a URL or a rustdoc path; a bare word is a rustdoc item.
        links.extend(targets.filter(|link| !link.contains(':') && link.contains(['.', '/', '#'])).map(str::to_owned));
    }
    links
}

/// The anchors that GitHub gives a page's headings.
fn anchors(text: &str) -> impl Iterator<Item = String> {
    prose(text).filter(|line| line.starts_with('#')).map(|line| {
        let title = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        title.chars().filter(|letter| letter.is_alphanumeric() || matches!(letter, '-' | '_')).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_links_to_local_files_are_followed() {
        let text = "[a](a.md#top) [b](https://example.com) `[c](c.md)` [`d`](d/) [e](crate::E)\n```\n[f](f.md)\n```";
        assert_eq!(local_links(text), ["a.md#top", "d/"]);
    }

    #[test]
    fn headings_become_anchors() {
        let text = "## `sc_undo`, and Drafts\n```sh\n# a comment\n```";
        assert_eq!(anchors(text).collect::<Vec<_>>(), ["sc_undo-and-drafts"]);
    }
}
