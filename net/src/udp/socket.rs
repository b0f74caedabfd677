//! A UDP socket that never blocks, over IPv4 and IPv6 at once where the system allows.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

use socket2::{Domain, Protocol, Socket, Type};

/// More than is ever sent, so that a datagram that is too long shows as such.
pub const BUFFER_BYTES: usize = 2048;
/// Room for a burst of snapshot or file pieces.
const RECEIVE_BUFFER_BYTES: usize = 1 << 20;

/// Listens at this address alone.
pub fn open_at(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = Socket::new(Domain::for_address(address), Type::DGRAM, Some(Protocol::UDP))?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // The default size works too, only more slowly.
    _ = socket.set_recv_buffer_size(RECEIVE_BUFFER_BYTES);
    socket.bind(&address.into())?;
    // Datagrams that wait for an address to be resolved can fill the send buffer for seconds.
    socket.set_nonblocking(true)?;
    Ok(socket.into())
}

/// Listens on every interface.
pub fn open_everywhere(port: u16) -> io::Result<UdpSocket> {
    match open_at((Ipv6Addr::UNSPECIFIED, port).into()) {
        Err(error) if error.kind() != ErrorKind::AddrInUse => {
            open_at((Ipv4Addr::UNSPECIFIED, port).into())
        }
        opened => opened,
    }
}

/// `to`, as a socket that is bound to `bound` must be given it.
pub fn destination(bound: SocketAddr, to: SocketAddr) -> SocketAddr {
    match (to, bound) {
        (SocketAddr::V4(to), SocketAddr::V6(_)) => (to.ip().to_ipv6_mapped(), to.port()).into(),
        _ => to,
    }
}

/// The inverse, for the address that a datagram came from.
pub fn source(mut from: SocketAddr) -> SocketAddr {
    from.set_ip(from.ip().to_canonical());
    from
}
