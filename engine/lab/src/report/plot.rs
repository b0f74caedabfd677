//! A comparison as three line charts.

use ticlock_wad_tools::text::escape_xml;

use super::{LANE_COLOURS, round_step, svg, wrap};
use crate::compare::Comparison;
use crate::table::Column;

const PANELS: [(&str, &str); 3] = [
    ("tics_per_second", "Speed, tics per second"),
    ("input_delay_ms", "Input delay, ms"),
    ("bytes_per_second", "Bytes sent per peer per second"),
];
pub(super) const PANEL_WIDTH: f64 = 320.0;
pub(super) const PANEL_HEIGHT: f64 = 276.0;
const LEFT: f64 = 54.0;
const FLOOR: f64 = 234.0;
const PLOT_WIDTH: f64 = 250.0;
const PLOT_HEIGHT: f64 = 200.0;
/// Lines often coincide, so each has its own dashes as well as its own colour.
const DASHES: [&str; 5] = ["none", "7 3", "none", "2 4", "11 3 2 3"];

/// The line of the model with this index.
pub(super) fn line(model: usize, path: &str) -> String {
    let (colour, dashes) = (model % LANE_COLOURS, DASHES[model % DASHES.len()]);
    format!("<path class=\"line lane-{colour}\" stroke-dasharray=\"{dashes}\" d=\"M{path}\"/>\n")
}

fn label(x: f64, y: f64, anchor: &str, text: impl std::fmt::Display) -> String {
    format!(
        "<text class=\"scale\" style=\"text-anchor:{anchor}\" x=\"{x:.1}\" y=\"{y:.1}\">{text}</text>\n"
    )
}

fn moved(x: f64, y: f64, markup: &str) -> String {
    format!("<g transform=\"translate({x} {y})\">\n{markup}</g>\n")
}

impl Comparison {
    /// Speed, input delay and traffic against the swept setting, as SVG.
    pub fn plot(&self) -> String {
        const TOP: f64 = 30.0;
        let width = PANEL_WIDTH * PANELS.len() as f64;
        let mut body = label(16.0, 20.0, "start", escape_xml(&self.setup));
        for (index, (_, panel)) in self.panels().enumerate() {
            body += &moved(PANEL_WIDTH * index as f64, TOP, &panel);
        }
        let widths = self.models.iter().map(|name| 56.0 + 7.0 * name.len() as f64);
        let mut y = TOP + PANEL_HEIGHT;
        for (index, (x, row)) in wrap(widths, width - 16.0).into_iter().enumerate() {
            let name = format!("<text x=\"34\" y=\"4\">{}</text>", escape_xml(&self.models[index]));
            y = TOP + PANEL_HEIGHT + 16.0 + row * 20.0;
            body += &moved(16.0 + x, y, &(line(index, "0 0h28") + &name));
        }
        svg(width, y + 20.0, &format!("Models compared by {}", self.key), &body)
    }

    /// Each chart's title and markup.
    pub(super) fn panels(&self) -> impl Iterator<Item = (&'static str, String)> {
        let mut panels = PANELS;
        if self.has_server() {
            panels[2] = ("bytes_received_per_second", "Bytes received per player per second");
        }
        panels.into_iter().filter_map(|(key, title)| {
            let heading = format!("<text class=\"name\" x=\"16\" y=\"16\">{title}</text>\n");
            Some((title, heading + &self.panel(&Column::named(key)?)))
        })
    }

    fn panel(&self, column: &Column) -> String {
        let mut values: Vec<_> = self.outcomes.iter().map(|outcome| outcome.value).collect();
        values.sort_by(f64::total_cmp);
        values.dedup();
        let (Some(&least), Some(&most)) = (values.first(), values.last()) else {
            return String::new();
        };
        let highest = self.outcomes.iter().map(|outcome| outcome.mean(column)).fold(5.0, f64::max);
        let step = round_step(highest, 5.0).round();
        let steps = (highest / step).ceil();
        let x = |value: f64| LEFT + (value - least) / (most - least).max(1e-9) * PLOT_WIDTH;
        let y = |value: f64| FLOOR - value / (step * steps) * PLOT_HEIGHT;

        let mut panel =
            label(LEFT + PLOT_WIDTH / 2.0, FLOOR + 34.0, "middle", escape_xml(&self.key));
        for level in (0..=steps as u32).map(|count| f64::from(count) * step) {
            panel += &format!("<path class=\"grid\" d=\"M{LEFT} {:.1}h{PLOT_WIDTH}\"/>", y(level));
            panel += &label(LEFT - 7.0, y(level) + 4.0, "end", level);
        }
        let mut free_from = f64::MIN;
        for &value in &values {
            let half_width = 3.5 * value.to_string().len() as f64;
            if x(value) - half_width > free_from {
                free_from = x(value) + half_width;
                panel += &label(x(value), FLOOR + 17.0, "middle", value);
            }
        }
        for (index, model) in self.models.iter().enumerate() {
            let own = self.outcomes.iter().filter(|outcome| outcome.model == *model);
            let points = own.map(|it| (x(it.value), y(it.mean(column))));
            let mut points = Vec::from_iter(points.filter(|(_, y)| y.is_finite()));
            points.sort_by(|one, other| one.0.total_cmp(&other.0));
            let path = Vec::from_iter(points.iter().map(|(x, y)| format!("{x:.1} {y:.1}")));
            panel += &line(index, &path.join(" "));
            let colour = index % LANE_COLOURS;
            panel.extend(points.iter().map(|(x, y)| {
                format!("<circle class=\"lane-{colour}\" cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"2.6\"/>")
            }));
        }
        panel
    }
}
