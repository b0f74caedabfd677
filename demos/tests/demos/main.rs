//! Recordings, from their bytes to the games that they play.

mod comparing;
mod footers;
mod forms;
mod judging;
mod recorder;
mod reference;
mod reports;
mod round_trips;
mod seeking;
mod stored;
mod tables;
mod test_game;
