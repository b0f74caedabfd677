//! The options that Boom and its heirs let a player set, and that their demos record.

use std::fmt;
use std::str::FromStr;

use bitflags::bitflags;
use serde::{Deserialize, Serialize};
use ticlock_wad_tools::text::to_utf8;
use ticlock_wad_tools::{Name, WadStack};

use crate::{GameVersion, UnknownChoice};

bitflags! {
    /// The `comp_` flags. Each brings back an older behaviour, and the bits are in the order of a
    /// PrBoom demo's header.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct CompFlags: u32 {
        /// Any monster telefrags on MAP30, and none elsewhere.
        const TELEFRAG = 1;
        /// Monsters never free themselves from ledges.
        const DROPOFF = 1 << 1;
        /// A crushed corpse rises as a ghost.
        const VILE = 1 << 2;
        /// Pain elementals stop at 21 lost souls.
        const PAIN = 1 << 3;
        /// Lost souls can be spat through walls.
        const SKULL = 1 << 4;
        /// A fast door sounds twice as it closes.
        const BLAZING = 1 << 5;
        /// Tagged doors change no lights.
        const DOORLIGHT = 1 << 6;
        /// Neighbouring sectors are searched with Doom's mistakes.
        const MODEL = 1 << 7;
        /// The god cheat does not stop a telefrag.
        const GOD = 1 << 8;
        /// Things do not topple off ledges.
        const FALLOFF = 1 << 9;
        /// Floors and ceilings move with Doom's mistakes.
        const FLOORS = 1 << 10;
        /// Invulnerability leaves the sky as it is.
        const SKYMAP = 1 << 11;
        /// Monsters keep a target that they cannot see.
        const PURSUIT = 1 << 12;
        /// Monsters get stuck on door tracks.
        const DOORSTUCK = 1 << 13;
        /// Monsters walk off lifts.
        const STAYLIFT = 1 << 14;
        /// A dead player can end a level.
        const ZOMBIE = 1 << 15;
        /// Stairs are built with Doom's mistakes.
        const STAIRS = 1 << 16;
        /// Power-up cheats run out. Carried in demos; it has no effect here.
        const INFCHEAT = 1 << 17;
        /// A line with tag 0 acts on every untagged sector.
        const ZEROTAGS = 1 << 18;
        /// A fast move west or south is taken in one step.
        const MOVEBLOCK = 1 << 19;
        /// A monster that no map placed respawns at the origin.
        const RESPAWN = 1 << 20;
        /// Sounds play with Doom's mistakes.
        const SOUND = 1 << 21;
        /// Bosses end levels as before The Ultimate Doom.
        const BOSS_666 = 1 << 22;
        /// Lost souls do not bounce off floors and ceilings.
        const SOUL = 1 << 23;
        /// See-through walls are not animated. Carried in demos; it has no effect here.
        const MASKEDANIM = 1 << 24;
        /// The status bar's face is shocked by healing. Carried in demos; it has no effect here.
        const OUCHFACE = 1 << 25;
        /// A patch's `Max Health` applies only to bonuses.
        const MAXHEALTH = 1 << 26;
        /// No thing is translucent unless a patch says so.
        const TRANSLUCENCY = 1 << 27;
        /// Monsters cannot be pushed off ledges.
        const LEDGEBLOCK = 1 << 28;
        /// What `A_Spawn` makes takes its maker's side.
        const FRIENDLYSPAWN = 1 << 29;
        /// A slow conveyor moves a voodoo doll too slowly.
        const VOODOOSCROLLER = 1 << 30;
        /// Line flag 0x800 clears all flags but Doom's.
        const RESERVEDLINEFLAG = 1 << 31;
    }
}

impl CompFlags {
    /// Those that `version` lets a player set. It fixes the rest.
    pub fn settable_in(version: GameVersion) -> Self {
        let up_to = |last: Self| Self::from_bits_retain(last.bits() | (last.bits() - 1));
        match version {
            GameVersion::Mbf => up_to(Self::ZEROTAGS),
            GameVersion::PrBoom => up_to(Self::TRANSLUCENCY),
            GameVersion::Mbf21 => {
                up_to(Self::ZEROTAGS) | Self::RESPAWN | Self::SOUL | !up_to(Self::TRANSLUCENCY)
            }
            _ => Self::empty(),
        }
    }

