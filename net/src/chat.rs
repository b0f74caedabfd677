//! Lines of text, delivered once and in order. They travel beside the commands, not in them.

use std::collections::VecDeque;
use std::time::Duration;

use crate::io::{Io, Repeat};
use crate::match_state::MatchState;
use crate::time::millis;
use crate::wire::control::{ChatLine, Control};
use crate::wire::roster::Roster;
use crate::{Command, Event, MAX_CHAT_BYTES, MAX_SEATS, Seat, text};

const REMEMBERED_LINES: usize = 256;
const RESEND: Duration = millis(100);

/// Tells the caller what was said.
pub(crate) fn announce(io: &mut Io, roster: &Roster, line: &ChatLine) {
    if let Some(speaker) = &roster.members[line.seat] {
        let text = text::clean(&line.text, MAX_CHAT_BYTES);
        io.emit(Event::Chat { seat: line.seat, name: speaker.name.clone(), text });
    }
}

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
}

impl Chat {
    pub fn count(&self) -> u32 {
        self.count
    }

    pub fn connect(&mut self, seat: Seat) {
        self.listeners[seat] = Listener { next_to_send: self.count, ..Listener::default() };
    }

    pub fn lines_from(&self, number: u32) -> impl Iterator<Item = &ChatLine> {
        self.lines.range(self.lines.partition_point(|line| line.number < number)..)
    }

    pub fn add(&mut self, io: &mut Io, roster: &Roster, seat: Seat, text: &str) {
        let line = ChatLine { number: self.count, seat, text: text::clean(text, MAX_CHAT_BYTES) };
        announce(io, roster, &line);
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
