//! The one widget for [`Standings`]: a row for each player, and whichever columns a screen wants.

use ticlock_render::{Canvas, Rect, SeatColours};
use ticlock_sim::{Seat, Standing, Standings, Team};
use ticlock_wad_tools::graphics::Colormap;

use crate::Font;

const SWATCH_SIZE: i32 = 7;
const NAME_INDENT: i32 = SWATCH_SIZE + 4;
const TEAM_GAP: i32 = 8;
const BOTTOM_MARGIN: i32 = 2;

/// Where a table goes on the page. It grows downward with its rows.
pub(crate) struct TableLayout {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub headings_top: i32,
    pub rows_top: i32,
    pub row_height: i32,
    /// What each player's colour and name have to fit between.
    pub names: (i32, i32),
}

/// What a table is drawn with.
pub(crate) struct TableStyle<'a> {
    pub dim: &'a Font,
    pub normal: &'a Font,
    /// Without one, an arrow marks the viewer's row.
    pub bright: Option<&'a Font>,
    pub colours: &'a SeatColours,
    /// Darkens what is behind it.
    pub shade: &'a Colormap,
}

#[derive(Clone, Copy)]
pub(crate) enum Heading {
    Text(&'static str),
    /// A square of this player's colour.
    Player(Seat),
}

#[derive(Clone, Copy)]
pub(crate) enum Emphasis {
    Dim,
    /// Bright in the viewer's row only.
    Normal,
    Bright,
}

type Cell = (Emphasis, String);

pub(crate) struct TableColumn<'a> {
    /// Where its figures end.
    right: i32,
    heading: Heading,
    cell: Box<dyn Fn(&Standing) -> Cell + 'a>,
}

impl<'a> TableColumn<'a> {
    pub fn new<T: ToString>(
        right: i32,
        heading: &'static str,
        figure: impl Fn(&Standing) -> T + 'a,
    ) -> Self {
        Self::styled(right, Heading::Text(heading), move |row| {
            (Emphasis::Normal, figure(row).to_string())
        })
    }

    pub fn styled(right: i32, heading: Heading, cell: impl Fn(&Standing) -> Cell + 'a) -> Self {
        Self { right, heading, cell: Box::new(cell) }
    }
}

pub(crate) struct StandingsTable<'a> {
    standings: &'a Standings,
    pub columns: Vec<TableColumn<'a>>,
    viewer: Option<Seat>,
}

impl<'a> StandingsTable<'a> {
    pub fn new(
        standings: &'a Standings,
        viewer: Option<Seat>,
        columns: Vec<TableColumn<'a>>,
    ) -> Self {
        Self { standings, columns, viewer }
    }

    /// With the two figures that matter in the mode ending at `first` and `second`.
    pub fn ranked(
        standings: &'a Standings,
        viewer: Option<Seat>,
        [first, second]: [i32; 2],
    ) -> Self {
        let columns = match standings.ranks_by_frags() {
            true => vec![
                TableColumn::new(first, "Frags", |row| row.frags),
                TableColumn::new(second, "Deaths", |row| row.deaths),
            ],
            false => vec![
                TableColumn::new(first, "Kills", |row| row.kills),
                TableColumn::new(second, "Secret", |row| row.secrets),
            ],
        };
        Self::new(standings, viewer, columns)
    }

    /// Draws the rows, best first, and any teams' scores. Returns the panel that it covered.
    pub fn draw(&self, canvas: &mut Canvas, layout: &TableLayout, style: &TableStyle) -> Rect {
        let &TableLayout { left, top, right, headings_top, rows_top, row_height, names } = layout;
        let (rows, teams) = (self.standings.ranked(), self.standings.team_scores());
        let rows_bottom = rows_top + rows.len() as i32 * row_height;
        let bottom = rows_bottom + teams.map_or(0, |_| row_height + BOTTOM_MARGIN) + BOTTOM_MARGIN;
        let panel = Rect { left, top, right, bottom };
        canvas.recolour(panel, style.shade);
        for &TableColumn { right, heading, .. } in &self.columns {
            match heading {
                Heading::Text(text) => draw_ending_at(canvas, style.dim, right, headings_top, text),
                Heading::Player(seat) => {
                    style.swatch(canvas, seat, right - SWATCH_SIZE, headings_top)
                }
            }
        }
        for (place, row) in (0..).zip(rows) {
            self.draw_row(canvas, style, row, names, rows_top + place * row_height);
        }
        if let Some(scores) = teams {
            let left = (left + right - style.team_scores_width(scores)) / 2;
            style.draw_team_scores(canvas, scores, left, rows_bottom + BOTTOM_MARGIN);
        }
        panel
    }

    fn draw_row(
        &self,
        canvas: &mut Canvas,
        style: &TableStyle,
        row: &Standing,
        (left, names_right): (i32, i32),
        y: i32,
    ) {
        let is_viewer = self.viewer == Some(row.seat);
        let bright = style.bright.unwrap_or(style.normal);
        let normal = if is_viewer { bright } else { style.normal };
        if is_viewer && style.bright.is_none() {
            normal.draw(canvas, left - SWATCH_SIZE, y, ">");
        }
        style.swatch(canvas, row.seat, left, y);
        let name_left = left + NAME_INDENT;
        normal.draw(canvas, name_left, y, normal.fit(&row.name, names_right - name_left));
        for column in &self.columns {
            let (emphasis, text) = (column.cell)(row);
            let font = match emphasis {
                Emphasis::Dim => style.dim,
                Emphasis::Normal => normal,
                Emphasis::Bright => bright,
            };
            draw_ending_at(canvas, font, column.right, y, &text);
        }
    }
}

impl TableStyle<'_> {
    pub fn team_scores_width(&self, scores: [(Team, i32); 2]) -> i32 {
        let widths = scores.map(|score| NAME_INDENT + self.normal.width(&team_score(score)));
        widths[0] + TEAM_GAP + widths[1]
    }

    /// Each team's colour, name and score, on one line.
    pub fn draw_team_scores(
        &self,
        canvas: &mut Canvas,
        scores: [(Team, i32); 2],
        mut x: i32,
        y: i32,
    ) {
        for score in scores {
            let text = team_score(score);
            canvas.fill(square(x, y), self.colours.team_swatch(score.0));
            self.normal.draw(canvas, x + NAME_INDENT, y, &text);
            x += NAME_INDENT + self.normal.width(&text) + TEAM_GAP;
        }
    }

    fn swatch(&self, canvas: &mut Canvas, seat: Seat, left: i32, top: i32) {
        canvas.fill(square(left, top), self.colours.swatch(seat));
    }
}

fn team_score((team, score): (Team, i32)) -> String {
    format!("{} {score}", team.colour().colour_name())
}

fn square(left: i32, top: i32) -> Rect {
    Rect { left, top, right: left + SWATCH_SIZE, bottom: top + SWATCH_SIZE }
}

fn draw_ending_at(canvas: &mut Canvas, font: &Font, right: i32, y: i32, text: &str) {
    font.draw(canvas, right - font.width(text), y, text);
}