    fn usual_for(version: GameVersion) -> Self {
        let always = Self::ZOMBIE | Self::RESERVEDLINEFLAG;
        let mbf = Self::RESPAWN
            | Self::SOUL
            | Self::OUCHFACE
            | Self::FRIENDLYSPAWN
            | Self::VOODOOSCROLLER;
        let boom = Self::TELEFRAG
            | Self::DROPOFF
            | Self::FALLOFF
            | Self::SKYMAP
            | Self::PURSUIT
            | Self::STAYLIFT
            | Self::INFCHEAT
            | Self::MOVEBLOCK;
        always
            | match version {
                GameVersion::Boom => mbf | boom,
                GameVersion::Mbf => mbf,
                GameVersion::PrBoom => Self::PURSUIT | Self::VOODOOSCROLLER,
                GameVersion::Mbf21 => Self::PURSUIT | Self::LEDGEBLOCK | Self::FRIENDLYSPAWN,
                _ => Self::all(),
            }
    }

    /// A single flag's name in an `OPTIONS` lump.
    fn option_name(name: &str) -> String {
        format!("comp_{}", name.trim_start_matches("BOSS_").to_ascii_lowercase())
    }
}

/// The options of Boom and its heirs. A version ignores those that it lacks.
///
/// They are spelled as a list, such as `seed=1993 weapon_recoil=1 comp_pursuit=0`, with the names of
/// an `OPTIONS` lump. One that is left out is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Options {
    /// What the random generators start from.
    #[doc(alias = "rngseed")]
    pub seed: u32,
    /// Each use of random numbers has a generator of its own.
    pub demo_insurance: bool,
    /// A monster goes back to its last enemy.
    pub monsters_remember: bool,
    /// Ice and mud work.
    pub variable_friction: bool,
    /// Wind, currents and point pushers work.
    pub allow_pushers: bool,
    /// Firing pushes a player back.
    pub weapon_recoil: bool,
    /// The view and the weapon bob.
    pub player_bobbing: bool,
    /// Monsters on one side fight when they hurt each other.
    pub monster_infighting: bool,
    /// Monsters back away from enemies that fight at close range.
    pub monster_backing: bool,
    /// Monsters keep out from under crushers.
    pub monster_avoid_hazards: bool,
    /// Ice and mud affect monsters.
    pub monster_friction: bool,
    /// Monsters come to the aid of their dying.
    pub help_friends: bool,
    /// Dogs jump off ledges.
    pub dog_jumping: bool,
    /// Monsters climb steep stairs.
    pub monkeys: bool,
    /// How many dogs a lone player has.
    #[doc(alias = "player_helpers")]
    pub dogs: u8,
    /// How far friends keep from each other.
    #[doc(alias = "distfriend")]
    pub friend_distance: u16,
    /// The older behaviours that are brought back.
    pub comp: CompFlags,
}

impl Options {
    /// What `version` has unless told otherwise.
    pub fn usual_for(version: GameVersion) -> Self {
        let (boom, mbf) = (version >= GameVersion::Boom, version >= GameVersion::Mbf);
        Self {
            seed: 1993,
            monsters_remember: boom,
            variable_friction: boom,
            allow_pushers: boom,
            player_bobbing: true,
            monster_infighting: true,
            monster_avoid_hazards: mbf,
            monster_friction: mbf,
            dog_jumping: mbf,
            friend_distance: 128,
            comp: CompFlags::usual_for(version),
            ..Self::default()
        }
    }

    /// What the WADs' `OPTIONS` lump makes of the usual ones, if they have one and `version` reads
    /// it. A line is a name and a number, and any other is skipped.
    #[doc(alias = "OPTIONS")]
    pub fn load(wads: &WadStack, version: GameVersion) -> Option<Self> {
        const MAX_LINES: usize = 10_000;
        const MOST_DOGS: u8 = 3;
        let lump = wads.read(Name::new("OPTIONS")).ok().filter(|_| version >= GameVersion::Mbf)?;
        let mut options = Self::usual_for(version);
        for line in String::from_utf8_lossy(&to_utf8(&lump)).lines().take(MAX_LINES) {
            let mut words = line.split_whitespace();
            if let (Some(name), Some(Ok(value))) = (words.next(), words.next().map(str::parse)) {
                options.set(&name.to_ascii_lowercase(), value);
            }
        }
        Some(Self { dogs: options.dogs.min(MOST_DOGS), ..options }.within(version))
    }

