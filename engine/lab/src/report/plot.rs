//! A comparison as three line charts in one SVG.

use ticlock_wad_tools::text::escape_xml;

use super::{COLOURS, round_step, svg};
use crate::compare::Comparison;
use crate::table::Column;

const PANELS: [(&str, &str); 3] = [
    ("tics_per_second", "Speed, tics per second"),
    ("input_delay_ms", "Input delay, ms"),
    ("bytes_per_second", "Bytes sent per peer per second"),
];
const PANEL_WIDTH: f64 = 320.0;
const PLOT_WIDTH: f64 = 250.0;
const PLOT_HEIGHT: f64 = 200.0;
const FLOOR: f64 = 264.0;
/// Lines often coincide, so each has its own dashes as well as its own colour.
const DASHES: [&str; 4] = ["none", "7 3", "none", "2 4"];

fn stroke(model: usize) -> String {
    let (colour, dashes) = (COLOURS[model % COLOURS.len()], DASHES[model % DASHES.len()]);
    format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"2.2\" stroke-dasharray=\"{dashes}\"")
}

fn label(x: f64, y: f64, anchor: &str, text: impl std::fmt::Display) -> String {
    format!(
        "<text class=\"scale\" style=\"text-anchor:{anchor}\" x=\"{x:.1}\" y=\"{y:.1}\">{text}</text>\n"
    )
}

impl Comparison {
    /// Speed, input delay and traffic against the swept setting, as SVG.
    pub fn plot(&self) -> String {
        let mut body = label(16.0, 20.0, "start", escape_xml(&self.setup));
        let mut panels = PANELS;
        if self.has_server() {
            panels[2] = ("bytes_received_per_second", "Bytes received per player per second");
        }
        for (index, (key, title)) in panels.into_iter().enumerate() {
            let left = 54.0 + PANEL_WIDTH * index as f64;
            body +=
                &format!("<text class=\"name\" x=\"{}\" y=\"46\">{title}</text>\n", left - 38.0);
            body.extend(Column::named(key).map(|it| self.panel(&it, left)));
        }
        let mut x = 16.0;
        for (index, name) in self.models.iter().enumerate() {
            let (stroke, text_x) = (stroke(index), x + 34.0);
            body += &format!(
                "<path {stroke} d=\"M{x} 322h28\"/><text x=\"{text_x}\" y=\"326\">{}</text>\n",
                escape_xml(name)
            );
            x += 56.0 + 7.0 * name.len() as f64;
        }
        svg(PANEL_WIDTH * 3.0, 342.0, &format!("Models compared by {}", self.key), &body)
    }

    fn panel(&self, column: &Column, left: f64) -> String {
        let mut values: Vec<_> = self.outcomes.iter().map(|outcome| outcome.value).collect();
        values.sort_by(f64::total_cmp);
        values.dedup();
        let (Some(&least), Some(&most)) = (values.first(), values.last()) else {
            return String::new();
        };
        let highest = self.outcomes.iter().map(|outcome| outcome.mean(column)).fold(5.0, f64::max);
        let step = round_step(highest, 5.0).round();
        let steps = (highest / step).ceil();
        let x = |value: f64| left + (value - least) / (most - least).max(1e-9) * PLOT_WIDTH;
        let y = |value: f64| FLOOR - value / (step * steps) * PLOT_HEIGHT;

        let mut panel =
            label(left + PLOT_WIDTH / 2.0, FLOOR + 34.0, "middle", escape_xml(&self.key));
        for level in (0..=steps as u32).map(|count| f64::from(count) * step) {
            panel += &format!("<path class=\"grid\" d=\"M{left} {:.1}h{PLOT_WIDTH}\"/>", y(level));
            panel += &label(left - 7.0, y(level) + 4.0, "end", level);
        }
        panel.extend(values.iter().map(|&value| label(x(value), FLOOR + 17.0, "middle", value)));
        for (index, model) in self.models.iter().enumerate() {
            let own = self.outcomes.iter().filter(|outcome| outcome.model == *model);
            let mut points: Vec<_> = own.map(|it| (x(it.value), y(it.mean(column)))).collect();
            points.sort_by(|one, other| one.0.total_cmp(&other.0));
            let line: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
            panel += &format!("<polyline {} points=\"{}\"/>\n", stroke(index), line.join(" "));
            let colour = COLOURS[index % COLOURS.len()];
            panel.extend(points.iter().map(|(x, y)| {
                format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"2.6\" fill=\"{colour}\"/>")
            }));
        }
        panel
    }
}
