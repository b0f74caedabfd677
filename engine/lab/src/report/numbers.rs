//! The tics' numbers under each lane, and the scale from which each has room.

use std::ops::RangeBounds;

use crate::log::{Lane, Micros};
use crate::story::{Mark, Story};

/// Tics that ran closer together than this share a label.
const BURST: Micros = 2000;
const DIGIT_WIDTH: f64 = 6.4;

pub(super) struct Number {
    pub time: Micros,
    pub lane: Lane,
    pub text: String,
    /// It is shown while a pixel stands for no more time than this.
    pub widest_pixel: Micros,
}

/// The tics that share a label, and when the last of them ran.
struct Burst {
    time: Micros,
    first: u32,
    /// If there is more than one.
    last: Option<u32>,
}

impl Burst {
    fn text(&self) -> String {
        let first = self.first;
        self.last.map_or_else(|| first.to_string(), |last| format!("{first}–{last}"))
    }
}

/// Those in `span`, in order of time. Zooming out drops every other label, then every other one of
/// those left, counting from the start of the match.
pub(super) fn numbers(story: &Story, span: impl RangeBounds<Micros>) -> Vec<Number> {
    let mut numbers = Vec::new();
    for (lane, bursts) in bursts_by_lane(story).iter().enumerate() {
        for (index, burst) in bursts.iter().enumerate().filter(|(_, it)| span.contains(&it.time)) {
            let (time, text) = (burst.time, burst.text());
            let stride = 1 << (index + 1).trailing_zeros();
            let rivals = [index.checked_sub(stride), Some(index + stride)].into_iter().flatten();
            let room = rivals.filter_map(|rival| bursts.get(rival)).map(|rival| {
                let digits =
                    (text.chars().count() + rival.text().chars().count()) as f64 / 2.0 + 1.0;
                (time.abs_diff(rival.time) as f64 / (digits * DIGIT_WIDTH)) as Micros
            });
            let widest_pixel = room.min().unwrap_or(story.log.end);
            numbers.push(Number { time, lane, text, widest_pixel });
        }
    }
    numbers.sort_by_key(|number| number.time);
    numbers
}

fn bursts_by_lane(story: &Story) -> Vec<Vec<Burst>> {
    let mut lanes = Vec::from_iter(story.log.lanes.iter().map(|_| Vec::<Burst>::new()));
    for ran in story.moments.iter().filter(|moment| moment.mark == Mark::Ran) {
        let bursts = &mut lanes[ran.lane];
        match bursts.last_mut().filter(|burst| ran.time - burst.time < BURST) {
            Some(burst) => (burst.time, burst.last) = (ran.time, Some(ran.a)),
            None => bursts.push(Burst { time: ran.time, first: ran.a, last: None }),
        }
    }
    lanes
}
