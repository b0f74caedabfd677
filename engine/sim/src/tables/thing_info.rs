use bitflags::bitflags;
use serde::{Deserialize, Serialize};
use ticlock_fixed::Fixed;

use super::{FrameId, Sound, ThingTraits};

bitflags! {
    /// How a thing behaves. The bits are Doom's, since patches and traces use them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    #[doc(alias = "mobjflag_t")]
    pub struct ThingFlags: u32 {
        /// Players pick it up.
        #[doc(alias = "MF_SPECIAL")]
        const ITEM = 1;
        /// It blocks movement.
        #[doc(alias = "MF_SOLID")]
        const SOLID = 1 << 1;
        /// It can be hurt.
        #[doc(alias = "MF_SHOOTABLE")]
        const SHOOTABLE = 1 << 2;
        /// It is never drawn.
        #[doc(alias = "MF_NOSECTOR")]
        const UNSEEN = 1 << 3;
        /// Nothing runs into it, as it is not in the blockmap.
        #[doc(alias = "MF_NOBLOCKMAP")]
        const UNTOUCHABLE = 1 << 4;
        /// Noise wakes it only if it can see the source.
        #[doc(alias = "MF_AMBUSH")]
        const AMBUSH = 1 << 5;
        /// It was just hurt, and will strike back.
        #[doc(alias = "MF_JUSTHIT")]
        const JUST_HIT = 1 << 6;
        /// It takes a step before attacking again.
        #[doc(alias = "MF_JUSTATTACKED")]
        const JUST_ATTACKED = 1 << 7;
        /// It starts on the ceiling.
        #[doc(alias = "MF_SPAWNCEILING")]
        const HANGS = 1 << 8;
        /// It does not fall.
        #[doc(alias = "MF_NOGRAVITY")]
        const NO_GRAVITY = 1 << 9;
        /// It may walk off a ledge.
        #[doc(alias = "MF_DROPOFF")]
        const DROPS_OFF = 1 << 10;
        /// It picks up items.
        #[doc(alias = "MF_PICKUP")]
        const PICKS_UP = 1 << 11;
        /// It passes through walls and things.
        #[doc(alias = "MF_NOCLIP")]
        const NO_CLIP = 1 << 12;
        /// It changes height freely.
        #[doc(alias = "MF_FLOAT")]
        const FLOATS = 1 << 14;
        /// It ignores steps and ledges.
        #[doc(alias = "MF_TELEPORT")]
        const TELEPORTING = 1 << 15;
        /// It explodes on contact.
        #[doc(alias("MF_MISSILE", "P_SpawnMissile", "P_SpawnPlayerMissile"))]
        #[doc(alias("P_ExplodeMissile", "P_RadiusAttack", "PIT_RadiusAttack"))]
        const MISSILE = 1 << 16;
        /// A dead monster left it, so it holds less and never respawns.
        #[doc(alias = "MF_DROPPED")]
        const DROPPED = 1 << 17;
        /// It is hard to see and to aim at.
        #[doc(alias = "MF_SHADOW")]
        const SHADOW = 1 << 18;
        /// Bullets raise dust from it, not blood.
        #[doc(alias = "MF_NOBLOOD")]
        const NO_BLOOD = 1 << 19;
        /// It is dead, and slides off steps.
        #[doc(alias = "MF_CORPSE")]
        const CORPSE = 1 << 20;
        /// It is rising or sinking to get past something.
        #[doc(alias = "MF_INFLOAT")]
        const IN_FLOAT = 1 << 21;
        /// It counts toward the level's kills.
        #[doc(alias = "MF_COUNTKILL")]
        const COUNTS_AS_KILL = 1 << 22;
        /// It counts toward the level's items.
        #[doc(alias = "MF_COUNTITEM")]
        const COUNTS_AS_ITEM = 1 << 23;
        /// It is a lost soul in mid-charge.
        #[doc(alias = "MF_SKULLFLY")]
        const CHARGING = 1 << 24;
        /// It is left out of deathmatches.
        #[doc(alias = "MF_NOTDMATCH")]
        const NOT_IN_DEATHMATCH = 1 << 25;
        /// Which seat's colours it wears: see [`ThingFlags::colour`].
        #[doc(alias = "MF_TRANSLATION")]
        const COLOUR = 7 << Self::COLOUR_SHIFT;
    }
}

