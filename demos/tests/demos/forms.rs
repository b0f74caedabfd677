//! The shapes that vanilla demos come in, and the files that only look like them.

use std::cell::Cell;

use crc::{CRC_32_ISO_HDLC, Crc};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ticlock_demos::{Format, Playback, Recording};
use ticlock_sim::{GameVersion, Mode, Phase, Skill, TicCommand};
use ticlock_wad_tools::IwadKind;

use crate::test_game::{content, header, lmp, played, recorded};

const IDLE: [u8; 4] = [0; 4];

fn parse(bytes: &[u8]) -> Recording {
    Recording::parse(bytes).unwrap()
}

fn refusal(bytes: &[u8]) -> String {
    Recording::parse(bytes).unwrap_err().to_string()
}

fn with_header(changes: &[(usize, u8)]) -> Recording {
    let mut bytes = lmp(&[]);
    changes.iter().for_each(|&(offset, value)| bytes[offset] = value);
    parse(&bytes)
}

fn command(recording: &Recording, tic: u32, seat: usize) -> TicCommand {
    recording.script.get(tic).unwrap()[seat].unwrap()
}

#[test]
fn versions_1_4_to_1_9_and_longtics_are_read() {
    for version in [104, 105, 106, 107, 108, 109, 111] {
        assert_eq!(with_header(&[(0, version)]).format, Format::Lmp { version });
    }
}

#[test]
fn a_turn_is_its_high_byte_unless_the_demo_has_longtics() {
    let short = command(&parse(&lmp(&[[0xce, 24, 0x12, 3]])), 0, 0);
    assert_eq!((short.forward, short.side, short.turn, short.buttons.0), (-50, 24, 0x1200, 3));
    let long = parse(&[header(111, [1, 0, 0, 0]), vec![1, 2, 0x34, 0x12, 3, 0x80]].concat());
    assert_eq!((command(&long, 0, 0).turn, command(&long, 0, 0).buttons.0), (0x1234, 3));
}

#[test]
fn any_number_but_zero_turns_a_flag_on() {
    let settings = with_header(&[(5, 16), (6, 2), (7, 255), (9, 7)]).settings;
    assert!(settings.respawn_monsters && settings.fast_monsters && settings.no_monsters);
    assert!(settings.present[0]);
}

#[test]
fn skills_and_modes_are_brought_into_range() {
    assert_eq!(with_header(&[(1, 0)]).settings.skill, Skill::Baby);
    assert_eq!(with_header(&[(1, 9)]).settings.skill, Skill::Nightmare);
    let modes = [0, 1, 2, 3].map(|mode| with_header(&[(4, mode)]).settings.mode);
    assert_eq!(modes, [Mode::Coop, Mode::Deathmatch, Mode::AltDeath, Mode::Deathmatch]);
}

#[test]
fn the_iwad_decides_which_level_the_numbers_mean() {
    let doom2 = crate::test_game::content().wads().iwad_kind();
    for (episode, map, iwad, level) in [
        (1, 0, doom2, "MAP01"),
        (3, 21, doom2, "MAP21"),
        (2, 12, IwadKind::Retail, "E2M9"),
        (0, 1, IwadKind::Retail, "E4M1"),
        (4, 1, IwadKind::Registered, "E3M1"),
        (3, 2, IwadKind::Shareware, "E1M2"),
    ] {
        let settings = with_header(&[(2, episode), (3, map)]).settings_for(iwad, None);
        assert_eq!(settings.map.to_string(), level);
    }
}

#[test]
fn the_game_version_follows_the_iwad_unless_one_is_given() {
    let version = |iwad, given| with_header(&[]).settings_for(iwad, given).version;
    assert_eq!(version(IwadKind::Retail, None), GameVersion::Ultimate);
    assert_eq!(version(IwadKind::Plutonia, None), GameVersion::Final);
    assert_eq!(version(IwadKind::Plutonia, Some(GameVersion::Doom19)), GameVersion::Doom19);
}

#[test]
fn only_player_2_makes_a_netgame() {
    assert!(with_header(&[(10, 1)]).settings.netgame);
    assert!(!with_header(&[(11, 1), (12, 1)]).settings.netgame);
}

#[test]
fn an_absent_viewpoint_becomes_a_present_player() {
    assert_eq!(with_header(&[(8, 2), (11, 1)]).viewpoint.index(), 2);
    for absent in [0, 3, 200] {
        assert_eq!(with_header(&[(8, absent), (9, 0), (10, 1)]).viewpoint.index(), 1);
    }
}

#[test]
fn the_end_marker_counts_only_at_the_start_of_a_command() {
    assert_eq!(parse(&lmp(&[[0, 0x80, 0x80, 0x80], IDLE])).script.len(), 2);
    let in_second_seat = [header(109, [1, 1, 0, 0]), vec![0; 12], vec![0x80]].concat();
    let recording = parse(&in_second_seat);
    assert_eq!((recording.script.len(), recording.warnings.len()), (1, 0));
}

#[test]
fn a_demo_that_is_cut_short_gives_its_whole_tics_and_a_warning() {
    let whole = lmp(&[IDLE; 3]);
    for (lost, tics) in [(1, 3), (2, 2), (5, 2), (13, 0)] {
        let recording = parse(&whole[..whole.len() - lost]);
        assert_eq!(recording.script.len(), tics);
        assert!(recording.warnings[0].contains("no end marker"));
    }
}

