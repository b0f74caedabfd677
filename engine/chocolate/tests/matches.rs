//! Whole games over a seeded network that loses and damages datagrams.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use ticlock_chocolate::wire::{Packet, Sender, Turning};
use ticlock_chocolate::{Ending, Event, Identity, Options, Peer};
use ticlock_netplay::{BotPilot, MatchSetup, NetGame};
use ticlock_sim::{Content, GameVersion, Mode, Patches, Settings};
use ticlock_wad_tools::{MapName, WadStack, builtin};

const KEEP_ALIVE: &[u8] = &[0x00, 0x03];

struct Played {
    events: Vec<Vec<Event>>,
    checksums: Vec<u32>,
    datagrams: Vec<Vec<u8>>,
}

fn deathmatch() -> (Arc<Content>, Options) {
    let content = Content::new(WadStack::new(builtin::iwad(), []), Patches::default()).unwrap();
    let mut game = Settings::new(GameVersion::Doom19, MapName::Numbered(1));
    game.mode = Mode::Deathmatch;
    let options = Options::new("Ada", Identity::of(&content, false).unwrap(), game);
    (content, options)
}

fn address(index: usize) -> SocketAddr {
    SocketAddr::from(([10, 0, 0, 1], index as u16 + 1))
}

/// A host, a guest who speaks, and a spectator. `link` says whether a peer's datagram arrives.
fn play(ticdup: u8, mut link: impl FnMut(usize, &mut Vec<u8>) -> bool) -> Played {
    let (content, mut options) = deathmatch();
    (options.tic_limit, options.ticdup) = (Some(600), ticdup);
    let mut peers = vec![Peer::host(Duration::ZERO, options.clone()).unwrap()];
    for spectate in [false, true] {
        options.spectate = spectate;
        peers.push(Peer::join(Duration::ZERO, address(0), options.clone()).unwrap());
    }
    let (mut games, mut events, mut datagrams) =
        ([None, None, None], vec![Vec::new(); 3], Vec::new());
    for now in (0..12_000).map(|step| Duration::from_millis(step * 10)) {
        if now == Duration::from_secs(4) {
            peers[0].start();
        }
        for index in 0..peers.len() {
            peers[index].drive(now, games[index].as_mut());
            while let Some(event) = peers[index].next_event() {
                if let Event::Started { settings, .. } = event {
                    let pilot = Box::new(BotPilot::new(index as u64));
                    games[index] =
                        NetGame::new(content.clone(), &MatchSetup::new(settings), pilot).ok();
                    if index == 1 {
                        peers[index].say("Good luck");
                    }
                }
                events[index].push(event);
            }
            while let Some(mut datagram) = peers[index].next_datagram() {
                datagrams.push(datagram.bytes.clone());
                if link(index, &mut datagram.bytes) {
                    let to = usize::from(datagram.to.port() - 1);
                    peers[to].receive(now, address(index), &datagram.bytes);
                }
            }
        }
    }
    Played { events, datagrams, checksums: peers.iter().map(|it| it.stats().checksum).collect() }
}

fn damage(bytes: &mut Vec<u8>, dice: &mut fastrand::Rng) {
    let at = dice.usize(..bytes.len());
    match dice.u8(..4) {
        0 => bytes.truncate(at),
        1 => bytes.insert(at, dice.u8(..)),
        _ => bytes[at] = dice.u8(..),
    }
}

#[test]
fn all_run_the_same_game_and_hear_the_chat_when_a_fifth_of_datagrams_are_lost() {
    for ticdup in [1, 3] {
        let mut dice = fastrand::Rng::with_seed(ticdup.into());
        let Played { events, checksums, .. } = play(ticdup, |_, _| dice.u8(..5) > 0);
        assert_eq!(checksums, [checksums[0]; 3]);
        for events in events {
            assert_eq!(events.last(), Some(&Event::Ended(Ending::Finished)));
            let is_greeting =
                |it: &&Event| matches!(it, Event::Chat { text, .. } if text == "Good luck");
            assert_eq!(events.iter().filter(is_greeting).count(), 1);
        }
    }
}

