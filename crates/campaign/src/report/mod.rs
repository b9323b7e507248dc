//! The report: one HTML page that needs no other file and runs no script.

use std::fmt::{self, Display, Formatter};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use rayon::prelude::*;
use star_edit_chk::text::{plain, unescape};
use star_edit_playtest::{Outcome, Verdict};
use star_edit_terrain::{Picture, Terrain};

use crate::{Build, Diagnostic, Ending, Map, Mission, Severity};

const PICTURE_PIXELS: u32 = 720;

/// An author's text, made safe for element content and for attributes in double quotes.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '<' | '>' | '&' | '"' | '\'' => write!(f, "&#{};", u32::from(letter)),
            _ if letter.is_control() && letter != '\n' => f.write_str(" "),
            _ => write!(f, "{letter}"),
        })
    }
}

/// The same for a text of the game, without its colour codes.
fn words(text: &str) -> String {
    Escaped(&plain(&unescape(text))).to_string()
}

impl Build {
    /// A page with each mission's picture, objectives, briefing, findings, and how each ending was reached.
    pub fn report(&self) -> String {
        fmt::from_fn(|f| self.page(f)).to_string()
    }

    fn page(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let title = words(&self.title);
        writeln!(f, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">")?;
        writeln!(f, "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">")?;
        writeln!(f, "<meta name=\"generator\" content=\"Star-Edit\">")?;
        writeln!(
            f,
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">"
        )?;
        writeln!(
            f,
            "<title>{title}</title>\n<style>\n{}</style>\n</head>\n<body>\n<h1>{title}</h1>",
            include_str!("style.css")
        )?;
        self.description.iter().try_for_each(|text| writeln!(f, "<p>{}</p>", words(text)))?;
        let (errors, warnings) = (self.count(Severity::Error), self.count(Severity::Warning));
        let (class, verdict) =
            if errors == 0 { ("good", "Every mission can be won") } else { ("error", "The build failed") };
        writeln!(
            f,
            "<p><strong class=\"{class}\">{verdict}.</strong> Difficulty: {}. Errors: {errors}. Warnings: {warnings}.</p>",
            Escaped(&self.difficulty)
        )?;
        writeln!(
            f,
            "<p class=\"soft\">Endings are found by running the triggers without combat, so they show logic, not balance. \
            To play, copy the maps into one folder under StarCraft's Maps and start the first as Use Map Settings.</p>"
        )?;
        writeln!(
            f,
            "<section>\n<div class=\"wide\"><table>\n<tr><th>File<th>Mission<th>Kind<th>Triggers<th>Endings reached"
        )?;
        for mission in &self.missions {
            let reached = mission.endings.iter().filter(|ending| ending.verdict == Verdict::Reached).count();
            let class = if reached > 0 && reached == mission.endings.len() { "good" } else { "error" };
            let Mission { file, triggers, endings, .. } = mission;
            write!(
                f,
                "<tr><td>{file}<td><a href=\"#{file}\">{}</a><td>{}",
                words(&mission.title),
                kind(mission),
                file = Escaped(file)
            )?;
            writeln!(f, "<td>{triggers}<td class=\"{class}\">{reached} of {}", endings.len())?;
        }
        writeln!(f, "</table></div>")?;
        findings(f, &self.diagnostics)?;
        writeln!(f, "</section>")?;
        let pictures: Vec<_> = self.missions.par_iter().map(picture).collect();
        (1..)
            .zip(&self.missions)
            .zip(pictures)
            .try_for_each(|((number, mission), png)| chapter(f, number, mission, png))?;
        writeln!(f, "</body>\n</html>")
    }
}

fn picture(mission: &Mission) -> Option<Vec<u8>> {
    let map = Map::open(mission.map.clone()?).ok()?;
    Some(Picture::new(map.scenario(), &Terrain::new(map.scenario())).size(PICTURE_PIXELS).render().png)
}

fn kind(mission: &Mission) -> String {
    let names: Vec<_> = mission.archetypes.iter().map(|archetype| archetype.name().replace('_', " ")).collect();
    if names.is_empty() { "custom".to_owned() } else { names.join(", then ") }
}

fn chapter(f: &mut Formatter<'_>, number: usize, mission: &Mission, picture: Option<Vec<u8>>) -> fmt::Result {
    let title = words(&mission.title);
    writeln!(f, "<section id=\"{}\">\n<h2>{number}. {title}</h2>", Escaped(&mission.file))?;
    mission.description.iter().try_for_each(|text| writeln!(f, "<p class=\"soft\">{}</p>", words(text)))?;
    if let Some(png) = picture {
        writeln!(
            f,
            "<div class=\"columns\">\n<div><img alt=\"Map of {title}\" src=\"data:image/png;base64,{}\"></div>\n<div>",
            STANDARD.encode(png)
        )?;
        if !mission.briefing.is_empty() {
            writeln!(f, "<h3>Briefing</h3>")?;
        }
        for (speaker, line) in &mission.briefing {
            match speaker {
                Some(name) => writeln!(f, "<p><b>{}:</b> {}</p>", words(name), words(line))?,
                None => writeln!(f, "<p><i>{}</i></p>", words(line))?,
            }
        }
        writeln!(f, "<h3>Objectives</h3>\n<ul>")?;
        mission.objectives.iter().try_for_each(|objective| writeln!(f, "<li>{}", words(objective)))?;
        writeln!(f, "</ul>\n<h3>Endings</h3>")?;
        mission.endings.iter().try_for_each(|it| ending(f, it))?;
        writeln!(f, "</div>\n</div>")?;
    }
    findings(f, &mission.diagnostics)?;
    writeln!(f, "</section>")
}

fn ending(f: &mut Formatter<'_>, ending: &Ending) -> fmt::Result {
    let kind = match ending.kind {
        Outcome::Victory => "Victory",
        Outcome::Defeat => "Defeat",
        _ => "Draw",
    };
    let (class, verdict) =
        if ending.verdict == Verdict::Reached { ("good", "reached") } else { ("error", "not reached") };
    writeln!(
        f,
        "<details open><summary><b class=\"{class}\">{kind} {verdict}</b> &middot; {}</summary>\n<ol>",
        words(&ending.objective)
    )?;
    ending.steps.iter().try_for_each(|step| writeln!(f, "<li>{}", words(step)))?;
    writeln!(f, "</ol>\n</details>")
}

fn findings(f: &mut Formatter<'_>, diagnostics: &[Diagnostic]) -> fmt::Result {
    if !diagnostics.is_empty() {
        writeln!(f, "<h3>Findings</h3>")?;
    }
    diagnostics.iter().try_for_each(|it| writeln!(f, "<pre class=\"{}\">{}</pre>", it.severity, Escaped(&it.render())))
}
