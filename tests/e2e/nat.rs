//! Private matches between homes, through each kind of NAT.

#![cfg(target_os = "linux")]

use std::io::Write;

use ticlock_net::trace::{PacketKind, describe};
use ticlock_net::{Invitation, Tic};
use ticlock_sim::{TicCommand, TicCommands};

use crate::internet::*;
use crate::lan::ip_packets;
use crate::support::*;

const PLAYER: &str = "--bot --record run.tlm";
const GAME: &str = "--invite --players 3 --no-monsters";

fn join(computer: &Computer, link: &Invitation, name: &str) -> Running {
    computer.start(&format!("join {link} --name {name} {PLAYER}"))
}

/// Waits until the recording has a second's worth of tics from `first` on in which `players` all do
/// something, as none does who is away. Gives the tics up to there.
#[track_caller]
fn wait_for_play(at: &Computer, peer: &Running, first: usize, players: usize) -> Vec<TicCommands> {
    let is_active = |command: &&TicCommand| **command != TicCommand::default();
    let played = eventually(|| {
        let mut tics = Vec::from_iter(at.home.recording("run.tlm")?.script.iter());
        let is_full =
            |&tic: &usize| tics[tic].iter().flatten().filter(is_active).count() == players;
        let last = (first..tics.len()).filter(is_full).nth(35)?;
        tics.truncate(last);
        Some(tics)
    });
    played.unwrap_or_else(|| panic!("{players} never played together:\n{}", peer.news()))
}

/// The leader and two guests start, a third comes late, the leader leaves, and the rest play on.
fn play_an_evening(leader: Running, link: &Invitation, guests: [Computer; 3]) {
    let (bob, cy) = (join(&guests[0], link, "Bob"), join(&guests[1], link, "Cy"));
    wait_for_play(&guests[0], &bob, 0, 3);
    let peers = [bob, cy, join(&guests[2], link, "Di")];
    wait_for_play(&guests[2], &peers[2], 0, 4);
    leader.interrupt();
    leader.finish().with_status(0);

    peers[0].wait_for("Ada left");
    let goodbye = guests[0].home.recording("run.tlm").unwrap().script.len() as usize;
    // Somebody who was cut off would still seem to play for a moment.
    let histories = [0, 1, 2].map(|at| wait_for_play(&guests[at], &peers[at], goodbye + 105, 3));
    assert!(histories.iter().all(|history| *history == histories[0]), "they played apart");
    peers.iter().for_each(Running::interrupt);
    for peer in peers {
        assert_eq!(peer.finish().json()["desyncs"], 0);
    }
}

#[test]
#[ignore = "needs root, nftables and miniupnpd-nftables"]
fn four_homes_behind_plain_nats_play_on_without_their_host() {
    let internet = Internet::far_and_lossy();
    let homes = [(); 4].map(|()| internet.home(Ports::Kept));
    let _daemon = homes[0].start_miniupnpd(None);
    let [ada, guests @ ..] = homes.each_ref().map(Router::computer);
    let host = ada.start(&format!("host {GAME} --name Ada {PLAYER}"));
    let link = link_of(&host);
    play_an_evening(host, &link, guests);
}

#[test]
#[ignore = "needs root and nftables"]
fn homes_behind_port_randomising_nats_are_relayed_by_a_server() {
    let internet = Internet::far_and_lossy();
    let public = internet.public();
    let server = public.start(&format!("serve {GAME}"));
    server.wait_for("This machine is public, at 11.0.1.2:5029.");
    let homes = [(); 4].map(|()| internet.home(Ports::Random));
    let [ada, guests @ ..] = homes.each_ref().map(Router::computer);
    let leader = join(&ada, &link_of(&server), "Ada");
    server.wait_for("here: Ada");
    play_an_evening(leader, &link_of(&server), guests);
}

#[test]
#[ignore = "needs root and nftables"]
fn homes_behind_double_nats_play_on_without_their_host() {
    let internet = Internet::far_and_lossy();
    let (ada, homes) = (internet.public(), [(); 3].map(|()| internet.home_behind_carrier()));
    let host = ada.start(&format!("host {GAME} --name Ada {PLAYER}"));
    let link = link_of(&host);
    play_an_evening(host, &link, homes.each_ref().map(|(home, _)| home.computer()));
}

/// Neither router passes a packet from its LAN to its own outer address back in.
#[test]
#[ignore = "needs root and nftables"]
fn two_homes_of_two_players_each_play_on_without_their_host() {
    let internet = Internet::far_and_lossy();
    let [first, second] = [(); 2].map(|()| internet.home(Ports::Kept));
    let ada = first.computer();
    first.forward_by_hand(6666, &ada);
    let host =
        ada.start(&format!("host {GAME} --public-address 11.0.1.2:6666 --name Ada {PLAYER}"));
    host.wait_for("Forward UDP port 6666 to 192.168.1.2:5029.");
    let link = link_of(&host);
    play_an_evening(host, &link, [&first, &second, &second].map(Router::computer));
}

/// What a capture of a short evening gives away: which of its secrets, and whether tic commands.
fn overheard(host_flags: &str, way_in: fn(&Running) -> String) -> (Vec<&'static str>, bool) {
    const SECRETS: [&str; 5] = ["Adelheid", "Bartholomew", "rendezvous", "sesame", "Bot 1"];
    let internet = Internet::new();
    let (ada, bob) = (internet.public(), internet.public());
    let words = format!("host --headless --name Adelheid --pcap all.pcap {host_flags}");
    let mut command = ada.machine.command(&ada.home, BINARY, &words);
    let (reader, mut keyboard) = std::io::pipe().unwrap();
    command.stdin(reader);
    let host = ada.home.launch(command);
    let guest = bob.start(&format!("join {} --name Bartholomew {PLAYER}", way_in(&host)));
    wait_for_tics(&bob.home, "run.tlm", 35);
    keyboard.write_all(b"say rendezvous at dawn\nbot add\n").unwrap();
    guest.wait_for("rendezvous at dawn");
    guest.wait_for("Bot 1 joined");
    host.interrupt();
    host.finish().with_status(0);

    let capture = ada.home.read("all.pcap");
    let holds = |text: &&str| capture.windows(text.len()).any(|bytes| bytes == text.as_bytes());
    let has_commands = ip_packets(&capture).any(|packet| {
        describe(&packet[28..], Tic(0))
            .is_some_and(|it| matches!(it.kind, PacketKind::Lockstep { .. }))
    });
    (SECRETS.into_iter().filter(holds).collect(), has_commands)
}

#[test]
#[ignore = "needs root, for network namespaces"]
fn a_capture_of_a_private_match_holds_no_name_chat_or_command() {
    let open = overheard("", |host| host.address().replace("[::]", "11.0.1.2"));
    assert_eq!(open, (vec!["Adelheid", "Bartholomew", "rendezvous", "Bot 1"], true));
    assert_eq!(overheard("--invite", |host| link_of(host).to_string()), (vec![], false));
    let by_password =
        |host: &Running| host.address().replace("[::]", "11.0.1.2") + " --password sesame";
    assert_eq!(overheard("--password sesame", by_password), (vec![], false));
}
