//! The arithmetic of Doom, bit for bit.
//!
//! Lockstep peers exchange only their inputs, so each must compute exactly the same results from
//! them. Floating point can differ between compilers and processors; these integers cannot.
//!
//! - [`Fixed`] is a 16.16 number. Its operators wrap, in debug and release builds alike.
//! - [`Angle`] is a 32-bit fraction of a turn, with trigonometry from tables.
//! - [`Vec2`], [`Ray`] and [`BoundingBox`] are the plane geometry built on them.
//!
//! ```
//! use ticlock_fixed::{Angle, Fixed, Vec2};
//!
//! let step = Vec2::polar(Fixed::from_int(10), Angle::NORTH);
//! assert_eq!(step.y.round(), 10);
//! ```

#![no_std]

mod angle;
mod bounding_box;
mod number;
mod ray;
mod vector;

mod tables {
    include!(concat!(env!("OUT_DIR"), "/tables.rs"));
}

pub use angle::{Angle, FineAngle};
pub use bounding_box::BoundingBox;
pub use number::Fixed;
pub use ray::{Facing, Ray};
pub use vector::Vec2;
