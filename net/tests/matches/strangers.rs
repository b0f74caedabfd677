//! Datagrams that do not belong.

use crc::{CRC_32_ISO_HDLC, Crc};
use fastrand::Rng;
use ticlock_net::sim::{Record, ToyCommand};
use ticlock_net::*;

use crate::common::*;
use crate::lobby::offer;

/// Every datagram of a match with a latecomer, a desync and a leaver.
fn traffic(seed: u64) -> Vec<Vec<u8>> {
    let mut game = gather(seed, lan(), open_rules(modes()[seed as usize % 4], 150), 3);
    game.start_log();
    game.nodes[1].game.flip_at = Some(Tic(20));
    game.run_for(secs(2));
    arrive(&mut game, 0, false, None);
    game.run_for(secs(1));
    game.nodes[2].peer.leave();
    finish_in_agreement(&mut game);
    let sent = |entry: sim::Entry| {
        if let Record::Sent { bytes, .. } = entry.record { Some(bytes) } else { None }
    };
    game.take_log().into_iter().filter_map(sent).collect()
}

#[test]
fn the_same_seed_gives_the_same_bytes_and_all_can_be_described() {
    assert_eq!(traffic(1), traffic(1));
    assert!(traffic(2).iter().all(|datagram| trace::describe(datagram, Tic(0)).is_some()));
}

#[test]
fn garbage_and_another_matchs_traffic_change_nothing_and_get_no_longer_reply() {
    let mut random = Rng::with_seed(1);
    let mut noise = [traffic(4), traffic(6)].concat();
    for index in 0..noise.len() {
        let mut damaged = noise[index].clone();
        damaged.resize(random.usize(..damaged.len() * 2), random.u8(..));
        damaged.iter_mut().for_each(|byte| *byte ^= random.u8(..) * u8::from(random.u8(..8) == 0));
        trace::describe(&damaged, Tic(0));
        noise.push(damaged);
    }
    let mut quiet = gather(8, lan(), open_rules(SyncMode::Lockstep, 100), 3);
    let mut noisy = gather(8, lan(), open_rules(SyncMode::Lockstep, 100), 3);
    noisy.run_for(secs(1));
    let peer = &mut noisy.nodes[0].peer;
    for datagram in &noise {
        peer.receive(secs(1), ToyMatch::address(1), datagram);
        let replied: usize =
            std::iter::from_fn(|| peer.next_datagram()).map(|reply| reply.bytes.len()).sum();
        assert!(replied <= datagram.len());
    }
    assert!(peer.stats().datagrams_ignored as usize > noise.len() - 10);
    finish_in_agreement(&mut quiet);
    finish_in_agreement(&mut noisy);
    assert_eq!(noisy.nodes[0].game.recording, quiet.nodes[0].game.recording);
}

/// Changes bytes and mends the CRC to match, as a faulty build of a real member might.
fn garble(random: &mut Rng, datagram: &[u8]) -> Vec<u8> {
    let (content, crc) = datagram.split_last_chunk::<4>().unwrap();
    let mut change = vec![0; content.len()];
    (0..2).for_each(|_| change[random.usize(..content.len().min(60))] = random.u8(..));
    let sum = |bytes: &[u8]| Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(bytes);
    let crc = u32::from_le_bytes(*crc) ^ sum(&change) ^ sum(&vec![0; content.len()]);
    content
        .iter()
        .zip(change)
        .map(|(byte, change)| byte ^ change)
        .chain(crc.to_le_bytes())
        .collect()
}

#[test]
fn nonsense_with_a_valid_crc_never_panics_or_spins() {
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let mut game = gather(seed, link(20, 0.0), open_rules(modes()[seed as usize % 4], 200), 3);
        game.start_log();
        game.nodes[1].game.flip_at = Some(Tic(20));
        arrive(&mut game, 0, seed % 3 == 0, None);
        let mut spare_steps = 100_000;
        while game.step(secs(6)) {
            spare_steps -= 1;
            assert!(spare_steps > 0, "seed {seed}");
            for entry in game.take_log() {
                if let Record::Sent { to, bytes, .. } = entry.record
                    && random.usize(..300) < bytes.len().min(60) / 6
                {
                    game.network.send(entry.time, entry.node, to, &garble(random, &bytes));
                }
            }
        }
    }
}

fn host_and_guest() -> (Peer<ToyCommand>, Peer<ToyCommand>) {
    let host = Peer::host(Time::ZERO, Profile::new("host", 1), HostOptions::new(offer(), 2));
    let options = JoinOptions::new(ToyMatch::address(0));
    (host.unwrap(), Peer::join(Time::ZERO, Profile::new("guest", 2), options))
}

fn output(peer: &mut Peer<ToyCommand>) -> Option<Vec<u8>> {
    assert_eq!(peer.next_request(Time::ZERO), None);
    peer.next_datagram().map(|datagram| datagram.bytes)
}

#[test]
fn a_cookie_works_only_from_the_address_that_it_was_sent_to() {
    let (mut host, mut guest) = host_and_guest();
    host.receive(Time::ZERO, ToyMatch::address(1), &output(&mut guest).unwrap());
    guest.receive(Time::ZERO, ToyMatch::address(0), &output(&mut host).unwrap());
    let enter = output(&mut guest).unwrap();
    host.receive(Time::ZERO, ToyMatch::address(2), &enter);
    assert_eq!(output(&mut host), None);
    host.receive(Time::ZERO, ToyMatch::address(1), &enter);
    assert!(output(&mut host).is_some());
}

