//! How a match is paced, and when it ends.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::error::check_range;
use crate::{Command, MAX_COMMAND_BYTES, MAX_SEATS, OptionsError, Tic};

/// The rules that all peers share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rules {
    /// How the match is paced.
    pub sync: SyncMode,
    /// Tics per second; 35 by default.
    pub tic_rate: u16,
    /// The match ends for all after this many tics.
    pub tic_limit: Option<u32>,
    /// How many seats the game has; [`MAX_SEATS`] by default.
    pub capacity: u8,
    /// Whether players may take a seat after the start. Off by default. Spectators, and players who
    /// have had a seat, may always come.
    pub late_join: bool,
    /// A player whom we have not heard for this long is away, whatever the others say; 1.5 s by
    /// default. Classic mode always waits this long.
    pub timeout: Duration,
    /// A player whom everybody has missed for this long, beyond a round trip, is away; 350 ms by
    /// default. Their commands are then the default one, until they are back. So is a machine that
    /// cannot keep up, unless this is as long as `timeout`.
    pub away_after: Duration,
    /// How long an absent player's body stays in the game; 30 s by default.
    pub body_hold: Duration,
    /// How long their seat is kept from strangers; two minutes by default.
    pub seat_hold: Duration,
    /// How far spectators are kept behind the players, up to five minutes; none by default.
    #[serde(default)]
    pub spectator_delay: Duration,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules {
            sync: SyncMode::default(),
            tic_rate: 35,
            tic_limit: None,
            capacity: MAX_SEATS as u8,
            late_join: false,
            timeout: Duration::from_millis(1500),
            away_after: Duration::from_millis(350),
            body_hold: Duration::from_secs(30),
            seat_hold: Duration::from_secs(120),
            spectator_delay: Duration::ZERO,
        }
    }
}

impl Rules {
    /// How long a tic lasts.
    pub fn tic_duration(&self) -> Duration {
        Duration::from_secs(1) / self.tic_rate.max(1).into()
    }

    pub(crate) fn end(&self) -> Tic {
        Tic(self.tic_limit.unwrap_or(u32::MAX))
    }

    /// Seats change hands only on multiples of this.
    pub(crate) fn tics_per_command(&self) -> u32 {
        match self.sync {
            SyncMode::Classic(classic) => classic.ticdup.into(),
            SyncMode::Lockstep | SyncMode::Rollback(_) => 1,
        }
    }

    /// The first tic from `tic` on where a seat may change hands.
    pub(crate) fn next_command_at(&self, tic: Tic) -> Tic {
        Tic(tic.0.checked_next_multiple_of(self.tics_per_command()).unwrap_or(tic.0))
    }

    pub(crate) fn tics_in(&self, duration: Duration) -> u32 {
        duration.div_duration_f64(self.tic_duration()) as u32
    }

    /// Classic mode sends all its backup tics whole, in one packet.
    pub(crate) fn check_command<C: Command>(&self) -> Result<(), OptionsError> {
        let SyncMode::Classic(_) = self.sync else { return Ok(()) };
        check_range("the bytes of a command in classic mode", C::SIZE, 1, MAX_COMMAND_BYTES / 2)
    }

    pub(crate) fn validate(&self) -> Result<(), OptionsError> {
        check_range("the tic rate", self.tic_rate.into(), 1, 120)?;
        check_range("the number of seats", self.capacity.into(), 1, MAX_SEATS)?;
        let ms = |duration: Duration| usize::try_from(duration.as_millis()).unwrap_or(usize::MAX);
        check_range("the timeout in milliseconds", ms(self.timeout), 500, 600_000)?;
        check_range("the wait for a player in milliseconds", ms(self.away_after), 250, 600_000)?;
        check_range("the hold on a body in milliseconds", ms(self.body_hold), 1000, 86_400_000)?;
        check_range("the hold on a seat in milliseconds", ms(self.seat_hold), 0, 86_400_000)?;
        check_range("the spectators' delay in milliseconds", ms(self.spectator_delay), 0, 300_000)?;
        match self.sync {
            SyncMode::Classic(classic) => {
                check_range("ticdup", classic.ticdup.into(), 1, 9)?;
                check_range("backup tics", classic.backup_tics.into(), 4, 32)?;
                let most = usize::from(classic.backup_tics) / 2;
                check_range("extratics", classic.extratics.into(), 0, most)
            }
            SyncMode::Lockstep => Ok(()),
            SyncMode::Rollback(rollback) => {
                check_range("the prediction window", rollback.prediction_window.into(), 1, 32)
            }
        }
    }
}

/// A way to pace a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SyncMode {
    /// Doom's own algorithm.
    Classic(ClassicRules),
    /// Waits behind an input delay that follows the link, and repeats unacknowledged commands.
    #[default]
    Lockstep,
    /// Like lockstep, but predicts instead of waiting. The game must implement
    /// [`Game::roll_back`](crate::Game::roll_back) and [`Game::predict`](crate::Game::predict).
    Rollback(RollbackRules),
}

/// The knobs of [`SyncMode::Rollback`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RollbackRules {
    /// The most tics that may be shown unconfirmed, from 1 to 32; 12 by default.
    pub prediction_window: u8,
}

impl Default for RollbackRules {
    fn default() -> RollbackRules {
        RollbackRules { prediction_window: 12 }
    }
}

/// The knobs of [`SyncMode::Classic`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ClassicRules {
    /// Each command drives this many tics, from 1 to 9.
    pub ticdup: u8,
    /// Each packet repeats this many old commands, up to half the backup tics.
    pub extratics: u8,
    /// Doom's `BACKUPTICS`, 12. One less than half of it may be outstanding, so 4 is stop-and-wait.
    pub backup_tics: u8,
}

impl Default for ClassicRules {
    fn default() -> ClassicRules {
        ClassicRules { ticdup: 1, extratics: 0, backup_tics: 12 }
    }
}
