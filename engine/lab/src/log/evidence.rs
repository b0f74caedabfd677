//! The values behind a log's entries, and what the lab saw that no one machine could.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ticlock_net::StateSwap;
use ticlock_netplay::DesyncReport;

use super::Lane;

/// The values behind an [`Entry`](super::Entry).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Evidence {
    /// The first few fields that two peers hold different values of.
    Differences(Vec<Disagreement>),
    /// The earliest wrong `guess` behind a rollback, and the `real` command of `who` for that `tic`.
    Guess { who: Lane, tic: u32, guess: Vec<u8>, real: Vec<u8> },
    /// At a repair, who held the state that was given up (`ours`) and who the one that was loaded
    /// (`theirs`). `was_right` if no fault had touched the first.
    Sides { ours: Vec<Lane>, theirs: Vec<Lane>, was_right: bool },
    /// The command of each player for one tic, as a cheater knew them.
    Commands(Vec<Vec<u8>>),
}

/// A field of the state that two peers hold different values of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Disagreement {
    /// Its name.
    pub field: String,
    /// The value of the peer that the entry belongs to.
    pub ours: String,
    /// The other's.
    pub theirs: String,
}

impl Disagreement {
    pub(crate) fn in_doom(swap: &StateSwap, content: &Arc<ticlock_sim::Content>) -> Vec<Self> {
        let report = DesyncReport::new(swap, content, String::new(), String::new());
        let fields = report.differences.into_iter().map(|it| Self {
            field: format!("{}: {}", it.object, it.field),
            ours: it.first,
            theirs: it.second,
        });
        fields.collect()
    }
}

/// How the peers' states compared, checksum for checksum, after every tic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Audit {
    /// How many tics at least two of them ran.
    pub tics: u32,
    /// The first tic after which any two differed.
    pub first_difference: Option<u32>,
    /// Whether any two differed when they were last compared.
    pub differs_at_end: bool,
    /// The furthest apart that two of them ever had one player or ball, in whole units.
    pub furthest_apart: u32,
}

/// How a game of rounds stood at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Score {
    /// How many were played.
    pub rounds: u32,
    /// For each player.
    pub points: Vec<u32>,
}
