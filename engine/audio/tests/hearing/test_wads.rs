//! WADs of test tones.

use std::sync::{Arc, LazyLock};

use ticlock_audio::{Mixer, Volume};
use ticlock_sim::{Content, Patches};
use ticlock_wad_tools::{Sound, Wad, WadStack, WadWriter, builtin};

pub const RATE: u32 = 44_100;

static IWAD: LazyLock<Vec<u8>> = LazyLock::new(builtin::iwad_bytes);

pub fn content(pwad: WadWriter, patches: Patches) -> Arc<Content> {
    let iwad = Wad::from_bytes(builtin::NAME, IWAD.clone()).unwrap();
    Content::new(WadStack::new(iwad, [pwad.into_wad("test.wad").unwrap()]), patches).unwrap()
}

pub fn loud_mixer(content: Arc<Content>, rate: u32) -> Mixer {
    let mut mixer = Mixer::new(content, rate);
    mixer.set_effects_volume(Volume::FULL);
    mixer.set_music_volume(Volume::FULL);
    mixer
}

/// A sound lump: one second of a 441 Hz square wave that peaks at `256 * level`.
pub fn square_wave(sample_rate: u16, level: u8) -> Vec<u8> {
    let is_high = |at: u32| (at * 882 / u32::from(sample_rate)).is_multiple_of(2);
    let sample = |at| if is_high(at) { 128 + level } else { 128 - level };
    Sound { sample_rate, samples: (0..sample_rate.into()).map(sample).collect() }.to_lump()
}

/// A `GENMIDI` of sine waves that start and stop at once. Instrument 0 is at concert pitch,
/// instrument 1 an octave above it, and every drum plays 220 Hz.
pub fn sine_bank() -> Vec<u8> {
    let record = |flags: u8, transpose: i16| {
        let mut record = vec![flags, 0, 128, 45];
        record.extend([0x21, 0x00, 0x0f, 0, 0, 63, 0]);
        record.extend([0x21, 0xf0, 0x0f, 0, 0, 0, 0]);
        record.extend(transpose.to_le_bytes());
        record.resize(36, 0);
        record
    };
    let (melodic, drums) = (record(0, 0).repeat(127), record(1, 0).repeat(47));
    [b"#OPL_II#".to_vec(), record(0, -12), melodic, drums].concat()
}
