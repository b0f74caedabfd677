//! A socket and a clock for a [`Peer`], to call from a game's frame loop. On Unix and Windows only.
//!
//! Here a host and a guest play half a second:
//!
//! ```
//! use std::time::Duration;
//! use ticlock_net::sim::ToyGame;
//! use ticlock_net::udp::{Driver, random_profile};
//! use ticlock_net::{HostOptions, JoinOptions, Offer};
//!
//! let mut offer = Offer::default();
//! offer.rules.tic_limit = Some(18);
//! let mut host = Driver::host(0, random_profile("Ada")?, HostOptions::new(offer, 2))?;
//! let address = ([127, 0, 0, 1], host.address().port()).into();
//! let mut guest = Driver::join(random_profile("Bob")?, JoinOptions::new(address))?;
//!
//! let (mut ours, mut theirs) = (ToyGame::new(1), ToyGame::new(2));
//! while host.ending().is_none() || guest.ending().is_none() {
//!     host.update(&mut ours);
//!     guest.update(&mut theirs);
//!     host.wait(Duration::from_millis(5));
//! #   assert!(!matches!(guest.ending(), Some(ticlock_net::Ending::Failed(_))));
//! }
//! assert_eq!(ours.state(), theirs.state());
//! # Ok::<(), ticlock_net::udp::Error>(())
//! ```

#[doc(hidden)]
pub mod socket;

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use crate::{
    Command, Ending, Event, Game, HostOptions, JoinOptions, OptionsError, Peer, Profile, Time,
};

/// A flood cannot hold up a frame for longer than it takes to read this many datagrams.
const MAX_DATAGRAMS_PER_UPDATE: usize = 2048;
/// The goodbyes take a tenth of a second, unless the machine is busy.
const GOODBYE_TIME: Duration = Duration::from_millis(500);

/// Why a [`Driver`] could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The match cannot be hosted as asked.
    #[error(transparent)]
    Options(#[from] OptionsError),
    /// The socket could not be opened.
    #[error("cannot listen on UDP port {port}: {cause}; stop what has it, or choose another")]
    Socket {
        /// The port asked for, or 0 for any.
        port: u16,
        /// What the system said.
        cause: io::Error,
    },
    /// The system has no source of secrets.
    #[error("the system gave no random numbers: {0}; fill in a `Profile` from another source")]
    Random(io::Error),
}

/// A profile whose [`seed`](Profile::seed) and [`entropy`](Profile::entropy) come from the system.
pub fn random_profile(name: &str) -> Result<Profile, Error> {
    let failed = |error: getrandom::Error| Error::Random(io::Error::other(error.to_string()));
    let mut profile = Profile::new(name, getrandom::u64().map_err(failed)?);
    getrandom::fill(&mut profile.entropy).map_err(failed)?;
    Ok(profile)
}

/// A [`Peer`] on a UDP socket. It starts no thread, and works only during [`Driver::update`].
///
/// A player whose loop stops for longer than [`Rules::away_after`](crate::Rules::away_after) is
/// away, and comes back by itself. Dropping it says goodbye, which takes a tenth of a second.
pub struct Driver<C: Command> {
    peer: Peer<C>,
    socket: UdpSocket,
    address: SocketAddr,
    origin: Instant,
    /// The caller has had its chance to set the game up from the offer.
    is_game_due_a_check: bool,
    ending: Option<Ending>,
}

impl<C: Command> Driver<C> {
    /// Opens a lobby on this port of every interface. Port 0 is any that is free.
    pub fn host(port: u16, profile: Profile, options: HostOptions) -> Result<Self, Error> {
        Self::open(port, Peer::host(Time::ZERO, profile, options)?)
    }

    /// Joins a lobby or a running match, from any free port.
    pub fn join(profile: Profile, mut options: JoinOptions) -> Result<Self, Error> {
        options.address = socket::source(options.address);
        Self::open(0, Peer::join(Time::ZERO, profile, options))
    }

    fn open(port: u16, peer: Peer<C>) -> Result<Self, Error> {
        let failed = |cause| Error::Socket { port, cause };
        let socket = socket::open_everywhere(port).map_err(failed)?;
        Ok(Driver {
            is_game_due_a_check: peer.offer().is_some(),
            address: socket.local_addr().map_err(failed)?,
            peer,
            socket,
            origin: Instant::now(),
            ending: None,
        })
    }

