//! What every part of a player works on: who plays, their commands, the game and the links to them.

use std::net::SocketAddr;
use std::time::Duration;

use crate::address::is_private;
use crate::command_log::CommandLog;
use crate::feeder::Feeder;
use crate::io::Io;
use crate::link::{HEARTBEAT, Link};
use crate::membership::{Change, Membership};
use crate::tic_runner::TicRunner;
use crate::time::millis;
use crate::trace::Note;
use crate::wire::commands::unpack;
use crate::wire::control::{Control, Proposal, Tail};
use crate::wire::packet::{Body, Header, Hearing, Packet};
use crate::wire::roster::{Cut, Member, Roster};
use crate::{
    Command, Departure, MAX_SEATS, PlayerInfo, Request, Rules, Seat, Seats, Tic, Time, wire,
};

/// A newcomer's first tic is at least this far off, so that nobody has to wait for it.
const JOIN_NOTICE: Duration = millis(200);

pub(crate) struct MatchState<C> {
    rules: Rules,
    membership: Membership,
    links: [Link; MAX_SEATS],
    log: CommandLog<C>,
    runner: TicRunner,
    /// Whom an altered program sends nothing.
    #[cfg(test)]
    pub ignored: Seats,
}

/// Doom's counters, and the commands that they count.
impl<C: Command> MatchState<C> {
    pub fn new(
        now: Time,
        rules: Rules,
        membership: Membership,
        mut log: CommandLog<C>,
        runner: TicRunner,
    ) -> MatchState<C> {
        log.set_roster(membership.roster());
        let links = std::array::from_fn(|_| Link::new(now));
        MatchState {
            rules,
            membership,
            links,
            log,
            runner,
            #[cfg(test)]
            ignored: Seats::default(),
        }
    }

    pub fn into_parts(mut self) -> (Roster, CommandLog<C>, TicRunner) {
        self.runner.stopwatch().forget_made();
        (self.membership.into_roster(), self.log, self.runner)
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The next tic to run.
    pub fn gametic(&self) -> Tic {
        self.runner.run()
    }

    /// The next tic to make a command for.
    pub fn maketic(&self) -> Tic {
        self.nettics(self.me())
    }

    /// The first tic for which we lack `seat`'s command.
    pub fn nettics(&self, seat: Seat) -> Tic {
        self.log.have(seat)
    }

    /// The first tic for which we lack anybody's command.
    pub fn lowtic(&self) -> Tic {
        self.log.confirmed()
    }

    /// The tic at which the match stops.
    pub fn end(&self) -> Tic {
        self.runner.end()
    }

    /// The players whose command for `tic` has not come.
    pub fn missing(&self, tic: Tic) -> Seats {
        self.roster().players().filter(|seat| self.nettics(seat) <= tic)
    }

    pub fn log(&self) -> &CommandLog<C> {
        &self.log
    }

    pub fn log_mut(&mut self) -> &mut CommandLog<C> {
        &mut self.log
    }

    /// Notes that a tic is due and cannot be run.
    pub fn wait_for(&mut self, io: &mut Io, tic: Tic) {
        self.runner.stopwatch().waiting(io.now);
        io.note(Note::Waiting { tic, missing: self.missing(tic) });
    }

    /// Our copy of the match, for other members to fetch from.
    pub fn feeder(&mut self) -> Feeder<'_, C> {
        Feeder::live(self.rules, &self.log, &mut self.runner)
    }

    /// Our own command for `tic`.
    pub fn localcmd(&self, tic: Tic) -> C {
        self.log.command(self.me(), tic).unwrap_or_default()
    }

    /// Keeps those of `commands`, numbered from `first`, that are new. Each drives ticdup tics.
    pub fn store(&mut self, seat: Seat, first: Tic, commands: impl IntoIterator<Item = C>) {
        let ticdup = self.rules.tics_per_command() as usize;
        let held = |it: C| std::iter::once(it).chain(std::iter::repeat(it.repeated())).take(ticdup);
        self.log.store(seat, first, commands.into_iter().flat_map(held));
    }

    /// Moves `lowtic` past the tics that are now complete.
    pub fn confirm(&mut self) {
        self.log.confirm(self.roster().players(), self.membership.fence().min(self.end()));
    }

