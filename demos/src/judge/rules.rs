//! What a run may be asked to do, or not to do.

use std::fmt;

use ticlock_sim::TicCommand;
use ticlock_wad_tools::MapName;

use crate::{Recording, clock};

/// The fastest that the keyboard moves a player, each way.
const RUNNING: u8 = 50;
const WALKING: u8 = 25;

/// One thing that a category asks of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// Nobody moves faster than the keyboard allows.
    NoTurbo,
    /// Nobody turns while strafe-running at full speed (SR50), which takes a tool.
    NoSr50OnTurns,
    /// No cheat is typed.
    NoCheats,
    /// Nobody comes back to life.
    OneLife,
    /// Nobody runs or strafes.
    Walking,
    /// No player hurts a monster, even with a barrel, except by telefragging it.
    NoHarm,
    /// Only the fist, the pistol and the chainsaw are used.
    TysonWeapons,
    /// No player is hurt.
    NoDamage,
    /// No player is hurt, except by a floor.
    OnlyFloorDamage,
    /// At each exit every monster is dead, but for those that the final boss made.
    AllMonsters,
    /// Each tally shows 100% kills or more, which is all that can be asked if monsters respawn.
    FullKills,
    /// Every secret is found.
    AllSecrets,
    /// No weapon is left lying.
    AllWeapons,
}

impl Rule {
    /// Whether `command` breaks it, whatever the state of the game.
    pub(super) fn forbids(self, command: &TicCommand) -> bool {
        let [forward, side] = [command.forward, command.side].map(i8::unsigned_abs);
        match self {
            Self::NoTurbo => forward.max(side) > RUNNING,
            Self::NoSr50OnTurns => [forward, side] == [RUNNING; 2] && command.turn != 0,
            Self::Walking => forward > WALKING || side != 0,
            _ => false,
        }
    }

    pub(super) fn is_judged_at_exit(self) -> bool {
        matches!(self, Self::AllMonsters | Self::FullKills | Self::AllSecrets | Self::AllWeapons)
    }
}

impl Recording {
    /// The first tic in which somebody moves faster than the keyboard allows.
    pub fn first_turbo(&self) -> Option<u32> {
        self.first_command_against(Rule::NoTurbo)
    }

    /// The first tic in which somebody turns while strafe-running at full speed.
    pub fn first_sr50_on_turn(&self) -> Option<u32> {
        self.first_command_against(Rule::NoSr50OnTurns)
    }

    pub(crate) fn first_command_against(&self, rule: Rule) -> Option<u32> {
        let mut tics = self.script.iter();
        let tic = tics.position(|commands| commands.iter().flatten().any(|it| rule.forbids(it)));
        tic.map(|tic| tic as u32)
    }
}

/// Where a rule was broken.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breach {
    /// Which one.
    pub rule: Rule,
    /// The tic of the recording.
    pub tic: u32,
    /// The level.
    pub map: MapName,
    /// How many tics of the level had been played.
    pub level_time: u32,
    /// What happened, in words.
    pub cause: String,
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tic, map, level_time, cause, .. } = self;
        write!(f, "tic {tic} ({map} {}): {cause}", clock(*level_time))
    }
}
