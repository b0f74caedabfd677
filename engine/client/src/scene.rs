//! What a scene is.

use anyhow::{Result, bail};
use ticlock_files::{Saved, Slot};
use ticlock_render::Canvas;
use ticlock_sim::{Game, Skill};
use ticlock_ui::{Request, Situation};
use ticlock_wad_tools::MapName;

use crate::connection::Connection;
use crate::context::Context;
use crate::input::InputEvent;
use crate::last_frame::LastFrame;

/// What fills the picture, behind the menu.
pub trait Scene {
    /// Takes an event that the menu did not want, and passes on any request that it leaves.
    fn input(&mut self, _context: &mut Context, _event: InputEvent) -> Option<Request> {
        None
    }

    /// Does work that can be spread over frames, for as long as `has_time` allows.
    fn work(&mut self, _context: &mut Context, _has_time: &dyn Fn() -> bool) {}

    /// Catches up with the time.
    fn update(&mut self, context: &mut Context) -> Result<Flow>;

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas);

    /// Shows a line of text for a moment or, with nowhere to show it, notes it.
    fn say(&mut self, context: &mut Context, text: String) {
        context.note(text);
    }

    /// The game that is played or watched, if any.
    fn game(&self) -> Option<&Game> {
        None
    }

    /// Whether the mouse steers.
    fn wants_mouse(&self) -> bool {
        false
    }

    /// The match that closing it would leave.
    fn connection(&mut self) -> Option<&mut Connection> {
        None
    }

    fn situation(&self) -> Situation {
        Situation::Title
    }

    /// Saves the game, now or within a few frames, and says so.
    fn save(&mut self, _context: &mut Context, _slot: Slot, _title: String) -> Result<()> {
        bail!("There is no game here to save.")
    }

    /// Changes to another game alone and keeps its recording going, or else gives that game back.
    fn go_on_to(&mut self, _context: &mut Context, next: NextGame) -> Result<Option<NextGame>> {
        Ok(Some(next))
    }

    /// Gives up its match, after [`Flow::NextMatch`].
    fn hand_over(self: Box<Self>) -> Option<(Connection, LastFrame)> {
        None
    }

    /// Finishes any recording and leaves any match.
    fn close(&mut self, _context: &mut Context) -> Result<()> {
        Ok(())
    }
}

/// A game alone that the player has chosen.
pub enum NextGame {
    New(MapName, Skill),
    Saved(Box<Saved>),
}

pub enum Flow {
    Stay,
    /// The scene has run its course.
    Over,
    /// Another goes on from where it is.
    Become(Box<dyn Scene>),
    /// Its room has gone on to another match.
    NextMatch,
}
