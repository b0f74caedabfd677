//! Shares the chip's voices among a song's notes.

use std::collections::VecDeque;

use super::bank::{Bank, Tone};
use super::chip::{Chip, QUIETEST, Sides, Voice};
use super::song::{Action, CHANNELS, DRUM_CHANNEL};

/// What a drum with no fixed note plays.
const DRUM_NOTE: u8 = 60;
/// The chip's range. A note outside it moves in by octaves.
const NOTES: std::ops::RangeInclusive<i32> = 0..=95;

#[derive(Clone, Copy, Debug)]
struct Channel {
    instrument: u8,
    volume: u8,
    sides: Sides,
    bend: i8,
}

impl Channel {
    const FRESH: Self = Self { instrument: 0, volume: 100, sides: Sides::Both, bend: 0 };
}

/// A voice whose key is down.
#[derive(Debug)]
struct Held {
    voice: Voice,
    channel: u8,
    key: u8,
    velocity: u8,
    tone: Tone,
    /// In 32nds of a semitone, before bending.
    pitch: i32,
    /// Whether it only thickens another voice's note.
    is_second: bool,
}

impl Held {
    fn set_level(&self, chip: &mut Chip, channel: &Channel) {
        let level = loudness(self.velocity) * (loudness(channel.volume) + 1) / 256;
        chip.set_level(self.voice, &self.tone, QUIETEST - level as u8, channel.sides);
    }

    fn set_key(&self, chip: &mut Chip, channel: &Channel, is_down: bool) {
        chip.set_key(self.voice, self.pitch + i32::from(channel.bend), is_down);
    }
}

#[derive(Debug)]
pub(super) struct Synth {
    chip: Chip,
    bank: Bank,
    channels: [Channel; CHANNELS],
    /// Oldest first.
    held: Vec<Held>,
    /// Longest released first, so that notes have time to die away.
    free: VecDeque<Voice>,
}

impl Synth {
    pub fn new(bank: Bank) -> Self {
        let (channels, free) = ([Channel::FRESH; CHANNELS], Voice::all().collect());
        Self { chip: Chip::new(), bank, channels, held: Vec::new(), free }
    }

    pub fn next_frame(&mut self) -> [i16; 2] {
        self.chip.next_frame()
    }

    /// Lets go of every key and control.
    pub fn reset(&mut self) {
        self.release(|_| true);
        self.channels = [Channel::FRESH; CHANNELS];
    }

    pub fn play(&mut self, number: u8, action: Action) {
        let channel = &mut self.channels[usize::from(number)];
        let notes = self.held.iter().filter(|held| held.channel == number);
        match action {
            Action::Release { key } | Action::Press { key, velocity: 0 } => {
                self.release(|held| (held.channel, held.key) == (number, key));
            }
            Action::ReleaseAll => self.release(|held| held.channel == number),
            Action::Press { key, velocity } => self.press(number, key, velocity),
            Action::Instrument(instrument) => channel.instrument = instrument,
            Action::Volume(volume) => {
                channel.volume = volume;
                notes.for_each(|held| held.set_level(&mut self.chip, channel));
            }
            Action::Pan(pan) => {
                channel.sides = match pan {
                    ..32 => Sides::Left,
                    32..=96 => Sides::Both,
                    97.. => Sides::Right,
                };
                notes.for_each(|held| held.set_level(&mut self.chip, channel));
            }
            Action::Bend(bend) => {
                channel.bend = bend;
                notes.for_each(|held| held.set_key(&mut self.chip, channel, true));
            }
        }
    }

    fn press(&mut self, number: u8, key: u8, velocity: u8) {
        let channel = self.channels[usize::from(number)];
        let (instrument, note) = match number {
            DRUM_CHANNEL => (self.bank.drum(key), DRUM_NOTE),
            _ => (Some(self.bank.melodic(channel.instrument)), key),
        };
        let Some(instrument) = instrument else { return };
        if self.free.is_empty() {
            let spare = self.held.iter().position(|held| held.is_second);
            self.release_at(spare.unwrap_or(0));
        }
        for (tone, is_second) in [(Some(instrument.first), false), (instrument.second, true)] {
            let Some(tone) = tone else { return };
            let Some(voice) = self.free.pop_front() else { return };
            let transposed = i32::from(note) + i32::from(tone.transpose);
            let note = within_range(instrument.fixed_note.map_or(transposed, i32::from));
            let pitch = note * 32 + tone.detune;
            let held = Held { voice, channel: number, key, velocity, tone, pitch, is_second };
            self.chip.set_tone(voice, &tone);
            held.set_level(&mut self.chip, &channel);
            held.set_key(&mut self.chip, &channel, true);
            self.held.push(held);
        }
    }

    fn release(&mut self, is_meant: impl Fn(&Held) -> bool) {
        while let Some(index) = self.held.iter().position(&is_meant) {
            self.release_at(index);
        }
    }

    fn release_at(&mut self, index: usize) {
        let held = self.held.remove(index);
        held.set_key(&mut self.chip, &self.channels[usize::from(held.channel)], false);
        self.free.push_back(held.voice);
    }
}

fn within_range(note: i32) -> i32 {
    match note {
        _ if note < *NOTES.start() => note.rem_euclid(12),
        _ if note > *NOTES.end() => NOTES.end() - 11 + note % 12,
        _ => note,
    }
}

/// Doom's driver bends volumes upwards, from 0 to 127, since the chip counts in decibels. This
/// follows its curve in eight straight pieces.
fn loudness(volume: u8) -> u32 {
    const CORNERS: [u32; 9] = [0, 25, 50, 73, 89, 101, 112, 121, 128];
    let (piece, along) = (usize::from(volume / 16), u32::from(volume % 16));
    CORNERS[piece] + (CORNERS[piece + 1] - CORNERS[piece]) * along / 16
}
