//! A host's bots. Each is a whole peer, with its own socket, thread and copy of the game.

use std::net::SocketAddr;

use anyhow::Result;
use ticlock_net::JoinOptions;
use ticlock_netplay::BotPilot;

use super::socket::own_address;
use super::{Bind, GuestFiles, Order, Outcome, Plan, Role, Session, random_seed};
use crate::files::GameFiles;

pub struct Bots {
    host: SocketAddr,
    files: GameFiles,
    password: Option<String>,
    sessions: Vec<Session>,
}

impl Bots {
    /// No bots yet, for the match that `host` gathers.
    pub fn new(host: &Session, files: GameFiles, password: Option<String>) -> Self {
        Self { host: host.address(), files, password, sessions: Vec::new() }
    }

    pub fn add(&mut self) -> Result<()> {
        // A bot must be reachable by whoever can reach its host, and by nobody else.
        let bind = match self.host.ip() {
            everywhere if everywhere.is_unspecified() => Bind::Everywhere(0),
            one => Bind::At((one, 0).into()),
        };
        let role = Role::Guest(
            JoinOptions::new(own_address(self.host)),
            GuestFiles::Shared(self.files.clone()),
        );
        let name = format!("Bot {}", self.sessions.len() + 1);
        let mut plan = Plan::new(role, bind, &name, Box::new(BotPilot::new(random_seed())));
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
