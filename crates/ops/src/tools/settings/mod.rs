//! The lists of `sc_set_settings` and `sc_get_settings`. Each file has one list's entry, how it is applied, and how the
//! map's present state is written as such entries, so that a result can be sent back.

pub(super) mod availability;
pub(super) mod costs;
pub(super) mod players;
pub(super) mod switches;
pub(super) mod units;

use star_edit_chk::{Player, Scenario};
use star_edit_triggers::{Group, resolve};

use crate::prelude::*;

/// Overwrites `field` if a new value was given.
fn set<T>(field: &mut T, value: Option<T>) {
    if let Some(value) = value {
        *field = value;
    }
}

/// The players that a player or force stands for; `None` for everyone.
fn players_named(scenario: &Scenario<'_>, name: Option<&Name>) -> Result<Option<Vec<Player>>> {
    let Some(name) = name else { return Ok(None) };
    let group = resolve::group(scenario, name).at("player")?;
    match (group.player(), group.force()) {
        _ if group == Group::ALL_PLAYERS => Ok(None),
        (Some(player), _) => Ok(Some(vec![player])),
        (_, Some(force)) => Ok(Some(Player::slots().filter(|&slot| scenario.force_of(slot) == Some(force)).collect())),
        _ => {
            Err(Error::invalid(format!("{group} is not fixed before the game; name a player or a force")).at("player"))
        }
    }
}
