//! Calls on one map run in the order in which they arrived.
//!
//! A model often sends several calls at once, such as a new location and then a trigger that uses it.
//! The map's own lock keeps them apart, but would let the later one go first.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use tokio::sync::{Mutex as Queue, OwnedMutexGuard};

#[derive(Debug, Default)]
pub(crate) struct Turns(Mutex<HashMap<String, Weak<Queue<()>>>>);

impl Turns {
    /// Waits until every earlier call on this map has dropped its guard.
    pub(crate) async fn wait(&self, map: &str) -> OwnedMutexGuard<()> {
        self.queue(map).lock_owned().await
    }

    fn queue(&self, map: &str) -> Arc<Queue<()>> {
        // Spellings that may mean one file share a queue: folders, case and the extension are set aside.
        let file = map.rsplit(['/', '\\']).next().unwrap_or(map).to_lowercase();
        let key = file.strip_suffix(".scx").or(file.strip_suffix(".scm")).unwrap_or(&file);
        let mut queues = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        queues.retain(|_, queue| queue.strong_count() > 0);
        queues.get(key).and_then(Weak::upgrade).unwrap_or_else(|| {
            let queue = Arc::default();
            queues.insert(key.to_owned(), Arc::downgrade(&queue));
            queue
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_busy_map_holds_up_no_other() {
        let turns = Turns::default();
        let busy = turns.queue("a.scx").try_lock_owned().unwrap();
        assert!(turns.queue("/data/maps/A").try_lock().is_err());
        assert!(turns.queue("b.scx").try_lock().is_ok());
        drop(busy);
        assert!(turns.queue("a.scx").try_lock().is_ok());
        assert_eq!(turns.0.lock().unwrap().len(), 1, "idle queues are forgotten");
    }
}
