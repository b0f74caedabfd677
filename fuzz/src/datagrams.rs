//! Every kind of datagram, damaged in the middle of a match that is played in memory.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use crc::{CRC_32_ISO_HDLC, Crc};
use ticlock_net::sim::{ToyCommand, ToyGame};
use ticlock_net::*;

use crate::{Target, join, parts};

const STEP: Duration = Duration::from_millis(28);
const STEPS: u32 = 130;
const PEERS: usize = 5;
const SHARED_FILE: [u8; 1500] = [7; 1500];

/// One datagram without its CRC, or what a frame or a transfer holds.
pub const MESSAGE: Target = Target {
    name: "message",
    seeds: || {
        let mut seeds = (0..3)
            .flat_map(|pacing| {
                let mut memory_match = MemoryMatch::new(pacing);
                (0..STEPS).flat_map(move |step| memory_match.step(step, &[]))
            })
            .collect::<Vec<_>>();
        let kind = |datagram: &Vec<u8>| match trace::describe(datagram, Tic(0)).map(|it| it.kind) {
            Some(trace::PacketKind::Other(name)) => name,
            Some(trace::PacketKind::Classic { .. }) => "Classic",
            _ => "Lockstep",
        };
        seeds.sort_by_key(|datagram| (kind(datagram), datagram.len()));
        seeds.dedup_by_key(|datagram| kind(datagram));
        seeds.iter_mut().for_each(|datagram| datagram.truncate(datagram.len() - size_of::<u32>()));
        seeds.into_iter().chain(crate::private::frames()).collect()
    },
    run: |bytes| decode_any(bytes).then_some(()),
};

/// The first part picks the pacing, and each other is an `Edit`. The match has a browser, a
/// fetched file, chat, a desync, a latecomer, a spectator and a leaver.
pub const PLAY_MATCH: Target = Target {
    name: "play_match",
    seeds: || {
        let seed = |pacing| {
            let edits = (0..12).map(|index| vec![index * 10, index, 0, 0]);
            join(std::iter::once(vec![pacing]).chain(edits))
        };
        (0..3).map(seed).collect()
    },
    run: |bytes| {
        let mut parts = parts(bytes);
        let mut memory_match = MemoryMatch::new(*parts.next()?.first()?);
        let edits = Vec::from_iter(parts.filter_map(Edit::parse));
        (0..STEPS).for_each(|step| _ = memory_match.step(step, &edits));
        (memory_match.seen == Seen::ALL).then_some(())
    },
};

/// A change to one of the datagrams that are sent in one step.
pub struct Edit<'a> {
    pub step: u32,
    pub datagram: usize,
    at: usize,
    removed: usize,
    inserted: &'a [u8],
}

impl<'a> Edit<'a> {
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (&[step, datagram, at, removed], inserted) = bytes.split_first_chunk()?;
        let [datagram, at, removed] = [datagram, at, removed].map(usize::from);
        Some(Self { step: u32::from(step) % STEPS, datagram, at, removed, inserted })
    }

    /// The result has a valid CRC, as if a faulty build of a real member had sent it.
    pub fn apply(&self, datagram: &mut Vec<u8>) {
        let crc = datagram.split_off(datagram.len() - size_of::<u32>());
        let keyed = register_before(datagram, u32::from_le_bytes(crc.try_into().unwrap()));
        let at = self.at % (datagram.len() + 1);
        datagram.splice(at..datagram.len().min(at + self.removed), self.inserted.iter().copied());
        let algorithm = const { &Crc::<u32>::new(&CRC_32_ISO_HDLC) };
        let mut digest = algorithm.digest_with_initial(keyed.reverse_bits());
        digest.update(datagram);
        datagram.extend(digest.finalize().to_le_bytes());
    }
}

/// Runs a CRC backwards over `content`, to where it stood once it had taken in the secret keys.
fn register_before(content: &[u8], crc: u32) -> u32 {
    const POLYNOMIAL: u32 = CRC_32_ISO_HDLC.poly.reverse_bits();
    let undo_bit = |register: u32, _| match register >> 31 {
        0 => register << 1,
        _ => (register ^ POLYNOMIAL) << 1 | 1,
    };
    content.iter().rfold(!crc, |register, &byte| (0..8).fold(register, undo_bit) ^ u32::from(byte))
}

