//! Turning a plane's run of rows in each column into runs of columns in each row.
//!
//! The processor cannot guess where an outline steps, so the usual step of one row or none takes
//! no branch: an entry is written anyway, and then counted or not.

use std::ops::Range;

/// The top of a run of rows, and the row below it.
pub(super) type Rows = [u16; 2];
pub(super) const NO_ROWS: Rows = [0, 0];

/// How many rows on either side of a run are opened with one store.
const MARGIN: usize = 8;

/// Part of a row.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(super) struct RowSpan {
    y: u16,
    start: u16,
    end: u16,
}

impl RowSpan {
    #[inline]
    pub fn place(self) -> (i32, Range<i32>) {
        (self.y.into(), self.start.into()..self.end.into())
    }
}

pub(super) struct SpanFinder {
    /// Each column whose rows are not those of the one before.
    steps: Vec<(u16, Rows)>,
    /// The column at which each row's unfinished span began, between two margins.
    starts: Vec<u16>,
    spans: Vec<RowSpan>,
}

impl SpanFinder {
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            steps: vec![(0, NO_ROWS); width + 1],
            starts: vec![0; height + 2 * MARGIN],
            spans: Vec::new(),
        }
    }

    /// The spans of an outline whose first column is `left`.
    #[inline(never)]
    #[doc(alias = "R_MakeSpans")]
    pub fn spans_of(&mut self, left: i32, outline: &[Rows]) -> &[RowSpan] {
        let (steps, mut count, mut before) = (&mut self.steps[..], 0, NO_ROWS);
        for (&rows, x) in outline.iter().zip(left as u16..) {
            steps[count] = (x, rows);
            count += usize::from(rows != std::mem::replace(&mut before, rows));
        }
        steps[count] = (left as u16 + outline.len() as u16, NO_ROWS);

        let (starts, spans) = (&mut self.starts[..], &mut self.spans);
        let (mut found, mut before) = (0, [0; 2]);
        for &(x, rows) in &steps[..=count] {
            let rows = rows.map(usize::from);
            if spans.len() <= found + starts.len() {
                spans.resize(2 * (found + starts.len()), RowSpan::default());
            }
            let spans = &mut spans[..];
            for ended in only_in(before, rows) {
                let span = |y: usize| RowSpan { y: y as u16, start: starts[MARGIN + y], end: x };
                spans[found] = span(ended.start);
                for y in ended.start + 1..ended.end {
                    spans[found + y - ended.start] = span(y);
                }
                found += ended.len();
            }
            // A row that has no unfinished span may be given any start.
            let [top, bottom] = before;
            starts[top..][..MARGIN].fill(x);
            starts[MARGIN + bottom..][..MARGIN].fill(x);
            if (rows[0] + MARGIN < top) & (rows[1] > 0) | (rows[1] > bottom + MARGIN) {
                for begun in only_in(rows, before) {
                    starts[MARGIN + begun.start..][..begun.len()].fill(x);
                }
            }
            before = rows;
        }
        &spans[..found]
    }
}

/// The rows of one run that lie above or below another.
#[inline]
fn only_in([top, bottom]: [usize; 2], [other_top, other_bottom]: [usize; 2]) -> [Range<usize>; 2] {
    [top..bottom.min(other_top), top.max(other_bottom)..bottom]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn spans_are_the_longest_runs_that_cover_an_outline(
            runs in prop::collection::vec((0..=40_u16, 0..=40_u16), 0..30),
        ) {
            let rows = |(top, bottom)| if top < bottom { [top, bottom] } else { NO_ROWS };
            let (outline, mut wanted) = (Vec::from_iter(runs.into_iter().map(rows)), Vec::new());
            for y in 0..40 {
                let (covers, mut x) = (|&[top, bottom]: &Rows| (top..bottom).contains(&y), 5);
                for run in outline.chunk_by(|a, b| covers(a) == covers(b)) {
                    let start = x;
                    x += run.len() as i32;
                    wanted.extend(covers(&run[0]).then_some((y.into(), start..x)));
                }
            }
            let mut finder = SpanFinder::new(30, 40);
            let mut found = Vec::from_iter(finder.spans_of(5, &outline).iter().map(|it| it.place()));
            found.sort_by_key(|(y, columns)| (*y, columns.start));
            prop_assert_eq!(found, wanted);
        }
    }
}
