use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use ticlock_fixed::{Angle, BoundingBox, Fixed, Vec2};
use ticlock_wad_tools::map::{MapThing, SectorId};

use crate::Seat;
use crate::tables::{FrameId, KindId, Mbf21Flags, StateId, ThingFlags, ThingKind};

/// One of a level's [`Thing`]s. Some time after a thing is removed, its id goes to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ThingId(NonZeroU32);

impl ThingId {
    pub(crate) fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    /// A small number that no other thing in the level has now.
    #[inline]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A player's body, a monster, a missile, an item or a decoration (`mobj_t`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
// The fields up to `removed` share one cache line: they are all that most turns and searches read.
// A search for things in the way loads the first three as one.
#[repr(C, align(64))]
#[doc(alias("P_SpawnMobj", "P_RespawnSpecials", "P_NightmareRespawn"))]
#[doc(alias("P_RemoveMobj", "P_SetMobjState", "mobj_t"))]
pub struct Thing {
    /// How it behaves.
    pub flags: ThingFlags,
    /// Where its middle is on the map. `world/physics/collision.rs` decides where it can go.
    #[doc(alias("P_TryMove", "P_TeleportMove", "P_CheckPosition", "PIT_CheckLine"))]
    #[doc(alias("PIT_CheckThing", "PIT_StompThing"))]
    pub position: Vec2,
    /// Half its width.
    pub radius: Fixed,
    /// The height of its feet.
    pub z: Fixed,
    /// Its height.
    pub height: Fixed,
    /// How far it moves across the map each tic.
    #[doc(alias("momx", "momy", "P_XYMovement", "P_ZMovement", "P_SlideMove"))]
    #[doc(alias("PTR_SlideTraverse", "P_HitSlideLine"))]
    pub momentum: Vec2,
    /// How far it rises each tic.
    #[doc(alias = "momz")]
    pub momentum_z: Fixed,
    /// The highest floor under it.
    #[doc(alias = "floorz")]
    pub floor_z: Fixed,
    /// Tics until the next frame; -1 is for ever.
    pub tics: i32,
    /// The sector under its middle.
    #[doc(alias = "subsector")]
    pub sector: SectorId,
    /// The next in its blockmap cell's list.
    #[doc(alias = "bnext")]
    pub(crate) next_in_cell: Option<ThingId>,
    /// Where it is in its animation.
    pub state: StateId,
    /// The same by name. For a frame that Doom lacks, it is Doom's last.
    #[doc(alias = "state")]
    pub frame: FrameId,
    /// What it is, by name. For a kind that Doom lacks, it is Doom's last.
    #[doc(alias = "type")]
    pub kind: ThingKind,
    /// A removed thing no longer thinks, but whoever refers to it still reads its last values.
    pub(crate) removed: bool,
    /// What it is.
    pub kind_id: KindId,
    /// Which way it faces.
    pub angle: Angle,

    /// The lowest ceiling over it.
    #[doc(alias = "ceilingz")]
    pub ceiling_z: Fixed,
    /// It is dead at 0 or less.
    #[doc(alias("P_DamageMobj", "P_KillMobj"))]
    pub health: i32,
    /// Which way a monster is walking.
    #[doc(alias("movedir", "P_CheckMeleeRange", "P_CheckMissileRange", "P_Move"))]
    #[doc(alias("P_NewChaseDir", "P_TryWalk"))]
    pub heading: Heading,
    /// Whose body it is. A player's old corpses belong to nobody.
    pub player: Option<Seat>,
    /// Whose colours it wears, where its flags have no room to say.
    pub(crate) wears: Option<Seat>,
    /// The seat at which a monster goes on looking for players.
    #[doc(alias = "lastlook")]
    pub(crate) last_look: Seat,
    /// Where it comes back when it respawns.
    #[doc(alias = "spawnpoint")]
    pub(crate) spawn_point: MapThing,
    /// Steps until a monster picks a new heading. A corpse counts tics in it until it respawns.
    #[doc(alias = "movecount")]
    pub steps_left: i32,
    /// Steps until a monster may attack; tics until a teleported player may move.
    #[doc(alias = "reactiontime")]
    pub reaction: i32,
    /// Steps for which a monster keeps its target, whoever hurts it.
    #[doc(alias = "threshold")]
    pub grudge: i32,
    /// Whom a monster hunts, or who fired a missile.
    #[doc(alias("P_NoiseAlert", "P_RecursiveSound", "P_LookForPlayers"))]
    pub target: Option<ThingId>,

