//! Who sits where. Every player holds the same roster, and only a vote changes it.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use serde::{Deserialize, Serialize};

use crate::address::{is_private, may_be_same_machine};
use crate::key::Key;
use crate::{Command, Departure, MAX_SEATS, PlayerId, PlayerInfo, Seat, Seats, Tic, text};

/// The address of the local player, who cannot know its own, and of one who has never been here.
pub(crate) const NOWHERE: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 0);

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
    /// One run of a program.
    pub identity: Key,
    /// New for each stay in a seat, so that packets from an earlier stay fail their CRC.
    pub key: Key,
    /// The person, across runs. A seat from an old save has none, and its name claims it.
    pub player: Option<PlayerId>,
    /// Shared by a host and its bots.
    pub machine: Key,
    pub is_bot: bool,
    pub name: String,
    pub colour: u8,
    /// As this peer would reach it. It is the one field on which rosters may differ.
    pub address: SocketAddr,
    /// The first tic of this stay that it makes a command for.
    pub first: Tic,
    pub left: Option<Cut>,
    pub stand_in: StandIn,
    /// It had this seat before.
    pub returning: bool,
}

/// The end of a stay in a seat. A player who has vanished is away, and may be back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cut {
    /// The first tic without the player's commands.
    pub tic: Tic,
    pub why: Departure,
}

/// A seat's commands for the tics that its player does not make. Every peer works them out alike.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct StandIn {
    /// Before this tic the body stays, and does nothing.
    pub idle_until: Tic,
    /// Where a body enters a seat that has been used, and whether it is the same player's.
    pub entry: Option<(Tic, bool)>,
}

impl StandIn {
    pub fn command<C: Command>(self, tic: Tic) -> Option<C> {
        match self.entry {
            Some((at, returning)) if tic == at => Some(C::entering(returning)),
            Some((at, _)) if tic > at => Some(C::default()),
            _ => (tic < self.idle_until).then(C::default),
        }
    }
}

impl Member {
    pub fn is_away(&self) -> bool {
        self.left.is_some_and(|cut| cut.why == Departure::Vanished)
    }

    /// Whether the game still has it at `tic`, playing or away.
    pub fn is_present(&self, tic: Tic) -> bool {
        self.left.is_none() || self.is_away() && tic < self.stand_in.idle_until
    }

    /// Whether `newcomer` is the person who had this seat.
    pub fn is_claimed_by(&self, newcomer: &Member) -> bool {
        let has_claim = match self.player {
            Some(_) => self.player == newcomer.player,
            None => self.name == newcomer.name,
        };
        has_claim && may_be_same_machine(newcomer.address, self.address)
    }

    /// Whether `newcomer` is the very program that had this seat.
    pub fn is_same_program(&self, newcomer: &Member) -> bool {
        self.identity == newcomer.identity && may_be_same_machine(newcomer.address, self.address)
    }

    pub fn describe(&self, seat: Seat) -> PlayerInfo {
        let info = PlayerInfo::new(seat, self.name.clone());
        PlayerInfo { colour: self.colour, id: self.player, away: self.is_away(), ..info }
    }

    /// Makes what `sender` wrote fit for use here.
    pub fn adopt_from(&mut self, sender: SocketAddr) {
        self.name = text::clean_name(&self.name);
        self.address = translate(self.address, sender);
        self.machine = machine_at(self.address).unwrap_or(self.machine);
    }
}

/// In a private match a machine is its key, whatever its programs say.
pub(crate) fn machine_at(address: SocketAddr) -> Option<Key> {
    let IpAddr::V6(ip) = address.ip() else { return None };
    is_private(address).then(|| Key::from_seed(ip.to_bits() as u64))
}

/// Translates an address from the point of view of `sender`. Port 0 stands for the sender itself,
/// and a loopback address for something on the sender's machine.
pub fn translate(mut address: SocketAddr, mut sender: SocketAddr) -> SocketAddr {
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
    pub fn new(key: Key) -> Roster {
        Roster { key, epoch: 0, last_departure: Tic(0), members: Default::default() }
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

    /// Everybody listed: playing, away or gone.
    pub fn iter(&self) -> impl Iterator<Item = (Seat, &Member)> {
        Seat::all().filter_map(|seat| Some((seat, self.members[seat].as_ref()?)))
    }

    pub fn find(&self, identity: Key) -> Option<(Seat, &Member)> {
        self.iter().find(|(_, member)| member.identity == identity)
    }

    /// The seat's member, if it is playing.
    pub fn player(&self, seat: Seat) -> Option<&Member> {
        self.members[seat].as_ref().filter(|member| member.left.is_none())
    }

    pub fn players(&self) -> Seats {
        Seat::all().filter(|&seat| self.player(seat).is_some()).collect()
    }

    /// Where `identity` is playing.
    pub fn seat_of(&self, identity: Key) -> Option<Seat> {
        self.players()
            .iter()
            .find(|&seat| self.player(seat).is_some_and(|it| it.identity == identity))
    }

    /// Those whom the game has at `tic`.
    pub fn describe(&self, tic: Tic) -> Vec<PlayerInfo> {
        let present = self.iter().filter(|(_, member)| member.is_present(tic));
        present.map(|(seat, member)| member.describe(seat)).collect()
    }

    /// How many people hold `seats`. Bots count as their host's machine.
    pub fn people(&self, seats: Seats) -> usize {
        let machine = |seat: Seat| self.members[seat].as_ref().map(|member| member.machine);
        seats
            .iter()
            .filter(|&seat| seats.iter().find(|&it| machine(it) == machine(seat)) == Some(seat))
            .count()
    }

    /// Where the match might be reached: its players, then those who may be playing on elsewhere.
    pub fn addresses(&self, except: Key) -> impl Iterator<Item = SocketAddr> {
        let others = move || self.members.iter().flatten().filter(move |it| it.identity != except);
        let playing = others().filter(|member| member.left.is_none());
        playing.chain(others().filter(|member| member.is_away())).map(|member| member.address)
    }

    /// What seals a packet between two seats.
    pub fn keys(&self, from: Seat, to: Seat) -> Option<[Key; 3]> {
        Some([self.key, self.members[from].as_ref()?.key, self.members[to].as_ref()?.key])
    }
}
