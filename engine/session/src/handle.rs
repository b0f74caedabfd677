//! A session that a [`Network`] runs, and the handle by which its owner talks to it.

use std::net::SocketAddr;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use ticlock_net::{Datagram, Time};

use crate::bots::BotOrders;
use crate::event::Event;
use crate::feed::{self, Feed};
use crate::network::{Endpoint, Network, Task};
use crate::outcome::Outcome;
use crate::plan::Plan;
use crate::session::{Order, Session};

#[derive(Default)]
struct Shared {
    feed: Mutex<Feed>,
    events: Mutex<Vec<Event>>,
    bot_orders: Mutex<Option<BotOrders>>,
    outcome: Mutex<Option<Result<Outcome>>>,
}

/// A panic on the other side is passed on by [`Task::wait`].
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

struct SessionEndpoint {
    session: Session,
    orders: Receiver<Order>,
    shared: Arc<Shared>,
}

impl Endpoint for SessionEndpoint {
    fn receive(&mut self, now: Time, from: SocketAddr, bytes: &[u8]) {
        self.session.receive(now, from, bytes);
    }

    fn update(&mut self, now: Time, send: &mut dyn FnMut(&Datagram)) -> Option<Time> {
        let Self { session, orders, shared } = self;
        orders.try_iter().for_each(|order| session.obey(order));
        let wake_at = session.update(now, send);
        if let Some(orders) = session.take_bot_orders() {
            *lock(&shared.bot_orders) = Some(orders);
        }
        match wake_at {
            Some(_) => session.publish(now, &mut lock(&shared.feed)),
            None => *lock(&shared.outcome) = Some(session.finish()),
        }
        feed::append(&mut lock(&shared.events), session.take_events());
        wake_at
    }
}

/// Dropping it leaves the match.
pub struct SessionHandle {
    task: Box<dyn Task>,
    orders: Sender<Order>,
    shared: Arc<Shared>,
}

impl SessionHandle {
    pub fn start(network: &dyn Network, mut plan: Plan, bots: usize) -> Result<Self> {
        plan.profile.entropy = network.random_key();
        let (bind, shared) = (plan.bind, Arc::<Shared>::default());
        let (sender, orders) = mpsc::channel();
        let mut session = Session::new(plan, bots)?;
        *lock(&shared.bot_orders) = session.take_bot_orders();
        let endpoint = SessionEndpoint { session, orders, shared: shared.clone() };
        let handle =
            Self { task: network.spawn(bind, Box::new(endpoint))?, orders: sender, shared };
        handle.order(Order::Bound(handle.address(), network.interfaces()));
        Ok(handle)
    }

    pub fn address(&self) -> SocketAddr {
        self.task.address()
    }

    pub fn order(&self, order: Order) {
        // It fails only if the peer has ended, which `is_over` tells.
        _ = self.orders.send(order);
        self.task.wake();
    }

    pub fn feed(&self) -> MutexGuard<'_, Feed> {
        lock(&self.shared.feed)
    }

    pub fn take_bot_orders(&self) -> Option<BotOrders> {
        lock(&self.shared.bot_orders).take()
    }

    pub fn tell(&self, event: Event) {
        lock(&self.shared.events).push(event);
    }

    pub fn take_events(&self) -> Vec<Event> {
        std::mem::take(&mut lock(&self.shared.events))
    }

    pub fn is_over(&self) -> bool {
        self.task.is_over()
    }

    /// Waits for it to end.
    pub fn wait(&mut self) -> Result<Outcome> {
        let captured = self.task.wait();
        let outcome = lock(&self.shared.outcome).take().context("the match is already over")?;
        let Ok(mut outcome) = outcome else { return captured.and(outcome) };
        outcome.unwritten.extend(captured.err());
        Ok(outcome)
    }
}

impl Drop for SessionHandle {
    fn drop(&mut self) {
        self.order(Order::Leave);
        _ = self.task.wait();
    }
}
