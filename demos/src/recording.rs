use std::fmt;

use ticlock_sim::{BySeat, Dialect, GameVersion, LevelEntry, Seat, Settings};
use ticlock_wad_tools::{IwadKind, MapName, Sha1Digest};

use crate::judge::Signature;
use crate::{DemoError, Edit, Script, SeenLines, lmp, match_file};

pub(crate) const THIS_PROGRAM: &str = concat!("ticlock ", env!("CARGO_PKG_VERSION"));

/// A game as it was played: its settings, its commands, and notes about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recording {
    /// How it was stored.
    pub format: Format,
    /// Its settings as far as they are known without the IWAD. To play it, use
    /// [`Recording::settings_for`].
    pub settings: Settings,
    /// Whose eyes it was recorded through.
    pub viewpoint: Seat,
    /// The commands.
    pub script: Script,
    /// The files that it was played with, in load order, if it says.
    pub files: Vec<FileNote>,
    /// Whether the WADs' own `DEHACKED` lumps were applied, if it says.
    pub embedded_patches: Option<bool>,
    /// How its patches were read. A demo that does not say is taken to be Chocolate Doom's.
    pub dialect: Dialect,
    /// The program that recorded it, if it says.
    pub recorded_by: Option<String>,
    /// The last name that each seat had.
    pub names: BySeat<Option<String>>,
    /// Who last had each seat, as a network match knows them, so that they get it back.
    pub player_ids: BySeat<Option<[u8; 8]>>,
    /// What the game's state was at intervals, in order.
    pub checkpoints: Vec<Checkpoint>,
    /// What the players said.
    pub chat: Vec<ChatLine>,
    /// What was carried into each level after the first, so that a saved game can skip to its last.
    pub entries: Vec<LevelEntry>,
    /// What the player called it, if it is a saved game.
    pub title: Option<String>,
    /// What the automap showed, if it is a saved game.
    pub seen_lines: Option<SeenLines>,
    /// Where it was taken over or changed, in order. [`Recording::mark`] adds one.
    pub edits: Vec<Edit>,
    /// Whether it is as dsda-doom signed it.
    pub signature: Signature,
    /// What was odd about the file.
    pub warnings: Vec<String>,
    /// Whether `settings.version` was stored, and is not just a guess.
    pub(crate) knows_version: bool,
    /// A `.lmp`'s episode and map, which mean nothing until the IWAD is known.
    pub(crate) level_numbers: Option<(u8, u8)>,
}

/// A way to store a recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A demo of Doom's, or of Boom's or an heir's.
    Lmp {
        /// Its first byte: 109 for Doom 1.9, or 111 for "longtics" with finer turning; 202 for Boom,
        /// 203 for MBF, 214 for PrBoom or 221 for MBF21.
        version: u8,
    },
    /// A match file, which can also hold joins, leaves, chat, cheats and eight seats.
    Match,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Lmp { version: lmp::LONGTICS } => f.write_str("Doom 1.9 demo with longtics"),
            Self::Lmp { version } => match lmp::boom::game_version(version) {
                Some(GameVersion::Boom) => f.write_str("Boom 2.02 demo"),
                Some(GameVersion::Mbf) => f.write_str("MBF demo"),
                Some(GameVersion::PrBoom) => f.write_str("PrBoom demo"),
                Some(_) => f.write_str("MBF21 demo"),
                None => write!(f, "Doom 1.{} demo", version % 100),
            },
            Self::Match => f.write_str("ticlock match file"),
        }
    }
}

/// A file that a recording needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileNote {
    /// What it is for.
    pub role: FileRole,
    /// Its name, with no folder and no control characters.
    pub name: String,
    /// Its hash. Other programs' demos do not give one.
    pub sha1: Option<Sha1Digest>,
}

impl fmt::Display for FileNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.sha1.map_or(Ok(()), |sha1| write!(f, " (SHA-1 {sha1})"))
    }
}

/// What a [`FileNote`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileRole {
    /// The game.
    Iwad,
    /// An add-on.
    Pwad,
    /// A DeHackEd or BEX patch.
    Patch,
}

impl fmt::Display for FileRole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Iwad => "iwad",
            Self::Pwad => "pwad",
            Self::Patch => "patch",
        })
    }
}

/// The game's state at one moment of a recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checkpoint {
    /// The tic that had just run.
    pub tic: u32,
    /// [`TraceLine::crc`](crate::trace::TraceLine::crc) after it.
    pub crc: u32,
}

