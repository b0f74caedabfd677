use std::net::SocketAddr;
use std::time::Duration;

use ticlock_files::GameFiles;
use ticlock_net::{Profile, Time};
use ticlock_sim::Settings;

use super::RoomLink;
use crate::hosting::Hosting;
use crate::room::command::Line;
use crate::room::state::{Member, derive};
use crate::room::view::RoomView;
use crate::room::wire::{Packet, Request, RoomKey, Update};

const KEY: RoomKey = RoomKey(1);
const LINES: [&str; 9] = [
    "say hello",
    "vote MAP02",
    "bot add",
    "mode duel",
    "maps MAP02",
    "kick Cy",
    "next",
    "leader Bob",
    "watch",
];

/// Changes a byte and mends the CRC, as only another member could. `None` if it is then no packet.
fn damaged(datagram: &[u8], dice: u64) -> Option<Vec<u8>> {
    let mut body = datagram[1..datagram.len() - 4].to_vec();
    let at = dice as usize % body.len();
    body[at] = (dice >> 32) as u8;
    Some(KEY.seal(&postcard::from_bytes::<Packet>(&body).ok()?))
}

#[test]
fn damaged_packets_with_the_right_key_cause_no_panic() {
    let files = GameFiles::builtin().unwrap();
    let settings = Settings::new(files.version, files.first_map().unwrap());
    let hosting = Hosting::new(files, settings);
    let address = |index: usize| SocketAddr::from(([10, 0, 0, index as u8], 5029));
    let (mut delivered, mut states) = (0, 0);
    for seed in 0..200_u64 {
        let members =
            ["Ada", "Bob", "Cy"].map(|name| Member::new(&Profile::new(name, derive(&name))));
        let room = hosting.new_room(&members[0], 0);
        let mut links =
            members.clone().map(|me| RoomLink::join(Time::ZERO, KEY, me, seed, address(0)));
        links[0] = RoomLink::open(Time::ZERO, KEY, members[0].clone(), seed, room);
        for step in 0..180_usize {
            let (now, from, dice) =
                (Duration::from_millis(step as u64 * 40), step % 3, derive(&(seed, step)));
            if let Some(Ok(Line::Command(command))) =
                LINES.get(dice as usize % 40).map(|line| line.parse())
            {
                links[from].request(now, Request::Command(command));
            }
            links[from].update(now);
            while let Some(update) = links[from].next_update() {
                if let Update::State(state) = update {
                    states += RoomView::of(&state, members[from].id).people.len().min(1);
                }
            }
            while let Some(datagram) = links[from].next_datagram() {
                let Some(to) = (0..3).find(|&to| address(to) == datagram.to) else { continue };
                let copy = damaged(&datagram.bytes, derive(&(dice, &datagram.bytes)))
                    .filter(|_| dice % 3 == 0);
                delivered += usize::from(copy.is_some());
                links[to].receive(now, address(from), &copy.unwrap_or(datagram.bytes));
            }
        }
    }
    assert!(delivered > 2000 && states > 2000, "{delivered} damaged packets, {states} states");
}
