//! A game that is not Doom: three light cycles, each a peer with its own UDP socket on loopback.
//!
//!     cargo run -p ticlock-net --example light_cycles

use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher, RandomState};
use std::net::UdpSocket;
use std::time::{Duration, Instant};

use ticlock_net::*;

const WIDTH: usize = 60;
const HEIGHT: usize = 16;
const PLAYERS: usize = 3;
const HEADINGS: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// A command is one byte: an index into `HEADINGS`.
type Steer = [u8; 1];

#[derive(Hash)]
struct Arena {
    cells: [[u8; WIDTH]; HEIGHT],
    /// `None` once crashed.
    cycles: [Option<(usize, usize)>; PLAYERS],
}

impl Arena {
    fn new() -> Arena {
        Arena {
            cells: [[b'.'; WIDTH]; HEIGHT],
            cycles: [Some((8, 3)), Some((30, 12)), Some((52, 6))],
        }
    }

    fn free_cell(&self, (x, y): (usize, usize), heading: u8) -> Option<(usize, usize)> {
        let (across, down) = HEADINGS[usize::from(heading) % HEADINGS.len()];
        let (x, y) = (x.checked_add_signed(across)?, y.checked_add_signed(down)?);
        (*self.cells.get(y)?.get(x)? == b'.').then_some((x, y))
    }
}

impl Game for Arena {
    type Command = Steer;

    /// Stands in for a keyboard: it heads wherever there is most room.
    fn make_command(&mut self, seat: Seat, _tic: Tic) -> Steer {
        let start = self.cycles[seat.index()];
        let room = |&heading: &u8| {
            std::iter::successors(start, |&at| self.free_cell(at, heading)).take(6).count()
        };
        [(0..4).max_by_key(room).unwrap_or_default()]
    }

    fn advance(&mut self, step: &Step<Steer>) -> u32 {
        for seat in 0..PLAYERS {
            let ride = self.cycles[seat].zip(step.commands[seat]);
            self.cycles[seat] = ride.and_then(|(at, [heading])| self.free_cell(at, heading));
            if let Some((x, y)) = self.cycles[seat] {
                self.cells[y][x] = b'1' + seat as u8;
            }
        }
        // Good enough for peers that run the same build.
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        hasher.finish() as u32
    }

    fn is_over(&self) -> bool {
        self.cycles.iter().flatten().count() <= 1
    }
}

/// The whole of the wiring between a peer, its game, a socket and a clock.
fn play(mut peer: Peer<Steer>, socket: &UdpSocket) -> std::io::Result<Arena> {
    let mut arena = Arena::new();
    let mut buffer = [0; MAX_DATAGRAM_BYTES];
    let origin = Instant::now();
    loop {
        peer.drive(origin.elapsed(), &mut arena);
        while let Some(datagram) = peer.next_datagram() {
            let _ = socket.send_to(&datagram.bytes, datagram.to);
        }
        while let Some(event) = peer.next_event() {
            match event {
                Event::Offered(_) => peer.answer(&[]),
                Event::Ended(ending) => {
                    let Stats { tics, checksum, .. } = peer.stats();
                    println!("{ending:?} after {tics} tics with checksum {checksum:08x}");
                }
                _ => {}
            }
        }
        let Some(wake_at) = peer.wake_at() else { return Ok(arena) };
        let wait = wake_at.saturating_sub(origin.elapsed());
        socket.set_read_timeout(Some(wait.max(Duration::from_micros(1))))?;
        if let Ok((length, from)) = socket.recv_from(&mut buffer) {
            peer.receive(origin.elapsed(), from, &buffer[..length]);
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let profile = |name| Profile::new(name, RandomState::new().hash_one(name));
    let mut rules = Rules::default();
    (rules.tic_rate, rules.capacity) = (20, PLAYERS as u8);
    let options = HostOptions::new(Offer::new(rules, Vec::new(), Vec::new()), PLAYERS);
    let host = Peer::host(Time::ZERO, profile("host"), options)?;
    let host_socket = UdpSocket::bind("127.0.0.1:0")?;

    let mut guests = Vec::new();
    for _ in 1..PLAYERS {
        let guest =
            Peer::join(Time::ZERO, profile("guest"), JoinOptions::new(host_socket.local_addr()?));
        let socket = UdpSocket::bind("127.0.0.1:0")?;
        guests.push(std::thread::spawn(move || play(guest, &socket)));
    }
    let arena = play(host, &host_socket)?;
    for guest in guests {
        assert_eq!(guest.join().expect("no panic")?.cells, arena.cells);
    }
    arena.cells.iter().for_each(|row| println!("{}", String::from_utf8_lossy(row)));
    Ok(())
}