    pub fn runner(&self) -> &TicRunner {
        &self.runner
    }

    pub fn runner_mut(&mut self) -> &mut TicRunner {
        &mut self.runner
    }

    pub fn next_housekeeping(&mut self, io: &Io) -> Option<Request<C>> {
        self.runner.next_housekeeping(io, &mut self.log)
    }

    pub fn run_tic(&mut self, io: &mut Io) -> Request<C> {
        self.runner.advance(io, &mut self.log)
    }
}

/// Who plays. Only [`Membership`] decides, and the commands and links follow its changes.
impl<C: Command> MatchState<C> {
    pub fn me(&self) -> Seat {
        self.membership.me()
    }

    /// The other players, less any that are being dropped.
    pub fn others(&self) -> Seats {
        self.membership.others()
    }

    /// Whether a transport proves who sent each datagram, and does any relaying.
    pub fn is_private(&self) -> bool {
        self.roster().player(self.me()).is_some_and(|me| is_private(me.address))
    }

    pub fn is_same_machine(&self, one: Seat, other: Seat) -> bool {
        self.roster().people(Seats::from_iter([one, other])) == 1
    }

    pub fn roster(&self) -> &Roster {
        self.membership.roster()
    }

    pub fn players(&self, io: &Io) -> Vec<PlayerInfo> {
        let mut players = self.roster().describe(self.gametic());
        for player in players.iter_mut().filter(|it| it.seat != self.me() && !it.away) {
            let link = &self.links[player.seat];
            player.ping = link.round_trip;
            if let Hearing::Through(relay) = link.hearing(io) {
                (player.relay, player.is_relayed) = (Some(relay), true);
            }
        }
        players
    }

    pub fn disconnect(&mut self, io: &mut Io, seat: Seat, why: Departure) {
        let change = self.membership.disconnect(seat, Cut { tic: self.nettics(seat), why });
        self.apply(io, change);
    }

    pub fn propose(&mut self, newcomer: &Member) {
        self.membership.propose(newcomer, self.earliest_join());
    }

    pub fn is_dropping(&self) -> bool {
        self.membership.is_dropping()
    }

    pub fn update_vote(&mut self, io: &mut Io) {
        let changes = self.membership.update(io);
        self.apply(io, changes);
    }

    /// In a private match, a player that we have nothing against is not dropped on one machine's word.
    pub fn receive_vote(&mut self, io: &mut Io, from: Seat, proposal: Proposal, suspects: Seats) {
        if self.is_private() && !self.membership.is_supported(from, &proposal, suspects) {
            return;
        }
        let changes = self.membership.receive_vote(&self.log, from, proposal, self.earliest_join());
        self.apply(io, changes);
    }

    /// The players who have left a vote open for this long.
    pub fn holdouts(&self, io: &Io, duration: Duration) -> Seats {
        self.membership.holdouts(io, duration)
    }

    pub fn receive_carried(&mut self, io: &mut Io, from: Seat, proposal: Proposal) {
        if self.is_private() && !self.membership.has_voted_for(&proposal) {
            return;
        }
        let changes = self.membership.receive_carried(from, proposal);
        self.apply(io, changes);
    }

    pub fn receive_tail(&mut self, tail: &Tail) {
        if self.membership.awaits(tail) {
            // They are taken on one player's word, so in a private match no more than can be true.
            let most = if self.is_private() {
                self.membership.latest_cut(tail.seat)
            } else {
                Tic(u32::MAX)
            };
            let commands = unpack(&tail.commands).take(most.since(tail.first) as usize);
            self.log.store(tail.seat, tail.first, commands);
            self.membership.move_cut(tail.seat, self.nettics(tail.seat));
        }
    }

    fn earliest_join(&self) -> Tic {
        let notice = self.rules.tics_in(JOIN_NOTICE + self.longest_round_trip() * 4);
        self.rules.next_command_at(self.maketic() + notice)
    }

    fn apply(&mut self, io: &mut Io, changes: impl IntoIterator<Item = Change>) {
        for change in changes {
            match change {
                Change::Send(to, control) => self.tell(io, to, control),
                Change::Disconnected(seat) => io.note(Note::Shunned(seat)),
                Change::Seat(seat, member) => {
                    self.log.set_member(seat, &member);
                    self.links[seat] = Link::new(io.now);
                }
            }
        }
    }
}

