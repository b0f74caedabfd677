//! Setting up a game on a map of one's own, and playing it.

use std::sync::{Arc, LazyLock};

use ticlock_sim::tables::ThingKind;
use ticlock_sim::*;
use ticlock_wad_tools::map::{Area, MapBuilder, SectorId};
use ticlock_wad_tools::{MapName, Name, Wad, WadStack, WadWriter, builtin};

pub const MAP01: MapName = MapName::Numbered(1);
pub const SECOND: u32 = TICS_PER_SECOND;

pub const IDLE: TicCommand =
    TicCommand { forward: 0, side: 0, turn: 0, buttons: Buttons::NONE, cheat: None };
pub const WALK: TicCommand = TicCommand { forward: 25, ..IDLE };
pub const FIRE: TicCommand = TicCommand { buttons: Buttons::FIRE, ..IDLE };
pub const USE: TicCommand = TicCommand { buttons: Buttons::USE, ..IDLE };

pub fn cheat(cheat: Cheat) -> TicCommand {
    TicCommand { cheat: Some(cheat), ..IDLE }
}

/// The numbers by which maps name things, lines and sectors.
pub mod number {
    pub const DEATHMATCH_START: i16 = 11;
    pub const LANDING: i16 = 14;
    pub const CYBERDEMON: i16 = 16;
    pub const CANDLE: i16 = 34;
    pub const ARCH_VILE: i16 = 64;
    pub const SHOTGUN: i16 = 2001;
    pub const BARREL: i16 = 2035;
    pub const DEMON: i16 = 3002;
    pub const BARON: i16 = 3003;
    pub const ZOMBIEMAN: i16 = 3004;
    pub const LOST_SOUL: i16 = 3006;

    pub const STAIRS_SWITCH: u16 = 7;
    pub const DONUT_SWITCH: u16 = 9;
    pub const EXIT_SWITCH: u16 = 11;
    pub const NEXT_FLOOR_SWITCH: u16 = 18;
    pub const CLOSE_DOOR_SWITCH: u16 = 50;
    pub const SECRET_EXIT_SWITCH: u16 = 51;
    pub const LIFT_LINE: u16 = 88;
    pub const TELEPORT_LINE: u16 = 97;

    pub const DOOR_CLOSES_LATER: u16 = 10;
    pub const DOOR_OPENS_LATER: u16 = 14;
    pub const DEADLY_FLOOR: u16 = 16;
}

/// The tag that a [`switch_room`]'s switch acts on.
pub const TAG: u16 = 1;

/// An area 1024 by 512, and 128 high.
pub fn hall() -> Area {
    Area::rect((0, 0), (1024, 512)).heights(0, 128)
}

/// A [`hall`] with player 1 at its west end, facing east.
pub fn room() -> MapBuilder {
    let mut map = MapBuilder::new();
    map.add(hall());
    map.thing(1, (32, 192), 0);
    map
}

/// Player 1 faces the west wall of `area`, which is a switch.
pub fn switch_room(area: Area, special: u16) -> MapBuilder {
    let mut map = MapBuilder::new();
    map.add(area);
    map.line((0, 128), (0, 256)).special(special).tag(TAG);
    map.thing(1, (32, 192), 180);
    map
}

pub fn seat(index: usize) -> Seat {
    Seat::new(index).unwrap()
}

type Lumps = Vec<(Name, Vec<u8>)>;

/// The built-in IWAD without its maps. It gains the pictures that areas have by default,
/// enough flats for Doom's numbers to name one, and the songs that Chocolate Doom insists on.
static SCENERY: LazyLock<Lumps> = LazyLock::new(|| {
    let (iwad, mut lumps) = (builtin::iwad(), Lumps::new());
    let mut entries = iwad.lumps().iter();
    while let Some(&lump) = entries.next() {
        if MapName::from_lump(lump.name).is_some() {
            entries.nth(9);
            continue;
        }
        if lump.name == Name::new("F_END") {
            let spares = (0..24).map(|number| Name::new(&format!("SPARE{number}")));
            let flats = spares.chain(["FLOOR", "CEILING"].map(Name::new));
            lumps.extend(flats.map(|name| (name, vec![0; 64 * 64])));
        }
        let mut bytes = iwad.read_lump(lump).unwrap();
        if lump.name == Name::new("TEXTURE1") {
            let second_texture = usize::from(u16::from_le_bytes([bytes[8], bytes[9]]));
            bytes[second_texture..][..8].copy_from_slice(b"WALL\0\0\0\0");
        }
        lumps.push((lump.name, bytes));
    }
    let songs = ["D_THE_DA", "D_SHAWN", "D_RUNNI2", "D_DEAD2", "D_EVIL", "D_READ_M"];
    lumps.extend(songs.map(|song| (Name::new(song), Vec::new())));
    lumps
});

/// A game that has not started.
#[derive(Clone)]
pub struct GameSetup {
    pub settings: Settings,
    pub patch: String,
    lumps: Lumps,
}

impl GameSetup {
    pub fn new(map: &MapBuilder) -> Self {
        Self::on(MAP01, map)
    }

