//! Giving each side its slot, race, colour, force and start location.

use star_edit_chk::{Color, ForceFlags, Player, Point, SlotType, TILE, UnitType};
use star_edit_map::Editor;

use crate::diagnostic::Fault;
use crate::plan::{Plan, Role};
use crate::stage::Stage;
use crate::wording::Wording;

/// The colours that a player can have in every version of the game.
const COLORS: u8 = 12;

pub(crate) fn seat_sides(
    editor: &mut Editor<'_>,
    plan: &Plan,
    stage: &Stage<'_>,
    wording: &Wording,
) -> Result<(), Fault> {
    let sides = &plan.names.sides;
    let mut colors: Vec<Color> = sides.ids().filter_map(|side| sides[side].color).collect();
    let mut forces = Vec::new();
    for (id, player) in sides.playing().flat_map(|id| sides.players(id).into_iter().map(move |player| (id, player))) {
        let side = &sides[id];
        let slot_type = match side.role {
            Role::Human => SlotType::HUMAN,
            Role::Captive => SlotType::RESCUE_PASSIVE,
            _ => SlotType::COMPUTER,
        };
        editor.set_slot_type(player, slot_type)?;
        editor.set_race(player, sides.race(id))?;
        editor.set_force(player, side.force())?;
        let color = side.color.filter(|_| player == sides.player(id)).unwrap_or_else(|| unused_color(player, &colors));
        editor.set_color(player, color)?;
        colors.push(color);
        if !forces.contains(&side.force()) {
            forces.push(side.force());
            editor.set_force_name(side.force(), &wording.side(&side.title(), side.span))?;
            let is_party = sides.players(id).len() > 1;
            let together = ForceFlags::ALLIED | ForceFlags::ALLIED_VICTORY | ForceFlags::SHARED_VISION;
            editor.set_force_flags(side.force(), if is_party { together } else { ForceFlags::empty() })?;
        }
    }
    remove_start_locations(editor, plan)?;
    for side in sides.playing() {
        for player in sides.players(side) {
            set_start_location(editor, player, stage.home_of(side, player))?;
        }
    }
    Ok(())
}

/// The slot's own colour, or the next that nobody has.
fn unused_color(player: Player, taken: &[Color]) -> Color {
    let mut colors = (player.0..COLORS).chain(0..player.0).map(Color);
    colors.find(|color| !taken.contains(color)).unwrap_or_default()
}

/// Only the computers that the base map brings along keep theirs.
fn remove_start_locations(editor: &mut Editor<'_>, plan: &Plan) -> Result<(), Fault> {
    let scenario = editor.scenario();
    let is_kept = |player: Player| {
        player <= Player::PLAYER_8
            && scenario.slot_type(player) != SlotType::INACTIVE
            && plan.names.sides.of_player(player).is_none()
    };
    let units = scenario.units().iter().enumerate();
    let starts = units.filter(|(_, unit)| unit.kind() == UnitType::START_LOCATION && !is_kept(unit.owner()));
    let indices: Vec<usize> = starts.map(|(index, _)| index).collect();
    Ok(editor.remove_units(indices)?)
}

fn set_start_location(editor: &mut Editor<'_>, player: Player, home: Point) -> Result<(), Fault> {
    /// The game closes the bottom of the map to units.
    const CLOSED_ROWS: i32 = 2 * TILE;
    let map = editor.scenario().bounds();
    let reach = UnitType::START_LOCATION.footprint_at(Point::default());
    let x = home.x.clamp(reach.right, map.right - reach.right);
    let y = home.y.clamp(reach.bottom, map.bottom - reach.bottom - CLOSED_ROWS);
    editor.set_start_location(player, Point::new(x, y))?;
    Ok(())
}
