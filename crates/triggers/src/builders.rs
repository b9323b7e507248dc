//! Builders with named fields, for the conditions and actions whose lists of arguments are long.
//!
//! ```
//! use star_edit_chk::{LocationId, Player, StringId, UnitType};
//! use star_edit_triggers::builders::{Transmission, Units};
//! use star_edit_triggers::{Order, Trigger};
//!
//! let (ford, base, warning) = (LocationId(1), LocationId(2), StringId(7));
//! let scouts = Units::of(Player::PLAYER_1, UnitType::TERRAN_MARINE).at(ford);
//! let ambush = Trigger::new([Player::PLAYER_1])
//!     .when(scouts.at_least(3))
//!     .then(Transmission { duration_ms: 4000, ..Transmission::new(UnitType::TERRAN_MARINE, warning) }.action())
//!     .then(scouts.order(Order::MOVE, base));
//! assert_eq!(ambush.actions.len(), 2);
//! ```

use star_edit_chk::{LocationId, StringId, UnitType};

use crate::{Action, BriefingAction, Comparison, Condition, Group, Modifier, Order};

/// A line that a unit speaks, in a mission or in its briefing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transmission {
    /// Whose portrait speaks.
    pub unit: UnitType,
    /// The words.
    pub text: StringId,
    /// A unit of that type in this location is marked on the minimap.
    pub location: LocationId,
    /// The path of the sound, if there is one.
    pub sound: StringId,
    /// The length of the sound in real milliseconds.
    pub sound_ms: u32,
    /// How long the line stays after its sound, in real milliseconds.
    pub duration_ms: u32,
    /// Whether players who have turned subtitles off see the text.
    pub always_display: bool,
}

impl Transmission {
    /// A line without a sound that everybody sees, and that takes no time.
    pub fn new(unit: UnitType, text: StringId) -> Self {
        let location = LocationId::ANYWHERE;
        Self { unit, text, location, sound: StringId::NONE, sound_ms: 0, duration_ms: 0, always_display: true }
    }

    /// The action of a trigger.
    pub fn action(self) -> Action {
        Action::Transmission {
            always_display: self.always_display,
            text: self.text,
            unit: self.unit,
            location: self.location,
            modifier: Modifier::ADD,
            duration_ms: self.duration_ms,
            wav_path: self.sound,
            sound_ms: self.sound_ms,
        }
    }

    /// The action of a briefing, spoken by the portrait that is shown in a frame from 0 to 3.
    pub fn briefing_action(self, frame: u32) -> BriefingAction {
        BriefingAction::Transmission {
            text: self.text,
            slot: frame,
            modifier: Modifier::ADD,
            duration_ms: self.duration_ms,
            wav_path: self.sound,
            sound_ms: self.sound_ms,
        }
    }
}

/// The units that a condition counts or an action acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Units {
    /// Whose they are.
    pub player: Group,
    /// Their type or class.
    pub unit: UnitType,
    /// Where they are.
    pub location: LocationId,
    /// How many of them an action takes at most. `None` takes all, and so does 0.
    pub limit: Option<u8>,
}

impl Units {
    /// All of a player's units of a type or class, anywhere.
    pub fn of(player: impl Into<Group>, unit: UnitType) -> Self {
        Self { player: player.into(), unit, location: LocationId::ANYWHERE, limit: None }
    }

    /// Only those in a location.
    #[must_use]
    pub fn at(self, location: LocationId) -> Self {
        Self { location, ..self }
    }

    /// No more than so many.
    #[must_use]
    pub fn up_to(self, count: u8) -> Self {
        Self { limit: Some(count), ..self }
    }

    /// The game spells "all" as 0.
    fn amount(self) -> u8 {
        self.limit.unwrap_or(0)
    }

    /// The condition that at least so many are there.
    pub fn at_least(self, count: u32) -> Condition {
        Condition::bring(self.player, self.unit, self.location, Comparison::AT_LEAST, count)
    }

    /// The condition that at most so many are there.
    pub fn at_most(self, count: u32) -> Condition {
        Condition::bring(self.player, self.unit, self.location, Comparison::AT_MOST, count)
    }

    /// Orders all of them, whatever the limit, to a location.
    pub fn order(self, order: Order, destination: LocationId) -> Action {
        Action::order(self.player, self.unit, self.location, destination, order)
    }

    /// Puts them in another location at once.
    pub fn teleport_to(self, destination: LocationId) -> Action {
        Action::move_unit(self.player, self.unit, self.amount(), self.location, destination)
    }

    /// Hands them to another player.
    pub fn give_to(self, player: impl Into<Group>) -> Action {
        Action::give_units(self.player, player, self.unit, self.amount(), self.location)
    }

    /// Makes them die.
    pub fn kill(self) -> Action {
        Action::kill_unit_at_location(self.player, self.unit, self.amount(), self.location)
    }

    /// Makes them vanish.
    pub fn remove(self) -> Action {
        Action::remove_unit_at_location(self.player, self.unit, self.amount(), self.location)
    }

    /// Sets their hit points to a percentage of the most.
    pub fn set_hit_points(self, percent: u32) -> Action {
        Action::modify_unit_hit_points(self.player, self.unit, percent, self.amount(), self.location)
    }

    /// Sets their shields to a percentage of the most.
    pub fn set_shields(self, percent: u32) -> Action {
        Action::modify_unit_shield_points(self.player, self.unit, percent, self.amount(), self.location)
    }

    /// Sets their energy to a percentage of the most.
    pub fn set_energy(self, percent: u32) -> Action {
        Action::modify_unit_energy(self.player, self.unit, percent, self.amount(), self.location)
    }
}
