//! ticlock's own protocol.

mod desync;
mod fetch;

use std::collections::VecDeque;
use std::net::SocketAddr;

use anyhow::Result;
use ticlock_files::{GameFiles, Warning};
use ticlock_net::transport::{Entry, Transport};
use ticlock_net::{
    Datagram, Ending, Event as NetEvent, FileInfo, HostOptions, JoinOptions, LobbyView, Offer,
    Peer, PlayerInfo, Presence, Profile, Seat, Stats, SyncMode, Time,
};
use ticlock_netplay::{MatchSetup, NetCommand};
use ticlock_wad_tools::MapName;

use super::Protocol;
use crate::event::Event;
use crate::local_game::LocalGame;
use crate::observer::Observer;
use crate::plan::GuestFiles;
use crate::room::state::MatchId;
use crate::room::wire::Ticket;
use desync::Desyncs;
use fetch::JoinState;

pub struct Mesh {
    peer: Peer<NetCommand>,
    observer: Option<Box<dyn Observer>>,
    expected: Option<MatchId>,
    loaded: Option<GameFiles>,
    ticket: Option<Ticket>,
    joining: JoinState,
    desyncs: Desyncs,
    /// The latest that it had.
    seat: Option<Seat>,
    /// The last that the user was told is that it is reconnecting.
    is_lost: bool,
    listed_map: Option<MapName>,
    news: VecDeque<Event>,
    ending: Option<Ending>,
}

impl Mesh {
    pub fn host(
        now: Time,
        options: HostOptions,
        files: &GameFiles,
        profile: Profile,
        observer: Option<Box<dyn Observer>>,
    ) -> Result<Self> {
        let mut peer = Peer::host(now, profile, options)?;
        fetch::share(files, &mut peer)?;
        Ok(Self::new(peer, observer))
    }

    pub fn join(
        now: Time,
        options: JoinOptions,
        files: GuestFiles,
        profile: Profile,
        observer: Option<Box<dyn Observer>>,
    ) -> Self {
        let peer = Peer::join(now, profile, options);
        Self { joining: JoinState::AwaitingOffer(files), ..Self::new(peer, observer) }
    }

    /// It will join no match but `id`, and use `loaded` if they are that match's files.
    pub fn expect(&mut self, id: Option<MatchId>, loaded: Option<GameFiles>) {
        (self.expected, self.loaded) = (id, loaded);
    }

    pub fn inherit_observer(&mut self, from: &mut Self) {
        self.observer = from.observer.take();
        self.peer.set_tracing(self.observer.is_some());
    }

    pub fn peer(&mut self) -> &mut Peer<NetCommand> {
        &mut self.peer
    }

    /// What the offer says of the match's room, once.
    pub fn take_ticket(&mut self) -> Option<Ticket> {
        self.ticket.take()
    }

    pub fn last_seat(&self) -> Option<Seat> {
        self.seat
    }

    pub fn has_more_to_show(&self) -> bool {
        self.peer.has_more_to_show()
    }

    pub fn is_in_lobby(&self) -> bool {
        self.peer.lobby().is_some_and(|lobby| lobby.seats > 0)
    }

    /// Whether it has ended, and told of that.
    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    pub fn ending(&self) -> Ending {
        self.ending.clone().unwrap_or(Ending::Left)
    }

    fn offered(
        &mut self,
        offer: &Offer,
        game: &mut LocalGame,
        warnings: &mut Vec<Warning>,
    ) -> Result<()> {
        self.ticket = Ticket::of(offer);
        match (&self.ticket, self.expected) {
            (ticket, Some(id)) if ticket.as_ref().is_none_or(|ticket| ticket.id != id) => {
                self.peer.leave();
                return Ok(());
            }
            (Some(Ticket { has_queue: true, .. }), None) if self.joining.finds_files() => {
                self.peer.set_spectating(true)
            }
            _ => {}
        }
        let setup = MatchSetup::from_bytes(&offer.settings)?;
        let hashes = |files: &[FileInfo]| Vec::from_iter(files.iter().map(|file| file.sha1));
        let fits = |files: &GameFiles| {
            files.patching == crate::hosting::patching(&setup)
                && files.version.is_vanilla() == setup.settings.version.is_vanilla()
                && files.offered().is_ok_and(|it| hashes(&it) == hashes(&offer.files))
        };
        if let Some(files) = self.loaded.take().filter(fits) {
            self.joining = JoinState::AwaitingOffer(GuestFiles::Shared(files));
        }
        self.joining.offered(offer, &mut self.peer, game, warnings)
    }

    fn new(mut peer: Peer<NetCommand>, observer: Option<Box<dyn Observer>>) -> Self {
        peer.set_tracing(observer.is_some());
        Self {
            peer,
            observer,
            expected: None,
            loaded: None,
            ticket: None,
            joining: JoinState::Done,
            desyncs: Desyncs::default(),
            seat: None,
            is_lost: false,
            listed_map: None,
            news: VecDeque::new(),
            ending: None,
        }
    }

    fn observe(&mut self, tell: impl FnOnce(&mut dyn Observer, &mut Peer<NetCommand>)) {
        if let Some(observer) = &mut self.observer {
            tell(observer.as_mut(), &mut self.peer);
        }
    }

