//! The record of what ran, with repeats folded as they happen.

/// How many repeats of an action keep their own frame.
const LISTED_REPEATS: usize = 4;

/// Every run of one action of one copy of a trigger.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) copy: usize,
    pub(crate) step: usize,
    pub(crate) frame: u32,
    pub(crate) times: u32,
    pub(crate) again: Vec<u32>,
    pub(crate) last_frame: u32,
    /// The first time that it did not do what it says, and why.
    pub(crate) failure: Option<(u32, &'static str)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Journal {
    /// In the order of their first run.
    pub(crate) lines: Vec<Line>,
    /// For each copy, the line of each step that has run.
    index: Vec<Vec<Option<u32>>>,
}

impl Journal {
    pub(crate) fn new(copies: usize) -> Journal {
        Journal { lines: Vec::new(), index: vec![Vec::new(); copies] }
    }

    pub(crate) fn record(&mut self, copy: usize, step: usize, frame: u32, failure: Option<&'static str>) {
        let steps = &mut self.index[copy];
        if steps.len() <= step {
            steps.resize(step + 1, None);
        }
        let number = *steps[step].get_or_insert_with(|| {
            self.lines.push(Line { copy, step, frame, times: 0, again: Vec::new(), last_frame: frame, failure: None });
            self.lines.len() as u32 - 1
        });
        let line = &mut self.lines[number as usize];
        if line.times > 0 && line.again.len() < LISTED_REPEATS {
            line.again.push(frame);
        }
        line.times += 1;
        line.last_frame = frame;
        if line.failure.is_none() {
            line.failure = failure.map(|why| (frame, why));
        }
    }
}