#[test]
fn a_client_that_answers_and_does_not_play_is_dropped_and_the_others_finish() {
    let is_about_tics = |bytes: &[u8]| matches!(bytes, [0x00, 0x06 | 0x07, ..]);
    for (stuck, after_datagrams) in [(1, 0), (1, 100), (2, 0), (2, 20)] {
        let mut sent = 0;
        let Played { events, checksums, .. } = play(1, |from, bytes| {
            if from == stuck && is_about_tics(bytes) {
                sent += 1;
                if sent > after_datagrams {
                    *bytes = KEEP_ALIVE.to_vec();
                }
            }
            true
        });
        let is_drop = |it: &&Event| matches!(it, Event::Notice(text) if text.contains("dropped"));
        assert_eq!(events[0].iter().filter(is_drop).count(), 1);
        for other in (0..3).filter(|&peer| peer != stuck) {
            assert_eq!(events[other].last(), Some(&Event::Ended(Ending::Finished)));
            assert_eq!(checksums[other], checksums[0]);
        }
    }
}

#[test]
fn another_program_is_not_launched_until_it_has_sent_a_keep_alive() {
    const WELCOME_ACK: &[u8] = &[0x00, 0x0a, 1];
    const LAUNCH: &[u8] = &[0x80, 0x0f];
    const PROGRAM_NAME_AT: usize = 6;
    let (_, mut options) = deathmatch();
    options.start_at = Some(2);
    let mut guest = Peer::join(Duration::ZERO, address(0), options.clone()).unwrap();
    guest.drive(Duration::ZERO, None);
    let mut hello = guest.next_datagram().unwrap().bytes;
    hello[PROGRAM_NAME_AT] = b'X';

    let mut host = Peer::host(Duration::ZERO, options).unwrap();
    let launches = [(0, &hello[..]), (1, WELCOME_ACK), (9, WELCOME_ACK), (10, KEEP_ALIVE)].map(
        |(second, datagram)| {
            host.receive(Duration::from_secs(second), address(1), datagram);
            host.drive(Duration::from_secs(second), None);
            let answers = std::iter::from_fn(|| host.next_datagram());
            answers.filter(|answer| answer.bytes.starts_with(LAUNCH)).count()
        },
    );
    assert_eq!(launches, [0, 0, 0, 1]);
}

#[test]
fn a_host_that_asks_to_spectate_plays_and_can_close_its_game_on_a_spectator() {
    let (_, mut options) = deathmatch();
    options.spectate = true;
    let mut peers = [
        Peer::host(Duration::ZERO, options.clone()).unwrap(),
        Peer::join(Duration::ZERO, address(0), options).unwrap(),
    ];
    for step in 0..100 {
        let now = Duration::from_millis(step * 100);
        match step {
            10 => peers[0].start(),
            20 => peers[0].leave(),
            _ => {}
        }
        for (from, to) in [(0, 1), (1, 0)] {
            peers[from].drive(now, None);
            while let Some(datagram) = peers[from].next_datagram() {
                peers[to].receive(now, address(from), &datagram.bytes);
            }
        }
    }
    assert_eq!(peers.each_ref().map(|peer| peer.seat().is_some()), [true, false]);
    assert_eq!(peers.each_ref().map(Peer::wake_at), [None, None]);
}

#[test]
fn damaged_datagrams_cause_no_panic_and_the_consistency_byte_exposes_them() {
    let mut endings = Vec::new();
    for seed in 0..4 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let played = play(1, |_, bytes| {
            if dice.u8(..10) == 0 {
                damage(bytes, &mut dice);
            }
            true
        });
        assert!(matches!(played.events[0].last(), Some(Event::Ended(_))), "seed {seed}");
        endings.extend(played.events.into_iter().filter_map(|mut events| events.pop()));
    }
    assert!(endings.iter().any(|last| matches!(last, Event::Ended(Ending::Desync { .. }))));
}

#[test]
fn a_mutated_datagram_is_refused_or_survives_being_written_again() {
    let (mut dice, mut parsed) = (fastrand::Rng::with_seed(1), 0);
    for mut bytes in play(1, |_, _| true).datagrams.into_iter().cycle().take(50_000) {
        damage(&mut bytes, &mut dice);
        let sender = if dice.bool() { Sender::Client } else { Sender::Server };
        let turning = if dice.bool() { Turning::Fine } else { Turning::Coarse };
        let rewrite = |bytes: &[u8]| Some(Packet::parse(bytes, sender, turning)?.to_bytes(turning));
        if let Some(written) = rewrite(&bytes) {
            assert_eq!(rewrite(&written), Some(written));
            parsed += 1;
        }
    }
    assert!(parsed > 5_000, "{parsed}");
}
