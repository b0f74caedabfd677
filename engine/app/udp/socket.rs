//! UDP, over IPv4 and IPv6 at once where the system allows.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use socket2::{Domain, Protocol, Type};
use ticlock_session::{Bind, DEFAULT_PORT, GUEST_PORTS};

/// Room for a burst of snapshot or file pieces.
const RECEIVE_BUFFER_BYTES: usize = 1 << 20;

/// Where the user says to listen.
#[derive(Clone, Copy, Debug)]
pub enum BindArg {
    WithPort(Bind),
    AddressOnly(IpAddr),
}

impl BindArg {
    pub fn or_port(self, port: u16) -> Bind {
        match self {
            Self::WithPort(bind) => bind,
            Self::AddressOnly(ip) => Bind::At((ip, port).into()),
        }
    }
}

impl FromStr for BindArg {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.replace("localhost", "127.0.0.1");
        let whole = text.parse().map(Bind::At).ok();
        let port = text.strip_prefix(':').unwrap_or(&text).parse().map(Bind::Everywhere).ok();
        let ip = without_brackets(&text).parse().map(Self::AddressOnly).ok();
        let mistake = || format!("write it like 0.0.0.0:{DEFAULT_PORT} or [::]:{DEFAULT_PORT}");
        whole.or(port).map(Self::WithPort).or(ip).ok_or_else(mistake)
    }
}

pub struct Socket {
    udp: UdpSocket,
    address: SocketAddr,
}

impl Socket {
    pub fn open(bind: Bind) -> Result<Self> {
        let (opened, port) = match bind {
            Bind::Broadcast => {
                let socket = Self::open(Bind::At((Ipv4Addr::UNSPECIFIED, 0).into()))?;
                let allowed = socket.udp.set_broadcast(true).map(|()| socket);
                return allowed.context("cannot broadcast; give the host's address instead");
            }
            Bind::Findable => {
                let mut opened =
                    GUEST_PORTS.filter_map(|port| Self::open(Bind::Everywhere(port)).ok());
                return opened.next().map_or_else(|| Self::open(Bind::Everywhere(0)), Ok);
            }
            Bind::At(address) => (Self::open_at(address), address.port()),
            Bind::Everywhere(port) => match Self::open_at((Ipv6Addr::UNSPECIFIED, port).into()) {
                Err(error) if error.kind() != ErrorKind::AddrInUse => {
                    (Self::open_at((Ipv4Addr::UNSPECIFIED, port).into()), port)
                }
                opened => (opened, port),
            },
        };
        opened.map_err(|error| match (error.kind(), bind) {
            (ErrorKind::AddrInUse, _) => {
                anyhow!("UDP port {port} is already in use; stop what has it, or choose another with --bind")
            }
            (ErrorKind::AddrNotAvailable, Bind::At(address)) => {
                anyhow!("{} is not an address of this machine; try --bind 0.0.0.0:{port}", address.ip())
            }
            _ => anyhow!("cannot listen on UDP port {port}: {error}; choose another with --bind"),
        })
    }

    fn open_at(address: SocketAddr) -> io::Result<Self> {
        let socket =
            socket2::Socket::new(Domain::for_address(address), Type::DGRAM, Some(Protocol::UDP))?;
        if address.is_ipv6() {
            socket.set_only_v6(false)?;
        }
        // The default size works too, only more slowly.
        _ = socket.set_recv_buffer_size(RECEIVE_BUFFER_BYTES);
        socket.bind(&address.into())?;
        let udp = UdpSocket::from(socket);
        Ok(Self { address: udp.local_addr()?, udp })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// A datagram that cannot be sent is as good as lost, which the protocol copes with.
    pub fn send(&self, to: SocketAddr, bytes: &[u8]) {
        let to = match (to, self.address) {
            (SocketAddr::V4(to), SocketAddr::V6(_)) => (to.ip().to_ipv6_mapped(), to.port()).into(),
            _ => to,
        };
        _ = self.udp.send_to(bytes, to);
    }

    /// The next datagram's length and sender, unless `patience` runs out or the system reports a
    /// problem with an earlier one.
    pub fn receive(&self, buffer: &mut [u8], patience: Duration) -> Option<(usize, SocketAddr)> {
        self.udp.set_read_timeout(Some(patience)).ok()?;
        let (length, mut from) = self.udp.recv_from(buffer).ok()?;
        from.set_ip(from.ip().to_canonical());
        Some((length, from))
    }
}

/// The address of `HOST[:PORT]`, where the host is a name or an IPv4 or IPv6 address.
pub fn resolve(text: &str, port: u16) -> Result<SocketAddr> {
    let bare = without_brackets(text);
    let has_port = bare.parse::<IpAddr>().is_err() && bare.contains(':');
    let found = if has_port { text.to_socket_addrs() } else { (bare, port).to_socket_addrs() };
    // A host bound to an IPv4 address cannot be reached by IPv6, so IPv4 is the safer guess.
    let best = found.ok().and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
    best.with_context(|| {
        format!("cannot find {text:?}; write a host name or address, like 192.168.1.5:{port}")
    })
}

fn without_brackets(address: &str) -> &str {
    address.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(address)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bind_with_no_port_takes_the_usual_one() {
        let bind = |text: &str| text.parse::<BindArg>().map(|arg| arg.or_port(7)).ok();
        let at = |address: &str| Some(Bind::At(address.parse().unwrap()));
        assert_eq!([bind("127.0.0.1"), bind("localhost")], [at("127.0.0.1:7"); 2]);
        assert_eq!([bind("::1"), bind("[::1]")], [at("[::1]:7"); 2]);
        assert_eq!([bind("localhost:9"), bind("[::1]:9")], [at("127.0.0.1:9"), at("[::1]:9")]);
        assert_eq!([bind("9"), bind(":9")], [Some(Bind::Everywhere(9)); 2]);
        assert_eq!([bind("nowhere"), bind("127.0.0.1:")], [None; 2]);
    }
}
