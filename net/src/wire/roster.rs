//! Who sits where. Every player holds the same roster, and only a vote changes it.

use std::net::{Ipv4Addr, SocketAddr};

use serde::{Deserialize, Serialize};

use crate::key::Key;
use crate::{Departure, Event, MAX_SEATS, PlayerInfo, Profile, Seat, Seats, Tic, text};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Roster {
    pub key: Key,
    /// The number of votes carried so far.
    pub epoch: u32,
    /// The latest cut of all, kept when its seat is taken again.
    pub last_departure: Tic,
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
    pub left: Option<Cut>,
    /// It had this seat before.
    pub returning: bool,
}

/// The end of a stay in a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cut {
    /// The first tic without the player.
    pub tic: Tic,
    pub why: Departure,
}

impl Member {
    /// The local player, who cannot know its own address.
    pub fn local(profile: &Profile) -> Member {
        let nowhere = (Ipv4Addr::UNSPECIFIED, 0).into();
        Member::new(profile.identity(), &profile.name, profile.colour, nowhere)
    }

    pub fn new(identity: Key, name: &str, colour: u8, address: SocketAddr) -> Member {
        Member {
            identity,
            key: identity,
            name: name.to_owned(),
            colour,
            address,
            first: Tic(0),
            left: None,
            returning: false,
        }
    }

    pub fn describe(&self, seat: Seat) -> PlayerInfo {
        PlayerInfo { seat, name: self.name.clone(), colour: self.colour, ping: None, relay: None }
    }

    pub fn joined(&self, seat: Seat) -> Event {
        Event::Joined { player: self.describe(seat), tic: self.first, returning: self.returning }
    }

    pub fn departed(&self, seat: Seat, cut: Cut) -> Event {
        Event::Left { seat, name: self.name.clone(), tic: cut.tic, why: cut.why }
    }

    /// Makes what `sender` wrote fit for use here.
    pub fn adopt_from(&mut self, sender: SocketAddr) {
        self.name = text::clean_name(&self.name);
        self.address = translate(self.address, sender);
    }
}

/// Translates an address from the point of view of `sender`. Port 0 stands for the sender itself,
/// and a loopback address for something on the sender's machine.
fn translate(mut address: SocketAddr, mut sender: SocketAddr) -> SocketAddr {
    let is_local = |address: SocketAddr| address.ip().to_canonical().is_loopback();
    if address.port() == 0 {
        return sender;
    }
    if is_local(address) && !is_local(sender) {
        sender.set_port(address.port());
        return sender;
    }
    if let (SocketAddr::V6(address), SocketAddr::V6(sender)) = (&mut address, sender) {
        address.set_scope_id(sender.scope_id());
    }
    address
}

impl Roster {
    pub fn new(key: Key, founders: impl Iterator<Item = (Seat, Member)>) -> Roster {
        let mut members = [const { None }; MAX_SEATS];
        founders.for_each(|(seat, member)| members[seat] = Some(member));
        Roster { key, epoch: 0, last_departure: Tic(0), members }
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

    /// Leaves a spectator unable to pass for a player.
    pub fn remove_secrets(&mut self) {
        self.key = Key::PUBLIC;
        for member in self.members.iter_mut().flatten() {
            (member.identity, member.key) = (Key::PUBLIC, Key::PUBLIC);
        }
    }

    /// The news since `old`, for a follower, which sees the results of votes but not the votes.
    pub fn changes_since(&self, old: &Roster, end: Tic) -> impl Iterator<Item = Event> {
        Seat::all().filter_map(move |seat| {
            let member = self.members[seat].as_ref()?;
            let before = old.player(seat);
            match member.left {
                Some(cut) => {
                    (before.is_some() && cut.tic < end).then(|| member.departed(seat, cut))
                }
                None => {
                    before.is_none_or(|it| it.first != member.first).then(|| member.joined(seat))
                }
            }
        })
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

    /// Where the match might be reached: its players, then those who may be playing on elsewhere.
    pub fn addresses(&self, except: Key) -> impl Iterator<Item = SocketAddr> {
        let whose = move |why: Option<Departure>| {
            let members = self.members.iter().flatten();
            members.filter(move |member| {
                member.left.map(|cut| cut.why) == why && member.identity != except
            })
        };
        whose(None).chain(whose(Some(Departure::Vanished))).map(|member| member.address)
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
