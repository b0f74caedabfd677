use ticlock_audio::{Listener, Mixer, Volume, song_numbered, song_of, title_song};
use ticlock_sim::*;
use ticlock_wad_tools::{MapName, Name, SearchPath, Wad, WadStack, WadWriter};

use crate::measure::*;
use crate::test_wads::{self, RATE, sine_bank};

const SONG: &str = "D_RUNNIN";
/// The key of the A at 440 Hz.
const A: u8 = 69;

fn mus(score: &[&[u8]]) -> Vec<u8> {
    [b"MUS\x1a\0\0\x10\0\x01\0\0\0\0\0\0\0", &score.concat()[..], &[0x60]].concat()
}

/// MUS events that hold a key for 200 ms, then rest for 300.
fn note(channel: u8, key: u8) -> Vec<u8> {
    vec![0x90 | channel, 0x80 | key, 127, 28, 0x80 | channel, key, 42]
}

/// A MIDI file of 100 ticks to the beat.
fn midi(tracks: &[&[u8]]) -> Vec<u8> {
    let mut file = [&b"MThd\0\0\0\x06\0\x01\0"[..], &[tracks.len() as u8, 0, 100]].concat();
    for track in tracks {
        let length = (track.len() as u32 + 4).to_be_bytes();
        file.extend([b"MTrk", &length, *track, b"\0\xff\x2f\0"].concat());
    }
    file
}

/// Two notes of half a beat, a beat apart. The tempo halves as the second begins.
fn slowing_midi() -> Vec<u8> {
    let notes = [0, 0x90, A, 127, 50, A, 0, 50, A + 12, 127, 50, 0x80, A + 12, 0];
    midi(&[&[100, 0xff, 0x51, 3, 0x0f, 0x42, 0x40], &notes])
}

fn mixer_with(bank: &[u8], song: &[u8], rate: u32) -> Mixer {
    let mut wad = WadWriter::pwad();
    wad.add("GENMIDI", bank).add(SONG, song);
    test_wads::loud_mixer(test_wads::content(wad, Patches::default()), rate)
}

fn playing(song: &[u8]) -> Mixer {
    let mut mixer = mixer_with(&sine_bank(), song, RATE);
    mixer.play_music(SONG);
    mixer
}

fn pitch_of(score: &[&[u8]]) -> f64 {
    hertz(&render(&mut playing(&mus(score)), 190)[500..], RATE)
}

#[test]
fn notes_are_in_tune_across_the_keyboard() {
    for key in [33, 54, 55, 60, A, 90, 105] {
        let expected = 440.0 * ((f64::from(key) - 69.0) / 12.0).exp2();
        assert_in_tune(pitch_of(&[&note(0, key)]), expected);
    }
}

#[test]
fn instruments_bends_and_drums_change_the_pitch() {
    assert_in_tune(pitch_of(&[&[0x40, 0, 1], &note(0, A)]), 880.0);
    assert_in_tune(pitch_of(&[&[0x20, 192], &note(0, A)]), 466.16);
    assert_in_tune(pitch_of(&[&note(15, 40)]), 220.0);
    assert_in_tune(pitch_of(&[&note(9, A)]), 440.0);
}

#[test]
fn a_song_keeps_its_pitch_and_time_at_any_rate_and_loops_without_a_gap() {
    for rate in [8000, 22_050, 48_000, 96_000] {
        let mut mixer = mixer_with(&sine_bank(), &mus(&[&note(0, A)]), rate);
        mixer.play_music(SONG);
        let frames = render(&mut mixer, 1400);
        assert_eq!(spans_millis(&frames, rate), [(0, 200), (500, 700), (1000, 1200)]);
        assert_in_tune(hertz(&frames[rate as usize / 100..rate as usize / 6], rate), 440.0);
    }
}

#[test]
fn one_midi_track_sets_the_tempo_of_another() {
    let mut mixer = mixer_with(&sine_bank(), &slowing_midi(), RATE);
    mixer.play_music_once(SONG);
    let frames = render(&mut mixer, 1500);
    assert_eq!(spans_millis(&frames, RATE), [(0, 250), (500, 1000)]);
    assert_in_tune(hertz(&frames[25_000..40_000], RATE), 880.0);
}

