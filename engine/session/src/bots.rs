//! A host's bots. Each is a whole peer, with its own socket and copy of the game.

use std::net::SocketAddr;

use anyhow::Result;
use ticlock_files::GameFiles;
use ticlock_net::{JoinOptions, Profile};
use ticlock_netplay::BotPilot;

use crate::handle::SessionHandle;
use crate::network::{Bind, Network, own_address};
use crate::outcome::Outcome;
use crate::plan::{ChocolatePlan, GuestFiles, Plan, Role};
use crate::session::Order;

/// What a bot needs to join the match.
#[derive(Clone)]
enum BotRole {
    Mesh(GameFiles),
    Chocolate(Box<ChocolatePlan>),
}

pub struct Bots {
    role: BotRole,
    host: Profile,
    sessions: Vec<SessionHandle>,
}

impl Bots {
    /// No bots yet, or `None` for a peer that cannot bring any.
    pub fn of(plan: &Plan) -> Option<Self> {
        let role = match &plan.role {
            Role::Host(hosting) => BotRole::Mesh(hosting.files.clone()),
            Role::Chocolate(plan) => BotRole::Chocolate(plan.clone()),
            Role::Guest(..) => return None,
        };
        Some(Self { role, host: plan.profile.clone(), sessions: Vec::new() })
    }

    /// `host` is where the socket of the peer that brings them is bound.
    pub fn add(&mut self, network: &dyn Network, host: SocketAddr) -> Result<()> {
        let role = match self.role.clone() {
            BotRole::Mesh(files) => {
                Role::Guest(JoinOptions::new(own_address(host)), GuestFiles::Shared(files))
            }
            BotRole::Chocolate(mut plan) => {
                plan.server.get_or_insert(own_address(host));
                plan.options.spectate = false;
                Role::Chocolate(plan)
            }
        };
        let name = format!("Bot {}", self.sessions.len() + 1);
        let pilot = Box::new(BotPilot::new(network.random_seed()));
        let mut plan = Plan::new(role, &name, pilot, network.random_seed());
        plan.profile = self.host.bot(&name, plan.profile.seed);
        // A bot must be reachable by whoever can reach its host, and by nobody else.
        plan.bind = match host.ip() {
            ip if ip.is_unspecified() => Bind::Everywhere(0),
            ip => Bind::At((ip, 0).into()),
        };
        self.sessions.push(SessionHandle::start(network, plan)?);
        Ok(())
    }

    /// Waits for each to end, as they do by themselves when the match reaches its last tic.
    pub fn wait(&mut self) -> Result<Vec<Outcome>> {
        self.sessions.iter_mut().map(SessionHandle::wait).collect()
    }
}

impl Drop for Bots {
    /// All say goodbye at once, and not each after the last has gone.
    fn drop(&mut self) {
        self.sessions.iter().for_each(|session| session.order(Order::Leave));
    }
}
