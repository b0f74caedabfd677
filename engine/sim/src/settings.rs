//! What is decided before a match starts.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ticlock_wad_tools::{IwadKind, MapName};

use crate::{BySeat, Dialect, HouseRules, Options, Seat, Team};

/// Everything but the files and the commands that decides how a match goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// Which release of Doom to behave as.
    #[doc(alias = "gameversion")]
    pub version: GameVersion,
    /// The first level.
    pub map: MapName,
    /// How hard the monsters are.
    #[doc(alias = "gameskill")]
    pub skill: Skill,
    /// Whether the players fight each other.
    #[doc(alias = "deathmatch")]
    pub mode: Mode,
    /// Who is there at the first tic.
    #[doc(alias = "playeringame")]
    pub present: BySeat<bool>,
    /// Whether the rules for several players apply: extra things, lasting keys, and respawning
    /// without restarting the level.
    pub netgame: bool,
    /// Whether seats 5 to 8 exist. Monsters look for players differently if they do. It turns on
    /// by itself, as `netgame` does, when somebody joins who needs it.
    pub extra_seats: bool,
    /// Whose figures the tally counts up outside a netgame.
    #[doc(alias = "consoleplayer")]
    pub console: Seat,
    /// Leave the monsters out.
    #[doc(alias = "nomonsters")]
    pub no_monsters: bool,
    /// Monsters move and shoot faster.
    #[doc(alias = "fastparm")]
    pub fast_monsters: bool,
    /// Dead monsters come back.
    #[doc(alias = "respawnparm")]
    pub respawn_monsters: bool,
    /// Minutes after which a deathmatch level ends.
    #[doc(alias = "timelimit")]
    pub time_limit: Option<u16>,
    /// The score at which a deathmatch level ends.
    pub frag_limit: Option<u16>,
    /// The rules that vanilla lacks.
    #[serde(default)]
    pub house_rules: HouseRules,
    /// The options of Boom and its heirs; `None` for the version's usual ones.
    #[serde(default)]
    pub options: Option<Options>,
}

impl Settings {
    /// One player on `map`, at the middle skill.
    pub fn new(version: GameVersion, map: MapName) -> Self {
        Self {
            version,
            map,
            skill: Skill::Medium,
            mode: Mode::Coop,
            present: std::array::from_fn(|seat| seat == 0),
            netgame: false,
            extra_seats: false,
            console: Seat::FIRST,
            no_monsters: false,
            fast_monsters: false,
            respawn_monsters: false,
            time_limit: None,
            frag_limit: None,
            house_rules: HouseRules::default(),
            options: None,
        }
    }

    /// These settings with the first `count` seats taken, and the rules that go with that.
    pub fn with_players(self, count: usize) -> Self {
        Self {
            present: std::array::from_fn(|seat| seat < count),
            netgame: count > 1,
            extra_seats: count > Seat::VANILLA_COUNT,
            ..self
        }
    }

    /// The options as this version obeys them.
    pub fn options_in_force(&self) -> Options {
        self.options.unwrap_or_else(|| Options::usual_for(self.version)).within(self.version)
    }

    /// How many seats the match has, taken or not.
    pub fn seat_count(&self) -> usize {
        if self.extra_seats { Seat::COUNT } else { Seat::VANILLA_COUNT }
    }

    /// The seats that are taken at the first tic.
    pub fn players(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        let present = self.present;
        Seat::all().filter(move |&seat| present[seat])
    }

    pub(crate) fn monsters_are_fast(&self) -> bool {
        self.fast_monsters || self.skill == Skill::Nightmare
    }

    pub(crate) fn monsters_respawn(&self) -> bool {
        self.respawn_monsters || self.skill == Skill::Nightmare
    }
}

numbered! {
    /// How hard the game is. Players count these from 1.
    #[doc(alias = "skill_t")]
    pub enum Skill {
        Baby "sk_baby" Easy "sk_easy" Medium "sk_medium" Hard "sk_hard" Nightmare "sk_nightmare"
    }
}

/// A word that names none of a setting's values.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{given:?} is not one of {choices}")]
pub struct UnknownChoice {
    given: String,
    choices: String,
}

impl UnknownChoice {
    /// For a setting of another crate that is spelled as these are.
    #[doc(hidden)]
    pub fn new(given: &str, choices: &[&str]) -> Self {
        Self { given: given.into(), choices: choices.join(", ") }
    }
}