impl ThingFlags {
    /// From MBF on: it dies at a touch. In Doom this bit is part of the colour.
    #[doc(alias = "MF_TOUCHY")]
    pub const TOUCHY: Self = Self::from_bits_retain(1 << 28);
    /// From MBF on: it bounces off floors, ceilings and walls.
    #[doc(alias = "MF_BOUNCES")]
    pub const BOUNCES: Self = Self::from_bits_retain(1 << 29);
    /// From MBF on: it is on the players' side.
    #[doc(alias = "MF_FRIEND")]
    pub const FRIEND: Self = Self::from_bits_retain(1 << 30);
    /// From Boom on: what is behind it shows through.
    #[doc(alias = "MF_TRANSLUCENT")]
    pub const TRANSLUCENT: Self = Self::from_bits_retain(1 << 31);

    #[doc(alias = "MF_TRANSSHIFT")]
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
///
/// A [`KindRow`](super::KindRow) is the same with numbers for any frame or sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "mobjinfo_t")]
pub struct ThingInfo<F = FrameId, S = Sound> {
    /// The number that places it on a map; -1 if none does.
    #[doc(alias = "doomednum")]
    pub editor_number: i32,
    /// Its health when new.
    #[doc(alias = "spawnhealth")]
    pub health: i32,
    /// How little a hit pushes it.
    pub mass: i32,
    /// What it does on impact, times one to eight.
    pub damage: i32,
    /// How many steps it takes before its first attack.
    #[doc(alias = "reactiontime")]
    pub reaction_tics: i32,
    /// Its chance in 256 of flinching when hurt.
    #[doc(alias = "painchance")]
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
    #[doc(alias = "spawnstate")]
    pub spawn: F,
    /// The frame for chasing.
    #[doc(alias = "seestate")]
    pub see: F,
    /// The frame for flinching.
    #[doc(alias = "painstate")]
    pub pain: F,
    /// The frame for a close attack.
    #[doc(alias = "meleestate")]
    pub melee: F,
    /// The frame for a far attack.
    #[doc(alias = "missilestate")]
    pub missile: F,
    /// The frame for dying, or for exploding.
    #[doc(alias = "deathstate")]
    pub death: F,
    /// The frame for being blown apart.
    #[doc(alias = "xdeathstate")]
    pub gib: F,
    /// The frame for being raised from the dead.
    #[doc(alias = "raisestate")]
    pub raise: F,
    /// Heard when it wakes or is launched.
    #[doc(alias = "seesound")]
    pub see_sound: S,
    /// Heard when it attacks at close range.
    #[doc(alias = "attacksound")]
    pub attack_sound: S,
    /// Heard when it flinches.
    #[doc(alias = "painsound")]
    pub pain_sound: S,
    /// Heard when it dies or explodes.
    #[doc(alias = "deathsound")]
    pub death_sound: S,
    /// Heard now and then while it chases.
    #[doc(alias = "activesound")]
    pub active_sound: S,
    pub(crate) traits: ThingTraits,
}

impl<F, S> ThingInfo<F, S> {
    pub(crate) fn missile_speed(&self) -> Fixed {
        Fixed::from_bits(self.speed)
    }

    /// Its mass as a divisor. The ports crash on 0.
    pub(crate) fn inertia(&self) -> i32 {
        if self.mass == 0 { 1 } else { self.mass }
    }

    pub(super) fn convert<G, T>(self, frame: fn(F) -> G, sound: fn(S) -> T) -> ThingInfo<G, T> {
        ThingInfo {
            editor_number: self.editor_number,
            health: self.health,
            mass: self.mass,
            damage: self.damage,
            reaction_tics: self.reaction_tics,
            pain_chance: self.pain_chance,
            speed: self.speed,
            radius: self.radius,
            height: self.height,
            flags: self.flags,
            spawn: frame(self.spawn),
            see: frame(self.see),
            pain: frame(self.pain),
            melee: frame(self.melee),
            missile: frame(self.missile),
            death: frame(self.death),
            gib: frame(self.gib),
            raise: frame(self.raise),
            see_sound: sound(self.see_sound),
            attack_sound: sound(self.attack_sound),
            pain_sound: sound(self.pain_sound),
            death_sound: sound(self.death_sound),
            active_sound: sound(self.active_sound),
            traits: self.traits,
        }
    }
}
