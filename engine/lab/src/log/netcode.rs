//! From what `ticlock-net` traces to entries of a log.

use std::sync::Arc;

use ticlock_net::trace::{Note, PacketKind, Probe, describe};
use ticlock_net::{Ending, Event, Seat, SyncMode, Tic, Time};

use super::{
    Content, Counters, Disagreement, Entry, Evidence, Fate, Lane, Log, Packet, What, micros,
};

const MAX_DIFFERENCES: usize = 8;

/// Writes a log.
#[derive(Default)]
pub(crate) struct LogWriter {
    pub log: Log,
    /// With it, a desync's entry can name the field that differs.
    pub content: Option<Arc<ticlock_sim::Content>>,
    /// A recent tic, which the 16-bit tics in packets are near.
    near: Tic,
}

impl LogWriter {
    pub fn set_mode(&mut self, sync: SyncMode) {
        (self.log.ticdup, self.log.backup_tics) = match sync {
            SyncMode::Classic(rules) => (rules.ticdup.into(), Some(rules.backup_tics.into())),
            _ => (1, None),
        };
    }

    pub fn write(&mut self, time: Time, lane: Lane, what: What, probe: Option<Probe>) {
        self.near = probe.map_or(self.near, |probe| probe.run);
        let counters = probe.map(|probe| Counters {
            maketic: probe.made.0,
            gametic: probe.run.0,
            nettics: probe.have.map(|have| have.map(|tic| tic.0)),
        });
        self.log.entries.push(Entry { counters, ..Entry::new(time, lane, what) });
    }

    /// Adds to the entry just written.
    pub fn attach(&mut self, evidence: Evidence) {
        if let Some(entry) = self.log.entries.last_mut() {
            entry.evidence = Some(Box::new(evidence));
        }
    }

    /// Files a datagram, and returns its index.
    pub fn packet(
        &mut self,
        (from, to): (Lane, Lane),
        (sent, due): (Time, Time),
        fate: Fate,
        bytes: Vec<u8>,
    ) -> usize {
        let [sent, due] = [sent, due].map(micros);
        let content = self.read(from, to, &bytes);
        self.log.packets.push(Packet { from, to, sent, due, fate, content, bytes });
        self.log.packets.len() - 1
    }

    fn read(&self, from: Lane, to: Lane, bytes: &[u8]) -> Content {
        let Some(info) = describe(bytes, self.near) else {
            return Content::Message("unreadable".to_owned());
        };
        let is_direct =
            info.route.is_none_or(|ends| (ends.0.index(), ends.1.index()) == (from, to));
        match info.kind {
            _ if !is_direct => Content::Message("relayed".to_owned()),
            PacketKind::Classic { first, count, retransmit_from } => Content::Commands {
                tics: first.0..(first + count * self.log.ticdup).0,
                wants: retransmit_from.map(|tic| tic.0),
                acknowledges: None,
            },
            PacketKind::Lockstep { first, count, acknowledged } => Content::Commands {
                tics: first.0..(first + count).0,
                wants: None,
                acknowledges: Some(acknowledged.0),
            },
            PacketKind::Other(name) => Content::Message(name.to_owned()),
            _ => Content::Message("unknown".to_owned()),
        }
    }

    pub fn note(&mut self, time: Time, lane: Lane, note: Note, probe: Option<Probe>) {
        let what = match note {
            Note::Made(tic) => What::Made(tic.0),
            Note::Ran(tic) => What::Ran(tic.0),
            Note::Predicted(tic) => What::Predicted(tic.0),
            Note::Waiting { tic, missing } => {
                What::Waiting { tic: tic.0, missing: missing.iter().map(Seat::index).collect() }
            }
            Note::WindowFull => What::WindowFull,
            Note::Gap { seat, missing } => What::Gap { from: seat.index(), tic: missing.0 },
            Note::Retransmitting { seat, from } => {
                What::Retransmitting { to: seat.index(), tic: from.0 }
            }
            Note::Throttled(seat) => What::Throttled(seat.index()),
            Note::SpedUp => What::SpedUp,
            Note::SlowedDown => What::SlowedDown,
            Note::RolledBack { to, depth: depth @ 1.. } => What::RolledBack { to: to.0, depth },
            Note::Shunned(seat) => What::Shunned(seat.index()),
            _ => return,
        };
        self.write(time, lane, what, probe);
    }

    pub fn compared(
        &mut self,
        time: Time,
        (lane, other): (Lane, Lane),
        mut fields: Vec<Disagreement>,
        probe: Option<Probe>,
    ) {
        let Some(Disagreement { field, ours, theirs }) = fields.first() else { return };
        let difference = format!("{field} is {ours} or {theirs}");
        self.write(time, lane, What::Compared { other, difference }, probe);
        fields.truncate(MAX_DIFFERENCES);
        self.attach(Evidence::Differences(fields));
    }

    pub fn event(&mut self, time: Time, lane: Lane, event: &Event, probe: Option<Probe>) {
        let what = match event {
            Event::Joined { player, tic, .. } => {
                What::Joined { who: player.seat.index(), tic: tic.0 }
            }
            Event::Left { seat, tic, .. } => What::Left { who: seat.index(), tic: tic.0 },
            Event::Away { seat, tic, .. } => What::Away { who: seat.index(), tic: tic.0 },
            Event::Desync(desync) => {
                let what = What::Desync { other: desync.seat.index(), tic: desync.tic.0 };
                self.write(time, lane, what, probe);
                let [ours, theirs] = [desync.ours, desync.theirs].map(|sum| format!("{sum:08x}"));
                let field = format!("checksum after tic {}", desync.tic.0);
                return self.attach(Evidence::Differences(vec![Disagreement {
                    field,
                    ours,
                    theirs,
                }]));
            }
            Event::StatesSwapped(swap) => {
                let Some(content) = &self.content else { return };
                let fields = Disagreement::in_doom(swap, content);
                return self.compared(time, (lane, swap.seat.index()), fields, probe);
            }
            Event::Jumped { tic } => What::Jumped(tic.0),
            Event::Repaired { tic, from } => What::Repaired { from: from.index(), tic: tic.0 },
            Event::Ended(ending) => What::Stopped(match ending {
                Ending::Finished => "has run the last tic".to_owned(),
                Ending::Left => "has said goodbye and gone".to_owned(),
                Ending::Failed(error) => format!("never got in: {error}"),
                _ => "finds that the others went on without it".to_owned(),
            }),
            _ => return,
        };
        self.write(time, lane, what, probe);
    }
}
