//! The steps of settling a desync with one other player.

use std::time::Duration;

use crate::io::{Io, Repeat};
use crate::snapshot::{MAX_SNAPSHOT_BYTES, Snapshot};
use crate::tic_runner::TicRunner;
use crate::time::millis;
use crate::transfer::Download;
use crate::wire::control::ChecksumReport;
use crate::wire::transfer::{Blob, Chunk, Want};
use crate::{Desync, Event, Seat, Seats, StateSwap, Tic, Time};

const RESEND: Duration = millis(80);
/// A repair that has healed, or whose states were swapped in vain, is given up after this long.
const LIFE: Duration = Duration::from_secs(5);

pub(super) struct Repair {
    /// When it began, or last received a piece of their state.
    active_at: Time,
    /// The states were equal at `since` and differed at `noticed`.
    since: Tic,
    noticed: Tic,
    /// The first tic that differs, once it is found.
    desync: Option<Desync>,
    /// As in their last report.
    their_allies: Option<Seats>,
    swap: Swap,
    agreement: Agreement,
    resend: Repeat,
}

/// How far we are with getting their state.
enum Swap {
    /// Waiting until both have saved at one tic.
    Choosing,
    Fetching {
        ours: Snapshot,
        download: Box<Download>,
    },
    Fetched(Snapshot),
    /// The game would not load it.
    Refused,
}

#[derive(Clone, Copy, PartialEq)]
enum Agreement {
    Differs,
    /// We have loaded another state since it began, and have yet to compare that.
    Unknown,
    /// A later checksum matched.
    Healed,
}

impl Repair {
    pub fn new(now: Time, since: Tic, noticed: Tic) -> Repair {
        Repair {
            active_at: now,
            since,
            noticed,
            desync: None,
            their_allies: None,
            swap: Swap::Choosing,
            agreement: Agreement::Differs,
            resend: Repeat::default(),
        }
    }

    pub fn differs(&self) -> bool {
        self.agreement == Agreement::Differs
    }

    pub fn noticed(&self) -> Tic {
        self.noticed
    }

    pub fn their_allies(&self) -> Option<Seats> {
        self.their_allies
    }

    pub fn agreed_at(&mut self, tic: Tic) {
        if tic >= self.noticed {
            self.agreement = Agreement::Healed;
        }
    }

    pub fn our_state_replaced(&mut self) {
        if self.differs() {
            self.agreement = Agreement::Unknown;
        }
    }

    pub fn their_state_refused(&mut self) {
        self.swap = Swap::Refused;
    }

    /// Their group and, once it is here, their state; unless that is of no use.
    pub fn candidate(&self) -> Option<(Seats, Option<&Snapshot>)> {
        match &self.swap {
            Swap::Refused => None,
            Swap::Fetched(theirs) => Some((self.their_allies?, Some(theirs))),
            Swap::Choosing | Swap::Fetching { .. } => Some((self.their_allies?, None)),
        }
    }

    pub fn is_over(&self, io: &mut Io) -> bool {
        let fetching = matches!(self.swap, Swap::Fetching { .. });
        let swapped = matches!(self.swap, Swap::Fetched(_) | Swap::Refused);
        match self.agreement {
            Agreement::Healed if self.desync.is_some() && !fetching => true,
            Agreement::Healed => io.reached(self.active_at + LIFE),
            Agreement::Differs | Agreement::Unknown => swapped && io.reached(self.active_at + LIFE),
        }
    }

    pub fn poll_download(&mut self, io: &mut Io, round_trip: Duration) -> Vec<Want> {
        let Swap::Fetching { download, .. } = &mut self.swap else { return Vec::new() };
        download.poll(io, round_trip)
    }

    /// If it is time to send our checksums again, the tic that they should start from.
    pub fn report_due(&mut self, io: &mut Io, runner: &TicRunner) -> Option<Tic> {
        let has_more_to_say = runner.can_save() || self.desync.is_none();
        (has_more_to_say && self.resend.due(io, RESEND)).then_some(self.since)
    }

    /// Looks for the first bad tic in their checksums.
    pub fn locate(&mut self, io: &mut Io, runner: &TicRunner, from: Seat, report: &ChecksumReport) {
        self.their_allies = report.allies;
        // An answer starts where we asked, or as early as the sender can.
        let covers = report.first <= self.since || !report.wants_answer;
        if self.desync.is_some() || !covers {
            return;
        }
        self.desync = first_difference(runner, from, report, self.since);
        if let Some(desync) = self.desync {
            io.stats.desyncs += 1;
            io.emit(Event::Desync(desync));
        } else {
            // All these tics match, so look further on next time.
            let matched = report.first + report.checksums.len() as u32;
            self.since = self.since.max(matched.min(runner.at()));
        }
    }

    /// Forgets a state that they no longer hold.
    pub fn check_download(&mut self, their_snapshots: &[Tic]) {
        if matches!(&self.swap, Swap::Fetching { ours, .. } if !their_snapshots.contains(&ours.tic))
        {
            self.swap = Swap::Choosing;
        }
    }

    /// Starts to fetch the earliest state that both have saved.
    pub fn choose_snapshot(&mut self, now: Time, runner: &mut TicRunner, their_snapshots: &[Tic]) {
        if !matches!(self.swap, Swap::Choosing) || self.agreement == Agreement::Unknown {
            return;
        }
        let common =
            runner.saved().filter(|tic| *tic >= self.noticed && their_snapshots.contains(tic));
        if let Some(ours) = common.min().and_then(|tic| runner.snapshot(tic, now)) {
            let download = Download::new(Blob::Snapshot(ours.tic), MAX_SNAPSHOT_BYTES);
            self.swap = Swap::Fetching { ours, download: Box::new(download) };
        }
    }

    pub fn receive_chunk(&mut self, io: &mut Io, from: Seat, chunk: &Chunk) {
        let Swap::Fetching { ours, download } = &mut self.swap else { return };
        self.active_at = io.now;
        let Ok(Some(blob)) = download.accept(io.now, chunk) else { return };
        let Some(theirs) = Snapshot::received(ours.tic, blob) else {
            self.swap = Swap::Choosing;
            return;
        };
        io.emit(Event::StatesSwapped(Box::new(StateSwap {
            seat: from,
            desync: self.desync,
            tic: ours.tic,
            ours: ours.state().to_vec(),
            theirs: theirs.state().to_vec(),
        })));
        self.swap = Swap::Fetched(theirs);
    }
}

/// The first tic from `since` on after which `seat`'s checksum is not ours.
pub(super) fn first_difference(
    runner: &TicRunner,
    seat: Seat,
    report: &ChecksumReport,
    since: Tic,
) -> Option<Desync> {
    let tics = report.first.until(Tic(u32::MAX)).zip(&report.checksums);
    tics.filter(|&(tic, _)| tic >= since).find_map(|(tic, &theirs)| {
        let ours = runner.checksum_after(tic).filter(|&ours| ours != theirs)?;
        Some(Desync { tic, seat, ours, theirs })
    })
}
