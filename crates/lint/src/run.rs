//! Showing each rule its part of the map, and gathering what they report.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use star_edit_chk::{Location, LocationId, PlacedUnit, Scenario, Tag, TriggerRecord};
use star_edit_map::Patch;
use star_edit_triggers::Action;

use crate::analysis::{Briefing, Step, Trigger, kind_of};
use crate::context::{Context, Shared};
use crate::rule::{Check, Hit, Stage};
use crate::rules::NEVER_FIRES;
use crate::silence::Silence;
use crate::{Finding, Linter, Report, Rule};

/// One rule says no more than this about the entries of one trigger.
const MOST_PER_TRIGGER: usize = 3;

/// The parts of a map that a run judges.
#[derive(Debug)]
pub(crate) struct Extent {
    triggers: Vec<Range<usize>>,
    briefing: bool,
    locations: Vec<Range<usize>>,
    units: Vec<Range<usize>>,
    players: bool,
    sounds: bool,
}

impl Extent {
    pub(crate) fn whole(scenario: &Scenario<'_>) -> Self {
        let all = |count| std::iter::once(0..count).collect();
        let (triggers, units) = (all(scenario.triggers().len()), all(scenario.units().len()));
        Self { triggers, briefing: true, locations: Vec::new(), units, players: true, sounds: true }
    }

    pub(crate) fn of(patch: &Patch, scenario: &Scenario<'_>) -> Self {
        let within = |mut ranges: Vec<Range<usize>>, count| {
            ranges.retain(|range| range.end <= count);
            ranges
        };
        Self {
            triggers: within(patch.written_records::<TriggerRecord>(Tag::TRIG), scenario.triggers().len()),
            briefing: patch.touches(Tag::MBRF),
            locations: patch.written_records::<Location>(Tag::MRGN),
            units: within(patch.written_records::<PlacedUnit>(Tag::UNIT), scenario.units().len()),
            players: patch.touches(Tag::OWNR) || patch.touches(Tag::SIDE),
            sounds: patch.touches_sounds(),
        }
    }
}

