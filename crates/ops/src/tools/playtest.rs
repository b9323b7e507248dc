use std::collections::BTreeSet;
use std::ops::ControlFlow;

use star_edit_balance::Setup;
use star_edit_playtest::{
    self as playtest, Assertion, BriefingLine, Ending, Fight, FinalState, Idle, Options, Outcome, Progress, Report,
    Script, Search, SearchOptions, Simulator, Speed, TimelineEntry, Verdict, WhyNot,
};
use star_edit_triggers::resolve;

use super::combat::{self, SkillName};
use crate::config::Audience;
use crate::paging::MAX_PAGE_BYTES;
use crate::prelude::*;

/// The bytes of the timeline's page, and of each lesser list of a result.
const TIMELINE_BYTES: usize = 12 * 1024;
const LIST_BYTES: usize = 3 * 1024;

pub(super) fn tool() -> Tool {
    let description = "Plays the map's triggers frame by frame as the game does. Without combat, it tests \
        logic, not balance. With search: true it finds for each Victory, Defeat and Draw a script that reaches it, or \
        says why there is none, and what happens if the player does nothing. Otherwise it plays `script` and returns \
        the outcome, a timeline, the final state, and the triggers that never fired with their first false condition.";
    Tool::new("sc_playtest", "Playtest a map", Effect::Reads, description, run)
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Request {
    map: String,
    #[serde(default)]
    search: bool,
    /// Steps; times are game seconds. Events: {at, do: move, unit, count, to: location}, {at, do: kill, player: owner,
    /// unit, count, location, killer}, {at, do: build, unit, count}, {at, do: gather, ore, gas}, {at, do: rescue, unit},
    /// {at, do: leave, player}. Left out, player is the first human and count is all. Assertions: {expect: victory,
    /// defeat or none}, {by, expect: switch, switch}, {by, expect: fired, trigger}, {at, expect: units, player, unit,
    /// location, exactly}. More: sc_reference topic playtest.
    #[schemars(with = "Option<Steps>")]
    script: Option<Value>,
    /// Game seconds to play; default an hour.
    #[schemars(range(max = playtest::MAX_SECONDS))]
    until_seconds: Option<u32>,
    /// The human slots in play; outcomes are for the first. Default the first slot, and a search may add others.
    #[serde(default)]
    humans: OneOrMany<Name>,
    /// Slowest to Fastest (default).
    speed: Option<String>,
    /// For randomized switches and combat.
    seed: Option<u32>,
    /// Units walk and fight.
    #[serde(default)]
    combat: bool,
    /// Who plays the humans in combat.
    skill: Option<SkillName>,
    /// False leaves computer towns out of combat.
    towns: Option<bool>,
    /// Trigger indices: say why each is not firing at the end, and show only these in the timeline.
    #[serde(default)]
    why_not: OneOrMany<usize>,
    /// Multiplies the search's work budget.
    #[schemars(range(min = 1, max = 20))]
    effort: Option<u32>,
    #[serde(flatten)]
    paging: Paging,
}

/// The script's own reader judges its steps, and also takes them wrapped in an object.
struct Steps;

impl JsonSchema for Steps {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Steps".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        // Some clients refuse an object without properties.
        let keys = json!({"at": {"type": "number"}, "do": {"type": "string"}, "expect": {"type": "string"}});
        let step = json!({"type": "object", "properties": keys, "additionalProperties": true});
        schemars::json_schema!({"type": "array", "items": step, crate::schema::ONE_OR_MANY: true})
    }
}

impl From<playtest::Error> for Error {
    fn from(error: playtest::Error) -> Self {
        match error {
            playtest::Error::Script { place, message, .. } => Error::invalid(message).at(place),
            playtest::Error::Cancelled => Error::new(ErrorKind::Cancelled, "the call was cancelled"),
            _ => Error::invalid(error),
        }
    }
}

impl Request {
    fn options(&self) -> Result<Options> {
        let mut options = Options::default();
        options.humans = self.humans.iter().map(|name| resolve::named(name).at("humans")).collect::<Result<_>>()?;
        if let Some(name) = &self.speed {
            let unknown = || format!("{name:?} is no speed; use one of {}", Speed::ALL.map(Speed::name).join(", "));
            options.speed = Some(Speed::from_name(name).ok_or_else(unknown).at("speed")?);
        }
        options.seed = self.seed;
        // A player of any skill but idle has nothing to play without combat.
        options.combat =
            self.combat || self.skill.is_some_and(|skill| skill != SkillName::Idle) || self.towns == Some(true);
        options.until_seconds = self.until_seconds;
        Ok(options)
    }

    fn steps(&self) -> &[Value] {
        self.script.as_ref().and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }
}

