//! The tics' numbers under each lane, and the scale from which each has room.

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

/// In order of time. Zooming out drops every other label, then every other one of those left.
pub(super) fn numbers(story: &Story) -> Vec<Number> {
    let mut numbers = Vec::new();
    for lane in 0..story.log.lanes.len() {
        let ran = story.moments.iter().filter(|it| it.mark == Mark::Ran && it.lane == lane);
        let ran = Vec::from_iter(ran.map(|moment| (moment.time, moment.a)));
        let label = |burst: &[(Micros, u32)]| match *burst {
            [(_, first), .., (time, last)] => (time, format!("{first}–{last}")),
            _ => (burst[0].0, burst[0].1.to_string()),
        };
        let labels = Vec::from_iter(ran.chunk_by(|one, next| next.0 - one.0 < BURST).map(label));
        for (index, (time, text)) in labels.iter().enumerate() {
            let stride = 1 << (index + 1).trailing_zeros();
            let rivals = [index.checked_sub(stride), Some(index + stride)].into_iter().flatten();
            let room = rivals.filter_map(|rival| labels.get(rival)).map(|(then, other)| {
                let digits = (text.chars().count() + other.chars().count()) as f64 / 2.0 + 1.0;
                (time.abs_diff(*then) as f64 / (digits * DIGIT_WIDTH)) as Micros
            });
            let widest_pixel = room.min().unwrap_or(story.log.end);
            numbers.push(Number { time: *time, lane, text: text.clone(), widest_pixel });
        }
    }
    numbers.sort_by_key(|number| number.time);
    numbers
}
