//! Doom's lockstep, as `d_net.c` plays it.
//!
//! Each peer makes one command per step of its clock and sends it to every other. A tic runs once
//! everybody's command for it is in hand. Nothing is predicted and nothing is acknowledged: a
//! receiver that sees a gap asks the sender to go back.
//!
//! Three counters tell the whole story:
//!
//! ```text
//!   run (gametic)        have[n] (nettics)       made (maketic)
//!     |                     |                      |
//!   --+---------------------+----------------------+-->  tics
//!     '- can run, if every -'- waiting for n ------'
//!        have[n] is past it
//! ```
//!
//! Here all three count tics, so with ticdup they move in strides of that many. Read
//! [`Classic::net_update`] (making and sending), [`Classic::get_packet`] (receiving) and
//! [`Classic::try_run_tics`] (running), in that order. Leaving, checksums and addresses, where the
//! original could hang or abort, are handled for every mode in `play/`.
//!
//! This is all that it uses from elsewhere:
//!
//! - `table.made()`, `table.runner.run()` and `table.ledger.have(n)` are the three counters.
//!   `table.ledger` holds the commands, and its `confirmed()` is the lowest `have` (`lowtic`).
//! - `table.others` is the other players' seats, and `table.runner.end` is where the match stops.
//! - Packets carry only a tic's low bits: `short` takes them, and `widen` restores the rest.
//! - Returning a [`Work`] has the game do that one thing, after which this code is called again.
//! - `io.note` tells the lab what was decided, and changes nothing.

use std::time::Duration;

use super::{Work, duplicated};
use crate::io::Io;
use crate::play::table::Table;
use crate::trace::Note;
use crate::wire::play::{Body, ClassicPacket, pack, unpack};
use crate::{ClassicRules, Command, MAX_SEATS, Seat, Tic, Time};

/// After honouring a retransmit request, ignore those in this many packets (`RESENDCOUNT`).
const THROTTLE_PACKETS: u32 = 10;
/// A frame stops waiting after this many clock steps. Doom used the break to draw its menu.
const PATIENCE_STEPS: u64 = 20;
/// A peer slows down after this many frames in a row ahead of the key player.
const FRAMES_AHEAD_TO_SLOW: u32 = 4;

pub(crate) struct Classic {
    ticdup: u32,
    extratics: u32,
    backup_tics: u32,
    /// The most commands that may be made and not yet run.
    window: u32,
    nodes: [Node; MAX_SEATS],
    clock: Clock,
    /// Commands that the clock has called for and the game has yet to make.
    commands_due: u64,
    packets_due: bool,
    frame: Frame,
}

/// Our dealings with one other peer.
#[derive(Clone, Copy, Default)]
struct Node {
    /// The first tic of our next packet to it (`resendto`).
    send_from: Tic,
    /// We lack some of its commands, and say so in every packet (`remoteresend`).
    gap_open: bool,
    /// Packets left until its next retransmit request counts (`resendcount`).
    throttle: u32,
}

/// One call of Doom's `TryRunTics`, which picked a number of tics and then waited for them.
#[derive(Default)]
struct Frame {
    began_at_step: u64,
    run_until: Tic,
    /// `made` when it began (`oldnettics`).
    made: Tic,
    frames_ahead: u32,
    told_of_wait: bool,
}

impl Classic {
    pub fn new<C: Command>(table: &Table<C>, rules: ClassicRules) -> Classic {
        Classic {
            ticdup: rules.ticdup.into(),
            extratics: rules.extratics.into(),
            backup_tics: rules.backup_tics.into(),
            window: u32::from(rules.backup_tics) / 2 - 1,
            nodes: Default::default(),
            clock: Clock::new(table.rules.tic_duration() * rules.ticdup.into()),
            commands_due: 0,
            packets_due: false,
            frame: Frame::default(),
        }
    }

