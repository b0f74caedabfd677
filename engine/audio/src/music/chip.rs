//! The registers of the Yamaha OPL3.

use std::fmt;

use nuked_opl3::Opl3Chip;

use super::bank::Tone;

// For each operator.
const CHARACTER: u16 = 0x20;
const LEVEL: u16 = 0x40;
const ATTACK_DECAY: u16 = 0x60;
const SUSTAIN_RELEASE: u16 = 0x80;
const WAVEFORM: u16 = 0xe0;
// For each voice.
const FREQUENCY: u16 = 0xa0;
const KEY_AND_OCTAVE: u16 = 0xb0;
const OUTPUT: u16 = 0xc0;
// For the chip.
const OPL3_MODE: u16 = 0x105;

const KEY_DOWN: u8 = 0x20;
const VOICES_PER_BANK: u16 = 9;

/// The most that an operator can be turned down, in steps of 0.75 dB.
pub(super) const QUIETEST: u8 = 63;

/// The chip cannot pan: it only switches each side on or off.
#[derive(Clone, Copy, Debug)]
pub(super) enum Sides {
    Left = 0x10,
    Right = 0x20,
    Both = 0x30,
}

/// One of the chip's voices: a modulator and a carrier.
#[derive(Clone, Copy, Debug)]
pub(super) struct Voice(u16);

impl Voice {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..2 * VOICES_PER_BANK).map(Self)
    }

    fn bank(self) -> u16 {
        (self.0 / VOICES_PER_BANK) << 8
    }

    fn offset(self) -> u16 {
        self.bank() + self.0 % VOICES_PER_BANK
    }

    /// Operators come in rows of eight: three modulators, their carriers, and a gap.
    fn modulator(self) -> u16 {
        let index = self.0 % VOICES_PER_BANK;
        self.bank() + index / 3 * 8 + index % 3
    }

    fn carrier(self) -> u16 {
        self.modulator() + 3
    }
}

pub(super) struct Chip(Box<Opl3Chip>);

impl Chip {
    /// Samples per second.
    pub const RATE: u64 = 49_716;

    pub fn new() -> Self {
        let mut chip = Self(Box::new(Opl3Chip::new(Self::RATE as u32)));
        chip.write(OPL3_MODE, 1);
        chip
    }

    pub fn next_frame(&mut self) -> [i16; 2] {
        let mut frame = [0; 2];
        self.0.generate(&mut frame).expect("a frame holds both sides");
        frame
    }

    pub fn set_tone(&mut self, voice: Voice, tone: &Tone) {
        for (at, operator) in [(voice.modulator(), tone.modulator), (voice.carrier(), tone.carrier)]
        {
            self.write(CHARACTER + at, operator.character);
            self.write(ATTACK_DECAY + at, operator.attack_decay);
            self.write(SUSTAIN_RELEASE + at, operator.sustain_release);
            self.write(WAVEFORM + at, operator.waveform);
        }
    }

    /// Doom's driver puts `attenuation` in place of the carrier's own, and keeps a modulator that
    /// is heard directly from being the louder.
    pub fn set_level(&mut self, voice: Voice, tone: &Tone, attenuation: u8, sides: Sides) {
        let least = if tone.is_additive() { attenuation } else { 0 };
        let modulator = tone.modulator.attenuation.max(least);
        self.write(LEVEL + voice.modulator(), tone.modulator.key_scale | modulator);
        self.write(LEVEL + voice.carrier(), tone.carrier.key_scale | attenuation);
        self.write(OUTPUT + voice.offset(), tone.connection | sides as u8);
    }

    /// `pitch` is in 32nds of a semitone above 16.35 Hz, the C that is note 0 to Doom's driver.
    pub fn set_key(&mut self, voice: Voice, pitch: i32, is_down: bool) {
        const NOTE_0: f64 = 344.87;
        const OCTAVE: i32 = 12 * 32;
        // Changing octave just below G keeps the number between 512 and its limit of 1023.
        const FIRST_CHANGE: i32 = 220;
        let octave = ((pitch - FIRST_CHANGE) / OCTAVE).clamp(0, 7);
        let above = f64::from(pitch - octave * OCTAVE) / f64::from(OCTAVE);
        let [low, high] = ((NOTE_0 * libm::exp2(above) + 0.5) as u16).min(1023).to_le_bytes();
        let key = if is_down { KEY_DOWN } else { 0 };
        self.write(FREQUENCY + voice.offset(), low);
        self.write(KEY_AND_OCTAVE + voice.offset(), key | (octave as u8) << 2 | high);
    }

    /// Writes are spaced out as on a real bus. Otherwise a key that is released and pressed at
    /// once would never be seen to rise.
    fn write(&mut self, register: u16, value: u8) {
        self.0.write_register_buffered(register, value);
    }
}

impl fmt::Debug for Chip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chip").finish_non_exhaustive()
    }
}
