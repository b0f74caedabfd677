//! Who sits where. Every player holds the same roster, and only a vote changes it.

use std::net::{Ipv4Addr, SocketAddr};

use serde::{Deserialize, Serialize};

use crate::wire::Key;
use crate::wire::door::Application;
use crate::{MAX_SEATS, PlayerInfo, Profile, Seat, Seats, Tic, text};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Roster {
    pub key: Key,
    /// The number of votes carried so far.
    pub epoch: u32,
    /// Those who left stay listed until somebody takes their seat.
    pub members: [Option<Member>; MAX_SEATS],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Member {
    pub identity: Key,
    /// New for each stay in a seat, so that packets from an earlier stay fail their CRC.
    pub key: Key,
    pub name: String,
    pub colour: u8,
    /// As this peer would reach it. It is the one field on which rosters may differ.
    pub address: SocketAddr,
    pub first: Tic,
    pub left: Option<Tic>,
}

impl Member {
    /// The local player, who cannot know its own address.
    pub fn local(profile: &Profile) -> Member {
        let nowhere = (Ipv4Addr::UNSPECIFIED, 0).into();
        Member::new(profile.identity(), &profile.name, profile.colour, nowhere)
    }

    pub fn applying(application: &Application, address: SocketAddr) -> Member {
        Member::new(application.identity, &application.name, application.colour, address)
    }

    fn new(identity: Key, name: &str, colour: u8, address: SocketAddr) -> Member {
        Member {
            identity,
            key: identity,
            name: name.to_owned(),
            colour,
            address,
            first: Tic(0),
            left: None,
        }
    }

    pub fn describe(&self, seat: Seat) -> PlayerInfo {
        PlayerInfo { seat, name: self.name.clone(), colour: self.colour, ping: None, relay: None }
    }

    /// Translates from the point of view of `sender`. Port 0 stands for the sender itself, and a
    /// loopback address for something on the sender's machine.
    pub fn adopt_from(&mut self, sender: SocketAddr) {
        self.name = text::clean_name(&self.name);
        let is_local = |address: SocketAddr| address.ip().to_canonical().is_loopback();
        let port = self.address.port();
        if port == 0 {
            self.address = sender;
        } else if is_local(self.address) && !is_local(sender) {
            self.address = sender;
            self.address.set_port(port);
        } else if let (SocketAddr::V6(address), SocketAddr::V6(sender)) =
            (&mut self.address, sender)
        {
            address.set_scope_id(sender.scope_id());
        }
    }
}

impl Roster {
    pub fn new(key: Key, mut members: impl Iterator<Item = Member>) -> Roster {
        Roster { key, epoch: 0, members: std::array::from_fn(|_| members.next()) }
    }

    pub fn received_from(mut self, sender: SocketAddr) -> Roster {
        self.members.iter_mut().flatten().for_each(|member| member.adopt_from(sender));
        self
    }

    /// The roster as seat `me` passes it on.
    pub fn told_by(&self, me: Seat) -> Roster {
        let mut roster = self.clone();
        if let Some(member) = &mut roster.members[me] {
            member.address.set_port(0);
        }
        roster
    }

    pub fn player(&self, seat: Seat) -> Option<&Member> {
        self.members[seat].as_ref().filter(|member| member.left.is_none())
    }

    pub fn players(&self) -> Seats {
        Seat::all().filter(|&seat| self.player(seat).is_some()).collect()
    }

    pub fn seat_of(&self, identity: Key) -> Option<Seat> {
        Seat::all()
            .find(|&seat| self.player(seat).is_some_and(|player| player.identity == identity))
    }

    pub fn describe(&self) -> Vec<PlayerInfo> {
        Seat::all().filter_map(|seat| Some(self.player(seat)?.describe(seat))).collect()
    }

    /// No seat is given up after this tic.
    pub fn last_departure(&self) -> Tic {
        self.members.iter().flatten().filter_map(|member| member.left).max().unwrap_or_default()
    }

    /// The seat for a latecomer: its own if it had one, else one never used, else any empty one.
    pub fn seat_for(&self, newcomer: &Member, capacity: u8) -> Option<Seat> {
        let empty = Seat::all().take(capacity.into()).filter(|&seat| self.player(seat).is_none());
        empty.min_by_key(|&seat| match &self.members[seat] {
            Some(former) if former.identity == newcomer.identity => 0,
            Some(former) if former.name == newcomer.name => 1,
            None => 2,
            Some(_) => 3,
        })
    }

    /// What seals a packet between two seats.
    pub fn keys(&self, from: Seat, to: Seat) -> Option<[Key; 3]> {
        Some([self.key, self.members[from].as_ref()?.key, self.members[to].as_ref()?.key])
    }
}
