use bitflags::bitflags;
use serde::{Deserialize, Serialize};
use ticlock_fixed::Fixed;

use super::{FrameId, Sound};

bitflags! {
    /// How a thing behaves. The bits are Doom's, since patches and traces use them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct ThingFlags: u32 {
        /// Players pick it up.
        const ITEM = 1;
        /// It blocks movement.
        const SOLID = 1 << 1;
        /// It can be hurt.
        const SHOOTABLE = 1 << 2;
        /// It is never drawn.
        const UNSEEN = 1 << 3;
        /// Nothing runs into it, as it is not in the blockmap.
        const UNTOUCHABLE = 1 << 4;
        /// Noise wakes it only if it can see the source.
        const AMBUSH = 1 << 5;
        /// It was just hurt, and will strike back.
        const JUST_HIT = 1 << 6;
        /// It takes a step before attacking again.
        const JUST_ATTACKED = 1 << 7;
        /// It starts on the ceiling.
        const HANGS = 1 << 8;
        /// It does not fall.
        const NO_GRAVITY = 1 << 9;
        /// It may walk off a ledge.
        const DROPS_OFF = 1 << 10;
        /// It picks up items.
        const PICKS_UP = 1 << 11;
        /// It passes through walls and things.
        const NO_CLIP = 1 << 12;
        /// It changes height freely.
        const FLOATS = 1 << 14;
        /// It ignores steps and ledges.
        const TELEPORTING = 1 << 15;
        /// It explodes on contact.
        const MISSILE = 1 << 16;
        /// A dead monster left it, so it holds less and never respawns.
        const DROPPED = 1 << 17;
        /// It is hard to see and to aim at.
        const SHADOW = 1 << 18;
        /// Bullets raise dust from it, not blood.
        const NO_BLOOD = 1 << 19;
        /// It is dead, and slides off steps.
        const CORPSE = 1 << 20;
        /// It is rising or sinking to get past something.
        const IN_FLOAT = 1 << 21;
        /// It counts toward the level's kills.
        const COUNTS_AS_KILL = 1 << 22;
        /// It counts toward the level's items.
        const COUNTS_AS_ITEM = 1 << 23;
        /// It is a lost soul in mid-charge.
        const CHARGING = 1 << 24;
        /// It is left out of deathmatches.
        const NOT_IN_DEATHMATCH = 1 << 25;
        /// Which seat's colours it wears: see [`ThingFlags::colour`].
        const COLOUR = 7 << Self::COLOUR_SHIFT;
    }
}

impl ThingFlags {
    const COLOUR_SHIFT: u32 = 26;

    /// The index of the seat whose colours the thing wears; 0 leaves its pictures as they are.
    pub fn colour(self) -> usize {
        ((self & Self::COLOUR).bits() >> Self::COLOUR_SHIFT) as usize
    }

    pub(crate) fn coloured(seat_index: usize) -> Self {
        Self::from_bits_retain((seat_index as u32) << Self::COLOUR_SHIFT)
    }
}

/// What all things of one kind share (`mobjinfo_t`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ThingInfo {
    /// The number that places it on a map; -1 if none does.
    pub editor_number: i32,
    /// Its health when new.
    pub health: i32,
    /// How little a hit pushes it.
    pub mass: i32,
    /// What it does on impact, times one to eight.
    pub damage: i32,
    /// How many steps it takes before its first attack.
    pub reaction_tics: i32,
    /// Its chance in 256 of flinching when hurt.
    pub pain_chance: i32,
    /// Map units per step for a walker; the bits of a [`Fixed`] per tic for a missile.
    pub speed: i32,
    /// Half its width.
    pub radius: Fixed,
    /// Its height.
    pub height: Fixed,
    /// Its flags when new.
    pub flags: ThingFlags,
    /// Its first frame.
    pub spawn: FrameId,
    /// The frame for chasing.
    pub see: FrameId,
    /// The frame for flinching.
    pub pain: FrameId,
    /// The frame for a close attack.
    pub melee: FrameId,
    /// The frame for a far attack.
    pub missile: FrameId,
    /// The frame for dying, or for exploding.
    pub death: FrameId,
    /// The frame for being blown apart.
    pub gib: FrameId,
    /// The frame for being raised from the dead.
    pub raise: FrameId,
    /// Heard when it wakes or is launched.
    pub see_sound: Sound,
    /// Heard when it attacks at close range.
    pub attack_sound: Sound,
    /// Heard when it flinches.
    pub pain_sound: Sound,
    /// Heard when it dies or explodes.
    pub death_sound: Sound,
    /// Heard now and then while it chases.
    pub active_sound: Sound,
}

impl ThingInfo {
    pub(crate) fn missile_speed(&self) -> Fixed {
        Fixed::from_bits(self.speed)
    }
}
