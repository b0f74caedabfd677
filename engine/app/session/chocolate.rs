//! A worker's part in a match that follows Chocolate Doom's protocol.

use std::net::SocketAddr;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::Result;
use ticlock_chocolate::{Ending, Event, Options, Peer};
use ticlock_net::Time;
use ticlock_netplay::MatchSetup;
use ticlock_sim::Settings;

use super::netcode::Netcode;
use super::worker::Worker;
use crate::files::GameFiles;

/// How to take part in such a match.
#[derive(Clone)]
pub struct Chocolate {
    /// The server to join, or `None` to be it.
    pub server: Option<SocketAddr>,
    pub options: Options,
    pub files: GameFiles,
}

impl Chocolate {
    /// The same match, for a bot of ours. `host` is where our own server listens, if we have one.
    pub(super) fn for_bot(mut self, host: SocketAddr) -> Self {
        self.server.get_or_insert(host);
        self.options.spectate = false;
        self
    }

    pub(super) fn open(self, name: &str) -> Result<Netcode> {
        let Self { server, mut options, files } = self;
        options.name = name.to_owned();
        let peer = match server {
            Some(server) => Peer::join(Duration::ZERO, server, options)?,
            None => Peer::host(Duration::ZERO, options)?,
        };
        Ok(Netcode::Chocolate(Box::new(peer), files))
    }
}

impl Worker {
    /// Does the work that is due, and acts on one event. `None` means that there was none.
    pub(super) fn step_chocolate(&mut self, now: Time) -> Option<Result<()>> {
        let Netcode::Chocolate(peer, files) = &mut self.peer else { return None };
        peer.drive(now, self.game.as_mut());
        self.leads.store(peer.is_controller(), Ordering::Relaxed);
        let (event, files) = (peer.next_event()?, files.clone());
        match event {
            Event::Started { settings, coarse_turning } => {
                return Some(self.begin_chocolate(files, settings, coarse_turning));
            }
            Event::LobbyChanged => self.peer.lobby().iter().for_each(|it| self.show_lobby(it)),
            Event::Chat { seat, text } => self.chat(seat, self.names[seat].clone(), text),
            Event::Left(seat) => self.announce(format!("{} left.", self.names[seat])),
            Event::Notice(text) => self.announce(text),
            Event::Ended(ending) => return Some(self.end_chocolate(ending)),
            _ => {}
        }
        Some(Ok(()))
    }

    fn begin_chocolate(
        &mut self,
        files: GameFiles,
        settings: Settings,
        coarse: bool,
    ) -> Result<()> {
        let mut setup = MatchSetup::new(settings);
        (setup.embedded_patches, setup.coarse_turning) = (files.embedded_patches, coarse);
        self.load_game(files, &setup)?;
        self.start(self.peer.seat(), &self.peer.players());
        Ok(())
    }

    fn end_chocolate(&mut self, ending: Ending) -> Result<()> {
        match ending {
            Ending::Failed(failure) => return Err(failure.into()),
            Ending::Finished => self.ending = Some(ticlock_net::Ending::Finished),
            Ending::Deserted => self.announce("The server has ended the game.".into()),
            Ending::Desync { seat, tic } => self.announce(format!(
                "Consistency failure at tic {tic} with {seat} ({}), which ends the game. Check that all load the same files and patches.",
                self.names[seat]
            )),
            _ => {}
        }
        Ok(())
    }
}
