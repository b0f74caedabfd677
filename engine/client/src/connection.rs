//! The match that a lobby gathers and then hands on.

use anyhow::Result;
use ticlock_render::SeatColours;
use ticlock_session::{Event, Match};
use ticlock_sim::{BySeat, Seat};

use crate::context::Context;
use crate::options::Steering;
use crate::output::Output;

/// More than the screen shows at once.
const MAX_UNSHOWN: usize = 64;

pub struct Connection {
    pub running: Match,
    pub steering: Steering,
    /// News that waits for a game to be shown over.
    pub unshown: Vec<Event>,
    is_closed: bool,
}

impl Connection {
    pub fn new(running: Match, steering: Steering) -> Self {
        Self { running, steering, unshown: Vec::new(), is_closed: false }
    }

    pub fn take_news(&mut self, context: &mut Context) {
        self.running.update();
        for event in self.running.take_events() {
            if is_for_the_screen(&event) {
                self.unshown.push(event.clone());
            }
            context.output.push(Output::Event(event));
        }
        self.unshown.drain(..self.unshown.len().saturating_sub(MAX_UNSHOWN));
    }

    /// Leaves, and reports how it went. Only the first call does anything.
    pub fn close(&mut self, context: &mut Context) -> Result<()> {
        if std::mem::replace(&mut self.is_closed, true) {
            return Ok(());
        }
        let outcome = self.running.finish();
        self.take_news(context);
        let outcome = outcome?;
        let checked = outcome.check();
        context.output.push(Output::MatchEnded(Box::new(outcome)));
        checked
    }
}

/// The menu shows the steps before the start, and files are the terminal's business.
fn is_for_the_screen(event: &Event) -> bool {
    use Event::*;
    let is_shown_otherwise = matches!(
        event,
        Fetching { .. }
            | LobbyChanged(_)
            | Started { .. }
            | DesyncReport { .. }
            | MapEnded(_)
            | NextMatch { .. }
    );
    !is_shown_otherwise && !event.is_about_files()
}

/// A wish for a colour, as the network carries it. 0 is no wish.
pub fn wish_for(colour: Seat) -> u8 {
    colour.index() as u8 + 1
}

/// What each seat wears, given some seats' indexes and wishes.
pub fn colours(wishes: impl Iterator<Item = (usize, u8)>) -> BySeat<Seat> {
    let mut by_seat = BySeat::default();
    for (seat, wish) in wishes.filter_map(|(index, wish)| Some((Seat::new(index)?, wish))) {
        by_seat[seat] = Seat::all().find(|&colour| wish_for(colour) == wish);
    }
    SeatColours::share_out(by_seat)
}
