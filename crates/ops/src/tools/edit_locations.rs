use std::collections::HashMap;

use star_edit_chk::dialect::and_list_within;
use star_edit_chk::text::unescape;
use star_edit_chk::{Elevations, LocationId, Rect};

use crate::land::locations::{self, DEFAULT_SIZE, Elevation, Extent, ListedLocation};
use crate::land::{MAX_PLACEMENT_EDITS, Position, check_length, ground_check, report_ground};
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
    edits: OneOrMany<SentEdit>,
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

/// An edit as clients send it: one flat object, since many cannot follow a schema with alternatives.
#[derive(Deserialize, JsonSchema)]
struct SentEdit {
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
    #[schemars(extend("x-keep-empty" = true))]
    elevations: Option<OneOrMany<Elevation>>,
    /// Remove it although triggers use it.
    #[serde(default)]
    force: bool,
}

/// An edit whose keys fit its `op`.
enum LocationEdit<'a> {
    Create { name: &'a Name, changes: Changes<'a> },
    Change { name: &'a Name, changes: Changes<'a> },
    Remove { name: &'a Name, force: bool },
}

struct Changes<'a> {
    shape: Option<Shape<'a>>,
    new_name: Option<&'a str>,
    elevations: Option<Elevations>,
}

enum Shape<'a> {
    Box(Rect),
    /// What is left out stays as it is.
    Around {
        center: Option<Position<'a>>,
        width: Option<i32>,
        height: Option<i32>,
        room_for: Option<&'a Name>,
        count: Option<usize>,
    },
}

impl<'a> TryFrom<&'a SentEdit> for LocationEdit<'a> {
    type Error = Error;

    fn try_from(sent: &'a SentEdit) -> Result<Self> {
        let name = &sent.name;
        if sent.op == Op::Remove {
            return Ok(Self::Remove { name, force: sent.force });
        }
        let center = Position::given(sent.center_x, sent.center_y, sent.place.as_deref(), KEYS)?;
        let moves = center.is_some() || sent.room_for.is_some();
        let resizes = sent.width.is_some() || sent.height.is_some();
        let has_box = sent.bounds.is_some();
        if has_box && (moves || resizes) {
            return Err(Error::invalid("give either box, or a centre and size, not both"));
        }
        if sent.width.into_iter().chain(sent.height).any(|size| size < 1) {
            return Err(Error::invalid("width and height must be at least 1"));
        }
        match sent.op {
            Op::Create if center.is_none() && !has_box => return Err(Position::missing(KEYS)),
            Op::Move if !moves && !has_box => return Err(Position::missing(KEYS)),
            Op::Resize if !resizes && !has_box => return Err(Error::invalid("give width, height or box")),
            Op::Rename if sent.new_name.is_none() => return Err(Error::invalid("give new_name")),
            Op::SetElevations if sent.elevations.is_none() => return Err(Error::invalid("give elevations")),
            _ => {}
        }
        let shape = match sent.bounds {
            Some([left, top, right, bottom]) => Some(Shape::Box(Rect::new(left, top, right, bottom))),
            None if moves || resizes => Some(Shape::Around {
                center,
                width: sent.width,
                height: sent.height,
                room_for: sent.room_for.as_ref(),
                count: sent.count,
            }),
            None => None,
        };
        let elevations = sent.elevations.as_ref().map(|levels| levels.iter().copied().map(Elevations::from).collect());
        let changes = Changes { shape, new_name: sent.new_name.as_deref(), elevations };
        Ok(if sent.op == Op::Create { Self::Create { name, changes } } else { Self::Change { name, changes } })
    }
}

#[derive(Serialize)]
struct Edited {
    ok: bool,
    locations: Vec<ListedLocation>,
    removed: Vec<String>,
    location_count: usize,
}

/// What the edits of one call have done so far.
#[derive(Default)]
struct Batch {
    changed: Vec<LocationId>,
    /// Those whose ground is worth a new look.
    reshaped: Vec<LocationId>,
    removed: Vec<String>,
    /// Found at the first removal, since that reads every trigger.
    users: Option<HashMap<LocationId, Vec<usize>>>,
}