/// What `sc_playtest` found.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Playtest {
    /// The endings, if a search was asked for.
    Search(Box<Search>),
    /// Otherwise the one game that was played.
    Play(Box<PlayResult>),
}

/// One game. A list that was cut to fit has its whole length beside it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlayResult {
    /// What the first human's end screen says.
    pub outcome: Outcome,
    /// The trigger that decided it.
    pub decided_by: Option<usize>,
    /// How long the game ran, in game seconds.
    pub seconds: f64,
    /// The frame on which the end screen opened.
    pub end_screen_frame: Option<u32>,
    /// Whether there is no problem.
    pub passed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    problems_total: Option<usize>,
    /// Assertions that failed, and events that could not happen.
    pub problems: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    why_not_total: Option<usize>,
    /// What keeps each trigger that was asked about from firing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub why_not: Vec<WhyNot>,
    /// A page of what happened.
    pub timeline: Vec<TimelineEntry>,
    /// Where that page lies.
    #[serde(flatten)]
    pub position: PagePosition,
    /// What comes only with the first page.
    #[serde(flatten)]
    pub details: Option<PlayDetails>,
    /// Whether the game met an EUD trigger, which is not simulated.
    pub eud: bool,
    /// Whether the time for an answer ran out before the game's did.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub interrupted: bool,
    /// What the run took for granted.
    pub assumptions: Vec<String>,
}

/// The parts of a [`PlayResult`] that later pages of its timeline do not repeat.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlayDetails {
    #[serde(skip_serializing_if = "Option::is_none")]
    assertions_total: Option<usize>,
    /// The script's assertions.
    pub assertions: Vec<Assertion>,
    #[serde(skip_serializing_if = "Option::is_none")]
    never_fired_total: Option<usize>,
    /// The triggers that never began to run.
    pub never_fired: Vec<WhyNot>,
    /// The state at the end.
    pub state: FinalState,
    #[serde(skip_serializing_if = "Option::is_none")]
    briefing_total: Option<usize>,
    /// The first human's briefing.
    pub briefing: Vec<BriefingLine>,
    /// How long the briefing lasts.
    pub briefing_ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    fights_total: Option<usize>,
    /// With combat, the largest fights.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fights: Vec<Fight>,
}

#[derive(Serialize)]
struct SearchPage<'a> {
    reached: usize,
    unreachable: usize,
    unknown: usize,
    idle: Idle,
    endings: Vec<ListedEnding<'a>>,
    #[serde(flatten)]
    position: PagePosition,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    eud: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    interrupted: bool,
    assumptions: &'a [String],
}

/// An ending without its steps in words, which would only repeat its script.
#[derive(Serialize)]
struct ListedEnding<'a> {
    kind: Outcome,
    trigger: usize,
    verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    script: &'a [Value],
}

impl<'a> From<&'a Ending> for ListedEnding<'a> {
    fn from(ending: &'a Ending) -> Self {
        Self {
            kind: ending.kind,
            trigger: ending.trigger,
            verdict: ending.verdict,
            seconds: ending.seconds,
            reason: ending.reason.as_deref(),
            script: &ending.script,
        }
    }
}

fn run(call: &Call, request: Request) -> Result<crate::Answer> {
    let reply = play(call, &request)?;
    match &reply.result {
        Playtest::Search(search) if call.audience() == Audience::Client => {
            Ok(search_page(search, request.paging).into())
        }
        _ => Ok(reply.into()),
    }
}

