//! The map of what a player has seen.

mod draw;
pub(crate) mod pen;
mod seen;

use std::collections::BTreeSet;
use std::time::Duration;

use ticlock_fixed::BoundingBox;
use ticlock_render::Canvas;
use ticlock_sim::{Game, Seat, TICS_PER_SECOND};

use crate::painter::Painter;
use crate::{Action, Bindings, Input};
use draw::Colours;
use pen::{Point, point};

const MARKS: usize = 10;
const PAN_PER_TIC: f64 = 4.0;
const ZOOM_PER_TIC: f64 = 1.02;
const ZOOM_PER_NOTCH: f64 = 1.2;
/// The share of the level that shows at first.
const FIRST_VIEW: f64 = 0.7;
/// A player fills the height of the map.
const CLOSEST_SCALE: f64 = Canvas::STATUS_BAR_TOP as f64 / 32.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reveal {
    Seen,
    Lines,
    Things,
}

/// A message's BEX key and its usual text.
pub(crate) type KeyedMessage = (&'static str, &'static str);

pub(crate) struct Automap {
    pub is_open: bool,
    pub bindings: Bindings,
    /// What the last key did, for the player to be told.
    pub message: Option<KeyedMessage>,
    held: BTreeSet<Input>,
    colours: Colours,
    follows: bool,
    grid: bool,
    reveal: Reveal,

    pub seen: Vec<bool>,
    /// The level's south-west and north-east corners.
    corners: (Point, Point),
    centre: Point,
    /// Page pixels to a map unit.
    scale: f64,
    /// The view to go back to from that of the whole level.
    before_whole: Option<(Point, f64)>,
    marks: [Option<Point>; MARKS],
    next_mark: usize,
}

impl Automap {
    pub fn new(painter: &Painter) -> Self {
        Self {
            is_open: false,
            bindings: Bindings::default(),
            message: None,
            held: BTreeSet::new(),
            colours: Colours::new(painter),
            follows: true,
            grid: false,
            reveal: Reveal::Seen,
            seen: Vec::new(),
            corners: Default::default(),
            centre: Point::default(),
            scale: 1.0,
            before_whole: None,
            marks: [None; MARKS],
            next_mark: 0,
        }
    }

    pub fn start_level(&mut self, game: &Game) {
        let map = &game.geometry().map;

        let BoundingBox { top, bottom, left, right } = map.bounds();
        self.corners = ((left.to_f64(), bottom.to_f64()), (right.to_f64(), top.to_f64()));
        self.seen = vec![false; map.lines.len()];
        self.scale = (self.widest_scale() / FIRST_VIEW).min(CLOSEST_SCALE);
        (self.marks, self.next_mark, self.before_whole) = ([None; MARKS], 0, None);
        self.follows = true;
    }

    pub fn look(&mut self, game: &Game, seat: Seat) {
        const TICS_BETWEEN_LOOKS: u32 = 4;
        let time = game.state().level.time;
        let is_due = time <= 1 || time.is_multiple_of(TICS_BETWEEN_LOOKS);
        if let Some(body) = game.state().body(seat).filter(|_| is_due) {
            seen::look(game, body.position, body.angle, &mut self.seen);
        }
    }

    pub fn reveal_more(&mut self) {
        self.reveal = match self.reveal {
            Reveal::Seen => Reveal::Lines,
            Reveal::Lines => Reveal::Things,
            Reveal::Things => Reveal::Seen,
        };
    }

    pub fn hide_unseen(&mut self) {
        self.reveal = Reveal::Seen;
    }

    /// Says whether the input was the map's.
    pub fn press(&mut self, input: Input) -> bool {
        let pans = |action| (Action::MapNorth..=Action::MapEast).contains(&action);
        let applies = |&action: &Action| action.is_for_map() && !(self.follows && pans(action));
        let action = self.bindings.actions(input).find(applies).filter(|_| self.is_open);
        let Some(action) = action else { return false };
        if input.is_wheel() || self.held.insert(input) {
            self.begin(action, input);
        }
        true
    }

    pub fn release(&mut self, input: Input) {
        self.held.remove(&input);
    }

    pub fn release_all(&mut self) {
        self.held.clear();
    }

    fn begin(&mut self, action: Action, input: Input) {
        match action {
            Action::MapZoomIn if input.is_wheel() => self.zoom(ZOOM_PER_NOTCH),
            Action::MapZoomOut if input.is_wheel() => self.zoom(ZOOM_PER_NOTCH.recip()),
            Action::MapWhole => self.toggle_whole(),
            Action::MapFollow => self.follows = !self.follows,
            Action::MapGrid => self.grid = !self.grid,
            Action::MapMark => {
                self.marks[self.next_mark] = Some(self.centre);
                self.next_mark = (self.next_mark + 1) % MARKS;
            }
            Action::MapClearMarks => (self.marks, self.next_mark) = ([None; MARKS], 0),
            _ => {}
        }
        self.message = match action {
            Action::MapFollow if self.follows => Some(("AMSTR_FOLLOWON", "The map follows you.")),
            Action::MapFollow => Some(("AMSTR_FOLLOWOFF", "The map can be panned.")),
            Action::MapGrid if self.grid => Some(("AMSTR_GRIDON", "Grid shown.")),
            Action::MapGrid => Some(("AMSTR_GRIDOFF", "Grid hidden.")),
            Action::MapMark => Some(("AMSTR_MARKEDSPOT", "Mark added.")),
            Action::MapClearMarks => Some(("AMSTR_MARKSCLEARED", "Marks removed.")),
            _ => None,
        };
    }

    fn widest_scale(&self) -> f64 {
        let (low, high) = self.corners;
        let across = f64::from(Canvas::PAGE_WIDTH) / (high.0 - low.0).max(1.0);
        let down = f64::from(Canvas::STATUS_BAR_TOP) / (high.1 - low.1).max(1.0);
        across.min(down).min(CLOSEST_SCALE)
    }

    fn zoom(&mut self, factor: f64) {
        self.scale = (self.scale * factor).clamp(self.widest_scale(), CLOSEST_SCALE);
    }

    fn toggle_whole(&mut self) {
        let (low, high) = self.corners;
        let whole = (((low.0 + high.0) / 2.0, (low.1 + high.1) / 2.0), self.widest_scale());
        let before = self.before_whole.take();
        self.before_whole = before.is_none().then_some((self.centre, self.scale));
        (self.centre, self.scale) = before.unwrap_or(whole);
    }

    /// Follows the player, and pans and zooms for as long as the keys have been held.
    pub fn steer(&mut self, game: &Game, seat: Seat, elapsed: Duration) {
        let tics = elapsed.as_secs_f64().min(0.25) * f64::from(TICS_PER_SECOND);
        let is_held =
            |action| self.bindings.inputs(action).iter().any(|key| self.held.contains(key));
        let axis = |more, less| (f64::from(is_held(more)) - f64::from(is_held(less))) * tics;
        let (east, north) =
            (axis(Action::MapEast, Action::MapWest), axis(Action::MapNorth, Action::MapSouth));
        self.zoom(ZOOM_PER_TIC.powf(axis(Action::MapZoomIn, Action::MapZoomOut)));

        let ((low, high), pace) = (self.corners, PAN_PER_TIC / self.scale);
        self.centre = match game.state().body(seat) {
            Some(body) if self.follows && self.before_whole.is_none() => point(body.position),
            _ => (
                (self.centre.0 + east * pace).max(low.0).min(high.0),
                (self.centre.1 + north * pace).max(low.1).min(high.1),
            ),
        };
    }
}
