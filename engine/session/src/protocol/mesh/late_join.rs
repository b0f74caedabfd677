//! What a late join, or a return after being dropped, means for the game and its recording.
//!
//! `ticlock-net` does the joining: the peer watches from a snapshot until the players agree on a
//! seat for it. The client's `viewpoint.rs` then moves the picture to that seat.

use ticlock_net::Tic;

use crate::event::Event;
use crate::local_game::LocalGame;

/// The game has loaded a snapshot of `tic`. The commands recorded so far do not lead to it, so the
/// recording ends.
pub fn caught_up(tic: Tic, game: &mut LocalGame) -> impl Iterator<Item = Event> + use<> {
    let recorded = game.stop_recording();
    recorded.into_iter().chain(game.take_owed_recording().then_some(Event::RecordingCut(tic)))
}
