//! A song, whatever format it came in.

/// Both formats have this many channels.
pub(super) const CHANNELS: usize = 16;
/// The channel whose keys are drums. MUS's is renumbered to match MIDI's.
pub(super) const DRUM_CHANNEL: u8 = 9;

#[derive(Debug, Default)]
pub(super) struct Song {
    /// In order of time.
    pub events: Vec<Event>,
    pub length_micros: u64,
    /// Whether its file is wrong in a way that was worked around.
    pub is_flawed: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Event {
    pub at_micros: u64,
    pub channel: u8,
    pub action: Action,
}

/// All that Doom's OPL driver responds to. Values run from 0 to 127.
#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    Press {
        key: u8,
        velocity: u8,
    },
    Release {
        key: u8,
    },
    ReleaseAll,
    Instrument(u8),
    Volume(u8),
    /// 64 is the middle.
    Pan(u8),
    /// In 32nds of a semitone, from -64 to 63.
    Bend(i8),
}

impl Song {
    /// Adds an event at the present end.
    pub fn push(&mut self, channel: u8, action: Action) {
        self.events.push(Event { at_micros: self.length_micros, channel, action });
    }
}

/// A number as both formats store one: up to four bytes of seven bits, each but the last with its
/// top bit set.
pub(super) fn read_number(bytes: &mut &[u8]) -> Option<u32> {
    let mut number = 0;
    for _ in 0..4 {
        let byte = *bytes.split_off_first()?;
        number = number << 7 | u32::from(byte & 0x7f);
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}
