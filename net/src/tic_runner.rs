//! The game as the netcode sees it: the tic it is at, its checksums and its snapshots.

use std::collections::VecDeque;
use std::time::Duration;

use crate::command_log::{CommandLog, RECENT_TICS};
use crate::io::Io;
use crate::snapshot::{Mark, Snapshot};
use crate::stopwatch::Stopwatch;
use crate::trace::Note;
use crate::{Command, Request, Rules, Step, Tic, Time, wire};

const MAX_SNAPSHOTS: usize = 16;
/// A snapshot this recent is reused for a follower.
const FRESH_SNAPSHOT_TICS: u32 = 35;
const SNAPSHOT_LIFE: Duration = Duration::from_secs(6);
/// The spectators' delay is spanned by this many snapshots at most, and at least so many tics apart.
const ARCHIVED_SNAPSHOTS: u32 = 30;
const LEAST_ARCHIVE_TICS: u32 = 64;

/// The answer that the game owes.
enum Owed {
    Command,
    Checksum,
    Snapshot,
    Loaded(Load),
}

enum Load {
    /// The same history with the right state, after which the tics since are run again.
    Repair(Snapshot),
    /// Some other point of the match, or of another branch of it.
    Jump(Snapshot),
}

pub(crate) struct TicRunner {
    /// The match ends here.
    end: Tic,
    /// Cleared once the game declines to save.
    can_save: bool,
    stopwatch: Stopwatch,
    /// The next tic to confirm. The game is behind it only while rerunning after a repair.
    run: Tic,
    /// The next tic that the player has not seen, which predictions put ahead of `run`.
    shown: Tic,
    oldest: Tic,
    /// From `oldest` to the tic that the game is at; never empty.
    marks: VecDeque<Mark>,
    owed: Option<Owed>,
    save_wanted: bool,
    load_wanted: Option<Load>,
    snapshots: Vec<(Snapshot, Time)>,
    /// How far spectators are held back, and old snapshots for them to start from, oldest first.
    delay_tics: u32,
    archive: VecDeque<Snapshot>,
}

impl TicRunner {
    pub fn new(rules: &Rules) -> TicRunner {
        TicRunner {
            end: rules.end(),
            can_save: true,
            stopwatch: Stopwatch::new(rules),
            run: Tic(0),
            shown: Tic(0),
            oldest: Tic(0),
            marks: VecDeque::from([Mark::default()]),
            owed: None,
            save_wanted: false,
            load_wanted: None,
            snapshots: Vec::new(),
            delay_tics: rules.tics_in(rules.spectator_delay),
            archive: VecDeque::new(),
        }
    }

    pub fn end(&self) -> Tic {
        self.end
    }

    /// Ends the match with the state that the game is at.
    pub fn finish(&mut self) {
        self.end = self.at();
    }

    pub fn can_save(&self) -> bool {
        self.can_save
    }

    pub fn run(&self) -> Tic {
        self.run
    }

    /// The tic that the confirmed state is at.
    pub fn at(&self) -> Tic {
        self.oldest + (self.marks.len() as u32 - 1)
    }

    pub fn shown(&self) -> Tic {
        self.shown
    }

    pub fn oldest(&self) -> Tic {
        self.oldest
    }

    pub fn is_waiting_for_game(&self) -> bool {
        self.owed.is_some()
    }

    /// Whether the state is about to be replaced, so that its checksums mean nothing yet.
    pub fn is_loading(&self) -> bool {
        self.load_wanted.is_some() || matches!(self.owed, Some(Owed::Loaded(_)))
    }

    fn mark_at(&self, tic: Tic) -> Option<Mark> {
        self.marks.get(tic.0.checked_sub(self.oldest.0)? as usize).copied()
    }

    fn latest(&self) -> Mark {
        self.marks.back().copied().unwrap_or_default()
    }

    pub fn chain_at(&self, tic: Tic) -> Option<u32> {
        Some(self.mark_at(tic)?.chain)
    }

    pub fn checksum_after(&self, tic: Tic) -> Option<u32> {
        Some(self.mark_at(tic + 1)?.checksum)
    }

