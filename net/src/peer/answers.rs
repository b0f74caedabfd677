//! The game's answers to requests.

use super::{Peer, Role};
use crate::io::Io;
use crate::late_join::replica::unusable_snapshot;
use crate::tic_runner::TicRunner;
use crate::{Command, Event};
#[cfg(doc)]
use crate::{Game, Request};

/// Answers to requests. One that was not asked for is ignored.
impl<C: Command> Peer<C> {
    /// Answers [`Request::MakeCommand`].
    pub fn give_command(&mut self, command: C) {
        if let Role::Playing(player) = &mut self.role {
            player.give_command(&mut self.io, command);
        }
        self.wake();
    }

    /// Answers [`Request::Advance`].
    pub fn give_checksum(&mut self, checksum: u32) {
        self.with_runner(|runner, io| runner.take_checksum(io, checksum));
    }

    /// Answers [`Request::Save`]. `None` means that the game cannot save.
    pub fn give_snapshot(&mut self, snapshot: Option<Vec<u8>>) {
        self.with_runner(|runner, io| runner.take_snapshot(io, snapshot));
    }

    /// Answers [`Request::Load`] with whether the state was taken.
    pub fn give_loaded(&mut self, loaded: bool) {
        match &mut self.role {
            Role::Playing(player) => player.give_loaded(&mut self.io, loaded),
            Role::Following(follower) => match follower.replica.take_loaded(&mut self.io, loaded) {
                Some(tic) if loaded => {
                    self.io.emit(Event::Jumped { tic });
                    self.caller_is_ready = false;
                }
                Some(_) => {
                    let rejected =
                        follower.reject(&mut self.io, &self.profile, unusable_snapshot());
                    rejected.unwrap_or_else(|ending| self.end(ending));
                }
                None => {}
            },
            _ => {}
        }
        self.wake();
    }

    /// Ends the match with the state just advanced or loaded. See [`Game::is_over`].
    pub fn finish(&mut self) {
        self.with_runner(|runner, _| runner.finish());
    }

    fn with_runner(&mut self, action: impl FnOnce(&mut TicRunner, &mut Io)) {
        let runner = match &mut self.role {
            Role::Playing(player) => Some(player.state.runner_mut()),
            Role::Following(follower) => Some(&mut follower.replica.runner),
            _ => None,
        };
        if let Some(runner) = runner {
            action(runner, &mut self.io);
        }
        self.wake();
    }
}
