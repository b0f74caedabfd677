//! Chocolate Doom's protocol.

use std::net::SocketAddr;

use anyhow::Result;
use ticlock_chocolate::{Ending as TheirEnding, Event as TheirEvent, Peer};
use ticlock_files::GameFiles;
use ticlock_net::{Datagram, Departure, Ending, LobbyView, PlayerInfo, Seat, Stats, Time};

use super::Protocol;
use crate::event::Event;
use crate::hosting::match_setup;
use crate::local_game::LocalGame;
use crate::plan::ChocolatePlan;

pub struct Chocolate {
    peer: Peer,
    /// They wait for the server to say what the game is.
    files: GameFiles,
    ending: Ending,
}

impl Chocolate {
    pub fn open(plan: ChocolatePlan, name: String) -> Result<Self> {
        let ChocolatePlan { server, mut options, files } = plan;
        options.name = name;
        let peer = match server {
            Some(server) => Peer::join(Time::ZERO, server, options)?,
            None => Peer::host(Time::ZERO, options)?,
        };
        Ok(Self { peer, files, ending: Ending::Left })
    }

    fn handle(&mut self, event: TheirEvent, game: &mut LocalGame) -> Result<Option<Event>> {
        Ok(Some(match event {
            TheirEvent::LobbyChanged => return Ok(self.peer.lobby().map(Event::LobbyChanged)),
            TheirEvent::Started { settings, coarse_turning } => {
                let mut setup = match_setup(&self.files, settings);
                setup.coarse_turning = coarse_turning;
                game.load(self.files.clone(), setup)?;
                Event::Started { seat: self.peer.seat(), players: self.peer.players() }
            }
            TheirEvent::Chat { seat, text } => {
                let (seat, name) = (Some(net_seat(seat)), game.name(net_seat(seat)));
                Event::Chat { seat, name, text, is_to_team: false }
            }
            TheirEvent::Left(seat) => {
                Event::Left { name: game.name(net_seat(seat)), why: Departure::Quit }
            }
            TheirEvent::Notice(text) => Event::Notice(text),
            TheirEvent::Ended(TheirEnding::Failed(failure)) => return Err(failure.into()),
            TheirEvent::Ended(TheirEnding::Finished) => {
                self.ending = Ending::Finished;
                return Ok(None);
            }
            TheirEvent::Ended(TheirEnding::Deserted) => {
                Event::Notice("The server has ended the game.".into())
            }
            TheirEvent::Ended(TheirEnding::Desync { seat, tic }) => Event::Notice(format!(
                "Consistency failure at tic {tic} with {seat} ({}), which ends the game. Check that all load the same files and patches.",
                game.name(net_seat(seat))
            )),
            _ => return Ok(None),
        }))
    }
}

fn net_seat(seat: ticlock_sim::Seat) -> Seat {
    Seat::new(seat.index()).expect("both have as many seats")
}

impl Protocol for Chocolate {
    fn receive(&mut self, now: Time, from: SocketAddr, bytes: &[u8]) {
        self.peer.receive(now, from, bytes);
    }

    fn drive(&mut self, now: Time, game: &mut LocalGame) {
        self.peer.drive(now, game.game());
    }

    fn next_event(&mut self, _: Time, game: &mut LocalGame) -> Result<Option<Event>> {
        while let Some(event) = self.peer.next_event() {
            if let Some(news) = self.handle(event, game)? {
                return Ok(Some(news));
            }
        }
        Ok(None)
    }

    fn next_datagram(&mut self, _: Time) -> Option<Datagram> {
        self.peer.next_datagram()
    }

    fn wake_at(&self) -> Option<Time> {
        self.peer.wake_at()
    }

    fn say(&mut self, text: &str) {
        self.peer.say(text);
    }

    fn start(&mut self) {
        self.peer.start();
    }

    fn leave(&mut self) {
        self.peer.leave();
    }

    fn leads(&self) -> bool {
        self.peer.is_controller()
    }

    fn provisional_summary(&self) -> &'static str {
        "With Chocolate Doom"
    }

    fn sync_name(&self) -> &'static str {
        "chocolate"
    }

    fn lobby(&self) -> Option<LobbyView> {
        self.peer.lobby()
    }

    fn seat(&self) -> Option<Seat> {
        self.peer.seat()
    }

    fn players(&self) -> Vec<PlayerInfo> {
        self.peer.players()
    }

    fn stats(&self) -> &Stats {
        self.peer.stats()
    }

    fn finish(&mut self) -> Result<Ending> {
        Ok(self.ending.clone())
    }
}