    /// The tic that the game is at, and the chain there.
    pub fn claim(&self) -> (Tic, u32) {
        (self.at(), self.latest().chain)
    }

    pub fn want_save(&mut self) {
        let at = self.at();
        self.save_wanted |= self.can_save && self.saved().all(|tic| tic != at);
    }

    pub fn want_load(&mut self, snapshot: Snapshot) {
        self.load_wanted = Some(Load::Repair(snapshot));
    }

    pub fn want_jump(&mut self, snapshot: Snapshot) {
        self.load_wanted = Some(Load::Jump(snapshot));
    }

    pub fn stopwatch(&mut self) -> &mut Stopwatch {
        &mut self.stopwatch
    }

    pub fn saved(&self) -> impl Iterator<Item = Tic> {
        self.snapshots.iter().map(|(snapshot, _)| snapshot.tic)
    }

    /// A recent snapshot of the state that we have now, or `None` while the game has yet to save.
    /// One from before a repair is kept only for the report.
    pub fn current_snapshot(&mut self, now: Time) -> Option<Snapshot> {
        let is_current = |it: &&Snapshot| {
            self.run.since(it.tic) <= FRESH_SNAPSHOT_TICS
                && self.chain_at(it.tic) == Some(it.mark().chain)
        };
        let newest =
            self.snapshots.iter().map(|(it, _)| it).filter(is_current).map(|it| it.tic).max();
        self.save_wanted |= self.can_save && newest.is_none();
        self.snapshot(newest?, now)
    }

    /// Using a snapshot keeps it alive.
    pub fn snapshot(&mut self, tic: Tic, now: Time) -> Option<Snapshot> {
        if let Some((snapshot, used_at)) = self.snapshots.iter_mut().find(|it| it.0.tic == tic) {
            *used_at = now;
            return Some(snapshot.clone());
        }
        let archived = self.archive.iter().find(|held| held.tic == tic)?.clone();
        self.keep(archived.clone(), now);
        Some(archived)
    }

    fn keep(&mut self, snapshot: Snapshot, now: Time) {
        self.snapshots.retain(|(held, _)| held.tic != snapshot.tic);
        self.snapshots.push((snapshot, now));
        self.snapshots.sort_by_key(|&(_, used_at)| std::cmp::Reverse(used_at));
        self.snapshots.truncate(MAX_SNAPSHOTS);
    }

    /// The tic of the latest snapshot that a spectator who is held back at `horizon` may have.
    pub fn archived_before(&self, horizon: Tic) -> Option<Tic> {
        self.archive.iter().map(|snapshot| snapshot.tic).rfind(|&tic| tic <= horizon)
    }

    fn is_archive_due(&self) -> bool {
        let period = (self.delay_tics / ARCHIVED_SNAPSHOTS).max(LEAST_ARCHIVE_TICS);
        self.delay_tics > 0 && self.at().0.is_multiple_of(period)
    }

    /// Work that comes before any new tic: saving, loading, rerunning what a load undid, and
    /// handing over what a jump skipped.
    pub fn next_housekeeping<C: Command>(
        &mut self,
        io: &Io,
        log: &mut CommandLog<C>,
    ) -> Option<Request<C>> {
        self.snapshots.retain(|&(_, used_at)| io.since(used_at) < SNAPSHOT_LIFE);
        if std::mem::take(&mut self.save_wanted) {
            self.owed = Some(Owed::Snapshot);
            return Some(Request::Save);
        }
        if let Some(load) = self.load_wanted.take() {
            let (Load::Repair(snapshot) | Load::Jump(snapshot)) = &load;
            let request = Request::Load { tic: snapshot.tic, snapshot: snapshot.state().to_vec() };
            self.owed = Some(Owed::Loaded(load));
            return Some(request);
        }
        let tic = self.at();
        if tic >= self.run.min(self.end) {
            return log.next_backfill(self.run);
        }
        self.owed = Some(Owed::Checksum);
        Some(Request::Advance(Step::rerun(tic, log.row(tic))))
    }