#[test]
fn a_short_or_playerless_header_is_refused() {
    (0..13).for_each(|length| assert!(refusal(&lmp(&[])[..length]).contains("cut short")));
    assert!(refusal(&header(109, [0; 4])).contains("no players"));
}

#[test]
fn a_pause_stops_the_level_but_not_the_commands() {
    let pause = [0, 0, 0, 0x81];
    let playback = played(&parse(&lmp(&[IDLE, pause, IDLE, IDLE, pause, IDLE])));
    let state = playback.game().state();
    assert_eq!((state.tic, state.level.time), (6, 3));
}

#[test]
fn a_request_to_save_presses_no_button() {
    let end = |buttons| {
        let playback = played(&parse(&lmp(&[[25, 0, 0, buttons]; 40])));
        crate::test_game::line(playback.game())
    };
    assert_eq!(end(0x82 | 5 << 2), end(0));
    assert_ne!(end(1), end(0));
}

#[test]
fn a_tally_takes_a_special_byte_for_a_button() {
    let in_tally_after = |buttons| {
        let taps = [[0, 0, 0, buttons], IDLE].repeat(20);
        let playback = played(&parse(&lmp(&[vec![[50, 0, 0, 0]; 80], taps].concat())));
        matches!(playback.game().state().phase, Phase::Intermission(_))
    };
    assert!(in_tally_after(0));
    assert!(!in_tally_after(0x82));
}

#[test]
fn turbo_is_played_unclamped_and_reported() {
    let run = |forward: i8, side: i8| parse(&lmp(&[[forward as u8, side as u8, 0, 0]; 5]));
    assert!(!run(50, -50).uses_turbo());
    assert!(run(51, 0).uses_turbo() && run(0, -51).uses_turbo());
    let x = |forward| {
        played(&run(forward, 0)).game().state().level.things().next().unwrap().1.position.x
    };
    assert!(x(100) > x(50));
}

#[test]
fn a_demo_may_be_far_longer_than_vanilla_records() {
    assert_eq!(parse(&lmp(&vec![IDLE; 600_000])).script.len(), 600_000);
}

#[test]
fn other_engines_demos_are_refused_by_name() {
    let body = |header: &[u8], size: usize| [header, &vec![1; size * 7], &[0x80]].concat();
    let cases: [(&[u8], &str); 15] = [
        (&body(&[2, 2, 3, 1, 0, 0, 0], 4), "a Doom 1.2 demo"),
        (&body(&[2, 2, 3, 1, 0, 0, 0], 6), "a Heretic demo"),
        (&body(&[2, 1, 13, 1, 0, 0, 0, 0, 0, 0, 0], 6), "a Hexen demo"),
        (&body(&[&[2, 1, 13, 1][..], &[0; 15]].concat(), 6), "a Hexen demo"),
        (&[3, 1, 1], "Doom 1.2, Heretic or Hexen"),
        (&[101, 2], "Strife"),
        (&[110, 2], "TASDoom or Linux Doom 1.10"),
        (b"\xcb\x1dBoom\xe6", "LxDoom"),
        (b"\xff\x1dDSDA\xe6", "dsda-doom extended"),
        (b"\xffPR+UM", "UMAPINFO"),
        (b"\xffETERN", "Eternity"),
        (b"FORM\0\0\0\0ZDEM", "ZDoom"),
        (b"PK\x03\x04", "a zip archive"),
        (b"PWAD\0\0\0\0", "a WAD"),
        (&[57, 1, 2], "the byte 57"),
    ];
    for (bytes, name) in cases {
        assert!(refusal(bytes).contains(name), "{name}: {}", refusal(bytes));
    }
}

/// Damages `file` in many ways, lets `mend` hide that, and counts those that play at least a tic.
fn count_played_after_damage(file: &[u8], mend: fn(&mut [u8])) -> u32 {
    let config = ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() };
    let damage = prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..6);
    let played = Cell::new(0);
    proptest!(config, |(damage in damage)| {
        let mut bytes = file.to_vec();
        damage.iter().for_each(|(place, value)| *place.get_mut(&mut bytes) = *value);
        mend(&mut bytes);
        if let Ok(damaged) = Recording::parse(&bytes)
            && let Ok(mut playback) = Playback::new(damaged, content(), None)
        {
            _ = playback.run_to_end();
            played.set(played.get() + u32::from(playback.game().state().tic > 0));
        }
    });
    played.get()
}

/// Gives each chunk of a match file the right CRC. Otherwise no damage would reach its parser.
fn mend_crcs(file: &mut [u8]) {
    const HEADER_BYTES: usize = 12;
    let mut rest = &mut file[HEADER_BYTES..];
    while let Some(&[_kind, length @ ..]) = rest.first_chunk::<5>()
        && let Some((chunk, after)) =
            rest.split_at_mut_checked(5 + u32::from_le_bytes(length) as usize)
        && let Some((crc, after)) = after.split_first_chunk_mut()
    {
        *crc = Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(chunk).to_le_bytes();
        rest = after;
    }
}

#[test]
fn a_damaged_file_is_refused_or_played_but_never_panics() {
    let recording = recorded(8, 2);
    let demos = count_played_after_damage(&recording.to_lmp().unwrap(), |_| {});
    assert!(demos >= 100, "only {demos} demos got as far as being played");
    let matches = count_played_after_damage(&recording.to_match_file(), mend_crcs);
    assert!(matches >= 100, "only {matches} match files got as far as being played");
    // Unmended, the damage is caught by the CRCs.
    assert!(count_played_after_damage(&recording.to_match_file(), |_| {}) < matches);
}
