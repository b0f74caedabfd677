//! Small 3D models made of blocks, balls and rods, and a camera that turns them into pictures.
//!
//! X runs to the right, Y forward and Z up. Angles are in degrees.

mod camera;
mod depth_buffer;
mod model;
mod shape;
mod space;

pub use camera::Camera;
pub use model::{Material, Model};
pub use space::{Motion, Point, Vector};