type Checks = Vec<(&'static Rule, Check)>;
type Hits = Vec<(&'static Rule, Hit)>;

pub(crate) fn run(linter: &Linter, stage: Stage, extent: &Extent) -> Report {
    let scenario = linter.map.scenario();
    let shared = Shared::default();
    let cx = Context::new(linter, stage, &shared);
    let kind = linter.kind.unwrap_or_else(|| kind_of(&cx, stage == Stage::Edit));
    let writes_memory = cx.writes_memory();
    let applies = |rule: &&Rule| {
        rule.stage <= stage
            && rule.only_for.is_none_or(|wanted| wanted == kind)
            && (rule.despite_memory_writes || !writes_memory)
            && linter.only.as_ref().is_none_or(|only| only.contains(rule))
    };
    let checks: Checks =
        Rule::all().filter(applies).flat_map(|rule| rule.checks.iter().map(move |&check| (rule, check))).collect();

    let mut hits = Hits::new();
    check_triggers(&cx, extent, &checks, &mut hits);
    if extent.briefing {
        check_briefing(&cx, &checks, &mut hits);
    }
    check_the_rest(&cx, extent, &checks, &mut hits);

    let reported: BTreeSet<_> = hits.iter().map(|(rule, hit)| (hit.trigger, rule.name)).collect();
    hits.retain(|(rule, hit)| !rule.yields_to.iter().any(|&other| reported.contains(&(hit.trigger, other))));
    let explained: BTreeSet<_> =
        hits.iter().filter(|(_, hit)| hit.explains_dead_trigger).map(|(_, hit)| hit.trigger).collect();
    hits.retain(|(rule, hit)| *rule != NEVER_FIRES || !explained.contains(&hit.trigger));
    let found = hits.len();
    if found > 0 {
        let silence = Silence::new(scenario, cx.nearby_records(), &linter.allowed);
        hits.retain(|(rule, hit)| !silence.covers(rule, hit.trigger));
    }
    let mut findings: Vec<Finding> = hits.into_iter().map(finding).collect();
    findings.sort_by_key(|finding| (Reverse(finding.severity), finding.briefing, finding.trigger));
    Report { kind, silenced: found - findings.len(), findings }
}

pub(crate) fn finding((rule, hit): (&'static Rule, Hit)) -> Finding {
    Finding {
        rule,
        severity: hit.severity.map_or(rule.severity, |own| own.min(rule.severity)),
        trigger: hit.trigger,
        briefing: hit.briefing,
        condition: hit.condition,
        action: hit.action,
        message: hit.message,
        help: hit.help.unwrap_or(rule.help),
        advice: None,
        unconfirmed: rule.unconfirmed,
    }
}

fn check_triggers(cx: &Context, extent: &Extent, checks: &Checks, hits: &mut Hits) {
    for index in extent.triggers.iter().cloned().flatten() {
        let Some(trigger) = cx.trigger(index) else { continue };
        for &(rule, check) in checks {
            let mut report = |hit: Hit, action: Option<Action>| {
                let is_harmless = rule.finds_dead_entries && !cx.is_needed_for_play(&trigger, action);
                hits.push((rule, hit.warning_if(is_harmless).at(&trigger)));
            };
            match check {
                Check::Record(check) => check(cx, &trigger).into_iter().for_each(|hit| report(hit, None)),
                _ if !trigger.runs() => {}
                Check::Trigger(check) => check(cx, &trigger).into_iter().for_each(|hit| report(hit, None)),
                Check::Condition(check) => each_distinct(
                    &trigger.conditions,
                    |entry| check(cx, &trigger, entry),
                    |position, hit| report(Hit { condition: trigger.condition_slot(position), ..hit }, None),
                ),
                Check::Action(check) => each_distinct(
                    &trigger.actions,
                    |entry| check(cx, &trigger, entry),
                    |position, hit| {
                        let slot = Trigger::action_slot(trigger.record, position);
                        report(Hit { action: slot, ..hit }, Some(trigger.actions[position]));
                    },
                ),
                _ => {}
            }
        }
    }
}

/// Reports the first few entries whose messages differ.
fn each_distinct<T: Copy>(entries: &[T], check: impl Fn(T) -> Option<Hit>, mut report: impl FnMut(usize, Hit)) {
    let mut said = Vec::new();
    for (position, &entry) in entries.iter().enumerate() {
        if let Some(hit) = check(entry).filter(|hit| !said.contains(&hit.message)) {
            said.push(hit.message.clone());
            report(position, hit);
            if said.len() == MOST_PER_TRIGGER {
                break;
            }
        }
    }
}

fn check_briefing(cx: &Context, checks: &Checks, hits: &mut Hits) {
    let seen_by = |human| {
        let records = cx.briefings().iter().filter(|briefing| briefing.plays() && briefing.viewers.contains(human));
        records.flat_map(Briefing::steps).collect::<Vec<Step>>()
    };
    for &(rule, check) in checks {
        if let Check::Briefings(check) = check {
            hits.extend(cx.players.humans.iter().find_map(|human| check(cx, &seen_by(human))).map(|hit| (rule, hit)));
        }
        for briefing in cx.briefings() {
            let mut report = |hit: Hit| hits.push((rule, hit.in_briefing(briefing.index)));
            match check {
                Check::Briefing(check) => check(cx, briefing).into_iter().for_each(report),
                Check::BriefingAction(check) if briefing.plays() => each_distinct(
                    &briefing.actions,
                    |entry| check(cx, entry),
                    |position, hit| {
                        report(Hit {
                            action: Trigger::action_slot(&cx.scenario.briefings()[briefing.index], position),
                            ..hit
                        });
                    },
                ),
                _ => {}
            }
        }
    }
}

fn check_the_rest(cx: &Context, extent: &Extent, checks: &Checks, hits: &mut Hits) {
    let all_units = cx.scenario.units();
    let placed: Vec<PlacedUnit> = extent.units.iter().flat_map(|range| &all_units[range.clone()]).copied().collect();
    for &(rule, check) in checks {
        let found = match check {
            Check::Map(check) => cx.logic().map(|logic| check(cx, logic)).unwrap_or_default(),
            Check::Location(check) => extent
                .locations
                .iter()
                .cloned()
                .flatten()
                .filter_map(|index| check(cx, LocationId(index as u32 + 1)))
                .collect(),
            Check::Units(check) if extent.players => Vec::from_iter(check(cx, all_units)),
            Check::Units(check) if !placed.is_empty() => Vec::from_iter(check(cx, &placed)),
            Check::Players(check) if extent.players => Vec::from_iter(check(cx)),
            Check::Sounds(check) if extent.sounds => Vec::from_iter(check(cx)),
            _ => continue,
        };
        hits.extend(found.into_iter().map(|hit| (rule, hit)));
    }
}
