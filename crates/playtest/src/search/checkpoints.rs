//! The states that an attempt can go back to.

use super::plan::Way;
use super::playthrough::Playthrough;

const MOST_CHECKPOINTS: usize = 12;
const MOST_RETREATS: u32 = 12;

/// The game before an event, and the way that the event served.
pub(super) struct Checkpoint<'s> {
    pub(super) play: Playthrough<'s>,
    pub(super) way: Option<Way>,
}

#[derive(Default)]
pub(super) struct Checkpoints<'s> {
    /// The oldest first. The recent ones lie close together, and older ones ever further apart.
    kept: Vec<Checkpoint<'s>>,
    retreats: u32,
    /// The most copies that had run in any game that was given up.
    furthest: usize,
    /// The retreats since that last grew.
    fruitless_retreats: u32,
}

impl<'s> Checkpoints<'s> {
    pub(super) fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    pub(super) fn has_retreated(&self) -> bool {
        self.retreats > 0
    }

    pub(super) fn clear(&mut self) {
        self.kept.clear();
    }

    pub(super) fn push(&mut self, checkpoint: Checkpoint<'s>) {
        let now = checkpoint.play.events.len();
        self.kept.push(checkpoint);
        if self.kept.len() > MOST_CHECKPOINTS {
            // The one goes whose loss leaves the smallest hole, for its age.
            let events = |index: usize| self.kept[index].play.events.len();
            let hole = |index: usize| 1024 * (events(index + 1) - events(index - 1)) / (now + 1 - events(index));
            if let Some(least_missed) = (1..MOST_CHECKPOINTS).min_by_key(|&index| hole(index)) {
                self.kept.remove(least_missed);
            }
        }
    }

    /// The checkpoint to go on from after a dead end in which so many copies had run. While going back brings nothing
    /// new, it goes back ever further, since the mistake must then be an old one.
    pub(super) fn retreat(&mut self, copies_run: usize) -> Option<Checkpoint<'s>> {
        if self.retreats == MOST_RETREATS {
            return None;
        }
        self.retreats += 1;
        if copies_run > self.furthest {
            self.furthest = copies_run;
            self.fruitless_retreats = 0;
        } else {
            self.fruitless_retreats += 1;
        }
        let skipped = (self.fruitless_retreats / 2) as usize;
        self.kept.truncate(self.kept.len().saturating_sub(skipped).max(1));
        self.kept.pop()
    }
}
