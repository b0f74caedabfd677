//! The crate as a front end uses it.

mod controls;
mod layouts;
mod menus;
mod overlays;
mod preferences;
mod screens;
mod test_game;
mod theatre;
