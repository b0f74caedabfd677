//! Whether friends in other homes can join, and if not, what to do about it.

use std::fmt;
use std::net::{IpAddr, SocketAddr};

use super::facts::{Facts, RouterAnswer, StunAnswer, is_carriers, is_public};

const WAY_ROUND: &str = "Let a friend host, or run `ticlock serve --invite` on any public machine.";

/// Whether a link will work. Its sentences suit a page of the menu, and it displays for a terminal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// What worked or what is to be done, in one short sentence.
    pub headline: String,
    /// The evidence and the remedies, a sentence or two in each.
    pub details: Vec<String>,
    /// Whether the link needs a public address that the user could give it.
    pub lacks_public_address: bool,
}

impl Diagnosis {
    fn new<const N: usize>(headline: impl Into<String>, details: [String; N]) -> Self {
        Self { headline: headline.into(), details: details.into(), lacks_public_address: false }
    }

    pub(super) fn pending() -> Self {
        Self::new("Finding a way in from the internet...", [])
    }

    pub(super) fn passed_on() -> Self {
        let how_long = "It works for as long as its maker is here.".into();
        Self::new("This is the link that you came by.", [how_long])
    }

    pub(super) fn untried() -> Self {
        Self::new(
            "This link may work only on your LAN.",
            ["The router has not been asked for a port.".into()],
        )
    }

    /// All that there is to tell somebody who invites nobody.
    pub(super) fn of_stun(facts: &Facts) -> Option<Self> {
        Some(Self::new(stun_remark(facts.stun.as_ref()?), []))
    }

    pub(super) fn of(facts: &Facts) -> Self {
        let mut diagnosis = way_in(facts);
        diagnosis.details.extend(remarks(facts));
        diagnosis
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline)?;
        if self.lacks_public_address {
            f.write_str("\n  The link then needs your public address: add --public-address ADDR, or --stun SERVER.")?;
        }
        self.details.iter().try_for_each(|detail| write!(f, "\n  {detail}"))
    }
}

fn way_in(facts: &Facts) -> Diagnosis {
    let local = match (facts.local(), facts.global_ipv6()) {
        (Some(local), _) if local.ip().is_loopback() => {
            let why = format!("It listens on {} alone; drop --bind to let others in.", local.ip());
            return Diagnosis::new("Only this machine can join.", [why]);
        }
        (Some(local), _) if is_public(local.ip()) => {
            let firewall = format!("Any firewall must let UDP port {} in.", local.port());
            return Diagnosis::new(format!("This machine is public, at {local}."), [firewall]);
        }
        (Some(local), _) if local.is_ipv4() => local,
        (_, Some(_)) => return Diagnosis::new("This machine has no IPv4 route out.", []),
        _ => {
            let why = "This machine has no route to the internet.".into();
            return Diagnosis::new("Only this LAN can join.", [why]);
        }
    };
    let named = facts.named().filter(|named| named.is_ipv4() && is_public(named.ip()));
    match (facts.router, second_nat(facts, local.ip()), named) {
        (Some(RouterAnswer::Mapped(protocol, outside)), None, _) => {
            let mapping = format!("It forwards {outside} to {local}, until you leave.");
            Diagnosis::new(format!("The router opened a port by {protocol}."), [mapping])
        }
        (.., Some(named)) => {
            let given = format!("The link has the address that you gave, {named}.");
            Diagnosis::new(forward(named.port(), local), [given])
        }
        (_, Some(diagnosis), None) => diagnosis,
        (_, None, None) => by_hand(facts, local),
    }
}

