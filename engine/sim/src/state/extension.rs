//! What Boom and its heirs add to a level. Under Doom's own rules it stays empty.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use ticlock_fixed::{Fixed, Vec2};
use ticlock_wad_tools::map::SectorId;

use super::ThingId;

reusing_clone! {
    #[derive(Default)]
    pub struct Extension {
        /// One for each thing that has needed it.
        pub extras: Vec<Extra>,
        /// The things that touch each sector, in the order in which they came to.
        #[doc(alias = "touching_thinglist")]
        pub things_touching: Vec<Vec<ThingId>>,
        /// The sectors that each thing touches, in the order in which it came to.
        #[doc(alias = "touching_sectorlist")]
        pub sectors_touched: Vec<Vec<SectorId>>,
        /// Each [`ThinkerClass`]'s monsters, in the order in which their enemies consider them.
        #[doc(alias = "thinkerclasscap")]
        pub class_lists: [VecDeque<ThingId>; 2],
        /// One for each of the map's scrollers.
        pub scrolls: Vec<Scroll>,
        pub point_pushers: Vec<PointPusher>,
        pub locked_steps: Vec<LockedStep>,
    }
}

/// The rest of a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extra {
    /// Where it was when it entered its blockmap cell, which it may since have left unannounced.
    pub linked_at: Vec2,
    /// The sector that it touches, if it touches only one. This is quicker to reach than its list.
    pub sole_sector: Option<SectorId>,
    /// The lowest floor under it.
    #[doc(alias = "dropoffz")]
    pub lowest_floor: Fixed,
    #[doc(alias = "lastenemy")]
    pub last_enemy: Option<ThingId>,
    /// The class whose list it is in.
    pub class: Option<ThinkerClass>,
    /// Steps for which it backs away while facing its target.
    #[doc(alias = "strafecount")]
    pub backing_steps: u8,
    /// Steps until it thinks about another target.
    #[doc(alias = "pursuecount")]
    pub pursuit_steps: u8,
    /// How much torque is damped.
    pub gear: u8,
    #[doc(alias = "MIF_FALLING")]
    pub is_toppling: bool,
    /// Whether it has come to rest, so that a touch sets it off if it is touchy.
    #[doc(alias = "MIF_ARMED")]
    pub is_armed: bool,
    /// Whether a conveyor or a pusher has moved it since its last turn.
    #[doc(alias = "MIF_SCROLLING")]
    pub is_carried: bool,
    #[doc(alias = "MIF_LINEDONE")]
    pub spent_line_effect: bool,
    /// In Boom itself, the ground that has marked it.
    pub friction: Friction,
}

impl Extra {
    pub const NEW: Self = Self {
        linked_at: Vec2::ZERO,
        sole_sector: None,
        lowest_floor: Fixed::ZERO,
        last_enemy: None,
        class: None,
        backing_steps: 0,
        pursuit_steps: 0,
        gear: 0,
        is_toppling: false,
        is_armed: false,
        is_carried: false,
        spent_line_effect: false,
        friction: Friction::NORMAL,
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "th_class")]
pub enum ThinkerClass {
    Friends,
    Enemies,
}

/// How a floor holds what moves on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Friction {
    /// The share of its speed that a thing keeps each tic.
    pub factor: Fixed,
    /// The momentum that one unit of a command's movement adds.
    #[doc(alias = "movefactor")]
    pub move_factor: Fixed,
}

impl Friction {
    #[doc(alias("ORIG_FRICTION", "ORIG_FRICTION_FACTOR"))]
    pub const NORMAL: Self =
        Self { factor: Fixed::from_bits(0xe800), move_factor: Fixed::from_bits(2048) };

    pub fn is_icy(self) -> bool {
        self.factor > Self::NORMAL.factor
    }

    pub fn is_muddy(self) -> bool {
        self.factor < Self::NORMAL.factor
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "scroll_t")]
pub struct Scroll {
    /// The sum of the controlling sector's heights when it last looked.
    pub last_height: Fixed,
    pub velocity: Vec2,
    /// How far it has scrolled.
    pub offset: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PointPusher {
    pub source: ThingId,
    /// The sector whose flag turns it on.
    pub sector: SectorId,
    pub strength: u16,
}

/// A step of generalised stairs, which cannot start again until its whole flight is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "stairlock")]
pub struct LockedStep {
    pub sector: SectorId,
    pub first_step: SectorId,
    pub is_moving: bool,
}