fn run(call: &Call, request: Request) -> Result<Reply<Edited>> {
    check_length("edits", request.edits.len(), MAX_PLACEMENT_EDITS)?;
    call.edit(&request.map, request.expected_revision, |edit| {
        let mut batch = Batch::default();
        for (number, sent) in request.edits.iter().enumerate() {
            call.check_cancelled()?;
            batch.apply(edit, sent).at(format_args!("edits[{number}]"))?;
        }
        batch.changed.retain(|&id| edit.scenario().location(id).is_some());
        let mut ground = ground_check(edit.scenario());
        for &id in batch.changed.iter().filter(|id| batch.reshaped.contains(id)) {
            ground.location(edit.scenario(), edit.terrain(), id);
        }
        report_ground(edit, ground);
        let scenario = edit.scenario();
        Ok(Edited {
            ok: true,
            locations: batch.changed.iter().map(|&id| locations::listed(scenario, id)).collect(),
            removed: batch.removed,
            location_count: scenario.locations().count(),
        })
    })
}

impl Batch {
    fn apply(&mut self, edit: &mut Edit<'_, '_>, sent: &SentEdit) -> Result<()> {
        let (id, changes) = match LocationEdit::try_from(sent)? {
            LocationEdit::Remove { name, force } => return self.remove(edit, name, force),
            LocationEdit::Create { name, changes } => (create(edit, name, &changes)?, changes),
            LocationEdit::Change { name, changes } => {
                let id = locations::find(edit.scenario(), name).at("name")?;
                let before = edit.scenario().location(id).map(|location| location.bounds());
                let bounds = changes.bounds(edit, before)?;
                edit.set_location_bounds(id, bounds)?;
                (id, changes)
            }
        };
        if let Some(name) = changes.new_name {
            edit.rename_location(id, &unescape(name)).at("new_name")?;
        }
        if let Some(elevations) = changes.elevations {
            edit.set_location_elevations(id, elevations)?;
        }
        if !self.changed.contains(&id) {
            self.changed.push(id);
        }
        if changes.shape.is_some() || changes.elevations.is_some() {
            self.reshaped.push(id);
        }
        Ok(())
    }

    fn remove(&mut self, edit: &mut Edit<'_, '_>, name: &Name, force: bool) -> Result<()> {
        let id = locations::find(edit.scenario(), name).at("name")?;
        let name = locations::shown_name(edit.scenario(), id);
        edit.remove_location(id).at("name")?;
        self.removed.push(name.clone());
        let users = self.users.get_or_insert_with(|| edit.location_users());
        let used = match users.get(&id).map(Vec::as_slice) {
            None if edit.is_eud() => "may be used by address, since the map has EUD triggers".to_owned(),
            None => return Ok(()),
            Some([only]) => format!("is used by trigger {only}"),
            Some(several) => format!("is used by triggers {}", and_list_within(USERS_SHOWN, several)),
        };
        if !force {
            let advice = "change the triggers first, move the location instead, or give force: true";
            return Err(Error::new(ErrorKind::Conflict, format!("location {name:?} {used}; {advice}")));
        }
        edit.note(format!(
            "Location {name:?} was removed but {used}. The next new location may take its slot, {}.",
            id.0
        ));
        Ok(())
    }
}

/// `#65` asks for that slot, as it names one in every other edit.
fn create(edit: &mut Edit<'_, '_>, name: &Name, changes: &Changes<'_>) -> Result<LocationId> {
    let bounds = changes.bounds(edit, None)?;
    let Some(slot) = name.strip_prefix('#').and_then(|slot| slot.parse().ok()).map(LocationId) else {
        return edit.add_location(&unescape(name), bounds).at("name");
    };
    edit.add_location_in(slot, &unescape(name), bounds).at("name")?;
    Ok(slot)
}

impl Changes<'_> {
    /// The box that a location is to have, given the one that it has.
    fn bounds(&self, edit: &mut Edit<'_, '_>, before: Option<Rect>) -> Result<Rect> {
        match self.shape {
            None => Ok(before.unwrap_or_default()),
            Some(Shape::Box(bounds)) => locations::cut_to_map(edit, bounds).at("box"),
            Some(Shape::Around { center, width, height, room_for, count }) => {
                let size =
                    |side: fn(Rect) -> i32| before.map_or(DEFAULT_SIZE, |rect| side(rect).saturating_abs().max(1));
                let extent = Extent {
                    center: center.unwrap_or(Position::Exact(before.unwrap_or_default().center())),
                    width: width.unwrap_or(size(Rect::width)),
                    height: height.unwrap_or(size(Rect::height)),
                    room_for,
                    count,
                };
                extent.bounds(edit)
            }
        }
    }
}
