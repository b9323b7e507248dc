//! The ratings: each mission's armies over time and its fights, and the campaign's difficulty curve.

use std::collections::BTreeMap;

use maud::{Markup, html};
use star_edit_balance::{Balance, CAVEAT, Sample, on_the_clock};
use star_edit_chk::{Point, TILE};
use star_edit_playtest::{FRAMES_PER_SECOND, Fight, Roster};
use star_edit_triggers::clock::FRAME_MS;

use super::words;
use crate::{Build, Map};

/// The size of a plot, and the margins that hold its labels.
const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 220.0;
const LEFT: f64 = 52.0;
const RIGHT: f64 = 16.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 26.0;
/// The game seconds in a real minute at the Fastest speed.
const MINUTE: f64 = 60_000.0 / (FRAME_MS * FRAMES_PER_SECOND) as f64;
/// The fights that are marked and listed.
const FIGHTS_SHOWN: usize = 8;
/// Fights this near to each other share a mark.
const ONE_SPOT: u32 = 8 * TILE as u32;

/// The x of a share of the way from left to right, in whole pixels.
fn across(share: f64) -> i32 {
    (LEFT + share * (WIDTH - LEFT - RIGHT)) as i32
}

/// The y of a share of the way up.
fn up(share: f64) -> i32 {
    (HEIGHT - BOTTOM - share * (HEIGHT - BOTTOM - TOP)) as i32
}

fn line(class: &str, shares: impl Iterator<Item = (f64, f64)>) -> Markup {
    let points: Vec<String> = shares.map(|(x, y)| format!("{},{}", across(x), up(y))).collect();
    html! { polyline class=(class) points=(points.join(" ")) {} }
}

/// A plot whose values run from 0 to `top`, which 4 divides.
fn plot(label: &str, top: u32, content: &Markup) -> Markup {
    html! {
        svg.plot role="img" aria-label=(label) viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } {
            @for quarter in 0..=4 {
                @let y = up(f64::from(quarter) / 4.0);
                line x1=(across(0.0)) x2=(across(1.0)) y1=(y) y2=(y) {}
                text.value x=(across(0.0) - 6) y=(y + 4) { (top / 4 * quarter) }
            }
            (content)
        }
    }
}

fn tick(share: f64, label: impl std::fmt::Display) -> Markup {
    html! { text x=(across(share)) y=(up(0.0) + 18) { (label) } }
}

/// The difficulty of each mission, in the order of the list. A campaign that was not rated has none.
pub(super) fn curve(build: &Build) -> Markup {
    let count = build.missions.len();
    let share = |index: usize| (index as f64 + 0.5) / count as f64;
    let rated: Vec<(usize, &Balance, f64)> = (build.missions.iter().enumerate())
        .filter_map(|(index, mission)| {
            let balance = mission.balance.as_ref()?;
            Some((index, balance, f64::from(balance.difficulty?) / 100.0))
        })
        .collect();
    let content = html! {
        @for index in (0..count).step_by(count.div_ceil(20).max(1)) { (tick(share(index), index + 1)) }
        (line("own", rated.iter().map(|&(index, _, difficulty)| (share(index), difficulty))))
        @for &(index, balance, difficulty) in &rated {
            circle class=(balance.rating) cx=(across(share(index))) cy=(up(difficulty)) r="5" {
                title { (words(&build.missions[index].title)) ": " (balance.rating) }
            }
        }
    };
    html! {
        @if build.missions.iter().any(|mission| mission.balance.is_some()) {
            h3 { "Difficulty curve" }
            (plot("The difficulty of each mission", 100, &content))
            p.soft {
                "At 0 an average player beats four times the mission's enemies, near 50 just the enemies as written, and "
                "at 100 not even a quarter of them. " (CAVEAT)
            }
        }
    }
}

