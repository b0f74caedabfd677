//! `GENMIDI`: how to make each instrument's sound on an OPL chip.

const MAGIC: &[u8] = b"#OPL_II#";
const MELODIC_COUNT: usize = 128;
/// The keys of the drum channel that have an instrument.
const DRUM_KEYS: std::ops::RangeInclusive<u8> = 35..=81;
const RECORD_SIZE: usize = 36;
const FIXED_PITCH: u8 = 1;
const TWO_TONES: u8 = 4;

/// The register values of one oscillator.
#[derive(Clone, Copy, Debug)]
pub(super) struct Operator {
    /// Tremolo, vibrato, sustain and the frequency multiplier.
    pub character: u8,
    pub attack_decay: u8,
    pub sustain_release: u8,
    pub waveform: u8,
    pub key_scale: u8,
    pub attenuation: u8,
}

impl Operator {
    fn parse(bytes: &[u8]) -> Self {
        Self {
            character: bytes[0],
            attack_decay: bytes[1],
            sustain_release: bytes[2],
            waveform: bytes[3] & 3,
            key_scale: bytes[4] & 0xc0,
            attenuation: bytes[5] & 0x3f,
        }
    }
}

/// What one voice of the chip plays for a note.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tone {
    pub modulator: Operator,
    pub carrier: Operator,
    /// How much the modulator feeds itself, and in bit 0 whether it is heard directly.
    pub connection: u8,
    pub transpose: i16,
    /// In 32nds of a semitone.
    pub detune: i32,
}

impl Tone {
    fn parse(bytes: &[u8], detune: i32) -> Self {
        Self {
            modulator: Operator::parse(bytes),
            connection: bytes[6] & 0x0f,
            carrier: Operator::parse(&bytes[7..]),
            transpose: i16::from_le_bytes([bytes[14], bytes[15]]),
            detune,
        }
    }

    pub fn is_additive(&self) -> bool {
        self.connection & 1 != 0
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Instrument {
    pub first: Tone,
    pub second: Option<Tone>,
    /// The note that it plays whatever key is pressed.
    pub fixed_note: Option<u8>,
}

impl Instrument {
    fn parse(record: &[u8; RECORD_SIZE]) -> Self {
        let [flags, _, tuning, note, ..] = *record;
        let detune = i32::from(tuning / 2) - 64;
        Self {
            first: Tone::parse(&record[4..], 0),
            second: (flags & TWO_TONES != 0).then(|| Tone::parse(&record[20..], detune)),
            fixed_note: (flags & FIXED_PITCH != 0).then_some(note),
        }
    }
}

/// The melodic instruments, then the drums.
#[derive(Debug)]
pub(super) struct Bank(Vec<Instrument>);

impl Bank {
    pub fn parse(lump: &[u8]) -> Option<Self> {
        let (records, _) = lump.strip_prefix(MAGIC)?.as_chunks();
        let records = records.get(..MELODIC_COUNT + DRUM_KEYS.len())?;
        Some(Self(records.iter().map(Instrument::parse).collect()))
    }

    pub fn melodic(&self, number: u8) -> Instrument {
        self.0[usize::from(number) % MELODIC_COUNT]
    }

    pub fn drum(&self, key: u8) -> Option<Instrument> {
        let index = || MELODIC_COUNT + usize::from(key - DRUM_KEYS.start());
        DRUM_KEYS.contains(&key).then(|| self.0[index()])
    }
}
