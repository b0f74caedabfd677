//! A guest, from its connect request until play begins.

use std::collections::VecDeque;

use crate::handshake::client::{HandshakeClient, Heard};
use crate::handshake::server::HandshakeServer;
use crate::io::Io;
use crate::transfer::Download;
use crate::wire;
use crate::wire::handshake::{Application, GuestRequest, Reply, Wish};
use crate::wire::roster::Roster;
use crate::wire::transfer::{Blob, Chunk};
use crate::{
    Command, Event, FileInfo, JoinError, JoinOptions, LobbyView, MAX_SEATS, Offer, Profile, Sha1,
    Time, text,
};

pub(crate) struct Guest {
    pub client: HandshakeClient,
    /// It holds the offer once that has come, and serves nobody until play begins.
    pub server: Option<HandshakeServer>,
    pub application: Option<Application>,
    pub lobby: LobbyView,
    pub entrance: Option<Entrance>,
    pub wish: Wish,
    options: JoinOptions,
    /// Only the first is under way.
    downloads: VecDeque<Download>,
    lobby_revision: u32,
}

/// How a guest goes on once the match has started.
pub(crate) enum Entrance {
    Play(Box<Roster>),
    Follow,
}

impl Guest {
    pub fn new(now: Time, profile: &Profile, options: JoinOptions) -> Guest {
        Guest {
            client: HandshakeClient::new(now, options.address, profile),
            server: None,
            application: None,
            lobby: LobbyView::default(),
            entrance: None,
            wish: match options {
                JoinOptions { spectate: true, .. } => Wish::Watch,
                JoinOptions { wait_for_seat: true, .. } => Wish::PlayOrWait,
                _ => Wish::Play,
            },
            options,
            downloads: VecDeque::from([Download::new(Blob::Offer, Offer::MAX_BYTES)]),
            lobby_revision: 0,
        }
    }

    pub fn offer(&self) -> Option<&Offer> {
        Some(&self.server.as_ref()?.offer)
    }

    pub fn answer(&mut self, profile: &Profile, found: &[Option<Sha1>]) {
        let Some(offer) = self.offer() else { return };
        let found = found.iter().copied().take(offer.files.len()).collect();
        let revision = self.application.as_ref().map_or(0, |old| old.revision + 1);
        self.application =
            Some(Application { revision, found, ..Application::new(profile, self.wish, offer) });
        self.client.hurry();
    }

    pub fn profile_changed(&mut self, profile: &Profile) {
        if let Some(found) = self.application.as_ref().map(|old| old.found.clone()) {
            self.answer(profile, &found);
        }
    }

    pub fn fetch(&mut self, index: usize) -> Result<(), JoinError> {
        let blob = Blob::File(u8::try_from(index).unwrap_or(u8::MAX));
        let Some(file) = self.file(blob) else { return Ok(()) };
        if !file.may_be_fetched() {
            return Err(JoinError::NotShared(file.clone()));
        }
        if self.downloads.iter().all(|download| download.blob != blob) {
            self.downloads.push_back(Download::new(blob, file.size as usize));
        }
        Ok(())
    }

    fn file(&self, blob: Blob) -> Option<&FileInfo> {
        let Blob::File(index) = blob else { return None };
        self.offer()?.files.get(usize::from(index))
    }

    pub fn update(&mut self, io: &mut Io) -> Result<(), JoinError> {
        self.client.check_patience(io, self.options.patience)?;
        self.client.renew_if_forgotten(io);
        self.client.keep_alive(io, self.application.as_ref());
        if self.client.is_connected()
            && let Some(download) = self.downloads.front_mut()
        {
            for want in download.poll(io, self.client.round_trip) {
                self.client.send(io, &GuestRequest::Want(want));
            }
        }
        Ok(())
    }

    /// Returns whether the datagram was for this guest.
    pub fn receive<C: Command>(
        &mut self,
        io: &mut Io,
        profile: &Profile,
        datagram: &[u8],
    ) -> Result<bool, JoinError> {
        match self.client.receive(io, datagram)? {
            Heard::Nothing => return Ok(false),
            Heard::Reply(Reply::Chunk(chunk)) => self.take_chunk::<C>(io, profile, &chunk)?,
            Heard::Reply(Reply::Lobby { revision, view }) => self.take_lobby(io, revision, view),
            Heard::Reply(Reply::Start(roster)) if self.application.is_some() => {
                self.entrance =
                    Some(Entrance::Play(Box::new(roster.received_from(self.client.address))));
            }
            Heard::Reply(Reply::Running) if self.application.is_some() => {
                self.entrance.get_or_insert(Entrance::Follow);
            }
            Heard::Reply(Reply::Unavailable(blob)) => {
                if let Some(file) = self.file(blob) {
                    return Err(JoinError::NotShared(file.clone()));
                }
            }
            Heard::Reply(Reply::Refused(refusal)) => {
                let found = self.application.as_ref().map_or(&[][..], |ours| &ours.found);
                return Err(refusal.explain(self.offer(), found));
            }
            Heard::Handled | Heard::Reply(_) => {}
        }
        Ok(true)
    }

    fn take_chunk<C: Command>(
        &mut self,
        io: &mut Io,
        profile: &Profile,
        chunk: &Chunk,
    ) -> Result<(), JoinError> {
        let Some(download) = self.downloads.front_mut() else { return Ok(()) };
        let (blob, before) = (download.blob, download.bytes_received() as u64);
        let content = download.accept(io.now, chunk).or(Err(JoinError::Unusable("download")))?;
        let received = download.bytes_received() as u64;
        if content.is_some() {
            self.downloads.pop_front();
        }
        let (Blob::File(index), Some(file)) = (blob, self.file(blob)) else {
            return content.map_or(Ok(()), |content| self.take_offer::<C>(io, profile, &content));
        };
        let (index, total) = (usize::from(index), file.size);
        let percent = |bytes: u64| bytes * 100 / total.max(1);
        if percent(received) > percent(before) {
            io.emit(Event::FileProgress { file: index, received: received.min(total), total });
        }
        if let Some(content) = content {
            if Sha1::of(&content) != file.sha1 {
                return Err(JoinError::Unusable("copy of a file"));
            }
            io.emit(Event::FileFetched { file: index, content });
        }
        Ok(())
    }

    fn take_offer<C: Command>(
        &mut self,
        io: &mut Io,
        profile: &Profile,
        content: &[u8],
    ) -> Result<(), JoinError> {
        const UNUSABLE: JoinError = JoinError::Unusable("description of the match");
        let mut offer: Offer = wire::parse(content).ok_or(UNUSABLE)?;
        offer.validate().and(offer.rules.check_command::<C>()).or(Err(UNUSABLE))?;
        io.emit(Event::Offered(offer.clone()));
        self.server = Some(HandshakeServer::new(io.now, offer, profile));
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
