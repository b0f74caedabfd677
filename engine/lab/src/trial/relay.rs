//! Lockstep through a relay with fixed turns, as strategy games play it.
//!
//! Each player sends the relay its commands once a turn. The relay runs no game. It closes each turn
//! by its own clock, fills in empty commands for whoever is late, and sends the turn to all. So all
//! run the same commands, and a slow link hurts only its own player.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use ticlock_net::{Command, Commands, Time};
use ticlock_sim::TICS_PER_SECOND;

use super::machines::{Machines, Protocol};
use crate::games::{LabGame, bytes_of};
use crate::log::{Content, Lane, What};
use crate::scenario::Scenario;

/// The most tics that a player may make beyond the closed turns, or that one packet may hold.
const HORIZON: u32 = 4 * TICS_PER_SECOND;

/// A player's commands from `first` on or, from the relay, everybody's for each tic in turn.
#[derive(Serialize, Deserialize)]
pub struct Message {
    /// The sender has the closed turns before this tic.
    have: u32,
    first: u32,
    commands: Vec<u8>,
}

#[derive(Clone, Default)]
struct Player<C> {
    /// Its commands for the turns that it has not seen closed.
    pending: VecDeque<C>,
    /// The closed tics that it has yet to run.
    in_hand: VecDeque<Commands<C>>,
    turns_sent: u32,
    /// When its next tic is due, once the first turn has come.
    next_run: Option<Time>,
    told_of_wait: Option<u32>,
}

/// What the relay knows of one player.
#[derive(Clone, Default)]
struct Mailbox<C> {
    commands: BTreeMap<u32, C>,
    acknowledged: u32,
}

pub struct Relay<C> {
    turn_tics: u32,
    grace: Duration,
    players: Vec<Player<C>>,
    mailboxes: Vec<Mailbox<C>>,
    /// Every closed tic's commands, as they are sent.
    closed: Vec<Vec<u8>>,
}

impl<C: Command> Relay<C> {
    pub fn new(scenario: &Scenario) -> Self {
        Self {
            turn_tics: scenario.turn_tics,
            grace: scenario.turn_grace,
            players: vec![Player::default(); scenario.players],
            mailboxes: vec![Mailbox::default(); scenario.players],
            closed: Vec::new(),
        }
    }

    fn lane(&self) -> Lane {
        self.players.len()
    }

    /// A turn closes when the nearest player's last command for it should have come, and then some.
    fn deadline<G: LabGame>(&self, io: &Machines<G>) -> Time {
        let trips = (0..self.lane()).map(|player| io.network.link(player, self.lane()).delay);
        let last_tic = self.closed.len() as u32 + self.turn_tics - 1;
        io.nodes[self.lane()].tic * last_tic + trips.min().unwrap_or_default() + self.grace
    }

    fn close_turn<G: LabGame>(&mut self, io: &mut Machines<G>) {
        let (me, start) = (self.lane(), self.closed.len() as u32);
        let end = start + self.turn_tics;
        io.write(me, What::Closed(start..end), None);
        for (who, mailbox) in self.mailboxes.iter().enumerate() {
            let lacking =
                Vec::from_iter((start..end).filter(|tic| !mailbox.commands.contains_key(tic)));
            if let (Some(&first), Some(&last)) = (lacking.first(), lacking.last()) {
                io.write(me, What::Missed { who, tics: first..last + 1 }, None);
            }
        }
        for tic in start..end {
            let row =
                self.mailboxes.iter_mut().map(|it| it.commands.remove(&tic).unwrap_or_default());
            self.closed.push(row.flat_map(bytes_of).collect());
        }
        for (to, mailbox) in self.mailboxes.iter().enumerate() {
            let tics = mailbox.acknowledged..end.min(mailbox.acknowledged + HORIZON);
            let commands = self.closed[tics.start as usize..tics.end as usize].concat();
            let message = Message { have: end, first: tics.start, commands };
            io.send(me, to, &message, Content::Commands { tics, wants: None, acknowledges: None });
        }
    }

    /// Makes the commands that the clock calls for, and sends them at the end of each turn.
    fn make_commands<G: LabGame<Command = C>>(&mut self, io: &mut Machines<G>, me: Lane) -> Time {
        let (relay, player, tic) = (self.lane(), &mut self.players[me], io.nodes[me].tic);
        let due = (io.now.as_nanos() / tic.as_nanos()) as u32 + 1;
        let have = io.nodes[me].counters.gametic + player.in_hand.len() as u32;
        while io.nodes[me].counters.maketic < due.min(have + HORIZON) {
            player.pending.push_back(io.make_command(me));
        }
        if due / self.turn_tics > player.turns_sent {
            player.turns_sent = due / self.turn_tics;
            let commands = player.pending.iter().copied().flat_map(bytes_of).collect();
            let tics = have..have + player.pending.len() as u32;
            let content = Content::Commands { tics, wants: None, acknowledges: Some(have) };
            io.send(me, relay, &Message { have, first: have, commands }, content);
        }
        tic * due
    }

    /// Spreads each turn's tics out evenly, and hurries while more than a turn is in hand.
    fn run_tic<G: LabGame<Command = C>>(&mut self, io: &mut Machines<G>, me: Lane) -> Option<Time> {
        let (relay, player) = (self.lane(), &mut self.players[me]);
        if io.now < player.next_run? {
            return player.next_run;
        }
        let Some(commands) = player.in_hand.pop_front() else {
            let tic = io.nodes[me].counters.gametic;
            if player.told_of_wait.replace(tic) != Some(tic) {
                io.write(me, What::Waiting { tic, missing: vec![relay] }, None);
            }
            return None;
        };
        io.run_tic(me, commands);
        let is_behind = player.in_hand.len() as u32 > self.turn_tics + 1;
        player.next_run = Some(io.now + io.nodes[me].tic / if is_behind { 2 } else { 1 });
        player.next_run
    }
}

impl<G: LabGame> Protocol<G> for Relay<G::Command> {
    type Message = Message;

    fn receive(&mut self, io: &mut Machines<G>, me: Lane, from: Lane, message: Message) {
        let (size, seats) = (G::Command::SIZE, self.players.len());
        let Some(player) = self.players.get_mut(me) else {
            let (mailbox, open) = (&mut self.mailboxes[from], self.closed.len() as u32);
            mailbox.acknowledged = mailbox.acknowledged.max(message.have);
            let commands =
                (message.first..).zip(message.commands.chunks_exact(size).map(G::Command::read));
            return mailbox.commands.extend(commands.filter(|&(tic, _)| tic >= open));
        };
        let node = &mut io.nodes[me];
        let had = node.counters.gametic + player.in_hand.len() as u32;
        let Some(known) = had.checked_sub(message.first) else { return };
        for row in message.commands.chunks_exact(size * seats).skip(known as usize) {
            let mut commands = row.chunks_exact(size).map(G::Command::read);
            player.in_hand.push_back(std::array::from_fn(|_| commands.next()));
            player.pending.pop_front();
        }
        let have = node.counters.gametic + player.in_hand.len() as u32;
        node.counters.maketic = node.counters.maketic.max(have);
        node.counters.nettics[..seats].fill(Some(have));
        // A tic in reserve absorbs the jitter of later turns.
        player.next_run.get_or_insert(io.now + node.tic);
    }

    fn act(&mut self, io: &mut Machines<G>, me: Lane) -> Time {
        if me == self.lane() {
            while io.now >= self.deadline(io) {
                self.close_turn(io);
            }
            return self.deadline(io);
        }
        let next_command = self.make_commands(io, me);
        self.run_tic(io, me).map_or(next_command, |time| time.min(next_command))
    }
}
