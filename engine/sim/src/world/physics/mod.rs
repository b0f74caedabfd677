//! Where things are, where they can go, and what lies between them.

pub mod blockmap;
mod bouncers;
pub mod collision;
mod line_contact;
pub mod motion;
pub mod overruns;
mod quick_search;
pub mod recent_traces;
pub mod sector_change;
pub mod sight;
pub mod slide;
pub mod thing_contact;
mod torque;
pub mod touch_lists;
pub mod trace;

use ticlock_fixed::{Angle, Fixed, Vec2};

/// The highest step that can be climbed, and the deepest that a monster will go down.
pub const MAX_STEP: Fixed = Fixed::from_int(24);

/// How far a flying monster rises or sinks at a time.
#[doc(alias = "FLOATSPEED")]
pub const FLOAT_SPEED: Fixed = Fixed::from_int(4);

/// `vector` turned to the left by `angle`.
pub fn rotated(Vec2 { x, y }: Vec2, angle: Angle) -> Vec2 {
    let (sin, cos) = (angle.sin(), angle.cos());
    Vec2::new(x * cos - y * sin, x * sin + y * cos)
}
