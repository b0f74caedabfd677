//! The host, gathering players.

use std::net::SocketAddr;
use std::time::Duration;

use crate::address::may_be_same_machine;
use crate::error::check_range;
use crate::handshake::server::{Applicant, HandshakeServer, Incoming};
use crate::io::Io;
use crate::key::Key;
use crate::time::millis;
use crate::wire::handshake::{Application, GuestRequest, Refusal, Reply, Wish};
use crate::wire::roster::{Cut, Member, NOWHERE, Roster, StandIn};
use crate::{
    Departure, Event, HostOptions, Listing, LobbyEntry, LobbyView, OptionsError, Profile,
    SavedSeat, Seat, Tic, Time, text,
};

/// A guest says that it is present ten times a second. One who is silent for this long may be dead.
const SILENCE: Duration = millis(600);

pub(crate) struct Lobby {
    pub server: HandshakeServer,
    pub view: LobbyView,
    seats: usize,
    plays: bool,
    auto_start: bool,
    start_requested: bool,
    /// The identities of the guests who have a seat, in the order that they came.
    seated: Vec<Key>,
    /// The seats in the order that they are given out.
    seat_order: Vec<Seat>,
    saved_seats: Vec<SavedSeat>,
    revision: u32,
    /// Empty until the start.
    roster: Roster,
}

impl Lobby {
    pub fn new(
        now: Time,
        profile: &Profile,
        mut options: HostOptions,
    ) -> Result<Lobby, OptionsError> {
        options.offer.validate()?;
        options.offer.id = Key::from_seed(profile.seed).derive(b"offer");
        let mut seat_order = Vec::from_iter(Seat::all().take(options.offer.rules.capacity.into()));
        let preferred = &options.preferred_seats;
        seat_order.sort_by_key(|seat| preferred.iter().take_while(|&other| other != seat).count());
        let mut lobby = Lobby {
            seat_order,
            saved_seats: Vec::new(),
            server: HandshakeServer::new(now, options.offer, profile),
            view: LobbyView::default(),
            seats: 0,
            plays: options.plays,
            auto_start: options.auto_start,
            start_requested: false,
            seated: Vec::new(),
            revision: 0,
            roster: Roster::new(Key::from_seed(profile.seed).derive(b"match")),
        };
        lobby.set_seats(options.players)?;
        lobby.set_saved_seats(options.saved_seats);
        Ok(lobby)
    }

    pub fn set_seats(&mut self, seats: usize) -> Result<(), OptionsError> {
        let capacity = self.server.offer.rules.capacity.into();
        check_range("the number of players", seats, self.taken().max(1), capacity)?;
        self.seats = seats;
        Ok(())
    }

    fn taken(&self) -> usize {
        usize::from(self.plays) + self.seated.len()
    }

