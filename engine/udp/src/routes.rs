//! This machine's ways out, as the system's own tables have them. Nothing here sends.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use ticlock_session::is_unicast;

use crate::socket::local_address;

/// The address that it sends to the internet from.
pub fn outward_ipv4() -> Option<Ipv4Addr> {
    match source(Ipv4Addr::UNSPECIFIED.into(), Ipv4Addr::new(192, 0, 2, 1).into()) {
        IpAddr::V4(ip) if is_unicast(ip) => Some(ip),
        _ => None,
    }
}

pub fn outward_ipv6() -> Option<Ipv6Addr> {
    let far = Ipv6Addr::new(0x2001, 0xdb8, 0, 0, 0, 0, 0, 1);
    match source(Ipv6Addr::UNSPECIFIED.into(), far.into()) {
        IpAddr::V6(ip) if !ip.is_unspecified() => Some(ip),
        _ => None,
    }
}

/// `far` is kept for documentation, so that only the default route leads to it.
fn source(any: IpAddr, far: IpAddr) -> IpAddr {
    local_address(SocketAddr::new(any, 0), SocketAddr::new(far, 1)).ip()
}

/// The router of the interface that has `ip`.
#[cfg(not(target_os = "linux"))]
pub fn gateway(ip: Ipv4Addr) -> Option<Ipv4Addr> {
    let mut interfaces = netdev::get_interfaces().into_iter();
    interfaces.find(|it| it.ipv4_addrs().contains(&ip))?.gateway?.ipv4.first().copied()
}

/// The router of the interface that has `ip`.
#[cfg(target_os = "linux")]
pub fn gateway(ip: Ipv4Addr) -> Option<Ipv4Addr> {
    let interface = if_addrs::get_if_addrs().ok()?.into_iter().find(|it| it.ip() == ip)?;
    default_router(&std::fs::read_to_string("/proc/net/route").ok()?, &interface.name)
}

/// The kernel lists routes best first, and prints each address as a number in its own byte order.
#[cfg(target_os = "linux")]
fn default_router(table: &str, interface: &str) -> Option<Ipv4Addr> {
    // A second address has a label such as `eth0:1`.
    let device = interface.split(':').next()?;
    table.lines().find_map(|line| match Vec::from_iter(line.split_whitespace())[..] {
        [name, "00000000", router, _, _, _, _, "00000000", ..] if name == device => {
            let router = u32::from_str_radix(router, 16).ok().filter(|&it| it != 0)?;
            Some(router.to_ne_bytes().into())
        }
        _ => None,
    })
}

#[cfg(all(test, target_os = "linux", target_endian = "little"))]
mod tests {
    use super::*;

    #[test]
    fn each_interface_has_the_router_of_its_own_default_route() {
        let table = "\
            Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
            tun0  00000000    0100080A 0003 0      0   0      00000080 0 0 0
            ppp0  00000000    00000000 0001 0      0   50     00000000 0 0 0
            eth0  00000000    0101A8C0 0003 0      0   100    00000000 0 0 0
            wlan0 00000000    FE00000A 0003 0      0   600    00000000 0 0 0
            eth0  0001A8C0    00000000 0001 0      0   100    00FFFFFF 0 0 0";
        let routers = ["eth0:1", "wlan0", "tun0", "ppp0"].map(|it| default_router(table, it));
        assert_eq!(
            routers,
            [Some([192, 168, 1, 1].into()), Some([10, 0, 0, 254].into()), None, None]
        );
    }
}
