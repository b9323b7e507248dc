//! The keys of set pieces.

use super::Step;
use super::table::{self, Fields, Key, Table, tables};
use super::value::{Count, Definitions, Listing, Node, Reader, Value};
use crate::source::{Span, Text};

tables! {
    /// A beacon that plays a scene when the player steps on it.
    Console = "console" {
        /// Where it is.
        at: Text,
        /// What it does, such as `open door at vault`.
        steps: Vec<Step>,
        /// Who can use it. Default: any unit of the player.
        by: Option<Text>,
        /// It works only while this condition holds.
        when: Option<Text>,
        /// It can be used again, once everybody has stepped off.
        repeat: bool,
    }

    /// A beacon that moves the player's units to another place.
    Teleporter = "teleporter" {
        /// Where the beacon is.
        from: Text,
        /// Where they come out.
        to: Text,
        /// A beacon there leads back.
        both_ways: bool,
        /// Whom it moves. Default: every unit of the player.
        by: Option<Text>,
        /// It works once this condition has held.
        when: Option<Text>,
        /// It stops working once this condition has held.
        until: Option<Text>,
    }

    /// A beacon at which the player buys one thing. A larger shop has several.
    Shop = "shop" {
        /// Where the beacon is.
        at: Text,
        /// The units that the buyer gets, such as `2 marine`.
        sells: Option<Listing>,
        /// What each purchase does besides, such as `heal player army`.
        steps: Vec<Step>,
        /// What the goods are called. Default: made from `sells`.
        text: Option<Text>,
        /// Such as `100 minerals, 25 gas`.
        price: Listing,
        /// Added to the price after each purchase, up to the twelfth.
        rise: Option<Listing>,
        /// How often it can be bought. Default: no end, and once for a character.
        stock: Option<Count>,
        /// Where the units appear. Default: at the beacon.
        to: Option<Text>,
        /// Who can buy. Default: any unit of the player.
        by: Option<Text>,
        /// It opens once this condition has held.
        when: Option<Text>,
        /// It closes once this condition has held.
        until: Option<Text>,
    }

    /// An enemy who must be killed in one stage after the other.
    Boss = "boss" or stages {
        /// Its forms, each a member of the cast. The next appears where the last has died. One may come several times.
        stages: Vec<BossStage>,
        /// Where it is at first. Default: `enemy`.
        at: Option<Text>,
        /// Whose it is. Default: `enemy`.
        side: Option<Text>,
        /// The fight begins once this condition holds. Default: with the mission or phase.
        when: Option<Text>,
        /// Lists of steps. While the boss lives, one of them is played by chance again and again.
        pattern: Vec<Vec<Step>>,
        /// The time between two of them. Default: 30 seconds.
        every: Option<Text>,
    }

    /// One form of a boss.
    BossStage = "stage" or unit {
        /// A member of the cast.
        unit: Text,
        /// The scene that plays as this stage begins.
        intro: Vec<Step>,
        /// Its own pattern. Default: the boss's.
        pattern: Vec<Vec<Step>>,
        /// The time between two lists of its own pattern. Default: the boss's.
        every: Option<Text>,
    }

    /// A character of the player's who comes back after dying. No defeat counts a death that is followed by a return.
    Revive = "revive" or unit {
        /// A member of the cast.
        unit: Text,
        /// Where the character comes back. Default: `start`.
        at: Option<Text>,
        /// How long that takes. Default: 15 seconds.
        after: Option<Text>,
        /// How often, 1 to 100. Default: 3.
        times: Option<Count>,
        /// There is no return once this condition has held.
        until: Option<Text>,
    }
}
