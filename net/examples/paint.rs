//! Up to eight squares paint the floor, with rollback and late join. The arrow keys move.

use std::error::Error;
use std::net::ToSocketAddrs;
use std::process::ExitCode;

use minifb::{Key, Scale, Window, WindowOptions};
use serde::{Deserialize, Serialize};
use ticlock_net::udp::{Driver, random_profile};
use ticlock_net::*;

/// The floor wraps round, as a `u8` does, so any state that comes from the network is valid.
const SIDE: usize = 256;
const TILE: usize = 8;

/// A bit for each arrow key: left, right, up, down.
type Keys = [u8; 1];

#[derive(Clone, Default, Serialize, Deserialize)]
struct World {
    floor: [[Option<Seat>; SIDE / TILE]; SIDE / TILE],
    squares: [Option<(u8, u8)>; MAX_SEATS],
}

impl World {
    fn tick(&mut self, commands: &Commands<Keys>) {
        for seat in Seat::all() {
            // A seat has a command for as long as it has a player.
            self.squares[seat] = commands[seat].map(|[keys]| {
                let (x, y) = self.squares[seat].unwrap_or((128, 20 + 30 * u8::from(seat)));
                let push = |bit: u8| 2 * (keys >> bit & 1);
                let x = x.wrapping_sub(push(0)).wrapping_add(push(1));
                let y = y.wrapping_sub(push(2)).wrapping_add(push(3));
                self.floor[usize::from(y) / TILE][usize::from(x) / TILE] = Some(seat);
                (x, y)
            });
        }
    }

    fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("it is plain data")
    }
}

#[derive(Default)]
struct Paint {
    keys: Keys,
    confirmed: World,
    predicted: World,
    guessed: Seats,
}

impl Game for Paint {
    type Command = Keys;

    fn make_command(&mut self, _seat: Seat, _tic: Tic) -> Keys {
        self.keys
    }

    fn advance(&mut self, step: &Step<Keys>) -> u32 {
        self.confirmed.tick(&step.commands);
        checksum(&self.confirmed.to_bytes())
    }

    fn roll_back(&mut self) {
        self.predicted.clone_from(&self.confirmed);
        self.guessed = Seats::default();
    }

    fn predict(&mut self, step: &Step<Keys>) {
        self.predicted.tick(&step.commands);
        self.guessed = step.guessed;
    }

    fn save(&mut self) -> Option<Vec<u8>> {
        Some(self.confirmed.to_bytes())
    }

    fn load(&mut self, _tic: Tic, snapshot: &[u8]) -> bool {
        postcard::from_bytes(snapshot).map(|world| self.confirmed = world).is_ok()
    }
}

fn rules() -> Rules {
    let mut rules = Rules::default();
    rules.sync = SyncMode::Rollback(RollbackRules::default());
    (rules.tic_rate, rules.late_join) = (60, true);
    rules
}

fn connect() -> Result<Driver<Keys>, Box<dyn Error>> {
    let profile = random_profile("Painter")?;
    match &Vec::from_iter(std::env::args().skip(1))[..] {
        [verb, port] if verb == "host" => {
            let port = port.parse().or(Err("write a port, such as 7000"))?;
            let offer = Offer::new(rules(), Vec::new(), Vec::new());
            // It starts at once, with one player. Everybody else joins late.
            Ok(Driver::host(port, profile, HostOptions::new(offer, 1))?)
        }
        [verb, address] if verb == "join" => {
            let address = address.to_socket_addrs().ok().and_then(|mut found| found.next());
            let address = address.ok_or("write an address, such as 127.0.0.1:7000")?;
            Ok(Driver::join(profile, JoinOptions::new(address))?)
        }
        _ => Err("run it with `host 7000` or `join 127.0.0.1:7000`".into()),
    }
}

fn play() -> Result<(), Box<dyn Error>> {
    let (mut net, mut game) = (connect()?, Paint::default());
    println!("Others can join at port {}.", net.address().port());
    let options = WindowOptions { scale: Scale::X2, ..WindowOptions::default() };
    let mut window = Window::new("Paint", SIDE, SIDE, options)?;
    window.set_target_fps(120);
    while window.is_open() && !window.is_key_down(Key::Escape) {
        let arrows = [Key::Left, Key::Right, Key::Up, Key::Down];
        game.keys = [(0..4).map(|bit| u8::from(window.is_key_down(arrows[bit])) << bit).sum()];
        for event in net.update(&mut game) {
            match event {
                Event::Desync(desync) => eprintln!("Desync at tic {}.", desync.tic),
                Event::Ended(Ending::Failed(error)) => return Err(error.into()),
                Event::Ended(_) => return Ok(()),
                _ => {}
            }
        }
        window.set_title(&title(net.peer().seat(), &game.predicted));
        window.update_with_buffer(&draw(&game), SIDE, SIDE)?;
    }
    Ok(())
}

fn main() -> ExitCode {
    play().inspect_err(|error| eprintln!("{error}")).map_or(2.into(), |()| ExitCode::SUCCESS)
}

fn title(seat: Option<Seat>, world: &World) -> String {
    let Some(seat) = seat else { return "Paint: joining".into() };
    let tiles = |seat| world.floor.as_flattened().iter().filter(|&&it| it == Some(seat)).count();
    let players = Seat::all().filter(|&seat| world.squares[seat].is_some());
    format!("Paint: {seat}, tiles {:?}", Vec::from_iter(players.map(tiles)))
}

fn draw(game: &Paint) -> Vec<u32> {
    const COLOURS: [u32; MAX_SEATS] =
        [0xfe5050, 0x50a0fe, 0x50dc64, 0xfedc3c, 0xc878fe, 0x3cdcdc, 0xfe963c, 0xfea0c8];
    let World { floor, squares } = &game.predicted;
    let tile = |at: usize| floor[at / SIDE / TILE][at % SIDE / TILE];
    let shade = |at| tile(at).map_or(0x181818, |seat| COLOURS[seat] / 2);
    let mut pixels = Vec::from_iter((0..SIDE * SIDE).map(shade));
    for (seat, (x, y)) in Seat::all().filter_map(|seat| Some((seat, squares[seat]?))) {
        for (across, down) in (-5..5).flat_map(|x| (-5..5).map(move |y| (x, y))) {
            let at = usize::from(y.wrapping_add_signed(down)) * SIDE
                + usize::from(x.wrapping_add_signed(across));
            // A white dot marks a square whose keys are a guess.
            let is_dot = game.guessed.contains(seat) && across / 2 == 0 && down / 2 == 0;
            pixels[at] = if is_dot { 0xffffff } else { COLOURS[seat] };
        }
    }
    pixels
}

#[test]
fn the_game_stays_in_sync() {
    SyncTest::new(rules(), Paint::default)
        .predicted_checksum(|game| checksum(&game.predicted.to_bytes()))
        .run()
        .unwrap();
}
