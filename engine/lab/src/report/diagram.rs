//! The sequence diagram, as SVG. `diagram.js` draws the same shapes in the page.

use std::ops::Range;

use ticlock_wad_tools::text::escape_xml;

use super::{COLOURS, round_step, svg};
use crate::log::Micros;
use crate::story::{Mark, Moment, Story};

const WIDTH: f64 = 960.0;
const LEFT: f64 = 84.0;
const TOP: f64 = 64.0;
const LANE_HEIGHT: f64 = 112.0;
/// Tics that ran closer together than this are one burst.
const BURST_WIDTH: f64 = 4.0;
const DIGIT_WIDTH: f64 = 6.4;

pub(super) const LEGEND: [(Mark, &str); 14] = [
    (Mark::Made, "command"),
    (Mark::Ran, "tic run"),
    (Mark::Guess, "guess"),
    (Mark::Wait, "wait"),
    (Mark::Stall, "stall"),
    (Mark::Rollback, "rollback"),
    (Mark::Decision, "decision"),
    (Mark::Alarm, "incident"),
    (Mark::Packet, "packet"),
    (Mark::Repeat, "with repeats"),
    (Mark::Request, "asks again"),
    (Mark::Resend, "sent again"),
    (Mark::Lost, "lost"),
    (Mark::Message, "other"),
];

type Point = (f64, f64);

/// The outline of a mark that begins at one point and ends at another.
fn outline(mark: Mark, (x, y): Point, (end_x, end_y): Point) -> Option<String> {
    let at = |dx: f64, dy: f64| format!("M{:.1} {:.1}", x + dx, y + dy);
    Some(match mark {
        Mark::Received | Mark::Rerun => return None,
        Mark::Made => at(-3.5, 0.0) + "a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
        Mark::Ran => at(-3.5, 7.0) + "h7v7h-7z",
        Mark::Guess => at(-3.0, -14.0) + "h6v6h-6z",
        Mark::Wait | Mark::Stall => format!("{}H{end_x:.1}v9H{x:.1}z", at(0.0, 6.0)),
        Mark::Rollback => at(5.0, -29.0) + "v12l-11-6z",
        Mark::Decision => at(0.0, -17.0) + "l5 5-5 5-5-5z",
        Mark::Alarm => at(-1.0, 16.0) + "v-46l14 6-12 6v34z",
        Mark::Lost => {
            let (x, y, start) = (x + (end_x - x) * 0.6, y + (end_y - y) * 0.6, at(0.0, 0.0));
            format!("{start}L{x:.1} {y:.1}m-5-5l10 10m0-10l-10 10")
        }
        _ => {
            let length = ((end_x - x).powi(2) + (end_y - y).powi(2)).sqrt().max(1.0);
            let (dx, dy) = ((end_x - x) / length, (end_y - y) / length);
            let barb = |side: f64| {
                format!("L{:.1} {:.1}", end_x - 7.0 * dx - side * dy, end_y - 7.0 * dy + side * dx)
            };
            format!(
                "{}L{end_x:.1} {end_y:.1}{}{}L{end_x:.1} {end_y:.1}",
                at(0.0, 0.0),
                barb(2.0),
                barb(-2.0)
            )
        }
    })
}

/// A small sample of a mark, in a box 24 wide and centred on `y`.
pub(super) fn sample(mark: Mark, (x, y): Point) -> String {
    let (start, end) = match mark {
        Mark::Made => ((x + 12.0, y), (0.0, 0.0)),
        Mark::Ran => ((x + 12.0, y - 10.5), (0.0, 0.0)),
        Mark::Guess | Mark::Decision => ((x + 12.0, y + 11.5), (0.0, 0.0)),
        Mark::Rollback => ((x + 12.0, y + 23.0), (0.0, 0.0)),
        Mark::Wait | Mark::Stall => ((x, y - 10.5), (x + 22.0, y)),
        Mark::Lost => ((x, y), (x + 27.0, y)),
        Mark::Alarm => {
            return format!(
                "<path class=\"alarm\" d=\"M{} {}v-16l12 5-10 5v6z\"/>",
                x + 7.0,
                y + 8.0
            );
        }
        _ => ((x, y), (x + 22.0, y)),
    };
    format!(
        "<path class=\"{}\" d=\"{}\"/>",
        mark.name(),
        outline(mark, start, end).unwrap_or_default()
    )
}

struct Diagram<'a> {
    story: &'a Story<'a>,
    span: Range<Micros>,
    bottom: f64,
    body: String,
}

