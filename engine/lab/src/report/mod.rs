//! Pictures and pages. Each is one file that needs nothing else.

mod diagram;
mod page;
mod plot;

use ticlock_wad_tools::text::escape_xml;

/// Shared by the diagrams drawn here and those that the page draws.
const DIAGRAM_STYLE: &str = include_str!("diagram.css");

/// One for each lane or model. `story.js` gets them from the page's data.
const COLOURS: [&str; 9] = [
    "#2e8b46", "#5558c8", "#9a6a35", "#d0382e", "#b89500", "#1c8ad0", "#e57715", "#cf52a0",
    "#39414e",
];

/// A step of 1, 2 or 5 times a power of ten, that cuts `span` into at most `parts`.
fn round_step(span: f64, parts: f64) -> f64 {
    let steps = std::iter::successors(Some(0.1), |power| Some(power * 10.0));
    let mut steps = steps.flat_map(|power| [power, power * 2.0, power * 5.0]);
    steps.find(|step| step * parts >= span).unwrap_or(span)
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
