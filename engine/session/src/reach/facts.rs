//! What is known about the way from the internet to a socket.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4};

/// As many as an invitation holds.
const MOST_ADDRESSES: usize = 8;

/// This machine's addresses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OwnAddresses {
    /// The one that it sends to the internet from, if it has a route there.
    pub ipv4: Option<Ipv4Addr>,
    /// The same for IPv6. Its others are no use, as answers would still leave from this one.
    pub ipv6: Option<Ipv6Addr>,
    /// Those of all its interfaces.
    pub interfaces: Vec<Ipv4Addr>,
}

/// A way to ask a router for a port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MappingProtocol {
    /// RFC 6887.
    Pcp,
    /// RFC 6886.
    NatPmp,
    /// The Internet Gateway Device protocol.
    Upnp,
}

impl fmt::Display for MappingProtocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pcp => "PCP",
            Self::NatPmp => "NAT-PMP",
            Self::Upnp => "UPnP",
        })
    }
}

/// What came of asking the router for a port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RouterAnswer {
    /// None answered by any protocol.
    Silent,
    /// It forwards this address on its outer side.
    Mapped(MappingProtocol, SocketAddrV4),
    /// It gave no port, though perhaps its outer address.
    Refused(MappingProtocol, Option<Ipv4Addr>),
    /// It says that it has no outer address to forward from.
    NoAddress,
}

/// What came of asking a STUN server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StunAnswer {
    /// The resolver's complaint.
    NotFound(String),
    Silent(SocketAddr),
    SeenAt(SocketAddr),
}

/// An answer is `None` if the question was not asked, or is still open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Facts {
    pub bound: SocketAddr,
    pub own: OwnAddresses,
    pub router: Option<RouterAnswer>,
    pub stun: Option<StunAnswer>,
    /// The public address that the user gave.
    pub named: Option<Result<SocketAddr, String>>,
}

impl Facts {
    /// Where the socket is, to the router.
    pub fn local(&self) -> Option<SocketAddr> {
        match self.bound.ip().is_unspecified() {
            true => self.own.ipv4.map(|ip| self.at(ip)),
            false => Some(self.bound),
        }
    }

    pub fn global_ipv6(&self) -> Option<SocketAddr> {
        let listens = self.bound.ip() == Ipv6Addr::UNSPECIFIED;
        self.own.ipv6.filter(|&ip| listens && is_public(ip.into())).map(|ip| self.at(ip))
    }

    pub fn named(&self) -> Option<SocketAddr> {
        self.named.clone()?.ok()
    }

    pub fn seen_at(&self) -> Option<SocketAddr> {
        match self.stun {
            Some(StunAnswer::SeenAt(address)) if is_public(address.ip()) => Some(address),
            _ => None,
        }
    }

    /// The router's outer address, by its own account.
    pub fn router_ip(&self) -> Option<IpAddr> {
        match self.router? {
            RouterAnswer::Mapped(_, outside) => Some((*outside.ip()).into()),
            RouterAnswer::Refused(_, ip) => ip.map(IpAddr::V4),
            RouterAnswer::Silent | RouterAnswer::NoAddress => None,
        }
    }

    /// Where the socket would be if the user forwarded its port by hand.
    pub fn forwarded_by_hand(&self) -> Option<SocketAddr> {
        let ip = self.seen_at().map(|seen| seen.ip()).or(self.router_ip());
        ip.filter(|&ip| is_public(ip)).map(|ip| self.at(ip))
    }

    /// Where the socket may be reached, best first.
    pub fn addresses(&self) -> Vec<SocketAddr> {
        let outside = match self.router {
            Some(RouterAnswer::Mapped(_, outside)) => Some(outside.into()),
            _ => self.named().or(self.forwarded_by_hand()),
        };
        let likeliest = [self.local(), self.global_ipv6(), self.named(), outside, self.seen_at()];
        let listens = |ip: &&Ipv4Addr| self.bound.ip().is_unspecified() && !ip.is_loopback();
        let others = self.own.interfaces.iter().filter(listens).map(|&ip| self.at(ip));
        let mut addresses = Vec::new();
        for address in likeliest.into_iter().flatten().chain(others) {
            if !addresses.contains(&address) && addresses.len() < MOST_ADDRESSES {
                addresses.push(address);
            }
        }
        if addresses.is_empty() {
            addresses.push(crate::own_address(self.bound));
        }
        addresses
    }

    fn at(&self, ip: impl Into<IpAddr>) -> SocketAddr {
        SocketAddr::new(ip.into(), self.bound.port())
    }
}

/// Whether the internet routes to `ip`. The ranges kept for documentation count, for tests' sake.
pub fn is_public(ip: IpAddr) -> bool {
    match ip.to_canonical() {
        IpAddr::V4(ip) => is_unicast(ip) && !ip.is_private() && !is_carriers(ip),
        IpAddr::V6(ip) => ip.segments()[0] >> 13 == 1,
    }
}

/// Whether `ip` could be another machine's, on a network that has a router.
pub fn is_unicast(ip: Ipv4Addr) -> bool {
    (1..224).contains(&ip.octets()[0]) && !ip.is_loopback() && !ip.is_link_local()
}

/// RFC 6598's range, and that of RFC 7335 for IPv4 that is carried over IPv6.
pub fn is_carriers(ip: Ipv4Addr) -> bool {
    matches!(ip.octets(), [100, 64..=127, ..] | [192, 0, 0, 0..=7])
}
