//! The questions that a machine has put about a socket, and their answers so far.

use std::net::SocketAddr;

use ticlock_net::{Datagram, Time};

use super::facts::{Facts, OwnAddresses, RouterAnswer, StunAnswer};
use super::stun::StunClient;
use super::watch::Watch;

/// An address, or why a name has none.
pub type Lookup = Result<SocketAddr, String>;

/// A question that a [`Network`](crate::Network) is answering. It replaces any other of its kind.
pub enum Enquiry {
    /// Where the socket is bound, and the machine's addresses. Nothing is concluded before this one.
    Addresses(SocketAddr, Watch<OwnAddresses>),
    /// A port on the router.
    Router(Watch<RouterAnswer>),
    /// The STUN server's address, and a secret for the requests.
    StunServer(Watch<Lookup>, u128),
    /// The public address that the user gave, if any.
    PublicAddress(Option<Watch<Lookup>>),
}

#[derive(Default)]
pub struct Enquiries {
    addresses: Option<(SocketAddr, Watch<OwnAddresses>)>,
    router: Option<Watch<RouterAnswer>>,
    stun_server: Option<(Watch<Lookup>, u128)>,
    named: Option<Watch<Lookup>>,
    stun: Option<StunClient>,
}

impl Enquiries {
    pub fn add(&mut self, enquiry: Enquiry) {
        match enquiry {
            Enquiry::Addresses(bound, watch) => self.addresses = Some((bound, watch)),
            Enquiry::Router(watch) => self.router = Some(watch),
            Enquiry::StunServer(watch, secret) => self.stun_server = Some((watch, secret)),
            Enquiry::PublicAddress(watch) => self.named = watch,
        }
    }

    pub fn has_begun(&self) -> bool {
        self.addresses.is_some()
    }

    pub fn asks_router(&self) -> bool {
        self.router.is_some()
    }

    pub fn are_all_answered_by(&self, facts: &Facts) -> bool {
        self.router.is_some() == facts.router.is_some()
            && self.stun_server.is_some() == facts.stun.is_some()
            && self.named.is_some() == facts.named.is_some()
    }

    pub fn facts(&mut self) -> Option<Facts> {
        let stun = self.stun_answer();
        let (bound, own) = self.addresses.as_mut()?;
        Some(Facts {
            bound: *bound,
            own: own.latest()?.clone(),
            router: self.router.as_mut().and_then(Watch::latest).copied(),
            named: self.named.as_mut().and_then(Watch::latest).cloned(),
            stun,
        })
    }

    fn stun_answer(&mut self) -> Option<StunAnswer> {
        let (watch, secret) = self.stun_server.as_mut()?;
        let server = match watch.latest()? {
            Ok(server) => *server,
            Err(why) => return Some(StunAnswer::NotFound(why.clone())),
        };
        let client = self.stun.get_or_insert_with(|| StunClient::new(server, *secret));
        client.set_server(server);
        client.answer()
    }

    pub fn stun_request(&mut self, now: Time) -> Option<Datagram> {
        self.stun.as_mut()?.request(now)
    }

    /// Says whether the datagram was the STUN server's.
    pub fn receive(&mut self, now: Time, from: SocketAddr, bytes: &[u8]) -> bool {
        self.stun.as_mut().is_some_and(|stun| stun.receive(now, from, bytes))
    }
}
