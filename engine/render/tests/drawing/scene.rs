//! A game to look at.

use std::sync::LazyLock;

use ticlock_render::{Canvas, Pixels, Renderer, View};
use ticlock_sim::*;
use ticlock_wad_tools::map::{Area, MapBuilder, Point};
use ticlock_wad_tools::{MapName, Wad, WadStack, WadWriter, builtin};

pub const MAP: MapName = MapName::Numbered(1);
pub const PLAYER_START: i16 = 1;
pub const BARREL: i16 = 2035;

static IWAD: LazyLock<Vec<u8>> = LazyLock::new(builtin::iwad_bytes);

pub fn area(from: Point, to: Point) -> Area {
    Area::rect(from, to).walls("BRICKS").flats("SLABS", "BEAMS")
}

/// A square room, with the player near its west wall and facing east.
pub fn room() -> MapBuilder {
    let mut map = MapBuilder::new();
    map.add(area((0, -256), (512, 256)));
    map.thing(PLAYER_START, (64, 0), 0);
    map
}

pub fn square(width: usize, height: usize) -> Canvas {
    Canvas::new(width, height, Pixels::Square).unwrap()
}

pub fn eyes() -> View {
    View::of(Seat::FIRST)
}

/// The places, as (x, y), at which two pictures of one size differ.
pub fn differences(a: &Canvas, b: &Canvas) -> Vec<(usize, usize)> {
    let pairs = a.indexed().into_iter().zip(b.indexed()).enumerate();
    pairs.filter(|(_, (a, b))| a != b).map(|(at, _)| (at % a.width(), at / a.width())).collect()
}

pub struct TestScene {
    pub game: Game,
    renderer: Renderer,
}

impl TestScene {
    pub fn new(map: &MapBuilder) -> Self {
        let mut wad = WadWriter::pwad();
        map.write(MAP, &mut wad).unwrap();
        Self::load(wad).unwrap()
    }

    /// `None` if the map is refused.
    pub fn load(wad: WadWriter) -> Option<Self> {
        Self::under(GameVersion::Doom19, wad)
    }

    pub fn under(version: GameVersion, wad: WadWriter) -> Option<Self> {
        let iwad = Wad::from_bytes(builtin::NAME, IWAD.clone()).unwrap();
        let wads = WadStack::new(iwad, [wad.into_wad("test.wad").unwrap()]);
        let mut patches = Patches::default().for_version(version);
        patches.apply_lumps(&wads).unwrap();
        let content = Content::new(wads, patches).unwrap();
        Some(Self::of(Game::new(content, Settings::new(version, MAP)).ok()?))
    }

    pub fn of(game: Game) -> Self {
        Self { renderer: Renderer::new(game.content()).unwrap(), game }
    }

    pub fn run(&mut self, tics: usize, command: TicCommand) {
        let commands = std::array::from_fn(|seat| (seat == 0).then_some(command));
        (0..tics).for_each(|_| self.game.tick(&commands).unwrap());
    }

    pub fn draw(&mut self, mut canvas: Canvas, view: View) -> Canvas {
        self.renderer.draw(&mut canvas, &self.game, view);
        canvas
    }

    /// The pixels that drawing leaves as they were.
    pub fn unpainted(&mut self, canvas: Canvas, view: View) -> Vec<(usize, usize)> {
        let [on_one, on_other] = [1, 2].map(|colour| {
            let mut canvas = canvas.clone();
            canvas.clear(colour);
            self.draw(canvas, view)
        });
        differences(&on_one, &on_other)
    }
}
