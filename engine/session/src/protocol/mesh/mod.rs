//! ticlock's own protocol.

mod desync;
mod fetch;

use std::collections::VecDeque;
use std::net::SocketAddr;

use anyhow::Result;
use ticlock_net::{
    Datagram, Ending, Event as NetEvent, JoinOptions, LobbyView, Peer, PlayerInfo, Presence,
    Profile, Seat, Stats, SyncMode, Time,
};
use ticlock_netplay::NetCommand;
use ticlock_wad_tools::MapName;

use super::Protocol;
use crate::event::Event;
use crate::hosting::Hosting;
use crate::local_game::LocalGame;
use crate::observer::Observer;
use crate::plan::GuestFiles;
use desync::Desyncs;
use fetch::JoinState;

pub struct Mesh {
    peer: Peer<NetCommand>,
    observer: Option<Box<dyn Observer>>,
    is_host: bool,
    joining: JoinState,
    desyncs: Desyncs,
    /// The latest that it had.
    seat: Option<Seat>,
    /// The last that the user was told is that it is reconnecting.
    is_lost: bool,
    listed_map: Option<MapName>,
    news: VecDeque<Event>,
    ending: Ending,
}

impl Mesh {
    pub fn host(
        hosting: Hosting,
        profile: Profile,
        observer: Option<Box<dyn Observer>>,
        game: &mut LocalGame,
    ) -> Result<Self> {
        let mut peer = Peer::host(Time::ZERO, profile, hosting.options()?)?;
        fetch::share(&hosting.files, &mut peer)?;
        game.load(hosting.files, hosting.setup)?;
        Ok(Self { is_host: true, ..Self::new(peer, observer) })
    }

    pub fn join(
        options: JoinOptions,
        files: GuestFiles,
        profile: Profile,
        observer: Option<Box<dyn Observer>>,
    ) -> Self {
        let peer = Peer::join(Time::ZERO, profile, options);
        Self { joining: JoinState::AwaitingOffer(files), ..Self::new(peer, observer) }
    }

    fn new(mut peer: Peer<NetCommand>, observer: Option<Box<dyn Observer>>) -> Self {
        peer.set_tracing(observer.is_some());
        Self {
            peer,
            observer,
            is_host: false,
            joining: JoinState::Done,
            desyncs: Desyncs::default(),
            seat: None,
            is_lost: false,
            listed_map: None,
            news: VecDeque::new(),
            ending: Ending::Left,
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
            NetEvent::Offered(offer) => {
                handled = joining.offered(&offer, peer, game, &mut warnings)
            }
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
            NetEvent::Chat { seat, name, text } => news.push_back(Event::Chat { seat, name, text }),
            NetEvent::Desync(desync) => news.push_back(desyncs.detected(desync, game)),
            NetEvent::StatesSwapped(swap) => news.extend(desyncs.report(&swap, self.seat, game)),
            NetEvent::Repaired { tic, from } => news.push_back(desyncs.repaired(tic, from, game)),
            NetEvent::Ended(ending) => {
                if ending == Ending::Abandoned {
                    news.push_back(Event::Notice("Every player has left.".into()));
                }
                self.ending = ending;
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
        self.is_host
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

    fn stats(&self) -> &Stats {
        self.peer.stats()
    }

    fn finish_observer(&mut self) -> Result<()> {
        self.observer.take().map_or(Ok(()), Observer::finish)
    }

    fn finish(&mut self) -> Result<Ending> {
        Ok(self.ending.clone())
    }
}