#[test]
fn slightly_wrong_midi_sounds_like_the_right_one() {
    let right = slowing_midi();
    let with = |at: usize, byte: u8| {
        let mut file = right.clone();
        file[at] = byte;
        file
    };
    let (track_count, first_length, first_velocity) = (11, 21, 44);
    assert_eq!([track_count, first_length, first_velocity].map(|at| right[at]), [2, 11, 127]);
    let wrong = [
        with(first_length, 0),
        with(first_length, 7),
        with(first_length, 200),
        with(track_count, 3),
        with(first_velocity, 200),
        right[..right.len() - 4].to_vec(),
        [&right[..], b"junk"].concat(),
        [b"RIFF\0\0\0\0RMIDdata\0\0\0\0", &right[..]].concat(),
    ];
    let expected = render(&mut playing(&right), 900);
    for (index, file) in wrong.iter().enumerate() {
        assert!(render(&mut playing(file), 900) == expected, "file {index}");
    }
}

#[test]
fn the_title_song_is_the_one_arranged_for_opl() {
    let mut wad = WadWriter::pwad();
    wad.add("D_INTRO", mus(&[])).add("D_INTROA", mus(&[]));
    let mut without_doom2s = Patches::default();
    without_doom2s.apply("rename.deh", b"Text 6 4\ndm2ttlnone\n").unwrap();
    assert_eq!(title_song(&test_wads::content(wad, without_doom2s)), Name::new("D_INTROA"));
}

#[test]
fn a_channel_can_be_panned_and_turned_down() {
    let peaks_after =
        |control: [u8; 3]| peaks(&render(&mut playing(&mus(&[&control, &note(0, A)])), 100));
    let [left, right] = peaks_after([0x40, 4, 0]);
    assert!(left > 1000 && right < 100, "{left} and {right}");
    let [left, right] = peaks_after([0x40, 4, 127]);
    assert!(right > 1000 && left < 100, "{left} and {right}");
    assert!(peaks_after([0x40, 3, 64])[LEFT] * 4 < peaks_after([0x40, 3, 127])[LEFT]);
}

#[test]
fn a_note_finds_a_voice_when_all_are_taken() {
    let whispers: Vec<u8> = (30..60).flat_map(|key| [0x11, 0x80 | key, 1]).collect();
    let frames = render(&mut playing(&mus(&[&whispers, &note(0, A)])), 190);
    assert_in_tune(hertz(&frames[2000..], RATE), 440.0);
}

#[test]
fn asking_again_for_the_song_does_not_restart_it_and_stopping_does() {
    let mut mixer = playing(&mus(&[&note(0, A)]));
    render(&mut mixer, 250);
    mixer.play_music(SONG);
    assert!(is_silent(&render(&mut mixer, 50)));
    mixer.stop_music();
    mixer.play_music(SONG);
    assert!(!is_silent(&render(&mut mixer, 50)));
}

#[test]
fn the_games_pause_holds_the_song_where_it_is() {
    let content = test_wads::content(WadWriter::pwad(), Patches::default());
    let game = Game::new(content, Settings::new(GameVersion::Doom19, MapName::Numbered(1)));
    let mut state = game.unwrap().state().clone();
    let mut mixer = playing(&mus(&[&note(0, A)]));
    render(&mut mixer, 100);
    for (paused, expected) in [(true, &[][..]), (false, &[(0, 100)])] {
        state.paused = paused;
        mixer.hear(&state, Listener::of(&state, Seat::FIRST), &[]);
        assert_eq!(spans_millis(&render(&mut mixer, 300), RATE), expected);
    }
}

#[test]
fn the_volume_scales_the_music() {
    let peak_at = |level| {
        let mut mixer = playing(&mus(&[&note(0, A)]));
        mixer.set_music_volume(Volume::new(level));
        peaks(&render(&mut mixer, 100))[LEFT]
    };
    assert_eq!([peak_at(0), peak_at(5)], [0, peak_at(200) / 3]);
}

#[test]
fn the_samples_do_not_depend_on_how_many_are_asked_for_at_once() {
    let (mut mixer, mut pieces) = (playing(&slowing_midi()), Vec::new());
    (0..35).for_each(|_| mixer.render_tic(&mut pieces));
    assert!(pieces == render(&mut playing(&slowing_midi()), 1000));
}

