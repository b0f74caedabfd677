//! The real network. Each endpoint has a thread of its own, so a busy window never stalls a match.
//!
//! This crate serves the `ticlock` program, and its API may change with any release.

mod address;
mod capture;
mod listener;
mod router;
mod routes;
mod socket;
#[cfg(windows)]
mod timer;

use std::cell::Cell;
use std::net::SocketAddr;
use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::Result;
use if_addrs::IfAddr;
use ticlock_net::{Datagram, Time};
use ticlock_session::{
    Bind, Endpoint, Interface, Lookup, Network, OwnAddresses, Reporter, RouterAnswer, Task, Watch,
};

pub use address::BindArg;
pub use capture::Capture;
use listener::{Listener, Message};
#[doc(hidden)]
pub use router::decode_router_answer;
pub use router::wait_for_routers;
use socket::Socket;

/// A flood beyond this is dropped, as the system's own buffer would drop it.
const INBOX_SIZE: usize = 2048;
/// An endpoint's thread runs the game, so it gets as much stack as a main thread has.
const STACK_BYTES: usize = 8 << 20;
const ADDRESS_INTERVAL: Duration = Duration::from_secs(5);
/// A name may be kept by dynamic DNS.
const LOOKUP_INTERVAL: Duration = Duration::from_secs(60);

/// The one clock of the endpoints and the window.
pub fn now() -> Time {
    static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
    ORIGIN.elapsed()
}

/// The [`Network`] of this machine's own sockets.
#[derive(Default)]
pub struct Udp {
    capture: Cell<Option<Capture>>,
}

impl Udp {
    /// Has `capture` take the packets of the next socket to be opened.
    pub fn capture_next(&self, capture: Capture) {
        self.capture.set(Some(capture));
    }
}

impl Network for Udp {
    fn spawn(&self, bind: Bind, mut endpoint: Box<dyn Endpoint>) -> Result<Box<dyn Task>> {
        #[cfg(windows)]
        timer::request_fine_resolution();
        let socket = Socket::open(bind)?;
        let (address, mut capture) = (socket.address(), self.capture.take());
        let (inbox, messages) = mpsc::sync_channel(INBOX_SIZE);
        let listener = Listener::start(socket, inbox.clone())?;
        let work = move || {
            run(endpoint.as_mut(), &listener, address, messages, &mut capture);
            drop(listener);
            capture.map_or(Ok(()), Capture::finish)
        };
        let thread = thread::Builder::new().name("peer".into()).stack_size(STACK_BYTES);
        Ok(Box::new(Thread { address, inbox, handle: Some(thread.spawn(work)?) }))
    }

    fn resolve(&self, address: &str, port: u16) -> Result<SocketAddr> {
        address::resolve(address, port)
    }

    fn interfaces(&self) -> Vec<Interface> {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
        Vec::from_iter(interfaces.filter_map(|interface| match interface.addr {
            IfAddr::V4(v4) => Some(Interface { ip: v4.ip, netmask: v4.netmask }),
            IfAddr::V6(_) => None,
        }))
    }

    fn watch_addresses(&self) -> Watch<OwnAddresses> {
        watch("addresses", |reporter| {
            while reporter.is_wanted() {
                let interfaces = Self::default().interfaces().iter().map(|it| it.ip).collect();
                let (ipv4, ipv6) = (routes::outward_ipv4(), routes::outward_ipv6());
                reporter.report(OwnAddresses { ipv4, ipv6, interfaces });
                reporter.pause(ADDRESS_INTERVAL);
            }
        })
    }

    fn watch_name(&self, address: &str, port: u16) -> Watch<Lookup> {
        let address = address.to_owned();
        watch("lookup", move |reporter| {
            let mut was_found = false;
            while reporter.is_wanted() {
                let found = address::resolve(&address, port).map_err(|error| error.to_string());
                let found = found.and_then(|it| {
                    if it.port() == 0 { Err("there is no port 0".into()) } else { Ok(it) }
                });
                // A resolver's outage takes no address away.
                if found.is_ok() || !was_found {
                    was_found = found.is_ok();
                    reporter.report(found);
                }
                reporter.pause(LOOKUP_INTERVAL);
            }
        })
    }

    fn map_port(&self, bound: SocketAddr) -> Watch<RouterAnswer> {
        watch("router", move |reporter| router::keep_mapped(bound, reporter))
    }

    fn random_key(&self) -> [u8; 32] {
        let mut key = [0; 32];
        getrandom::fill(&mut key).expect("the operating system has random numbers");
        key
    }
}

/// With no thread to be had there is no answer, which a session copes with.
fn watch<T: Send + 'static>(
    name: &str,
    work: impl FnOnce(&Reporter<T>) + Send + 'static,
) -> Watch<T> {
    let (watch, reporter) = Watch::channel();
    _ = thread::Builder::new().name(name.into()).spawn(move || work(&reporter));
    watch
}

/// Returns when the endpoint has ended.
fn run(
    endpoint: &mut dyn Endpoint,
    listener: &Listener,
    bound: SocketAddr,
    messages: Receiver<Message>,
    capture: &mut Option<Capture>,
) {
    loop {
        let mut send = |Datagram { to, bytes }: &Datagram| {
            listener.send(*to, bytes);
            capture.iter_mut().for_each(|capture| capture.sent(bound, *to, bytes));
        };
        let Some(wake_at) = endpoint.update(now(), &mut send) else { return };
        let first = messages.recv_timeout(wake_at.saturating_sub(now()));
        for message in first.into_iter().chain(messages.try_iter().take(INBOX_SIZE)) {
            if let Message::Datagram(from, bytes) = message {
                capture.iter_mut().for_each(|capture| capture.received(bound, from, &bytes));
                endpoint.receive(now(), from, &bytes);
            }
        }
    }
}

struct Thread {
    address: SocketAddr,
    inbox: SyncSender<Message>,
    handle: Option<JoinHandle<Result<()>>>,
}

impl Task for Thread {
    fn address(&self) -> SocketAddr {
        self.address
    }

    fn wake(&self) {
        // A full inbox wakes it just as well.
        _ = self.inbox.try_send(Message::Wake);
    }

    fn is_over(&self) -> bool {
        self.handle.as_ref().is_none_or(JoinHandle::is_finished)
    }

    fn wait(&mut self) -> Result<()> {
        match self.handle.take().map(JoinHandle::join) {
            Some(Ok(ended)) => ended,
            Some(Err(panic)) if !thread::panicking() => std::panic::resume_unwind(panic),
            _ => Ok(()),
        }
    }
}
