//! Recordings, from their bytes to the games that they play.

mod footers;
mod forms;
mod recorder;
mod reference;
mod reports;
mod round_trips;
mod stored;
mod studio;
