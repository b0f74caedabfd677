//! Chat, discovery, file transfer and addresses.

use std::collections::VecDeque;
use std::net::SocketAddr;

use ticlock_net::sim::{ToyCommand, ToyGame};
use ticlock_net::*;

use crate::common::*;
use crate::lobby::{connect, failure, hosted, offer};

#[test]
fn chat_reaches_players_and_spectators_once_and_in_order() {
    let mut link = link(100, 0.25);
    (link.duplication, link.reordering, link.held_for) = (0.2, 0.2, ms(300));
    let mut game = gather(1, link, rules(SyncMode::Lockstep, 700), 3);
    arrive(&mut game, 2, true, None);
    game.run_for(secs(5));
    ["one", "two\x07", "three"].iter().for_each(|line| game.nodes[1].peer.say(line));
    finish_in_agreement(&mut game);
    for node in &game.nodes {
        let line = |event: &Event| match event {
            Event::Chat { name, text, .. } => Some(format!("{name}: {text}")),
            _ => None,
        };
        assert_eq!(
            events(node).filter_map(line).collect::<Vec<_>>(),
            ["peer 2: one", "peer 2: two", "peer 2: three"]
        );
    }
}

pub fn browse(game: &mut ToyMatch) -> Vec<Found> {
    let mut browser = Browser::new(9);
    let (now, query) = (game.now(), browser.query(game.now()));
    for (index, node) in game.nodes.iter_mut().enumerate().filter(|(_, node)| !node.crashed) {
        node.peer.receive(now, ToyMatch::address(99), &query);
        let answer = node.peer.next_datagram().expect("an answer");
        assert!(answer.bytes.len() <= query.len());
        browser.receive(now + ms(9 - index as u64), ToyMatch::address(index), &answer.bytes);
    }
    assert_eq!(browser.matches(now + secs(4)), []);
    browser.matches(now + ms(10))
}

#[test]
fn the_longest_listing_is_shorter_than_a_query() {
    let mut offer = offer();
    offer.summary = "é".repeat(500);
    (offer.map, offer.mode) = ("m".repeat(500), "a mode".to_owned());
    offer.files = vec![FileInfo::of(&"n".repeat(300), FileRole::AddOn, b""); Offer::MAX_FILES];
    let mut game = hosted(HostOptions::new(offer, 4), Some("secret"));
    let listing = browse(&mut game).remove(0).listing.unwrap();
    assert_eq!(
        (listing.players, listing.seats, listing.locked, listing.started),
        (1, 4, true, false)
    );
    assert_eq!((listing.summary, listing.files.len()), ("é".repeat(50), 8));
    assert_eq!((listing.map, &*listing.mode), ("m".repeat(24), "a mode"));
}

#[test]
fn a_running_match_is_listed_once_under_its_nearest_player() {
    let mut game = gather(1, lan(), open_rules(SyncMode::Lockstep, 700), 3);
    game.run_for(secs(1));
    let [found] = &browse(&mut game)[..] else { panic!("not one match") };
    assert_eq!((found.address, found.ping), (ToyMatch::address(2), ms(7)));
    let listing = found.listing.as_ref().unwrap();
    assert_eq!((listing.players, listing.seats, listing.started), (3, 8, true));
}

/// A host offering these files and sharing what it may, and a guest that has learnt the offer.
fn offering(files: &[(FileRole, &[u8])]) -> (ToyMatch, Vec<bool>) {
    let mut offer = offer();
    offer.files =
        files.iter().map(|&(role, content)| FileInfo::of("some.wad", role, content)).collect();
    let mut game = hosted(HostOptions::new(offer, 2), None);
    let shared =
        files.iter().map(|&(_, content)| game.nodes[0].peer.share_file(content.into())).collect();
    connect(&mut game, |_| {});
    game.nodes[1].has_every_file = false;
    game.run_for(secs(3));
    (game, shared)
}

#[test]
fn missing_add_ons_are_fetched_over_a_lossy_link_with_progress() {
    let large: Vec<u8> = (0..300_000_u32).map(|index| (index % 251) as u8).collect();
    let (mut game, shared) = offering(&[(FileRole::AddOn, &large), (FileRole::Patch, b"")]);
    assert_eq!(shared, [true, true]);
    (0..2).for_each(|file| game.nodes[1].peer.fetch_file(file));
    game.run_for(secs(5));
    let fetched = |event: &Event| matches!(event, Event::FileFetched { .. });
    let expected = [
        Event::FileFetched { file: 0, content: large },
        Event::FileFetched { file: 1, content: vec![] },
    ];
    assert!(events(&game.nodes[1]).filter(|event| fetched(event)).eq(&expected));
    assert!(
        events(&game.nodes[1])
            .any(|event| matches!(event, Event::FileProgress { total: 300_000, .. }))
    );
}

#[test]
fn the_base_game_is_never_shared_even_when_also_listed_as_an_add_on() {
    for file in 0..2 {
        let (mut game, shared) = offering(&[(FileRole::Base, b"iwad"), (FileRole::AddOn, b"iwad")]);
        assert_eq!(shared, [false, false]);
        game.nodes[1].peer.fetch_file(file);
        assert!(matches!(failure(&mut game, 1), JoinError::NotShared(_)));
    }
}

#[test]
fn a_file_over_the_cap_is_not_fetched() {
    let mut file = FileInfo::of("huge.wad", FileRole::AddOn, b"");
    file.size = FileInfo::MAX_FETCH_BYTES + 1;
    assert!(!file.may_be_fetched());
}

/// Two machines, each with a loopback interface, running peers that are bound to 0.0.0.0.
#[test]
fn peers_that_joined_through_loopback_are_reached_directly_from_the_lan() {
    let homes: [SocketAddr; 3] =
        ["192.0.2.1:5029", "192.0.2.1:4000", "192.0.2.2:4000"].map(|a| a.parse().unwrap());
    let options = HostOptions::new(Offer::new(rules(SyncMode::Lockstep, 70), vec![], vec![]), 3);
    let join = |seed, host: &str| {
        Peer::join(Time::ZERO, Profile::new("guest", seed), JoinOptions::new(host.parse().unwrap()))
    };
    let host = Peer::<ToyCommand>::host(Time::ZERO, Profile::new("host", 1), options).unwrap();
    let mut peers = [host, join(2, "127.0.0.1:5029"), join(3, "192.0.2.1:5029")]
        .map(|peer| (peer, ToyGame::new(1)));
    let mut wire = VecDeque::new();
    for now in (0..3000).map(ms) {
        for (home, (peer, game)) in homes.iter().zip(&mut peers) {
            peer.drive(now, game);
            if let Some(Event::Offered(_)) = peer.next_event() {
                peer.answer(&[]);
            }
            assert!(peer.players().iter().all(|player| player.relay.is_none()));
            wire.extend(
                std::iter::from_fn(|| peer.next_datagram()).map(|datagram| (*home, datagram)),
            );
        }
        for (mut from, Datagram { mut to, bytes }) in wire.drain(..) {
            if to.ip().is_loopback() {
                let machine = from.ip();
                from.set_ip(to.ip());
                to.set_ip(machine);
            }
            let target = homes.iter().position(|home| *home == to).expect("an address that exists");
            peers[target].0.receive(now, from, &bytes);
        }
    }
    assert!(
        peers
            .iter()
            .all(|(_, game)| game.state() == peers[0].1.state() && game.state().0 == Tic(70))
    );
}
