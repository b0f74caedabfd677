//! What a session is started with.

use std::net::SocketAddr;

use anyhow::Result;
use ticlock_chocolate::{Identity, Options};
use ticlock_files::{FileChoice, Folders, GameFiles};
use ticlock_net::{Invitation, JoinOptions, Profile, Tic};
use ticlock_netplay::Pilot;
use ticlock_sim::Settings;

use crate::hosting::{Hosting, summary};
use crate::network::{Bind, DEFAULT_PORT};
use crate::observer::Observer;
use crate::recording::RecordPlan;
use crate::room::state::MatchId;

/// How to take part in a match.
#[non_exhaustive]
pub struct Plan {
    /// As what, and by which protocol.
    pub role: Role,
    /// Where to listen: by default everywhere, on the role's usual port.
    pub bind: Bind,
    /// The player's name, password and input delay.
    pub profile: Profile,
    /// Whether to ask the router for a port, and give out a link. It makes a host's room private.
    pub invite: bool,
    /// The `HOST[:PORT]` of a server to learn the public address from.
    pub stun_server: Option<String>,
    /// A `HOST[:PORT]` to put in the link, for a port that is forwarded by hand.
    pub public_address: Option<String>,
    /// What a guest joins by, in place of the address in its options.
    pub invitation: Option<Invitation>,
    /// Whoever makes the player's commands.
    pub pilot: Box<dyn Pilot>,
    /// Who follows the match; nobody by default.
    pub audience: Audience,
    /// A file to record it in.
    pub record: Option<RecordPlan>,
    /// The player's folders, which hold their key, and get what they played apart from the others.
    /// With none, each run is a new player.
    pub folders: Option<Folders>,
    /// Flip a bit of the state after this tic.
    pub inject_desync: Option<Tic>,
    /// Only ticlock's own protocol tells it anything.
    pub observer: Option<Box<dyn Observer>>,
    /// The one match that a room's bot may join. Its host may be in another by the time it calls.
    pub(crate) only_match: Option<MatchId>,
}

impl Plan {
    /// Take `seed` from [`Network::random_seed`](crate::Network::random_seed).
    pub fn new(role: Role, name: &str, pilot: Box<dyn Pilot>, seed: u64) -> Self {
        Self {
            bind: match role {
                Role::Guest(..) => Bind::Findable,
                _ => Bind::Everywhere(role.usual_port()),
            },
            role,
            profile: Profile::new(name, seed),
            invite: false,
            stun_server: None,
            public_address: None,
            invitation: None,
            pilot,
            audience: Audience::Nobody,
            record: None,
            folders: None,
            inject_desync: None,
            observer: None,
            only_match: None,
        }
    }
}

/// A peer's part in a match.
pub enum Role {
    /// It gathers the match.
    Host(Box<Hosting>),
    /// It joins one, before the start or after.
    Guest(JoinOptions, GuestFiles),
    /// It does either by Chocolate Doom's protocol.
    Chocolate(Box<ChocolatePlan>),
}

impl Role {
    /// What it hosts, if anything, in words.
    pub fn hosts(&self) -> Option<String> {
        match self {
            Self::Host(hosting) => Some(hosting.choice().summary()),
            Self::Chocolate(plan) if plan.server.is_none() => {
                Some(format!("{} for Chocolate Doom", summary(&plan.options.game)))
            }
            Self::Guest(..) | Self::Chocolate(_) => None,
        }
    }

    /// Where others expect to find it. 0 is any port that is free.
    pub fn usual_port(&self) -> u16 {
        match self {
            Self::Host(_) => DEFAULT_PORT,
            Self::Chocolate(plan) if plan.server.is_none() => ticlock_chocolate::DEFAULT_PORT,
            Self::Guest(..) | Self::Chocolate(_) => 0,
        }
    }
}

impl From<Hosting> for Role {
    fn from(hosting: Hosting) -> Self {
        Self::Host(Box::new(hosting))
    }
}

impl From<ChocolatePlan> for Role {
    fn from(plan: ChocolatePlan) -> Self {
        Self::Chocolate(Box::new(plan))
    }
}

/// Where a guest gets the match's files.
pub enum GuestFiles {
    /// From the user's choice, their folders, or the host.
    Find(FileChoice, Box<Folders>),
    /// From a host in the same process.
    Shared(GameFiles),
}

/// How to join or serve a match that follows Chocolate Doom's protocol.
#[derive(Clone)]
pub struct ChocolatePlan {
    /// The protocol's own options. The name in them is taken from the [`Plan`].
    pub options: Options,
    /// The files to play with, as this protocol neither names nor sends any.
    pub files: GameFiles,
    pub(crate) server: Option<SocketAddr>,
}

impl ChocolatePlan {
    /// A player who joins `server`, or with none is it, and starts `game` if that falls to them.
    pub fn new(files: GameFiles, game: Settings, server: Option<SocketAddr>) -> Result<Self> {
        let files = files.in_dialect(ticlock_sim::Dialect::Chocolate)?;
        let options = Options::new("", Identity::of(&files.content, files.is_patched())?, game);
        Ok(Self { options, files, server })
    }
}

/// Who follows a peer's progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// The only events are those [about files](crate::Event::is_about_files).
    Nobody,
    /// Somebody reads its events.
    Terminal,
    /// Somebody also watches its feed, and may save the game.
    Window,
}