impl Story<'_> {
    /// The sequence diagram of a stretch of the match. Each mark's tooltip is its sentence.
    pub fn diagram(&self, span: Range<Micros>) -> String {
        let span = span.start..span.end.max(span.start + 1000);
        let bottom = TOP + LANE_HEIGHT * (self.log.lanes.len() - 1) as f64 + 36.0;
        let in_view = |moment: &&Moment| moment.until >= span.start && moment.time < span.end;
        let mut moments: Vec<_> = self.moments.iter().filter(in_view).collect();
        moments.sort_by_key(|it| {
            (
                !matches!(it.mark, Mark::Wait | Mark::Stall),
                it.packet.is_none(),
                it.mark.is_notable(),
            )
        });

        let mut diagram = Diagram { story: self, span, bottom, body: String::new() };
        diagram.draw_scale();
        moments.iter().for_each(|moment| diagram.draw(moment));
        diagram.draw_numbers(&moments);
        diagram.draw_names();
        diagram.draw_legend(|mark| moments.iter().any(|moment| moment.mark == mark));
        svg(WIDTH, bottom + 36.0, &self.log.title, &diagram.body)
    }
}

impl Diagram<'_> {
    fn x(&self, time: Micros) -> f64 {
        let Range { start, end } = self.span;
        LEFT + (time as f64 - start as f64) / (end - start) as f64 * (WIDTH - LEFT)
    }

    fn y(lane: usize) -> f64 {
        TOP + LANE_HEIGHT * lane as f64
    }

    fn add(&mut self, element: String) {
        self.body += &(element + "\n");
    }

    fn draw_scale(&mut self) {
        let step = round_step((self.span.end - self.span.start) as f64, 10.0).round() as Micros;
        let times = (self.span.start / step + 1..self.span.end.div_ceil(step)).map(|n| n * step);
        for time in times {
            let (x, bottom, ms) = (self.x(time), self.bottom, time as f64 / 1e3);
            self.add(format!(
                "<path class=\"grid\" d=\"M{x:.1} 24V{bottom}\"/>\
                 <text class=\"scale\" x=\"{x:.1}\" y=\"18\">{ms} ms</text>"
            ));
        }
        for (lane, colour) in COLOURS.iter().enumerate().take(self.story.log.lanes.len()) {
            let y = Self::y(lane);
            self.add(format!(
                "<path class=\"band\" fill=\"{colour}\" d=\"M0 {}h{WIDTH}v48H0z\"/>\
                 <path stroke=\"{colour}\" stroke-width=\"2\" d=\"M0 {y}h{WIDTH}\"/>",
                y - 19.0
            ));
        }
    }

    fn draw(&mut self, moment: &Moment) {
        let (x, y) = (self.x(moment.time), Self::y(moment.lane));
        let end = (self.x(moment.until), Self::y(moment.other));
        let Some(outline) = outline(moment.mark, (x, y), end) else { return };
        let (class, sentence) = (moment.mark.name(), escape_xml(&self.story.sentence(moment)));
        self.add(format!(
            "<path class=\"{class}\" d=\"{outline}\"><title>{sentence}</title></path>"
        ));
    }

    /// Tics that ran too close together to number singly share a label.
    fn draw_numbers(&mut self, moments: &[&Moment]) {
        for lane in 0..self.story.log.lanes.len() {
            let ran = moments.iter().filter(|it| it.mark == Mark::Ran && it.lane == lane);
            let ran: Vec<_> = ran.map(|moment| (self.x(moment.time), moment.a)).collect();
            let mut free_from = f64::MIN;
            for burst in ran.chunk_by(|one, next| next.0 - one.0 < BURST_WIDTH) {
                let ((_, first), (x, last)) = (burst[0], burst[burst.len() - 1]);
                let label =
                    if first == last { first.to_string() } else { format!("{first}–{last}") };
                let half_width = DIGIT_WIDTH * label.chars().count() as f64 / 2.0;
                if x - half_width > free_from {
                    free_from = x + half_width + DIGIT_WIDTH;
                    let y = Self::y(lane) + 25.0;
                    self.add(format!(
                        "<text class=\"number\" x=\"{x:.1}\" y=\"{y}\">{label}</text>"
                    ));
                }
            }
        }
    }

    fn draw_names(&mut self) {
        let bottom = self.bottom;
        self.add(format!("<rect class=\"paper\" width=\"{LEFT}\" height=\"{bottom}\"/>"));
        for (lane, name) in self.story.log.lanes.iter().enumerate() {
            let name = escape_xml(&name.chars().take(9).collect::<String>());
            let (y, colour) = (Self::y(lane) + 4.0, COLOURS[lane]);
            self.add(format!(
                "<text class=\"name\" x=\"10\" y=\"{y}\" fill=\"{colour}\">{name}</text>"
            ));
        }
    }

    fn draw_legend(&mut self, is_used: impl Fn(Mark) -> bool) {
        let (mut x, y) = (10.0, self.bottom + 18.0);
        for (mark, label) in LEGEND.into_iter().filter(|&(mark, _)| is_used(mark)) {
            let text = format!(
                "<text x=\"{}\" y=\"{}\" font-size=\"11\">{label}</text>",
                x + 26.0,
                y + 4.0
            );
            self.add(sample(mark, (x, y)) + &text);
            x += 38.0 + 6.4 * label.len() as f64;
        }
    }
}
