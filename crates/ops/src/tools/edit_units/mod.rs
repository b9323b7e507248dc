mod batch;
mod placing;

use star_edit_chk::{Player, Scenario, UnitStates};
use star_edit_map::UnitChange;
use star_edit_triggers::resolve;

use self::batch::{Batch, Edited};
use crate::land::units::Filter;
use crate::land::{MAX_PLACEMENT_EDITS, Position, check_length, unit_type};
use crate::prelude::*;

const KEYS: &str = "x and y";

pub(super) fn tool() -> Tool {
    let description = "Edits what stands on the map at the start, all or none. Ops: place (unit, player, count); start (a \
                       player's start location); resources (a mineral line and geysers for a town hall at the position); \
                       change, move and remove (the units given by index, sprite or where). A position is x and y in \
                       pixels, or a place (see sc_probe_terrain), where free ground is found for you. Buildings snap to \
                       tiles and add-ons attach themselves. Indices are those of sc_list_units before this call.";
    Tool::new("sc_edit_units", "Edit placed units", Effect::Removes, description, run)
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
    Place,
    Start,
    Resources,
    Change,
    Move,
    Remove,
}

#[derive(Deserialize, JsonSchema)]
struct Step {
    op: Op,
    /// In change, the new type.
    unit: Option<Name>,
    /// The owner, such as P1. In change, the new one.
    player: Option<Name>,
    count: Option<usize>,
    x: Option<i32>,
    y: Option<i32>,
    place: Option<String>,
    index: Option<OneOrMany<usize>>,
    sprite: Option<OneOrMany<usize>>,
    #[serde(rename = "where")]
    filter: Option<Filter>,
    /// Percent, as are shields and energy.
    #[schemars(range(max = 100))]
    hit_points: Option<u8>,
    #[schemars(range(max = 100))]
    shields: Option<u8>,
    #[schemars(range(max = 100))]
    energy: Option<u8>,
    /// Minerals in a field, or gas in a geyser.
    resources: Option<u16>,
    hangar: Option<u16>,
    invincible: Option<bool>,
    cloaked: Option<bool>,
    burrowed: Option<bool>,
    lifted: Option<bool>,
    hallucinated: Option<bool>,
    /// Index of the other end of a Nydus Canal.
    link: Option<usize>,
    /// Mineral fields in the line, default 8.
    minerals: Option<usize>,
    /// Default 1.
    geysers: Option<usize>,
    /// Of the minerals, such as north-east.
    side: Option<String>,
    #[serde(default)]
    #[schemars(extend("x-hidden" = true))]
    off_grid: bool,
}

impl Step {
    fn position(&self) -> Result<Option<Position<'_>>> {
        Position::given(self.x, self.y, self.place.as_deref(), KEYS)
    }

    fn required_position(&self) -> Result<Position<'_>> {
        self.position()?.ok_or_else(|| Position::missing(KEYS))
    }

    /// All that the step sets but the position.
    fn change(&self, scenario: &Scenario<'_>) -> Result<UnitChange> {
        let mut change = UnitChange::default();
        change.unit = self.unit.as_deref().map(|name| unit_type(scenario, name)).transpose().at("unit")?;
        change.owner = self.player.as_deref().map(resolve::named::<Player>).transpose().at("player")?;
        (change.hit_points, change.shields, change.energy) = (self.hit_points, self.shields, self.energy);
        (change.resources, change.hangar, change.off_grid) = (self.resources, self.hangar, self.off_grid);
        for (state, wanted) in [
            (UnitStates::INVINCIBLE, self.invincible),
            (UnitStates::CLOAKED, self.cloaked),
            (UnitStates::BURROWED, self.burrowed),
            (UnitStates::LIFTED, self.lifted),
            (UnitStates::HALLUCINATED, self.hallucinated),
        ] {
            change.set.set(state, wanted == Some(true));
            change.clear.set(state, wanted == Some(false));
        }
        Ok(change)
    }

    /// Refuses the fields that this op would ignore although they look as if they narrowed or widened it.
    fn check_fields(&self) -> Result<()> {
        let chooses = self.index.is_some() || self.sprite.is_some() || self.filter.is_some();
        let describes = self.unit.is_some() || self.player.is_some();
        let message = match self.op {
            Op::Place | Op::Start | Op::Resources if chooses => {
                "index, sprite and where are for change, move and remove"
            }
            Op::Move | Op::Remove if describes => "to choose units by type or owner, put unit and player inside where",
            Op::Remove if self.position()?.is_some() => "to choose units by position, put a location inside where",
            Op::Place => return Ok(()),
            _ if self.count.is_some() => "count is for place only",
            _ => return Ok(()),
        };
        Err(Error::invalid(message))
    }
}

fn run(call: &Call, request: Request) -> Result<Reply<Edited>> {
    check_length("edits", request.edits.len(), MAX_PLACEMENT_EDITS)?;
    call.edit(&request.map, request.expected_revision, |edit| {
        let mut batch = Batch::new(edit);
        for (number, step) in request.edits.iter().enumerate() {
            call.check_cancelled()?;
            let done = step.check_fields().and_then(|()| match step.op {
                Op::Place => batch.place(step),
                Op::Start => batch.start(step),
                Op::Resources => batch.resources(step),
                Op::Change | Op::Move => batch.change(step),
                Op::Remove => batch.remove(step),
            });
            done.at(format!("edits[{number}]"))?;
        }
        Ok(batch.finish())
    })
}
