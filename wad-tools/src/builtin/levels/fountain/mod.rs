//! MAP01: a sunlit court inside a ring of four rooms. Each room opens on the court and on both
//! of its neighbours, so there are always three ways to run.
//!
//! ```text
//!       .------- gallery -------.
//!       |       stairs lift     |
//!    reactor ---- court ---- foundry
//!      door         |           |
//!  exit '------- cistern -------'
//! ```

mod cistern;
mod court;
mod foundry;
mod gallery;
mod reactor;

use crate::map::MapBuilder;

// Sector tags.
const LIFT: u16 = 1;
const GALLERY_LANDING: u16 = 2;
const REACTOR_LANDING: u16 = 3;

/// The height of the gallery's floor above the court's.
const UPSTAIRS: i16 = 96;
/// The height of the cistern's floor.
const DOWNSTAIRS: i16 = -64;

pub fn build(map: &mut MapBuilder) {
    court::build(map);
    gallery::build(map);
    reactor::build(map);
    foundry::build(map);
    cistern::build(map);
}
