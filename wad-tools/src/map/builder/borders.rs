//! From overlapping polygons to the borders that can be seen from above.

use std::collections::BTreeSet;

use super::geometry::{Fraction, cross, dot, step, within};
use super::{Area, AreaId, BuildError, Point};

/// Rounding a crossing bends both edges, which can make new crossings. They soon die out.
const MAX_CUTTING_ROUNDS: usize = 16;

type Edge = (Point, Point);

/// A stretch of line with one area on each side.
#[derive(Clone, Copy, Debug)]
pub(super) struct Border {
    pub start: Point,
    pub end: Point,
    /// The area on the right, which is never solid.
    pub front: AreaId,
    /// The area on the left, which may be solid.
    pub back: Option<AreaId>,
    pub two_sided: bool,
}

impl Border {
    /// The same border seen from behind, if it has a back to be seen from.
    pub fn flipped(self) -> Option<Self> {
        let front = self.back.filter(|_| self.two_sided)?;
        Some(Self { start: self.end, end: self.start, front, back: Some(self.front), ..self })
    }
}

/// The borders of `areas`, in the order of their edges, cut wherever they meet or pass a `cut`.
pub(super) fn borders(
    areas: &[Area],
    cuts: impl Iterator<Item = Point>,
) -> Result<Vec<Border>, BuildError> {
    let outlines = cut_outlines(areas, cuts.collect())?;
    let open = |area: &AreaId| areas[area.index()].sector().is_some();
    let mut seen = BTreeSet::new();
    let mut borders = Vec::new();
    for &(from, to) in outlines.iter().flatten() {
        if !seen.insert((from.min(to), from.max(to))) {
            continue;
        }
        let top_on_right = |edge| {
            outlines.iter().rposition(|outline| holds_right_of(outline, edge)).map(AreaId::new)
        };
        let (right, left) = (top_on_right((from, to)), top_on_right((to, from)));
        let views = [(from, to, right, left), (to, from, left, right)];
        let facings = views.into_iter().filter_map(|(start, end, front, back)| {
            let two_sided = back.as_ref().is_some_and(open);
            Some(Border { start, end, front: front.filter(open)?, back, two_sided })
        });
        borders.extend(facings.filter(|_| right != left).min_by_key(|border| border.front));
    }
    if borders.is_empty() { Err(BuildError::Empty) } else { Ok(borders) }
}

/// Each area's edges, cut until any two are the same or meet only at their ends.
fn cut_outlines(areas: &[Area], mut cuts: BTreeSet<Point>) -> Result<Vec<Vec<Edge>>, BuildError> {
    cuts.extend(areas.iter().flat_map(|area| &area.corners));
    let mut outlines: Vec<_> = areas.iter().map(|area| outline(&area.corners)).collect();
    let mut rounds = 0;
    loop {
        cut_edges(&mut outlines, |(from, to)| {
            let passed = cuts.range(from.min(to)..=from.max(to)).copied();
            passed.filter(|&cut| cross(from, to, cut) == 0 && within(from, to, cut)).collect()
        });
        let edges = outlines.concat();
        let crossings = |edge| edges.iter().filter_map(move |&other| crossing(edge, other));
        let found: Vec<_> = edges.iter().flat_map(|&edge| crossings(edge)).collect();
        match found.first() {
            None => return Ok(outlines),
            Some(&place) if rounds == MAX_CUTTING_ROUNDS => return Err(BuildError::Tangled(place)),
            Some(_) => rounds += 1,
        }
        cut_edges(&mut outlines, |edge| crossings(edge).collect());
        cuts.extend(found);
    }
}

fn outline(corners: &[Point]) -> Vec<Edge> {
    let following = corners.iter().copied().cycle().skip(1);
    corners.iter().copied().zip(following).filter(|(from, to)| from != to).collect()
}

fn cut_edges(outlines: &mut [Vec<Edge>], cuts_of: impl Fn(Edge) -> Vec<Point>) {
    let pieces = |&(from, to): &Edge| {
        let mut stops = cuts_of((from, to));
        stops.retain(|&stop| stop != from && stop != to);
        // Ties are broken alike in both directions, so that a shared edge stays shared.
        let (low, high) = (from.min(to), from.max(to));
        stops.sort_by_key(|&stop| (dot(low, high, stop), stop));
        stops.dedup();
        if from != low {
            stops.reverse();
        }
        let starts = [from].into_iter().chain(stops.clone());
        starts.zip(stops.into_iter().chain([to]))
    };
    for outline in outlines {
        *outline = outline.iter().flat_map(pieces).collect();
    }
}

/// The whole point nearest to where two edges pass through each other.
fn crossing((a, b): Edge, (c, d): Edge) -> Option<Point> {
    let straddles = |first: i64, last: i64| first.signum() * last.signum() < 0;
    let (first, last) = (cross(c, d, a), cross(c, d, b));
    (straddles(first, last) && straddles(cross(a, b, c), cross(a, b, d)))
        .then(|| Fraction::of_zero(first, last).of_line(a, b))
}

/// Whether the ground just right of an edge's middle is inside `outline`: it is if a ray from
/// there, square to the edge, passes through the outline an odd number of times.
fn holds_right_of(outline: &[Edge], (from, to): Edge) -> bool {
    let (x, y) = step(from, to);
    let past_middle = |point| 2 * dot(from, to, point) - (x * x + y * y);
    let meets_ray = |&&(a, b): &&Edge| {
        let (first, last) = (past_middle(a), past_middle(b));
        (first > 0) != (last > 0)
            && Fraction::of_zero(first, last).sign_between(cross(from, to, a), cross(from, to, b))
                < 0
    };
    outline.iter().filter(meets_ray).count() % 2 == 1
}
