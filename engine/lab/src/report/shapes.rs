//! How each mark looks, and what it is called.

use serde::Serialize;

use crate::story::Mark;

/// A line from a moment's start towards its end, with an outline at the tip.
///
/// It does not depend on the scale, so the page can draw from it at any zoom.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Shape {
    /// How far below its lane it starts, in pixels.
    pub lift: f64,
    /// How much of the way it goes to the moment's end, and to the other lane.
    pub reach: (f64, f64),
    /// Path data, relative to the line's end.
    pub tip: &'static str,
    /// Higher ones are drawn later.
    pub layer: u8,
}

/// Marks whose lines end in a head, which the style sheet adds.
const ARROWS: [Mark; 5] = [Mark::Packet, Mark::Repeat, Mark::Request, Mark::Resend, Mark::Message];

/// Each mark that is drawn: its name, and what it means.
pub(super) const LEGEND: &[(Mark, &str, &str)] = &[
    (Mark::Made, "command", "The controls were read, to make a command."),
    (Mark::Ran, "tic run", "A tic ran for good. Its number is under it."),
    (Mark::Guess, "guess", "A tic was shown before all its commands had come."),
    (Mark::Wait, "wait", "The next tic lacks a command."),
    (Mark::Stall, "stall", "A wait so long that the picture came a whole tic late."),
    (Mark::Rollback, "rollback", "A guess was wrong, so tics were run again."),
    (Mark::Decision, "decision", "Something was decided about a gap, a repeat or the clock."),
    (Mark::Alarm, "incident", "A desync, a departure, or something that the scenario did."),
    (Mark::Shot, "shot", "The server judged a shot."),
    (Mark::Course, "course", "The server sent a new course to draw a player on."),
    (Mark::Omitted, "left out", "A snapshot had no room for some of the news."),
    (Mark::Late, "late", "A command missed its turn."),
    (Mark::Cheat, "cheat", "A player cheated, or tried to."),
    (Mark::Packet, "packet", "It goes from when it left to when it arrived."),
    (Mark::Repeat, "with repeats", "A packet that also carries earlier commands."),
    (Mark::Request, "asks again", "A packet that asks for a retransmit."),
    (Mark::Resend, "sent again", "A packet that was sent again, or waited behind such a one."),
    (Mark::Lost, "lost", "A packet that never got there."),
    (Mark::Message, "other", "A packet that is not about commands."),
];

impl Shape {
    /// Any packet, when there are too many in view for arrows.
    pub const DISTANT_PACKET: Self = Self { layer: 1, ..Self::badge(-3.0, "v-14") };

    const fn badge(lift: f64, tip: &'static str) -> Self {
        Self { lift, reach: (0.0, 0.0), tip, layer: 3 }
    }

    pub fn of(mark: Mark) -> Self {
        let line = |lift, reach, tip, layer| Self { lift, reach, tip, layer };
        let shape = match mark {
            Mark::Received => Self::badge(0.0, ""),
            Mark::Rerun => Self::badge(-23.0, ""),
            Mark::Made => Self::badge(0.0, "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0"),
            Mark::Ran => Self::badge(10.5, "m-3.5-3.5h7v7h-7z"),
            Mark::Guess => Self::badge(-11.0, "m-3-3h6v6h-6z"),
            Mark::Rollback => Self::badge(-23.0, "m5-6v12l-11-6z"),
            Mark::Decision => Self::badge(-12.0, "m0-5l5 5-5 5-5-5z"),
            Mark::Alarm => Self::badge(-24.0, "m-1 40v-46l14 6-12 6v34z"),
            Mark::Shot => Self::badge(-13.0, "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0m-3 0h14m-7-7v14"),
            Mark::Course => Self::badge(-12.0, "m-4-5l9 5-9 5 3-5z"),
            Mark::Omitted => Self::badge(-12.0, "m-5-4h10l-5 9z"),
            Mark::Late => Self::badge(-13.0, "m-4-6h8l-8 12h8z"),
            Mark::Cheat => Self::badge(-13.0, "m-7 0q7-9 14 0q-7 9-14 0m6-1h2v2h-2z"),
            // The tip keeps a short one in sight.
            Mark::Wait | Mark::Stall => return line(10.5, (1.0, 0.0), "m-1.5 0h2", 0),
            Mark::Lost => line(0.0, (0.6, 0.6), "m-5-5l10 10m0-10l-10 10", 1),
            Mark::Packet | Mark::Repeat | Mark::Request | Mark::Resend | Mark::Message => {
                line(0.0, (1.0, 1.0), "", 1)
            }
        };
        Self { layer: shape.layer + u8::from(mark.is_notable()), ..shape }
    }

    pub fn is_seen(&self) -> bool {
        !self.tip.is_empty() || self.reach != (0.0, 0.0)
    }

    /// Path data for a moment that starts at one point and ends at another.
    pub fn path(&self, (x, y): (f64, f64), (end_x, end_y): (f64, f64)) -> String {
        let (across, down) = ((end_x - x) * self.reach.0, (end_y - y) * self.reach.1);
        // Adding zero turns -0 into 0.
        format!("M{x:.1} {:.1}l{:.1} {:.1}{}", y + self.lift, across + 0.0, down + 0.0, self.tip)
    }
}

/// The arrows' heads, for the style sheet to refer to.
pub(super) fn heads() -> String {
    let head = |mark: Mark| {
        format!(
            "<marker id=\"{0}-head\" class=\"{0}\" viewBox=\"-8 -3 9 6\" markerWidth=\"9\" \
             markerHeight=\"6\" markerUnits=\"userSpaceOnUse\" orient=\"auto\">\
             <polygon points=\"1,0 -8,3 -8,-3\"/></marker>",
            mark.name()
        )
    };
    format!("<defs>{}</defs>\n", String::from_iter(ARROWS.map(head)))
}

/// A mark in a box 24 wide and 18 high, whose left side has its middle at the origin.
pub(super) fn sample(mark: Mark) -> String {
    let shape = Shape { lift: 0.0, ..Shape::of(mark) };
    let (path, scale) = match mark {
        Mark::Alarm => (shape.path((18.0, -16.0), (0.0, 0.0)), 0.4),
        _ if shape.reach.0 == 0.0 => (shape.path((12.0, 0.0), (0.0, 0.0)), 1.0),
        Mark::Lost => (shape.path((0.0, 0.0), (27.0, 0.0)), 1.0),
        _ => (shape.path((0.0, 0.0), (22.0, 0.0)), 1.0),
    };
    format!("<path class=\"{}\" transform=\"scale({scale})\" d=\"{path}\"/>", mark.name())
}
