//! Measurements of a match.

use std::time::Duration;

/// What a peer has counted so far.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// The number of the next tic to confirm, which at the end is the length of the match.
    pub tics: u32,
    /// The checksum after the last confirmed tic.
    pub checksum: u32,
    /// How many times another peer was found to differ.
    pub desyncs: u32,
    /// How many times this peer took over another's state after a desync.
    pub repairs: u32,
    /// The game's speed, from the first tic shown to the last.
    pub tics_per_second: f64,
    /// The longest wait for a tic, beyond the time that a tic normally takes. A wait for the first
    /// counts too.
    pub longest_stall: Duration,
    /// The mean time from making a command to showing its tic, in tics.
    pub input_delay_tics: f64,
    /// UDP payload sent, the handshake and relayed packets included.
    pub bytes_sent: u64,
    /// UDP payload received.
    pub bytes_received: u64,
    /// Datagrams sent.
    pub datagrams_sent: u64,
    /// Datagrams ignored as damaged, foreign or out of place.
    pub datagrams_ignored: u64,
    /// Classic: retransmit requests honoured.
    pub retransmits: u64,
    /// Rollback: how often tics had to be rerun.
    pub rollbacks: u64,
    /// Rollback: how many tics were rerun in all.
    pub tics_rerun: u64,
    /// How many times the others played on without this peer.
    pub absences: u32,
    /// The size of the command stream that this peer holds.
    pub history_bytes: usize,
}