pub(crate) fn play(call: &Call, request: &Request) -> Result<Reply<Playtest>> {
    let map = call.open_for_long(&request.map)?;
    let options = request.options()?;
    let simulator = Simulator::with_terrain(map.scenario(), map.terrain());
    let watch = |Progress { done, total, .. }| {
        call.progress(done, Some(total), if request.search { "searching for endings" } else { "playing" });
        let must_stop = call.is_cancelled() || call.context().is_out_of_time();
        if must_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    if request.search {
        if options.combat {
            let message = "a search leaves fights out; leave out `combat`, `skill` and `towns`, or `search`";
            return Err(Error::invalid(message).at("search"));
        }
        if !request.steps().is_empty() || !request.why_not.is_empty() {
            let message = "a search writes its own scripts; leave out `script` and `why_not`, or `search`";
            return Err(Error::invalid(message).at("search"));
        }
        let work = playtest::DEFAULT_SEARCH_WORK * u64::from(request.effort.unwrap_or(1));
        let options = SearchOptions::default().with_game(options).with_work(work);
        let search = simulator.search_interruptible(&options, watch)?;
        call.check_cancelled()?;
        return Ok(Reply::new(Playtest::Search(Box::new(search))));
    }

    let count = map.scenario().triggers().len();
    if let Some(index) = request.why_not.iter().find(|&&index| index >= count) {
        let message = format!("there is no trigger {index}; the map has {count}, counted from 0");
        return Err(Error::invalid(message).at("why_not"));
    }
    let script = match request.steps() {
        [wrapped] if ["events", "steps", "script"].iter().any(|key| wrapped[key].is_array()) => wrapped.clone(),
        steps => steps.into(),
    };
    let script = Script::from_json(&script, map.scenario())?;
    let report = if options.combat {
        let mut setup = Setup::new(request.skill.unwrap_or_default().into());
        setup.towns = request.towns.unwrap_or(true);
        setup.seed = request.seed.unwrap_or(0);
        let mission = combat::mission(call, &simulator, setup.skill, &options)?;
        let mut players = mission.players(setup);
        let mut report = simulator.play_with(&script, &options, |game| players.act(game), watch)?;
        report.assumptions.extend(combat::assumptions(&mission, setup));
        report
    } else {
        simulator.play_interruptible(&script, &options, watch)?
    };
    call.check_cancelled()?;
    let mut reply = Reply::new(Playtest::Play(Box::new(report_page(&report, request, call.audience()))));
    if report.interrupted {
        reply.note(format!(
            "The time for an answer ran out at {:.0} game seconds, so this is the game up to there. `star-edit playtest` \
             at a terminal has no such limit.",
            report.seconds
        ));
    }
    Ok(reply)
}

fn search_page(search: &Search, paging: Paging) -> Reply<SearchPage<'_>> {
    let count = |verdict| search.endings.iter().filter(|ending| ending.verdict == verdict).count();
    let page = paging.page_within(MAX_PAGE_BYTES / 2, &search.endings, ListedEnding::from);
    let mut reply = Reply::new(SearchPage {
        reached: count(Verdict::Reached),
        unreachable: count(Verdict::Unreachable),
        unknown: count(Verdict::Unknown),
        idle: search.idle,
        endings: page.items,
        position: page.position,
        eud: search.eud,
        interrupted: search.interrupted,
        assumptions: &search.assumptions,
    });
    if search.interrupted {
        reply.note(
            "The time for an answer ran out, so unknown endings may yet be reachable. `star-edit playtest --search` at a \
             terminal has no such limit.",
        );
    }
    if search.out_of_work {
        reply.note("The work budget ran out; a higher `effort` may settle the unknown endings.");
    }
    reply
}

/// The start of one of a result's lesser lists, and its whole length if that is more.
fn lesser_list<'a, T: Clone + Serialize + 'a>(
    items: impl IntoIterator<Item = &'a T>,
    audience: Audience,
) -> (Vec<T>, Option<usize>) {
    let page = Paging::default().page_within(audience.budget(LIST_BYTES), items, T::clone);
    let total = page.position.next_offset.map(|_| page.position.total);
    (page.items, total)
}

fn report_page(report: &Report, request: &Request, audience: Audience) -> PlayResult {
    let asked: BTreeSet<usize> = request.why_not.iter().copied().collect();
    let is_shown =
        |entry: &&TimelineEntry| asked.is_empty() || entry.trigger.is_none_or(|index| asked.contains(&index));
    let budget = audience.budget(request.paging.budget(TIMELINE_BYTES));
    let timeline = request.paging.page_within(budget, report.timeline.iter().filter(is_shown), TimelineEntry::clone);
    let (problems, problems_total) = lesser_list(&report.problems, audience);
    let (why_not, why_not_total) = lesser_list(request.why_not.iter().map(|&index| &report.why_not[index]), audience);
    PlayResult {
        outcome: report.outcome,
        decided_by: report.decided_by,
        seconds: report.seconds,
        end_screen_frame: report.end_screen_frame,
        passed: report.passed,
        problems_total,
        problems,
        why_not_total,
        why_not,
        timeline: timeline.items,
        position: timeline.position,
        details: request.paging.is_first_page().then(|| details(report, audience)),
        eud: report.eud,
        interrupted: report.interrupted,
        assumptions: report.assumptions.clone(),
    }
}

fn details(report: &Report, audience: Audience) -> PlayDetails {
    let (assertions, assertions_total) = lesser_list(&report.assertions, audience);
    let (never_fired, never_fired_total) = lesser_list(report.never_fired(), audience);
    let (briefing, briefing_total) = lesser_list(&report.briefing, audience);
    let (fights, fights_total) = lesser_list(&report.fights, audience);
    PlayDetails {
        fights_total,
        fights,
        assertions_total,
        assertions,
        never_fired_total,
        never_fired,
        state: report.state.clone(),
        briefing_total,
        briefing,
        briefing_ms: report.briefing.last().map_or(0, |line| line.at_ms + line.holds_ms),
    }
}
