//! The scenes. Each imports only those that it can turn into, or shows inside itself.

pub mod connecting;
pub mod in_match;
pub mod lab;
pub mod lobby;
mod replay;
pub mod solo;
pub mod theatre;
pub mod title;
pub mod welcome;
