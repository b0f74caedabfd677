//! Who feeds which spectator.
//!
//! Spectators form a tree, so that the players send the match out only once. The person in the lowest
//! seat feeds one of them, a server if there is one. Each feeds a few more, and sends any others down
//! to those in turn. One that loses its sponsor starts again from the top, and keeps those below it.

use std::net::SocketAddr;
use std::time::Duration;

use crate::handshake::server::{Applicant, HandshakeServer};
use crate::io::Io;
use crate::wire::handshake::Wish;

/// How many one spectator feeds, on a home's link, and how many a server does.
pub(super) const SPECTATOR_FANOUT: usize = 4;
pub(super) const SERVER_FANOUT: usize = 32;
/// A deeper chain of sponsors must be a ring.
pub(super) const MAX_DEPTH: u8 = 24;
/// Shorter than those below it take to come and ask for its place.
const SILENCE: Duration = Duration::from_millis(800);

/// Takes on the spectator with this index, or says where it should ask instead. One who `insists`
/// has tried that, and is fed whatever it costs.
pub(super) fn place(
    server: &mut HandshakeServer,
    io: &Io,
    index: usize,
    (fanout, insists): (usize, bool),
) -> Option<SocketAddr> {
    let is_fed = |it: &Applicant| {
        it.fed_since.is_some()
            && io.since(it.heard_at) < SILENCE
            && it.application.as_ref().is_some_and(|it| it.wish == Wish::Watch)
    };
    // An earlier call of its own may not have timed out yet.
    let is_another = |it: &Applicant| it.address != server.applicants[index].address;
    let rank = |at: usize| {
        let applicant = &server.applicants[at];
        (!server.is_server(applicant), applicant.fed_since.unwrap_or(Duration::MAX), at)
    };
    let others = (0..server.applicants.len())
        .filter(|&at| is_another(&server.applicants[at]) && is_fed(&server.applicants[at]));
    let mut ahead = Vec::from_iter(others.filter(|&at| rank(at) < rank(index)));
    ahead.sort_by_key(|&at| rank(at));
    ahead.truncate(fanout);
    if ahead.len() < fanout || insists {
        server.applicants[index].fed_since.get_or_insert(io.now);
        return None;
    }
    // The same one is named if it asks again, and those who come one after another are spread evenly.
    let turn = *server.applicants[index].turn.get_or_insert_with(|| {
        server.turns += 1;
        server.turns
    });
    server.applicants[index].fed_since = None;
    Some(server.applicants[ahead[turn % fanout]].address)
}