    /// The tic in which it appeared. With its id, this tells it from all other things.
    pub born: u32,
    /// Whom a homing missile or a flame follows.
    pub(crate) tracer: Option<ThingId>,
    pub(crate) mbf21_flags: Mbf21Flags,

    /// The one before it in its blockmap cell's list.
    #[doc(alias = "bprev")]
    pub(crate) previous_in_cell: Option<ThingId>,
}

// Snapshots copy every thing, so what only Boom's heirs need is in `Extra`.
const _: () = assert!(size_of::<Thing>() == 128);

impl Thing {
    /// The index of the seat whose colours it wears; 0 leaves its pictures as they are.
    pub fn colour(&self) -> usize {
        self.wears.map_or(self.flags.colour(), Seat::index)
    }

    #[inline]
    pub(crate) fn show(&mut self, state: StateId) {
        (self.state, self.frame) = (state, state.or_last());
    }

    #[inline]
    pub(crate) fn has(&self, flags: Mbf21Flags) -> bool {
        self.mbf21_flags.intersects(flags)
    }

    /// Whether it is on the players' side. Before MBF its flag for that means nothing.
    pub fn is_friend_in(&self, settings: &crate::Settings) -> bool {
        settings.version >= crate::GameVersion::Mbf && self.is(ThingFlags::FRIEND)
    }

    /// Whether it has any of `flags`.
    #[inline]
    pub fn is(&self, flags: ThingFlags) -> bool {
        self.flags.intersects(flags)
    }

    /// The height of its head.
    #[inline]
    pub(crate) fn top(&self) -> Fixed {
        self.z + self.height
    }

    /// The square that it covers.
    pub fn bounds(&self) -> BoundingBox {
        BoundingBox::around(self.position, self.radius)
    }

    /// Whether a square at `centre` that reaches `radius` each way overlaps it.
    #[inline]
    pub(crate) fn touches(&self, centre: Vec2, radius: Fixed) -> bool {
        let (reach, offset) = (self.radius + radius, self.position - centre);
        offset.x.abs().max(offset.y.abs()) < reach
    }

    pub(crate) fn halt(&mut self) {
        (self.momentum, self.momentum_z) = (Vec2::ZERO, Fixed::ZERO);
    }
}

numbered! {
    /// The eight ways that a monster can walk, and standing still.
    #[doc(alias = "dirtype_t")]
    pub enum Heading {
        East "DI_EAST" NorthEast "DI_NORTHEAST" North "DI_NORTH" NorthWest "DI_NORTHWEST"
        West "DI_WEST" SouthWest "DI_SOUTHWEST" South "DI_SOUTH" SouthEast "DI_SOUTHEAST"
        Nowhere "DI_NODIR"
    }
}

impl Heading {
    pub(crate) fn opposite(self) -> Self {
        if self == Self::Nowhere { self } else { Self::ALL[(self as usize + 4) % 8] }
    }

    pub(crate) fn angle(self) -> Option<Angle> {
        (self != Self::Nowhere).then(|| Angle::DEG_45 * self as i32)
    }

    /// A step of about one unit.
    #[doc(alias("xspeed", "yspeed"))]
    pub(crate) fn step(self) -> Vec2 {
        const STRAIGHT: i32 = Fixed::ONE.to_bits();
        const DIAGONAL: i32 = 47_000;
        let (x, y) = match self {
            Self::East => (STRAIGHT, 0),
            Self::NorthEast => (DIAGONAL, DIAGONAL),
            Self::North => (0, STRAIGHT),
            Self::NorthWest => (-DIAGONAL, DIAGONAL),
            Self::West => (-STRAIGHT, 0),
            Self::SouthWest => (-DIAGONAL, -DIAGONAL),
            Self::South => (0, -STRAIGHT),
            Self::SouthEast => (DIAGONAL, -DIAGONAL),
            Self::Nowhere => (0, 0),
        };
        Vec2::new(Fixed::from_bits(x), Fixed::from_bits(y))
    }
}
