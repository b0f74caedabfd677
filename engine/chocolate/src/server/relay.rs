//! Collecting each player's tics, and passing them on to everybody else.

use std::ops::Range;
use std::time::Duration;

use ticlock_net::Time;

use crate::connection::{Connection, Repeat};
use crate::receive_window::{ReceiveWindow, expand};
use crate::wire::{MAX_TICS_PER_DATAGRAM, Message, OwnTic, RelayedTic, Start};

/// How far anybody is sent beyond what the slowest client has acknowledged.
const MAX_AHEAD: u32 = 40;
/// How far a player is sent beyond its own tics, which matters once nobody else is left.
const MAX_AHEAD_OF_SELF: u32 = 10;
const REMIND_AFTER: Duration = Duration::from_millis(250);
/// Longer than a silent client gets, so that this only catches one that answers and does not play.
const STUCK_AFTER: Duration = Duration::from_secs(35);

struct Player {
    tics: ReceiveWindow<OwnTic>,
    /// A leaver's tics end where they had got to, which is the same tic for all.
    has_left: bool,
}

pub(super) struct Relay {
    pub start: Start,
    players: Vec<Player>,
    /// The lowest acknowledgement.
    slowest: u32,
}

/// One client's place in the game.
#[derive(Default)]
pub(super) struct Cursor {
    pub seat: Option<usize>,
    pub acknowledged: u32,
    sent: u32,
    remind: Repeat,
    /// When the game began to wait for it, and how far it had got.
    awaited: Option<(Time, Progress)>,
}

#[derive(Clone, Copy, PartialEq)]
struct Progress {
    acknowledged: u32,
    made: Option<u32>,
}

impl Relay {
    pub fn new(now: Time, start: Start) -> Self {
        let player = |_| Player { tics: ReceiveWindow::new(now), has_left: false };
        Self { start, players: (0..start.players).map(player).collect(), slowest: 0 }
    }

    /// How many tics have come from a seat.
    pub fn received_from(&self, seat: usize) -> u32 {
        self.players[seat].tics.end()
    }

    pub fn remove(&mut self, cursor: &Cursor) {
        if let Some(seat) = cursor.seat {
            self.players[seat].has_left = true;
        }
    }

    pub fn forget_before(&mut self, slowest: u32) {
        self.slowest = slowest;
        self.players.iter_mut().for_each(|player| player.tics.forget_before(slowest));
    }

    pub fn receive(
        &mut self,
        now: Time,
        cursor: &mut Cursor,
        link: &mut Connection,
        message: Message,
    ) {
        let ack = match (message, cursor.seat) {
            (Message::OwnTics { ack, first, tics }, Some(seat)) => {
                self.players[seat].tics.store(now, first, &tics);
                ack
            }
            (Message::TicAck(ack), _) => ack,
            (Message::Resend { first, count }, _) => {
                return self.send(cursor, link, first..first.saturating_add(count.into()));
            }
            _ => return,
        };
        let ack = expand(ack, cursor.acknowledged).filter(|&ack| ack <= cursor.sent);
        cursor.acknowledged = cursor.acknowledged.max(ack.unwrap_or(0));
    }

    /// Sends a client whatever is due to it.
    pub fn serve(&mut self, now: Time, cursor: &mut Cursor, link: &mut Connection) {
        if !link.is_settled() {
            return;
        }
        if let Some(request) = cursor.seat.and_then(|seat| self.players[seat].tics.request(now)) {
            link.send(request);
        }
        while self.is_ready(cursor) {
            cursor.sent += 1;
            let first = cursor.sent.saturating_sub(u32::from(self.start.extratics) + 1);
            self.send(cursor, link, first..cursor.sent);
            cursor.remind = Repeat::done_at(now);
        }
        if cursor.remind.due(now, REMIND_AFTER) {
            self.send(cursor, link, cursor.acknowledged..cursor.sent);
        }
    }

    /// Whether a client has long had all that it needs to go on, and has not. A stock server
    /// would wait for it for ever.
    pub fn is_stuck(&self, now: Time, cursor: &mut Cursor, link: &Connection) -> bool {
        let made = cursor.seat.map(|seat| self.received_from(seat));
        let progress = Progress { acknowledged: cursor.acknowledged, made };
        let owes = !link.is_settled()
            || cursor.acknowledged < cursor.sent
            || made.is_some_and(|made| made <= cursor.sent);
        cursor.awaited.take_if(|(_, before)| !owes || *before != progress);
        owes && now >= cursor.awaited.get_or_insert((now, progress)).0 + STUCK_AFTER
    }

    fn others(&self, cursor: &Cursor) -> impl Iterator<Item = (usize, &Player)> {
        let seat = cursor.seat;
        self.players.iter().enumerate().filter(move |(other, _)| Some(*other) != seat)
    }

    fn is_ready(&self, cursor: &Cursor) -> bool {
        let tic = cursor.sent;
        // Until a stock client has sent its tic 0, it may mistake ours for player 1's leaving.
        let own_tics = cursor.seat.map(|seat| self.received_from(seat));
        own_tics.is_none_or(|own| own > 0 && tic < own + MAX_AHEAD_OF_SELF)
            && tic <= self.slowest + MAX_AHEAD
            && self.others(cursor).all(|(_, other)| other.has_left || tic < other.tics.end())
    }

    /// Sends those of these tics that the client has been sent before and has not acknowledged.
    fn send(&self, cursor: &Cursor, link: &mut Connection, tics: Range<u32>) {
        let first = tics.start.max(cursor.acknowledged);
        let numbers = (first..tics.end.min(cursor.sent)).take(MAX_TICS_PER_DATAGRAM as usize);
        let tics: Vec<_> = numbers.map(|tic| self.tic_for(cursor, tic)).collect();
        if !tics.is_empty() {
            link.send(Message::RelayedTics { first: first as u8, tics });
        }
    }

    fn tic_for(&self, cursor: &Cursor, tic: u32) -> RelayedTic {
        let mut relayed = RelayedTic { latency: 0, diffs: Default::default() };
        for (seat, player) in self.others(cursor) {
            if let Some(own) = player.tics.get(tic) {
                relayed.latency = relayed.latency.max(own.latency);
                relayed.diffs[seat] = Some(own.diff);
            }
        }
        relayed
    }
}
