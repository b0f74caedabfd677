//! One peer of a match, on a thread of its own so that a busy window never stalls the others.

mod bots;
mod chocolate;
pub mod discovery;
mod feed;
mod guest_files;
mod hosting;
mod listener;
mod local_game;
mod netcode;
mod news;
mod offer;
mod plan;
mod socket;
mod tap;
mod worker;

use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender, SyncSender};
use std::sync::{Arc, MutexGuard};
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};
use ticlock_demos::Recording;
use ticlock_net::{Ending, Stats};
use ticlock_sim::Seat;

pub use bots::{Bots, Invitation};
pub use chocolate::Chocolate;
use feed::SharedFeed;
pub use feed::{Feed, Notice, Stage};
pub use hosting::Hosting;
use listener::Listener;
pub use offer::Summary;
pub use plan::{Audience, GuestFiles, Plan, Role, random_bot};
use socket::Socket;
pub use socket::{Bind, BindArg, DEFAULT_PORT, resolve_on};
pub use tap::Tap;
use worker::Worker;

/// A flood beyond this is dropped, as the system's own buffer would drop it.
const INBOX_SIZE: usize = 2048;
/// The peer's thread runs the game, so it gets as much stack as a main thread has.
const STACK_BYTES: usize = 8 << 20;

/// What wakes a peer's thread.
enum Message {
    Datagram(SocketAddr, Vec<u8>),
    Order(Order),
}

/// What the user can ask of a running peer.
pub enum Order {
    Say(String),
    Ready(bool),
    Colour(u8),
    Start,
    /// Send back the game so far, unless this peer came late.
    History(Sender<Recording>),
    Leave,
}

/// How a peer's match went.
pub struct Outcome {
    pub ending: Ending,
    pub seat: Option<Seat>,
    pub stats: Stats,
    pub scores: Vec<Standing>,
}

pub struct Standing {
    pub seat: Seat,
    pub name: String,
    pub frags: i32,
    pub kills: i32,
}

/// A running peer. Dropping it leaves the match.
pub struct Session {
    address: SocketAddr,
    inbox: SyncSender<Message>,
    feed: SharedFeed,
    leads: Arc<AtomicBool>,
    thread: Option<JoinHandle<Result<Outcome>>>,
}

impl Session {
    /// Binds the socket and starts the thread. A host's level is loaded first, so that a mistake
    /// in it is reported before anybody waits.
    pub fn start(plan: Plan) -> Result<Self> {
        let socket = Arc::new(Socket::open(plan.bind)?);
        let (address, feed) = (socket.address(), SharedFeed::default());
        let leads = Arc::new(AtomicBool::new(matches!(plan.role, Role::Host(_))));
        let mut worker = Worker::new(plan, feed.clone(), leads.clone())?;
        let (inbox, messages) = mpsc::sync_channel(INBOX_SIZE);
        let listener = Listener::start(&socket, inbox.clone())?;
        let run = move || {
            worker.run(&socket, messages);
            listener.stop(socket);
            worker.finish()
        };
        let thread =
            thread::Builder::new().name("peer".into()).stack_size(STACK_BYTES).spawn(run)?;
        Ok(Self { address, inbox, feed, leads, thread: Some(thread) })
    }

    /// Where its socket is bound.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Whether this peer is the one to start the match. It can be asked while the feed is held.
    pub fn leads(&self) -> bool {
        self.leads.load(Ordering::Relaxed)
    }

    pub fn order(&self, order: Order) {
        // It fails only if the peer has ended, which `is_over` tells.
        _ = self.inbox.send(Message::Order(order));
    }

    /// The peer waits while this is held, so hold it briefly.
    pub fn feed(&self) -> MutexGuard<'_, Feed> {
        self.feed.lock()
    }

    pub fn is_over(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Waits for the match to end. Ctrl-C leaves it.
    pub fn wait(&mut self) -> Result<Outcome> {
        if !crate::interrupt::wait_until(|| self.is_over()) {
            self.order(Order::Leave);
        }
        let thread = self.thread.take().ok_or(anyhow!("the match is already over"))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.order(Order::Leave);
        _ = self.thread.take().map(JoinHandle::join);
    }
}

/// The standard library seeds its hash maps from the operating system, which serves here too.
fn random_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(std::time::SystemTime::now())
}
