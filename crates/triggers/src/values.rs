//! The values of arguments. Each is an open type, because a map can store any number in its place.

use std::fmt;

use star_edit_chk::{Force, LocationId, Named, Player, StringId, SwitchId, UnitType};

use crate::{Address, AiScript};

/// A value that a field stores as a number.
pub(crate) trait Stored {
    fn load(number: u32) -> Self;
    fn store(self) -> u32;
}

/// Narrowing loses nothing, since each type is as wide as the widest field that holds it.
macro_rules! stored {
    ($($type:ty: |$number:ident| $load:expr, |$value:ident| $store:expr;)+) => {$(
        impl Stored for $type {
            fn load($number: u32) -> Self {
                $load
            }
            fn store(self) -> u32 {
                let $value = self;
                $store
            }
        }
    )+};
}

stored! {
    u32: |number| number, |value| value;
    u8: |number| number as u8, |value| value.into();
    bool: |number| number != 0, |value| value.into();
    UnitType: |number| Self(number as u16), |value| value.0.into();
    LocationId: |number| Self(number), |value| value.0;
    SwitchId: |number| Self(number), |value| value.0;
    StringId: |number| Self(number), |value| value.0;
    AiScript: |number| Self(number.to_le_bytes()), |value| u32::from_le_bytes(value.0);
    Address: |number| Self::containing(number), |value| value.get();
}

/// A value with a spelling of its own in TrigEdit text.
pub(crate) trait Spelled: Named + Stored {
    fn editor_name(self) -> Option<&'static str>;
}

impl Spelled for UnitType {
    fn editor_name(self) -> Option<&'static str> {
        self.facts().map(|facts| facts.editor_name)
    }
}

/// A row reads: number, identifier, display name, TrigEdit spelling, other spellings.
macro_rules! values {
    ($($(#[$doc:meta])* $type:ident($repr:ty) { $($number:literal $constant:ident $name:literal $editor:literal $($alias:literal)*,)+ })+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $type(pub $repr);

        impl $type {
            $(#[doc = $name] pub const $constant: Self = Self($number);)+

            const SPELLINGS: &[(Self, &[&str])] =
                &[$((Self($number), &[stringify!($constant), $name, $editor $(, $alias)*])),+];

            fn spellings(self) -> &'static [&'static str] {
                Self::SPELLINGS.iter().find(|(value, _)| *value == self).map_or(&[], |(_, spellings)| spellings)
            }
        }

        impl Named for $type {
            fn all() -> &'static [Self] {
                &[$(Self($number)),+]
            }
            fn number(self) -> u32 {
                self.store()
            }
            fn identifier(self) -> Option<&'static str> {
                self.spellings().first().copied()
            }
            fn name(self) -> Option<&'static str> {
                self.spellings().get(1).copied()
            }
            fn aliases(self) -> &'static [&'static str] {
                self.spellings().get(2..).unwrap_or_default()
            }
        }

        impl Spelled for $type {
            fn editor_name(self) -> Option<&'static str> {
                self.aliases().first().copied()
            }
        }

        stored! { $type: |number| Self(Stored::load(number)), |value| value.0.store(); }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self.name() {
                    Some(name) => f.pad(name),
                    None => self.0.fmt(f),
                }
            }
        }
    )+};
}

stored! { u16: |number| number as u16, |value| value.into(); }

