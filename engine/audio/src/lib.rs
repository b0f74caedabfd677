//! Doom's sound effects and music, as stereo samples.
//!
//! - A [`Mixer`] hears each tic's events from where a [`Listener`] stands, and renders samples.
//!   It has no device and no clock, so the same calls always give the same samples.
//! - A [`Speaker`] shares a mixer with the sound card, or with nobody if there is none.
//! - [`song_of`] and [`title_song`] name the music that Doom would play.
//!
//! ```
//! use ticlock_audio::{Listener, Mixer, song_of};
//! use ticlock_sim::*;
//! use ticlock_wad_tools::{MapName, WadStack, builtin};
//!
//! let content = Content::new(WadStack::new(builtin::iwad(), []), Patches::default())?;
//! let mut mixer = Mixer::new(content.clone(), 44_100);
//! let mut game = Game::new(content, Settings::new(GameVersion::Doom19, MapName::Numbered(1)))?;
//! let mut commands = TicCommands::default();
//! commands[0] = Some(TicCommand::default());
//!
//! let mut samples = Vec::new();
//! for _ in 0..TICS_PER_SECOND {
//!     game.tick(&commands)?;
//!     mixer.hear(game.state(), Listener::of(game.state(), Seat::FIRST), game.events());
//!     mixer.play_music(song_of(&game));
//!     mixer.render_tic(&mut samples);
//! }
//! assert_eq!(samples.len(), 44_100);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clip;
#[cfg(feature = "speaker")]
mod device;
mod effects;
mod encoded;
mod listener;
mod mixer;
mod music;
mod soundtrack;
mod speaker;

#[doc(hidden)]
pub use clip::sound_flaw;
pub use listener::Listener;
pub use mixer::{Frame, Mixer, Volume};
#[doc(hidden)]
pub use music::music_flaw;
pub use soundtrack::{song_numbered, song_of, title_song};
pub use speaker::Speaker;

const UNDECODABLE: &str = "it is damaged, or is not PCM, Vorbis, FLAC or MP3";
