//! Getting reachable: against miniupnpd and coturn, and with routers that are no help.

#![cfg(target_os = "linux")]

use crate::desktop::Desktop;
use crate::internet::*;
use crate::support::*;

const HOST: &str = "host --invite --players 8 --name Ada";

/// Two housemates host, the router restarts, and each way of ending gives a port back.
fn check_mapping(protocol: &str) {
    let internet = Internet::new();
    let (router, friend) = (internet.home(Ports::Random), internet.public());
    let [ada, bob] = [(); 2].map(|()| router.computer());
    let mut daemon = router.start_miniupnpd(Some(protocol));
    let opened = format!("The router opened a port by {protocol}.");
    let host = ada.start(HOST);
    host.wait_for(&opened);
    let link = eventually(|| host.news().split(&opened).nth(1)?.parse().ok()).unwrap();
    assert_leads_to(&link, "11.0.1.2:5029");

    let housemate = bob.start(HOST);
    housemate.wait_for(&opened);
    assert!(!housemate.wait_for("It forwards").contains("11.0.1.2:5029"));
    assert!(router.maps_to(&ada) && router.maps_to(&bob));
    housemate.terminate();
    let stale = link_of(&housemate);
    housemate.finish();
    assert!(router.maps_to(&ada) && !router.maps_to(&bob));

    daemon.kill();
    let _daemon = router.start_miniupnpd(Some(protocol));
    let failing = bob.start(&format!("join {stale} --invite"));
    failing.wait_for(&opened);
    failing.finish().refused(&["no answer from"]);
    assert!(!router.maps_to(&bob));

    eventually(|| router.maps_to(&ada).then_some(())).expect("the port was never renewed");
    let _guest = friend.start(&format!("join {link} --name Cy"));
    host.wait_for("here: Ada, Cy");
    host.interrupt();
    host.finish();
    assert!(!router.maps_to(&ada));
}

/// They run at once, as each mostly waits for its renewal.
#[test]
#[ignore = "needs root, nftables and miniupnpd-nftables"]
fn a_port_is_mapped_renewed_and_given_back_by_each_protocol() {
    std::thread::scope(|scope| {
        for protocol in ["PCP", "NAT-PMP", "UPnP"] {
            let thread = std::thread::Builder::new().name(protocol.into());
            thread.spawn_scoped(scope, move || check_mapping(protocol)).unwrap();
        }
    });
}

#[test]
#[ignore = "needs root, nftables and miniupnpd-nftables"]
fn a_guests_own_link_lets_a_friend_in_once_the_host_has_gone() {
    let internet = Internet::new();
    let (ada, homes) =
        (internet.public(), [Ports::Kept, Ports::Random].map(|it| internet.home(it)));
    let _daemon = homes[0].start_miniupnpd(None);
    let [bob, cy] = homes.each_ref().map(Router::computer);
    let host = ada.start("host --invite --name Ada");
    let guest = bob.start(&format!("join {} --invite --name Bob", link_of(&host)));
    guest.wait_for("Started");
    host.interrupt();
    guest.wait_for("Ada left");

    let _late = cy.start(&format!("{} --name Cy", link_of(&guest)));
    guest.wait_for("Cy joined");
}

#[test]
#[ignore = "needs root, nftables and coturn"]
fn stun_puts_a_port_forwarded_by_hand_in_the_link_and_follows_a_new_address() {
    let internet = Internet::new();
    let (router, server, friend) =
        (internet.home(Ports::Random), internet.public(), internet.public());
    let flags = "-n --stun-only --no-cli --no-tls --no-dtls --no-tcp -L 11.0.2.2 -l stdout";
    let _coturn = server.launch(&format!("turnserver {flags} --pidfile pid --userdb db"));
    eventually(|| server.run("ss -uln").contains(":3478").then_some(())).unwrap();
    let ada = router.computer();
    router.forward_by_hand(5029, &ada);
    let host = ada.start(&format!("{HOST} --stun stun:11.0.2.2"));
    host.wait_for("The STUN server sees this machine at 11.0.1.2:");
    host.wait_for("Forward UDP port 5029 to 192.168.1.2.");

    host.skip_news();
    router.outer.run("ip address flush dev wan");
    router.outer.run("ip address add 11.0.1.99/24 dev wan");
    router.outer.run("ip route replace default via 11.0.1.1");
    host.wait_for("The STUN server sees this machine at 11.0.1.99:");
    let link = eventually(|| host.news().split("at 11.0.1.99:").nth(1)?.parse().ok()).unwrap();
    assert_leads_to(&link, "11.0.1.99:5029");
    let _guest = friend.start(&format!("join {link} --name Cy"));
    host.wait_for("here: Ada, Cy");
}

