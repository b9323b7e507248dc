use std::ops::ControlFlow;

use star_edit_playtest::{
    self as playtest, Options, Progress, Report, Script, Search, SearchOptions, Simulator, Speed, Verdict,
};
use star_edit_triggers::resolve;

use crate::paging::MAX_PAGE_BYTES;
use crate::prelude::*;

/// The bytes of the timeline's page, and of each lesser list of a result.
const TIMELINE_BYTES: usize = 12 * 1024;
const LIST_BYTES: usize = 3 * 1024;

pub(super) fn tool() -> Tool {
    let description = "Plays the map's triggers frame by frame as the game does. There is no combat or AI: it tests \
        logic, not balance. With search: true it finds for each Victory, Defeat and Draw a script that reaches it, or \
        says why there is none, and what happens if the player does nothing. Otherwise it plays `script` and returns \
        the outcome, a timeline, the final state, and the triggers that never fired with their first false condition.";
    Tool::new("sc_playtest", "Playtest a map", Effect::Reads, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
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
    /// For randomized switches.
    seed: Option<u32>,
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
        schemars::json_schema!({"type": "array", "items": {"type": "object"}, crate::schema::ONE_OR_MANY: true})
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
        let unknown = |name| format!("{name:?} is no speed; use one of {}", Speed::ALL.map(Speed::name).join(", "));
        options.speed = self
            .speed
            .as_ref()
            .map(|name| Speed::from_name(name).ok_or_else(|| unknown(name)))
            .transpose()
            .at("speed")?;
        options.seed = self.seed;
        options.until_seconds = self.until_seconds;
        Ok(options)
    }

    fn steps(&self) -> &[Value] {
        self.script.as_ref().and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }
}

fn run(call: &Call, request: Request) -> Result<Value> {
    let (map, options) = (call.open(&request.map)?, request.options()?);
    let simulator = Simulator::with_terrain(map.scenario(), map.terrain());
    let watch = |Progress { done, total, .. }| {
        call.progress(done, Some(total), if request.search { "searching for endings" } else { "playing" });
        if call.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    // At a terminal nothing is cut.
    let whole = call.files().names_are_paths();
    if request.search {
        if !request.steps().is_empty() || !request.why_not.is_empty() {
            return Err(Error::invalid(
                "a search writes its own scripts; leave out `script` and `why_not`, or `search`",
            )
            .at("search"));
        }
        let work = playtest::DEFAULT_SEARCH_WORK * u64::from(request.effort.unwrap_or(1));
        let search = simulator.search_watched(&SearchOptions::default().with_game(options).with_work(work), watch)?;
        return Ok(if whole { value(search) } else { search_page(&search, request.paging) });
    }
    let count = map.scenario().triggers().len();
    if let Some(index) = request.why_not.iter().find(|&&index| index >= count) {
        return Err(
            Error::invalid(format!("there is no trigger {index}; the map has {count}, counted from 0")).at("why_not")
        );
    }
    let script = match request.steps() {
        [wrapped] if ["events", "steps", "script"].iter().any(|key| wrapped[key].is_array()) => wrapped.clone(),
        steps => steps.into(),
    };
    let report = simulator.play_watched(&Script::from_json(&script, map.scenario())?, &options, watch)?;
    Ok(report_page(&report, &request, whole))
}

fn value(item: impl Serialize) -> Value {
    json!(item)
}

fn search_page(search: &Search, paging: Paging) -> Value {
    let count = |verdict| search.endings.iter().filter(|ending| ending.verdict == verdict).count();
    let head = json!({
        "reached": count(Verdict::Reached), "unreachable": count(Verdict::Unreachable), "unknown": count(Verdict::Unknown),
        "idle": search.idle,
    });
    let page = paging.page_within(MAX_PAGE_BYTES / 2, &search.endings, |ending| {
        let mut ending = value(ending);
        // The script says the same.
        ending.as_object_mut().map(|ending| ending.shift_remove("steps"));
        ending
    });
    let mut result = page.into_result(head, "endings");
    result["assumptions"] = value(&search.assumptions);
    if search.out_of_work {
        add_notes(
            &mut result,
            ["The work budget ran out; a higher `effort` may settle the unknown endings.".to_owned()],
        );
    }
    result
}

fn report_page(report: &Report, request: &Request, whole: bool) -> Value {
    let mut result = json!({
        "outcome": report.outcome, "decided_by": report.decided_by, "seconds": report.seconds,
        "end_screen_frame": report.end_screen_frame, "passed": report.passed,
    });
    let list = |result: &mut Value, key: &str, items: Vec<Value>| {
        let page = Paging::default().page_within(if whole { usize::MAX } else { LIST_BYTES }, items, |item| item);
        if page.position.next_offset.is_some() {
            result[format!("{key}_total")] = page.position.total.into();
        }
        result[key] = page.items.into();
    };
    list(&mut result, "problems", report.problems.iter().map(value).collect());
    let asked = &request.why_not;
    if !asked.is_empty() {
        list(&mut result, "why_not", asked.iter().map(|&trigger| value(&report.why_not[trigger])).collect());
    }
    let timeline = report
        .timeline
        .iter()
        .filter(|entry| asked.is_empty() || entry.trigger.is_none_or(|trigger| asked.contains(&trigger)));
    let page = match request.paging {
        paging if whole => paging.page_within(usize::MAX, timeline, value),
        paging if paging.limit.is_some() => paging.page(timeline, value),
        paging => paging.page_within(TIMELINE_BYTES, timeline, value),
    };
    result = page.into_result(result, "timeline");
    if request.paging.offset.unwrap_or(0) == 0 {
        list(&mut result, "assertions", report.assertions.iter().map(value).collect());
        list(&mut result, "never_fired", report.never_fired().map(value).collect());
        result["state"] = value(&report.state);
        list(&mut result, "briefing", report.briefing.iter().map(value).collect());
        result["briefing_ms"] = report.briefing.last().map_or(0, |line| line.at_ms + line.holds_ms).into();
    }
    result["eud"] = report.eud.into();
    result["assumptions"] = value(&report.assumptions);
    result
}
