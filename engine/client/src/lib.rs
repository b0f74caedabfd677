//! What one person sees and does.
//!
//! A [`Client`] takes [`InputEvent`]s and the time, and gives a picture, sounds and [`Output`] for a
//! terminal. It shows one scene at a time, with the menu over it: the title, a game alone, a lobby,
//! a match, the theatre or the lab.
//!
//! It owns no window, socket, thread or clock. It reaches other machines through a
//! [`Network`](ticlock_session::Network), so the tests in `tests/seats` can seat whole clients on a
//! simulated one and look at their screens.
//!
//! This crate serves the `ticlock` program, and its API may change with any release.

mod client;
mod clipboard;
mod colours;
mod connection;
mod context;
pub mod export;
mod file_picker;
mod game_view;
mod ghosts;
mod host_choices;
mod input;
mod last_frame;
mod match_list;
mod network_meter;
mod options;
mod output;
mod picture;
mod room_menu;
mod scene;
mod scenes;
mod settings_file;
mod tic_clock;
mod viewpoint;

pub use client::Client;
pub use clipboard::Clipboard;
pub use ghosts::load_ghosts;
pub use input::InputEvent;
pub use options::{Aids, Options, Steering, TakeOver};
pub use output::Output;
#[doc(hidden)]
pub use picture::png;
pub use settings_file::SettingsFile;
