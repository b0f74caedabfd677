//! Addresses as the user writes them.

use std::net::{IpAddr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;

use anyhow::{Context, Result};
use ticlock_session::{Bind, DEFAULT_PORT};

/// Where the user says to listen.
#[derive(Clone, Copy, Debug)]
pub enum BindArg {
    /// A port, and perhaps an address.
    WithPort(Bind),
    /// The port means nothing, but an `IpAddr` would lose the zone.
    AddressOnly(SocketAddr),
}

impl BindArg {
    /// With `port`, unless the user named one.
    pub fn or_port(self, port: u16) -> Bind {
        match self {
            Self::WithPort(bind) => bind,
            Self::AddressOnly(mut address) => {
                address.set_port(port);
                Bind::At(address)
            }
        }
    }
}

impl FromStr for BindArg {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.replace("localhost", "127.0.0.1");
        if let Ok(port) = text.strip_prefix(':').unwrap_or(&text).parse() {
            return Ok(Self::WithPort(Bind::Everywhere(port)));
        }
        let (host, port) = split(&text).filter(|(host, _)| is_numeric(host)).ok_or_else(|| {
            format!("write it like 0.0.0.0:{DEFAULT_PORT} or [::]:{DEFAULT_PORT}")
        })?;
        let address = look_up(host, port.unwrap_or(0)).ok_or(UNKNOWN_ZONE)?;
        Ok(if port.is_some() {
            Self::WithPort(Bind::At(address))
        } else {
            Self::AddressOnly(address)
        })
    }
}

const UNKNOWN_ZONE: &str =
    "after the %, write the name or number of one of this machine's interfaces";

/// The address of `HOST[:PORT]`, where the host is a name or an IPv4 or IPv6 address.
pub fn resolve(text: &str, usual_port: u16) -> Result<SocketAddr> {
    let parts = split(text);
    let found = parts.and_then(|(host, port)| look_up(host, port.unwrap_or(usual_port)));
    found.with_context(|| match parts {
        Some((host, _)) if is_numeric(host) => format!("cannot find {text:?}; {UNKNOWN_ZONE}"),
        _ => format!(
            "cannot find {text:?}; write a host name or address, like 192.168.1.5:{usual_port}"
        ),
    })
}

/// The system's resolver also knows interfaces by name, as in `fe80::1%eth0`.
fn look_up(host: &str, port: u16) -> Option<SocketAddr> {
    // A host bound to an IPv4 address cannot be reached by IPv6, so IPv4 is the safer guess.
    (host, port).to_socket_addrs().ok()?.min_by_key(SocketAddr::is_ipv6)
}

/// The host, less any brackets, and any port. A zone ends an address, so it needs no brackets.
fn split(text: &str) -> Option<(&str, Option<u16>)> {
    let is_whole = is_numeric(text) || text.ends_with(']');
    let (host, port) = match text.rsplit_once(':').filter(|_| !is_whole) {
        Some((host, port)) => (host, Some(port.parse().ok()?)),
        None => (text, None),
    };
    Some((host.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(host), port))
}

fn is_numeric(host: &str) -> bool {
    match host.split_once('%') {
        Some((ip, zone)) => ip.parse::<Ipv6Addr>().is_ok() && !zone.contains(':'),
        None => host.parse::<IpAddr>().is_ok(),
    }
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

    #[test]
    fn a_zone_is_kept_with_or_without_brackets_and_a_port() {
        let cases =
            [("fe80::1%1", 7), ("[fe80::1%1]", 7), ("fe80::1%1:9", 9), ("[fe80::1%1]:9", 9)];
        for (text, port) in cases {
            let address = format!("[fe80::1%1]:{port}").parse().unwrap();
            assert_eq!(resolve(text, 7).unwrap(), address);
            assert_eq!(text.parse::<BindArg>().unwrap().or_port(7), Bind::At(address));
        }
    }
}
