//! One peer of a match, on a thread of its own so that a busy window never stalls the others.

mod bots;
mod chocolate;
pub mod discovery;
mod feed;
mod guest_files;
mod netcode;
mod news;
mod offer;
mod socket;
mod tap;
mod worker;

use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use anyhow::{Result, anyhow};
use ticlock_demos::Recording;
use ticlock_net::{Ending, JoinOptions, Profile, Rules, Stats, Tic};
use ticlock_netplay::{MatchSetup, Pilot};
use ticlock_sim::Seat;

pub use bots::{Bots, Invitation};
pub use chocolate::Chocolate;
pub use feed::{Feed, Notice, Stage};
pub use socket::{Bind, DEFAULT_PORT, resolve_on};
pub use tap::Tap;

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
    pub fn new(role: Role, bind: Bind, name: &str, pilot: Box<dyn Pilot>) -> Self {
        let profile = Profile::new(name, random_seed());
        Self {
            role,
            bind,
            profile,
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

pub struct Hosting {
    pub files: GameFiles,
    pub setup: MatchSetup,
    pub rules: Rules,
    pub players: usize,
    /// Start as soon as the seats are filled, without waiting to be told.
    pub auto_start: bool,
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

/// What the user can ask of a running peer.
pub enum Order {
    Say(String),
    Ready(bool),
    Colour(u8),
    Seats(usize),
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
    inbox: SyncSender<worker::Message>,
    feed: Arc<Mutex<Feed>>,
    leads: Arc<AtomicBool>,
    thread: Option<JoinHandle<Result<Outcome>>>,
}

impl Session {
    /// Binds the socket and starts the thread. A host's level is loaded first, so that a mistake
    /// in it is reported before anybody waits.
    pub fn start(plan: Plan) -> Result<Self> {
        worker::spawn(plan)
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
        _ = self.inbox.send(worker::Message::Order(order));
    }

    /// The peer waits while this is held, so hold it briefly.
    pub fn feed(&self) -> MutexGuard<'_, Feed> {
        self.feed.lock().unwrap_or_else(PoisonError::into_inner)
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
pub fn random_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(std::time::SystemTime::now())
}
