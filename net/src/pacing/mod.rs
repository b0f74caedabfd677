//! When to make a command, what to send, and when to run a tic.

mod classic;
mod clock;
mod delay;
mod lockstep;
mod rollback;

use crate::io::Io;
use crate::play::table::Table;
use crate::wire::play::Body;
use crate::{Command, Commands, Seat, SyncMode, Tic};
use classic::Classic;
use lockstep::Lockstep;
use rollback::Predictor;

/// What the pacing wants the game to do next.
pub(crate) enum Work<C> {
    MakeCommand,
    RunTic,
    RollBack,
    Predict(Tic, Commands<C>),
}

pub(crate) enum Pacing<C> {
    Classic(Classic),
    Lockstep(Lockstep<C>),
}

impl<C: Command> Pacing<C> {
    pub fn new(table: &Table<C>, fixed_delay: Option<u8>) -> Pacing<C> {
        let lockstep = |predictor| Pacing::Lockstep(Lockstep::new(table, fixed_delay, predictor));
        match table.rules.sync {
            SyncMode::Classic(rules) => Pacing::Classic(Classic::new(table, rules)),
            SyncMode::Lockstep => lockstep(None),
            SyncMode::Rollback(rules) => lockstep(Some(Predictor::new(rules))),
        }
    }

    pub fn next(&mut self, table: &mut Table<C>, io: &mut Io) -> Option<Work<C>> {
        match self {
            Pacing::Classic(classic) => classic.try_run_tics(table, io),
            Pacing::Lockstep(lockstep) => lockstep.next(table, io),
        }
    }

    pub fn receive(&mut self, table: &mut Table<C>, io: &mut Io, from: Seat, body: &Body) {
        match (self, body) {
            (Pacing::Classic(classic), Body::Classic(packet)) => {
                classic.get_packet(table, io, from, packet)
            }
            (Pacing::Lockstep(lockstep), Body::Lockstep(packet)) => {
                lockstep.receive(table, io, from, packet)
            }
            _ => {}
        }
    }

    /// A newcomer has taken `seat`.
    pub fn admit(&mut self, table: &Table<C>, seat: Seat) {
        match self {
            Pacing::Classic(classic) => classic.admit(table, seat),
            Pacing::Lockstep(lockstep) => lockstep.admit(seat),
        }
    }

    pub fn fix_delay(&mut self, tics: Option<u8>) {
        if let Pacing::Lockstep(lockstep) = self {
            lockstep.fix_delay(tics);
        }
    }

    /// The confirmed state has been repaired.
    pub fn state_replaced(&mut self) {
        if let Pacing::Lockstep(lockstep) = self {
            lockstep.state_replaced();
        }
    }
}

/// The tics that one command drives: itself, then its ticdup repeats.
pub(crate) fn duplicated<C: Command>(command: C, ticdup: u32) -> impl Iterator<Item = C> {
    std::iter::once(command).chain(std::iter::repeat(command.repeated())).take(ticdup as usize)
}
