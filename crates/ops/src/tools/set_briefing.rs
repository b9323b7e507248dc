use star_edit_chk::text::unescape;
use star_edit_map::{Line, Map};
use star_edit_triggers::resolve;

use crate::prelude::*;

const LINES_REPORTED: usize = 50;

pub(super) fn tool() -> Tool {
    let description = "Replaces the briefing shown before the mission: objectives, then lines in order, with portraits \
                       and timing managed. A line lasts as long as its sound or its reading time. An empty lines list \
                       without objectives removes the briefing.";
    Tool::new("sc_set_briefing", "Set the briefing", Effect::Replaces, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    map: String,
    #[schemars(extend("x-keep-empty" = true))]
    objectives: Option<OneOrMany<String>>,
    #[schemars(extend("x-keep-empty" = true))]
    lines: Option<Vec<SentLine>>,
    #[schemars(extend("x-hidden" = true))]
    expected_revision: Option<u64>,
}

#[derive(Deserialize, JsonSchema)]
struct SentLine {
    /// A unit; leave out for narration
    speaker: Option<Name>,
    text: Option<String>,
    /// From sc_embed_wav
    wav_path: Option<String>,
    duration_ms: Option<u32>,
}

#[derive(Serialize)]
struct Briefing {
    ok: bool,
    briefing_count: usize,
    lines: Vec<TimedLine>,
    speaking_ms: u64,
}

#[derive(Serialize)]
struct TimedLine {
    speaker: Option<String>,
    duration_ms: u32,
}

fn run(call: &Call, request: Request) -> Result<Reply<Briefing>> {
    if request.objectives.is_none() && request.lines.is_none() {
        return Err(Error::invalid("give objectives, lines or both"));
    }
    let objectives = text(&request.objectives.unwrap_or_default().join("\n")).at("objectives")?;
    call.edit(&request.map, request.expected_revision, |map| {
        let sent = request.lines.iter().flatten().enumerate();
        let lines = sent.map(|(index, sent)| line(map, sent).at(format_args!("lines[{index}]")));
        let lines: Vec<Line> = lines.collect::<Result<_>>()?;
        map.set_briefing(&objectives, &lines)?;
        let timed = |line: &Line| TimedLine {
            speaker: line.speaker.map(|unit| unit.to_string()),
            duration_ms: map.duration_ms(line),
        };
        Ok(Briefing {
            ok: true,
            briefing_count: map.scenario().briefings().len(),
            lines: lines.iter().take(LINES_REPORTED).map(timed).collect(),
            speaking_ms: lines.iter().map(|line| u64::from(map.duration_ms(line))).sum(),
        })
    })
}

fn text(sent: &str) -> Result<String> {
    let text = unescape(sent);
    if text.contains('\0') { Err(star_edit_map::Error::Nul.into()) } else { Ok(text.into()) }
}

fn line(map: &Map, sent: &SentLine) -> Result<Line> {
    let mut line = Line::narrated(text(sent.text.as_deref().unwrap_or_default()).at("text")?);
    line.speaker = sent.speaker.as_deref().map(|name| resolve::unit(map.scenario(), name)).transpose().at("speaker")?;
    line.sound = sent.wav_path.as_deref().map(text).transpose().at("wav_path")?;
    line.duration_ms = sent.duration_ms;
    line.check().at("speaker")?;
    if line.text.is_empty() && line.sound.is_none() {
        return Err(Error::invalid("a line needs a text, a wav_path or both"));
    }
    Ok(line)
}
