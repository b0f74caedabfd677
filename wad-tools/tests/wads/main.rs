//! The crate as its users see it.

mod free_iwads;
