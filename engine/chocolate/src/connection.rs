//! What both ends do alike: reliable messages, keeping alive, and saying goodbye.

use std::collections::VecDeque;
use std::time::Duration;

use ticlock_net::Time;

use crate::wire::{Message, Packet};

/// As long as their programs wait.
const TIMEOUT: Duration = Duration::from_secs(30);
const KEEPALIVE_AFTER: Duration = Duration::from_secs(1);
const REPEAT_AFTER: Duration = Duration::from_millis(200);
const GOODBYES: u32 = 6;

/// Why a connection is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Closed {
    ByUs,
    ByThem,
    TimedOut,
}

/// Paces something that is done again and again. The default is due at once.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Repeat(Option<Time>);

impl Repeat {
    pub fn done_at(now: Time) -> Self {
        Self(Some(now))
    }

    pub fn due(&mut self, now: Time, period: Duration) -> bool {
        let due = self.0.is_none_or(|last| now >= last + period);
        if due {
            self.0 = Some(now);
        }
        due
    }
}

#[derive(Default)]
pub(crate) struct Connection {
    /// For the owner to send.
    pub outbox: Vec<Packet>,
    pub closed: Option<Closed>,
    /// Whether the other end has ever been idle for long enough to send a keep-alive.
    pub has_idled: bool,
    /// Reliable messages. Only the first is on the wire.
    unacknowledged: VecDeque<Message>,
    next_to_send: u8,
    next_expected: u8,
    repeat: Repeat,
    keepalive: Repeat,
    heard_at: Time,
    goodbyes_left: Option<u32>,
}

impl Connection {
    pub fn new(now: Time) -> Self {
        Self { heard_at: now, keepalive: Repeat::done_at(now), ..Self::default() }
    }

    pub fn is_open(&self) -> bool {
        self.closed.is_none() && self.goodbyes_left.is_none()
    }

    /// Whether every reliable message has arrived.
    pub fn is_settled(&self) -> bool {
        self.unacknowledged.is_empty()
    }

    pub fn send(&mut self, message: Message) {
        self.outbox.push(message.into());
    }

    pub fn send_reliably(&mut self, message: Message) {
        self.unacknowledged.push_back(message);
    }

    pub fn close(&mut self) {
        if self.is_open() {
            (self.goodbyes_left, self.repeat) = (Some(GOODBYES), Repeat::default());
        }
    }

    /// The message, unless it is a repeat or is this layer's own.
    pub fn receive(&mut self, now: Time, packet: Packet) -> Option<Message> {
        self.heard_at = now;
        if let Some(sequence) = packet.sequence {
            let is_next = sequence == self.next_expected;
            self.next_expected = self.next_expected.wrapping_add(is_next.into());
            self.send(Message::ReliableAck(self.next_expected));
            if !is_next {
                return None;
            }
        }
        match packet.message {
            Message::ReliableAck(next) => {
                if next == self.next_to_send.wrapping_add(1)
                    && self.unacknowledged.pop_front().is_some()
                {
                    (self.next_to_send, self.repeat) = (next, Repeat::default());
                }
            }
            Message::KeepAlive => self.has_idled = true,
            Message::Goodbye => {
                self.send(Message::GoodbyeAck);
                self.closed.get_or_insert(Closed::ByThem);
            }
            Message::GoodbyeAck if self.goodbyes_left.is_some() => {
                self.closed.get_or_insert(Closed::ByUs);
            }
            message => return self.is_open().then_some(message),
        }
        None
    }

    /// Runs the timers. Call it last, just before emptying the outbox.
    pub fn update(&mut self, now: Time) {
        if self.closed.is_some() {
            return;
        }
        if let Some(left) = self.goodbyes_left {
            return self.say_goodbye(now, left);
        }
        if now >= self.heard_at + TIMEOUT {
            self.closed = Some(Closed::TimedOut);
            return;
        }
        if !self.is_settled() && self.repeat.due(now, REPEAT_AFTER) {
            let message = self.unacknowledged[0].clone();
            self.outbox.push(Packet { sequence: Some(self.next_to_send), message });
        }
        if !self.outbox.is_empty() {
            self.keepalive = Repeat::done_at(now);
        } else if self.keepalive.due(now, KEEPALIVE_AFTER) {
            self.send(Message::KeepAlive);
        }
    }

    fn say_goodbye(&mut self, now: Time, left: u32) {
        if self.repeat.due(now, REPEAT_AFTER) {
            self.goodbyes_left = left.checked_sub(1);
            match self.goodbyes_left {
                Some(_) => self.send(Message::Goodbye),
                None => self.closed = Some(Closed::ByUs),
            }
        }
    }
}