#[test]
#[ignore = "needs root, nftables and miniupnpd-nftables"]
fn a_host_behind_carrier_nat_is_told_the_way_round_and_can_be_reached_by_ipv6() {
    let internet = Internet::new();
    let ((router, _carrier), friend) = (internet.home_behind_carrier(), internet.public());
    let _daemon = router.start_miniupnpd(None);
    let ada = router.computer();
    ada.machine.connect(&friend.machine, 9);
    for (computer, host) in [(&ada, 1), (&friend, 2)] {
        computer.run("ip -4 address flush dev cable9");
        computer.run(&format!("ip address add 2001:db8:9::{host}/64 dev cable9 nodad"));
        computer.run("ip -6 route add default dev cable9");
    }
    let host = ada.start(HOST);
    host.wait_for("This network is behind carrier NAT.");
    host.wait_for("The router's outer address, 100.64.0.2, is not public.");
    host.wait_for("ticlock serve --invite");
    assert_leads_to(&link_of(&host), "[2001:db8:9::1]:5029");
    let _guest = friend.start(&format!("join {} --name Cy", link_of(&host)));
    host.wait_for("here: Ada, Cy");
}

#[test]
#[ignore = "needs root and nftables"]
fn a_router_that_lies_and_stalls_and_a_silent_stun_server_end_in_advice() {
    let internet = Internet::new();
    let (router, friend) = (internet.home(Ports::Kept), internet.public());
    let _liar =
        router.outer.script(include_str!("../lan/bad_router.py"), "192.168.1.1", "listening");
    let [ada, bob] = [(); 2].map(|()| router.computer());
    let stranger = friend.start("join 11.0.1.2");
    let host = ada.start("host --invite --stun 11.0.2.2 --public-address 11.0.1.2:x");
    host.wait_for("The router answered PCP, but opened no port.");
    host.wait_for("Forward UDP port 5029 to 192.168.1.2.");
    host.wait_for("add --public-address ADDR, or --stun SERVER");
    host.wait_for("The STUN server at 11.0.2.2:3478 does not answer.");
    host.wait_for("The address that you gave is left out");
    let link = link_of(&host);
    assert_eq!(link.addresses(), ["192.168.1.2:5029".parse().unwrap()]);

    bob.start(&format!("join {link}")).wait_for("Started");
    stranger.finish().refused(&["no answer from 11.0.1.2:5029", "forward", "--invite"]);
}

#[test]
#[ignore = "needs root and nftables"]
fn no_router_is_looked_for_without_invite_and_no_server_without_stun() {
    let internet = Internet::new();
    let router = internet.home(Ports::Kept);
    let [ada, bob] = [(); 2].map(|()| router.computer());
    let watch = |computer: &Computer, packets: &str| {
        let chain = "chain out { type filter hook output priority 0; ip protocol { tcp, udp }";
        computer
            .home
            .write("rules", format!("table ip watch {{ {chain} {packets} counter; }}; }}"));
        computer.run("nft -f rules");
    };
    let has_sent = |it: &Computer| !it.run("nft list table ip watch").contains("packets 0 ");
    watch(&ada, "ip daddr != { 192.168.1.0/24, 239.255.255.250, 127.0.0.1 }");
    watch(&bob, "ip daddr != { 192.168.1.2, 192.168.1.3, 127.0.0.1 }");

    let host = ada.start("host --invite --tics 70");
    host.wait_for("No router answered UPnP, NAT-PMP or PCP.");
    let guest = bob.start(&format!("join {}", link_of(&host)));
    assert_agree(&[guest.finish().json(), host.finish().json()], 70);
    assert_eq!([has_sent(&ada), has_sent(&bob)], [false; 2]);
}

#[test]
#[ignore = "needs root, Xvfb, xdotool and xclip"]
fn a_link_is_pasted_from_the_clipboard_and_copied_to_it() {
    let internet = Internet::new();
    let (ada, bob) = (internet.public(), internet.public());
    let host = ada.start(HOST);
    let link = link_of(&host).to_string();
    let desktop = Desktop::new(&bob.home);
    let in_bobs_session = |words: &str| {
        let mut command = bob.machine.command(&bob.home, "", words);
        command.env("DISPLAY", desktop.display());
        bob.home.launch(command)
    };
    let clipboard = || in_bobs_session("xclip -selection clipboard -o").finish().out;
    bob.home.write("chat", format!("come and play: <{link}>\n"));
    let _chat = in_bobs_session("xclip -selection clipboard -quiet chat");
    eventually(|| clipboard().starts_with("come").then_some(())).unwrap();

    let window = in_bobs_session(&format!("{BINARY} play --size 640x480 --no-sound"));
    desktop.xdotool("search --sync --onlyvisible --name ticlock windowfocus --sync");
    desktop.tap("Escape m Return ctrl+v");
    window.wait_for("2 of 8 here");
    // The lobby's first item for a guest is the invitation, and that page's is to copy it.
    let copied = eventually(|| {
        desktop.tap("i Return");
        Some(clipboard()).filter(|text| !text.starts_with("come"))
    });
    assert_eq!(copied, Some(link));
}
