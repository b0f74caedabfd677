//! What is drawn over a match about its peers: the scoreboard and the network's figures.

use std::sync::Arc;
use std::time::Duration;

use ticlock_render::{Canvas, Rect};
use ticlock_sim::{Content, Life, Phase, Seat, Standings, State};
use ticlock_wad_tools::WadError;

use crate::Font;
use crate::names::name_of;
use crate::painter::{CENTRE, Ink, Painter, Shade};
use crate::standings_table::{StandingsTable, TableColumn, TableLayout};

const MARGIN: i32 = 4;
const FIGURES_WIDTH: i32 = 136;
pub(crate) const FIGURES_PANEL_WIDTH: i32 = FIGURES_WIDTH + 2 * MARGIN;
const SCOREBOARD: TableLayout = TableLayout {
    left: 16,
    top: 34,
    right: Canvas::PAGE_WIDTH - 16,
    headings_top: 51,
    rows_top: 62,
    row_height: 11,
    names: (20, CENTRE - MARGIN),
};

/// The link to another player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// Whose it is.
    pub seat: Seat,
    /// The round trip, if it is known.
    pub ping: Option<Duration>,
    /// The player who passes their packets on, if they cannot be reached directly.
    pub relay: Option<Seat>,
    /// Whether the match is going on without them for now.
    pub away: bool,
    /// Whether their packets are passed on, perhaps by a member with no seat.
    pub is_relayed: bool,
}

impl Link {
    /// The link to the player in `seat`, direct unless there is a `relay`.
    pub fn new(seat: Seat, ping: Option<Duration>, relay: Option<Seat>) -> Self {
        Self { seat, ping, relay, away: false, is_relayed: relay.is_some() }
    }

    /// How it goes, and how well. A link with no round trip may be no link at all.
    fn route(&self) -> String {
        match self.relay {
            _ if self.away => self.status(),
            Some(relay) => format!("via {relay} {}", self.status()),
            None if self.is_relayed => format!("relayed {}", self.status()),
            None if self.ping.is_some() => format!("direct {}", self.status()),
            None => self.status(),
        }
    }

    fn status(&self) -> String {
        if self.away { "Away".into() } else { milliseconds(self.ping) }
    }
}

/// How the network is doing.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct NetworkFigures {
    /// The way of keeping in step, in a word.
    pub sync: String,
    /// The game's speed. 35 is full.
    pub tics_per_second: f64,
    /// How long a command waits to be run.
    pub input_delay_tics: f64,
    /// The longest that the game has stood still.
    pub longest_stall: Duration,
    /// Sent to all peers together.
    pub bytes_sent_per_second: u64,
    /// Received from them.
    pub bytes_received_per_second: u64,
    /// Commands that had to be sent again.
    pub retransmits: u64,
    /// Predictions that proved wrong.
    pub rollbacks: u64,
    /// Times that the peers disagreed.
    pub desyncs: u32,
}

pub(crate) fn milliseconds(time: Option<Duration>) -> String {
    time.map_or("-".into(), |time| format!("{} ms", time.as_millis().min(9999)))
}

/// Draws panels about a match over any frame. In each, `names` go by seat.
pub struct MatchPanels {
    painter: Painter,
}

impl MatchPanels {
    /// Panels in the font and the colours of `content`.
    pub fn new(content: &Arc<Content>) -> Result<Self, WadError> {
        Ok(Self { painter: Painter::new(content)? })
    }

    /// Marks each seat with the colour of another.
    pub fn set_colours(&mut self, worn: ticlock_sim::BySeat<Seat>) {
        self.painter.seats.wear(worn);
    }

    /// Draws everyone's score and ping, best first, under the match's limits. A dead `viewer` is told
    /// how to respawn.
    pub fn draw_scoreboard(
        &self,
        canvas: &mut Canvas,
        state: &State,
        viewer: Option<Seat>,
        names: &[String],
        links: &[Link],
    ) {
        let (painter, standings) = (&self.painter, Standings::of(state).with_names(names));
        let mut table = StandingsTable::ranked(&standings, viewer, [184, 242]);
        table.columns.push(TableColumn::new(SCOREBOARD.right - MARGIN, "Ping", |row| {
            links.iter().find(|link| link.seat == row.seat).map_or(milliseconds(None), Link::status)
        }));
        let panel = table.draw(canvas, &SCOREBOARD, &painter.table_style());
        painter.font(Ink::White).draw_centred(canvas, panel.top + MARGIN, &limits(state));

        let is_dead = |seat: Seat| state.players[seat].life == Life::Dead;
        if state.phase == Phase::Level && viewer.is_some_and(is_dead) {
            let hint =
                Rect { top: panel.bottom, bottom: panel.bottom + SCOREBOARD.row_height, ..panel };
            painter.shade(canvas, hint, Shade::Deep);
            painter.font(Ink::Gold).draw_centred(canvas, hint.top, "Press use to respawn");
        }
    }

