//! A client in a game: making commands, and running each tic once everybody's is here.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use ticlock_net::{Game, Step, Tic, Time};
use ticlock_netplay::{NetCommand, NetGame, seat_of};
use ticlock_sim::{BySeat, Cheat, Seat, TicCommand};

use super::Io;
use super::chat::Chat;
use super::clock::Clock;
use super::consistency::Consistency;
use crate::connection::Repeat;
use crate::receive_window::{ReceiveWindow, WINDOW};
use crate::wire::*;
use crate::{Ending, Event};

/// The most commands made and not yet run, under each of their two ways of pacing.
const NEW_SYNC_LEAD: u32 = 9;
const OLD_SYNC_LEAD: u32 = 5;
/// With no new command to carry them, the last few and the acknowledgement go out this often.
const REMIND_AFTER: Duration = Duration::from_millis(100);
/// The server acknowledges no tics, so a client stays this long to be sure that its last arrived.
const LINGER: Duration = Duration::from_millis(600);

struct LocalCommand {
    input: Input,
    diff: Diff,
    at: Time,
}

pub(super) struct Play {
    pub start: Start,
    pub seat: Option<ticlock_net::Seat>,
    pub present: BySeat<bool>,
    pub chat: Chat,
    pub clock: Clock,
    tic_limit: u32,
    /// The newest of our commands, which end just before number `made`.
    history: VecDeque<LocalCommand>,
    made: u32,
    /// How many commands have been run.
    run: u32,
    received: ReceiveWindow<RelayedTic>,
    /// What each player's next diff applies to.
    latest: BySeat<Input>,
    consistency: Consistency,
    /// What rounding has left of the turns so far.
    turn_owed: i16,
    remind: Repeat,
    finished_at: Option<Time>,
}

impl Play {
    pub fn new(now: Time, start: Start, hold_back: Duration, tic_limit: Option<u32>) -> Self {
        Self {
            start,
            seat: start.you.and_then(|you| ticlock_net::Seat::new(you.into())),
            present: std::array::from_fn(|seat| seat < start.players.into()),
            chat: Chat::default(),
            clock: Clock::new(now + hold_back, start.ticdup.into()),
            tic_limit: tic_limit.unwrap_or(u32::MAX),
            history: VecDeque::new(),
            made: 0,
            run: 0,
            received: ReceiveWindow::new(now),
            latest: BySeat::default(),
            consistency: Consistency::new(),
            turn_owed: 0,
            remind: Repeat::done_at(now),
            finished_at: None,
        }
    }

    /// The first game tic that a command drives.
    fn tic_of(&self, number: u32) -> u32 {
        number.saturating_mul(self.start.ticdup.into())
    }

    fn own(&self, number: u32) -> Option<&LocalCommand> {
        self.history.iter().nth_back(self.made.checked_sub(number)?.checked_sub(1)? as usize)
    }

    pub fn receive(&mut self, now: Time, first: u8, tics: &[RelayedTic]) {
        let newest = self.received.store(now, first, tics);
        if self.made == 0 && self.received.end() > 0 {
            // Everybody else has begun, so there is no more reason to hold back.
            self.clock.next_step = self.clock.next_step.min(now);
        } else if let (Some(number), Some(tic)) = (newest, tics.last()) {
            let waited = self.own(number).map_or(Duration::ZERO, |own| now - own.at);
            self.clock.compare(waited, tic.latency);
        }
    }

    /// Sends as many of these commands as are held, and with them the acknowledgement.
    pub fn send(&mut self, io: &mut Io, numbers: Range<u32>) {
        let first = numbers.start.max(self.made - self.history.len() as u32);
        let held = (first..numbers.end).map_while(|number| self.own(number));
        let tics = held.take(MAX_TICS_PER_DATAGRAM as usize);
        let tics: Vec<_> =
            tics.map(|own| OwnTic { latency: self.clock.latency, diff: own.diff }).collect();
        let ack = self.received.end() as u8;
        io.link.send(match tics.is_empty() {
            true => Message::TicAck(ack),
            false => Message::OwnTics { ack, first: first as u8, tics },
        });
    }

    /// Does all that is due. Returns how the game ended, once it has.
    pub fn drive(&mut self, now: Time, io: &mut Io, game: &mut NetGame) -> Option<Ending> {
        loop {
            if let Err(ending) = self.run_ready(now, io, game) {
                return Some(ending);
            }
            if !self.clock.tick(now) {
                break;
            }
            self.make_command(now, io, game);
        }
        if self.remind.due(now, REMIND_AFTER) {
            self.send(io, self.made.saturating_sub(NEW_SYNC_LEAD)..self.made);
        }
        if io.stats.tics >= self.tic_limit {
            let finished_at = *self.finished_at.get_or_insert(now);
            return (now >= finished_at + LINGER).then_some(Ending::Finished);
        }
        if let Some(request) = self.received.request(now) {
            io.link.send(request);
        }
        None
    }

