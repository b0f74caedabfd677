//! Logs as JSON.

use serde::{Deserialize, Serialize};
use ticlock_net::MAX_SEATS;

use super::{Content, Evidence, Lane, Log, Micros, What};

const VERSION: u32 = 1;
const LONGEST_MATCH: Micros = 7 * 24 * 3600 * 1_000_000;

/// Why a log cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LogError {
    /// It is not a log, or only part of one.
    #[error("it is not a whole event log ({0}); write one with --log")]
    Unreadable(#[from] serde_json::Error),
    /// It is from a later release.
    #[error("it is a version {0} event log, and this release reads version {VERSION}; update it")]
    OtherVersion(u32),
    /// It refers to something that it lacks.
    #[error("the event log is damaged: its {0} make no sense; write it again")]
    Damaged(&'static str),
}

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    event_log: u32,
    log: T,
}

impl Log {
    /// No longer file is read.
    pub const LARGEST_FILE: usize = 2 << 30;

    /// The log as a file.
    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(&Stored { event_log: VERSION, log: self })
            .expect("plain data always encodes into a vector")
    }

    /// The reverse of [`Log::to_json`]. The file need not be trusted.
    pub fn from_json(file: &[u8]) -> Result<Self, LogError> {
        let Stored { event_log, log: serde::de::IgnoredAny } = serde_json::from_slice(file)?;
        if event_log != VERSION {
            return Err(LogError::OtherVersion(event_log));
        }
        let Stored::<Self> { log, .. } = serde_json::from_slice(file)?;
        log.flaw().map_or(Ok(log), |part| Err(LogError::Damaged(part)))
    }

    fn flaw(&self) -> Option<&'static str> {
        let lane = |lane: &Lane| *lane < self.lanes.len();
        let players = self.players();
        let settings_fit = (1..=MAX_SEATS).contains(&players)
            && self.server().is_none_or(|server| server + 1 == self.lanes.len())
            && self.witness.iter().chain(&self.slow).all(lane)
            && (1..=9).contains(&self.ticdup)
            && self.backup_tics.is_none_or(|tics| (4..=32).contains(&tics))
            && self.end.max(self.focus) <= LONGEST_MATCH;
        let packets_fit = self.packets.iter().all(|packet| {
            let in_order = packet.sent <= packet.due && packet.due <= LONGEST_MATCH;
            let tics_fit = match &packet.content {
                Content::Commands { tics, .. } => tics.start <= tics.end,
                Content::Snapshot { .. } => self.server().is_some(),
                Content::Message(_) => true,
            };
            lane(&packet.from) && lane(&packet.to) && in_order && tics_fit
        });
        let entries_fit = self.entries.is_sorted_by_key(|entry| entry.time)
            && self.entries.iter().all(|entry| {
                let refers_well = match &entry.what {
                    What::Sent(packet) | What::Received(packet) => *packet < self.packets.len(),
                    What::Waiting { missing, .. } => missing.iter().all(lane),
                    What::Judged(shot) => shot.hit.and_then(|hit| hit.client).iter().all(lane),
                    What::Steered(change) => lane(&change.rival),
                    What::Closed(tics) | What::Missed { tics, .. } => tics.start <= tics.end,
                    What::Frozen(time) => *time <= LONGEST_MATCH,
                    _ => true,
                };
                let evidence_fits = match entry.evidence.as_deref() {
                    Some(Evidence::Guess { who, .. }) => lane(who),
                    Some(Evidence::Sides { ours, theirs, .. }) => {
                        ours.iter().chain(theirs).all(lane)
                    }
                    _ => true,
                };
                refers_well
                    && evidence_fits
                    && entry.what.other().iter().all(lane)
                    && lane(&entry.lane)
                    && entry.time <= self.end
            });
        let parts =
            [("settings", settings_fit), ("packets", packets_fit), ("entries", entries_fit)];
        parts.into_iter().find(|(_, fits)| !fits).map(|(part, _)| part)
    }
}

impl What {
    /// The one other participant that it is about.
    pub(crate) fn other(&self) -> Option<Lane> {
        match *self {
            Self::Gap { from: lane, .. }
            | Self::Retransmitting { to: lane, .. }
            | Self::Throttled(lane)
            | Self::Shunned(lane)
            | Self::Joined { who: lane, .. }
            | Self::Left { who: lane, .. }
            | Self::Away { who: lane, .. }
            | Self::Desync { other: lane, .. }
            | Self::Compared { other: lane, .. }
            | Self::Apart { other: lane, .. }
            | Self::Missed { who: lane, .. }
            | Self::Spied { other: lane, .. }
            | Self::Caught { other: lane, .. }
            | Self::Repaired { from: lane, .. } => Some(lane),
            Self::Judged(ref shot) => Some(shot.client),
            Self::Steered(ref change) => Some(change.client),
            Self::LeftOut(ref omission) => Some(omission.client),
            _ => None,
        }
    }
}

pub(super) mod base64_text {
    use base64::prelude::*;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(bytes))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
        BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}