/// Whether there is a NAT that this home's router has no say in.
fn second_nat(facts: &Facts, local: IpAddr) -> Option<Diagnosis> {
    const CARRIER: &str = "This network is behind carrier NAT.";
    const EITHER: &str = "This network is behind carrier or double NAT.";
    let of_carrier = |ip| matches!(ip, IpAddr::V4(ip) if is_carriers(ip));
    let (headline, evidence) = match (facts.router_ip(), facts.seen_at()) {
        (Some(ip), _) if !is_public(ip) => {
            let headline = if of_carrier(ip) { CARRIER } else { EITHER };
            (headline, format!("The router's outer address, {ip}, is not public."))
        }
        (Some(ip), Some(seen)) if seen.is_ipv4() && seen.ip() != ip => {
            (EITHER, format!("The router's outer address, {ip}, is not what the internet sees."))
        }
        (None, _) if facts.router == Some(RouterAnswer::NoAddress) => {
            (EITHER, "The router says that it has no public address.".into())
        }
        (None, _) if of_carrier(local) => {
            (CARRIER, format!("This machine's address, {local}, is a carrier's."))
        }
        _ => return None,
    };
    let outlook = format!("{evidence} No port forwarded here can be reached from outside.");
    Some(Diagnosis::new(headline, [outlook, WAY_ROUND.into()]))
}

fn by_hand(facts: &Facts, local: SocketAddr) -> Diagnosis {
    let why = match facts.router {
        Some(RouterAnswer::Refused(protocol, _)) => {
            format!("The router answered {protocol}, but opened no port.")
        }
        _ => "No router answered UPnP, NAT-PMP or PCP.".into(),
    };
    let mut diagnosis = Diagnosis::new(forward(local.port(), local), [why]);
    match facts.forwarded_by_hand() {
        Some(public) => diagnosis.details.push(format!("The link counts on {public}.")),
        None => diagnosis.lacks_public_address = true,
    }
    diagnosis.details.push(format!("Cannot forward, or behind carrier NAT? {WAY_ROUND}"));
    diagnosis
}

fn forward(port: u16, local: SocketAddr) -> String {
    match port == local.port() {
        true => format!("Forward UDP port {port} to {}.", local.ip()),
        false => format!("Forward UDP port {port} to {local}."),
    }
}

fn remarks(facts: &Facts) -> impl Iterator<Item = String> {
    let named = facts.named.as_ref().and_then(|named| match named {
        Err(why) => Some(format!("The address that you gave is left out: {why}.")),
        Ok(named) if is_public(named.ip()) => None,
        Ok(named) => Some(format!("The address that you gave, {}, is not public.", named.ip())),
    });
    let ipv6 = facts.global_ipv6().map(|_| "IPv6 may work too, if no firewall stops it.".into());
    [facts.stun.as_ref().map(stun_remark), named, ipv6].into_iter().flatten()
}

