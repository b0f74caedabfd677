//! What a worker does about each event of Chocolate Doom's protocol.

use std::sync::atomic::Ordering;

use anyhow::Result;
use ticlock_chocolate::{Ending, Event};
use ticlock_net::{Seat, Time};
use ticlock_sim::Settings;

use super::Worker;
use crate::files::GameFiles;
use crate::session::netcode::Netcode;

impl Worker {
    /// Does the work that is due, and acts on one event. `None` means that there was none.
    pub(super) fn step_chocolate(&mut self, now: Time) -> Option<Result<()>> {
        let Netcode::Chocolate(peer, files) = &mut self.peer else { return None };
        peer.drive(now, self.game.loaded());
        self.leads.store(peer.is_controller(), Ordering::Relaxed);
        let (event, files) = (peer.next_event()?, files.clone());
        match event {
            Event::Started { settings, coarse_turning } => {
                return Some(self.begin_chocolate(files, settings, coarse_turning));
            }
            Event::LobbyChanged => self.peer.lobby().iter().for_each(|it| self.news.lobby(it)),
            Event::Chat { seat, text } => {
                let seat = net_seat(seat);
                self.chat(seat, self.news.name(seat).to_owned(), text);
            }
            Event::Left(seat) => {
                self.news.announce(format!("{} left.", self.news.name(net_seat(seat))))
            }
            Event::Notice(text) => self.news.announce(text),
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
        let mut setup = files.match_setup(settings);
        setup.coarse_turning = coarse;
        self.load_game(files, &setup)?;
        self.start(self.peer.seat(), &self.peer.players());
        Ok(())
    }

    fn end_chocolate(&mut self, ending: Ending) -> Result<()> {
        match ending {
            Ending::Failed(failure) => return Err(failure.into()),
            Ending::Finished => self.ending = ticlock_net::Ending::Finished,
            Ending::Deserted => self.news.announce("The server has ended the game.".into()),
            Ending::Desync { seat, tic } => self.news.announce(format!(
                "Consistency failure at tic {tic} with {seat} ({}), which ends the game. Check that all load the same files and patches.",
                self.news.name(net_seat(seat))
            )),
            _ => {}
        }
        Ok(())
    }
}

fn net_seat(seat: ticlock_sim::Seat) -> Seat {
    Seat::new(seat.index()).expect("both have as many seats")
}
