//! From keys and mouse motion to tic commands.

mod bindings;
mod cheats;
mod controls;
mod keys;
mod layout;
mod weapons;

pub use bindings::{Action, Bindings};
pub use controls::{Controls, Request, Tool};
pub use keys::Input;
pub use layout::KeyboardLayout;
