//! Private addresses, by which the members of a private match know each other.
//!
//! The IP is a hash of a machine's public key, and the port tells its programs apart. The
//! [transport](crate::transport) proves both, so the rest of the protocol can trust a datagram's
//! source, and never learns where anybody really is.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use sha2::{Digest, Sha256};

/// No network uses `400::/8`.
const PREFIX: u8 = 0x04;

pub(crate) type PublicKey = [u8; 32];

pub(crate) fn private_address(key: &PublicKey, port: u16) -> SocketAddr {
    let hash = Sha256::digest(key);
    let octets: [u8; 16] = std::array::from_fn(|at| if at == 0 { PREFIX } else { hash[at] });
    (Ipv6Addr::from(octets), port).into()
}

/// Whether `address` stands for a key.
pub fn is_private(address: SocketAddr) -> bool {
    matches!(address.ip(), IpAddr::V6(ip) if ip.octets()[0] == PREFIX)
}

/// Whether it means something only on one network.
pub(crate) fn is_local(address: SocketAddr) -> bool {
    match address.ip() {
        IpAddr::V4(ip) => ip.is_private() || ip.is_link_local() || ip.is_loopback(),
        IpAddr::V6(ip) => ip.is_unique_local() || ip.is_unicast_link_local() || ip.is_loopback(),
    }
}

/// Whether a datagram from `source` can be from whoever is at `address`. In an open match, any can.
pub fn may_be_from(source: SocketAddr, address: SocketAddr) -> bool {
    !is_private(address) || source == address
}

/// The same for a later run of the program, which has the same key and another port.
pub fn may_be_same_machine(new: SocketAddr, old: SocketAddr) -> bool {
    !is_private(old) || new.ip() == old.ip()
}
