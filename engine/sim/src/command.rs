//! What a player asks for in one tic: the only input that the simulation has.

use serde::{Deserialize, Serialize};

use crate::tables::Weapon;
use crate::{BySeat, Power};

/// Every seat's command for one tic.
///
/// An empty seat has `None`. A seat that gains a command joins on that tic, and one that loses it
/// leaves.
pub type TicCommands = BySeat<Option<TicCommand>>;

/// One player's input for one tic (`ticcmd_t`).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[doc(alias = "ticcmd_t")]
pub struct TicCommand {
    /// Thrust forward: 25 walks and 50 runs.
    #[doc(alias = "forwardmove")]
    pub forward: i8,
    /// Thrust to the right: 24 walks and 40 runs.
    #[doc(alias = "sidemove")]
    pub side: i8,
    /// Turn to the left, in 65,536ths of a circle.
    #[doc(alias = "angleturn")]
    pub turn: i16,
    /// What is held down.
    pub buttons: Buttons,
    /// A cheat to apply. Only a single player's are obeyed, and on Nightmare only a warp.
    /// [`Cheat::Abandon`], [`Cheat::Return`] and [`Cheat::TakeOver`] are obeyed in any game.
    pub cheat: Option<Cheat>,
}

impl TicCommand {
    /// The length of [`TicCommand::to_bytes`].
    pub const SIZE: usize = 6;

    /// Forward, side, the turn's low and high bytes, buttons and cheat.
    pub fn to_bytes(self) -> [u8; Self::SIZE] {
        let [turn_low, turn_high] = self.turn.to_le_bytes();
        let cheat = self.cheat.map_or(0, Cheat::to_byte);
        [self.forward as u8, self.side as u8, turn_low, turn_high, self.buttons.0, cheat]
    }

    /// The reverse of [`TicCommand::to_bytes`]. An unknown cheat is dropped.
    pub fn from_bytes(bytes: [u8; Self::SIZE]) -> Self {
        let [forward, side, turn_low, turn_high, buttons, cheat] = bytes;
        Self {
            forward: forward as i8,
            side: side as i8,
            turn: i16::from_le_bytes([turn_low, turn_high]),
            buttons: Buttons(buttons),
            cheat: Cheat::from_byte(cheat),
        }
    }

    /// This command held for another tic, without what must happen only once.
    pub fn repeated(self) -> Self {
        let buttons = if self.buttons.is_special() { Buttons::NONE } else { self.buttons };
        Self { buttons, cheat: None, ..self }
    }
}

/// A command's button byte: fire, use and a weapon to choose; or else a special request.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[doc(alias = "buttoncode_t")]
pub struct Buttons(pub u8);

impl Buttons {
    /// Nothing pressed.
    pub const NONE: Self = Self(0);
    /// Fire the weapon.
    #[doc(alias = "BT_ATTACK")]
    pub const FIRE: Self = Self(1);
    /// Open a door or press a switch.
    #[doc(alias = "BT_USE")]
    pub const USE: Self = Self(2);
    /// Pause or resume the game. It cannot be combined with other buttons.
    #[doc(alias = "BTS_PAUSE")]
    pub const PAUSE: Self = Self(Self::SPECIAL | 1);

    const CHANGE_WEAPON: u8 = 4;
    #[doc(alias = "BT_WEAPONSHIFT")]
    const WEAPON_SHIFT: u8 = 3;
    const SPECIAL: u8 = 0x80;

    /// Asks for a weapon. The two shotguns share a key, so asking for either may bring the other.
    #[doc(alias = "BT_CHANGE")]
    pub fn choose(weapon: Weapon) -> Self {
        let weapon = if weapon == Weapon::SuperShotgun { Weapon::Shotgun } else { weapon };
        Self(Self::CHANGE_WEAPON | (weapon as u8) << Self::WEAPON_SHIFT)
    }

    /// Asks for exactly this weapon, as commands do from Boom on.
    pub fn choose_exactly(weapon: Weapon) -> Self {
        Self(Self::CHANGE_WEAPON | (weapon as u8) << Self::WEAPON_SHIFT)
    }

