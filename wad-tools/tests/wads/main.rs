//! The crate as its users see it.

mod building;
mod free_iwads;
