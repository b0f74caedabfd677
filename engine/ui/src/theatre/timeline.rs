//! The bar that shows the whole recording, and the line of text above it.

use ticlock_demos::Recording;
use ticlock_demos::seek::{Index, MarkKind};
use ticlock_render::{Canvas, Rect};

use super::playhead::Playhead;
use crate::painter::{Ink, Painter, Shade};
use crate::panel::whole_seconds;

const HEIGHT: i32 = 23;
const MARGIN: i32 = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Timeline {
    picture: Rect,
    panel: Rect,
    last_tic: u32,
}

impl Timeline {
    /// Across the canvas, resting on row `bottom` of the page.
    pub fn above(canvas: &Canvas, bottom: i32, recording: &Recording) -> Self {
        let picture = canvas.bounds();
        let panel = Rect { top: bottom - HEIGHT, bottom, ..picture };
        Self { picture, panel, last_tic: recording.script.len().saturating_sub(1) }
    }

    pub fn top(&self) -> i32 {
        self.panel.top
    }

    /// Whether a point, in fractions of the picture, is on it.
    pub fn covers(&self, across: f32, down: f32) -> bool {
        let Rect { top, bottom, .. } = self.picture;
        let y = top as f32 + (bottom - top) as f32 * down;
        (0.0..=1.0).contains(&across)
            && (self.panel.top as f32..self.panel.bottom as f32).contains(&y)
    }

    pub fn tic_at(&self, across: f32) -> u32 {
        let x =
            f64::from(self.panel.right - self.panel.left) * f64::from(across) - f64::from(MARGIN);
        ((x / f64::from(self.length())).clamp(0.0, 1.0) * f64::from(self.last_tic)).round() as u32
    }

    fn length(&self) -> i32 {
        self.panel.right - self.panel.left - 2 * MARGIN
    }

    fn x_of(&self, tic: u32) -> i32 {
        let along = f64::from(tic.min(self.last_tic)) / f64::from(self.last_tic.max(1));
        self.panel.left + MARGIN + (along * f64::from(self.length() - 1)).round() as i32
    }

    /// Paints from one tic to another, between two rows counted from the middle of the bar.
    fn paint(
        &self,
        canvas: &mut Canvas,
        (first, last): (u32, u32),
        (above, below): (i32, i32),
        colour: u8,
    ) {
        let middle = self.panel.bottom - 6;
        let (left, right) = (self.x_of(first), self.x_of(last) + 1);
        canvas.fill(Rect { left, right, top: middle + above, bottom: middle + below }, colour);
    }

    /// `pointed` is the tic under the pointer, and `caption` says what the camera shows.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        painter: &Painter,
        playhead: &Playhead,
        pointed: Option<u32>,
        caption: &str,
    ) {
        // These ask the index too, so they come before it is locked.
        let (tic, status, is_playing) = (playhead.tic(), status(playhead), playhead.is_playing());
        let index = playhead.seeker.index();
        painter.shade(canvas, self.panel, Shade::Deep);
        for (until, colour) in
            [(self.last_tic, [55; 3]), (index.reached(), [115; 3]), (tic, [255, 215, 70])]
        {
            self.paint(canvas, (0, until), (-1, 1), painter.colour(colour));
        }
        let (white, red) = (painter.colour([255; 3]), painter.colour([255, 0, 0]));
        for mark in index.marks() {
            let (rows, colour) = match mark.kind {
                MarkKind::Level(_) => ((-4, 1), white),
                MarkKind::Frag { killer, .. } => ((1, 4), painter.seats.swatch(killer)),
                _ => ((1, 4), red),
            };
            self.paint(canvas, (mark.tic, mark.tic), rows, colour);
        }
        let (x, middle) = (self.x_of(tic), self.panel.bottom - 6);
        canvas.fill(Rect { left: x - 1, right: x + 2, top: middle - 3, bottom: middle + 3 }, white);

        let (left, right, y) =
            (self.panel.left + MARGIN, self.panel.right - MARGIN, self.panel.top + 3);
        let place = match is_playing {
            true => format!("{status}  {} / {}", whole_seconds(tic), whole_seconds(self.last_tic)),
            false => format!("{status}  {}  tic {tic}", whole_seconds(tic)),
        };
        painter.text(canvas, Ink::White, (left, right), y, &place);
        let (font, room) = (painter.font(Ink::White), right - left - 2 * MARGIN);
        let (ink, aside) = match pointed {
            Some(tic) => (Ink::Gold, describe(&index, tic)),
            None => (Ink::Grey, caption.to_owned()),
        };
        painter.text_right(canvas, ink, right, y, font.fit(&aside, room - font.width(&place)));
    }
}

fn status(playhead: &Playhead) -> String {
    match playhead.speed.to_string() {
        _ if playhead.is_seeking() => "Seeking".into(),
        _ if playhead.is_at_end() => "End".into(),
        _ if playhead.paused => "Paused".into(),
        speed if speed.ends_with('x') => speed,
        speed => speed + "x",
    }
}

/// The time of a tic, and its level if that is known yet.
fn describe(index: &Index, tic: u32) -> String {
    let earlier =
        index.marks().iter().rev().filter(|mark| mark.tic <= tic && tic <= index.reached());
    let mut levels = earlier.filter_map(|mark| match mark.kind {
        MarkKind::Level(map) => Some(map),
        _ => None,
    });
    levels.next().map_or(whole_seconds(tic), |map| format!("{map} {}", whole_seconds(tic)))
}