    /// The weapon asked for from Boom on, where its number has four bits.
    pub fn exact_weapon(self) -> Option<Weapon> {
        let weapon = Weapon::from_number(usize::from(self.0 >> Self::WEAPON_SHIFT & 15));
        weapon.filter(|_| self.0 & Self::CHANGE_WEAPON != 0)
    }

    /// Whether the fire bit is set.
    pub fn fires(self) -> bool {
        self.0 & Self::FIRE.0 != 0
    }

    /// Whether the use bit is set.
    pub fn uses(self) -> bool {
        self.0 & Self::USE.0 != 0
    }

    /// The weapon asked for.
    #[doc(alias = "BT_WEAPONMASK")]
    pub fn chosen_weapon(self) -> Option<Weapon> {
        let weapon = Weapon::from_number(usize::from(self.0 >> Self::WEAPON_SHIFT & 7));
        weapon.filter(|_| self.0 & Self::CHANGE_WEAPON != 0)
    }

    /// Whether the byte is a request to pause or save, and not a set of buttons.
    #[doc(alias = "BT_SPECIAL")]
    pub fn is_special(self) -> bool {
        self.0 & Self::SPECIAL != 0
    }

    /// Whether it asks to pause or resume.
    pub(crate) fn pauses(self) -> bool {
        self.0 & (Self::SPECIAL | 3) == Self::PAUSE.0
    }
}

impl std::ops::BitOr for Buttons {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::BitOrAssign for Buttons {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// A cheat that changes the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "ST_Responder")]
pub enum Cheat {
    /// Toggles invulnerability (`iddqd`).
    #[doc(alias = "iddqd")]
    God,
    /// Toggles walking through walls (`idclip`).
    #[doc(alias("idclip", "idspispopd"))]
    NoClip,
    /// Every weapon, with ammunition and armour (`idfa`).
    #[doc(alias = "idfa")]
    Arsenal,
    /// The same, and every key (`idkfa`).
    #[doc(alias = "idkfa")]
    ArsenalAndKeys,
    /// The chainsaw (`idchoppers`).
    #[doc(alias = "idchoppers")]
    Chainsaw,
    /// Toggles a power-up (`idbehold`).
    #[doc(alias = "idbehold")]
    Power(Power),
    /// Starts afresh on another level (`idclev`). The number is the two digits as typed, so 23 is
    /// MAP23 or E2M3.
    #[doc(alias = "idclev")]
    Warp(u8),
    /// No cheat, but a seat's last command in any game: its player is gone before this tic, and
    /// the body stays in the level, as in Doom (`PlayerQuitGame`).
    Abandon,
    /// No cheat, but the first command of a player who is back in their seat: they enter with the
    /// health, weapons and keys that they left with.
    Return,
    /// No cheat, but the first command of a stranger in a seat that has been used: its score is
    /// cleared.
    TakeOver,
}

impl Cheat {
    const FIRST_POWER: u8 = 16;
    const FIRST_WARP: u8 = 128;

    fn to_byte(self) -> u8 {
        match self {
            Self::God => 1,
            Self::NoClip => 2,
            Self::Arsenal => 3,
            Self::ArsenalAndKeys => 4,
            Self::Chainsaw => 5,
            Self::Abandon => 6,
            Self::Return => 7,
            Self::TakeOver => 8,
            Self::Power(power) => Self::FIRST_POWER + power as u8,
            Self::Warp(digits) => Self::FIRST_WARP.saturating_add(digits),
        }
    }

    fn from_byte(byte: u8) -> Option<Self> {
        match byte {
            1 => Some(Self::God),
            2 => Some(Self::NoClip),
            3 => Some(Self::Arsenal),
            4 => Some(Self::ArsenalAndKeys),
            5 => Some(Self::Chainsaw),
            6 => Some(Self::Abandon),
            7 => Some(Self::Return),
            8 => Some(Self::TakeOver),
            Self::FIRST_WARP.. => Some(Self::Warp(byte - Self::FIRST_WARP)),
            Self::FIRST_POWER.. => {
                Power::from_number((byte - Self::FIRST_POWER).into()).map(Self::Power)
            }
            _ => None,
        }
    }
}