/// Shows that an undamaged match covers what it claims to.
#[derive(Default, PartialEq)]
struct Seen {
    file: bool,
    chat: bool,
    repair: bool,
    latecomer: bool,
    listing: bool,
}

impl Seen {
    const ALL: Self = Self { file: true, chat: true, repair: true, latecomer: true, listing: true };
}

struct MemoryMatch {
    peers: Vec<(Peer<ToyCommand>, ToyGame)>,
    browser: Browser,
    seen: Seen,
}

/// The browser comes after the peers.
fn address(index: usize) -> SocketAddr {
    (Ipv4Addr::new(192, 0, 2, index as u8 + 1), 5029).into()
}

impl MemoryMatch {
    fn new(pacing: u8) -> Self {
        let mut rules = Rules::default();
        rules.late_join = true;
        rules.sync = match pacing % 3 {
            0 => SyncMode::Lockstep,
            1 => SyncMode::Rollback(RollbackRules::default()),
            _ => SyncMode::Classic(ClassicRules::default()),
        };
        let files = vec![FileInfo::of("maps.wad", FileRole::AddOn, &SHARED_FILE)];
        let options = HostOptions::new(Offer::new(rules, Vec::new(), files), 3);
        let mut host = Peer::host(Time::ZERO, Profile::new("host", 0), options).unwrap();
        host.share_file(SHARED_FILE.into());
        Self {
            peers: vec![(host, ToyGame::new(1))],
            browser: Browser::new(1),
            seen: Seen::default(),
        }
    }

    fn arrive(&mut self, now: Time, spectate: bool) {
        let (index, mut options) = (self.peers.len(), JoinOptions::new(address(0)));
        options.spectate = spectate;
        let profile = Profile::new(&format!("guest {index}"), index as u64);
        self.peers.push((Peer::join(now, profile, options), ToyGame::new(1)));
    }

    /// Returns what was sent.
    fn step(&mut self, step: u32, edits: &[Edit]) -> Vec<Vec<u8>> {
        let (now, mut sent) = (STEP * step, Vec::new());
        match step {
            0 | 1 | 60 => self.arrive(now, false),
            2 | 70 => sent.push((PEERS, address(0), self.browser.query(now))),
            3 => self.peers[2].1.flip_at = Some(Tic(10)),
            30 => self.peers[1].0.say("hello"),
            65 => self.arrive(now, true),
            110 => self.peers[2].0.leave(),
            _ => {}
        }
        for (index, (peer, game)) in self.peers.iter_mut().enumerate() {
            peer.drive(now, game);
            attend_to(peer, &mut self.seen);
            sent.extend(
                std::iter::from_fn(|| peer.next_datagram()).map(|out| (index, out.to, out.bytes)),
            );
        }
        for edit in edits.iter().filter(|edit| edit.step == step) {
            if let Some(index) = edit.datagram.checked_rem(sent.len()) {
                edit.apply(&mut sent[index].2);
                trace::describe(&sent[index].2, Tic(step));
            }
        }
        for &(from, to, ref bytes) in &sent {
            match (0..self.peers.len()).find(|&index| address(index) == to) {
                Some(index) => self.peers[index].0.receive(now, address(from), bytes),
                None => self.browser.receive(now, address(from), bytes),
            }
        }
        self.seen.listing |= !self.browser.matches(now).is_empty();
        sent.into_iter().map(|(.., bytes)| bytes).collect()
    }
}

fn attend_to(peer: &mut Peer<ToyCommand>, seen: &mut Seen) {
    while let Some(event) = peer.next_event() {
        match event {
            Event::Offered(_) => peer.fetch_file(0),
            Event::FileFetched { content, .. } => {
                peer.answer(&[Some(Sha1::of(&content))]);
                seen.file = true;
            }
            Event::Chat { .. } => seen.chat = true,
            Event::Repaired { .. } => seen.repair = true,
            Event::Seated { .. } => seen.latecomer = true,
            _ => {}
        }
    }
    peer.players();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edited_datagram_has_the_crc_that_its_sender_would_have_given_it() {
        let sealed = |content: &[u8]| {
            let crc = Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&[b"a secret", content].concat());
            [content, &crc.to_le_bytes()].concat()
        };
        let mut datagram = sealed(b"one two");
        Edit { step: 0, datagram: 0, at: 4, removed: 3, inserted: b"hundred" }.apply(&mut datagram);
        assert_eq!(datagram, sealed(b"one hundred"));
    }
}
