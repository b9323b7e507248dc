//! Deaths, gathered into fights.

use serde::Serialize;
use star_edit_chk::{Player, Point, UnitType};

use super::Casualty;
use crate::options::seconds;

/// A death belongs to a fight that had one at most this many frames before, and whose middle is this near.
const LULL: u32 = 360;
const REACH: u32 = 640;

/// Deaths that came close together, in time and on the map.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Fight {
    /// The time of its first death, in game seconds.
    pub start: f64,
    /// The time of its last.
    pub end: f64,
    /// The middle of its deaths, in pixels.
    pub x: i32,
    /// The same, downwards.
    pub y: i32,
    /// Who lost what.
    pub losses: Vec<Losses>,
}

/// How many units of one type a player lost in a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Losses {
    /// Their owner.
    #[serde(serialize_with = "crate::report::player_name")]
    pub player: Player,
    /// Their type.
    #[serde(serialize_with = "unit_name")]
    pub unit: UnitType,
    /// How many.
    pub count: u32,
}

fn unit_name<S: serde::Serializer>(unit: &UnitType, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(unit)
}

impl Fight {
    /// The `most` fights with the most deaths, in the order of their beginning.
    pub fn among(casualties: &[Casualty], most: usize) -> Vec<Fight> {
        let mut fights: Vec<Fight> = Vec::new();
        let mut ongoing: Vec<usize> = Vec::new();
        for &Casualty { death, frame, .. } in casualties {
            let now = seconds(frame);
            ongoing.retain(|&index| now - fights[index].end <= seconds(LULL));
            let is_near =
                |index: &usize| Point::new(fights[*index].x, fights[*index].y).distance(death.position) <= REACH;
            let index = ongoing.iter().copied().find(is_near).unwrap_or_else(|| {
                ongoing.push(fights.len());
                fights.push(Fight { start: now, end: now, x: 0, y: 0, losses: Vec::new() });
                fights.len() - 1
            });
            let fight = &mut fights[index];
            match fight.losses.iter_mut().find(|losses| (losses.player, losses.unit) == (death.owner, death.kind)) {
                Some(losses) => losses.count += 1,
                None => fight.losses.push(Losses { player: death.owner, unit: death.kind, count: 1 }),
            }
            let deaths = fight.deaths() as i32;
            fight.x += (death.position.x - fight.x) / deaths;
            fight.y += (death.position.y - fight.y) / deaths;
            fight.end = now;
        }
        fights.sort_by_key(|fight| std::cmp::Reverse(fight.deaths()));
        fights.truncate(most);
        fights.sort_by(|a, b| a.start.total_cmp(&b.start));
        fights.iter_mut().for_each(|fight| fight.losses.sort_by_key(|losses| (losses.player, losses.unit)));
        fights
    }

    /// How many died in it.
    pub fn deaths(&self) -> u32 {
        self.losses.iter().map(|losses| losses.count).sum()
    }
}