    pub fn on(name: MapName, map: &MapBuilder) -> Self {
        let settings = Settings::new(GameVersion::Doom19, name);
        Self { settings, patch: String::new(), lumps: Lumps::new() }.and(name, map)
    }

    /// Adds a map to go on to.
    pub fn and(mut self, name: MapName, map: &MapBuilder) -> Self {
        self.lumps.push((name.lump(), Vec::new()));
        self.lumps.extend(map.lumps().unwrap());
        self
    }

    pub fn under(self, version: GameVersion) -> Self {
        self.set(|settings| settings.version = version)
    }

    pub fn with_lump(mut self, name: &str, text: &str) -> Self {
        self.lumps.push((Name::new(name), text.into()));
        self
    }

    pub fn emptying(mut self, lump: &str) -> Self {
        self.lumps.iter_mut().find(|(name, _)| *name == Name::new(lump)).unwrap().1.clear();
        self
    }

    pub fn players(self, count: usize) -> Self {
        Self { settings: self.settings.with_players(count), ..self }
    }

    pub fn set(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        change(&mut self.settings);
        self
    }

    pub fn patched(self, patch: &str) -> Self {
        Self { patch: format!("Patch File for DeHackEd v3.0\n\n{patch}\n"), ..self }
    }

    pub fn iwad(&self) -> Vec<u8> {
        let mut wad = WadWriter::iwad();
        for (name, bytes) in self.lumps.iter().chain(&*SCENERY) {
            wad.add(*name, bytes);
        }
        wad.finish()
    }

    pub fn content(&self, patches: Patches) -> Arc<Content> {
        let iwad = Wad::from_bytes("test.wad", self.iwad()).unwrap();
        Content::new(WadStack::new(iwad, []), patches).unwrap()
    }

    pub fn try_start(self) -> Result<Play, GameError> {
        let mut patches = Patches::default().for_version(self.settings.version);
        if !self.patch.is_empty() {
            patches.apply("test.deh", self.patch.as_bytes()).unwrap();
            assert_eq!(patches.warnings(), [""; 0]);
        }
        let game = Game::new(self.content(patches), self.settings)?;
        Ok(Play { game, setup: self, history: Vec::new(), events: Vec::new() })
    }

    pub fn start(self) -> Play {
        self.try_start().unwrap()
    }
}

/// A game, and all that has happened in it.
pub struct Play {
    pub game: Game,
    pub setup: GameSetup,
    pub history: Vec<TicCommands>,
    pub events: Vec<EventKind>,
}

impl Play {
    /// `command` for the first player who is present, and nothing pressed for the others.
    pub fn commands(&self, command: TicCommand) -> TicCommands {
        let mut commands = self.state().players.map(|player| player.present.then_some(IDLE));
        *commands.iter_mut().flatten().next().unwrap() = command;
        commands
    }

    pub fn tick(&mut self, commands: TicCommands) -> Result<(), GameError> {
        self.game.tick(&commands)?;
        self.history.push(commands);
        self.events.extend(self.game.events().iter().map(|event| event.kind.clone()));
        Ok(())
    }

    pub fn hold(mut self, command: TicCommand, tics: u32) -> Self {
        (0..tics).for_each(|_| self.tick(self.commands(command)).unwrap());
        self
    }

    pub fn wait(self, tics: u32) -> Self {
        self.hold(IDLE, tics)
    }

    /// Lets go for a tic, so that the press counts as a new one.
    pub fn press(self, command: TicCommand) -> Self {
        self.wait(1).hold(command, 1)
    }

    /// Waits for the weapon to come up, and fires it once.
    pub fn shoot(self) -> Self {
        self.wait(SECOND).press(FIRE).wait(6)
    }

    #[track_caller]
    pub fn until(mut self, command: TicCommand, is_done: impl Fn(&State) -> bool) -> Self {
        for _ in 0..600 * SECOND {
            if is_done(self.state()) {
                return self;
            }
            self = self.hold(command, 1);
        }
        panic!("it did not happen in ten minutes");
    }

    /// Hurries through the tally, to the finale or the next level.
    pub fn skip_tally(self) -> Self {
        let is_tally = |state: &State| matches!(state.phase, Phase::Intermission(_));
        let play = self.until(IDLE, is_tally).press(FIRE).press(FIRE);
        play.until(IDLE, |state| !is_tally(state))
    }

    pub fn state(&self) -> &State {
        self.game.state()
    }

    pub fn player(&self) -> &Player {
        &self.state().players[Seat::FIRST]
    }

    pub fn body(&self) -> &Thing {
        self.state().body(Seat::FIRST).unwrap()
    }

    pub fn things(&self, kind: ThingKind) -> Vec<&Thing> {
        let things = self.state().level.things().map(|(_, thing)| thing);
        things.filter(|thing| thing.kind == kind).collect()
    }

    /// The sector of the area that was added at this place in the order, from 0.
    pub fn sector(&self, index: usize) -> &Sector {
        &self.state().level[SectorId::new(index)]
    }

    /// A sector's floor and ceiling, in whole units.
    pub fn heights(&self, index: usize) -> (i32, i32) {
        (self.sector(index).floor.floor(), self.sector(index).ceiling.floor())
    }
}
