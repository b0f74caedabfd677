//! What a worker does about each event of ticlock's own protocol.

use anyhow::Result;
use ticlock_net::{Departure, Desync, Event, Offer, Peer, Seat, Tic, Time};
use ticlock_netplay::{MatchSetup, NetCommand};

use super::Worker;
use crate::files::GameFiles;
use crate::session::GuestFiles;
use crate::session::guest_files::Gathering;
use crate::session::netcode::Netcode;

/// What one event leaves for a later one.
#[derive(Default)]
pub struct Errands {
    /// Where to look, once the host says which files are needed.
    guest_files: Option<GuestFiles>,
    /// The files so far, while the host sends another.
    gathering: Option<(MatchSetup, Gathering)>,
    /// The first tic of the latest desync.
    parted_at: Option<Tic>,
}

impl Errands {
    pub fn of_guest(files: GuestFiles) -> Self {
        Self { guest_files: Some(files), ..Self::default() }
    }
}

impl Worker {
    /// Serves the requests that are due, and acts on one event. `None` means that there was none.
    pub(super) fn step_mesh(&mut self, now: Time) -> Option<Result<()>> {
        let Netcode::Mesh(peer) = &mut self.peer else { return None };
        while let Some(request) = peer.next_request(now) {
            let Some(game) = self.game.loaded() else { break };
            peer.serve(request, game);
            self.tap.take_notes(peer);
        }
        self.tap.take_notes(peer);
        let event = peer.next_event()?;
        self.tap.event(now, peer, &event);
        Some(self.handle(event))
    }

    fn mesh(&mut self) -> &mut Peer<NetCommand> {
        let Netcode::Mesh(peer) = &mut self.peer else { unreachable!("only it has these events") };
        peer
    }

    fn handle(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Offered(offer) => self.consider_offer(&offer)?,
            Event::FileFetched { file, content } => self.take_file(file, content)?,
            Event::FileProgress { file, received, total } => {
                let name = self.mesh().offer().map(|offer| offer.files[file].name.clone());
                self.news.fetching(name.unwrap_or_default(), received, total);
            }
            Event::LobbyChanged(lobby) => self.news.lobby(&lobby),
            Event::TurnedAway { address, reason } => {
                self.news.announce(format!("Turned {address} away, and told it: {reason}"));
            }
            Event::Started { seat, players } => self.start(seat, &players),
            Event::Jumped { tic } => self.jumped(tic),
            Event::Seated { seat, .. } => self.news.announce(format!("You are {seat}.")),
            Event::Joined { player, returning, .. } => {
                self.note_name(&player);
                let how = if returning { "is back" } else { "joined" };
                self.news.announce(format!("{} {how}.", player.name));
            }
            Event::Left { name, why: Departure::Quit, .. } => {
                self.news.announce(format!("{name} left."));
            }
            Event::Left { name, .. } => {
                self.news.announce(format!("{name} stopped answering, and was dropped."));
            }
            Event::Chat { seat, name, text } => self.chat(seat, name, text),
            Event::Desync(desync) => self.desynced(desync),
            Event::StatesSwapped(swap) => {
                if let Some(game) = self.game.loaded() {
                    self.news.report(self.seat, &swap, game.confirmed().content());
                }
            }
            Event::Repaired { tic, from } => self.repaired(tic, from),
            Event::Ended(ending) => self.ending = ending,
            _ => {}
        }
        Ok(())
    }

    fn consider_offer(&mut self, offer: &Offer) -> Result<()> {
        let setup = MatchSetup::from_bytes(&offer.settings)?;
        match self.errands.guest_files.take() {
            Some(GuestFiles::Find(args)) => self.gather(setup, Gathering::new(offer, &args)?),
            Some(GuestFiles::Shared(files)) => {
                self.load_game(files, &setup)?;
                self.mesh().answer(&Vec::from_iter(offer.files.iter().map(|file| Some(file.sha1))));
                Ok(())
            }
            None => Ok(()),
        }
    }

    fn take_file(&mut self, index: usize, content: Vec<u8>) -> Result<()> {
        let Some((setup, mut gathering)) = self.errands.gathering.take() else { return Ok(()) };
        gathering.receive(index, content)?;
        self.gather(setup, gathering)
    }

    /// Asks for the next file or, if there is none, answers the host.
    fn gather(&mut self, setup: MatchSetup, mut gathering: Gathering) -> Result<()> {
        if let Some(index) = gathering.next_to_fetch() {
            self.mesh().fetch_file(index);
            self.errands.gathering = Some((setup, gathering));
            return Ok(());
        }
        let hashes = gathering.hashes();
        if let Some(sources) = gathering.into_sources() {
            self.load_game(GameFiles::assemble(sources, setup.embedded_patches)?, &setup)?;
        }
        self.mesh().answer(&hashes);
        Ok(())
    }

    fn jumped(&mut self, tic: Tic) {
        if self.game.stop_recording() {
            self.news.announce(format!(
                "Caught up at tic {tic}. Having missed some tics, you cannot record from here on; ask another player for the recording."
            ));
        }
    }

    fn desynced(&mut self, Desync { tic, seat, ours, theirs, .. }: Desync) {
        self.errands.parted_at = Some(tic);
        let peer = self.news.describe(seat);
        self.news.announce(format!(
            "Desync at tic {tic} with {peer}: checksum {theirs:08x}, not {ours:08x}."
        ));
    }

    fn repaired(&mut self, tic: Tic, from: Seat) {
        self.news.announce(format!("Repaired at tic {tic} from {}.", self.news.describe(from)));
        // The state was already wrong at `tic`, even if where it went wrong is not known.
        let parted_at = self.errands.parted_at.unwrap_or(tic - 1);
        if let Some(game) = self.game.loaded() {
            game.distrust_since(parted_at);
        }
    }
}
