use star_edit_chk::text::unescape;
use star_edit_chk::{Player, SlotType};
use star_edit_triggers::resolve;

use crate::prelude::*;

pub(super) fn tool() -> Tool {
    let description = "Sets who plays. A mission needs a HUMAN and at least one COMPUTER, each with a fixed race and a \
                       start location (sc_edit_units). A force is a team; it allies only its humans.";
    Tool::new("sc_set_player_setup", "Set up players", Effect::Sets, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    map: String,
    players: Vec<PlayerSetup>,
    force_names: Option<Vec<ForceName>>,
}

#[derive(Deserialize, JsonSchema)]
struct PlayerSetup {
    /// PLAYER_1 to PLAYER_8. In every tool a bare number is the file's id, so 1 is Player 2
    player: Name,
    /// HUMAN, COMPUTER, RESCUE_PASSIVE (joins a human who comes near), NEUTRAL or INACTIVE
    #[serde(rename = "type")]
    slot_type: Option<Name>,
    /// TERRAN, ZERG or PROTOSS
    race: Option<Name>,
    /// FORCE_1 to FORCE_4
    force: Option<Name>,
}

#[derive(Deserialize, JsonSchema)]
struct ForceName {
    force: Name,
    name: String,
}

#[derive(Serialize)]
struct Updated {
    ok: bool,
    updated_players: Vec<Name>,
    updated_forces: Vec<Name>,
    #[serde(rename = "hinweis")]
    hint: &'static str,
}

fn run(call: &Call, request: Request) -> Result<Reply<Updated>> {
    let force_names = request.force_names.unwrap_or_default();
    call.edit(&request.map, None, |edit| {
        for (index, entry) in force_names.iter().enumerate() {
            name_force(edit, entry).at(format_args!("force_names[{index}]"))?;
        }
        for (index, entry) in request.players.iter().enumerate() {
            set_up(edit, entry).at(format_args!("players[{index}]"))?;
        }
        Ok(Updated {
            ok: true,
            updated_players: request.players.iter().map(|entry| entry.player.clone()).collect(),
            updated_forces: force_names.iter().map(|entry| entry.force.clone()).collect(),
            hint: "sc_describe_map shows the players. Nothing is written until sc_save_map.",
        })
    })
}

fn name_force(edit: &mut Edit, entry: &ForceName) -> Result<()> {
    let force = resolve::force(edit.scenario(), &entry.force).at("force")?;
    edit.set_force_name(force, &unescape(&entry.name)).at("name")
}

fn set_up(edit: &mut Edit, entry: &PlayerSetup) -> Result<()> {
    let player: Player = resolve::named(&entry.player).at("player")?;
    if let Some(slot_type) = &entry.slot_type {
        let slot_type = resolve::named(slot_type).at("type")?;
        edit.set_slot_type(player, slot_type).at("type")?;
        let has_start = edit.scenario().start_locations().any(|(owner, _)| owner == player);
        match slot_type {
            SlotType::HUMAN | SlotType::COMPUTER if player.index() >= 8 => {
                edit.note(format!("{player} will not take part: only Players 1 to 8 can be human or computer."));
            }
            SlotType::HUMAN | SlotType::COMPUTER if !has_start => {
                edit.note(format!("{player} has no start location yet; place one with sc_edit_units."));
            }
            _ => {}
        }
    }
    if let Some(race) = &entry.race {
        edit.set_race(player, resolve::named(race).at("race")?).at("race")?;
    }
    if let Some(force) = &entry.force {
        let force = resolve::force(edit.scenario(), force).at("force")?;
        edit.set_force(player, force).at("force")?;
    }
    Ok(())
}
