//! The sequence diagram.
//!
//! All that does not depend on the stretch in view is decided in Rust: the [`Frame`], each mark's
//! [`Shape`] and the tics' [`numbers`]. This file and `page/diagram.js` only place those in time.

use std::ops::Range;

use serde::Serialize;
use ticlock_wad_tools::text::escape_xml;

use super::numbers::numbers;
use super::shapes::{LEGEND, Shape, heads, sample};
use super::{round_step, svg, wrap};
use crate::log::{Log, Micros};
use crate::story::{Mark, Moment, Story};

const WIDTH: f64 = 960.0;
const LEGEND_ROW_HEIGHT: f64 = 20.0;

/// The lanes, without their marks.
#[derive(Serialize)]
pub(super) struct Frame {
    /// Where time begins, right of the names.
    left: f64,
    height: f64,
    /// How far down each lane is.
    lanes: Vec<f64>,
    /// How far under its lane a tic's number is.
    number_drop: f64,
    /// Markup to go under the marks, and over them.
    under: String,
    over: String,
}

impl Frame {
    pub fn of(log: &Log) -> Self {
        const LONGEST_NAME: usize = 10;
        let (left, top) = (84.0, 54.0);
        // Nine lanes must leave room for the text on a laptop's screen.
        let spacing = (260.0 / log.lanes.len().saturating_sub(1) as f64).clamp(48.0, 112.0).round();
        let lanes = Vec::from_iter((0..log.lanes.len()).map(|lane| top + spacing * lane as f64));
        let height = lanes.last().unwrap_or(&top) + 32.0;
        let mut under = heads();
        let mut over = format!("<rect class=\"paper\" width=\"{left}\" height=\"{height}\"/>\n");
        for (lane, (name, y)) in log.lanes.iter().zip(&lanes).enumerate() {
            under += &format!(
                "<g class=\"lane-{lane}\"><rect class=\"band\" y=\"{}\" width=\"100%\" height=\"46\"/>\
                 <rect y=\"{}\" width=\"100%\" height=\"2\"/></g>\n",
                y - 18.0,
                y - 1.0
            );
            let name = match name.chars().count() {
                ..=LONGEST_NAME => name.clone(),
                _ => name.chars().take(LONGEST_NAME - 1).chain(['…']).collect(),
            };
            over += &format!(
                "<text class=\"name lane-{lane}\" x=\"4\" y=\"{}\">{}</text>\n",
                y + 4.0,
                escape_xml(&name)
            );
        }
        Self { left, height, lanes, number_drop: 25.0, under, over }
    }
}

impl Story<'_> {
    /// The sequence diagram of a stretch of the match. Each mark's tooltip is its sentence.
    pub fn diagram(&self, span: Range<Micros>) -> String {
        let Range { start, end } = span.start..span.end.max(span.start + 1000);
        let frame = Frame::of(self.log);
        let pixel = (end - start) as f64 / (WIDTH - frame.left);
        let x = |time: Micros| frame.left + (time as f64 - start as f64) / pixel;

        let mut body = frame.under.clone();
        let step = round_step((end - start) as f64, 10.0).round() as Micros;
        for time in (start / step + 1..end.div_ceil(step)).map(|count| count * step) {
            let (x, bottom, ms) = (x(time), frame.height, time as f64 / 1e3);
            body += &format!(
                "<path class=\"grid\" d=\"M{x:.1} 22V{bottom}\"/>\
                 <text class=\"scale\" x=\"{x:.1}\" y=\"16\">{ms} ms</text>\n"
            );
        }
        let in_view = |it: &&Moment| it.until >= start && it.time < end;
        let moments = self.moments.iter().filter(in_view).map(|it| (it, Shape::of(it.mark)));
        let mut moments = Vec::from_iter(moments.filter(|(_, shape)| shape.is_seen()));
        moments.sort_by_key(|(_, shape)| shape.layer);
        for (it, shape) in &moments {
            body += &format!(
                "<path class=\"{}\" d=\"{}\"><title>{}</title></path>\n",
                it.mark.name(),
                shape
                    .path((x(it.time), frame.lanes[it.lane]), (x(it.until), frame.lanes[it.other])),
                escape_xml(&self.sentence(it))
            );
        }
        for it in numbers(self, start..end) {
            if pixel <= it.widest_pixel as f64 {
                let (x, y) = (x(it.time), frame.lanes[it.lane] + frame.number_drop);
                body +=
                    &format!("<text class=\"number\" x=\"{x:.1}\" y=\"{y}\">{}</text>\n", it.text);
            }
        }
        body += &frame.over;

        let is_used =
            |(mark, ..): &&(Mark, _, _)| moments.iter().any(|(moment, _)| moment.mark == *mark);
        let legend = Vec::from_iter(LEGEND.iter().filter(is_used));
        let widths = legend.iter().map(|(_, label, _)| 38.0 + 6.4 * label.len() as f64);
        let mut y = frame.height;
        for ((mark, label, _), (x, row)) in legend.iter().zip(wrap(widths, WIDTH - 10.0)) {
            y = frame.height + 18.0 + row * LEGEND_ROW_HEIGHT;
            body += &format!(
                "<g transform=\"translate({:.1} {y})\">{}\
                 <text x=\"26\" y=\"4\" font-size=\"11\">{label}</text></g>\n",
                x + 10.0,
                sample(*mark)
            );
        }
        svg(WIDTH, y + 18.0, &self.log.title, &body)
    }
}
