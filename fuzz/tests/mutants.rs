//! A few seconds of seeded damage for each target. `MUTANTS=5000` tries that many of each instead.

use fastrand::Rng;
use ticlock_fuzz::{ALL_TARGETS, Target};

const EXTREMES: [i32; 10] =
    [0, 1, -1, 255, 0x7fff, -0x8000, 0x1_0000, 0x4000_0000, i32::MAX, i32::MIN];

/// Changes a byte, or swaps a number for an extreme one in one of the ways that formats write them.
fn damage(bytes: &mut Vec<u8>, random: &mut Rng) {
    let (at, number) = (random.usize(..bytes.len()), random.choice(EXTREMES).unwrap());
    let run = |from: usize, goes_on: fn(&u8) -> bool| {
        bytes[from..].iter().take_while(|byte| goes_on(byte)).count()
    };
    let (at, removed, inserted) = match random.u8(..6) {
        0 => (at, 1, vec![random.u8(..)]),
        _ if bytes.is_ascii() => {
            let digits = at + run(at, |byte| !byte.is_ascii_digit());
            let readings = [number.into(), (number as u32).into(), (number as u64).into()];
            let number: i128 = random.choice(readings).unwrap();
            (digits, run(digits, u8::is_ascii_digit), number.to_string().into())
        }
        1 | 2 => (at, 2, (number as i16).to_le_bytes().into()),
        3 => (at, 4, number.to_le_bytes().into()),
        4 => (at, run(at, |byte| *byte >= 0x80) + 1, postcard::to_stdvec(&number).unwrap()),
        _ => (
            at,
            run(at, |byte| *byte >= 0x80) + 1,
            postcard::to_stdvec(&number.cast_unsigned()).unwrap(),
        ),
    };
    bytes.splice(at..bytes.len().min(at + removed), inserted);
}

fn survives(target: Target, mutants: u64) {
    let mutants = std::env::var("MUTANTS").map_or(mutants, |count| count.parse().unwrap());
    let seeds = (target.seeds)();
    assert!(
        seeds.iter().all(|seed| (target.run)(seed).is_some()),
        "{} refuses a seed",
        target.name
    );
    let (mut loaded, mut panicked) = (0, Vec::new());
    for number in 0..mutants {
        let random = &mut Rng::with_seed(number);
        let mut bytes = random.choice(&seeds).unwrap().clone();
        (0..random.u8(1..5)).for_each(|_| damage(&mut bytes, random));
        match std::panic::catch_unwind(|| (target.run)(&bytes)) {
            Ok(outcome) => loaded += u64::from(outcome.is_some()),
            Err(_) => panicked.push(number),
        }
    }
    assert!(panicked.is_empty(), "these mutants panicked in {}: {panicked:?}", target.name);
    assert!(loaded > mutants / 20, "only {loaded} of {mutants} mutants got past {}", target.name);
}

#[test]
fn every_parser_refuses_or_reads_damaged_input() {
    let parsers = ALL_TARGETS.iter().filter(|target| !target.name.starts_with("play_"));
    parsers.for_each(|&parser| survives(parser, 5000));
}

#[test]
#[allow(deprecated)]
fn the_released_list_keeps_its_type_and_its_order() {
    use ticlock_fuzz::*;
    let listed: [Target; 14] = TARGETS;
    let released = [
        WAD,
        ZIP,
        MAP,
        PICTURE,
        SOUND,
        MUSIC,
        PATCH,
        PREFERENCES,
        DEMO,
        MATCH_FILE,
        SNAPSHOT,
        SETTINGS,
        DATAGRAM,
        CHOCOLATE,
    ];
    assert_eq!(listed.map(|target| target.name), released.map(|target| target.name));
}

macro_rules! claims {
    ($($name:ident: $target:literal * $mutants:literal;)*) => {$(
        #[test]
        fn $name() {
            survives(Target::named($target), $mutants);
        }
    )*};
}

claims! {
    a_damaged_wad_is_refused_or_played: "play_wad" * 100;
    a_damaged_map_is_refused_or_played: "play_map" * 200;
    a_damaged_picture_is_refused_or_drawn: "play_picture" * 100;
    a_damaged_sound_is_silent_or_heard: "play_sound" * 200;
    a_damaged_song_is_silent_or_heard: "play_music" * 200;
    a_damaged_patch_is_refused_or_played: "play_patch" * 200;
    a_damaged_demo_is_refused_or_played: "play_demo" * 100;
    a_damaged_match_file_is_refused_or_played: "play_match_file" * 100;
    a_damaged_snapshot_is_refused_or_played: "play_snapshot" * 400;
    damaged_settings_are_refused_or_played: "play_settings" * 300;
    a_damaged_datagram_with_a_valid_crc_is_survived: "play_match" * 200;
    a_damaged_event_log_is_refused_or_reported: "play_event_log" * 200;
    so_is_a_rooms: "play_room" * 1000;
    a_damaged_handshake_or_frame_is_survived: "play_transport" * 200;
}
