//! NAT-PMP, of RFC 6886, which came before PCP.

use std::net::Ipv4Addr;

use byteorder::{BE, ByteOrder};
use ticlock_session::is_unicast;

use super::exchange::Exchange;
use super::{Failure, LIFETIME_SECONDS, Lease, Route, Router};

const VERSION: u8 = 0;
const ADDRESS: u8 = 0;
const MAP_UDP: u8 = 1;
const RESPONSE: u8 = 0x80;
const SUCCESS: u16 = 0;
const NETWORK_FAILURE: u16 = 3;

pub struct NatPmp {
    exchange: Exchange,
    port: u16,
    /// What was granted last, which a router that has restarted is asked for again.
    outer_port: u16,
}

impl NatPmp {
    pub fn find(route: Route) -> Option<Self> {
        let (exchange, port) = (Exchange::open(route)?, route.local.port());
        let router = Self { exchange, port, outer_port: port };
        router.outer_address().map(|_| router)
    }

    fn outer_address(&self) -> Option<Result<Ipv4Addr, Failure>> {
        self.exchange.ask(&[VERSION, ADDRESS], read_address)
    }

    fn ask(&self, ip: Ipv4Addr, outer_port: u16, seconds: u32) -> Result<Lease, Failure> {
        let ports = [self.port, outer_port].map(u16::to_be_bytes);
        let request = [&[VERSION, MAP_UDP, 0, 0], ports.as_flattened(), &seconds.to_be_bytes()];
        let answer = self.exchange.ask(&request.concat(), |it| read_lease(it, ip, self.port));
        answer.ok_or(Failure::Refused(Some(ip)))?
    }
}

impl Router for NatPmp {
    fn map(&mut self) -> Result<Lease, Failure> {
        let ip = self.outer_address().ok_or(Failure::Refused(None))??;
        let lease = self.ask(ip, self.outer_port, LIFETIME_SECONDS)?;
        self.outer_port = lease.outside.port();
        Ok(lease)
    }

    fn unmap(&mut self) {
        _ = self.ask(Ipv4Addr::UNSPECIFIED, 0, 0);
    }
}

/// `None` for what is no answer to that request.
pub fn read_address(answer: &[u8]) -> Option<Result<Ipv4Addr, Failure>> {
    let (result, body) = split::<4>(answer, ADDRESS)?;
    Some(match (result, Ipv4Addr::from(body)) {
        (SUCCESS, ip) if is_unicast(ip) => Ok(ip),
        (NETWORK_FAILURE, _) | (SUCCESS, Ipv4Addr::UNSPECIFIED) => Err(Failure::NoAddress),
        _ => Err(Failure::Refused(None)),
    })
}

/// The same for a request about our `port`, to a router whose outer address is `ip`.
pub fn read_lease(answer: &[u8], ip: Ipv4Addr, port: u16) -> Option<Result<Lease, Failure>> {
    let (result, body) = split::<8>(answer, MAP_UDP)?;
    (BE::read_u16(&body) == port).then(|| match result {
        SUCCESS => Lease::checked(ip, BE::read_u16(&body[2..]), BE::read_u32(&body[4..])),
        _ => Err(Failure::Refused(Some(ip))),
    })
}

/// An answer's result code, and what follows its header.
fn split<const N: usize>(answer: &[u8], opcode: u8) -> Option<(u16, [u8; N])> {
    let (header, body) = answer.split_first_chunk::<8>()?;
    let is_answer = header[..2] == [VERSION, RESPONSE | opcode];
    Some((BE::read_u16(&header[2..]), *body.first_chunk().filter(|_| is_answer)?))
}