    pub fn set_saved_seats(&mut self, mut saved: Vec<SavedSeat>) {
        let place = |saved: &SavedSeat| self.seat_order.iter().position(|&it| it == saved.seat);
        saved.retain(|saved| place(saved).is_some());
        // Two programs with one key and name can both claim two seats.
        saved.sort_by_key(place);
        self.saved_seats = saved;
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
                let (players, seats) = (self.taken() as u8, self.seats as u8);
                let listing = Listing { players, seats, ..self.server.listing() };
                self.server.answer_query(io, from, nonce, listing);
            }
            Incoming::Handled | Incoming::Check(_) | Incoming::From(..) => {}
        }
        true
    }

    /// Returns the roster when the match starts.
    pub fn update(&mut self, io: &mut Io, profile: &Profile) -> Option<Roster> {
        self.server.update(io);
        self.seated.retain(|&identity| find(&self.server, identity).is_some());
        self.refresh_view(io, profile);
        let players = &self.view.players;
        let complete = players.len() == self.seats
            && players.iter().all(|player| player.ready)
            && self.guests().all(|(applicant, _)| io.since(applicant.heard_at) < SILENCE);
        (self.start_requested && !players.is_empty() || self.auto_start && complete)
            .then(|| self.start(io, profile))
    }

    fn seat(&mut self, io: &mut Io, index: usize) {
        let applicant = &self.server.applicants[index];
        let Some(application) = &applicant.application else { return };
        if application.wish == Wish::Watch {
            self.seated.retain(|&identity| identity != application.identity);
        }
        if application.wish == Wish::Watch || self.seated.contains(&application.identity) {
            return self.describe_to(io, applicant);
        }
        // The same person is either here twice, which shows when the first is heard again, or has
        // restarted and takes their old place.
        let maybe_dead = self.guests().enumerate().find(|(_, (old, theirs))| {
            theirs.claim == application.claim
                && may_be_same_machine(applicant.address, old.address)
                && old.heard_at <= applicant.since + SILENCE / 4
        });
        let maybe_dead = maybe_dead.map(|(place, (old, _))| (place, io.since(old.heard_at)));
        match maybe_dead {
            Some((place, silence)) if silence >= SILENCE => {
                self.seated[place] = application.identity
            }
            Some(_) => {}
            None if self.taken() < self.seats => self.seated.push(application.identity),
            None if application.wish == Wish::PlayOrWait => self.describe_to(io, applicant),
            None => self.server.refuse(io, index, Refusal::Full),
        }
    }

    fn guests(&self) -> impl Iterator<Item = (&Applicant, &Application)> {
        self.seated.iter().filter_map(|&identity| find(&self.server, identity))
    }

    fn refresh_view(&mut self, io: &mut Io, profile: &Profile) {
        let Profile { colour, ready, .. } = *profile;
        let mut players =
            vec![LobbyEntry { name: profile.name.clone(), colour, ready, ping: Duration::ZERO }];
        players.truncate(self.plays.into());
        for (_, &Application { ref name, colour, ready, ping_ms, .. }) in self.guests() {
            let taken = Vec::from_iter(players.iter().map(|player| player.name.as_str()));
            let name = text::distinct_name(name, &taken);
            players.push(LobbyEntry { name, colour, ready, ping: millis(ping_ms.into()) });
        }
        let view = LobbyView { players, seats: self.seats, you: self.plays.then_some(0) };
        let changed = without_pings(&view) != without_pings(&self.view);
        self.view = view;
        if changed {
            self.revision += 1;
            io.emit(Event::LobbyChanged(self.view.clone()));
            let listening = self.server.applicants.iter().filter(|it| it.application.is_some());
            listening.for_each(|applicant| self.describe_to(io, applicant));
        }
    }

    fn describe_to(&self, io: &mut Io, applicant: &Applicant) {
        let place = self.guests().position(|(guest, _)| guest.cookie == applicant.cookie);
        let view =
            LobbyView { you: place.map(|at| at + usize::from(self.plays)), ..self.view.clone() };
        applicant.reply(io, &Reply::Lobby { revision: self.revision, view });
    }

    fn start(&self, io: &mut Io, profile: &Profile) -> Roster {
        let own_address = profile.private_address().unwrap_or(NOWHERE);
        let host = Application::new(profile, Wish::Play, &self.server.offer).member(own_address);
        let guests = self.guests().map(|(applicant, guest)| guest.member(applicant.address));
        let roster = self
            .seat_founders(Vec::from_iter(self.plays.then_some(host).into_iter().chain(guests)));
        let start = Reply::Start(Box::new(roster.clone()));
        self.guests().for_each(|(applicant, _)| applicant.reply(io, &start));
        roster
    }

    /// Those whom a saved game knows get their own seats, and the rest the next in order.
    fn seat_founders(&self, founders: Vec<Member>) -> Roster {
        let mut roster = self.roster.clone();
        for saved in &self.saved_seats {
            roster.members[saved.seat] = Some(placeholder(saved));
        }
        let is_open = |roster: &Roster, seat: Seat| roster.player(seat).is_none();
        let named = founders.into_iter().zip(&self.view.players);
        let mut strangers = Vec::new();
        for (mut founder, entry) in named {
            let own = self.saved_seats.iter().find(|saved| {
                is_open(&roster, saved.seat) && placeholder(saved).is_claimed_by(&founder)
            });
            founder.name.clone_from(&entry.name);
            let Some(saved) = own else {
                strangers.push(founder);
                continue;
            };
            if !saved.has_body {
                founder.stand_in.entry = Some((Tic(0), true));
                founder.first = Tic(self.server.offer.rules.tics_per_command());
            }
            roster.members[saved.seat] = Some(founder);
        }
        let open = Vec::from_iter(self.seat_order.iter().filter(|&&seat| is_open(&roster, seat)));
        open.into_iter().zip(strangers).for_each(|(&seat, it)| roster.members[seat] = Some(it));
        roster
    }
}

/// Holds a saved seat for its player, who may come late.
fn placeholder(saved: &SavedSeat) -> Member {
    Member {
        identity: Key::PUBLIC,
        key: Key::PUBLIC,
        player: saved.player,
        machine: Key::PUBLIC,
        is_bot: false,
        name: text::clean_name(&saved.name),
        colour: 0,
        address: NOWHERE,
        first: Tic(0),
        left: Some(Cut { tic: Tic(0), why: Departure::Quit }),
        stand_in: StandIn::default(),
        returning: false,
    }
}

fn find(server: &HandshakeServer, identity: Key) -> Option<(&Applicant, &Application)> {
    server.applicants.iter().find_map(|applicant| {
        Some((applicant, applicant.application.as_ref().filter(|it| it.identity == identity)?))
    })
}

fn without_pings(view: &LobbyView) -> (usize, Vec<(&str, u8, bool)>) {
    (view.seats, view.players.iter().map(|p| (p.name.as_str(), p.colour, p.ready)).collect())
}