values! {
    /// A player or a set of players, as triggers name them. Numbers above 26 reach into memory; see [`Address`].
    Group(u32) {
        0 PLAYER_1 "Player 1" "Player 1" "P1",
        1 PLAYER_2 "Player 2" "Player 2" "P2",
        2 PLAYER_3 "Player 3" "Player 3" "P3",
        3 PLAYER_4 "Player 4" "Player 4" "P4",
        4 PLAYER_5 "Player 5" "Player 5" "P5",
        5 PLAYER_6 "Player 6" "Player 6" "P6",
        6 PLAYER_7 "Player 7" "Player 7" "P7",
        7 PLAYER_8 "Player 8" "Player 8" "P8",
        8 PLAYER_9 "Player 9" "Player 9" "P9",
        9 PLAYER_10 "Player 10" "Player 10" "P10",
        10 PLAYER_11 "Player 11" "Player 11" "P11",
        11 PLAYER_12 "Player 12" "Player 12" "P12" "Player 12 (Neutral)",
        12 NONE "None" "12" "unknown/unused",
        13 CURRENT_PLAYER "Current Player" "Current Player",
        14 FOES "Foes" "Foes",
        15 ALLIES "Allies" "Allies",
        16 NEUTRAL_PLAYERS "Neutral Players" "Neutral Players",
        17 ALL_PLAYERS "All Players" "All players",
        18 FORCE_1 "Force 1" "Force 1",
        19 FORCE_2 "Force 2" "Force 2",
        20 FORCE_3 "Force 3" "Force 3",
        21 FORCE_4 "Force 4" "Force 4",
        22 UNUSED_1 "Unused 1" "22",
        23 UNUSED_2 "Unused 2" "23",
        24 UNUSED_3 "Unused 3" "24",
        25 UNUSED_4 "Unused 4" "25",
        26 NON_ALLIED_VICTORY_PLAYERS "Non Allied Victory Players" "Non Allied Victory Players" "Non AV Players",
    }

    /// How a condition compares. Any other number makes the condition false.
    Comparison(u8) {
        0 AT_LEAST "At least" "At least" ">=" "≥",
        1 AT_MOST "At most" "At most" "<=" "≤",
        10 EXACTLY "Exactly" "Exactly" "==" "=",
    }

    /// How an action applies a number. Any other number changes nothing.
    Modifier(u8) {
        7 SET_TO "Set to" "Set To" "set" "=",
        8 ADD "Add" "Add" "+" "+=",
        9 SUBTRACT "Subtract" "Subtract" "-" "-=",
    }

    /// A kind of resource.
    Resource(u16) {
        0 ORE "Ore" "ore" "minerals",
        1 GAS "Gas" "gas" "vespene" "vespene gas",
        2 ORE_AND_GAS "Ore and Gas" "ore and gas" "minerals and gas",
    }

    /// A kind of score.
    Score(u16) {
        0 TOTAL "Total" "Total",
        1 UNITS "Units" "Units",
        2 BUILDINGS "Buildings" "Buildings",
        3 UNITS_AND_BUILDINGS "Units and buildings" "Units and buildings",
        4 KILLS "Kills" "Kills",
        5 RAZINGS "Razings" "Razings",
        6 KILLS_AND_RAZINGS "Kills and razings" "Kills and razings",
        7 CUSTOM "Custom" "Custom",
    }

    /// What a condition asks of a switch. Any other number makes the condition false.
    SwitchState(u8) {
        2 SET "Set" "set" "on" "true",
        3 CLEARED "Cleared" "not set" "clear" "off" "false",
    }

    /// What an action does to a switch.
    SwitchAction(u8) {
        4 SET "Set" "set" "on" "true",
        5 CLEAR "Clear" "clear" "cleared" "not set" "off" "false",
        6 TOGGLE "Toggle" "toggle",
        11 RANDOMIZE "Randomize" "randomize" "randomise" "random",
    }

    /// Turns something on or off.
    State(u8) {
        4 ENABLE "Enable" "enabled" "set" "on" "true",
        5 DISABLE "Disable" "disabled" "clear" "off" "false",
        6 TOGGLE "Toggle" "toggle",
    }

    /// What units are told to do.
    Order(u8) {
        0 MOVE "Move" "move",
        1 PATROL "Patrol" "patrol",
        2 ATTACK "Attack" "attack",
    }

    /// One player's stance towards another.
    Alliance(u16) {
        0 ENEMY "Enemy" "Enemy",
        1 ALLY "Ally" "Ally" "allied",
        2 ALLIED_VICTORY "Allied Victory" "Allied Victory",
    }
}

impl Group {
    pub(crate) const LAST: Self = Self::NON_ALLIED_VICTORY_PLAYERS;

    /// The player, if this is a single one.
    pub fn player(self) -> Option<Player> {
        (self <= Self::PLAYER_12).then_some(Player(self.0 as u8))
    }

    /// The force, if this is one.
    pub fn force(self) -> Option<Force> {
        (Self::FORCE_1..=Self::FORCE_4).contains(&self).then(|| Force((self.0 - Self::FORCE_1.0) as u8))
    }

    /// Whether owning a trigger makes anybody run it. That is so for Players 1 to 8, the forces and All Players.
    pub fn runs_triggers(self) -> bool {
        self <= Self::PLAYER_8 || self == Self::ALL_PLAYERS || self.force().is_some()
    }
}

impl From<Player> for Group {
    fn from(player: Player) -> Self {
        Self(player.0.into())
    }
}

impl From<Force> for Group {
    fn from(force: Force) -> Self {
        Self(Self::FORCE_1.0 + u32::from(force.0))
    }
}

impl Comparison {
    /// Whether `actual` compares with `wanted` in this way.
    pub fn holds(self, actual: u32, wanted: u32) -> bool {
        match self {
            Self::AT_LEAST => actual >= wanted,
            Self::AT_MOST => actual <= wanted,
            Self::EXACTLY => actual == wanted,
            _ => false,
        }
    }
}

impl Modifier {
    /// The new value, as the game computes it: adding wraps around, and subtracting stops at 0.
    pub fn apply(self, current: u32, operand: u32) -> u32 {
        match self {
            Self::SET_TO => operand,
            Self::ADD => current.wrapping_add(operand),
            Self::SUBTRACT => current.saturating_sub(operand),
            _ => current,
        }
    }
}
