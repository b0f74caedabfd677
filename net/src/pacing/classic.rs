//! Doom's lockstep, as `d_net.c` plays it, under the names that it uses.
//!
//! Each peer makes one command per step of its clock and sends it to every other. A tic runs once
//! everybody's command for it is in hand. Nothing is predicted and nothing is acknowledged: a
//! receiver that sees a gap asks the sender to [retransmit](super::retransmit).
//!
//! Three counters tell the whole story:
//!
//! ```text
//!   gametic              nettics[n]             maketic
//!   the next to run      the first not here     the next to make
//!     |                     |                      |
//!   --+---------------------+----------------------+-->  tics
//!     '- can run, if every -'- waiting for n ------'
//!        nettics is past it
//! ```
//!
//! All three count tics, so they move by ticdup at a time. Read [`Classic::net_update`] (making and
//! sending), [`Classic::get_packet`] (receiving) and [`Classic::try_run_tics`] (running), in that
//! order. Leaving, checksums and addresses, where the original could hang or abort, are handled
//! elsewhere, for every mode.

use std::time::Duration;

use super::retransmit::Retransmit;
use super::work::Work;
use crate::io::Io;
use crate::match_state::MatchState;
use crate::trace::Note;
use crate::wire::commands::{pack, unpack};
use crate::wire::packet::{Body, ClassicPacket};
use crate::{ClassicRules, Command, MAX_SEATS, Seat, Tic, Time};

/// A frame stops waiting after this many clock steps. Doom used the break to draw its menu.
const PATIENCE_STEPS: u32 = 20;
/// A peer slows down after this many frames in a row ahead of the key player.
const FRAMES_AHEAD_TO_SLOW: u32 = 4;

#[derive(Default)]
pub(crate) struct Classic {
    ticdup: u32,
    extratics: u32,
    backuptics: u32,
    nodes: [Node; MAX_SEATS],
    clock: Clock,
    /// The clock step up to which commands have been called for.
    gametime: u32,
    /// Commands that the clock has called for and the game has yet to make.
    newtics: u32,
    /// Clock steps to let pass without a command, to slow down.
    skiptics: u32,
    packets_due: bool,
    frame: Frame,
}

/// Our dealings with one other peer.
#[derive(Clone, Copy, Default)]
struct Node {
    /// The first tic of our next packet to it.
    resendto: Tic,
    retransmit: Retransmit,
}

/// One call of Doom's `TryRunTics`, which picked a number of tics and then waited for them.
#[derive(Default)]
struct Frame {
    /// The clock step on which it began.
    entertic: u32,
    run_until: Tic,
    /// `maketic` when it began.
    oldnettics: Tic,
    frames_ahead: u32,
    told_of_wait: bool,
}

impl Classic {
    pub fn new(rules: ClassicRules, tic: Duration) -> Classic {
        Classic {
            ticdup: rules.ticdup.into(),
            extratics: rules.extratics.into(),
            backuptics: rules.backup_tics.into(),
            clock: Clock { period: tic * rules.ticdup.into(), origin: None },
            ..Classic::default()
        }
    }

    /// Starts sending to a peer.
    pub fn connect(&mut self, seat: Seat, maketic: Tic) {
        self.nodes[seat] = Node { resendto: maketic, ..Node::default() };
    }

    /// `NetUpdate`: makes a command for each new clock step, then sends everybody a packet. It
    /// returns to have the game make each one, and is then called again.
    fn net_update<C: Command>(&mut self, net: &mut MatchState<C>, io: &mut Io) -> Option<Work<C>> {
        let nowtime = self.clock.read(io);
        if nowtime > self.gametime {
            self.newtics += nowtime - self.gametime - std::mem::take(&mut self.skiptics);
            self.gametime = nowtime;
            self.packets_due = true;
        }
        if self.newtics > 0 && net.maketic() < net.end() {
            // With 12 backup tics only 5 commands may be outstanding. Steps beyond that are lost,
            // which is why the whole game slows down on a long link.
            let outstanding = net.maketic().since(net.gametic()).div_ceil(self.ticdup);
            if outstanding < self.backuptics / 2 - 1 {
                self.newtics -= 1;
                return Some(Work::MakeCommand);
            }
            io.note(Note::WindowFull);
        }
        self.newtics = 0;
        if std::mem::take(&mut self.packets_due) {
            net.others().iter().for_each(|seat| self.send_packet(net, io, seat));
        }
        None
    }

