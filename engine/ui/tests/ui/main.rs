//! The crate as a front end uses it.

mod controls;
mod preferences;
