//! Finding out what is at an address or a link that the user gave.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use anyhow::Result;
use ticlock_net::Invitation;

use super::{Search, Shared};
use crate::handle::lock;
use crate::network::{Bind, DEFAULT_PORT, Network};

/// How long an address is given to say which protocol it speaks.
const PROBE_TIME: Duration = Duration::from_millis(800);

/// Where to join a match, and by which protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// By ticlock's own.
    Mesh(SocketAddr),
    /// By Chocolate Doom's.
    Chocolate(SocketAddr),
}

/// Whether `text` is meant as an invitation. `ticlock:5029` is a host and a port.
pub fn has_link(text: &str) -> bool {
    text.to_ascii_lowercase().contains("ticlock://") || text.parse::<Invitation>().is_ok()
}

/// The invitation that a user gave in place of an address, if they did.
pub fn invitation_in(text: &str) -> Result<Option<Invitation>> {
    Ok(has_link(text).then(|| text.parse()).transpose()?)
}

/// Asks one address which protocol it speaks.
pub struct Probe {
    invitation: Option<Invitation>,
    ours: SocketAddr,
    theirs: SocketAddr,
    /// Chocolate Doom has no IPv6, so there is nothing to ask such an address.
    search: Option<Search>,
}

impl Probe {
    /// Starts asking `HOST[:PORT]`. An invitation needs no asking.
    pub fn start(network: &dyn Network, address: &str) -> Result<Self> {
        if let Some(invitation) = invitation_in(address)? {
            let first = invitation.addresses()[0];
            return Ok(Self {
                invitation: Some(invitation),
                ours: first,
                theirs: first,
                search: None,
            });
        }
        let ours = network.resolve(address, DEFAULT_PORT)?;
        let theirs = network.resolve(address, ticlock_chocolate::DEFAULT_PORT)?;
        let anywhere = Bind::At((Ipv4Addr::UNSPECIFIED, 0).into());
        let bind = if ours.ip().is_loopback() { Bind::LOOPBACK } else { anywhere };
        let search =
            ours.is_ipv4().then(|| Search::asking(network, bind, vec![ours], vec![theirs]));
        Ok(Self { invitation: None, ours, theirs, search: search.transpose()? })
    }

    /// The one that was given in place of an address.
    pub fn invitation(&self) -> Option<&Invitation> {
        self.invitation.as_ref()
    }

    /// The answer, within a second. Silence is taken for a ticlock host that is yet to start.
    pub fn destination(&self) -> Option<Destination> {
        let Some(search) = &self.search else { return Some(Destination::Mesh(self.ours)) };
        let Shared { matches, age, .. } = &*lock(&search.shared);
        if matches.mesh.is_empty() && !matches.chocolate.is_empty() {
            return Some(Destination::Chocolate(self.theirs));
        }
        let is_settled = !matches.mesh.is_empty() || *age >= PROBE_TIME || search.task.is_over();
        is_settled.then_some(Destination::Mesh(self.ours))
    }
}
