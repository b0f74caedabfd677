//! What happens to a dropped player that is not dead after all.
//!
//! Each side of a partition drops the other and plays on. For a while both keep probing the players
//! they lost. If word gets through, the smaller side joins the larger.

use std::net::SocketAddr;
use std::time::Duration;

use crate::io::{Io, Repeat};
use crate::key::Key;
use crate::match_state::MatchState;
use crate::wire::handshake::PartitionProbe;
use crate::{Command, Departure, MAX_SEATS, Seat, Time};

const PROBE_PERIOD: Duration = Duration::from_millis(500);
const PROBING_TIME: Duration = Duration::from_secs(300);
/// The pause after a failed attempt to rejoin.
const RETRY_AFTER: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(crate) struct PartitionRecovery {
    /// Where to ask to be let back in, once that is decided.
    pub way_back: Option<SocketAddr>,
    vanished_at: [Option<Time>; MAX_SEATS],
    probe: Repeat,
    deaf_until: Time,
}

impl PartitionRecovery {
    pub fn probe_the_vanished<C: Command>(&mut self, state: &MatchState<C>, io: &mut Io) {
        if state.roster().epoch == 0 || !self.probe.due(io, PROBE_PERIOD) {
            return;
        }
        for seat in Seat::all() {
            let member = state.roster().members[seat].as_ref();
            let vanished = member
                .filter(|member| member.left.is_some_and(|cut| cut.why == Departure::Vanished));
            self.vanished_at[seat] = vanished.map(|_| self.vanished_at[seat].unwrap_or(io.now));
            if let (Some(member), Some(at)) = (vanished, self.vanished_at[seat])
                && io.since(at) < PROBING_TIME
            {
                io.send(member.address, ours(state, Some(member.key)).encode(state.roster().key));
            }
        }
    }

    pub fn receive<C: Command>(
        &mut self,
        state: &MatchState<C>,
        io: &mut Io,
        source: SocketAddr,
        theirs: PartitionProbe,
    ) {
        let ours = ours(state, None);
        let standing = |side: &PartitionProbe| (side.players.rank(), side.lowest);
        let outranked = if state.others().iter().any(|seat| key_of(state, seat) == theirs.sender) {
            // We never missed them, so if they dropped us, we are the ones who stood still.
            let companions = ours.players.filter(|seat| !theirs.players.contains(seat));
            theirs.dropped == Some(ours.sender) && theirs.players.len() >= companions.len()
        } else if state.rules().late_join && standing(&theirs) < standing(&ours) {
            // They may have sat down after the split, so that we would never probe them.
            if theirs.dropped.is_some() {
                io.send(source, ours.encode(state.roster().key));
            }
            false
        } else {
            state.rules().late_join && standing(&theirs) > standing(&ours)
        };
        if outranked && io.now >= self.deaf_until && state.gametic() < state.end() {
            self.way_back = Some(source);
        }
    }

    pub fn rejoin_failed(&mut self, now: Time) {
        self.deaf_until = now + RETRY_AFTER;
    }
}

fn ours<C: Command>(state: &MatchState<C>, dropped: Option<Key>) -> PartitionProbe {
    let players = state.others().with(state.me());
    let lowest = key_of(state, players.iter().next().unwrap_or(state.me()));
    PartitionProbe { players, lowest, sender: key_of(state, state.me()), dropped }
}

fn key_of<C: Command>(state: &MatchState<C>, seat: Seat) -> Key {
    state.roster().player(seat).map_or(Key::PUBLIC, |player| player.key)
}
