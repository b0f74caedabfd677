//! Every player's recent commands (Doom's `netcmds` and `nettics`).

use std::collections::VecDeque;

use crate::{Command, Commands, MAX_SEATS, Seat, Seats, Tic};

/// Tics kept after they have run, for those who are behind and for rerunning after a repair.
pub(crate) const HISTORY_TICS: u32 = 2048;
/// No honest player's commands come this far ahead of the confirmed tic.
const MAX_AHEAD_TICS: u32 = 4096;

pub(crate) struct CommandLog<C> {
    start: Tic,
    confirmed: Tic,
    /// One gapless run of commands a seat, from `start`. `None` marks the seat empty.
    tracks: [VecDeque<Option<C>>; MAX_SEATS],
}

impl<C: Command> CommandLog<C> {
    pub fn new(start: Tic) -> CommandLog<C> {
        CommandLog { start, confirmed: start, tracks: Default::default() }
    }

    /// The oldest tic still held.
    pub fn start(&self) -> Tic {
        self.start
    }

    /// Every tic before this one is complete and final.
    pub fn confirmed(&self) -> Tic {
        self.confirmed
    }

    /// The first tic for which `seat`'s command is missing.
    pub fn have(&self, seat: Seat) -> Tic {
        self.start + self.tracks[seat].len() as u32
    }

    pub fn command(&self, seat: Seat, tic: Tic) -> Option<C> {
        *self.tracks[seat].get(tic.0.checked_sub(self.start.0)? as usize)?
    }

    /// The seat's command for the tic before `tic`, or the default if it has none.
    pub fn command_before(&self, seat: Seat, tic: Tic) -> C {
        tic.0.checked_sub(1).and_then(|before| self.command(seat, Tic(before))).unwrap_or_default()
    }

    pub fn row(&self, tic: Tic) -> Commands<C> {
        std::array::from_fn(|index| self.command(Seat::new(index)?, tic))
    }

    /// Stores whichever of `commands`, numbered from `first`, extend the seat's run.
    pub fn store(&mut self, seat: Seat, first: Tic, commands: impl IntoIterator<Item = C>) {
        let have = self.have(seat);
        if first <= have && have.since(self.confirmed) < MAX_AHEAD_TICS {
            self.tracks[seat]
                .extend(commands.into_iter().skip(have.since(first) as usize).map(Some));
        }
    }

    /// Stores tics that another peer has confirmed.
    pub fn store_rows(&mut self, first: Tic, rows: impl Iterator<Item = Commands<C>>) {
        if first > self.confirmed
            || self.confirmed.since(self.start) > HISTORY_TICS + MAX_AHEAD_TICS
        {
            return;
        }
        for row in rows.skip(self.confirmed.since(first) as usize) {
            self.tracks.iter_mut().zip(row).for_each(|(track, command)| track.push_back(command));
            self.confirmed += 1;
        }
    }

    /// Marks `seat` empty from its last command up to `end`.
    pub fn leave_empty(&mut self, seat: Seat, end: Tic) {
        let missing = end.since(self.have(seat)).min(MAX_AHEAD_TICS);
        self.tracks[seat].extend((0..missing).map(|_| None));
    }

    /// Confirms the tics before `fence` that every player has sent (Doom's `lowtic`).
    pub fn confirm(&mut self, players: Seats, fence: Tic) {
        let lowest = players.iter().map(|seat| self.have(seat)).fold(fence, Tic::min);
        if lowest > self.confirmed {
            self.confirmed = lowest;
            Seat::all().for_each(|seat| self.leave_empty(seat, lowest));
        }
        debug_assert!(Seat::all().all(|seat| self.have(seat) >= self.confirmed));
    }

    /// Frees what is too old to be needed, now that the tics before `run` have run.
    pub fn trim(&mut self, run: Tic) {
        debug_assert!(run <= self.confirmed, "a tic ran before it was final");
        while run.since(self.start) > HISTORY_TICS {
            for track in &mut self.tracks {
                track.pop_front();
            }
            self.start += 1;
        }
    }
}
