//! The Port Control Protocol, of RFC 6887.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddrV4};

use byteorder::{BE, ByteOrder};
use ticlock_session::is_unicast;

use super::exchange::Exchange;
use super::{Failure, LIFETIME_SECONDS, Lease, Route, Router};

const VERSION: u8 = 2;
const ANNOUNCE: u8 = 0;
const MAP: u8 = 1;
const RESPONSE: u8 = 0x80;
const UDP: u8 = 17;
const SUCCESS: u8 = 0;
const NETWORK_FAILURE: u8 = 7;
/// The router sees another address than ours, so a NAT lies between.
const ADDRESS_MISMATCH: u8 = 12;

/// It proves that a later request comes from a mapping's owner.
type Nonce = [u8; 12];

pub struct Pcp {
    exchange: Exchange,
    local: SocketAddrV4,
    nonce: Nonce,
    /// What was granted last, which a router that has restarted is asked for again.
    outer_port: u16,
}

impl Pcp {
    pub fn find(route: Route) -> Option<Self> {
        let (exchange, mut nonce) = (Exchange::open(route)?, Nonce::default());
        getrandom::fill(&mut nonce).ok()?;
        // One that speaks only NAT-PMP answers at once, with its own version.
        let speaks = |answer: &[u8]| Some(*answer.first_chunk()? == [VERSION, RESPONSE | ANNOUNCE]);
        let is_found = exchange.ask(&header(ANNOUNCE, 0, route.local), speaks)?;
        is_found.then_some(Self {
            exchange,
            local: route.local,
            nonce,
            outer_port: route.local.port(),
        })
    }

    fn request(&self, seconds: u32, outer_port: u16) -> Vec<u8> {
        [
            &header(MAP, seconds, self.local)[..],
            &self.nonce,
            &[UDP, 0, 0, 0],
            &self.local.port().to_be_bytes(),
            &outer_port.to_be_bytes(),
            &Ipv4Addr::UNSPECIFIED.to_ipv6_mapped().octets(),
        ]
        .concat()
    }
}

impl Router for Pcp {
    fn map(&mut self) -> Result<Lease, Failure> {
        let request = self.request(LIFETIME_SECONDS, self.outer_port);
        let answer = self.exchange.ask(&request, |answer| read_lease(answer, self.nonce));
        answer
            .ok_or(Failure::Refused(None))?
            .inspect(|lease| self.outer_port = lease.outside.port())
    }

    fn unmap(&mut self) {
        let request = self.request(0, 0);
        self.exchange.ask(&request, |answer| read_lease(answer, self.nonce));
    }
}

fn header(opcode: u8, seconds: u32, local: SocketAddrV4) -> Vec<u8> {
    let ip = local.ip().to_ipv6_mapped().octets();
    [&[VERSION, opcode, 0, 0][..], &seconds.to_be_bytes(), &ip].concat()
}

/// `None` for what is no answer to our request.
pub fn read_lease(answer: &[u8], nonce: Nonce) -> Option<Result<Lease, Failure>> {
    let (header, map) = answer.first_chunk::<60>()?.split_at(24);
    if header[..2] != [VERSION, RESPONSE | MAP] || map[..12] != nonce {
        return None;
    }
    let (seconds, port) = (BE::read_u32(&header[4..]), BE::read_u16(&map[18..]));
    Some(match (header[3], Ipv6Addr::from_bits(BE::read_u128(&map[20..])).to_ipv4_mapped()) {
        (SUCCESS, Some(ip)) => Lease::checked(ip, port, seconds),
        (NETWORK_FAILURE | ADDRESS_MISMATCH, _) => Err(Failure::NoAddress),
        // The RFC has it repeat our wish, but miniupnpd gives its outer address.
        (_, ip) => Err(Failure::Refused(ip.filter(|&ip| is_unicast(ip)))),
    })
}
