//! A tiny game to record: three corridors, each with an imp, pickups and an exit at the far end.

use std::sync::{Arc, LazyLock};

use ticlock_demos::trace::TraceLine;
use ticlock_demos::{Playback, Recorder, Recording};
use ticlock_sim::{
    Buttons, Content, Game, GameVersion, Patches, Seat, Settings, TicCommand, TicCommands,
};
use ticlock_wad_tools::map::{Area, MapBuilder};
use ticlock_wad_tools::{MapName, WadStack, WadWriter};

/// An IWAD with no art: just the textures' heights and the flats' names, which the rules read.
pub fn bare_iwad(textures: &[(&str, i16)], flats: &[&str]) -> WadWriter {
    const ENTRY_SIZE: usize = 22;
    let count = textures.len();
    let offsets = (0..count).map(|index| 4 + 4 * count + ENTRY_SIZE * index);
    let mut table =
        Vec::from_iter([count].into_iter().chain(offsets).flat_map(|n| (n as u32).to_le_bytes()));
    for (name, height) in textures {
        table.extend(format!("{name:\0<12}").bytes());
        table.extend([64, *height, 0, 0, 0].map(i16::to_le_bytes).as_flattened());
    }
    let mut wad = WadWriter::iwad();
    wad.add("TEXTURE1", table).add("PNAMES", [0; 4]).marker("F_START");
    for flat in flats {
        wad.add(*flat, [0; 64 * 64]);
    }
    wad.marker("F_END");
    wad
}

pub fn corridors_wad() -> WadWriter {
    wad_of_corridors(3)
}

pub fn wad_of_corridors(count: u8) -> WadWriter {
    const WALK_TO_EXIT: u16 = 52;
    let [shotgun, armour, imp] = [2001, 2018, 3001];
    let mut wad = bare_iwad(&[("NOTHING", 64), ("WALL", 128)], &["FLOOR", "CEILING"]);
    for number in 1..=count {
        let mut map = MapBuilder::new();
        let hall = map.add(Area::rect((0, 0), (1024, 512)));
        let porch = map.add(Area::rect((1024, 0), (1152, 512)).light(255));
        map.between(hall, porch).special(WALK_TO_EXIT);
        for start in 1..=4 {
            map.thing(start, (64, 80 * start), 0);
        }
        map.thing(shotgun, (256, 80), 0);
        map.thing(armour, (384, 80), 0);
        map.thing(imp, (768, 448), 180);
        map.write(MapName::Numbered(number), &mut wad).unwrap();
    }
    wad
}

pub fn content() -> Arc<Content> {
    static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| {
        Content::new(
            WadStack::new(corridors_wad().into_wad("corridors.wad").unwrap(), []),
            Patches::default(),
        )
        .unwrap()
    });
    CONTENT.clone()
}

pub fn settings(players: usize) -> Settings {
    Settings::new(GameVersion::Doom19, MapName::Numbered(1)).with_players(players)
}

/// Walking on while tapping fire, which also skips each tally. MAP03 is reached within 400 tics.
pub fn advance(tic: u32, players: usize) -> TicCommands {
    let buttons = if tic.is_multiple_of(4) { Buttons::FIRE } else { Buttons::NONE };
    let command = TicCommand { forward: 25, buttons, ..TicCommand::default() };
    std::array::from_fn(|seat| (seat < players).then_some(command))
}

/// A game with its recorder.
pub struct RecordedGame {
    pub game: Game,
    pub recorder: Recorder,
}

impl RecordedGame {
    pub fn new(settings: Settings) -> Self {
        let recorder = Recorder::new(Recording::new(settings, Seat::FIRST));
        Self { game: Game::new(content(), settings).unwrap(), recorder }
    }

    pub fn tick(&mut self, commands: &TicCommands) {
        self.game.tick(commands).unwrap();
        self.recorder.record(commands, &self.game).unwrap();
    }

    pub fn advance(&mut self, tics: u32, players: usize) {
        (0..tics).for_each(|_| self.tick(&advance(self.game.state().tic, players)));
    }

    pub fn finish(&mut self) -> Recording {
        self.recorder.finish(&self.game).unwrap();
        self.recorder.recording().clone()
    }
}

pub fn recorded(tics: u32, players: usize) -> Recording {
    let mut take = RecordedGame::new(settings(players));
    take.advance(tics, players);
    take.finish()
}

pub fn play(recording: &Recording) -> Playback {
    Playback::new(recording.clone(), content(), None).unwrap()
}

pub fn played(recording: &Recording) -> Playback {
    let mut playback = play(recording);
    while playback.step().unwrap() {}
    playback
}

pub fn line(game: &Game) -> String {
    TraceLine::of(game.state()).to_string()
}

/// A vanilla header for MAP01 with these seats taken.
pub fn header(version: u8, seats: [u8; 4]) -> Vec<u8> {
    [&[version, 2, 1, 1, 0, 0, 0, 0, 0], &seats[..]].concat()
}

/// A one-player demo of these commands.
pub fn lmp(commands: &[[u8; 4]]) -> Vec<u8> {
    [&header(109, [1, 0, 0, 0]), commands.as_flattened(), &[0x80]].concat()
}
