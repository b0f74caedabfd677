//! A socket that a poll can watch, opened where the user asked.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use anyhow::{Context, Result, anyhow};
use mio::net::UdpSocket;
use mio::{Interest, Registry, Token};
use ticlock_net::udp::socket::{destination, open_at, open_everywhere, source};
use ticlock_session::{Bind, GUEST_PORTS};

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
            Bind::At(address) => (open_at(address), address.port()),
            Bind::Everywhere(port) => (open_everywhere(port), port),
        };
        let opened = opened
            .and_then(|udp| Ok(Self { address: udp.local_addr()?, udp: UdpSocket::from_std(udp) }));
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

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// A datagram that cannot be sent at once is as good as lost, which the protocol copes with.
    pub fn send(&self, to: SocketAddr, bytes: &[u8]) {
        _ = self.udp.send_to(bytes, destination(self.address, to));
    }

    /// Has `registry` tell when datagrams have come.
    pub fn register(&mut self, registry: &Registry, token: Token) -> io::Result<()> {
        registry.register(&mut self.udp, token, Interest::READABLE)
    }

    /// The next datagram's length and sender, without waiting for one.
    pub fn receive(&self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
        self.udp.recv_from(buffer).map(|(length, from)| (length, source(from)))
    }
}

/// The address that a socket bound to `bound` has, to somebody at `remote`.
pub fn local_address(mut bound: SocketAddr, remote: SocketAddr) -> SocketAddr {
    if bound.ip().is_unspecified() {
        let any: IpAddr = if remote.is_ipv4() {
            Ipv4Addr::UNSPECIFIED.into()
        } else {
            Ipv6Addr::UNSPECIFIED.into()
        };
        // Connecting sends nothing. It only has the system choose a route.
        let routed = std::net::UdpSocket::bind((any, 0))
            .and_then(|socket| socket.connect(remote).and_then(|()| socket.local_addr()));
        bound.set_ip(routed.map_or(any, |address| address.ip()));
    }
    bound
}