    /// Takes in what has come, has `game` do the work that is due, sends, and returns the news. It
    /// never waits. Call it every frame, in the lobby too.
    ///
    /// After [`Event::Offered`], set the game up. The next call [checks](Peer::check_game) it, and
    /// answers an offer that names no files; [answer](Peer::answer) any other yourself.
    pub fn update(&mut self, game: &mut impl Game<Command = C>) -> Vec<Event> {
        if std::mem::take(&mut self.is_game_due_a_check) {
            self.peer.check_game(game);
            if self.peer.offer().is_some_and(|offer| offer.files.is_empty()) {
                self.peer.answer(&[]);
            }
        }
        self.receive();
        self.peer.drive(self.origin.elapsed(), game);
        self.send();
        let events = Vec::from_iter(std::iter::from_fn(|| self.peer.next_event()));
        for event in &events {
            match event {
                Event::Offered(_) => self.is_game_due_a_check = true,
                Event::Ended(ending) => self.ending = Some(ending.clone()),
                _ => {}
            }
        }
        events
    }

    /// Sleeps until there is work for [`Driver::update`], but for no longer than `limit`. It is for
    /// a loop that has no frames to pace it, or has time left in one.
    pub fn wait(&self, limit: Duration) {
        let due = self.peer.wake_at().map(|at| at.saturating_sub(self.origin.elapsed()));
        let time = due.map_or(limit, |due| due.min(limit));
        if time.is_zero() || self.is_game_due_a_check {
            return;
        }
        if cfg!(windows) {
            // There a socket's timeout rounds up to 15.6 ms, and a thread's sleep does not.
            let started = Instant::now();
            let is_empty = |error: io::Error| error.kind() == ErrorKind::WouldBlock;
            while started.elapsed() < time && self.socket.peek_from(&mut [0]).is_err_and(is_empty) {
                std::thread::sleep(Duration::from_millis(1));
            }
        } else if self.socket.set_read_timeout(Some(time)).is_ok() {
            _ = self.socket.set_nonblocking(false).and_then(|()| self.socket.peek_from(&mut [0]));
            _ = self.socket.set_nonblocking(true);
        }
    }

    /// The peer, for its seat, players and statistics.
    pub fn peer(&self) -> &Peer<C> {
        &self.peer
    }

    /// The peer, to chat, start, leave and so on.
    pub fn peer_mut(&mut self) -> &mut Peer<C> {
        &mut self.peer
    }

    /// Where the socket is bound. Others can join through this port, whether or not this is the host.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// How the match ended, once [`Driver::update`] has returned [`Event::Ended`].
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    fn receive(&mut self) {
        let mut buffer = [0; socket::BUFFER_BYTES];
        for _ in 0..MAX_DATAGRAMS_PER_UPDATE {
            match self.socket.recv_from(&mut buffer) {
                Ok((length, from)) => self.peer.receive(
                    self.origin.elapsed(),
                    socket::source(from),
                    &buffer[..length],
                ),
                Err(error) if error.kind() == ErrorKind::WouldBlock => return,
                // Windows reports here that an earlier datagram was refused.
                Err(_) => {}
            }
        }
    }

    /// A datagram that cannot be sent at once is as good as lost, which the protocol copes with.
    fn send(&mut self) {
        while let Some(datagram) = self.peer.next_datagram() {
            _ = self
                .socket
                .send_to(&datagram.bytes, socket::destination(self.address, datagram.to));
        }
    }
}

impl<C: Command> Drop for Driver<C> {
    fn drop(&mut self) {
        self.peer.leave();
        let deadline = self.origin.elapsed() + GOODBYE_TIME;
        loop {
            // A peer that is leaving asks nothing of the game.
            self.peer.next_request(self.origin.elapsed());
            self.send();
            match self.peer.wake_at() {
                Some(at) if at.max(self.origin.elapsed()) < deadline => {
                    std::thread::sleep(at.saturating_sub(self.origin.elapsed()));
                }
                _ => return,
            }
        }
    }
}
