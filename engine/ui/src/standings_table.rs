//! The one widget for [`Standings`]: a row for each player, and whichever columns a screen wants.

use ticlock_render::{Canvas, Rect, SeatColours};
use ticlock_sim::{Seat, Standing, Standings};
use ticlock_wad_tools::graphics::Colormap;

use crate::Font;

const SWATCH_SIZE: i32 = 7;
const NAME_INDENT: i32 = SWATCH_SIZE + 4;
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
    pub rows: Vec<&'a Standing>,
    pub columns: Vec<TableColumn<'a>>,
    pub viewer: Option<Seat>,
}

impl<'a> StandingsTable<'a> {
    /// Best first, with the two figures that matter in the mode ending at `first` and `second`.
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
        Self { rows: standings.ranked(), columns, viewer }
    }

    /// Returns the panel that it covered.
    pub fn draw(&self, canvas: &mut Canvas, layout: &TableLayout, style: &TableStyle) -> Rect {
        let &TableLayout { left, top, right, headings_top, rows_top, row_height, names } = layout;
        let bottom = rows_top + self.rows.len() as i32 * row_height + BOTTOM_MARGIN;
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
        for (place, row) in (0..).zip(&self.rows) {
            self.draw_row(canvas, style, row, names, rows_top + place * row_height);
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
    fn swatch(&self, canvas: &mut Canvas, seat: Seat, left: i32, top: i32) {
        let square = Rect { left, top, right: left + SWATCH_SIZE, bottom: top + SWATCH_SIZE };
        canvas.fill(square, self.colours.swatch(seat));
    }
}

fn draw_ending_at(canvas: &mut Canvas, font: &Font, right: i32, y: i32, text: &str) {
    font.draw(canvas, right - font.width(text), y, text);
}
