//! Where things are, where they can go, and what lies between them.

pub mod blockmap;
pub mod collision;
mod line_contact;
pub mod motion;
pub mod overruns;
pub mod sector_change;
pub mod sight;
pub mod slide;
mod thing_contact;
pub mod trace;

use ticlock_fixed::Fixed;

/// The highest step that can be climbed, and the deepest that a monster will go down.
pub const MAX_STEP: Fixed = Fixed::from_int(24);

/// How far a flying monster rises or sinks at a time.
#[doc(alias = "FLOATSPEED")]
pub const FLOAT_SPEED: Fixed = Fixed::from_int(4);