/// The datagram as a release with another protocol version would send it.
fn from_version(version: u8, mut datagram: Vec<u8>) -> Vec<u8> {
    datagram.truncate(datagram.len() - 4);
    datagram[4] = version;
    let crc = Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&[&[0; 8], &datagram[..]].concat());
    [datagram, crc.to_le_bytes().into()].concat()
}

#[test]
fn another_protocol_version_is_named() {
    let (mut host, mut guest) = host_and_guest();
    host.receive(Time::ZERO, ToyMatch::address(1), &from_version(99, output(&mut guest).unwrap()));
    guest.receive(Time::ZERO, ToyMatch::address(0), &from_version(42, output(&mut host).unwrap()));
    let error = JoinError::OtherVersion { theirs: 42, ours: PROTOCOL_VERSION };
    assert_eq!(guest.next_event(), Some(Event::Ended(Ending::Failed(error))));

    let mut browser = Browser::new(1);
    host.receive(Time::ZERO, ToyMatch::address(1), &from_version(99, browser.query(Time::ZERO)));
    browser.receive(
        Time::ZERO,
        ToyMatch::address(0),
        &from_version(42, output(&mut host).unwrap()),
    );
    assert_eq!(browser.matches(Time::ZERO)[0].listing, Err(42));
}

fn private_lobby() -> ToyMatch {
    let mut game = network(true, 1);
    game.network.conditions = link(20, 0.0);
    game.host(game.profile(), HostOptions::new(offer(), 2), sim::ToyGame::new(1)).unwrap();
    game
}

#[test]
fn a_private_match_shows_no_name_chat_or_command_and_survives_its_own_traffic_played_back() {
    let play = |is_attacked: bool| {
        let mut game = network(true, 1);
        game.start_log();
        let rules = open_rules(SyncMode::Lockstep, 200);
        let mut game = gather_on(game, 1, lan(), rules, 3, |game, _| {
            person(game, &format!("Zebedee {}", game.nodes.len()))
        });
        let (random, mut captured) = (&mut Rng::with_seed(1), Vec::new());
        for _ in 0..50 {
            game.run_for(ms(100));
            game.nodes[1].peer.say("attack at dawn");
            let sent = game.take_log().into_iter().filter_map(|entry| match entry.record {
                Record::Sent { to, bytes, .. } => Some((entry.node, to, bytes)),
                _ => None,
            });
            captured.extend(sent);
            for _ in 0..if is_attacked { 40 } else { 0 } {
                let (from, to, bytes) = random.choice(&captured).unwrap().clone();
                let (now, from) = (game.now(), ToyMatch::address([from, 7][random.usize(..2)]));
                let altered = (bytes.len() > 4).then(|| garble(random, &bytes));
                [bytes]
                    .into_iter()
                    .chain(altered)
                    .for_each(|it| game.nodes[to].peer.receive(now, from, &it));
            }
        }
        finish_in_agreement(&mut game);
        for (_, _, bytes) in &captured {
            let kind = trace::describe(bytes, Tic(0)).unwrap().kind;
            assert!(
                matches!(kind, trace::PacketKind::Other(name) if name != "Chat" && name != "Present")
            );
            assert!(!bytes.windows(6).any(|it| it == b"Zebede" || it == b"attack"));
        }
        let chat = events(&game.nodes[2]).filter(|it| matches!(it, Event::Chat { .. })).count();
        (game.nodes[0].game.recording.clone(), chat)
    };
    assert!(play(true) == play(false));
}

#[test]
fn one_address_gets_five_guesses_and_then_five_a_minute_while_others_still_get_in() {
    let mut game = private_lobby();
    let (guesser, mut guesses) = (std::net::SocketAddr::from(([192, 0, 2, 1], 1)), 0);
    for number in 0..120 {
        let mut profile = Profile::new("Eve", number);
        profile.password = Some(format!("guess {number}"));
        let now = game.now();
        let mut eve =
            Peer::<ToyCommand>::join(now, profile, JoinOptions::new(ToyMatch::address(0)));
        for _ in 0..4 {
            let host = &mut game.nodes[0].peer;
            eve.next_request(now);
            std::iter::from_fn(|| eve.next_datagram())
                .for_each(|it| host.receive(now, guesser, &it.bytes));
            std::iter::from_fn(|| host.next_datagram())
                .for_each(|it| eve.receive(now, ToyMatch::address(0), &it.bytes));
        }
        let is_told =
            eve.next_event() == Some(Event::Ended(Ending::Failed(JoinError::WrongPassword)));
        guesses += u32::from(is_told);
        game.run_for(ms(500));
    }
    assert_eq!(guesses, 9);
    arrive(&mut game, 0, false, None);
    finish_in_agreement(&mut game);
}

#[test]
fn strangers_cannot_fill_a_private_lobby() {
    let mut game = private_lobby();
    for number in 0..1000_u32 {
        let address =
            std::net::SocketAddr::from((std::net::Ipv4Addr::from_bits(0xc612_0000 + number), 1));
        let mut stranger = Peer::<ToyCommand>::join(
            Time::ZERO,
            Profile::new("", number.into()),
            JoinOptions::new(ToyMatch::address(0)),
        );
        let (host, question) = (&mut game.nodes[0].peer, output(&mut stranger).unwrap());
        host.receive(Time::ZERO, address, &question);
        let answer = host.next_datagram().unwrap().bytes;
        stranger.receive(Time::ZERO, ToyMatch::address(0), &answer);
        assert!(answer.len() <= question.len());
        assert_eq!(
            stranger.next_event(),
            Some(Event::Ended(Ending::Failed(JoinError::PasswordNeeded)))
        );
    }
    arrive(&mut game, 0, false, None);
    finish_in_agreement(&mut game);
}