    pub fn admit<C: Command>(&mut self, table: &Table<C>, seat: Seat) {
        self.nodes[seat] = Node { send_from: table.made(), ..Node::default() };
    }

    /// `NetUpdate`: makes a command for each new clock step, then sends everybody a packet.
    fn net_update<C: Command>(&mut self, table: &mut Table<C>, io: &mut Io) -> Option<Work<C>> {
        if let Some(steps) = self.clock.take_steps(io) {
            self.commands_due += steps;
            self.packets_due = true;
        }
        if self.commands_due > 0 && table.made() < table.runner.end {
            // With 12 backup tics only 5 commands may be outstanding. Steps beyond that are lost,
            // which is why the whole game slows down on a long link.
            let outstanding = table.made().since(table.runner.run()).div_ceil(self.ticdup);
            if outstanding < self.window {
                self.commands_due -= 1;
                return Some(Work::MakeCommand);
            }
            io.note(Note::WindowFull);
        }
        self.commands_due = 0;
        if std::mem::take(&mut self.packets_due) {
            table.others.iter().for_each(|seat| self.send_packet(table, io, seat));
        }
        None
    }

    /// A packet goes out even with no command in it: its tic number still reveals a gap.
    fn send_packet<C: Command>(&mut self, table: &mut Table<C>, io: &mut Io, to: Seat) {
        let node = &mut self.nodes[to];
        // Packets hold whole commands, though a latecomer may ask from the middle of one.
        let command_at = |tic: Tic| tic - tic.0 % self.ticdup;
        let oldest_whole = command_at(table.oldest_made() + (self.ticdup - 1));
        let first = command_at(node.send_from).max(oldest_whole);
        // Doom aborts if more than its backup tics are due, which one late retransmit request can
        // cause. We send that many and leave the rest for the next packet.
        let end = table.made().min(first + self.backup_tics * self.ticdup);
        // Starting the next packet a little early is all that extratics is.
        node.send_from = end - self.extratics * self.ticdup;

        let tics = first.until(end).step_by(self.ticdup as usize);
        let commands = pack(tics.filter_map(|tic| table.ledger.command(table.me, tic)));
        let packet = ClassicPacket {
            first: first.short(),
            retransmit_from: node.gap_open.then(|| table.ledger.have(to).short()),
            count: (commands.len() / C::SIZE) as u8,
            commands,
        };
        table.send(io, to, &Body::Classic(packet));
    }

    /// `GetPackets`, for one packet. Recovery is go-back-N: whatever follows a gap is discarded.
    pub fn get_packet<C: Command>(
        &mut self,
        table: &mut Table<C>,
        io: &mut Io,
        from: Seat,
        packet: &ClassicPacket,
    ) {
        if packet.commands.len() != usize::from(packet.count) * C::SIZE {
            return;
        }
        self.consider_retransmit(table, io, from, packet.retransmit_from);

        let have = table.ledger.have(from);
        let first = have.widen(packet.first);
        let end = first + u32::from(packet.count) * self.ticdup;
        if end <= have {
            return; // Old, or a duplicate.
        }
        self.nodes[from].gap_open = first > have;
        if first > have {
            io.note(Note::Gap { seat: from, missing: have });
            return;
        }
        let commands =
            unpack(&packet.commands).flat_map(|command| duplicated(command, self.ticdup));
        table.ledger.store(from, first, commands);
    }

    /// A request rides on every packet until its gap closes, so most are echoes of one already
    /// answered. The throttle skips those, at the price of a long wait when the answer is lost.
    fn consider_retransmit<C: Command>(
        &mut self,
        table: &Table<C>,
        io: &mut Io,
        seat: Seat,
        request: Option<u16>,
    ) {
        let node = &mut self.nodes[seat];
        match request {
            Some(tic) if node.throttle == 0 => {
                node.send_from = table.made().widen(tic).min(table.made());
                node.throttle = THROTTLE_PACKETS;
                io.stats.retransmits += 1;
                io.note(Note::Retransmitting { seat, from: node.send_from });
                return;
            }
            Some(_) => io.note(Note::Throttled(seat)),
            None => {}
        }
        node.throttle = node.throttle.saturating_sub(1);
    }

