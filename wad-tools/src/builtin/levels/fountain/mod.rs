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
mod shared;

use crate::map::MapBuilder;

pub fn build(map: &mut MapBuilder) {
    court::build(map);
    gallery::build(map);
    reactor::build(map);
    foundry::build(map);
    cistern::build(map);
}
