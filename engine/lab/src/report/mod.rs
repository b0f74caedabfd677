//! Pictures and pages. Each is one file that needs nothing else.

mod comparison;
mod data;
mod diagram;
mod numbers;
mod page;
mod plot;
mod shapes;

use ticlock_wad_tools::text::escape_xml;

pub use page::Page;

/// It has a class for each mark, and `lane-0` to `lane-8` for the lanes or the models.
const DIAGRAM_STYLE: &str = include_str!("diagram.css");
const LANE_COLOURS: usize = 9;

/// A step of 1, 2 or 5 times a power of ten, that cuts `span` into at most `parts`.
fn round_step(span: f64, parts: f64) -> f64 {
    let steps = std::iter::successors(Some(0.1), |power| Some(power * 10.0));
    let mut steps = steps.flat_map(|power| [power, power * 2.0, power * 5.0]);
    steps.find(|step| step * parts >= span).unwrap_or(span)
}

/// Where each item of a legend starts, by pixel and row, if rows break before passing `width`.
fn wrap(widths: impl Iterator<Item = f64>, width: f64) -> Vec<(f64, f64)> {
    let (mut x, mut row) = (0.0, 0.0);
    let place = |item: f64| {
        if x > 0.0 && x + item > width {
            (x, row) = (0.0, row + 1.0);
        }
        x += item;
        (x - item, row)
    };
    widths.map(place).collect()
}

fn svg(width: f64, height: f64, title: &str, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"diagram\" width=\"{width}\" \
         height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n<title>{}</title>\n\
         <style>\n{DIAGRAM_STYLE}</style>\n\
         <rect class=\"paper\" width=\"{width}\" height=\"{height}\"/>\n{body}</svg>\n",
        escape_xml(title)
    )
}
