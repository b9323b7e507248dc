//! The game's counters: frames, trigger cycles, game seconds, waits and the end screen.

use star_edit_chk::Player;
use star_edit_triggers::clock::CYCLE_FRAMES;

use crate::options::{FRAMES_PER_SECOND, Speed};

const CYCLE_RELOAD: u32 = CYCLE_FRAMES - 1;
const DIALOG_RELOAD: u32 = 45;
const MAX_COUNTDOWN: i32 = 359_999;
/// The end of a wait that has none.
pub(crate) const NEVER: u32 = u32::MAX;

/// What is due on a frame.
pub(crate) struct Due {
    pub(crate) end_screen: bool,
    pub(crate) cycle: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Clock {
    pub(crate) frame: u32,
    pub(crate) elapsed: u32,
    pub(crate) countdown: u32,
    pub(crate) countdown_paused: bool,
    pub(crate) paused: bool,
    frame_ms: u32,
    cycle: u32,
    second: u32,
    dialog: u32,
    /// For each player, the frame on which its wait runs out.
    waits: [Option<u32>; 8],
    /// A talking portrait ends its viewer's wait when it ends itself.
    portrait: Option<(Player, u32)>,
    /// No wait or portrait ends before this frame.
    next_expiry: u32,
}

fn fires(counter: &mut u32, reload: u32) -> bool {
    let fired = *counter == 0;
    *counter = if fired { reload } else { *counter - 1 };
    fired
}

impl Clock {
    pub(crate) fn new(speed: Speed) -> Clock {
        Clock {
            frame: 0,
            elapsed: 0,
            countdown: 0,
            countdown_paused: false,
            paused: false,
            frame_ms: speed.frame_ms(),
            cycle: 1,
            second: FRAMES_PER_SECOND - 1,
            dialog: 0,
            waits: [None; 8],
            portrait: None,
            next_expiry: NEVER,
        }
    }

    /// Passes over frames on which no counter fires, and stops before `limit`.
    pub(crate) fn skip_idle(&mut self, limit: u32) {
        let ahead = limit.min(self.next_expiry).saturating_sub(self.frame + 1);
        let mut idle = ahead.min(self.cycle).min(self.dialog);
        if !self.paused {
            idle = idle.min(self.second);
            self.second -= idle;
        }
        self.frame += idle;
        self.cycle -= idle;
        self.dialog -= idle;
    }

    /// Runs the counters for the next frame.
    pub(crate) fn tick(&mut self) -> Due {
        self.frame += 1;
        let end_screen = fires(&mut self.dialog, DIALOG_RELOAD);
        if self.frame >= self.next_expiry {
            self.expire();
        }
        if !self.paused && fires(&mut self.second, FRAMES_PER_SECOND - 1) {
            self.elapsed += 1;
            if self.countdown > 0 && !self.countdown_paused {
                self.countdown -= 1;
                if self.countdown == 0 {
                    self.cycle = 1;
                }
            }
        }
        Due { end_screen, cycle: fires(&mut self.cycle, CYCLE_RELOAD) }
    }

    fn expire(&mut self) {
        let now = self.frame;
        if let Some((viewer, _)) = self.portrait.take_if(|&mut (_, end)| end <= now) {
            self.end_wait(viewer);
        }
        for wait in &mut self.waits {
            if wait.take_if(|end| *end <= now).is_some() {
                self.cycle = 1;
            }
        }
        let ends = self.waits.iter().flatten().copied();
        self.next_expiry = ends.chain(self.portrait.map(|(_, end)| end)).min().unwrap_or(NEVER);
    }

    fn schedule(&mut self, ms: u32) -> u32 {
        let end = if ms == u32::MAX { NEVER } else { self.frame + ms.div_ceil(self.frame_ms).max(1) };
        self.next_expiry = self.next_expiry.min(end);
        end
    }

    pub(crate) fn wait_end(&self, player: Player) -> Option<u32> {
        self.waits[player.index()]
    }

    pub(crate) fn start_wait(&mut self, player: Player, ms: u32) {
        self.waits[player.index()] = Some(self.schedule(ms));
    }

    pub(crate) fn end_wait(&mut self, player: Player) {
        self.portrait.take_if(|(viewer, _)| *viewer == player);
        if self.waits[player.index()].take().is_some() {
            self.cycle = 1;
        }
    }

    pub(crate) fn start_portrait(&mut self, viewer: Player, ms: u32) {
        self.portrait = Some((viewer, self.schedule(ms)));
    }

    pub(crate) fn set_countdown(&mut self, seconds: u32) {
        self.countdown = seconds.cast_signed().clamp(0, MAX_COUNTDOWN).cast_unsigned();
    }

    /// Every Victory, Defeat and Draw starts the count to the end screen afresh.
    pub(crate) fn restart_end_screen(&mut self) {
        self.dialog = if self.paused { 1 } else { DIALOG_RELOAD };
    }
}
