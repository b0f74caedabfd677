//! A long yard with a screen wall in it, and scripted players.

use std::time::Duration;

use ticlock_net::sim::Conditions;
use ticlock_netplay::Pilot;
use ticlock_sim::*;
use ticlock_statesync::{Session, Tally, Techniques};
use ticlock_wad_tools::map::{Area, MapBuilder};
use ticlock_wad_tools::{MapName, WadStack, WadWriter, builtin};

pub const CANDLE: i16 = 34;
pub const BONUS: i16 = 2014;

pub type Script = fn(&Game, u32) -> TicCommand;

struct Scripted(Script);

impl Pilot for Scripted {
    fn command(&mut self, game: &Game, _: Seat, tic: u32) -> TicCommand {
        self.0(game, tic)
    }
}

pub fn rival() -> Seat {
    Seat::new(1).unwrap()
}

pub fn idle(_: &Game, _: u32) -> TicCommand {
    TicCommand::default()
}

/// Runs to and fro.
pub fn pace(_: &Game, tic: u32) -> TicCommand {
    let forward = if ((tic + 20) / 40).is_multiple_of(2) { 50 } else { -50 };
    TicCommand { forward, ..TicCommand::default() }
}

pub fn fire(_: &Game, _: u32) -> TicCommand {
    TicCommand { buttons: Buttons::FIRE, ..TicCommand::default() }
}

/// Player 1 faces east. Player 2 is 400 units that way and faces north, where a wall gives cover.
pub fn yard(things: impl IntoIterator<Item = (i16, (i16, i16))>) -> Game {
    let mut map = MapBuilder::new();
    map.add(Area::rect((-64, -1024), (4096, 1024)).heights(0, 128));
    map.add(Area::rect((320, 60), (340, 900)).solid());
    map.thing(1, (0, 0), 0);
    map.thing(2, (400, 0), 90);
    things.into_iter().for_each(|(kind, place)| _ = map.thing(kind, place, 0));
    let (mut wad, name) = (WadWriter::pwad(), MapName::Numbered(1));
    map.write(name, &mut wad).unwrap();
    let wads = WadStack::new(builtin::iwad(), [wad.into_wad("yard.wad").unwrap()]);
    let content = Content::new(wads, Patches::default()).unwrap();
    Game::new(content, Settings::new(GameVersion::Doom19, name).with_players(2)).unwrap()
}

/// A row of things along the south side.
pub fn row(kind: i16, count: i16) -> impl Iterator<Item = (i16, (i16, i16))> {
    (0..count).map(move |index| (kind, (100 + 30 * index, -900)))
}

pub fn changed(mut techniques: Techniques, change: impl FnOnce(&mut Techniques)) -> Techniques {
    change(&mut techniques);
    techniques
}

pub fn plain(change: impl FnOnce(&mut Techniques)) -> Techniques {
    changed(Techniques::PLAIN, change)
}

pub fn link(round_trip_ms: u64, loss: f64) -> Conditions {
    Conditions::round_trip(Duration::from_millis(round_trip_ms)).with_loss(loss)
}

pub fn start(game: &Game, using: Techniques, link: Conditions, scripts: [Script; 2]) -> Session {
    let mut session =
        Session::new(game.clone(), using, 7, |node| Box::new(Scripted(scripts[node])));
    session.network.conditions = link;
    session
}

pub fn run_for(session: &mut Session, ms: u64) -> Tally {
    session.run_until(session.now() + Duration::from_millis(ms)).unwrap();
    session.take_tallies()[0]
}

/// Player 1's figures for ten seconds, after one to settle in.
pub fn measure(game: &Game, using: Techniques, link: Conditions, scripts: [Script; 2]) -> Tally {
    let mut session = start(game, using, link, scripts);
    run_for(&mut session, 1000);
    run_for(&mut session, 10_000)
}

/// Asserts a condition, and shows the values behind it when it fails.
#[macro_export]
macro_rules! check {
    ($condition:expr; $($value:expr),+) => {
        assert!($condition, "{}: {:?}", stringify!($condition), ($(&$value,)+))
    };
}