    fn handle(&mut self, event: NetEvent, game: &mut LocalGame) -> Result<()> {
        let Self { peer, joining, desyncs, news, .. } = self;
        let (mut warnings, mut handled) = (Vec::new(), Ok(()));
        match event {
            NetEvent::Offered(offer) => handled = self.offered(&offer, game, &mut warnings),
            NetEvent::FileFetched { file, content } => {
                handled = joining.fetched((file, content), peer, game, &mut warnings);
            }
            NetEvent::FileProgress { file, received, total } => {
                let name = peer.offer().map(|offer| offer.files[file].name.clone());
                news.push_back(Event::Fetching { name: name.unwrap_or_default(), received, total });
            }
            NetEvent::LobbyChanged(lobby) => news.push_back(Event::LobbyChanged(lobby)),
            NetEvent::TurnedAway { address, reason } => {
                news.push_back(Event::TurnedAway { address, reason });
            }
            NetEvent::Started { seat, players } => {
                news.push_back(Event::Started { seat, players });
                peer.former_players().iter().for_each(|player| game.note_name(player));
                if let Some(loaded) = game.loaded() {
                    self.observe(|observer, _| observer.loaded(&loaded.files.content));
                }
            }
            NetEvent::Overruled { since, until } => news.extend(game.keep_branch(since, until)),
            NetEvent::PresenceChanged(presence) => {
                // Taking a seat is news of its own.
                let was_lost =
                    std::mem::replace(&mut self.is_lost, presence == Presence::Reconnecting);
                if presence != Presence::Playing || was_lost {
                    news.push_back(Event::Presence(presence));
                }
            }
            NetEvent::Away { name, .. } => news.push_back(Event::Away { name }),
            NetEvent::Seated { seat, .. } => {
                self.is_lost = false;
                news.push_back(Event::Seated(seat));
            }
            NetEvent::Joined { player, returning, .. } => {
                news.push_back(Event::Joined { player, returning });
            }
            NetEvent::Left { name, why, .. } => news.push_back(Event::Left { name, why }),
            NetEvent::Chat { seat, name, text } => {
                news.push_back(Event::Chat { seat: Some(seat), name, text, is_to_team: false });
            }
            NetEvent::Desync(desync) => news.push_back(desyncs.detected(desync, game)),
            NetEvent::StatesSwapped(swap) => news.extend(desyncs.report(&swap, self.seat, game)),
            NetEvent::Repaired { tic, from } => news.push_back(desyncs.repaired(tic, from, game)),
            NetEvent::Ended(ending) => {
                if ending == Ending::Abandoned {
                    news.push_back(Event::Notice("Every player has left.".into()));
                }
                self.ending = Some(ending);
            }
            _ => {}
        }
        self.news.extend(warnings.into_iter().map(Event::Warning));
        handled
    }
}

impl Protocol for Mesh {
    fn receive(&mut self, now: Time, from: SocketAddr, bytes: &[u8]) {
        let ignored = self.peer.stats().datagrams_ignored;
        self.peer.receive(now, from, bytes);
        self.observe(|observer, peer| {
            if peer.stats().datagrams_ignored == ignored {
                observer.received(now, peer, bytes);
            }
            observer.worked(peer);
        });
    }

    fn enter_by(&mut self, now: Time, entry: Entry) {
        self.peer.enter_by(now, entry);
    }

    fn drive(&mut self, now: Time, game: &mut LocalGame) {
        while let Some(request) = self.peer.next_request(now) {
            let Some(game) = game.game() else { break };
            self.peer.serve(request, game);
            self.observe(|observer, peer| observer.worked(peer));
        }
        self.observe(|observer, peer| observer.worked(peer));
        self.seat = self.peer.seat().or(self.seat);
        let map = game.game().map(|game| game.confirmed().state().level.map);
        if let Some(map) = map.filter(|&map| self.listed_map.replace(map) != Some(map)) {
            self.peer.set_map(&map.to_string());
        }
    }

    fn next_event(&mut self, now: Time, game: &mut LocalGame) -> Result<Option<Event>> {
        while self.news.is_empty()
            && let Some(event) = self.peer.next_event()
        {
            self.observe(|observer, peer| observer.event(now, peer, &event));
            self.handle(event, game)?;
        }
        Ok(self.news.pop_front())
    }

    fn next_datagram(&mut self, now: Time) -> Option<Datagram> {
        let datagram = self.peer.next_datagram()?;
        self.observe(|observer, peer| observer.sent(now, peer, &datagram.bytes));
        Some(datagram)
    }

    fn wake_at(&self) -> Option<Time> {
        self.peer.wake_at()
    }

    fn say(&mut self, text: &str) {
        self.peer.say(text);
    }

    fn set_ready(&mut self, ready: bool) {
        self.peer.set_ready(ready);
    }

    fn set_colour(&mut self, colour: u8) {
        self.peer.set_colour(colour);
    }

    fn start(&mut self) {
        self.peer.start();
    }

    fn leave(&mut self) {
        self.peer.leave();
    }

    fn leads(&self) -> bool {
        false
    }

    fn sync_name(&self) -> &'static str {
        match self.peer.offer().map(|offer| offer.rules.sync) {
            Some(SyncMode::Classic(_)) => "classic",
            Some(SyncMode::Rollback(_)) => "rollback",
            _ => "lockstep",
        }
    }

    fn lobby(&self) -> Option<LobbyView> {
        self.peer.lobby().cloned()
    }

    fn seat(&self) -> Option<Seat> {
        self.peer.seat()
    }

    fn presence(&self) -> Option<Presence> {
        self.peer.presence()
    }

    fn players(&self) -> Vec<PlayerInfo> {
        self.peer.players()
    }

    fn mark_relays(&self, transport: &Transport, players: &mut [PlayerInfo]) {
        self.peer.mark_relays(transport, players);
    }

    fn stats(&self) -> &Stats {
        self.peer.stats()
    }

    fn finish_observer(&mut self) -> Result<()> {
        self.observer.take().map_or(Ok(()), Observer::finish)
    }

    fn finish(&mut self) -> Result<Ending> {
        Ok(self.ending())
    }
}
