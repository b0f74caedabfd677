//! This machine's ways out, as the system's own tables have them. Nothing here sends.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use ticlock_session::is_unicast;

use crate::socket::local_address;

/// The address that it sends to the internet from.
pub fn outward_ipv4() -> Option<Ipv4Addr> {
    match source(Ipv4Addr::UNSPECIFIED.into(), Ipv4Addr::new(192, 0, 2, 1).into()) {
        IpAddr::V4(ip) if is_unicast(ip) => Some(ip),
        _ => None,
    }
}

pub fn outward_ipv6() -> Option<Ipv6Addr> {
    let far = Ipv6Addr::new(0x2001, 0xdb8, 0, 0, 0, 0, 0, 1);
    match source(Ipv6Addr::UNSPECIFIED.into(), far.into()) {
        IpAddr::V6(ip) if !ip.is_unspecified() => Some(ip),
        _ => None,
    }
}

/// `far` is kept for documentation, so that only the default route leads to it.
fn source(any: IpAddr, far: IpAddr) -> IpAddr {
    local_address(SocketAddr::new(any, 0), SocketAddr::new(far, 1)).ip()
}

/// The router of the interface that has `ip`.
pub fn gateway(ip: Ipv4Addr) -> Option<Ipv4Addr> {
    let mut interfaces = netdev::get_interfaces().into_iter();
    interfaces.find(|it| it.ipv4_addrs().contains(&ip))?.gateway?.ipv4.first().copied()
}
