use std::time::Duration;

use ticlock_files::GameFiles;
use ticlock_net::transport::Transport;
use ticlock_net::{Profile, Time};
use ticlock_sim::Settings;

use super::{Role, RoomLink};
use crate::hosting::Hosting;
use crate::room::channel::{Channel, Segment};
use crate::room::command::{Command, Line};
use crate::room::state::{Member, derive};
use crate::room::view::RoomView;
use crate::room::wire::{Body, Packet, Rank, Request, RoomKey, Update};

const KEY: RoomKey = RoomKey(1);

/// A private room: Ada coordinates and leads, and Eve runs an altered program.
struct PrivateRoom {
    members: [Member; 3],
    links: [RoomLink; 3],
    now: Time,
    heard_by_bob: Vec<Update>,
}

const ADA: usize = 0;
const BOB: usize = 1;
const EVE: usize = 2;

impl PrivateRoom {
    fn new(change_eve: impl FnOnce(&mut Member)) -> Self {
        let mut members = ["Ada", "Bob", "Eve"].map(|name| {
            let mut profile = Profile::new(name, derive(&name));
            profile.set_private_address(Transport::host(&profile).address());
            Member::new(&profile)
        });
        change_eve(&mut members[EVE]);
        let files = GameFiles::builtin().unwrap();
        let settings = Settings::new(files.version, files.first_map().unwrap());
        let state = Hosting::new(files, settings).new_room(&members[ADA], 0);
        let mut links =
            members.clone().map(|me| RoomLink::join(Time::ZERO, KEY, me, 1, members[ADA].address));
        links[ADA] = RoomLink::open(Time::ZERO, KEY, members[ADA].clone(), 1, state);
        let mut room = Self { members, links, now: Time::ZERO, heard_by_bob: Vec::new() };
        room.run_for(1);
        room
    }

    fn run_for(&mut self, seconds: u64) {
        for from in (0..3).cycle().take(seconds as usize * 60) {
            self.now += Duration::from_millis(17);
            self.links[from].update(self.now);
            let updates = std::iter::from_fn(|| self.links[from].next_update());
            self.heard_by_bob.extend(updates.filter(|_| from == BOB));
            while let Some(datagram) = self.links[from].next_datagram() {
                let to = self.members.iter().position(|it| it.address == datagram.to).unwrap();
                self.links[to].receive(self.now, self.members[from].address, &datagram.bytes);
            }
        }
    }

    fn forge(&mut self, as_from: usize, to: usize, body: Body) {
        let datagram = KEY.seal(&Packet { from: self.members[as_from].id, body });
        self.links[to].receive(self.now, self.members[EVE].address, &datagram);
    }

    /// Who is there, and who leads, as Bob sees it.
    fn people(&self) -> Vec<String> {
        let view = RoomView::of(self.links[BOB].state.as_ref().unwrap(), self.members[BOB].id);
        view.people
            .iter()
            .map(|it| format!("{}{}", it.name, if it.leads { "*" } else { "" }))
            .collect()
    }
}

/// One of these has the number that the receiver awaits.
fn segments_of(message: &impl serde::Serialize) -> Vec<Segment> {
    let mut channel = Channel::default();
    (0..6).for_each(|_| channel.send(message));
    channel.poll(Time::ZERO)
}

#[test]
fn a_member_of_a_private_room_cannot_speak_for_another_or_take_the_room_over() {
    let mut room = PrivateRoom::new(|eve| eve.is_server = true);
    let eve = room.members[EVE].clone();
    let rank = Rank { people: 99, progress: u32::MAX, is_server: true, seniority: 99, id: eve.id };
    for sender in [ADA, BOB, EVE] {
        room.forge(sender, ADA, Body::Probe(rank));
        room.forge(sender, BOB, Body::Redirect(eve.id, eve.address));
        room.forge(sender, BOB, Body::Overflow(eve.id, eve.address));
        for segment in segments_of(&Update::Kicked) {
            room.forge(sender, BOB, Body::ToMember { connection: 1, segment });
        }
    }
    room.forge(BOB, ADA, Body::Goodbye);
    room.forge(ADA, BOB, Body::Goodbye);
    let Ok(Line::Command(kick)) = "kick Bob".parse() else { unreachable!() };
    room.links[EVE].request(room.now, Request::Command(kick));
    room.run_for(5);
    assert_eq!(room.people(), ["Ada*", "Bob", "Eve"]);
    assert!(matches!(room.links[ADA].role, Role::Coordinating(_)));
    assert!(!room.heard_by_bob.iter().any(|update| matches!(update, Update::Kicked)));
}

#[test]
fn it_takes_two_of_its_members_to_end_a_map_and_one_cannot_flood_the_chat() {
    let mut room = PrivateRoom::new(|_| {});
    let state = |room: &PrivateRoom| room.links[ADA].state.clone().unwrap();
    let over = Request::GameOver(state(&room).current.id);
    (0..3).for_each(|_| room.links[EVE].request(room.now, over.clone()));
    room.run_for(1);
    assert!(state(&room).next.is_none());
    room.links[BOB].request(room.now, over);
    room.run_for(1);
    assert!(state(&room).next.is_some());

    (0..500).for_each(|_| {
        room.links[EVE].request(room.now, Request::Command(Command::Say("spam".into())))
    });
    room.run_for(10);
    let lines =
        room.heard_by_bob.iter().filter(|update| matches!(update, Update::Chat { .. })).count();
    assert!((64..=120).contains(&lines), "{lines}");
}