fn stun_remark(answer: &StunAnswer) -> String {
    match answer {
        StunAnswer::NotFound(why) => format!("No STUN server is asked: {why}."),
        StunAnswer::Silent(server) => format!("The STUN server at {server} does not answer."),
        StunAnswer::SeenAt(seen) if is_public(seen.ip()) => {
            format!("The STUN server sees this machine at {seen}.")
        }
        StunAnswer::SeenAt(seen) => {
            format!("The STUN server sees this machine at {seen}, which is not public.")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::facts::{MappingProtocol, OwnAddresses};
    use super::*;

    fn home(router: RouterAnswer) -> Facts {
        let interfaces = ["127.0.0.1", "172.17.0.1", "192.168.1.5"].map(|ip| ip.parse().unwrap());
        Facts {
            bound: at("[::]:5029"),
            own: OwnAddresses {
                ipv4: Some(interfaces[2]),
                ipv6: None,
                interfaces: interfaces.into(),
            },
            router: Some(router),
            stun: None,
            named: None,
        }
    }

    fn at(address: &str) -> SocketAddr {
        address.parse().unwrap()
    }

    fn mapped(outside: &str) -> Facts {
        home(RouterAnswer::Mapped(MappingProtocol::Pcp, outside.parse().unwrap()))
    }

    fn seen_at(address: &str, facts: Facts) -> Facts {
        Facts { stun: Some(StunAnswer::SeenAt(at(address))), ..facts }
    }

    #[track_caller]
    fn check(facts: &Facts, headline: &str, addresses: &str) {
        assert_eq!(Diagnosis::of(facts).headline, headline);
        assert_eq!(facts.addresses(), Vec::from_iter(addresses.split(' ').map(at)));
    }

    #[test]
    fn a_mapped_port_and_a_global_ipv6_address_come_before_other_interfaces() {
        let mut facts = mapped("203.0.113.7:6000");
        facts.own.ipv6 = "2001:db8::5".parse().ok();
        let headline = "The router opened a port by PCP.";
        check(
            &facts,
            headline,
            "192.168.1.5:5029 [2001:db8::5]:5029 203.0.113.7:6000 172.17.0.1:5029",
        );
        facts.own.ipv6 = "fd00::5".parse().ok();
        check(&facts, headline, "192.168.1.5:5029 203.0.113.7:6000 172.17.0.1:5029");
        facts.own.interfaces = Vec::from_iter((0..20).map(|net| [10, net, 0, 1].into()));
        assert_eq!(facts.addresses().len(), 8);
    }

    #[test]
    fn a_port_to_forward_by_hand_is_in_the_link_as_soon_as_the_public_address_is_known() {
        let (silent, headline) =
            (home(RouterAnswer::Silent), "Forward UDP port 5029 to 192.168.1.5.");
        check(&silent, headline, "192.168.1.5:5029 172.17.0.1:5029");
        assert!(Diagnosis::of(&silent).lacks_public_address);

        let seen = seen_at("203.0.113.7:41000", silent.clone());
        check(
            &seen,
            headline,
            "192.168.1.5:5029 203.0.113.7:5029 203.0.113.7:41000 172.17.0.1:5029",
        );
        assert!(!Diagnosis::of(&seen).lacks_public_address);

        let refused =
            home(RouterAnswer::Refused(MappingProtocol::Upnp, "203.0.113.7".parse().ok()));
        check(&refused, headline, "192.168.1.5:5029 203.0.113.7:5029 172.17.0.1:5029");

        let named = Facts { named: Some(Ok(at("203.0.113.7:666"))), ..silent };
        let headline = "Forward UDP port 666 to 192.168.1.5:5029.";
        check(&named, headline, "192.168.1.5:5029 203.0.113.7:666 172.17.0.1:5029");
    }

    #[test]
    fn every_sign_of_a_second_nat_leads_to_serve() {
        let mut tethered = home(RouterAnswer::Silent);
        tethered.own.ipv4 = "100.70.1.2".parse().ok();
        for (facts, kind) in [
            (mapped("100.64.0.9:5029"), "behind carrier NAT"),
            (tethered, "behind carrier NAT"),
            (mapped("192.168.0.2:5029"), "or double NAT"),
            (seen_at("198.51.100.1:5029", mapped("203.0.113.7:5029")), "or double NAT"),
            (home(RouterAnswer::NoAddress), "or double NAT"),
        ] {
            let Diagnosis { headline, details, .. } = Diagnosis::of(&facts);
            assert!(headline.contains(kind) && details[1].contains("serve --invite"), "{facts:?}");
        }
    }

    #[test]
    fn a_socket_is_offered_only_where_it_listens() {
        let mut facts = home(RouterAnswer::Silent);
        facts.own.ipv6 = "2001:db8::5".parse().ok();
        facts.bound = at("127.0.0.1:7");
        check(&facts, "Only this machine can join.", "127.0.0.1:7");
        facts.bound = at("203.0.113.7:7");
        check(&facts, "This machine is public, at 203.0.113.7:7.", "203.0.113.7:7");
        (facts.bound, facts.own.ipv4) = (at("0.0.0.0:7"), None);
        check(&facts, "Only this LAN can join.", "172.17.0.1:7 192.168.1.5:7");
    }
}
