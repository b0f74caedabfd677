//! The lab and the theatre in a browser: wiring between the scripts in `site/` and the other crates.
//!
//! - The [`Lab`] plays a scenario into a [`Run`], which has the story and each peer's screen.
//! - A [`Shelf`] holds the files that were dropped on the page.
//! - A [`Stage`] is a whole client on a canvas: a seat in a run, or a recording in the theatre.
//!
//! `cargo site` builds it all into a folder. Errors reach the scripts as text for the user.

mod keys;
mod lab;
mod offline;
mod picture;
mod screens;
mod shelf;
mod stage;

pub use lab::{Lab, Run};
pub use shelf::Shelf;
pub use stage::Stage;

/// An error with its causes, as a script catches it.
fn in_words(error: impl Into<anyhow::Error>) -> String {
    format!("{:#}", error.into())
}
