//! Things that are joined into groups, two at a time.

/// For each thing, the lowest one of its group. There are few enough to relabel them all at each join.
pub(crate) struct Groups(Vec<usize>);

impl Groups {
    pub(crate) fn new(count: usize) -> Groups {
        Groups((0..count).collect())
    }

    pub(crate) fn of(&self, thing: usize) -> usize {
        self.0[thing]
    }

    /// Returns whether the two were apart until now.
    pub(crate) fn join(&mut self, a: usize, b: usize) -> bool {
        let kept = self.of(a).min(self.of(b));
        let dropped = self.of(a).max(self.of(b));
        self.0.iter_mut().filter(|group| **group == dropped).for_each(|group| *group = kept);
        kept != dropped
    }
}
