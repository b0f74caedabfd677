//! UPnP's Internet Gateway Device protocol.

use std::net::{IpAddr, Ipv4Addr, SocketAddrV4};
use std::time::Duration;

use igd_next::PortMappingProtocol::UDP;
use igd_next::{AddPortError, Gateway, GetExternalIpError, RequestError, SearchOptions};
use ticlock_session::is_unicast;

use super::{Failure, LIFETIME_SECONDS, Lease, Route, Router};

const SEARCH_TIME: Duration = Duration::from_secs(3);
/// What the router's own pages list the port under.
const DESCRIPTION: &str = "ticlock";
const FOR_EVER: u32 = 0;

pub struct Upnp {
    gateway: Gateway,
    local: SocketAddrV4,
    /// Only a port that was granted is given back, as any other may be a housemate's.
    granted: Option<u16>,
}

impl Upnp {
    pub fn find(route: Route) -> Option<Self> {
        Some(Self { gateway: search(route.local)?, local: route.local, granted: None })
    }

    fn outer_address(&self) -> Result<Ipv4Addr, Failure> {
        use GetExternalIpError::RequestError as Failed;
        match self.gateway.get_external_ip() {
            Ok(IpAddr::V4(ip)) if is_unicast(ip) => Ok(ip),
            Ok(IpAddr::V4(Ipv4Addr::UNSPECIFIED)) => Err(Failure::NoAddress),
            // The standard has a router with no address give an empty one.
            Err(Failed(RequestError::InvalidResponse(text)))
                if text.contains("AddressResponse") =>
            {
                Err(Failure::NoAddress)
            }
            _ => Err(Failure::Refused(None)),
        }
    }

    fn add(&self) -> Option<u16> {
        let (gateway, local) = (&self.gateway, self.local.into());
        let wish = self.granted.unwrap_or(self.local.port());
        let add = |seconds| gateway.add_port(UDP, wish, local, seconds, DESCRIPTION);
        let (added, seconds) = match add(LIFETIME_SECONDS) {
            Err(AddPortError::OnlyPermanentLeasesSupported) => (add(FOR_EVER), FOR_EVER),
            added => (added, LIFETIME_SECONDS),
        };
        match added {
            Ok(()) => Some(wish),
            Err(AddPortError::PortInUse) => {
                gateway.add_any_port(UDP, local, seconds, DESCRIPTION).ok()
            }
            Err(_) => None,
        }
    }
}

fn search(local: SocketAddrV4) -> Option<Gateway> {
    let mut options = SearchOptions::default();
    (options.bind_addr, options.timeout) = ((*local.ip(), 0).into(), Some(SEARCH_TIME));
    igd_next::search_gateway(options).ok()
}

impl Router for Upnp {
    fn map(&mut self) -> Result<Lease, Failure> {
        let mut ip = self.outer_address();
        // A router that has restarted may listen on another port.
        if self.granted.is_some()
            && ip == Err(Failure::Refused(None))
            && let Some(gateway) = search(self.local)
        {
            self.gateway = gateway;
            ip = self.outer_address();
        }
        let ip = ip?;
        let port = self.add().ok_or(Failure::Refused(Some(ip)))?;
        self.granted = Some(port);
        Lease::checked(ip, port, LIFETIME_SECONDS)
    }

    fn unmap(&mut self) {
        if let Some(port) = self.granted.take() {
            _ = self.gateway.remove_port(UDP, port);
        }
    }
}
