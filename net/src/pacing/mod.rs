//! When to make a command, what to send, and when to run a tic.

mod classic;

use crate::io::Io;
use crate::play::table::Table;
use crate::wire::play::Body;
use crate::{Command, Seat, SyncMode};
use classic::Classic;

/// What the pacing wants the game to do next.
pub(crate) enum Work {
    MakeCommand,
    RunTic,
}

pub(crate) enum Pacing {
    Classic(Classic),
}

impl Pacing {
    pub fn new<C: Command>(table: &Table<C>) -> Pacing {
        match table.rules.sync {
            SyncMode::Classic(rules) => Pacing::Classic(Classic::new(table, rules)),
        }
    }

    pub fn next<C: Command>(&mut self, table: &mut Table<C>, io: &mut Io) -> Option<Work> {
        match self {
            Pacing::Classic(classic) => classic.try_run_tics(table, io),
        }
    }

    pub fn receive<C: Command>(
        &mut self,
        table: &mut Table<C>,
        io: &mut Io,
        from: Seat,
        body: &Body,
    ) {
        if let (Pacing::Classic(classic), Body::Classic(packet)) = (self, body) {
            classic.get_packet(table, io, from, packet);
        }
    }

    /// A newcomer has taken `seat`.
    pub fn admit<C: Command>(&mut self, table: &Table<C>, seat: Seat) {
        match self {
            Pacing::Classic(classic) => classic.admit(table, seat),
        }
    }
}

/// The tics that one command drives: itself, then its ticdup repeats.
pub(crate) fn duplicated<C: Command>(command: C, ticdup: u32) -> impl Iterator<Item = C> {
    std::iter::once(command).chain(std::iter::repeat(command.repeated())).take(ticdup as usize)
}
