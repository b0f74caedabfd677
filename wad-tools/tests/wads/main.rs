//! The crate as its users see it.

mod archives;
mod building;
mod builtin;
mod builtin_arenas;
mod free_iwads;
mod lumps;
mod maps;
mod overwriting;
mod searching;
