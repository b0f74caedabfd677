//! Hurting things: bullets, missiles, blasts and their results.

mod damage;
mod hitscan;
mod missiles;

use ticlock_fixed::Fixed;

pub(super) use damage::GRUDGE_STEPS;
pub(super) use missiles::{Blast, flight_tics};

/// How far a punch or a bite reaches.
#[doc(alias = "MELEERANGE")]
pub(super) const MELEE_RANGE: Fixed = Fixed::from_int(64);
/// How far a bullet flies.
#[doc(alias = "MISSILERANGE")]
pub(super) const BULLET_RANGE: Fixed = Fixed::from_int(2048);
/// How far a player's aim looks for something to aim up or down at.
pub(super) const AUTO_AIM_RANGE: Fixed = Fixed::from_int(1024);
/// More than anything survives, even a player who is invulnerable.
pub(super) const TELEFRAG_DAMAGE: i32 = 10_000;