    pub fn advance<C: Command>(&mut self, io: &mut Io, log: &mut CommandLog<C>) -> Request<C> {
        let tic = self.run;
        debug_assert!(self.owed.is_none() && tic == self.at() && tic < log.confirmed());
        self.run += 1;
        self.owed = Some(Owed::Checksum);
        io.note(Note::Ran(tic));
        log.trim(tic);
        io.stats.history_bytes = log.history().bytes();
        let whole = log.hand_over(tic);
        let fresh = self.show(io, tic);
        Request::Advance(Step { fresh, whole, ..Step::confirmed(tic, log.row(tic)) })
    }

    pub fn predict<C>(&mut self, io: &mut Io, step: Step<C>) -> Request<C> {
        io.note(Note::Predicted(step.tic));
        Request::Predict(Step { fresh: self.show(io, step.tic), ..step })
    }

    /// Returns whether the player sees `tic` for the first time.
    fn show(&mut self, io: &mut Io, tic: Tic) -> bool {
        let fresh = tic >= self.shown;
        if fresh {
            self.shown = tic + 1;
            self.stopwatch.shown(tic, io.now, &mut io.stats);
        }
        fresh
    }

    pub fn ask_for_command(&mut self) {
        self.owed = Some(Owed::Command);
    }

    /// Returns whether a command was owed, which is for `tic`.
    pub fn take_command(&mut self, io: &mut Io, tic: Tic) -> bool {
        let owed = self.owed.take_if(|owed| matches!(owed, Owed::Command)).is_some();
        if owed {
            self.stopwatch.made(tic, io.now);
            io.note(Note::Made(tic));
        }
        owed
    }

    pub fn take_checksum(&mut self, io: &mut Io, checksum: u32) {
        if self.owed.take_if(|owed| matches!(owed, Owed::Checksum)).is_none() {
            return;
        }
        self.marks.push_back(Mark { checksum, chain: wire::chain(self.latest().chain, checksum) });
        self.save_wanted |= self.can_save && self.is_archive_due();
        if self.marks.len() > (RECENT_TICS + self.delay_tics) as usize {
            self.marks.pop_front();
            self.oldest += 1;
        }
        (io.stats.tics, io.stats.checksum) = (self.at().0, checksum);
    }

    pub fn take_snapshot(&mut self, io: &Io, state: Option<Vec<u8>>) {
        if self.owed.take_if(|owed| matches!(owed, Owed::Snapshot)).is_none() {
            return;
        }
        let mark = Mark { checksum: io.stats.checksum, ..self.latest() };
        let Some(snapshot) = state.and_then(|state| Snapshot::new(self.at(), mark, &state)) else {
            self.can_save = false;
            return;
        };
        if self.is_archive_due() {
            let oldest = self.archived_before(snapshot.tic - self.delay_tics).unwrap_or_default();
            self.archive.retain(|held| (oldest..snapshot.tic).contains(&held.tic));
            self.archive.push_back(snapshot.clone());
        }
        self.keep(snapshot, io.now);
    }

    /// Returns the snapshot's tic if a load was owed.
    pub fn take_loaded(&mut self, io: &mut Io, loaded: bool) -> Option<Tic> {
        let owed = self.owed.take_if(|owed| matches!(owed, Owed::Loaded(_)));
        let Some(Owed::Loaded(load)) = owed else { return None };
        let (Load::Repair(snapshot) | Load::Jump(snapshot)) = &load;
        let (tic, mark) = (snapshot.tic, snapshot.mark());
        if !loaded {
            return Some(tic);
        }
        if let Load::Repair(_) = load {
            // The old checksums stay, for peers still looking for the tic that went wrong.
            self.marks.truncate(tic.since(self.oldest) as usize + 1);
            self.marks.back_mut().into_iter().for_each(|latest| latest.chain = mark.chain);
        } else {
            (self.oldest, self.run, self.shown) = (tic, tic, tic);
            (self.marks, self.snapshots) = (VecDeque::from([mark]), Vec::new());
            self.archive.clear();
        }
        (io.stats.tics, io.stats.checksum) = (tic.0, mark.checksum);
        Some(tic)
    }
}
