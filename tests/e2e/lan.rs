//! Discovery, between network namespaces that have no route to anywhere else.

#![cfg(target_os = "linux")]

use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::support::*;

/// A machine of its own, as far as the network goes.
pub struct Machine {
    name: String,
}

impl Machine {
    pub fn new() -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let name =
            format!("ticlock-{}-{}", std::process::id(), MADE.fetch_add(1, Ordering::Relaxed));
        ip(&format!("netns add {name}"));
        ip(&format!("-n {name} link set lo up"));
        Self { name }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Runs a cable to `other`, on which this machine is 10.`network`.0.1 and the other is .2.
    pub fn connect(&self, other: &Self, network: u8) {
        let cable = format!("cable{network}");
        ip(&format!(
            "link add {cable} netns {} type veth peer name {cable} netns {}",
            self.name, other.name
        ));
        for (machine, host) in [(self, 1), (other, 2)] {
            ip(&format!("-n {} address add 10.{network}.0.{host}/24 dev {cable}", machine.name));
            ip(&format!("-n {} link set {cable} up", machine.name));
        }
    }

    /// Sets its end of a cable `up` or `down`.
    pub fn set_cable(&self, network: u8, state: &str) {
        ip(&format!("-n {} link set cable{network} {state}", self.name));
    }

    pub fn command(&self, home: &Home, program: &str, words: &str) -> Command {
        home.command("ip", &format!("netns exec {} {program} {words}", self.name))
    }

    pub fn start(&self, home: &Home, words: &str) -> Running {
        home.launch(self.command(home, BINARY, words))
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        _ = Command::new("ip").args(["netns", "delete", &self.name]).status();
    }
}

/// Those in a file that `--pcap` wrote.
pub fn ip_packets(capture: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut records = &capture[24..];
    std::iter::from_fn(move || {
        let (header, rest) = records.split_first_chunk::<16>()?;
        let packet;
        (packet, records) = rest.split_at(u16::from_le_bytes([header[8], header[9]]).into());
        Some(packet)
    })
}

fn ip(words: &str) {
    assert!(Command::new("ip").args(words.split(' ')).status().unwrap().success(), "ip {words}");
}

#[test]
#[ignore = "needs root, for network namespaces"]
fn matches_are_found_on_every_interface_with_no_default_route() {
    let home = Home::new();
    let [guest, first, second] = [(); 3].map(|()| Machine::new());
    guest.connect(&first, 1);
    guest.connect(&second, 2);
    assert_eq!(guest.start(&home, "list --json").finish().json(), serde_json::json!([]));

    let host = first
        .start(&home, "host --headless --bot --json --players 3 --bots 1 --tics 70 --name Ada");
    let mut rival =
        second.start(&home, "host --headless --map MAP02 --mode coop --password sesame");
    host.wait_for("2 of 3");
    rival.address();
    let found = guest.start(&home, "list --json").finish().json();
    assert_eq!(
        [&found[0]["address"], &found[0]["host"], &found[0]["map"]],
        ["10.1.0.2:5029", "Ada", "MAP01"]
    );
    assert_eq!([&found[0]["players"], &found[0]["seats"]], [2, 3]);
    assert_eq!([&found[1]["address"], &found[1]["mode"]], ["10.2.0.2:5029", "coop"]);
    assert_eq!(found[1]["password"], true);
    guest.start(&home, "join --headless").finish().refused(&["there are 2 matches"]);

    rival.kill();
    let joined = guest.start(&home, "join --headless --bot --json");
    assert_agree(&[host.finish().json(), joined.finish().json()], 70);
}

#[test]
#[ignore = "needs root, for network namespaces"]
fn a_host_relays_between_guests_that_cannot_reach_each_other() {
    let home = Home::new();
    let [middle, left, right] = [(); 3].map(|()| Machine::new());
    middle.connect(&left, 1);
    middle.connect(&right, 2);
    let host = middle.start(&home, "host --headless --bot --json --players 3 --tics 140");
    host.address();
    let guests = [(&left, "Left"), (&right, "Right")].map(|(machine, name)| {
        machine.start(&home, &format!("join --headless --bot --json --name {name}"))
    });
    let reports: Vec<_> =
        guests.into_iter().chain([host]).map(|peer| peer.finish().json()).collect();
    assert_agree(&reports, 140);
    assert_eq!(reports[0]["players"].as_array().unwrap().len(), 3);
}

#[test]
#[ignore = "needs root, for network namespaces"]
fn a_bind_with_no_port_takes_each_protocols_own_and_any_for_a_guest() {
    let (home, machine) = (Home::new(), Machine::new());
    let start =
        |words| machine.start(&home, &format!("{words} --headless --json --bind 127.0.0.1"));
    assert_eq!(start("host --chocolate").address(), "127.0.0.1:2342");
    let host = start("host --tics 10");
    assert_eq!(host.address(), "127.0.0.1:5029");
    let guest = start("join 127.0.0.1");
    assert_agree(&[guest.finish().json(), host.finish().json()], 10);
}

#[test]
#[ignore = "needs root, for network namespaces"]
fn ipv4_and_ipv6_guests_play_in_one_match() {
    let (home, machine) = (Home::new(), Machine::new());
    let host = machine.start(&home, "host --headless --bot --json --players 3 --tics 35");
    host.address();
    let guests = ["::1", "127.0.0.1"].map(|address| {
        machine.start(&home, &format!("join {address} --headless --bot --json --name {address}"))
    });
    assert_agree(
        &Vec::from_iter(guests.into_iter().chain([host]).map(|peer| peer.finish().json())),
        35,
    );
}

#[test]
#[ignore = "needs root, for network namespaces"]
fn a_link_local_address_names_its_interface() {
    let (home, here, there) = (Home::new(), Machine::new(), Machine::new());
    here.connect(&there, 1);
    for (machine, host) in [(&here, 1), (&there, 2)] {
        ip(&format!("-n {} address add fe80::{host}/64 dev cable1 nodad", machine.name));
    }
    let peer = "--headless --bot --json";
    let host =
        here.start(&home, &format!("host {peer} --players 3 --tics 35 --bind fe80::1%cable1"));
    host.address();
    there.start(&home, "join fe80::1%absent --headless").finish().refused(&["interfaces"]);
    let guests =
        ["fe80::1%cable1 --name A", "[fe80::1%cable1]:5029 --bind [fe80::2%cable1]:7 --name B"]
            .map(|words| there.start(&home, &format!("join {words} {peer}")));
    assert_agree(
        &Vec::from_iter(guests.into_iter().chain([host]).map(|it| it.finish().json())),
        35,
    );
}

#[test]
#[ignore = "needs root, for network namespaces"]
fn a_capture_has_the_address_that_the_other_machine_sees() {
    let (home, here, there) = (Home::new(), Machine::new(), Machine::new());
    here.connect(&there, 1);
    let host = here.start(&home, "host --headless --tics 10 --pcap host.pcap");
    host.address();
    there.start(&home, "join 10.1.0.1 --headless").finish().with_status(0);
    host.finish().with_status(0);

    let capture = home.read("host.pcap");
    let routes = std::collections::BTreeSet::from_iter(ip_packets(&capture).map(|it| &it[12..20]));
    assert_eq!(Vec::from_iter(routes), [[10, 1, 0, 1, 10, 1, 0, 2], [10, 1, 0, 2, 10, 1, 0, 1]]);
}
