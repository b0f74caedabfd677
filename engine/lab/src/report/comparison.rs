//! A comparison as a page, which needs no script.

use ticlock_wad_tools::text::escape_xml;

use super::LANE_COLOURS;
use super::page::{document, table_markup};
use super::plot::{PANEL_HEIGHT, PANEL_WIDTH, line};
use crate::compare::Comparison;

impl Comparison {
    /// The plots and the table, as one page that works offline.
    pub fn report(&self) -> String {
        let title = format!("Models compared by {}", self.key);
        let legend = String::from_iter(self.models.iter().enumerate().map(|(index, name)| {
            let (sample, name) = (line(index, "0 9h28"), escape_xml(name));
            format!("<li><svg class=\"diagram\" width=\"30\" height=\"18\">{sample}</svg>{name}")
        }));
        let plots = String::from_iter(self.panels().map(|(title, markup)| {
            format!(
                "<svg class=\"diagram\" role=\"img\" aria-label=\"{title}\" \
                 viewBox=\"0 0 {PANEL_WIDTH} {PANEL_HEIGHT}\">{markup}</svg>"
            )
        }));
        let table = table_markup(&self.table(), |row| row % self.models.len() % LANE_COLOURS);
        let body = format!(
            "<main><h1>{}</h1><p class=\"aside\">{}. Each figure is the mean over the players.</p>\n\
             <section class=\"card\"><ul class=\"legend\">{legend}</ul>\n\
             <div class=\"plots\">{plots}</div></section>\n\
             <section class=\"card\">{table}</section></main>",
            escape_xml(&title),
            escape_xml(&self.setup)
        );
        document(&title, "", "", "", &body)
    }
}
