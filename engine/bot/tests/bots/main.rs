//! Bots at play, on small maps made for one question each and on whole arenas.

mod arenas;
mod conduct;
mod routes;
mod scene;
mod table;
