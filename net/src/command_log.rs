//! Every player's commands (Doom's `netcmds` and `nettics`): the recent ones at hand, and all the
//! rest in the [`History`].

use std::collections::VecDeque;

use crate::history::{BLOCK_TICS, History};
use crate::wire::commands::hash_row;
use crate::wire::handshake::Position;
use crate::wire::roster::{Member, Roster, StandIn};
use crate::{Command, Commands, MAX_SEATS, Request, Seat, Seats, Tic};

/// Tics kept at hand after they have run, for those who are behind and for rerunning after a repair.
pub(crate) const RECENT_TICS: u32 = 2048;
/// No honest player's commands come this far ahead of the confirmed tic.
const MAX_AHEAD_TICS: u32 = 4096;
/// A spectator is sent the whole of its delay at once when the match ends.
const MAX_FED_TICS: u32 = 40_000;
const BACKFILL_TICS: u32 = 4096;

pub(crate) struct CommandLog<C> {
    /// The oldest tic at hand.
    start: Tic,
    /// One gapless run of commands a seat, from `start`. `None` marks the seat empty.
    tracks: [VecDeque<Option<C>>; MAX_SEATS],
    /// What a seat does while nobody sends commands for it.
    stand_ins: [StandIn; MAX_SEATS],
    /// The hash at each tic from `start` to the first that is not confirmed; never empty.
    hashes: VecDeque<u32>,
    history: History,
    /// The game has been handed every tic of this branch before this one.
    recorded: Tic,
    /// The game has yet to hear that what it recorded from there on is of another branch.
    jumped: bool,
}

impl<C: Command> CommandLog<C> {
    /// A log that starts at the start of a block.
    pub fn new(start: Position) -> CommandLog<C> {
        debug_assert!(start.tic.0.is_multiple_of(BLOCK_TICS));
        CommandLog {
            start: start.tic,
            tracks: Default::default(),
            stand_ins: Default::default(),
            hashes: VecDeque::from([start.hash]),
            history: History::default(),
            recorded: Tic(0),
            jumped: false,
        }
    }

    /// Changes to the branch in `newer`, and keeps whatever past the two turn out to share.
    pub fn jump(&mut self, mut newer: CommandLog<C>) {
        let mut history = std::mem::take(&mut self.history);
        history.jump(newer.start, newer.hashes[0]);
        history.append(std::mem::take(&mut newer.history));
        *self =
            CommandLog { history, recorded: self.recorded.min(newer.start), jumped: true, ..newer };
    }

    /// Every tic before this one is complete and final.
    pub fn confirmed(&self) -> Tic {
        self.start + (self.hashes.len() as u32 - 1)
    }

    pub fn position(&self) -> Position {
        Position { tic: self.confirmed(), hash: self.hashes[self.hashes.len() - 1] }
    }

    pub fn position_at(&self, tic: Tic) -> Option<Position> {
        let hash = match tic.0.checked_sub(self.start.0) {
            Some(index) => *self.hashes.get(index as usize)?,
            None => self.history.hash_at::<C>(tic)?,
        };
        Some(Position { tic, hash })
    }

    /// The first tic for which `seat`'s command is missing.
    pub fn have(&self, seat: Seat) -> Tic {
        self.start + self.tracks[seat].len() as u32
    }

    /// Past the seat's last command, this is its stand-in's.
    pub fn command(&self, seat: Seat, tic: Tic) -> Option<C> {
        let held = self.tracks[seat].get(tic.0.checked_sub(self.start.0)? as usize);
        held.copied().unwrap_or_else(|| self.stand_ins[seat].command(tic))
    }

    /// The seat's command for the tic before `tic`, or the default if it has none.
    pub fn command_before(&self, seat: Seat, tic: Tic) -> C {
        tic.0.checked_sub(1).and_then(|before| self.command(seat, Tic(before))).unwrap_or_default()
    }

    pub fn row(&self, tic: Tic) -> Commands<C> {
        std::array::from_fn(|index| self.command(Seat::new(index)?, tic))
    }

    /// The confirmed rows from a tic that has a [position](Self::position_at).
    pub fn rows(&self, first: Tic) -> impl Iterator<Item = Commands<C>> {
        let packed = self.history.rows(first).take(self.start.since(first) as usize);
        packed.chain(first.max(self.start).until(self.confirmed()).map(|tic| self.row(tic)))
    }

