//! The format explained: pages of Markdown, the JSON Schema, and a campaign to start from.

use serde_json::json;

use crate::format::table::{Key, Table};
use crate::format::value::{Definitions, Value};
use crate::land::Layout;
use crate::plan::capitalized;
use crate::wording::Phrase;
use crate::{Archetype, format, phrase};

/// A three-mission `campaign.toml` that builds as it is.
pub const STARTER: &str = include_str!("starter.toml");

/// One page of the manual.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Topic {
    /// Such as `campaign`, or an archetype's name.
    pub name: &'static str,
    /// What it is about, in a few words.
    pub summary: String,
    /// Markdown, without a title. Its TOML examples build as they are.
    pub text: String,
}

const ARCHETYPES: &str = include_str!("archetypes.md");
const BUILDING: &str = include_str!("building.md");
const BALANCE: &str = include_str!("balance.md");
const BRANCHES: &str = include_str!("branches.md");
const KEEPING: &str = include_str!("keeping.md");
const LANGUAGES: &str = include_str!("languages.md");
const VOICES: &str = include_str!("voices.md");
const PIECES: &str = include_str!("pieces.md");
const LOGIC: &str = include_str!("logic.md");
const IN_EVERY_ARCHETYPE: &str = "Each example holds one mission's keys; in a campaign, put them under `[[mission]]`. In any \
    archetype, `hero` and `protect` name who and what must survive, `win` replaces or rewords the goal, and `lose` adds defeats. \
    A mission with no armed enemy at all gets a few guards halfway.\n\n";

/// The format, its keys, building, advice on design, and each archetype.
pub fn topics() -> Vec<Topic> {
    let topic = |name, summary: &str, text: &str| Topic { name, summary: summary.to_owned(), text: text.to_owned() };
    let general = [
        topic("campaign", "The campaign format: an example, times, units, places, conditions and scenes", &guide()),
        topic("land", "Generated land: auto, the layouts, and describing regions and links", &land()),
        topic("campaign-logic", "Variables, if, random, repeating scenes, several endings, and co-op", LOGIC),
        topic(
            "campaign-pieces",
            "Doors, teleporters, shops, bosses, drops, nukes, revival, cutscenes and music",
            PIECES,
        ),
        topic("campaign-keys", "Every key of a campaign file", &keys()),
        topic("campaign-build", "What a build checks and writes, and what becomes of the base map", BUILDING),
        topic("campaign-balance", "Rating how hard each mission is, and what to change", BALANCE),
        topic("campaign-keeping", "Keeping a campaign under a name, small edits, versions and the zip", KEEPING),
        topic("campaign-branches", "Missions that lead to different ones, and variants of a mission", BRANCHES),
        topic("campaign-voices", "Spoken lines: a speech program, effects and the recording script", VOICES),
        topic("campaign-languages", "Writing in another language, and translating a campaign", LANGUAGES),
        topic("campaign-phrases", "Every generated phrase, with the key that rewords it", &phrases()),
        topic(
            "campaign-design",
            "How to plan an episode, pace a mission and write its lines",
            include_str!("design.md"),
        ),
        topic(
            "archetypes",
            "The ten kinds of mission, each with an example",
            &format!("{IN_EVERY_ARCHETYPE}{ARCHETYPES}"),
        ),
    ];
    let sections =
        ARCHETYPES.split("## ").skip(1).filter_map(|section| section.split_once("\n\n")).map(|(_, text)| text);
    let each = Archetype::all().zip(sections).map(|(archetype, text)| {
        topic(
            archetype.name(),
            &format!("The mission archetype {archetype}"),
            &format!("{}\n\n{}\n", text.trim_end(), IN_EVERY_ARCHETYPE.trim_end()),
        )
    });
    general.into_iter().chain(each).collect()
}

/// The whole format on one page, with a title.
pub fn page() -> String {
    let deeper = |text: &str| format!("\n{text}").replace("\n## ", "\n### ");
    format!(
        "# The campaign format\n\n{}\n## Archetypes\n\n{}\n{}\n## Land\n{}\n## Logic\n{}\n## Set pieces\n{}\n\
         ## Building\n\n{BUILDING}\n## Balance\n\n{BALANCE}\n\
         ## Keeping a campaign\n\n{KEEPING}\n## Branches\n\n{BRANCHES}\n## Voices\n\n{VOICES}\n\
         ## Languages\n\n{LANGUAGES}\n## Keys\n{}\n## Phrases\n\n{}",
        guide(),
        IN_EVERY_ARCHETYPE.trim_end(),
        deeper(ARCHETYPES),
        deeper(&land()),
        deeper(LOGIC),
        deeper(PIECES),
        deeper(&keys()),
        phrases(),
    )
}

