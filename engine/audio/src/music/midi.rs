//! Standard MIDI files, which Doom accepts in place of MUS.

use midly::{MetaMessage, MidiMessage, Smf, Timing, TrackEventKind};

use super::song::{Action, Song};

/// 120 beats a minute, until a file says otherwise.
const DEFAULT_MICROS_PER_BEAT: u32 = 500_000;

const VOLUME: u8 = 7;
const PAN: u8 = 10;
const ALL_SOUNDS_OFF: u8 = 120;
const ALL_NOTES_OFF: u8 = 123;

pub(super) fn parse(lump: &[u8]) -> Option<Song> {
    // midly overflows on one impossible frame rate in the header's last field.
    if lump.get(12) == Some(&0x80) || !lump.starts_with(b"MThd") {
        return None;
    }
    let file = Smf::parse(lump).ok()?;
    // A file timed in film frames is one whose beat is always a second.
    let (ticks_per_beat, mut micros_per_beat) = match file.header.timing {
        Timing::Metrical(ticks) => (ticks.as_int().into(), DEFAULT_MICROS_PER_BEAT),
        Timing::Timecode(fps, parts) => (u64::from(fps.as_int()) * u64::from(parts), 1_000_000),
    };
    let has_tempo = matches!(file.header.timing, Timing::Metrical(_));

    let mut song = Song::default();
    // Dividing last keeps rounding from adding up over a long song.
    let (mut last_tick, mut tick_micros) = (0, 0_u64);
    for (tick, kind) in merge_tracks(&file) {
        let gap = (tick - last_tick).checked_mul(micros_per_beat.into())?;
        (last_tick, tick_micros) = (tick, tick_micros.checked_add(gap)?);
        song.length_micros = tick_micros.checked_div(ticks_per_beat)?;
        match kind {
            TrackEventKind::Meta(MetaMessage::Tempo(tempo)) if has_tempo => {
                micros_per_beat = tempo.as_int();
            }
            TrackEventKind::Midi { channel, message } => {
                if let Some(action) = action(message) {
                    song.push(channel.as_int(), action);
                }
            }
            _ => {}
        }
    }
    Some(song)
}

/// Every track's events in one order, each with its tick.
fn merge_tracks<'a>(file: &Smf<'a>) -> Vec<(u64, TrackEventKind<'a>)> {
    let mut events = Vec::new();
    for track in &file.tracks {
        let mut tick = 0;
        for event in track {
            tick += u64::from(event.delta.as_int());
            events.push((tick, event.kind));
        }
    }
    events.sort_by_key(|&(tick, _)| tick);
    events
}

fn action(message: MidiMessage) -> Option<Action> {
    Some(match message {
        MidiMessage::NoteOn { key, vel } => Action::Press { key: key.into(), velocity: vel.into() },
        MidiMessage::NoteOff { key, .. } => Action::Release { key: key.into() },
        MidiMessage::ProgramChange { program } => Action::Instrument(program.into()),
        MidiMessage::PitchBend { bend } => Action::Bend((bend.as_int() >> 7) as i8),
        MidiMessage::Controller { controller, value } => match controller.as_int() {
            VOLUME => Action::Volume(value.into()),
            PAN => Action::Pan(value.into()),
            ALL_SOUNDS_OFF | ALL_NOTES_OFF => Action::ReleaseAll,
            _ => return None,
        },
        _ => return None,
    })
}
