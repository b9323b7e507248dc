use star_edit_chk::text::unescape;
use star_edit_chk::{Elevations, LocationId, Rect};

use crate::land::locations::{self, DEFAULT_SIZE, Elevation, Extent};
use crate::land::{GroundWarnings, MAX_PLACEMENT_EDITS, Position, check_length};
use crate::prelude::*;

const KEYS: &str = "center_x and center_y";
/// A refusal to remove a location lists this many of the triggers that use it.
const USERS_SHOWN: usize = 20;

pub(super) fn tool() -> Tool {
    let description = "Creates, moves, resizes, renames and removes locations, all or none. Edits run in order, and \
                       fields are as in sc_create_location. Any op but remove applies all the fields that it is given. \
                       Triggers follow a location that changes.";
    Tool::new("sc_edit_locations", "Edit locations", Effect::Removes, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    map: String,
    edits: OneOrMany<Step>,
    expected_revision: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Op {
    Create,
    Move,
    Resize,
    Rename,
    SetElevations,
    Remove,
}

#[derive(Deserialize, JsonSchema)]
struct Step {
    op: Op,
    /// The location, by name or as #slot.
    name: Name,
    new_name: Option<String>,
    center_x: Option<i32>,
    center_y: Option<i32>,
    place: Option<String>,
    width: Option<i32>,
    height: Option<i32>,
    /// Left, top, right, bottom, in place of centre and size.
    #[serde(rename = "box")]
    bounds: Option<[i32; 4]>,
    room_for: Option<Name>,
    count: Option<usize>,
    /// Where it finds units. Default all.
    elevations: Option<OneOrMany<Elevation>>,
    /// Remove it although triggers use it.
    #[serde(default)]
    force: bool,
}

fn run(call: &Call, request: Request) -> Result<Reply<Value>> {
    check_length("edits", request.edits.len(), MAX_PLACEMENT_EDITS)?;
    call.edit(&request.map, request.expected_revision, |edit| {
        let (mut changed, mut reshaped, mut removed, mut users) = (Vec::new(), Vec::new(), Vec::new(), None);
        for (number, step) in request.edits.iter().enumerate() {
            call.check_cancelled()?;
            let field = format!("edits[{number}]");
            if step.op == Op::Remove {
                let users = users.get_or_insert_with(|| locations::users(edit.scenario()));
                removed.push(remove(edit, step, users).at(field)?);
                continue;
            }
            let id = apply(edit, step).at(field)?;
            changed.extend(Some(id).filter(|id| !changed.contains(id)));
            reshaped.extend(Some(id).filter(|_| step.op != Op::Rename));
        }
        let (scenario, mut warnings) = (edit.scenario(), GroundWarnings::default());
        changed.retain(|&id| scenario.location(id).is_some());
        for &id in changed.iter().filter(|id| reshaped.contains(id)) {
            locations::check_ground(scenario, edit.terrain(), id, &mut warnings);
        }
        let changed: Vec<Value> = changed.into_iter().map(|id| locations::listed(scenario, id)).collect();
        let count = scenario.locations().count();
        warnings.attach(edit);
        Ok(json!({"ok": true, "locations": changed, "removed": removed, "location_count": count}))
    })
}

fn apply(edit: &mut Edit<'_, '_>, step: &Step) -> Result<LocationId> {
    let center = Position::given(step.center_x, step.center_y, step.place.as_deref(), KEYS)?;
    let (moves, resizes) = (center.is_some() || step.room_for.is_some(), step.width.or(step.height).is_some());
    match step.op {
        _ if step.bounds.is_some() && (moves || resizes) => {
            return Err(Error::invalid("give either box, or a centre and size, not both"));
        }
        _ if step.width.into_iter().chain(step.height).any(|size| size < 1) => {
            return Err(Error::invalid("width and height must be at least 1"));
        }
        Op::Create if center.is_none() && step.bounds.is_none() => return Err(Position::missing(KEYS)),
        Op::Move if !moves && step.bounds.is_none() => return Err(Position::missing(KEYS)),
        Op::Resize if !resizes && step.bounds.is_none() => return Err(Error::invalid("give width, height or box")),
        Op::Rename if step.new_name.is_none() => return Err(Error::invalid("give new_name")),
        Op::SetElevations if step.elevations.is_none() => return Err(Error::invalid("give elevations")),
        _ => {}
    }
    let existing =
        (step.op != Op::Create).then(|| locations::find(edit.scenario(), &step.name)).transpose().at("name")?;
    let before = existing.and_then(|id| edit.scenario().location(id)).map(|location| location.bounds());
    let bounds = match step.bounds {
        Some([left, top, right, bottom]) => {
            locations::cut_to_map(edit, Rect::new(left, top, right, bottom)).at("box")?
        }
        None if moves || resizes => {
            let size = |side: fn(Rect) -> i32| before.map_or(DEFAULT_SIZE, |rect| side(rect).saturating_abs().max(1));
            let extent = Extent {
                center: center.unwrap_or(Position::Exact(before.unwrap_or_default().center())),
                width: step.width.unwrap_or(size(Rect::width)),
                height: step.height.unwrap_or(size(Rect::height)),
                room_for: step.room_for.as_ref(),
                count: step.count,
            };
            extent.bounds(edit)?
        }
        None => before.unwrap_or_default(),
    };
    let id = match existing {
        Some(id) => edit.set_location_bounds(id, bounds).map(|()| id)?,
        None => edit.add_location(&unescape(&step.name), bounds).at("name")?,
    };
    if let Some(name) = &step.new_name {
        edit.rename_location(id, &unescape(name)).at("new_name")?;
    }
    if let Some(elevations) = &step.elevations {
        edit.set_location_elevations(id, elevations.iter().copied().map(Elevations::from).collect())?;
    }
    Ok(id)
}

fn remove(edit: &mut Edit<'_, '_>, step: &Step, users: &[Vec<usize>]) -> Result<String> {
    let id = locations::find(edit.scenario(), &step.name).at("name")?;
    let (name, users) =
        (locations::shown_name(edit.scenario(), id), users.get(id.0 as usize).map_or(&[][..], Vec::as_slice));
    edit.remove_location(id).at("name")?;
    let mut list: Vec<String> = users.iter().take(USERS_SHOWN).map(usize::to_string).collect();
    list.extend((users.len() > USERS_SHOWN).then(|| format!("and {} more", users.len() - USERS_SHOWN)));
    let used = match users.len() {
        0 if edit.is_eud() => "may be used by address, since the map has EUD triggers".to_owned(),
        0 => return Ok(name),
        1 => format!("is used by trigger {}", list[0]),
        _ => format!("is used by triggers {}", list.join(", ")),
    };
    if !step.force {
        let advice = "change the triggers first, move the location instead, or give force: true";
        return Err(Error::new(ErrorKind::Conflict, format!("location {name:?} {used}; {advice}")));
    }
    edit.note(format!("Location {name:?} was removed but {used}. The next new location may take its slot, {}.", id.0));
    Ok(name)
}