    /// A step of the clock is lost if the lead is used up, which is how a slow link slows the game.
    fn make_command(&mut self, now: Time, io: &mut Io, game: &mut NetGame) {
        let lead = if self.start.new_sync { NEW_SYNC_LEAD } else { OLD_SYNC_LEAD };
        let tic = self.tic_of(self.made);
        let has_room = |_: &_| self.made - self.run < lead && tic < self.tic_limit;
        let Some(seat) = self.seat.filter(has_room) else { return };
        let NetCommand(command) = game.make_command(seat, Tic(tic));
        let input = Input {
            command: TicCommand { turn: self.round(command.turn), cheat: None, ..command },
            consistency: self.consistency.expected(self.made, seat_of(seat)),
            chat: self.chat.next_byte(),
        };
        let previous = self.history.back().map(|own| own.input).unwrap_or_default();
        self.history.push_back(LocalCommand {
            input,
            diff: Diff::between(&previous, &input),
            at: now,
        });
        self.history.drain(..self.history.len().saturating_sub(WINDOW as usize));
        self.made += 1;
        let repeats = u32::from(self.start.extratics).min(MAX_TICS_PER_DATAGRAM - 1);
        self.send(io, self.made.saturating_sub(repeats + 1)..self.made);
        self.remind = Repeat::done_at(now);
    }

    fn round(&mut self, turn: i16) -> i16 {
        if !self.start.coarse_turning {
            return turn;
        }
        let wanted = turn.wrapping_add(self.turn_owed);
        let rounded = wanted.wrapping_add(0x80) & !0xff;
        self.turn_owed = wanted.wrapping_sub(rounded);
        rounded
    }

    fn run_ready(&mut self, now: Time, io: &mut Io, game: &mut NetGame) -> Result<(), Ending> {
        while let Some(relayed) = self.received.get(self.run)
            && (self.seat.is_none() || self.run < self.made)
            && io.stats.tics < self.tic_limit
        {
            let inputs = self.inputs(&relayed, io);
            if inputs.iter().all(Option::is_none) {
                return Err(Ending::Deserted);
            }
            self.inspect(&inputs, io)?;
            self.advance(&inputs, io, game)?;
            let delay = self.own(self.run).map_or(Duration::ZERO, |own| now - own.at);
            self.clock.measure(now, delay, &mut io.stats);
            self.run += 1;
            self.received.forget_before(self.run);
        }
        Ok(())
    }

    /// Everybody's next input. Whoever has none has left, for good.
    fn inputs(&mut self, relayed: &RelayedTic, io: &mut Io) -> BySeat<Option<Input>> {
        let mut inputs = BySeat::default();
        for seat in Seat::all() {
            if self.seat.map(seat_of) == Some(seat) {
                inputs[seat] = self.own(self.run).map(|own| own.input);
            } else if let Some(diff) = relayed.diffs[seat].filter(|_| self.present[seat]) {
                self.latest[seat] = diff.applied_to(&self.latest[seat]);
                inputs[seat] = Some(self.latest[seat]);
            } else if std::mem::take(&mut self.present[seat]) {
                io.emit(Event::Left(seat));
            }
        }
        inputs
    }

    /// Reads the chat, and checks the consistency bytes.
    fn inspect(&mut self, inputs: &BySeat<Option<Input>>, io: &mut Io) -> Result<(), Ending> {
        let (tic, listener) = (self.tic_of(self.run), self.seat.map(seat_of));
        for (seat, input) in Seat::all().filter_map(|seat| Some((seat, inputs[seat]?))) {
            if let Some(text) = input.chat.and_then(|byte| self.chat.hear(seat, byte, listener)) {
                io.emit(Event::Chat { seat, text });
            }
            if tic > WINDOW && input.consistency != self.consistency.expected(self.run, seat) {
                io.stats.desyncs += 1;
                return Err(Ending::Desync { seat, tic });
            }
        }
        Ok(())
    }

    fn advance(
        &mut self,
        inputs: &BySeat<Option<Input>>,
        io: &mut Io,
        game: &mut NetGame,
    ) -> Result<(), Ending> {
        let mut commands = inputs.map(|input| input.map(|input| NetCommand(input.command)));
        let first = self.tic_of(self.run);
        self.consistency.sample(self.run, game.confirmed());
        for tic in first..self.tic_of(self.run + 1).min(self.tic_limit) {
            let step = Step::confirmed(Tic(tic), with_farewells(commands, game));
            io.stats.checksum = game.advance(&step);
            io.stats.tics = tic + 1;
            if game.is_over() {
                return Err(Ending::Left);
            } else if tic == first {
                self.consistency.correct(self.run, game.confirmed());
            }
            commands = commands.map(|command| command.map(ticlock_net::Command::repeated));
        }
        Ok(())
    }
}

/// A seat that merely lost its command would lose its body too, which Doom keeps.
fn with_farewells(
    mut commands: BySeat<Option<NetCommand>>,
    game: &NetGame,
) -> BySeat<Option<NetCommand>> {
    let farewell = TicCommand { cheat: Some(Cheat::Abandon), ..TicCommand::default() };
    for (seat, _) in game.confirmed().state().present_players() {
        commands[seat].get_or_insert(NetCommand(farewell));
    }
    commands
}