/// Something that a player said.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChatLine {
    /// When.
    pub tic: u32,
    /// Who.
    pub name: String,
    /// What.
    pub text: String,
}

impl Recording {
    /// A recording of no tics yet.
    pub fn new(settings: Settings, viewpoint: Seat) -> Self {
        Self {
            format: Format::Match,
            settings,
            viewpoint,
            script: Script::default(),
            files: Vec::new(),
            embedded_patches: None,
            dialect: Dialect::default(),
            recorded_by: Some(THIS_PROGRAM.to_owned()),
            names: BySeat::default(),
            player_ids: BySeat::default(),
            checkpoints: Vec::new(),
            chat: Vec::new(),
            entries: Vec::new(),
            title: None,
            seen_lines: None,
            edits: Vec::new(),
            signature: Signature::Absent,
            warnings: Vec::new(),
            knows_version: true,
            level_numbers: None,
        }
    }

    /// Reads a `.lmp` or a match file. One that is cut short gives its whole tics and a warning.
    pub fn parse(bytes: &[u8]) -> Result<Self, DemoError> {
        if bytes.starts_with(match_file::MAGIC) {
            match_file::read(bytes)
        } else {
            lmp::read(bytes)
        }
    }

    /// The recording as a `.lmp` with our footer, using longtics only if its turns need them.
    pub fn to_lmp(&self) -> Result<Vec<u8>, DemoError> {
        lmp::write(self)
    }

    /// The recording as a match file.
    pub fn to_match_file(&self) -> Vec<u8> {
        match_file::write(self)
    }

    /// The release of Doom that it says it was played as.
    pub fn version(&self) -> Option<GameVersion> {
        self.knows_version.then_some(self.settings.version)
    }

    /// The version to play it as, if that is known without the IWAD. As in dsda-doom, a `.lmp`'s header
    /// wins where it says more than which of Doom's own releases it is.
    pub fn version_when_asked_for(&self, asked: Option<GameVersion>) -> Option<GameVersion> {
        let is_open = |asked: &GameVersion| {
            self.format == Format::Match || asked.is_vanilla() && self.settings.version.is_vanilla()
        };
        asked.filter(is_open).or(self.version())
    }

    /// The settings for playing it with this IWAD, as `version` if one is given.
    pub fn settings_for(&self, iwad: IwadKind, version: Option<GameVersion>) -> Settings {
        let mut settings = self.settings;
        settings.version =
            self.version_when_asked_for(version).unwrap_or(GameVersion::usual_for(iwad));
        if let Some((episode, map)) = self.level_numbers {
            settings.map = level_for(episode, map.max(1), iwad, settings.version);
        }
        settings
    }

    /// Fixes the settings for this IWAD for good, before playing on from the recording.
    pub fn settle(&mut self, iwad: IwadKind, version: Option<GameVersion>) {
        self.settings = self.settings_for(iwad, version);
        (self.knows_version, self.level_numbers) = (true, None);
    }

    /// The first level's name, or both of its possible names if that depends on the IWAD.
    pub fn first_map_label(&self) -> String {
        match self.level_numbers {
            Some((episode @ ..=1, map @ ..=9)) => {
                let episodic = MapName::Episodic { episode: episode.max(1), map: map.max(1) };
                format!("{} or {episodic}", MapName::Numbered(map.max(1)))
            }
            _ => self.settings.map.to_string(),
        }
    }

    /// Keeps only the first `tics` tics, and the notes about them.
    pub fn truncate(&mut self, tics: u32) {
        self.script.truncate(tics);
        self.checkpoints.retain(|checkpoint| checkpoint.tic < tics);
        self.chat.retain(|line| line.tic < tics);
        self.entries.retain(|entry| entry.tic() < tics);
        self.edits.retain(|edit| edit.tic <= tics);
    }

    /// Whether anybody moves faster than the keyboard allows.
    pub fn uses_turbo(&self) -> bool {
        self.first_turbo().is_some()
    }
}

/// Doom brings a header's numbers into range instead of refusing them.
#[doc(alias = "G_InitNew")]
fn level_for(episode: u8, map: u8, iwad: IwadKind, version: GameVersion) -> MapName {
    let episode = match (iwad, episode) {
        _ if !iwad.has_episodes() => return MapName::Numbered(map),
        (IwadKind::Shareware, _) => 1,
        _ if version < GameVersion::Ultimate => episode.clamp(1, 3),
        _ if !version.is_vanilla() => return MapName::Episodic { episode: episode.max(1), map },
        (_, 0) => 4,
        _ => episode,
    };
    MapName::Episodic { episode, map: map.min(9) }
}
