//! A LAN of machines, each with a data folder, a keyboard and a screen.
//!
//! Time is virtual, and passes for all of them whenever a test acts or waits. To see the screens
//! that a failure mentions, open the files that it names.

mod clipboard;
mod headless;
mod lan;
mod machine;
mod menus;
mod network;
mod screen;
mod text;

pub use headless::{Headless, guest};
pub use lan::Lan;
pub use machine::Machine;
use ticlock_sim::Seat;

/// The seat that the screen calls "player `number`".
pub fn player(number: usize) -> Seat {
    Seat::new(number - 1).unwrap()
}
