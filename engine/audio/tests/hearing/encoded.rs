//! Effects and music in WAV, Ogg Vorbis, FLAC and MP3.

use ticlock_audio::Mixer;
use ticlock_sim::Patches;
use ticlock_sim::tables::Sound;
use ticlock_wad_tools::WadWriter;

use crate::measure::*;
use crate::test_wads::*;

/// Each is from `ffmpeg -f lavfi -i sine=440:r=8000:d=0.25 -bitexact`.
const TONES: [&[u8]; 4] = [
    include_bytes!("tones/440.wav"),
    include_bytes!("tones/440.ogg"),
    include_bytes!("tones/440.flac"),
    include_bytes!("tones/440.mp3"),
];

fn mixer_with(lump: &[u8]) -> Mixer {
    let mut wad = WadWriter::pwad();
    wad.add("DSPISTOL", lump).add("D_RUNNIN", lump);
    loud_mixer(content(wad, Patches::default()), RATE)
}

#[test]
fn an_effect_in_any_format_has_its_pitch_and_its_length() {
    for tone in TONES {
        let mut mixer = mixer_with(tone);
        mixer.play_menu_sound(Sound::Pistol);
        let frames = render(&mut mixer, 600);
        assert_in_tune(hertz(&frames[2000..9000], RATE), 440.0);
        assert!(matches!(spans_millis(&frames, RATE)[..], [(0, 240..=270)]));
    }
}

#[test]
fn music_in_any_format_needs_no_instruments_and_repeats_if_asked() {
    for tone in TONES {
        let (mut once, mut forever) = (mixer_with(tone), mixer_with(tone));
        once.play_music_once("D_RUNNIN");
        forever.play_music("D_RUNNIN");
        let frames = render(&mut forever, 1500);
        assert_in_tune(hertz(&frames[2000..9000], RATE), 440.0);
        assert!(matches!(spans_millis(&frames, RATE)[..], [(0, _), (1000, _)]));
        assert_eq!(spans_millis(&render(&mut once, 1500), RATE).len(), 1);
    }
}

#[test]
fn a_lump_that_is_cut_short_anywhere_is_silent_by_the_time_that_it_would_end() {
    for tone in TONES {
        for length in (0..tone.len()).step_by(tone.len() / 12) {
            let mut mixer = mixer_with(&tone[..length]);
            mixer.play_menu_sound(Sound::Pistol);
            mixer.play_music_once("D_RUNNIN");
            render(&mut mixer, 500);
            assert!(is_silent(&render(&mut mixer, 50)));
        }
    }
}

/// With overflow checks on, so many channels make the decoder panic.
#[test]
fn a_wav_that_trips_the_decoder_up_is_silent() {
    const CHANNELS_AT: usize = 22;
    let mut wav = TONES[0].to_vec();
    wav[CHANNELS_AT..][..2].fill(0xff);
    let mut mixer = mixer_with(&wav);
    mixer.play_menu_sound(Sound::Pistol);
    mixer.play_music_once("D_RUNNIN");
    assert!(is_silent(&render(&mut mixer, 50)));
}
