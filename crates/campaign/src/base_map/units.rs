//! Putting the staged units on the map.

use star_edit_chk::{Tech, UnitStates};
use star_edit_map::{Editor, UnitChange};

use crate::diagnostic::{Fault, Problem};
use crate::stage::{Placed, Stage};

pub(crate) fn place_units(editor: &mut Editor<'_>, stage: &Stage<'_>) -> Result<(), Problem> {
    let kind = |placed: &Placed| (placed.object.unit, placed.object.owner, placed.group, placed.span);
    for run in stage.placed.chunk_by(|a, b| kind(a) == kind(b)) {
        place_alike(editor, stage, run).map_err(|error| Fault::from(error).at(run[0].span))?;
    }
    Ok(())
}

/// Places units that differ only in their positions.
fn place_alike(editor: &mut Editor<'_>, stage: &Stage<'_>, run: &[Placed]) -> Result<(), star_edit_map::Error> {
    let unit = run[0].object.unit;
    let owner = run[0].object.owner;
    let mut state = UnitChange::default();
    // A Carrier or Reaver with an empty hangar has no weapon.
    state.hangar = unit.hangar().map(|hangar| hangar.capacity.into());
    if let Some(group) = stage.group_of(&run[0]) {
        state.hit_points = group.hp;
        state.set.set(UnitStates::INVINCIBLE, group.invincible);
        state.set.set(UnitStates::BURROWED, group.burrowed);
        if group.burrowed {
            editor.update_tech_availability(|table| table.set(owner, Tech::BURROWING, true, true));
        }
    }
    let positions: Vec<_> = run.iter().map(|placed| placed.object.position).collect();
    if unit.is_refinery() {
        for at in positions {
            editor.place_refinery(unit, owner, at, &state)?;
        }
    } else {
        editor.place_units(unit, owner, &positions, &state)?;
    }
    Ok(())
}
