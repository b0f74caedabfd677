//! What the members of a room and of a private match send each other, and an invitation.

use std::net::SocketAddr;
use std::time::Duration;

use data_encoding::BASE32_DNSSEC;
use ticlock_net::transport::{Entry, Transport};
use ticlock_net::{Datagram, Invitation, MAX_DATAGRAM_BYTES, Profile, Time, checksum};

use crate::datagrams::Edit;
use crate::{Target, join, parts};

const STEP: Duration = Duration::from_millis(40);
const STEPS: u32 = 30;
const PATIENCE: Duration = Duration::from_secs(5);
/// The first byte of an open message, and of a frame.
const OPEN: u8 = 0xc0;
const FRAME: u8 = 0xc5;

/// A room's packet without its mark and CRC, a request, an update or a typed line.
pub const ROOM: Target = Target {
    name: "room",
    seeds: || {
        let mut packets = Vec::new();
        ticlock_session::play_room(|_, sent| {
            packets.extend(sent.iter().map(|it| it[1..it.len() - size_of::<u32>()].to_vec()));
        });
        packets.into_iter().step_by(8).chain(ticlock_session::room_messages()).collect()
    },
    run: |bytes| ticlock_session::decode_room_message(bytes).then_some(()),
};

/// Three members of a room. Each part is an `Edit`.
pub const PLAY_ROOM: Target = Target {
    name: "play_room",
    seeds: || vec![join((0..26).map(|index| vec![index * 5, index, 12, 0]))],
    run: |bytes| {
        let edits = Vec::from_iter(parts(bytes).filter_map(Edit::parse));
        let states = ticlock_session::play_room(|step, datagrams| {
            for edit in edits.iter().filter(|edit| edit.step == step) {
                let index = edit.datagram.checked_rem(datagrams.len());
                index.into_iter().for_each(|index| edit.apply(&mut datagrams[index]));
            }
        });
        (states > 12).then_some(())
    },
};

/// Tried as text, and as what a link with a valid CRC holds.
pub const INVITATION: Target = Target {
    name: "invitation",
    seeds: || {
        let link = host().invitation().unwrap().to_string();
        let content =
            BASE32_DNSSEC.decode(link.trim_start_matches("ticlock://").as_bytes()).unwrap();
        vec![content[..content.len() - size_of::<u32>()].to_vec(), link.into()]
    },
    run: |bytes| {
        let crc = checksum(bytes).to_le_bytes();
        let link = format!("ticlock://{}", BASE32_DNSSEC.encode(&[bytes, &crc].concat()));
        let invitation: Invitation =
            link.parse().or(String::from_utf8_lossy(bytes).parse()).ok()?;
        assert_eq!(invitation.to_string().parse().as_ref(), Ok(&invitation));
        Some(())
    },
};

/// A host, a guest with its password and one with its invitation. A part that starts as a frame does
/// is sent inside their sessions, as a member could, and any other is an `Edit` to a handshake.
pub const PLAY_TRANSPORT: Target = Target {
    name: "play_transport",
    seeds: || {
        let edits = (0..8).map(|step| vec![step, step, 14, 0]);
        vec![join(edits.chain(frames()))]
    },
    run: |bytes| {
        let (frames, edits): (Vec<_>, Vec<_>) =
            parts(bytes).partition(|it| it.first() == Some(&FRAME));
        let edits = Vec::from_iter(edits.into_iter().filter_map(Edit::parse));
        let host = host();
        let invited = Transport::invited(&profile(2), &host.invitation()?, PATIENCE);
        let mut members =
            [host, Transport::with_password(&profile(1), address(0), PATIENCE)?, invited];
        for step in 0..STEPS {
            let to = members[(step as usize + 1) % 3].address();
            for frame in frames.iter().take(16).filter(|_| step > STEPS / 2) {
                members[step as usize % 3]
                    .send(STEP * step, Datagram { to, bytes: frame.to_vec() });
            }
            exchange(&mut members, STEP * step, edits.iter().filter(|edit| edit.step == step));
        }
        members[1..]
            .iter_mut()
            .all(|it| matches!(it.take_entry(), Some(Entry::Private(_))))
            .then_some(())
    },
};

/// One of each kind.
pub fn frames() -> [Vec<u8>; 7] {
    let address = [0, 192, 0, 2, 9, 1];
    let frames: [&[u8]; 7] = [
        &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0],
        &[1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0],
        &[&[2, 1][..], &address, &[1]].concat(),
        &[3],
        &[&[4, 1][..], &address, &address].concat(),
        &[&[5][..], &address, &[2, 0xd0, 0]].concat(),
        &[&[6, 1, 4][..], &[7; 16], &[2, 0xd0, 0]].concat(),
    ];
    frames.map(|frame| [&[FRAME], frame].concat())
}

fn address(index: usize) -> SocketAddr {
    ([192, 0, 2, index as u8 + 1], 5029).into()
}

fn profile(seed: u64) -> Profile {
    let mut profile = Profile::new("", seed);
    profile.password = Some("swordfish".into());
    profile
}

fn host() -> Transport {
    let mut host = Transport::host(&profile(0));
    host.set_addresses(vec![address(0)]);
    host
}

fn exchange<'a>(members: &mut [Transport], now: Time, edits: impl Iterator<Item = &'a Edit<'a>>) {
    let mut sent = Vec::new();
    for (from, member) in members.iter_mut().enumerate() {
        member.update(now);
        sent.extend(std::iter::from_fn(|| member.next_datagram()).map(|datagram| (from, datagram)));
    }
    assert!(sent.iter().all(|(_, datagram)| datagram.bytes.len() <= MAX_DATAGRAM_BYTES));
    for edit in edits {
        let mut open = sent.iter_mut().map(|(_, it)| &mut it.bytes).filter(|it| it[0] == OPEN);
        open.nth(edit.datagram % 2).into_iter().for_each(|datagram| edit.apply(datagram));
    }
    for (from, Datagram { to, bytes }) in sent {
        let receiver = members.iter_mut().enumerate().find(|&(index, _)| address(index) == to);
        receiver.into_iter().for_each(|(_, it)| _ = it.receive(now, address(from), &bytes));
    }
}