    /// Draws the network's figures in the top right corner.
    pub fn draw_figures(
        &self,
        canvas: &mut Canvas,
        figures: &NetworkFigures,
        names: &[String],
        links: &[Link],
    ) {
        self.draw_figure_rows(canvas, figures, names, links, usize::MAX);
    }

    /// Draws those that fit above the scoreboard, or all of them if there is room beside it.
    #[doc(hidden)]
    pub fn draw_figures_by_scoreboard(
        &self,
        canvas: &mut Canvas,
        figures: &NetworkFigures,
        names: &[String],
        links: &[Link],
    ) {
        let Rect { top, right, .. } = canvas.bounds();
        let most_rows = match right - SCOREBOARD.right >= FIGURES_PANEL_WIDTH {
            true => usize::MAX,
            false => ((SCOREBOARD.top - top - MARGIN) / Font::LINE_HEIGHT) as usize,
        };
        self.draw_figure_rows(canvas, figures, names, links, most_rows);
    }

    fn draw_figure_rows(
        &self,
        canvas: &mut Canvas,
        figures: &NetworkFigures,
        names: &[String],
        links: &[Link],
        most_rows: usize,
    ) {
        let mut rows = vec![
            ("Sync", figures.sync.clone()),
            ("Tics/s", format!("{:.1}", figures.tics_per_second)),
            ("Delay", format!("{:.1} tics", figures.input_delay_tics)),
            ("Stall", milliseconds(Some(figures.longest_stall))),
            ("Out", format!("{} B/s", figures.bytes_sent_per_second)),
            ("In", format!("{} B/s", figures.bytes_received_per_second)),
        ];
        let counts = [
            ("Resent", figures.retransmits),
            ("Rollbacks", figures.rollbacks),
            ("Desyncs", figures.desyncs.into()),
        ];
        rows.extend(
            counts
                .iter()
                .filter(|(_, count)| *count > 0)
                .map(|(label, count)| (*label, count.to_string())),
        );
        rows.extend(
            links.iter().take(Seat::COUNT).map(|link| (name_of(names, link.seat), link.route())),
        );
        rows.truncate(most_rows);

        let Rect { top, right, .. } = canvas.bounds();
        let bottom = top + rows.len() as i32 * Font::LINE_HEIGHT + MARGIN;
        self.painter.shade(
            canvas,
            Rect { left: right - FIGURES_PANEL_WIDTH, top, right, bottom },
            Shade::Deep,
        );
        for (row, (label, value)) in (0..).zip(&rows) {
            let (y, right) = (top + 3 + row * Font::LINE_HEIGHT, right - MARGIN);
            let value_left = right - self.painter.font(Ink::White).width(value);
            self.painter.text(
                canvas,
                Ink::Grey,
                (right - FIGURES_WIDTH, value_left - MARGIN),
                y,
                label,
            );
            self.painter.text_right(canvas, Ink::White, right, y, value);
        }
    }

    /// Draws a heading and some lines in the middle of the view.
    #[doc(hidden)]
    pub fn draw_prompt(&self, canvas: &mut Canvas, heading: &str, lines: &[&str]) {
        const TOP: i32 = 56;
        const ROW_HEIGHT: i32 = 14;
        let row_top = |row: i32| TOP + 2 * MARGIN + row * ROW_HEIGHT;
        let bottom = row_top(lines.len() as i32 + 1);
        self.painter.shade(canvas, Rect { top: TOP, bottom, ..canvas.bounds() }, Shade::Deep);
        self.painter.font(Ink::Gold).draw_centred(canvas, row_top(0), heading);
        for (row, line) in (1..).zip(lines) {
            self.painter.font(Ink::White).draw_centred(canvas, row_top(row), line);
        }
    }

    /// Draws lines upward from the foot of the page, such as a room's standings.
    #[doc(hidden)]
    pub fn draw_footer(&self, canvas: &mut Canvas, lines: &[String]) {
        const ROW_HEIGHT: i32 = 13;
        for (row, line) in (1..).zip(lines) {
            self.painter.caption(canvas, Ink::White, Canvas::PAGE_HEIGHT - row * ROW_HEIGHT, line);
        }
    }

    /// Draws a notice that outlasts a frozen game, such as whom the match is waiting for.
    pub fn draw_notice(&self, canvas: &mut Canvas, text: &str) {
        const TOP: i32 = 24;
        self.painter.caption(canvas, Ink::Gold, TOP, text);
    }
}

/// The level, its time and what will end it.
fn limits(state: &State) -> String {
    let clock = |seconds: u32| format!("{}:{:02}", seconds / 60, seconds % 60);
    let (settings, played) = (&state.settings, state.level.time / ticlock_sim::TICS_PER_SECOND);
    let applies = |_: &u16| settings.mode.is_deathmatch();
    let time = match settings.time_limit.filter(applies) {
        Some(minutes) => clock((u32::from(minutes) * 60).saturating_sub(played)) + " left",
        None => clock(played),
    };
    let frags = settings.frag_limit.filter(applies).map(|limit| format!("   First to {limit}"));
    format!("{}   {time}{}", state.level.map, frags.unwrap_or_default())
}