#[test]
fn a_bad_song_or_bank_is_silent() {
    let (bank, song) = (sine_bank(), mus(&[&note(0, A)]));
    let timeless = mus(&[&[0x10, A]]);
    let cases: [(&[u8], &[u8]); 5] = [
        (&[], &song),
        (&bank[..1000], &song),
        (&bank, &song[..20]),
        (&bank, b"OggS"),
        (&bank, &timeless),
    ];
    for (bank, song) in cases {
        let mut mixer = mixer_with(bank, song, RATE);
        mixer.play_music(SONG);
        assert_eq!(peaks(&render(&mut mixer, 50)), [0; 2]);
    }
}

#[test]
fn damaged_songs_and_banks_never_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    let songs = [mus(&[&[0x40, 0, 1, 0x20, 192], &note(0, A), &note(15, 40)]), slowing_midi()];
    let names: Vec<_> = (0..500).map(|number| Name::new(&format!("D_{number}"))).collect();
    let (mut wad, mut bank) = (WadWriter::pwad(), sine_bank());
    bank[8..].fill_with(|| random.u8(..));
    wad.add("GENMIDI", bank);
    for &name in &names {
        let mut song = songs[random.usize(..2)].clone();
        for _ in 0..2 {
            let at = random.usize(4..song.len());
            song[at] = [0, 0x80, 0xff, random.u8(..)][random.usize(..4)];
        }
        wad.add(name, song);
    }
    let mut mixer = test_wads::loud_mixer(test_wads::content(wad, Patches::default()), RATE);
    let audible = names.iter().filter(|&&name| {
        mixer.play_music(name);
        !is_silent(&render(&mut mixer, 10))
    });
    assert!(audible.count() > 10, "too few mutants reach the synthesiser");
}

#[test]
fn a_level_has_its_own_song_unless_a_patch_renames_it() {
    let mut patches = Patches::default();
    patches.apply("rename.deh", b"Text 6 4\nstalksmine\n").unwrap();
    let content = test_wads::content(WadWriter::pwad(), patches);
    for (map, song) in [(1, "D_RUNNIN"), (2, "D_MINE")] {
        let settings = Settings::new(GameVersion::Doom19, MapName::Numbered(map));
        assert_eq!(song_of(&Game::new(content.clone(), settings).unwrap()), Name::new(song));
    }
}

#[test]
fn the_music_cheat_knows_only_the_numbers_of_levels() {
    let mut wad = WadWriter::pwad();
    wad.add(SONG, mus(&[]));
    let content = test_wads::content(wad, Patches::default());
    let songs = [0, 1, 3, 33].map(|digits| song_numbered(&content, digits));
    assert_eq!(songs, [None, Some(Name::new(SONG)), None, None]);
}

#[test]
fn the_music_cheat_picks_the_song_that_the_level_has() {
    for (listed, heard) in [("D_MINE", "D_MINE"), ("D_ABSENT", SONG)] {
        let mut wad = WadWriter::pwad();
        wad.add(SONG, mus(&[])).add("D_MINE", mus(&[]));
        wad.add("UMAPINFO", format!(r#"map MAP01 {{ music = "{listed}" }}"#));
        let content = test_wads::content(wad, Patches::default());
        let settings = Settings::new(GameVersion::Doom19, MapName::Numbered(1));
        assert_eq!(song_of(&Game::new(content.clone(), settings).unwrap()), Name::new(heard));
        assert_eq!(song_numbered(&content, 1), Some(Name::new(heard)));
    }
}

#[test]
#[ignore = "needs Freedoom and FreeDM"]
fn every_song_of_the_free_iwads_is_heard_within_ten_seconds() {
    for iwad in ["freedoom1.wad", "freedoom2.wad", "freedm.wad"] {
        let wad = Wad::open(SearchPath::from_system().find(iwad).unwrap()).unwrap();
        let names = wad.lumps().iter().map(|lump| lump.name);
        let songs: Vec<_> = names.filter(|name| name.as_bytes().starts_with(b"D_")).collect();
        let content = Content::new(WadStack::new(wad, []), Patches::default()).unwrap();
        assert!(songs.contains(&title_song(&content)));
        for map in content.wads().maps() {
            let game = Game::new(content.clone(), Settings::new(GameVersion::Ultimate, map));
            assert!(songs.contains(&song_of(&game.unwrap())), "{map} of {iwad} has no song");
        }
        let mut mixer = test_wads::loud_mixer(content, RATE);
        for song in songs {
            mixer.play_music(song);
            let is_heard = (0..20).any(|_| !is_silent(&render(&mut mixer, 500)));
            assert!(is_heard, "{song} of {iwad} is silent");
        }
    }
}
