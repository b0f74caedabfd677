//! The crate as its users see it, on small maps with the built-in IWAD's art.

mod canvas;
mod free_iwads;
mod levels;
mod motion;
mod scene;
mod transfers;
