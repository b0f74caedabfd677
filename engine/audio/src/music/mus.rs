//! MUS, Doom's compact form of MIDI.

use byteorder::{LittleEndian, ReadBytesExt};

use super::song::{Action, CHANNELS, DRUM_CHANNEL, Song, read_number};

pub(super) const MAGIC: &[u8] = b"MUS\x1a";
const SCORE_OFFSET_AT: usize = 6;
const TICKS_PER_SECOND: u64 = 140;
const MUS_DRUM_CHANNEL: u8 = 15;
/// In a byte, says that something more follows: a delay or a velocity.
const MORE: u8 = 0x80;

const RELEASE: u8 = 0;
const PRESS: u8 = 1;
const BEND: u8 = 2;
const SYSTEM: u8 = 3;
const CONTROLLER: u8 = 4;
const END_OF_MEASURE: u8 = 5;
const END_OF_SCORE: u8 = 6;

const INSTRUMENT: u8 = 0;
const VOLUME: u8 = 3;
const PAN: u8 = 4;
const ALL_SOUNDS_OFF: u8 = 10;
const ALL_NOTES_OFF: u8 = 11;

/// `None` if the score is cut short or has an unknown event.
pub(super) fn parse(lump: &[u8]) -> Option<Song> {
    let start = lump.get(SCORE_OFFSET_AT..)?.read_u16::<LittleEndian>().ok()?;
    let mut score = Score { bytes: lump.get(start.into()..)?, velocities: [127; CHANNELS] };
    let (mut song, mut ticks) = (Song::default(), 0_u64);
    loop {
        let head = score.byte()?;
        let (kind, channel) = (head >> 4 & 7, midi_channel(head & 15));
        if kind == END_OF_SCORE {
            return Some(song);
        }
        if let Some(action) = score.event(kind, channel)? {
            song.push(channel, action);
        }
        if head & MORE != 0 {
            ticks += u64::from(read_number(&mut score.bytes)?);
            song.length_micros = ticks.checked_mul(1_000_000)? / TICKS_PER_SECOND;
        }
    }
}

fn midi_channel(channel: u8) -> u8 {
    match channel {
        MUS_DRUM_CHANNEL => DRUM_CHANNEL,
        DRUM_CHANNEL => MUS_DRUM_CHANNEL,
        other => other,
    }
}

struct Score<'a> {
    bytes: &'a [u8],
    /// A note with no velocity has that of the last note on its channel.
    velocities: [u8; CHANNELS],
}

impl Score<'_> {
    fn byte(&mut self) -> Option<u8> {
        self.bytes.read_u8().ok()
    }

    /// The inner `None` is an event that the synthesiser has no use for.
    fn event(&mut self, kind: u8, channel: u8) -> Option<Option<Action>> {
        Some(match kind {
            RELEASE => Some(Action::Release { key: self.byte()? & !MORE }),
            PRESS => {
                let (key, channel) = (self.byte()?, usize::from(channel));
                if key & MORE != 0 {
                    self.velocities[channel] = self.byte()?.min(127);
                }
                Some(Action::Press { key: key & !MORE, velocity: self.velocities[channel] })
            }
            BEND => Some(Action::Bend((self.byte()? / 2) as i8 - 64)),
            SYSTEM => {
                matches!(self.byte()?, ALL_SOUNDS_OFF | ALL_NOTES_OFF).then_some(Action::ReleaseAll)
            }
            CONTROLLER => match (self.byte()?, self.byte()?.min(127)) {
                (INSTRUMENT, number) => Some(Action::Instrument(number)),
                (VOLUME, volume) => Some(Action::Volume(volume)),
                (PAN, pan) => Some(Action::Pan(pan)),
                _ => None,
            },
            END_OF_MEASURE => None,
            _ => return None,
        })
    }
}
