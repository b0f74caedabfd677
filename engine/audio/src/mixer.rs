//! Effects and music, summed.

use std::sync::Arc;

use ticlock_sim::tables::Sound;
use ticlock_sim::{Content, Event, State, TICS_PER_SECOND};
use ticlock_wad_tools::Name;

use crate::Listener;
use crate::effects::Effects;
use crate::music::{Playback, Repeat};

/// How many frames are mixed at a time.
const BLOCK: usize = 256;

/// One sample for each ear: left, then right.
pub type Frame = [i16; 2];

/// A position of one of Doom's volume sliders, from 0 to 15.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Volume(u8);

impl Volume {
    /// Silence.
    pub const OFF: Self = Self(0);
    /// The loudest.
    pub const FULL: Self = Self(15);

    /// The volume at `level`, or the loudest if that is over 15.
    pub fn new(level: u8) -> Self {
        Self(level).min(Self::FULL)
    }

    /// From 0 to 15.
    pub const fn level(self) -> u8 {
        self.0
    }

    fn scale(self, sample: i32) -> i32 {
        sample * i32::from(self.0) / i32::from(Self::FULL.0)
    }
}

impl Default for Volume {
    /// Where Doom's sliders start: 8.
    fn default() -> Self {
        Self(8)
    }
}

/// Turns a game's events and its songs into samples.
///
/// Nothing here fails: a sound or song that is missing or damaged is silent.
#[derive(Debug)]
pub struct Mixer {
    content: Arc<Content>,
    rate: u32,
    effects: Effects,
    effects_volume: Volume,
    /// The song last asked for, even if it could not be played.
    song: Option<Name>,
    playback: Option<Playback>,
    music_volume: Volume,
    paused: bool,
    game_is_paused: bool,
    /// 35ths of a frame that [`render_tic`](Self::render_tic) still owes.
    owed: u64,
}

impl Mixer {
    /// How many effects play at once, unless [`set_channels`](Self::set_channels) says otherwise.
    pub const DEFAULT_CHANNELS: u8 = 16;

    /// Reads the sound effects. `rate` is frames per second; 0 is taken as 1.
    pub fn new(content: Arc<Content>, rate: u32) -> Self {
        Self {
            effects: Effects::load(&content, Self::DEFAULT_CHANNELS.into()),
            content,
            rate: rate.max(1),
            effects_volume: Volume::default(),
            song: None,
            playback: None,
            music_volume: Volume::default(),
            paused: false,
            game_is_paused: false,
            owed: 0,
        }
    }

    /// Frames per second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Call after each tic: moves the sounds that are playing, and starts those in `events`.
    #[doc(alias("S_StartSound", "S_UpdateSounds"))]
    pub fn hear(&mut self, state: &State, listener: Listener, events: &[Event]) {
        self.game_is_paused = state.paused;
        self.effects.hear(state, &listener, events);
    }

    /// Plays a sound that is no part of the game, cutting off the last such sound.
    pub fn play_menu_sound(&mut self, sound: Sound) {
        self.effects.play_in_menu(sound);
    }

    /// Stops the game's sounds. Call it on leaving a game, loading one or seeking in one.
    pub fn stop_sounds(&mut self) {
        self.effects.stop_world();
        self.game_is_paused = false;
    }

    /// Plays the song in `lump` over and over. Asking again for the same song changes nothing.
    #[doc(alias = "S_ChangeMusic")]
    pub fn play_music(&mut self, lump: impl Into<Name>) {
        self.change_song(lump.into(), Repeat::Forever);
    }

    /// Plays the song in `lump` to its end, as the title screen does.
    pub fn play_music_once(&mut self, lump: impl Into<Name>) {
        self.change_song(lump.into(), Repeat::Never);
    }

    fn change_song(&mut self, lump: Name, repeat: Repeat) {
        if self.song.replace(lump) != Some(lump) {
            self.playback = Playback::load(self.content.wads(), lump, repeat);
        }
    }

    /// Ends the song.
    #[doc(alias = "S_StopMusic")]
    pub fn stop_music(&mut self) {
        (self.song, self.playback) = (None, None);
    }

    /// Holds or releases everything but menu sounds. The game's own pause needs no call: it holds
    /// the music alone, as in Doom.
    #[doc(alias("S_PauseSound", "S_ResumeSound"))]
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Sets how loud effects are, those playing included.
    #[doc(alias = "S_SetSfxVolume")]
    pub fn set_effects_volume(&mut self, volume: Volume) {
        self.effects_volume = volume;
    }

    /// Sets how loud music is. While it is off the song waits, and costs nothing.
    #[doc(alias = "S_SetMusicVolume")]
    pub fn set_music_volume(&mut self, volume: Volume) {
        self.music_volume = volume;
    }

    /// Sets how many of the game's effects can play at once. Doom has 8.
    #[doc(alias = "snd_channels")]
    pub fn set_channels(&mut self, channels: u8) {
        self.effects.set_limit(channels.into());
    }

    /// Fills `out` with what comes next. How the stream is cut into calls makes no difference.
    pub fn render(&mut self, out: &mut [Frame]) {
        let music_waits = self.paused || self.game_is_paused || self.music_volume == Volume::OFF;
        let mut playback = self.playback.as_mut().filter(|_| !music_waits);
        for block in out.chunks_mut(BLOCK) {
            let effects = &mut [[0; 2]; BLOCK][..block.len()];
            self.effects.mix(self.rate, self.paused, effects);
            for (frame, effects) in block.iter_mut().zip(effects) {
                let music = playback.as_mut().map_or([0; 2], |song| song.next_frame(self.rate));
                *frame = std::array::from_fn(|ear| {
                    let sum = self.effects_volume.scale(effects[ear])
                        + self.music_volume.scale(music[ear]);
                    sum.clamp(i16::MIN.into(), i16::MAX.into()) as i16
                });
            }
        }
    }

    /// Appends one tic's worth to `out`. Any 35 calls in a row give exactly one second.
    pub fn render_tic(&mut self, out: &mut Vec<Frame>) {
        let (start, tics) = (out.len(), u64::from(TICS_PER_SECOND));
        self.owed += u64::from(self.rate);
        out.resize(start + (self.owed / tics) as usize, [0; 2]);
        self.owed %= tics;
        self.render(&mut out[start..]);
    }
}
