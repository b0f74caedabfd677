//! A room with no match and no network, for fuzzing.

use std::net::SocketAddr;
use std::sync::LazyLock;
use std::time::Duration;

use ticlock_files::GameFiles;
use ticlock_net::{Profile, Time};
use ticlock_sim::Settings;

use super::RoomLink;
use crate::hosting::Hosting;
use crate::room::command::Line;
use crate::room::state::{Member, RoomState};
use crate::room::view::RoomView;
use crate::room::wire::{Packet, Request, RoomKey, Ticket, Update};

const NAMES: [&str; 3] = ["Ada", "Bob", "Cy"];
const LINES: [&str; 9] = [
    "say hello",
    "vote MAP02",
    "watch",
    "bot add",
    "yes",
    "join red",
    "mode duel",
    "play",
    "leader Bob",
];

fn member(index: usize) -> Member {
    Member::new(&Profile::new(NAMES[index], index as u64))
}

static ROOM: LazyLock<RoomState> = LazyLock::new(|| {
    let files = GameFiles::builtin().expect("the built-in IWAD loads");
    let settings = Settings::new(files.version, files.first_map().expect("it has a map"));
    Hosting::new(files, settings).new_room(&member(0), 0)
});

/// Three members talk for 130 steps, and the first leaves. `change` is given each step's datagrams on
/// their way. Returns how many states the members were shown.
pub fn play_room(mut change: impl FnMut(u32, &mut [Vec<u8>])) -> usize {
    let (key, address) =
        (RoomKey(1), |index: usize| SocketAddr::from(([192, 0, 2, index as u8], 5029)));
    let mut links =
        [0, 1, 2].map(|index| RoomLink::join(Time::ZERO, key, member(index), 1, address(0)));
    links[0] = RoomLink::open(Time::ZERO, key, member(0), 1, ROOM.clone());
    let mut states = 0;
    for step in 0..130_usize {
        let (now, from) = (Duration::from_millis(step as u64 * 60), step % 3);
        let (link, line) = (&mut links[from], LINES.get(step / 10).filter(|_| step % 10 == 9));
        if let Some(Ok(Line::Command(command))) = line.map(|line| line.parse()) {
            link.request(now, Request::Command(command));
        }
        link.update(now);
        (step == 111).then(|| link.say_goodbye());
        while let Some(update) = link.next_update() {
            if let Update::State(state) = update {
                states += usize::from(!RoomView::of(&state, member(from).id).people.is_empty());
            }
        }
        let sent = std::iter::from_fn(|| link.next_datagram()).map(|it| (it.to, it.bytes));
        let (addresses, mut datagrams): (Vec<_>, Vec<_>) = sent.unzip();
        change(step as u32, &mut datagrams);
        for (to, datagram) in addresses.into_iter().zip(datagrams) {
            let receiver = links.iter_mut().enumerate().find(|&(index, _)| address(index) == to);
            receiver.into_iter().for_each(|(_, it)| it.receive(now, address(from), &datagram));
        }
    }
    states
}

/// Sound inputs for [`decode_room_message`].
pub fn room_messages() -> Vec<Vec<u8>> {
    let state = postcard::to_stdvec(&Update::State(Box::new(ROOM.clone())));
    let commands = LINES.iter().filter_map(|line| match line.parse() {
        Ok(Line::Command(command)) => Some(Request::Command(command)),
        _ => None,
    });
    let requests = commands.chain([Request::Join(member(1))]).map(|it| postcard::to_stdvec(&it));
    requests.chain([state]).flatten().chain(LINES.map(Vec::from)).collect()
}

/// Reads `bytes` as each thing that a room is sent, and as a typed line. Says whether they were any.
pub fn decode_room_message(bytes: &[u8]) -> bool {
    let update = postcard::from_bytes(bytes).map(|mut update: Update| {
        update.adopt_from(SocketAddr::from(([192, 0, 2, 1], 5029)));
        if let Update::State(state) = update {
            state.members.iter().take(1).for_each(|it| _ = RoomView::of(&state, it.id));
        }
    });
    update.is_ok()
        | postcard::from_bytes::<Packet>(bytes).is_ok()
        | postcard::from_bytes::<Request>(bytes).is_ok()
        | postcard::from_bytes::<Ticket>(bytes).is_ok()
        | str::from_utf8(bytes).is_ok_and(|text| text.parse::<Line>().is_ok())
}
