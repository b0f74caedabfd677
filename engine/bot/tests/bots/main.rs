//! Bots at play, on small maps made for one question each and on whole arenas.

mod arenas;
mod behaviour;
mod bot_match;
mod routes;
mod scene;
