//! The crate as a front end uses it.

mod controls;
mod menus;
mod preferences;
mod screens;
mod test_game;
mod theatre;
