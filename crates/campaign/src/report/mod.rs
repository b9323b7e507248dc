//! The report: one HTML page that needs no other file and runs no script.
//!
//! Each part of the page is a function that returns [`Markup`], in which `maud` has escaped every text. To add a part,
//! write such a function and call it in [`overview`] or in [`chapter`].

mod balance;
mod chapter;
mod graph;

use std::fmt::Write;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use rayon::prelude::*;
use star_edit_chk::text::{plain, unescape};
use star_edit_playtest::Verdict;

use self::chapter::chapter;
use crate::{Build, Diagnostic, Mission, Severity};

impl Build {
    /// A page with each mission's picture, objectives, briefing, findings, and how each ending was reached.
    pub fn report(&self) -> String {
        let chapters: Vec<Markup> =
            (0..self.missions.len()).into_par_iter().map(|index| chapter(self, index)).collect();
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta name="generator" content="Star-Edit";
                    meta http-equiv="Content-Security-Policy"
                        content="default-src 'none'; img-src data:; style-src 'unsafe-inline'";
                    title { (words(&self.title)) }
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                body {
                    (heading(self))
                    (overview(self))
                    @for chapter in chapters { (chapter) }
                }
            }
        };
        spell_out_controls(&page.into_string())
    }
}

/// A text of the game, without its colour codes.
fn words(text: &str) -> String {
    plain(&unescape(text)).into_owned()
}

/// Shows the characters that would hide or reverse the text around them as a terminal does, such as `<U+202E>`.
fn spell_out_controls(page: &str) -> String {
    let mut shown = String::with_capacity(page.len());
    for character in page.chars() {
        let code = u32::from(character);
        match character {
            '\n' | '\r' | '\t' => shown.push(character),
            '\0'..='\u{1f}' | '\u{7f}' => _ = write!(shown, "&lt;{code:02X}&gt;"),
            '\u{80}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                _ = write!(shown, "&lt;U+{code:04X}&gt;");
            }
            _ => shown.push(character),
        }
    }
    shown
}

fn heading(build: &Build) -> Markup {
    let errors = build.count(Severity::Error);
    html! {
        h1 { (words(&build.title)) }
        @if let Some(description) = &build.description { p { (words(description)) } }
        p {
            @if errors == 0 {
                strong.good { "Every mission can be won." }
            } @else {
                strong.error { "The build failed." }
            }
            " Difficulty: " (build.difficulty) ". Errors: " (errors) ". Warnings: " (build.count(Severity::Warning)) "."
        }
        p.soft {
            "Endings are found by running the triggers without combat, so they show logic. A build with balance rates the missions too. "
            "To play, copy the maps into one folder under StarCraft's Maps and start the first as Use Map Settings."
        }
    }
}

/// What concerns the campaign as a whole.
fn overview(build: &Build) -> Markup {
    let is_rated = build.missions.iter().any(|mission| mission.balance.is_some());
    html! {
        section {
            div.wide {
                table {
                    tr { th { "File" } th { "Mission" } th { "Kind" } th { "Triggers" } th { "Endings reached" } @if is_rated { th { "Rating" } } }
                    @for mission in &build.missions { (row(mission)) }
                }
            }
            @if build.has_branches() {
                h3 { "Branches" }
                div.wide { (graph::draw(build)) }
            }
            (balance::curve(build))
            (findings(&build.diagnostics))
        }
    }
}

fn row(mission: &Mission) -> Markup {
    let reached = mission.endings.iter().filter(|ending| ending.verdict == Verdict::Reached).count();
    let class = if reached > 0 && reached == mission.endings.len() { "good" } else { "error" };
    let archetypes: Vec<_> = mission.archetypes.iter().map(|archetype| archetype.name().replace('_', " ")).collect();
    html! {
        tr {
            td { (mission.file) }
            td { a href={ "#" (mission.file) } { (words(&mission.title)) } }
            td { @if archetypes.is_empty() { "custom" } @else { (archetypes.join(", then ")) } }
            td { (mission.triggers) }
            td class=(class) { (reached) " of " (mission.endings.len()) }
            @if let Some(balance) = &mission.balance { td class=(balance.rating) { (balance.rating) } }
        }
    }
}

fn findings(diagnostics: &[Diagnostic]) -> Markup {
    html! {
        @if !diagnostics.is_empty() { h3 { "Findings" } }
        @for diagnostic in diagnostics {
            pre class=(diagnostic.severity) { (diagnostic.render()) }
        }
    }
}
