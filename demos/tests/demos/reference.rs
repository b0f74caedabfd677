//! Whole demos, against what other ports make of them. See `tests/reference/README.md`.

use std::fs;
use std::path::PathBuf;

use crc::{CRC_32_ISO_HDLC, Crc};
use ticlock_demos::{Playback, Recording};
use ticlock_sim::{Content, GameError, GameVersion, Patches};
use ticlock_wad_tools::{SearchPath, Wad, WadStack};

use crate::test_game::{bare_iwad, line};

fn file(case: &str, extension: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/reference", &format!("{case}.{extension}")].iter().collect()
}

/// Stands in for Freedoom. Its `levels` say which game it is.
fn stand_in(levels: &[&str], first_texture_height: i16, step_height: i16) -> Wad {
    let textures = [
        ("FIRST", first_texture_height),
        ("STARTAN3", 128),
        ("STEP1", step_height),
        ("SW1COMM", 72),
        ("SW2COMM", 72),
    ];
    let mut wad = bare_iwad(&textures, &["F_SKY1", "FLOOR4_8", "CEIL3_5", "NUKAGE1", "FLAT1"]);
    for level in levels {
        wad.marker(*level);
    }
    wad.into_wad("stand-in.wad").unwrap()
}

pub fn doom2() -> Wad {
    stand_in(&["MAP01"], 64, 16)
}

pub fn start(case: &str, iwad: Wad, version: GameVersion) -> Playback {
    let mut patches = Patches::default().for_version(version);
    if let Ok(patch) = fs::read(file(case, "deh")) {
        patches.apply(case, &patch).unwrap();
    }
    let wads = WadStack::new(iwad, Wad::open(file(case, "wad")).ok());
    patches.apply_lumps_of(&wads.files()[1..]).unwrap();
    let recording = Recording::parse(&fs::read(file(case, "lmp")).unwrap()).unwrap();
    Playback::new(recording, Content::new(wads, patches).unwrap(), Some(version)).unwrap()
}

fn summary(
    mut playback: Playback,
    step: fn(&mut Playback) -> Result<bool, GameError>,
) -> Vec<String> {
    let next = || step(&mut playback).unwrap().then(|| line(playback.game()));
    let lines = Vec::from_iter(std::iter::from_fn(next));
    let crc = Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum((lines.join("\n") + "\n").as_bytes());
    let all = format!("all {} lines {crc:08x}", lines.len());
    lines.into_iter().step_by(50).chain([all]).collect()
}

/// Plays it straight, and again with the state moved to a fresh engine at every tic.
fn check(case: &str, iwad: Wad, version: GameVersion) {
    let (playback, expected) =
        (start(case, iwad, version), fs::read_to_string(file(case, "trace")).unwrap());
    for step in [Playback::step, Playback::step_from_snapshot] {
        let summary = summary(playback.clone(), step);
        summary
            .iter()
            .zip(expected.lines())
            .for_each(|(ours, theirs)| assert_eq!(ours, theirs, "{case}"));
        assert_eq!(summary.len(), expected.lines().count());
    }
}

#[test]
fn a_four_player_altdeath_among_monsters_is_exact() {
    check("altdeath", doom2(), GameVersion::Doom19);
}

#[test]
fn a_final_doom_game_with_longtics_is_exact() {
    check("longtics", doom2(), GameVersion::Final);
}

#[test]
fn the_final_boss_the_tally_and_the_ending_are_exact() {
    check("final-boss", doom2(), GameVersion::Final);
}

#[test]
fn an_episode_ended_by_a_patched_boss_is_exact() {
    check("patched-boss", stand_in(&["E1M1", "E4M1"], 72, 8), GameVersion::Ultimate);
}

/// Also that each one is the same after it is written as a `.lmp` again.
fn check_later(cases: &[&str]) {
    for case in cases {
        let bytes = fs::read(file(case, "lmp")).unwrap();
        let recording = Recording::parse(&bytes).unwrap();
        let written = Recording::parse(&recording.to_lmp().unwrap()).unwrap();
        assert_eq!((written.settings, &written.script), (recording.settings, &recording.script));
        check(case, doom2(), recording.version().unwrap());
    }
}

#[test]
fn booms_lines_sectors_and_forces_are_exact() {
    check_later(&["boom-mixed-0", "boom-mixed-1", "boom-line-teleports-0", "boom-insurance"]);
}

#[test]
fn mbfs_friends_bouncers_and_actions_are_exact() {
    check_later(&["mbf-mixed-1", "mbf-bouncers", "mbf-dogs-3"]);
}

#[test]
fn prbooms_corrections_are_exact() {
    check_later(&["prboom-mixed-0"]);
}

#[test]
fn mbf21s_flags_groups_and_actions_are_exact() {
    check_later(&[
        "mbf21-mixed-2",
        "mbf21-spawners-0",
        "mbf21-weapon-actions-0",
        "mbf21-tracers-0",
        "mbf21-dsdhacked",
    ]);
}

#[test]
fn umapinfos_routes_and_boss_actions_are_exact() {
    check_later(&["umapinfo-0", "boss-actions-3"]);
}

#[test]
#[ignore = "needs Freedoom 0.12.1"]
fn wandering_through_freedoom_is_exact() {
    let iwad = |name| Wad::open(SearchPath::from_system().find(name).unwrap()).unwrap();
    check("coop-e1m2", iwad("freedoom1.wad"), GameVersion::Ultimate);
    check("nightmare-map04", iwad("freedoom2.wad"), GameVersion::Doom19);
    check("longtics-map03", iwad("freedoom2.wad"), GameVersion::Doom19);
}
