//! The HTML that the report, a comparison and the site have in common.

use base64::prelude::*;
use serde_json::{Map, json};
use ticlock_wad_tools::text::escape_xml;

use super::DIAGRAM_STYLE;
use crate::story::Story;
use crate::table::Table;

macro_rules! modules {
    ($($name:literal)*) => { [$((concat!("lab/", $name), include_str!(concat!("page/", $name)))),*] };
}

const MODULES: [(&str, &str); 11] = modules![
    "address.js" "charts.js" "diagram.js" "dom.js" "gestures.js" "inspector.js" "packet.js"
    "report.js" "story.js" "view.js" "viewer.js"
];

/// The page that shows a story, and the markup that goes in its gaps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Page<'a> {
    /// Where it may load things from, besides itself, as a content security policy says it.
    pub sources: &'a str,
    /// In the head, after the styles and the names of the `lab/` modules.
    pub head: &'a str,
    /// In the bar at the top.
    pub navigation: &'a str,
    /// Above the diagram.
    pub controls: &'a str,
    /// Under the selected moment's sentence.
    pub screens: &'a str,
    /// Last. It must run a script that gives `lab/viewer.js` a story.
    pub end: &'a str,
}

impl Page<'_> {
    /// The whole document.
    pub fn html(&self) -> String {
        // As addresses of data, the modules can import each other and still be in one file.
        let address =
            |code| format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(code));
        let imports =
            Map::from_iter(MODULES.map(|(name, code)| (name.into(), address(code).into())));
        let names = json!({ "imports": imports });
        let head = format!("<script type=\"importmap\">{names}</script>\n{}", self.head);
        let main = include_str!("page/story.html")
            .replace("<!--CONTROLS-->", self.controls)
            .replace("<!--SCREENS-->", self.screens);
        document("ticlock lab", self.sources, &head, self.navigation, &(main + self.end))
    }
}

pub(super) fn document(title: &str, sources: &str, head: &str, bar: &str, body: &str) -> String {
    let (title, style) = (escape_xml(title), include_str!("page/page.css"));
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'unsafe-inline' data: {sources}; form-action 'none'">
<title>{title}</title>
<style id="diagram-style">
{DIAGRAM_STYLE}</style>
<style>
{style}</style>
{head}
<header><span class="brand">ticlock lab</span>{bar}</header>
{body}
</html>
"#
    )
}

/// The table, and under it what each of its columns means.
pub(super) fn table_markup(table: &Table, row_colour: impl Fn(usize) -> usize) -> String {
    let [headings, rows @ ..] = &table.rows[..] else { return String::new() };
    let (mut cells, mut meanings) = (String::from("<tr>"), String::new());
    for (column, heading) in headings.iter().enumerate() {
        let meaning = column.checked_sub(table.labels).and_then(|at| table.meanings.get(at));
        let (heading, meaning) = (escape_xml(heading), escape_xml(meaning.unwrap_or(&"")));
        let class = if column < table.labels { "label" } else { "" };
        cells += &format!("<th scope=\"col\" class=\"{class}\" title=\"{meaning}\">{heading}");
        if !meaning.is_empty() {
            meanings += &format!("<div><dt>{heading}<dd>{meaning}</div>");
        }
    }
    for (index, row) in rows.iter().enumerate() {
        cells += "<tr>";
        for (column, cell) in row.iter().enumerate() {
            let class = match table.labels.saturating_sub(column) {
                0 => String::new(),
                1 => format!("label lane-{}", row_colour(index)),
                _ => "label".into(),
            };
            cells += &format!("<td class=\"{class}\">{}", escape_xml(cell));
        }
    }
    format!(
        "<div class=\"scrolls\" tabindex=\"0\"><table class=\"figures\">{cells}</table></div>\
         <dl class=\"meanings\">{meanings}</dl>"
    )
}

impl Story<'_> {
    /// The report, as one page that works offline.
    pub fn report(&self) -> String {
        // Without a `<`, nothing in the data can end the script.
        let data = self.page_data().replace('<', "\\u003c");
        let end = format!(
            "<script id=\"data\" type=\"application/json\">{data}</script>\n\
             <script type=\"module\">import 'lab/report.js';</script>"
        );
        Page { end: &end, ..Page::default() }.html()
    }
}