fn armies(samples: &[Sample]) -> Markup {
    let length = samples.last().map_or(0.0, |last| last.seconds).max(MINUTE);
    let peak = samples.iter().map(|sample| sample.own.max(sample.enemy)).max().unwrap_or(0);
    let top = peak.max(1).next_multiple_of(if peak > 4000 { 2000 } else { 400 });
    let minutes = (length / MINUTE) as usize;
    let series = |value: fn(&Sample) -> u32| {
        samples.iter().map(move |sample| (sample.seconds / length, f64::from(value(sample)) / f64::from(top)))
    };
    let content = html! {
        @for minute in (0..=minutes).step_by(minutes.div_ceil(8).max(1)) {
            (tick(minute as f64 * MINUTE / length, format_args!("{minute}:00")))
        }
        (line("enemy", series(|sample| sample.enemy)))
        (line("own", series(|sample| sample.own)))
    };
    html! {
        (plot("The value of both armies over time", top, &content))
        p.soft {
            "The value of " b.own { "the player's army" } " and " b.enemy { "the enemy's" }
            " in minerals and gas, in one game of the average player."
        }
    }
}

/// The largest fights, in the order of their beginning.
fn largest(balance: &Balance) -> Vec<&Fight> {
    let mut fights: Vec<&Fight> = balance.fights.iter().collect();
    fights.sort_by_key(|fight| std::cmp::Reverse(fight.deaths()));
    fights.truncate(FIGHTS_SHOWN);
    fights.sort_by(|a, b| a.start.total_cmp(&b.start));
    fights
}

/// Where the listed fights are, each spot with a label such as "Fight 2, 3".
pub(super) fn marks(balance: &Balance) -> Vec<(Point, String)> {
    let mut marks: Vec<(Point, String)> = Vec::new();
    for (number, fight) in (1..).zip(largest(balance)) {
        let spot = Point::new(fight.x, fight.y);
        match marks.iter_mut().find(|(known, _)| known.distance(spot) <= ONE_SPOT) {
            Some((_, label)) => *label = format!("{label}, {number}"),
            None => marks.push((spot, format!("Fight {number}"))),
        }
    }
    marks
}

fn losses(map: &Map, fight: &Fight, of_humans: bool) -> String {
    let humans = Roster::human_slots(map.scenario());
    let mut counts = BTreeMap::new();
    for lost in fight.losses.iter().filter(|lost| humans.contains(lost.player) == of_humans) {
        *counts.entry(lost.unit).or_insert(0) += lost.count;
    }
    let listed = counts.into_iter().map(|(unit, count)| {
        let name = map.unit_name(unit).map_or_else(|| unit.to_string(), |name| words(&name));
        format!("{count} {name}")
    });
    listed.collect::<Vec<_>>().join(", ")
}

/// One mission's rating.
pub(super) fn verdict(map: &Map, balance: &Balance) -> Markup {
    let percent = |share: f64| (share * 100.0) as u32;
    let wins = balance.wins;
    html! {
        h3 { "Balance" }
        p {
            "Rated " b class=(balance.rating) { (balance.rating) }
            @if let Some(reason) = &balance.reason { ", since " (words(reason)) }
            "."
            @if !balance.armies.is_empty() {
                " A novice wins " (percent(wins.novice)) "% of the games, an average player " (percent(wins.average))
                "% and an expert " (percent(wins.expert)) "%."
            }
            @for sentence in &balance.advice { " " (words(sentence)) }
        }
        @if !balance.armies.is_empty() {
            div.columns {
                div { (armies(&balance.armies)) }
                @if !balance.fights.is_empty() {
                    table {
                        tr { th { "Fight" } th { "At" } th { "The player loses" } th { "Others lose" } }
                        @for (number, fight) in (1..).zip(largest(balance)) {
                            tr {
                                td { (number) }
                                td { (on_the_clock(fight.start)) }
                                td { (losses(map, fight, true)) }
                                td { (losses(map, fight, false)) }
                            }
                        }
                    }
                }
            }
        }
    }
}