    /// Stores whichever of `commands`, numbered from `first`, extend the seat's run.
    pub fn store(&mut self, seat: Seat, first: Tic, commands: impl IntoIterator<Item = C>) {
        let have = self.have(seat);
        if first <= have && have.since(self.confirmed()) < MAX_AHEAD_TICS {
            let new = commands.into_iter().skip(have.since(first) as usize);
            self.tracks[seat].extend(new.map(Some));
        }
    }

    /// Stores tics that another peer has confirmed.
    pub fn store_rows(&mut self, first: Tic, rows: impl Iterator<Item = Commands<C>>) {
        let confirmed = self.confirmed();
        if first > confirmed || confirmed.since(self.start) > RECENT_TICS + MAX_FED_TICS {
            return;
        }
        for row in rows.skip(confirmed.since(first) as usize) {
            self.tracks.iter_mut().zip(row).for_each(|(track, command)| track.push_back(command));
            self.confirm_row();
        }
    }

    pub fn set_roster(&mut self, roster: &Roster) {
        self.stand_ins = Default::default();
        roster.iter().for_each(|(seat, member)| self.set_member(seat, member));
    }

    /// Follows a change to the roster: the seat has a stand-in until its player's first tic.
    pub fn set_member(&mut self, seat: Seat, member: &Member) {
        self.stand_ins[seat] = member.stand_in;
        if member.left.is_none() {
            self.stand_in_until(seat, member.first);
        }
    }

    fn stand_in_until(&mut self, seat: Seat, end: Tic) {
        let tics = self.have(seat).until(end).take(MAX_AHEAD_TICS as usize);
        self.tracks[seat].extend(tics.map(|tic| self.stand_ins[seat].command(tic)));
    }

    /// Confirms the tics before `fence` that every player has sent (Doom's `lowtic`).
    pub fn confirm(&mut self, players: Seats, fence: Tic) {
        let lowest = players.iter().map(|seat| self.have(seat)).fold(fence, Tic::min);
        for tic in self.confirmed().until(lowest) {
            Seat::all().for_each(|seat| self.stand_in_until(seat, tic + 1));
            self.confirm_row();
        }
    }

    fn confirm_row(&mut self) {
        let Position { tic, hash } = self.position();
        debug_assert!(Seat::all().all(|seat| self.have(seat) > tic));
        let after = hash_row(hash, &self.row(tic));
        self.hashes.push_back(after);
        if (tic + 1).0.is_multiple_of(BLOCK_TICS) {
            let first = tic + 1 - BLOCK_TICS;
            let before = self.hashes[first.since(self.start) as usize];
            let rows = Vec::from_iter(self.rows(first));
            self.history.push(first, [before, after], rows.into_iter());
        }
    }

    /// Forgets everything from `tic` on, which the others may have played differently.
    pub fn truncate(&mut self, tic: Tic) {
        debug_assert!((self.start..=self.confirmed()).contains(&tic));
        let kept = tic.since(self.start) as usize;
        self.tracks.iter_mut().for_each(|track| track.truncate(kept));
        self.hashes.truncate(kept + 1);
        self.history.truncate(tic);
    }

    /// Frees what is no longer needed at hand, now that the tics before `run` have run.
    pub fn trim(&mut self, run: Tic) {
        debug_assert!(run <= self.confirmed(), "a tic ran before it was final");
        while run.since(self.start) > RECENT_TICS {
            self.tracks.iter_mut().for_each(|track| _ = track.pop_front());
            self.hashes.pop_front();
            self.start += 1;
        }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Takes in blocks of the past. Returns whether any fitted.
    pub fn import(&mut self, blocks: &[u8]) -> bool {
        let oldest = self.history.import::<C>(blocks);
        self.recorded = self.recorded.min(oldest.unwrap_or(self.recorded));
        oldest.is_some()
    }

    /// Notes that the game is handed `tic`. Returns whether it has been handed all before.
    pub fn hand_over(&mut self, tic: Tic) -> bool {
        let whole = self.is_handed_over(tic);
        self.recorded += u32::from(whole);
        whole
    }

    /// Whether the game has been handed every tic before `run`.
    pub fn is_handed_over(&self, run: Tic) -> bool {
        self.recorded >= run && !self.jumped && self.history.gap().is_none()
    }

    /// More of what the game has not been handed before `run`, once nothing is missing.
    pub fn next_backfill(&mut self, run: Tic) -> Option<Request<C>> {
        let first = self.recorded;
        if self.is_handed_over(run) || self.history.gap().is_some() || first < self.history.start()
        {
            return None;
        }
        (self.recorded, self.jumped) = (run.min(first + BACKFILL_TICS), false);
        let commands = self.rows(first).take(self.recorded.since(first) as usize).collect();
        Some(Request::Backfill { first, commands })
    }
}