/// Packets to and from the other players.
impl<C: Command> MatchState<C> {
    pub fn link(&self, seat: Seat) -> &Link {
        &self.links[seat]
    }

    pub fn link_mut(&mut self, seat: Seat) -> &mut Link {
        &mut self.links[seat]
    }

    pub fn round_trip(&self, seat: Seat) -> Duration {
        self.links[seat].round_trip.unwrap_or(millis(100)).min(millis(1000))
    }

    pub fn longest_round_trip(&self) -> Duration {
        self.others().iter().map(|seat| self.round_trip(seat)).max().unwrap_or_default()
    }

    pub fn tell(&mut self, io: &mut Io, to: Seat, control: Control) {
        self.send(io, to, &Body::Control(control));
    }

    /// Sends directly and, if `to` does not hear us that way, through other players too.
    pub fn send(&mut self, io: &mut Io, to: Seat, body: &Body) {
        let (me, others) = (self.me(), self.others());
        let Some(keys) = self.roster().keys(me, to) else { return };
        let relays = if self.is_private() { Seats::default() } else { others.without(to) };
        let reachable = relays.filter(|seat| self.links[seat].is_path_alive(io));
        let link = &mut self.links[to];
        let claim = self.runner.claim();
        let wanted = matches!(body, Body::Control(Control::Heartbeat | Control::Goodbye));
        let status = link.status(io.now, wanted || claim.0 >= self.runner.end(), claim);
        link.sent_at = io.now;

        let relays = reachable.filter(|relay| match link.their_hearing(io) {
            Hearing::Directly => false,
            Hearing::Through(working) => relay == working || !reachable.contains(working),
            Hearing::Nothing => true,
        });
        let hearing = link.hearing(io);
        let direct = link.try_path(io).then_some((me, to));
        for (via, hop) in direct.into_iter().chain(relays.iter().map(|via| (via, via))) {
            let header = Header { from: me, to, via, hearing };
            self.send_raw(io, hop, wire::seal(&keys, Packet::encode(header, status, body)));
        }
    }

    fn send_raw(&self, io: &mut Io, hop: Seat, datagram: Vec<u8>) {
        #[cfg(test)]
        if self.ignored.contains(hop) {
            return;
        }
        if let Some(member) = &self.roster().members[hop] {
            io.send(member.address, datagram);
        }
    }

    pub fn send_heartbeats(&mut self, io: &mut Io) {
        for seat in self.others().iter() {
            if io.now >= self.links[seat].sent_at + HEARTBEAT {
                self.tell(io, seat, Control::Heartbeat);
            }
            io.wake_by(self.links[seat].sent_at + HEARTBEAT);
        }
    }

    /// Decodes a packet if it was sealed between two members of the roster, past or present.
    pub fn unseal(&self, source: SocketAddr, datagram: &[u8]) -> Option<Packet> {
        let packet = Packet::decode(datagram)?;
        let Header { from, to, via, .. } = packet.header;
        // Every member holds every seat's key, so only a private address shows who wrote it.
        let is_forged = self.is_private()
            && (self.roster().members[from].as_ref()?.address != source
                || via != from
                || to != self.me());
        (!is_forged && wire::is_sealed(&self.roster().keys(from, to)?, datagram)).then_some(packet)
    }

    /// Passes on a packet between two players who cannot reach each other.
    pub fn relay(&self, io: &mut Io, header: Header, datagram: &[u8]) {
        let others = self.others();
        let reachable = others.contains(header.to) && self.links[header.to].is_path_alive(io);
        if header.via == self.me() && others.contains(header.from) && reachable {
            self.send_raw(io, header.to, datagram.to_vec());
        }
    }

    pub fn heard(&mut self, io: &Io, source: SocketAddr, packet: &Packet) {
        let header = packet.header;
        let link = &mut self.links[header.from];
        let unheard =
            link.their_hearing(io) != Hearing::Directly || header.hearing != Hearing::Directly;
        link.heard(io.now, header, packet.status);
        // When the address that we have does not work, the one that they write from may.
        if unheard && header.via == header.from {
            self.membership.set_address(header.from, source);
        }
    }
}
