//! Ratings that outlast a build.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hasher};
use std::sync::{Mutex, PoisonError};

use star_edit_balance::Balance;

/// The oldest rating makes room for one more than this.
const MOST_KEPT: usize = 256;

/// The ratings of earlier builds, so that a mission whose map has not changed is not played again.
#[derive(Debug, Default)]
pub struct Ratings(Mutex<VecDeque<(u64, Balance)>>);

fn fingerprint(map: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(map);
    hasher.finish()
}

impl Ratings {
    pub(super) fn recall(&self, map: &[u8]) -> Option<Balance> {
        let wanted = fingerprint(map);
        let kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.iter().find(|(known, _)| *known == wanted).map(|(_, balance)| balance.clone())
    }

    pub(super) fn keep(&self, map: &[u8], balance: &Balance) {
        let entry = (fingerprint(map), balance.clone());
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.len() == MOST_KEPT {
            kept.pop_front();
        }
        kept.push_back(entry);
    }
}
