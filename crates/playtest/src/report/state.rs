//! The state in which a game was left.

use std::collections::BTreeMap;

use serde::Serialize;
use star_edit_chk::{Named, Player, SwitchId, UnitType};
use star_edit_triggers::Score;

use crate::game::counters::Rows;
use crate::player_set::PlayerSet;
use crate::program::Outcome;
use crate::{Game, words};

/// The state in which a game was left.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FinalState {
    /// The last frame played.
    pub frame: u32,
    /// How many trigger cycles ran.
    pub cycles: u32,
    /// What Elapsed Time reads.
    pub elapsed_seconds: u32,
    /// The countdown.
    pub countdown: u32,
    /// The names of the switches that are set.
    pub switches: Vec<String>,
    /// The first human's objectives.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objectives: Option<String>,
    /// The action that set the leaderboard last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leaderboard: Option<String>,
    /// The map that follows, cut to the 31 bytes that the game keeps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_scenario: Option<String>,
    /// The players who started the game, and others who own units.
    pub players: Vec<PlayerState>,
}

/// One player's part of a [`FinalState`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PlayerState {
    /// Who it is.
    #[serde(serialize_with = "super::player_name")]
    pub player: Player,
    /// The result that the game has recorded.
    pub result: Outcome,
    /// Its minerals.
    pub ore: u32,
    /// Its gas.
    pub gas: u32,
    /// Its total score.
    pub score: u32,
    /// Its units, by the name of their type.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub units: BTreeMap<&'static str, u32>,
    /// Its deaths that are not 0, by type.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub deaths: BTreeMap<&'static str, u32>,
}

const NEXT_SCENARIO_BYTES: usize = 31;

impl FinalState {
    pub(super) fn of(game: &Game<'_>) -> FinalState {
        let scenario = game.simulator().scenario;
        let switches = (0..SwitchId::COUNT as u32).map(SwitchId).filter(|&switch| game.switch(switch));
        let players = game.starters()
            | PlayerSet::EVERYONE.filter(|player| game.world().owns_any(PlayerSet::of(player), UnitType::ANY_UNIT));
        let cut = |mut name: String| {
            name.truncate(name.floor_char_boundary(NEXT_SCENARIO_BYTES));
            name
        };
        FinalState {
            frame: game.frame(),
            cycles: game.cycles(),
            elapsed_seconds: game.elapsed_seconds(),
            countdown: game.countdown(),
            switches: switches.map(|switch| words::switch(scenario, switch)).collect(),
            objectives: game.objectives().map(|action| words::abridged(&words::action_text(scenario, action))),
            leaderboard: game.leaderboard().map(|action| words::Lines::new(scenario).action(action)),
            next_scenario: game.next_scenario().map(|action| cut(words::action_text(scenario, action))),
            players: players.iter().map(|player| PlayerState::of(game, player)).collect(),
        }
    }
}

impl PlayerState {
    fn of(game: &Game<'_>, player: Player) -> PlayerState {
        let mut units = BTreeMap::new();
        for name in game.units().filter(|unit| unit.owner == player).filter_map(|unit| unit.kind.name()) {
            *units.entry(name).or_insert(0) += 1;
        }
        let deaths = UnitType::types().filter_map(|kind| Some((kind.name()?, game.deaths(player, kind))));
        PlayerState {
            player,
            result: game.result(player),
            ore: game.counters().get(Rows::ORE, player),
            gas: game.counters().get(Rows::GAS, player),
            score: Rows::score(Score::TOTAL).map_or(0, |rows| game.counters().get(rows, player)),
            units,
            deaths: deaths.filter(|&(_, deaths)| deaths > 0).collect(),
        }
    }
}
