//! Songs, played as a Sound Blaster played them.
//!
//! [`mus`] and [`midi`] read a lump into a [`Song`]. The [`Synth`] plays its events on an OPL
//! [`chip`] with the instruments of the WAD's [`bank`], and a [`Playback`] keeps time.

mod bank;
mod chip;
mod midi;
mod mus;
mod song;
mod synth;

use ticlock_wad_tools::{Name, WadStack};

use bank::Bank;
use chip::Chip;
use song::Song;
use synth::Synth;

/// Dozens of times the longest real song. Its events take several times as much memory.
const MAX_SONG_BYTES: usize = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Repeat {
    Never,
    Forever,
}

/// A song being played.
#[derive(Debug)]
pub(crate) struct Playback {
    song: Song,
    repeat: Repeat,
    synth: Synth,
    next_event: usize,
    /// The chip's samples since the song last began.
    clock: u64,
    /// The chip's two latest frames, and how far the output is between them, out of its rate.
    frames: [[i16; 2]; 2],
    between: u64,
}

impl Playback {
    /// `None` if the song or the instruments are missing, damaged or too large.
    pub fn load(wads: &WadStack, lump: Name, repeat: Repeat) -> Option<Self> {
        let bank = Bank::parse(&wads.read(Name::new("GENMIDI")).ok()?)?;
        let bytes = wads.read(lump).ok().filter(|bytes| bytes.len() <= MAX_SONG_BYTES)?;
        let song =
            if bytes.starts_with(mus::MAGIC) { mus::parse(&bytes) } else { midi::parse(&bytes) };
        Some(Self {
            song: song.filter(|song| song.length_micros > 0)?,
            repeat,
            synth: Synth::new(bank),
            next_event: 0,
            clock: 0,
            frames: [[0; 2]; 2],
            between: 0,
        })
    }

    pub fn next_frame(&mut self, rate: u32) -> [i32; 2] {
        let rate = u64::from(rate);
        self.between += Chip::RATE;
        while self.between >= rate {
            self.between -= rate;
            self.follow_score();
            self.frames = [self.frames[1], self.synth.next_frame()];
        }
        std::array::from_fn(|ear| {
            let [from, to] = self.frames.map(|frame| i64::from(frame[ear]));
            (from + (to - from) * self.between as i64 / rate as i64) as i32
        })
    }

    /// Plays at most one event per sample of the chip, so that no song can stall the mixer.
    fn follow_score(&mut self) {
        let now_micros = self.clock * 1_000_000 / Chip::RATE;
        self.clock += 1;
        match self.song.events.get(self.next_event) {
            Some(event) if event.at_micros <= now_micros => {
                self.synth.play(event.channel, event.action);
                self.next_event += 1;
            }
            None if now_micros >= self.song.length_micros => {
                self.synth.reset();
                if self.repeat == Repeat::Forever {
                    (self.next_event, self.clock) = (0, 0);
                }
            }
            _ => {}
        }
    }
}