    /// `TryRunTics`. Where Doom spun in a loop, this returns `None` and is called again when a
    /// packet comes or the clock steps.
    pub fn try_run_tics<C: Command>(
        &mut self,
        table: &mut Table<C>,
        io: &mut Io,
    ) -> Option<Work<C>> {
        let (run, end) = (table.runner.run(), table.runner.end);
        if let Some(work) = self.net_update(table, io) {
            return Some(work);
        }
        if run >= end {
            return None;
        }
        let out_of_patience = self.clock.step - self.frame.began_at_step >= PATIENCE_STEPS;
        if run >= self.frame.run_until || out_of_patience {
            self.begin_frame(table);
            self.follow_key_player(table, io);
            // An extra clock step takes effect at once.
            if let Some(work) = self.net_update(table, io) {
                return Some(work);
            }
        }
        if table.ledger.confirmed() > run {
            return Some(Work::RunTic);
        }
        if table.made() > run && !std::mem::replace(&mut self.frame.told_of_wait, true) {
            io.note(Note::Waiting { tic: run, missing: table.missing(run) });
        }
        None
    }

    /// A frame runs as many commands as the clock has stepped, and one more to catch up if some
    /// would still be left. It always waits for at least one.
    fn begin_frame<C: Command>(&mut self, table: &Table<C>) {
        let run = table.runner.run();
        let elapsed = (self.clock.step - self.frame.began_at_step).min(PATIENCE_STEPS) as u32;
        let available = table.ledger.confirmed().since(run) / self.ticdup;
        let count = match available.saturating_sub(elapsed) {
            0 => available,
            1 => elapsed,
            _ => elapsed + 1,
        };
        self.frame.run_until = run + count.max(1) * self.ticdup;
        self.frame.began_at_step = self.clock.step;
        self.frame.told_of_wait = false;
    }

    /// Clocks drift, so everybody follows the lowest seat. Each aims to make a command just before
    /// the key player's arrives, which leaves the key player to wait out the whole round trip.
    fn follow_key_player<C: Command>(&mut self, table: &Table<C>, io: &mut Io) {
        let Some(key_player) = table.others.iter().next().filter(|&seat| seat < table.me) else {
            return;
        };
        let theirs = table.ledger.have(key_player);
        if table.made() <= theirs {
            self.clock.extra_step = true;
            io.note(Note::SpedUp);
        }
        let frame = &mut self.frame;
        frame.frames_ahead =
            if frame.made > theirs { frame.frames_ahead.saturating_add(1) } else { 0 };
        frame.made = table.made();
        if frame.frames_ahead >= FRAMES_AHEAD_TO_SLOW {
            self.clock.skip_step = true;
            io.note(Note::SlowedDown);
        }
    }
}

/// Steps 35 / ticdup times a second, starting when first read.
struct Clock {
    period: Duration,
    origin: Option<Time>,
    step: u64,
    extra_step: bool,
    skip_step: bool,
}

impl Clock {
    fn new(period: Duration) -> Clock {
        Clock { period, origin: None, step: 0, extra_step: false, skip_step: false }
    }

    /// If the clock has moved, the number of commands that it calls for, which a skip may make 0.
    fn take_steps(&mut self, io: &mut Io) -> Option<u64> {
        let origin = *self.origin.get_or_insert(io.now);
        let step = (io.since(origin).as_nanos() / self.period.as_nanos()) as u64 + 1;
        io.wake_by(origin + Duration::from_nanos(self.period.as_nanos() as u64 * step));
        let steps = step - self.step + u64::from(std::mem::take(&mut self.extra_step));
        self.step = step;
        (steps > 0).then(|| steps - u64::from(std::mem::take(&mut self.skip_step)))
    }
}
