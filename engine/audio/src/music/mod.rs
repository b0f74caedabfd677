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

const INSTRUMENTS: Name = Name::new("GENMIDI");
/// Dozens of times the longest real song. Its events take several times as much memory.
const MAX_SONG_BYTES: usize = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Repeat {
    Never,
    Forever,
}

/// The error says why it is silent.
fn read_song(wads: &WadStack, lump: Name) -> Result<Song, &'static str> {
    let size = wads.find(lump).map_or(0, |id| wads.lump(id).size as usize);
    if size > MAX_SONG_BYTES {
        return Err("it is over 4 MiB, and only MUS and MIDI are played");
    }
    let bytes = wads.read(lump).or(Err("it cannot be read"))?;
    let song = match bytes.get(..4).unwrap_or_default() {
        mus::MAGIC => mus::parse(&bytes),
        midi::MAGIC => midi::parse(&bytes),
        b"RIFF" if bytes.get(8..12) == Some(b"RMID") => midi::parse(&bytes),
        _ => return Err("it is neither MUS nor MIDI"),
    };
    song.filter(|song| song.length_micros > 0).ok_or("it is damaged, or has no notes")
}

/// What is wrong with a song's lump or with `GENMIDI`, if anything is.
pub fn music_flaw(wads: &WadStack, lump: Name) -> Option<String> {
    if lump == INSTRUMENTS {
        let bank = wads.read(lump).ok().and_then(|bytes| Bank::parse(&bytes));
        return bank.is_none().then(|| "it is damaged, so no music is heard".into());
    }
    match read_song(wads, lump) {
        Ok(song) if song.is_flawed => {
            Some("it is flawed MIDI, and is played as far as it goes".into())
        }
        Ok(_) => None,
        Err(reason) => Some(format!("{reason}, so it is silent")),
    }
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
        let bank = Bank::parse(&wads.read(INSTRUMENTS).ok()?)?;
        Some(Self {
            song: read_song(wads, lump).ok()?,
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
