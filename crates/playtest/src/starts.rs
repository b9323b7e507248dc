//! When each copy of a trigger first ran.

use star_edit_chk::Player;

use crate::Game;

/// The first run of one player's copy of a trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Start {
    /// The frame on which it began.
    pub frame: u32,
    /// Whose copy it is.
    pub player: Player,
    /// The trigger's index.
    pub trigger: usize,
}

impl Game<'_> {
    /// The first run of every copy that has run so far, in the order in which they began.
    pub fn starts(&self) -> Vec<Start> {
        let begun = self.copies().iter().filter(|copy| copy.runs > 0);
        let mut starts: Vec<Start> = begun
            .map(|copy| Start { frame: copy.first_run, player: copy.player, trigger: copy.trigger as usize })
            .collect();
        starts.sort_by_key(|start| start.frame);
        starts
    }
}
