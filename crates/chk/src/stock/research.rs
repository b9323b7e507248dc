//! Upgrades, technologies and weapons, and their stock facts.

/// An upgrade, such as Terran Infantry Armor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Upgrade(pub u8);

/// A technology, such as Stim Packs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tech(pub u8);

/// A weapon. Several unit types can share one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Weapon(pub u8);

impl Weapon {
    /// The number of weapons in Brood War.
    pub const COUNT: usize = 130;
}

/// An upgrade as the game ships it. Each level costs one step more than the one before.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UpgradeFacts {
    pub(super) identifier: &'static str,
    pub(super) name: &'static str,
    pub(super) aliases: &'static [&'static str],
    /// The highest level that a new map allows.
    pub max_level: u8,
    /// Minerals for the first level.
    pub minerals: u16,
    /// Further minerals per level.
    pub minerals_step: u16,
    /// Gas for the first level.
    pub gas: u16,
    /// Further gas per level.
    pub gas_step: u16,
    /// Frames for the first level.
    pub frames: u16,
    /// Further frames per level.
    pub frames_step: u16,
}

/// A technology as the game ships it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TechFacts {
    pub(super) identifier: &'static str,
    pub(super) name: &'static str,
    pub(super) aliases: &'static [&'static str],
    /// Mineral cost.
    pub minerals: u16,
    /// Gas cost.
    pub gas: u16,
    /// Research time in frames.
    pub frames: u16,
    /// Energy for each use.
    pub energy: u16,
    /// Whether a new map allows it.
    pub available: bool,
    /// Whether a new map starts with it researched.
    pub researched: bool,
}

/// A weapon as the game ships it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WeaponFacts {
    pub(super) identifier: &'static str,
    pub(super) name: &'static str,
    pub(super) aliases: &'static [&'static str],
    /// Base damage.
    pub damage: u16,
    /// Further damage per upgrade level.
    pub bonus: u16,
}
