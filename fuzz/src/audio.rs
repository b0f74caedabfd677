//! Sound effects and songs.

use ticlock_audio::{Mixer, music_flaw, sound_flaw};
use ticlock_sim::Patches;
use ticlock_sim::tables::Sound as SoundId;
use ticlock_wad_tools::{Name, Sound, WadWriter};

use crate::play::SAMPLE_RATE;
use crate::{Target, join, parts, stack_of, test_level};

const ENCODED_TONES: [&[u8]; 4] = [
    include_bytes!("../../engine/audio/tests/hearing/tones/440.wav"),
    include_bytes!("../../engine/audio/tests/hearing/tones/440.ogg"),
    include_bytes!("../../engine/audio/tests/hearing/tones/440.flac"),
    include_bytes!("../../engine/audio/tests/hearing/tones/440.mp3"),
];

/// A sound effect: all of one in Doom's format, and the headers of WAV, Ogg, FLAC or MP3.
pub const SOUND: Target = Target {
    name: "sound",
    seeds: || {
        let plain = Sound { sample_rate: 11_025, samples: (0..64).collect() }.to_lump();
        ENCODED_TONES.map(Vec::from).into_iter().chain([plain]).collect()
    },
    run: |bytes| {
        let mut wad = WadWriter::pwad();
        wad.add("DSPISTOL", bytes);
        sound_flaw(&stack_of(wad)?, Name::new("DSPISTOL")).is_none().then_some(())
    },
};

/// The same, heard as an effect and as a song.
pub const PLAY_SOUND: Target = Target {
    name: "play_sound",
    seeds: SOUND.seeds,
    run: |bytes| {
        let mut wad = WadWriter::pwad();
        wad.add("DSPISTOL", bytes).add("D_RUNNIN", bytes);
        let content = test_level::content(wad, Patches::default())?;
        let mut mixer = Mixer::new(content.clone(), SAMPLE_RATE);
        mixer.play_music("D_RUNNIN");
        mixer.play_menu_sound(SoundId::Pistol);
        mixer.render(&mut [[0; 2]; 256]);
        sound_flaw(content.wads(), Name::new("DSPISTOL")).is_none().then_some(())
    },
};

/// A MUS or MIDI song, then one instrument, which fills the whole `GENMIDI` bank.
pub const MUSIC: Target = Target {
    name: "music",
    seeds: || {
        let mus = b"MUS\x1a\0\0\x10\0\x01\0\0\0\0\0\0\0\x40\0\x01\x20\xc0\x1f\xa8\x7f\x90\xc5\x7f\x01\x80\x45\x01\x60";
        let midi = b"MThd\0\0\0\x06\0\x01\0\x01\0\x64MTrk\0\0\0\x1b\0\xff\x51\x03\x01\x42\x40\
            \0\xb0\x07\x64\0\xe0\0\x50\0\x90\x45\x7f\x02\x80\x45\0\0\xff\x2f\0";
        let tone = [0x21, 0, 0x0f, 0, 0, 63, 0, 0x21, 0xf0, 0x0f, 0, 0, 0, 0, 0, 0];
        let instrument = [&[4, 0, 128, 45][..], &tone, &tone].concat();
        [&mus[..], midi].map(|song| join([song.to_vec(), instrument.clone()])).into()
    },
    run: |bytes| {
        let wads = stack_of(music_wad(bytes)?)?;
        let flaws = ["D_RUNNIN", "GENMIDI"].map(|name| music_flaw(&wads, Name::new(name)));
        (flaws == [None, None]).then_some(())
    },
};

/// The same, heard.
pub const PLAY_MUSIC: Target = Target {
    name: "play_music",
    seeds: MUSIC.seeds,
    run: |bytes| {
        let wad = music_wad(bytes)?;
        let mut mixer = Mixer::new(test_level::content(wad, Patches::default())?, SAMPLE_RATE);
        let mut heard = [[0; 2]; 160];
        mixer.play_music("D_RUNNIN");
        mixer.render(&mut heard);
        heard.iter().any(|frame| *frame != [0; 2]).then_some(())
    },
};

fn music_wad(bytes: &[u8]) -> Option<WadWriter> {
    const BANK_BYTES: usize = 175 * 36;
    let mut parts = parts(bytes);
    let (song, instrument) = (parts.next()?, parts.next()?);
    let bank = instrument.repeat(BANK_BYTES.div_ceil(instrument.len().max(1)));
    let mut wad = WadWriter::pwad();
    wad.add("D_RUNNIN", song).add("GENMIDI", [b"#OPL_II#", &bank[..]].concat());
    Some(wad)
}
