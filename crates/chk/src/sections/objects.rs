//! Placed units, sprites and doodads, and the property slots for created units.

use crate::scenario::whole_records;
use crate::{Player, Point, Scenario, Tag, U16, U32, UnitType};

layout! {
    /// What a unit starts with. Placed units embed it, and Create Unit with Properties names one of 64.
    UnitProperties[20] {
        /// Which [`UnitStates`] apply.
        valid_states: U16,
        /// Which [`UnitFields`] apply.
        valid_fields: U16,
        /// The owner of a placed unit; 0 in a property slot.
        owner: u8,
        /// Hit points in percent.
        hit_points: u8,
        /// Shields in percent.
        shields: u8,
        /// Energy in percent.
        energy: u8,
        /// Minerals or gas left; the game keeps 16 bits.
        resources: U32,
        /// Interceptors or scarabs.
        hangar: U16,
        /// The [`UnitStates`].
        states: U16,
        /// Not read.
        unused: U32,
    }

    /// A unit on the map at the start.
    PlacedUnit[36] {
        /// The number by which another unit links to this one.
        serial: U32,
        /// Its centre, in pixels from the left.
        x: U16,
        /// Its centre, in pixels from the top.
        y: U16,
        /// Its [`UnitType`].
        unit_type: U16,
        /// The kind of link, for editors.
        link_kind: U16,
        /// Its owner and state.
        properties: UnitProperties,
        /// The serial of its add-on, parent or other Nydus end.
        linked_serial: U32,
    }

    /// A picture, or a unit placed as one.
    Sprite[10] {
        /// A sprite number, or a [`UnitType`].
        id: U16,
        /// Pixels from the left.
        x: U16,
        /// Pixels from the top.
        y: U16,
        /// The [`Player`].
        owner: u8,
        /// Not read.
        unused: u8,
        /// `0x1000` marks a mere picture, and `0x8000` a unit that starts disabled.
        flags: U16,
    }

    /// The editors' record of a doodad.
    Doodad[8] {
        /// Its number in the tileset.
        id: U16,
        /// Pixels from the left.
        x: U16,
        /// Pixels from the top.
        y: U16,
        /// The [`Player`].
        owner: u8,
        /// 1 if it is disabled.
        disabled: u8,
    }
}

bitflags::bitflags! {
    /// The special states of a unit.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct UnitStates: u16 {
        /// Cloaked, if the owner has the technology.
        const CLOAKED = 1;
        /// Burrowed, if the owner has the technology.
        const BURROWED = 2;
        /// A building in the air.
        const LIFTED = 4;
        /// A hallucination.
        const HALLUCINATED = 8;
        /// Invincible.
        const INVINCIBLE = 16;
    }

    /// The numeric fields of [`UnitProperties`].
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct UnitFields: u16 {
        /// The owner, which the game reads regardless.
        const OWNER = 1;
        /// Hit points.
        const HIT_POINTS = 2;
        /// Shields.
        const SHIELDS = 4;
        /// Energy.
        const ENERGY = 8;
        /// Resources.
        const RESOURCES = 16;
        /// Hangar.
        const HANGAR = 32;
    }
}

impl UnitProperties {
    /// The states that are both set and marked as applying.
    pub fn active_states(&self) -> UnitStates {
        UnitStates::from_bits_truncate(self.states.get() & self.valid_states.get())
    }

    /// The fields that the game applies.
    pub fn active_fields(&self) -> UnitFields {
        UnitFields::from_bits_truncate(self.valid_fields.get())
    }
}

impl PlacedUnit {
    /// Its type.
    pub fn kind(&self) -> UnitType {
        UnitType(self.unit_type.get())
    }

    /// Its owner.
    pub fn owner(&self) -> Player {
        Player(self.properties.owner)
    }

    /// Its centre.
    pub fn position(&self) -> Point {
        Point::new(self.x.get().into(), self.y.get().into())
    }
}

impl Sprite {
    /// The type of unit that the game makes of it, unless it is a mere picture.
    pub fn unit(&self) -> Option<UnitType> {
        (self.flags.get() & 0x1000 == 0).then(|| UnitType(self.id.get()))
    }

    /// Whether such a unit starts disabled, which for a door means open.
    pub fn is_disabled(&self) -> bool {
        self.flags.get() & 0x8000 != 0
    }

    /// Its position.
    pub fn position(&self) -> Point {
        Point::new(self.x.get().into(), self.y.get().into())
    }
}

impl Scenario<'_> {
    /// The placed units, start locations and a protector's junk records included.
    pub fn units(&self) -> &[PlacedUnit] {
        self.records(Tag::UNIT)
    }

    /// Where each player starts, in player order. Only the last `UNIT` chunk counts, and in it a player's last marker.
    pub fn start_locations(&self) -> impl Iterator<Item = (Player, Point)> + use<> {
        let mut starts = [None; 12];
        for unit in whole_records::<PlacedUnit>(self.last_copy(Tag::UNIT)) {
            if let (UnitType::START_LOCATION, Some(start)) = (unit.kind(), starts.get_mut(unit.owner().index())) {
                *start = Some((unit.owner(), unit.position()));
            }
        }
        starts.into_iter().flatten()
    }

    /// The sprites, and the units placed as sprites.
    pub fn sprites(&self) -> &[Sprite] {
        self.records(Tag::THG2)
    }

    /// The editors' list of doodads.
    pub fn doodads(&self) -> &[Doodad] {
        self.records(Tag::DD2)
    }

    /// The 64 property slots. Triggers count them from 1.
    pub fn unit_properties(&self) -> &[UnitProperties] {
        self.records(Tag::UPRP)
    }

    /// The editors' marks on the property slots: 1 for one in use.
    pub fn unit_properties_used(&self) -> &[u8] {
        self.section(Tag::UPUS).unwrap_or_default()
    }
}
