//! A machine's bots. Each is a whole peer, with its own socket and copy of the game. A bot is no member
//! of the room: it plays one match, and its owner starts another for the next.

use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex};

use anyhow::Result;
use ticlock_files::GameFiles;
use ticlock_net::{Invitation, JoinOptions, Profile};
use ticlock_netplay::{BotPilot, Pilot, Prowess};
use ticlock_sim::{Game, Seat, TicCommand};

use crate::handle::{SessionHandle, lock};
use crate::network::{Bind, Network, own_address};
use crate::outcome::Outcome;
use crate::plan::{ChocolatePlan, GuestFiles, Plan, Role};
use crate::room::state::MatchId;
use crate::session::Order;

/// The bots that a room wants this machine to run.
pub struct BotOrders {
    pub of: MatchId,
    /// Whom to call, if not the owner's own peer.
    pub host: Option<SocketAddr>,
    /// To the owner's own peer, if the room is private.
    pub invitation: Option<Invitation>,
    /// A bot is no member, so it is told whom the room has kicked.
    pub banned_keys: Vec<IpAddr>,
    /// None start until the owner has them.
    pub files: Option<GameFiles>,
    pub owner: Profile,
    pub names: Vec<String>,
    pub prowess: Prowess,
}

pub struct Bots {
    /// Where the owner's socket is bound.
    owner: SocketAddr,
    of: Option<MatchId>,
    prowess: Arc<Mutex<Prowess>>,
    playing: Vec<(String, SessionHandle)>,
    /// Dropping one waits for its goodbye, so each is kept until that is said.
    leaving: Vec<SessionHandle>,
}

impl Bots {
    pub fn new(owner: SocketAddr, prowess: Prowess) -> Self {
        Self {
            owner,
            of: None,
            prowess: Arc::new(Mutex::new(prowess)),
            playing: Vec::new(),
            leaving: Vec::new(),
        }
    }

    /// Starts and stops bots until they are those of `orders`.
    pub fn obey(&mut self, network: &dyn Network, orders: BotOrders) -> Result<()> {
        let is_new_match = self.of.replace(orders.of) != Some(orders.of);
        *lock(&self.prowess) = orders.prowess;
        for (_, bot) in
            self.playing.extract_if(.., |(name, _)| is_new_match || !orders.names.contains(name))
        {
            bot.order(Order::Leave);
            self.leaving.push(bot);
        }
        let Some(files) = orders.files else { return Ok(()) };
        for name in &orders.names {
            if self.playing.iter().all(|(playing, _)| playing != name) {
                let mut options = JoinOptions::new(orders.host.unwrap_or(own_address(self.owner)));
                options.wait_for_seat = true;
                let role = Role::Guest(options, GuestFiles::Shared(files.clone()));
                self.start(network, (role, orders.invitation.clone()), name, &orders.owner)?;
            }
        }
        self.playing.iter().for_each(|(_, bot)| bot.order(Order::Ban(orders.banned_keys.clone())));
        Ok(())
    }

    /// Chocolate Doom has no room to give orders.
    pub fn add_to(
        &mut self,
        network: &dyn Network,
        mut plan: Box<ChocolatePlan>,
        owner: &Profile,
    ) -> Result<()> {
        plan.server.get_or_insert(own_address(self.owner));
        plan.options.spectate = false;
        self.start(
            network,
            (Role::Chocolate(plan), None),
            &format!("Bot {}", self.playing.len() + 1),
            owner,
        )
    }

    fn start(
        &mut self,
        network: &dyn Network,
        (role, invitation): (Role, Option<Invitation>),
        name: &str,
        owner: &Profile,
    ) -> Result<()> {
        let pilot = AdjustableBot {
            seed: network.random_seed(),
            wanted: self.prowess.clone(),
            pilot: None,
        };
        let mut plan = Plan::new(role, name, Box::new(pilot), network.random_seed());
        (plan.profile, plan.invitation) = (owner.bot(name, plan.profile.seed), invitation);
        plan.only_match = self.of;
        // A bot must be reachable by whoever can reach its owner, and by nobody else.
        plan.bind = match self.owner.ip() {
            ip if ip.is_unspecified() => Bind::Everywhere(0),
            ip => Bind::At((ip, 0).into()),
        };
        self.playing.push((name.into(), SessionHandle::start(network, plan, 0)?));
        Ok(())
    }

    pub fn forget_the_gone(&mut self) {
        self.leaving.retain(|bot| !bot.is_over());
    }

    /// Waits for each to end, as they do by themselves when the match reaches its last tic.
    pub fn wait(&mut self) -> Result<Vec<Outcome>> {
        self.playing.iter_mut().map(|(_, bot)| bot.wait()).collect()
    }
}

impl Drop for Bots {
    /// All say goodbye at once, and not each after the last has gone.
    fn drop(&mut self) {
        self.playing.iter().for_each(|(_, bot)| bot.order(Order::Leave));
    }
}

/// A bot whose prowess can change while it plays.
struct AdjustableBot {
    seed: u64,
    wanted: Arc<Mutex<Prowess>>,
    pilot: Option<(Prowess, BotPilot)>,
}

impl Pilot for AdjustableBot {
    fn command(&mut self, game: &Game, seat: Seat, tic: u32) -> TicCommand {
        let wanted = *lock(&self.wanted);
        self.pilot.take_if(|(prowess, _)| *prowess != wanted);
        let new = || (wanted, BotPilot::new(self.seed).with_prowess(wanted));
        self.pilot.get_or_insert_with(new).1.command(game, seat, tic)
    }
}
