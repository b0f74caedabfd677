//! A member's connection to the coordinator, or a listener's to whoever passes it the news.

use std::net::SocketAddr;
use std::time::Duration;

use ticlock_net::Time;

use crate::room::channel::Channel;
use crate::room::state::{Member, MemberId};
use crate::room::wire::{Body, Request};

const COORDINATOR_TIMEOUT: Duration = Duration::from_secs(4);
/// How long each candidate for its place is tried.
const CANDIDATE_TIME: Duration = Duration::from_secs(2);

pub struct Uplink {
    /// Not known of the first that a newcomer calls.
    pub id: Option<MemberId>,
    pub address: SocketAddr,
    pub connection: u32,
    /// Until it has been accepted.
    pub cookie: Option<u64>,
    pub is_listener: bool,
    pub channel: Channel,
    /// When it was last heard or, until then, when it was first called.
    pub heard_at: Time,
    pub has_answered: bool,
    /// Those who have been tried in vain since a coordinator was last heard.
    pub failed: Vec<MemberId>,
}

impl Uplink {
    pub fn new(
        now: Time,
        (id, address): (Option<MemberId>, SocketAddr),
        connection: u32,
        me: &Member,
    ) -> Box<Self> {
        let mut channel = Channel::default();
        channel.send(&Request::Join(me.clone()));
        let failed = Vec::new();
        Box::new(Self {
            id,
            address,
            connection,
            cookie: None,
            is_listener: false,
            channel,
            heard_at: now,
            has_answered: false,
            failed,
        })
    }

    /// What to tell the next coordinator, since this one may not have heard it.
    pub fn unanswered(&self) -> impl Iterator<Item = Request> {
        self.channel.unacknowledged().filter(|request| !matches!(request, Request::Join(_)))
    }

    pub fn gives_up_at(&self) -> Time {
        self.heard_at + if self.has_answered { COORDINATOR_TIMEOUT } else { CANDIDATE_TIME }
    }

    pub fn poll(&mut self, now: Time) -> Vec<(SocketAddr, Body)> {
        let Self { address, connection, cookie, is_listener, .. } = *self;
        let packet = |segment| match is_listener {
            true => (address, Body::Listen { connection, cookie, segment }),
            false => (address, Body::ToCoordinator { connection, cookie, segment }),
        };
        self.channel.poll(now).into_iter().map(packet).collect()
    }
}
