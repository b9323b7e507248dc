//! Sets of players.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use star_edit_chk::Player;

/// A set of Players 1 to 12.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerSet(u16);

impl PlayerSet {
    /// Nobody.
    pub const EMPTY: PlayerSet = PlayerSet(0);
    /// Players 1 to 8, who can take part in a game.
    pub const SLOTS: PlayerSet = PlayerSet(0xFF);
    /// Players 1 to 12.
    pub const EVERYONE: PlayerSet = PlayerSet(0xFFF);

    /// The set of one player.
    pub fn of(player: Player) -> PlayerSet {
        PlayerSet(1u16.checked_shl(player.0.into()).unwrap_or(0))
    }

    /// Whether the player is a member.
    pub fn contains(self, player: Player) -> bool {
        self.meets(PlayerSet::of(player))
    }

    /// Whether the sets have a member in common.
    pub fn meets(self, other: PlayerSet) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether there is no member.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of members.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The member with the lowest number.
    pub fn first(self) -> Option<Player> {
        (self.0 != 0).then(|| Player(self.0.trailing_zeros() as u8))
    }

    /// The members in ascending order.
    pub fn iter(mut self) -> impl Iterator<Item = Player> + Clone {
        std::iter::from_fn(move || {
            let player = self.first()?;
            self.0 &= self.0 - 1;
            Some(player)
        })
    }

    /// The members for whom `keep` holds.
    #[must_use]
    pub fn filter(self, keep: impl Fn(Player) -> bool) -> PlayerSet {
        self.iter().filter(|&player| keep(player)).collect()
    }

    /// The set with one player left out.
    #[must_use]
    pub fn without(self, player: Player) -> PlayerSet {
        self - PlayerSet::of(player)
    }
}

impl FromIterator<Player> for PlayerSet {
    fn from_iter<I: IntoIterator<Item = Player>>(players: I) -> PlayerSet {
        players.into_iter().fold(PlayerSet::EMPTY, |set, player| set | PlayerSet::of(player))
    }
}

impl BitOr for PlayerSet {
    type Output = PlayerSet;

    fn bitor(self, other: PlayerSet) -> PlayerSet {
        PlayerSet(self.0 | other.0)
    }
}

impl BitOrAssign for PlayerSet {
    fn bitor_assign(&mut self, other: PlayerSet) {
        self.0 |= other.0;
    }
}

impl BitAnd for PlayerSet {
    type Output = PlayerSet;

    fn bitand(self, other: PlayerSet) -> PlayerSet {
        PlayerSet(self.0 & other.0)
    }
}

impl Sub for PlayerSet {
    type Output = PlayerSet;

    fn sub(self, other: PlayerSet) -> PlayerSet {
        PlayerSet(self.0 & !other.0)
    }
}

impl fmt::Debug for PlayerSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
