//! A host's bots. Each is a whole peer, with its own socket, thread and copy of the game.

use std::net::SocketAddr;

use anyhow::Result;
use ticlock_net::JoinOptions;

use super::socket::own_address;
use super::{BindArg, Chocolate, GuestFiles, Order, Outcome, Plan, Role, Session, random_bot};
use crate::files::GameFiles;

/// What a bot needs to join a match.
#[derive(Clone)]
pub enum Invitation {
    Mesh(GameFiles),
    Chocolate(Box<Chocolate>),
}

impl Invitation {
    /// `None` for a peer that cannot bring bots.
    pub fn of(role: &Role) -> Option<Self> {
        match role {
            Role::Host(hosting) => Some(Self::Mesh(hosting.files.clone())),
            Role::Chocolate(plan) => Some(Self::Chocolate(plan.clone())),
            Role::Guest(..) => None,
        }
    }
}

pub struct Bots {
    host: SocketAddr,
    invitation: Invitation,
    password: Option<String>,
    sessions: Vec<Session>,
}

impl Bots {
    /// No bots yet, for the match that `host` gathers.
    pub fn new(host: &Session, invitation: Invitation, password: Option<String>) -> Self {
        Self { host: host.address(), invitation, password, sessions: Vec::new() }
    }

    pub fn add(&mut self) -> Result<()> {
        // A bot must be reachable by whoever can reach its host, and by nobody else.
        let bind = Some(self.host.ip()).filter(|ip| !ip.is_unspecified()).map(BindArg::AddressOnly);
        let host = own_address(self.host);
        let role = match self.invitation.clone() {
            Invitation::Mesh(files) => {
                Role::Guest(JoinOptions::new(host), GuestFiles::Shared(files))
            }
            Invitation::Chocolate(plan) => Role::Chocolate(Box::new(plan.for_bot(host))),
        };
        let name = format!("Bot {}", self.sessions.len() + 1);
        let mut plan = Plan::new(role, bind, &name, random_bot());
        plan.profile.password.clone_from(&self.password);
        self.sessions.push(Session::start(plan)?);
        Ok(())
    }

    /// Waits for each to end, as they do by themselves when the match reaches its last tic.
    pub fn wait(&mut self) -> Result<Vec<Outcome>> {
        self.sessions.iter_mut().map(Session::wait).collect()
    }
}

impl Drop for Bots {
    /// All say goodbye at once, and not each after the last has gone.
    fn drop(&mut self) {
        self.sessions.iter().for_each(|session| session.order(Order::Leave));
    }
}
