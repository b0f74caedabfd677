//! A match as one machine takes part in it: its own peer, and any bots.

use std::net::SocketAddr;
use std::rc::Rc;
use std::sync::MutexGuard;

use anyhow::Result;
use ticlock_files::player_key;
use ticlock_net::{Ending, Profile};
use ticlock_netplay::Prowess;

use crate::bots::Bots;
use crate::event::Event;
use crate::feed::Feed;
use crate::handle::SessionHandle;
use crate::network::Network;
use crate::outcome::Outcome;
use crate::plan::{ChocolatePlan, Plan, Role};
use crate::reach::{Enquiry, OwnAddresses, STUN_PORT, Watch};
use crate::room::command::LeaderCommand;
use crate::session::Order;

/// A match that this machine is in or is joining, and those that its room goes on to. Dropping it leaves.
pub struct Match {
    session: SessionHandle,
    bots: Option<Bots>,
    /// What a bot needs to join, if the match is Chocolate Doom's.
    chocolate: Option<(Box<ChocolatePlan>, Profile)>,
    network: Rc<dyn Network>,
}

impl Match {
    /// Starts this machine's peer and, if it hosts, that many bots.
    pub fn start(network: Rc<dyn Network>, mut plan: Plan, bot_count: usize) -> Result<Self> {
        let key = plan.folders.as_ref().map(|folders| player_key(folders, network.random_key()));
        // Without a key, a player would be somebody else in each match.
        let known = key.clone().and_then(Result::ok).or(plan.profile.key);
        plan.profile.key = Some(known.unwrap_or_else(|| network.random_key()));
        let (chocolate, prowess) = match &plan.role {
            Role::Chocolate(theirs) => {
                (Some((theirs.clone(), plan.profile.clone())), Prowess::default())
            }
            Role::Host(hosting) => (None, hosting.prowess),
            Role::Guest(..) => (None, Prowess::default()),
        };
        let is_private =
            plan.invite || plan.invitation.is_some() || plan.profile.password.is_some();
        let (invites, stun_server, public_address) =
            (plan.invite, plan.stun_server.take(), plan.public_address.take());
        let session = SessionHandle::start(network.as_ref(), plan, bot_count)?;
        if let Some(Err(warning)) = key {
            session.tell(Event::Warning(warning));
        }
        let bots = Some(Bots::new(session.address(), prowess));
        let mut started = Self { session, bots, chocolate, network };
        if invites {
            started.invite();
        }
        public_address.inspect(|address| started.set_public_address(address));
        stun_server.as_ref().inspect(|server| started.ask_stun_server(server));
        if is_private || stun_server.is_some() {
            started.watch_addresses();
        }
        if started.chocolate.is_some() {
            (0..bot_count).try_for_each(|_| started.add_bot())?;
        }
        started.run_bots()?;
        Ok(started)
    }

    /// Asks the router for a port, and makes a link that leads to this machine.
    pub fn invite(&self) {
        self.enquire(Enquiry::Router(self.network.map_port(self.address())));
    }

    /// Puts `HOST[:PORT]` in that link or, if it is empty, takes the last one out.
    pub fn set_public_address(&self, address: &str) {
        let address = Some(address.trim()).filter(|address| !address.is_empty());
        let watch = address.map(|address| self.network.watch_name(address, self.address().port()));
        self.enquire(Enquiry::PublicAddress(watch));
    }

    /// A socket that is bound to one address has no other.
    fn watch_addresses(&self) {
        let watch = match self.address().ip().is_unspecified() {
            true => self.network.watch_addresses(),
            false => Watch::fixed(OwnAddresses::default()),
        };
        self.enquire(Enquiry::Addresses(self.address(), watch));
    }

    /// `server` may be a `stun:` URI, as lists of servers have them.
    fn ask_stun_server(&self, server: &str) {
        let server = server.trim().trim_start_matches("stun:").trim_start_matches("//");
        let key = self.network.random_key();
        let secret = u128::from_le_bytes(std::array::from_fn(|index| key[index]));
        self.enquire(Enquiry::StunServer(self.network.watch_name(server, STUN_PORT), secret));
    }

    fn enquire(&self, enquiry: Enquiry) {
        self.order(Order::Enquire(enquiry));
    }

    /// Starts and stops this machine's bots as the room wants. Call it often.
    pub fn update(&mut self) {
        if let Err(error) = self.run_bots() {
            self.session.tell(Event::Notice(format!("A bot cannot start: {error:#}.")));
        }
    }

    fn run_bots(&mut self) -> Result<()> {
        let Some(bots) = &mut self.bots else { return Ok(()) };
        bots.forget_the_gone();
        self.session
            .take_bot_orders()
            .map_or(Ok(()), |orders| bots.obey(self.network.as_ref(), orders))
    }

    /// Where the peer's socket is bound.
    pub fn address(&self) -> SocketAddr {
        self.session.address()
    }

    /// Asks for another bot.
    pub fn add_bot(&mut self) -> Result<()> {
        match (&self.chocolate, &mut self.bots) {
            (Some((plan, owner)), Some(bots)) => {
                bots.add_to(self.network.as_ref(), plan.clone(), owner)?
            }
            _ => self.order(Order::Command(LeaderCommand::AddBot.into())),
        }
        Ok(())
    }

    /// Passes an order to the peer, without waiting for it.
    pub fn order(&self, order: Order) {
        self.session.order(order);
    }

    /// The peer waits while this is held, so hold it briefly.
    pub fn feed(&self) -> MutexGuard<'_, Feed> {
        self.session.feed()
    }

    /// The news since the last call. There may be more after [`Match::finish`].
    pub fn take_events(&self) -> Vec<Event> {
        self.session.take_events()
    }

    /// Whether the peer has ended.
    pub fn is_over(&self) -> bool {
        self.session.is_over()
    }

    /// Leaves unless it is over, and says how it went.
    pub fn finish(&mut self) -> Result<Outcome> {
        self.order(Order::Leave);
        let (outcome, bots) = (self.session.wait(), self.bots.take());
        let mut outcome = outcome?;
        if let (Ending::Finished, Some(mut bots)) = (&outcome.ending, bots) {
            outcome.bots = bots.wait()?;
        }
        Ok(outcome)
    }
}
