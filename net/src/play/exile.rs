//! What happens to a dropped player that is not dead after all.
//!
//! Each side of a partition drops the other and plays on. For a while both keep hailing the players
//! they lost. If word gets through, the smaller side joins the larger.

use std::net::SocketAddr;
use std::time::Duration;

use super::table::Table;
use crate::io::{Io, Repeat};
use crate::wire::Key;
use crate::wire::door::Hail;
use crate::{Departure, MAX_SEATS, Seat, Time};

const HAIL_PERIOD: Duration = Duration::from_millis(500);
const HAILING_TIME: Duration = Duration::from_secs(300);
/// The pause after a failed attempt to rejoin.
const RETRY_AFTER: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(crate) struct Exile {
    /// Where to ask to be let back in, once that is decided.
    pub way_back: Option<SocketAddr>,
    vanished_at: [Option<Time>; MAX_SEATS],
    hail: Repeat,
    deaf_until: Time,
}

impl Exile {
    pub fn hail_the_vanished<C>(&mut self, table: &Table<C>, io: &mut Io) {
        if table.roster.epoch == 0 || !self.hail.due(io, HAIL_PERIOD) {
            return;
        }
        for seat in Seat::all() {
            let member = table.roster.members[seat].as_ref();
            let vanished = member
                .filter(|member| member.left.is_some_and(|cut| cut.why == Departure::Vanished));
            self.vanished_at[seat] = vanished.map(|_| self.vanished_at[seat].unwrap_or(io.now));
            if let (Some(member), Some(at)) = (vanished, self.vanished_at[seat])
                && io.since(at) < HAILING_TIME
            {
                io.send(member.address, ours(table, Some(member.key)).encode(table.roster.key));
            }
        }
    }

    pub fn receive<C>(&mut self, table: &Table<C>, io: &mut Io, source: SocketAddr, theirs: Hail) {
        let ours = ours(table, None);
        let standing = |side: &Hail| (side.players.rank(), side.lowest);
        let outranked = if table.others.iter().any(|seat| key_of(table, seat) == theirs.sender) {
            // We never missed them, so if they dropped us, we are the ones who stood still.
            let companions = ours.players.filter(|seat| !theirs.players.contains(seat));
            theirs.dropped == Some(ours.sender) && theirs.players.len() >= companions.len()
        } else if table.rules.late_join && standing(&theirs) < standing(&ours) {
            // They may have sat down after the split, so that we would never hail them.
            if theirs.dropped.is_some() {
                io.send(source, ours.encode(table.roster.key));
            }
            false
        } else {
            table.rules.late_join && standing(&theirs) > standing(&ours)
        };
        if outranked && io.now >= self.deaf_until && table.runner.run() < table.runner.end {
            self.way_back = Some(source);
        }
    }

    pub fn rejoin_failed(&mut self, now: Time) {
        self.deaf_until = now + RETRY_AFTER;
    }
}

fn ours<C>(table: &Table<C>, dropped: Option<Key>) -> Hail {
    let players = table.others.with(table.me);
    let lowest = key_of(table, players.iter().next().unwrap_or(table.me));
    Hail { players, lowest, sender: key_of(table, table.me), dropped }
}

fn key_of<C>(table: &Table<C>, seat: Seat) -> Key {
    table.roster.player(seat).map_or(Key::PUBLIC, |player| player.key)
}