    /// A packet goes out even with no command in it: its tic number still reveals a gap.
    fn send_packet<C: Command>(&mut self, net: &mut MatchState<C>, io: &mut Io, to: Seat) {
        let node = &mut self.nodes[to];
        let realstart = node.resendto;
        // Doom aborts if more than its backup tics are due, which one late retransmit request can
        // cause. We send that many and leave the rest for the next packet.
        let realend = net.maketic().min(realstart + self.backuptics * self.ticdup);
        // Starting the next packet a little early is all that extratics is.
        node.resendto = realend - self.extratics * self.ticdup;

        let tics = realstart.until(realend).step_by(self.ticdup as usize);
        let commands = pack(tics.map(|tic| net.localcmd(tic)));
        let packet = ClassicPacket {
            first: realstart.low_bits(),
            retransmit_from: node.retransmit.request(net.nettics(to)).map(Tic::low_bits),
            count: (commands.len() / C::SIZE) as u8,
            commands,
        };
        net.send(io, to, &Body::Classic(packet));
    }

    /// `GetPackets`, for one packet.
    pub fn get_packet<C: Command>(
        &mut self,
        net: &mut MatchState<C>,
        io: &mut Io,
        from: Seat,
        packet: &ClassicPacket,
    ) {
        if packet.commands.len() != usize::from(packet.count) * C::SIZE {
            return;
        }
        let wanted = packet.retransmit_from.map(|bits| net.maketic().expand(bits));
        let node = &mut self.nodes[from];
        if let Some(tic) =
            node.retransmit.answer(io, from, wanted.map(|tic| tic.min(net.maketic())))
        {
            node.resendto = tic;
        }

        let nettics = net.nettics(from);
        let realstart = nettics.expand(packet.first);
        let realend = realstart + u32::from(packet.count) * self.ticdup;
        if realend <= nettics {
            return; // Old, or a duplicate.
        }
        if !node.retransmit.finds_gap(io, from, realstart, nettics) {
            net.store(from, realstart, unpack(&packet.commands));
        }
    }

    /// `TryRunTics`. Where Doom spun in a loop, this returns `None` and is called again when a
    /// packet comes or the clock steps.
    #[doc(alias = "TryRunTics")]
    pub fn try_run_tics<C: Command>(
        &mut self,
        net: &mut MatchState<C>,
        io: &mut Io,
    ) -> Option<Work<C>> {
        if let Some(work) = self.net_update(net, io) {
            return Some(work);
        }
        let gametic = net.gametic();
        if gametic >= net.end() {
            return None;
        }
        let realtics = self.gametime - self.frame.entertic;
        if gametic >= self.frame.run_until || realtics >= PATIENCE_STEPS {
            let availabletics = net.lowtic().since(gametic) / self.ticdup;
            self.frame.run_until = gametic + counts(realtics, availabletics) * self.ticdup;
            (self.frame.entertic, self.frame.told_of_wait) = (self.gametime, false);
            self.follow_key_player(net, io);
            // An extra clock step takes effect at once.
            if let Some(work) = self.net_update(net, io) {
                return Some(work);
            }
        }
        if net.lowtic() > gametic {
            return Some(Work::RunTic);
        }
        if net.maketic() > gametic && !std::mem::replace(&mut self.frame.told_of_wait, true) {
            net.wait_for(io, gametic);
        }
        None
    }

    /// Clocks drift, so everybody follows the lowest seat. Each aims to make a command just before
    /// the key player's arrives, which leaves the key player to wait out the whole round trip.
    fn follow_key_player<C: Command>(&mut self, net: &MatchState<C>, io: &mut Io) {
        let Some(key_player) = net.others().iter().next().filter(|&seat| seat < net.me()) else {
            return;
        };
        if net.maketic() <= net.nettics(key_player) {
            self.gametime -= 1;
            io.note(Note::SpedUp);
        }
        let frame = &mut self.frame;
        let was_ahead = frame.oldnettics > net.nettics(key_player);
        frame.frames_ahead = if was_ahead { frame.frames_ahead.saturating_add(1) } else { 0 };
        frame.oldnettics = net.maketic();
        if frame.frames_ahead >= FRAMES_AHEAD_TO_SLOW {
            self.skiptics = 1;
            io.note(Note::SlowedDown);
        }
    }
}

/// How many commands a frame runs, when the clock has stepped `realtics` times since the last frame
/// and `availabletics` are in hand.
fn counts(realtics: u32, availabletics: u32) -> u32 {
    let counts = if realtics + 1 < availabletics {
        realtics + 1 // They are piling up, so run one extra.
    } else if realtics < availabletics {
        realtics // Keep pace with the clock.
    } else {
        availabletics // Run all that there is.
    };
    counts.max(1) // With none in hand, wait for one.
}

/// `I_GetTime() / ticdup`. It reads 1 at first, which calls for the first command.
#[derive(Default)]
struct Clock {
    period: Duration,
    origin: Option<Time>,
}

impl Clock {
    fn read(&mut self, io: &mut Io) -> u32 {
        let origin = *self.origin.get_or_insert(io.now);
        let steps = (io.since(origin).as_nanos() / self.period.as_nanos()) as u32 + 1;
        io.wake_by(origin + self.period * steps);
        steps
    }
}
