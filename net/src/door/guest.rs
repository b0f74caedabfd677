//! A guest, from its first knock until play begins.

use super::visit::{Heard, Visit};
use crate::io::Io;
use crate::play::roster::Roster;
use crate::transfer::{Blob, Chunk, Download};
use crate::wire::door::{Application, Ask, Reply};
use crate::wire::{self, Key};
use crate::{
    Event, JoinError, JoinOptions, LobbyView, MAX_SEATS, Offer, Profile, Sha1, Time, text,
};

pub(crate) struct Guest {
    pub visit: Visit,
    pub offer: Option<Offer>,
    pub lobby: LobbyView,
    /// Set when the host starts the match.
    pub start: Option<Roster>,
    options: JoinOptions,
    download: Option<Download>,
    application: Option<Application>,
    lobby_revision: u32,
}

impl Guest {
    pub fn new(now: Time, profile: &Profile, options: JoinOptions) -> Guest {
        let nonce = Key::from_seed(profile.seed).derive(b"nonce");
        Guest {
            visit: Visit::new(now, options.address, nonce, profile.password.clone()),
            offer: None,
            lobby: LobbyView::default(),
            start: None,
            options,
            download: Some(Download::new(Blob::Offer, Offer::MAX_BYTES)),
            application: None,
            lobby_revision: 0,
        }
    }

    pub fn answer(&mut self, profile: &Profile, found: &[Option<Sha1>]) {
        let Some(offer) = &self.offer else { return };
        self.application = Some(Application {
            revision: self.application.as_ref().map_or(0, |old| old.revision + 1),
            identity: profile.identity(),
            name: profile.name.clone(),
            colour: profile.colour,
            ready: profile.ready,
            ping_ms: 0,
            found: found.iter().copied().take(offer.files.len()).collect(),
        });
        self.visit.hurry();
    }

    pub fn profile_changed(&mut self, profile: &Profile) {
        if let Some(found) = self.application.as_ref().map(|old| old.found.clone()) {
            self.answer(profile, &found);
        }
    }

    pub fn update(&mut self, io: &mut Io) -> Result<(), JoinError> {
        self.visit.update(io, self.options.patience, self.application.as_ref())?;
        if self.visit.is_inside()
            && let Some(download) = &mut self.download
            && let Some(want) = download.poll(io, self.visit.round_trip)
        {
            self.visit.ask(io, &Ask::Want(want));
        }
        Ok(())
    }

    /// Returns whether the datagram was for this guest.
    pub fn receive(&mut self, io: &mut Io, datagram: &[u8]) -> Result<bool, JoinError> {
        match self.visit.receive(io, datagram)? {
            Heard::Nothing => return Ok(false),
            Heard::Reply(Reply::Chunk(chunk)) => self.take_chunk(io, &chunk)?,
            Heard::Reply(Reply::Lobby { revision, view }) => self.take_lobby(io, revision, view),
            Heard::Reply(Reply::Start(roster)) if self.application.is_some() => {
                self.start = Some(roster.received_from(self.visit.address));
            }
            Heard::Reply(Reply::Refused(refusal)) => {
                let found = self.application.as_ref().map_or(&[][..], |ours| &ours.found);
                return Err(super::explain(refusal, self.offer.as_ref(), found));
            }
            Heard::Handled | Heard::Reply(_) => {}
        }
        Ok(true)
    }

    fn take_chunk(&mut self, io: &mut Io, chunk: &Chunk) -> Result<(), JoinError> {
        const UNUSABLE: JoinError = JoinError::Unusable("description of the match");
        let Some(download) = &mut self.download else { return Ok(()) };
        let Some(content) = download.accept(chunk).or(Err(UNUSABLE))? else { return Ok(()) };
        self.download = None;
        let mut offer: Offer = wire::parse(&content).ok_or(UNUSABLE)?;
        offer.validate().or(Err(UNUSABLE))?;
        io.emit(Event::Offered(offer.clone()));
        self.offer = Some(offer);
        Ok(())
    }

    fn take_lobby(&mut self, io: &mut Io, revision: u32, mut view: LobbyView) {
        if revision < self.lobby_revision {
            return;
        }
        view.players.truncate(MAX_SEATS);
        view.players.iter_mut().for_each(|entry| entry.name = text::clean_name(&entry.name));
        view.seats = view.seats.min(MAX_SEATS);
        view.you = view.you.filter(|&you| you < view.players.len());
        if revision > self.lobby_revision {
            io.emit(Event::LobbyChanged(view.clone()));
        }
        (self.lobby_revision, self.lobby) = (revision, view);
    }
}
