//! Finding matches. The caller decides where queries go, usually each interface's broadcast
//! address.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use crate::key::Key;
use crate::wire::handshake::Open;
use crate::{Listing, Time};

const MAX_MATCHES: usize = 256;
const REMEMBERED_QUERIES: usize = 32;
/// A match that has not answered for this long is no longer listed.
const LISTING_LIFE: Duration = Duration::from_secs(3);

/// A match that answered.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// Where to join it.
    pub address: SocketAddr,
    /// The round trip to it.
    pub ping: Duration,
    /// Its description or, if it speaks another protocol version, that version.
    pub listing: Result<Listing, u8>,
}

/// Collects the answers to discovery queries.
pub struct Browser {
    nonce: Key,
    queries: VecDeque<(Key, Time)>,
    found: Vec<(Found, Time)>,
}

impl Browser {
    /// Outside tests, `seed` should be random.
    pub fn new(seed: u64) -> Browser {
        Browser { nonce: Key::from_seed(seed), queries: VecDeque::new(), found: Vec::new() }
    }

    /// A datagram to send now, to any number of addresses. Repeat it a few times a second.
    pub fn query(&mut self, now: Time) -> Vec<u8> {
        self.nonce = self.nonce.derive(b"query");
        self.queries.push_front((self.nonce, now));
        self.queries.truncate(REMEMBERED_QUERIES);
        Open::Query { nonce: self.nonce }.encode()
    }

    /// Takes in a datagram. Anything but an answer to one of our queries is ignored.
    pub fn receive(&mut self, now: Time, address: SocketAddr, datagram: &[u8]) {
        let (nonce, listing) = match Open::decode(datagram) {
            Some((_, Open::Listing { nonce, listing })) => (nonce, Ok(listing.cleaned())),
            Some((version, Open::OtherVersion { nonce })) => (nonce, Err(version)),
            _ => return,
        };
        let Some(&(_, asked_at)) = self.queries.iter().find(|(asked, _)| *asked == nonce) else {
            return;
        };
        let found = Found { address, ping: now.saturating_sub(asked_at), listing };
        self.found
            .retain(|(old, heard_at)| old.address != address && now < *heard_at + LISTING_LIFE);
        if self.found.len() < MAX_MATCHES {
            self.found.push((found, now));
        }
    }

    /// The matches heard lately, in order of address. One that answers from several addresses is
    /// listed under the nearest.
    pub fn matches(&self, now: Time) -> Vec<Found> {
        let fresh = self.found.iter().filter(|(_, heard_at)| now < *heard_at + LISTING_LIFE);
        let mut matches: Vec<Found> = fresh.map(|(found, _)| found.clone()).collect();
        let id = |found: &Found| found.listing.as_ref().ok().map(|listing| listing.id);
        matches.sort_by_key(|found| (id(found), found.ping));
        matches.dedup_by(|one, other| id(one).is_some() && id(one) == id(other));
        matches.sort_by_key(|found| found.address);
        matches
    }
}
