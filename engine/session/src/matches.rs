//! A match as one machine takes part in it: its own peer, and any bots.

use std::net::SocketAddr;
use std::rc::Rc;
use std::sync::MutexGuard;

use anyhow::Result;
use ticlock_files::player_key;
use ticlock_net::Ending;

use crate::bots::Bots;
use crate::event::Event;
use crate::feed::Feed;
use crate::handle::SessionHandle;
use crate::network::Network;
use crate::outcome::Outcome;
use crate::plan::Plan;
use crate::session::Order;

/// A match that this machine is in, or is joining. Dropping it leaves.
pub struct Match {
    session: SessionHandle,
    bots: Option<Bots>,
    network: Rc<dyn Network>,
}

impl Match {
    /// Starts this machine's peer and, if it hosts, that many bots.
    pub fn start(network: Rc<dyn Network>, mut plan: Plan, bot_count: usize) -> Result<Self> {
        let key = plan.folders.as_ref().map(|folders| player_key(folders, network.random_key()));
        plan.profile.key = key.clone().and_then(Result::ok);
        let bots = Bots::of(&plan);
        let session = SessionHandle::start(network.as_ref(), plan)?;
        if let Some(Err(warning)) = key {
            session.tell(Event::Warning(warning));
        }
        let mut started = Self { session, bots, network };
        (0..bot_count).try_for_each(|_| started.add_bot())?;
        Ok(started)
    }

    /// Where the peer's socket is bound.
    pub fn address(&self) -> SocketAddr {
        self.session.address()
    }

    /// Seats another bot, if this peer can bring any.
    pub fn add_bot(&mut self) -> Result<()> {
        let Self { session, bots, network } = self;
        bots.as_mut().map_or(Ok(()), |bots| bots.add(network.as_ref(), session.address()))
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
