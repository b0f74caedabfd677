//! What a session is started with.

use ticlock_net::{JoinOptions, Profile, Tic};
use ticlock_netplay::{BotPilot, Pilot};

use super::{Bind, BindArg, Chocolate, DEFAULT_PORT, Hosting, Summary, Tap, random_seed};
use crate::cli::FileArgs;
use crate::files::GameFiles;
use crate::recording::RecordPlan;

/// How to take part in a match.
pub struct Plan {
    pub role: Role,
    pub bind: Bind,
    pub profile: Profile,
    pub pilot: Box<dyn Pilot>,
    pub audience: Audience,
    pub record: Option<RecordPlan>,
    pub inject_desync: Option<Tic>,
    pub tap: Tap,
}

impl Plan {
    /// With no `bind` it listens everywhere, and with no port there, on the role's usual one.
    pub fn new(role: Role, bind: Option<BindArg>, name: &str, pilot: Box<dyn Pilot>) -> Self {
        let port = role.usual_port();
        Self {
            role,
            bind: bind.map_or(Bind::Everywhere(port), |bind| bind.or_port(port)),
            profile: Profile::new(name, random_seed()),
            pilot,
            audience: Audience::Nobody,
            record: None,
            inject_desync: None,
            tap: Tap::default(),
        }
    }
}

pub enum Role {
    Host(Box<Hosting>),
    Guest(JoinOptions, GuestFiles),
    Chocolate(Box<Chocolate>),
}

impl Role {
    /// What it hosts, if anything.
    pub fn hosts(&self) -> Option<String> {
        match self {
            Self::Host(hosting) => Some(Summary::of(&hosting.setup.settings).to_string()),
            Self::Chocolate(plan) if plan.server.is_none() => {
                Some(format!("{} for Chocolate Doom", Summary::of(&plan.options.game)))
            }
            Self::Guest(..) | Self::Chocolate(_) => None,
        }
    }

    /// 0 is any that is free.
    fn usual_port(&self) -> u16 {
        match self {
            Self::Host(_) => DEFAULT_PORT,
            Self::Chocolate(plan) if plan.server.is_none() => ticlock_chocolate::DEFAULT_PORT,
            Self::Guest(..) | Self::Chocolate(_) => 0,
        }
    }
}

/// Where a guest gets the match's files.
pub enum GuestFiles {
    /// From its flags, the search path, or the host.
    Find(FileArgs),
    /// From a host in the same process.
    Shared(GameFiles),
}

/// Who follows a peer's progress.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Nobody,
    Terminal,
    /// A window, and the terminal too.
    Window,
}

/// A bot that plays differently in every match.
pub fn random_bot() -> Box<dyn Pilot> {
    Box::new(BotPilot::new(random_seed()))
}