/// The JSON Schema of a campaign file, or of a mission's own file.
pub fn schema() -> serde_json::Value {
    let mut definitions = Definitions::new();
    let forms = [format::Campaign::schema(&mut definitions), format::Mission::schema(&mut definitions)];
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": format!("Star-Edit campaign, format {}", crate::FORMAT_VERSION),
        "anyOf": forms,
        "$defs": definitions,
    })
}

fn rows<'a>(heading: &str, rows: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let rows = rows.into_iter().map(|(form, meaning)| format!("\n| `{form}` | {meaning} |"));
    format!("| {heading} | Meaning |\n| --- | --- |{}", rows.collect::<String>())
}

fn land() -> String {
    let layouts = Layout::ALL.map(|layout| (layout.name(), format!("{}.", capitalized(layout.summary()))));
    include_str!("land.md").replace("{layouts}", &rows("Layout", layouts))
}

fn guide() -> String {
    let forms = |heading, forms: &[(&'static str, &str)]| {
        rows(heading, forms.iter().map(|(form, meaning)| (*form, meaning.to_string())))
    };
    let text = include_str!("format.md").replace("{conditions}", &forms("Condition", phrase::CONDITIONS));
    text.replace("{directions}", &forms("Step", phrase::DIRECTIONS))
}

fn phrases() -> String {
    let mut page =
        "These keys can stand under `[phrases]`. A colour code such as `<03>` is optional.\n\n```text\n".to_owned();
    for phrase in Phrase::ALL {
        page += &format!("{} = {:?}\n", phrase.key(), phrase.english());
    }
    page + "```\n"
}

fn keys() -> String {
    fn section<T: Table>(heading: &str, elsewhere: &[Key]) -> String {
        let keys = T::keys();
        let own = keys.iter().filter(|key| elsewhere.iter().all(|other| other.name != key.name));
        let own =
            own.map(|key| (key.name, format!("{}{}", if key.required { "Required. " } else { "" }, key.doc.trim())));
        let short = T::SHORT.map(|key| format!(" A lone string stands for `{key}`.")).unwrap_or_default();
        format!("\n## {heading}\n\n{}{short}\n\n{}\n", T::DOC.trim(), rows("Key", own))
    }
    let mut inherited = format::Shared::keys();
    inherited.extend(format::Phase::keys());
    [
        "A list of one item needs no brackets. A key may be singular or plural.\n".to_owned(),
        section::<format::Campaign>("Campaign", &inherited),
        section::<format::Shared>("Campaign or mission", &[]),
        section::<format::Mission>("Mission", &inherited),
        section::<format::Phase>("Mission or `phase`", &[]),
        section::<format::Character>("In `cast`", &[]),
        section::<format::Side>("In `sides`", &[]),
        section::<format::Difficulty>("In `difficulty`", &[]),
        section::<format::Place>("In `places`", &[]),
        section::<format::Base>("`base`", &[]),
        section::<format::Units>("`units`", &[]),
        section::<format::Outcome>("`win` and `lose`", &[]),
        section::<format::Ending>("`ending`", &[]),
        section::<format::Leaderboard>("`leaderboard`", &[]),
        section::<format::Goal>("`goal`", &[]),
        section::<format::Scene>("`scene`", &[]),
        section::<format::Wave>("`wave`", &[]),
        section::<format::Boss>("`boss`", &[]),
        section::<format::BossStage>("In a boss's `stages`", &[]),
        section::<format::Console>("`console`", &[]),
        section::<format::Teleporter>("`teleporter`", &[]),
        section::<format::Shop>("`shop`", &[]),
        section::<format::Revive>("`revive`", &[]),
        section::<format::Line>("Lines and steps", &[]),
        section::<format::Branch>("`if`", &[]),
        section::<format::Choice>("`random`", &[]),
    ]
    .concat()
}
