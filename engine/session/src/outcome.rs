//! How a match went.

use anyhow::{Result, ensure};
use ticlock_net::{Ending, Stats};
use ticlock_sim::{Seat, Standings};

use crate::room::standings::RoomStanding;

/// How a peer's match went.
#[derive(Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// Why it is over.
    pub ending: Ending,
    /// The last seat that the peer had.
    pub seat: Option<Seat>,
    /// The final counts.
    pub stats: Stats,
    /// Everyone's score, unless no tic was run.
    pub standings: Standings,
    /// The totals over the room's deathmatch maps, best first.
    pub room_standings: Vec<RoomStanding>,
    /// How it went for this peer's bots, if the match ran to its last tic.
    pub bots: Vec<Outcome>,
    /// Why a log, report or capture of it could not be written.
    pub unwritten: Vec<anyhow::Error>,
}

impl Outcome {
    /// Fails if the match ended in a way that the user should do something about.
    pub fn check(&self) -> Result<()> {
        ensure!(
            self.ending != Ending::Dropped,
            "the others stopped hearing this machine, and went on without it; check its network"
        );
        let reasons = Vec::from_iter(self.unwritten.iter().map(|error| format!("{error:#}")));
        ensure!(reasons.is_empty(), "{}", reasons.join("; "));
        Ok(())
    }
}
