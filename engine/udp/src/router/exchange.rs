//! A request and its answer, on the port that NAT-PMP and PCP share.
//!
//! The crates that speak both need an async runtime, for what comes to four short messages.

use std::io::ErrorKind;
use std::net::UdpSocket;
use std::time::{Duration, Instant};

use super::Route;

const ROUTER_PORT: u16 = 5351;
/// The RFCs go on doubling for a minute, but somebody is waiting for a link.
const WAITS: [Duration; 3] =
    [Duration::from_millis(250), Duration::from_millis(500), Duration::from_millis(750)];
/// PCP's limit.
const LONGEST_ANSWER: usize = 1100;

/// A socket that hears the gateway alone.
pub struct Exchange(UdpSocket);

impl Exchange {
    pub fn open(route: Route) -> Option<Self> {
        let socket = UdpSocket::bind((*route.local.ip(), 0)).ok()?;
        socket.connect((route.gateway, ROUTER_PORT)).ok()?;
        Some(Self(socket))
    }

    /// The first answer that `read` makes something of.
    pub fn ask<T>(&self, request: &[u8], read: impl Fn(&[u8]) -> Option<T>) -> Option<T> {
        let mut buffer = [0; LONGEST_ANSWER];
        for wait in WAITS {
            self.0.send(request).ok()?;
            let deadline = Instant::now() + wait;
            // A timeout of zero is refused.
            while self.0.set_read_timeout(Some(deadline - Instant::now())).is_ok() {
                match self.0.recv(&mut buffer).map(|length| read(&buffer[..length])) {
                    Ok(Some(answer)) => return Some(answer),
                    Err(error) if is_closed_port(error.kind()) => return None,
                    Ok(None) | Err(_) => {}
                }
            }
        }
        None
    }
}

fn is_closed_port(kind: ErrorKind) -> bool {
    matches!(kind, ErrorKind::ConnectionRefused | ErrorKind::ConnectionReset)
}
