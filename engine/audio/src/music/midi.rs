//! Standard MIDI files, which Doom accepts in place of MUS.
//!
//! Songs in WADs are often slightly wrong, in ways that OPL players never notice because they read
//! each track to its end event. MIDI libraries trust the lengths instead, so none is used.

use byteorder::{BigEndian, ReadBytesExt};

use super::song::{Action, Song, read_number};

pub(super) const MAGIC: &[u8] = b"MThd";
const TRACK_MAGIC: &[u8] = b"MTrk";
/// 120 beats a minute, until a file says otherwise.
const DEFAULT_MICROS_PER_BEAT: u32 = 500_000;

const NOTE_OFF: u8 = 0x80;
const NOTE_ON: u8 = 0x90;
const CONTROLLER: u8 = 0xb0;
const PROGRAM: u8 = 0xc0;
const CHANNEL_PRESSURE: u8 = 0xd0;
const BEND: u8 = 0xe0;
const SYSEX: u8 = 0xf0;
const SYSEX_CONTINUED: u8 = 0xf7;
const META: u8 = 0xff;
const END_OF_TRACK: u8 = 0x2f;
const TEMPO: u8 = 0x51;

const VOLUME: u8 = 7;
const PAN: u8 = 10;
const ALL_SOUNDS_OFF: u8 = 120;
const ALL_NOTES_OFF: u8 = 123;

#[derive(Clone, Copy)]
enum Event {
    Play { channel: u8, action: Action },
    MicrosPerBeat(u32),
    EndOfTrack,
    Other,
}

/// `None` if it has no header that says how fast it goes.
pub(super) fn parse(lump: &[u8]) -> Option<Song> {
    // Windows wraps some in a RIFF file.
    let mut rest = after(lump, MAGIC)?.get(6..)?;
    let track_count = rest.read_u16::<BigEndian>().ok()?;
    // A file timed in film frames is one whose beat is always a second.
    let (ticks_per_beat, has_tempo) = match rest.read_i16::<BigEndian>().ok()? {
        ticks @ 0.. => (ticks.unsigned_abs(), true),
        film => ((film >> 8).unsigned_abs() * (film & 0xff).unsigned_abs(), false),
    };
    let mut micros_per_beat = if has_tempo { DEFAULT_MICROS_PER_BEAT } else { 1_000_000 };

    let (mut song, mut events) = (Song::default(), Vec::new());
    for _ in 0..track_count {
        song.is_flawed |= read_track(&mut rest, &mut events).is_none();
    }
    events.sort_by_key(|&(tick, _)| tick);
    // Dividing last keeps rounding from adding up over a long song.
    let (mut last_tick, mut tick_micros) = (0, 0_u64);
    for (tick, event) in events {
        let gap = (tick - last_tick).checked_mul(micros_per_beat.into())?;
        (last_tick, tick_micros) = (tick, tick_micros.checked_add(gap)?);
        song.length_micros = tick_micros.checked_div(ticks_per_beat.into())?;
        match event {
            Event::MicrosPerBeat(micros) if has_tempo => micros_per_beat = micros,
            Event::Play { channel, action } => song.push(channel, action),
            _ => {}
        }
    }
    Some(song)
}

fn after<'a>(bytes: &'a [u8], magic: &[u8]) -> Option<&'a [u8]> {
    Some(&bytes[bytes.windows(magic.len()).position(|it| it == magic)? + magic.len()..])
}

/// Adds the next track's events with their ticks, as far as they go. `None` if it is flawed.
fn read_track(rest: &mut &[u8], events: &mut Vec<(u64, Event)>) -> Option<()> {
    *rest = after(rest, TRACK_MAGIC).unwrap_or_default();
    let length = rest.read_u32::<BigEndian>().ok()? as usize;
    // The length is believed only if another track starts there.
    let is_bounded = rest.get(length..).is_some_and(|next| next.starts_with(TRACK_MAGIC));
    let bytes = if is_bounded { &rest[..length] } else { *rest };
    let (mut track, mut tick, mut has_ended) = (Track { bytes, status: 0 }, 0, false);
    while !has_ended && let Some((delay, event)) = track.next_event() {
        tick += u64::from(delay);
        events.push((tick, event));
        has_ended = matches!(event, Event::EndOfTrack);
    }
    let used = bytes.len() - track.bytes.len();
    *rest = &rest[used..];
    (has_ended && used == length).then_some(())
}

struct Track<'a> {
    bytes: &'a [u8],
    /// The last channel event's first byte, which the next may leave out.
    status: u8,
}

impl<'a> Track<'a> {
    fn next_event(&mut self) -> Option<(u32, Event)> {
        let delay = self.number()?;
        let has_status = *self.bytes.first()? >= NOTE_OFF;
        let event = match if has_status { self.byte()? } else { self.status } {
            status @ NOTE_OFF..SYSEX => {
                self.status = status;
                let play = |action| Event::Play { channel: status & 15, action };
                self.action(status & !15)?.map_or(Event::Other, play)
            }
            SYSEX | SYSEX_CONTINUED => self.block().map(|_| Event::Other)?,
            META => match (self.byte()?, self.block()?) {
                (END_OF_TRACK, _) => Event::EndOfTrack,
                (TEMPO, &[high, middle, low]) => {
                    Event::MicrosPerBeat(u32::from_be_bytes([0, high, middle, low]))
                }
                _ => Event::Other,
            },
            _ => return None,
        };
        Some((delay, event))
    }

    /// The inner `None` is an event that the synthesiser has no use for.
    fn action(&mut self, kind: u8) -> Option<Option<Action>> {
        let first = self.byte()?.min(127);
        let has_second = !matches!(kind, PROGRAM | CHANNEL_PRESSURE);
        let second = if has_second { self.byte()?.min(127) } else { 0 };
        Some(match (kind, first) {
            (NOTE_OFF, key) => Some(Action::Release { key }),
            (NOTE_ON, key) => Some(Action::Press { key, velocity: second }),
            (PROGRAM, number) => Some(Action::Instrument(number)),
            (BEND, _) => Some(Action::Bend(second as i8 - 64)),
            (CONTROLLER, VOLUME) => Some(Action::Volume(second)),
            (CONTROLLER, PAN) => Some(Action::Pan(second)),
            (CONTROLLER, ALL_SOUNDS_OFF | ALL_NOTES_OFF) => Some(Action::ReleaseAll),
            _ => None,
        })
    }

    fn byte(&mut self) -> Option<u8> {
        self.bytes.read_u8().ok()
    }

    fn number(&mut self) -> Option<u32> {
        read_number(&mut self.bytes)
    }

    /// A length, and that many bytes.
    fn block(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?;
        self.bytes.split_off(..length as usize)
    }
}
