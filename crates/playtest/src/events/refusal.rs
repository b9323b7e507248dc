//! Why play could not bring an event about.

/// Why play could not bring an event about. It is displayed as a clause in which "it" is the unit concerned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum Refusal {
    #[error("no such unit is there")]
    NoSuchUnit,
    #[error("there are not that many such units")]
    TooFewUnits,
    #[error("that player is not in the game")]
    NotInGame,
    #[error("that player is not a human in the game")]
    NotHuman,

    #[error("it cannot move")]
    Immobile,
    #[error("it stays where it is until it is rescued")]
    NotRescued,
    #[error("no human commands it, no Order sent it there, and it is no enemy that could be lured there")]
    NotCommanded,
    #[error("that point is off the map")]
    OffTheMap,
    #[error("it cannot stand there")]
    CannotStand,
    #[error("no ground connects it with that place, and its owner has no transport and can build none")]
    NoRoute,
    #[error("a closed door bars the way, and its owner has no transport and can build none")]
    ClosedDoor,
    #[error("that location finds no flying unit")]
    LocationExcludesAir,
    #[error("that location finds no ground unit where this one can stand")]
    LocationExcludesGround,
    #[error("that location has no room for so many ground units")]
    LocationFull,
    #[error("a trigger moves it away before it can get there")]
    MovedAway,

    #[error("it is invincible")]
    Invincible,
    #[error("nobody is there to kill it")]
    NoKiller,
    #[error("the killer is neither a human nor a computer that is its enemy")]
    NotHostile,
    #[error("its owner has no other unit that could kill it")]
    LastArmedUnit,
    #[error("the killer has nothing that can hit it, and can build nothing that can")]
    NoWeapon,
    #[error("nothing of the killer's that can hit it can get within range")]
    OutOfRange,
    #[error("it is cloaked or burrowed, and the killer has no detector that can get near it and can build none")]
    NoDetector,

    #[error("only a human in the game rescues")]
    RescuerNotHuman,
    #[error("no rescuable player has such a unit there")]
    NoCaptive,
    #[error("the rescuer has no unit that can get to it")]
    CaptiveOutOfReach,

    #[error("it is being carried already")]
    AlreadyCarried,
    #[error("only a player's own ground units board")]
    CannotBoard,
    #[error("that type carries no such unit")]
    WrongCarrier,
    #[error("no human has such a carrier with room")]
    NoCarrier,
    #[error("no such unit has a passenger and room to put it down")]
    NothingToUnload,

    #[error("mining takes a worker and a town hall, which the player neither has nor can build")]
    CannotMine,
    #[error("the player has no refinery, and no geyser that it can reach and build one on")]
    NoRefinery,
    #[error("the mineral fields that the player can reach do not hold that much")]
    TooFewMinerals,
    #[error("the player can build nothing to spend it on")]
    NothingToBuy,
    #[error("the player does not have that much")]
    TooPoor,
    #[error("the prices of what the player can build do not add up to that amount")]
    NoSuchPrice,

    #[error("no player can build this type")]
    NeverBuilt,
    #[error("the map does not let that player build this type")]
    Forbidden,
    #[error("the player lacks what it takes to build this type, and cannot build that either")]
    MissingPrerequisite,
    #[error("the player can neither pay for it nor mine enough")]
    CannotPay,
    #[error("a computer builds only under an AI script, and with resources")]
    ComputerWithoutAi,
    #[error("the player has too little supply for it, and can build nothing that gives more")]
    NoSupply,
    #[error("it would take the player past 200 supply")]
    SupplyLimit,
    #[error("the game already holds 1,700 units")]
    UnitLimit,
    #[error("what it is built from is not in that location")]
    MakerElsewhere,
    #[error("no free geyser is there that the player can reach")]
    NoGeyser,
    #[error("no buildable ground is free there that the builder can reach")]
    NoBuildingSite,
    #[error("no more can be built")]
    NoMoreCanBeBuilt,

    #[error("that happens only in multiplayer: name two or more humans")]
    OnlyInMultiplayer,
    #[error("the game is followed for the first human, who stays; name another human first in `humans`")]
    FirstHumanStays,
    #[error("Esc skips nothing in multiplayer")]
    SkipInMultiplayer,
    #[error("no trigger that Esc may skip is running for the human")]
    NothingToSkip,
}
