//! The addresses that members give each other to try.

use std::net::{IpAddr, SocketAddr};

use crate::address::is_private;
use crate::invitation::MAX_ADDRESSES;

/// The first few that are worth trying. `first_hop` is where we send what is for the other member.
pub(super) fn usable(
    addresses: impl IntoIterator<Item = SocketAddr>,
    first_hop: Option<SocketAddr>,
) -> Vec<SocketAddr> {
    let mut usable = Vec::new();
    for mut address in addresses {
        address.set_ip(address.ip().to_canonical());
        // A link-local address travels without its interface.
        if let (SocketAddr::V6(address), Some(SocketAddr::V6(hop))) = (&mut address, first_hop)
            && address.ip().is_unicast_link_local()
        {
            address.set_scope_id(hop.scope_id());
        }
        let is_in_reach =
            !address.ip().is_loopback() || first_hop.is_none_or(|hop| hop.ip().is_loopback());
        if is_one_machine(address) && is_in_reach && !usable.contains(&address) {
            usable.push(address);
        }
    }
    usable.truncate(MAX_ADDRESSES);
    usable
}

fn is_one_machine(address: SocketAddr) -> bool {
    let ip = address.ip();
    let is_broadcast = matches!(ip, IpAddr::V4(ip) if ip.is_broadcast());
    !(ip.is_unspecified() || ip.is_multicast() || is_broadcast || is_private(address))
        && address.port() != 0
}