/// Gives an enum its spellings on the command line and in files.
macro_rules! spelled {
    ($name:ident { $($variant:ident = $word:literal),* }) => {
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $(Self::$variant => $word),* })
            }
        }

        impl FromStr for $name {
            type Err = UnknownChoice;

            fn from_str(text: &str) -> Result<Self, UnknownChoice> {
                match text.to_ascii_lowercase().as_str() {
                    $($word => Ok(Self::$variant),)*
                    _ => Err(UnknownChoice::new(text, &[$($word),*])),
                }
            }
        }
    };
}

spelled!(Skill { Baby = "1", Easy = "2", Medium = "3", Hard = "4", Nightmare = "5" });
spelled!(Mode { Coop = "coop", Deathmatch = "deathmatch", AltDeath = "altdeath" });
spelled!(Team { Red = "red", Blue = "blue" });
spelled!(GameVersion { Doom19 = "1.9", Ultimate = "ultimate", Final = "final", Final2 = "final2", Chex = "chex", Boom = "boom", Mbf = "mbf", PrBoom = "prboom", Mbf21 = "mbf21" });
spelled!(Dialect { Ticlock = "ticlock", Chocolate = "chocolate", Dsda = "dsda", Woof = "woof", FirstRelease = "ticlock-0.1" });

/// What the players are trying to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// Reach the exit, alone or together.
    Coop,
    /// Fight each other. Weapons stay where they lie, and other items are gone once taken.
    Deathmatch,
    /// Fight each other. Everything is taken, and comes back after 30 seconds.
    AltDeath,
}

impl Mode {
    /// Whether this is either kind of deathmatch.
    pub fn is_deathmatch(self) -> bool {
        self != Self::Coop
    }
}

/// A release of Doom, or of a port that extends it. They differ in small ways that demos notice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "GameVersion_t")]
pub enum GameVersion {
    /// Doom and Doom II 1.9. It also plays demos from 1.4 on.
    Doom19,
    /// The Ultimate Doom: lost souls bounce, and each episode has its own boss.
    Ultimate,
    /// Final Doom: as Ultimate, but teleporting keeps one's height.
    Final,
    /// Final Doom's later release: as Ultimate, and Doom II's sky follows the level.
    Final2,
    /// Chex Quest: as Final2, but monsters drop nothing and the fifth level is the last.
    Chex,
    /// Boom 2.02, which is complevel 9: new lines and sectors, conveyors, ice and wind.
    Boom,
    /// Marine's Best Friend, which is complevel 11: friends, bouncers and smarter monsters.
    Mbf,
    /// PrBoom 2.5, which is complevel 17: MBF with its mistakes mended.
    PrBoom,
    /// MBF21, which is complevel 21: new flags, and code pointers with arguments.
    Mbf21,
}

impl GameVersion {
    /// Whether it is one of id's releases, and not Boom or an heir of it.
    pub fn is_vanilla(self) -> bool {
        self < Self::Boom
    }

    /// The number that dsda-doom's `-complevel` has for it, or for the nearest to it.
    pub fn complevel(self) -> u8 {
        match self {
            Self::Doom19 => 2,
            Self::Ultimate | Self::Final2 | Self::Chex => 3,
            Self::Final => 4,
            Self::Boom => 9,
            Self::Mbf => 11,
            Self::PrBoom => 17,
            Self::Mbf21 => 21,
        }
    }

    /// The version that a `-complevel` stands for, if it is one that can be played. Level 1, Doom
    /// 1.666, is played as 1.9.
    pub fn of_complevel(complevel: u8) -> Option<Self> {
        use GameVersion::*;
        let complevel = if complevel == 1 { Doom19.complevel() } else { complevel };
        [Doom19, Ultimate, Final, Boom, Mbf, PrBoom, Mbf21]
            .into_iter()
            .find(|version| version.complevel() == complevel)
    }

    /// The release that this IWAD came with.
    pub fn usual_for(iwad: IwadKind) -> Self {
        match iwad {
            IwadKind::Retail => Self::Ultimate,
            IwadKind::Tnt | IwadKind::Plutonia => Self::Final,
            IwadKind::Chex => Self::Chex,
            _ => Self::Doom19,
        }
    }
}
