//! How strangers connect: to the host of a lobby, or to any player once the match has started.
//!
//! A stranger sends a connect request and is challenged with a cookie. Returning it proves that the
//! stranger listens at its address; only then does it cost any memory or get any reply longer than
//! its question.

pub(crate) mod client;
pub(crate) mod server;
