//! Homes behind routers, and an internet between them, all in namespaces with no way out.
//!
//! The public addresses are in 11.0.0.0/16, as miniupnpd refuses those kept for documentation.

#![cfg(target_os = "linux")]

use std::cell::Cell;

use ticlock_net::Invitation;

use crate::lan::Machine;
use crate::support::*;

/// A machine with a folder, and so a key, of its own.
pub struct Computer {
    pub machine: Machine,
    pub home: Home,
    pub ip: String,
}

impl Computer {
    fn new(ip: String) -> Self {
        Self { machine: Machine::new(), home: Home::new(), ip }
    }

    /// Plugs a new computer into a new port of this one, and routes it through there.
    fn plug_in(&self, port: &str, subnet: &str, host: u8) -> Self {
        let new = Self::new(format!("{subnet}.{host}"));
        let far_end = new.machine.name();
        self.run(&format!("ip link add {port} up type veth peer name wan netns {far_end}"));
        new.run("ip link set wan up");
        new.run(&format!("ip address add {}/24 dev wan", new.ip));
        new.run(&format!("ip route add default via {subnet}.1"));
        new
    }

    /// Starts a program other than ticlock.
    pub fn launch(&self, words: &str) -> Running {
        self.home.launch(self.machine.command(&self.home, "", words))
    }

    /// Runs one to its end, and gives its output.
    #[track_caller]
    pub fn run(&self, words: &str) -> String {
        self.launch(words).finish().output()
    }

    /// Starts one of the scripts in `tests/lan`, and waits for it to say that it is `ready`.
    pub fn script(&self, text: &str, words: &str, ready: &str) -> Running {
        self.home.write("script.py", text);
        let script = self.launch(&format!("python3 script.py {words}"));
        script.wait_for(ready);
        script
    }

    /// Starts ticlock with no window.
    pub fn start(&self, words: &str) -> Running {
        self.machine.start(&self.home, &format!("{words} --headless --json"))
    }

    fn forward_packets(&self) {
        self.run("sysctl -w net.ipv4.ip_forward=1 net.ipv6.conf.all.forwarding=1");
        self.run("sysctl -w net.ipv4.conf.all.rp_filter=0 net.ipv4.conf.default.rp_filter=0");
    }

    /// Gives it a LAN of `subnet`.0/24 behind a NAT.
    pub fn into_router(self, subnet: &'static str, ports: Ports) -> Router {
        self.forward_packets();
        self.run("ip link add lan up type bridge");
        self.run(&format!("ip address add {subnet}.1/24 dev lan"));
        self.home.write("nat.nft", include_str!("../lan/nat.nft"));
        self.run("nft -f nat.nft");
        let flag = if ports == Ports::Random { "fully-random" } else { "" };
        self.run(&format!("nft add rule inet filter postrouting oifname wan masquerade {flag}"));
        Router { outer: self, subnet, hosts: Cell::new(1) }
    }
}

pub struct Internet {
    pub core: Computer,
    sites: Cell<u8>,
    delay: Option<Running>,
}

impl Internet {
    pub fn new() -> Self {
        let core = Computer::new(String::new());
        core.forward_packets();
        Self { core, sites: Cell::new(0), delay: None }
    }

    /// One with a round trip of 100 ms, and 5 % loss each way.
    pub fn far_and_lossy() -> Self {
        let mut internet = Self::new();
        let core = &internet.core;
        internet.delay =
            Some(core.script(include_str!("../lan/delay.py"), "slow 50 5", "delaying"));
        core.run("ip link set slow up");
        core.run("ip route add default dev slow table 1");
        core.run("ip rule add priority 1 iif slow table main");
        core.run("ip rule add priority 2 table 1");
        internet
    }

    /// A computer with a public address. The first has 11.0.1.2, the next 11.0.2.2, and so on.
    pub fn public(&self) -> Computer {
        let site = self.sites.get() + 1;
        self.sites.set(site);
        let computer = self.core.plug_in(&format!("site{site}"), &format!("11.0.{site}"), 2);
        self.core.run(&format!("ip address add 11.0.{site}.1/24 dev site{site}"));
        computer
    }

    /// Every home has the same LAN addresses, as real ones do.
    pub fn home(&self, ports: Ports) -> Router {
        self.public().into_router("192.168.1", ports)
    }

    /// One whose router is behind a carrier's.
    pub fn home_behind_carrier(&self) -> (Router, Router) {
        let carrier = self.public().into_router("100.64.0", Ports::Kept);
        (carrier.computer().into_router("192.168.1", Ports::Kept), carrier)
    }
}

/// What a NAT does with the port that a packet comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum Ports {
    Kept,
    /// Each destination sees another.
    Random,
}

pub struct Router {
    pub outer: Computer,
    subnet: &'static str,
    hosts: Cell<u8>,
}

impl Router {
    /// A computer on its LAN. The first ends in .2.
    pub fn computer(&self) -> Computer {
        let host = self.hosts.get() + 1;
        self.hosts.set(host);
        let computer = self.outer.plug_in(&format!("port{host}"), self.subnet, host);
        self.outer.run(&format!("ip link set port{host} master lan"));
        computer
    }

    pub fn forward_by_hand(&self, outer_port: u16, to: &Computer) {
        let rule = format!("iifname wan udp dport {outer_port} dnat ip to {}:5029", to.ip);
        self.outer.run(&format!("nft add rule inet filter prerouting {rule}"));
    }

    /// Starts miniupnpd afresh, so that it speaks only `protocol`, or with `None` all three.
    pub fn start_miniupnpd(&self, protocol: Option<&str>) -> Running {
        let switch = |is_on| if is_on { "yes" } else { "no" };
        let config = format!(
            "ext_ifname=wan\nlistening_ip=lan\nsecure_mode=yes\nenable_upnp={}\nenable_natpmp={}\n\
             uuid=00000000-0000-0000-0000-000000000001\n",
            switch(protocol.is_none_or(|it| it == "UPnP")),
            switch(protocol != Some("UPnP")),
        );
        self.outer.home.write("miniupnpd.conf", config);
        // One setting turns on both, which differ in their first byte.
        if let Some(protocol @ ("PCP" | "NAT-PMP")) = protocol {
            let other = if protocol == "PCP" { 0 } else { 2 };
            self.outer.run(&format!(
                "nft add rule inet filter input udp dport 5351 @th,64,8 {other} drop"
            ));
        }
        for chain in ["miniupnpd", "prerouting_miniupnpd"] {
            self.outer.run(&format!("nft flush chain inet filter {chain}"));
        }
        let daemon = self.outer.launch("miniupnpd -d -f miniupnpd.conf -P miniupnpd.pid");
        daemon.wait_for(if protocol == Some("UPnP") { "HTTP listening" } else { "Listening for" });
        daemon
    }

    /// Whether miniupnpd forwards a port to `computer`.
    pub fn maps_to(&self, computer: &Computer) -> bool {
        let rules = self.outer.run("nft list chain inet filter prerouting_miniupnpd");
        rules.contains(&format!("to {}:", computer.ip))
    }
}

/// Waits for the first link that it prints.
pub fn link_of(peer: &Running) -> Invitation {
    let line = peer.wait_for("ticlock://");
    assert!(line.starts_with("ticlock://"), "a link needs a line of its own: {line}");
    line.parse().unwrap()
}

#[track_caller]
pub fn assert_leads_to(link: &Invitation, address: &str) {
    assert!(link.addresses().contains(&address.parse().unwrap()), "{address} is not in {link:?}");
}
