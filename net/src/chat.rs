//! Lines of text, delivered once and in order. They travel beside the commands, not in them.

use std::collections::VecDeque;
use std::time::Duration;

use crate::io::{Io, Repeat};
use crate::match_state::MatchState;
use crate::rate_limit::RateLimit;
use crate::time::millis;
use crate::wire::control::{ChatLine, Control};
use crate::wire::handshake::Reply;
use crate::wire::roster::Roster;
use crate::{Command, Event, MAX_CHAT_BYTES, MAX_SEATS, Seat, text};

const REMEMBERED_LINES: usize = 256;
const RESEND: Duration = millis(100);

#[derive(Default)]
pub(crate) struct Chat {
    lines: VecDeque<ChatLine>,
    count: u32,
    listeners: [Listener; MAX_SEATS],
}

/// One line is in flight to each player at a time.
#[derive(Clone, Copy, Default)]
struct Listener {
    next_to_send: u32,
    next_to_hear: u32,
    resend: Repeat,
    lines: RateLimit<64, 250>,
}

impl Chat {
    pub fn count(&self) -> u32 {
        self.count
    }

    pub fn connect(&mut self, seat: Seat) {
        self.listeners[seat] = Listener { next_to_send: self.count, ..Listener::default() };
    }

    /// The next line for a follower, who says which that is once it knows.
    pub fn reply_to(&self, next_line: Option<u32>) -> Option<Reply> {
        self.lines_from(next_line?).next().cloned().map(Reply::Chat)
    }

    fn lines_from(&self, number: u32) -> impl Iterator<Item = &ChatLine> {
        self.lines.range(self.lines.partition_point(|line| line.number < number)..)
    }

    pub fn add(&mut self, io: &mut Io, roster: &Roster, seat: Seat, text: &str) {
        let line = ChatLine { number: self.count, seat, text: text::clean(text, MAX_CHAT_BYTES) };
        if let Some(speaker) = &roster.members[seat] {
            io.emit(Event::Chat { seat, name: speaker.name.clone(), text: line.text.clone() });
        }
        self.count += 1;
        if self.lines.len() == REMEMBERED_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(line);
    }

    pub fn update<C: Command>(&mut self, state: &mut MatchState<C>, io: &mut Io) {
        for seat in state.others().iter() {
            let unsent = self
                .lines_from(self.listeners[seat].next_to_send)
                .find(|line| line.seat == state.me());
            match unsent.cloned() {
                Some(line) if self.listeners[seat].resend.due(io, RESEND) => {
                    state.tell(io, seat, Control::Chat(line))
                }
                Some(_) => {}
                None => self.listeners[seat].next_to_send = self.count,
            }
        }
    }

    pub fn receive_line<C: Command>(
        &mut self,
        state: &mut MatchState<C>,
        io: &mut Io,
        from: Seat,
        line: &ChatLine,
    ) {
        let next = line.number.saturating_add(1);
        if next > self.listeners[from].next_to_hear {
            // A line that is not acknowledged comes again.
            if !self.listeners[from].lines.take(io.now) {
                return;
            }
            self.listeners[from].next_to_hear = next;
            self.add(io, state.roster(), from, &line.text);
        }
        state.tell(io, from, Control::ChatHeard { next });
    }

    pub fn receive_heard(&mut self, from: Seat, next: u32) {
        let listener = &mut self.listeners[from];
        if next > listener.next_to_send {
            listener.next_to_send = next;
            listener.resend.hurry();
        }
    }
}
