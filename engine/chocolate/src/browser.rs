//! Finding servers. The caller decides where queries go; their master server is never asked.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::Duration;

use ticlock_net::Time;

use crate::wire::{Listing, Message, Packet, Sender, Turning};

const MAX_SERVERS: usize = 256;
const LISTING_LIFE: Duration = Duration::from_secs(3);

/// A server that answered.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// Where to join it.
    pub address: SocketAddr,
    /// The time from the latest query to its answer.
    pub ping: Duration,
    /// What it said.
    pub listing: Listing,
}

/// Collects the answers to queries.
#[derive(Debug, Default)]
pub struct Browser {
    asked_at: Time,
    heard: BTreeMap<SocketAddr, (Time, Found)>,
}

impl Browser {
    /// The datagram to send to each place where a server may be.
    pub fn query(&mut self, now: Time) -> Vec<u8> {
        self.asked_at = now;
        self.heard.retain(|_, (heard_at, _)| now < *heard_at + LISTING_LIFE);
        Packet::from(Message::Query).to_bytes(Turning::Fine)
    }

    /// Takes in a datagram, which is ignored unless it is an answer.
    pub fn receive(&mut self, now: Time, address: SocketAddr, bytes: &[u8]) {
        let message = Packet::parse(bytes, Sender::Server, Turning::Fine).map(|it| it.message);
        if let Some(Message::Listing(listing)) = message
            && (self.heard.len() < MAX_SERVERS || self.heard.contains_key(&address))
        {
            let ping = now.saturating_sub(self.asked_at);
            self.heard.insert(address, (now, Found { address, ping, listing }));
        }
    }

    /// The servers heard lately, by address.
    pub fn servers(&self) -> impl Iterator<Item = &Found> {
        self.heard.values().map(|(_, found)| found)
    }
}
