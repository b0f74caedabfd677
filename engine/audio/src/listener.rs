//! How loud a point on the map is in each ear.

use ticlock_fixed::{Angle, Fixed, Vec2};
use ticlock_sim::{Seat, State};
use ticlock_wad_tools::MapName;

/// Sounds are at full volume within this many units.
#[doc(alias = "S_CLOSE_DIST")]
const NEAR: i32 = 200;
/// Sounds have faded away at this many units.
#[doc(alias = "S_CLIPPING_DIST")]
const FAR: i32 = 1200;
/// The volume that a boss level's sounds fade to, in place of silence.
const BOSS_LEVEL_FLOOR: i32 = Gain::FULL / 4;
/// How much of a sound moves from one ear to the other when it is straight to one side.
#[doc(alias = "S_STEREO_SWING")]
const SWING: i32 = Gain::FULL * 3 / 8;

/// Where the game is heard from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "S_AdjustSoundParams")]
pub struct Listener {
    /// Where the ears are.
    pub position: Vec2,
    /// Which way they face.
    pub angle: Angle,
    /// Whose private sounds, such as pickups, are heard.
    pub seat: Option<Seat>,
}

impl Listener {
    /// The player in `seat`. One who has no body listens from the map's origin.
    pub fn of(state: &State, seat: Seat) -> Self {
        let (position, angle) =
            state.body(seat).map_or((Vec2::ZERO, Angle::ZERO), |body| (body.position, body.angle));
        Self { position, angle, seat: Some(seat) }
    }

    /// A camera that is nobody's.
    pub fn free(position: Vec2, angle: Angle) -> Self {
        Self { position, angle, seat: None }
    }

    /// How a sound at `point` is heard, if it is.
    #[doc(alias = "S_AdjustSoundParams")]
    pub(crate) fn gain_at(&self, point: Vec2, map: MapName) -> Option<Gain> {
        if point == self.position {
            return Some(Gain::CENTRE);
        }
        // Vanilla quirk (S_AdjustSoundParams): the rule meant for each episode's last level
        // catches Doom II's MAP08 too.
        let is_boss_level = matches!(map, MapName::Episodic { map: 8, .. } | MapName::Numbered(8));
        let floor = if is_boss_level { BOSS_LEVEL_FLOOR } else { 0 };
        let nearness = FAR - rough_distance(self.position, point).clamp(NEAR, FAR);
        let volume = floor + (Gain::FULL - floor) * nearness / (FAR - NEAR);

        let leftness = (self.position.angle_to(point) - self.angle).sin();
        let left_share = Gain::FULL / 2 + (Fixed::from_int(SWING) * leftness).round();
        let left = volume * left_share / Gain::FULL;
        (volume > 0).then_some(Gain { left, right: volume - left })
    }
}

/// Doom's estimate of a distance, in whole units so that the largest maps cannot overflow it.
fn rough_distance(from: Vec2, to: Vec2) -> i32 {
    let across = (to.x.floor() - from.x.floor()).abs();
    let up = (to.y.floor() - from.y.floor()).abs();
    across + up - across.min(up) / 2
}

/// A sound's share of full volume in each ear.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gain {
    pub left: i32,
    pub right: i32,
}

impl Gain {
    pub const FULL: i32 = 1024;
    pub const CENTRE: Self = Self { left: Self::FULL / 2, right: Self::FULL / 2 };
}
