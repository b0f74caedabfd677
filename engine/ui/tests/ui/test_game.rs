//! Small games to look at.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use ticlock_render::{Canvas, View};
use ticlock_sim::tables::Sound;
use ticlock_sim::*;
use ticlock_ui::{GameScreen, Overlay};
use ticlock_wad_tools::graphics::Picture;
use ticlock_wad_tools::map::{Area, MapBuilder, MapThing};
use ticlock_wad_tools::{MapName, Wad, WadStack, WadWriter, builtin};

static BUILTIN: LazyLock<Vec<u8>> = LazyLock::new(builtin::iwad_bytes);

pub fn builtin_iwad() -> Wad {
    Wad::from_bytes("builtin", BUILTIN.clone()).unwrap()
}

/// `iwad`, with each of `maps` made a hall whose east end is the exit, and whatever `extra` adds.
/// A second room, which cannot be seen, lies to the north.
pub fn content(iwad: Wad, maps: &[&str], extra: impl FnOnce(&mut WadWriter)) -> Arc<Content> {
    let mut hall = MapBuilder::new();
    hall.add(Area::rect((0, 0), (256, 512)));
    let exit = hall.add(Area::rect((256, 0), (384, 512)));
    hall.around(exit).special(52);
    hall.add(Area::rect((0, 640), (384, 768)));
    for seat in 0..8 {
        hall.thing(MapThing::DEATHMATCH_START, (192, 32 + 64 * seat), 0);
    }
    for seat in 0..4 {
        hall.thing(seat + 1, (128, 288 + 64 * seat), 0);
    }
    let mut wad = WadWriter::pwad();
    maps.iter().for_each(|map| hall.write(map.parse().unwrap(), &mut wad).unwrap());
    extra(&mut wad);
    let wads = WadStack::new(iwad, [wad.into_wad("halls.wad").unwrap()]);
    let mut patches = Patches::default();
    patches.apply_lumps(&wads).unwrap();
    Content::new(wads, patches).unwrap()
}

/// A picture of one colour.
pub fn block(width: usize, height: usize, colour: u8) -> Vec<u8> {
    Picture::from_fn(width, height, (0, 0), |_, _| Some(colour)).bytes().to_vec()
}

/// Whether drawing over `canvas` changes nothing, because it is there already.
pub fn shows(canvas: &Canvas, draw: impl FnOnce(&mut Canvas)) -> bool {
    let mut overdrawn = canvas.clone();
    draw(&mut overdrawn);
    overdrawn == *canvas
}

pub struct TestGame {
    pub game: Game,
    pub screen: GameScreen,
    pub sounds: Vec<Sound>,
}

impl TestGame {
    pub fn new(content: &Arc<Content>, map: &str, players: usize, mode: Mode) -> Self {
        let map: MapName = map.parse().unwrap();
        let mut settings = Settings::new(GameVersion::Ultimate, map).with_players(players);
        settings.mode = mode;
        let game = Game::new(content.clone(), settings).unwrap();
        Self { game, screen: GameScreen::new(content).unwrap(), sounds: Vec::new() }
    }

    /// Runs tics in which the first player gives `command` and the others wait.
    pub fn run(&mut self, tics: u32, command: TicCommand) {
        let mut commands =
            self.game.state().settings.present.map(|present| present.then(TicCommand::default));
        commands[0] = Some(command);
        for _ in 0..tics {
            self.game.tick(&commands).unwrap();
            self.sounds.extend(self.screen.tick(&self.game, Seat::FIRST, self.game.events()));
        }
    }

    pub fn wait(&mut self, tics: u32) {
        self.run(tics, TicCommand::default());
    }

    pub fn tap(&mut self) {
        self.run(1, TicCommand { buttons: Buttons::USE, ..TicCommand::default() });
        self.wait(1);
    }

    pub fn walk_out(&mut self) {
        self.run(30, TicCommand { forward: 50, ..TicCommand::default() });
        assert_ne!(self.game.state().phase, Phase::Level);
    }

    /// Leaves the level and hurries through its tally.
    pub fn reach_story(&mut self) {
        self.walk_out();
        self.tap();
        self.tap();
        self.wait(10);
        assert!(matches!(self.game.state().phase, Phase::Finale(_)));
    }

    pub fn draw(&mut self, canvas: &mut Canvas, now: Duration) {
        let overlay = Overlay::default().with_messages(false);
        self.screen.draw(canvas, &self.game, View::of(Seat::FIRST), overlay, now);
    }

    pub fn shot(&mut self) -> Canvas {
        let mut canvas = Canvas::classic();
        self.draw(&mut canvas, Duration::ZERO);
        canvas
    }
}
