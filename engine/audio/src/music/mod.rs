//! Songs, played as a Sound Blaster played them.
//!
//! [`mus`] and [`midi`] read a lump into a [`Song`]. The [`Synth`] plays its events on an OPL
//! [`chip`] with the instruments of the WAD's [`bank`], and a [`Sequencer`] keeps time. A
//! [`Track`] needs none of that. [`Playback`] brings either to the mixer's rate.

mod bank;
mod chip;
mod midi;
mod mus;
mod sequencer;
mod song;
mod synth;
mod track;

use ticlock_wad_tools::{Name, WadStack};

use bank::Bank;
use chip::Chip;
use sequencer::Sequencer;
use song::Song;
use track::Track;

use crate::encoded::is_encoded;

const INSTRUMENTS: Name = Name::new("GENMIDI");
/// Dozens of times the longest real song. Its events take several times as much memory.
const MAX_SONG_BYTES: usize = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Repeat {
    Never,
    Forever,
}

enum Music {
    Song(Song),
    Track(Track),
}

/// The error says why it is silent.
fn read_music(wads: &WadStack, lump: Name) -> Result<Music, &'static str> {
    let bytes = wads.read(lump).or(Err("it cannot be read"))?;
    if is_encoded(&bytes) {
        return Track::open(bytes.into()).map(Music::Track).ok_or(crate::UNDECODABLE);
    }
    let parse = match bytes.get(..4).unwrap_or_default() {
        mus::MAGIC => mus::parse,
        midi::MAGIC | b"RIFF" => midi::parse,
        _ => return Err("it is not MUS, MIDI, WAV, Ogg, FLAC or MP3"),
    };
    if bytes.len() > MAX_SONG_BYTES {
        return Err("it is over 4 MiB of notes");
    }
    let song = parse(&bytes).filter(|song| song.length_micros > 0);
    song.map(Music::Song).ok_or("it is damaged, or has no notes")
}

/// What is wrong with a song's lump or with `GENMIDI`, if anything is.
pub fn music_flaw(wads: &WadStack, lump: Name) -> Option<String> {
    if lump == INSTRUMENTS {
        let bank = wads.read(lump).ok().and_then(|bytes| Bank::parse(&bytes));
        return bank.is_none().then(|| "it is damaged, so MUS and MIDI music is silent".into());
    }
    match read_music(wads, lump) {
        Ok(Music::Song(song)) if song.is_flawed => {
            Some("it is flawed MIDI, and is played as far as it goes".into())
        }
        Ok(_) => None,
        Err(reason) => Some(format!("{reason}, so it is silent")),
    }
}

#[derive(Debug)]
enum Source {
    Sequencer(Box<Sequencer>),
    Track(Track),
}

/// A song being played.
#[derive(Debug)]
pub(crate) struct Playback {
    source: Source,
    repeat: Repeat,
    /// The source's two latest frames, and how far the output is between them, out of its rate.
    frames: [[i16; 2]; 2],
    between: u64,
}

impl Playback {
    /// `None` if the song, or the instruments that it needs, are missing, damaged or too large.
    pub fn load(wads: &WadStack, lump: Name, repeat: Repeat) -> Option<Self> {
        let source = match read_music(wads, lump).ok()? {
            Music::Song(song) => {
                let bank = Bank::parse(&wads.read(INSTRUMENTS).ok()?)?;
                Source::Sequencer(Box::new(Sequencer::new(song, bank)))
            }
            Music::Track(track) => Source::Track(track),
        };
        Some(Self { source, repeat, frames: [[0; 2]; 2], between: 0 })
    }

    pub fn next_frame(&mut self, rate: u32) -> [i32; 2] {
        let rate = u64::from(rate);
        self.between += match &self.source {
            Source::Sequencer(_) => Chip::RATE,
            Source::Track(track) => track.rate(),
        };
        while self.between >= rate {
            self.between -= rate;
            let frame = match &mut self.source {
                Source::Sequencer(sequencer) => sequencer.next_frame(self.repeat),
                Source::Track(track) => track.next_frame(self.repeat),
            };
            self.frames = [self.frames[1], frame];
        }
        std::array::from_fn(|ear| {
            let [from, to] = self.frames.map(|frame| i64::from(frame[ear]));
            (from + (to - from) * self.between as i64 / rate as i64) as i32
        })
    }
}
