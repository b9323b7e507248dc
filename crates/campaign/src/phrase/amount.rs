//! Times, resources and sizes.

use std::fmt;
use std::time::Duration;

use star_edit_triggers::Resource;
use star_edit_triggers::clock::{self, CYCLE_MS};

use super::{counted, items, keyword};
use crate::diagnostic::{Fault, brief};

/// The longest time that a campaign can name, in real seconds.
pub const MAX_SECONDS: u32 = 4 * 3600;

/// A length of real time at Fastest, which can be read off each of the game's clocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Time {
    pub ms: u32,
}

impl Time {
    pub(crate) fn real(ms: u32) -> Self {
        Self { ms }
    }

    /// Reads `90s`, `1m30s`, `10 minutes` or `10:00` as real time, and any of them with the word `game` as game time.
    pub(crate) fn parse(text: &str) -> Result<Self, Fault> {
        let lower = text.to_lowercase();
        let bare = lower.replace("game", "").replace("real", "");
        let Some(ms) = milliseconds(bare.trim()) else {
            let fault = Fault::new(format!("`{}` is not a time", brief(text))).about(text);
            return Err(match text.parse::<u32>() {
                Ok(n) => {
                    fault.help(format!("give the unit: \"{n}s\" or \"{n}m\" are real time, \"{n}s game\" is game time"))
                }
                Err(_) => {
                    fault.help("write real time as \"90s\", \"10m\" or \"1m30s\"; add the word game for game time")
                }
            });
        };
        let stretch = clock::real_time(1).as_secs_f64();
        let ms = if lower.contains("game") { ms * stretch } else { ms };
        if ms > f64::from(MAX_SECONDS) * 1000.0 {
            return Err(Fault::new(format!("`{}` is longer than {} hours", brief(text), MAX_SECONDS / 3600)));
        }
        Ok(Self::real(ms.round() as u32))
    }

    pub(crate) fn scaled(self, times: u32, over: u32) -> Self {
        Self::real(u32::try_from(u64::from(self.ms) * u64::from(times) / u64::from(over.max(1))).unwrap_or(u32::MAX))
    }

    pub(crate) fn game_seconds(self) -> u32 {
        clock::game_seconds(Duration::from_millis(self.ms.into()))
    }

    /// In rounds of the trigger list.
    pub(crate) fn cycles(self) -> u32 {
        self.ms.saturating_add(CYCLE_MS / 2) / CYCLE_MS
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ms.saturating_add(500) / 1000 {
            seconds if seconds >= 120 && seconds % 60 == 0 => write!(f, "{} minutes", seconds / 60),
            seconds if seconds >= 120 => write!(f, "{} min {} s", seconds / 60, seconds % 60),
            seconds => write!(f, "{seconds} seconds"),
        }
    }
}

fn milliseconds(text: &str) -> Option<f64> {
    if text.contains(':') {
        let seconds =
            text.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + f64::from(part.parse::<u16>().ok()?)));
        return seconds.map(|seconds| seconds * 1000.0);
    }
    let (mut rest, mut total) = (text, None);
    while !rest.is_empty() {
        let (number, unit, tail) = measure(rest)?;
        let scale = match unit {
            "ms" | "millisecond" | "milliseconds" => 1.0,
            "s" | "sec" | "secs" | "second" | "seconds" => 1e3,
            "m" | "min" | "mins" | "minute" | "minutes" => 6e4,
            "h" | "hour" | "hours" => 3.6e6,
            _ => return None,
        };
        total = Some(total.unwrap_or(0.0) + number * scale);
        rest = tail;
    }
    total
}

/// A number, the letters after it, and what is left.
fn measure(text: &str) -> Option<(f64, &str, &str)> {
    let (number, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.')?);
    let rest = rest.trim_start();
    let (unit, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
    Some((number.parse().ok()?, unit, rest.trim_start()))
}

/// Reads `20 MB` or `500 KiB`.
pub(crate) fn bytes(text: &str) -> Result<u64, Fault> {
    let Some((number, unit, "")) = measure(text) else {
        return Err(Fault::new(format!("`{}` is not a size", brief(text))).help("write it like \"20 MB\""));
    };
    let units = [("B", 1.0), ("KB", 1e3), ("MB", 1e6), ("GB", 1e9), ("KiB", 1024.0), ("MiB", 1_048_576.0)];
    Ok((number * keyword("size unit", unit, &units)?) as u64)
}

/// Minerals and gas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stock {
    pub minerals: u32,
    pub gas: u32,
}

impl Stock {
    const MOST: u32 = 10_000_000;

    /// Reads `400 minerals, 100 gas`. A bare number is minerals.
    pub(crate) fn parse(text: &str) -> Result<Self, Fault> {
        let mut stock = Self::default();
        for item in items(text) {
            let (amount, kind) = match (item.parse(), counted(item)) {
                (Ok(amount), _) if item == text => (amount, "minerals"),
                (_, (Some(amount), kind)) => (amount, kind),
                _ => {
                    let fault = Fault::new(format!("`{}` is not an amount of resources", brief(text)));
                    return Err(fault.help("write it like \"1500 minerals, 200 gas\""));
                }
            };
            let kinds = [("minerals", true), ("ore", true), ("gas", false), ("vespene", false), ("vespene gas", false)];
            let slot = if keyword("resource", kind, &kinds)? { &mut stock.minerals } else { &mut stock.gas };
            *slot = slot.saturating_add(amount);
            if *slot > Self::MOST {
                return Err(Fault::new(format!("`{item}` is more than {}", Self::MOST)));
            }
        }
        Ok(stock)
    }

    /// Each resource of which there is any.
    pub(crate) fn amounts(self) -> impl Iterator<Item = (u32, Resource)> {
        [(self.minerals, Resource::ORE), (self.gas, Resource::GAS)].into_iter().filter(|(amount, _)| *amount > 0)
    }

    pub(crate) fn percent(self, percent: u32) -> Self {
        let scale = |amount: u32| (u64::from(amount) * u64::from(percent) / 100) as u32;
        Self { minerals: scale(self.minerals), gas: scale(self.gas) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_real_unless_they_say_game() {
        let game_seconds = |text| Time::parse(text).map(Time::game_seconds);
        for text in ["10m", "600s", "10:00", "9m 60s", "10 minutes", "10 real minutes", "0:10:00"] {
            assert_eq!(game_seconds(text), Ok(893), "{text}");
        }
        for text in ["10m game", "600 game seconds", "10:00 game"] {
            assert_eq!(game_seconds(text), Ok(600), "{text}");
        }
        for text in ["600", "", "m", "10 parsecs", "-5s", "5h", "1..5s"] {
            assert!(game_seconds(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_thousands_separator_is_not_read_as_two_amounts() {
        assert_eq!(Stock::parse("400 ore and 100 gas"), Ok(Stock { minerals: 400, gas: 100 }));
        assert!(Stock::parse("3,000 minerals").is_err());
    }
}