    /// These options, with those that `version` lacks as it fixes them.
    pub(crate) fn within(self, version: GameVersion) -> Self {
        let (usual, settable) = (Self::usual_for(version), CompFlags::settable_in(version));
        let comp = self.comp & settable | (usual.comp - settable);
        match version {
            GameVersion::Mbf21 => Self {
                demo_insurance: false,
                variable_friction: true,
                allow_pushers: true,
                comp,
                ..self
            },
            GameVersion::Mbf | GameVersion::PrBoom => Self { comp, ..self },
            GameVersion::Boom => Self {
                seed: self.seed,
                demo_insurance: self.demo_insurance,
                monsters_remember: self.monsters_remember,
                variable_friction: self.variable_friction,
                allow_pushers: self.allow_pushers,
                weapon_recoil: self.weapon_recoil,
                player_bobbing: self.player_bobbing,
                ..usual
            },
            _ => usual,
        }
    }

    /// Sets one by its name in an `OPTIONS` lump. Returns whether there is such an option.
    pub fn set(&mut self, name: &str, value: u32) -> bool {
        let flag = CompFlags::all().iter_names().find(|(it, _)| CompFlags::option_name(it) == name);
        if let Some((_, flag)) = flag {
            self.comp.set(flag, value != 0);
        } else if let Some((_, on)) = self.switches().into_iter().find(|(it, _)| *it == name) {
            *on = value != 0;
        } else {
            match name {
                "seed" => self.seed = value,
                "player_helpers" => self.dogs = value.try_into().unwrap_or(u8::MAX),
                "friend_distance" => self.friend_distance = value.try_into().unwrap_or(u16::MAX),
                _ => return false,
            }
        }
        true
    }

    /// The name and value of each that is not 0.
    pub fn values(mut self) -> Vec<(String, u32)> {
        let numbers = [
            ("seed", self.seed),
            ("player_helpers", self.dogs.into()),
            ("friend_distance", self.friend_distance.into()),
        ];
        let flags = self.comp.iter_names().map(|(name, _)| (CompFlags::option_name(name), 1));
        let switches = self.switches().map(|(name, on)| (name, u32::from(*on)));
        let plain = numbers.into_iter().chain(switches).filter(|&(_, value)| value != 0);
        plain.map(|(name, value)| (name.to_owned(), value)).chain(flags).collect()
    }

    fn switches(&mut self) -> [(&'static str, &mut bool); 13] {
        [
            ("demo_insurance", &mut self.demo_insurance),
            ("monsters_remember", &mut self.monsters_remember),
            ("variable_friction", &mut self.variable_friction),
            ("allow_pushers", &mut self.allow_pushers),
            ("weapon_recoil", &mut self.weapon_recoil),
            ("player_bobbing", &mut self.player_bobbing),
            ("monster_infighting", &mut self.monster_infighting),
            ("monster_backing", &mut self.monster_backing),
            ("monster_avoid_hazards", &mut self.monster_avoid_hazards),
            ("monster_friction", &mut self.monster_friction),
            ("help_friends", &mut self.help_friends),
            ("dog_jumping", &mut self.dog_jumping),
            ("monkeys", &mut self.monkeys),
        ]
    }
}

impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.values().into_iter().map(|(name, value)| format!("{name}={value}"));
        f.pad(&Vec::from_iter(words).join(" "))
    }
}

impl FromStr for Options {
    type Err = UnknownChoice;

    fn from_str(text: &str) -> Result<Self, UnknownChoice> {
        let mut options = Self::default();
        for word in text.split_whitespace() {
            let setting =
                word.split_once('=').and_then(|(name, it)| Some((name, it.parse().ok()?)));
            if !setting.is_some_and(|(name, value)| options.set(name, value)) {
                return Err(UnknownChoice::new(word, &["Boom's options, as name=number"]));
            }
        }
        Ok(options)
    }
}
