//! Things that stand on the ground, and the room they take.

use star_edit_chk::{PlacedUnit, Player, Point, Rect, Sprite, UnitFields, UnitStates, UnitTraits, UnitType};

/// A placed unit, building, resource or start location.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Object {
    /// What it is.
    pub unit: UnitType,
    /// Whose it is.
    pub owner: Player,
    /// Its centre.
    pub position: Point,
    /// The minerals or gas in it, if known.
    pub resources: Option<u32>,
    /// Whether units can pass through it although its type is solid: it is burrowed, lifted off or an open door.
    pub passable: bool,
}

impl Object {
    /// An object in its ordinary state.
    pub fn new(unit: UnitType, owner: Player, position: Point) -> Object {
        Object { unit, owner, position, resources: None, passable: false }
    }

    /// The unit that the game makes of a sprite, unless it is a mere picture.
    pub fn from_sprite(sprite: &Sprite) -> Option<Object> {
        let unit = sprite.unit()?;
        let owner = if unit.is_door() { Player::PLAYER_12 } else { Player(sprite.owner) };
        Some(Object { passable: unit.is_door() && sprite.is_disabled(), ..Object::new(unit, owner, sprite.position()) })
    }

    /// The box that it collides with. The right and bottom edges are outside it.
    pub fn bounds(&self) -> Rect {
        self.unit.bounds_at(self.position)
    }

    /// Whether it stands in the way until it is destroyed, mined out or opened: a building, resource, egg or door.
    pub fn is_obstacle(&self) -> bool {
        !self.passable && Role::of(self.unit).is_obstacle()
    }

    /// Whether nothing else can stand where it stands.
    pub(crate) fn takes_room(&self) -> bool {
        self.is_obstacle() || (!self.passable && Role::of(self.unit) == Role::Walker)
    }
}

impl From<&PlacedUnit> for Object {
    fn from(placed: &PlacedUnit) -> Object {
        let properties = &placed.properties;
        let out_of_the_way =
            if placed.kind().is(UnitTraits::BUILDING) { UnitStates::LIFTED } else { UnitStates::BURROWED };
        Object {
            resources: properties.active_fields().contains(UnitFields::RESOURCES).then(|| properties.resources.get()),
            passable: properties.active_states().contains(out_of_the_way),
            ..Object::new(placed.kind(), placed.owner(), placed.position())
        }
    }
}

/// How a unit type relates to the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// A ground unit.
    Walker,
    /// An air unit.
    Flyer,
    /// A Command Center, Hatchery, Lair, Hive or Nexus, which wants a gap of three tiles to resources.
    TownHall,
    /// A Refinery, Extractor or Assimilator, which takes the place of a geyser.
    Refinery,
    /// Any other building.
    Building,
    /// A mineral field.
    Minerals,
    /// A vespene geyser.
    Geyser,
    /// An egg or a door: solid and still, but not on the grid.
    Barrier,
    /// A start location.
    Start,
    /// Something that units walk over or that is set in a wall: a beacon, item, trap or spell.
    Fixture,
}

impl Role {
    /// The role of a unit type. A type that the game does not have is a [`Role::Fixture`].
    pub fn of(unit: UnitType) -> Role {
        match unit {
            UnitType::START_LOCATION => Role::Start,
            UnitType::VESPENE_GEYSER => Role::Geyser,
            _ if unit.is_mineral_field() => Role::Minerals,
            _ if unit.is_refinery() => Role::Refinery,
            UnitType::ZERG_EGG | UnitType::LURKER_EGG => Role::Barrier,
            UnitType::ZERG_LARVA => Role::Walker,
            _ if unit.is_door() => Role::Barrier,
            _ if unit.is_town_hall() => Role::TownHall,
            _ if unit.is(UnitTraits::BUILDING) => Role::Building,
            _ if unit.is(UnitTraits::FLYER) => Role::Flyer,
            _ if unit.is(UnitTraits::MEN) => Role::Walker,
            _ => Role::Fixture,
        }
    }

    /// Whether things of this role stand on whole tiles.
    pub(crate) fn is_on_grid(self) -> bool {
        self.is_resource() || matches!(self, Role::TownHall | Role::Building | Role::Start)
    }

    /// Whether things of this role hold minerals or gas.
    pub fn is_resource(self) -> bool {
        matches!(self, Role::Minerals | Role::Geyser | Role::Refinery)
    }

    pub(crate) fn is_obstacle(self) -> bool {
        self == Role::Barrier || (self.is_on_grid() && self != Role::Start)
    }
}

/// A unit type with its role, which searches would otherwise work out again at every step.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    unit: UnitType,
    pub(crate) role: Role,
}

impl Shape {
    pub(crate) fn of(unit: UnitType) -> Shape {
        Shape { unit, role: Role::of(unit) }
    }

    /// Width and height of the footprint.
    pub(crate) fn size(self) -> (i32, i32) {
        let footprint = self.footprint(Point::default());
        (footprint.width(), footprint.height())
    }

    pub(crate) fn footprint(self, at: Point) -> Rect {
        self.unit.footprint_at(at)
    }

    pub(crate) fn snapped(self, at: Point) -> Point {
        self.unit.snap_to_grid(at)
    }
}
