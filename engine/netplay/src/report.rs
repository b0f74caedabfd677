use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ticlock_demos::compare::{Difference, differences};
use ticlock_net::StateSwap;
use ticlock_sim::{Content, Game};

const MAX_DIFFERENCES: usize = 200;

/// Where and how two peers' games came to differ. It is stored as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DesyncReport {
    /// The version of this layout.
    pub desync_report: u32,
    /// The first tic after which the checksums differed.
    pub tic: u32,
    /// The tic at which the states were compared, shortly after.
    pub compared_at: u32,
    /// The peer that wrote the report, whose values come first.
    pub peer: String,
    /// The peer that it differs from.
    pub other_peer: String,
    /// What differs. It is empty if the other's state could not be read.
    pub differences: Vec<Difference>,
}

impl DesyncReport {
    /// Compares the two states that two peers, with these names, have swapped.
    pub fn new(swap: &StateSwap, content: &Arc<Content>, peer: String, other_peer: String) -> Self {
        let read = |bytes| Game::from_bytes(content.clone(), bytes).ok();
        let games = read(&swap.ours).zip(read(&swap.theirs));
        Self {
            desync_report: 1,
            tic: swap.desync.map_or(swap.tic, |desync| desync.tic).0,
            compared_at: swap.tic.0,
            peer,
            other_peer,
            differences: games.map_or(Vec::new(), |(ours, theirs)| {
                differences(ours.state(), theirs.state(), MAX_DIFFERENCES)
            }),
        }
    }
}

impl fmt::Display for DesyncReport {
    /// One line, with the first difference.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} and {} parted at tic {}: ", self.peer, self.other_peer, self.tic)?;
        match &self.differences[..] {
            [] => f.write_str("no difference could be found"),
            [only] => only.fmt(f),
            [first, more @ ..] => write!(f, "{first}, and {} more", more.len()),
        }
    }
}
