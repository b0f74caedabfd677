use std::ops::Range;

/// The columns that no solid wall has covered yet, as runs from left to right.
#[doc(alias = "solidsegs")]
pub(super) struct OpenColumns {
    all: Range<i32>,
    runs: Vec<Range<i32>>,
}

impl OpenColumns {
    pub fn new(all: Range<i32>) -> Self {
        Self { all, runs: Vec::new() }
    }

    pub fn reset(&mut self) {
        self.runs.clear();
        self.runs.push(self.all.clone());
    }

    /// The leftmost unbroken run of open columns among `columns`.
    #[inline]
    pub fn first_run(&self, columns: Range<i32>) -> Option<Range<i32>> {
        let run = self.runs.iter().find(|run| run.end > columns.start)?;
        Some(super::overlap(run, &columns)).filter(|shared| !shared.is_empty())
    }

    /// Closes columns that [`OpenColumns::first_run`] gave.
    pub fn close(&mut self, columns: Range<i32>) {
        let place = self.runs.partition_point(|run| run.end <= columns.start);
        let run = self.runs.remove(place);
        for rest in [columns.end..run.end, run.start..columns.start] {
            if !rest.is_empty() {
                self.runs.insert(place, rest);
            }
        }
    }
}
