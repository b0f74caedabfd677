//! The host, gathering players.

use std::net::SocketAddr;
use std::time::Duration;

use crate::error::check_range;
use crate::handshake::server::{Applicant, HandshakeServer, Incoming};
use crate::io::Io;
use crate::key::Key;
use crate::time::millis;
use crate::wire::handshake::{Application, GuestRequest, Refusal, Reply};
use crate::wire::roster::{Member, Roster};
use crate::{Event, HostOptions, LobbyEntry, LobbyView, OptionsError, Profile, Seat, Time};

pub(crate) struct Lobby {
    pub server: HandshakeServer,
    pub view: LobbyView,
    seats: usize,
    auto_start: bool,
    start_requested: bool,
    /// The identities of the guests who have a seat, in the order that they came.
    seated: Vec<Key>,
    /// The seats in the order that they are given out.
    seat_order: Vec<Seat>,
    revision: u32,
    match_key: Key,
}

impl Lobby {
    pub fn new(
        now: Time,
        profile: &Profile,
        mut options: HostOptions,
    ) -> Result<Lobby, OptionsError> {
        options.offer.validate()?;
        let mut seat_order = Vec::from_iter(Seat::all().take(options.offer.rules.capacity.into()));
        let preferred = &options.preferred_seats;
        seat_order.sort_by_key(|seat| preferred.iter().take_while(|&other| other != seat).count());
        let mut lobby = Lobby {
            seat_order,
            server: HandshakeServer::new(now, options.offer, profile),
            view: LobbyView::default(),
            seats: 0,
            auto_start: options.auto_start,
            start_requested: false,
            seated: Vec::new(),
            revision: 0,
            match_key: Key::from_seed(profile.seed).derive(b"match"),
        };
        lobby.set_seats(options.players)?;
        Ok(lobby)
    }

    pub fn set_seats(&mut self, seats: usize) -> Result<(), OptionsError> {
        let capacity = self.server.offer.rules.capacity.into();
        check_range("the number of players", seats, 1 + self.seated.len(), capacity)?;
        self.seats = seats;
        Ok(())
    }

    pub fn request_start(&mut self) {
        self.start_requested = true;
    }

    /// Returns whether the datagram was for this lobby.
    pub fn receive(&mut self, io: &mut Io, from: SocketAddr, datagram: &[u8]) -> bool {
        match self.server.receive(io, from, datagram) {
            Incoming::Ignored => return false,
            Incoming::From(index, GuestRequest::Present { .. }) => self.seat(io, index),
            Incoming::Query(nonce) => {
                let listing =
                    self.server.listing(self.match_key, 1 + self.seated.len(), self.seats);
                self.server.answer_query(io, from, nonce, listing);
            }
            Incoming::Handled | Incoming::From(..) => {}
        }
        true
    }

    /// Returns the roster when the match starts.
    pub fn update(&mut self, io: &mut Io, profile: &Profile) -> Option<Roster> {
        self.server.update(io);
        self.seated.retain(|&identity| find(&self.server, identity).is_some());
        self.refresh_view(io, profile);
        let players = &self.view.players;
        let complete = players.len() == self.seats && players.iter().all(|player| player.ready);
        (self.start_requested || self.auto_start && complete).then(|| self.start(io, profile))
    }

    fn seat(&mut self, io: &mut Io, index: usize) {
        let Some(application) = &self.server.applicants[index].application else { return };
        if application.spectate || self.seated.contains(&application.identity) {
            self.describe_to(io, &self.server.applicants[index]);
        } else if 1 + self.seated.len() < self.seats {
            self.seated.push(application.identity);
        } else {
            self.server.refuse(io, index, Refusal::Full);
        }
    }

    fn guests(&self) -> impl Iterator<Item = (&Applicant, &Application)> {
        self.seated.iter().filter_map(|&identity| find(&self.server, identity))
    }

    fn refresh_view(&mut self, io: &mut Io, profile: &Profile) {
        let entry = |name: &str, colour, ready, ping| LobbyEntry {
            name: name.to_owned(),
            colour,
            ready,
            ping,
        };
        let host = entry(&profile.name, profile.colour, profile.ready, Duration::ZERO);
        let guests = self.guests().map(|(_, guest)| {
            entry(&guest.name, guest.colour, guest.ready, millis(guest.ping_ms.into()))
        });
        let players = std::iter::once(host).chain(guests).collect();
        let view = LobbyView { players, seats: self.seats, you: Some(0) };
        let changed = without_pings(&view) != without_pings(&self.view);
        self.view = view;
        if changed {
            self.revision += 1;
            io.emit(Event::LobbyChanged(self.view.clone()));
            self.guests().for_each(|(applicant, _)| self.describe_to(io, applicant));
        }
    }

    fn describe_to(&self, io: &mut Io, applicant: &Applicant) {
        let you =
            self.guests().position(|(guest, _)| guest.cookie == applicant.cookie).map(|at| at + 1);
        let view = LobbyView { you, ..self.view.clone() };
        applicant.reply(io, &Reply::Lobby { revision: self.revision, view });
    }

    fn start(&self, io: &mut Io, profile: &Profile) -> Roster {
        let guests = self.guests().map(|(applicant, guest)| guest.member(applicant.address));
        let members = std::iter::once(Member::local(profile)).chain(guests);
        let roster = Roster::new(self.match_key, self.seat_order.iter().copied().zip(members));
        let start = Reply::Start(Box::new(roster.clone()));
        self.guests().for_each(|(applicant, _)| applicant.reply(io, &start));
        roster
    }
}

fn find(server: &HandshakeServer, identity: Key) -> Option<(&Applicant, &Application)> {
    server.applicants.iter().find_map(|applicant| {
        Some((
            applicant,
            applicant.application.as_ref().filter(|guest| guest.identity == identity)?,
        ))
    })
}

fn without_pings(view: &LobbyView) -> (usize, Vec<(&str, u8, bool)>) {
    (view.seats, view.players.iter().map(|p| (p.name.as_str(), p.colour, p.ready)).collect())
}
